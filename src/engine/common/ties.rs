//! The one rule for when two chances are equal.

/// Whether chance `a` is lower than `b` by more than rounding can explain. `error` is their greatest relative
/// error, or 0 for double precision.
pub(crate) fn is_lower(a: f64, b: f64, error: f64) -> bool {
    const ROUNDING: f64 = 1e-11;
    a < b * (1.0 - ROUNDING.max(2.0 * error))
}

/// How many of `chances` are higher than `chance`. As a sort key, it puts the likeliest first, and is the same for
/// chances that differ only by rounding.
pub(crate) fn higher_count(chance: f64, chances: impl IntoIterator<Item = f64>) -> usize {
    chances.into_iter().filter(|&other| is_lower(chance, other, 0.0)).count()
}
