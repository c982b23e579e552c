//! `datapackage.json`: a Frictionless description of the CSV files.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::Report;
use super::columns::{Column, Kind};
use super::tables::{self, Sheet};
use crate::io::table::Dialect;

pub(super) const FILE: &str = "datapackage.json";

/// Rises when a file or column changes in a way that a reader must know about.
const FORMAT_VERSION: u32 = 1;

pub(super) fn write(report: &Report, sheets: &[Sheet], out: &mut dyn Write) -> io::Result<()> {
    let board = report.totals.board();
    let mut package = json!({
        "profile": "tabular-data-package",
        "name": package_name(board.name()),
        "title": format!("Every game of peg solitaire on {}", board.name()),
        "pegcount": {
            "format_version": FORMAT_VERSION,
            "program_version": env!("CARGO_PKG_VERSION"),
            "board": board.name(),
            "drawing": board.to_drawing(),
            "probability_digits": report.totals.chance_digits(),
        },
        "resources": sheets.iter().map(|sheet| resource(sheet, report.dialect)).collect::<Value>(),
    });
    if report.census.is_some() {
        package["pegcount"]["dead_ends_left_out"] = report.dead_ends_left_out().to_string().into();
    }
    serde_json::to_writer_pretty(&mut *out, &package)?;
    writeln!(out)
}

/// The specification allows only lower-case letters, digits and a little punctuation.
fn package_name(board: &str) -> String {
    let allowed = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' };
    format!("pegcount-{}", board.chars().map(allowed).collect::<String>())
}

fn resource(sheet: &Sheet, dialect: Dialect) -> Value {
    json!({
        "profile": "tabular-data-resource",
        "name": sheet.name,
        "path": tables::file(sheet.name),
        "description": sheet.about,
        "format": "csv",
        "mediatype": "text/csv",
        "encoding": "utf-8",
        "dialect": {
            "delimiter": char::from(dialect.delimiter()),
            "doubleQuote": true,
            "lineTerminator": "\n",
            "skipInitialSpace": false,
        },
        "schema": {
            "fields": sheet.columns.iter().map(|column| field(column, dialect)).collect::<Value>(),
            "primaryKey": sheet.key,
        },
    })
}

fn field(column: &Column, dialect: Dialect) -> Value {
    let kind = match column.kind {
        Kind::Text => "string",
        Kind::Number | Kind::Count => "integer",
        Kind::Share => "number",
        Kind::Flag => "boolean",
    };
    let mut field = json!({ "name": column.name, "type": kind, "description": column.meaning });
    if column.kind == Kind::Share && dialect == Dialect::DecimalComma {
        field["decimalChar"] = ",".into();
    }
    field
}
