//! The engine that can do anything, by asking the step rules about every step.

mod graph;
mod steps;
mod theta;

pub(super) use steps::StepCounts;

use super::{Decline, Problem, SearchEngine, Slice, Stores, Task, Tracer, Tuning};
use crate::movement::Cost;
use crate::scene::UnitScene;
use crate::step::{CandidateStep, StepRules};
use crate::{Algorithm, Engine, Error, Result};
use graph::GeneralGraph;
use steps::CountingGraph;

#[derive(Debug)]
pub(crate) struct General;

impl SearchEngine for General {
    fn accept(&self, problem: &mut Problem) -> Result<Tuning, Decline> {
        Decline::unless(problem.task.algorithm != Algorithm::JumpPoint)?;
        Ok(Tuning::new(Engine::General, 0.25, 400))
    }

    fn begin(&self, unit: &UnitScene, task: &Task, stores: &mut Stores) -> Result<()> {
        let dimensions = unit.geometry.dimensions;
        match unit.map {
            _ if task.max_steps.is_some() => {
                stores.ids.use_sparse(dimensions, false);
                stores.step_counts.clear(dimensions);
            }
            Some(map) if unit.move_set.subdivisions == 1 => stores.ids.use_dense(map.padded),
            _ => stores.ids.use_sparse(dimensions, unit.move_set.stays_close()),
        }
        stores.paged.clear(stores.ids.len())
    }

    fn advance(&self, rules: StepRules, task: &Task, stores: &mut Stores, slice: Slice) -> Result<bool> {
        let Stores { ids, paged, step_counts, .. } = stores;
        match task.max_steps {
            Some(most) => {
                let (ids, estimator) = (&mut ids.sparse, slice.guide.estimator);
                slice.run_dynamically(CountingGraph { rules, task, most, ids, counts: step_counts, estimator }, paged)
            }
            None => slice.run_dynamically(GeneralGraph { rules, task, ids }, paged),
        }
    }

    fn trace(&self, rules: &mut StepRules, task: &Task, stores: &Stores, end: u32, tracer: &mut Tracer) -> Result<()> {
        let nodes = (&stores.ids, &stores.paged as _);
        match task.algorithm {
            Algorithm::ThetaStar => theta::trace(rules, nodes, end, tracer),
            _ => tracer.trace_steps(rules, task.backward, task.follows_cost() && task.max_steps.is_none(), nodes, end),
        }
    }
}

/// The searched cost of a legal step. A search that ignores costs fails when it meets one.
fn price(rules: &mut StepRules, task: &Task, candidate: CandidateStep) -> Option<Cost> {
    let cost = rules.fixed_cost(candidate)?;
    if task.follows_cost() || cost == candidate.step.fixed_cost {
        return Some(cost);
    }
    rules.fail(Error::conflict(task.algorithm, "terrain costs or a step rule's costs"));
    None
}
