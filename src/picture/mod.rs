//! Boards as SVG.
