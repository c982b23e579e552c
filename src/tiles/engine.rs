//! The parallel search.
//!
//! A *path* is the pieces laid so far, and a *stem* is a short path that one thread searches to the end. The
//! stems are the same for any number of threads, and their results are put back in order.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::batch::Batch;
use super::order::{FillOrder, piece_count};
use super::puzzle::Puzzle;
use super::search::{Estimate, Search, Visitor};
use super::stock::{Layout, Stock};
use crate::error::Result;
use crate::resources::Context;

/// Below this many nodes, trying other fill orders would take longer than the search.
const WORTH_TUNING: f64 = 2e6;
/// Each fill order gets one sample for this many nodes of the search.
const NODES_PER_SAMPLE: f64 = 2e7;
const MOST_SAMPLES: usize = 16;
/// Enough stems to keep many threads busy, and to move the progress bar.
const ENOUGH_STEMS: usize = 2000;
const MOST_STEMS: usize = 50_000;
/// The most stems that a listing searches in one parallel round.
const STEMS_AT_ONCE: usize = 256;
/// The most layouts that a listing holds for one stem.
const LAYOUTS_HELD: usize = 256;
const TICKS_PER_REPORT: u32 = 1 << 14;

/// The search of one puzzle, whatever the size of its sets. A cancelled search returns early with what it has
/// found, so the caller must check the context before it uses the result.
pub(super) trait PuzzleSearch {
    fn estimate(&self) -> Estimate;

    /// The number of layouts, and the first.
    fn count(&self, context: &Context) -> (u128, Option<Layout>);

    fn first(&self, context: &Context) -> Option<Layout>;

    fn list(&self, context: &Context, visit: &mut dyn FnMut(Layout) -> ControlFlow<()>) -> ControlFlow<()>;
}

/// The engine with the smallest sets that hold the stock, and the order that samples best.
pub(super) fn tuned(puzzle: &Puzzle, stock: &Stock, context: &Context) -> Result<Box<dyn PuzzleSearch>> {
    Ok(match piece_count(stock).div_ceil(64) {
        1 => Box::new(Tuned::<1>::new(puzzle, stock, context)?),
        2 => Box::new(Tuned::<2>::new(puzzle, stock, context)?),
        3..=4 => Box::new(Tuned::<4>::new(puzzle, stock, context)?),
        _ => Box::new(Tuned::<16>::new(puzzle, stock, context)?),
    })
}

struct Tuned<const WORDS: usize> {
    order: FillOrder<WORDS>,
    estimate: Estimate,
    /// How many threads may search, and how many stems a listing may hold, within the memory budget.
    threads: usize,
    stems_at_once: usize,
}

/// Counts the paths that a search finds, and holds the first few.
struct Collector<F> {
    count: u128,
    paths: Vec<Vec<u16>>,
    most_held: usize,
    /// Called with the count so far, after each path and each batch. `false` stops the search.
    go_on: F,
}

impl<F: FnMut(u128) -> bool> Collector<F> {
    fn new(most_held: usize, go_on: F) -> Self {
        Self { count: 0, paths: Vec::new(), most_held, go_on }
    }
}

impl<F: FnMut(u128) -> bool> Visitor for Collector<F> {
    fn found(&mut self, path: impl FnOnce() -> Vec<u16>) -> ControlFlow<()> {
        self.count += 1;
        if self.paths.len() < self.most_held {
            self.paths.push(path());
        }
        self.tick()
    }

    fn tick(&mut self) -> ControlFlow<()> {
        if (self.go_on)(self.count) { Continue(()) } else { Break(()) }
    }
}

/// Hands each path on as it is found.
struct Relay<'a, F>(F, &'a Context<'a>);

impl<F: FnMut(Vec<u16>) -> ControlFlow<()>> Visitor for Relay<'_, F> {
    fn found(&mut self, path: impl FnOnce() -> Vec<u16>) -> ControlFlow<()> {
        self.0(path())
    }

    fn tick(&mut self) -> ControlFlow<()> {
        self.1.check_cancelled().map_or(Break(()), Continue)
    }
}

/// The paths found below one stem.
struct Finds {
    stem: usize,
    count: u128,
    paths: Vec<Vec<u16>>,
}

