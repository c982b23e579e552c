//! The boards of 28 holes and more.

use std::fs;

use crate::figures::{TABLES, assert_same_table, listed_dead_ends};
use crate::harness::{Workdir, committed, project};

/// The header, and the rows whose second column is one of these starts.
fn rows_of(table: &str, starts: &[&str]) -> String {
    let is_kept = |row: &&str| row.starts_with("board,") || starts.contains(&row.split(',').nth(1).unwrap());
    table.lines().filter(is_kept).map(|row| format!("{row}\n")).collect()
}

/// The header, and so many dead ends for each start and number of pegs, as `--dead-ends` keeps them.
fn first_of_each_size(dead_ends: &str, most: usize) -> String {
    let rows: Vec<&str> = dead_ends.lines().collect();
    let groups = rows.chunk_by(|a, b| a.split(',').take(3).eq(b.split(',').take(3)));
    groups.flat_map(|group| group.iter().take(most)).map(|row| format!("{row}\n")).collect()
}

#[test]
fn the_28_hole_triangle_equals_the_expected_and_the_committed_reports() {
    let dir = Workdir::new();
    dir.run("report --board triangle7 --files csv --out out").answer();
    for table in TABLES {
        let expected = fs::read_to_string(project("tests/data/expected/triangle7").join(table)).unwrap();
        let found = dir.read(&format!("out/{table}"));
        assert_same_table(&rows_of(&found, &["1", "2", "4", "5", "7", "8", "13"]), &expected, table);
        let [mut found, mut kept] = [found, committed("triangle7", table)];
        if table == "dead_ends.csv" {
            [found, kept] = [first_of_each_size(&found, 10), listed_dead_ends(&kept)];
        }
        assert_same_table(&found, &kept, table);
    }
}

#[test]
fn the_english_centre_gives_the_published_counts_and_the_committed_rows() {
    let dir = Workdir::new();
    dir.run("report --board english --start 17 --dead-ends 10 --files csv --out out").answer();
    let counts = dir.read("out/solution_counts.csv");
    assert!(
        counts.contains(",577116156815309849672,81723294080159936,")
            && counts.contains(",187636299,23475688,"),
        "{counts}"
    );
    assert!(dir.read("out/finishes.csv").contains("english,17,17,40861647040079968,"));
    // The first table and the last have ranks, which one start does not get.
    for table in &TABLES[1..4] {
        let expected = rows_of(&committed("english", table), &["17"]);
        assert_same_table(&dir.read(&format!("out/{table}")), &expected, table);
    }
}

#[test]
fn a_position_with_many_pegs_is_counted_by_the_sweep_and_agrees() {
    let dir = Workdir::new();
    let outlook = dir.run("count --board english --start 17 --moves 5>17 --finish 17 --format json").json();
    // A quarter of the published figures, since the first jump has four images.
    assert_eq!(
        (&outlook["games"], &outlook["wins"]),
        (&"144279039203827462418".into(), &"10215411760019992".into())
    );
}

/// The cells of one column, without the header.
fn column(table: &str, name: &str) -> Vec<String> {
    let place = table.lines().next().unwrap().split(',').position(|column| column == name).unwrap();
    table.lines().skip(1).map(|row| row.split(',').nth(place).unwrap().to_owned()).collect()
}

#[test]
fn the_english_centre_to_the_centre_gives_the_published_winnable_positions() {
    let dir = Workdir::new();
    dir.run("report --board english --start 17 --finish 17 --dead-ends 1 --files csv --out out").answer();
    assert_eq!(column(&dir.read("out/solution_counts.csv"), "wins"), ["40861647040079968"]);
    let published = fs::read_to_string(project("data/published.csv")).unwrap();
    for (name, sequence) in [("winnable_positions", "A351286"), ("folded_winnable_positions", "A112738")] {
        // Both sequences read the same backward.
        let row = format!(",{},OEIS {sequence}", column(&dir.read("out/peg_counts.csv"), name).join(" "));
        assert!(published.contains(&row), "{row}");
    }
}

