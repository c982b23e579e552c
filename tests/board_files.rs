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
        ("lattice: square\nholes: o\no o o\nby Joan Cook", "line 4: \"by Joan Cook\" is text"),
        ("lattice: square\nooo/ooooo/ooo", "the rows on this line differ in length"),
        ("lattice: square\nholes: 1\nn/a,1,1,0\n1,1,1,1", "line 3, column 1: this cell is neither"),
        ("lattice: square\nholes: 1\n(1),1,1,0\n1,1,1,1", "line 3, column 2: this cell"),
        ("lattice: square\nholes: 1\n-1 1 1 1-\n1 1 1 1", "line 3, column 8: this cell"),
        ("lattice: square\nholes: 1\n0,1,#N/A,1\n1,1,1,1", "line 3: a cell holds a spreadsheet's error"),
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

#[test]
fn holes_that_only_spaces_part_are_neighbours_however_far_apart() {
    let square = saved(format!("lattice: square\n{}", "o   o   o   o\n".repeat(4)));
    assert_eq!(square, Ok(unnamed(&Board::load("square4").unwrap())));
    for width in [2, 3, 5] {
        assert_harmless(|text| {
            with_rows(text, |row| row.chars().map(|mark| format!("{mark:width$}")).collect())
        });
    }
}

#[test]
fn padding_added_jumps_and_an_empty_row_keep_holes_apart() {
    for (rows, jumps) in [
        ("holes: o\no . o . o", 0),
        ("holes: o\no   .   o   o", 0),
        ("add-jump: 1 3 2\no   o   o", 1),
        ("o   o   o\n-\no   o   o", 0),
    ] {
        let board = Board::from_drawing("apart", &format!("lattice: square\n{rows}")).unwrap();
        assert_eq!(board.jumps().len(), jumps, "{rows}");
        assert_eq!(saved(board.to_drawing()), Ok(unnamed(&board)), "{rows}");
    }
}

#[test]
fn drawn_lines_count_as_spaces() {
    let oblong = saved("lattice: square\noooo\noooo");
    assert_eq!(Board::from_drawing("b", oblong.as_ref().unwrap()).unwrap().jumps().len(), 8);
    for rows in [
        "holes: o\no---o---o---o\n|   |   |   |\no---o---o---o",
        "o - o - o - o\n|   |   |   |\n|   |   |   |\no - o - o - o",
        "o─o─o─o\n│ │ │ │\no─o─o─o",
        "holes: o\no-o-o-o\no-o-o-o",
        "+---+---+---+---+\n| o | o | o | o |\n+---+---+---+---+\n| o | o | o | o |\n+---+---+---+---+",
        "|o|o|o|o|\n|:-:|:-:|:-:|:-:|\n|o|o|o|o|",
    ] {
        assert_eq!(saved(format!("lattice: square\n{rows}")), oblong, "{rows}");
    }
    let triangle = "lattice: triangular\n    o\n   / \\\n  o---o\n / \\ / \\\no---o---o";
    assert_eq!(saved(triangle), Ok(unnamed(&Board::triangle(3).unwrap())));
}

#[test]
fn an_array_is_read_by_its_cells() {
    let cross = saved("lattice: square\n oo\noooo\n oo");
    for rows in [
        "holes: 10\n-1 1 1 -1\n1 1 0 1\n-1 1 1 -1",
        "holes: 1, 0\n-1,  1,  1, -1\n 1,  1,  0,  1\n-1,  1,  1, -1",
        "holes: 1\n0, 1, 1, 0,\n1, 1, 1, 1,\n0, 1, 1, 0,",
        "holes: 1\n99,1,1,99\n1,1,1,1\n99,1,1,99",
        "holes: 1\nFalse True True False\nTrue True True True\nFalse True True False",
        "holes: o\nboard = [[None, 'o', 'o', None],\n  ['o', 'o', 'o', 'o'],\n  [None, 'o', 'o', None]]",
        "holes: 1\n[[0,1,1,0],[1,1,1,1],[0,1,1,0]]",
        "holes: o\n.oo./oooo/.oo.",
        ";o;o;\no;o;o;o\n;o;o",
    ] {
        assert_eq!(saved(format!("lattice: square\n{rows}")), cross, "{rows}");
    }
    assert_eq!(saved("\"lattice: square\",,,\nholes: 1,,,\n−1,1,1,−1\n1,1,1,1\n,1,1,"), cross);
}

