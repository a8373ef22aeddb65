//! Checking lines and paths against the scene as it is now.

use super::{Leg, Path};
use crate::scene::{Chart, Price, View, Walker};
use crate::{Error, Point, Result};

/// Whether a unit fits at both cells and can follow the straight line between them.
pub(crate) fn line_of_sight(view: View, ends: [Point; 2], size: u32) -> Result<bool> {
    let mut chart = Chart::default();
    let mut walker = Walker::new(view, size, &mut chart)?;
    let [from, to] = ends.map(|cell| walker.geometry.position("the cell", cell));
    let (from, to) = (from?, to?);
    let clear = walker.terrain(from).is_some() && walker.dearest_on_line(from, to).is_some();
    walker.check().map(|()| clear)
}

/// What a path costs now, or `None` if a step of it is not legal.
pub(crate) fn price(view: View, path: &Path) -> Result<Option<f64>> {
    if (path.kind.lattice, path.kind.subdivisions) != (view.rules().lattice, view.rules().subdivisions) {
        return Err(Error::conflict("the path", "a map of another shape or step size"));
    }
    for cell in path.waypoints() {
        view.geometry().position("the path's cell", cell)?;
    }
    // Only a step onto a goal, which is a waypoint, may be a shorter one.
    let goals: Vec<Point> =
        if view.rules().stride > 1 { path.legs.iter().map(|leg| leg.to).collect() } else { Vec::new() };
    let mut chart = Chart::default();
    let mut walker = Walker::new(view, path.kind.unit_size as u32, &mut chart)?;
    if path.is_any_angle() {
        walker.allow_any_angle("a path at any angle")?;
    }
    walker.start = Some(path.start());
    let mut cost = 0.0;
    let legal = path.legs.windows(2).enumerate().all(|(index, pair)| {
        walker.goals = goals.get(index + 1..index + 2).unwrap_or(&[]);
        price_leg(&mut walker, path, pair[0].to, pair[1], |_, _, price| cost += price.cost).is_some()
    });
    walker.check().map(|()| legal.then_some(cost))
}

/// Visits each step of a leg, or its line, with where it ends, its steps and its price.
pub(super) fn price_leg(
    walker: &mut Walker,
    path: &Path,
    from: Point,
    leg: Leg,
    mut visit: impl FnMut(Point, u32, Price),
) -> Option<()> {
    let Some(stride) = path.kind.stride(from, leg) else {
        visit(leg.to, 0, walker.segment(from, leg.to)?);
        return Some(());
    };
    let lattice = path.kind.lattice;
    let mut at = from;
    for _ in 0..leg.steps {
        let next = lattice.cell(lattice.centre(at) + stride);
        visit(next, 1, walker.step(at, next)?);
        at = next;
    }
    Some(())
}
