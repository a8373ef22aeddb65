//! The engines. Each accepts or declines a problem, and then finds successors for the search loop.

mod general;
mod irregular;
pub(crate) mod jump;
mod problem;
mod slice;
mod states;
mod stencil;
mod step_counts;
mod terrain;
mod theta;
mod trace;
mod walker;

pub(crate) use general::General;
pub(crate) use jump::{JumpAtAnyAngle, JumpInWorld, JumpOnMap, JumpWithinSteps};
pub(crate) use problem::{Decline, Problem, RaceTurns, Task, Tuning};
pub(crate) use slice::Slice;
pub(crate) use states::{States, TurnBudget, ties_from, trace_by_waves, trace_fewest_turns, waves_serve};
pub(crate) use stencil::{Stencil, Stencils, Uneven};
pub(crate) use terrain::{TerrainBlocks, VectorLevel};
pub(crate) use trace::Tracer;
pub(crate) use walker::Walking;

use crate::movement::Cost;
use crate::scene::UnitScene;
use crate::search::{HashedStore, NodeIds, Nodes, PagedStore, Store, UNSEEN, cost_in};
use crate::step::StepRules;
use crate::{Bounds, Point, Result};
use std::fmt::Debug;

/// One way of searching. The provided methods suit an engine that steps and keeps its nodes in pages.
pub(crate) trait SearchEngine: Debug + Sync {
    /// How it would run a problem, or why it cannot or should not.
    fn accept(&self, problem: &mut Problem) -> Result<Tuning, Decline>;

    /// Builds the tables that it would need for a unit.
    fn warm_up(&self, _unit: &UnitScene) -> Result<()> {
        Ok(())
    }

    /// Chooses how nodes are numbered, and empties the stores that it uses.
    fn begin(&self, unit: &UnitScene, task: &Task, stores: &mut Stores) -> Result<()>;

    /// Runs one slice, and tells whether the search is over.
    fn advance(&self, rules: StepRules, task: &Task, stores: &mut Stores, slice: Slice) -> Result<bool>;

    /// Visits each node that the search has reached, with what its store holds for it.
    fn for_each_reached(&self, stores: &Stores, visit: &mut dyn FnMut(u32, Cost)) {
        stores.paged.for_each(visit);
    }

    /// For an engine that races: the least cost that the search has found for a position, or [`UNSEEN`].
    fn cost_at(&self, stores: &Stores, at: Point) -> Cost {
        stores.ids.find(at).map_or(UNSEEN, |node| cost_in(stores.paged.cost(node)))
    }

    fn position(&self, stores: &Stores, node: u32) -> Point {
        stores.ids.position(node)
    }

    /// Gives the tracer the path between a source and a node that was reached.
    fn trace(&self, rules: &mut StepRules, task: &Task, stores: &Stores, end: u32, tracer: &mut Tracer) -> Result<()> {
        tracer.trace_steps(rules, task.backward, task.follows_cost(), (&stores.ids, &stores.paged), end)
    }

    /// Grows the stores ahead of a slice of a paused search, in which that would take too long. Tells whether the
    /// slice can go ahead.
    fn make_room(&self, _unit: &UnitScene, stores: &mut Stores, _budget: u64) -> Result<bool> {
        stores.paged.expect_all();
        Ok(true)
    }

    /// Whether each node is a position, and the paged store has the cost of every position that it has passed.
    fn records_every_cell(&self, _task: &Task) -> bool {
        false
    }

    /// Whether the steps from some positions on a map may have had a part in a search so far.
    fn may_have_read(&self, _unit: &UnitScene, task: &Task, stores: &mut Stores, area: Bounds) -> bool {
        let is_reached = |at: Point| stores.ids.find(at).is_some_and(|node| stores.paged.cost(node) != UNSEEN);
        !self.records_every_cell(task) || area.cells().any(is_reached)
    }

    /// After a search with no goal, puts all that it reached within a cost into the paged store.
    fn gather(&self, _unit: &UnitScene, _task: &Task, _stores: &mut Stores, _max_cost: Cost) -> Result<()> {
        Ok(())
    }
}

/// What the engines remember of a search in one direction.
#[derive(Debug, Default)]
pub(crate) struct Stores {
    pub ids: NodeIds,
    pub paged: PagedStore,
    reached_tiles: jump::ReachedTiles,
    hashed: HashedStore,
    blocks: terrain::BlockStores,
    tiles: jump::Tiles,
    stops: jump::Stops,
    successors: jump::ListMemory,
    step_counts: step_counts::StepCounts,
    states: states::Memory,
    move_tiles: walker::TilesInUse,
}

impl Stores {
    /// Takes over the memory that another search holds but is not using.
    pub fn take_spares(&mut self, other: &mut Self) {
        self.blocks.take_spares(&mut other.blocks);
    }

    pub fn memory(&self) -> usize {
        let Self { ids, paged, hashed, blocks, tiles, states, .. } = self;
        ids.sparse.memory()
            + paged.memory()
            + hashed.memory()
            + blocks.memory()
            + tiles.memory()
            + states.memory()
            + self.step_counts.memory()
            + self.move_tiles.memory()
    }
}
