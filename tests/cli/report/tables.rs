//! `report --tables`

use pegcount::report::{Report, TableKind};
use pegcount::{Board, Census, Detail};

use crate::harness::{Workdir, run};

#[test]
fn only_the_chosen_tables_are_written_and_the_others_are_named_as_stale() {
    let dir = Workdir::new();
    dir.run("report --board triangle4 --out out --tables all").answer();
    let summary = dir
        .run("report --board triangle4 --out out --files csv --tables 'Survival, first-jumps.csv'")
        .answer();
    assert!(summary.contains("Wrote to out: first_jumps.csv, survival.csv, datapackage.json\n"), "{summary}");
    assert!(
        summary.contains(
            "symmetry_classes.csv, shortest.csv, players.csv, moves.csv, positions.csv, report.xlsx, "
        ),
        "{summary}"
    );
    let package = dir.read("out/datapackage.json");
    assert!(!package.contains("solution_counts") && !package.contains("dead_ends"), "{package}");
}

#[test]
fn a_board_of_over_21_holes_has_the_core_tables_and_names_the_option() {
    let dir = Workdir::new();
    for (holes, is_small) in [(21, true), (22, false)] {
        dir.write("row.txt", format!("lattice: square\n{}", "o ".repeat(holes)));
        let summary = dir.run(&format!("report --board row.txt --start 1 --out {holes}")).answer();
        assert_eq!(dir.path(&format!("{holes}/survival.csv")).exists(), is_small);
        assert_eq!(summary.contains("--tables"), !is_small, "{summary}");
    }
}

#[test]
fn a_refused_table_leaves_the_old_files_whole() {
    let dir = Workdir::new();
    dir.write("out/solution_counts.csv", "old");
    dir.run("report --out out --tables all --finish start").fails(2, "positions");
    dir.run("report --out out --tables all --board triangle6 --memory 1MB").fails(2, "raise --memory");
    assert_eq!(dir.read("out/solution_counts.csv"), "old");
    assert_eq!(dir.path("out").read_dir().unwrap().count(), 1);
}

#[test]
fn bad_tables_name_the_fix() {
    run("report --tables survivals").fails(2, "core, all, or any of solution_counts, peg_counts,");
    run("report --tables wins").fails(2, "use --wins");
    run("report --tables all --totals").fails(2, "leave out --totals or --tables");
    run("report --tables survival --dead-ends 3").fails(2, "add that to --tables");
    run("report --tables all --files svg").fails(2, "add csv, xlsx or html");
}

#[test]
fn the_library_gives_the_tables_that_were_counted() {
    let census = Census::of(&Board::triangle(4).unwrap()).details([Detail::Survival]).run().unwrap();
    let report = Report::of(&census);
    assert_eq!(report.table(TableKind::Survival).unwrap().rows().count(), 10 * 9);
    let dir = Workdir::new();
    let refusal = report.tables([TableKind::Shortest]).write(dir.path("out")).unwrap_err();
    assert!(refusal.to_string().contains("shortest was not counted") && !dir.path("out").exists());
}
