mod dead_ends;
mod every_writer;
mod expected;
mod folders;
mod goals;
mod library;
mod own_files;
mod players;
mod tables;
mod why;
mod wins;

use std::fs;

use crate::figures::{TABLES, USUAL_DETAILS, assert_same_report};
use crate::harness::{Workdir, project, run};

fn check_against_expected(name: &str, options: &str) {
    let dir = Workdir::new();
    let expected = project("tests/data/expected").join(name);
    let drawing = expected.join(format!("{name}.txt"));
    let board = if drawing.exists() { drawing.to_str().unwrap() } else { name };
    dir.run(&format!("report --board '{board}' --out out --tables core --files csv {options}")).answer();
    assert_same_report(&dir.path("out"), &expected);
}

const SMALL_BOARDS: [&str; 9] = [
    "triangle3",
    "triangle4",
    "triangle5",
    "triangle5-one-way",
    "triangle6",
    "star13",
    "hexagon19",
    "square4",
    "square4-diagonal",
];

#[test]
fn dfs_gives_the_expected_figures() {
    SMALL_BOARDS.iter().for_each(|name| check_against_expected(name, "--engine dfs"));
}

#[test]
fn sweep_gives_the_expected_figures() {
    SMALL_BOARDS.iter().for_each(|name| check_against_expected(name, "--engine sweep"));
}

#[test]
fn the_committed_reports_are_fresh() {
    for name in ["triangle5", "triangle6"] {
        let dir = Workdir::new();
        dir.run(&format!("report --board {name} --files csv")).answer();
        let folder = format!("reports/{name}");
        assert_same_report(&dir.path(&folder), &project(&folder));
        let package = format!("{folder}/datapackage.json");
        assert_eq!(dir.read(&package), fs::read_to_string(project(&package)).unwrap());
    }
}

#[test]
fn the_files_are_the_same_for_any_thread_count() {
    for engine in ["dfs", "sweep"] {
        let dir = Workdir::new();
        for threads in [1, 0, 3, 1000] {
            dir.run(&format!(
                "report --board hexagon19 --engine {engine} --threads {threads} --files csv --out {threads}"
            ))
            .answer();
            for file in TABLES.iter().chain(&USUAL_DETAILS).chain(&["datapackage.json"]) {
                assert!(
                    dir.read(&format!("{threads}/{file}")) == dir.read(&format!("1/{file}")),
                    "{engine} {file}"
                );
            }
        }
    }
}

#[test]
fn chosen_starts_get_their_own_folder_and_no_rank() {
    let dir = Workdir::new();
    let summary = dir.run("report --labels letters --start i --start A").answer();
    assert!(summary.contains("137,846") && summary.contains("triangle5-start-1-9"), "{summary}");
    let classes = dir.read("reports/triangle5-start-1-9/symmetry_classes.csv");
    assert!(classes.contains("triangle5,5,5 8 9,3,true,,137846,1550,775,"), "{classes}");
    assert!(dir.read("reports/triangle5-start-1-9/finishes.csv").contains("triangle5,9,4,1550,"));
}

#[test]
fn prints_the_starts_as_csv_or_json() {
    let dir = Workdir::new();
    let printed = dir.run("report --format csv --quiet").answer();
    assert_eq!(printed, dir.read("reports/triangle5/solution_counts.csv"));
    let rows = dir.run("report --format json --quiet").json();
    assert_eq!((&rows[3]["start"], &rows[3]["wins"]), (&4.into(), &"85258".into()));
}

