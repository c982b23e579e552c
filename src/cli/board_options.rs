//! `--board`, for commands that take one board and for those that take several.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::exit::CliResult;
use crate::cli::shared::Cli;
use crate::{Board, Error, Labels};

#[derive(Args)]
pub struct BoardOption {
    /// A built-in board, or the path of a drawing
    #[arg(long, value_name = "BOARD", default_value = "triangle5")]
    board: PathBuf,
}

impl BoardOption {
    pub fn load(&self, cli: &Cli) -> CliResult<(Board, Labels)> {
        load_board(&self.board, cli)
    }

    /// The name or path as it was given.
    pub fn path(&self) -> &Path {
        &self.board
    }
}

#[derive(Args)]
pub struct BoardsOption {
    /// A built-in board, or the path of a drawing; list several to count each
    #[arg(long, value_name = "BOARD", num_args = 1.., default_value = "triangle5")]
    board: Vec<PathBuf>,
}

impl BoardsOption {
    /// Every board, in the order given. Their names must differ, since rows and folders are named for them.
    pub fn load(&self, cli: &Cli) -> CliResult<Vec<(Board, Labels)>> {
        let mut boards: Vec<(Board, Labels)> = Vec::new();
        for path in &self.board {
            let (board, labels) = load_board(path, cli)?;
            let name = board.name();
            // Some file systems ignore case.
            if boards.iter().any(|(other, _)| other.name().to_lowercase() == name.to_lowercase()) {
                let fault = format!("two boards are named {name}");
                return Err(Error::input(fault)
                    .advise("give each board once")
                    .advise("rename a file")
                    .into());
            }
            boards.push((board, labels));
        }
        Ok(boards)
    }

    /// The names or paths as they were given.
    pub fn paths(&self) -> &[PathBuf] {
        &self.board
    }
}

fn load_board(path: &Path, cli: &Cli) -> CliResult<(Board, Labels)> {
    let board = Board::load(path)?;
    let labels = board.labels(cli.labelling)?;
    if let Some(note) = board.note() {
        cli.note(format!("{}: {note}", path.display()));
    }
    Ok((board, labels))
}
