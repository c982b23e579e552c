//! How often each rule of thumb wins, in one small table.

use askama::Template;

use crate::Player;
use crate::board::Holes;
use crate::census::Census;
use crate::report::pictures::shades::Ranked;
use crate::report::wording::formats::Odds;

#[derive(Template)]
#[template(path = "report/players.html")]
pub(super) struct PlayersTable<'a> {
    /// The classes that can be won, hardest first, each with the chances in the order of [`Player::ALL`].
    rows: Vec<(Holes, &'a [(Player, f64)])>,
}

impl<'a> PlayersTable<'a> {
    /// There is no table if the census lacks the detail, or if no start can be won.
    pub fn new(census: &'a Census, ranking: &[Ranked]) -> Option<Self> {
        let row = |ranked: &Ranked| Some((ranked.starts, census.start(ranked.starts.first()?)?.players()?));
        let winnable = ranking.iter().filter(|ranked| ranked.class.is_winnable());
        let rows: Vec<_> = winnable.map(row).collect::<Option<_>>()?;
        (!rows.is_empty()).then_some(Self { rows })
    }

    fn odds(&self) -> Odds {
        Odds::fitting(self.rows.iter().flat_map(|(_, chances)| chances.iter().map(|&(_, chance)| chance)))
    }
}
