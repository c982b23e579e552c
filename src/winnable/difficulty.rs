//! How hard a puzzle is, and picking puzzles that run evenly from the easiest to the hardest.

use rand_pcg::Pcg64Mcg;

use crate::engine::random_game::choose;
use crate::engine::ties;

/// 1 while the chance of a random win is above 1/5, and one more at each further factor of 5.
pub(super) fn grade(chance: f64) -> usize {
    let odds = std::iter::successors(Some(5.0), |odds| Some(5.0 * odds));
    1 + odds.take_while(|&odds: &f64| odds.is_finite() && !ties::is_lower(1.0 / odds, chance, 0.0)).count()
}

/// `-log2(chance)` in steps of 2^-22, within 0.01. It avoids `log2`, whose last bit differs between systems.
pub(super) fn hardness(chance: f64) -> u64 {
    const MANTISSA: u64 = 1 << 52;
    let (exponent, fraction) =
        (chance.to_bits() / MANTISSA, (chance.to_bits() % MANTISSA) as f64 / MANTISSA as f64);
    let logarithm = exponent as f64 - 1023.0 + fraction + 0.346 * fraction * (1.0 - fraction);
    (-logarithm * f64::from(1 << 22)) as u64
}

/// Picks `count` of the sorted keys, whose top 32 bits are their [`hardness`]: one of the easiest, one of the hardest,
/// and the rest at random near even steps between the two. The picks are in order.
pub(super) fn spread(keys: &[u64], count: usize, random: &mut Pcg64Mcg) -> Vec<u64> {
    if keys.len() <= count {
        return keys.to_vec();
    }
    let [easiest, hardest] = [keys[0], keys[keys.len() - 1]].map(|key| (key >> 32) as f64);
    let step = (hardest - easiest) / (count - 1).max(1) as f64;
    let first_from = |hardness: f64| keys.partition_point(|&key| ((key >> 32) as f64) < hardness);
    let mut next = 0;
    let pick = |number: usize| {
        let (aim, leeway) = match number {
            0 => (easiest, 0.5),
            _ if number == count - 1 => (hardest, 0.5),
            _ => (easiest + step * number as f64, step / 4.0),
        };
        let (first, end) = (first_from(aim - leeway), first_from(aim + leeway));
        let distance = |at: usize| ((keys[at.min(keys.len() - 1)] >> 32) as f64 - aim).abs();
        let near = match end - first {
            0 => first - usize::from(first > 0 && distance(first - 1) < distance(first)),
            choices => first + choose(random, choices),
        };
        // Each pick comes after the last, and leaves enough keys for the picks to come.
        next = near.clamp(next, keys.len() - (count - number)) + 1;
        keys[next - 1]
    };
    (0..count).map(pick).collect()
}
