//! A report's folder: its usual name, and what an earlier report in it was about.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::counted::Counted;
use super::{TableKind, datapackage};
use crate::board::{Board, Goal, Holes};

/// How much a report counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scope {
    /// A [`Census`](crate::Census).
    Census,
    /// [`Totals`](crate::Totals) alone.
    Totals,
    /// [`Wins`](crate::Wins) alone.
    Wins,
}

impl Scope {
    /// A name such as `triangle5-start-1-finish-13-totals`, so that no report replaces that of another question.
    ///
    /// `chosen_starts` is empty for a report on every start.
    pub fn folder_name(self, board: &Board, chosen_starts: Holes, goal: Goal) -> String {
        // A file named `...txt` has the stem `..`, which would lead out of the folder.
        let name = if board.name().trim_matches('.').is_empty() { "board" } else { board.name() };
        let starts = (!chosen_starts.is_empty()).then(|| format!("start {chosen_starts}").replace(' ', "-"));
        let only_table = match self {
            Self::Census => None,
            Self::Totals => Some(TableKind::Totals.name().to_owned()),
            Self::Wins => Some(TableKind::Wins.name().to_owned()),
        };
        let parts = [Some(name.to_owned()), starts, goal.slug(board), only_table];
        parts.into_iter().flatten().collect::<Vec<_>>().join("-")
    }
}

/// What the report in a folder is of, if that is not what was counted: "another goal (finish 13)".
pub(super) fn other_subject(folder: &Path, counted: Counted) -> Option<String> {
    let package: Value = serde_json::from_slice(&read(folder, datapackage::FILE)?).ok()?;
    let (run, board) = (&package["pegcount"], counted.board());
    let name = run["board"].as_str()?;
    if name != board.name() {
        return Some(format!("another board ({name})"));
    }
    if Board::from_drawing(name, run["drawing"].as_str()?).ok()?.to_drawing() != board.to_drawing() {
        return Some(format!("another board (also named {name})"));
    }
    // Version 0.1.0 knew one goal, and recorded neither that nor the starts.
    let goal = run["goal"].as_str().map_or_else(|| Goal::ONE_PEG.name(board), str::to_owned);
    let starts = match run["starts"].as_array() {
        Some(numbers) => numbers.iter().map(|number| board.hole(number.as_u64()? as usize).ok()).collect(),
        None => starts_in_first_table(folder, &package, board),
    };
    let other_goal = (goal != counted.goal().name(board)).then(|| format!("another goal ({goal})"));
    let other_starts = starts.filter(|&starts| starts != counted.starts()).map(|starts| {
        let listed = if starts == board.holes() { "all".to_owned() } else { starts.to_string() };
        format!("another set of starts ({listed})")
    });
    [other_goal, other_starts].into_iter().flatten().reduce(|goal, starts| format!("{goal} and {starts}"))
}

fn starts_in_first_table(folder: &Path, package: &Value, board: &Board) -> Option<Holes> {
    let resource = &package["resources"][0];
    let kind = TableKind::EVERY.iter().find(|kind| resource["name"] == kind.name())?;
    let delimiter = resource["dialect"]["delimiter"].as_str()?.bytes().next()?;
    let text = read(folder, &kind.file())?;
    let rows = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(&text[..]).into_records();
    rows.map(|row| board.hole(row.ok()?.get(1)?.parse().ok()?).ok()).collect()
}

/// Only a plain file is read, since a pipe would never end.
fn read(folder: &Path, name: &str) -> Option<Vec<u8>> {
    Some(folder.join(name)).filter(|path| path.is_file()).and_then(|path| fs::read(path).ok())
}
