//! Runs one slice of a search on the copy of the loop that was compiled for its case.

use super::blocks::BlockGraph;
use super::cells::{MapCells, WorldCells};
use super::general::{General, Numbers};
use super::grid::StencilGraph;
use super::jump::Jumper;
use super::scan::Scanner;
use super::{Method, Plan, Scratch, SearchMemory};
use crate::scene::{Source, View};
use crate::search::{
    DynamicGuide, Graph, Guide, LandmarkGuide, OctileGuide, PlainGuide, PlanarGuide, Policy, Progress, Queue, Search,
    Target,
};
use crate::{Event, Map, Point, Result};

pub(crate) type Observer<'a, 'f> = Option<&'a mut (dyn FnMut(Event) + 'f)>;

/// Expands up to `budget` nodes, and tells whether the search is over.
pub(super) fn run(
    plan: &Plan,
    progress: &mut Progress,
    view: View,
    scratch: &mut Scratch,
    budget: u64,
    observer: Observer,
) -> Result<bool> {
    let Scratch { lane, cache, ids, tiles, .. } = scratch;
    let SearchMemory { paged, hashed, blocks, queue, target, sources, goal_cells } = &mut **lane;
    let rules = plan.rules(view, cache, target);
    let observer = observer.map(|observer| observer as &mut dyn FnMut(Event));
    let landmarks = view.map().and_then(Map::landmarks).filter(|_| plan.landmarks);
    let bearing = landmarks.map(|landmarks| landmarks.bearing(sources[0], target.goals[0], plan.backward));
    let flexible = DynamicGuide {
        target,
        bearing,
        observer,
        heuristic: view.heuristic,
        scale: view.move_set().scale,
        failure: None,
    };
    let slice = Slice { policy: plan.policy, progress, queue, sources, flexible, budget };
    let rows = if plan.method == Method::Grid { view.move_set().stencils()[0].rows } else { 0 };
    match (plan.method, view.source, view.reader()) {
        (Method::Jump(rule), Source::Map(map), _) => {
            slice.run_indexed::<OctileGuide<2>, _>(Jumper::new(map, rules, rule, plan, goal_cells), hashed)
        }
        (Method::Blocks, Source::Map(map), _) => {
            slice.run_indexed::<OctileGuide<2>, _>(BlockGraph::new(map, plan, blocks, goal_cells), hashed)
        }
        (Method::Scan(rule), ..) => slice.run::<OctileGuide<2>, _>(Scanner { rules, ids, tiles, rule, target }, paged),
        (Method::Grid, Source::Map(map), _) => match rows {
            3 => {
                let stepper = StencilGraph::new(MapCells::<3>::new(map, plan.size), rules, plan);
                match target.plain_guide::<PlanarGuide>() {
                    Some(_) => slice.run_indexed::<PlanarGuide, _>(stepper, paged),
                    None => slice.run_indexed::<OctileGuide<2>, _>(stepper, paged),
                }
            }
            5 => slice.run::<PlanarGuide, _>(StencilGraph::new(MapCells::<5>::new(map, plan.size), rules, plan), paged),
            _ => slice
                .run::<OctileGuide<3>, _>(StencilGraph::new(MapCells::<9>::new(map, plan.size), rules, plan), paged),
        },
        (Method::Grid, _, Some(reader)) => match rows {
            3 => slice
                .run::<OctileGuide<2>, _>(StencilGraph::new(WorldCells::<3>::new(reader, &rules), rules, plan), paged),
            5 => slice.run_flexibly(StencilGraph::new(WorldCells::<5>::new(reader, &rules), rules, plan), paged),
            _ => slice.run_flexibly(StencilGraph::new(WorldCells::<9>::new(reader, &rules), rules, plan), paged),
        },
        _ => slice
            .run_flexibly(General { rules, numbers: Numbers { padded: plan.padded(&view), ids }, plan: *plan }, paged),
    }
}

/// What one slice of a search needs besides its space and store.
struct Slice<'a> {
    policy: Policy,
    progress: &'a mut Progress,
    queue: &'a mut Queue,
    sources: &'a [Point],
    flexible: DynamicGuide<'a>,
    budget: u64,
}

impl<'a> Slice<'a> {
    /// The plain guide `G`, if that can serve.
    #[inline]
    fn plain_guide<G: PlainGuide>(&self, space: &impl Graph) -> Option<G> {
        let DynamicGuide { target, observer, heuristic, .. } = &self.flexible;
        let plain = observer.is_none() && heuristic.is_none() && self.policy.is_plain() && space.is_plain();
        target.plain_guide().filter(|_| plain)
    }

    #[inline]
    fn run<G: PlainGuide, S: Graph>(self, space: S, store: &mut S::Store) -> Result<bool> {
        match self.plain_guide::<G>(&space).filter(|_| self.flexible.bearing.is_none()) {
            Some(guide) => self.run_guided(space, store, |_| guide),
            None => self.run_flexibly(space, store),
        }
    }

    /// [`Self::run`] for the cases that also have a copy of the loop for landmarks.
    #[inline]
    fn run_indexed<G: PlainGuide, S: Graph>(self, space: S, store: &mut S::Store) -> Result<bool> {
        match self.flexible.bearing.and_then(|bearing| Some(LandmarkGuide(self.plain_guide::<G>(&space)?, bearing))) {
            Some(guide) => self.run_guided(space, store, |_| guide),
            None => self.run::<G, S>(space, store),
        }
    }

    #[inline]
    fn run_flexibly<S: Graph>(self, space: S, store: &mut S::Store) -> Result<bool> {
        self.run_guided(space, store, |flexible| flexible)
    }

    #[inline]
    fn run_guided<S: Graph, G: Guide>(
        self,
        mut space: S,
        store: &mut S::Store,
        guide: impl FnOnce(DynamicGuide<'a>) -> G,
    ) -> Result<bool> {
        let Self { policy, progress, queue, sources, flexible, budget } = self;
        let target = flexible.target;
        search(queue, store, &mut space, guide(flexible), progress, (policy, target), (sources, budget))
    }
}

/// What the loop writes to comes as separate parameters, so the compiler knows that none overlap.
#[inline(never)]
fn search<S: Graph>(
    queue: &mut Queue,
    store: &mut S::Store,
    space: &mut S,
    guide: impl Guide,
    progress: &mut Progress,
    (policy, target): (Policy, &Target),
    (sources, budget): (&[Point], u64),
) -> Result<bool> {
    let mut search = Search { queue, store, target, guide, policy, progress: *progress };
    let over = search.run(space, sources, budget);
    *progress = search.progress;
    over
}
