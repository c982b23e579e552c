//! Input that fits two readings is refused, and the message names what settles it.

use super::assert_has;
use crate::harness::{Workdir, run};

fn with_board(file: impl AsRef<[u8]>) -> Workdir {
    let folder = Workdir::new();
    folder.write("b.txt", file);
    folder
}

#[test]
fn marks_that_may_be_meant_the_other_way_round_need_the_peg() {
    for arguments in [
        "count --position o/··/··o/····/·····",
        "solve --start 1 --to ·/oo/ooo/oooo/ooooo",
        "solve --start 5 --to O/XX/XXX/XXXX/XXXXX",
        "solve --start 1 --to o/··/·o·/····/o···o",
        "hardest --board triangle4 --to 1/01/111/1111",
    ] {
        run(arguments).fails(2, "say which mark is a peg with --peg");
    }
    assert_eq!(run("count --to ·/oo/ooo/oooo/ooooo --peg ·").answer(), run("count --finish 1").answer());
    assert_has(&run("show --position o/··/··o/····/····· --peg ·").answer(), "13 pegs");
    assert_has(&run("solve --to ./xx/xxx/xxxx/xxxxx").answer(), "solved as it stands");
}

#[test]
fn marks_that_the_manual_defines_may_show_a_single_peg() {
    for drawing in ["0/00/010/0000/00000", "./../.*./..../....."] {
        let shown = run(&format!("show --format json --position {drawing}")).json();
        assert_eq!(shown["position"], "./../.x./..../.....");
    }
}

#[test]
fn punctuation_in_a_row_does_not_change_its_spacing() {
    for row in [
        "o o . o",
        "\"o o . o\",",
        "['oo.o']",
        "“o o . o”,",
        "│o o . o│",
        "o o . o // 1",
        "o,o,.,o",
        "\"o\",\"o\",\".\",\"o\"",
        "|o|o|.|o|",
    ] {
        let folder = with_board(format!("lattice: square\nholes: o.\n{row}"));
        assert_eq!(folder.run("count --board b.txt -q --format json").json()["wins"], "1", "{row}");
    }
}

#[test]
fn padded_drawings_keep_the_jumps_that_they_had_in_0_1_0() {
    for (lattice, rows, jumps) in [
        ("square-diagonal", &b"o,o,o\n,o,o,\no,o,o\n,o,o,\no,o,o"[..], 20),
        ("square-diagonal", b"'o o o'\n' o o '\n'o o o'\n' o o '\n'o o o'", 20),
        ("square", b"o o o\no | o\no o o", 8),
        ("square", b"\xb7 o \xb7\no o o\n\xb7 o \xb7", 4),
        ("square", b"o.o.o\no.o.o\no.o.o", 6),
    ] {
        let drawing = [format!("lattice: {lattice}\nholes: o\n").as_bytes(), rows].concat();
        let listed = Workdir::new().pipe("show --board - --jumps --format csv -q", drawing).answer();
        assert_eq!(listed.lines().count() - 1, jumps, "{rows:?}");
    }
}

#[test]
fn a_drawing_with_several_marks_is_offered_each_choice_of_holes() {
    with_board("lattice: square\n##...##\n.oo.o..\n##...##")
        .run("show --board b.txt")
        .fails(2, "\"holes: o.\" (13 holes) or \"holes: o\" (3 holes) or \"holes: .\" (10 holes)");
}

#[test]
fn a_drawn_position_in_unknown_marks_is_not_passed_over() {
    let folder = with_board("lattice: square\nholes: PH\nPPHPH");
    folder.run("count --board b.txt").fails(2, "set the position with --start");
    assert_eq!(folder.run("show --board b.txt --peg P -q --format json").json()["position"], "xx.x.");
    assert_eq!(folder.run("show --board b.txt --start 2 --format json").json()["position"], "x.xxx");
}

