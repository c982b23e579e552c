//! Wins alone, by meeting in the middle.
