//! Picks an engine for a query and runs it.

mod closest;
mod general;
mod goals;
mod grid;
mod jump;
mod plan;
mod scan;
mod trace;

pub(crate) use plan::{Method, Plan, Planned};
pub(crate) use trace::{Names, Tracer, inconsistent};

use crate::moves::MAX_COST;
use crate::scene::{KnownCells, View, Walker};
use crate::search::{Hashed, Hooks, Paged, Progress, Queue, Search, Space, Store, Target};
use crate::space::Atlas;
use crate::{Engine, Error, ErrorKind, Event, Outcome, Path, Point, Reason, Result, Status, path};

/// The memory that searches reuse.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub known: KnownCells,
    pub paged: Paged,
    pub atlas: Atlas,
    hashed: Hashed,
    queue: Queue,
    target: Target,
    sources: Vec<Point>,
    /// The cells at which a jump must stop because they are goals.
    goal_cells: Vec<Point>,
    start_regions: Vec<u32>,
    tracer: Tracer,
}

impl Scratch {
    pub fn memory(&self) -> usize {
        self.known.memory() + self.paged.memory() + self.atlas.memory() + self.hashed.memory() + self.queue.memory()
    }
}

/// A search between slices. It borrows nothing.
#[derive(Debug)]
pub(crate) struct Job {
    pub plan: Plan,
    pub progress: Progress,
}

impl Job {
    pub fn new(plan: Plan, view: &View, scratch: &mut Scratch) -> Self {
        scratch.queue.clear(plan.policy.order);
        match plan.method {
            Method::Jump(_) => scratch.hashed.clear(),
            Method::Grid => scratch.paged.clear(view.map().map_or(0, |map| map.layout.frame.len)),
            Method::General | Method::Scan(_) => {
                scratch.paged.clear(0);
                scratch.atlas.clear(view.rules().dimensions);
            }
        }
        Self { plan, progress: Progress::NEW }
    }

    /// Expands up to `budget` nodes, and tells whether the search is over.
    pub fn advance(
        &mut self,
        view: View,
        scratch: &mut Scratch,
        budget: u64,
        observer: Option<&mut dyn FnMut(Event)>,
    ) -> Result<bool> {
        let Scratch { known, paged, atlas, hashed, queue, target, sources, goal_cells, .. } = scratch;
        let plan = self.plan;
        let walker = plan.walker(view, known, target);
        let observer = observer.map(|observer| observer as &mut dyn FnMut(Event));
        let hooks = Hooks { observer, heuristic: view.heuristic, scale: view.rules().scale, failure: None };
        let slice = Slice { job: self, queue, target, sources, hooks, budget };
        match (plan.method, view.map()) {
            (Method::Jump(rule), Some(map)) => {
                slice.run(jump::Jumper::new(map, walker, rule, &plan, goal_cells), hashed)
            }
            (Method::Grid, Some(map)) => slice.run(grid::Stepper::new(map, walker, &plan), paged),
            (Method::Scan(rule), _) => slice.run(scan::Scanner { walker, atlas, rule, target }, paged),
            _ => slice.run(general::General { walker, atlas, plan }, paged),
        }
    }

    /// Fails if the search was cut short by the greatest cost that it can count.
    pub fn check_cost(&self, view: &View) -> Result<()> {
        if self.progress.goal.is_none() && self.progress.cut_by_cost && self.plan.policy.max_cost == MAX_COST {
            let most = MAX_COST as f64 / view.rules().scale;
            return Err(Error::new(
                ErrorKind::TooLarge,
                format!("the path would cost more than the limit of {most:.0}"),
            ));
        }
        Ok(())
    }

