//! A query may take more than one search. The first leaves out whatever would need a slower engine and
//! mostly changes nothing, such as a limit on steps. Only if that turns out to matter does another follow.

use super::run::{Ending, Limits, cost_limit, expansion_limit};
use crate::movement::{Cost, MAX_COST};
use crate::scene::UnitScene;
use crate::{Algorithm, Query, Reason, Result};

/// What one search takes into account.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Attempt {
    pub counts_steps: bool,
    /// Whether it must record every cell that it can reach, so that the closest is among them.
    pub needs_every_cell: bool,
    /// Whether it goes everywhere within the limit on cost, even where no goal can be within that.
    floods: bool,
}

impl Attempt {
    /// `is_exact` tells whether the query's estimate is known never to overestimate.
    pub fn first(query: &Query, is_exact: bool) -> Self {
        Self {
            // JPS cannot count steps, and says so.
            counts_steps: query.max_steps.is_some() && query.algorithm == Algorithm::JumpPoint,
            needs_every_cell: false,
            // A search that is there to be watched should not begin again.
            floods: !is_exact || query.exhaustive && query.nearest,
        }
    }

    /// What is left of the query's limits after `spent` expansions.
    fn users_limits(self, query: &Query, unit: &UnitScene, spent: u64) -> Result<Limits> {
        let limit = cost_limit(unit, query.max_cost)?;
        let (max_cost, max_total) = if self.floods { (limit, Cost::MAX) } else { (MAX_COST, limit) };
        Ok(Limits { max_cost, max_total, max_expansions: expansion_limit(unit, query.max_expansions) - spent })
    }

    /// The same, tightened so that a search which ignores a limit on steps soon sees that it binds.
    pub fn limits(self, query: &Query, unit: &UnitScene, spent: u64) -> Result<Limits> {
        let limits = self.users_limits(query, unit, spent)?;
        let Some(steps) = query.max_steps.filter(|_| !self.counts_steps) else { return Ok(limits) };
        Ok(match dearest_step(unit).filter(|_| !self.floods) {
            Some(dearest) => Limits { max_total: limits.max_total.min(dearest.saturating_mul(steps.into())), ..limits },
            None => {
                // Counting steps could not come to more positions than these.
                let side = 2 * u64::from(steps) * unit.move_set.fine_reach as u64 + 1;
                let positions = side.saturating_pow(unit.move_set.dimensions as u32).saturating_add(1024);
                Limits { max_expansions: limits.max_expansions.min(positions), ..limits }
            }
        })
    }

    /// The search that must follow one that ended so, if any. `spent` is what came before that one.
    pub fn after(
        self,
        ending: Ending,
        reached_every_cell: bool,
        (query, unit, spent): (&Query, &UnitScene, u64),
    ) -> Result<Option<Self>> {
        let limits = || Result::<_>::Ok((self.limits(query, unit, spent)?, self.users_limits(query, unit, spent)?));
        let is_cut_for_steps = match ending {
            Ending::Cut(Reason::Cost) => limits().map(|(own, users)| own.max_total < users.max_total)?,
            Ending::Cut(Reason::Expansions) => {
                limits().map(|(own, users)| own.max_expansions < users.max_expansions)?
            }
            _ => false,
        };
        let can_step = query.algorithm != Algorithm::JumpPoint;
        let next = match ending {
            _ if is_cut_for_steps => self.counting_steps(query),
            Ending::Cut(Reason::Cost) if query.nearest && !self.floods => {
                Self { floods: true, needs_every_cell: can_step, ..self }
            }
            Ending::Exhausted if query.nearest && !reached_every_cell => Self { needs_every_cell: can_step, ..self },
            _ => self,
        };
        Ok((next != self).then_some(next))
    }

    /// The search that follows one whose path has too many steps.
    pub fn counting_steps(self, query: &Query) -> Self {
        Self { counts_steps: true, needs_every_cell: query.nearest, floods: self.floods || query.nearest }
    }
}

/// The most that one step can cost, if that is known.
fn dearest_step(unit: &UnitScene) -> Option<Cost> {
    let map = unit.map.filter(|_| unit.callbacks.step_rule.is_none() && !unit.links.has_portals())?;
    // A shorter last step goes at the rate of the shortest move, which may be the dearest for its length.
    let is_known = unit.move_set.stride == 1;
    unit.move_set.moves().map(|step| step.fixed_cost_on(map.terrain.dearest) + 1).max().filter(|_| is_known)
}
