use crate::engines::{Stores, Tracer};
use crate::index::Guidance;
use crate::movement::Cost;
use crate::path::Polisher;
use crate::scene::{UnitScene, WorldCache};
use crate::search::{Estimator, GoalCaches, Goals, Queue, Store};
use crate::{Point, Result};

/// The memory that searches reuse.
#[derive(Debug, Default)]
pub(crate) struct Workspace {
    pub side: Box<SearchMemory>,
    /// For the search from the other end, in a race.
    pub(super) other_side: Option<Box<SearchMemory>>,
    pub(super) cache: WorldCache,
    pub(super) goal_caches: GoalCaches,
    pub(super) guidance: Guidance,
    pub(super) tracer: Tracer,
    pub(super) polisher: Polisher,
    pub(super) start_regions: Vec<u32>,
    /// For tests: the engine that took the latest problem.
    pub engine: Option<&'static str>,
}

/// The memory of a search in one direction.
#[derive(Debug, Default)]
pub(crate) struct SearchMemory {
    pub stores: Stores,
    pub(super) queue: Queue,
    pub(super) goals: Goals,
    pub(super) estimator: Estimator,
    pub(super) sources: Vec<Point>,
    /// The cells that end the search, for the engines that do not come to each cell in turn.
    pub(super) ends: Vec<Point>,
}

impl Workspace {
    /// Lends out a workspace, which is made if need be. If memory runs out, all that it holds is given back.
    #[inline]
    pub fn lend<T>(workspace: &mut Option<Box<Self>>, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        work(workspace.get_or_insert_default()).inspect_err(|error| {
            if error.is_out_of_memory() {
                *workspace = None;
            }
        })
    }

    /// Lets go of a query's set of goals, so that changing the set does not have to copy it.
    #[inline]
    pub fn release_goals(&mut self) {
        self.side.goals.set = None;
    }

    /// Visits the place and cost of each cell that a flood of a map has reached.
    pub fn for_each_flooded(&self, unit: &UnitScene, visit: &mut dyn FnMut(usize, Cost)) {
        let Stores { ids, paged, .. } = &self.side.stores;
        unit.map.into_iter().for_each(|map| paged.for_each(|node, cost| visit(ids.index(node, map.padded), cost)));
    }

    pub fn memory(&self) -> usize {
        let of_side = |side: &SearchMemory| size_of::<SearchMemory>() + side.stores.memory() + side.queue.memory();
        let sides = of_side(&self.side) + self.other_side.as_deref().map_or(0, of_side);
        sides
            + self.cache.memory()
            + self.goal_caches.memory()
            + self.guidance.memory()
            + self.tracer.memory()
            + self.polisher.memory()
    }
}
