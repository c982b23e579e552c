//! What the engines share.

pub(super) mod costs;
pub(super) mod figures;
pub(crate) mod frontier;
pub(super) mod moves;
pub(super) mod origin;
pub(super) mod player;
pub(super) mod probe;
pub(crate) mod random_game;
pub(super) mod simd;
pub(crate) mod ties;
pub(super) mod winnable;
pub(super) mod winnable_share;
