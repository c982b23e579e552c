//! Edge-matching tile puzzles.
