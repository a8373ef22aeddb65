//! The options of a query. A new one is a row of the table, and a line that hands it to the library.

use super::answers;
use super::call::Call::{self, *};
use super::call::query_options;
use super::costs::ExtraCosts;
use super::kinds::{FromValue, Kind, Spec};
use super::unit::{Facing, UnitSize, check_body};
use crate::cell_set::CellSet;
use crate::error::{Error, Result};
use crate::space::Space;
use crate::value::Value;
use gridleap::{Algorithm, Footprint, Heuristic, Point, Query, Spread};

query_options! {
    values {
        /// How to search. The default is the fastest way that finds a shortest path.
        algorithm: Algorithm, [Find, Batch],
        /// The estimate. The default is the tightest that never overestimates.
        heuristic: Heuristic, [Find, Batch],
        /// If no goal can be reached, go as near to one as possible.
        nearest: bool, [Find, Batch],
        /// Stop within this straight-line distance of a goal. A range is widened by it.
        within: f64, [Find, Batch, Field],
        /// With `within`, stop only where the goal is also in sight.
        in_sight: bool, [Find, Batch, Field],
        /// The side of the unit, or its width and height. It is placed by its top left cell.
        unit_size: Option<UnitSize>, [Find, Batch, Field, Connected, Sight],
        /// The cells that the unit covers, as offsets from its position; axial ones on hexes.
        footprint: Option<Footprint>, [Find, Batch, Field, Connected, Sight],
        /// Cells that are walls for this call only. The start counts as open.
        avoid: Option<CellSet>, [Find, Batch, Field, Connected],
        /// What is added to a step that lands on a cell, for this call only. Infinity avoids the cell.
        extra_costs: Option<ExtraCosts>, [Find, Batch, Field, Connected],
        /// What is added for each 45 degrees by which the direction changes; for each 60 on hexes.
        turn_cost: Option<f64>, [Find, Batch, Field, Connected],
        /// The direction before the first step, as one of the moves; an axial offset on hexes.
        facing: Option<Facing>, [Find, Batch, Field, Connected],
        /// Among the shortest paths, take one with the fewest changes of direction.
        fewest_turns: bool, [Find, Batch, Field],
        /// Move in rounds of so many points, and lose those that a round leaves unspent.
        points_per_round: Option<f64>, [Find, Batch, Field, Connected],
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
        /// A starting value for each goal of a field, in their order. It is added to the way there, and may be negative.
        values: Option<Vec<f64>>, [Field],
        /// Leave the work to the field's `advance`, or else to the first question.
        deferred: bool, [Field],
        /// The most threads to use; 0 for every core.
        threads: usize, [Batch],
        /// The goals, in place of a list of them.
        goal: Option<CellSet>, [Find, Field],
    }
    functions {
        /// Forbids a step, allows it, or gives a cost to add to it.
        step_rule: StepRule(2) -> answers::verdict_kind(), [Find, Field, Connected, Price],
        /// Gives the place in `move_lists` of the list that a cell uses.
        choose_moves: ChooseMoves(1) -> Kind::Count, [Find, Field, Connected, Price],
        /// Estimates the cost from a cell to a goal.
        heuristic: Heuristic(2) -> Kind::Number, [Find],
        /// Says whether a cell is a goal, in place of a list of them.
        goal: Goal(1) -> Kind::Flag, [Find],
        /// Says whether a world's cell is open, or what it costs.
        cell: Cell(1) -> answers::verdict_kind(), [],
    }
}

/// Hands the library the options that a `Query` and a `Spread` both take, by methods of the same names.
macro_rules! with_shared_options {
    ($options:ident, $request:ident: $type:ty) => {{
        let request = $request.within($options.within).in_sight($options.in_sight).fewest_turns($options.fewest_turns);
        let request = $options.body().into_iter().fold(request, <$type>::footprint);
        let request = $options.avoided().into_iter().fold(request, |request, set| request.avoid(set.cells()));
        let request = $options.extra_costs.iter().map(|extra| extra.costs.clone()).fold(request, <$type>::extra_costs);
        let request = $options.turn_cost.into_iter().fold(request, <$type>::turn_cost);
        let request = $options.facing.into_iter().fold(request, |request, facing| request.facing(facing.0));
        let request = $options.points_per_round.into_iter().fold(request, <$type>::points_per_round);
        let request = $options.max_cost.into_iter().fold(request, <$type>::max_cost);
        $options.max_expansions.into_iter().fold(request, <$type>::max_expansions)
    }};
}

impl QueryOptions {
    /// [`Self::take`] for a function or a set that was given in place of the goals. The call is then given none.
    pub fn take_goal(&mut self, call: Call, value: &Value) -> Result<Option<Callback>> {
        match value {
            Value::Function if Callback::Goal.suits(call) => return Ok(Some(Callback::Goal)),
            Value::Function => return Err(call.refuse_function("the goal")),
            Value::CellSet(_) if call == Batch => return Err(call.refuse("a set of goals")),
            Value::CellSet(set) => self.goal = Some(set.clone()),
            _ => return Err(Error::WrongType(format!("the goal must be a position or several, not {value}"))),
        }
        Ok(None)
    }

    /// The query from `start` to the cheapest of `goals`, or of the set that stands in their place.
    #[inline]
    pub fn query(&self, start: Point, goals: &[Point]) -> Query {
        self.apply(match (goals, &self.goal) {
            (_, Some(set)) => Query::to_set(start, set.cells()),
            ([goal], None) => Query::new(start, goal),
            (_, None) => Query::to_any(start, goals),
        })
    }

    #[inline]
    pub(crate) fn apply(&self, query: Query) -> Query {
        let query = with_shared_options!(self, query: Query)
            .algorithm(self.algorithm)
            .heuristic(self.heuristic)
            .nearest(self.nearest)
            .smooth(self.smooth)
            .exhaustive(self.exhaustive);
        self.max_steps.into_iter().fold(query, Query::max_steps)
    }

    pub(crate) fn spread(&self, spread: Spread) -> Spread {
        with_shared_options!(self, spread: Spread)
    }

    /// The cells that the unit covers, if either option gives them.
    #[inline]
    pub fn body(&self) -> Option<Footprint> {
        self.footprint.clone().or(self.unit_size.map(Into::into))
    }

    /// The cells of `avoid`, and those whose extra cost is infinite.
    #[inline]
    pub fn avoided(&self) -> Option<CellSet> {
        let walls = self.extra_costs.as_ref().map(|extra| &extra.walls).filter(|walls| !walls.cells().is_empty());
        match (self.avoid.clone(), walls) {
            (Some(avoid), Some(walls)) => Some(avoid.union(walls)),
            (avoid, walls) => avoid.or(walls.cloned()),
        }
    }

    /// The same with every cell to avoid in one set, which many queries then share.
    #[cfg(feature = "threads")]
    pub(crate) fn for_many(&self) -> Self {
        let mut options = Self { avoid: self.avoided(), ..self.clone() };
        options.extra_costs.iter_mut().for_each(|extra| extra.walls.clear());
        options
    }

    /// Refuses an option that this call would ignore, cells that do not suit the map, and options that clash.
    #[inline(always)]
    pub(crate) fn check(&self, call: Call, space: Space) -> Result<()> {
        self.check_rows(call, space)?;
        check_body(self.unit_size, self.footprint.as_ref())
    }
}
