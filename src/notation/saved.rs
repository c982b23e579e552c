//! A game that pegcount itself printed as JSON, CSV or Markdown.

/// The drawing of the game's first position, and its jumps, if the text is such a game.
pub(super) fn start_and_jumps(lines: &[String]) -> Option<(String, String)> {
    if let Ok(json) = serde_json::from_str::<serde_json::Value>(&lines.concat()) {
        return Some((json["position"].as_str()?.to_owned(), json["game"].as_str()?.to_owned()));
    }
    let mut rows = lines.iter().map(|line| cells(line)).skip_while(|row| !is_header(row)).skip(1);
    let start = rows.find(|row| row[0].contains(char::is_alphanumeric)).filter(|row| row[0] == "0")?;
    let jumps: Vec<&str> = rows.map(|row| *row.get(1).unwrap_or(&row[0])).collect();
    // Each jump keeps its line, for a message about it.
    Some(((*start.get(3)?).to_owned(), "\n".repeat(lines.len() - jumps.len()) + &jumps.join("\n")))
}

fn cells(line: &str) -> Vec<&str> {
    line.trim_start_matches('|')
        .split([',', ';', '\t', '|'])
        .map(|cell| cell.trim_matches([' ', '"']))
        .collect()
}

fn is_header(row: &[&str]) -> bool {
    row.join(",").to_lowercase().starts_with("step,jump,pegs,position")
}
