//! One way of writing numbers for a whole column, so that its rows can be compared at a glance.

use crate::count::Count;
use crate::io::words::{one_in, percent};

/// Below this share, a percentage has more zeros than a reader can count.
const LEAST_PLAIN_SHARE: f64 = 1e-6;

/// A share beside its bar. Such a column can span twenty powers of ten, so the smallest show as a bound.
pub(crate) fn charted_share(share: f64) -> String {
    if share > 0.0 && share < LEAST_PLAIN_SHARE { "<0.0001%".to_owned() } else { percent(share) }
}

/// Whether a count has more than the 15 digits that a spreadsheet keeps.
pub(crate) fn is_long(count: Count) -> bool {
    count.0 >= 10_u128.pow(15)
}

/// A count as HTML. Past nine digits it may wrap after every sixth from its end, so that no screen cuts it off.
pub(crate) fn breakable(count: Count) -> String {
    const RUN: usize = ",123,456".len();
    let mut text = format!("{count:#}");
    let length = text.len();
    if length > "123,456,789".len() {
        for tail in (RUN..length).step_by(RUN) {
            text.insert_str(length - tail + 1, "<wbr>");
        }
    }
    text
}

/// How a column of shares is written.
#[derive(Clone, Copy)]
pub(crate) enum Shares {
    /// "5.23%"
    Plain,
    /// "6.58e-8%"
    Exponent,
}

impl Shares {
    pub fn fitting(shares: impl IntoIterator<Item = f64>) -> Self {
        let is_tiny = |share: f64| share > 0.0 && share < LEAST_PLAIN_SHARE;
        if shares.into_iter().any(is_tiny) { Self::Exponent } else { Self::Plain }
    }

    pub fn write(self, share: f64) -> String {
        match self {
            Self::Exponent if share > 0.0 => format!("{:.2e}%", 100.0 * share),
            _ => percent(share),
        }
    }
}

/// How a column of chances is written.
#[derive(Clone, Copy)]
pub(crate) enum Odds {
    /// As in sentences, where that gives every row the same unit: "1 in 37.1 million".
    Words,
    /// "1 in 37,100,000"
    Digits,
    /// "1 in 3.71e7"
    Exponent,
}

impl Odds {
    pub fn fitting(chances: impl IntoIterator<Item = f64>) -> Self {
        let chances: Vec<f64> = chances.into_iter().filter(|&chance| chance > 0.0).collect();
        let unit = |chance: f64| one_in(chance).split(' ').nth(3).map(str::to_owned);
        if chances.iter().any(|&chance| chance < 1e-12) {
            Self::Exponent
        } else if chances.iter().all(|&chance| chance > 1.01e-9 && unit(chance) == unit(chances[0])) {
            Self::Words
        } else {
            Self::Digits
        }
    }

    pub fn write(self, chance: f64) -> String {
        let odds = chance.recip();
        match self {
            Self::Exponent if chance > 0.0 => format!("1 in {odds:.2e}"),
            Self::Digits if chance > 0.0 && odds >= 99_999.5 => {
                let third_digit = 10_u64.pow(odds.log10() as u32 - 2);
                format!("1 in {:#}", Count::from((odds / third_digit as f64).round() as u64 * third_digit))
            }
            _ => one_in(chance),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_of_shares_has_one_format() {
        let column = |shares: [f64; 3]| shares.map(|share| Shares::fitting(shares).write(share));
        assert_eq!(column([0.0523, 1.48e-6, 0.0]), ["5.23%", "0.000148%", "0%"]);
        assert_eq!(column([1.48e-8, 6.58e-10, 0.0]), ["1.48e-6%", "6.58e-8%", "0%"]);
        assert_eq!([0.231, 6.58e-10, 0.0].map(charted_share), ["23.1%", "<0.0001%", "0%"]);
    }

    #[test]
    fn a_column_of_odds_has_one_unit() {
        let column = |odds: [f64; 2]| {
            let chances = odds.map(f64::recip);
            chances.map(|chance| Odds::fitting(chances).write(chance))
        };
        assert_eq!(column([579.2, f64::INFINITY]), ["1 in 579", "never"]);
        assert_eq!(column([9.2e6, 37_067_736.0]), ["1 in 9.2 million", "1 in 37.1 million"]);
        assert_eq!(column([245_321.0, 37_067_736.0]), ["1 in 245,000", "1 in 37,100,000"]);
        assert_eq!(column([579.2, 4.321e10]), ["1 in 579", "1 in 43,200,000,000"]);
        assert_eq!(column([37_067_736.0, 4.321e12]), ["1 in 3.71e7", "1 in 4.32e12"]);
    }

    #[test]
    fn only_long_counts_break_and_only_after_a_comma() {
        assert_eq!(breakable(Count(999_872_560)), "999,872,560");
        assert_eq!(
            breakable(Count(577_116_156_815_309_849_672)),
            "577,<wbr>116,156,<wbr>815,309,<wbr>849,672"
        );
    }

    #[test]
    fn fifteen_digits_are_not_long() {
        assert!(!is_long(Count(999_999_999_999_999)) && is_long(Count(1_000_000_000_000_000)));
    }
}
