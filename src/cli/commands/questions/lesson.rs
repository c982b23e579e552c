//! A game in progress, and what the coach says about it.

use super::aim::Aim;
use super::setup::Setup;
use super::view::{length, pegs, side_by_side};
use crate::cli::exit::CliResult;
use crate::cli::flags::flag;
use crate::cli::screen::Format;
use crate::cli::shared::Cli;
use crate::io::words::plural;
use crate::search::{Advice, Coach, Prospect};
use crate::{Game, Goal, Jump};

pub const HELP: &str = "Type a jump as FROM>TO, or hint, undo, redo, history, restart, help or quit.";

pub struct Lesson<'a> {
    setup: &'a Setup,
    cli: &'a Cli,
    aim: &'a Aim,
    coach: Coach<'a>,
    game: Game,
    /// The jumps that were taken back. `redo` plays the last of them.
    undone: Vec<Jump>,
}

impl<'a> Lesson<'a> {
    pub fn new(setup: &'a Setup, aim: &'a Aim, cli: &'a Cli) -> Self {
        let coach = Coach::new(&setup.board).goal(aim.goal);
        Self { setup, cli, aim, coach, game: setup.game.clone(), undone: Vec::new() }
    }

    pub fn enter(&mut self, line: &str) -> CliResult<()> {
        match self.setup.reader().game(self.game.end(), line) {
            Ok(entered) if entered.jumps().is_empty() => self.say(HELP),
            Ok(entered) if self.goes_past_goal(&entered) => self.say(format!(
                "The game is won, and over, as soon as it has {}. Leave out the jumps after that.",
                self.aim.words
            )),
            Ok(entered) => {
                self.undone.clear();
                self.play(entered.jumps())
            }
            // No notation writes a jump as one word of four or more letters, so this was meant as a command.
            Err(_) if line.len() > 3 && line.chars().all(char::is_alphabetic) => {
                self.say(format!("There is no such command. {HELP}"))
            }
            Err(error) => self.say(format!("Refused: {}.", error.worded(flag))),
        }
    }

    fn goes_past_goal(&self, game: &Game) -> bool {
        game.steps().take(game.jumps().len()).any(|(_, position)| self.aim.goal == Goal::to(position))
    }

    fn play(&mut self, jumps: &[Jump]) -> CliResult<()> {
        for &jump in jumps {
            let before = self.advice()?.prospect();
            self.game.push(jump)?;
            let written = self.setup.labels.jump(jump);
            match (before, self.advice()?.prospect()) {
                (Prospect::Winnable, Prospect::Lost) => {
                    self.say(format!("Warning: {written} throws the win away. Type undo to take it back."))?;
                }
                (Prospect::Winnable, Prospect::Unknown) => {
                    self.say(format!("Careful: a short search finds no win after {written}."))?;
                }
                _ => {}
            }
        }
        self.show_position()
    }

    pub fn undo(&mut self, jumps: usize) -> CliResult<()> {
        if self.game.jumps().is_empty() {
            return self.say("No jump has been played.");
        }
        self.undone.extend(std::iter::from_fn(|| self.game.pop()).take(jumps));
        self.show_position()
    }

    pub fn redo(&mut self) -> CliResult<()> {
        match self.undone.pop() {
            Some(jump) => self.play(&[jump]),
            None => self.say("There is nothing to redo."),
        }
    }

    pub fn history(&self) -> CliResult<()> {
        if self.game.jumps().is_empty() {
            return self.say("No jump has been played.");
        }
        self.say(format!("{}: {}", length(&self.game), self.game.notation(&self.setup.labels)))
    }

    pub fn hint(&mut self) -> CliResult<()> {
        let advice = self.advice()?;
        let first = |wanted| advice.jumps().iter().find(|(_, prospect)| *prospect == wanted);
        let hint = if let Some(&(jump, _)) = first(Prospect::Winnable) {
            format!("Try {}.", self.setup.labels.jump(jump))
        } else if let Some(&(jump, _)) = first(Prospect::Unknown) {
            format!("A short search finds no win, but {} is not ruled out.", self.setup.labels.jump(jump))
        } else if advice.prospect() == Prospect::Winnable {
            "You have won already.".to_owned()
        } else if let Some(jumps) = self.jumps_since_winnable()? {
            format!("No jump wins from here. Undo {} to get the win back.", plural(jumps as u64, "jump"))
        } else {
            "No jump wins from here, and no win was found from any earlier position of this game.".to_owned()
        };
        self.say(hint)
    }

    pub fn show_position(&mut self) -> CliResult<()> {
        let drawings = self.setup.drawing_with_key(&self.game, self.game.jumps().len());
        match self.cli.format {
            Format::Table => side_by_side(&drawings, &self.cli.screen)?,
            _ => drawings
                .concat()
                .iter()
                .for_each(|line| self.cli.tell(console::strip_ansi_codes(line).trim_end())),
        }
        let advice = self.advice()?;
        if advice.jumps().is_empty() {
            return self.say(match advice.prospect() {
                Prospect::Winnable => format!("You win, with {}.", self.aim.words),
                _ if self.game.end().peg_count() == 1 && self.aim.is_finish(self.setup) => {
                    "Game over: the last peg is in another hole.".to_owned()
                }
                _ => format!("Game over: no peg can jump, with {} left.", pegs(self.game.end().peg_count())),
            });
        }
        for (heading, wanted) in [
            ("Winning jumps", Prospect::Winnable),
            ("Undecided jumps", Prospect::Unknown),
            ("Losing jumps", Prospect::Lost),
        ] {
            let jumps = advice.jumps().iter().filter(|(_, prospect)| *prospect == wanted);
            let jumps: Vec<String> = jumps.map(|&(jump, _)| self.setup.labels.jump(jump)).collect();
            if !jumps.is_empty() {
                self.say(format!("{heading}: {}", jumps.join(" ")))?;
            }
        }
        Ok(())
    }

    /// For CSV and JSON: each position of the game, and whether it could still be won.
    pub fn print_record(&mut self) -> CliResult<()> {
        if self.cli.format == Format::Table {
            return Ok(());
        }
        let steps = 0..=self.game.jumps().len();
        let judge = |step| Ok(self.advice_at(step)?.prospect());
        let prospects: Vec<Prospect> = steps.map(judge).collect::<CliResult<_>>()?;
        let table = self.setup.answers().judged_steps(&self.game, &prospects);
        Ok(self.cli.screen.table(&table, self.cli.format)?)
    }

    /// The advice for the position after `step` jumps of the game.
    fn advice_at(&mut self, step: usize) -> CliResult<Advice> {
        let position = self.game.steps().nth(step).map_or(self.game.end(), |(_, position)| position);
        Ok(self.cli.job(|resources| self.coach.advise(position, resources))?)
    }

    fn advice(&mut self) -> CliResult<Advice> {
        self.advice_at(self.game.jumps().len())
    }

    /// The fewest jumps to take back for a position that is known to be winnable.
    fn jumps_since_winnable(&mut self) -> CliResult<Option<usize>> {
        let played = self.game.jumps().len();
        for step in (0..played).rev() {
            if self.advice_at(step)?.prospect() == Prospect::Winnable {
                return Ok(Some(played - step));
            }
        }
        Ok(None)
    }

    pub fn say(&self, text: impl AsRef<str>) -> CliResult<()> {
        match self.cli.format {
            Format::Table => self.cli.screen.say(text)?,
            _ => self.cli.tell(text.as_ref()),
        }
        Ok(())
    }
}
