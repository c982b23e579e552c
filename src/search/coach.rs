//! Which jumps still win.

use std::fmt;

use super::beam::widths;
use super::first::Hunt;
use super::goal::Goal;
use super::limits::Limits;
use crate::board::{Board, Hole, Jump, Position};
use crate::error::Result;
use crate::resources::Resources;
use crate::resources::hash::Map;

/// The jumps that the coach tries for one piece of advice: a second or two. A limit on work,
/// unlike one on time, gives the same advice on every machine.
const PATIENCE: usize = 20_000_000;
/// A wider pass could alone take many times that.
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
#[non_exhaustive]
pub struct Advice {
    prospect: Prospect,
    jumps: Vec<(Jump, Prospect)>,
}

impl Advice {
    /// The prospect of the position itself.
    pub fn prospect(&self) -> Prospect {
        self.prospect
    }

    /// Each legal jump in order, with the prospect after it.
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
#[non_exhaustive]
pub struct Coach<'a> {
    board: &'a Board,
    goal: Goal,
    proven: Map<Position, Prospect>,
    /// The positions whose jumps have had their search, so that asking again costs nothing.
    examined: Map<Position, ()>,
}

impl<'a> Coach<'a> {
    /// A coach for whom any last peg wins.
    pub fn new(board: &'a Board) -> Self {
        Self { board, goal: Goal::OnePeg, proven: Map::default(), examined: Map::default() }
    }

    /// Lets only a last peg in this hole win.
    #[must_use]
    pub fn finish(self, hole: Hole) -> Self {
        Self { goal: Goal::Exactly(Position(hole.bit())), ..Self::new(self.board) }
    }

    /// Judges a position and its jumps. Whatever does not fit in the memory budget stays unknown.
    pub fn advise(&mut self, position: Position, resources: Resources) -> Result<Advice> {
        self.board.check_position(position)?;
        if let Goal::Exactly(finish) = self.goal {
            self.board.check_position(finish)?;
        }
        let legal: Vec<Jump> = self.board.legal_jumps(position).collect();
        let children: Vec<Position> = legal.iter().map(|&jump| position.flipped(jump)).collect();
        if self.prospect(position) == Prospect::Lost || self.goal.obstacle(self.board, position).is_some() {
            self.proven.extend(children.iter().map(|&child| (child, Prospect::Lost)));
        }
        if self.examined.insert(position, ()).is_none() {
            resources.progress.begin("thinking", None);
            self.examine(&children, &Limits::new(resources, None));
        }
        let prospects: Vec<Prospect> = children.iter().map(|&child| self.prospect(child)).collect();
        let prospect = if self.goal.is_met(position) || prospects.contains(&Prospect::Winnable) {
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
    fn examine(&mut self, positions: &[Position], limits: &Limits) {
        let mut work = 0;
        let mut open = positions.to_vec();
        for width in widths().take_while(|&width| width <= WIDEST) {
            open.retain(|&position| self.prospect(position) == Prospect::Unknown);
            for &position in &open {
                if work > PATIENCE {
                    return;
                }
                let Ok(pass) = Hunt::new(self.board, position, self.goal).pass(width, limits) else { return };
                work += pass.work;
                if self.goal.is_met(pass.game.end()) {
                    self.proven.extend(pass.game.steps().map(|(_, passed)| (passed, Prospect::Winnable)));
                } else if pass.is_exhaustive {
                    self.proven.insert(position, Prospect::Lost);
                }
            }
        }
    }
}

impl fmt::Debug for Coach<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Coach").field("board", &self.board.name()).finish_non_exhaustive()
    }
}
