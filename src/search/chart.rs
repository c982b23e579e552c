//! A chart of a small game, which makes random play several times faster.

use rand_pcg::Pcg64Mcg;

use crate::board::{Board, Position};
use crate::engine::random_game::choose;
use crate::resources::hash::Map;

/// Every position that can be reached, where they are few, linked so that a jump is one look-up.
pub(super) struct Chart {
    first: Choices,
    /// The legal jumps of each position stand together, in order.
    links: Vec<(u16, Choices)>,
}

/// A run of the chart's links.
#[derive(Clone, Copy)]
struct Choices {
    offset: u32,
    count: u16,
}

impl Chart {
    /// A larger chart would leave the processor's cache, and take longer to make than it saves.
    const MOST_LINKS: usize = 1 << 17;

    /// The chart of the games that end at `stop` or with no legal jump, unless it would be too large.
    pub fn new(board: &Board, start: Position, stop: Option<Position>) -> Option<Self> {
        let mut links = Vec::new();
        let first = Self::visit(board, start, stop, &mut links, &mut Map::default())?;
        Some(Self { first, links })
    }

    fn visit(
        board: &Board,
        position: Position,
        stop: Option<Position>,
        links: &mut Vec<(u16, Choices)>,
        seen: &mut Map<Position, Choices>,
    ) -> Option<Choices> {
        if let Some(&choices) = seen.get(&position) {
            return Some(choices);
        }
        let mut own = Vec::new();
        for number in board.legality().matches(position.0).filter(|_| Some(position) != stop) {
            own.push((
                number as u16,
                Self::visit(board, position.flipped(board.jumps()[number]), stop, links, seen)?,
            ));
        }
        let choices = Choices { offset: links.len() as u32, count: own.len() as u16 };
        links.extend(own);
        seen.insert(position, choices);
        (links.len() <= Self::MOST_LINKS).then_some(choices)
    }

    /// The jumps of the game that [`random_game`](crate::engine::random_game::random_game) would play.
    #[inline]
    pub fn random_game(&self, random: &mut Pcg64Mcg) -> impl Iterator<Item = u16> {
        let mut choices = self.first;
        std::iter::from_fn(move || {
            (choices.count > 0).then(|| {
                let (number, next) =
                    self.links[choices.offset as usize + choose(random, choices.count.into())];
                choices = next;
                number
            })
        })
    }
}
