use crate::harness::run;

fn classes(arguments: &str) -> Vec<u64> {
    let rows = run(&format!("hardest --format json {arguments}")).json();
    rows.as_array().unwrap().iter().map(|row| row["symmetry_class"].as_u64().unwrap()).collect()
}

#[test]
fn the_inner_holes_are_hardest() {
    let answer = run("hardest").answer();
    let first = answer.lines().find(|line| line.contains("1 in")).unwrap();
    assert!(["5 8 9", "1,550", "1.12%", "1 in 579"].iter().all(|figure| first.contains(figure)), "{answer}");
    assert!(answer.contains("3 2 4 2 3"), "{answer}");
}

#[test]
fn each_measure_has_its_own_order() {
    assert_eq!(classes(""), [5, 2, 1, 4]);
    let rows = run("hardest --board triangle6 --format json").json();
    for (measure, column) in [("chance", "random_win_probability"), ("share", "win_share"), ("wins", "wins")]
    {
        let figure = |class: &u64| {
            let row = rows.as_array().unwrap().iter().find(|row| row["symmetry_class"] == *class).unwrap();
            row[column].to_string().trim_matches('"').parse::<f64>().unwrap()
        };
        assert!(
            classes(&format!("--board triangle6 --by {measure}")).iter().map(figure).is_sorted(),
            "{measure}"
        );
    }
}

#[test]
fn starts_that_cannot_be_won_are_listed_apart() {
    assert!(run("hardest --board triangle4").answer().contains("Cannot be won (-): 1 5 7 10"));
    assert_eq!(run("hardest --board triangle3").answer(), "No start of triangle3 can be won.\n");
}
