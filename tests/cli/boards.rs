use crate::harness::{Workdir, run};

#[test]
fn lists_each_board_with_its_derived_jumps_and_symmetries() {
    let list = run("boards --format csv").answer();
    assert_eq!(list.lines().count(), 23);
    for row in [
        "triangle5,triangular,15,36,6",
        "english,square,33,76,8",
        "hoppers13,square-diagonal,13,32,8",
        "wiegleb45,square,45,108,8",
        "asymmetric39,square,39,92,2",
    ] {
        assert!(list.contains(row), "{list}");
    }
}

#[test]
fn a_common_name_means_its_board_unless_a_file_has_it() {
    let folder = Workdir::new();
    let name = |board| folder.run(&format!("show --format json --board {board}")).json()["board"].clone();
    assert_eq!(["European", "cracker-barrel", "hi-q"].map(name), ["french", "triangle5", "english"]);
    folder.write("european", "lattice: square\nooo");
    assert_eq!(name("european"), "european");
}

#[test]
fn only_a_near_name_is_offered() {
    run("show --board crackerbarrel").fails(2, "try cracker-barrel");
    run("show --board triangel").fails(2, "try triangle5");
    run("show --board german").fails(2, "named \"german\"; list them all with `pegcount boards`");
}
