//! Picks an engine for a query and runs it.

mod closest;
mod general;
mod goals;
mod grid;
mod ground;
mod jump;
mod plan;
mod scan;
mod trace;

pub(crate) use plan::{Method, Plan, Planned};
pub(crate) use trace::{Names, Tracer, inconsistent};

use self::grid::Stepper;
use self::ground::{MapGround, WorldGround};
use crate::moves::MAX_COST;
use crate::scene::{Chart, Source, View, Walker};
use crate::search::{
    Flexible, Guide, Hashed, Nodes, Paged, PlainGuide, Planes, Progress, Queue, Search, Sorted, Space, Target,
};
use crate::space::Atlas;
use crate::{Engine, Error, ErrorKind, Event, Outcome, Path, Point, Reason, Result, Status, path};

/// The memory that searches reuse.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub chart: Chart,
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
        self.chart.memory() + self.paged.memory() + self.atlas.memory() + self.hashed.memory() + self.queue.memory()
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
                scratch.atlas.clear(view.rules().dimensions, view.rules().stays_close() && plan.max_steps.is_none());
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
        let over = self.run(view, scratch, budget, observer)?;
        // Tracing may read more of a world, so it needs a copy of the numbers that the chart gave.
        if over && self.plan.method == Method::Grid && view.map().is_none() {
            scratch.atlas.copy_from(&scratch.chart.atlas);
            scratch.paged.make_room(scratch.atlas.len());
        }
        Ok(over)
    }

    fn run(
        &mut self,
        view: View,
        scratch: &mut Scratch,
        budget: u64,
        observer: Option<&mut dyn FnMut(Event)>,
    ) -> Result<bool> {
        let Scratch { chart, paged, atlas, hashed, queue, target, sources, goal_cells, .. } = scratch;
        let plan = self.plan;
        let walker = plan.walker(view, chart, target);
        let observer = observer.map(|observer| observer as &mut dyn FnMut(Event));
        let flexible =
            Flexible { target, observer, heuristic: view.heuristic, scale: view.rules().scale, failure: None };
        let slice = Slice { job: self, queue, sources, flexible, budget };
        let rows = if plan.method == Method::Grid { view.rules().stencils()[0].rows } else { 0 };
        match (plan.method, view.source, view.reader()) {
            (Method::Jump(rule), Source::Map(map), _) => {
                slice.run::<Sorted<2>, _>(jump::Jumper::new(map, walker, rule, &plan, goal_cells), hashed)
            }
            (Method::Scan(rule), ..) => slice.run::<Sorted<2>, _>(scan::Scanner { walker, atlas, rule, target }, paged),
            (Method::Grid, Source::Map(map), _) => match rows {
                3 if target.plain_guide::<Planes>().is_some() => {
                    slice.run::<Planes, _>(Stepper::new(MapGround::<3>::new(map, plan.size), walker, &plan), paged)
                }
                3 => slice.run::<Sorted<2>, _>(Stepper::new(MapGround::<3>::new(map, plan.size), walker, &plan), paged),
                5 => slice.run::<Planes, _>(Stepper::new(MapGround::<5>::new(map, plan.size), walker, &plan), paged),
                _ => slice.run::<Sorted<3>, _>(Stepper::new(MapGround::<9>::new(map, plan.size), walker, &plan), paged),
            },
            (Method::Grid, _, Some(reader)) => match rows {
                3 => slice
                    .run::<Sorted<2>, _>(Stepper::new(WorldGround::<3>::new(reader, &walker), walker, &plan), paged),
                5 => slice.run_flexibly(Stepper::new(WorldGround::<5>::new(reader, &walker), walker, &plan), paged),
                _ => slice.run_flexibly(Stepper::new(WorldGround::<9>::new(reader, &walker), walker, &plan), paged),
            },
            _ => slice.run_flexibly(general::General { walker, atlas, plan }, paged),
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
        let Scratch { chart, paged, atlas, hashed, target, tracer, .. } = scratch;
        let nodes: &dyn Nodes = if let Method::Jump(_) = self.plan.method { hashed } else { paged };
        let names = self.plan.names(&view, atlas);
        let mut walker = self.plan.walker(view, chart, target);
        let path = tracer.trace(&mut walker, &self.plan, names, nodes, end);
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
    sources: &'a [Point],
    flexible: Flexible<'a>,
    budget: u64,
}

impl<'a> Slice<'a> {
    /// Runs with the plain guide `G` if that can serve.
    #[inline]
    fn run<G: PlainGuide, S: Space>(self, space: S, store: &mut S::Store) -> Result<bool> {
        let Flexible { target, observer, heuristic, .. } = &self.flexible;
        let plain = observer.is_none() && heuristic.is_none() && self.job.plan.policy.is_plain();
        match target.plain_guide::<G>().filter(|_| plain) {
            Some(guide) => self.run_guided(space, store, |_| guide),
            None => self.run_flexibly(space, store),
        }
    }

    #[inline]
    fn run_flexibly<S: Space>(self, space: S, store: &mut S::Store) -> Result<bool> {
        self.run_guided(space, store, |flexible| flexible)
    }

    #[inline(never)]
    fn run_guided<S: Space, G: Guide>(
        self,
        mut space: S,
        store: &mut S::Store,
        guide: impl FnOnce(Flexible<'a>) -> G,
    ) -> Result<bool> {
        let Self { job, queue, sources, flexible, budget } = self;
        let (target, policy, progress) = (flexible.target, job.plan.policy, job.progress);
        let mut search = Search { queue, store, target, guide: guide(flexible), policy, progress };
        let over = search.run(&mut space, sources, budget);
        job.progress = search.progress;
        over
    }
}

impl Plan {
    /// How the search numbered its nodes.
    pub fn names<'a>(&self, view: &View<'a>, atlas: &'a Atlas) -> Names<'a> {
        match (self.method, view.map()) {
            (Method::Jump(_), Some(map)) => Names::Packed(jump::Packing::new(map)),
            (Method::Grid, Some(map)) => Names::Frame(&map.layout.frame),
            _ => Names::Atlas(atlas),
        }
    }

    #[inline]
    fn walker<'a>(&self, view: View<'a>, chart: &'a mut Chart, target: &'a Target) -> Walker<'a> {
        let mut walker = Walker::resume(view, self.size, chart);
        walker.start = self.start;
        if walker.rules.stride > 1 {
            walker.goals = &target.goals;
        }
        walker
    }
}
