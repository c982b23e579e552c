//! `pegcount show`

use std::path::{Path, PathBuf};

use clap::Args;
use pegcount::{picture, replace_file};

use super::setup::SetupOptions;
use super::view::{length, side_by_side};
use crate::context::Context;
use crate::exit::{Answer, Outcome};
use crate::screen::Format;

const EXAMPLES: &str = "\
Examples:
  pegcount show --board english --start d4 --labels grid
  pegcount show --start 1 --moves \"4>1 6>4 1>6\" --svg game.svg";

/// Draw a position, or a whole game as a strip
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Show {
    /// Also save it as a picture; - prints the picture alone
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    setup: SetupOptions,
}

impl Show {
    pub fn run(self, context: &Context) -> Outcome {
        let setup = self.setup.load(context)?;
        let (game, screen) = (&setup.game, &context.screen);
        if let Some(path) = &self.svg {
            let svg = picture::svg(&setup.board, &setup.labels, game)?;
            if path == Path::new("-") {
                screen.lines(svg.lines())?;
                return Ok(Answer::Yes);
            }
            replace_file(path, |out| out.write_all(svg.as_bytes()))?;
        }
        match context.format {
            Format::Table => {
                side_by_side(&setup.drawing_with_key(game, 0), screen)?;
                if !game.jumps().is_empty() {
                    screen.say("")?;
                    screen.say(format!("{}:", length(game)))?;
                    screen.say("")?;
                    setup.draw_jumps(game, screen)?;
                }
            }
            Format::Csv => screen.table(&setup.steps_table(game), Format::Csv)?,
            Format::Json => screen.json_object(
                &[setup.json_members(game.first_position()), setup.game_members(game)].concat(),
            )?,
        }
        Ok(Answer::Yes)
    }
}
