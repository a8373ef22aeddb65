//! Results as flat arrays, which cross into a host language in one copy.
//!
//! A list of points holds `dimensions` numbers for each: x, y, x, y and so on.

use gridleap::{Bounds, Event, FieldView, Path, Point};

/// Any cells: a path's steps (`&path`), its `waypoints()`, or goals.
pub fn points(points: impl IntoIterator<Item = Point>, dimensions: usize) -> Vec<i32> {
    let points = points.into_iter();
    let mut flat = Vec::with_capacity(points.size_hint().0 * dimensions);
    points.for_each(|point| push(&mut flat, point.into(), dimensions));
    flat
}

/// A path's `positions()` or `waypoint_positions()`.
pub fn positions(positions: impl Iterator<Item = [f64; 3]>, dimensions: usize) -> Vec<f64> {
    let mut flat = Vec::with_capacity(positions.size_hint().0 * dimensions);
    positions.for_each(|position| push(&mut flat, position, dimensions));
    flat
}

/// The cells that a unit goes to in turn: every step, or the waypoints of an any-angle path.
pub fn route(path: &Path, dimensions: usize) -> Vec<i32> {
    if path.is_any_angle() {
        return points(path.waypoints(), dimensions);
    }
    if dimensions == 2 { steps::<2>(path) } else { steps::<3>(path) }
}

fn steps<const DIMENSIONS: usize>(path: &Path) -> Vec<i32> {
    let mut cells = Vec::with_capacity(path.steps() + 1);
    path.iter().for_each(|cell| cells.push(std::array::from_fn::<_, DIMENSIONS, _>(|axis| cell[axis])));
    cells.into_flattened()
}

/// [`route`] as exact positions, for a path that `is_fractional()`.
pub fn exact_route(path: &Path, dimensions: usize) -> Vec<f64> {
    if path.is_any_angle() {
        positions(path.waypoint_positions(), dimensions)
    } else {
        positions(path.positions(), dimensions)
    }
}

#[inline]
fn push<T: Copy>(flat: &mut Vec<T>, point: [T; 3], dimensions: usize) {
    // Two copies of fixed length are much faster than one whose length varies.
    if dimensions == 2 { flat.extend_from_slice(&point[..2]) } else { flat.extend_from_slice(&point) }
}

/// The cells that a range or field reaches.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reached {
    /// Where each is.
    pub cells: Vec<i32>,
    /// What each costs.
    pub costs: Vec<f64>,
}

impl Reached {
    /// Lists a field's cells, in an order that is the same on every run.
    pub fn new(field: &FieldView, dimensions: usize) -> Self {
        let mut flat = Self::default();
        field.cells().for_each(|reached| {
            push(&mut flat.cells, reached.cell.into(), dimensions);
            flat.costs.push(reached.cost);
        });
        flat
    }
}

/// How many cells a box holds, if an array can be that long.
pub fn volume(area: Bounds) -> Option<usize> {
    (0..3).try_fold(1_usize, |volume, axis| volume.checked_mul(side(area, axis)))
}

/// Where a cell of `area` comes in an array of them all: x varies fastest, then y.
#[inline]
pub fn index(area: Bounds, cell: Point) -> usize {
    let along = |axis: usize| cell[axis].abs_diff(area.min[axis]) as usize;
    along(0) + side(area, 0) * (along(1) + side(area, 1) * along(2))
}

#[inline]
fn side(area: Bounds, axis: usize) -> usize {
    area.max[axis].abs_diff(area.min[axis]) as usize + 1
}

/// Writes a field's cost for every cell of `area`, at its [`index`]; infinity where it does not reach.
pub fn write_costs(field: &FieldView, area: Bounds, costs: &mut [f64]) {
    costs.fill(f64::INFINITY);
    let inside = field.cells().filter(|reached| area.contains(reached.cell));
    inside.for_each(|reached| costs[index(area, reached.cell)] = reached.cost);
}

/// Writes for every cell of `area` the offset to its next cell, as a point at its [`index`]; zeros
/// where it has none.
pub fn write_flow(field: &FieldView, area: Bounds, dimensions: usize, flow: &mut [i32]) {
    flow.fill(0);
    field.cells().filter(|reached| area.contains(reached.cell)).for_each(|reached| {
        let step = reached.next.unwrap_or(reached.cell) - reached.cell;
        let slots = &mut flow[index(area, reached.cell) * dimensions..][..dimensions];
        slots.iter_mut().zip(<[i32; 3]>::from(step)).for_each(|(slot, along)| *slot = along);
    });
}

/// What one slice of a search did, as an array for each property.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Events {
    /// 0 for opened, 1 for improved and 2 for closed.
    pub kinds: Vec<u8>,
    /// Each node's cell.
    pub cells: Vec<i32>,
    /// The cell that each was reached from; the start's is itself.
    pub parents: Vec<i32>,
    /// The costs from the start.
    pub g: Vec<f64>,
    /// The estimates of the cost that remains.
    pub h: Vec<f64>,
}

impl Events {
    /// An observer that adds to these events, for `Finder::advance_observed` or `find_observed`.
    pub fn observer(&mut self, dimensions: usize) -> impl FnMut(Event) {
        move |event| {
            self.kinds.push(event.kind as u8);
            push(&mut self.cells, event.at.into(), dimensions);
            push(&mut self.parents, event.parent.unwrap_or(event.at).into(), dimensions);
            self.g.push(event.g);
            self.h.push(event.h);
        }
    }
}
