//! Figures as people say them.

use crate::count::Count;

/// A share to three significant digits: "5.23%". Only certainty is shown as 100%.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        0.0 => "0%".to_owned(),
        percent if percent > 100.0 - 1e-9 => "100%".to_owned(),
        percent if percent >= 99.95 => ">99.9%".to_owned(),
        percent if percent < 1e-6 => format!("{percent:.2e}%"),
        percent => format!("{percent:.*}%", (2.0 - percent.log10().floor()) as usize),
    }
}

/// A chance as odds: "1 in 579".
pub fn one_in(chance: f64) -> String {
    match chance.recip() {
        f64::INFINITY => "never".to_owned(),
        odds if odds < 1.0 + 1e-11 => "always".to_owned(),
        odds if odds < 9.95 => format!("1 in {}", (odds.max(1.01) * 100.0).round() / 100.0),
        odds if odds < 1e9 => format!("1 in {:#}", Count::from(odds.round() as u64)),
        odds => format!("1 in {odds:.2e}"),
    }
}

/// A count with its noun: "1 peg", "1,550 wins".
pub fn plural(count: impl Into<Count>, noun: &str) -> String {
    let count = count.into();
    format!("{count:#} {noun}{}", if count == Count::from(1_u64) { "" } else { "s" })
}
