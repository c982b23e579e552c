//! `report.xlsx`: a summary, a worksheet for each table, and the meaning of each column.

mod grid;
mod summary;

use std::io::{self, Write};

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook, Worksheet, XlsxError};

use self::grid::Grid;
use super::columns::{Column, Kind};
use super::headline::Headline;
use super::tables::Sheet;
use super::{Report, ranking};
use crate::count::Count;
use crate::error::Result;
use crate::io::table::Cell;
use crate::resources::memory::Budget;

pub(super) const FILE: &str = "report.xlsx";

/// A worksheet has 1,048,576 rows, and the header takes one.
const MOST_ROWS: usize = (1 << 20) - 1;

/// Whether a count has more than the 15 digits that a spreadsheet keeps.
pub(super) fn is_long(count: Count) -> bool {
    count.0 >= 10_u128.pow(15)
}

/// Refuses a workbook that will not fit in memory. Only the table of dead ends can be that long.
pub(super) fn admit(dead_ends: Count, budget: &Budget) -> Result<()> {
    // The library's mode of constant memory is no way out: it panics when its disk is full.
    const BYTES_PER_ROW: u128 = 1600;
    let need = u64::try_from(dead_ends.0 * BYTES_PER_ROW).unwrap_or(u64::MAX);
    let job = format!("a workbook of {dead_ends:#} dead ends");
    budget.admit(&job, need).map_err(|refusal| refusal.advise("or list fewer with --dead-ends"))
}

pub(super) fn write(report: &Report, sheets: &[Sheet], out: &mut dyn Write) -> io::Result<()> {
    out.write_all(&bytes(report, sheets, MOST_ROWS).map_err(io::Error::other)?)
}

fn bytes(report: &Report, sheets: &[Sheet], most_rows: usize) -> Result<Vec<u8>, XlsxError> {
    let ranking = ranking::hardest_first(report.totals);
    let headline = Headline::new(report.totals, &ranking);
    let mut workbook = Workbook::new();
    // With the earliest date that a zip file knows in place of today's, each run gives the same bytes.
    let created = ExcelDateTime::from_ymd(1980, 1, 1)?;
    workbook.set_properties(&DocProperties::new().set_title(&headline.title).set_creation_datetime(&created));

    let mut glossary = summary::fill(workbook.add_worksheet(), report, &ranking, &headline)?;
    for sheet in sheets {
        let grid = Grid::measure(&sheet.columns, sheet.table.rows());
        let mut rows = sheet.table.rows();
        for part in 1..=grid.rows().div_ceil(most_rows).max(1) {
            let name = if part == 1 { sheet.name.to_owned() } else { format!("{}_{part}", sheet.name) };
            fill(workbook.add_worksheet(), &name, &grid, rows.by_ref().take(most_rows))?;
        }
        glossary.extend(grid.meanings(sheet.name));
    }
    let headings = ["sheet", "column", "meaning"].map(|name| Column { name, kind: Kind::Text, meaning: "" });
    let grid = Grid::measure(&headings, glossary.iter().cloned());
    fill(workbook.add_worksheet(), "meanings", &grid, glossary.into_iter())?;
    workbook.save_to_buffer()
}

/// Gives a whole worksheet to one table.
fn fill(
    worksheet: &mut Worksheet,
    name: &str,
    grid: &Grid,
    rows: impl Iterator<Item = Vec<Cell>>,
) -> Result<(), XlsxError> {
    worksheet.set_name(name)?.set_freeze_panes(1, 0)?.set_repeat_rows(0, 0)?;
    worksheet.set_landscape().set_print_fit_to_pages(1, 0);
    grid::fit_widths(worksheet, &[grid])?;
    grid.write(worksheet, name, 0, rows)
}

#[cfg(test)]
mod tests {
    use calamine::{Reader, Xlsx};

    use super::*;
    use crate::{Board, Census};

    #[test]
    fn a_long_table_goes_on_in_further_worksheets() {
        let census = Census::of(&Board::triangle(4).unwrap()).run().unwrap();
        let report = Report::of(&census);
        let dead_ends = |most_rows| {
            let bytes = bytes(&report, &report.sheets(), most_rows).unwrap();
            let mut parts = Xlsx::new(io::Cursor::new(bytes)).unwrap().worksheets();
            parts.retain(|(name, _)| name.starts_with("dead_ends"));
            parts
        };
        let whole = &dead_ends(73);
        assert_eq!((whole.len(), whole[0].1.height()), (1, 74));

        let parts = dead_ends(36);
        let shape: Vec<_> = parts.iter().map(|(name, cells)| (name.as_str(), cells.height())).collect();
        assert_eq!(shape, [("dead_ends", 37), ("dead_ends_2", 37), ("dead_ends_3", 2)]);
        assert!(parts.iter().all(|(_, cells)| cells.headers() == whole[0].1.headers()));
        assert!(parts.iter().flat_map(|(_, cells)| cells.rows().skip(1)).eq(whole[0].1.rows().skip(1)));
    }

    #[test]
    fn fifteen_digits_are_not_long() {
        assert!(!is_long(Count(999_999_999_999_999)) && is_long(Count(1_000_000_000_000_000)));
    }
}
