//! Positions and games, as drawings and as rows.

use std::io;

use console::Style;

use super::answers::Answers;
use super::setup::Setup;
use crate::cli::screen::Screen;
use crate::io::words::plural;
use crate::{Game, Hole, Jump};

/// The width of the output when it goes to a file or a pipe.
const USUAL_WIDTH: usize = 80;
/// Terminal colours that can be read on black and on white.
const PEG_COLOURS: [u8; 11] = [160, 33, 34, 172, 129, 37, 205, 100, 63, 130, 30];

impl Setup {
    /// Draws the position as it was read, then after any jumps, and the labels.
    pub fn introduce(&self, screen: &Screen) -> io::Result<()> {
        let mut blocks = self.drawing_with_key(&self.game, 0).to_vec();
        if let played @ 1.. = self.game.jumps().len() {
            blocks.insert(
                1,
                self.drawing(&self.game, played, format!("after {}", plural(played as u64, "jump"))),
            );
        }
        side_by_side(&blocks, screen)?;
        screen.say("")
    }

    /// The position after `step` jumps of a game, and the labels.
    pub fn drawing_with_key(&self, game: &Game, step: usize) -> [Vec<String>; 2] {
        [self.drawing(game, step, pegs(game.first_position().peg_count() - step)), self.key()]
    }

    /// Draws the position after each jump of a game, side by side.
    pub fn draw_jumps(&self, game: &Game, screen: &Screen) -> io::Result<()> {
        let frame = |(step, &jump)| self.drawing(game, step, format!("{step}. {}", self.labels.jump(jump)));
        let mut frames: Vec<Vec<String>> = (1..).zip(game.jumps()).map(frame).collect();
        // Pad the captions to one width, so that the drawings line up from one row of drawings to the next.
        let widest = frames.iter().map(|frame| frame[0].len()).max().unwrap_or(0);
        frames.iter_mut().for_each(|frame| frame[0] = format!("{:widest$}", frame[0]));
        side_by_side(&frames, screen)
    }

    fn key(&self) -> Vec<String> {
        [vec!["holes".to_owned()], self.board.draw(|hole| self.labels.name(hole).to_owned())].concat()
    }

    /// The position after `step` jumps, under a caption. The peg that has just landed is a capital.
    fn drawing(&self, game: &Game, step: usize, caption: String) -> Vec<String> {
        let (jump, position) = game.steps().nth(step).unwrap_or((None, game.end()));
        let mark = |hole: Hole| {
            if !position.has_peg(hole) {
                return ".".to_owned();
            }
            let colour = PEG_COLOURS[game.first_hole(hole, step).number() % PEG_COLOURS.len()];
            let symbol = if jump.map(Jump::to) == Some(hole) { "X" } else { "x" };
            Style::new().color256(colour).bold().apply_to(symbol).to_string()
        };
        // Draw with a placeholder and colour afterwards, since `draw` would count colour codes in a mark's width.
        let mut marks = self.board.holes().iter().map(mark);
        let mut fill = |c: char| if c == ' ' { c.to_string() } else { marks.next().unwrap_or_default() };
        let lines = self.board.draw(|_| "o".to_owned());
        [caption].into_iter().chain(lines.iter().map(|line| line.chars().map(&mut fill).collect())).collect()
    }

    pub fn answers(&self) -> Answers<'_> {
        Answers::new(&self.board, &self.labels)
    }
}

pub fn side_by_side(blocks: &[Vec<String>], screen: &Screen) -> io::Result<()> {
    screen.side_by_side(blocks, USUAL_WIDTH)
}

/// The length of a game in words: "9 jumps in 8 moves".
pub fn length(game: &Game) -> String {
    format!(
        "{} in {}",
        plural(game.jumps().len() as u64, "jump"),
        plural(game.moves().count() as u64, "move")
    )
}

/// A number of pegs in words: "3 pegs".
pub fn pegs(count: usize) -> String {
    plural(count as u64, "peg")
}
