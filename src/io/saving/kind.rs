//! How pegcount's files of each kind begin.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// A kind of file that is written outside a folder of checksums.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) enum Kind<'a> {
    /// Rows under these columns, as CSV, JSON or Markdown.
    Table(&'a [&'a str]),
    /// A position, a game or a solution of a tile puzzle, as SVG.
    Picture,
    /// The page of `puzzles --worksheet`.
    Worksheet,
    /// A game on each line, such as `4>1 6>4`.
    Games,
    /// A saved pass. It is written over a file only if that file could not be loaded, so the old one is always kept.
    Pass,
}

impl Kind<'_> {
    /// Whether a file begins as pegcount's files of this kind do. An empty file holds nothing to lose, so it passes.
    pub(super) fn fits(self, path: &Path) -> bool {
        const ENOUGH_BYTES: u64 = 4096;
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(ENOUGH_BYTES).read_to_end(&mut bytes));
        read.is_ok() && (bytes.is_empty() || self.begins(&String::from_utf8_lossy(&bytes)))
    }

    fn begins(self, text: &str) -> bool {
        let mut lines = text.lines();
        let first = lines.next().unwrap_or_default();
        match self {
            Self::Table(columns) if first == "[" => {
                let row = lines.next().unwrap_or_default();
                row.matches("\": ").count() == columns.len()
                    && columns.iter().all(|column| row.contains(&format!("\"{column}\": ")))
            }
            Self::Table(columns) => {
                first == columns.join(",") || first == format!("| {} |", columns.join(" | "))
            }
            Self::Picture => {
                const TAG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="" height="" viewBox="   " role="img" font-family="#;
                let without_sizes = |tag: &str| tag.replace(|c: char| c.is_ascii_digit() || c == '.', "");
                without_sizes(first).starts_with(&without_sizes(TAG))
                    && first.contains(r#"text-anchor="middle""#)
            }
            Self::Worksheet => {
                first == "<!DOCTYPE html>" && text.contains("\n<title>Peg solitaire puzzles: ")
            }
            Self::Games => {
                let is_hole =
                    |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric());
                let is_jump =
                    |word: &str| word.split_once('>').is_some_and(|(a, b)| is_hole(a) && is_hole(b));
                // The last line may have been cut short.
                let whole_lines = text.rsplit_once('\n').map_or(text, |(whole, _)| whole);
                whole_lines.lines().all(|line| line.split(' ').all(is_jump))
            }
            Self::Pass => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_only_resembles_ours_does_not_pass() {
        let table = Kind::Table(&["a", "b"]);
        for ours in ["a,b\n1,2\n", "a,b\r\n", "| a | b |\n", "[\n  {\"a\": 1, \"b\": \"x\"},\n"] {
            assert!(table.begins(ours), "{ours}");
        }
        for (kind, other) in [
            (table, "a,b,mine\n"),
            (table, "a\n"),
            (table, "[\n  {\"a\": 1, \"b\": 2, \"mine\": 3}\n]\n"),
            (Kind::Picture, "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"9\" height=\"9\">\n"),
            (Kind::Worksheet, "<!DOCTYPE html>\n<title>Homework</title>\n"),
            (Kind::Games, "4>1 6>4\nThis one is my best.\n"),
            (Kind::Games, "<html>\n"),
        ] {
            assert!(!kind.begins(other), "{other}");
        }
    }
}
