//! The kinds of backward pass, and running one.

use std::fmt::{self, Display};

use super::residues::{Window, primes_for};
use crate::engine::sweep::{BackwardSweep, Counted, Store};
use crate::engine::work::Figures;
use crate::error::Result;

/// One sweep through a position class. Passes are independent of each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Games, wins and chances at once.
    Full,
    /// A count in single precision, which gives the leading digits of the exact one.
    Rough(Counted),
    Residue(Counted, u32),
    DoubleChance,
    SingleChance,
}

impl Pass {
    /// The numbers that it finds for a start.
    pub fn width(self) -> usize {
        if self == Self::Full { 3 } else { 1 }
    }

    /// About its time for each entry, on one core of a recent processor.
    pub fn seconds_per_entry(self) -> f64 {
        if self == Self::Full { 25e-9 } else { 5e-9 }
    }

    pub fn run(self, sweep: &BackwardSweep, store: &mut Store) -> Result<Figures> {
        let doubles =
            |values: Vec<f64>| values.into_iter().map(|value| vec![value.to_bits().into()]).collect();
        Ok(match self {
            Self::Full => {
                let scores = sweep.scores(store)?.into_iter();
                scores.map(|score| vec![score.games.0, score.wins.0, score.chance.to_bits().into()]).collect()
            }
            Self::Rough(counted) => doubles(sweep.rough_counts(store, counted)?),
            Self::Residue(counted, prime) => sweep
                .residues(store, counted, prime)?
                .into_iter()
                .map(|residue| vec![residue.into()])
                .collect(),
            Self::DoubleChance => doubles(sweep.chances::<f64>(store)?),
            Self::SingleChance => doubles(sweep.chances::<f32>(store)?),
        })
    }
}

/// The passes that give the exact count in a window. There are none if it is too large for any count.
pub fn residue_passes(counted: Counted, window: Window) -> impl Iterator<Item = Pass> {
    primes_for(&[window]).unwrap_or_default().iter().map(move |&prime| Pass::Residue(counted, prime))
}

/// A double among the figures.
pub fn double(bits: u128) -> f64 {
    f64::from_bits(bits as u64)
}

/// Its name in a work folder.
impl Display for Pass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Full => write!(f, "full"),
            Self::Rough(Counted::Games) => write!(f, "bound"),
            Self::Rough(Counted::Wins) => write!(f, "wins-bound"),
            Self::Residue(Counted::Games, prime) => write!(f, "games-mod-{prime}"),
            Self::Residue(Counted::Wins, prime) => write!(f, "wins-mod-{prime}"),
            Self::DoubleChance => write!(f, "chance-double"),
            Self::SingleChance => write!(f, "chance-single"),
        }
    }
}
