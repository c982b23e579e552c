//! The tiles, sorted into groups that a search need not tell apart.
//!
//! Tiles of one *kind* are the same in every way, so swapping them makes no new solution. A *group*
//! is tiles that fit in the same places, such as those that differ only in a face that no rule looks
//! at. A search finds *layouts*, which say what group lies in each cell and how it is turned; a layout
//! stands for one solution for each way to deal every group's kinds to its cells.

use std::array;

use super::grid::turned;
use super::names::Edge;
use super::puzzle::{Puzzle, Tile};

/// A tile turned one way, as far as the rules can see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pose {
    pub edges: [Edge; 4],
    /// The face, if the Latin rule forbids it to repeat in a row or a column.
    pub face: Option<u16>,
}

pub(super) struct TileGroup {
    pub poses: Vec<Pose>,
    pub members: Vec<Member>,
}

pub(super) struct Member {
    pub tile: usize,
    /// The first tile that is the same as this one in every way.
    pub kind: usize,
    /// The quarter turns that give each pose of the group.
    pub turns: Vec<usize>,
}

/// For each cell in reading order, a group and one of its poses.
pub(super) type Layout = Vec<(usize, usize)>;

pub(super) struct Stock {
    pub groups: Vec<TileGroup>,
}

impl Stock {
    /// Sorts the tiles into as few groups as the rules allow.
    pub fn of(puzzle: &Puzzle) -> Self {
        Self::sort(puzzle, false)
    }

    /// A group for each kind, with every edge in view, so that a layout is a solution.
    pub fn by_kind(puzzle: &Puzzle) -> Self {
        Self::sort(puzzle, true)
    }

    fn sort(puzzle: &Puzzle, by_kind: bool) -> Self {
        let mut groups: Vec<TileGroup> = Vec::new();
        let identity =
            |tile: &Tile| (tile.face, distinct_turns(puzzle, tile).into_iter().min().map(|way| way.0));
        let identities: Vec<_> = puzzle.tiles.iter().map(identity).collect();
        for (index, tile) in puzzle.tiles.iter().enumerate() {
            let kind = identities.iter().position(|other| *other == identities[index]).unwrap_or(index);
            let face = (puzzle.rules.latin && puzzle.sharing_face(tile) > 1).then_some(tile.face);
            let in_view = |side| by_kind || puzzle.grid.length_towards(side) > 1;
            let pose = |edges: [Edge; 4]| Pose {
                edges: array::from_fn(|side| if in_view(side) { edges[side] } else { Edge::UNSEEN }),
                face,
            };
            let mut ways = distinct_turns(puzzle, tile);
            ways.sort_by_key(|&(edges, _)| (pose(edges), edges));
            let (poses, turns): (Vec<_>, _) = ways.iter().map(|&(edges, turns)| (pose(edges), turns)).unzip();
            let member = Member { tile: index, kind, turns };
            let takes_it =
                |group: &TileGroup| group.poses == poses && (!by_kind || group.members[0].kind == kind);
            match groups.iter().position(takes_it) {
                Some(group) => groups[group].members.push(member),
                None => groups.push(TileGroup { poses, members: vec![member] }),
            }
        }
        Self { groups }
    }

    /// The number of solutions that a layout stands for, unless it overflows.
    pub fn deals(&self) -> Option<u128> {
        let mut deals = 1_u128;
        for TileGroup { members, .. } in &self.groups {
            // A multinomial coefficient, a member at a time. Dividing first keeps it from overflowing early.
            for (index, member) in members.iter().enumerate() {
                let all = index as u128 + 1;
                let alike =
                    members[..=index].iter().filter(|other| other.kind == member.kind).count() as u128;
                deals = (deals / alike).checked_mul(all)?.checked_add(deals % alike * all / alike)?;
            }
        }
        Some(deals)
    }
}

/// Each different way that a tile's edges can lie, with the fewest quarter turns that give it.
fn distinct_turns(puzzle: &Puzzle, tile: &Tile) -> Vec<([Edge; 4], usize)> {
    let is_new =
        |&turns: &usize| turns == 0 || puzzle.rules.rotate && turned(tile.edges, turns) != tile.edges;
    (0..4).take_while(is_new).map(|turns| (turned(tile.edges, turns), turns)).collect()
}
