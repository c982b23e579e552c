use std::io::{BufRead, BufReader};

use pegcount::Board;
use serde_json::Value;

use super::{assert_has, assert_sorted_solutions, replay};
use crate::harness::{Workdir, run};

/// The answer to a question that has none, or none in time.
#[track_caller]
fn unsolved(arguments: &str, status: i32) -> String {
    let run = run(&format!("solve {arguments}"));
    assert_eq!(run.status, Some(status), "{run:#?}");
    run.stdout
}

/// An answer whose game has been replayed.
#[track_caller]
fn solved(board: &str, start: usize, arguments: &str) -> Value {
    let answer = run(&format!("solve --board {board} --start {start} --format json {arguments}")).json();
    let end = replay(&Board::load(board).unwrap(), start, answer["game"].as_str().unwrap());
    assert_eq!(answer["pegs_left"], end.peg_count());
    answer
}

#[test]
fn lists_every_solution_in_order() {
    // Bill Butler, durangobill.com/PegSolitaire.html
    for (start, wins) in [(1, 29_760), (2, 14_880), (4, 85_258), (5, 1550)] {
        let lines = run(&format!("solve --all --start {start}")).answer();
        assert_eq!(lines.lines().count(), wins);
        assert_sorted_solutions(start, &lines);
    }
    let home = run("solve --all --start 1 --finish 1").answer();
    assert_eq!(home.lines().count(), 6816);
    assert!(home.lines().all(|line| line.ends_with(">1")));
}

#[test]
fn a_limit_gives_the_first_solutions_in_every_format() {
    let all = run("solve --all --start 5").answer();
    let first: Vec<&str> = all.lines().take(2).collect();
    let limited = |format: &str| run(&format!("solve --all --start 5 --limit 2 --format {format}"));
    assert_eq!(limited("table").answer(), format!("{}\n{}\n", first[0], first[1]));
    assert_eq!(limited("csv").answer(), format!("game\n{}\n{}\n", first[0], first[1]));
    assert_eq!(limited("json").json(), serde_json::json!([{"game": first[0]}, {"game": first[1]}]));
    assert_eq!(unsolved("--all --finish 5", 1), "");
    assert_eq!(unsolved("--all --finish 5 --format json", 1), "[]\n");
    assert_eq!(run("solve --all --start 5 --memory 1KB").answer(), all);
}

#[test]
fn a_closed_pipe_ends_a_stream_quietly_and_keeps_the_exit_status() {
    for (arguments, status) in [
        ("--all --board triangle6", 0),
        ("--trace --board triangle8 --start 1", 0),
        ("--trace --board french --start 19", 1),
    ] {
        let folder = Workdir::new();
        let mut child = folder.command(&format!("solve {arguments}")).spawn().unwrap();
        assert!(BufReader::new(child.stdout.take().unwrap()).lines().next().is_some());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.code() == Some(status) && output.stderr.is_empty(), "{arguments}: {output:?}");
    }
}

#[test]
fn a_pipe_that_nobody_reads_never_turns_no_into_success() {
    for (arguments, status) in [
        ("--board french --start 19", 1),
        ("--finish 5 --format json", 1),
        ("--finish 5 --all --format csv", 1),
        ("--board diamond41 --start 13 --memory 1MB", 2),
    ] {
        let (folder, (reader, writer)) = (Workdir::new(), std::io::pipe().unwrap());
        drop(reader);
        let output = folder.command(&format!("solve {arguments}")).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}");
    }
}

#[test]
fn a_solution_is_a_line_and_a_strip() {
    let answer = run("solve --pegs 1,7,8,10,13").answer();
    assert_has(&answer, "\n7>9 13>6 10>3 1>6\n\n1. 7>9       2. 13>6      3. 10>3      4. 1>6\n");
    assert_has(&run("solve --pegs 3").answer(), "solved as it stands");
}

#[test]
fn reaches_a_given_position() {
    let target = "x/../.x./..../x...x";
    let answer = solved("triangle5", 5, &format!("--to {target}"));
    assert_eq!(answer["jumps"][9]["position"], target);
    assert_has(&unsolved("--pegs 1,2 --to x/xx/.../..../.....", 1), "too few pegs");
}

#[test]
fn finds_patterns_that_are_easy_only_from_the_other_end() {
    for (board, start, pattern) in [
        ("english", 17, "x.x/.../x.....x/...x.../x.....x/.../x.x"),
        ("french", 19, "xxx/x...x/x.....x/xxxxxxx/x.....x/x...x/xxx"),
    ] {
        let answer = solved(board, start, &format!("--to {pattern} --memory 5MB"));
        let board = Board::load(board).unwrap();
        assert_eq!(board.notation(replay(&board, start, answer["game"].as_str().unwrap())), pattern);
    }
}

#[test]
fn a_pagoda_proves_that_pegs_cannot_get_so_far() {
    // Four pegs at the top, and a finish in the same position class near the bottom.
    let question = "--board english --pegs 1,2,4,5 --finish 30";
    for kind in ["", "--shortest", "--all"] {
        let run = run(&format!("solve {question} {kind} --format csv"));
        run.fails(
            1,
            "No order of jumps can end with one peg in hole 30. Giving each hole a weight proves it",
        );
    }
}

