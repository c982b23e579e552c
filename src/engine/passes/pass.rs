//! The kinds of backward pass, and running one.

use std::fmt::{self, Display};

use crate::engine::sweep::{Ascent, Counted, Layers};
use crate::error::Result;

/// One sweep through a position class. Passes are independent of each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Games, wins and chances at once.
    Full,
    /// Games in single precision, which bounds the exact counts.
    Bound,
    Residue(Counted, u32),
    DoubleChance,
    SingleChance,
}

/// What a pass found for each start: integers, and doubles as their bits.
pub type Figures = Vec<Vec<u128>>;

impl Pass {
    /// The numbers that it finds for a start.
    pub fn width(self) -> usize {
        if self == Self::Full { 3 } else { 1 }
    }

    pub fn run(self, ascent: &Ascent, layers: &mut Layers) -> Result<Figures> {
        let doubles =
            |values: Vec<f64>| values.into_iter().map(|value| vec![value.to_bits().into()]).collect();
        Ok(match self {
            Self::Full => {
                let scores = ascent.scores(layers)?.into_iter();
                scores.map(|score| vec![score.games.0, score.wins.0, score.chance.to_bits().into()]).collect()
            }
            Self::Bound => doubles(ascent.rough_games(layers)?),
            Self::Residue(counted, prime) => ascent
                .residues(layers, counted, prime)?
                .into_iter()
                .map(|residue| vec![residue.into()])
                .collect(),
            Self::DoubleChance => doubles(ascent.chances::<f64>(layers)?),
            Self::SingleChance => doubles(ascent.chances::<f32>(layers)?),
        })
    }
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
            Self::Bound => write!(f, "bound"),
            Self::Residue(Counted::Games, prime) => write!(f, "games-mod-{prime}"),
            Self::Residue(Counted::Wins, prime) => write!(f, "wins-mod-{prime}"),
            Self::DoubleChance => write!(f, "chance-double"),
            Self::SingleChance => write!(f, "chance-single"),
        }
    }
}
