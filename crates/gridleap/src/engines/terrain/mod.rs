//! The engine that settles 16 x 16 cells at once, with vector instructions.
//!
//! On terrain little can be pruned and each comparison is a coin toss, so stepping is mostly wrong
//! guesses. Here the loop's nodes are only the goals and, for each side of a block that improves,
//! its most promising cell. Parents are worked out afterwards from the costs.

mod graph;
mod kernel;
mod row;
mod store;

pub(crate) use row::VectorLevel;
pub(super) use store::Blocks;

use super::{Decline, Problem, RaceTurns, SearchEngine, Slice, Stores, Task, Tracer, Tuning};
use crate::geometry::Lattice;
use crate::movement::{Cost, Move};
use crate::profile::UnitMap;
use crate::scene::UnitScene;
use crate::search::{OctileGuide, Store};
use crate::step::StepRules;
use crate::{Algorithm, Engine, Result};
use graph::{BlockGraph, Settled};
use kernel::BlockKernel;

#[derive(Debug)]
pub(crate) struct TerrainBlocks;

/// Up to this many cells from the goal, or across the map, stepping was measured to beat settling whole blocks.
const SHORT_WAY: f64 = 7.0;
/// The same for the radius of a range.
const SMALL_RANGE: f64 = 16.0;
const WORK_PER_BLOCK: u64 = 1000;
/// Measured on generated terrain: a thirty-second of the work on the unlikely side did best.
const RACE: RaceTurns = RaceTurns { expansions: 12, least_share: 32, counts_pages: false };

impl SearchEngine for TerrainBlocks {
    fn accept(&self, problem: &mut Problem) -> Result<Tuning, Decline> {
        let (unit, task, size) = (problem.unit, problem.task, problem.unit.geometry.cells.size());
        Decline::unless(task.algorithm == Algorithm::Auto && task.prunes(unit))?;
        Decline::unless(task.max_steps.is_none() && !task.needs_every_cell)?;
        // The walls and terrain of a flat map must alone decide each step, the first included.
        Decline::unless(
            unit.has_terrain() && unit.map.is_some_and(|map| map.irregular.is_none()) && problem.sources_fit,
        )?;
        Decline::unless(unit.geometry.dimensions == 2 && f64::from(size.x.min(size.y)) > SHORT_WAY)?;
        Decline::unless(!unit.has_extra_costs() && unit.move_set.moves().all(Move::is_small))?;
        Decline::unless(match (problem.goals, task.start) {
            (Some(goals), Some(start)) => {
                // The rim around a goal is listed for squares alone.
                (goals.within.is_none() || unit.geometry.lattice == Lattice::Square)
                    && goals.least_squared_distance(start) > unit.geometry.squared(SHORT_WAY)
            }
            _ => problem.max_cost > unit.cost_of_steps(SMALL_RANGE),
        })?;
        problem.list_ends(Problem::MOST_ENDS)?;
        // With landmarks, neither end is much harder than the other.
        let race = (problem.can_be_reversed() && !task.uses_landmarks).then_some(RACE);
        Ok(Tuning { race, ..Tuning::new(Engine::Grid, 1.0, WORK_PER_BLOCK) })
    }

    fn begin(&self, unit: &UnitScene, _: &Task, stores: &mut Stores) -> Result<()> {
        stores.ids.use_padded(map_of(unit).padded);
        stores.hashed.clear().and(stores.blocks.clear(map_of(unit).padded))
    }

    fn advance(&self, rules: StepRules, task: &Task, stores: &mut Stores, slice: Slice) -> Result<bool> {
        let kernel = BlockKernel::new(rules.unit, task);
        let graph = BlockGraph { kernel, blocks: &mut stores.blocks, goals: slice.ends };
        slice.run_indexed::<OctileGuide<2>, _>(graph, &mut stores.hashed)
    }

    fn for_each_reached(&self, stores: &Stores, visit: &mut dyn FnMut(u32, Cost)) {
        // The source has a block only once it is expanded.
        stores.hashed.for_each(&mut *visit);
        stores.blocks.for_each_cell(|cell, cost| stores.ids.find(cell).into_iter().for_each(|node| visit(node, cost)));
    }

    fn trace(&self, rules: &mut StepRules, task: &Task, stores: &Stores, end: u32, tracer: &mut Tracer) -> Result<()> {
        let settled = Settled { kernel: BlockKernel::new(rules.unit, task), blocks: &stores.blocks };
        tracer.trace_steps(rules, task.backward, true, (&stores.ids, &settled), end)
    }

    fn gather(&self, unit: &UnitScene, task: &Task, stores: &mut Stores, max_cost: Cost) -> Result<()> {
        stores.paged.clear(stores.ids.len())?;
        stores.paged.expect(stores.blocks.cell_count().min(stores.ids.len()));
        Settled { kernel: BlockKernel::new(unit, task), blocks: &stores.blocks }.copy_to(&mut stores.paged, max_cost)
    }
}

fn map_of<'a>(unit: &UnitScene<'a>) -> &'a UnitMap<'a> {
    unit.map.expect("only maps are accepted")
}