/// Checks that each start's wins, summed over its finishes, equal those of a committed `totals.csv`.
fn assert_pairs_sum_to_totals(pairs: &str, totals_report: &str) {
    let numbers =
        |table: &str| column(table, "wins").iter().map(|wins| wins.parse().unwrap()).collect::<Vec<u128>>();
    let totals = numbers(&committed(totals_report, "totals.csv"));
    assert_eq!(
        numbers(pairs).chunks(totals.len()).map(|row| row.iter().sum()).collect::<Vec<u128>>(),
        totals
    );
}

#[test]
fn the_committed_french_wins_sum_to_the_committed_totals() {
    assert_pairs_sum_to_totals(&committed("french-wins", "wins.csv"), "french-totals");
}

/// These passes were saved in format 2, which every later version must read.
#[test]
fn the_saved_wins_of_the_36_hole_triangle_give_its_report_and_sum_to_its_totals() {
    let dir = Workdir::new();
    dir.copy_folder("reports/triangle8-finish-start-wins/passes", "work");
    let wins = "report --wins --board triangle8 --memory 100MB --work work";
    dir.run(&format!("{wins} --finish start --out home")).answer();
    assert_eq!(dir.read("home/wins.csv"), committed("triangle8-finish-start-wins", "wins.csv"));
    dir.run(&format!("{wins} --out all")).answer();
    assert_pairs_sum_to_totals(&dir.read("all/wins.csv"), "triangle8-totals");
}

#[test]
fn the_committed_french_report_agrees_with_its_totals_and_the_published_positions() {
    let (counts, totals) =
        (committed("french", "solution_counts.csv"), committed("french-totals", "totals.csv"));
    for name in ["games", "wins"] {
        assert_eq!(column(&counts, name), column(&totals, name));
    }
    // The ends of OEIS A355295, which counts by jumps played.
    let mut positions = column(&rows_of(&committed("french", "peg_counts.csv"), &["12"]), "positions");
    positions.reverse();
    let positions = positions.join(" ");
    assert!(
        positions.starts_with("1 4 17 92 495 2475 ") && positions.ends_with(" 4012 481 36 4"),
        "{positions}"
    );
}

#[test]
fn every_other_committed_pass_is_still_used() {
    for (report, options, table) in [
        ("square6-totals", "--board square6 --totals", "totals.csv"),
        ("french-totals", "--board french --totals", "totals.csv"),
        ("hexagon37-totals", "--board hexagon37 --totals", "totals.csv"),
        ("french-wins", "--board french --wins", "wins.csv"),
        ("diamond41-wins", "--board diamond41 --wins", "wins.csv"),
    ] {
        let dir = Workdir::new();
        dir.copy_folder(&format!("reports/{report}/passes"), "work");
        // With so little memory, it could count nothing itself.
        dir.run(&format!("report {options} --memory 10MB --work work --files csv --out out")).answer();
        assert_eq!(dir.read(&format!("out/{table}")), committed(report, table));
    }
}

#[test]
fn the_saved_passes_of_the_45_hole_board_give_its_reports_and_its_records() {
    let dir = Workdir::new();
    dir.copy_folder("reports/wiegleb45-wins/passes", "work");
    let records = fs::read_to_string(project("docs/records.md")).unwrap().replace(',', "");
    let names = fs::read_dir(project("reports/wiegleb45-wins")).unwrap().map(|it| it.unwrap().file_name());
    let names: Vec<String> = names.map(|name| name.into_string().unwrap()).collect();
    let pairs: Vec<(&str, &str)> = names.iter().filter_map(|name| name.split_once("-to-")).collect();
    assert!(pairs.contains(&("23", "23")), "{names:?}");
    for (start, finish) in pairs {
        let out = format!("{start}-to-{finish}");
        let job = format!("report --board wiegleb45 --wins --start {start} --finish {finish} --memory 10MB");
        dir.run(&format!("{job} --work work --files csv --out {out}")).answer();
        let table = dir.read(&format!("{out}/wins.csv"));
        assert_eq!(table, committed(&format!("wiegleb45-wins/{out}"), "wins.csv"));
        let row = format!("| {start} | {finish} | {} |", column(&table, "wins")[0]);
        assert!(records.contains(&row), "{row}");
    }
}
