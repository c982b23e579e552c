//! Reading the player's lines, from a terminal or a pipe.

use std::io::{self, IsTerminal, StdinLock};

use rustyline::error::ReadlineError;
use rustyline::{Behavior, Config, DefaultEditor};

use crate::cli::exit::{CliResult, Failure};
use crate::io::input::TextLines;

pub enum Prompt {
    Terminal(Box<DefaultEditor>),
    Pipe(TextLines<StdinLock<'static>>),
}

impl Prompt {
    pub fn open() -> CliResult<Self> {
        if !io::stdin().is_terminal() {
            return Ok(Self::Pipe(TextLines::new(io::stdin().lock())));
        }
        // The prompt belongs on the terminal, even where the answer goes to a file.
        let config = Config::builder().auto_add_history(true).behavior(Behavior::PreferTerm).build();
        Ok(Self::Terminal(Box::new(DefaultEditor::with_config(config).map_err(unreadable)?)))
    }

    /// Whether the player sees what was typed, without our repeating it.
    pub fn echoes(&self) -> bool {
        matches!(self, Self::Terminal(_))
    }

    /// The next line, unless the input has ended.
    pub fn line(&mut self) -> CliResult<Option<String>> {
        let line = match self {
            Self::Pipe(lines) => lines.line()?,
            Self::Terminal(editor) => match editor.readline("> ") {
                Ok(line) => Some(line),
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => None,
                Err(cause) => return Err(unreadable(cause)),
            },
        };
        Ok(line.map(|line| line.trim().to_owned()))
    }
}

fn unreadable(cause: impl std::fmt::Display) -> Failure {
    Failure::System(format!("cannot read standard input: {cause}; use a terminal, or pipe lines in"))
}
