//! Which jumps still win.

use std::fmt;

use super::beam::widths;
use super::first::GoalSearch;
use super::limits::Limits;
use super::obstacle::quick_obstacle;
use crate::board::{Board, Goal, Jump, Position, Target};
use crate::census::Query;
use crate::error::{ErrorKind, Result};
use crate::resources::Resources;
use crate::resources::hash::Map;

/// The most jumps that the coach tries for one piece of advice, which take a second or two. A limit on work,
/// unlike a limit on time, gives the same advice on every machine.
const MOST_WORK: usize = 20_000_000;
/// The coach's widest beam. Work is checked only between passes, and a wider pass could take many times `MOST_WORK`.
const WIDEST: usize = 1 << 16;
/// With more positions than this, the coach forgets them. They take a few MB, and come from dozens of games.
const MOST_REMEMBERED: usize = 100_000;

/// Whether a position can still be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Prospect {
    /// A solution has been found.
    Winnable,
    /// There is proven to be no solution.
    Lost,
    /// A short search found neither a solution nor a proof.
    Unknown,
}

/// The prospects of a position and of each legal jump.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    prospect: Prospect,
    jumps: Vec<(Jump, Prospect)>,
}

impl Advice {
    /// The prospect of the position itself.
    pub fn prospect(&self) -> Prospect {
        self.prospect
    }

    /// Each legal jump in order, with the prospect after it. There is none once the game has ended.
    pub fn jumps(&self) -> &[(Jump, Prospect)] {
        &self.jumps
    }
}

/// Judges positions by searching, so it works on boards too large to count. It remembers each solution that it
/// finds, so after one of its winning jumps it always knows another.
///
/// ```
/// use pegcount::{Board, Query, Resources, search::Prospect};
///
/// let board = Board::triangle(5)?;
/// let advice = Query::new(&board).coach()?.advise(board.start(board.hole(1)?), Resources::default())?;
/// assert!(advice.jumps().iter().all(|&(_, prospect)| prospect == Prospect::Winnable));
/// # Ok::<(), pegcount::Error>(())
/// ```
#[derive(Clone)]
pub struct Coach<'a> {
    board: &'a Board,
    goal: Goal,
    proven: Map<Position, Prospect>,
    /// The positions whose jumps were searched, so that asking again costs nothing.
    examined: Map<Position, ()>,
}

impl Query {
    /// A coach for its goal. [`Goal::FINISH_AT_START`] refers to its start, if it has one.
    pub fn coach(&self) -> Result<Coach<'_>> {
        Ok(Coach::new(&self.board).goal(self.goal_from_start()?))
    }

    /// The goal, with [`Goal::FINISH_AT_START`] turned into a hole if the query has a start.
    pub(super) fn goal_from_start(&self) -> Result<Goal> {
        Ok(self.chosen_origin()?.map_or(self.goal, |origin| origin.target.into()))
    }
}

impl<'a> Coach<'a> {
    /// A coach for whom any last peg wins.
    pub fn new(board: &'a Board) -> Self {
        Self { board, goal: Goal::ONE_PEG, proven: Map::default(), examined: Map::default() }
    }

    /// Sets what wins. [`Goal::FINISH_AT_START`] refers to the first position that the coach is asked about.
    #[must_use]
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal, ..Self::new(self.board) }
    }

    /// Judges a position and its jumps. Whatever does not fit in the memory budget stays unknown.
    pub fn advise(&mut self, position: Position, resources: Resources) -> Result<Advice> {
        self.board.check_position(position)?;
        self.goal = self.goal.starting_from(self.board, position)?;
        let target = self.goal.target(self.board, position)?;
        if self.proven.len().max(self.examined.len()) > MOST_REMEMBERED {
            self.keep_only_solution_from(position);
        }
        let legal: Vec<Jump> =
            self.board.legal_jumps(position).filter(|_| target.stop() != Some(position)).collect();
        let children: Vec<Position> = legal.iter().map(|&jump| position.flipped(jump)).collect();
        if self.prospect(position) == Prospect::Lost || quick_obstacle(self.board, position, target).is_some()
        {
            self.proven.extend(children.iter().map(|&child| (child, Prospect::Lost)));
        }
        if !self.examined.contains_key(&position) {
            let limits = Limits::new(resources, None);
            limits.context.progress.begin("thinking", None);
            match self.examine(&children, target, &limits) {
                Err(error) if error.kind() != ErrorKind::Memory => return Err(error),
                _ => self.examined.insert(position, ()),
            };
        }
        let prospects: Vec<Prospect> = children.iter().map(|&child| self.prospect(child)).collect();
        let prospect = if target.is_met(position) || prospects.contains(&Prospect::Winnable) {
            Prospect::Winnable
        } else if prospects.contains(&Prospect::Unknown) {
            Prospect::Unknown
        } else {
            Prospect::Lost
        };
        if prospect != Prospect::Unknown {
            self.proven.insert(position, prospect);
        }
        Ok(Advice { prospect, jumps: legal.into_iter().zip(prospects).collect() })
    }

    fn prospect(&self, position: Position) -> Prospect {
        self.proven.get(&position).copied().unwrap_or(Prospect::Unknown)
    }

    fn keep_only_solution_from(&mut self, position: Position) {
        let next = |&parent: &Position| {
            let mut children = self.board.legal_jumps(parent).map(|jump| parent.flipped(jump));
            children.find(|&child| self.prospect(child) == Prospect::Winnable)
        };
        let solution = std::iter::successors(next(&position), next);
        self.proven = solution.map(|passed| (passed, Prospect::Winnable)).collect();
        self.examined = Map::default();
    }

    /// Searches from every undecided position at one width before the next width, so that a hard position cannot
    /// use up the work that the easy ones need.
    fn examine(&mut self, positions: &[Position], target: Target, limits: &Limits) -> Result<()> {
        let mut work = 0;
        let search = |&position: &Position| (position, GoalSearch::new(self.board, position, target));
        let mut open: Vec<_> = positions.iter().map(search).collect();
        for width in widths().take_while(|&width| width <= WIDEST) {
            open.retain(|(position, _)| self.prospect(*position) == Prospect::Unknown);
            for (position, search) in &mut open {
                if work > MOST_WORK {
                    return Ok(());
                }
                let round = search.round(width, limits)?;
                work += round.work;
                if target.is_met(round.game.end()) {
                    self.proven.extend(round.game.steps().map(|(_, passed)| (passed, Prospect::Winnable)));
                } else if round.is_lost {
                    self.proven.insert(*position, Prospect::Lost);
                }
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Coach<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Coach").field("board", &self.board.name()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_memory_is_emptied_of_all_but_the_solution_in_hand() {
        let board = Board::load("english").unwrap();
        let (mut coach, start) = (Coach::new(&board), board.start(board.hole(17).unwrap()));
        coach.advise(start, Resources::default()).unwrap();
        coach.examined.extend((0..=MOST_REMEMBERED as u64).map(|bits| (Position(bits), ())));
        coach.advise(start, Resources::default()).unwrap();
        assert_eq!(coach.examined.len(), 1);
        coach.keep_only_solution_from(start);
        let mut pegs: Vec<usize> = coach.proven.keys().map(|position| position.peg_count()).collect();
        pegs.sort_unstable();
        assert_eq!(pegs, Vec::from_iter(1..32));
    }
}
