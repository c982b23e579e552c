//! A report replaces and removes only what pegcount wrote.

use std::collections::BTreeMap;
use std::fs;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::harness::Workdir;

/// The name and the bytes of each file in the folder `out`.
fn contents(dir: &Workdir) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(dir.path("out")).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())).collect()
}

#[test]
fn a_users_file_is_moved_aside_under_a_free_name() {
    let dir = Workdir::new();
    let files = ["survival.csv", "survival.kept-1.csv", "datapackage.json", "report.xlsx"];
    files.iter().for_each(|name| dir.write(&format!("out/{name}"), name));
    let summary = dir.run("report --board triangle4 --out out").answer();
    assert_eq!(summary.matches("Kept the old ").count(), 3, "{summary}");
    let kept =
        ["survival.kept-2.csv", "survival.kept-1.csv", "datapackage.kept-1.json", "report.kept-1.xlsx"];
    assert_eq!(kept.map(|name| dir.read(&format!("out/{name}"))), files);
}

#[test]
fn a_read_only_file_is_refused_before_the_count() {
    let dir = Workdir::new();
    dir.write("out/report.xlsx", "mine");
    let mut permissions = fs::metadata(dir.path("out/report.xlsx")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(dir.path("out/report.xlsx"), permissions).unwrap();
    // The count itself would be refused for its memory.
    dir.run("report --out out --memory 1").fails(2, "report.xlsx: it is read-only");
    dir.run("simulate --solutions out/report.xlsx").fails(2, "it is read-only");
    assert_eq!(contents(&dir).len(), 1);
    dir.run("report --board triangle4 --out out --files csv").answer();
    assert_eq!(dir.read("out/report.xlsx"), "mine");
}

#[test]
fn unchanged_tables_of_an_earlier_board_are_removed() {
    let dir = Workdir::new();
    let report = |holes| {
        dir.write("my.txt", format!("lattice: square\n{}", "o ".repeat(holes)));
        dir.run("report --board my.txt --out out --files csv").answer()
    };
    report(12);
    dir.write("out/shortest.csv", "mine");
    let summary = report(22);
    assert!(
        summary.contains("Removed the rest of that report: first_jumps.csv, survival.csv, players.csv\n"),
        "{summary}"
    );
    assert!(summary.contains("not from this run: shortest.csv\n"), "{summary}");
    assert!(!dir.path("out/survival.csv").exists() && dir.read("out/shortest.csv") == "mine");
}

#[cfg(unix)]
#[test]
fn a_link_is_kept_and_so_is_the_file_that_it_led_to() {
    use std::os::unix::fs::symlink;
    let dir = Workdir::new();
    dir.write("mine.csv", "mine");
    fs::create_dir(dir.path("out")).unwrap();
    symlink("../mine.csv", dir.path("out/survival.csv")).unwrap();
    for options in ["triangle4", "triangle3", "triangle4 --tables core"] {
        dir.run(&format!("report --out out --files csv --board {options}")).answer();
    }
    assert!(dir.path("out/survival.csv").is_symlink() && dir.read("mine.csv").contains("triangle3"));
    assert!(dir.read("mine.kept-1.csv") == "mine" && !dir.path("mine.kept-2.csv").exists());
    symlink("finishes.csv", dir.path("out/shortest.csv")).unwrap();
    dir.run("report --out out --files csv").fails(2, "it is also another output");
}

#[test]
fn a_rerun_clears_up_after_a_killed_run_and_spares_a_live_one() {
    let dir = Workdir::new();
    dir.run("report --board triangle4 --out out").answer();
    let whole = contents(&dir);
    // The files are unrecorded, but have the new bytes. One draft is abandoned, and one is in use.
    fs::rename(dir.path("out/.pegcount-checksums"), dir.path("out/.pegcount-killed.tmp")).unwrap();
    let live = fs::File::create(dir.path("out/.pegcount-live.tmp")).unwrap();
    live.lock().and_then(|()| live.set_modified(std::time::UNIX_EPOCH)).unwrap();
    dir.run("report --board triangle4 --out out").answer();
    drop(live);
    fs::remove_file(dir.path("out/.pegcount-live.tmp")).unwrap();
    assert!(contents(&dir) == whole);
}

const EDITED: [&str; 7] = [
    "finishes.csv",
    "survival.csv",
    "totals.csv",
    "datapackage.json",
    "report.xlsx",
    "heatmap.svg",
    ".pegcount-checksums",
];

const OPTIONS: [&str; 7] = [
    "",
    "--files csv --tables core",
    "--files svg,html",
    "--totals",
    "--wins",
    "--start 2 --files csv --decimal-comma",
    "--leave 2 --files csv --tables survival",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 9,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_sequence_of_reports_loses_a_users_bytes_or_leaves_litter(
        steps in prop::collection::vec(
            (prop::option::weighted(0.6, select(&EDITED)), select(&["triangle3", "triangle4"]), select(&OPTIONS)),
            3,
        ),
    ) {
        for earlier in [None, Some("release-0.1.0"), Some("release-0.2.0")] {
            let dir = Workdir::new();
            dir.write("out/notes.txt", "mine");
            earlier.inspect(|release| dir.copy_folder(&format!("tests/data/{release}/report"), "out"));
            let mut mine = vec![b"mine".to_vec()];
            for (step, (edited, board, options)) in steps.iter().enumerate() {
                if let Some(name) = edited {
                    let old = fs::read(dir.path("out").join(name)).unwrap_or_default();
                    mine.retain(|bytes| *bytes != old);
                    mine.push([&old, format!("edit {step}").as_bytes()].concat());
                    dir.write(&format!("out/{name}"), mine.last().unwrap());
                }
                dir.run(&format!("report --out out --board {board} {options}")).answer();
                let files = contents(&dir);
                prop_assert!(mine.iter().all(|bytes| files.values().any(|kept| kept == bytes)));
            }
            let (before, (_, board, options)) = (contents(&dir), steps[2]);
            dir.run(&format!("report --out out --board {board} {options}")).answer();
            prop_assert!(contents(&dir) == before);
        }
    }
}

#[test]
fn reports_over_unedited_files_move_nothing_aside() {
    let dir = Workdir::new();
    dir.copy_folder("tests/data/release-0.2.0/report", "out");
    for options in OPTIONS.iter().rev() {
        dir.run(&format!("report --out out --board triangle4 {options}")).answer();
    }
    let names: Vec<String> = contents(&dir).into_keys().collect();
    assert!(
        names
            .iter()
            .all(|name| !name.contains("kept") && !name.starts_with(".pegcount-")
                || name == ".pegcount-checksums"),
        "{names:?}"
    );
}