#[test]
fn two_digits_in_a_list_of_holes_are_a_pair_only_in_brackets() {
    run("show --board english --labels rowcol0 --pegs 2,3,12,13")
        .fails(2, "read it with --labels one or zero\n");
    assert_has(&run("show --board english --labels rowcol0 --pegs '(2,3),12,13'").answer(), "3 pegs");
}

#[test]
fn bytes_that_are_not_unicode_are_harmless_only_in_a_comment_or_a_title() {
    let cross =
        b"# Gr\xf6\xdfe\nlattice: square\nholes: o#\xef\xf0\xe8\n##o## # \xe2\xe5\xf0\xf5\nooooo\n##o##";
    assert_has(&with_board(cross).run("show --board b.txt").answer(), "6 pegs");
    let folder = Workdir::new();
    for title in [&b"L\xf6sung f\xfcr heute\n"[..], b"\xd0\xe5\xf8\xe5\xed\xe8\xe5\n"] {
        assert_eq!(
            folder.pipe("show --format json --moves -", [title, b"4>1"].concat()).json()["game"],
            "4>1"
        );
        assert_has(
            &folder.pipe("show --position -", [title, b"./xx/xxx/xxxx/xxxxx"].concat()).answer(),
            "14 pegs",
        );
    }
    for (option, bytes) in [
        ("--board", &b"lattice: square\n\xd8\xd8\xd7\xd8"[..]),
        ("--board", b"lattice: square\nholes: o\no\xa0o\xa0o"),
        ("--position", b"\xb7/\xd7\xd7/\xd7\xd7\xd7/\xd7\xd7\xd7\xd7/\xd7\xd7\xd7\xd7\xd7"),
        ("--moves", b"4\x961"),
        ("--moves", b"4\0>\x001\0"),
    ] {
        folder.pipe(&format!("show {option} -"), bytes).fails(2, "save it as UTF-8");
    }
}

#[test]
fn a_peg_that_jumps_a_hole_jumps_over_it() {
    assert_eq!(run("show --format json --moves '4 jumps 2 to 1, 6 jumps to 4'").json()["game"], "4>1 6>4");
    run("show --moves '4 jumps 2, 6 jumps 5'").fails(2, "is not followed by a landing hole");
}

#[test]
fn a_widely_spaced_board_has_the_games_of_the_board_that_it_shows() {
    let folder = with_board(format!("lattice: square\n{}", "o   o   o   o\n".repeat(4)));
    assert_has(&folder.run("count --board b.txt --start 2").answer(), "911,969 games, 210,422 wins");
}

#[test]
fn a_lone_gap_is_explained_only_where_no_start_is_given() {
    let folder = with_board("lattice: square\n* * * *\n*   * *\n* * * *\n* * * *");
    folder.run("show --board b.txt").fails(0, "the gap in line 3 is read as no hole");
    folder.run("show --board b.txt --start 2").answer();
}

#[test]
fn the_jumped_hole_may_be_named_last() {
    let moves = |text| run(&format!("show --format json --start 4 --moves '{text}'"));
    assert_eq!(moves("13 to 4, remove 8; 10-8 (removing 9)").json()["game"], "13>4 10>8");
    moves("13 to 4, remove 9").fails(2, "it passes over 8, not 9");
    moves("13 to 4, discard 8").fails(2, "column 10: the word \"discard\" is not understood");
}

#[test]
fn a_heading_above_a_position_changes_nothing() {
    for heading in [
        "My level\n========",
        "Level 1\n---",
        "5",
        "5 x 5",
        "# Exported: 2026-06-16\n# Source: my game",
        "Levels\nby Joan Cook\n",
    ] {
        let shown = Workdir::new()
            .pipe("show --format json --position -", format!("{heading}\nx\nx.\nxxx\nxxxx\nxxxxx"));
        assert_eq!(shown.json()["position"], "x/x./xxx/xxxx/xxxxx", "{heading}");
    }
}

