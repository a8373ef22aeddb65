//! Jumping among the few cells that one query avoids or makes dearer.
//!
//! The tables know nothing of them. So each gets a box around it, a *stop*, at which sweeps end as they do at
//! a jump point, and inside which the search takes single steps. Coordinates are those of the flattened map.

use super::rule::{DIRECTIONS, Direction};
use super::sweeper::{Hit, Stretch, Sweeper};
use crate::memory::TryGrow;
use crate::scene::UnitScene;
use crate::sort::sort_by_key;
use crate::{Bounds, Point, Result};
use std::ops::RangeInclusive;

/// Every sweep looks at every stop. With more than this, stepping was measured to be quicker.
pub(crate) const MOST_OVERLAY_CELLS: usize = 64;

/// Lists the stops for a unit's overlay.
pub(super) fn list(unit: &UnitScene, stops: &mut Vec<Bounds>) -> Result<()> {
    stops.clear();
    let (Some(overlay), Some(map)) = (unit.overlay, unit.map) else { return Ok(()) };
    for cell in overlay.sets().flat_map(|set| set.unordered()) {
        for piece in unit.geometry.pieces(Bounds::at(cell).minus(unit.neighbourhood())) {
            stops.try_extend(map.padded.flatten_area(piece))?;
        }
    }
    sort_by_key(stops, |stop| (stop.min, stop.max));
    Ok(())
}

/// The numbers of steps of `-1`, `0` or `1` from a coordinate that end from `min` to `max`.
#[inline]
fn steps_within(from: i32, step: i32, min: i32, max: i32) -> RangeInclusive<i32> {
    match step {
        0 if (min..=max).contains(&from) => 0..=i32::MAX,
        0 => -1..=-1,
        1 => min - from..=max - from,
        _ => from - max..=from - min,
    }
}

/// The fewest steps in a direction, one at least, that lead from a cell into any stop.
#[inline]
pub(super) fn steps_to_first(stops: &[Bounds], from: Point, (dx, dy): Direction) -> Option<u32> {
    let steps_into = |stop: &Bounds| {
        let (x, y) =
            (steps_within(from.x, dx, stop.min.x, stop.max.x), steps_within(from.y, dy, stop.min.y, stop.max.y));
        let first = *x.start().max(y.start()).max(&1);
        (first <= *x.end().min(y.end())).then_some(first as u32)
    };
    stops.iter().filter_map(steps_into).min()
}

/// Visits where the `wanted` rays of a stretch from a cell first enter a stop, if they get that far. Returns
/// the rays that do, as bits of its hits.
pub(super) fn ray_hits(
    stops: &[Bounds],
    sweeper: &Sweeper,
    (stretch, from): (Stretch, Point),
    wanted: u64,
    visit: &mut dyn FnMut(Hit),
) -> u64 {
    let (spine, mut tried, mut stopped) = (Point::from(stretch.strides.direction), !wanted, 0);
    for stop in stops.iter().filter(|&&stop| stretch.may_pass(stop, from)) {
        for (side, ray) in stretch.strides.sweep.rays.into_iter().enumerate() {
            // The cells of the spine whose rays run along the stop's rows or columns.
            let across = usize::from(DIRECTIONS[ray].1 == 0);
            let level = steps_within(from[across], spine[across], stop.min[across], stop.max[across]);
            for steps in *level.start().max(&0)..=*level.end().min(&(stretch.last as i32)) {
                let (bit, turn) = (1 << (32 * side as i32 + steps), from + spine * steps);
                let is_new = tried & bit == 0;
                tried |= bit;
                if let Some(run) = is_new.then(|| steps_to_first(stops, turn, DIRECTIONS[ray])).flatten() {
                    let node = sweeper.packed.node(turn + Point::from(DIRECTIONS[ray]) * run as i32);
                    let hit = Hit { node, steps: steps as u32, run, arrival: ray as u8 };
                    if sweeper.reaches(stretch, hit) {
                        stopped |= bit;
                        visit(hit);
                    }
                }
            }
        }
    }
    stopped
}