#[test]
fn a_title_or_a_size_above_the_drawing_is_named_in_a_note() {
    for (top, title) in [
        ("My board\nlattice: square", "line 1: \"My board\""),
        ("Box\n=====\n\nlattice: square\nholes: o", "line 1: \"Box\""),
        ("lattice: square\nholes: o\nThe cross\n---------\nby Joan Cook", "line 3: \"The cross\""),
        ("lattice: square\n3 3", "line 2: \"3 3\""),
    ] {
        let board = Board::from_drawing("b", &format!("{top}\n#o#\nooo\n#o#")).unwrap();
        assert_eq!(Ok(unnamed(&board)), saved("lattice: square\n o\nooo\n o"), "{top}");
        assert!(board.note().unwrap().starts_with(title), "{top}");
    }
    let remarked = saved("lattice: square\nholes: x\n  x    upper tip\nx x x");
    assert_eq!(remarked, saved("lattice: square\n o\nooo"));
}

#[test]
fn a_row_that_looks_like_a_size_or_like_text_keeps_its_holes() {
    for (holes, rows) in [
        ("#", "9##\n###"),
        ("#", "|9 # #|\n|# # #|"),
        ("#", "# The first board\nN## # top\n### # bottom"),
        ("xo", "9xx\nxox"),
        ("/", ".//  left side\n///  left side"),
    ] {
        let board = Board::from_drawing("b", &format!("lattice: square\nholes: {holes}\n{rows}")).unwrap();
        assert_eq!((Ok(unnamed(&board)), board.note()), (saved("lattice: square\n oo\nooo"), None), "{rows}");
    }
    let sized = saved("lattice: square\nholes: x\n3x2\n xx\nxxx");
    assert_eq!(sized, saved("lattice: square\n oo\nooo"));
}

#[test]
fn one_gap_among_holes_stays_no_hole_with_a_note() {
    let board = |text: &str| Board::from_drawing("b", text).unwrap();
    let square = board("lattice: square\n* * * *\n*   * *\n* * * *\n* * * *");
    assert_eq!(square.hole_count(), 15);
    let note = square.gap_note().unwrap();
    assert!(note.contains("line 3 is read as no hole") && note.contains("\"holes: *.\""), "{note}");
    assert!(board("lattice: triangular\n  o\n o o\no   o").gap_note().is_some());
    for rows in ["holes: o\nooo\no.o\nooo", "oooo\no  o\noooo", " o\nooo"] {
        assert_eq!(board(&format!("lattice: square\n{rows}")).gap_note(), None, "{rows}");
    }
}

#[test]
fn a_title_of_two_letters_and_a_number_holds_no_hole() {
    assert_eq!(
        Board::from_drawing("b", "lattice: square\nholes: o\nNo 1\nooo\nooo").unwrap().hole_count(),
        6
    );
}

#[test]
fn rows_with_no_neighbours_get_a_note_unless_that_is_plainly_meant() {
    let note = |rows: &str| Board::from_drawing("b", &format!("lattice: square\n{rows}")).unwrap().note();
    let wide = "o   o   o\no   o   o\no   o   o\n";
    for rows in [
        format!("add-line: 1 5 9\n{wide}"),
        format!("{wide}o   o     o"),
        "holes: o\nadd-line: 1 2 6\no---o---o\n|   |   |\no---o---o".to_owned(),
    ] {
        assert!(note(&rows).unwrap().starts_with("no two holes of a row"), "{rows}");
    }
    assert_eq!([note(wide), note(&format!("{wide}-"))], [None, None]);
    assert!(Board::builtin_names().all(|name| Board::builtin(&name).unwrap().note().is_none()));
}
