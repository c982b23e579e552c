//! Random boards, drawn in the many ways that people draw them: each is read back, as a board and as a position.

use pegcount::notation::Reader;
use pegcount::{Board, Labelling};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

const CASES: usize = 2000;

struct Dice(Pcg64Mcg);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

/// For each cell, whether it has a peg, or `None` if it is no hole. On a triangular lattice a cell is half a step.
type Grid = Vec<Vec<Option<bool>>>;

/// Every row has a hole, and one row has two pegs and an empty hole side by side.
fn random_grid(dice: &mut Dice, step: usize) -> Grid {
    let (height, width) = (2 + dice.below(5), (3 + dice.below(5)) * step);
    let mut grid = vec![vec![None; width]; height];
    let full_row = dice.below(height);
    for (row, cells) in grid.iter_mut().enumerate() {
        let (places, certain) = ((row % step..width).step_by(step), dice.below(width / step));
        for (number, place) in places.enumerate() {
            let peg = (dice.below(4) > 0 || number == certain).then(|| dice.below(3) > 0);
            cells[place] = if row == full_row { Some(number != 1) } else { peg };
        }
    }
    grid
}

/// Joins the cells of each row, which are given as the marks for padding, an empty hole and a peg.
fn joined(grid: &Grid, marks: [&str; 3], cell: impl Fn(&str) -> String, between: &str) -> Vec<String> {
    let mark = |peg: &Option<bool>| cell(marks[peg.map_or(0, |peg| 1 + usize::from(peg))]);
    grid.iter().map(|row| row.iter().map(mark).collect::<Vec<_>>().join(between)).collect()
}

/// Draws the lines between neighbours, with two columns to a half step.
fn with_lines(grid: &Grid, [_, empty, peg]: [&str; 3], step: usize) -> Vec<String> {
    let pitch = 4 / step;
    let mut lines = vec![vec![" "; grid[0].len() * pitch + 4]; 2 * grid.len() - 1];
    let is_hole = |row: usize, place: usize| grid.get(row).and_then(|cells| *cells.get(place)?).is_some();
    for (row, place) in (0..grid.len()).flat_map(|row| (0..grid[0].len()).map(move |place| (row, place))) {
        let (Some(has_peg), at) = (grid[row][place], place * pitch) else { continue };
        lines[2 * row][at] = if has_peg { peg } else { empty };
        if is_hole(row, place + step) {
            lines[2 * row][at + 1..at + 4].fill("-");
        }
        let strokes: &[(isize, &str)] = if step == 1 { &[(0, "|")] } else { &[(-1, "/"), (1, "\\")] };
        for &(shift, stroke) in strokes {
            if place.checked_add_signed(shift).is_some_and(|below| is_hole(row + 1, below)) {
                lines[2 * row + 1][at.wrapping_add_signed(shift)] = stroke;
            }
        }
    }
    lines.iter().map(|line| line.concat()).collect()
}

fn random_rows(dice: &mut Dice, grid: &Grid, [empty, peg]: [&str; 2], step: usize) -> Vec<String> {
    let quote = dice.pick(&["", "", "\"", "'"]);
    let (open, close) = dice.pick(&[("", ""), ("", ","), ("[", "],"), ("{", "},"), ("| ", " |")]);
    let rows = match dice.below(4) {
        0 => return with_lines(grid, [" ", empty, peg], step),
        1 => {
            let marks = [dice.pick(&[" ", " ", "_", "9"]), empty, peg];
            let rows = joined(grid, marks, str::to_owned, &" ".repeat(dice.below(5)));
            rows.iter().map(|row| format!("{quote}{row}{quote}")).collect()
        }
        2 => {
            let marks = [dice.pick(&["", " ", "9", "-1", "None"]), empty, peg];
            joined(grid, marks, |mark| format!("{quote}{mark}{quote}"), dice.pick(&[",", ", ", ";", " | "]))
        }
        _ => {
            let (marks, width) = ([dice.pick(&["-1", "None"]), empty, peg], dice.pick(&[0, 4]));
            joined(grid, marks, |mark| format!("{mark:>width$}"), dice.pick(&[" ", ", "]))
        }
    };
    rows.iter().map(|row| format!("{open}{row}{close}")).collect()
}

#[test]
fn any_spacing_padding_commas_quotes_or_lines_give_the_same_board_and_position() {
    let mut dice = Dice(Pcg64Mcg::new(27));
    for _ in 0..CASES {
        let (lattice, step) = dice.pick(&[("square", 1), ("square-diagonal", 1), ("triangular", 2)]);
        let grid = random_grid(&mut dice, step);
        let plain = joined(&grid, [" ", "o", "o"], str::to_owned, &" ".repeat(2 - step)).join("\n");
        let expected = Board::from_drawing("plain", &format!("lattice: {lattice}\n{plain}")).unwrap();
        let pegs = expected.holes().iter().zip(grid.iter().flatten().flatten()).filter(|(_, peg)| **peg);
        let position = pegs.map(|(hole, _)| hole).collect();

        let marks = dice.pick(&[[".", "x"], ["0", "1"], ["○", "●"], ["O", "*"]]);
        let title = dice.pick(&["", "", "A random board\n", "Number one\n==========\n"]);
        let indent = dice.pick(&["", "", "  ", "\t"]);
        let rows = random_rows(&mut dice, &grid, marks, step);
        let drawing = rows.iter().fold(title.to_owned(), |text, row| text + indent + row + "\n");
        let file = format!("lattice: {lattice}\nholes: {}\n{drawing}", marks.concat());
        let board = Board::from_drawing("drawn", &file).unwrap_or_else(|error| panic!("{file}{error}"));
        assert_eq!(board.to_drawing(), expected.to_drawing(), "{file}");
        let labels = board.labels(Labelling::One).unwrap();
        assert_eq!(Reader::new(&board, &labels).position(&drawing), Ok(position), "{file}");
    }
}
