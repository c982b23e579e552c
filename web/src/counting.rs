//! A report: its forecast, its count and its files.

use std::io::{Cursor, Write};

use pegcount::report::{FileKind, Report, Scope, TableKind};
use pegcount::{Forecast, Job, Position, Results};
use serde_json::json;
use wasm_bindgen::prelude::*;
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use crate::{Answer, Question, resources};

#[wasm_bindgen]
impl Question {
    /// How long a report would take, and in how much memory. `starts` has a bit for each start, and no tables stands
    /// for the totals alone.
    pub fn forecast(&self, starts: u64, tables: Vec<String>) -> Answer<String> {
        let Forecast { time, memory_bytes, .. } = self.report(starts, &tables)?.forecast()?;
        Ok(json!({ "seconds": time.as_secs_f64(), "bytes": memory_bytes }).to_string())
    }

    /// Counts that report. The advice says how to count the table `survival`, if the report lacks it.
    pub fn count(&self, starts: u64, tables: Vec<String>, survival_advice: &str) -> Answer<Counted> {
        let results = self.report(starts, &tables)?.run()?;
        let report = Report::of_results(&results).resources(resources(self.memory));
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

    fn report(&self, starts: u64, tables: &[String]) -> Answer<Job<'static, Results>> {
        let kinds = tables.iter().map(|name| TableKind::parse(name)).collect::<Result<Vec<_>, _>>()?.concat();
        let job = self.query().report(if kinds.is_empty() { Scope::Totals } else { Scope::Census });
        let job = job.starts(Position::from_bits(starts).pegs()).resources(resources(self.memory));
        Ok(job.details(kinds.into_iter().filter_map(TableKind::detail)))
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
