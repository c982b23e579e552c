//! Finished passes as files in a work folder. `docs/large-boards.md` gives the format.

use std::path::{Path, PathBuf};

use crate::board::{Board, Goal, Holes};
use crate::error::{Error, Result};
use crate::io::folder::replace_file;
use crate::io::input::{plain_lines, read_text};
use crate::io::paths::check_writable;

const ONE_PEG: &str = "goal: one peg";
const MAGIC: &str = "pegcount pass, format";
/// Format 1 has no line for the goal, and is always for one peg.
const FORMAT_VERSION: u32 = 2;

/// What a pass found for each start: integers, and doubles as their bits.
pub type Figures = Vec<Vec<u128>>;

/// The files of the passes for one board and goal.
pub struct WorkFolder {
    path: PathBuf,
    /// The lines for all that a count depends on: the holes and jumps, and the goal.
    board: String,
    goal: String,
}

impl WorkFolder {
    pub fn new(path: &Path, board: &Board, goal: Goal) -> Result<Self> {
        check_writable(path)?;
        let jumps: String = board
            .jumps()
            .iter()
            .map(|jump| format!(" {}>{}>{}", jump.from(), jump.over(), jump.to()))
            .collect();
        let goal = format!("goal: {}", goal.name(board));
        Ok(Self {
            path: path.to_owned(),
            board: format!("board: {} holes;{jumps}", board.hole_count()),
            goal,
        })
    }

    /// Boards and goals can share a folder, since the name has a checksum of both.
    fn file(&self, starts: Holes, pass: &str) -> PathBuf {
        let goal = if self.goal == ONE_PEG { "" } else { &self.goal };
        let board = crc32fast::hash([&self.board, goal].concat().as_bytes());
        let first = starts.first().map_or(0, |hole| hole.number());
        self.path.join(format!("{board:08x}-start-{first}-{pass}.pass"))
    }

    pub fn has(&self, starts: Holes, pass: &str) -> bool {
        self.file(starts, pass).exists()
    }

    pub fn save(&self, starts: Holes, pass: &str, figures: &Figures) -> Result<()> {
        replace_file(self.file(starts, pass), |out| {
            out.write_all(self.text(starts, pass, figures).as_bytes())
        })
    }

    /// Reads a pass that [`WorkFolder::has`], with `width` numbers for each start. An error names the file and what is wrong with it.
    pub fn load(&self, starts: Holes, pass: &str, width: usize) -> Result<Figures> {
        let file = self.file(starts, pass);
        self.parse(&read_text(&file)?, starts, pass, width).map_err(|error| error.within(file.display()))
    }

    fn text(&self, starts: Holes, pass: &str, figures: &Figures) -> String {
        let mut text = format!("{MAGIC} {FORMAT_VERSION}\n{}\n{}\npass: {pass}\n", self.board, self.goal);
        for (start, numbers) in starts.iter().zip(figures) {
            let numbers: String = numbers.iter().map(|number| format!(" {number}")).collect();
            text += &format!("start {start}:{numbers}\n");
        }
        format!("{text}{}\n", checksum_line(&text))
    }

    fn parse(&self, text: &str, starts: Holes, pass: &str, width: usize) -> Result<Figures> {
        let mut lines = plain_lines(text);
        lines.retain(|line| !line.is_empty());
        let damaged = || Error::input("it is damaged");
        let [first, board, rest @ .., checksum] = &lines[..] else { return Err(damaged()) };
        let version = first.strip_prefix(MAGIC).ok_or_else(|| Error::input("it is not a saved pass"))?;
        if *checksum != checksum_line(&(lines[..lines.len() - 1].join("\n") + "\n")) {
            return Err(damaged());
        }
        let (goal, name, rows) = match (version.trim().parse(), rest) {
            (Ok(1), [name, rows @ ..]) => (ONE_PEG, name, rows),
            (Ok(FORMAT_VERSION), [goal, name, rows @ ..]) => (goal.as_str(), name, rows),
            (Ok(1 | FORMAT_VERSION), _) => return Err(damaged()),
            _ => return Err(Error::input("it is from a later version of pegcount")),
        };
        if *board != self.board {
            return Err(Error::input("it is from another board"));
        }
        if goal != self.goal {
            return Err(Error::input("it is for another goal"));
        }
        let numbers = |(start, row): (_, &String)| {
            let words = row.strip_prefix(&format!("start {start}:"))?.split_whitespace();
            words
                .map(|word| word.parse().ok())
                .collect::<Option<Vec<u128>>>()
                .filter(|row| row.len() == width)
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
#[path = "../../tests/support/mutator.rs"]
mod mutator;

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(side: usize, goal: Goal) -> (WorkFolder, Holes, Figures, String) {
        let work = WorkFolder::new(&std::env::temp_dir(), &Board::triangle(side).unwrap(), goal).unwrap();
        let (starts, figures) = (Holes(0b1001), vec![vec![u128::MAX, 0, 7], vec![1, 2, 3]]);
        let text = work.text(starts, "full", &figures);
        (work, starts, figures, text)
    }

    #[test]
    fn a_mutated_pass_is_refused_or_reads_the_same() {
        let (work, starts, figures, text) = sample(3, Goal::ONE_PEG);
        mutator::mutate(&[&text], |text| {
            work.parse(text, starts, "full", 3).map(|read| assert_eq!(read, figures)).is_ok()
        });
    }

    #[test]
    fn a_foreign_pass_is_told_from_a_damaged_one() {
        let (work, starts, _, text) = sample(3, Goal::ONE_PEG);
        let fault = |text: &str, pass| work.parse(text, starts, pass, 3).unwrap_err().to_string();
        assert_eq!(fault(&sample(4, Goal::ONE_PEG).3, "full"), "it is from another board");
        assert_eq!(fault(&text, "bound"), "it is from another pass");
        assert_eq!(fault(&text.replace(" 7", " 8"), "full"), "it is damaged");
        assert_eq!(fault(&sample(3, Goal::FINISH_AT_START).3, "full"), "it is for another goal");
    }

    #[test]
    fn a_pass_of_format_1_serves_one_peg_and_no_other_goal() {
        let (work, starts, figures, text) = sample(3, Goal::ONE_PEG);
        let lines = text[..text.find("crc32").unwrap()]
            .replace("format 2", "format 1")
            .replace("goal: one peg\n", "");
        let released = format!("{lines}{}\n", checksum_line(&lines));
        assert_eq!(work.parse(&released, starts, "full", 3), Ok(figures));
        let other = sample(3, Goal::leave(2).unwrap()).0;
        assert_eq!(
            other.parse(&released, starts, "full", 3).unwrap_err().to_string(),
            "it is for another goal"
        );
    }
}
