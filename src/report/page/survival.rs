//! The survival curves of all symmetry classes, in one chart.
//!
//! The chart carries its own styles and background, so it is also an SVG file when cut from the page.

use askama::Template;

use crate::board::Holes;
use crate::census::{Census, Survival};
use crate::report::pictures::shades::Ranked;
use crate::report::wording::remarks::list;

/// Each colour is legible on both a light and a dark background.
const COLOURS: [&str; 7] = ["#c2379b", "#d9730d", "#2b83d6", "#1f9d6b", "#8a6be0", "#dc4b4b", "#8a8a1f"];
/// These tell curves apart without colour. With the colours, they make 35 different lines.
const DASHES: [&str; 5] = ["none", "9 5", "2 5", "12 5 2 5", "5 5"];

#[derive(Template)]
#[template(path = "report/survival.svg", escape = "html")]
pub(super) struct SurvivalChart<'a> {
    /// The classes that can be won, hardest first.
    pub curves: Vec<Curve<'a>>,
    /// The starts that cannot be won, which have no curve.
    pub left_out: Holes,
    last_jump: usize,
}

pub(super) struct Curve<'a> {
    pub ranked: &'a Ranked,
    first_losing_jump: Option<usize>,
    rows: &'a [Survival],
    colour: &'static str,
    dashes: &'static str,
}

impl<'a> SurvivalChart<'a> {
    // Heights are in pixels and widths in percent, so the text keeps its size however wide the chart is.
    const PLOT_LEFT: f64 = 15.0;
    const PLOT_WIDTH: f64 = 80.0;
    const PLOT_TOP: usize = 76;
    const PLOT_HEIGHT: usize = 220;
    const PLOT_BOTTOM: usize = Self::PLOT_TOP + Self::PLOT_HEIGHT;
    const LEGEND_PITCH: usize = 22;

    /// There is no chart if the census lacks the detail, or if no start has a win to lose.
    pub fn new(census: &'a Census, ranking: &'a [Ranked]) -> Option<Self> {
        let (winnable, lost): (Vec<_>, Vec<_>) = ranking.iter().partition(|row| row.class.is_winnable());
        let curve = |(index, ranked): (usize, &'a Ranked)| {
            let start = census.start(ranked.starts.first()?)?;
            Some(Curve {
                ranked,
                first_losing_jump: start.first_losing_jump(),
                rows: start.survival()?,
                colour: COLOURS[index % COLOURS.len()],
                dashes: DASHES[index % DASHES.len()],
            })
        };
        let curves: Vec<Curve> = winnable.into_iter().enumerate().map(curve).collect::<Option<_>>()?;
        let last_jump = curves.first()?.rows.last()?.jumps;
        let left_out = lost.iter().flat_map(|row| row.starts).collect();
        (last_jump > 0).then_some(Self { curves, left_out, last_jump })
    }

    /// The numbers of jumps on the axis, each with its place in percent.
    fn ticks(&self) -> impl Iterator<Item = (usize, f64)> {
        let step = match self.last_jump {
            ..=13 => 1,
            14..=26 => 2,
            _ => 5,
        };
        let place = |jumps| Self::PLOT_LEFT + Self::PLOT_WIDTH * jumps as f64 / self.last_jump as f64;
        (0..=self.last_jump).step_by(step).map(move |jumps| (jumps, place(jumps)))
    }

    /// The percentages on the axis, each with its height.
    fn levels(&self) -> [(usize, usize); 5] {
        [0, 25, 50, 75, 100].map(|percent| (percent, Self::PLOT_BOTTOM - Self::PLOT_HEIGHT * percent / 100))
    }

    fn legend_row(&self, index: usize) -> usize {
        Self::PLOT_BOTTOM + 62 + Self::LEGEND_PITCH * index
    }

    fn height(&self) -> usize {
        self.legend_row(self.curves.len()) + 4
    }

    fn label(&self, curve: &Curve) -> String {
        let rank = |curve: &Curve| curve.ranked.class.hardness_rank();
        let is_hardest = rank(curve) == Some(1) && self.curves.iter().any(|other| rank(other) > Some(1));
        format!("{}{}", list(curve.ranked.starts), if is_hardest { " (hardest)" } else { "" })
    }
}

impl Curve<'_> {
    /// The first jump that can lose, and those by which half and nine tenths of random games are lost.
    pub fn milestones(&self) -> [Option<usize>; 3] {
        [self.first_losing_jump, self.jump_that_loses(0.5), self.jump_that_loses(0.9)]
    }

    fn jump_that_loses(&self, share: f64) -> Option<usize> {
        // The margin keeps a share of exactly a half from being missed by rounding.
        self.rows.iter().find(|row| 1.0 - row.still_winnable > share - 1e-9).map(|row| row.jumps)
    }

    /// The points of the curve: x is the number of jumps, and y the percentage of games lost.
    fn points(&self) -> String {
        let point =
            |row: &Survival| format!("{},{:.2}", row.jumps, (100.0 - 100.0 * row.still_winnable).abs());
        self.rows.iter().map(point).collect::<Vec<_>>().join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::census::Detail;
    use crate::report::pictures::shades;

    fn chart(side: usize) -> Option<String> {
        let census = Census::of(&Board::triangle(side).unwrap()).details([Detail::Survival]).run().unwrap();
        let ranking = shades::hardest_first(census.totals());
        SurvivalChart::new(&census, &ranking).map(|chart| format!("{chart}\n"))
    }

    #[test]
    fn the_picture_in_the_docs_is_the_chart_of_the_page() {
        const REDRAW: &str = r#"sed -n '/class="survival"/,/^<\/svg>/p' reports/triangle5/report.html"#;
        let picture = include_str!("../../../docs/images/survival.svg");
        assert!(
            chart(5).unwrap() == picture,
            "write the report, then run: {REDRAW} >docs/images/survival.svg"
        );
        // From hole 5, a third of the games are lost by the second jump, and 60% by the third.
        assert!(picture.contains(r#"points="0,0.00 1,0.00 2,33.33 3,60.00 "#));
    }

    #[test]
    fn only_starts_that_can_be_won_have_a_curve() {
        assert_eq!(chart(4).unwrap().matches("<polyline").count(), 1);
        assert_eq!(chart(3), None);
    }
}
