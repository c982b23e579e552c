//! Finished tasks as files in a work folder. `docs/large-boards.md` gives the format.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::board::Board;
use crate::engine::planner::{Checkpoints, Numbers, Rows, TaskId};
use crate::error::{Error, Result, reason};
use crate::io::input::decode_any_length;
use crate::io::saving::{Kind, NewFile};
use crate::resources::Progress;

const ONE_PEG: &str = "goal: one peg";
const MAGIC: &str = "pegcount pass, format";
/// Format 1 has no line for the goal, and is always for one peg.
const FORMAT_VERSION: u32 = 2;

/// The files of the tasks for one board.
pub struct WorkFolder<'a> {
    path: &'a Path,
    board: &'a Board,
    /// All that a count depends on, with the goal: the holes and the jumps.
    board_line: String,
    progress: &'a dyn Progress,
}

impl Checkpoints for WorkFolder<'_> {
    fn size(&self, id: &TaskId) -> Option<u64> {
        self.file(id).metadata().ok().filter(|file| file.is_file()).map(|file| file.len())
    }

    fn load(&self, id: &TaskId, is_valid: &mut dyn FnMut(Rows) -> bool) -> Result<()> {
        let file = self.file(id);
        let bytes = std::fs::read(&file).map_err(|cause| Error::input(reason(&cause)));
        let rows = bytes.and_then(|bytes| self.parse(&decode_any_length(&bytes)?, id));
        let checked = rows.and_then(|rows| is_valid(rows).then_some(()).ok_or_else(from_another_pass));
        checked.map_err(|error| error.within(file.display()))
    }

    fn save(&self, id: &TaskId, rows: Vec<Numbers>) -> Result<()> {
        let path = self.file(id);
        let mut file = NewFile::create(&path, Kind::Pass)?;
        self.write(id, rows, &mut file).map_err(|cause| Error::cannot_write(&path, &cause))?;
        file.finish(|note| self.progress.warn(note))
    }
}

impl<'a> WorkFolder<'a> {
    pub fn new(path: &'a Path, board: &'a Board, progress: &'a dyn Progress) -> Self {
        let jumps =
            board.jumps().iter().map(|jump| format!(" {}>{}>{}", jump.from(), jump.over(), jump.to()));
        Self {
            path,
            board,
            progress,
            board_line: format!("board: {} holes;{}", board.hole_count(), jumps.collect::<String>()),
        }
    }

    fn goal_line(&self, id: &TaskId) -> String {
        format!("goal: {}", id.goal.name(self.board))
    }

    /// Boards and goals can share a folder, since the name has a checksum of both.
    fn file(&self, id: &TaskId) -> PathBuf {
        let goal = Some(self.goal_line(id)).filter(|line| line != ONE_PEG).unwrap_or_default();
        let checksum = crc32fast::hash(format!("{}{goal}", self.board_line).as_bytes());
        let first = id.starts.first().map_or(0, |hole| hole.number());
        self.path.join(format!("{checksum:08x}-start-{first}-{}.pass", id.name))
    }

    fn write(&self, id: &TaskId, rows: Vec<Numbers>, out: &mut dyn Write) -> io::Result<()> {
        let mut hasher = crc32fast::Hasher::new();
        let mut put = |text: String| {
            hasher.update(text.as_bytes());
            out.write_all(text.as_bytes())
        };
        let (board, goal) = (&self.board_line, self.goal_line(id));
        put(format!("{MAGIC} {FORMAT_VERSION}\n{board}\n{goal}\npass: {}\n", id.name))?;
        for (start, mut numbers) in id.starts.iter().zip(rows) {
            put(format!("start {start}:"))?;
            numbers.try_for_each(|number| put(format!(" {number}")))?;
            put("\n".to_owned())?;
        }
        writeln!(out, "{}", checksum_line(hasher))
    }

