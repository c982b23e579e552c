//! Counting layouts without visiting them.
//!
//! The cells are filled one at a time, in every way at once. Two partial layouts that leave the same
//! tiles and show the same edges have the same futures, so a layer holds each such state once, with
//! the number of ways to reach it. Where many tiles are alike, that counts astronomical numbers
//! quickly. It also counts the layouts that a turn of the grid leaves unchanged, by filling one cell
//! of each orbit.

use std::collections::BTreeSet;
use std::hash::Hasher;

use hashbrown::HashTable;

use super::grid::{BOTTOM, RIGHT, opposite, turned};
use super::names::Edge;
use super::puzzle::Puzzle;
use super::stock::{Pose, Stock};
use crate::resources::hash::Mixer;

/// The parts of a pose are its sides, 0 to 3, and its face.
const FACE: usize = 4;
/// Few enough that the memory cannot grow far between two checks.
const STATES_PER_CHECK: u64 = 2048;

/// A side or the face of whatever is laid at a step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TilePart {
    step: usize,
    which: usize,
}

impl TilePart {
    /// The value of this part in a pose. A face is 0 if no rule looks at it.
    fn of(self, pose: &Pose) -> u16 {
        if self.which == FACE { pose.face.map_or(0, |face| face + 1) } else { pose.edges[self.which].0 }
    }

    /// Whether this part of a pose goes with the value of a part that it is tied to.
    fn agrees(self, pose: &Pose, other: u16) -> bool {
        let own = self.of(pose);
        if self.which == FACE { own == 0 || own != other } else { Edge(own).mate() == Edge(other) }
    }
}

/// How far a count has come, for the caller to judge whether it should go on.
pub(super) struct Effort {
    /// The states made so far.
    pub states: u64,
    /// The partial layouts for which a state of the last full layer stands, on average.
    pub gain: f64,
    pub bytes: u64,
}

/// The layouts that a turn of the grid by 1, 2 or 4 quarters leaves unchanged; 4 leaves them all.
/// It is `u128::MAX` if the count is at least that large, and `None` if `go_on` stopped it.
pub(super) fn count(
    puzzle: &Puzzle,
    stock: &Stock,
    turns: usize,
    mut go_on: impl FnMut(Effort) -> bool,
) -> Option<u128> {
    let orbit = 4 / turns;
    let has_centre = orbit > 1 && puzzle.grid.cells() % 2 == 1;
    let sizes = || stock.groups.iter().map(|group| group.members.len());
    // The cells that turn into each other need equal tiles, so only the centre can take a tile left over.
    if sizes().map(|size| size % orbit).sum::<usize>() != usize::from(has_centre) {
        return Some(0);
    }
    let (cells, ties) = orbits(puzzle, stock, turns);
    let mut layer = States::new(stock.groups.len());
    layer.add(&sizes().map(|size| (size / orbit) as u16).collect::<Vec<_>>(), 1);
    let (mut shown, mut states, mut checked) = (Vec::new(), 0, 0);
    for (index, &cell) in cells.iter().enumerate() {
        let step = Transition::new(index, &ties, &mut shown);
        let is_centre = has_centre && cell == puzzle.grid.cells() / 2;
        let mut choices = Vec::new();
        for (group, size) in sizes().enumerate() {
            let suits_centre = |pose: &Pose| size % orbit == 1 && turned(pose.edges, turns) == pose.edges;
            let poses = stock.groups[group]
                .poses
                .iter()
                .filter(|pose| step.allows(pose) && (!is_centre || suits_centre(pose)));
            choices.extend(poses.map(|pose| (group, pose)));
        }
        let (mut next, mut child) = (States::new(stock.groups.len() + shown.len()), Vec::new());
        let gain = layer.ways.iter().map(|&ways| ways as f64).sum::<f64>() / layer.ways.len() as f64;
        for (number, (state, &ways)) in layer.states().zip(&layer.ways).enumerate() {
            let (left, values) = state.split_at(stock.groups.len());
            for &(group, pose) in &choices {
                if (is_centre || left[group] > 0) && step.fits(pose, values) {
                    child.clear();
                    child.extend_from_slice(left);
                    child[group] -= u16::from(!is_centre);
                    step.show(pose, values, &mut child);
                    next.add(&child, ways);
                    states += 1;
                }
            }
            if number % 256 == 0 || states > checked + STATES_PER_CHECK {
                checked = states;
                if !go_on(Effort { states, gain, bytes: layer.bytes() + next.bytes() }) {
                    return None;
                }
            }
        }
        layer = next;
    }
    Some(layer.ways.into_iter().fold(0, u128::saturating_add))
}

