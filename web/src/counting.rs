//! A report: its forecast, its count and its files.

use pegcount::report::{FileKind, Report, Scope, TableKind};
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

    /// Counts that report.
    pub fn count(&self, starts: u64, tables: Vec<String>) -> Answer<Counted> {
        Ok(Counted { results: self.report(starts, &tables)?.run()?, memory: self.memory })
    }

    fn report(&self, starts: u64, tables: &[String]) -> Answer<Job<'static, Results>> {
        let kinds = tables.iter().map(|name| TableKind::parse(name)).collect::<Result<Vec<_>, _>>()?.concat();
        let job = self.query().report(if kinds.is_empty() { Scope::Totals } else { Scope::Census });
        let job = job.starts(Position::from_bits(starts).pegs()).resources(resources(self.memory));
        Ok(job.details(kinds.into_iter().filter_map(TableKind::detail)))
    }
}

/// The results of a count.
#[wasm_bindgen]
pub struct Counted {
    results: Results,
    memory: u64,
}

/// A file to download.
#[wasm_bindgen(getter_with_clone)]
pub struct ReportFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

#[wasm_bindgen]
impl Counted {
    /// The files of these kinds, named as for `--files`.
    pub fn files(&self, kinds: Vec<String>) -> Answer<Vec<ReportFile>> {
        let kinds = kinds.iter().map(|kind| FileKind::parse(kind)).collect::<Result<Vec<_>, _>>()?.concat();
        let report = Report::of_results(&self.results).files(kinds).resources(resources(self.memory));
        Ok(report
            .write_to_memory()?
            .files
            .into_iter()
            .map(|(name, bytes)| ReportFile { name, bytes })
            .collect())
    }
}
