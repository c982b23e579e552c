//! `pegcount report --files`
