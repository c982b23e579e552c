//! The kinds of backward pass, and running one.

use std::fmt::{self, Display};

use super::residues::{Window, primes_for, spares};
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

/// The passes that give the exact counts in these windows, the spare last. There are none if a window is too large
/// for any count.
pub fn residue_passes(counts: &[(Counted, &[Window])]) -> Vec<Pass> {
    let Ok(primes) = counts.iter().map(|(_, windows)| primes_for(windows)).collect::<Result<Vec<_>>>() else {
        return Vec::new();
    };
    let each = counts
        .iter()
        .zip(&primes)
        .flat_map(|(&(counted, _), primes)| primes.iter().map(move |&it| Pass::Residue(counted, it)));
    each.chain([Pass::Residue(checked_by_spare(counts), spares(&primes)[0])]).collect()
}

/// What the spare pass counts: the sum of the counts that it checks.
pub fn checked_by_spare(counts: &[(Counted, &[Window])]) -> Counted {
    if let [(counted, _)] = counts { *counted } else { Counted::Both }
}

/// A double among the figures.
pub fn double(bits: u128) -> f64 {
    f64::from_bits(bits as u64)
}

/// Its name in a work folder.
impl Display for Pass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |counted: &Counted| match counted {
            Counted::Games => "games",
            Counted::Wins => "wins",
            Counted::Both => "both",
        };
        match self {
            Self::Full => write!(f, "full"),
            Self::Rough(Counted::Games) => write!(f, "bound"),
            Self::Rough(counted) => write!(f, "{}-bound", name(counted)),
            Self::Residue(counted, prime) => write!(f, "{}-mod-{prime}", name(counted)),
            Self::DoubleChance => write!(f, "chance-double"),
            Self::SingleChance => write!(f, "chance-single"),
        }
    }
}
