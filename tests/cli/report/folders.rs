//! Where a report goes, and what it says of the one that was there.

use crate::harness::Workdir;

#[test]
fn the_summary_says_when_it_replaces_a_report_of_something_else() {
    let dir = Workdir::new();
    dir.write("triangle4.txt", "lattice: square\no o o o");
    for (options, subject) in [
        ("triangle4", None),
        ("triangle4 --decimal-comma --tables core", None),
        ("./triangle4.txt", Some("another board (also named triangle4)")),
        ("triangle3", Some("another board (triangle4)")),
        ("triangle3 --leave 2", Some("another goal (one peg)")),
        ("triangle3 --leave 2 --start 1,2", Some("another set of starts (all)")),
        ("triangle3", Some("another goal (leave 2) and another set of starts (1 2)")),
    ] {
        let summary = dir.run(&format!("report --out out --board {options}")).answer();
        let said = summary.lines().find_map(|line| line.strip_prefix("This replaced a report of "));
        assert_eq!(said.and_then(|rest| rest.strip_suffix('.')), subject, "{summary}");
    }
    let summary = dir.run("report --out out --board triangle4 --files svg").answer();
    assert!(summary.contains("This replaced a report of another board (triangle3)"), "{summary}");
}

#[cfg(unix)]
#[test]
fn a_folder_name_that_is_too_long_is_refused_before_the_count() {
    let dir = Workdir::new();
    let file = format!("{}.txt", "b".repeat(250));
    dir.write(&file, "lattice: square\no o o o");
    // With no memory, a count would end in another refusal.
    let options = format!("--board {file} --totals --engine sweep --memory 1B");
    dir.run(&format!("report {options}"))
        .fails(2, "too long; use a shorter one; or name another folder with --out");
    assert!(!dir.path("reports").exists());
}

#[test]
fn a_start_that_is_named_twice_counts_once() {
    let summary = Workdir::new().run("report --board triangle4 --totals --start 2,3,2 --start 3").answer();
    assert!(summary.contains("triangle4-start-2-3-totals:"), "{summary}");
}

#[test]
fn a_pair_in_brackets_is_one_start() {
    let dir = Workdir::new();
    dir.run("report --totals --start '(2, 1)'").fails(2, "--labels rowcol");
    dir.run("report --totals --start '(2, 0)'").fails(2, "--labels rowcol0");
    assert!(dir.run("report --totals --start '(2, 0)' --labels rowcol0").answer().contains("start-4-totals"));
}

#[test]
fn several_boards_get_a_folder_each_and_print_one_table() {
    let dir = Workdir::new();
    let table = dir.run("report --board triangle3 triangle4 --leave 2 --out out --format csv -q").answer();
    let [three, four] =
        [3, 4].map(|side| dir.read(&format!("out/triangle{side}-leave-2/solution_counts.csv")));
    assert_eq!(table, three + four.split_once('\n').unwrap().1);
    dir.run("report --board triangle4 --board triangle3 --start 9").fails(2, "triangle3 has no hole");
    assert!(!dir.path("reports").exists());
}

#[test]
fn with_several_boards_each_note_names_its_board() {
    let notes = Workdir::new().run("report --board triangle3 triangle4 --files csv --format csv").stderr;
    let boards: Vec<&str> = notes.lines().map(|note| note.split_once(": ").unwrap().0).collect();
    assert_eq!(
        boards.chunk_by(|a, b| a == b).map(|run| run[0]).collect::<Vec<_>>(),
        ["triangle3", "triangle4"]
    );
}
