//! A report: its forecast, its count and its files.

use pegcount::report::{Report, Scope, TableKind};
use pegcount::{Forecast, Job, Position, Results};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Answer, Question, resources};

#[wasm_bindgen]
impl Question {
    /// How long a report would take, and in how much memory. `starts` has a bit for each start, and no tables stands
    /// for the totals alone.
    pub fn forecast(&self, starts: u64, tables: Vec<String>) -> Answer<String> {
        let Forecast { time, memory_bytes, .. } = self.report(starts, &tables)?.forecast()?;
        Ok(json!({ "seconds": time.as_secs_f64(), "bytes": memory_bytes }).to_string())
    }

    /// Counts that report, and gives its files. A workbook that does not fit is left out.
    pub fn files(&self, starts: u64, tables: Vec<String>) -> Answer<Vec<ReportFile>> {
        let results = self.report(starts, &tables)?.run()?;
        let written = Report::of_results(&results).resources(resources(self.memory)).write_to_memory()?;
        Ok(written.files.into_iter().map(|(name, bytes)| ReportFile { name, bytes }).collect())
    }

    fn report(&self, starts: u64, tables: &[String]) -> Answer<Job<'static, Results>> {
        let kinds = tables.iter().map(|name| TableKind::parse(name)).collect::<Result<Vec<_>, _>>()?.concat();
        let job = self.query().report(if kinds.is_empty() { Scope::Totals } else { Scope::Census });
        let job = job.starts(Position::from_bits(starts).pegs()).resources(resources(self.memory));
        Ok(job.details(kinds.into_iter().filter_map(TableKind::detail)))
    }
}

/// A file to download.
#[wasm_bindgen(getter_with_clone)]
pub struct ReportFile {
    pub name: String,
    pub bytes: Vec<u8>,
}
