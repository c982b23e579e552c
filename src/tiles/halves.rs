//! Names that tell the two halves of a picture apart by a change at one end, such as `sunH` and `sunT`.

use std::collections::{BTreeMap, BTreeSet};

use super::names::{MINUS_SIGNS, folded};

/// The picture that a name shows, [`folded`], and which of the two halves.
pub(super) type Half = (String, usize);

/// Where the word for a half stands in a name.
#[derive(Clone, Copy)]
struct Way {
    at_start: bool,
    /// Whether a word of letters may touch the picture's name.
    may_touch: bool,
}

const WAYS: [Way; 4] = [
    Way { at_start: false, may_touch: false },
    Way { at_start: false, may_touch: true },
    Way { at_start: true, may_touch: false },
    Way { at_start: true, may_touch: true },
];

/// The half that each name is, if any, with the words placed in the way that pairs the most names.
/// An empty word stands for the picture's bare name.
pub(super) fn split(names: &[&str], words: [&str; 2]) -> Vec<Option<Half>> {
    let readings = WAYS.into_iter().rev().map(|way| way.split(names, words));
    readings.max_by_key(|halves| paired(halves).count()).unwrap_or_default()
}

/// The two words by which most of the names pair off, if there are such.
pub(super) fn likely_words<'a>(names: &[&'a str]) -> Option<[&'a str; 2]> {
    [false, true].into_iter().filter_map(|at_start| commonest_change(names, at_start)).find(|&words| {
        let halves = split(names, words);
        let pictures: BTreeSet<&str> = paired(&halves).map(|(picture, _)| picture.as_str()).collect();
        let is_third = |name: String| pictures.iter().any(|it| name.starts_with(it) || name.ends_with(it));
        let thirds =
            names.iter().zip(&halves).filter(|(name, half)| half.is_none() && is_third(folded(name)));
        // One pair may be chance, as in `blue` and `black`. A third ending, as in `sun3`, may be a typing mistake.
        let is_clear =
            pictures.len() > 1 || WAYS[0].split(names, words) == halves || words.concat().len() < 3;
        is_clear && 2 * paired(&halves).count() > names.len() && 8 * thirds.count() < names.len()
    })
}

/// The halves whose other half occurs too.
fn paired(halves: &[Option<Half>]) -> impl Iterator<Item = &Half> {
    let all: BTreeSet<&Half> = halves.iter().flatten().collect();
    halves.iter().flatten().filter(move |(picture, half)| all.contains(&(picture.clone(), 1 - half)))
}

/// The commonest way in which two names differ at one end, if they are alike at the other.
fn commonest_change<'a>(names: &[&'a str], at_start: bool) -> Option<[&'a str; 2]> {
    // Each name's characters, beginning at the end that stays the same.
    let inward = |name: &str| -> Vec<char> {
        if at_start { name.chars().rev().collect() } else { name.chars().collect() }
    };
    let sorted: Vec<(Vec<char>, &str)> =
        BTreeMap::from_iter(names.iter().map(|&it| (inward(it), it))).into_iter().collect();
    let mut counts: BTreeMap<[&str; 2], usize> = BTreeMap::new();
    for [(one, one_name), (other, other_name)] in sorted.array_windows() {
        let shared = &one[..one.iter().zip(other).take_while(|(a, b)| a == b).count()];
        // `sun top` and `sun tail` differ by whole words.
        let is_word = |rest: &[char]| !rest.is_empty() && !rest.iter().copied().any(separates_words);
        let word_start =
            shared.iter().rposition(|&c| separates_words(c)).filter(|&at| at > 0 && is_word(&one[at + 1..]));
        let bytes: usize =
            shared[..word_start.map_or(shared.len(), |at| at + 1)].iter().map(|c| c.len_utf8()).sum();
        let change =
            |name: &'a str| if at_start { &name[..name.len() - bytes] } else { &name[bytes..] }.trim();
        if bytes > 0 && folded(change(one_name)) != folded(change(other_name)) {
            *counts.entry([change(one_name), change(other_name)]).or_default() += 1;
        }
    }
    let ([one, other], _) = counts.into_iter().max_by_key(|&(_, count)| count)?;
    Some(if one.is_empty() { [other, one] } else { [one, other] })
}

fn separates_words(c: char) -> bool {
    " /_".contains(c) || MINUS_SIGNS.contains(&c)
}

impl Way {
    fn split(self, names: &[&str], words: [&str; 2]) -> Vec<Option<Half>> {
        let plain = words.map(folded);
        let marked = |name: &&str| {
            let name = folded(name);
            (0..2).filter_map(|half| Some((self.picture(&name, &plain[half])?.to_owned(), half))).min()
        };
        let halves: Vec<Option<Half>> = names.iter().map(marked).collect();
        let found: BTreeSet<Half> = halves.iter().flatten().cloned().collect();
        let has_other = |(picture, half): &Half| found.contains(&(picture.clone(), 1 - half));
        let bare = plain.iter().position(String::is_empty);
        // Among names such as `sunH` and `sunT`, `boat` is a whole picture.
        let is_spelt = |name: &str, word: &str| {
            if self.at_start { name.starts_with(word) } else { name.ends_with(word) }
        };
        let is_half =
            |name: &str, half: &Half| !self.may_touch || has_other(half) || is_spelt(name, words[half.1]);
        let half = |(&name, half): (&&str, Option<Half>)| {
            half.filter(|half| is_half(name, half))
                .or(bare.map(|bare| (folded(name), bare)).filter(has_other))
        };
        names.iter().zip(halves).map(half).collect()
    }

    /// What is left of a name without the word. A word such as `1` or `'` may touch a picture's name in any way.
    fn picture<'a>(self, name: &'a str, word: &str) -> Option<&'a str> {
        let rest = if self.at_start { name.strip_prefix(word) } else { name.strip_suffix(word) }?;
        let (beside, picture) = match self.at_start {
            true => (rest.chars().next()?, rest.trim_start_matches(separates_words)),
            false => (rest.chars().next_back()?, rest.trim_end_matches(separates_words)),
        };
        let runs_on = match word.chars().next()? {
            letter if letter.is_alphabetic() => !self.may_touch,
            other => beside.is_numeric() && (other.is_numeric() || !self.may_touch),
        };
        (separates_words(beside) || !runs_on).then_some(picture)
    }
}
