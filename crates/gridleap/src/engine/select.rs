//! Which engine, estimate and shortcuts can serve a query.

use super::{Method, conflicts, goals};
use crate::geometry::Lattice;
use crate::map::Jumps;
use crate::movement::{Metric, Move};
use crate::scene::StepRules;
use crate::search::Target;
use crate::{Algorithm, Heuristic, Map, Point, Query};

/// With more cells than this that end the search, `auto` goes from cell to cell.
const MOST_GOAL_CELLS: usize = 2048;
/// Up to this many cells from the goal, or across the map, stepping beats settling whole blocks.
const SHORT_WAY: f64 = 7.0;

/// Whether a query leaves everything to the library, and goes from one open cell to one other.
pub(super) fn suits_index(rules: &mut StepRules, query: &Query, target: &Target) -> bool {
    let automatic =
        query.algorithm == Algorithm::Auto && query.heuristic == Heuristic::Auto && rules.view.heuristic.is_none();
    automatic && !query.exhaustive && rules.size == 1 && is_one_to_one(rules, query, target)
}

fn is_one_to_one(rules: &mut StepRules, query: &Query, target: &Target) -> bool {
    target.goals.len() == 1 && target.within == 0 && rules.fits(query.start).is_some()
}

/// Gives the target its estimate, and tells whether that is known never to overestimate.
pub(super) fn aim(rules: &StepRules, query: &Query, target: &mut Target) -> bool {
    let (move_set, any_angle) = (rules.move_set, query.algorithm == Algorithm::ThetaStar);
    let heuristic =
        if any_angle && query.heuristic == Heuristic::Auto { Heuristic::Euclidean } else { query.heuristic };
    let named = Metric::named(heuristic, move_set);
    let metric = match query.algorithm {
        Algorithm::Dijkstra | Algorithm::BreadthFirst | Algorithm::DepthFirst => &Metric::ZERO,
        _ => named.as_ref().unwrap_or_else(|| move_set.metric(rules.geometry.wraps())),
    };
    target.aim(metric, rules.view.cheapest(), move_set, rules.links);
    // Among many walls the sharper estimate saves little, and costs a stencil its plain guide.
    let is_cluttered = |map: &Map| !move_set.stencils().is_empty() && 16 * map.wall_count() > map.open_cells;
    if named.is_none() && !move_set.is_standard() && !rules.view.map().is_some_and(is_cluttered) {
        target.sharpen(rules.view.cheapest(), move_set, rules.links);
    }
    rules.view.heuristic.is_none() && !any_angle && named.is_none_or(|metric| metric.never_overestimates(move_set))
}

/// The engine for a query. If it needs `goal_cells`, they are filled in. `exact` is what [`aim`] told.
pub(super) fn method(
    rules: &mut StepRules,
    query: &Query,
    target: &Target,
    exact: bool,
    track_closest: bool,
    goal_cells: &mut Vec<Point>,
) -> Method {
    let view = rules.view;
    let mut count_goal_cells = || {
        goals::list_cells(target, goal_cells);
        goal_cells.len()
    };
    match (query.algorithm, conflicts::jump_rule(rules, query), view.map()) {
        (Algorithm::JumpPoint, Ok(rule), None) => Method::Scan(rule),
        (Algorithm::JumpPoint, Ok(rule), Some(_)) => {
            count_goal_cells();
            Method::Jump(rule)
        }
        (Algorithm::Auto, Ok(rule), Some(map))
            if !track_closest && Jumps::suit(&map.layout.padded) && count_goal_cells() <= MOST_GOAL_CELLS =>
        {
            Method::Jump(rule)
        }
        (Algorithm::Auto, _, Some(_))
            if exact
                && !track_closest
                && query.max_steps.is_none()
                // The rim around a goal is listed for squares alone.
                && (target.within == 0 || rules.move_set.lattice == Lattice::Square)
                && target.squared_distance(query.start) > rules.geometry.squared(SHORT_WAY)
                && suits_blocks(rules, Some(query.start))
                && count_goal_cells() <= MOST_GOAL_CELLS =>
        {
            Method::Blocks
        }
        (Algorithm::ThetaStar, ..) => Method::General,
        _ if query.max_steps.is_some() => Method::General,
        // Only the general engine refuses the costs that these meet on their way.
        (Algorithm::BreadthFirst | Algorithm::DepthFirst, ..)
            if view.reader().is_some_and(|reader| !reader.is_tiled()) || view.step_rule.is_some() =>
        {
            Method::General
        }
        _ => stepping(rules, Some(query.start)),
    }
}

/// Whether a map is flat, and its walls and terrain alone decide each step, the first included.
pub(super) fn suits_blocks(rules: &mut StepRules, start: Option<Point>) -> bool {
    let (move_set, size) = (rules.move_set, rules.geometry.cells.size());
    rules.view.map().is_some_and(|map| !map.terrain.is_plain())
        && rules.layer.is_some_and(|layer| layer.irregular.is_none())
        && (move_set.dimensions == 2 && f64::from(size.x.min(size.y)) > SHORT_WAY)
        && (can_prune(rules) && move_set.moves().all(Move::is_small))
        && start.is_none_or(|start| rules.fits(start).is_some())
}

/// The fastest engine that goes from cell to cell.
pub(super) fn stepping(rules: &mut StepRules, start: Option<Point>) -> Method {
    let tabled = !rules.move_set.stencils().is_empty() && (rules.view.map().is_some() || rules.size == 1);
    // Custom moves, and diagonals that cost less than straight steps, may need to pass a blocked
    // start again, which the map's bits forbid.
    let cheap_diagonals = matches!(rules.move_set.neighbour_costs, Some([Some(one), Some(two), _]) if two < one);
    let never_returns = rules.move_set.is_standard() && !cheap_diagonals;
    let usable = tabled && (never_returns || start.is_some_and(|start| rules.fits(start).is_some()));
    if usable { Method::Grid } else { Method::General }
}

/// Whether orders of moves that the tables call equal really are.
pub(super) fn can_prune(rules: &StepRules) -> bool {
    rules.move_set.is_standard() && rules.view.step_rule.is_none()
}

/// Whether the way back is the same problem, on ground where one direction is often far harder.
pub(super) fn worth_racing(rules: &mut StepRules, query: &Query, target: &Target) -> bool {
    let lopsided = rules.view.map().is_some_and(|map| map.dimensions() == 3 || !map.terrain.is_plain());
    lopsided && !rules.links.has_portals() && is_one_to_one(rules, query, target)
}
