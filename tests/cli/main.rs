//! Tests of the program, a file for each command.

mod boards;
#[cfg(target_os = "linux")]
mod budget;
mod docs;
mod figures;
mod files;
mod hardest;
mod harness;
mod large_boards;
mod lists;
mod manual;
mod memory;
mod output;
mod planning;
mod questions;
mod released_files;
mod report;
mod system;
mod tiles;
mod totals;
mod verify;
