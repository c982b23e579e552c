//! Text that was copied out of a Markdown page, a chat or a spreadsheet.

/// Takes away the code fences, code quotes or block quote around a text, and the `sep=;` that Excel reads
/// above it. All else keeps its line and column.
pub(crate) fn unwrapped(mut lines: Vec<String>) -> Vec<String> {
    if let Some(hint) = lines.first_mut().filter(|line| line.starts_with("sep=") && line.len() == 5) {
        hint.clear();
    }
    let mut filled: Vec<&mut String> = lines.iter_mut().filter(|line| !line.trim().is_empty()).collect();
    if filled.len() > 1 && filled.iter().all(|line| is_quoted(line)) {
        filled.iter_mut().for_each(|line| **line = line.replacen('>', " ", 1));
    }
    match &mut filled[..] {
        [only] if only.trim().starts_with('`') && only.trim().ends_with('`') => {
            **only = only.replace('`', " ")
        }
        // A row of tildes elsewhere may be part of a drawing.
        [first, .., last] if fence(first, '~').is_some() && fence(last, '~') == Some("") => {
            first.clear();
            last.clear();
        }
        all => all.iter_mut().filter(|line| fence(line, '`').is_some()).for_each(|line| line.clear()),
    }
    lines
}

fn is_quoted(line: &str) -> bool {
    line.trim() == ">" || line.starts_with("> ")
}

/// The language that a fence names, if the line is a fence of this mark.
fn fence(line: &str, mark: char) -> Option<&str> {
    let line = line.trim();
    let rest = line.trim_start_matches(mark);
    let language = rest.trim_start();
    let is_name = language.starts_with(char::is_alphabetic)
        && language.chars().all(|c| c.is_alphanumeric() || "+#-".contains(c));
    (line.len() - rest.len() >= 3 && (language.is_empty() || is_name)).then_some(language)
}
