//! The games from any one position.

use super::job::{Job, JobOutput};
use super::query::Query;
use crate::board::{Board, Holes, Jump, Position};
use crate::count::Count;
use crate::engine::planner::{Extras, Plan, Planner};
use crate::engine::{LayerTally, Origin, Outcomes, Score, Wanted, ties};
use crate::error::Result;

/// What a refusal calls each job.
const FROM_ONE: &str = "counting from this position";
const FROM_EACH: &str = "counting from these positions";

/// The games from one position, and from each jump that is legal there.
///
/// ```
/// use pegcount::{Board, Outlook};
///
/// let board = Board::triangle(5)?;
/// let corner = board.hole(1)?;
/// let outlook = Outlook::of(&board, board.start(corner)).finish(corner).run()?;
/// assert_eq!(outlook.wins().to_string(), "6816");
/// # Ok::<(), pegcount::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Outlook {
    outcomes: Outcomes,
    jumps: Vec<(Jump, Outlook)>,
}

/// An [`Outlook`] that is yet to be counted.
pub type OutlookJob<'a> = Job<'a, Outlook>;

impl JobOutput for Outlook {
    type Settings = ();
}

impl JobOutput for Vec<Outlook> {
    type Settings = Vec<Position>;
}

impl JobOutput for (Score, Vec<f64>) {
    type Settings = ();
}

impl Query {
    /// Prepares to count the games from its position, or from its one start.
    pub fn outlook<'a>(&self) -> OutlookJob<'a> {
        Job::new(self, (), |query, (), planner| plan(query, planner))
    }

    /// Prepares to count the games from each of these positions, which share the work. Their outlooks list no jumps.
    ///
    /// [`Goal::FINISH_AT_START`](crate::Goal::FINISH_AT_START) needs the query's one start, or else each position
    /// must be a start.
    pub fn outlooks<'a>(&self, positions: impl IntoIterator<Item = Position>) -> Job<'a, Vec<Outlook>> {
        Job::<Vec<Outlook>>::new(self, Vec::from_iter(positions), |query, positions, planner| {
            plan_each(query, positions, planner)
        })
    }

    /// Prepares to count the score of its position, and the chance of ending with each number of pegs, from none up.
    pub(crate) fn endings<'a>(&self) -> Job<'a, (Score, Vec<f64>)> {
        Job::new(self, (), |query, (), planner| {
            let origin = query.origin()?;
            let plan = planner.surveys(vec![origin], Wanted::default(), Extras::default())?;
            Ok(plan.named(FROM_ONE.to_owned()).map(move |surveyed| {
                let survey = &surveyed.surveys[0];
                Ok((survey.score(origin.target)?, survey.layers.iter().map(LayerTally::chance).collect()))
            }))
        })
    }
}

impl Outlook {
    /// Prepares to count the games from a position. The cost follows the position, not the board.
    pub fn of(board: &Board, position: Position) -> OutlookJob<'_> {
        Query::new(board).position(position).outlook()
    }

    fn without_jumps(outcomes: Outcomes) -> Self {
        Self { outcomes, jumps: Vec::new() }
    }

    /// The number of games.
    pub fn games(&self) -> Count {
        self.score().games
    }

    /// The games that meet the goal.
    pub fn wins(&self) -> Count {
        self.score().wins
    }

    /// Wins divided by games.
    pub fn win_share(&self) -> f64 {
        self.score().win_share()
    }

    /// The chance of a win when every legal jump is equally likely at each turn.
    pub fn chance(&self) -> f64 {
        self.score().chance
    }

    /// The holes where a last peg can stand, whether or not that wins.
    pub fn finishes(&self) -> Holes {
        self.outcomes.finishes
    }

    /// The fewest pegs that a game leaves.
    pub fn fewest_pegs_left(&self) -> usize {
        self.outcomes.fewest_pegs_left.into()
    }

    /// The most pegs that a game leaves.
    pub fn most_pegs_left(&self) -> usize {
        self.outcomes.most_pegs_left.into()
    }

    /// Each legal jump with the outlook after it, which lists no jumps of its own.
    ///
    /// The best come first: by chance, then by wins, then by the fewest pegs that can be left.
    pub fn jumps(&self) -> &[(Jump, Outlook)] {
        &self.jumps
    }

    fn score(&self) -> Score {
        self.outcomes.score
    }
}

fn plan<'p>(query: &'p Query, planner: Planner<'p>) -> Result<Plan<'p, Outlook>> {
    let origin = query.origin()?;
    Ok(planner.outcomes_of_children(origin).named(FROM_ONE.to_owned()).map(move |each| {
        if each.is_empty() {
            return Ok(Outlook::without_jumps(Outcomes::at_end(origin.position, origin.target)));
        }
        let outlooks = each.iter().copied().map(Outlook::without_jumps);
        let mut jumps: Vec<(Jump, Outlook)> =
            planner.board.legal_jumps(origin.position).zip(outlooks).collect();
        jumps.sort_by_key(|(_, outlook)| {
            let likelier = ties::higher_count(outlook.chance(), each.iter().map(|it| it.score.chance));
            (likelier, std::cmp::Reverse(outlook.wins()), outlook.fewest_pegs_left())
        });
        Ok(Outlook { outcomes: Outcomes::before(each.into_iter().map(Ok))?, jumps })
    }))
}

fn plan_each<'p>(
    query: &'p Query,
    positions: &[Position],
    planner: Planner<'p>,
) -> Result<Plan<'p, Vec<Outlook>>> {
    /// A position's origin, canonical form, outcomes and outlook.
    const POSITION_BYTES: u64 = 400;
    let (shared, bytes) = (query.chosen_origin()?, positions.len() as u64 * POSITION_BYTES);
    planner.context.budget.admit(FROM_EACH, bytes)?;
    planner.context.budget.take(bytes)?;
    let origin = |&position: &Position| {
        query.board.check_position(position)?;
        let target = shared.map_or_else(|| query.goal.target(&query.board, position), |it| Ok(it.target))?;
        Ok(Origin { position, target })
    };
    let plan = planner.outcomes(positions.iter().map(origin).collect::<Result<_>>()?);
    let plan = plan.named(FROM_EACH.to_owned());
    Ok(plan.map(|each| Ok(each.into_iter().map(Outlook::without_jumps).collect())))
}
