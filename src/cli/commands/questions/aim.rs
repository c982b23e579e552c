//! The goal of a question about one position.

use std::io;

use super::setup::Setup;
use crate::cli::commands::goal::GoalOptions;
use crate::cli::exit::CliResult;
use crate::cli::screen::Screen;
use crate::io::words::plural;
use crate::search::Obstacle;
use crate::setup::{GameGoal, OptionReader};
use crate::{Count, Goal};

pub struct Aim {
    /// The goal as the options give it.
    pub asked: Goal,
    /// The same, except that `finish start` has become the hole that was empty before `--moves`.
    pub goal: Goal,
    /// What a win ends with: "one peg in hole 5".
    pub words: String,
    /// Why the position cannot be won, if that is known without a search.
    obstacle: Option<Obstacle>,
}

impl Aim {
    pub fn new(options: &GoalOptions, setup: &Setup) -> CliResult<Self> {
        let (board, labels) = (&setup.board, &setup.labels);
        let GameGoal { asked, for_later_positions: goal } =
            OptionReader::new(board, labels, setup.peg).goal_of(&options.values(), &setup.game)?;
        let obstacle = goal.obstacle(board, setup.position())?;
        Ok(Self { asked, goal, words: goal.describe(board, labels), obstacle })
    }

    /// A number of wins, with the goal unless it is the usual one: "6,816 wins with one peg in hole 1".
    pub fn wins(&self, wins: Count) -> String {
        let wins = plural(wins, "win");
        if self.goal == Goal::ONE_PEG { wins } else { format!("{wins} with {}", self.words) }
    }

    /// Whether the last peg must be in a certain hole.
    pub fn is_finish(&self, setup: &Setup) -> bool {
        setup.board.holes().iter().any(|hole| self.goal == Goal::finish(hole))
    }

    /// Says why no game wins, if that is known without a search.
    pub fn say_obstacle(&self, screen: &Screen) -> io::Result<()> {
        self.obstacle.map_or(Ok(()), |obstacle| screen.say(obstacle.sentence(&self.words)))
    }
}
