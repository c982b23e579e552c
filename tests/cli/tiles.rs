//! `pegcount tiles`
