//! The engine that can do anything, by asking the step rules about every step.

mod graph;
mod theta;

use super::{Decline, Problem, SearchEngine, Slice, Stores, Task, Tracer, Tuning};
use crate::movement::Cost;
use crate::scene::UnitScene;
use crate::step::{CandidateStep, StepRules};
use crate::{Algorithm, Engine, Error, Result};
use graph::GeneralGraph;

#[derive(Debug)]
pub(crate) struct General;

impl SearchEngine for General {
    fn accept(&self, problem: &mut Problem) -> Result<Tuning, Decline> {
        Decline::unless(problem.task.algorithm != Algorithm::JumpPoint)?;
        Ok(Tuning::new(Engine::General, 0.25, 400))
    }

    fn records_every_cell(&self, task: &Task) -> bool {
        task.algorithm != Algorithm::ThetaStar
    }

    fn begin(&self, unit: &UnitScene, _: &Task, stores: &mut Stores) -> Result<()> {
        let dimensions = unit.geometry.dimensions;
        match unit.map {
            Some(map) if unit.move_set.subdivisions == 1 => stores.ids.use_dense(map.padded),
            _ => stores.ids.use_sparse(dimensions, unit.move_set.stays_close()),
        }
        stores.paged.clear(stores.ids.len())
    }

    fn advance(&self, rules: StepRules, task: &Task, stores: &mut Stores, slice: Slice) -> Result<bool> {
        slice.run_dynamically(GeneralGraph { rules, task, ids: &mut stores.ids }, &mut stores.paged)
    }

    fn trace(&self, rules: &mut StepRules, task: &Task, stores: &Stores, end: u32, tracer: &mut Tracer) -> Result<()> {
        let nodes = (&stores.ids, &stores.paged as _);
        match task.algorithm {
            Algorithm::ThetaStar => super::theta::trace(rules, nodes, end, tracer),
            _ => tracer.trace_steps(rules, task.backward, task.follows_cost(), nodes, end),
        }
    }
}

/// The searched cost of a legal step. A search that ignores costs fails when it meets one.
pub(super) fn price(rules: &mut StepRules, task: &Task, candidate: CandidateStep) -> Option<Cost> {
    let cost = rules.fixed_cost(candidate)?;
    if task.follows_cost() || cost == candidate.step.fixed_cost {
        return Some(cost);
    }
    rules.fail(Error::conflict(task.algorithm, "terrain costs or a step rule's costs"));
    None
}