    /// The outcome of a search that is over.
    pub fn conclude(&self, view: View, scratch: &mut Scratch) -> Result<Outcome> {
        let Self { plan, progress } = self;
        self.check_cost(&view)?;
        let cuts = [
            (progress.cut_by_expansions, Reason::Expansions),
            (progress.cut_by_cost, Reason::Cost),
            (progress.cut_by_steps, Reason::Steps),
        ];
        let limit = cuts.into_iter().find_map(|(cut, reason)| cut.then_some(reason));
        let closest = progress.closest.map(|(.., node)| node);
        let missed = plan.missed.unwrap_or(Reason::CutOff);
        let (status, reason, end) = match (progress.goal, limit) {
            (Some(goal), _) if !progress.cut_by_expansions => match plan.missed {
                None => (Status::Found, None, Some(goal)),
                Some(_) => (Status::Nearest, Some(missed), Some(goal)),
            },
            (_, Some(limit)) => (Status::Limit, Some(limit), closest),
            _ if closest.is_some() => (Status::Nearest, Some(missed), closest),
            _ => (Status::Unreachable, Some(missed), None),
        };
        let path = end.map(|end| self.trace(view, scratch, end)).transpose()?;
        let (path, partial) = if status == Status::Limit { (None, path) } else { (path, None) };
        let engine = match plan.method {
            Method::Jump(_) | Method::Scan(_) => Engine::Jump,
            Method::Grid => Engine::Grid,
            Method::General => Engine::General,
        };
        Ok(Outcome { status, path, partial, reason, shortest: plan.shortest, expanded: progress.expanded, engine })
    }

    fn trace(&self, view: View, scratch: &mut Scratch, end: u32) -> Result<Path> {
        let Scratch { known, paged, atlas, hashed, target, tracer, .. } = scratch;
        let mut walker = self.plan.walker(view, known, target);
        let path = match (self.plan.method, view.map()) {
            (Method::Jump(_), Some(map)) => {
                tracer.trace(&mut walker, &self.plan, Names::Packed(jump::Packing::new(map)), hashed, end)
            }
            (Method::Grid, Some(map)) => {
                tracer.trace(&mut walker, &self.plan, Names::Frame(&map.layout.frame), paged, end)
            }
            _ => tracer.trace(&mut walker, &self.plan, Names::Atlas(atlas), paged, end),
        };
        let path = if self.plan.smooth {
            path.and_then(|path| path::smooth(&mut walker, &path, &mut tracer.builder))
        } else {
            path
        };
        walker.check()?;
        path.ok_or_else(trace::inconsistent)
    }
}

/// What one slice of a search needs besides its space and store.
struct Slice<'a> {
    job: &'a mut Job,
    queue: &'a mut Queue,
    target: &'a Target,
    sources: &'a [Point],
    hooks: Hooks<'a>,
    budget: u64,
}

impl<'a> Slice<'a> {
    #[inline]
    fn run<S: Store>(self, space: impl Space<Store = S>, store: &'a mut S) -> Result<bool> {
        let no_hooks = self.hooks.observer.is_none() && self.hooks.heuristic.is_none();
        match no_hooks && self.job.plan.policy.is_plain() && self.target.is_plain() {
            true => self.run_as::<S, true>(space, store),
            false => self.run_as::<S, false>(space, store),
        }
    }

    #[inline(never)]
    fn run_as<S: Store, const PLAIN: bool>(self, mut space: impl Space<Store = S>, store: &'a mut S) -> Result<bool> {
        let Self { job, queue, target, sources, hooks, budget } = self;
        let mut search =
            Search::<S, PLAIN> { queue, store, target, policy: job.plan.policy, progress: job.progress, hooks };
        let over = search.run(&mut space, sources, budget);
        job.progress = search.progress;
        over
    }
}

impl Plan {
    #[inline]
    fn walker<'a>(&self, view: View<'a>, known: &'a mut KnownCells, target: &'a Target) -> Walker<'a> {
        let mut walker = Walker::resume(view, self.size, known);
        walker.start = self.start;
        if walker.rules.stride > 1 {
            walker.goals = &target.goals;
        }
        walker
    }
}