    fn parse(&self, text: &str, id: &TaskId) -> Result<Rows> {
        let lines: Vec<&str> =
            text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).collect();
        let damaged = || Error::input("it is damaged");
        let [first, board, rest @ .., checksum] = &lines[..] else { return Err(damaged()) };
        let version = first.strip_prefix(MAGIC).ok_or_else(|| Error::input("it is not pegcount's work"))?;
        if *checksum != checksum_line(hash_lines(&lines[..lines.len() - 1])) {
            return Err(damaged());
        }
        let (goal, name, rows) = match (version.trim().parse(), rest) {
            (Ok(1), [name, rows @ ..]) => (ONE_PEG, name, rows),
            (Ok(FORMAT_VERSION), [goal, name, rows @ ..]) => (*goal, name, rows),
            (Ok(1 | FORMAT_VERSION), _) => return Err(damaged()),
            _ => return Err(Error::input("it is from a later version of pegcount")),
        };
        if *board != self.board_line {
            return Err(Error::input("it is from another board"));
        }
        if goal != self.goal_line(id) {
            return Err(Error::input("it is for another goal"));
        }
        let numbers = |(start, row): (_, &&str)| {
            let words = row.strip_prefix(&format!("start {start}:"))?.split_whitespace();
            words.map(|word| word.parse().ok()).collect::<Option<Vec<u128>>>()
        };
        let is_this_pass = *name == format!("pass: {}", id.name) && rows.len() == id.starts.len();
        let rows: Option<Rows> = id.starts.iter().zip(rows).map(numbers).collect();
        rows.filter(|_| is_this_pass).ok_or_else(from_another_pass)
    }
}

fn from_another_pass() -> Error {
    Error::input("it is from another pass")
}

fn hash_lines(lines: &[&str]) -> crc32fast::Hasher {
    let mut hasher = crc32fast::Hasher::new();
    lines.iter().flat_map(|line| [line.as_bytes(), b"\n"]).for_each(|part| hasher.update(part));
    hasher
}

fn checksum_line(hasher: crc32fast::Hasher) -> String {
    format!("crc32: {:08x}", hasher.finalize())
}

#[cfg(test)]
#[path = "../../tests/support/mutator.rs"]
mod mutator;

#[cfg(test)]
mod tests {
    use super::*;

    use crate::board::{Goal, Holes};

    fn id(goal: Goal, name: &str) -> TaskId {
        TaskId { goal, starts: Holes(0b1001), name: name.to_owned() }
    }

    fn folder(board: &Board) -> WorkFolder<'_> {
        WorkFolder::new(Path::new(""), board, crate::Resources::default().progress)
    }

    fn rows() -> Rows {
        vec![vec![u128::MAX, 0, 7], vec![1, 2, 3]]
    }

    fn text(side: usize, goal: Goal) -> String {
        let (board, mut text) = (Board::triangle(side).unwrap(), Vec::new());
        let rows = rows().into_iter().map(|row| Box::new(row.into_iter()) as Numbers).collect();
        folder(&board).write(&id(goal, "full"), rows, &mut text).unwrap();
        String::from_utf8(text).unwrap()
    }

    fn parse(text: &str, goal: Goal, name: &str) -> Result<Rows, String> {
        let board = Board::triangle(3).unwrap();
        folder(&board).parse(text, &id(goal, name)).map_err(|error| error.to_string())
    }

    #[test]
    fn a_mutated_pass_is_refused_or_reads_the_same() {
        let (board, id) = (Board::triangle(3).unwrap(), id(Goal::ONE_PEG, "full"));
        let folder = folder(&board);
        mutator::mutate(&[&text(3, Goal::ONE_PEG)], |text| {
            folder.parse(text, &id).map(|read| assert_eq!(read, rows())).is_ok()
        });
    }

    #[test]
    fn a_foreign_pass_is_told_from_a_damaged_one() {
        let fault = |text: &str, name| parse(text, Goal::ONE_PEG, name).unwrap_err();
        assert_eq!(fault(&text(4, Goal::ONE_PEG), "full"), "it is from another board");
        assert_eq!(fault(&text(3, Goal::ONE_PEG), "bound"), "it is from another pass");
        assert_eq!(fault(&text(3, Goal::ONE_PEG).replace(" 7", " 8"), "full"), "it is damaged");
        assert_eq!(fault(&text(3, Goal::FINISH_AT_START), "full"), "it is for another goal");
    }

    #[test]
    fn a_pass_of_format_1_serves_one_peg_and_no_other_goal() {
        let text = text(3, Goal::ONE_PEG);
        let lines = text[..text.find("crc32").unwrap()]
            .replace("format 2", "format 1")
            .replace("goal: one peg\n", "");
        let released = format!("{lines}{}\n", checksum_line(hash_lines(&Vec::from_iter(lines.lines()))));
        assert_eq!(parse(&released, Goal::ONE_PEG, "full"), Ok(rows()));
        assert_eq!(parse(&released, Goal::leave(2).unwrap(), "full").unwrap_err(), "it is for another goal");
    }
}
