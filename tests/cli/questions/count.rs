use std::collections::HashMap;

use super::assert_has;
use crate::harness::{Workdir, committed, run};

/// The games and the wins.
#[track_caller]
fn counted(arguments: &str) -> (u64, u64) {
    let answer = run(&format!("count --format json {arguments}")).json();
    let figure = |name: &str| answer[name].as_str().unwrap().parse().unwrap();
    (figure("games"), figure("wins"))
}

#[test]
fn where_no_jump_is_possible_there_is_one_game() {
    for position in ["--board triangle2", "--board triangle3 --start 2", "--empty ''"] {
        assert_eq!(counted(position), (1, 0));
        assert_has(&run(&format!("count {position}")).answer(), "No peg can jump");
    }
    assert_eq!(counted("--pegs 5"), (1, 1));
    assert_eq!(counted("--pegs 5 --finish 4"), (1, 0));
}

#[test]
fn start_4_has_four_jumps_whose_games_add_up_and_the_best_is_first() {
    let answer = run("count --start 4 --format json").json();
    let rows = answer["jumps"].as_array().unwrap();
    let mut jumps: Vec<&str> = rows.iter().map(|row| row["jump"].as_str().unwrap()).collect();
    jumps.sort_unstable();
    assert_eq!(jumps, ["11>4", "13>4", "1>4", "6>4"]);
    assert_eq!(
        rows.iter().map(|row| row["wins"].as_str().unwrap().parse::<u64>().unwrap()).sum::<u64>(),
        85_258
    );
    assert!(rows.iter().rev().map(|row| row["random_win_probability"].as_f64().unwrap()).is_sorted());
}

#[test]
fn counts_after_jumps_in_any_notation() {
    for moves in [
        "4 to 1, 6 to 4, 1 to 6",
        "4 over 2 to 1; 6 over 5 to 4; 1 over 3 to 6",
        "(4 2 1) (6 5 4) (1 3 6)",
        "4,1,6,4,1,6",
    ] {
        assert_eq!(counted(&format!("--start 1 --moves '{moves}'")), (15_620, 1402), "{moves}");
    }
    assert_eq!(counted("--start 13 --moves '11 -> 13\n14 -> 12\n6 -> 13\n1 -> 6'"), (17_395, 2221));
}

#[test]
fn a_finish_narrows_the_wins_and_not_the_games() {
    assert_eq!(counted("--start 1 --finish 1"), (568_630, 6816));
    let answer = run("count --start 1 --finish 5").answer();
    assert_has(&answer, "0 wins with one peg in hole 5");
    assert_has(&answer, "A last peg can stand in holes 1 7 10 13.\nThe worst game leaves 8 pegs.");
}

#[test]
fn each_goal_has_its_own_wins() {
    assert_eq!(counted("--start 1 --finish START"), (568_630, 6816));
    // The two first jumps mirror each other.
    assert_eq!(counted("--start 1 --finish start --moves '4>1'"), (284_315, 3408));
    assert_eq!(counted("--start 1 --leave 1"), counted("--start 1"));
    assert_eq!(counted("--start 1 --leave 14"), (568_630, 568_630));
    // Of these five games, one leaves one peg, three leave two, and one leaves three.
    assert_eq!(counted("--pegs 1,7,8,10,13 --leave 2"), (5, 4));
    // The three games through this position become one, which ends there.
    assert_eq!(counted("--pegs 1,7,8,10,13 --to x/../.../..xx/..x.."), (3, 1));
    assert_has(&run("count --pegs 1,2 --to 0b11").answer(), "This is the goal, so the one game has no jumps");
    assert_has(
        &run("count --start 1 --finish 2").answer(),
        "No order of jumps can end with one peg in hole 2. A colouring",
    );
}

#[test]
fn csv_json_and_markdown_name_the_goal() {
    for (option, name, finish) in [
        ("", "one peg", None),
        ("--finish start", "finish start", Some("A")),
        ("--finish m", "finish 13", Some("M")),
        ("--to 0b1", "finish 1", Some("A")),
        ("--leave 3", "leave 3", None),
        ("--to 0x4411", "to x/../.x./..../x...x", None),
    ] {
        let ask = |format| run(&format!("count --moves 'D>A' --labels letters {option} --format {format}"));
        let answer = ask("json").json();
        assert_eq!((answer["goal"].as_str(), answer["finish"].as_str()), (Some(name), finish));
        assert!(ask("csv").answer().lines().skip(1).all(|row| row.ends_with(&format!(",triangle5,{name}"))));
        assert_has(&ask("markdown").answer(), &format!("| {name}"));
    }
}

#[test]
fn a_goal_that_makes_no_sense_is_refused() {
    for command in ["count", "solve", "play", "simulate"] {
        for (options, cause) in [
            ("--finish 1 --leave 2", "cannot be used with"),
            ("--to 0x4411 --finish start", "cannot be used with"),
            ("--finish 16", "--finish: triangle5 has no hole \"16\""),
            ("--leave 0", "--leave: no game can leave 0 pegs"),
            ("--leave -1", "a whole number of pegs"),
            ("--to x/xx", "--to: "),
            ("--empty 1,2 --finish start", "must begin with one empty hole, and this position has 2"),
        ] {
            run(&format!("{command} {options}")).fails(2, cause);
        }
    }
    run("solve --worst --leave 3").fails(2, "cannot be used with");
}

