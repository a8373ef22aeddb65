//! Picks an engine for a query and runs it.

mod blocks;
mod closest;
mod conflicts;
mod dispatch;
mod general;
mod goals;
mod grid;
mod ground;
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

use crate::Point;
use crate::scene::Chart;
use crate::search::{Hashed, Paged, Queue, Target};
use crate::space::Atlas;

/// The memory that searches reuse.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub lane: Box<Lane>,
    /// For the search from the other end, in a race.
    other_lane: Option<Box<Lane>>,
    pub atlas: Atlas,
    blocks: blocks::Blocks,
    chart: Chart,
    hashed: Hashed,
    lookup: lookup::Lookup,
    tiles: tiles::Tiles,
    /// The cells at which a jump must stop, or a block is looked at, because they are goals.
    goal_cells: Vec<Point>,
    start_regions: Vec<u32>,
    tracer: Tracer,
}

/// The memory of a search in one direction.
#[derive(Debug, Default)]
pub(crate) struct Lane {
    pub paged: Paged,
    queue: Queue,
    target: Target,
    sources: Vec<Point>,
}

impl Scratch {
    pub fn memory(&self) -> usize {
        let lanes = self.other_lane.iter().chain([&self.lane]);
        let lanes: usize = lanes.map(|lane| size_of::<Lane>() + lane.paged.memory() + lane.queue.memory()).sum();
        lanes
            + self.blocks.memory()
            + self.chart.memory()
            + self.atlas.memory()
            + self.hashed.memory()
            + self.lookup.memory()
            + self.tiles.memory()
    }
}
