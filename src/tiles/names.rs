//! The names of edges and faces: which are the same, and which match.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;

use crate::io::input::JOINERS;

/// The hyphen, and what word processors and wide scripts make of it.
const MINUS_SIGNS: [char; 8] =
    ['-', '\u{2010}', '\u{2011}', '\u{2012}', '\u{2013}', '\u{2014}', '\u{2212}', '\u{ff0d}'];

/// What an edge shows: the number of a picture, and in the low two bits which part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge(pub u16);

impl Edge {
    const WHOLE: u16 = 0;
    const PLUS: u16 = 1;
    const MINUS: u16 = 2;

    /// Stands for any edge on a side that never touches another tile.
    pub const UNSEEN: Self = Self(u16::MAX << 2);

    pub fn picture(self) -> usize {
        usize::from(self.0 >> 2)
    }

    /// 1 and -1 for the two halves of a picture, and 0 for a whole one.
    pub fn sign(self) -> i8 {
        match self.0 & 3 {
            Self::PLUS => 1,
            Self::MINUS => -1,
            _ => 0,
        }
    }

    /// The one edge that this one matches.
    pub fn mate(self) -> Self {
        if self.0 & 3 == Self::WHOLE { self } else { Self(self.0 ^ (Self::PLUS | Self::MINUS)) }
    }
}

/// The edge that each name stands for.
///
/// A name that ends in one of the `halves` is that half of its picture. Of the other names, a picture comes
/// in halves if any has it with a minus.
pub(super) fn edges<'a>(names: impl Iterator<Item = &'a str>, halves: Option<[&str; 2]>) -> Vec<Edge> {
    let halves = halves.map(|words| words.map(folded));
    let parted = |name: &str| {
        let name = folded(name);
        let named = halves.iter().flatten().zip([Edge::PLUS, Edge::MINUS]);
        let half = named.filter_map(|(word, part)| Some((picture_before(&name, word)?, part))).min();
        let (picture, part) = half.unwrap_or_else(|| match name.strip_prefix(MINUS_SIGNS) {
            Some(picture) => (picture, Edge::MINUS),
            None => (name.strip_prefix('+').unwrap_or(&name), Edge::WHOLE),
        });
        (picture.to_owned(), (part, half.is_none()))
    };
    let (pictures, parts): (Vec<String>, Vec<(u16, bool)>) = names.map(parted).unzip();
    let shown: Vec<_> = numbered(pictures.iter().map(String::as_str)).into_iter().zip(parts).collect();
    let edge = |&(picture, (part, _)): &(u16, (u16, bool))| {
        let has_minus_sign = shown.contains(&(picture, (Edge::MINUS, true)));
        Edge(picture << 2 | if part == Edge::WHOLE && has_minus_sign { Edge::PLUS } else { part })
    };
    shown.iter().map(edge).collect()
}

/// What is left of a name without its last word, if that is this one. Both are [`folded`].
pub(super) fn picture_before<'a>(name: &'a str, word: &str) -> Option<&'a str> {
    let picture = name.strip_suffix(word)?;
    picture.ends_with(parts_words).then(|| picture.trim_end_matches(parts_words))
}

fn parts_words(c: char) -> bool {
    " /_".contains(c) || MINUS_SIGNS.contains(&c)
}

/// The two words that most of the names end in, if some picture has both.
pub(super) fn likely_halves<'a>(names: impl Iterator<Item = &'a str>) -> Option<[&'a str; 2]> {
    let names: Vec<&str> = names.collect();
    let parted = names.iter().filter_map(|name| name.rsplit_once(parts_words));
    let (pictures, words): (Vec<&str>, Vec<&str>) = parted.filter(|(picture, _)| !picture.is_empty()).unzip();
    let shown: Vec<_> =
        numbered(pictures.into_iter()).into_iter().zip(numbered(words.iter().copied())).collect();
    let second = shown.iter().position(|&(picture, word)| word == 1 && shown.contains(&(picture, 0)))?;
    let in_halves = shown.iter().filter(|&&(picture, word)| word < 2 && shown.contains(&(picture, 1 - word)));
    let has_third_word = |&(_, word): &(u16, u16)| word > 1;
    // A few other words may be slips in typing.
    let is_likely = 2 * in_halves.count() > names.len()
        && 8 * shown.iter().copied().filter(has_third_word).count() < names.len();
    is_likely.then(|| [words[0], words[second]])
}

/// Gives equal names equal numbers, from 0 in order of first appearance.
pub(super) fn numbered<'a>(names: impl Iterator<Item = &'a str>) -> Vec<u16> {
    let mut numbers = std::collections::BTreeMap::new();
    let number = |name| {
        let next = numbers.len() as u16;
        *numbers.entry(folded(name)).or_insert(next)
    };
    names.map(number).collect()
}

/// A name without its letter case and outer spaces, and with its accents and letters encoded in one way.
pub(super) fn folded(name: &str) -> String {
    let narrow = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        _ => c,
    };
    let letters = name.trim().chars().filter(|c| !JOINERS.contains(c)).map(narrow);
    let folded: String = letters.nfd().default_case_fold().nfd().collect();
    // Turkish pairs ı with I and i with İ, so all four must be one letter.
    folded.replace("i\u{307}", "i").replace('ı', "i")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(a: &str, b: &str, elsewhere: &str) -> bool {
        let edges = edges([a, b, elsewhere].into_iter(), None);
        edges[0].mate() == edges[1]
    }

    #[test]
    fn case_is_ignored_in_any_script() {
        for (a, b) in [
            ("Straße", "STRASSE"),
            ("ΉΛΙΟΣ", "ήλιος"),
            ("КИТ", "кит"),
            ("Café", "cafe\u{301}"),
            ("KIRMIZI", "kırmızı"),
            ("YEŞİL", "yeşil"),
            ("ＳＵＮ２", "sun2"),
            ("☀\u{fe0f}", "☀"),
        ] {
            assert!(matches(a, b, "other"), "{a} and {b}");
        }
        assert!(!matches("café", "cafe", "other"));
    }

    #[test]
    fn a_minus_anywhere_cuts_a_picture_in_halves() {
        assert!(matches("sun", "sun", "-moon") && matches("+sun", "sun", "-moon"));
        assert!(!matches("sun", "sun", "-SUN") && !matches("-sun", "-sun", "sun"));
        assert!(matches("sun", "-sun", "moon") && matches("− Sun", "+sun", "moon"));
    }
}
