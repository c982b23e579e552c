//! `pegcount show`

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Args;

use super::setup::SetupOptions;
use super::view::{length, side_by_side};
use crate::cli::commands::input::svg_path;
use crate::cli::exit::{Answer, CliResult};
use crate::cli::screen::Format;
use crate::cli::shared::Cli;
use crate::io::folder::replace_file;
use crate::io::paths::check_distinct;
use crate::io::words::plural;
use crate::picture;

const EXAMPLES: &str = "\
Examples:
  pegcount show --board english --start d4 --labels grid
  pegcount show --start 1 --moves \"4>1 6>4 1>6\" --svg game.svg
  pegcount show --board hoppers13 --jumps --svg jumps.svg";

/// Draw a position, or a whole game as a strip, or the jumps of a board
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Show {
    /// List every jump that the board allows, in place of a position
    #[arg(long, conflicts_with_all = ["given", "moves"])]
    jumps: bool,
    /// Also save it as a picture; - prints the picture alone
    #[arg(long, value_name = "FILE", value_parser = svg_path())]
    svg: Option<PathBuf>,
    #[command(flatten)]
    setup: SetupOptions,
}

impl Show {
    pub fn run(self, cli: &Cli) -> CliResult {
        if self.jumps {
            return self.list_jumps(cli);
        }
        let setup = self.setup.load(cli)?;
        let (game, screen) = (&setup.game, &cli.screen);
        let inputs = setup.inputs.iter().map(PathBuf::as_path);
        if self.draw(&picture::svg(&setup.board, &setup.labels, game)?, inputs, cli)?.is_break() {
            return Ok(Answer::Yes);
        }
        match cli.format {
            Format::Table => {
                side_by_side(&setup.drawing_with_key(game, 0), screen)?;
                if !game.jumps().is_empty() {
                    screen.say("")?;
                    screen.say(format!("{}:", length(game)))?;
                    screen.say("")?;
                    setup.draw_jumps(game, screen)?;
                }
            }
            Format::Csv => screen.table(&setup.answers().steps(game), Format::Csv)?,
            Format::Json => {
                let answers = setup.answers();
                screen.json(
                    [answers.position_members(game.first_position()), answers.game_members(game)].concat(),
                )?;
            }
        }
        Ok(Answer::Yes)
    }

    fn list_jumps(&self, cli: &Cli) -> CliResult {
        let ((board, labels), screen) = (self.setup.board.load(cli)?, &cli.screen);
        if self.draw(&picture::jumps_svg(&board, &labels), [self.setup.board.path()], cli)?.is_break() {
            return Ok(Answer::Yes);
        }
        if cli.format == Format::Table {
            screen.lines(board.draw(|hole| labels.name(hole).to_owned()))?;
            screen.say("")?;
            screen.say(format!("{} has {}.", board.name(), plural(board.jumps().len() as u64, "jump")))?;
            screen.say("")?;
        }
        screen.table(&board.jump_table(&labels), cli.format)?;
        Ok(Answer::Yes)
    }

    /// Saves a picture if that was asked for. It breaks off the command if the picture is the whole answer.
    fn draw<'a>(
        &'a self,
        svg: &str,
        inputs: impl IntoIterator<Item = &'a Path>,
        cli: &Cli,
    ) -> CliResult<ControlFlow<()>> {
        match self.svg.as_deref() {
            Some(path) if path == Path::new("-") => {
                cli.screen.lines(svg.lines())?;
                return Ok(ControlFlow::Break(()));
            }
            Some(path) => {
                check_distinct(inputs, [path])?;
                replace_file(path, |out| out.write_all(svg.as_bytes()))?;
            }
            None => {}
        }
        Ok(ControlFlow::Continue(()))
    }
}
