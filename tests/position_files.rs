//! Files of many positions, as people save them.

use pegcount::notation::Reader;
use pegcount::{Board, Labelling, Result};

const LEVELS: [&str; 2] = ["./xx/xxx/xxxx/xxxxx", "x/xx/.../xxxx/x...x"];

fn read(text: &str) -> Result<Vec<String>> {
    let (board, file) = (Board::triangle(5)?, tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&file, text).unwrap();
    let (labels, mut read) = (board.labels(Labelling::One)?, Vec::new());
    Reader::new(&board, &labels).read_positions(&file, |position| {
        read.push(board.notation(position));
        Ok(())
    })?;
    Ok(read)
}

#[test]
fn lines_drawings_and_tables_give_the_same_positions() {
    let [one, two] = LEVELS;
    let [first, second] = LEVELS.map(|level| level.replace('/', "\n"));
    let redrawn = |text: String, peg, empty| text.replace('x', peg).replace('.', empty);
    for text in [
        format!("{one}\n{two}"),
        format!("Levels of 1/2/2026\r\n======\r\nposition\r\n\r\n{one}\r\n,,\r\n{two}\r\n"),
        format!("```\nLevel 1: {one}\n---\nLevel 2: {two}\n```"),
        format!("[\n  {{\"position\": \"{one}\", \"pegs\": 14}},\n  {{\"position\": \"{two}\"}}\n]"),
        format!("# Exported: 2026-06-16\n# Source: my game\n{first}\n\nLevel: 2\n{second}"),
        "32766\n0x47c7".to_owned(),
        "32766\n18375".to_owned(),
        "Count: 2\nLevel 1: 32766\nLevel 2: 18375".to_owned(),
        format!("Position\n{first}\n\n\n{second}\n"),
        format!("---\n{first}\n---\n{second}\n\n----------\n"),
        format!("Level 1\n-------\n{first}\n\nLevel 2\n\n{second}"),
        format!("1\n{first}\n\n2\n{second}"),
        format!("position\n\"{first}\"\n\"{second}\"\n"),
        redrawn(format!("{first}\n\n{second}"), "1", "0"),
        redrawn(format!("{first}\n---\n{second}"), "x", "-"),
        format!("My levels\n\ngrade;Position;pegs\n1;{one};14\n;;\n2;\"{second}\";9"),
        format!("| grade | position |\n| --: | --- |\n| 1 | {one} |\n| 2 | {two} |"),
    ] {
        assert_eq!(read(&text), Ok(LEVELS.map(String::from).to_vec()), "{text}");
    }
}

#[test]
fn a_long_file_is_read_whole_and_keeps_its_line_numbers() {
    for (header, row) in [("Levels", LEVELS[0].to_owned()), ("grade,position", format!("1,{}", LEVELS[0]))] {
        let text = format!("{header}\n{}", format!("{row}\n").repeat(2500));
        assert_eq!(read(&text).unwrap().len(), 2500);
        assert_eq!(read(&format!("{text}{row}x")).unwrap_err().line(), Some(2502));
    }
}

#[test]
fn a_fault_names_its_line_in_the_file() {
    let (one, drawn) = (LEVELS[0], LEVELS[0].replace('/', "\n"));
    for (text, line, words) in [
        (format!("{one}\n\nLevel 2: .xxxxxx\n\n{one}"), 3, "the drawing has 7 holes"),
        (format!("Level 1: 1 2 4\nLevel 2: {one}"), 1, ""),
        (format!("{drawn}\n\nLevel 2: 1, 2, 4\n\n{drawn}"), 7, ""),
        (format!("1\n\n{drawn}\n\n2\n\n{drawn}"), 1, "could be the number of a level"),
        (format!("{drawn}\n\n2\n\n{drawn}"), 7, "could be the number of a level"),
        (format!("./xx\n{one}"), 1, "row 3 is missing"),
        (format!("{one}\nsome words\n{one}"), 2, "is text"),
        (format!("{one}\n\nLevel 2\nx\nxx\nx.xx\nxxxx\nxxxxx"), 6, "row 3 has 4 holes"),
        ("1\n11\n101\n1111\n1111".to_owned(), 5, "row 5 has 4 holes"),
        (format!("grade,position\n1,{one}\n2,"), 3, "this row has no position"),
        (format!("{one}\ngrade,position"), 1, "above the heading"),
    ] {
        let error = read(&text).unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(words), "{text}: {error}");
    }
    assert!(read("Levels\n\n").unwrap_err().to_string().contains("has no position"));
}
