//! Playing one random game.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

use crate::board::{Board, MOST_HOLES, Position};
use crate::resources::hash::Map;

/// One of `count` choices. With 64 random bits, none is favoured by more than one part in 10^15.
#[inline]
fn choose(random: &mut Pcg64Mcg, count: usize) -> usize {
    ((u128::from(random.next_u64()) * count as u128) >> 64) as usize
}

/// Plays one game, and gives the number of its jumps.
pub(super) fn play(
    board: &Board,
    start: Position,
    random: &mut Pcg64Mcg,
    record: &mut [u16; MOST_HOLES],
) -> usize {
    let (mut position, mut played) = (start, 0);
    while let count @ 1.. = board.legality().count(position.0) {
        let Some(number) = board.legality().matches(position.0).nth(choose(random, count)) else { break };
        position = position.flipped(board.jumps()[number]);
        record[played] = number as u16;
        played += 1;
    }
    played
}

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

    pub fn new(board: &Board, start: Position) -> Option<Self> {
        let mut links = Vec::new();
        let first = Self::visit(board, start, &mut links, &mut Map::default())?;
        Some(Self { first, links })
    }

    fn visit(
        board: &Board,
        position: Position,
        links: &mut Vec<(u16, Choices)>,
        seen: &mut Map<Position, Choices>,
    ) -> Option<Choices> {
        if let Some(&choices) = seen.get(&position) {
            return Some(choices);
        }
        let mut own = Vec::new();
        for number in board.legality().matches(position.0) {
            own.push((
                number as u16,
                Self::visit(board, position.flipped(board.jumps()[number]), links, seen)?,
            ));
        }
        let choices = Choices { offset: links.len() as u32, count: own.len() as u16 };
        links.extend(own);
        seen.insert(position, choices);
        (links.len() <= Self::MOST_LINKS).then_some(choices)
    }

    /// Plays the same game as [`play`] would.
    #[inline]
    pub fn play(&self, random: &mut Pcg64Mcg, record: &mut [u16; MOST_HOLES]) -> usize {
        let (mut choices, mut played) = (self.first, 0);
        while choices.count > 0 {
            (record[played], choices) =
                self.links[choices.offset as usize + choose(random, choices.count.into())];
            played += 1;
        }
        played
    }
}
