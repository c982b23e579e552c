//! Positions and jumps as people give them.

use crate::harness::{Run, Workdir, run};

const CORNER: &str = "./xx/xxx/xxxx/xxxxx";

#[track_caller]
fn member(run: Run, name: &str) -> String {
    run.json()[name].as_str().unwrap().to_owned()
}

#[track_caller]
fn position(arguments: &str) -> String {
    member(run(&format!("show --format json {arguments}")), "position")
}

#[track_caller]
fn game(arguments: &str) -> String {
    member(run(&format!("show --format json {arguments}")), "game")
}

#[test]
fn every_form_of_the_corner_start() {
    for text in [
        CORNER,
        "O/XX/XXX/XXXX/XXXXX",
        "0/11/111/1111/11111",
        "○/●●/●●●/●●●●/●●●●●",
        "./oo/ooo/oooo/ooooo",
        "_ xX xxx XXXX xxxxx",
        "[[0], [1, 1], [1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1, 1]]",
        "011111111111111",
        "    .\n   / \\\n  x---x\n x---x---x\nx-x-x-x\nx-x-x-x-x",
        "0xxxxxxxxxxxxxx",
        "0b111111111111110",
        "0x7FFE",
        "32766",
    ] {
        assert_eq!(position(&format!("--position '{text}'")), CORNER, "{text}");
    }
    for arguments in [
        "",
        "--start 1",
        "--empty 1",
        "--start 0 --labels hex",
        "--start A1 --labels grid",
        "--position x/../.../..../..... --peg .",
    ] {
        assert_eq!(position(arguments), CORNER, "{arguments}");
    }
    assert_eq!(
        position("--board square4 --position '|o-o-|\n|----|\n|----|\n|---o|'"),
        "x.x./..../..../...x"
    );
    assert_eq!(position("--pegs '1, 7 8;10,13'"), "x/../.../xx.x/..x..");
}

#[test]
fn unevenly_indented_drawings_in_any_marks() {
    for (empty, peg) in [("O", "X"), (".", "*"), ("0", "#"), ("O", "P"), ("-", "+")] {
        let drawing =
            "O\n      X X\n\tX X X\n X X X X  \n\n   X X X X X".replace('O', empty).replace('X', peg);
        assert_eq!(position(&format!("--position '{drawing}'")), CORNER, "{drawing}");
    }
}

#[test]
fn files_and_standard_input_in_any_encoding() {
    let folder = Workdir::new();
    let encodings = |text: &str| {
        let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        [
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.into_bytes(),
        ]
    };
    for (drawing, jumps) in
        encodings(".\nx\tx\nx x x\nx x x x\nx x x x x\n").iter().zip(encodings("4>1\n6>4\n"))
    {
        folder.write("position", drawing);
        folder.write("jumps", &jumps);
        for run in [
            folder.pipe("show --format json --position - --moves jumps", drawing),
            folder.pipe("show --format json --position position --moves -", &jumps),
        ] {
            let answer = run.json();
            assert_eq!((&answer["position"], &answer["game"]), (&CORNER.into(), &"4>1 6>4".into()));
        }
    }
    folder.pipe("show --position - --moves -", CORNER).fails(2, "--moves: standard input is empty");
    folder.run("show --position missing.txt").fails(2, "cannot read missing.txt");
    folder.write("blank", "\n");
    folder.run("show --moves blank").fails(2, "--moves: blank is empty");
    folder.write("large", vec![b'x'; 1_000_001]);
    folder.run("show --position large").fails(2, "larger than the limit of 1 MB");
    folder.write("32766", "0x7ffd");
    folder.run("show --position 32766").fails(2, "as it stands or as the name of a file");
}

#[test]
fn every_form_of_a_list_of_jumps() {
    for moves in [
        "4>1 6>4 1>6",
        "4-1, 6-4, 1-6",
        "4->1 6 -> 4 1→6",
        "4*1;6*4;1*6",
        "4,1 6,4 1,6",
        "4-2-1 6-5-4 1-3-6",
        "1. 4-1  2. 6-4  3. 1-6",
        "- 4 to 1\n- 6 to 4\n- 1 to 6",
        "[(4, 1), (6, 4), (1, 6)]",
        "Jump 4 over 2 into 1, then 6 to 4 and 1 to 6.",
    ] {
        assert_eq!(game(&format!("--moves '{moves}'")), "4>1 6>4 1>6", "{moves}");
    }
    assert_eq!(game("--start 4 --moves '1>4 7>2 6>4>1>6'"), "1>4 7>2 6>4 4>1 1>6");
    assert_eq!(game("--labels letters --moves 'da FD'"), "D>A F>D");
}

