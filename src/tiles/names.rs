//! The names of edges and faces: which are the same, and which match.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;

use super::halves::Half;
use crate::io::input::JOINERS;

/// The hyphen, and what word processors and wide scripts make of it.
pub(super) const MINUS_SIGNS: [char; 8] =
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
/// `halves` has the names that words mark as halves, and may be empty. Of the other names, a picture comes in
/// halves if any has it with a minus.
pub(super) fn edges(names: &[&str], halves: &[Option<Half>]) -> Vec<Edge> {
    let parted = |(index, name): (usize, &&str)| {
        let name = folded(name);
        match (halves.get(index), name.strip_prefix(MINUS_SIGNS)) {
            (Some(Some((picture, half))), _) => (picture.clone(), ([Edge::PLUS, Edge::MINUS][*half], false)),
            (_, Some(picture)) => (picture.to_owned(), (Edge::MINUS, true)),
            (_, None) => (name.strip_prefix('+').unwrap_or(&name).to_owned(), (Edge::WHOLE, true)),
        }
    };
    let (pictures, parts): (Vec<String>, Vec<(u16, bool)>) = names.iter().enumerate().map(parted).unzip();
    let shown: Vec<_> = numbered(pictures.iter().map(String::as_str)).into_iter().zip(parts).collect();
    let edge = |&(picture, (part, _)): &(u16, (u16, bool))| {
        let has_minus_sign = shown.contains(&(picture, (Edge::MINUS, true)));
        Edge(picture << 2 | if part == Edge::WHOLE && has_minus_sign { Edge::PLUS } else { part })
    };
    shown.iter().map(edge).collect()
}

/// The edges if no name stands for a half.
pub(super) fn whole_edges(names: &[&str]) -> Vec<Edge> {
    numbered(names.iter().copied()).into_iter().map(|picture| Edge(picture << 2)).collect()
}

/// The edges if letter case tells a picture's halves apart: the names with the fewest capitals are one half.
pub(super) fn edges_by_case(names: &[&str]) -> Vec<Edge> {
    let capitals = |name: &str| match (name.contains(char::is_uppercase), name.contains(char::is_lowercase)) {
        (false, false) => None,
        (has_upper, has_lower) => Some((has_upper, !has_lower)),
    };
    let fewest = names.iter().filter_map(|name| capitals(name)).min();
    let halved = |(edge, name): (Edge, &&str)| match capitals(name) {
        Some(case) if edge.sign() == 0 => {
            Edge(edge.0 | if Some(case) == fewest { Edge::MINUS } else { Edge::PLUS })
        }
        _ => edge,
    };
    edges(names, &[]).into_iter().zip(names).map(halved).collect()
}

/// Two spellings of one name, if letter case seems to tell halves apart: most names occur in two cases, and
/// neither case is rare.
pub(super) fn case_pair<'a>(names: &[&'a str]) -> Option<[&'a str; 2]> {
    let (plain, by_case) = (edges(names, &[]), edges_by_case(names));
    let is_paired =
        |&index: &usize| plain[index] != by_case[index] && by_case.contains(&by_case[index].mate());
    let (upper, lower): (Vec<usize>, Vec<usize>) =
        (0..names.len()).filter(is_paired).partition(|&index| by_case[index].sign() > 0);
    let first = *upper.first().filter(|_| 4 * upper.len().min(lower.len()) > names.len())?;
    lower.iter().find(|&&index| plain[index] == plain[first]).map(|&index| [names[first], names[index]])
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
    // Only full-width letters are narrowed. NFKC on the whole name would also make x² the same as x2.
    let narrow = |c: char| c.nfkc().next().filter(|_| ('！'..='～').contains(&c)).unwrap_or(c);
    let letters = name.trim().chars().filter(|c| !JOINERS.contains(c)).map(narrow);
    let folded: String = letters.nfd().default_case_fold().nfd().collect();
    // Turkish pairs ı with I and i with İ, so all four must be one letter.
    folded.replace("i\u{307}", "i").replace('ı', "i")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(a: &str, b: &str, elsewhere: &str) -> bool {
        let edges = edges(&[a, b, elsewhere], &[]);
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