/// One cell of each orbit, in the order of filling, and the pairs of parts that must agree, earlier first.
fn orbits(puzzle: &Puzzle, stock: &Stock, turns: usize) -> (Vec<usize>, BTreeSet<(TilePart, TilePart)>) {
    let grid = puzzle.grid;
    // Filling along the shorter side leaves fewer edges open, and so fewer states.
    let order = if grid.columns <= grid.rows { grid.lines(RIGHT, BOTTOM) } else { grid.lines(BOTTOM, RIGHT) };
    let mut cells = Vec::new();
    // For each cell, the step that fills its orbit, and how far its tile is turned from that step's.
    let mut source = vec![None; grid.cells()];
    for cell in order {
        if source[cell].is_none() {
            for turned in (0..4).step_by(turns) {
                source[grid.turn(cell, turned)].get_or_insert((cells.len(), turned));
            }
            cells.push(cell);
        }
    }
    let part = |cell: usize, which: usize| {
        let (step, turned) = source[cell].unwrap_or_default();
        TilePart { step, which: if which == FACE { FACE } else { (which + 4 - turned) % 4 } }
    };
    let minds_faces = stock.groups.iter().any(|group| group.poses[0].face.is_some());
    let mut ties = BTreeSet::new();
    for cell in 0..grid.cells() {
        let touching = |side| Some((part(cell, side), part(grid.neighbour(cell, side)?, opposite(side))));
        let in_line = (0..cell).filter(|&other| minds_faces && grid.in_line(cell, other));
        let faces = in_line.map(|other| (part(cell, FACE), part(other, FACE)));
        ties.extend(
            [RIGHT, BOTTOM].into_iter().filter_map(touching).chain(faces).map(|(a, b)| (a.min(b), a.max(b))),
        );
    }
    (cells, ties)
}

/// How filling one cell reads and changes the values of the parts that a state shows.
struct Transition {
    /// Ties between two parts of the new tile, where it meets its own image.
    own_ties: Vec<(TilePart, TilePart)>,
    /// Ties from a shown value, by its place, to a part of the new tile.
    ties: Vec<(usize, TilePart)>,
    /// The places of the values that later steps still need.
    kept: Vec<usize>,
    /// The parts of the new tile that later steps need.
    added: Vec<TilePart>,
}

impl Transition {
    /// `shown` lists the parts whose values a state holds. It is changed to the list after this step.
    fn new(step: usize, all_ties: &BTreeSet<(TilePart, TilePart)>, shown: &mut Vec<TilePart>) -> Self {
        let due = || all_ties.iter().copied().filter(|(_, later)| later.step == step);
        let own_ties = due().filter(|(earlier, _)| earlier.step == step).collect();
        let ties =
            due().filter_map(|(earlier, later)| Some((shown.binary_search(&earlier).ok()?, later))).collect();
        let open = all_ties.iter().filter(|(earlier, later)| earlier.step <= step && step < later.step);
        let mut needed: Vec<TilePart> = open.map(|&(earlier, _)| earlier).collect();
        needed.dedup();
        let kept: Vec<usize> = needed.iter().filter_map(|part| shown.binary_search(part).ok()).collect();
        let added = needed[kept.len()..].to_vec();
        *shown = needed;
        Self { own_ties, ties, kept, added }
    }

