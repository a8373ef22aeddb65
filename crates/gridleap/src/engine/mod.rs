//! Picks an engine for a query and runs it.

mod blocks;
mod cells;
mod closest;
mod conflicts;
mod dispatch;
mod general;
mod goals;
mod grid;
mod irregular;
mod job;
mod jump;
mod lookup;
mod plan;
mod race;
mod scan;
mod select;
mod tiles;
mod trace;

pub(crate) use dispatch::Observer;
pub(crate) use job::Job;
pub(crate) use plan::{Method, Plan, Planned};
pub(crate) use trace::{Names, Tracer, inconsistent};

use crate::geometry::SparseNodeIds;
use crate::scene::{View, WorldCache};
use crate::search::{HashedStore, PagedStore, Queue, Target};
use crate::{CancelFlag, Point};

/// The memory that searches reuse.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub lane: Box<SearchMemory>,
    /// For the search from the other end, in a race.
    other_lane: Option<Box<SearchMemory>>,
    pub ids: SparseNodeIds,
    cache: WorldCache,
    lookup: lookup::Lookup,
    tiles: tiles::Tiles,
    start_regions: Vec<u32>,
    tracer: Tracer,
    pub cancel: Option<CancelFlag>,
}

/// The memory of a search in one direction.
#[derive(Debug, Default)]
pub(crate) struct SearchMemory {
    pub paged: PagedStore,
    hashed: HashedStore,
    blocks: blocks::Blocks,
    queue: Queue,
    target: Target,
    sources: Vec<Point>,
    /// The cells that end the search, for the engines that do not come to each cell in turn.
    goal_cells: Vec<Point>,
}

impl SearchMemory {
    fn clear(&mut self, plan: &Plan, view: &View) {
        self.queue.clear(plan.policy.order);
        match (plan.method, plan.padded(view)) {
            (Method::Jump(_), _) => self.hashed.clear(),
            (Method::Blocks, Some(padded)) => {
                self.hashed.clear();
                self.blocks.clear(padded);
            }
            (_, padded) => self.paged.clear(padded.map_or(0, |padded| padded.len)),
        }
    }

    fn memory(&self) -> usize {
        size_of::<Self>() + self.paged.memory() + self.hashed.memory() + self.blocks.memory() + self.queue.memory()
    }
}

impl Scratch {
    pub fn memory(&self) -> usize {
        let lanes: usize = self.other_lane.iter().chain([&self.lane]).map(|lane| lane.memory()).sum();
        lanes + self.cache.memory() + self.ids.memory() + self.lookup.memory() + self.tiles.memory()
    }
}
