//! What each algorithm asks of a query, and the estimate that it goes by.

use super::Call;
use crate::engines::Stencils;
use crate::movement::Metric;
use crate::query::GoalList;
use crate::scene::UnitScene;
use crate::step::StepRules;
use crate::{Algorithm, Error, Heuristic, Query, Result};

/// Refuses what an algorithm cannot honour, whichever engine runs it.
pub(super) fn check_algorithm(Call { unit, query, workspace, .. }: &mut Call) -> Result<()> {
    use Algorithm::{BreadthFirst, DepthFirst, Dijkstra, ThetaStar};
    let (algorithm, named, custom) =
        (query.algorithm, query.heuristic != Heuristic::Auto, unit.callbacks.heuristic.is_some());
    let unweighted = matches!(algorithm, BreadthFirst | DepthFirst);
    if named && custom {
        return Err(Error::conflict("a named heuristic", "a heuristic function"));
    }
    super::states::check(query, unit)?;
    let obstacles = [
        (unweighted || algorithm == Dijkstra, named || custom, "a heuristic"),
        (unweighted, unit.has_terrain(), "terrain costs"),
        (unweighted, unit.has_extra_costs(), "extra costs"),
        (unweighted, query.max_cost.is_some(), "a limit on cost"),
        (matches!(algorithm, DepthFirst | ThetaStar), query.max_steps.is_some(), "a limit on steps"),
    ];
    if let Some((.., obstacle)) = obstacles.into_iter().find(|&(applies, present, _)| applies && present) {
        return Err(Error::conflict(algorithm, obstacle));
    }
    if let GoalList::OfScene = query.goals {
        let obstacles = [
            (query.nearest, "the nearest approach"),
            (named || custom, "a heuristic"),
            (unit.move_set.stride > 1, "a step size above 1"),
        ];
        if let Some((_, obstacle)) = obstacles.into_iter().find(|&(is_present, _)| is_present) {
            return Err(Error::conflict("goals that a function tells", obstacle));
        }
        unit.callbacks.goal.ok_or_else(|| {
            Error::invalid("the query is for the scene's goals, but the scene has no function for them")
        })?;
    }
    let any_angle = (algorithm == ThetaStar).then_some("Theta*").or(query.smooth.then_some("smoothing"));
    any_angle.map_or(Ok(()), |what| StepRules::new(unit, &mut workspace.cache, None).allow_any_angle(what))
}

/// The metric that a query asks for, unless it leaves that to the moves, and whether its search is then
/// known to find a shortest path.
pub(super) fn named_metric(unit: &UnitScene, query: &Query) -> (Option<Metric>, bool) {
    match (query.algorithm, query.heuristic) {
        (Algorithm::Dijkstra, _) => (Some(Metric::ZERO), true),
        (Algorithm::BreadthFirst | Algorithm::DepthFirst, _) => (Some(Metric::ZERO), false),
        (Algorithm::ThetaStar, Heuristic::Auto) => (Metric::named(Heuristic::Euclidean, unit.move_set), false),
        (algorithm, heuristic) => {
            let metric = Metric::named(heuristic, unit.move_set);
            let is_admissible = metric.as_ref().is_none_or(|metric| metric.never_overestimates(unit.move_set));
            (metric, is_admissible && algorithm != Algorithm::ThetaStar && unit.callbacks.heuristic.is_none())
        }
    }
}

/// Among many walls the sharper estimate for custom moves saves little, and costs a stencil its plain guide.
/// That for a few cheap cells is not consistent, which a search that is there to be watched would show.
pub(super) fn is_worth_sharpening(unit: &UnitScene, query: &Query) -> bool {
    let is_cluttered = |open_cells: u64| 16 * (unit.geometry.cells.count() - open_cells) > open_cells;
    match unit.move_set.is_standard() {
        true => matches!(query.algorithm, Algorithm::Auto | Algorithm::ThetaStar) && !query.exhaustive,
        false => {
            !unit.map.is_some_and(|map| is_cluttered(map.grid.open_cells as u64) && Stencils::serve(unit.move_set))
        }
    }
}
