//! Every table and column, for each kind of goal, against an independent counter.

use std::fs::File;

use crate::figures::{TABLES, USUAL_DETAILS, assert_same_table};
use crate::harness::{Workdir, project};

/// Each folder of the expected tables, with the options that write it.
const REPORTS: [(&str, &str); 10] = [
    ("hoppers13", "--board hoppers13"),
    ("square4-finish-2", "--board square4 --finish 2"),
    ("star13-leave-2", "--board star13 --leave 2 --tables all"),
    ("triangle4", "--board triangle4 --tables all"),
    ("triangle5", "--tables all"),
    ("triangle5-finish-13", "--finish 13"),
    ("triangle5-finish-start", "--finish start"),
    ("triangle5-leave-3", "--leave 3"),
    ("triangle5-to-0x4411", "--to x/../.x./..../x...x"),
    ("triangle6", "--board triangle6"),
];

fn with_expected_tables() -> Workdir {
    let dir = Workdir::new();
    let archive = File::open(project("tests/data/expected-tables.zip")).unwrap();
    zip::ZipArchive::new(archive).unwrap().extract(dir.path("expected")).unwrap();
    assert_eq!(dir.path("expected").read_dir().unwrap().count(), REPORTS.len());
    dir
}

fn check_every_table(engine: &str) {
    let dir = with_expected_tables();
    for (folder, options) in REPORTS {
        dir.run(&format!("report {options} --engine {engine} --files csv")).answer();
        let positions = options.contains("--tables all").then_some(&"positions.csv");
        // The players have expected values of their own.
        let details = USUAL_DETAILS.iter().filter(|&&table| table != "players.csv");
        for table in TABLES.iter().chain(details).chain(positions) {
            let name = format!("{folder}/{table}");
            let found = dir.read(&format!("reports/{name}"));
            if dir.path("expected").join(&name).exists() {
                let expected = dir.read(&format!("expected/{name}"));
                let added = if *table == "dead_ends.csv" { ",positions" } else { "" };
                assert_eq!(
                    found.lines().next().unwrap(),
                    expected.lines().next().unwrap().to_owned() + added
                );
                assert_same_table(&found, &expected, &name);
            } else if name != "triangle6/dead_ends.csv" {
                assert_eq!(found.lines().count(), 1, "{name}");
            }
        }
    }
}

#[test]
fn dfs_gives_every_table() {
    check_every_table("dfs");
}

#[test]
fn sweep_gives_every_table() {
    check_every_table("sweep");
}

#[test]
fn totals_agree_for_every_goal() {
    let dir = with_expected_tables();
    for (folder, options) in REPORTS {
        let as_totals = |row: &str| {
            let cells: Vec<&str> = row.split(',').collect();
            [&cells[..8], &[cells[14], cells[16]]].concat().join(",") + "\n"
        };
        let full = dir.read(&format!("expected/{folder}/solution_counts.csv"));
        let expected: String = full.lines().map(as_totals).collect();
        for engine in ["dfs", "sweep"] {
            dir.run(&format!(
                "report {} --totals --engine {engine} --files csv",
                options.replace("--tables all", "")
            ))
            .answer();
            assert_same_table(&dir.read(&format!("reports/{folder}-totals/totals.csv")), &expected, folder);
        }
    }
}
