//! The default name of a report's folder.

use crate::board::{Board, Goal, Holes};
use crate::census::Scope;
use crate::report::TableKind;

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
