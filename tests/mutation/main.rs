//! Seeded mutation tests: whatever a parser is given, it neither panics nor hangs.
//!
//! `PEGCOUNT_MUTATIONS` sets the number of inputs for each parser.

mod boards;
mod drawings;
#[path = "../support/mutator.rs"]
mod mutator;
mod notation;
mod padding;
mod tiles;
