//! Holes, jumps and positions.

use std::fmt::{self, Display};
use std::ops::{BitAnd, BitOr, BitXor, Sub};

use super::Pattern;
use crate::io::table::Cell;

/// A hole of a board. Holes are numbered from 1 in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hole(u8);

impl Hole {
    /// The hole's number, from 1.
    pub fn number(self) -> usize {
        self.index() + 1
    }

    #[inline]
    pub(crate) fn from_index(index: usize) -> Self {
        debug_assert!(index < 64);
        Self(index as u8)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub(crate) fn bit(self) -> u64 {
        1 << self.0
    }
}

impl Display for Hole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl From<Hole> for Cell {
    fn from(hole: Hole) -> Self {
        hole.number().into()
    }
}

impl fmt::Debug for Hole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "hole {self}")
    }
}

/// A set of holes. They come in rising order, and print with spaces between: `1 11 15`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Holes(pub(crate) u64);

impl Holes {
    /// The number of holes.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether a hole is among them.
    #[inline]
    pub fn contains(self, hole: Hole) -> bool {
        self.0 & hole.bit() != 0
    }

    /// Whether every one of them is among the others.
    #[inline]
    pub fn is_subset(self, others: Self) -> bool {
        (self - others).is_empty()
    }

    /// The lowest of them.
    #[inline]
    pub fn first(self) -> Option<Hole> {
        self.iter().next()
    }

    /// The holes, from the lowest up.
    #[inline]
    pub fn iter(self) -> HolesIter {
        HolesIter(self.0)
    }
}

/// The holes in either set.
impl BitOr for Holes {
    type Output = Self;

    #[inline]
    fn bitor(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }
}

/// The holes in both sets.
impl BitAnd for Holes {
    type Output = Self;

    #[inline]
    fn bitand(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }
}

/// The holes in one set or the other, but not both.
impl BitXor for Holes {
    type Output = Self;

    #[inline]
    fn bitxor(self, others: Self) -> Self {
        Self(self.0 ^ others.0)
    }
}

/// The holes in the first set but not the second.
impl Sub for Holes {
    type Output = Self;

    #[inline]
    fn sub(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }
}

impl From<Hole> for Holes {
    #[inline]
    fn from(hole: Hole) -> Self {
        Self(hole.bit())
    }
}

impl IntoIterator for Holes {
    type Item = Hole;
    type IntoIter = HolesIter;

    #[inline]
    fn into_iter(self) -> HolesIter {
        self.iter()
    }
}

/// The iterator over [`Holes`].
#[derive(Clone, Debug)]
pub struct HolesIter(u64);

impl Iterator for HolesIter {
    type Item = Hole;

    #[inline]
    fn next(&mut self) -> Option<Hole> {
        let lowest = (self.0 != 0).then(|| Hole(self.0.trailing_zeros() as u8));
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = Holes(self.0).len();
        (count, Some(count))
    }
}

impl ExactSizeIterator for HolesIter {}

impl FromIterator<Hole> for Holes {
    fn from_iter<I: IntoIterator<Item = Hole>>(holes: I) -> Self {
        Self(holes.into_iter().fold(0, |bits, hole| bits | hole.bit()))
    }
}

impl Display for Holes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(|hole| hole.to_string()).collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Debug for Holes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "holes [{self}]")
    }
}

/// A peg's hop over a neighbour, which it removes, into an empty hole. It prints as `4>1`.
///
/// Jumps are ordered by the hole that they leave, then by the one that they reach.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Jump {
    from: Hole,
    to: Hole,
    over: Hole,
}

impl Jump {
    pub(crate) fn new(from: Hole, over: Hole, to: Hole) -> Self {
        Self { from, to, over }
    }

    /// The hole that the peg leaves.
    pub fn from(self) -> Hole {
        self.from
    }

    /// The hole whose peg is removed.
    pub fn over(self) -> Hole {
        self.over
    }

    /// The hole where the peg lands.
    pub fn to(self) -> Hole {
        self.to
    }

    /// The two holes that must have pegs.
    #[inline]
    pub(crate) fn pegs(self) -> u64 {
        self.from.bit() | self.over.bit()
    }

    /// The positions where it is legal.
    pub(crate) fn legality(self) -> Pattern {
        Pattern { mask: self.flips(), want: self.pegs() }
    }

    /// The three holes that change.
    #[inline]
    pub(crate) fn flips(self) -> u64 {
        self.pegs() | self.to.bit()
    }
}

impl Display for Jump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}>{}", self.from, self.to)
    }
}

impl fmt::Debug for Jump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// The holes of a board that have pegs. [`Board::notation`](crate::Board::notation) writes it as text.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub(crate) u64);

impl Position {
    /// The position with a peg for each set bit. Bit 0 is hole 1.
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// A set bit for each peg. Bit 0 is hole 1.
    #[inline]
    pub fn bits(self) -> u64 {
        self.0
    }

    /// The number of pegs.
    #[inline]
    pub fn peg_count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether a hole has a peg.
    #[inline]
    pub fn has_peg(self, hole: Hole) -> bool {
        self.0 & hole.bit() != 0
    }

    /// The holes that have pegs.
    #[inline]
    pub fn pegs(self) -> Holes {
        Holes(self.0)
    }

    /// The position after a jump, if the jump is legal here.
    #[inline]
    pub fn after(self, jump: Jump) -> Option<Self> {
        (self.0 & jump.flips() == jump.pegs()).then(|| self.flipped(jump))
    }

    /// A key that sorts positions as their text does.
    pub(crate) fn text_order(self) -> u64 {
        self.0.reverse_bits()
    }

    pub(crate) fn from_text_order(key: u64) -> Self {
        Self(key.reverse_bits())
    }

    /// Plays a legal jump, or takes back the last one.
    #[inline]
    pub(crate) fn flipped(self, jump: Jump) -> Self {
        Self(self.0 ^ jump.flips())
    }
}

impl From<Holes> for Position {
    #[inline]
    fn from(pegs: Holes) -> Self {
        Self(pegs.0)
    }
}

impl FromIterator<Hole> for Position {
    fn from_iter<I: IntoIterator<Item = Hole>>(pegs: I) -> Self {
        Self(pegs.into_iter().collect::<Holes>().0)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "pegs [{}]", self.pegs())
    }
}