    fn allows(&self, pose: &Pose) -> bool {
        self.own_ties.iter().all(|(a, b)| a.agrees(pose, b.of(pose)))
    }

    fn fits(&self, pose: &Pose, values: &[u16]) -> bool {
        self.ties.iter().all(|&(place, part)| part.agrees(pose, values[place]))
    }

    fn show(&self, pose: &Pose, values: &[u16], state: &mut Vec<u16>) {
        state.extend(self.kept.iter().map(|&place| values[place]));
        state.extend(self.added.iter().map(|part| part.of(pose)));
    }
}

/// One layer. Its states are equally long and stored end to end: how many tiles are left in each group, then the shown values.
struct States {
    length: usize,
    words: Vec<u16>,
    ways: Vec<u128>,
    index: HashTable<usize>,
}

impl States {
    fn new(length: usize) -> Self {
        Self { length, words: Vec::new(), ways: Vec::new(), index: HashTable::new() }
    }

    fn states(&self) -> impl Iterator<Item = &[u16]> {
        self.words.chunks_exact(self.length)
    }

    /// The sum saturates instead of failing, since this state may lead to no layout.
    fn add(&mut self, state: &[u16], ways: u128) {
        let stored = |&number: &usize| &self.words[number * self.length..][..self.length];
        let entry =
            self.index.entry(hash(state), |number| stored(number) == state, |number| hash(stored(number)));
        let number = *entry.or_insert(self.ways.len()).get();
        if number == self.ways.len() {
            self.words.extend_from_slice(state);
            self.ways.push(0);
        }
        self.ways[number] = self.ways[number].saturating_add(ways);
    }

    /// The memory that it would take after its next growth.
    fn bytes(&self) -> u64 {
        2 * (size_of_val(&self.words[..]) + size_of_val(&self.ways[..]) + self.index.allocation_size()) as u64
    }
}

fn hash(state: &[u16]) -> u64 {
    let mut mixer = Mixer::default();
    for words in state.chunks(4) {
        mixer.write_u64(words.iter().fold(0, |packed, &word| packed << 16 | u64::from(word)));
    }
    mixer.finish()
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg64Mcg;
    use rand_pcg::rand_core::Rng;

    use super::*;
    use crate::Resources;
    use crate::resources::Context;
    use crate::tiles::{Rules, engine};

    /// Layers replace only a long search, so the tests against brute force never reach them.
    #[test]
    fn layers_agree_with_the_search() {
        let (mut random, mut solvable) = (Pcg64Mcg::new(6), 0);
        let context = Context::new(Resources::default());
        for case in 0..200 {
            let (rows, columns) = [(1, 5), (4, 1), (2, 3), (3, 2), (3, 3)][case % 5];
            let names = [["a", "a", "b"], ["a", "-a", "b"]][case / 5 % 2];
            let mut text = "face,top,right,bottom,left".to_owned();
            for tile in 0..rows * columns {
                let edges = [(); 4].map(|()| names[random.next_u32() as usize % 3]);
                text += &format!("\n{},{}", tile % 4, edges.join(","));
            }
            let rules = Rules::default().size(rows, columns).latin(case / 10 % 2 == 1);
            let puzzle =
                Puzzle::from_csv("case", &text, rules.rotate(case / 20 % 2 == 1 && rows * columns < 9))
                    .unwrap();
            let stock = Stock::of(&puzzle);
            let (searched, _) = engine::tuned(&puzzle, &stock, &context).unwrap().count(&context);
            assert_eq!(count(&puzzle, &stock, 4, |_| true), Some(searched), "{puzzle:?}");
            solvable += usize::from(searched > 0);
        }
        assert!(solvable > 50, "only {solvable} cases have a solution");
    }
}
