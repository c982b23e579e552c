//! Board files as people save them.

use pegcount::{Board, Result};

const DRAWINGS: [(&str, &str); 5] = [
    ("english", include_str!("../boards/english.txt")),
    ("diamond41", include_str!("../boards/diamond41.txt")),
    ("hexagon37", include_str!("../boards/hexagon37.txt")),
    ("square4-diagonal", include_str!("../boards/square4-diagonal.txt")),
    ("triangle5", "lattice: triangular\n    o\n   o o\n  o o o\n o o o o\no o o o o\n"),
];

/// The board that a file gives, drawn cleanly.
fn saved(bytes: impl AsRef<[u8]>) -> Result<String> {
    Board::from_file_bytes("saved.txt", bytes.as_ref()).map(|board| unnamed(&board))
}

fn unnamed(board: &Board) -> String {
    format!("{board:?}").split_once('\n').unwrap().1.to_owned()
}

/// Asserts that a way of saving changes none of the boards.
#[track_caller]
fn assert_harmless<T: AsRef<[u8]>>(save: impl Fn(&str) -> T) {
    for (name, text) in DRAWINGS {
        let bytes = save(text);
        assert_eq!(
            saved(&bytes),
            Ok(unnamed(&Board::load(name).unwrap())),
            "{:?}",
            String::from_utf8_lossy(bytes.as_ref())
        );
    }
}

/// Changes each row of the drawing, and not the setting above it.
fn with_rows(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| if line.contains(':') { line.to_owned() } else { change(line) } + "\n").collect()
}

#[test]
fn line_ends_and_encodings() {
    assert_harmless(|text| text.replace('\n', "\r\n"));
    assert_harmless(|text| text.replace('\n', "\r"));
    assert_harmless(|text| text.trim_end().to_owned());
    assert_harmless(|text| format!("\u{feff}{text}"));
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_harmless(|text| format!("\u{feff}{text}").encode_utf16().flat_map(order).collect::<Vec<u8>>());
    }
    assert_harmless(|text| [b"# Caf\xe9 \x96 Windows-1252\n", text.as_bytes()].concat());
}

#[test]
fn spacing_marks_and_letter_case() {
    assert_harmless(str::to_uppercase);
    assert_harmless(|text| text.replace("o o", "o O"));
    assert_harmless(|text| text.replace(' ', "\u{a0}"));
    assert_harmless(|text| with_rows(text, |row| row.replace('o', "●")));
    for end in ["  \n", "\t\n", "\n\n", "\n \t\n", " # a comment: o\n", "\n   ", "\n\t", "\n \t "] {
        assert_harmless(|text| text.replace('\n', end));
    }
}

#[test]
fn tabs_from_an_editor() {
    for width in [1, 2, 4, 8] {
        let indent = |row: &str| {
            let spaces = row.len() - row.trim_start().len();
            "\t".repeat(spaces / width) + &row[spaces - spaces % width..]
        };
        assert_harmless(|text| with_rows(text, indent));
    }
    assert_harmless(|text| text.replace(' ', "\t"));
    assert_harmless(|text| text.replace("o ", "o\t"));
}

#[test]
fn tabs_from_a_spreadsheet() {
    for (step, is_padded) in [(1, true), (1, false), (2, true), (2, false)] {
        assert_harmless(|text| {
            // On a square lattice the holes may fill neighbouring cells.
            let step = if text.contains("triangular") { 1 } else { step };
            with_rows(text, |row| {
                let row = if is_padded { format!("{row:17}") } else { row.to_owned() };
                row.chars()
                    .step_by(step)
                    .map(|c| c.to_string().trim().to_owned())
                    .collect::<Vec<_>>()
                    .join("\t")
            })
        });
    }
    assert_eq!(saved("lattice: square\no\to\to\t\n\t\to\t"), saved("lattice: square\nooo\n  o"));
}

#[test]
fn other_ways_to_draw_the_same_board() {
    let triangle = Ok(unnamed(&Board::triangle(3).unwrap()));
    assert_eq!(saved("lattice: triangular\no\noo\nooo"), triangle);
    assert_eq!(saved("lattice: triangular\no\no\to\no\to\to"), triangle);
    assert_eq!(saved("lattice: triangular\n##o##\n#o#o#\no#o#o"), triangle);
    assert_eq!(saved("Holes: X\nLattice : Triangular\n..x..\n.x.x.\nx.x.x".replace('.', " ")), triangle);
    assert_eq!(saved("lattice: square\nholes: o\n.o.\nooo"), saved("lattice: square\n  o\no o o"));
}

