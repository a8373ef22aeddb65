//! The engine that settles 16 x 16 cells at once, with vector instructions.
//!
//! On terrain little can be pruned and each comparison is a coin toss, so stepping is mostly wrong
//! guesses. Here the loop's nodes are whole blocks, and the goals. Parents are worked out afterwards
//! from the costs.

mod graph;
mod kernel;
mod lane;
mod parents;
mod read;
mod row;
mod store;

pub(crate) use row::VectorLevel;

use super::{Decline, Problem, RaceTurns, SearchEngine, Slice, Stores, Task, Tracer, Tuning};
use crate::geometry::Lattice;
use crate::movement::{Cost, Move};
use crate::profile::Overlay;
use crate::scene::UnitScene;
use crate::search::{Entry, Goals, HashedStore, Listing, NO_ARRIVAL, Store};
use crate::step::StepRules;
use crate::{Algorithm, Bounds, CellSet, Engine, Error, Point, Result};
use graph::{BlockGraph, BlockGuide};
use lane::{Lane, Scale};
use parents::Settled;
use store::{Blocks, PITCH};

#[derive(Debug)]
pub(crate) struct TerrainBlocks;

/// Up to this many cells from the goal, or across the map, stepping was measured to beat settling whole blocks.
const SHORT_WAY: f64 = 7.0;
/// The same for the radius of a range.
const SMALL_RANGE: f64 = 16.0;
/// Steps near a cell with a price of its own are taken one by one, which for many is slower than stepping.
const MOST_PRICED_CELLS: usize = 256;
const WORK_PER_BLOCK: u64 = 600;
/// Measured on generated terrain: a thirty-second of the work on the unlikely side did best.
const RACE: RaceTurns = RaceTurns { expansions: 12, least_share: 32, counts_pages: false };

/// A search begins in 32-bit lanes, which are twice as quick, unless its costs are likely to outgrow them.
#[derive(Debug, Default)]
pub(super) struct BlockStores {
    narrow: Blocks<u32>,
    wide: Blocks<f64>,
    is_wide: bool,
}

impl BlockStores {
    pub fn take_spares(&mut self, other: &mut Self) {
        self.narrow.take_spares(&mut other.narrow);
        self.wide.take_spares(&mut other.wide);
    }

    pub fn memory(&self) -> usize {
        self.narrow.memory() + self.wide.memory()
    }
}

impl SearchEngine for TerrainBlocks {
    fn accept(&self, problem: &mut Problem) -> Result<Tuning, Decline> {
        let (unit, task, size) = (problem.unit, problem.task, problem.unit.geometry.cells.size());
        Decline::unless(task.algorithm == Algorithm::Auto && task.prunes(unit) && unit.has_terrain())?;
        Decline::unless(task.max_steps.is_none() && !task.needs_every_cell)?;
        Decline::unless(unit.move_set.dimensions == 2 && f64::from(size.x.min(size.y)) > SHORT_WAY)?;
        Decline::unless(unit.overlay.map_or(0, Overlay::priced_len) <= MOST_PRICED_CELLS)?;
        Decline::unless(unit.move_set.moves().all(Move::is_small))?;
        let is_in_set = problem.goals.is_some_and(|goals| goals.listing == Listing::InSet);
        Decline::unless(match (problem.goals, task.start) {
            (Some(goals @ Goals { set: Some(set), .. }), Some(start)) if is_in_set => {
                goals.can_list_ends_by_area(start) && is_scattered_around(set, start)
            }
            (Some(goals), Some(start)) => {
                // The rim around a goal is listed for squares alone.
                (goals.within.is_none() || unit.geometry.lattice == Lattice::Square)
                    && goals.least_squared_distance(start) > unit.geometry.squared(SHORT_WAY)
            }
            _ => problem.max_cost > unit.cost_of_steps(SMALL_RANGE),
        })?;
        if !is_in_set {
            problem.list_ends(Problem::MOST_ENDS)?;
        }
        // With landmarks, neither end is much harder than the other.
        let race = (problem.can_be_reversed() && !task.uses_landmarks).then_some(RACE);
        // Their estimate is so close that a wide bucket would hold as many blocks as the path needs.
        let bucket_steps = if task.uses_landmarks { 0.25 } else { 4.0 };
        Ok(Tuning { race, ..Tuning::new(Engine::Grid, bucket_steps, WORK_PER_BLOCK) })
    }

    fn begin(&self, unit: &UnitScene, _: &Task, stores: &mut Stores) -> Result<()> {
        let (padded, blocks) = (unit.expect_map().padded, &mut stores.blocks);
        stores.ids.use_padded(padded);
        blocks.narrow.clear(padded);
        blocks.wide.clear(padded);
        stores.hashed.clear()
    }

