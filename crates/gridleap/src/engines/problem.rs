//! What an engine is asked to do, and its answer.

use super::{SearchEngine, VectorLevel};
use crate::movement::Cost;
use crate::scene::UnitScene;
use crate::search::Goals;
use crate::step::Meter;
use crate::{Algorithm, Engine, Error, Point};

/// What is fixed about a search once it is planned.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Task {
    pub algorithm: Algorithm,
    /// The cell that counts as open.
    pub start: Option<Point>,
    /// Whether steps are followed against their direction, from the goals.
    pub backward: bool,
    /// Whether nodes go by their costs and an estimate that never overestimates, so that the path is a shortest one.
    pub is_exact: bool,
    pub exhaustive: bool,
    /// The limit on steps, if the search has to count them.
    pub max_steps: Option<u32>,
    pub meter: Meter,
    pub fewest_turns: bool,
    /// Whether it must record the cost of every cell on any of the cheapest paths.
    pub keeps_ties: bool,
    /// Whether a search that reaches no goal must have come to every cell that it could.
    pub needs_every_cell: bool,
    /// Whether the index sharpens the estimate.
    pub uses_landmarks: bool,
    pub vectors: VectorLevel,
}

impl Task {
    pub fn follows_cost(&self) -> bool {
        !matches!(self.algorithm, Algorithm::BreadthFirst | Algorithm::DepthFirst)
    }

    /// Whether moves may be skipped that another order of moves makes redundant.
    pub fn prunes(&self, unit: &UnitScene) -> bool {
        self.is_exact && !self.exhaustive && unit.move_set.is_standard() && unit.callbacks.step_rule.is_none()
    }
}

/// A task, with all else that bears on which engine should take it.
pub(crate) struct Problem<'a> {
    pub unit: &'a UnitScene<'a>,
    pub task: Task,
    /// There are none for a range or a field.
    pub goals: Option<&'a Goals>,
    /// Whether the unit fits at every source.
    pub sources_fit: bool,
    /// Whether the query names a heuristic, or the scene has a function for it.
    pub names_heuristic: bool,
    /// Whether the map has labels that serve the problem, and that have not been tried on it.
    pub may_look_up: bool,
    /// The greatest cost that a range or a field goes to.
    pub max_cost: Cost,
    /// Where [`Self::list_ends`] puts them.
    pub ends: &'a mut Vec<Point>,
}

impl Problem<'_> {
    /// With more cells than this that end the search, testing each cell that is reached is quicker
    /// than looking for them all in every jump or block.
    pub const MOST_ENDS: usize = 2048;

    /// Lists the cells that end the search, for the engines that do not come to each cell in turn.
    pub fn list_ends(&mut self, most: usize) -> Result<(), Decline> {
        self.ends.clear();
        match self.goals.map_or(Ok(true), |goals| goals.list_ends(most, self.ends)) {
            Ok(are_few) => Decline::unless(are_few),
            Err(error) => Err(Decline::Failed(error)),
        }
    }

    /// Whether it goes from one position where the unit fits to one other.
    pub fn is_one_to_one(&self) -> bool {
        self.sources_fit && self.goals.is_some_and(|goals| goals.only().is_some())
    }

    /// Whether a search could also begin at every position that ends this one, which must be quick to list.
    pub fn can_begin_at_goals(&self) -> bool {
        let are_few = |goals: &Goals| {
            let side = 2 * goals.within.unwrap_or(0).isqrt() as u64 + 1;
            let cells_near = side.saturating_pow(goals.geometry.dimensions as u32);
            (1..=1 << 15).contains(&cells_near.saturating_mul(goals.sought.len() as u64))
        };
        self.sources_fit
            && !self.task.needs_every_cell
            && self.goals.is_some_and(|goals| goals.are_plain() && are_few(goals))
    }

    /// Whether a search from the goal back to the start would be the same problem.
    pub fn can_be_reversed(&self) -> bool {
        self.is_one_to_one() && !self.unit.links.has_portals() && !self.task.needs_every_cell
    }
}

/// Why an engine does not take a problem.
pub(crate) enum Decline {
    /// It is for a later engine.
    Unsuited,
    /// The engine runs the algorithm that was named, which cannot be used with this.
    Obstacle(&'static str),
    Failed(Error),
}

impl Decline {
    pub fn unless(is_suited: bool) -> Result<(), Self> {
        if is_suited { Ok(()) } else { Err(Self::Unsuited) }
    }
}

/// How an engine wants the loop to run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// What outcomes call the engine.
    pub engine: Engine,
    /// The width of the queue's buckets, in cheapest steps. Narrower ones are mostly empty, and in wider
    /// ones nodes are expanded again and again.
    pub bucket_steps: f64,
    /// About the nanoseconds that one expansion takes.
    pub work: u64,
    /// How far nodes may be expanded out of turn, in cheapest steps.
    pub run_ahead_steps: f64,
    /// Whether it passes over cells without recording their costs. Its nodes must then be reopened when
    /// they improve, even under an estimate that overestimates.
    pub skips_cells: bool,
    pub race: Option<RaceTurns>,
    /// The engine for the race's search from the goals, if that serves only to tell whether there is a way at all.
    pub probe: Option<&'static dyn SearchEngine>,
}

impl Tuning {
    pub const fn new(engine: Engine, bucket_steps: f64, work: u64) -> Self {
        Self { engine, bucket_steps, work, run_ahead_steps: 0.0, skips_cells: false, race: None, probe: None }
    }
}

/// How searches from both ends share the work.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RaceTurns {
    /// The expansions in one turn, which should take about ten microseconds.
    pub expansions: u64,
    /// The side that seems further from finishing still gets one part of the work in this many.
    pub least_share: usize,
    /// Whether work is measured in pages of the store rather than in expansions.
    pub counts_pages: bool,
}
