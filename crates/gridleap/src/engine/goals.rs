//! Deciding, before any search, which goals are worth searching for.

use super::closest::Closest;
use crate::map::Regions;
use crate::scene::StepRules;
use crate::search::Target;
use crate::sort::sort;
use crate::{Error, Point, Query, Reason, Result, limits};

pub(super) struct Verdict {
    /// Why no goal that was asked for can be reached, if that is known.
    pub missed: Option<Reason>,
    /// Whether the goals that were kept can certainly be reached.
    pub certain: bool,
}

/// Fills in the target with the goals that may be reachable. If there are none and the query is for
/// the nearest approach, the closest cells that may be reachable take their place.
pub(super) fn choose(
    rules: &mut StepRules,
    query: &Query,
    target: &mut Target,
    start_regions: &mut Vec<u32>,
) -> Result<Verdict> {
    let (move_set, geometry) = (rules.move_set, rules.geometry);
    target.reset(*geometry);
    target.within = geometry.squared(limits::check("the distance to stop within", query.within, 0.0..=f64::INFINITY)?);
    for &goal in query.goals() {
        target.wanted.push(geometry.position("the goal", goal)?);
    }
    if target.wanted.is_empty() {
        return Err(Error::invalid("the list of goals is empty"));
    }
    sort(&mut target.wanted);
    target.wanted.dedup();
    let start = query.start * move_set.subdivisions;
    if let Some(&goal) = target.wanted.iter().find(|&&goal| target.squared_distance_to(start, goal) <= target.within) {
        target.goals.push(goal);
        return Ok(Verdict { missed: None, certain: true });
    }

    let start_open = rules.fits(query.start).is_some();
    rules.start = Some(query.start);
    let layer =
        rules.view.map().zip(rules.layer).filter(|_| !query.exhaustive && (start_open || move_set.is_standard()));
    let regions = layer.and_then(|(map, layer)| layer.regions(&map.layout));
    let certain = layer.is_some_and(|(map, _)| Regions::are_exact(&map.layout)) && rules.view.step_rule.is_none();
    start_regions.clear();
    match &regions {
        Some(regions) if start_open => start_regions.push(regions.of(query.start)),
        Some(regions) => rules.candidates_from(start, |rules, candidate| {
            if candidate.to != start && rules.fixed_cost(candidate).is_some() {
                start_regions.push(regions.of(candidate.to));
            }
        }),
        None => {}
    }

    let mut closest = Closest::new(rules, regions.as_deref().map(|regions| (regions, &start_regions[..])));
    let mut all_blocked = true;
    for &goal in &target.wanted {
        let cell = geometry.cell(goal);
        let open = closest.rules.fits(cell).is_some();
        all_blocked &= !open;
        let may_arrive = match target.within {
            0 => open && closest.may_reach(cell),
            _ if move_set.has_step_size() || regions.is_none() => true,
            within => open && closest.may_reach(cell) || closest.any_within(cell, within),
        };
        target.goals.extend(may_arrive.then_some(goal));
    }
    let missed = target.goals.is_empty().then_some(if all_blocked && target.within == 0 {
        Reason::GoalBlocked
    } else {
        Reason::CutOff
    });
    if missed.is_some() && query.nearest && !move_set.has_step_size() {
        let start_distance = target.squared_distance(start);
        closest.find(&target.wanted, (start, start_distance), &mut target.goals);
        target.within = 0;
    }
    rules.check()?;
    Ok(Verdict { missed, certain })
}

/// Lists the cells at which a search can end: the goals, or the rims of the discs around them.
pub(super) fn list_cells(target: &Target, cells: &mut Vec<Point>) {
    cells.clear();
    let (geometry, size) = (&target.geometry, target.geometry.cells.size());
    let half_width =
        |dy: i64| (target.within - dy * dy).checked_isqrt().map_or(0, |width| width.min(size.x.into()) as i32);
    for &goal in &target.goals {
        if target.within == 0 {
            cells.push(goal);
            continue;
        }
        for dy in 0..=target.within.isqrt().min(size.y.into()) {
            for dx in half_width(dy + 1)..=half_width(dy) {
                let mirrored = [(1, 1), (-1, 1), (1, -1), (-1, -1)].map(|(x, y)| Point::new(x * dx, y * dy as i32, 0));
                cells.extend(mirrored.into_iter().filter_map(|delta| geometry.place(goal + delta)));
            }
        }
    }
    if cells.is_empty() {
        cells.push(target.goals[0]);
    }
}
