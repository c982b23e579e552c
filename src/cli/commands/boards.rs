//! `pegcount boards`

use clap::Args;

use crate::cli::exit::{Answer, CliResult};
use crate::cli::shared::Cli;
use crate::{Board, Cell, Table};

/// List the built-in boards
#[derive(Args)]
#[command(after_help = "Examples:\n  pegcount boards\n  pegcount boards --format csv")]
pub struct Boards {}

impl Boards {
    pub fn run(self, cli: &Cli) -> CliResult {
        let row = |board: Board| -> Vec<Cell> {
            let (holes, jumps, symmetries) =
                (board.hole_count(), board.jumps().len(), board.symmetry_count());
            vec![
                board.name().into(),
                board.lattice_name().into(),
                holes.into(),
                jumps.into(),
                symmetries.into(),
            ]
        };
        let rows = Board::builtin_names().map(|name| Board::load(name).map(row)).collect::<Result<_, _>>()?;
        let table = Table::new(&["board", "lattice", "holes", "jumps", "symmetries"], rows);
        cli.screen.table(&table, cli.format)?;
        Ok(Answer::Yes)
    }
}
