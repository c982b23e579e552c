//! The board drawn in cells: each hole with its number, in the shade that the heat map gives it.

use rust_xlsxwriter::{ColNum, Format, FormatAlign, FormatBorder, RowNum, Worksheet, XlsxError};

use crate::board::Board;
use crate::report::pictures::shades::Ranked;

/// A hole takes two cells each way, so that the rows of a triangle can be staggered.
const CELL_PIXELS: u32 = 20;

/// Draws the board right of and below a cell, and returns the last row that it takes.
pub(super) fn draw(
    worksheet: &mut Worksheet,
    (top, left): (RowNum, ColNum),
    board: &Board,
    ranking: &[Ranked],
) -> Result<RowNum, XlsxError> {
    let rows = squeezed(board.points().iter().map(|point| 2 * point.row).collect());
    let columns = squeezed(board.points().iter().map(|point| point.column).collect());
    let plain = Format::new()
        .set_bold()
        .set_align(FormatAlign::Center)
        .set_align(FormatAlign::VerticalCenter)
        .set_border(FormatBorder::Thick)
        .set_border_color(0xffffff);
    for ((hole, &row), &column) in board.holes().iter().zip(&rows).zip(&columns) {
        let format = match ranking.iter().find(|row| row.starts.contains(hole)).map(|row| &row.shade) {
            Some(Some(shade)) => {
                let ink = if shade.ink == "#000" { 0x000000 } else { 0xffffff };
                plain.clone().set_background_color(shade.fill.as_str()).set_font_color(ink)
            }
            Some(None) => plain.clone().set_background_color(0xbfbfbf),
            None => plain.clone().set_background_color(0xf2f2f2).unset_bold(),
        };
        let (row, column) = (top + RowNum::from(row), left + column);
        worksheet.merge_range(row, column, row + 1, column + 1, "", &format)?;
        worksheet.write_number_with_format(row, column, hole.number() as f64, &format)?;
    }
    let last = |places: &[u16]| places.iter().max().map_or(0, |last| last + 1);
    worksheet.set_column_range_width_pixels(left, left + last(&columns), CELL_PIXELS)?;
    Ok(top + RowNum::from(last(&rows)))
}

/// What the shades mean, as far as this report has them.
pub(super) fn caption(board: &Board, ranking: &[Ranked]) -> String {
    let mut fills = ranking.iter().filter_map(|row| Some(&row.shade.as_ref()?.fill));
    let first_fill = fills.next();
    let clauses = [
        (true, "The holes"),
        (fills.any(|fill| Some(fill) != first_fill), "darker is harder"),
        (ranking.iter().any(|row| row.shade.is_none()), "grey cannot be won"),
        (
            ranking.iter().map(|row| row.starts.len()).sum::<usize>() < board.hole_count(),
            "pale was not counted",
        ),
    ];
    clauses.iter().filter(|(is_true, _)| *is_true).map(|(_, clause)| *clause).collect::<Vec<_>>().join("; ")
}

/// Renumbers coordinates from 0 and narrows wide gaps, since a drawing can be wider than a worksheet.
fn squeezed(places: Vec<i32>) -> Vec<u16> {
    const WIDEST_STEP: i32 = 8;
    let mut sorted = places.clone();
    sorted.sort_unstable();
    let squeeze = |place: &i32| {
        let steps = sorted.windows(2).take_while(|pair| pair[1] <= *place);
        steps.map(|pair| (pair[1] - pair[0]).min(WIDEST_STEP) as u16).sum::<u16>()
    };
    places.iter().map(squeeze).collect()
}
