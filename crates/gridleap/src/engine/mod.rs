//! Picks an engine for a query and runs it.

mod blocks;
mod closest;
mod conflicts;
mod dispatch;
mod general;
mod goals;
mod grid;
mod ground;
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

use crate::scene::{Chart, View};
use crate::search::{Hashed, Paged, Queue, Target};
use crate::space::Atlas;
use crate::{CancelFlag, Point};

/// The memory that searches reuse.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub lane: Box<Lane>,
    /// For the search from the other end, in a race.
    other_lane: Option<Box<Lane>>,
    pub atlas: Atlas,
    chart: Chart,
    lookup: lookup::Lookup,
    tiles: tiles::Tiles,
    start_regions: Vec<u32>,
    tracer: Tracer,
    pub cancel: Option<CancelFlag>,
}

/// The memory of a search in one direction.
#[derive(Debug, Default)]
pub(crate) struct Lane {
    pub paged: Paged,
    hashed: Hashed,
    blocks: blocks::Blocks,
    queue: Queue,
    target: Target,
    sources: Vec<Point>,
    /// The cells that end the search, for the engines that do not come to each cell in turn.
    goal_cells: Vec<Point>,
}

impl Lane {
    fn clear(&mut self, plan: &Plan, view: &View) {
        self.queue.clear(plan.policy.order);
        match (plan.method, plan.frame(view)) {
            (Method::Jump(_), _) => self.hashed.clear(),
            (Method::Blocks, Some(frame)) => {
                self.hashed.clear();
                self.blocks.clear(frame);
            }
            (_, frame) => self.paged.clear(frame.map_or(0, |frame| frame.len)),
        }
    }

    fn memory(&self) -> usize {
        size_of::<Self>() + self.paged.memory() + self.hashed.memory() + self.blocks.memory() + self.queue.memory()
    }
}

impl Scratch {
    pub fn memory(&self) -> usize {
        let lanes: usize = self.other_lane.iter().chain([&self.lane]).map(|lane| lane.memory()).sum();
        lanes + self.chart.memory() + self.atlas.memory() + self.lookup.memory() + self.tiles.memory()
    }
}
