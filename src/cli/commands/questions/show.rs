//! `pegcount show`

use std::path::PathBuf;

use clap::Args;

use super::setup::SetupOptions;
use super::svg::SvgOptions;
use super::view::{length, side_by_side};
use crate::cli::exit::{Answer, CliResult};
use crate::cli::screen::Format;
use crate::cli::shared::Cli;
use crate::io::words::plural;
use crate::{Cell, Table, picture};

const EXAMPLES: &str = "\
Examples:
  pegcount show --board english --start d4 --labels grid
  pegcount show --start 1 --moves \"4>1 6>4 1>6\" --svg game.svg
  pegcount show --board hoppers13 --jumps --svg jumps.svg
  pegcount show --board english --holes --format json";

/// Draw a position or a game, or list the jumps or holes of a board
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Show {
    /// List every jump that the board allows, in place of a position
    #[arg(long, conflicts_with_all = ["given", "moves", "plain"])]
    jumps: bool,
    /// List every hole, with its coordinates and where each rotation and reflection takes it
    #[arg(long, conflicts_with_all = ["given", "moves", "jumps", "svg", "plain"])]
    holes: bool,
    #[command(flatten)]
    picture: SvgOptions,
    #[command(flatten)]
    setup: SetupOptions,
}

impl Show {
    pub fn run(self, cli: &Cli) -> CliResult {
        if self.jumps {
            return self.list_jumps(cli);
        }
        if self.holes {
            return self.list_holes(cli);
        }
        let setup = self.setup.load(cli)?;
        let (game, screen) = (&setup.game, &cli.screen);
        self.picture.check(setup.inputs.iter().map(PathBuf::as_path))?;
        self.picture.save_game(&setup, game, cli)?;
        if self.picture.is_whole_answer() {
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

    fn list_holes(&self, cli: &Cli) -> CliResult {
        let ((board, labels), screen) = (self.setup.board.load(cli)?, &cli.screen);
        let mut table = board.hole_table(&labels);
        if cli.format == Format::Table {
            screen.lines(board.draw(|hole| labels.name(hole).to_owned()))?;
            screen.say("")?;
            // The screen would show these numbers as percentages.
            let plain =
                |cell| if let Cell::Share(length) = cell { format!("{length:6.3}").into() } else { cell };
            table = Table::new(
                table.columns(),
                table.rows().map(|row| row.into_iter().map(plain).collect()).collect(),
            );
        }
        screen.table(&table, cli.format)?;
        Ok(Answer::Yes)
    }

    fn list_jumps(&self, cli: &Cli) -> CliResult {
        let ((board, labels), screen) = (self.setup.board.load(cli)?, &cli.screen);
        self.picture.check([self.setup.board.path()])?;
        self.picture.save(|| Ok(picture::jumps_svg(&board, &labels)), cli)?;
        if self.picture.is_whole_answer() {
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
}
