//! The options that set up a position.

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use crate::cli::board_options::BoardOption;
use crate::cli::commands::input::{TextOrFile, holes_not_file, reader};
use crate::cli::exit::CliResult;
use crate::cli::shared::Cli;
use crate::message::{Setting, message};
use crate::notation::Reader;
use crate::{Board, Game, Labels, Position};

#[derive(Args)]
#[command(next_help_heading = "The position", group = ArgGroup::new("given"))]
pub struct SetupOptions {
    #[command(flatten)]
    pub board: BoardOption,
    /// The one empty hole of a full board, or "centre" [default: as the board file shows, or else the first hole]
    #[arg(long, value_name = "HOLE", group = "given")]
    start: Option<String>,
    /// A drawing such as ./xx/xxx/xxxx/xxxxx, a bit mask, a file of either, or - for standard input
    #[arg(long, value_name = "TEXT", group = "given", allow_hyphen_values = true)]
    position: Option<TextOrFile>,
    /// The holes that have pegs, such as 1,7,8
    #[arg(long, value_name = "HOLES", group = "given")]
    pegs: Option<String>,
    /// The holes that are empty
    #[arg(long, value_name = "HOLES", group = "given")]
    empty: Option<String>,
    /// The mark that is a peg in a drawing [default: inferred from the drawing]
    #[arg(long, value_name = "CHAR")]
    pub peg: Option<char>,
    /// Jumps to play first, such as "4>1 6>4", a file of them, or - for standard input
    #[arg(long, value_name = "JUMPS", allow_hyphen_values = true)]
    moves: Option<TextOrFile>,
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
        let listed = |option, text: &str| holes_not_file(option, text, |text| reader.holes(text));
        let start = if let Some(position) = &self.position {
            position.read("--position", |text| reader.position(text))?
        } else if let Some(pegs) = &self.pegs {
            listed("--pegs", pegs)?.into()
        } else if let Some(empty) = &self.empty {
            (board.holes() - listed("--empty", empty)?).into()
        } else if let Some(start) = &self.start {
            board.start(holes_not_file("--start", start, |text| reader.hole(text))?)
        } else if let Some(Ok(saved)) =
            self.moves.as_ref().map(|it| it.read("--moves", |text| reader.saved_start(text)))
        {
            saved
        } else {
            default_start(&board, &labels, reader, cli)?
        };
        let unplayed = reader.game(start, "")?;
        let game = match &self.moves {
            Some(moves) => moves.read("--moves", |text| reader.game(start, text))?,
            None => unplayed,
        };
        let inputs = self.position.iter().chain(&self.moves).map(|input| input.path().to_owned());
        let inputs = inputs.chain([self.board.path().to_owned()]).collect();
        Ok(Setup { board, labels, game, inputs, peg: self.peg })
    }
}

/// The position that the board's file shows, or else the first hole empty.
fn default_start(board: &Board, labels: &Labels, reader: Reader, cli: &Cli) -> CliResult<Position> {
    let refusal = |error: crate::Error| {
        error.within(board.name()).advise(message!["or set the position with ", Setting::Start])
    };
    let Some(drawn) = reader.drawn_position().map_err(refusal)? else {
        return Ok(board.start(board.hole(1)?));
    };
    let choice = match board.holes() - drawn.pegs() {
        empty if empty.len() == 1 => format!("the start, hole {}", labels.list(empty)),
        _ => format!("the position, {}", board.notation(drawn)),
    };
    cli.note(format!("the board's drawing chose {choice}; --start or --position gives another"));
    Ok(drawn)
}

impl Setup {
    pub fn position(&self) -> Position {
        self.game.end()
    }

    pub fn reader(&self) -> Reader<'_> {
        reader(&self.board, &self.labels, self.peg)
    }
}
