//! A search from each of many positions, on every core.
//!
//! Most positions are decided in a millisecond, which is too little work to split. So first each thread takes whole
//! positions, with an equal share of the memory and a short time limit. A position that this leaves undecided is
//! searched again alone, with all the memory, time and threads. So the verdicts and solutions are those of [`Solver`].
//!
//! [`Solver`]: super::Solver

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::first::GoalSearch;
use super::limits::Limits;
use super::{Finding, Verdict, shortest};
use crate::board::{Goal, Labels, Position};
use crate::census::Query;
use crate::error::Result;
use crate::io::table::{Cell, Column, ColumnKind, Table};
use crate::resources::{Context, Resources};

/// Threads take new positions for this long. Then their findings are handed over, so that few are held.
const ROUND: Duration = Duration::from_millis(100);
/// The time limit of a first try, unless a tenth of the user's limit is less.
const FIRST_TRY: Duration = Duration::from_secs(1);
const ROWS_PER_BLOCK: usize = 1024;

const COLUMNS: [Column; 6] = [
    Column {
        name: "position",
        kind: ColumnKind::Text,
        meaning: "The rows of the board joined by /, with x for a peg and . for an empty hole.",
    },
    Column {
        name: "solvable",
        kind: ColumnKind::Flag,
        meaning: "Whether any game wins. Empty if the search ran out of time or memory.",
    },
    Column { name: "solution", kind: ColumnKind::Text, meaning: "The jumps of a win, with spaces between." },
    Column {
        name: "reason",
        kind: ColumnKind::Text,
        meaning: "Why there is no solution, or why the search is undecided.",
    },
    Column { name: "goal", kind: ColumnKind::Text, meaning: "What counts as a win." },
    Column { name: "moves", kind: ColumnKind::Number, meaning: "The fewest moves of any solution." },
];

/// Searches for a solution from each of many positions.
///
/// ```
/// use pegcount::{Board, Position, Query};
///
/// let query = Query::new(&Board::triangle(5)?);
/// let positions = [0b011, 0b110].map(Position::from_bits);
/// let findings = query.solve_each(&positions).findings()?.collect::<Result<Vec<_>, _>>()?;
/// assert!(findings[0].is_solution() && !findings[1].is_solution());
/// # Ok::<(), pegcount::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct SolveEach<'a> {
    query: &'a Query,
    positions: &'a [Position],
    shortest: bool,
    timeout: Option<Duration>,
    resources: Resources<'a>,
}

impl Query {
    /// Prepares to solve each of these positions.
    ///
    /// [`Goal::FINISH_AT_START`] needs the query's one start, or else each position must be a start.
    pub fn solve_each<'a>(&'a self, positions: &'a [Position]) -> SolveEach<'a> {
        SolveEach { query: self, positions, shortest: false, timeout: None, resources: Resources::default() }
    }
}

impl<'a> SolveEach<'a> {
    /// Says whether each solution must have the fewest moves.
    pub fn shortest(self, shortest: bool) -> Self {
        Self { shortest, ..self }
    }

    /// Limits the time spent on each position. The default is no limit.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Sets the memory budget, the listener to progress and the flag that cancels.
    pub fn resources(self, resources: Resources<'a>) -> Self {
        Self { resources, ..self }
    }

    /// The finding for each position, in order and as they come. A position that does not suit the board or the goal
    /// is refused before any search. An item is an error only if the search was cancelled.
    pub fn findings(self) -> Result<impl Iterator<Item = Result<Finding>> + 'a> {
        let (board, goal) = (&self.query.board, self.query.goal_from_start()?);
        for &position in self.positions {
            board.check_position(position)?;
            goal.target(board, position)?;
        }
        let context = Context::new(self.resources);
        context.progress.begin("solving", Some(self.positions.len() as u64));
        let mut tried = VecDeque::new();
        Ok(self.positions.iter().enumerate().map(move |(index, &position)| {
            if tried.is_empty() {
                tried = self.first_tries(&self.positions[index..], goal, &context)?;
            }
            let finding = match tried.pop_front().filter(|it| !matches!(it.verdict(), Verdict::Undecided(_)))
            {
                Some(finding) => finding,
                None => self.search(position, goal, Limits::share(&context, 1, self.timeout))?,
            };
            context.advance(1).map(|()| finding)
        }))
    }

    /// Runs every search, and gives a row for each position.
    pub fn table(self, labels: &Labels) -> Result<Table<'static>> {
        let findings: Vec<Finding> = self.findings()?.collect::<Result<_>>()?;
        let (query, labels, shortest) = (self.query.clone(), labels.clone(), self.shortest);
        Ok(Table::with_schema(
            self.columns().to_vec(),
            findings.len().div_ceil(ROWS_PER_BLOCK),
            move |block| {
                let each = query.solve_each(&[]).shortest(shortest);
                let findings = findings[block * ROWS_PER_BLOCK..].iter().take(ROWS_PER_BLOCK);
                findings.map(|finding| each.row(finding, &labels)).collect()
            },
        ))
    }

    /// The columns of the [`table`](Self::table).
    pub fn columns(&self) -> &'static [Column] {
        &COLUMNS[..COLUMNS.len() - usize::from(!self.shortest)]
    }

    /// A finding as a row of the [`table`](Self::table).
    pub fn row(&self, finding: &Finding, labels: &Labels) -> Vec<Cell> {
        let (Query { board, goal, .. }, game) = (self.query, finding.game());
        let (solvable, reason) = match finding.verdict() {
            Verdict::Solved => (Some(true), None),
            Verdict::Impossible(obstacle) => {
                (Some(false), Some(obstacle.sentence(&goal.describe(board, labels))))
            }
            Verdict::Undecided(limit) => (None, Some(format!("Undecided: {}.", limit.fault().plain()))),
        };
        let mut row = vec![
            board.notation(game.first_position()).into(),
            solvable.into(),
            finding.is_solution().then(|| game.notation(labels)).into(),
            reason.into(),
            goal.name(board).into(),
            (solvable == Some(true)).then(|| game.moves().count()).into(),
        ];
        row.truncate(self.columns().len());
        row
    }

    /// One round of first tries. It returns the findings of the first few positions, in order.
    fn first_tries(
        &self,
        positions: &[Position],
        goal: Goal,
        context: &Context,
    ) -> Result<VecDeque<Finding>> {
        let timeout = self.timeout.map_or(FIRST_TRY, |timeout| FIRST_TRY.min(timeout / 10));
        let (began, next) = (Instant::now(), AtomicUsize::new(0));
        // A broadcast runs once on each thread. With a parallel iterator, a thread that waits inside one search could
        // steal another whole search, while the clock of the first runs on.
        let by_thread = rayon::broadcast(|thread| {
            let mut found = Vec::new();
            while found.is_empty() || began.elapsed() < ROUND {
                let index = next.fetch_add(1, Relaxed);
                let Some(&position) = positions.get(index) else { break };
                let limits = Limits::share(context, thread.num_threads(), Some(timeout));
                found.push((index, self.search(position, goal, limits)));
            }
            found
        });
        let mut found: Vec<_> = by_thread.into_iter().flatten().collect();
        found.sort_unstable_by_key(|&(index, _)| index);
        found.into_iter().map(|(_, finding)| finding).collect()
    }

    fn search(&self, position: Position, goal: Goal, limits: Limits) -> Result<Finding> {
        limits.context.check_cancelled()?;
        let board = &self.query.board;
        let mut search = GoalSearch::new(board, position, goal.target(board, position)?);
        if self.shortest { shortest::run(&mut search, &limits) } else { search.run(&limits) }
    }
}