#[test]
fn a_game_that_solve_printed_is_read_from_its_own_start() {
    let (folder, game) = (Workdir::new(), run("solve --start 4 --format json").json()["game"].clone());
    for format in ["csv", "json", "markdown"] {
        let printed = run(&format!("solve --start 4 --format {format}")).answer();
        for start in ["", "--start 4"] {
            assert_eq!(
                folder.pipe(&format!("show {start} --format json --moves -"), &printed).json()["game"],
                game
            );
        }
        folder.pipe("show --start 1 --moves -", &printed).fails(2, "use --position x/xx/.xx/xxxx/xxxxx");
    }
    folder.pipe("show --moves -", r#"{"game": "4>1",}"#).fails(2, "the JSON is damaged");
}

#[test]
fn no_message_blames_a_jump_that_was_not_written() {
    assert_eq!(run("show --format json --moves '4-1 >> 6-4'").json()["game"], "4>1 6>4");
    for (moves, words) in [
        ("4 over 2, 6 over 5", "\"over 2\" is not followed by a landing hole"),
        ("4 to 1 over 2", "\"over 2\" is not followed by a landing hole"),
        ("4-1 >> 6-3", "6>3 cannot be played"),
        ("to 4 from 1", "the jump from 4 has no landing hole"),
    ] {
        run(&format!("show --moves '{moves}'")).fails(2, words);
    }
}

#[test]
fn the_centre_is_a_hole_wherever_one_is_read() {
    for (named, numbered) in [
        ("show --board english --start centre", "show --board english --start 17"),
        (
            "show --board english --labels rowcol --empty Center",
            "show --board english --labels rowcol --start 44",
        ),
        ("show --board english --start 17 --moves 5-centre", "show --board english --start 17 --moves 5-17"),
        ("count --board triangle4 --finish centre", "count --board triangle4 --finish 5"),
    ] {
        assert_eq!(run(named).answer(), run(numbered).answer());
    }
    run("show --start centre").fails(2, "triangle5 has no single centre hole");
    run("show --board asymmetric39 --start centre").fails(2, "no single centre hole");
}

#[test]
fn a_refusal_names_the_real_cause() {
    let folder = Workdir::new();
    folder.write("pegs", "1,7,8");
    folder.run("show --pegs pegs").fails(2, "--pegs takes holes, and not a file");
    folder.run("show --empty holes.txt").fails(2, "--empty takes holes, and not a file");
    folder
        .pipe("show --position -", "./xx/xxx/xxxx/xxxxx\nScore: 31")
        .fails(2, "line 2: \"Score: 31\" is text");
    for command in ["show", "tiles tropical-fish"] {
        folder.run(&format!("{command} --svg x.PNG")).fails(2, "the picture is always SVG");
    }
    assert!(!folder.path("x.PNG").exists());
}

#[test]
fn one_piped_goal_serves_several_boards() {
    let hardest = "hardest --board triangle4 --board triangle5 --to";
    assert_eq!(
        Workdir::new().pipe(&format!("{hardest} -"), "0x1").answer(),
        run(&format!("{hardest} 0x1")).answer()
    );
}

#[test]
fn the_largest_limit_on_pegs_does_not_wrap() {
    let counted =
        run(&format!("count --board triangle4 --start 2 --leave {} --format json", usize::MAX)).json();
    assert_eq!(counted["wins"], counted["games"]);
    run("count --leave 18446744073709551616").fails(2, "write a whole number of pegs");
}

#[test]
fn a_huge_input_is_refused_before_it_is_taken_apart() {
    for (option, piece, words) in [
        ("--position", "x/", "too long for a position or a game"),
        ("--moves", "4>", "too long for a position or a game"),
        ("--board", "o\n", "more than 100000 lines"),
        ("--board", "oo", "far larger than any board"),
    ] {
        Workdir::new()
            .pipe(&format!("show {option} -"), format!("lattice: square\n{}", piece.repeat(200_000)))
            .fails(2, words);
    }
}
