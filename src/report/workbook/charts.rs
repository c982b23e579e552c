//! The charts of the summary.

use rust_xlsxwriter::{
    Chart, ChartAxisTickType, ChartDataLabel, ChartFont, ChartLegendPosition, ChartLine, ChartSolidFill,
};

use super::cells::{DARK, LIGHT, percent_format};
use super::comparisons::{Comparison, Range};

pub(super) fn hardness(holes: Range, chances: Range, least_chance: f64) -> Chart {
    let mut chart = titled(Chart::new_bar(), "Chance that random play wins, hardest first");
    chart
        .add_series()
        .set_name("chance")
        .set_categories(holes)
        .set_values(chances)
        .set_format(ChartSolidFill::new().set_color(DARK))
        .set_data_label(ChartDataLabel::new().show_value().set_num_format(percent_format(least_chance)))
        .set_gap(60);
    // A bar chart's y axis holds the categories.
    chart.y_axis().set_name("holes").set_reverse();
    chart.x_axis().set_hidden(true).set_major_gridlines(false).set_min(0);
    chart.legend().set_hidden();
    chart
}

pub(super) fn survival(by_class: &Comparison) -> Chart {
    /// Colours that most colour-blind readers can tell apart. The first is for the hardest start.
    const COLOURS: [u32; 8] = [DARK, 0xd55e00, 0x0072b2, 0x009e73, 0xe69f00, 0x56b4e9, 0xcc79a7, 0x555555];
    let mut chart = titled(Chart::new_line(), "Chance that random play can still win");
    for ((column, name), &colour) in (1..).zip(by_class.headings()).zip(COLOURS.iter().cycle()) {
        chart
            .add_series()
            .set_name(name)
            .set_categories(by_class.range(0, 0))
            .set_values(by_class.range(0, column))
            .set_format(ChartLine::new().set_color(colour).set_width(if column == 1 { 3.0 } else { 1.5 }));
    }
    chart.x_axis().set_position_between_ticks(false).set_major_tick_type(ChartAxisTickType::Outside);
    chart.y_axis().set_min(0).set_max(1);
    with_percent_axis(chart, "jumps")
}

/// The pegs left from the hardest start, which is the first column.
pub(super) fn pegs_left(by_class: &Comparison) -> Chart {
    let mut chart = titled(Chart::new_column(), &format!("Pegs left from {}", by_class.headings()[0]));
    for (matrix, (name, colour)) in [("share of games", DARK), ("random play", LIGHT)].into_iter().enumerate()
    {
        chart
            .add_series()
            .set_name(name)
            .set_categories(by_class.range(matrix, 0))
            .set_values(by_class.range(matrix, 1))
            .set_format(ChartSolidFill::new().set_color(colour))
            .set_gap(60);
    }
    with_percent_axis(chart, "pegs left")
}

fn with_percent_axis(mut chart: Chart, categories: &str) -> Chart {
    chart.x_axis().set_name(categories);
    chart.y_axis().set_num_format("0%").set_major_gridlines_line(ChartLine::new().set_color(0xdddddd));
    chart.legend().set_position(ChartLegendPosition::Bottom);
    chart
}

fn titled(mut chart: Chart, title: &str) -> Chart {
    chart.title().set_name(title).set_font(ChartFont::new().set_size(12).set_bold());
    chart.set_alt_text(title);
    chart
}
