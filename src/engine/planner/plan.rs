//! A list of methods, and the one loop that runs the best and falls back. Refusals and forecasts read the same list.

use std::time::Duration;

use super::tasks::{Task, Work, Workspace};
use super::{Engine, Planner};
use crate::engine::common::costs::Cost;
use crate::error::{Error, Result};
use crate::message::{Setting, message};
use crate::resources::wall_time;

/// The ways to count, from the widest passes to the narrowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MethodKind {
    Dfs,
    Meet,
    ForwardSweep,
    NarrowForwardSweep,
    BackwardSweep,
    Residues,
    /// Its chances have fewer digits, so it is the last resort.
    ResiduesInSinglePrecision,
}

impl MethodKind {
    fn name(self) -> &'static str {
        match self {
            Self::Dfs => "dfs",
            Self::Meet => "meet in the middle",
            Self::ForwardSweep => "sweep",
            Self::NarrowForwardSweep => "sweep in narrow passes",
            Self::BackwardSweep => "backward sweep",
            Self::Residues => "backward sweep by residues",
            Self::ResiduesInSinglePrecision => "backward sweep by residues, with chances in single precision",
        }
    }
}

/// One way to answer a question.
pub(super) struct Method<'a, T> {
    pub kind: MethodKind,
    pub tasks: Vec<Task<'a>>,
    /// The work that belongs to no task, and so cannot be saved.
    pub unsaved: Cost,
    /// Joins the results of the tasks. It asks the ledger for each, which runs any task that is not done yet.
    pub answer: Work<'a, T>,
}

impl<'a, T> Method<'a, T> {
    pub fn new(
        kind: MethodKind,
        unsaved: Cost,
        answer: impl Fn(&mut Workspace<'a>) -> Result<T> + 'a,
    ) -> Self {
        Self { kind, tasks: Vec::new(), unsaved, answer: Box::new(answer) }
    }

    /// The cost of what is not done yet.
    pub fn cost(&self) -> Cost {
        Cost::in_turn(self.tasks.iter().filter(|task| !task.is_done).map(|task| task.cost)).then(self.unsaved)
    }

    /// The cost if nothing were saved.
    pub fn whole_cost(&self) -> Cost {
        Cost::in_turn(self.tasks.iter().map(|task| task.cost)).then(self.unsaved)
    }
}

/// How a job would be counted. The memory and the time are estimates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forecast {
    /// The method, in words: `dfs`, `sweep`, `sweep in narrow passes` and so on.
    pub method: &'static str,
    /// The bytes that should be enough.
    pub memory_bytes: u64,
    /// Roughly how long the work that is not saved yet will take, on the current thread pool.
    pub time: Duration,
    /// The number of tasks that [`run_part`](crate::Job::run_part) shares out.
    pub tasks: usize,
    pub(crate) kind: MethodKind,
}

/// The methods that could answer a question.
pub(crate) struct Plan<'a, T> {
    planner: Planner<'a>,
    /// The best first.
    methods: Vec<Method<'a, T>>,
    /// The error to give if the board has too many holes for a sweep.
    hole_limit: Result<()>,
    /// What a refusal calls the job, such as "a full report on english".
    subject: String,
    advise: Box<dyn Fn(Error) -> Error + 'a>,
}

