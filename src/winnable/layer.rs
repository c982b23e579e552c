//! The winnable positions with one number of pegs, with their figures and hints.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;

use crate::board::{Board, Goal, Jump, Position, Symmetries, Target};
use crate::count::Count;
use crate::error::Result;
use crate::parallel;
use crate::resources::Context;
use crate::resources::hash::Hashing;

/// A thread takes this many positions at a time.
pub(super) const BLOCK: usize = 1024;

/// A position that can be won, and the games from it on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WinnablePosition {
    /// The position. In a list it is the canonical form: the image that sorts first as text.
    pub position: Position,
    /// The number of its images under the symmetries that keep the goal, and the start if there is one.
    pub images: usize,
    /// The wins from it.
    pub wins: Count,
    /// The chance that random play from it wins.
    pub chance: f64,
    /// The jumps that can be played there: none where the game has ended.
    pub legal_jumps: usize,
    /// Those after which the game can still be won, by the hole left and then the hole reached.
    pub hints: Vec<Jump>,
}

/// The winnable positions with one number of pegs, in the order of their text.
pub struct WinnableLayer {
    rules: ListRules,
    pegs: usize,
    blocks: Vec<EntryBlock>,
    /// The number of each entry, by the hash of its position.
    numbers: HashTable<u32>,
}

/// How many winnable positions have one number of pegs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayerSize {
    /// The number of pegs.
    pub pegs: usize,
    /// The positions.
    pub positions: Count,
    /// The rows that stand for them: one for each set of images.
    pub rows: Count,
}

/// What all the layers of a list share.
#[derive(Clone)]
pub(super) struct ListRules {
    pub board: Board,
    pub goal: Goal,
    pub target: Target,
    pub symmetries: Symmetries,
    pub lists_only_symmetric: bool,
}

/// Up to [`BLOCK`] entries, and the hints of each in turn.
struct EntryBlock {
    entries: Vec<Listed>,
    hints: Vec<Jump>,
}

pub(super) struct Listed {
    pub position: Position,
    pub wins: Count,
    pub chance: f64,
    hints: Range<u32>,
}

impl LayerSize {
    pub(super) fn of_blocks(pegs: usize, tallies: &[[u64; 2]]) -> Self {
        let [positions, rows] = [0, 1].map(|part| tallies.iter().map(|it| it[part]).sum::<u64>().into());
        Self { pegs, positions, rows }
    }
}

impl ListRules {
    /// The number of positions that the listed ones of these stand for, and the number of those listed.
    pub fn tally(&self, positions: impl Iterator<Item = Position>) -> [u64; 2] {
        let listed = positions.filter(|&position| self.is_listed(position));
        listed.fold([0, 0], |[all, rows], it| [all + self.symmetries.orbit_size(it) as u64, rows + 1])
    }

    pub fn is_listed(&self, position: Position) -> bool {
        !self.lists_only_symmetric || self.symmetries.orbit_size(position) < self.symmetries.len()
    }

    fn legal_jumps(&self, position: Position) -> impl Iterator<Item = Jump> {
        self.board.legal_jumps(position).filter(move |_| self.target.stop() != Some(position))
    }

    /// A jump to a lost position adds nothing, and only counts among the legal jumps.
    fn entry(
        &self,
        position: Position,
        below: Option<&WinnableLayer>,
        hints: &mut Vec<Jump>,
    ) -> Result<Listed> {
        let (first_hint, mut wins, mut chance, mut jumps) = (hints.len() as u32, Count::ZERO, 0.0, 0.0);
        for jump in self.legal_jumps(position) {
            jumps += 1.0;
            if let Some((_, child)) = below.and_then(|layer| layer.find(position.flipped(jump))) {
                (wins, chance) = (wins.plus(child.wins)?, chance + child.chance);
                hints.push(jump);
            }
        }
        let (wins, chance) = if jumps == 0.0 { (Count::ONE, 1.0) } else { (wins, chance / jumps) };
        Ok(Listed { position, wins, chance, hints: first_hint..hints.len() as u32 })
    }
}

