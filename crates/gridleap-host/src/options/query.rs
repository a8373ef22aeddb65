//! The options of a query. A new one is a row of the table, and a line that hands it to the library.

use super::answers;
use super::call::Call::{self, *};
use super::call::query_options;
use super::kinds::{FromValue, Kind, Spec};
use crate::error::Result;
use crate::space::Space;
use crate::value::Value;
use gridleap::{Algorithm, Heuristic, Point, Query, Scene, Spread};

query_options! {
    values {
        /// How to search. The default is the fastest way that finds a shortest path.
        algorithm: Algorithm, [Find, Batch],
        /// The estimate. The default is the tightest that never overestimates.
        heuristic: Heuristic, [Find, Batch],
        /// If no goal can be reached, go as near to one as possible.
        nearest: bool, [Find, Batch],
        /// Stop within this straight-line distance of a goal.
        within: f64, [Find, Batch],
        /// The side of the unit, which is placed by its top left cell.
        unit_size: Option<u32>, [Find, Batch, Field, Connected, Sight],
        /// Straighten the path into lines at any angle.
        smooth: bool, [Find, Batch],
        /// Search as a textbook does, even for a goal that is known to be cut off.
        exhaustive: bool, [Find, Batch],
        /// Accept no path that costs more than this.
        max_cost: Option<f64>, [Find, Batch, Field],
        /// Accept no path of more steps than this.
        max_steps: Option<u32>, [Find, Batch],
        /// Give up after expanding this many nodes.
        max_expansions: Option<u64>, [Find, Batch, Field],
        /// The most threads to use; 0 for every core.
        threads: usize, [Batch],
    }
    functions {
        /// Forbids a step, allows it, or gives a cost to add to it.
        step_rule: StepRule(2) -> answers::verdict_kind(), [Find, Field, Connected, Price],
        /// Gives the place in `move_lists` of the list that a cell uses.
        choose_moves: ChooseMoves(1) -> Kind::Count, [Find, Field, Connected, Price],
        /// Estimates the cost from a cell to a goal.
        heuristic: Heuristic(2) -> Kind::Number, [Find],
        /// Says whether a world's cell is open, or what it costs.
        cell: Cell(1) -> answers::verdict_kind(), [],
    }
}

impl QueryOptions {
    /// The query from `start` to the cheapest of `goals`.
    #[inline]
    pub fn query(&self, start: Point, goals: &[Point]) -> Query {
        let query = if let [goal] = goals { Query::new(start, goal) } else { Query::to_any(start, goals) }
            .algorithm(self.algorithm)
            .heuristic(self.heuristic)
            .nearest(self.nearest)
            .within(self.within)
            .smooth(self.smooth)
            .exhaustive(self.exhaustive);
        let query = self.unit_size.into_iter().fold(query, Query::unit_size);
        let query = self.max_expansions.into_iter().fold(query, Query::max_expansions);
        let query = self.max_cost.into_iter().fold(query, Query::max_cost);
        self.max_steps.into_iter().fold(query, Query::max_steps)
    }

    pub(crate) fn spread(&self, spread: Spread) -> Spread {
        let spread = self.unit_size.into_iter().fold(spread, Spread::unit_size);
        let spread = self.max_cost.into_iter().fold(spread, Spread::max_cost);
        self.max_expansions.into_iter().fold(spread, Spread::max_expansions)
    }
}

/// A host's functions. The binding keeps them where its collector sees them, and lends them to each call.
pub trait Functions {
    /// What the language calls the first place in a list.
    const FIRST_INDEX: usize = 0;

    /// Whether this function was given.
    fn has(&self, callback: Callback) -> bool;

    /// Calls it with one cell or two. A failure is a [`gridleap::Error::callback`].
    fn call(&self, callback: Callback, cells: &[Point]) -> gridleap::Result<Value>;

    /// Whether none was given.
    #[inline(always)]
    fn is_empty(&self) -> bool {
        std::array::from_fn(|at| self.has(Callback::ALL[at])) == [false; Callback::ALL.len()]
    }
}

/// No functions.
impl Functions for () {
    fn has(&self, _: Callback) -> bool {
        false
    }

    fn call(&self, callback: Callback, _: &[Point]) -> gridleap::Result<Value> {
        Err(gridleap::Error::callback(format!("no function was given for {}", callback.name())))
    }
}

/// The scene with a host's functions.
#[inline]
pub fn attach<'a, F: Functions>(host: &'a F, scene: Scene<'a>) -> Scene<'a> {
    // A binding lends a search or a field the functions that it began with, so one key serves.
    let mut scene = scene.key(0);
    if host.has(Callback::StepRule) {
        let rule = |from, to| answers::verdict("step_rule", host.call(Callback::StepRule, &[from, to])?, 0.0);
        scene = scene.step_rule(rule);
    }
    if host.has(Callback::ChooseMoves) {
        let choose = |at| answers::index("choose_moves", host.call(Callback::ChooseMoves, &[at])?, F::FIRST_INDEX);
        scene = scene.choose_moves(choose);
    }
    if host.has(Callback::Heuristic) {
        scene = scene.heuristic(|at, goal| answers::number("heuristic", host.call(Callback::Heuristic, &[at, goal])?));
    }
    scene
}
