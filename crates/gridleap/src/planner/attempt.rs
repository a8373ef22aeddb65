//! A query may take more than one search. The first leaves out whatever would need a slower engine and
//! mostly changes nothing, such as a limit on steps or cells to avoid. That can only make a path cheaper, so
//! one that turns out to keep to all that was left out is the answer. Otherwise another search follows.

use super::goals::FEW_GOALS;
use super::run::{Ending, Limits, cost_limit, expansion_limit};
use crate::engines::jump::{self, MOST_OVERLAY_CELLS};
use crate::index;
use crate::movement::{Cost, MAX_COST};
use crate::profile::Overlay;
use crate::query::GoalList;
use crate::scene::UnitScene;
use crate::sort::sort;
use crate::{Algorithm, Bounds, Heuristic, Path, Point, Query, Reason, Result, path};

/// An overlay of so few cells is cheaper to jump among than to check a path against.
const FEW_OVERLAY_CELLS: usize = 8;
/// After this many searches, one that steps is likely to be quicker than those still to come.
const MOST_ROUNDS: u32 = 8;

/// What one search takes into account.
#[derive(Clone, Debug, Default)]
pub(super) struct Attempt {
    pub counts_steps: bool,
    pub tests_sight: bool,
    /// Whether it goes through a large set of goals for the sake of an estimate, rather than look around first.
    pub lists_goals: bool,
    /// Whether it must record every cell that it can reach, so that the closest is among them.
    pub needs_every_cell: bool,
    /// Whether the labels have failed to give a path, because the map has changed since they were made.
    pub skips_labels: bool,
    /// Whether it goes everywhere within the limit on cost, even where no goal can be within that.
    floods: bool,
    /// Unless it keeps to the whole overlay: the part that earlier paths have met.
    pub overlay: Option<Overlay>,
    met: Vec<Point>,
    rounds: u32,
}

impl Attempt {
    /// `is_exact` tells whether the query's estimate is known never to overestimate.
    #[inline]
    pub fn first(query: &Query, unit: &UnitScene, is_exact: bool) -> Self {
        let (is_auto, is_jps) = (
            query.algorithm == Algorithm::Auto && !query.exhaustive && query.states.name().is_none(),
            query.algorithm == Algorithm::JumpPoint,
        );
        let has_estimate = query.heuristic != Heuristic::Auto || unit.callbacks.heuristic.is_some();
        Self {
            // JPS cannot count steps, and says so.
            counts_steps: query.max_steps.is_some() && is_jps,
            tests_sight: query.in_sight && !(is_auto && unit.map.is_some()),
            // A shorter last step needs to know where the goals are.
            lists_goals: !is_auto || has_estimate || unit.move_set.stride > 1 || goal_count(query) <= FEW_GOALS,
            // A search that is there to be watched should not begin again.
            floods: !is_exact || query.exhaustive && query.nearest,
            overlay: unit
                .overlay
                .filter(|overlay| (is_auto || is_jps) && is_worth_leaving_out(overlay, unit))
                .map(|_| Overlay::default()),
            ..Self::default()
        }
    }

