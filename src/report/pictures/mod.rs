//! The board as a picture, shaded by how hard each start is.

pub(super) mod heat_map;
pub(super) mod scene;
pub(super) mod shades;