#[test]
fn a_published_english_opening_with_a_chain() {
    let opening = "--board english --labels rowcol --start 44 --format json \
                   --moves '46*44, 65*45, 57*55, 54*56, 52*54, 73*53, 43*63, 75*73*53'";
    let shown = run(&format!("show {opening}")).json();
    assert_eq!((shown["jumps"].as_array().unwrap().len(), &shown["moves"]), (9, &8.into()));
    assert_eq!(run(&format!("solve {opening}")).json()["pegs_left"], 1);
}

#[test]
fn a_bad_position_is_refused_at_its_place() {
    for (arguments, words) in [
        ("--board triangle1", "use triangle2 to triangle10"),
        ("--pegs ''", "the position has no peg"),
        ("--position ./../.../..../.....", "the position has no peg"),
        ("--position 0x0", "the position has no peg"),
        ("--start 16", "--start: triangle5 has no hole \"16\"; use a hole from 1 to 15"),
        ("--pegs 1,7,Q", "--pegs: column 5: triangle5 has no hole \"Q\""),
        ("--empty 1,5,1", "--empty: column 5: hole 1 is listed twice"),
        ("--pegs 1-5", "has no place in a list of holes"),
        ("--position ./xx/xx/xxxxx/xxxxx", "column 6: row 3 has 2 holes and that row of triangle5 has 3"),
        ("--position 01111111111111", "the drawing has 14 holes and triangle5 has 15"),
        ("--position ./xx/x?x/xxxx/xxxxx", "column 7: \"?\" is neither a peg nor an empty hole"),
        ("--position '*/xx/xxx/xxxx/xxxxx'", "either \"*\" or \"x\" could be the pegs"),
        ("--position ./xo/xxx/xxxx/xxxxx", "could be a peg like \"x\" or an empty hole like \".\""),
        ("--position 32768", "too large for the 15 holes"),
        (
            "--board english --position xxx/xxx/xxxxxxx/xxx.xxx/xxx/xxx",
            "row 5 has 3 holes and that row of english has 7",
        ),
        ("--board english --position xxx/xxx/xxxxxxx/xxx.xxx/xxxxxxx/xxx", "row 7 is missing"),
        ("--board english --labels letters", "runs out on english"),
        ("--start 1 --pegs 2", "cannot be used with"),
    ] {
        run(&format!("count {arguments}")).fails(2, words);
    }
}

#[test]
fn an_illegal_jump_is_refused_with_its_reason() {
    for (arguments, words) in [
        ("--empty 1,4 --moves 4-1", "4>1 cannot be played: hole 4 has no peg"),
        ("--moves '4 over 3 to 1'", "it passes over 2, not 3"),
        ("--moves '(4 2 1) (6 3 4)'", "column 10: 6>4 cannot be played as jump 2: it passes over 5, not 3"),
        (
            "--moves '4>1\n1>4'",
            "line 2, column 1: 1>4 cannot be played as jump 2: hole 2 has no peg to jump over",
        ),
        ("--moves jumps", "\"jumps\" names no hole"),
        ("--moves '4>6'", "hole 6 is not empty"),
        ("--moves '5>1'", "a jump from hole 5 lands on 12 or 14"),
        ("--moves '4>1 6'", "the jump from 6 has no landing hole"),
        ("--moves '4>1 6>'", "the last jump is cut short"),
    ] {
        run(&format!("count {arguments}")).fails(2, words);
    }
}

#[test]
fn a_list_with_two_legal_readings_names_both() {
    let folder = Workdir::new();
    let rules = "add-jump: 1 6 2\nadd-jump: 3 7 4";
    folder.write("odd.txt", format!("lattice: square\n{rules}\no o o o\n-\no o o"));
    folder
        .run("show --board odd.txt --pegs 1,3,6,7 --moves '1 2 3 4'")
        .fails(2, "can be read as \"1>2 3>4\" or as \"1>2 2>4\"");
}
