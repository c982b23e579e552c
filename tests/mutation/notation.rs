//! Positions and jumps.
