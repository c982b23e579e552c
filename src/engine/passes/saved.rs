//! Finished passes as files in a work folder. `docs/large-boards.md` gives the format.

use std::path::{Path, PathBuf};

use super::pass::{Figures, Pass};
use crate::board::{Board, Holes};
use crate::error::{Error, Result};
use crate::io::folder::{check_writable, replace_file};
use crate::io::input::{plain_lines, read_text};

const MAGIC: &str = "pegcount pass, format";
const FORMAT_VERSION: u32 = 1;

/// The files of one board's passes.
pub struct WorkFolder {
    path: PathBuf,
    /// All that a count depends on: the number of holes and every jump.
    identity: String,
}

impl WorkFolder {
    pub fn new(path: &Path, board: &Board) -> Result<Self> {
        check_writable(path)?;
        let jumps: String = board
            .jumps()
            .iter()
            .map(|jump| format!(" {}>{}>{}", jump.from(), jump.over(), jump.to()))
            .collect();
        Ok(Self { path: path.to_owned(), identity: format!("board: {} holes;{jumps}", board.hole_count()) })
    }

    /// Boards can share a folder, since the name has a checksum of the identity.
    fn file(&self, starts: Holes, pass: Pass) -> PathBuf {
        let board = crc32fast::hash(self.identity.as_bytes());
        let first = starts.iter().next().map_or(0, |hole| hole.number());
        self.path.join(format!("{board:08x}-start-{first}-{pass}.pass"))
    }

    pub fn has(&self, starts: Holes, pass: Pass) -> bool {
        self.file(starts, pass).exists()
    }

    pub fn save(&self, starts: Holes, pass: Pass, figures: &Figures) -> Result<()> {
        replace_file(self.file(starts, pass), |out| {
            out.write_all(self.text(starts, pass, figures).as_bytes())
        })
    }

    /// Reads a pass that [`WorkFolder::has`]. An error names the file and what is wrong with it.
    pub fn load(&self, starts: Holes, pass: Pass) -> Result<Figures> {
        let file = self.file(starts, pass);
        self.parse(&read_text(&file)?, starts, pass).map_err(|error| error.within(file.display()))
    }

    fn text(&self, starts: Holes, pass: Pass, figures: &Figures) -> String {
        let mut text = format!("{MAGIC} {FORMAT_VERSION}\n{}\npass: {pass}\n", self.identity);
        for (start, numbers) in starts.iter().zip(figures) {
            let numbers: String = numbers.iter().map(|number| format!(" {number}")).collect();
            text += &format!("start {start}:{numbers}\n");
        }
        format!("{text}{}\n", checksum_line(&text))
    }

    fn parse(&self, text: &str, starts: Holes, pass: Pass) -> Result<Figures> {
        let mut lines = plain_lines(text);
        lines.retain(|line| !line.is_empty());
        let damaged = || Error::input("it is damaged");
        let [first, identity, name, rows @ .., checksum] = &lines[..] else { return Err(damaged()) };
        let version = first.strip_prefix(MAGIC).ok_or_else(|| Error::input("it is not a saved pass"))?;
        if *checksum != checksum_line(&(lines[..lines.len() - 1].join("\n") + "\n")) {
            return Err(damaged());
        }
        if version.trim().parse() != Ok(FORMAT_VERSION) {
            return Err(Error::input("it is from a later version of pegcount"));
        }
        if *identity != self.identity {
            return Err(Error::input("it is from another board"));
        }
        let numbers = |(start, row): (_, &String)| {
            let words = row.strip_prefix(&format!("start {start}:"))?.split_whitespace();
            words
                .map(|word| word.parse().ok())
                .collect::<Option<Vec<u128>>>()
                .filter(|row| row.len() == pass.width())
        };
        let figures: Option<Figures> = starts.iter().zip(rows).map(numbers).collect();
        figures
            .filter(|_| *name == format!("pass: {pass}") && rows.len() == starts.len())
            .ok_or_else(|| Error::input("it is from another pass"))
    }
}

fn checksum_line(text: &str) -> String {
    format!("crc32: {:08x}", crc32fast::hash(text.as_bytes()))
}

#[cfg(test)]
#[path = "../../../tests/support/mutator.rs"]
mod mutator;

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(side: usize) -> (WorkFolder, Holes, Figures, String) {
        let work = WorkFolder::new(&std::env::temp_dir(), &Board::triangle(side).unwrap()).unwrap();
        let (starts, figures) = (Holes(0b1001), vec![vec![u128::MAX, 0, 7], vec![1, 2, 3]]);
        let text = work.text(starts, Pass::Full, &figures);
        (work, starts, figures, text)
    }

    #[test]
    fn a_mutated_pass_is_refused_or_reads_the_same() {
        let (work, starts, figures, text) = sample(3);
        mutator::mutate(&[&text], |text| {
            work.parse(text, starts, Pass::Full).map(|read| assert_eq!(read, figures)).is_ok()
        });
    }

    #[test]
    fn a_foreign_pass_is_told_from_a_damaged_one() {
        let (work, starts, _, text) = sample(3);
        let fault = |text: &str, pass| work.parse(text, starts, pass).unwrap_err().to_string();
        assert_eq!(fault(&sample(4).3, Pass::Full), "it is from another board");
        assert_eq!(fault(&text, Pass::Bound), "it is from another pass");
        assert_eq!(fault(&text.replace(" 7", " 8"), Pass::Full), "it is damaged");
    }
}
