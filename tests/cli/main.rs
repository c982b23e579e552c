//! Tests of the program, a file for each command.

#![allow(dead_code)] // Until every helper has its caller.

mod boards;
mod figures;
mod files;
mod hardest;
mod harness;
mod questions;
mod report;
mod tiles;
