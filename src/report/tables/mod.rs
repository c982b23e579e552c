//! The tables of a report: their columns and rows, and the `datapackage.json` that describes them.

pub(super) mod columns;
pub(super) mod datapackage;
mod depths;
pub(super) mod fields;
pub(super) mod kind;
mod lists;
mod outlooks;
pub(super) mod rows;
pub(super) mod sheet;
