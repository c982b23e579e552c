//! The parallel search. The tree is cut into the same stems for any number of threads, and what
//! they yield is put back in their order.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::plan::{Plan, piece_count};
use super::puzzle::Puzzle;
use super::search::{Estimate, Search, Visitor};
use super::stock::{Layout, Stock};
use crate::resources::Progress;

/// A search of fewer nodes is over before another order could be sampled.
const WORTH_TUNING: f64 = 2e6;
/// A longer search repays a closer look at each order.
const NODES_A_SAMPLE: f64 = 2e7;
const MOST_SAMPLES: usize = 16;
/// Enough stems to keep many threads busy, and to move the progress bar.
const ENOUGH_STEMS: usize = 2000;
const MOST_STEMS: usize = 50_000;
/// A listing runs so many stems at once, and holds so many layouts of each, at most.
const STEMS_AT_ONCE: usize = 256;
const LAYOUTS_HELD: usize = 256;
const TICKS_A_REPORT: u32 = 1 << 14;

/// The search of one puzzle, whatever the size of its sets.
pub(super) trait PuzzleSearch {
    fn estimate(&self) -> Estimate;

    /// The number of layouts, and the first.
    fn count(&self, progress: &dyn Progress) -> (u128, Option<Layout>);

    fn first(&self, progress: &dyn Progress) -> Option<Layout>;

    fn list(
        &self,
        progress: &dyn Progress,
        visit: &mut dyn FnMut(Layout) -> ControlFlow<()>,
    ) -> ControlFlow<()>;
}

/// The engine with the smallest sets that hold the stock, and the order that samples best.
pub(super) fn tuned(puzzle: &Puzzle, stock: &Stock) -> Box<dyn PuzzleSearch> {
    match piece_count(stock).div_ceil(64) {
        1 => Box::new(Tuned::<1>::new(puzzle, stock)),
        2 => Box::new(Tuned::<2>::new(puzzle, stock)),
        3..=4 => Box::new(Tuned::<4>::new(puzzle, stock)),
        _ => Box::new(Tuned::<16>::new(puzzle, stock)),
    }
}

struct Tuned<const WORDS: usize> {
    plan: Plan<WORDS>,
    estimate: Estimate,
}

/// Counts the paths that a search finds, and holds the first few.
struct Harvest<F> {
    count: u128,
    paths: Vec<Vec<u16>>,
    most_held: usize,
    /// Told the count so far at every find and tick, it says whether to go on.
    go_on: F,
}

impl<F: FnMut(u128) -> bool> Harvest<F> {
    fn new(most_held: usize, go_on: F) -> Self {
        Self { count: 0, paths: Vec::new(), most_held, go_on }
    }
}

impl<F: FnMut(u128) -> bool> Visitor for Harvest<F> {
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
struct Relay<F>(F);

impl<F: FnMut(Vec<u16>) -> ControlFlow<()>> Visitor for Relay<F> {
    fn found(&mut self, path: impl FnOnce() -> Vec<u16>) -> ControlFlow<()> {
        self.0(path())
    }
}

/// What one stem yielded.
struct Crop {
    stem: usize,
    count: u128,
    paths: Vec<Vec<u16>>,
}

impl<const WORDS: usize> Tuned<WORDS> {
    fn new(puzzle: &Puzzle, stock: &Stock) -> Self {
        let sampled = |plan, samples| Self { estimate: Search::new(&plan).estimate(samples), plan };
        let first = sampled(Plan::all(puzzle, stock).next().expect("every grid has an order"), 1);
        let nodes = first.estimate.nodes;
        if nodes < WORTH_TUNING {
            return first;
        }
        // Wide sets make samples dear.
        let samples = ((nodes / NODES_A_SAMPLE) as usize).clamp(1, MOST_SAMPLES / WORDS);
        let all = Plan::all(puzzle, stock).map(|plan| sampled(plan, samples));
        all.min_by(|a, b| a.estimate.nodes.total_cmp(&b.estimate.nodes)).unwrap_or(first)
    }

