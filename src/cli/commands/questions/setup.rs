//! The options that set up a position.

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use crate::cli::board_options::BoardOption;
use crate::cli::commands::input::{blame, reader, text_or_file};
use crate::cli::exit::CliResult;
use crate::cli::shared::Cli;
use crate::notation::Reader;
use crate::{Board, Game, Labels, Position};

#[derive(Args)]
#[command(next_help_heading = "The position", group = ArgGroup::new("given"))]
pub struct SetupOptions {
    #[command(flatten)]
    pub board: BoardOption,
    /// The one empty hole of a full board [default: as the board file shows, or else the first hole]
    #[arg(long, value_name = "HOLE", group = "given")]
    start: Option<String>,
    /// A drawing such as ./xx/xxx/xxxx/xxxxx, a bit mask, a file of either, or - for standard input
    #[arg(long, value_name = "TEXT", group = "given", allow_hyphen_values = true)]
    position: Option<String>,
    /// The holes that have pegs, such as 1,7,8
    #[arg(long, value_name = "HOLES", group = "given")]
    pegs: Option<String>,
    /// The holes that are empty
    #[arg(long, value_name = "HOLES", group = "given")]
    empty: Option<String>,
    /// The mark that is a peg in a drawing [default: the marks tell]
    #[arg(long, value_name = "CHAR")]
    peg: Option<char>,
    /// Jumps to play first, such as "4>1 6>4", a file of them, or - for standard input
    #[arg(long, value_name = "JUMPS", allow_hyphen_values = true)]
    moves: Option<String>,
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
        let reader = reader(&board, &labels, self.peg);
        let listed = |option, text| reader.holes(text).map_err(blame(option));
        let start = if let Some(text) = &self.position {
            text_or_file("--position", text, |text| reader.position_to_play(text))?
        } else if let Some(pegs) = &self.pegs {
            listed("--pegs", pegs)?.into()
        } else if let Some(empty) = &self.empty {
            (board.holes() - listed("--empty", empty)?).into()
        } else if let Some(start) = &self.start {
            board.start(reader.hole(start).map_err(blame("--start"))?)
        } else {
            default_start(&board, &labels, reader, cli)?
        };
        let unplayed = reader.game(start, "")?;
        let game = match &self.moves {
            Some(moves) => text_or_file("--moves", moves, |text| reader.game(start, text))?,
            None => unplayed,
        };
        let inputs = self.position.iter().chain(&self.moves).map(PathBuf::from);
        let inputs = inputs.chain([self.board.path().to_owned()]).collect();
        Ok(Setup { board, labels, game, inputs, peg: self.peg })
    }
}

/// The position that the board's file shows, or else the first hole empty.
fn default_start(board: &Board, labels: &Labels, reader: Reader, cli: &Cli) -> CliResult<Position> {
    let first = board.hole(1)?;
    let (position, note) = match reader.drawn_position() {
        Ok(None) => return Ok(board.start(first)),
        Ok(Some(drawn)) => match board.holes() - drawn.pegs() {
            empty if empty.len() == 1 => (drawn, format!("chose the start, hole {}", labels.list(empty))),
            _ => (drawn, format!("chose the position, {}", board.notation(drawn))),
        },
        Err(_) => {
            let first_label = labels.name(first);
            (
                board.start(first),
                format!(
                    "has several marks, and only --peg can say which is a peg, so the start is hole {first_label}"
                ),
            )
        }
    };
    cli.note(format!("the board's drawing {note}; --start or --position gives another"));
    Ok(position)
}

impl Setup {
    pub fn position(&self) -> Position {
        self.game.end()
    }

    pub fn reader(&self) -> Reader<'_> {
        reader(&self.board, &self.labels, self.peg)
    }
}