    /// The scene as this attempt sees it. `room` holds it if that differs.
    #[inline]
    pub fn scene<'a>(&'a self, unit: &'a UnitScene<'a>, room: &'a mut Option<UnitScene<'a>>) -> &'a UnitScene<'a> {
        self.overlay.as_ref().map_or(unit, |overlay| room.insert(UnitScene { overlay: overlay.if_any(), ..*unit }))
    }

    /// What is left of the query's limits after `spent` expansions.
    #[inline]
    fn users_limits(&self, query: &Query, unit: &UnitScene, spent: u64) -> Result<Limits> {
        let limit = cost_limit(unit, query.max_cost)?;
        let (max_cost, max_total) = if self.floods { (limit, Cost::MAX) } else { (MAX_COST, limit) };
        Ok(Limits { max_cost, max_total, max_expansions: expansion_limit(unit, query.max_expansions) - spent })
    }

    /// The cost and the expansions past which a search that ignores a limit on steps is sure that it binds.
    fn step_bounds(&self, query: &Query, unit: &UnitScene) -> (Cost, u64) {
        let Some(steps) = query.max_steps.filter(|_| !self.counts_steps) else { return (Cost::MAX, u64::MAX) };
        match dearest_step(unit).filter(|_| !self.floods && query.states.name().is_none()) {
            Some(dearest) => (dearest.saturating_mul(steps.into()), u64::MAX),
            None => {
                // Counting steps could not come to more positions than these.
                let side = 2 * u64::from(steps) * unit.move_set.fine_reach as u64 + 1;
                (Cost::MAX, side.saturating_pow(unit.move_set.dimensions as u32).saturating_add(1024))
            }
        }
    }

    /// The expansions after which looking around for a goal has cost what listing them all would.
    fn look_around_bound(&self, query: &Query) -> u64 {
        if self.lists_goals { u64::MAX } else { 2 * goal_count(query) as u64 }
    }

    /// The query's limits, tightened by those at which this attempt gives way to another.
    #[inline]
    pub fn limits(&self, query: &Query, unit: &UnitScene, spent: u64) -> Result<Limits> {
        let (users, (total, expansions)) = (self.users_limits(query, unit, spent)?, self.step_bounds(query, unit));
        let max_expansions = users.max_expansions.min(expansions).min(self.look_around_bound(query));
        Ok(Limits { max_total: users.max_total.min(total), max_expansions, ..users })
    }

    /// Becomes the search that must follow one that reached no goal, and tells whether there is one. `spent` is
    /// what came before the search, and `expanded` its own.
    pub fn follow_failure(
        &mut self,
        ending: Ending,
        reached_every_cell: bool,
        (query, unit): (&Query, &UnitScene),
        [spent, expanded]: [u64; 2],
    ) -> Result<bool> {
        let (users, (total, expansions)) = (self.users_limits(query, unit, spent)?, self.step_bounds(query, unit));
        let can_step = query.algorithm != Algorithm::JumpPoint;
        match ending {
            Ending::Cut(Reason::Cost) if total < users.max_total => self.count_steps(query),
            Ending::Cut(Reason::Expansions) if expanded == expansions => self.count_steps(query),
            // Only a list tells why no goal can be reached, and which is nearest.
            Ending::Cut(_) if !self.lists_goals && (query.nearest || expanded == self.look_around_bound(query)) => {
                self.lists_goals = true
            }
            Ending::Exhausted if !self.lists_goals => self.lists_goals = true,
            Ending::Cut(Reason::Cost) if query.nearest && !self.floods => {
                (self.floods, self.needs_every_cell, self.overlay) = (true, can_step, None);
            }
            Ending::Exhausted if query.nearest && !reached_every_cell && can_step => {
                (self.needs_every_cell, self.overlay) = (true, None);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Becomes the search that must follow one whose path breaks a rule that was left out, and tells whether it does.
    #[inline]
    pub fn follow_path(
        &mut self,
        path: &Path,
        has_jumped: bool,
        is_out_of_sight: bool,
        (query, unit): (&Query, &UnitScene),
    ) -> Result<bool> {
        if self.overlay.is_some() && self.take_in_cells_met(path, has_jumped, (query, unit))? {
            return Ok(true);
        }
        if is_out_of_sight && !self.tests_sight {
            (self.tests_sight, self.overlay) = (true, None);
            return Ok(true);
        }
        let has_too_many_steps = query.max_steps.is_some_and(|most| path.steps() > most as usize);
        if has_too_many_steps {
            self.count_steps(query);
        }
        Ok(has_too_many_steps)
    }

    fn count_steps(&mut self, query: &Query) {
        (self.counts_steps, self.needs_every_cell, self.floods) = (true, query.nearest, self.floods || query.nearest);
        (self.lists_goals, self.tests_sight, self.overlay) = (true, query.in_sight, None);
    }

    /// Adds the overlay's cells along a path to those that are kept to, and tells whether any is new.
    fn take_in_cells_met(
        &mut self,
        path: &Path,
        has_jumped: bool,
        (query, unit): (&Query, &UnitScene),
    ) -> Result<bool> {
        let (Some(whole), known) = (unit.overlay, self.met.len()) else { return Ok(false) };
        self.met.try_reserve(2 * MOST_OVERLAY_CELLS)?;
        let (met, mut is_too_many) = (&mut self.met, false);
        let mut add = |met: &mut Vec<Point>, cell: Point| match met.len() <= MOST_OVERLAY_CELLS {
            true => met.extend((!met.contains(&cell)).then_some(cell)),
            false => is_too_many = true,
        };
        // The cells under the start count as open, and a path pays for none of them by beginning there.
        path::overlay_along(unit, path, |cell| {
            if cell != query.start || !unit.body.is_one_cell() {
                add(met, cell);
            }
        });
        // A path that meets one cell of a cluster would go on to meet the next.
        let mut next = known;
        while let Some(&cell) = met.get(next) {
            whole.any_in(unit.geometry, Bounds::at(cell).minus(unit.neighbourhood()), &mut |cell| {
                add(met, cell);
                false
            });
            next += 1;
        }
        if met.len() == known && !is_too_many {
            return Ok(false);
        }
        sort(met);
        self.rounds += 1;
        let is_worth_jumping = has_jumped && met.len() <= MOST_OVERLAY_CELLS && self.rounds < MOST_ROUNDS;
        self.overlay = is_worth_jumping.then(|| whole.only(met)).transpose()?;
        Ok(true)
    }
}

fn goal_count(query: &Query) -> usize {
    if let GoalList::Set(set) = &query.goals { set.len() } else { query.goals().len() }
}

/// Whether an overlay would rule out a faster engine.
fn is_worth_leaving_out(overlay: &Overlay, unit: &UnitScene) -> bool {
    let Some(map) = unit.map.filter(|_| unit.move_set.is_standard()) else { return false };
    index::has_labels(map)
        || jump::rule_for(unit).is_ok() && overlay.len() > FEW_OVERLAY_CELLS
        || unit.has_terrain() && overlay.has_extra_costs()
}

/// The most that one step can cost, if that is known.
fn dearest_step(unit: &UnitScene) -> Option<Cost> {
    let map = unit.map.filter(|_| unit.callbacks.step_rule.is_none() && !unit.links.has_portals())?;
    // A shorter last step goes at the rate of the shortest move, which may be the dearest for its length.
    let is_known = unit.move_set.stride == 1 && !unit.has_extra_costs();
    unit.move_set.moves().map(|step| step.fixed_cost_on(map.terrain.dearest) + 1).max().filter(|_| is_known)
}
