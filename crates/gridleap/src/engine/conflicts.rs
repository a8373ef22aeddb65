//! Which settings cannot be honoured together.

use crate::movement::jump_points::JumpRule;
use crate::scene::StepRules;
use crate::{Algorithm, Error, Heuristic, Query, Result};

pub(super) fn check(rules: &StepRules, query: &Query) -> Result<()> {
    use Algorithm::{BreadthFirst, DepthFirst, Dijkstra, ThetaStar};
    let (view, algorithm) = (&rules.view, query.algorithm);
    let (named, custom) = (query.heuristic != Heuristic::Auto, view.heuristic.is_some());
    let unweighted = matches!(algorithm, BreadthFirst | DepthFirst);
    if named && custom {
        return Err(Error::conflict("a named heuristic", "a heuristic function"));
    }
    let obstacles = [
        (unweighted || algorithm == Dijkstra, named || custom, "a heuristic"),
        (unweighted, view.map().is_some_and(|map| !map.terrain.is_plain()), "terrain costs"),
        (unweighted, query.max_cost.is_some(), "a limit on cost"),
        (matches!(algorithm, DepthFirst | ThetaStar), query.max_steps.is_some(), "a limit on steps"),
    ];
    if let Some((.., obstacle)) = obstacles.into_iter().find(|&(applies, present, _)| applies && present) {
        return Err(Error::conflict(algorithm, obstacle));
    }
    if algorithm == Algorithm::JumpPoint {
        jump_rule(rules, query).map_err(|obstacle| Error::conflict(algorithm, obstacle))?;
    }
    if algorithm == ThetaStar {
        rules.allow_any_angle("Theta*")?;
    }
    if query.smooth {
        rules.allow_any_angle("smoothing")?;
    }
    Ok(())
}

/// How to jump, or what stands in the way.
pub(super) fn jump_rule<'a>(rules: &StepRules<'a>, query: &Query) -> Result<JumpRule, &'a str> {
    let (view, move_set) = (&rules.view, rules.move_set);
    match JumpRule::of(move_set) {
        None if move_set.has_step_size() => Err("a step size"),
        None if move_set.dimensions == 3 => Err("a voxel map"),
        None if move_set.neighbour_costs.is_none() => Err(move_set.movement.name()),
        None => Err("step costs whose diagonal is not from one to two straight steps"),
        _ if view.map().map_or(view.cheapest() != 1.0, |map| !map.terrain.is_plain()) => Err("terrain costs"),
        _ if view.step_rule.is_some() => Err("a step rule"),
        _ if view.is_unbounded() => Err("a world without bounds"),
        _ if query.max_steps.is_some() => Err("a limit on steps"),
        Some(rule) => Ok(rule),
    }
}