impl<const WORDS: usize> Tuned<WORDS> {
    fn new(puzzle: &Puzzle, stock: &Stock, context: &Context) -> Result<Self> {
        let cells = puzzle.grid.cells();
        let (thread_bytes, stem_bytes) = (cells * Batch::<WORDS>::BYTES, LAYOUTS_HELD * (2 * cells + 40));
        let budget = context.with_allowance().budget;
        budget.admit("the search", thread_bytes as u64)?;
        let half = usize::try_from(budget.left() / 2).unwrap_or(usize::MAX);
        let threads = (half / thread_bytes).clamp(1, rayon::current_num_threads());
        let stems_at_once = (half.saturating_sub(thread_bytes / 2) / stem_bytes).clamp(1, STEMS_AT_ONCE);
        let sampled = |order, samples| Self {
            estimate: Search::new(&order).estimate(samples),
            order,
            threads,
            stems_at_once,
        };
        let first = sampled(FillOrder::all(puzzle, stock).next().expect("every grid has an order"), 1);
        let nodes = first.estimate.nodes;
        if nodes < WORTH_TUNING {
            return Ok(first);
        }
        // A sample costs more where the sets have more words.
        let samples = ((nodes / NODES_PER_SAMPLE) as usize).clamp(1, MOST_SAMPLES / WORDS);
        let orders = FillOrder::all(puzzle, stock).take_while(|_| context.check_cancelled().is_ok());
        let all = orders.map(|order| sampled(order, samples));
        Ok(all.min_by(|a, b| a.estimate.nodes.total_cmp(&b.estimate.nodes)).unwrap_or(first))
    }

    /// Cuts the tree at the first depth where it is wide enough, and begins the task of searching it.
    fn stems(&self, task: &str, context: &Context) -> Vec<Vec<u16>> {
        let mut search = Search::new(&self.order);
        let mut stems = vec![Vec::new()];
        for depth in 1..self.order.steps.len() {
            let mut deeper = Collector::new(MOST_STEMS, |count| {
                count < MOST_STEMS as u128 && context.check_cancelled().is_ok()
            });
            if !(1..ENOUGH_STEMS).contains(&stems.len()) || search.run(&[], depth, &mut deeper).is_break() {
                break;
            }
            stems = deeper.paths;
        }
        context.progress.begin(task, Some(stems.len() as u64));
        stems
    }

    /// Searches stems in parallel. The results end with the first stem that has `enough` layouts.
    fn search_stems(
        &self,
        stems: &[Vec<u16>],
        most_held: usize,
        enough: u128,
        context: &Context,
    ) -> Vec<Finds> {
        let (next, last) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
        let work = |_thread| {
            let (mut search, mut ticks, mut results) = (Search::new(&self.order), 0_u32, Vec::new());
            loop {
                let stem = next.fetch_add(1, Relaxed);
                if stem >= stems.len() || stem > last.load(Relaxed) || context.check_cancelled().is_err() {
                    return results;
                }
                let mut collector = Collector::new(most_held, |count| {
                    ticks = (ticks + 1) % TICKS_PER_REPORT;
                    if ticks == 0 {
                        context.progress.advance(0);
                    }
                    if count == enough {
                        last.fetch_min(stem, Relaxed);
                    }
                    stem < last.load(Relaxed) && context.check_cancelled().is_ok()
                });
                if search.run(&stems[stem], self.order.steps.len(), &mut collector).is_continue() {
                    context.progress.advance(1);
                }
                results.push(Finds { stem, count: collector.count, paths: collector.paths });
            }
        };
        let threads = self.threads.min(stems.len());
        let mut results: Vec<Finds> = crate::parallel::map(0..threads, work).into_iter().flatten().collect();
        results.retain(|finds| finds.stem <= last.load(Relaxed));
        results.sort_unstable_by_key(|finds| finds.stem);
        results
    }

    fn first_of(&self, results: &[Finds]) -> Option<Layout> {
        results.iter().find_map(|finds| finds.paths.first()).map(|path| self.order.layout(path))
    }
}

impl<const WORDS: usize> PuzzleSearch for Tuned<WORDS> {
    fn estimate(&self) -> Estimate {
        self.estimate
    }

    fn count(&self, context: &Context) -> (u128, Option<Layout>) {
        let results = self.search_stems(&self.stems("Counting", context), 1, u128::MAX, context);
        (results.iter().map(|finds| finds.count).sum(), self.first_of(&results))
    }

    fn first(&self, context: &Context) -> Option<Layout> {
        self.first_of(&self.search_stems(&self.stems("Searching", context), 1, 1, context))
    }

    fn list(&self, context: &Context, visit: &mut dyn FnMut(Layout) -> ControlFlow<()>) -> ControlFlow<()> {
        let stems = self.stems("Listing", context);
        let mut relay = Relay(|path: Vec<u16>| visit(self.order.layout(&path)), context);
        let mut rest = &stems[..];
        while !rest.is_empty() {
            let results = self.search_stems(
                &rest[..rest.len().min(self.stems_at_once)],
                LAYOUTS_HELD,
                LAYOUTS_HELD as u128,
                context,
            );
            // A stem that was cut short would leave a gap in the list.
            relay.tick()?;
            let done = results.len();
            for finds in results {
                if finds.paths.len() < LAYOUTS_HELD {
                    finds.paths.into_iter().try_for_each(&mut relay.0)?;
                } else {
                    // This stem has too many layouts to hold, so it is searched again and each is passed on.
                    Search::new(&self.order).run(&rest[finds.stem], self.order.steps.len(), &mut relay)?;
                    context.progress.advance(1);
                }
            }
            rest = &rest[done..];
        }
        Continue(())
    }
}
