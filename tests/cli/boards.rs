use crate::harness::run;

#[test]
fn lists_each_board_with_its_derived_jumps_and_symmetries() {
    let list = run("boards --format csv").answer();
    assert_eq!(list.lines().count(), 20);
    for row in ["triangle5,triangular,15,36,6", "english,square,33,76,8", "hexagon19,triangular,19,54,12"] {
        assert!(list.contains(row), "{list}");
    }
}
