//! Puzzles as a page to print.

use askama::Template;

use super::plain_svg;
use crate::board::{Game, Labelling, Position};
use crate::error::Result;
use crate::io::words::{plural, xml_safe};
use crate::winnable::{PegPuzzle, Puzzles};

#[derive(Template)]
#[template(path = "worksheet.html")]
struct Worksheet {
    board: String,
    goal: String,
    /// The position to reach, where words cannot name it.
    goal_picture: Option<String>,
    cards: Vec<PuzzleCard>,
}

struct PuzzleCard {
    caption: String,
    picture: String,
    answer: String,
}

impl Puzzles {
    /// One self-contained HTML page to print: the rules and the goal, the puzzles in black and white, and the answers
    /// on a sheet of their own.
    pub fn worksheet(&self) -> String {
        self.laid_out().expect("holes can always be numbered, and the puzzles are of their board").to_string()
    }

    fn laid_out(&self) -> Result<Worksheet> {
        let (board, goal, labels) = (self.board(), self.goal(), &self.board().labels(Labelling::One)?);
        let draw = |position: Position| plain_svg(board, labels, &Game::new(position, Vec::new()));
        let card = |PegPuzzle { figures, grade, solution, .. }: &PegPuzzle| {
            Ok(PuzzleCard {
                caption: format!("{}, grade {grade}", plural(figures.position.peg_count() as u64, "peg")),
                picture: draw(figures.position)?,
                answer: solution.notation(labels),
            })
        };
        let pattern = goal.shared_target().and_then(|target| target.stop()).filter(|it| it.peg_count() > 1);
        Ok(Worksheet {
            board: xml_safe(board.name()),
            goal: goal.describe(board, labels),
            goal_picture: pattern.map(draw).transpose()?,
            cards: self.list().iter().map(card).collect::<Result<_>>()?,
        })
    }
}