    fn advance(&self, rules: StepRules, task: &Task, stores: &mut Stores, slice: Slice) -> Result<bool> {
        let (unit, Stores { blocks, hashed, .. }) = (rules.unit, stores);
        if !slice.progress.started {
            // A range reports the lanes' own costs, so they must be those that every engine counts.
            let suits = |&start| Scale::<u32>::of(unit).holds_thrice(unit, slice.guide.estimator.estimate(start));
            blocks.is_wide = !has_goals(&slice) || !slice.sources.iter().all(suits);
            (blocks.narrow.scale, blocks.wide.scale) = (Scale::of(unit), Scale::of(unit));
        }
        if blocks.is_wide {
            return run(rules, task, (&mut blocks.wide, hashed), slice);
        }
        let Slice { progress, queue, policy, sources, .. } = slice;
        let is_over = run(rules, task, (&mut blocks.narrow, hashed), Slice { progress, queue, ..slice })?;
        if !is_over || progress.goal.is_some() || progress.cut_by_expansions || !blocks.narrow.may_have_overflowed() {
            return Ok(is_over);
        }
        (blocks.is_wide, progress.cut_by_cost) = (true, false);
        queue.clear(policy.order);
        hashed.clear()?;
        for node in sources.iter().map(|&source| unit.expect_map().padded.index(source) as u32) {
            let (cost, parent) = hashed.slot(node).ok_or(Error::OUT_OF_MEMORY)?;
            (*cost, *parent) = (0, node);
            queue.push(true, 0, Entry { cost: 0, node, arrival: NO_ARRIVAL });
        }
        Ok(false)
    }

    fn for_each_reached(&self, Stores { blocks, hashed, ids, .. }: &Stores, visit: &mut dyn FnMut(u32, Cost)) {
        // The source has a block only once it is expanded.
        hashed.for_each(|node, cost| {
            if (node as usize) < ids.len() {
                visit(node, cost);
            }
        });
        let visit = &mut |cell, cost| ids.find(cell).into_iter().for_each(|node| visit(node, cost));
        if blocks.is_wide { blocks.wide.for_each_cell(visit) } else { blocks.narrow.for_each_cell(visit) }
    }

    fn cost_at(&self, Stores { blocks, .. }: &Stores, at: Point) -> Cost {
        if blocks.is_wide { blocks.wide.cost(at) } else { blocks.narrow.cost(at) }
    }

    fn trace(&self, rules: &mut StepRules, task: &Task, stores: &Stores, end: u32, tracer: &mut Tracer) -> Result<()> {
        let BlockStores { narrow, wide, is_wide } = &stores.blocks;
        let (narrow, wide) = (Settled::new(rules.unit, task, narrow), Settled::new(rules.unit, task, wide));
        tracer.trace_steps(rules, task.backward, false, (&stores.ids, if *is_wide { &wide } else { &narrow }), end)
    }

    fn gather(&self, unit: &UnitScene, task: &Task, stores: &mut Stores, max_cost: Cost) -> Result<()> {
        stores.paged.clear(stores.ids.len())?;
        stores.paged.expect(stores.blocks.wide.cell_count().min(stores.ids.len()));
        Settled::new(unit, task, &stores.blocks.wide).copy_to(&mut stores.paged, max_cost)
    }
}

fn run<L: Lane>(
    rules: StepRules,
    task: &Task,
    (blocks, store): (&mut Blocks<L>, &mut HashedStore),
    mut slice: Slice,
) -> Result<bool> {
    let sides = slice.guide.landmarks.and_then(|landmarks| landmarks.of_sides());
    slice.guide.landmarks.take_if(|_| sides.is_some());
    let graph = BlockGraph::new(rules, task, blocks, (slice.guide.goals, slice.ends), sides);
    let plain = slice.plain_guide(&graph).filter(|_| slice.guide.landmarks.is_none() && has_goals(&slice));
    slice.run_guided(graph, store, |guide| BlockGuide(guide, plain))
}

/// Whether settling blocks with no estimate suits a set of goals. Where they all lie to one side an estimate is
/// worth its making, and where several are close by, a few steps will find one.
fn is_scattered_around(goals: &CellSet, start: Point) -> bool {
    let around = |cells: i32| Bounds::at(start).widened(Point::splat(cells, 2));
    let is_among = |all: Bounds| around(PITCH).overlap(all.shifted(Point::new(0, 0, start.z - all.min.z))).is_some();
    let mut close = 0;
    let mut are_several = |_| {
        close += 1;
        close == 3
    };
    goals.bounds().is_some_and(is_among) && !goals.any_in(around(4), &mut are_several)
}

fn has_goals(slice: &Slice) -> bool {
    !slice.ends.is_empty() || slice.guide.goals.listing == Listing::InSet
}
