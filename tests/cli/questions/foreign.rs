//! Boards, positions and jumps as other programs and pages write them.

use super::assert_has;
use crate::harness::{Run, Workdir, run};

const ENGLISH_CENTRE: &str = "xxx/xxx/xxxxxxx/xxx.xxx/xxxxxxx/xxx/xxx";
const ENGLISH_GRID: &str = "##+++##\n##+++##\n+++++++\n+++.+++\n+++++++\n##+++##\n##+++##";
const TRIANGLE_FIVE: &str = "x/xx/x.x/xxxx/xxxxx";

#[track_caller]
fn shown(arguments: &str, input: &str, member: &str) -> String {
    let answer = Workdir::new().pipe(&format!("show --format json {arguments}"), input).json();
    answer[member].as_str().unwrap().to_owned()
}

/// A grid of `#`, `+` and `.` in other marks for the padding, a peg and an empty hole.
fn marked(grid: &str, [padding, peg, empty]: [&str; 3]) -> String {
    let mark = |c: char| match c {
        '#' => padding.to_owned(),
        '+' => peg.to_owned(),
        '.' => empty.to_owned(),
        _ => c.to_string(),
    };
    grid.chars().map(mark).collect()
}

/// The ways that programs store a grid, all in marks whose meaning is known.
fn stored(grid: &str) -> Vec<String> {
    let array = |marks| format!("[[{}]]", marked(grid, marks).replace('\n', "],\n [")).replace(",]", "]");
    let wall = "#".repeat(grid.lines().next().unwrap().len() + 4);
    vec![
        grid.to_owned(),
        grid.replace('\n', "/"),
        grid.replace('\n', ""),
        marked(grid, [". ", "* ", "O "]),
        marked(grid, ["2;", "1;", "0;"]),
        format!("sep=;\n{}", marked(grid, ["-1.0;", "1.0;", "0.0;"])),
        array(["None,", "True,", "False,"]),
        array(["2,", "1,", "0,"]),
        format!("b = {}", array(["2,", "1,", "0,"])),
        array(["-1,", "1,", "0,"]).replace('\n', ""),
        format!("board = {}", array(["None,", "'X',", "'O',"])),
        format!("{wall}\n{wall}\n##{}##\n{wall}\n{wall}", grid.replace('\n', "##\n##")),
        format!("Starting position\n\n```text\n{grid}\n```\n"),
    ]
}

#[track_caller]
fn noted(run: Run, words: &str) -> String {
    assert_eq!(run.status, Some(0), "{run:#?}");
    assert_has(&run.stderr, words);
    run.stdout
}

#[test]
fn a_board_file_may_pad_its_rows_with_the_sign_of_a_comment() {
    let folder = Workdir::new();
    folder.write(
        "b.txt",
        format!("# The cross\nlattice: square\nholes: +. # pegs, and the gap\n{ENGLISH_GRID}"),
    );
    assert_has(&noted(folder.run("show --board b.txt --format json"), "hole 17"), ENGLISH_CENTRE);
    folder.write("b.txt", "lattice: square\no o o\n# o o");
    let note = "note: b.txt: line 3: the # is read as the start of a comment";
    assert_has(&noted(folder.run("show --board b.txt --jumps"), note), "b has 2 jumps");
}

#[test]
fn a_board_file_that_shows_a_start_chooses_it_for_every_question() {
    let folder = Workdir::new();
    folder.write("b.txt", "lattice: triangular\nholes: ●○\n●\n● ●\n● ○ ●\n● ● ● ●\n● ● ● ● ●");
    let note = "the board's drawing chose the start, hole 5";
    assert_has(&noted(folder.run("count --board b.txt"), note), "1,550 wins");
    for question in ["solve", "show", "simulate --games 10"] {
        assert_has(
            &noted(folder.run(&format!("{question} --board b.txt --format json")), note),
            TRIANGLE_FIVE,
        );
    }
    // This --peg is for the target, and the board's drawing does not have its mark.
    assert_has(
        &noted(folder.run("count --board b.txt --peg a --to b/bb/bbb/bbbb/bbabb"), note),
        "1,550 wins",
    );
    assert_has(&folder.run("count --board b.txt --start 1").answer(), "29,760 wins");
    folder.write("b.txt", "lattice: square\nholes: x.\nx x . x .");
    noted(folder.run("show --board b.txt"), "chose the position, xx.x.");
    folder.write("b.txt", "lattice: square\nholes: ab\na a b a b");
    folder.run("show --board b.txt").fails(2, "--peg");
    noted(folder.run("show --board b.txt --peg b"), "chose the position, ..x.x");
}

#[test]
fn a_single_peg_in_other_marks_could_be_a_start() {
    for (many, one) in [("·", "o"), ("o", "x"), ("○", "●"), (".", "o")] {
        let drawing = marked("+/+ +/+ . +/+ + + +/+ + + + +", ["", many, one]);
        run(&format!("count --position '{drawing}'")).fails(2, "say which mark is a peg with --peg");
        assert_eq!(shown(&format!("--position - --peg {many}"), &drawing, "position"), TRIANGLE_FIVE);
        assert_eq!(shown(&format!("--position - --peg {one}"), &drawing, "position"), "./../.x./..../.....");
    }
    assert_eq!(shown("--position -", "./../.X./..../.....", "position"), "./../.x./..../.....");
    assert_eq!(run("solve --to ·/··/···/····/··o··").answer(), run("solve --to 0x1000").answer());
}

