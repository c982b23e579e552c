//! Backward passes, each of which serves a whole position class, and exact counts from their residues.

mod group;
mod pass;
pub mod residues;

pub use self::group::StartGroup;
pub use self::pass::{Pass, checked_by_spare, double, residue_passes};
