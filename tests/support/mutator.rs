//! Makes damaged copies of good inputs.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

const USUAL_MUTATIONS: usize = 20_000;

#[rustfmt::skip]
const SPLINTERS: &[&str] = &[
    " ", "\t", "\n", "\r", "\r\n", "\0", "\u{feff}", "é", "●", "○", "İ", "𝟗", "#", ":", ",", ";", "\"", "/", "-", "+",
    ">", "(", ")", ".", "o", "x", "0", "1", "9", "64", "65", "0x", "0b", "-1", "99999999999999999999999",
    "*", "**", "_", "`", "```", "~~~", "=", "[", "]", "|",
];

/// Gives `parse` mutations of the samples. It says whether it accepted one, and must do so at least once.
pub fn mutate(samples: &[&str], mut parse: impl FnMut(&str) -> bool) {
    mutate_bytes(&samples.iter().map(|sample| sample.as_bytes()).collect::<Vec<_>>(), |bytes| {
        parse(&String::from_utf8_lossy(bytes))
    });
}

pub fn mutate_bytes(samples: &[&[u8]], mut parse: impl FnMut(&[u8]) -> bool) {
    let count = std::env::var("PEGCOUNT_MUTATIONS").map_or(USUAL_MUTATIONS, |count| count.parse().unwrap());
    let mut random = Pcg64Mcg::new(0x5eed);
    let mut below = |bound: usize| (random.next_u64() % bound as u64) as usize;
    let mut accepted = 0;
    for _ in 0..count {
        let mut input = samples[below(samples.len())].to_vec();
        for _ in 0..=below(4) {
            let from = below(input.len() + 1);
            let to = input.len().min(from + below(8));
            let other = samples[below(samples.len())];
            let (range, patch) = match below(7) {
                0 => (from..to, Vec::new()),
                1 => (from..input.len(), Vec::new()),
                2 => (from..from, input[from..to].repeat(below(40))),
                3 => (from..to, other[below(other.len() + 1)..].to_vec()),
                4 => (from..input.len().min(from + 1), vec![below(256) as u8]),
                5 => (from..to, SPLINTERS[below(SPLINTERS.len())].into()),
                _ => (from..from, SPLINTERS[below(SPLINTERS.len())].into()),
            };
            input.splice(range, patch);
        }
        let outcome = catch_unwind(AssertUnwindSafe(|| parse(&input)));
        accepted +=
            usize::from(outcome.unwrap_or_else(|_| panic!("on {:?}", String::from_utf8_lossy(&input))));
    }
    assert!(0 < accepted && accepted < count, "{accepted} of {count} were accepted, so they test too little");
}
