//! Checking lines and paths against the scene as it is now.

use super::{Leg, Path, PathBuilder};
use crate::scene::{Price, StepRules, View, WorldCache};
use crate::{Error, Point, Result};

/// Whether a unit fits at both cells and can follow the straight line between them.
pub(crate) fn line_of_sight(view: View, ends: [Point; 2], size: u32) -> Result<bool> {
    view.move_set().lattice.refuse_diamonds("line of sight")?;
    let mut cache = WorldCache::default();
    let mut rules = StepRules::new(view, size, &mut cache)?;
    let [from, to] = ends.map(|cell| rules.geometry.position("the cell", cell));
    let (from, to) = (from?, to?);
    let clear = rules.terrain(from).is_some() && rules.dearest_on_line(from, to).is_some();
    rules.check().map(|()| clear)
}

/// A path less its first `walked` steps, at today's cost, or `None` if a step of that is not legal.
pub(crate) fn rest_of(view: View, path: &Path, walked: usize) -> Result<Option<Path>> {
    if (path.kind.lattice, path.kind.subdivisions) != (view.move_set().lattice, view.move_set().subdivisions) {
        return Err(Error::conflict("the path", "a map of another shape or step size"));
    }
    for cell in path.waypoints() {
        view.geometry().position("the path's cell", cell)?;
    }
    let legs = legs_after(path, walked)?;
    let ends: Vec<Point> = legs.iter().map(|leg| leg.to).collect();
    let mut cache = WorldCache::default();
    let mut rules = StepRules::new(view, path.kind.unit_size as u32, &mut cache)?;
    if path.is_any_angle() {
        rules.allow_any_angle("a path at any angle")?;
    }
    rules.start = Some(path.kind.cell(ends[0]));
    let mut builder = PathBuilder::default();
    builder.begin(&rules, ends[0]);
    let legal = (1..legs.len()).all(|leg| {
        // Only a step onto a goal may be a shorter one. A waypoint on the way was a goal if paths
        // were joined there, which shows in that no whole step or portal leads to it.
        rules.goals = &[];
        if view.move_set().stride > 1
            && (leg + 1 == legs.len() || price_leg(&mut rules, path, ends[leg - 1], legs[leg], |_, _, _| {}).is_none())
        {
            rules.goals = &ends[leg..=leg];
        }
        price_leg(&mut rules, path, ends[leg - 1], legs[leg], |to, steps, price| builder.add(to, steps, price))
            .is_some()
    });
    rules.check().map(|()| legal.then(|| builder.finish()))
}

/// A line at any angle counts as one step here, since a unit walks it in one go.
fn legs_after(path: &Path, walked: usize) -> Result<Vec<Leg>> {
    let (mut legs, mut left) = (&path.legs[..], walked);
    while let [_, next, ..] = legs
        && left >= next.steps.max(1) as usize
    {
        (legs, left) = (&legs[1..], left - next.steps.max(1) as usize);
    }
    let mut legs = legs.to_vec();
    match &mut legs[..] {
        [_] if left > 0 => {
            return Err(Error::invalid(format!("{walked} steps were walked, but the path has {}", walked - left)));
        }
        [first, next, ..] => {
            let (lattice, stride) = (path.kind.lattice, path.kind.stride(first.to, *next).unwrap_or_default());
            (first.to, next.steps) =
                (lattice.cell(lattice.centre(first.to) + stride * left as i32), next.steps - left as u32);
        }
        _ => {}
    }
    Ok(legs)
}

/// Visits each step of a leg, or its line, with where it ends, its steps and its price.
pub(super) fn price_leg(
    rules: &mut StepRules,
    path: &Path,
    from: Point,
    leg: Leg,
    mut visit: impl FnMut(Point, u32, Price),
) -> Option<()> {
    let Some(stride) = path.kind.stride(from, leg) else {
        visit(leg.to, 0, rules.segment(from, leg.to)?);
        return Some(());
    };
    let lattice = path.kind.lattice;
    let mut at = from;
    for _ in 0..leg.steps {
        let next = lattice.cell(lattice.centre(at) + stride);
        visit(next, 1, rules.step(at, next)?);
        at = next;
    }
    Some(())
}
