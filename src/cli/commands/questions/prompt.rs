//! Reading the player's lines, from a terminal or a pipe.

use std::io::{self, BufRead, IsTerminal, Read};

use rustyline::error::ReadlineError;
use rustyline::{Behavior, Config, DefaultEditor};

use crate::exit::{Failure, Outcome};

/// Many times the longest game.
const LONGEST_LINE: u64 = 10_000;

pub enum Prompt {
    Terminal(Box<DefaultEditor>),
    Pipe,
}

impl Prompt {
    pub fn open() -> Outcome<Self> {
        if !io::stdin().is_terminal() {
            return Ok(Self::Pipe);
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
    pub fn line(&mut self) -> Outcome<Option<String>> {
        let Self::Terminal(editor) = self else { return piped_line() };
        match editor.readline("> ") {
            Ok(line) => Ok(Some(line.trim().to_owned())),
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(cause) => Err(unreadable(cause)),
        }
    }
}

fn piped_line() -> Outcome<Option<String>> {
    let mut bytes = Vec::new();
    let length = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut bytes).map_err(unreadable)?;
    match str::from_utf8(&bytes) {
        Ok(line) if !line.contains('\0') && (length as u64) < LONGEST_LINE => {
            Ok((length > 0).then(|| line.trim_start_matches('\u{feff}').trim().to_owned()))
        }
        _ => Err(Failure::Usage(
            "standard input is not short lines of text; give a jump a line, in UTF-8".into(),
        )),
    }
}

fn unreadable(cause: impl std::fmt::Display) -> Failure {
    Failure::System(format!("cannot read standard input: {cause}; use a terminal, or pipe lines in"))
}
