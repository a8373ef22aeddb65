//! A lower bound on the cost of any path that passes some place.

use crate::movement::{Cost, MAX_COST};
use crate::scene::UnitScene;
use crate::{Algorithm, Bounds, Query};

/// The least that a query's path can cost if it passes one of some positions, on its way to a goal in `aim`.
pub(super) fn least_detour(unit: &UnitScene, query: &Query, passed: Bounds, aim: Option<Bounds>) -> Cost {
    let metric = unit.metric();
    let may_overflow = 16.0 * metric.steepest() * f64::from(unit.geometry.cells.size().reach()) > MAX_COST as f64;
    if may_overflow || unit.move_set.has_step_size() {
        return 0;
    }
    let across = |from: Bounds, to: Bounds| {
        let [first, mut last] = [from, to].map(|area| unit.geometry.lattice.centres(area));
        if unit.has_floors() {
            (last.min.z, last.max.z) = (first.min.z, first.max.z);
        }
        let centres = last.minus(first.shifted(-unit.geometry.lattice.centre(from.min)));
        unit.geometry.measure(from.min, centres, |gap| metric.of(gap))
    };
    // A way through portals goes to some entrance, and comes from some exit.
    let least = |from: Bounds, to: Bounds| {
        let portals = || unit.links.portals.iter();
        let to_entrance = portals().map(|(entrance, ..)| across(from, Bounds::at(entrance))).min();
        let from_exit = portals().map(|(_, exit, _)| across(Bounds::at(exit), to)).min();
        to_entrance.zip(from_exit).map_or(Cost::MAX, |(before, after)| before + after).min(across(from, to))
    };
    let ends = aim.map(|aim| if query.within > 0.0 { unit.around_sight(aim, query.within) } else { aim });
    let cost = least(Bounds::at(query.start), passed) + ends.map_or(0, |ends| least(passed, ends));
    // A line at any angle costs more than half of what steps along it would.
    let share = if query.smooth || query.algorithm == Algorithm::ThetaStar { 0.5 } else { 0.999 };
    (cost as f64 * unit.cheapest * share) as Cost
}
