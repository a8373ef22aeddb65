//! Deciding, before any search, which goals are worth searching for.

use super::attempt::Attempt;
use super::closest::Closest;
use crate::memory::TryGrow;
use crate::query::GoalList;
use crate::scene::UnitScene;
use crate::search::{Goals, Listing};
use crate::sort::sort;
use crate::step::StepRules;
use crate::{CellSet, Error, ErrorKind, Query, Reason, Result, limits};

/// With more goals than this, looking a cell up in a set is quicker than going through them.
pub(super) const FEW_GOALS: usize = 32;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Verdict {
    /// Why no goal that was asked for can be reached, if that is known.
    pub missed: Option<Reason>,
    /// Whether the goals that were kept can certainly be reached, if no cell has to be avoided.
    pub is_certain: bool,
    pub start_fits: bool,
}

/// Checks a distance to stop within. It `is_scanned` where every cell within it has to be looked at.
pub(crate) fn check_reach(unit: &UnitScene, within: f64, in_sight: bool, is_scanned: bool) -> Result<f64> {
    limits::check("the distance to stop within", within, 0.0..=f64::INFINITY)?;
    if is_scanned && within > limits::MAX_WITHIN {
        let message =
            format!("the distance to stop within is {within}, but here it is limited to {}", limits::MAX_WITHIN);
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    match in_sight {
        true if within == 0.0 => Err(Error::invalid("`in_sight` needs a distance to stop `within`")),
        true => unit.geometry.lattice.refuse_diamonds("line of sight").map(|()| within),
        false => Ok(within),
    }
}

/// Takes in the goals that a query asks for. Many are listed only if `must_list`.
fn read(unit: &UnitScene, query: &Query, must_list: bool, goals: &mut Goals) -> Result<()> {
    let geometry = unit.geometry;
    let set = match &query.goals {
        GoalList::OfScene => {
            goals.listing = Listing::ByFunction;
            return Ok(());
        }
        GoalList::Set(set) => set.clone(),
        GoalList::Several(cells) if cells.len() > FEW_GOALS => cells.iter().collect::<CellSet>(),
        _ => {
            return query
                .goals()
                .iter()
                .try_for_each(|&goal| goals.asked.try_push(geometry.position("the goal", goal)?));
        }
    };
    set.check_on(geometry, "the goal")?;
    match must_list || set.len() <= FEW_GOALS {
        true => goals.asked.try_extend(set.unordered().map(|cell| cell * geometry.subdivisions))?,
        false => goals.listing = Listing::InSet,
    }
    goals.set = (set.len() > FEW_GOALS).then_some(set);
    Ok(())
}

/// Fills in the goals, of which those that may be reachable are sought. If there are none and the query
/// is for the nearest approach, the closest cells that may be reachable take their place.
pub(super) fn choose(
    rules: &mut StepRules,
    query: &Query,
    attempt: &Attempt,
    goals: &mut Goals,
    start_regions: &mut Vec<u32>,
) -> Result<Verdict> {
    let (unit, move_set, geometry) = (rules.unit, rules.move_set, rules.geometry);
    let within = check_reach(unit, query.within, query.in_sight, matches!(query.goals, GoalList::OfScene))?;
    goals.reset(geometry, within, unit.body)?;
    goals.needs_sight = attempt.tests_sight;
    read(unit, query, attempt.lists_goals, goals)?;
    let (start, start_fits) = (query.start * move_set.subdivisions, rules.fits(query.start).is_some());
    if goals.asked.is_empty() {
        let missed = (goals.listing == Listing::Listed).then_some(Reason::NoGoals);
        return rules.check().map(|()| Verdict { missed, is_certain: false, start_fits });
    }
    sort(&mut goals.asked);
    goals.asked.dedup();
    if let Some(&goal) = goals.asked.iter().find(|&&goal| !goals.needs_sight && goals.reaches(start, goal)) {
        goals.sought.try_push(goal)?;
        return rules.check().map(|()| Verdict { missed: None, is_certain: true, start_fits });
    }

    let map = unit.map.filter(|_| !query.exhaustive && (start_fits || move_set.is_standard()));
    let regions = map.map(|map| map.regions()).transpose()?.flatten();
    let is_certain =
        map.is_some_and(|map| map.has_exact_regions()) && unit.callbacks.step_rule.is_none() && !goals.needs_sight;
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
            Some(_) if move_set.has_step_size() || regions.is_none() || goals.reaches(start, goal) => true,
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
        (goals.within, goals.needs_sight) = (None, false);
    }
    goals.sought = sought;
    rules.check().map(|()| Verdict { missed, is_certain, start_fits })
}
