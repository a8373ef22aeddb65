//! The questions that maps, profiles and worlds answer.

use super::GridleapMap;
use crate::crowd::{GridleapCrowd, GridleapPlan};
use crate::error::{attempt, or_empty, or_infinite};
use crate::field::GridleapField;
use crate::lists;
use crate::options::{Functions, Given};
use crate::outcome::GridleapOutcome;
use crate::path::GridleapPath;
use crate::scene::Scene;
use crate::search::GridleapSearch;
use crate::values::{self, one_or_many, value};
use godot::builtin::AnyDictionary;
use godot::prelude::*;
use gridleap::Point;
use gridleap_host::{Call, Error, QueryOptions, Result, Searcher, arrays, count};

impl GridleapMap {
    pub(super) fn with_options<T>(
        &self,
        call: Call,
        given: &Given,
        ask: impl FnOnce(&Searcher<Functions>, &QueryOptions) -> Result<T>,
    ) -> Result<T> {
        let (scene, options) = self.scene.query(call, given, &[])?;
        scene.ask(|on| ask(on, &options))
    }

    /// Asks about the way from a start to goals, and also gives the scene that it was asked in.
    fn between<T>(
        &self,
        [start, goal]: [&Variant; 2],
        (given, others): (&Given, &[&str]),
        ask: impl FnOnce(&Searcher<Functions>, Point, &[Point], &QueryOptions) -> Result<T>,
    ) -> Result<(Scene, T)> {
        let (mut scene, mut options) = self.scene.query(Call::Find, given, others)?;
        let (start, goals) = (scene.point("the start", start)?, scene.goals(Call::Find, goal, &mut options)?);
        scene.ask(|on| ask(on, start, &goals, &options)).map(|answer| (scene, answer))
    }

    /// The ends of a batch, in which a bad cell is named by its query.
    fn ends(&self, starts: &Variant, goals: &Variant) -> Result<Vec<[Point; 2]>> {
        let (starts, goals) = (one_or_many(starts), one_or_many(goals));
        let queries = match (starts.len(), goals.len()) {
            (1, queries) | (queries, 1) => queries,
            (starts, goals) if starts == goals => starts,
            (starts, goals) => return Err(Error::invalid(format!("there are {starts} starts but {goals} goals"))),
        };
        arrays::try_collect((0..queries).map(|query| {
            let end = |what, cells: &[Variant]| self.scene.point(what, &cells[query % cells.len()]);
            let ends = end("the start", &starts).and_then(|start| Ok([start, end("the goal", &goals)?]));
            ends.map_err(|error| error.in_query(query))
        }))
    }
}

#[godot_api(secondary)]
impl GridleapMap {
    /// Finds a shortest path to the cheapest goal, which is a cell, an array of cells, a `GridleapCellSet` or a
    /// callable that tells whether a cell is one.
    ///
    /// The options include `nearest`, `within`, `in_sight`, `unit_size`, `footprint`, `avoid`, `extra_costs`, `smooth`,
    /// `turn_cost`, `facing`, `fewest_turns`, `points_per_round`, `max_cost`, `max_steps`, `max_expansions`,
    /// `algorithm`, `heuristic` and `step_rule`.
    #[func]
    fn find(
        &self,
        start: Variant,
        goal: Variant,
        #[opt(default = Given::none())] options: Given,
    ) -> Option<Gd<GridleapOutcome>> {
        let found = attempt(|| {
            self.between([&start, &goal], (&options, &[]), |on, start, goals, options| on.find(start, goals, options))
        });
        found.map(|(scene, outcome)| GridleapOutcome::wrap(outcome, scene.dimensions()))
    }

    /// Returns the cost that `find()` would give, or `INF`. On a prepared map it is faster, as it builds no path.
    #[func]
    fn distance(&self, start: Variant, goal: Variant, #[opt(default = Given::none())] options: Given) -> f64 {
        or_infinite(|| {
            Ok(self
                .between([&start, &goal], (&options, &[]), |on, start, goals, options| {
                    on.distance(start, goals, options)
                })?
                .1)
        })
    }

    /// Begins the search that `find()` does, to be spread over frames. With the option `observe` it keeps its events.
    #[func]
    fn search(
        &self,
        start: Variant,
        goal: Variant,
        #[opt(default = Given::none())] options: Given,
    ) -> Option<Gd<GridleapSearch>> {
        attempt(|| {
            let is_observed = options.get("observe").map_or(Ok(false), |given| value(&given).flag("observe"))?;
            let (scene, search) =
                self.between([&start, &goal], (&options, &["observe"]), |on, start, goals, options| {
                    on.search(start, goals, options)
                })?;
            Ok(GridleapSearch::wrap(scene, search, is_observed))
        })
    }

    /// Finds a path from each of an array of starts to the goal in the same place, on up to `threads` threads. Either
    /// array may be one cell for all.
    #[func]
    fn find_many(
        &self,
        starts: Variant,
        goals: Variant,
        #[opt(default = Given::none())] options: Given,
    ) -> Array<Gd<GridleapOutcome>> {
        or_empty(|| {
            let ends = self.ends(&starts, &goals)?.into_iter();
            let outcomes = self.with_options(Call::Batch, &options, |on, options| on.find_many(ends, options))?;
            lists::array(outcomes.into_iter().map(|outcome| GridleapOutcome::wrap(outcome, self.scene.dimensions())))
        })
    }

