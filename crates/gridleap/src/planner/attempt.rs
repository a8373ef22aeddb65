//! A query may take more than one search. The first leaves out whatever would need a slower engine and
//! mostly changes nothing, such as a limit on steps, or what a [`Hope`] does. That can only make a path cheaper, so
//! one that turns out to keep to all that was left out is the answer. Otherwise another search follows.

use super::goals::FEW_GOALS;
use super::hope::Hope;
use super::limits::{Limits, cost_limit, expansion_limit};
use super::run::Ending;
use super::way_back::WayBack;
use crate::grid::NO_LINKS;
use crate::movement::{Cost, MAX_COST};
use crate::query::GoalList;
use crate::scene::UnitScene;
use crate::search::cost_before_portals;
use crate::{Algorithm, Heuristic, Path, Query, Reason, Result};

/// What one search takes into account.
#[derive(Clone, Debug, Default)]
pub(super) struct Attempt {
    pub counts_steps: bool,
    /// Whether it only finds the way back, for the next attempt to count steps by.
    pub goes_back: bool,
    pub way_back: Option<WayBack>,
    pub tests_sight: bool,
    /// Whether it goes through a large set of goals for the sake of an estimate, rather than look around first.
    pub lists_goals: bool,
    /// Whether it must record every cell that it can reach, so that the closest is among them.
    pub needs_every_cell: bool,
    /// Whether the labels have failed to give a path, because the map has changed since they were made.
    pub skips_labels: bool,
    /// Whether it goes everywhere within the limit on cost, even where no goal can be within that.
    floods: bool,
    hope: Option<Hope>,
    /// If its estimate ignores the portals: the cost up to which none of them can matter.
    before_portals: Option<Cost>,
}

impl Attempt {
    /// `is_exact` tells whether the query's estimate is known never to overestimate.
    #[inline]
    pub fn first(query: &Query, unit: &UnitScene, is_exact: bool) -> Result<Self> {
        let (is_auto, is_jps) = (
            query.algorithm == Algorithm::Auto && !query.exhaustive && query.states.is_empty(),
            query.algorithm == Algorithm::JumpPoint,
        );
        let has_estimate = query.heuristic != Heuristic::Auto || unit.callbacks.heuristic.is_some();
        Ok(Self {
            // JPS cannot count steps, and says so.
            counts_steps: query.max_steps.is_some() && is_jps,
            tests_sight: query.in_sight && !(is_auto && unit.map.is_some()),
            // A shorter last step needs to know where the goals are.
            lists_goals: !is_auto || has_estimate || unit.move_set.stride > 1 || goal_count(query) <= FEW_GOALS,
            // A search that is there to be watched should not begin again.
            floods: !is_exact || query.exhaustive && query.nearest,
            hope: match query.algorithm {
                Algorithm::ThetaStar if !query.exhaustive && !has_estimate => Hope::new(query, unit, true)?,
                _ if is_auto || is_jps => Hope::new(query, unit, is_auto && is_exact)?,
                _ => None,
            },
            before_portals: match query.goals() {
                &[goal] if unit.links.has_portals() && is_auto && is_exact && query.within == 0.0 => {
                    cost_before_portals(unit, [query.start, goal])?
                }
                _ => None,
            },
            ..Self::default()
        })
    }

    /// Whether it leaves out any rule about single steps.
    #[inline]
    pub fn is_hopeful(&self) -> bool {
        self.hope.is_some()
    }

    /// The scene as this attempt sees it. `room` holds it if that differs.
    #[inline]
    pub fn scene<'a>(&'a self, unit: &'a UnitScene<'a>, room: &'a mut Option<UnitScene<'a>>) -> &'a UnitScene<'a> {
        self.hope.as_ref().map_or(unit, |hope| room.insert(hope.scene(unit)))
    }

    /// The same for its estimate.
    #[inline]
    pub fn estimated_scene<'a>(
        &self,
        unit: &'a UnitScene<'a>,
        room: &'a mut Option<UnitScene<'a>>,
    ) -> &'a UnitScene<'a> {
        self.before_portals.map_or(unit, |_| room.insert(UnitScene { links: &NO_LINKS, ..*unit }))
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
        match dearest_step(unit).filter(|_| !self.floods && query.states.is_empty()) {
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
        Ok(Limits {
            max_total: users.max_total.min(total).min(self.before_portals.unwrap_or(Cost::MAX)),
            max_expansions,
            ..users
        })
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
        if self.before_portals.take().is_some_and(|limit| limit < users.max_total.min(total))
            && ending == Ending::Cut(Reason::Cost)
        {
            return Ok(true);
        }
        match ending {
            Ending::Cut(Reason::Cost) if total < users.max_total => self.count_steps(query),
            Ending::Cut(Reason::Expansions) if expanded == expansions => self.count_steps(query),
            // Only a list tells why no goal can be reached, and which is nearest.
            Ending::Cut(_) if !self.lists_goals && (query.nearest || expanded == self.look_around_bound(query)) => {
                self.lists_goals = true
            }
            Ending::Exhausted if !self.lists_goals => self.lists_goals = true,
            Ending::Cut(Reason::Cost) if query.nearest && !self.floods => {
                (self.floods, self.needs_every_cell, self.hope) = (true, can_step, None);
            }
            Ending::Exhausted if query.nearest && !reached_every_cell && can_step => {
                (self.needs_every_cell, self.hope) = (true, None);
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
        (has_jumped, spent): (bool, u64),
        is_out_of_sight: bool,
        (query, unit): (&Query, &UnitScene),
    ) -> Result<bool> {
        if self.hope.is_some() && Hope::learn_from(&mut self.hope, path, (has_jumped, spent), (query, unit))? {
            return Ok(true);
        }
        if is_out_of_sight && !self.tests_sight {
            (self.tests_sight, self.hope) = (true, None);
            return Ok(true);
        }
        let has_too_many_steps = query.max_steps.is_some_and(|most| path.steps() > most as usize);
        if has_too_many_steps {
            self.count_steps(query);
            let is_auto = query.algorithm == Algorithm::Auto && !query.exhaustive;
            // A walker goes by an estimate of its own, so the planner cannot tell what it has settled.
            self.goes_back = is_auto && !self.floods && unit.gait.is_none() && query.states.is_empty();
        }
        Ok(has_too_many_steps)
    }

    fn count_steps(&mut self, query: &Query) {
        self.before_portals = None;
        (self.counts_steps, self.needs_every_cell, self.floods) = (true, query.nearest, self.floods || query.nearest);
        (self.lists_goals, self.tests_sight, self.hope) = (true, query.in_sight, None);
    }
}

fn goal_count(query: &Query) -> usize {
    if let GoalList::Set(set) = &query.goals { set.len() } else { query.goals().len() }
}

/// The most that one step can cost, if that is known.
fn dearest_step(unit: &UnitScene) -> Option<Cost> {
    let map = unit.map.filter(|_| unit.callbacks.step_rule.is_none() && !unit.links.has_portals())?;
    // A shorter last step goes at the rate of the shortest move, which may be the dearest for its length.
    let is_known = unit.move_set.stride == 1 && !unit.has_extra_costs();
    unit.move_set.moves().map(|step| step.fixed_cost_on(map.terrain.dearest) + 1).max().filter(|_| is_known)
}