#[test]
fn the_data_package_describes_every_column() {
    let dir = Workdir::new();
    dir.run("report --out out --tables all --files csv").answer();
    let package: serde_json::Value = serde_json::from_str(&dir.read("out/datapackage.json")).unwrap();
    assert_eq!(package["resources"].as_array().unwrap().len(), 11);
    for resource in package["resources"].as_array().unwrap() {
        let fields = resource["schema"]["fields"].as_array().unwrap();
        let names: Vec<&str> = fields.iter().map(|field| field["name"].as_str().unwrap()).collect();
        let table = dir.read(&format!("out/{}", resource["path"].as_str().unwrap()));
        assert_eq!(table.lines().next().unwrap(), names.join(","));
        let key = resource["schema"]["primaryKey"].as_array().unwrap();
        assert!(key.iter().all(|name| names.contains(&name.as_str().unwrap())));
        let refers = names.contains(&"start") && resource["name"] != "solution_counts";
        let reference = serde_json::json!({ "resource": "solution_counts", "fields": ["start"] });
        let foreign_keys =
            refers.then(|| serde_json::json!([{ "fields": ["start"], "reference": reference }]));
        assert_eq!(resource["schema"].get("foreignKeys"), foreign_keys.as_ref());
    }
    dir.write("triangle5.txt", package["pegcount"]["drawing"].as_str().unwrap());
    dir.run("report --board triangle5.txt --out again").answer();
    assert_same_report(&dir.path("again"), &dir.path("out"));
}

#[test]
fn other_files_stay_and_stale_ones_are_named() {
    let dir = Workdir::new();
    dir.write("out/notes.txt", "mine");
    dir.write("out/totals.csv", "old");
    assert!(dir.run("report --out out").answer().contains("not from this run: totals.csv"));
    assert_eq!((dir.read("out/notes.txt"), dir.read("out/totals.csv")), ("mine".into(), "old".into()));
    assert_eq!(fs::read_dir(dir.path("out")).unwrap().count(), 16);
}

#[test]
fn a_failed_run_leaves_the_old_report_whole() {
    let dir = Workdir::new();
    dir.write("out/solution_counts.csv", "old");
    dir.write("out/finishes.csv/in-the-way", "");
    dir.run("report --out out").fails(2, "finishes.csv: it is a folder");
    assert_eq!(dir.read("out/solution_counts.csv"), "old");
    assert_eq!(fs::read_dir(dir.path("out")).unwrap().count(), 2);
}

#[test]
fn two_runs_into_one_folder_never_mix() {
    let dir = Workdir::new();
    let runs = ["triangle4", "star13"]
        .map(|board| dir.command(&format!("report --board {board} --out out")).spawn());
    assert!(runs.into_iter().all(|run| run.unwrap().wait().unwrap().success()));
    let last = if dir.read("out/peg_counts.csv").contains("star13") { "star13" } else { "triangle4" };
    assert_same_report(&dir.path("out"), &project("tests/data/expected").join(last));
}

#[test]
fn bad_input_names_the_cause_and_the_fix() {
    run("report --board englsh").fails(2, "try english");
    run("report --board triangle11").fails(2, "use triangle2 to triangle10");
    run("report --start 16").fails(2, "from 1 to 15");
    run("report --memory lots").fails(2, "such as 500MB");
    let dir = Workdir::new();
    dir.write("bent.txt", "lattice: square\no o o\n o o\n");
    dir.run("report --board bent.txt").fails(2, "bent.txt: line 3, column 2");
    dir.run("report --out bent.txt/out").fails(2, "bent.txt is a file");
    assert!(!dir.path("reports").exists());
}

#[test]
fn a_search_stops_cleanly_at_the_budget() {
    let dir = Workdir::new();
    dir.run("report --board triangle6 --engine dfs --memory 10MB")
        .fails(2, "of memory and the budget is 10.0 MB; raise --memory");
    assert!(!dir.path("reports").exists());
}

#[test]
fn the_21_hole_triangle_fits_in_64_mb() {
    assert!(run("report --board triangle6 --files csv --memory 64MB").answer().contains("Wrote"));
}

#[test]
fn a_lone_gap_is_explained_unless_a_start_is_given() {
    let dir = Workdir::new();
    dir.write("gap.txt", "lattice: square\n* * *\n*   *\n* * *\n");
    for command in ["report --files csv", "hardest"] {
        dir.run(&format!("{command} --board gap.txt")).fails(0, "the gap in line 3 is read as no hole");
    }
    dir.run("report --files csv --board gap.txt --start 1").answer();
}
