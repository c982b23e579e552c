//! The commands that ask about one position.
