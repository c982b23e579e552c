//! Which jumps still win.

use std::fmt;

use super::beam::widths;
use super::first::GoalSearch;
use super::limits::Limits;
use super::obstacle::quick_obstacle;
use crate::board::{Board, Goal, Jump, Position, Target};
use crate::error::{ErrorKind, Result};
use crate::resources::Resources;
use crate::resources::hash::Map;

/// The jumps that the coach tries for one piece of advice: a second or two. A limit on work,
/// unlike one on time, gives the same advice on every machine.
const MOST_WORK: usize = 20_000_000;
/// The widest beam of the coach. One wider pass could take many times `MOST_WORK`.
const WIDEST: usize = 1 << 16;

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

/// Judges positions by searching, so it works on boards too large to count. It remembers what it has
/// proven, and a player who follows its winning jumps is never left without one.
///
/// ```
/// use pegcount::{Board, Resources, search::{Coach, Prospect}};
///
/// let board = Board::triangle(5)?;
/// let advice = Coach::new(&board).advise(board.start(board.hole(1)?), Resources::default())?;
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

    /// Widens the search of all the open positions together, so that a hard one cannot starve the others.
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
