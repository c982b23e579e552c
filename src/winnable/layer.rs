//! The winnable positions with one number of pegs, with their figures and hints.

use std::sync::Arc;

use super::directory::Directory;
use super::orbits::Key;
use super::rules::ListRules;
use crate::board::{Board, Goal, Holes, Jump, Position};
use crate::count::Count;
use crate::engine::planner::FoundLayer;
use crate::error::Result;
use crate::parallel;
use crate::resources::Context;

/// A thread takes this many positions at a time.
pub(super) const BLOCK: usize = 1024;
/// The children of this many positions are looked up together, so that their cache misses overlap.
const BATCH: usize = 64;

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
    /// The legal jumps after which the game can still be won, ordered by the hole left and then the hole reached.
    pub hints: Vec<Jump>,
}

/// The winnable positions with one number of pegs, in the order of their text.
pub struct WinnableLayer {
    rules: Arc<ListRules>,
    pegs: usize,
    /// One allocation for the whole layer, since each growth of WebAssembly's memory is slow.
    entries: Vec<Entry>,
    /// For each entry in turn, a bit for each of the board's jumps, in whole words. The bit of a hint is set.
    hints: Vec<u64>,
    directory: Directory,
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

/// The figures of one canonical form.
#[derive(Clone, Copy)]
#[repr(align(32))] // So that no entry straddles two cache lines.
pub(super) struct Entry {
    key: Key,
    wins: Count,
    pub chance: f64,
}

/// A legal jump from a position of a batch.
#[derive(Clone, Copy)]
struct Child {
    key: Key,
    /// The parent's place in its batch, and the jump's number in [`Board::jumps`].
    parent: u32,
    jump: u32,
    /// Its [guess](Directory::guess) in the layer below.
    guess: u32,
}

/// Sums the figures and finds the hints of a block of entries, from their children in the layer `below`.
///
/// Chances are added in the order of the jumps, so they have the same bits on any machine. A jump to a lost position
/// adds nothing, and only counts among the legal jumps.
fn sum_block(
    rules: &ListRules,
    entries: &mut [Entry],
    hints: &mut [u64],
    below: Option<&WinnableLayer>,
) -> Result<()> {
    let (words, mut children) = (rules.hint_words(), Vec::new());
    for (entries, hints) in entries.chunks_mut(BATCH).zip(hints.chunks_mut(words * BATCH)) {
        let mut legal_jumps = [0; BATCH];
        children.clear();
        for (parent, entry) in entries.iter().enumerate() {
            let (position, earlier) = (rules.orbits.position(entry.key), children.len());
            rules.orbits.for_each_child(position, rules.legal_jumps(position), |jump, key| {
                children.push(Child { key, parent: parent as u32, jump: jump as u32, guess: 0 });
            });
            legal_jumps[parent] = children.len() - earlier;
        }
        if let Some(below) = below {
            below.prefetch(&mut children);
            for &Child { key, parent, jump, .. } in &children {
                if let Some(child) = below.number_of(key).map(|number| below.entry(number)) {
                    let entry = &mut entries[parent as usize];
                    (entry.wins, entry.chance) = (entry.wins.plus(child.wins)?, entry.chance + child.chance);
                    hints[words * parent as usize + jump as usize / 64] |= 1 << (jump % 64);
                }
            }
        }
        for (entry, jumps) in entries.iter_mut().zip(legal_jumps) {
            // A winnable position with no legal jump is a win already.
            (entry.wins, entry.chance) =
                if jumps == 0 { (Count::ONE, 1.0) } else { (entry.wins, entry.chance / jumps as f64) };
        }
    }
    Ok(())
}

impl WinnableLayer {
    /// The memory that a layer keeps for each row.
    pub(super) fn row_bytes(rules: &ListRules) -> u64 {
        (size_of::<Entry>() + size_of::<u64>() * rules.hint_words() + Directory::BYTES_A_KEY) as u64
    }

    /// `below` is the layer with one peg fewer. The new layer's [`bytes`](Self::bytes) stay taken from the budget.
    pub(super) fn new(
        rules: &Arc<ListRules>,
        found: FoundLayer,
        below: Option<&Self>,
        context: &Context,
    ) -> Result<Self> {
        let (len, steps_a_position) = (found.positions.len(), found.steps_a_position);
        if len > Directory::MOST_KEYS {
            return Err(context.budget.exhausted());
        }
        let _held = context.hold(size_of_val(&*found.positions) as u64)?;
        context.budget.take(len as u64 * Self::row_bytes(rules))?;
        let mut keys: Vec<Key> = found.positions.into_iter().map(|position| position.0).collect();
        parallel::try_map(keys.chunks_mut(BLOCK), |keys| {
            keys.iter_mut().for_each(|key| *key = rules.orbits.key(Position(*key)));
            context.check_cancelled()
        })?;
        parallel::sort(&mut keys, &|| context.check_cancelled())?;
        let fill_directory = || {
            let mut directory = Directory::new(len);
            for (first, keys) in (0..).step_by(BLOCK).zip(keys.chunks(BLOCK)) {
                context.check_cancelled()?;
                (first..).zip(keys).for_each(|(number, &key)| directory.insert(key, number));
            }
            Result::Ok(directory)
        };
        let (mut entries, mut hints) = (Vec::with_capacity(len), vec![0; len * rules.hint_words()]);
        let fill_entries = || {
            for keys in keys.chunks(BLOCK) {
                context.check_cancelled()?;
                entries.extend(keys.iter().map(|&key| Entry { key, wins: Count::ZERO, chance: 0.0 }));
            }
            let blocks = entries.chunks_mut(BLOCK).zip(hints.chunks_mut(BLOCK * rules.hint_words()));
            parallel::try_map(blocks, |(entries, hints)| {
                context.advance((entries.len() as f64 * steps_a_position) as u64)?;
                sum_block(rules, entries, hints, below)
            })
        };
        let (filled, directory) = rayon::join(fill_entries, fill_directory);
        filled?;
        Ok(Self { rules: rules.clone(), pegs: found.pegs, entries, hints, directory: directory? })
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
        let tally =
            |block: usize| self.rules.tally(self.numbers_of(block).map(|number| self.position(number)));
        LayerSize::of_parts(self.pegs, &parallel::map(0..self.block_count(), tally))
    }

