//! Runs a job without the GIL, while the calling thread watches for Ctrl-C and shows progress.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use pegcount::{Progress, Resources};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::errors::{exception, warn};

const TICK: Duration = Duration::from_millis(100);
/// A job that ends sooner shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);

/// The attributes of the package's `Resources`.
#[derive(FromPyObject)]
pub struct Runner {
    memory: Option<u64>,
    threads: usize,
    /// A `ProgressLine` of `_progress.py`.
    progress_line: Py<PyAny>,
}

impl Runner {
    /// Runs one of the library's jobs.
    pub fn run<T: Send>(
        &self,
        py: Python,
        job: impl FnOnce(Resources) -> pegcount::Result<T> + Send,
    ) -> PyResult<T> {
        self.watch(py, |status| {
            let resources = Resources::default().progress(status).cancel_flag(&status.is_cancelled);
            job(self.memory.map_or(resources, |bytes| resources.memory(bytes))).map_err(exception)
        })
    }

    /// Runs any work that reports to a [`Status`], and stops when that is cancelled.
    pub fn watch<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Status) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // Far more threads than cores would only spin and take memory.
        let threads = if self.threads == 0 { cores } else { self.threads.min(4 * cores) };
        // Each job has a pool of its own. The global one would hang in a process that `multiprocessing` has forked.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(|cause| {
            PyOSError::new_err(format!("cannot start {threads} threads: {cause}; lower `threads`"))
        })?;
        let (status, began, mut result) = (&Status::default(), Instant::now(), None);
        let watched = py.detach(|| {
            pool.in_place_scope(|scope| {
                // The sender is dropped when the work ends, even by a panic.
                let ((sender, receiver), result) = (mpsc::channel::<()>(), &mut result);
                scope.spawn(move |_| {
                    *result = Some(work(status));
                    drop(sender);
                });
                while receiver.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    Python::attach(|py| self.tick(py, status, began.elapsed()))
                        .inspect_err(|_| status.is_cancelled.store(true, Relaxed))?;
                }
                PyResult::Ok(())
            })
        });
        self.progress_line.call_method0(py, "clear")?;
        watched?;
        status.pass_on_warnings(py)?;
        result.expect("the scope waits for its work")
    }

    fn tick(&self, py: Python, status: &Status, elapsed: Duration) -> PyResult<()> {
        py.check_signals()?;
        status.pass_on_warnings(py)?;
        if elapsed > PATIENCE {
            let Heard { task, steps, forecast, .. } = status.heard().clone();
            let done = steps.map(|steps| status.steps_done.load(Relaxed) as f64 / steps.max(1) as f64);
            self.progress_line.call_method1(py, "show", (task, done, elapsed.as_secs(), forecast))?;
        }
        Ok(())
    }
}

/// What a job and the thread that watches it tell each other.
#[derive(Default)]
pub struct Status {
    heard: Mutex<Heard>,
    steps_done: AtomicU64,
    is_cancelled: AtomicBool,
}

#[derive(Clone, Default)]
struct Heard {
    task: String,
    steps: Option<u64>,
    /// In seconds.
    forecast: Option<u64>,
    warnings: Vec<String>,
}

impl Status {
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    fn heard(&self) -> MutexGuard<'_, Heard> {
        self.heard.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn pass_on_warnings(&self, py: Python) -> PyResult<()> {
        let warnings = std::mem::take(&mut self.heard().warnings);
        warnings.iter().try_for_each(|text| warn(py, text))
    }
}

impl Progress for Status {
    fn begin(&self, task: &str, steps: Option<u64>) {
        let mut heard = self.heard();
        (heard.task, heard.steps) = (task.to_owned(), steps);
        self.steps_done.store(0, Relaxed);
    }

    fn advance(&self, steps: u64) {
        self.steps_done.fetch_add(steps, Relaxed);
    }

    fn warn(&self, message: &str) {
        self.heard().warnings.push(message.to_owned());
    }

    fn forecast(&self, time: Duration, _work_would_help: bool) {
        self.heard().forecast = Some(time.as_secs());
    }
}
