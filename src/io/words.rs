//! Figures and names as people read them.

use crate::count::Count;

/// A share to three significant digits: "5.23%". Only certainty is shown as 100%.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        0.0 => "0%".to_owned(),
        percent if percent > 100.0 - 1e-9 => "100%".to_owned(),
        percent if percent >= 99.95 => ">99.9%".to_owned(),
        percent if percent < 1e-6 => format!("{percent:.2e}%"),
        // 9.996 rounds up to 10.0, which has one decimal fewer.
        percent => format!("{percent:.*}%", (2.0 - (percent / 0.9995).log10().floor()) as usize),
    }
}

/// A chance as odds: "1 in 579". It shows at most five digits, which are right even in single precision.
pub fn one_in(chance: f64) -> String {
    match chance.recip() {
        f64::INFINITY => "never".to_owned(),
        odds if odds < 1.0 + 1e-11 => "always".to_owned(),
        odds if odds < 9.95 => format!("1 in {}", (odds.max(1.01) * 100.0).round() / 100.0),
        odds if odds < 99_999.5 => format!("1 in {:#}", Count::from(odds.round() as u64)),
        odds if odds < 999_500.0 => format!("1 in {:.0} thousand", odds / 1e3),
        odds if odds < 999.95e6 => format!("1 in {:.1} million", odds / 1e6),
        odds => format!("1 in {odds:.2e}"),
    }
}

/// A count with its noun: "1 peg", "1,550 wins".
pub fn plural(count: impl Into<Count>, noun: &str) -> String {
    let count = count.into();
    format!("{count:#} {noun}{}", if count == Count::from(1_u64) { "" } else { "s" })
}

/// A user's text without the characters that XML cannot hold even when they are escaped.
pub(crate) fn xml_safe(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_that_rounds_up_to_a_power_of_ten_has_three_digits() {
        assert_eq!([0.09994, 0.09996, 0.1, 0.9994].map(percent), ["9.99%", "10.0%", "10.0%", "99.9%"]);
    }

    #[test]
    fn odds_show_no_digit_that_single_precision_could_get_wrong() {
        let odds = [579.2, 99_999.0, 245_321.0, 37_067_736.0, 4.321e12].map(|odds: f64| one_in(odds.recip()));
        assert_eq!(
            odds,
            ["1 in 579", "1 in 99,999", "1 in 245 thousand", "1 in 37.1 million", "1 in 4.32e12"]
        );
    }
}
