//! The workbook's first worksheet: the answer, the ranking beside the board, and charts.

use rust_xlsxwriter::{Chart, Format, RowNum, Worksheet, XlsxError};

use super::cells::DARK;
use super::comparisons::{self, Comparison};
use super::grid::TableShape;
use super::{board, charts};
use crate::census::Totals;
use crate::io::table::Cell;
use crate::io::words::one_in;
use crate::report::pictures::shades::{self, Ranked};
use crate::report::tables::columns::{
    Column, GAMES, HARDNESS_RANK, HOLES, ODDS, WIN_CHANCE, WIN_SHARE, WINS,
};
use crate::report::tables::fields;
use crate::report::wording::headline::Headline;
use crate::report::wording::{hardness, remarks};
use crate::report::{Report, TableKind};

const NAME: &str = "summary";
const CHART_WIDTH: u32 = 480;
const CHART_ROWS: RowNum = 16;
const ROW_PIXELS: u32 = 20;

/// Fills the worksheet, and returns the meanings of its columns.
pub(super) fn fill(
    worksheet: &mut Worksheet,
    report: &Report,
    totals: &Totals,
    comparisons: &[Comparison],
) -> Result<Vec<Vec<Cell>>, XlsxError> {
    let ranking = shades::hardest_first(totals);
    let headline = Headline::new(totals, &ranking);
    worksheet.set_name(NAME)?.set_screen_gridlines(false).set_landscape().set_print_fit_to_pages(1, 1);
    let bold = Format::new().set_bold();
    worksheet.write_with_format(
        0,
        0,
        &headline.title,
        &bold.clone().set_font_size(18).set_font_color(DARK),
    )?;
    worksheet.write_with_format(1, 0, &headline.answer, &bold.set_font_size(13))?;
    worksheet.set_row_height(0, 30)?.set_row_height(1, 21)?;
    let notes = notes(report, &headline);
    worksheet.write_column(2, 0, &notes)?;

    let top = notes.len() as RowNum + 3;
    let rows: Vec<Vec<Cell>> = ranking.iter().map(|row| ranking_row(totals, row)).collect();
    let grid = TableShape::measure(&RANKING_COLUMNS, rows.iter().cloned());
    grid.fit_widths(worksheet)?;
    grid.write(worksheet, "ranking", top, rows.into_iter())?;
    let bottom = top + ranking.len() as RowNum;

    let left = grid.columns() + 1;
    worksheet.set_column_width(grid.columns(), 3)?;
    worksheet.write(top, left, board::caption(totals.board(), &ranking))?;
    let board_bottom = board::draw(worksheet, (top + 1, left), totals.board(), &ranking)?;

    let range = |column| (NAME, top + 1, grid.place(column), bottom, grid.place(column));
    let least_chance = ranking.first().map(|row| row.class.chance()).filter(|&chance| chance > 0.0);
    let hardness = least_chance.map(|least| charts::hardness(range(HOLES), range(WIN_CHANCE), least));
    let sheet = |name| comparisons.iter().find(|comparison| comparison.name == name);
    let survival = sheet(comparisons::SURVIVAL).map(charts::survival);
    let pegs_left = sheet(comparisons::PEGS_LEFT).map(charts::pegs_left);
    place_charts(worksheet, bottom.max(board_bottom) + 2, [survival, hardness, pegs_left])?;
    Ok(grid.meanings(NAME).collect())
}

/// The text under the answer, one sentence to a row, so that none runs off the screen.
fn notes(report: &Report, headline: &Headline) -> Vec<String> {
    let labels = remarks::numbers(report.counted.board());
    let why = report.counted.census().and_then(hardness::why_hardest);
    let long_counts = report.long_count_digits().map(|digits| {
        format!("Counts here have up to {digits} digits, and a number keeps only 15. The _exact columns have them all, as text.")
    });
    let sentences =
        |text: &str| text.split_inclusive(". ").map(|it| it.trim_end().to_owned()).collect::<Vec<_>>();
    let others = why.iter().flat_map(|it| sentences(it)).chain(long_counts);
    let advice =
        [report.dead_ends_note(), survival_offer(report)].into_iter().flatten().flat_map(|it| sentences(&it));
    [report.goal_line(&labels)]
        .into_iter()
        .chain(sentences(&headline.detail))
        .chain(others)
        .chain(advice)
        .collect()
}

/// How to get the survival chart, where its table was not counted.
fn survival_offer(report: &Report) -> Option<String> {
    const OFFER: &str = "For a chart of when random games are lost, run pegcount report with --tables \
        core,first_jumps,survival. That takes about one and a half times as long as the core tables.";
    report.table(TableKind::Survival).is_err().then(|| OFFER.to_owned())
}

const RANKING_COLUMNS: [Column; 7] = [HARDNESS_RANK, HOLES, GAMES, WINS, WIN_SHARE, WIN_CHANCE, ODDS];

fn ranking_row(totals: &Totals, Ranked { class, .. }: &Ranked) -> Vec<Cell> {
    vec![
        class.hardness_rank().into(),
        class.holes().to_string().into(),
        class.games().into(),
        class.wins().into(),
        class.win_share().into(),
        fields::chance(totals, class),
        one_in(class.chance()).into(),
    ]
}

/// Places the charts in rows of two.
fn place_charts(worksheet: &mut Worksheet, top: RowNum, charts: [Option<Chart>; 3]) -> Result<(), XlsxError> {
    for (index, mut chart) in (0..).zip(charts.into_iter().flatten()) {
        chart.set_width(CHART_WIDTH).set_height(CHART_ROWS * ROW_PIXELS);
        let row = top + index / 2 * (CHART_ROWS + 1);
        worksheet.insert_chart_with_offset(row, 0, &chart, index % 2 * (CHART_WIDTH + 16), 0)?;
    }
    Ok(())
}