impl<'a, T: 'a> Plan<'a, T> {
    /// Sorts the methods: first those that should fit the budget, and among those the quickest first.
    pub(super) fn new(planner: Planner<'a>, mut methods: Vec<Method<'a, T>>, hole_limit: Result<()>) -> Self {
        methods.sort_by_cached_key(|method| {
            let Cost { seconds, bytes, .. } = method.cost();
            (bytes > planner.room(), method.kind == MethodKind::ResiduesInSinglePrecision, seconds.to_bits())
        });
        methods.dedup_by_key(|method| (method.kind, method.cost()));
        Self {
            planner,
            methods,
            hole_limit,
            subject: "the count".to_owned(),
            advise: Box::new(|error| error),
        }
    }

    pub fn named(self, subject: String) -> Self {
        Self { subject, ..self }
    }

    /// Sets a function that adds advice to a refusal for memory, such as a smaller job that would fit.
    pub fn advising(self, advise: impl Fn(Error) -> Error + 'a) -> Self {
        Self { advise: Box::new(advise), ..self }
    }

    /// Keeps only these kinds of method, so that one can check another.
    pub fn only(mut self, kinds: &[MethodKind]) -> Self {
        self.methods.retain(|method| kinds.contains(&method.kind));
        self
    }

    /// The same plan, with a last step that costs next to nothing.
    pub fn map<U>(self, last_step: impl Fn(T) -> Result<U> + Clone + 'a) -> Plan<'a, U> {
        self.then(Cost::default(), last_step)
    }

    /// The same plan, with a last step of this cost after any method.
    pub fn then<U>(self, cost: Cost, last_step: impl Fn(T) -> Result<U> + Clone + 'a) -> Plan<'a, U> {
        let Self { planner, methods, hole_limit, subject, advise } = self;
        let map = |Method { kind, tasks, unsaved, answer }: Method<'a, T>| {
            let last_step = last_step.clone();
            let answer = move |workspace: &mut _| {
                // The layers are freed first, since the last step may need their memory.
                let counted = answer(&mut std::mem::take(workspace))?;
                last_step(counted).map_err(Error::without_retry)
            };
            Method { kind, tasks, unsaved: unsaved.then(cost), answer: Box::new(answer) }
        };
        Plan { planner, methods: methods.into_iter().map(map).collect(), hole_limit, subject, advise }
    }

    /// This plan and then another, as one count with one forecast and one progress bar.
    pub fn and<U: 'a>(self, other: Plan<'a, U>) -> Plan<'a, (T, U)> {
        let least_costly = || other.methods.iter().min_by_key(|method| method.cost().bytes);
        let cost = other.worth_trying().next().or_else(least_costly).map(Method::cost).unwrap_or_default();
        let other = std::rc::Rc::new(other);
        self.then(cost, move |first| {
            Ok((first, other.with_fallback(|method, space| (method.answer)(space))?))
        })
    }

    /// The least memory that should be enough for any method.
    pub fn least_need(&self) -> u64 {
        self.methods.iter().map(|method| method.cost().bytes).min().unwrap_or(u64::MAX)
    }

    pub fn fits(&self) -> bool {
        self.least_need() <= self.planner.room()
    }

    pub fn forecast(&self) -> Result<Forecast> {
        let method = self.methods.first().filter(|_| self.fits()).ok_or_else(|| self.refusal())?;
        let (Cost { seconds, bytes, .. }, tasks) = (method.cost(), method.tasks.len());
        Ok(Forecast {
            method: method.kind.name(),
            memory_bytes: bytes,
            time: wall_time(seconds),
            tasks,
            kind: method.kind,
        })
    }

    pub fn run(&self) -> Result<T> {
        self.with_fallback(|method, workspace| {
            self.announce(method, method.cost());
            (method.answer)(workspace)
        })
    }

    /// Runs the tasks numbered `part`, `part + parts` and so on, counted from 0, and returns how many they are.
    pub fn run_part(&self, part: usize, parts: usize) -> Result<usize> {
        self.with_fallback(|method, workspace| {
            let share = || method.tasks.iter().skip(part).step_by(parts);
            let waiting = || share().filter(|task| !task.is_done);
            self.announce(method, Cost::in_turn(waiting().map(|task| task.cost)));
            waiting().try_for_each(|task| (task.run)(workspace)).map(|()| share().count())
        })
    }

    /// A method's need is an estimate. If it runs out of memory, the next one takes over.
    fn with_fallback<R>(
        &self,
        attempt: impl Fn(&Method<'a, T>, &mut Workspace<'a>) -> Result<R>,
    ) -> Result<R> {
        let budget = &self.planner.context.budget;
        let taken_before = budget.taken();
        for method in self.worth_trying() {
            let result = attempt(method, &mut Workspace::default());
            match result {
                Err(error) if error.allows_retry() => budget.give_back(budget.taken() - taken_before),
                result => return result,
            }
        }
        Err(self.refusal())
    }

    fn worth_trying(&self) -> impl Iterator<Item = &Method<'a, T>> {
        let room = self.planner.room();
        self.methods.iter().filter(move |method| method.cost().least_bytes <= room)
    }

    /// Warns of a long wait, and begins the progress bar. A sweep's bar has a step for each estimated nanosecond.
    fn announce(&self, method: &Method<'a, T>, Cost { seconds, .. }: Cost) {
        let Planner { context, ledger, .. } = self.planner;
        context.forecast(seconds, method.tasks.len() > 1 && !ledger.saves());
        match method.kind {
            MethodKind::Dfs => context.progress.begin("searching", None),
            MethodKind::Meet => context.progress.begin("meeting in the middle", None),
            _ => context.progress.begin("sweeping", Some((seconds * 1e9) as u64)),
        }
    }

    fn refusal(&self) -> Error {
        if self.planner.engine == Engine::Meet && self.methods.is_empty() {
            let error = Error::input("the engine meet counts only the wins from a start to a finish");
            return error.advise(message!["leave out ", Setting::Engine]);
        }
        let (budget, need) = (&self.planner.context.budget, self.least_need());
        (self.advise)(match &self.hole_limit {
            Err(limit) if need > budget.free() => limit.clone(),
            _ => budget.shortage(&self.subject, need),
        })
    }
}