#[test]
fn a_hash_pads_a_row_or_starts_a_comment() {
    let english = Ok(unnamed(&Board::load("english").unwrap()));
    let grid = "##ooo##\n##ooo##\nooooooo\nooooooo\nooooooo\n##ooo##\n##ooo##\n";
    let walled = format!("#########\n{}#########", with_rows(grid, |row| format!("#{row}#")));
    let spaced = with_rows(grid, |row| row.chars().flat_map(|c| [c, ' ']).collect());
    for text in [
        grid.to_owned(),
        format!("holes: o # not x\n{walled}"),
        format!("#############\n{spaced}"),
        format!("# ooooo\n#---o---#\n#oo\n## ooo\n{}", grid.replace('\n', " ## a row: one of 7\n")),
        format!("holes: #\n# A cross\n{}", grid.replace('#', ".").replace('o', "#")),
    ] {
        assert_eq!(saved(format!("lattice: square\n{text}")), english, "{text}");
    }
    assert_eq!(saved("lattice: square\n#oo\n###\nooo"), saved("lattice: square\n oo\n-\nooo"));
    assert_harmless(|text| format!("{text}# o o o o\n#o o o o o o o\n## o o o\n"));
    assert_harmless(|text| format!("```text\n{text}```"));
}

#[test]
fn a_comment_that_looks_like_holes_stays_a_comment_with_a_note() {
    let board = |text: &str| Board::from_drawing("b", &format!("lattice: square\n{text}")).unwrap();
    let row = unnamed(&board("ooo"));
    for text in
        ["o o o\n# o o", "ooo\n#oo", "ooo\n#oo\n#oo", "o o o\n## o o o ##", "o o o\n##o o o", "ooo\n##a"]
    {
        assert_eq!(unnamed(&board(text)), row, "{text}");
        assert!(board(text).note().unwrap().starts_with("line 3: "), "{text}");
    }
    for text in ["ooo\n# too", "ooo\n###", "ooo # 1", "holes: o# the mark\n###\nooo"] {
        assert_eq!((unnamed(&board(text)), board(text).note()), (row.clone(), None), "{text}");
    }
    let padded = board("# o o\no o o\no o #");
    assert_eq!((unnamed(&padded), padded.note()), (unnamed(&board(" oo\nooo\noo")), None));
}

#[test]
fn a_line_is_a_jump_and_its_reverse() {
    let with = |changes: &str| saved(format!("lattice: square\n{changes}\nooooo")).unwrap();
    assert_eq!(with("add-line: 1 3 5"), with("add-jump: 1 3 5\nadd-jump: 5 3 1"));
    assert_eq!(with("Remove line: 1, 2, 3"), with("remove-jump: 1 2 3\nremove-jump: 3 2 1"));
    assert_ne!(with("remove-line: 1 2 3"), with("remove-jump: 1 2 3"));
}

#[test]
fn a_doubtful_file_is_refused_at_its_place() {
    for (text, words) in [
        ("lattice: square\no o o o o o o\n\to", "line 3: the width of a tab would change this board"),
        ("lattice: square\no o o\n o o", "line 3, column 2: this hole is off the square lattice"),
        ("lattice: triangular\no o o\no o o", "line 3, column 1: this hole is off the triangular lattice"),
        ("lattice: square\no . o", "line 2, column 3: the drawing has both \"o\" and \".\""),
        ("lattice: square\n# # #", "there is no drawing"),
        (
            "lattice: square\n##ooo\nooooooo\n##ooo",
            "line 2, column 1: this # could start a comment or pad the row",
        ),
        ("lattice: square\nadd-line: 1 4 3\nremove-jump: 1 2 3\noooo", "already a jump from 3 to 1"),
        (
            "lattice: square\n##o##\nooooo\n##o#",
            "line 4, column 1: this # could start a comment or pad the row",
        ),
        ("lattice: square\n##oXo##\nooooooo\n##ooo##", "line 2, column 4: the drawing has both"),
        ("o o o", "the lattice is not given"),
        ("lattice: round\no o o", "line 1: there is no lattice \"round\""),
        ("lattice: square\nsize: 3\nooo", "line 2: there is no setting \"size\""),
        ("lattice: square\nremove-jump: 1 3 2\nooo", "line 2: there is no jump from 1 over 3 to 2"),
        ("lattice: square\nadd-jump: 1 4 3\noooo", "line 2: there is already a jump from 1 to 3"),
        ("lattice: square\nadd-jump: 1 2 9\nooo", "line 2: there is no hole \"9\""),
        (&format!("lattice: square\n{}", "o".repeat(65)), "the drawing has 65 holes"),
    ] {
        let error = saved(text).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
