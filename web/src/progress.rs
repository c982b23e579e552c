//! Tells the worker's script how far a job has come.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pegcount::Progress;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Gets the share of the present task that is done, unless that is unknown.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(share: Option<f64>);
}

pub struct WorkerProgress {
    steps: AtomicU64,
    done: AtomicU64,
}

impl WorkerProgress {
    pub const fn new() -> Self {
        Self { steps: AtomicU64::new(0), done: AtomicU64::new(0) }
    }
}

impl Progress for WorkerProgress {
    fn begin(&self, _task: &str, steps: Option<u64>) {
        self.steps.store(steps.unwrap_or(0), Relaxed);
        self.done.store(0, Relaxed);
        report_progress(steps.map(|_| 0.0));
    }

    /// Reports only whole percents, since each report is a message to the page.
    fn advance(&self, steps: u64) {
        let percent = |done: u64| done.saturating_mul(100).checked_div(self.steps.load(Relaxed));
        let before = self.done.fetch_add(steps, Relaxed);
        if let Some(now) = percent(before.saturating_add(steps)).filter(|&now| Some(now) != percent(before)) {
            report_progress(Some(now.min(100) as f64 / 100.0));
        }
    }
}
