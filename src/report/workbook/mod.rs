//! `report.xlsx`: a summary, figures side by side, a worksheet for each table, and the meaning of each column.

mod board;
mod cells;
mod charts;
mod comparisons;
mod grid;
pub(super) mod size;
mod summary;

use std::io::{self, Write};

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook, Worksheet, XlsxError};

use self::comparisons::Comparison;
use self::grid::TableShape;
use crate::error::{Error, ErrorKind, Result};
use crate::io::table::Cell;
use crate::report::Report;
use crate::report::tables::columns::{Column, ColumnKind};
use crate::report::tables::sheet::Sheet;
use crate::report::wording::headline;
use crate::resources::Context;

pub(super) const FILE: &str = "report.xlsx";

/// A worksheet has 1,048,576 rows, and the header takes one.
const MOST_ROWS: usize = (1 << 20) - 1;

/// Refuses a workbook if the memory or the threads to build it are lacking.
pub(super) fn admit(report: &Report, sheets: &[&Sheet], context: &Context) -> Result<()> {
    /// The summary, the three comparisons and the meanings.
    const OTHER_WORKSHEETS: usize = 5;
    let rows: Vec<_> = sheets.iter().map(|sheet| (sheet.kind, report.row_count(sheet) as u64)).collect();
    size::admit(&rows, report.counted.bytes(), "a workbook of", &context.budget)?;
    check_threads(
        OTHER_WORKSHEETS + rows.iter().map(|&(_, rows)| rows as usize / MOST_ROWS + 1).sum::<usize>(),
    )
}

/// Except on WebAssembly, rust_xlsxwriter starts a thread for each worksheet, and panics if it cannot.
fn check_threads(threads: usize) -> Result<()> {
    if cfg!(target_arch = "wasm32") {
        return Ok(());
    }
    let trial =
        rayon::ThreadPoolBuilder::new().num_threads(threads).build_scoped(|thread| thread.run(), |_| ());
    trial.map_err(|_| {
        let fault = format!("the system will not start the {threads} threads that a workbook needs");
        Error::new(ErrorKind::System, fault).advise("raise its limit on processes or on memory")
    })
}

pub(super) fn write(
    report: &Report,
    sheets: &[&Sheet],
    context: &Context,
    out: &mut dyn Write,
) -> io::Result<()> {
    out.write_all(&bytes(report, sheets, MOST_ROWS, context).map_err(io::Error::other)?)
}

fn bytes(
    report: &Report,
    sheets: &[&Sheet],
    most_rows: usize,
    context: &Context,
) -> Result<Vec<u8>, XlsxError> {
    let is_running = |_: &Vec<Cell>| context.check_cancelled().is_ok();
    let title = headline::title(report.counted.board());
    let mut workbook = Workbook::new();
    // With the earliest date that a zip file knows in place of today's, each run gives the same bytes.
    let created = ExcelDateTime::from_ymd(1980, 1, 1)?;
    workbook.set_properties(&DocProperties::new().set_title(&title).set_creation_datetime(&created));

    let comparisons = Comparison::all(report.counted);
    let mut glossary = match report.counted.totals() {
        Some(totals) => summary::fill(workbook.add_worksheet(), report, totals, &comparisons)?,
        None => Vec::new(),
    };
    for comparison in &comparisons {
        comparison.fill(workbook.add_worksheet())?;
    }
    for sheet in sheets {
        let stem = sheet.kind.name();
        let grid = TableShape::measure(&sheet.columns, sheet.table.rows().take_while(is_running));
        let mut rows = sheet.table.rows().take_while(is_running);
        for part in 1..=grid.rows().div_ceil(most_rows).max(1) {
            let name = if part == 1 { stem.to_owned() } else { format!("{stem}_{part}") };
            fill(workbook.add_worksheet(), &name, &grid, rows.by_ref().take(most_rows))?;
        }
        glossary.extend(grid.meanings(stem));
    }
    let headings =
        ["sheet", "column", "meaning"].map(|name| Column { name, kind: ColumnKind::Text, meaning: "" });
    let grid = TableShape::measure(&headings, glossary.iter().cloned());
    fill(workbook.add_worksheet(), "meanings", &grid, glossary.into_iter())?;
    context.check_cancelled().map_err(io::Error::other)?;
    workbook.save_to_buffer()
}

/// Gives a whole worksheet to one table.
fn fill(
    worksheet: &mut Worksheet,
    name: &str,
    grid: &TableShape,
    rows: impl Iterator<Item = Vec<Cell>>,
) -> Result<(), XlsxError> {
    worksheet.set_name(name)?.set_freeze_panes(1, 0)?.set_repeat_rows(0, 0)?;
    worksheet.set_landscape().set_print_fit_to_pages(1, 0);
    grid.fit_widths(worksheet)?;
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
        let (sheets, context) = (report.sheets().unwrap(), Context::new(report.resources));
        let dead_ends = |most_rows| {
            let bytes = bytes(&report, &Vec::from_iter(&sheets), most_rows, &context).unwrap();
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
}
