//! A game in a table, or as pegcount itself printed it in JSON, CSV or Markdown.

use crate::error::{Error, Result};

/// The drawing of the game's first position, and its jumps, if the text is such a game.
pub(super) fn start_and_jumps(lines: &[String]) -> Result<Option<(String, String)>> {
    let text = lines.join("\n");
    if !text.contains("\"game\":") {
        return Ok(from_table(lines));
    }
    let damaged =
        |cause| Error::input(format!("the JSON is damaged: {cause}")).advise("print the game again");
    let json: serde_json::Value = serde_json::from_str(&text).map_err(damaged)?;
    Ok(json["position"].as_str().map(String::from).zip(json["game"].as_str().map(String::from)))
}

fn from_table(lines: &[String]) -> Option<(String, String)> {
    let mut rows = lines.iter().map(|line| cells(line));
    let (jump, position) = rows.find_map(|header| {
        let column = |name| header.clone().position(|heading| heading.eq_ignore_ascii_case(name));
        column("pegs").and(column("jump")).zip(column("position"))
    })?;
    let start = rows.find(|row| row.clone().any(|cell| cell.contains(char::is_alphanumeric)))?;
    let start = start.clone().nth(position).filter(|_| start.clone().nth(jump) == Some(""))?;
    let jumps: Vec<&str> =
        rows.map(|mut row| row.clone().nth(jump).or(row.next_back()).unwrap_or_default()).collect();
    // Each jump keeps its line number, for a message about it.
    Some((start.to_owned(), "\n".repeat(lines.len() - jumps.len()) + &jumps.join("\n")))
}

/// The jumps of a table with the columns `from` and `to`, each on the line that it had.
pub(super) fn jumps_in_columns(lines: &[String]) -> Option<String> {
    let (header, [from, over, to]) = lines.iter().enumerate().find_map(|(index, line)| {
        let columns =
            ["from", "over", "to"].map(|name| cells(line).position(|it| it.eq_ignore_ascii_case(name)));
        columns[0].and(columns[2]).map(|_| (index, columns))
    })?;
    let jump = |line: &String| {
        let holes = [from, over, to]
            .into_iter()
            .flatten()
            .map(|column| cells(line).nth(column).filter(|it| !it.is_empty()));
        let is_filled = line.contains(char::is_alphanumeric) && *line != lines[header];
        Some(if is_filled { holes.collect::<Option<Vec<_>>>()?.join(">") + "\n" } else { "\n".to_owned() })
    };
    Some("\n".repeat(header) + &lines[header..].iter().map(jump).collect::<Option<String>>()?)
}

fn cells(line: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    line.split([',', ';', '\t', '|']).map(|cell| cell.trim_matches([' ', '"']).trim_end_matches(".0"))
}
