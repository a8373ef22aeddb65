//! Jumping among the few cells that one query avoids or makes dearer.
//!
//! The tables know nothing of them. So each gets a box around it, a *stop*, at which sweeps end as they do at
//! a jump point, and inside which the search takes single steps. Coordinates are those of the flattened map.

use super::rule::{DIRECTIONS, Direction};
use super::sweeper::{Hit, Stretch, Sweeper};
use crate::grid::ones;
use crate::memory::TryGrow;
use crate::scene::UnitScene;
use crate::sort::sort_by_key;
use crate::{Bounds, Point, Result};
use std::ops::RangeInclusive;

/// With more than this, stepping was measured to be quicker.
pub(crate) const MOST_OVERLAY_CELLS: usize = 256;

#[derive(Debug, Default)]
pub(crate) struct Stops {
    boxes: Vec<Bounds>,
    /// For x and y, and for each band of coordinates, the stops that reach into it. Stop `i` is bit `i % 64`.
    bands: [Vec<u64>; 2],
}

/// A band holds 16 columns or rows, and those a multiple of 1024 away.
#[inline(always)]
fn band(coordinate: i32) -> usize {
    (coordinate >> 4 & 63) as usize
}

impl Stops {
    /// Lists the stops for a unit's overlay.
    pub(super) fn list(&mut self, unit: &UnitScene) -> Result<()> {
        self.boxes.clear();
        let (Some(overlay), Some(map)) = (unit.overlay, unit.map) else { return Ok(()) };
        for cell in overlay.sets().flat_map(|set| set.unordered()) {
            for piece in unit.geometry.pieces(Bounds::at(cell).minus(unit.neighbourhood())) {
                self.boxes.try_extend(map.padded.flatten_area(piece))?;
            }
        }
        sort_by_key(&mut self.boxes, |stop| (stop.min, stop.max));
        for (axis, bands) in self.bands.iter_mut().enumerate() {
            bands.clear();
            bands.try_resize(64, 0)?;
            for (number, stop) in self.boxes.iter().enumerate() {
                (stop.min[axis] >> 4..=stop.max[axis] >> 4)
                    .for_each(|first| bands[band(first << 4)] |= 1 << (number % 64));
            }
        }
        Ok(())
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.boxes.is_empty()
    }

    #[inline]
    fn among(&self, set: u64) -> impl Iterator<Item = &Bounds> {
        ones(set).flat_map(|bit| self.boxes[bit..].iter().step_by(64))
    }

    /// Those that may share a column, and those that may share a row, with up to 32 steps from a cell.
    #[inline(always)]
    fn level_with(&self, from: Point, (dx, dy): Direction, steps: u32) -> [u64; 2] {
        let set = |axis: usize, sign: i32| {
            let at = |steps: u32| self.bands[axis].get(band(from[axis] + sign * steps as i32)).unwrap_or(&0);
            at(0) | at(steps / 2) | at(steps)
        };
        if self.is_empty() { [0; 2] } else { [set(0, dx), set(1, dy)] }
    }

    #[inline]
    pub(super) fn contain(&self, cell: Point) -> bool {
        let [columns, rows] = self.level_with(cell, (0, 0), 0);
        self.among(columns & rows).any(|stop| stop.contains(cell))
    }

    /// The fewest steps along a stretch's spine, one at least, that lead into a stop.
    #[inline]
    pub(super) fn first_on_spine(&self, stretch: Stretch, from: Point) -> Option<u32> {
        let [columns, rows] = self.level_with(from, stretch.strides.direction, stretch.last);
        steps_to_first(self.among(columns & rows), from, stretch.strides.direction)
            .filter(|&steps| steps <= stretch.last)
    }

    /// The same along a ray.
    #[inline]
    pub(super) fn first_on_ray(&self, from: Point, ray: Direction) -> Option<u32> {
        steps_to_first(self.among(self.level_with(from, ray, 0)[usize::from(ray.1 == 0)]), from, ray)
    }

    /// Those that the rays of a stretch from a cell may meet.
    #[inline]
    pub(super) fn near_rays(&self, stretch: Stretch, from: Point) -> u64 {
        let [columns, rows] = self.level_with(from, stretch.strides.direction, stretch.last);
        columns | rows
    }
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
fn steps_to_first<'a>(stops: impl Iterator<Item = &'a Bounds>, from: Point, (dx, dy): Direction) -> Option<u32> {
    let steps_into = |stop: &Bounds| {
        let (x, y) =
            (steps_within(from.x, dx, stop.min.x, stop.max.x), steps_within(from.y, dy, stop.min.y, stop.max.y));
        let first = *x.start().max(y.start()).max(&1);
        (first <= *x.end().min(y.end())).then_some(first as u32)
    };
    stops.filter_map(steps_into).min()
}

/// Visits where the `wanted` rays of a stretch from a cell first enter a stop, if they get that far. Returns
/// the rays that do, as bits of its hits.
pub(super) fn ray_hits(
    stops: &Stops,
    sweeper: &Sweeper,
    (stretch, from): (Stretch, Point),
    wanted: u64,
    visit: &mut dyn FnMut(Hit),
) -> u64 {
    let (spine, mut tried, mut stopped) = (Point::from(stretch.strides.direction), !wanted, 0);
    for stop in stops.among(stops.near_rays(stretch, from)).filter(|&&stop| stretch.may_pass(stop, from)) {
        for (side, ray) in stretch.strides.sweep.rays.into_iter().enumerate() {
            // The cells of the spine whose rays run along the stop's rows or columns.
            let across = usize::from(DIRECTIONS[ray].1 == 0);
            let level = steps_within(from[across], spine[across], stop.min[across], stop.max[across]);
            for steps in *level.start().max(&0)..=*level.end().min(&(stretch.last as i32)) {
                let (bit, turn) = (1 << (32 * side as i32 + steps), from + spine * steps);
                let is_new = tried & bit == 0;
                tried |= bit;
                if let Some(run) = is_new.then(|| stops.first_on_ray(turn, DIRECTIONS[ray])).flatten() {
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
