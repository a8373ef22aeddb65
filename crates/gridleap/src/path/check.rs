//! Checking a path against the scene as it is now.

use super::{Leg, Path, PathBuilder};
use crate::movement::Cost;
use crate::scene::{View, WorldCache};
use crate::step::{Price, StepRules};
use crate::{Error, Point, Result, memory};

/// A path less its first `walked` steps, at today's cost, or `None` if a step of that is not legal.
pub(crate) fn rest_of(view: View, path: &Path, walked: usize) -> Result<Option<Path>> {
    let geometry = view.geometry();
    if path.space.shape() != (geometry.lattice, geometry.subdivisions) {
        return Err(Error::conflict("the path", "a map of another shape or step size"));
    }
    for cell in path.waypoints() {
        geometry.position("the path's cell", cell)?;
    }
    let legs = legs_after(path, walked)?;
    view.with_unit(&path.footprint, None, |unit| {
        let (mut cache, mut builder) = (WorldCache::default(), PathBuilder::default());
        unit.reset(&mut cache);
        let mut rules = StepRules::new(unit, &mut cache, Some(path.space.cell(legs[0].to)));
        if path.is_any_angle() {
            rules.allow_any_angle("a path at any angle")?;
        }
        builder.begin(unit, legs[0].to)?;
        let is_legal = legs.windows(2).enumerate().all(|(number, pair)| {
            let (from, leg) = (pair[0].to, &pair[1]);
            // Only a step onto a goal may be a shorter one. A waypoint on the way was a goal if paths
            // were joined there, which shows in that no whole step or portal leads to it.
            rules.goals = &[];
            if unit.move_set.stride > 1
                && (number + 2 == legs.len() || price_leg(&mut rules, path, from, *leg, |_, _, _| Ok(())).is_none())
            {
                rules.goals = std::slice::from_ref(&leg.to);
            }
            price_leg(&mut rules, path, from, *leg, |to, steps, price| builder.add(to, steps, price)).is_some()
        });
        rules.check()?;
        let mut rest = is_legal.then(|| builder.finish(unit)).transpose()?;
        rest.iter_mut().try_for_each(|rest| rest.charge_turns_after(unit, path, walked)).map(|()| rest)
    })
}

/// A path of steps as far as it is legal and within limits on steps and cost.
pub(crate) fn first_steps(
    rules: &mut StepRules,
    path: &Path,
    (max_steps, mut cost_left): (usize, Cost),
    builder: &mut PathBuilder,
) -> Result<Path> {
    builder.begin(rules.unit, path.legs[0].to)?;
    for (from, to) in path.walk().zip(path.walk().skip(1)).take(max_steps) {
        let Some(price) = rules.step(from, to).filter(|price| price.fixed_cost <= cost_left) else { break };
        cost_left -= price.fixed_cost;
        builder.add(to, 1, price)?;
    }
    rules.check().and(builder.finish(rules.unit))
}

/// A line at any angle counts as one step here, since a unit walks it in one go.
fn legs_after(path: &Path, walked: usize) -> Result<Vec<Leg>> {
    let (mut legs, mut left) = (&path.legs[..], walked);
    while let [_, next, ..] = legs
        && left >= next.steps.max(1) as usize
    {
        (legs, left) = (&legs[1..], left - next.steps.max(1) as usize);
    }
    let mut legs = memory::copied(legs)?;
    match &mut legs[..] {
        [_] if left > 0 => {
            return Err(Error::invalid(format!("{walked} steps were walked, but the path has {}", walked - left)));
        }
        [first, next, ..] => {
            let (lattice, stride) = (path.space.lattice, path.space.stride(first.to, *next).unwrap_or_default());
            (first.to, next.steps) = (lattice.after(first.to, stride * left as i32), next.steps - left as u32);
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
    mut visit: impl FnMut(Point, u32, Price) -> Result<()>,
) -> Option<()> {
    let Some(stride) = path.space.stride(from, leg) else {
        let price = rules.segment(from, leg.to)?;
        return rules.attempt(|| visit(leg.to, 0, price));
    };
    let lattice = path.space.lattice;
    let mut at = from;
    for _ in 0..leg.steps {
        let next = lattice.after(at, stride);
        let price = rules.step(at, next)?;
        rules.attempt(|| visit(next, 1, price))?;
        at = next;
    }
    Some(())
}
