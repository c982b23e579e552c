//! The workbook's first worksheet: the answer, the ranking and two charts.

use rust_xlsxwriter::{
    Chart, ChartDataLabel, ChartFont, ChartLegendPosition, ChartLine, ChartSolidFill, ColNum, Format, RowNum,
    Worksheet, XlsxError,
};

use super::grid::{self, DARK, Grid};
use crate::census::{Start, Totals};
use crate::io::table::Cell;
use crate::io::words::{one_in, plural};
use crate::report::columns::{self as column, Column};
use crate::report::headline::Headline;
use crate::report::ranking::Ranked;
use crate::report::{Report, tables};

const NAME: &str = "summary";
const LIGHT: u32 = 0xf5a95c;
const CHART_WIDTH: u32 = 480;
const CHART_ROWS: RowNum = 16;
const ROW_PIXELS: u32 = 20;

/// Fills the worksheet, and returns the meanings of its columns.
pub(super) fn fill(
    worksheet: &mut Worksheet,
    report: &Report,
    ranking: &[Ranked],
    headline: &Headline,
) -> Result<Vec<Vec<Cell>>, XlsxError> {
    worksheet.set_name(NAME)?.set_screen_gridlines(false).set_landscape().set_print_fit_to_pages(1, 1);
    worksheet.write_with_format(
        0,
        0,
        &headline.title,
        &Format::new().set_bold().set_font_size(18).set_font_color(DARK),
    )?;
    worksheet.write_with_format(1, 0, &headline.answer, &Format::new().set_bold().set_font_size(13))?;
    worksheet.set_row_height(0, 30)?.set_row_height(1, 21)?;
    let notes = notes(report, headline);
    worksheet.write_column(2, 0, &notes)?;

    let ranks = Block::ranking(notes.len() as RowNum + 3, report.totals, ranking);
    let charts_top = ranks.bottom() + 2;
    let mut charts = vec![hardness_chart(&ranks)];
    let mut blocks = vec![ranks];
    let hardest = ranking.first().and_then(|row| report.census?.start(row.starts.iter().min()?));
    if let Some(start) = hardest {
        let pegs_left = Block::pegs_left(charts_top + CHART_ROWS + 2, start);
        let title = format!("Pegs left from hole {}", start.hole());
        worksheet.write_with_format(pegs_left.top - 1, 0, &title, &Format::new().set_bold())?;
        charts.push(pegs_left_chart(&pegs_left, &title));
        blocks.push(pegs_left);
    }
    grid::fit_widths(worksheet, &blocks.iter().map(|block| &block.grid).collect::<Vec<_>>())?;
    for block in &blocks {
        block.grid.write(worksheet, block.name, block.top, block.rows.iter().cloned())?;
    }
    for (place, chart) in (0..).zip(&mut charts) {
        chart.set_width(CHART_WIDTH).set_height(CHART_ROWS * ROW_PIXELS);
        worksheet.insert_chart_with_offset(charts_top, 0, chart, place * (CHART_WIDTH + 16), 0)?;
    }
    Ok(blocks.iter().flat_map(|block| block.grid.meanings(NAME)).collect())
}

fn notes(report: &Report, headline: &Headline) -> Vec<String> {
    let long_counts = report.long_count_digits().map(|digits| {
        format!("Counts here have up to {digits} digits, and a number keeps only 15. The _exact columns have them all, as text.")
    });
    let left_out = report.dead_ends_left_out();
    let left_out = (left_out.0 > 0).then(|| {
        format!(
            "The sheet dead_ends leaves out {}; --dead-ends all lists every one.",
            plural(left_out, "rarer dead end")
        )
    });
    let detail = Some(headline.detail.clone()).filter(|detail| !detail.is_empty());
    [detail, long_counts, left_out].into_iter().flatten().collect()
}

/// A small table on the worksheet.
struct Block {
    name: &'static str,
    /// The row of the header.
    top: RowNum,
    grid: Grid,
    rows: Vec<Vec<Cell>>,
}

impl Block {
    fn new(name: &'static str, top: RowNum, columns: &[Column], rows: Vec<Vec<Cell>>) -> Self {
        Self { name, top, grid: Grid::measure(columns, rows.iter().cloned()), rows }
    }

    fn ranking(top: RowNum, totals: &Totals, ranking: &[Ranked]) -> Self {
        use column::{GAMES, HARDNESS_RANK, HOLES, ODDS, WIN_CHANCE, WIN_SHARE, WINS};
        let row = |Ranked { class, .. }: &Ranked| {
            vec![
                class.hardness_rank().into(),
                class.holes().to_string().into(),
                class.games().into(),
                class.wins().into(),
                class.win_share().into(),
                tables::chance(totals, class),
                one_in(class.chance()).into(),
            ]
        };
        let columns = [HARDNESS_RANK, HOLES, GAMES, WINS, WIN_SHARE, WIN_CHANCE, ODDS];
        Self::new("ranking", top, &columns, ranking.iter().map(row).collect())
    }

    fn pegs_left(top: RowNum, start: &Start) -> Self {
        let rows = start.peg_counts()[..start.most_pegs_left()].iter().map(|row| {
            vec![row.pegs.into(), (row.games.to_f64() / start.games().to_f64()).into(), row.chance.into()]
        });
        let columns = [column::PEGS_LEFT, column::ENDING_SHARE, column::ENDING_CHANCE];
        Self::new("pegs_left", top, &columns, rows.collect())
    }

    fn bottom(&self) -> RowNum {
        self.top + self.rows.len() as RowNum
    }

    /// A column's cells, as a chart names them.
    fn range(&self, column: Column) -> (&'static str, RowNum, ColNum, RowNum, ColNum) {
        let place = self.grid.place(column);
        (NAME, self.top + 1, place, self.bottom(), place)
    }
}

fn hardness_chart(ranking: &Block) -> Chart {
    let mut chart = titled(Chart::new_bar(), "Chance that random play wins, hardest first");
    chart
        .add_series()
        .set_name("chance")
        .set_categories(ranking.range(column::HOLES))
        .set_values(ranking.range(column::WIN_CHANCE))
        .set_format(ChartSolidFill::new().set_color(DARK))
        .set_data_label(ChartDataLabel::new().show_value().set_num_format("[=0]0;[<0.0001]0.0E+00;0.000%"))
        .set_gap(60);
    // A bar chart's y axis holds the categories.
    chart.y_axis().set_name("holes").set_reverse();
    chart.x_axis().set_hidden(true).set_major_gridlines(false).set_min(0);
    chart.legend().set_hidden();
    chart
}

fn pegs_left_chart(pegs_left: &Block, title: &str) -> Chart {
    let mut chart = titled(Chart::new_column(), title);
    for (name, column, colour) in
        [("share of games", column::ENDING_SHARE, DARK), ("random play", column::ENDING_CHANCE, LIGHT)]
    {
        chart
            .add_series()
            .set_name(name)
            .set_categories(pegs_left.range(column::PEGS_LEFT))
            .set_values(pegs_left.range(column))
            .set_format(ChartSolidFill::new().set_color(colour))
            .set_gap(60);
    }
    chart.x_axis().set_name("pegs left");
    chart.y_axis().set_num_format("0%").set_major_gridlines_line(ChartLine::new().set_color(0xdddddd));
    chart.legend().set_position(ChartLegendPosition::Bottom);
    chart
}

fn titled(mut chart: Chart, title: &str) -> Chart {
    chart.title().set_name(title).set_font(ChartFont::new().set_size(12).set_bold());
    chart.set_alt_text(title);
    chart
}
