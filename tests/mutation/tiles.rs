//! Tile files.