    /// One position for each set of images, in the order of their text.
    pub fn rows(&self) -> impl Iterator<Item = WinnablePosition> {
        (0..self.len()).filter(|&number| self.is_listed(number)).map(|number| self.row(number, Vec::new()))
    }

    pub(crate) fn block_count(&self) -> usize {
        self.len().div_ceil(BLOCK)
    }

    /// Shows the rows of one block to `visit`, with no allocation for each.
    pub(crate) fn visit_rows(&self, block: usize, mut visit: impl FnMut(&WinnablePosition)) {
        let mut hints = Vec::new();
        for number in self.numbers_of(block).filter(|&number| self.is_listed(number)) {
            let row = self.row(number, hints);
            visit(&row);
            hints = row.hints;
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.len() as u64 * Self::row_bytes(&self.rules)
    }

    /// The number of its entries, listed or not. They are numbered from 0, in the order of their text.
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn numbers_of(&self, block: usize) -> std::ops::Range<usize> {
        BLOCK * block..self.len().min(BLOCK * (block + 1))
    }

    #[inline]
    pub(super) fn entry(&self, number: usize) -> &Entry {
        &self.entries[number]
    }

    #[inline]
    pub(super) fn position(&self, number: usize) -> Position {
        self.rules.orbits.position(self.entry(number).key)
    }

    #[inline]
    pub(super) fn is_listed(&self, number: usize) -> bool {
        self.rules.is_listed(self.position(number))
    }

    #[inline]
    pub(super) fn hints(&self, number: usize) -> impl Iterator<Item = Jump> {
        let hints = &self.hints[number * self.rules.hint_words()..];
        let words = self.board().jumps().chunks(64).zip(hints);
        words.flat_map(|(jumps, &word)| Holes(word).iter().map(move |bit| jumps[bit.index()]))
    }

    /// The number of the entry of a position's canonical form.
    #[inline]
    pub(super) fn find(&self, position: Position) -> Option<usize> {
        self.number_of(self.rules.orbits.key(position))
    }

    /// The figures of any image of a position, with the hints turned to suit it.
    pub(super) fn get(&self, position: Position) -> Option<WinnablePosition> {
        let row = self.row(self.find(position)?, Vec::new());
        let (_, to_canonical) = self.rules.symmetries.canonical(position);
        let is_hint = |&jump: &Jump| row.hints.contains(&to_canonical.jump(jump));
        Some(WinnablePosition {
            position,
            hints: self.board().legal_jumps(position).filter(is_hint).collect(),
            ..row
        })
    }

    /// Brings the children's slots and entries into the cache, and drops most of the children that are lost. Each loop
    /// has no branch that depends on a load, so its cache misses overlap.
    fn prefetch(&self, children: &mut Vec<Child>) {
        children.iter_mut().for_each(|child| child.guess = self.directory.guess(child.key));
        let mut kept = 0;
        for place in 0..children.len() {
            let child = children[place];
            children[kept] = child;
            kept += usize::from(child.guess != 0);
        }
        children.truncate(kept);
        let len = self.len();
        let guessed_key = |child: &Child| self.entry((child.guess as usize).min(len) - 1).key;
        std::hint::black_box(children.iter().map(guessed_key).fold(0, Key::wrapping_add));
    }

    #[inline]
    fn number_of(&self, key: Key) -> Option<usize> {
        self.directory.find(key, |number| self.entry(number).key)
    }

    /// `hints` is memory to use again.
    #[inline]
    fn row(&self, number: usize, mut hints: Vec<Jump>) -> WinnablePosition {
        let (Entry { wins, chance, .. }, position) = (*self.entry(number), self.position(number));
        let (images, legal_jumps) = (self.rules.orbits.size(position), self.rules.legal_jump_count(position));
        hints.clear();
        self.hints(number).for_each(|hint| hints.push(hint));
        WinnablePosition { position, images, wins, chance, legal_jumps, hints }
    }
}
