//! `pegcount play`

use clap::Args;
use pegcount::notation::Game;
use pegcount::search::{Advice, Coach, Prospect};
use pegcount::{Hole, Jump, Table};

use super::prompt::Prompt;
use super::setup::{Setup, SetupOptions};
use super::view::{STEP_COLUMNS, length, pegs, side_by_side};
use crate::context::Context;
use crate::exit::{Answer, Outcome};
use crate::screen::Format;
use crate::words::plural;

const EXAMPLES: &str = "\
Examples:
  pegcount play --start 1
  pegcount play --board english --labels grid --start d4 --finish d4
  pegcount play --pegs 1,7,8,10,13 < jumps.txt

With --format csv or json the coach speaks on standard error, and the game is printed at the end.";

const HELP: &str = "Type a jump as FROM>TO, or hint, undo, redo, history, restart, help or quit.";

/// Play with a coach who knows which jumps still win
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Play {
    /// Let only a last peg in this hole win
    #[arg(long, value_name = "HOLE")]
    finish: Option<String>,
    #[command(flatten)]
    setup: SetupOptions,
}

impl Play {
    pub fn run(self, context: &Context) -> Outcome {
        let setup = self.setup.load(context)?;
        let finish = setup.finish(self.finish.as_deref())?;
        let coach = Coach::new(&setup.board);
        let coach = if let Some(hole) = finish { coach.finish(hole) } else { coach };
        let mut session =
            Session { setup: &setup, context, finish, coach, game: setup.game.clone(), undone: Vec::new() };
        let mut prompt = Prompt::open()?;
        session.show_position()?;
        session.say(HELP)?;
        while let Some(line) = prompt.line()? {
            if line.is_empty() {
                continue;
            }
            if !prompt.echoes() {
                session.say("")?;
                session.say(format!("> {line}"))?;
            }
            match line.to_lowercase().as_str() {
                "quit" | "exit" | "q" => break,
                "help" | "?" => session.say(HELP),
                "hint" => session.hint(),
                "undo" => session.undo(1),
                "restart" => session.undo(usize::MAX),
                "redo" => session.redo(),
                "history" => session.history(),
                _ => session.enter(&line),
            }?;
        }
        session.print_record()?;
        Ok(Answer::Yes)
    }
}

struct Session<'a> {
    setup: &'a Setup,
    context: &'a Context,
    finish: Option<Hole>,
    coach: Coach<'a>,
    game: Game,
    /// The jumps that `redo` plays, from the last.
    undone: Vec<Jump>,
}

impl Session<'_> {
    fn enter(&mut self, line: &str) -> Outcome<()> {
        match self.setup.reader().game(self.game.end(), line) {
            Ok(entered) if entered.jumps().is_empty() => self.say(HELP),
            Ok(entered) => {
                self.undone.clear();
                self.play(entered.jumps())
            }
            // No jump is one word of four letters or more.
            Err(_) if line.len() > 3 && line.chars().all(char::is_alphabetic) => {
                self.say(format!("There is no such command. {HELP}"))
            }
            Err(error) => self.say(format!("Refused: {error}.")),
        }
    }

    fn play(&mut self, jumps: &[Jump]) -> Outcome<()> {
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

    fn undo(&mut self, jumps: usize) -> Outcome<()> {
        if self.game.jumps().is_empty() {
            return self.say("No jump has been played.");
        }
        self.undone.extend(std::iter::from_fn(|| self.game.pop()).take(jumps));
        self.show_position()
    }

    fn redo(&mut self) -> Outcome<()> {
        match self.undone.pop() {
            Some(jump) => self.play(&[jump]),
            None => self.say("There is nothing to redo."),
        }
    }

    fn history(&self) -> Outcome<()> {
        if self.game.jumps().is_empty() {
            return self.say("No jump has been played.");
        }
        self.say(format!("{}: {}", length(&self.game), self.game.notation(&self.setup.labels)))
    }

    fn hint(&mut self) -> Outcome<()> {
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
            "No jump wins from here, and no win is known from any earlier position.".to_owned()
        };
        self.say(hint)
    }

    fn show_position(&mut self) -> Outcome<()> {
        let drawings = self.setup.drawing_with_key(&self.game, self.game.jumps().len());
        match self.context.format {
            Format::Table => side_by_side(&drawings, &self.context.screen)?,
            _ => drawings
                .concat()
                .iter()
                .for_each(|line| self.context.tell(console::strip_ansi_codes(line).trim_end())),
        }
        let advice = self.advice()?;
        if advice.jumps().is_empty() {
            return self.say(match advice.prospect() {
                Prospect::Winnable => format!("You win, with {}.", self.setup.goal(self.finish)),
                _ if self.game.end().peg_count() == 1 => {
                    "Game over: the last peg is in another hole.".to_owned()
                }
                _ => format!(
                    "Game over: no jump is possible, with {} left.",
                    pegs(self.game.end().peg_count())
                ),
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
    fn print_record(&mut self) -> Outcome<()> {
        if self.context.format == Format::Table {
            return Ok(());
        }
        let steps = 0..=self.game.jumps().len();
        let judge = |step| Ok(self.advice_at(step)?.prospect());
        let prospects: Vec<Prospect> = steps.map(judge).collect::<Outcome<_>>()?;
        let rows = self.setup.step_rows(&self.game).zip(prospects).map(|(mut row, prospect)| {
            row.push((prospect != Prospect::Unknown).then_some(prospect == Prospect::Winnable).into());
            row
        });
        let table = Table::new(&[STEP_COLUMNS, &["winnable"]].concat(), rows.collect());
        Ok(self.context.screen.table(&table, self.context.format)?)
    }

    /// The advice for the position after so many jumps of the game.
    fn advice_at(&mut self, step: usize) -> Outcome<Advice> {
        let position = self.game.steps().nth(step).map_or(self.game.end(), |(_, position)| position);
        Ok(self.context.job(|resources| self.coach.advise(position, resources))?)
    }

    fn advice(&mut self) -> Outcome<Advice> {
        self.advice_at(self.game.jumps().len())
    }

    /// The fewest jumps to take back for a position that is known to be winnable.
    fn jumps_since_winnable(&mut self) -> Outcome<Option<usize>> {
        let played = self.game.jumps().len();
        for step in (0..played).rev() {
            if self.advice_at(step)?.prospect() == Prospect::Winnable {
                return Ok(Some(played - step));
            }
        }
        Ok(None)
    }

    fn say(&self, text: impl AsRef<str>) -> Outcome<()> {
        match self.context.format {
            Format::Table => self.context.screen.say(text)?,
            _ => self.context.tell(text.as_ref()),
        }
        Ok(())
    }
}
