//! The options that save a game as a picture.

use std::path::{Path, PathBuf};

use clap::Args;

use super::setup::Setup;
use crate::cli::commands::input::svg_path;
use crate::cli::exit::CliResult;
use crate::cli::shared::Cli;
use crate::io::paths::{check_distinct, check_replaceable};
use crate::io::saving::{Kind, save_file};
use crate::{Game, picture};

#[derive(Args)]
pub struct SvgOptions {
    /// Also save it as an SVG picture; - prints the picture alone
    #[arg(long, value_name = "FILE", value_parser = svg_path())]
    svg: Option<PathBuf>,
    /// Make the picture black and white, with a frame for each move
    #[arg(long, requires = "svg")]
    plain: bool,
}

impl SvgOptions {
    /// Whether the picture is printed in place of the answer.
    pub fn is_whole_answer(&self) -> bool {
        self.svg.as_deref() == Some(Path::new("-"))
    }

    /// Refuses a file that cannot take the picture. Call it before any search.
    pub fn check<'a>(&'a self, inputs: impl IntoIterator<Item = &'a Path>) -> CliResult<()> {
        let Some(path) = self.svg.as_deref().filter(|_| !self.is_whole_answer()) else { return Ok(()) };
        check_distinct(inputs, [path])?;
        Ok(check_replaceable(path)?)
    }

    pub fn save_game(&self, setup: &Setup, game: &Game, cli: &Cli) -> CliResult<()> {
        let draw = if self.plain { picture::plain_svg } else { picture::svg };
        self.save(|| draw(&setup.board, &setup.labels, game), cli)
    }

    /// Saves or prints a picture, if one was asked for.
    pub fn save(&self, draw: impl FnOnce() -> crate::Result<String>, cli: &Cli) -> CliResult<()> {
        let Some(path) = &self.svg else { return Ok(()) };
        let svg = draw()?;
        if self.is_whole_answer() {
            return Ok(cli.screen.lines(svg.lines())?);
        }
        Ok(save_file(path, Kind::Picture, svg, |note| cli.tell(note))?)
    }
}
