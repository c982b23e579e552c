//! Worksheets that set figures side by side, as a pivot table of the long tables would.

use rust_xlsxwriter::{ColNum, Format, FormatAlign, RowNum, Worksheet, XlsxError};

use super::cells::{DARK, Formats, least_share, shown_width};
use crate::board::{Hole, Holes};
use crate::census::{Census, PegCount, Start};
use crate::io::table::Cell;
use crate::report::counted::{Counted, starts_hardest_first};
use crate::report::wording::formats::is_long;

pub(super) const PEGS_LEFT: &str = "pegs_left";
pub(super) const SURVIVAL: &str = "survival_by_class";
const START_BY_FINISH: &str = "start_by_finish";

/// Cells as a chart names them: the worksheet, the first row and column, and the last.
pub(super) type Range = (&'static str, RowNum, ColNum, RowNum, ColNum);

/// A worksheet of matrices, one below the other.
pub(super) struct Comparison {
    pub name: &'static str,
    matrices: Vec<Matrix>,
}

/// Values under a title, with a heading for each row and each column.
struct Matrix {
    title: String,
    /// What the headings of the rows are.
    corner: &'static str,
    headings: Vec<String>,
    rows: Vec<(Cell, Vec<Cell>)>,
}

impl Comparison {
    /// The worksheets that have at least one row for these results.
    pub fn all(counted: Counted) -> Vec<Self> {
        let sheets = match counted {
            Counted::Census(census) => {
                let starts = starts_hardest_first(census);
                vec![
                    (PEGS_LEFT, pegs_left(&starts)),
                    (SURVIVAL, vec![survival(&starts)]),
                    (START_BY_FINISH, vec![wins(&finishes(census)), fewest_moves(census)]),
                ]
            }
            Counted::Totals(_) => Vec::new(),
            Counted::Wins(counts) => {
                let pairs: Vec<_> =
                    counts.pairs().iter().map(|it| (it.start, it.finish, it.wins.into())).collect();
                vec![(START_BY_FINISH, vec![wins(&pairs)])]
            }
        };
        let sheet = |(name, mut matrices): (_, Vec<Matrix>)| {
            matrices.retain(|matrix| !matrix.rows.is_empty());
            (!matrices.is_empty()).then_some(Self { name, matrices })
        };
        sheets.into_iter().filter_map(sheet).collect()
    }

    /// The headings of the first matrix's columns.
    pub fn headings(&self) -> &[String] {
        &self.matrices[0].headings
    }

    /// A column of a matrix, as a chart names it. Column 0 holds the headings of the rows.
    pub fn range(&self, matrix: usize, column: ColNum) -> Range {
        let first = self.top(matrix) + 2;
        (self.name, first, column, first + self.matrices[matrix].rows.len() as RowNum - 1, column)
    }

    pub fn fill(&self, worksheet: &mut Worksheet) -> Result<(), XlsxError> {
        worksheet.set_name(self.name)?.set_landscape().set_print_fit_to_pages(1, 0).set_print_gridlines(true);
        for (index, matrix) in self.matrices.iter().enumerate() {
            matrix.write(worksheet, self.top(index))?;
        }
        let cell_width = self.matrices.iter().flat_map(Matrix::values).map(shown_width).max().unwrap_or(0);
        let columns = self.matrices.iter().map(|matrix| matrix.headings.len()).max().unwrap_or(0);
        worksheet.set_column_range_width(
            0,
            columns as ColNum,
            cell_width.max("finish 10".len()) as f64 + 2.0,
        )?;
        Ok(())
    }

    /// The row of a matrix's title. Each also has a row of headings, and a blank one after it.
    fn top(&self, matrix: usize) -> RowNum {
        self.matrices[..matrix].iter().map(|above| above.rows.len() as RowNum + 3).sum()
    }
}

impl Matrix {
    fn values(&self) -> impl Iterator<Item = &Cell> {
        self.rows.iter().flat_map(|(_, values)| values)
    }

    fn write(&self, worksheet: &mut Worksheet, top: RowNum) -> Result<(), XlsxError> {
        let bold = Format::new().set_bold();
        worksheet.write_with_format(top, 0, &self.title, &bold)?;
        let heading = bold.set_font_color(0xffffff).set_background_color(DARK).set_align(FormatAlign::Right);
        worksheet.write_with_format(top + 1, 0, self.corner, &heading)?;
        worksheet.write_row_with_format(top + 1, 1, &self.headings, &heading)?;
        let formats = Formats::new(self.values().fold(1.0, least_share));
        for (row, (label, values)) in (top + 2..).zip(&self.rows) {
            for (column, cell) in (0..).zip([label].into_iter().chain(values)) {
                formats.write(worksheet, (row, column), cell, false)?;
            }
        }
        Ok(())
    }

    /// A column for each start, and a row for each label, which `value` gets by its index.
    fn by_start(
        (title, corner): (&str, &'static str),
        starts: &[&Start],
        labels: impl Iterator<Item = usize>,
        value: impl Fn(&Start, usize) -> Cell,
    ) -> Self {
        let row = |(index, label): (usize, usize)| {
            (label.into(), starts.iter().map(|it| value(it, index)).collect())
        };
        let headings = starts.iter().map(|start| format!("start {}", start.hole())).collect();
        Self { title: title.to_owned(), corner, headings, rows: labels.enumerate().map(row).collect() }
    }

    /// A row for each start and a column for each finish among these entries.
    fn by_start_and_finish(title: &str, entries: &[(Hole, Hole, Cell)]) -> Self {
        let starts: Holes = entries.iter().map(|&(start, ..)| start).collect();
        let finishes: Holes = entries.iter().map(|&(_, finish, _)| finish).collect();
        let value =
            |pair| entries.iter().find(|entry| (entry.0, entry.1) == pair).map(|entry| entry.2.clone());
        let row = |start: Hole| {
            (start.into(), finishes.iter().map(|finish| value((start, finish)).into()).collect())
        };
        let headings = finishes.iter().map(|finish| format!("finish {finish}")).collect();
        Self { title: title.to_owned(), corner: "start", headings, rows: starts.iter().map(row).collect() }
    }
}

fn pegs_left(starts: &[&Start]) -> Vec<Matrix> {
    let most = starts.iter().map(|start| start.most_pegs_left()).max().unwrap_or(0);
    let matrix = |title, share: fn(&Start, &PegCount) -> f64| {
        let value = |start: &Start, index: usize| share(start, &start.peg_counts()[index]).into();
        Matrix::by_start((title, "pegs left"), starts, 1..=most, value)
    };
    vec![
        matrix(
            "The share of games that leave each number of pegs, from one start of each class",
            |start, row| row.games.to_f64() / start.games().to_f64(),
        ),
        matrix("The chance that random play leaves each number of pegs", |_, row| row.chance),
    ]
}

fn survival(starts: &[&Start]) -> Matrix {
    let winnable: Vec<&Start> = starts.iter().copied().filter(|start| start.wins().0 > 0).collect();
    let rows = winnable.first().and_then(|start| start.survival()).unwrap_or_default();
    let title = "The chance that random play can still win, from one start of each class that can be won";
    let value = |start: &Start, index: usize| start.survival().map(|rows| rows[index].still_winnable).into();
    Matrix::by_start((title, "jumps"), &winnable, rows.iter().map(|row| row.jumps), value)
}

fn finishes(census: &Census) -> Vec<(Hole, Hole, Cell)> {
    let entries = |start: &Start| {
        let hole = start.hole();
        start.finishes().into_iter().map(move |(finish, ending)| (hole, finish, ending.games.into()))
    };
    census.starts().iter().flat_map(entries).collect()
}

fn wins(entries: &[(Hole, Hole, Cell)]) -> Matrix {
    let has_long = entries.iter().any(|(.., cell)| matches!(cell, &Cell::Count(count) if is_long(count)));
    let title = if has_long { "Wins, of which the wins_exact column has every digit" } else { "Wins" };
    Matrix::by_start_and_finish(title, entries)
}

fn fewest_moves(census: &Census) -> Matrix {
    let entries = |start: &Start| {
        let hole = start.hole();
        start.shortest().into_iter().flatten().map(move |row| (hole, row.finish, row.fewest_moves.into()))
    };
    Matrix::by_start_and_finish("Fewest moves", &census.starts().iter().flat_map(entries).collect::<Vec<_>>())
}
