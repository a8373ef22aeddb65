//! The engine for searches whose state holds more than a position: a heading, the steps taken, or the
//! points left in a round. The fewest turns are found afterwards, from the costs that a search has left.

mod fewest_turns;
mod graph;
mod neighbours;
mod rays;
mod waves;

pub(crate) use fewest_turns::{TurnBudget, ties_from, trace_fewest_turns};
pub(crate) use waves::{trace_by_waves, waves_serve};

use super::{Decline, Problem, SearchEngine, Slice, Stores, Task, Tracer, Tuning, Walking};
use crate::memory::{TryGrow, bytes_of};
use crate::movement::Cost;
use crate::scene::UnitScene;
use crate::search::{Nodes, PagedStore, Store, cost_in};
use crate::step::StepRules;
use crate::{Algorithm, Engine, Error, Point, Result};
use fewest_turns::Ways;
use graph::StateGraph;
use neighbours::{FlatGuide, Neighbours};

#[derive(Debug)]
pub(crate) struct States;

#[derive(Debug, Default)]
pub(super) struct Memory {
    /// A node is its position's, followed by this many bits for its heading.
    heading_bits: u32,
    /// For a value at each position, while the search's own store is being read.
    by_position: PagedStore,
    ways: Ways,
    stops: Vec<rays::Stop>,
    waves: waves::WaveMemory,
}

impl Memory {
    pub fn memory(&self) -> usize {
        self.by_position.memory() + self.ways.memory() + bytes_of(&self.stops) + self.waves.memory()
    }
}

impl SearchEngine for States {
    fn accept(&self, problem: &mut Problem) -> Result<Tuning, Decline> {
        let task = &problem.task;
        Decline::unless(
            (task.meter.is_running() || task.max_steps.is_some()) && task.algorithm != Algorithm::JumpPoint,
        )?;
        let tuning = match task.max_steps.is_none() && Neighbours::serve(problem.unit) {
            true => Tuning::new(Engine::Grid, 0.25, 60),
            false => Tuning::new(Engine::General, 0.25, 400),
        };
        Ok(Walking::with_probe(tuning, problem))
    }

    fn begin(&self, unit: &UnitScene, task: &Task, stores: &mut Stores) -> Result<()> {
        let (dimensions, ids) = (unit.geometry.dimensions, &mut stores.ids);
        let bits = task.meter.headings(unit).map_or(0, |headings| headings.len().next_power_of_two().ilog2());
        match unit.map {
            _ if task.max_steps.is_some() => {
                ids.use_sparse(dimensions, false);
                stores.step_counts.clear(dimensions);
            }
            _ if unit.gait.is_some() => {
                ids.use_sparse(dimensions, true);
                stores.move_tiles.clear();
            }
            Some(map) if unit.move_set.subdivisions == 1 && map.padded.len >> (31 - bits) == 0 => {
                ids.use_dense(map.padded);
            }
            _ => ids.use_sparse(dimensions, unit.move_set.stays_close()),
        }
        stores.states.heading_bits = bits;
        stores.paged.clear(ids.len() << bits)
    }

    fn advance(&self, rules: StepRules, task: &Task, stores: &mut Stores, slice: Slice) -> Result<bool> {
        let Stores { ids, paged, states, step_counts, move_tiles, .. } = stores;
        let mut tiles = (rules.unit.gait.is_some() && task.max_steps.is_none()).then_some(move_tiles);
        tiles.iter_mut().try_for_each(|tiles| tiles.follow(rules.unit))?;
        let graph = StateGraph::new(rules, task, (ids, tiles), (states, step_counts), slice.guide.estimator);
        slice.run::<FlatGuide, _>(graph, paged)
    }

    fn position(&self, stores: &Stores, node: u32) -> Point {
        stores.ids.position(node >> stores.states.heading_bits)
    }

    fn trace(&self, rules: &mut StepRules, _: &Task, stores: &Stores, end: u32, tracer: &mut Tracer) -> Result<()> {
        let parent = |&node: &u32| Some(stores.paged.parent(node)).filter(|&parent| parent != node);
        tracer.chain.clear();
        tracer.chain.try_extend(std::iter::successors(Some(end), parent).map(|node| self.position(stores, node)))?;
        tracer.chain.reverse();
        tracer.builder.begin(rules.unit, tracer.chain[0])?;
        tracer.add_steps(rules)
    }

    /// Keeps the cheapest state of each position, as a search without states would have left it.
    fn gather(&self, _: &UnitScene, task: &Task, stores: &mut Stores, _: Cost) -> Result<()> {
        let Stores { ids, paged, states: Memory { heading_bits, by_position, .. }, .. } = stores;
        let (bits, counts_steps) = (std::mem::take(heading_bits), task.max_steps.is_some());
        if bits == 0 && !counts_steps {
            return Ok(());
        }
        by_position.clear(ids.len())?;
        let mut place = |node: u32| if counts_steps { ids.node(ids.position(node >> bits)) } else { node >> bits };
        paged.for_each(|node, cost| {
            if let Some((best, parent)) = by_position.slot(place(node)).filter(|(best, _)| cost_in(cost) < **best) {
                (*best, *parent) = (cost_in(cost), place(paged.parent(node)));
            }
        });
        std::mem::swap(paged, by_position);
        if paged.is_out_of_memory() { Err(Error::OUT_OF_MEMORY) } else { ids.check_room() }
    }
}