#[test]
fn every_kind_of_search_plays_to_the_end_under_leave() {
    let answer = solved("french", 19, "--leave 3");
    let board = Board::load("french").unwrap();
    let end = replay(&board, 19, answer["game"].as_str().unwrap());
    assert!(end.peg_count() <= 3 && board.legal_jumps(end).next().is_none());
    // The worst game from hole 5 leaves 10 pegs after 4 jumps, no two of them by one peg.
    assert_eq!(solved("triangle5", 5, "--leave 10 --shortest")["moves"], 4);
    assert_eq!(run("solve --pegs 1,7,8,10,13 --leave 2 --all").answer().lines().count(), 4);
    assert_has(&run("solve --pegs 1,7,8,10,13 --leave 3 --trace").answer(), "0 retreats: 7>9 10>8 13>4\n");
    assert_has(&unsolved("--pegs 1,2,11,15 --leave 2", 1), "No order of jumps can end with at most 2 pegs");
}

#[test]
fn the_start_to_finish_in_is_the_one_before_the_moves() {
    let lines = run("solve --start 1 --moves '4>1' --finish start --all").answer();
    assert_eq!(lines.lines().count(), 3408);
    assert!(lines.lines().all(|line| line.ends_with(">1")));
}

#[test]
fn says_why_there_is_no_solution() {
    let searched = unsolved("--start 1 --finish 5", 1);
    assert_has(
        &searched,
        "No order of jumps can end with one peg in hole 5. A complete search proves it.\nThe best game leaves 1 peg",
    );
    let (_, best) = searched.split_once("The best game leaves 1 peg, in hole ").unwrap();
    let (hole, game) = best.split_once(":\n").unwrap();
    let end = replay(&Board::triangle(5).unwrap(), 1, game.lines().next().unwrap());
    assert_eq!(end.pegs().to_string(), hole);
    assert_has(&unsolved("--start 1 --finish 2", 1), "(position classes)");
    for board in ["french", "hexagon37"] {
        let answer = unsolved(&format!("--board {board} --start 19"), 1);
        assert_has(
            &answer,
            "No order of jumps can end with one peg. A colouring of the holes proves it (position classes).\nThe best game found",
        );
    }
    let answer: Value =
        serde_json::from_str(&unsolved("--board french --start 19 --format json", 1)).unwrap();
    assert_eq!((&answer["verdict"], &answer["proven_best"]), (&"impossible".into(), &false.into()));
}

#[test]
fn a_position_with_no_jump_is_told_so_and_nothing_harder() {
    for question in ["--pegs 1,15", "--pegs 1 --finish 2", "--empty '' --leave 3", "--pegs 1,11,15 --to 0b11"]
    {
        for kind in ["", "--shortest", "--longest-sweep", "--trace"] {
            assert!(
                unsolved(&format!("{question} {kind}"), 1).ends_with("\n\nNo peg can jump.\n"),
                "{question}"
            );
        }
        run(&format!("solve {question} --all")).fails(1, "No peg can jump.");
    }
}

#[test]
fn a_limit_leaves_the_question_undecided() {
    let hard = "solve --board diamond41 --start 13";
    run(&format!("{hard} --timeout 0.05"))
        .fails(2, "undecided: the search stopped at the time limit of 0.05 s; raise --timeout");
    run(&format!("{hard} --memory 1MB")).fails(2, "undecided: the job stopped at the memory budget");
    run(&format!("{hard} --all --timeout 0.05")).fails(2, "undecided");
    run(&format!("{hard} --trace --timeout 0.01")).fails(2, "undecided");
    assert_has(
        &unsolved("--board english --start 17 --shortest --memory 1MB", 2),
        "The shortest solution found",
    );
    assert_has(&unsolved("--board triangle9 --worst --memory 1MB", 2), "The worst game found");
    run("solve --timeout 0").fails(2, "seconds above 0");
    run("solve --timeout inf").answer();
}

#[test]
fn the_worst_games_match_the_published_ones() {
    // Bill Butler's fewest jumps to a dead end.
    for (start, jumps) in [(1, 6), (2, 6), (4, 7), (5, 4)] {
        let answer = solved("triangle5", start, "--worst");
        assert_eq!((&answer["pegs_left"], &answer["proven_best"]), (&(14 - jumps).into(), &true.into()));
    }
}

#[test]
fn the_shortest_solutions_match_the_published_ones() {
    // The least of each board is in OEIS A127500.
    let triangle5 = [(1, 10), (2, 10), (4, 9), (5, 11)];
    let triangle6 = [(1, 10), (2, 9), (4, 9), (5, 10), (8, 9)];
    for (board, starts) in
        [("triangle4", &[(2, 5)][..]), ("triangle5", &triangle5), ("triangle6", &triangle6)]
    {
        for &(start, moves) in starts {
            let answer = solved(board, start, "--shortest");
            assert_eq!((&answer["moves"], &answer["proven_best"]), (&moves.into(), &true.into()));
        }
    }
}