impl WinnableLayer {
    /// Takes one image of each position. Its [`bytes`](Self::bytes) stay taken from the budget.
    pub(super) fn new(
        rules: &ListRules,
        pegs: usize,
        positions: Vec<Position>,
        below: Option<&Self>,
        context: &Context,
    ) -> Result<Self> {
        let count = u32::try_from(positions.len()).map_err(|_| context.budget.exhausted())?;
        // The keys, and at most 12 bytes each in the hash table.
        let held = context.hold(20 * u64::from(count))?;
        let mut keys: Vec<u64> = positions.into_iter().map(|position| position.0).collect();
        parallel::try_map(keys.chunks_mut(BLOCK), |keys| {
            keys.iter_mut().for_each(|key| *key = rules.symmetries.canonical(Position(*key)).0.text_order());
            context.check_cancelled()
        })?;
        parallel::sort(&mut keys, &|| context.check_cancelled())?;
        let blocks = parallel::try_map(keys.chunks(BLOCK), |keys| {
            context.advance(keys.len() as u64)?;
            let (mut entries, mut hints) = (Vec::with_capacity(keys.len()), Vec::new());
            for &key in keys {
                entries.push(rules.entry(Position::from_text_order(key), below, &mut hints)?);
            }
            hints.shrink_to_fit();
            let block = EntryBlock { entries, hints };
            context.budget.take(block.bytes()).map(|()| block)
        })?;
        let mut numbers = HashTable::with_capacity(keys.len());
        let hash_of = |&number: &u32| hash(Position::from_text_order(keys[number as usize]));
        for number in 0..count {
            context.check_cancelled()?;
            numbers.insert_unique(hash_of(&number), number, hash_of);
        }
        drop(held);
        context.budget.take(numbers.allocation_size() as u64)?;
        Ok(Self { rules: rules.clone(), pegs, blocks, numbers })
    }

    /// The board that was counted.
    pub fn board(&self) -> &Board {
        &self.rules.board
    }

    /// What counted as a win.
    pub fn goal(&self) -> Goal {
        self.rules.goal
    }

    /// The number of pegs.
    pub fn pegs(&self) -> usize {
        self.pegs
    }

    /// The number of its rows, and of the positions that they stand for.
    pub fn size(&self) -> LayerSize {
        let tally = |block: &EntryBlock| self.rules.tally(block.entries.iter().map(|entry| entry.position));
        LayerSize::of_blocks(self.pegs, &parallel::map(&self.blocks, tally))
    }

    /// One position for each set of images, in the order of their text.
    pub fn rows(&self) -> impl Iterator<Item = WinnablePosition> {
        (0..self.block_count()).flat_map(|block| self.rows_of_block(block))
    }

    pub(crate) fn block_count(&self) -> usize {
        self.blocks.len()
    }

    pub(crate) fn rows_of_block(&self, block: usize) -> impl Iterator<Item = WinnablePosition> {
        let listed = self.blocks[block].entries.iter().filter(|entry| self.rules.is_listed(entry.position));
        listed.map(move |entry| self.row(block, entry))
    }

    pub(super) fn bytes(&self) -> u64 {
        self.numbers.allocation_size() as u64 + self.blocks.iter().map(EntryBlock::bytes).sum::<u64>()
    }

    /// Every entry with its hints, listed or not, in order.
    pub(super) fn entries(&self) -> impl Iterator<Item = (&Listed, &[Jump])> {
        (0..self.block_count()).flat_map(|block| self.entries_of_block(block))
    }

    pub(super) fn entries_of_block(&self, block: usize) -> impl Iterator<Item = (&Listed, &[Jump])> {
        let block = &self.blocks[block];
        block.entries.iter().map(|entry| (entry, block.hints_of(entry)))
    }

    /// The number and the entry of a position's canonical form.
    #[inline]
    pub(super) fn find(&self, position: Position) -> Option<(usize, &Listed)> {
        let canonical = self.rules.symmetries.canonical(position).0;
        let entry = |number: u32| &self.blocks[number as usize / BLOCK].entries[number as usize % BLOCK];
        let &number = self.numbers.find(hash(canonical), |&number| entry(number).position == canonical)?;
        Some((number as usize, entry(number)))
    }

    /// The figures of any image of a position, with the hints turned to suit it.
    pub(super) fn get(&self, position: Position) -> Option<WinnablePosition> {
        let ((number, entry), (_, symmetry)) =
            (self.find(position)?, self.rules.symmetries.canonical(position));
        let row = self.row(number / BLOCK, entry);
        let hints = self
            .rules
            .legal_jumps(position)
            .filter(|&jump| row.hints.contains(&symmetry.jump(jump)))
            .collect();
        Some(WinnablePosition { position, hints, ..row })
    }

    fn row(&self, block: usize, entry: &Listed) -> WinnablePosition {
        let Listed { position, wins, chance, .. } = *entry;
        WinnablePosition {
            position,
            images: self.rules.symmetries.orbit_size(position),
            wins,
            chance,
            legal_jumps: self.rules.legal_jumps(position).count(),
            hints: self.blocks[block].hints_of(entry).to_vec(),
        }
    }
}

impl EntryBlock {
    fn hints_of(&self, entry: &Listed) -> &[Jump] {
        &self.hints[entry.hints.start as usize..entry.hints.end as usize]
    }

    fn bytes(&self) -> u64 {
        (size_of_val(&*self.entries) + size_of_val(&*self.hints)) as u64
    }
}

#[inline]
fn hash(position: Position) -> u64 {
    Hashing::default().hash_one(position)
}