    /// Returns every cell that can be reached from `start` for at most `budget`.
    #[func]
    fn range(
        &self,
        start: Variant,
        budget: f64,
        #[opt(default = Given::none())] options: Given,
    ) -> Option<Gd<GridleapField>> {
        attempt(|| {
            let (scene, options) = self.scene.query(Call::Field, &options, &[])?;
            let range = scene.ask(|on| on.range(scene.point("the start", &start)?, budget, &options))?;
            Ok(GridleapField::wrap(scene, range))
        })
    }

    /// Returns the cost and direction from every cell to the cheapest goal, which is a cell, an array of cells, a
    /// `GridleapCellSet` or a dictionary from cells to starting values.
    #[func]
    fn field(&self, goal: Variant, #[opt(default = Given::none())] options: Given) -> Option<Gd<GridleapField>> {
        attempt(|| {
            let (mut scene, mut options) = self.scene.query(Call::Field, &options, &[])?;
            let goals = match goal.try_to::<AnyDictionary>() {
                Ok(valued) => {
                    options.values = Some(values::numbers("the goals' values", &valued.values_array().to_variant())?);
                    scene.points("the goal", &valued.keys_array().to_variant())?
                }
                Err(_) => scene.goals(Call::Field, &goal, &mut options)?,
            };
            let field = scene.ask(|on| on.field(&goals, &options))?;
            Ok(GridleapField::wrap(scene, field))
        })
    }

    /// Returns whether any path leads from one cell to another. With built-in moves and nothing one-way it takes
    /// constant time.
    #[func]
    fn is_reachable(&self, from: Variant, to: Variant, #[opt(default = Given::none())] options: Given) -> bool {
        or_empty(|| {
            self.with_options(Call::Connected, &options, |on, options| {
                on.is_connected(self.cell(&from)?, self.cell(&to)?, options)
            })
        })
    }

    /// Returns whether a unit can follow the straight line between two cells.
    #[func]
    fn line_of_sight(&self, from: Variant, to: Variant, #[opt(default = Given::none())] options: Given) -> bool {
        or_empty(|| {
            self.with_options(Call::Sight, &options, |on, options| {
                on.line_of_sight(self.cell(&from)?, self.cell(&to)?, options)
            })
        })
    }

    /// Returns what a path costs as things are now, or `INF` if a step of it is no longer legal.
    #[func]
    fn price(&self, path: Gd<GridleapPath>, #[opt(default = Given::none())] options: Given) -> f64 {
        or_infinite(|| self.with_options(Call::Price, &options, |on, options| on.price(&path.bind().path, options)))
    }

    /// Returns what remains of a path after `walked` steps, at its cost as things are now, or `null` if it is blocked.
    #[func]
    fn rest_of(
        &self,
        path: Gd<GridleapPath>,
        walked: i64,
        #[opt(default = Given::none())] options: Given,
    ) -> Option<Gd<GridleapPath>> {
        let rest = or_empty(|| {
            let walked = count("the steps walked", walked as f64)?;
            self.with_options(Call::Price, &options, |on, options| on.rest_of(&path.bind().path, walked, options))
        });
        rest.map(GridleapPath::wrap)
    }

    /// Returns whether each step of a path after the first `walked` is legal. Asked again, it looks only at the edits
    /// since, so every unit can ask every frame.
    #[func]
    fn is_path_open(
        &self,
        path: Gd<GridleapPath>,
        #[opt(default = 0)] walked: i64,
        #[opt(default = Given::none())] options: Given,
    ) -> bool {
        or_empty(|| {
            let walked = count("the steps walked", walked as f64)?;
            self.with_options(Call::Price, &options, |on, options| on.is_path_open(&path.bind().path, walked, options))
        })
    }

    /// Returns an empty crowd, whose units move on this map without colliding.
    #[func]
    fn crowd(&self) -> Option<Gd<GridleapCrowd>> {
        attempt(|| Ok(GridleapCrowd::wrap(self.scene.clone(), self.scene.ask(|on| on.crowd())?)))
    }

    /// Returns timed paths from each start to the goal in the same place, or to one goal for all, on which no two
    /// units collide. The option `effort`, from 0 to 10,000, buys a cheaper plan.
    #[func]
    fn plan_crowd(
        &self,
        starts: Variant,
        goals: Variant,
        #[opt(default = Given::none())] options: Given,
    ) -> Option<Gd<GridleapPlan>> {
        attempt(|| {
            let (starts, goals) = (self.scene.points("the start", &starts)?, self.scene.points("the goal", &goals)?);
            let plan = self.scene.ask(|on| on.plan_crowd(&starts, &goals, &options.read(&[])?))?;
            GridleapPlan::wrap(&plan, self.scene.dimensions())
        })
    }
}