    /// Cuts the tree at the first depth where it is wide enough, and begins the task of searching it.
    fn stems(&self, task: &str, progress: &dyn Progress) -> Vec<Vec<u16>> {
        let mut search = Search::new(&self.plan);
        let mut stems = vec![Vec::new()];
        for depth in 1..self.plan.steps.len() {
            let mut deeper = Harvest::new(MOST_STEMS, |count| count < MOST_STEMS as u128);
            if !(1..ENOUGH_STEMS).contains(&stems.len()) || search.run(&[], depth, &mut deeper).is_break() {
                break;
            }
            stems = deeper.paths;
        }
        progress.begin(task, Some(stems.len() as u64));
        stems
    }

    /// Searches stems in parallel, up to the first that has `enough` layouts, which is the last crop.
    fn reap(&self, stems: &[Vec<u16>], most_held: usize, enough: u128, progress: &dyn Progress) -> Vec<Crop> {
        let (next, last) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
        let work = |_thread| {
            let (mut search, mut ticks, mut crops) = (Search::new(&self.plan), 0_u32, Vec::new());
            loop {
                let stem = next.fetch_add(1, Relaxed);
                if stem >= stems.len() || stem > last.load(Relaxed) {
                    return crops;
                }
                let mut harvest = Harvest::new(most_held, |count| {
                    ticks = (ticks + 1) % TICKS_A_REPORT;
                    if ticks == 0 {
                        progress.advance(0);
                    }
                    if count == enough {
                        last.fetch_min(stem, Relaxed);
                    }
                    stem < last.load(Relaxed)
                });
                if search.run(&stems[stem], self.plan.steps.len(), &mut harvest).is_continue() {
                    progress.advance(1);
                }
                crops.push(Crop { stem, count: harvest.count, paths: harvest.paths });
            }
        };
        let threads = rayon::current_num_threads().min(stems.len());
        let mut crops: Vec<Crop> = (0..threads).into_par_iter().with_max_len(1).flat_map_iter(work).collect();
        crops.retain(|crop| crop.stem <= last.load(Relaxed));
        crops.sort_unstable_by_key(|crop| crop.stem);
        crops
    }

    fn first_of(&self, crops: &[Crop]) -> Option<Layout> {
        crops.iter().find_map(|crop| crop.paths.first()).map(|path| self.plan.layout(path))
    }
}

impl<const WORDS: usize> PuzzleSearch for Tuned<WORDS> {
    fn estimate(&self) -> Estimate {
        self.estimate
    }

    fn count(&self, progress: &dyn Progress) -> (u128, Option<Layout>) {
        let crops = self.reap(&self.stems("Counting", progress), 1, u128::MAX, progress);
        (crops.iter().map(|crop| crop.count).sum(), self.first_of(&crops))
    }

    fn first(&self, progress: &dyn Progress) -> Option<Layout> {
        self.first_of(&self.reap(&self.stems("Searching", progress), 1, 1, progress))
    }

    fn list(
        &self,
        progress: &dyn Progress,
        visit: &mut dyn FnMut(Layout) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let stems = self.stems("Listing", progress);
        let mut relay = Relay(|path: Vec<u16>| visit(self.plan.layout(&path)));
        let mut rest = &stems[..];
        while !rest.is_empty() {
            let crops = self.reap(
                &rest[..rest.len().min(STEMS_AT_ONCE)],
                LAYOUTS_HELD,
                LAYOUTS_HELD as u128,
                progress,
            );
            let done = crops.len();
            for crop in crops {
                if crop.paths.len() < LAYOUTS_HELD {
                    crop.paths.into_iter().try_for_each(&mut relay.0)?;
                } else {
                    // Too rich to hold: it is searched again, here, straight into the visitor.
                    Search::new(&self.plan).run(&rest[crop.stem], self.plan.steps.len(), &mut relay)?;
                    progress.advance(1);
                }
            }
            rest = &rest[done..];
        }
        Continue(())
    }
}