#[test]
fn a_padded_position_reads_as_the_board_within_it() {
    for text in stored(ENGLISH_GRID)
        .into_iter()
        .chain([marked(ENGLISH_GRID, ["0", "1", "0"]), ENGLISH_GRID.replace("+##", "+")])
    {
        assert_eq!(shown("--board english --position -", &text, "position"), ENGLISH_CENTRE, "{text}");
    }
    for grid in [
        "+####\n++###\n+.+##\n++++#\n+++++",
        "####+\n###++\n##+.+\n#++++\n+++++",
        "####+####\n###+#+###\n##+#.#+##\n#+#+#+#+#\n+#+#+#+#+",
    ] {
        for text in stored(grid) {
            assert_eq!(shown("--position -", &text, "position"), TRIANGLE_FIVE, "{text}");
        }
    }
}

#[test]
fn a_padded_target_reads_as_the_board_within_it() {
    let expected = run("solve --to ./../.../..../..x..").answer();
    for text in stored(".####\n..###\n...##\n....#\n..+..") {
        assert_eq!(Workdir::new().pipe("solve --to -", &text).answer(), expected, "{text}");
    }
}

#[test]
fn a_doubtful_grid_is_refused_with_its_cause() {
    let unknown = marked(ENGLISH_GRID, ["0", "1", "2"]);
    assert_eq!(shown("--board english --position - --peg 1", &unknown, "position"), ENGLISH_CENTRE);
    for (board, text, words) in [
        ("english", unknown.as_str(), "say which mark is a peg with --peg"),
        ("english", &marked(ENGLISH_GRID, ["N", "A", "B"]), "say which mark is a peg with --peg"),
        ("english", &ENGLISH_GRID.replacen("##+", "#++", 1), "line 1, column 2: \"+\" is outside english"),
        (
            "french",
            ENGLISH_GRID,
            "line 2, column 2: \"#\" is the padding, but here it is on a hole of french",
        ),
        ("triangle5", "xxxxx/xxxxx/xx.xx/xxxxx/xxxxx", "\"x\" is a peg, and here it is outside triangle5"),
        ("triangle5", "00000/00000/00100/00110/00100", "as ./../..x/..xx/..x.. or as ./../x../.xx./..x.."),
        ("triangle5", "x/xx/xx.x/xxxx/xxxxx", "row 3 has 4 holes"),
        ("square4", "xxxx./..xx./xxxx./xxxx.", "row 1 has 5 holes"),
    ] {
        Workdir::new().pipe(&format!("show --board {board} --position -"), text).fails(2, words);
    }
}

#[test]
fn markdown_or_a_title_around_jumps_changes_nothing() {
    for moves in [
        "1. **4>1** 2. **6>4**",
        "**1.** *4*1*\n**2.** _6*4_",
        "* **4** to **1**\n* **6**>**4**",
        "`4>1`, `6>4`",
        "```\n4>1\n6>4\n```",
        "~~~ text\n4 * 1 6 * 4\n~~~",
        "> 4>1\n> 6>4",
        "## My solution\n\n4>1\n6>4",
        "Solution: 4>1 6>4",
        "from;to\n4;1\n6;4",
        "Saved 1/2/2026\nTo,note,From\n1,first,４\n,,\n4,,6",
    ] {
        assert_eq!(shown("--moves -", moves, "game"), "4>1 6>4", "{moves}");
    }
    assert_eq!(shown("--position -", "`x/xx/x.x/xxxx/xxxxx`", "position"), TRIANGLE_FIVE);
}

#[test]
fn a_hole_may_be_a_row_and_a_column() {
    for moves in [
        "(2, 0) --> (0, 0)\n(2, 2) --> (2, 0)",
        "[((2,0),(0,0)), ((2,2),(2,0))]",
        "2,0>0,0 2,2>2,0",
        "2000 22-20",
    ] {
        assert_eq!(shown("--labels rowcol0 --moves -", moves, "game"), "20>00 22>20", "{moves}");
    }
    assert_eq!(shown("--labels rowcol --moves -", "1. [3, 1] to [1, 1]", "game"), "31>11");
    assert_eq!(shown("--labels rowcol0 --start '(2, 1)'", "", "position"), TRIANGLE_FIVE);
    assert_eq!(shown("--labels rowcol0 --pegs '(0,0) (4,4)'", "", "position"), "x/../.../..../....x");
}

#[test]
fn a_refusal_names_the_labelling_that_fits() {
    for (arguments, labelling) in [
        ("--moves '(2, 0) --> (0, 0)'", "rowcol0"),
        ("--moves '(3, 1) --> (1, 1)'", "rowcol"),
        ("--moves '(2, 0) --> (0, 0)' --labels rowcol", "rowcol0"),
        ("--moves '3>0 5>3'", "zero or hex"),
        ("--moves D-A", "letters"),
        ("--board english --start d4", "grid"),
        ("--pegs '(2, 1) (4, 3)'", "rowcol or rowcol0"),
    ] {
        run(&format!("show {arguments}")).fails(2, &format!("read it with --labels {labelling}\n"));
    }
}
