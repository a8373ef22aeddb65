//! Deciding, before any search, which goals are worth searching for.

use super::closest::Closest;
use crate::memory::TryGrow;
use crate::search::Goals;
use crate::sort::sort;
use crate::step::StepRules;
use crate::{Error, Query, Reason, Result, limits};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Verdict {
    /// Why no goal that was asked for can be reached, if that is known.
    pub missed: Option<Reason>,
    /// Whether the goals that were kept can certainly be reached.
    pub is_certain: bool,
    pub start_fits: bool,
}

/// Fills in the goals, of which those that may be reachable are sought. If there are none and the query
/// is for the nearest approach, the closest cells that may be reachable take their place.
pub(super) fn choose(
    rules: &mut StepRules,
    query: &Query,
    goals: &mut Goals,
    start_regions: &mut Vec<u32>,
) -> Result<Verdict> {
    let (unit, move_set, geometry) = (rules.unit, rules.move_set, rules.geometry);
    goals.reset(
        geometry,
        limits::check("the distance to stop within", query.within, 0.0..=f64::INFINITY)?,
        unit.body,
    )?;
    for &goal in query.goals() {
        goals.asked.try_push(geometry.position("the goal", goal)?)?;
    }
    if goals.asked.is_empty() {
        return Err(Error::invalid("the list of goals is empty"));
    }
    sort(&mut goals.asked);
    goals.asked.dedup();
    let (start, start_fits) = (query.start * move_set.subdivisions, rules.fits(query.start).is_some());
    if let Some(&goal) = goals.asked.iter().find(|&&goal| goals.reaches(start, goal)) {
        goals.sought.try_push(goal)?;
        return rules.check().map(|()| Verdict { missed: None, is_certain: true, start_fits });
    }

    let map = unit.map.filter(|_| !query.exhaustive && (start_fits || move_set.is_standard()));
    let regions = map.map(|map| map.regions()).transpose()?.flatten();
    let is_certain = map.is_some_and(|map| map.has_exact_regions()) && unit.callbacks.step_rule.is_none();
    start_regions.clear();
    match regions {
        Some(regions) if start_fits => start_regions.push(regions.of(query.start)),
        Some(regions) => rules.candidates_from(start, |rules, candidate| {
            if candidate.to != start && rules.fixed_cost(candidate).is_some() {
                start_regions.push(regions.of(candidate.to));
            }
        }),
        None => {}
    }

    let mut sought = std::mem::take(&mut goals.sought);
    let mut closest = Closest::new(rules, goals, regions.map(|regions| (regions, &start_regions[..])));
    let mut all_blocked = true;
    for &goal in &goals.asked {
        let cell = geometry.cell(goal);
        let fits = closest.rules.fits(cell).is_some();
        all_blocked &= !fits;
        let may_arrive = match goals.within {
            None => fits && closest.may_reach(cell),
            Some(_) if move_set.has_step_size() || regions.is_none() => true,
            Some(within) => {
                fits && closest.may_reach(cell) && goals.reaches(goal, goal) || closest.any_within(cell, within)
            }
        };
        sought.try_extend(may_arrive.then_some(goal))?;
    }
    let reason = if all_blocked && goals.within.is_none() { Reason::GoalBlocked } else { Reason::CutOff };
    let missed = sought.is_empty().then_some(reason);
    if missed.is_some() && query.nearest && !move_set.has_step_size() {
        closest.find(start, &mut sought)?;
        goals.within = None;
    }
    goals.sought = sought;
    rules.check().map(|()| Verdict { missed, is_certain, start_fits })
}
