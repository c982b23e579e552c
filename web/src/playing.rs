//! Questions about positions: the wins after each jump, a solution, and puzzles.

use pegcount::report::position_fragment;
use pegcount::search::Verdict;
use pegcount::winnable::{PegPuzzle, Winnable};
use pegcount::{Count, Game, Jump, Labelling, Position};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{Answer, Question, resources};

#[wasm_bindgen]
impl Question {
    /// The jumps of a solution, or else why there is none; and the board to play on.
    pub fn solve(&self, position: u64) -> Answer<String> {
        let position = Position::from_bits(position);
        let finding = self.query().position(position).solver()?.resources(resources(self.memory)).first()?;
        let goal = self.goal.starting_from(&self.board, position)?;
        let words = goal.describe(&self.board, &self.board.labels(Labelling::One)?);
        let board = position_fragment(&self.board, position, goal)?;
        let answer = match finding.verdict() {
            Verdict::Undecided(error) => return Err(error.clone().into()),
            Verdict::Impossible(obstacle) => json!({ "board": board, "reason": obstacle.sentence(&words) }),
            _ => json!({ "board": board, "solution": jump_names(finding.game()) }),
        };
        Ok(answer.to_string())
    }

    /// One of the sets of puzzles that a seed gives, with the board to play them on and their worksheet.
    pub fn puzzles(
        &self,
        fewest: usize,
        most: usize,
        count: usize,
        unique: bool,
        seed: u32,
        set: usize,
    ) -> Answer<String> {
        let job = self.query().puzzles().peg_count(fewest..=most).count(count).unique(unique);
        let puzzles = job.seed(seed.into()).set(set).resources(resources(self.memory)).run()?;
        let Some(first) = puzzles.list().first() else { return Ok(Value::Null.to_string()) };
        let described = |PegPuzzle { figures, grade, solution, .. }: &PegPuzzle| {
            let position = figures.position.bits().to_string();
            json!({ "position": position, "grade": grade, "solution": jump_names(solution) })
        };
        let answer = json!({
            "list": Vec::from_iter(puzzles.list().iter().map(described)),
            "hasMore": puzzles.remaining() > 0,
            "board": position_fragment(&self.board, first.figures.position, self.goal)?,
            "worksheet": puzzles.worksheet_fragment()?,
            "worksheetPage": puzzles.worksheet()?,
        });
        Ok(answer.to_string())
    }

    /// Counts the wins from every position that a start reaches.
    pub fn table(&self, start: u64) -> Answer<WinTable> {
        let job =
            self.query().position(Position::from_bits(start)).winnable().resources(resources(self.memory));
        // A count that may not fit is refused at once, since the player might wait for nothing.
        job.forecast()?;
        Ok(WinTable(job.run()?))
    }

    /// Counts the wins after each legal jump, and keeps nothing. It is refused as a table is.
    #[wasm_bindgen(js_name = winsAfter)]
    pub fn wins_after(&self, position: u64) -> Answer<String> {
        let position = Position::from_bits(position);
        let job = self.query().position(position).outlook().resources(resources(self.memory));
        job.forecast()?;
        let outlook = job.run()?;
        Ok(listed(outlook.jumps().iter().filter_map(|(jump, it)| Some((position.after(*jump)?, it.wins())))))
    }
}

/// The positions that one start reaches and that can still be won.
#[wasm_bindgen]
pub struct WinTable(Winnable);

#[wasm_bindgen]
impl WinTable {
    /// Whether the position is one of them.
    pub fn has(&self, position: u64) -> bool {
        self.0.get(Position::from_bits(position)).is_some()
    }

    /// The wins after each legal jump. The start must reach the position, or else wins are missed.
    #[wasm_bindgen(js_name = winsAfter)]
    pub fn wins_after(&self, position: u64) -> String {
        let position = Position::from_bits(position);
        let children = self.0.board().legal_jumps(position).filter_map(|jump| position.after(jump));
        listed(children.map(|child| (child, self.0.get(child).map_or(Count::ZERO, |it| it.wins))))
    }
}

fn jump_names(game: &Game) -> Vec<String> {
    game.jumps().iter().map(Jump::to_string).collect()
}

/// The position after each jump, with the wins from it.
fn listed(children: impl Iterator<Item = (Position, Count)>) -> String {
    let described = |(after, wins): (Position, Count)| json!({ "after": after.bits().to_string(), "wins": wins.to_string() });
    Value::from_iter(children.map(described)).to_string()
}
