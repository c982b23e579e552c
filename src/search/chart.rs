//! The whole graph of a small game, worked out beforehand, which makes random play several times faster.

use rand_pcg::Pcg64Mcg;

use crate::board::{Board, Position};
use crate::engine::random_game::choose;
use crate::resources::hash::Map;

/// The graph of the positions that can be reached, as adjacency lists. Playing a jump is one look-up.
pub(super) struct Chart {
    first: Branches,
    /// For each legal jump of each position: its index in the board's list, and the jumps that are legal after it.
    /// The links of one position are consecutive.
    links: Vec<(u16, Branches)>,
}

/// The legal jumps of one position, as a range of the chart's links.
#[derive(Clone, Copy)]
struct Branches {
    offset: u32,
    count: u16,
}

impl Chart {
    /// A larger chart would leave the processor's cache, and take longer to make than it saves.
    const MOST_LINKS: usize = 1 << 17;
    /// The most memory that making a chart takes.
    pub const MOST_BYTES: u64 = 64 * Self::MOST_LINKS as u64;

    /// The chart of the games that end at `stop` or with no legal jump, unless it would be too large.
    pub fn new(board: &Board, start: Position, stop: Option<Position>) -> Option<Self> {
        let mut links = Vec::new();
        let first = Self::visit(board, start, stop, &mut links, &mut Map::default())?;
        Some(Self { first, links })
    }

    pub fn bytes(&self) -> u64 {
        (self.links.capacity() * size_of::<(u16, Branches)>()) as u64
    }

    fn visit(
        board: &Board,
        position: Position,
        stop: Option<Position>,
        links: &mut Vec<(u16, Branches)>,
        seen: &mut Map<Position, Branches>,
    ) -> Option<Branches> {
        if let Some(&branches) = seen.get(&position) {
            return Some(branches);
        }
        let mut own = Vec::new();
        for number in board.legality().matches(position.0).filter(|_| Some(position) != stop) {
            own.push((
                number as u16,
                Self::visit(board, position.flipped(board.jumps()[number]), stop, links, seen)?,
            ));
        }
        let branches = Branches { offset: links.len() as u32, count: own.len() as u16 };
        links.extend(own);
        seen.insert(position, branches);
        (links.len() <= Self::MOST_LINKS).then_some(branches)
    }

    /// The jumps of the game that [`random_game`](crate::engine::random_game::random_game) would play.
    #[inline]
    pub fn random_game(&self, random: &mut Pcg64Mcg) -> impl Iterator<Item = u16> {
        let mut branches = self.first;
        std::iter::from_fn(move || {
            (branches.count > 0).then(|| {
                let (number, next) =
                    self.links[branches.offset as usize + choose(random, branches.count.into())];
                branches = next;
                number
            })
        })
    }
}
