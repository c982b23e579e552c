//! Questions about positions: the wins after each jump, a solution, and puzzles.

use pegcount::report::position_page;
use pegcount::search::{Solver, Verdict};
use pegcount::winnable::{PegPuzzle, Winnable, WinnableJob};
use pegcount::{Count, Game, Jump, Labelling, OutlookJob, Position};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{Answer, Question, resources};

#[wasm_bindgen]
impl Question {
    /// The page on which to play from a position.
    #[wasm_bindgen(js_name = positionPage)]
    pub fn position_page(&self, position: u64) -> Answer<String> {
        Ok(position_page(&self.board, Position::from_bits(position), self.goal)?)
    }

    /// The jumps of a solution, or else the proof that there is none.
    pub fn solve(&self, position: u64) -> Answer<String> {
        let solver = Solver::new(&self.board, Position::from_bits(position)).goal(self.goal);
        let finding = solver.resources(resources(self.memory)).first()?;
        let goal = self.goal.describe(&self.board, &self.board.labels(Labelling::One)?);
        let answer = match finding.verdict() {
            Verdict::Undecided(error) => return Err(error.clone().into()),
            Verdict::Impossible(obstacle) => json!({ "obstacle": obstacle.explain(&goal) }),
            _ => json!({ "solution": jump_names(finding.game()) }),
        };
        Ok(answer.to_string())
    }

    /// A set of puzzles, with its worksheet.
    pub fn puzzles(
        &self,
        fewest: usize,
        most: usize,
        count: usize,
        unique: bool,
        seed: u32,
    ) -> Answer<String> {
        let job =
            self.query().puzzles().peg_count(fewest..=most).count(count).unique(unique).seed(seed.into());
        let puzzles = job.resources(resources(self.memory)).run()?;
        let described = |PegPuzzle { figures, grade, solution, .. }: &PegPuzzle| {
            let position = figures.position.bits().to_string();
            json!({ "position": position, "grade": grade, "solution": jump_names(solution) })
        };
        let list = Vec::from_iter(puzzles.list().iter().map(described));
        Ok(json!({ "list": list, "worksheet": puzzles.worksheet() }).to_string())
    }

    /// The memory that [`table`](Self::table) should need.
    #[wasm_bindgen(js_name = tableBytes)]
    pub fn table_bytes(&self, start: u64) -> Answer<u64> {
        Ok(self.table_job(start).forecast()?.memory_bytes)
    }

    /// Counts the wins from every position that a start reaches.
    pub fn table(&self, start: u64) -> Answer<WinTable> {
        Ok(WinTable(self.table_job(start).run()?))
    }

    /// The memory that [`wins_after`](Self::wins_after) should need.
    #[wasm_bindgen(js_name = winsAfterBytes)]
    pub fn wins_after_bytes(&self, position: u64) -> Answer<u64> {
        Ok(self.outlook_job(position).forecast()?.memory_bytes)
    }

    /// Counts the wins after each legal jump, and keeps nothing.
    #[wasm_bindgen(js_name = winsAfter)]
    pub fn wins_after(&self, position: u64) -> Answer<String> {
        let outlook = self.outlook_job(position).run()?;
        Ok(jump_wins(outlook.jumps().iter().map(|(jump, after)| (*jump, after.wins()))))
    }

    fn table_job(&self, start: u64) -> WinnableJob<'static> {
        self.query().position(Position::from_bits(start)).winnable().resources(resources(self.memory))
    }

    fn outlook_job(&self, position: u64) -> OutlookJob<'static> {
        self.query().position(Position::from_bits(position)).outlook().resources(resources(self.memory))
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
        let wins =
            |jump| position.after(jump).and_then(|it| self.0.get(it)).map_or(Count::ZERO, |it| it.wins);
        jump_wins(self.0.board().legal_jumps(position).map(|jump| (jump, wins(jump))))
    }
}

fn jump_names(game: &Game) -> Vec<String> {
    game.jumps().iter().map(Jump::to_string).collect()
}

/// Holes count from 0, as in the page's script.
fn jump_wins(jumps: impl Iterator<Item = (Jump, Count)>) -> String {
    let described = |(jump, wins): (Jump, Count)| {
        let [from, over, to] = [jump.from(), jump.over(), jump.to()].map(|hole| hole.number() - 1);
        json!({ "from": from, "over": over, "to": to, "wins": wins.to_string() })
    };
    Value::from_iter(jumps.map(described)).to_string()
}