#[test]
fn the_win_share_and_the_chance_are_kept_apart() {
    let answer = run("count --start 4").answer();
    assert_has(&answer, "a win share of 7.42%.\nThe chance that random play wins is 0.709%");
    let answer = run("count --start 4 --format json").json();
    assert_eq!((answer["win_share"].as_f64().unwrap() * 100.0).round(), 7.0);
    assert_eq!((answer["random_win_probability"].as_f64().unwrap() * 1e4).round(), 71.0);
}

#[test]
fn csv_has_the_position_and_then_each_jump() {
    assert_eq!(
        run("count --pegs A,G,H,J,M --labels letters --format csv").answer(),
        "jump,position,games,wins,win_share,random_win_probability,finishes,fewest_pegs_left,most_pegs_left,board,goal\n\
         ,x/../.../xx.x/..x..,5,1,0.2,0.125,F,1,3,triangle5,one peg\n\
         G>I,x/../.../..xx/..x..,3,1,0.333333333333,0.25,F,1,2,triangle5,one peg\n\
         M>D,x/../x../x..x/.....,2,0,0,0,,2,3,triangle5,one peg\n"
    );
}

#[test]
fn few_pegs_on_a_large_board_take_little_memory() {
    let (games, wins) = counted("--board triangle10 --pegs 13,18,19,24,25,26,31,32,33,34 --memory 20MB");
    assert!(0 < wins && wins < games);
    run("count --board triangle10 --start 2 --memory 5MB").fails(2, "stops at 44");
}

#[test]
fn every_command_answers_on_odd_boards() {
    let folder = Workdir::new();
    let boards = ["o", "o o", "o o o o o o", "o o o\n-\no o o", &"o o o o o o o o\n".repeat(8)];
    for (drawing, (pegs, can_win)) in
        boards.iter().zip([("1", true), ("1,2", false), ("1,2,4", true), ("1,2,4,5", false), ("63,64", true)])
    {
        folder.write("board.txt", format!("lattice: square\n{drawing}"));
        let ask =
            |command: &str| folder.run(&format!("{command} --board board.txt --pegs {pegs} --threads 1000"));
        assert_eq!(ask("count --format json").json()["wins"] != "0", can_win, "{drawing}");
        assert_eq!(ask("simulate --games 100 --format json").json()["wins"] != "0", can_win, "{drawing}");
        assert_eq!(ask("play --format json --quiet").json()[0]["winnable"], can_win, "{drawing}");
        for kind in ["", "--all", "--shortest", "--trace"] {
            assert_eq!(ask(&format!("solve {kind}")).status, Some(i32::from(!can_win)), "{drawing} {kind}");
        }
        ask("solve --worst").answer();
        assert_has(&ask("show --svg -").answer(), "</svg>");
    }
}

#[test]
fn the_memory_that_a_refusal_asks_for_is_enough() {
    for command in ["count --leave 3", "simulate --exact --games 100"] {
        let ask = |memory: &str| run(&format!("{command} --board triangle6 --memory '{memory}'"));
        let refusal = ask("100KB").stderr;
        let (_, rest) = refusal.split_once("needs about ").unwrap();
        ask(rest.split_once(" of memory").unwrap().0).answer();
    }
}

#[test]
fn the_first_jumps_are_those_of_a_report_and_end_with_the_longest_game() {
    let rows =
        |csv: &str| csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect();
    let mut expected: Vec<HashMap<String, String>> = rows(&committed("triangle5", "peg_counts.csv"));
    expected.retain(|row| row["start"] == "5");
    let counted = run("count --start 5 --depth 99 --format csv").answer();
    assert_has(&counted, "board,jumps,pegs,positions,folded_positions,sequences\ntriangle5,0,14,1,1,1\n");
    let counted: Vec<HashMap<String, String>> = rows(&counted);
    assert_eq!(counted.len(), 14);
    for row in counted {
        let reported = expected.iter().find(|it| it["pegs"] == row["pegs"]).unwrap();
        assert!(
            ["positions", "folded_positions", "sequences"].iter().all(|&it| row[it] == reported[it]),
            "{row:?}"
        );
    }
    assert_eq!(run("count --depth 0 --format json").json().as_array().unwrap().len(), 1);
    assert_eq!(run("count --pegs 1,15 --depth 5 --format json").json().as_array().unwrap().len(), 1);
    assert_eq!(run("count --moves '4>1' --depth 1 --format json").json()[1]["pegs"], 12);
    for options in ["--leave 1", "--finish 1", "--each -"] {
        run(&format!("count --depth 3 {options}")).fails(2, "cannot be used with");
    }
    run("count --depth -1").fails(2, "write a whole number");
}

#[test]
fn a_depth_past_the_budget_keeps_its_rows_and_ends_with_the_refusal() {
    let stopped = run("count --board triangle10 --start 2 --depth 40 --memory 2MB --format json");
    let rows: Vec<serde_json::Value> = serde_json::from_str(&stopped.stdout).unwrap();
    assert!(rows.len() > 5, "{stopped:?}");
    let whole = run(&format!("count --board triangle10 --start 2 --depth {} --format json", rows.len() - 1));
    assert_eq!(whole.answer(), stopped.stdout);
    stopped.fails(2, "lower --depth");
}

#[test]
fn a_depth_that_nobody_reads_is_not_counted() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let job = "count --board triangle10 --depth 40 --memory 20MB --format csv";
    assert!(Workdir::new().command(job).stdout(writer).output().unwrap().status.success());
}
