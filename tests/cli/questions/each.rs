//! `solve --each`, and what it shares with `count --each`.

use std::io::{BufRead, BufReader};

use pegcount::{Board, Position};
use serde_json::{Value, json};

use super::assert_has;
use crate::harness::{Workdir, run};

/// Positions of the 15-hole triangle as bit masks, one a line, spread over all of them.
fn masks(count: usize) -> String {
    (0..count).map(|index| format!("{:#x}\n", 1 + index * 7919 % 0x7fff)).collect()
}

#[test]
fn each_position_is_solved_as_it_would_be_alone_and_in_order() {
    let (dir, board) = (Workdir::new(), Board::triangle(5).unwrap());
    dir.write("levels.txt", masks(150));
    for options in ["", "--finish 13", "--leave 2 --shortest"] {
        let ask =
            |more: &str| dir.run(&format!("solve --each levels.txt --format json {options} {more}")).json();
        let goal = options.replace("--shortest", "");
        let (rows, counted) =
            (ask(""), dir.run(&format!("count --each levels.txt --format json {goal}")).json());
        assert_eq!(rows, ask("--threads 3 --memory 10MB"));
        assert_eq!(rows.as_array().unwrap().len(), 150);
        for (index, mask) in masks(150).lines().enumerate() {
            let (row, bits) = (&rows[index], u64::from_str_radix(&mask[2..], 16).unwrap());
            assert_eq!(row["position"], board.notation(Position::from_bits(bits)));
            assert_eq!(row["solvable"], counted[index]["wins"] != "0", "{row}");
            assert_eq!(row["solution"].is_null(), row["reason"].is_string(), "{row}");
            if index % 25 == 1 {
                let alone = run(&format!("solve --position {mask} --format json {options}")).stdout;
                let alone: Value = serde_json::from_str(&alone).unwrap();
                assert_eq!([&row["reason"], &row["goal"]], [&alone["reason"], &alone["goal"]]);
                assert!(row["solution"].is_null() || row["solution"] == alone["game"], "{row}");
                assert!(row["moves"].is_null() || row["moves"] == alone["moves"], "{row}");
            }
        }
    }
}

#[test]
fn the_rows_have_their_columns_in_every_format() {
    let ask = |options: &str| {
        Workdir::new().pipe(&format!("solve --each - {options}"), "0x3\n0x4001\n0x10\n").answer()
    };
    assert_eq!(
        ask("--shortest --labels letters --format csv"),
        "position,solvable,solution,reason,goal,moves\n\
         x/x./.../..../.....,true,A>D,,one peg,1\n\
         x/../.../..../....x,false,,No peg can jump.,one peg,\n\
         ./../.x./..../.....,true,,,one peg,0\n"
    );
    assert_has(&ask("--format csv"), "position,solvable,solution,reason,goal\n");
    assert_eq!(
        ask("--shortest"),
        "position             solvable  moves  solution or reason\n\
         x/x./.../..../.....  yes           1  1>4\n\
         x/../.../..../....x  no               No peg can jump.\n\
         ./../.x./..../.....  yes           0\n"
    );
}

/// One jump from a win, a start of `diamond41` that takes minutes to decide, and the first again.
const EASY_AND_HARD: &str = "0x6\n0x1ffffffefff\n0x6\n";

#[test]
fn a_limit_leaves_one_row_undecided_and_the_others_answered() {
    for (limit, words) in [("--timeout 0.3", "raise --timeout"), ("--memory 300KB", "raise --memory")] {
        let run = Workdir::new()
            .pipe(&format!("solve --board diamond41 --each - --format json {limit}"), EASY_AND_HARD);
        let rows: Vec<Value> = serde_json::from_str(&run.stdout).unwrap();
        assert_eq!(
            Value::from_iter(rows.iter().map(|row| row["solvable"].clone())),
            json!([true, null, true])
        );
        assert_has(rows[1]["reason"].as_str().unwrap(), "Undecided: ");
        assert_has(&run.stderr, "note: no answer for 1 position: ");
        run.fails(0, words);
    }
}

#[test]
fn a_row_is_printed_while_the_next_is_still_sought() {
    let dir = Workdir::new();
    dir.write("levels.txt", EASY_AND_HARD);
    let mut child =
        dir.command("solve --board diamond41 --each levels.txt --timeout 5 --format csv").spawn().unwrap();
    let row = BufReader::new(child.stdout.take().unwrap()).lines().nth(1).unwrap().unwrap();
    let is_running = child.try_wait().unwrap().is_none();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(is_running && row.contains(",true,"), "{row}");
}

#[test]
fn drawings_of_several_lines_give_the_rows_of_their_notation() {
    let levels = ["x/../.../xx.x/..x..", "./xx/xxx/xxxx/xxxxx", "x/x./.../..../....."];
    for command in ["count", "solve"] {
        let ask =
            |text: String| Workdir::new().pipe(&format!("{command} --each - --format csv"), text).answer();
        let expected = ask(levels.join("\n"));
        assert_eq!(expected.lines().count(), 4);
        for between in ["\n\n", "\n---\n", "\n\n----------\n\n"] {
            assert_eq!(
                ask(levels.map(|level| level.replace('/', "\n")).join(between)),
                expected,
                "{between}"
            );
        }
    }
}

#[test]
fn a_bad_level_is_refused_with_its_line_before_any_row() {
    for command in ["count", "solve"] {
        let refused =
            Workdir::new().pipe(&format!("{command} --each - --format csv"), masks(3000) + "x/xx/x\n");
        assert_eq!(refused.stdout, "");
        refused.fails(2, "standard input: line 3001");
    }
    for options in
        ["--all", "--worst", "--trace", "--longest-sweep", "--svg a.svg", "--start 1", "--moves 4>1"]
    {
        run(&format!("solve --each - {options}")).fails(2, "cannot be used with");
    }
}

#[test]
fn a_list_that_does_not_fit_at_once_is_counted_in_batches() {
    let dir = Workdir::new();
    dir.write(
        "few pegs.txt",
        (0..12_000).map(|index| format!("{:#x}\n", 1 + index % 255)).collect::<String>(),
    );
    for format in ["csv", "json", "table"] {
        let ask = |memory: &str| dir.run(&format!("count --each 'few pegs.txt' --format {format} {memory}"));
        assert!(ask("--memory 4MB").answer() == ask("").answer(), "{format}");
    }
    dir.run("count --each 'few pegs.txt' --memory 1KB").fails(2, "raise --memory");
}
