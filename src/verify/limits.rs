//! How long the checks may count.

use std::time::Duration;

use super::check::{Gap, OrGap, or_gap};
use crate::census::Job;
use crate::error::Result;
use crate::io::words::plural;
use crate::resources::Resources;

/// A count is begun only if it is expected to take no longer than this. Searches get as long for one figure.
pub const PATIENCE: Duration = Duration::from_secs(60);
/// A count that was begun is stopped after this long.
pub const TIME_LIMIT: Duration = Duration::from_secs(5 * 60);

/// Runs a job, unless it would take too long or does not fit.
pub fn counted<'a, T: crate::JobOutput>(job: Job<'a, T>, mut resources: Resources<'a>) -> Result<OrGap<T>> {
    resources.time_limit = Some(TIME_LIMIT);
    let job = job.resources(resources);
    match or_gap(job.forecast())?.map(|forecast| forecast.time) {
        Ok(time) if time <= PATIENCE => or_gap(job.run()),
        Ok(time) => Ok(Err(Gap::skipped(format!(
            "it would take about {}",
            plural(time.as_secs().div_ceil(60), "minute")
        )))),
        Err(gap) => Ok(Err(gap)),
    }
}
