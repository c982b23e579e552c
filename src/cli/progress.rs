//! The progress bar, which shows on a terminal once a job has run for a moment.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use crate::Progress;
use crate::cli::output::printable;

const PATIENCE: Duration = Duration::from_millis(400);

pub struct Bar {
    bar: Option<ProgressBar>,
    began: Instant,
    quiet: bool,
}

impl Bar {
    pub fn new(quiet: bool) -> Self {
        let bar = (!quiet && io::stderr().is_terminal()).then(ProgressBar::hidden);
        Self { bar, began: Instant::now(), quiet }
    }

    fn print(&self, line: &str) {
        let print = || drop(writeln!(io::stderr(), "{}", printable(line)));
        self.bar.as_ref().map_or_else(print, |bar| bar.suspend(print));
    }
}

impl Progress for Bar {
    fn begin(&self, task: &str, steps: Option<u64>) {
        let Some(bar) = &self.bar else { return };
        let template = match steps {
            Some(_) => "{msg} {wide_bar} {percent:>3}% {left}",
            None => "{spinner} {wide_msg} {elapsed}",
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.with_key("left", time_left));
        }
        bar.reset();
        bar.set_length(steps.unwrap_or(u64::MAX));
        bar.set_message(printable(task));
    }

    fn advance(&self, steps: u64) {
        let Some(bar) = &self.bar else { return };
        if bar.is_hidden() && self.began.elapsed() > PATIENCE {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.inc(steps);
    }

    fn warn(&self, message: &str) {
        self.print(&format!("warning: {message}"));
    }

    fn forecast(&self, time: Duration, work_would_help: bool) {
        if !self.quiet {
            let advice =
                if work_would_help { "; add --work DIR to be able to stop and go on later" } else { "" };
            self.print(&format!("note: this will take about {}{advice}", HumanDuration(time)));
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

/// Extrapolates from the whole task so far. The recent pace would mislead, since layers differ in pace.
fn time_left(state: &ProgressState, out: &mut dyn std::fmt::Write) {
    let done = f64::from(state.fraction());
    if done >= 0.02 {
        let _ = write!(out, "about {:#} left", HumanDuration(state.elapsed().mul_f64((1.0 - done) / done)));
    }
}
