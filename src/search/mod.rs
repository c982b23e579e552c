//! Single games: solutions, random play and advice.
