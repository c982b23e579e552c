//! The table `players`, and `hardest --player`.

use std::collections::BTreeMap;
use std::fs;

use crate::harness::{Workdir, project, run};

type Row = BTreeMap<String, String>;

fn rows(table: &str) -> Vec<Row> {
    csv::Reader::from_reader(table.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[track_caller]
fn assert_close(found: &str, expected: &str) {
    let [a, b] = [found, expected].map(|text| text.parse::<f64>().unwrap());
    assert!((a - b).abs() <= 1e-10 * b, "{found} for {expected}");
}

#[test]
fn the_table_and_the_ranking_agree_with_an_independent_count() {
    let expected = rows(&fs::read_to_string(project("tests/data/expected-lists/players.csv")).unwrap());
    for question in expected.chunk_by(|a, b| a["board"] == b["board"] && a["goal"] == b["goal"]) {
        let goal = question[0]["goal"].replace("one peg", "leave 1");
        let (dir, options) = (Workdir::new(), format!("--board {} --{goal}", question[0]["board"]));
        dir.run(&format!("report {options} --files csv --tables solution_counts,players --out .")).answer();
        let (table, starts) = (rows(&dir.read("players.csv")), rows(&dir.read("solution_counts.csv")));
        let chance = |start: &str, player: &str| {
            &table.iter().find(|row| row["start"] == start && row["player"] == player).unwrap()["win_probability"]
        };
        assert_eq!(table.len(), question.len() + starts.len());
        question
            .iter()
            .for_each(|row| assert_close(chance(&row["start"], &row["player"]), &row["win_probability"]));
        starts
            .iter()
            .for_each(|row| assert_eq!(*chance(&row["start"], "random"), row["random_win_probability"]));

        for player in ["random", "no-corners", "most-jumps"] {
            let ranking =
                rows(&dir.run(&format!("hardest {options} --player {player} --format csv")).answer());
            ranking.iter().for_each(|row| {
                assert_close(&row["player_win_probability"], chance(&row["symmetry_class"], player))
            });
            let ranked = ranking.iter().filter(|row| !row["rank"].is_empty());
            assert!(ranked.map(|row| row["player_win_probability"].parse::<f64>().unwrap()).is_sorted());
        }
    }
}

#[test]
fn the_table_is_written_by_default_with_random_play_first() {
    let dir = Workdir::new();
    dir.run("report --board triangle4 --start 1 --files csv --out .").answer();
    let table = ["random", "no-corners", "most-jumps"].map(|name| format!("triangle4,1,{name},0,one peg\n"));
    assert_eq!(
        dir.read("players.csv"),
        format!("board,start,player,win_probability,goal\n{}", table.concat())
    );
    assert!(dir.read("datapackage.json").contains("\"path\": \"players.csv\""));
}

#[test]
fn a_start_that_the_player_never_wins_is_hardest_and_the_text_says_so() {
    let first = &rows(&run("hardest --player most-jumps --format csv").answer())[0];
    assert_eq!(["holes", "rank", "player_win_probability"].map(|it| &first[it]), ["4 6 13", "1", "0"]);
    let answer = run("hardest --player most-jumps").answer();
    assert!(answer.contains("This player never wins from holes 4, "), "{answer}");
    assert!(!answer.contains("Why") && !answer.contains("Cannot be won"), "{answer}");
}

#[test]
fn a_player_is_refused_with_the_fix() {
    run("hardest --player clever").fails(2, "no-corners");
    run("hardest --player random --by wins").fails(2, "cannot be used with");
    run("hardest --player most-jumps --perfect-from 5").fails(2, "cannot be used with");
    run("hardest --board english --player no-corners --memory 1MB").fails(2, "needs about");
}
