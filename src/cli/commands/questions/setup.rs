//! The options that set up a position.

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use crate::cli::board_options::BoardOption;
use crate::cli::commands::input::{Argument, reader};
use crate::cli::exit::CliResult;
use crate::cli::shared::Cli;
use crate::notation::Reader;
use crate::setup::{ChosenBy, Opening, OptionReader, PositionOptions};
use crate::{Board, Game, Labels, Position};

#[derive(Args)]
#[command(next_help_heading = "The position", group = ArgGroup::new("given"))]
pub struct SetupOptions {
    #[command(flatten)]
    pub board: BoardOption,
    /// The one empty hole of a full board, or "centre" [default: as the board file shows, or else the first hole]
    #[arg(long, value_name = "HOLE", group = "given")]
    start: Option<Argument>,
    /// A drawing such as ./xx/xxx/xxxx/xxxxx, a bit mask, a file of either, or - for standard input
    #[arg(long, value_name = "TEXT", group = "given", allow_hyphen_values = true)]
    position: Option<Argument>,
    /// The holes that have pegs, such as 1,7,8
    #[arg(long, value_name = "HOLES", group = "given")]
    pegs: Option<Argument>,
    /// The holes that are empty
    #[arg(long, value_name = "HOLES", group = "given")]
    empty: Option<Argument>,
    /// The mark that is a peg in a drawing [default: inferred from the drawing]
    #[arg(long, value_name = "CHAR")]
    pub peg: Option<char>,
    /// Jumps to play first, such as "4>1 6>4", a file of them, or - for standard input
    #[arg(long, value_name = "JUMPS", allow_hyphen_values = true)]
    moves: Option<Argument>,
}

/// A board, and a game on it that ends at the position in question.
pub struct Setup {
    pub board: Board,
    pub labels: Labels,
    pub game: Game,
    /// The values that may have named files, which no output may replace.
    pub inputs: Vec<PathBuf>,
    pub peg: Option<char>,
}

impl SetupOptions {
    pub fn load(&self, cli: &Cli) -> CliResult<Setup> {
        let (board, labels) = self.board.load(cli)?;
        let Opening { game, chosen_by } =
            OptionReader::new(&board, &labels, self.peg).opening(&PositionOptions {
                start: self.start.clone(),
                position: self.position.clone(),
                pegs: self.pegs.clone().map(|holes| vec![holes]),
                empty: self.empty.clone().map(|holes| vec![holes]),
                moves: self.moves.clone(),
            })?;
        let note = match chosen_by {
            ChosenBy::Options => None,
            ChosenBy::Drawing => Some(drawing_note(&board, &labels, game.first_position())),
            ChosenBy::Default => board.gap_note(),
        };
        note.into_iter().for_each(|note| cli.note(note));
        let inputs = self.position.iter().chain(&self.moves).map(|input| input.path().to_owned());
        let inputs = inputs.chain([self.board.path().to_owned()]).collect();
        Ok(Setup { board, labels, game, inputs, peg: self.peg })
    }
}

fn drawing_note(board: &Board, labels: &Labels, drawn: Position) -> String {
    let choice = match board.holes() - drawn.pegs() {
        empty if empty.len() == 1 => format!("the start, hole {}", labels.list(empty)),
        _ => format!("the position, {}", board.notation(drawn)),
    };
    format!("the board's drawing chose {choice}; --start or --position gives another")
}

impl Setup {
    pub fn position(&self) -> Position {
        self.game.end()
    }

    pub fn reader(&self) -> Reader<'_> {
        reader(&self.board, &self.labels, self.peg)
    }
}