#[test]
#[ignore = "slow: run it with --release"]
fn the_english_board_takes_18_moves() {
    // daviddarling.info/encyclopedia/P/peg_solitaire.html
    assert_eq!(solved("english", 17, "--finish 17 --shortest --timeout inf")["moves"], 18);
}

#[test]
fn solves_boards_too_large_to_count_alike_on_any_threads() {
    for (board, start) in
        [("english", 17), ("triangle8", 1), ("french", 1), ("triangle10", 2), ("diamond41", 2)]
    {
        let answer = solved(board, start, "--threads 1");
        assert_eq!(answer["pegs_left"], 1);
        assert_eq!(answer, solved(board, start, "--threads 3"));
    }
    assert_eq!(
        solved("triangle6", 1, "--shortest --threads 1"),
        solved("triangle6", 1, "--shortest --threads 3")
    );
}

#[test]
fn a_trace_numbers_each_jump_and_retreat() {
    let steps = run("solve --trace --pegs 7,8,10,13 --finish 15 --format csv --quiet").answer();
    assert_eq!(
        steps,
        "step,action,jump,position\n\
         1,jump,7>9,./../.../..xx/..x..\n\
         2,jump,10>8,./../.../.x../..x..\n\
         3,jump,13>4,./../x../..../.....\n\
         4,retreat,13>4,./../.../.x../..x..\n\
         5,retreat,10>8,./../.../..xx/..x..\n\
         6,jump,13>6,./../..x/...x/.....\n\
         7,jump,6>15,./../.../..../....x\n"
    );
    assert_has(&unsolved("--trace --pegs 1,2 --finish 1", 1), "Trying them all took 1 jump and 1 retreat.");
}

#[test]
fn lists_the_shortest_solutions_in_order() {
    let lines = run("solve --start 1 --finish 1 --shortest --all").answer();
    assert_eq!(lines.lines().count(), 1362);
    assert_sorted_solutions(1, &lines);
    assert_eq!(run("solve --shortest --all --limit 2").answer().lines().count(), 2);
    run("solve --finish 5 --shortest --all").fails(1, "A complete search proves it");
    run("solve --shortest --all --memory 1KB").fails(2, "undecided: the job stopped at the memory budget");
}

#[test]
fn finds_the_longest_sweep() {
    let answer = solved("triangle5", 1, "--finish start --longest-sweep");
    let longest = answer["chains"].as_str().unwrap().split(' ').map(|chain| chain.matches('>').count()).max();
    assert_eq!((longest, &answer["proven_best"]), (Some(3), &true.into()));
    assert_eq!(answer["goal"], "finish start");
    assert_has(
        &run("solve --finish 1 --longest-sweep").answer(),
        "The longest sweep has 3 jumps, in a solution",
    );
    assert_has(&unsolved("--board english --start 17 --longest-sweep --memory 1MB", 2), "sweep found has");
    assert_has(&unsolved("--finish 5 --longest-sweep", 1), "No order of jumps");
}

#[test]
fn saves_the_picture_that_show_would_draw() {
    let folder = Workdir::new();
    for style in ["", "--plain"] {
        let answer =
            folder.run(&format!("solve --start 4 --shortest --svg a.svg {style} --format json")).json();
        let shown = run(&format!("show --start 4 --moves {} --svg - {style}", answer["chains"])).answer();
        assert_eq!(folder.read("a.svg"), shown);
        assert_eq!(run(&format!("solve --start 4 --shortest --svg - {style}")).answer(), shown);
    }
    run("solve --finish 5 --svg -").fails(1, "No order of jumps");
    folder.write("goal.txt", "x/../.x./..../x...x");
    folder.run("solve --to goal.txt --svg goal.txt").fails(2, "also an input");
    // The search itself would be undecided.
    run("solve --shortest --memory 1KB --svg .").fails(2, "is a folder");
}

#[test]
fn options_that_would_be_ignored_are_refused() {
    for options in ["--all --svg a.svg", "--all --plain", "--trace --svg -", "--all --longest-sweep"] {
        run(&format!("solve {options}")).fails(2, "cannot be used with");
    }
    run("solve --plain").fails(2, "--svg");
    run("solve --shortest --limit 2").fails(2, "--all");
}

#[test]
fn no_large_value_wraps() {
    let (position, largest) = ("solve --pegs 1,7,8,10,13", u64::MAX);
    for kind in ["--all", "--shortest --all", "--shortest", "--longest-sweep", "--trace"] {
        let answer = |options: &str| run(&format!("{position} {kind} {options}")).answer();
        assert_eq!(answer(&format!("--leave {largest} --timeout 1e30")), answer("--leave 5"));
    }
    assert_eq!(run(&format!("{position} --leave 5 --all --limit {largest}")).answer().lines().count(), 5);
    run("solve --all --limit 18446744073709551616").fails(2, "write a whole number");
}
