//! The kinds of backward pass, and running one.

use std::fmt::{self, Display};

use super::residues::{Window, primes_for, spares};
use crate::engine::common::costs::{FULL_BACKWARD_NANOS, NARROW_BACKWARD_NANOS};
use crate::engine::sweep::{BackwardSweep, Store, Summand};
use crate::error::Result;

/// One sweep through a position class. Passes are independent of each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Games, wins and chances at once.
    Full,
    /// A count in single precision, which gives the leading digits of the exact one.
    Rough(Summand),
    Residue(Summand, u32),
    DoubleChance,
    SingleChance,
}

impl Pass {
    /// How many numbers the pass gives for each origin.
    pub fn width(self) -> usize {
        if self == Self::Full { 3 } else { 1 }
    }

    pub fn nanos_per_entry(self) -> u64 {
        if self == Self::Full { FULL_BACKWARD_NANOS } else { NARROW_BACKWARD_NANOS }
    }

    /// Runs the pass, and returns [`width`](Self::width) numbers for each origin in turn. A double is given as its
    /// bits.
    pub fn run(self, sweep: &BackwardSweep, store: &mut Store) -> Result<Vec<u128>> {
        let doubles = |values: Vec<f64>| values.into_iter().map(|value| value.to_bits().into()).collect();
        Ok(match self {
            Self::Full => {
                let scores = sweep.scores(store)?.into_iter();
                scores
                    .flat_map(|score| [score.games.0, score.wins.0, score.chance.to_bits().into()])
                    .collect()
            }
            Self::Rough(summand) => doubles(sweep.rough_counts(store, summand)?),
            Self::Residue(summand, prime) => {
                sweep.residues(store, summand, prime)?.into_iter().map(u128::from).collect()
            }
            Self::DoubleChance => doubles(sweep.chances::<f64>(store)?),
            Self::SingleChance => doubles(sweep.chances::<f32>(store)?),
        })
    }
}

/// The residue passes needed to pin down counts that lie in these windows. The last is the *spare*: a pass modulo
/// one more prime, which only checks the others. Returns none if a count is too large to hold.
pub fn residue_passes(counts: &[(Summand, &[Window])]) -> Vec<Pass> {
    let Ok(primes) = counts.iter().map(|(_, windows)| primes_for(windows)).collect::<Result<Vec<_>>>() else {
        return Vec::new();
    };
    let each = counts
        .iter()
        .zip(&primes)
        .flat_map(|(&(summand, _), primes)| primes.iter().map(move |&it| Pass::Residue(summand, it)));
    each.chain([Pass::Residue(checked_by_spare(counts), spares(&primes)[0])]).collect()
}

/// What the spare pass counts. If both games and wins are wanted, it counts their sum, and so checks both at once.
pub fn checked_by_spare(counts: &[(Summand, &[Window])]) -> Summand {
    if let [(summand, _)] = counts { *summand } else { Summand::Both }
}

/// A double from its bits.
pub fn double(bits: u128) -> f64 {
    f64::from_bits(bits as u64)
}

/// The name under which a pass is saved in a work folder.
impl Display for Pass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |summand: &Summand| match summand {
            Summand::Games => "games",
            Summand::Wins => "wins",
            Summand::Both => "both",
        };
        match self {
            Self::Full => write!(f, "full"),
            Self::Rough(Summand::Games) => write!(f, "bound"),
            Self::Rough(summand) => write!(f, "{}-bound", name(summand)),
            Self::Residue(summand, prime) => write!(f, "{}-mod-{prime}", name(summand)),
            Self::DoubleChance => write!(f, "chance-double"),
            Self::SingleChance => write!(f, "chance-single"),
        }
    }
}
