//! The first jumps from a start or a position, on a board of any size.

use std::cell::RefCell;

use super::job::{Job, JobOutput};
use super::query::Query;
use crate::board::Goal;
use crate::engine::Depth;
use crate::engine::planner::{Plan, Planner};
use crate::error::{Error, Result};
use crate::io::words::plural;
use crate::message::{Setting, message};

impl JobOutput for Vec<Depth> {
    /// The most jumps.
    type Settings = usize;
}

impl Query {
    /// Prepares to count the positions after each number of jumps from its position, or from its one start.
    ///
    /// There is a row for 0 jumps, and for each number up to `most_jumps` that some game reaches. It takes no goal.
    ///
    /// ```
    /// use pegcount::{Board, Query};
    ///
    /// let board = Board::load("english")?;
    /// let rows = Query::new(&board).starts([board.hole(17)?]).depths(3).run()?;
    /// assert_eq!((rows[3].positions.to_u128(), rows[3].folded_positions.to_u128()), (Some(60), Some(8)));
    /// # Ok::<(), pegcount::Error>(())
    /// ```
    pub fn depths<'a>(&self, most_jumps: usize) -> Job<'a, Vec<Depth>> {
        Job::new(self, most_jumps, |query, &most_jumps, planner| {
            plan(query, most_jumps, &|_| Ok(()), planner)
        })
    }
}

impl Job<'_, Vec<Depth>> {
    /// Calls `visit` with each row as soon as it is known, and stops at its first error. If the memory runs out, the
    /// rows before that have been visited.
    pub fn stream(&self, visit: impl FnMut(&Depth) -> Result<()>) -> Result<()> {
        let visit = RefCell::new(visit);
        let visit = |row: &Depth| visit.borrow_mut()(row);
        self.with_planner(|planner| plan(&self.query, self.settings, &visit, planner)?.run().map(drop))
    }
}

fn plan<'p>(
    query: &Query,
    most_jumps: usize,
    visit: &'p dyn Fn(&Depth) -> Result<()>,
    planner: Planner<'p>,
) -> Result<Plan<'p, Vec<Depth>>> {
    if query.goal != Goal::ONE_PEG {
        let error = Error::input(message![Setting::Depth, " cannot be used with a goal"]);
        return Err(error.advise("leave out the goal").advise(message!["leave out ", Setting::Depth]));
    }
    let plan = planner.depths(query.origin()?.position, most_jumps, visit);
    Ok(plan.named(format!("counting {} on {}", plural(most_jumps as u64, "jump"), query.board.name())))
}
