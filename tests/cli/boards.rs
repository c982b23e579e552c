use crate::harness::run;

#[test]
fn lists_each_board_with_its_derived_jumps_and_symmetries() {
    let list = run("boards --format csv").answer();
    assert_eq!(list.lines().count(), 21);
    for row in ["triangle5,triangular,15,36,6", "english,square,33,76,8", "hoppers13,square-diagonal,13,32,8"]
    {
        assert!(list.contains(row), "{list}");
    }
}
