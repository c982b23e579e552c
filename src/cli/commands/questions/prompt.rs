//! Reading the player's lines, from a terminal or a pipe.

use std::io::{self, IsTerminal, StdinLock, Write};

use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use crate::cli::exit::{CliResult, Failure};
use crate::io::input::TextLines;

pub enum Prompt {
    Editor(Box<DefaultEditor>),
    /// Input is a terminal but output is a file or a pipe, into which the line editor would write its prompt.
    Terminal,
    Pipe(Box<TextLines<StdinLock<'static>>>),
}

impl Prompt {
    pub fn open() -> CliResult<Self> {
        if !io::stdin().is_terminal() {
            return Ok(Self::Pipe(Box::new(TextLines::new(io::stdin().lock()))));
        }
        if !io::stdout().is_terminal() {
            return Ok(Self::Terminal);
        }
        let config = Config::builder().auto_add_history(true).build();
        Ok(Self::Editor(Box::new(DefaultEditor::with_config(config).map_err(unreadable)?)))
    }

    /// Whether the player sees what was typed, without our repeating it.
    pub fn echoes(&self) -> bool {
        !matches!(self, Self::Pipe(_))
    }

    /// The next line, unless the input has ended.
    pub fn line(&mut self) -> CliResult<Option<String>> {
        let line = match self {
            Self::Pipe(lines) => lines.line()?,
            Self::Terminal => {
                let _ = write!(io::stderr(), "> ");
                io::stdin().lines().next().transpose().map_err(unreadable)?
            }
            Self::Editor(editor) => match editor.readline("> ") {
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
