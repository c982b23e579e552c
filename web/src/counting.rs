//! A report: its forecast, its count and its files.

use std::io::{Cursor, Write};

use pegcount::report::{FileKind, Report, Scope, TableKind};
use pegcount::setup::ReportOptions;
use pegcount::{Forecast, Job, Position, Results};
use serde_json::json;
use wasm_bindgen::prelude::*;
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use crate::{Answer, Question, resources};

#[wasm_bindgen]
impl Question {
    /// How long a report would take, and in how much memory. `starts` has a bit for each start.
    pub fn forecast(&self, starts: u64, choice: &ReportChoice) -> Answer<String> {
        let Forecast { time, memory_bytes, .. } = self.report(starts, &choice.0).forecast()?;
        Ok(json!({ "seconds": time.as_secs_f64(), "bytes": memory_bytes }).to_string())
    }

    /// Counts that report. The advice says how to count the table `survival`, if the report lacks it.
    pub fn count(&self, starts: u64, choice: &ReportChoice, survival_advice: &str) -> Answer<Counted> {
        let results = self.report(starts, &choice.0).run()?;
        let report = choice.0.apply(Report::of_results(&results)).resources(resources(self.memory));
        let is_table = |(name, _): &File| name.ends_with(".csv") || name.ends_with(".json");
        let (tables, mut files): (Vec<_>, Vec<_>) =
            report.write_to_memory()?.files.into_iter().partition(is_table);
        let with_commas = report.clone().files([FileKind::Csv]).decimal_comma(true).write_to_memory()?.files;
        for (name, tables) in [("csv.zip", tables), ("csv-decimal-comma.zip", with_commas)] {
            files.push((name.to_owned(), archive(&tables).expect("memory can always be written")));
        }
        let files = files.into_iter().map(|(name, bytes)| ReportFile { name, bytes }).collect();
        Ok(Counted { fragment: report.fragment(survival_advice)?, files })
    }

    fn report(&self, starts: u64, options: &ReportOptions) -> Job<'static, Results> {
        let job = self.query().report(options.scope).details(options.details(&self.board));
        job.starts(Position::from_bits(starts).pegs()).resources(resources(self.memory))
    }
}

/// How much a report counts.
#[wasm_bindgen]
pub struct ReportChoice(ReportOptions);

#[wasm_bindgen]
impl ReportChoice {
    /// As the command's `--totals` and `--tables`.
    #[wasm_bindgen(constructor)]
    pub fn new(is_totals: bool, tables: Vec<String>) -> Answer<Self> {
        let tables =
            tables.iter().map(|name| TableKind::parse(name)).collect::<Result<Vec<_>, _>>()?.concat();
        let scope = if is_totals { Scope::Totals } else { Scope::Census };
        Ok(Self(ReportOptions { tables, ..ReportOptions::new(scope) }))
    }
}

/// A name and its bytes.
type File = (String, Vec<u8>);

fn archive(files: &[File]) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// A report to show, and its files. A workbook that does not fit is left out.
#[wasm_bindgen(getter_with_clone)]
pub struct Counted {
    pub fragment: String,
    pub files: Vec<ReportFile>,
}

/// A file to download.
#[derive(Clone)]
#[wasm_bindgen(getter_with_clone)]
pub struct ReportFile {
    pub name: String,
    pub bytes: Vec<u8>,
}
