//! `datapackage.json`: a Frictionless description of the CSV files.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::columns::{Column, ColumnKind, START};
use super::sheet::Sheet;
use crate::board::Hole;
use crate::io::table::Dialect;
use crate::report::{Report, TableKind};

pub(crate) const FILE: &str = "datapackage.json";

/// Rises when a file or column changes in a way that a reader must know about.
const FORMAT_VERSION: u32 = 2;

pub(crate) fn write(report: &Report, sheets: &[Sheet], out: &mut dyn Write) -> io::Result<()> {
    let board = report.counted.board();
    let mut run = json!({
        "format_version": FORMAT_VERSION,
        "program_version": env!("CARGO_PKG_VERSION"),
        "board": board.name(),
        "drawing": board.to_drawing(),
        "goal": report.counted.goal().name(board),
        "starts": report.counted.starts().iter().map(Hole::number).collect::<Value>(),
    });
    if let Some(totals) = report.counted.totals() {
        run["probability_digits"] = totals.chance_digits().into();
    }
    let has = |kind| sheets.iter().any(|sheet| sheet.kind == kind);
    if has(TableKind::DeadEnds) {
        run["dead_ends_left_out"] = report.dead_ends_left_out().to_string().into();
    }
    let resource = |sheet| resource(sheet, report.dialect, has(TableKind::SolutionCounts));
    let package = json!({
        "profile": "tabular-data-package",
        "name": package_name(board.name()),
        "title": format!("Every game of peg solitaire on {}", board.name()),
        "pegcount": run,
        "resources": sheets.iter().map(resource).collect::<Value>(),
    });
    serde_json::to_writer_pretty(&mut *out, &package)?;
    writeln!(out)
}

/// The specification allows only lower-case letters, digits and a little punctuation.
fn package_name(board: &str) -> String {
    let allowed = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' };
    format!("pegcount-{}", board.chars().map(allowed).collect::<String>())
}

/// Describes one CSV file. `start` is a foreign key only if `solution_counts.csv` is in the package too.
fn resource(sheet: &Sheet, dialect: Dialect, has_solution_counts: bool) -> Value {
    let mut schema = json!({
        "fields": sheet.columns.iter().map(|column| field(column, dialect)).collect::<Value>(),
        "primaryKey": sheet.kind.key(),
    });
    if sheet.kind == TableKind::DeadEnds {
        // A key may have no missing value, so the empty position of a remainder row is declared a value.
        schema["missingValues"] = json!([]);
    }
    let has_start = sheet.columns.iter().any(|column| column.name == START.name);
    if has_start && has_solution_counts && sheet.kind != TableKind::SolutionCounts {
        let reference = json!({ "resource": TableKind::SolutionCounts.name(), "fields": [START.name] });
        schema["foreignKeys"] = json!([{ "fields": [START.name], "reference": reference }]);
    }
    json!({
        "profile": "tabular-data-resource",
        "name": sheet.kind.name(),
        "path": sheet.kind.file(),
        "description": sheet.kind.about(),
        "format": "csv",
        "mediatype": "text/csv",
        "encoding": "utf-8",
        "dialect": {
            "delimiter": char::from(dialect.delimiter()),
            "doubleQuote": true,
            "lineTerminator": "\n",
            "skipInitialSpace": false,
        },
        "schema": schema,
    })
}

fn field(column: &Column, dialect: Dialect) -> Value {
    let kind = match column.kind {
        ColumnKind::Text => "string",
        ColumnKind::Number | ColumnKind::Count => "integer",
        ColumnKind::Share => "number",
        ColumnKind::Flag => "boolean",
    };
    let mut field = json!({ "name": column.name, "type": kind, "description": column.meaning });
    if column.kind == ColumnKind::Share && dialect == Dialect::DecimalComma {
        field["decimalChar"] = ",".into();
    }
    field
}
