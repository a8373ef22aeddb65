//! Pulling a path taut.

use super::check::price_leg;
use super::{Path, PathBuilder};
use crate::memory::TryGrow;
use crate::step::{Price, StepRules, inconsistent};
use crate::{Point, Result};

/// A position on the path, the step or line that leads to it, and the cost so far.
#[derive(Clone, Copy)]
struct Stop {
    at: Point,
    steps: u32,
    price: Price,
    cost: f64,
}

/// Replaces stretches of the path by straight lines that are legal and no dearer.
pub(crate) fn smooth(rules: &mut StepRules, path: &Path, builder: &mut PathBuilder) -> Result<Path> {
    let start = path.legs[0].to;
    let mut stops = vec![Stop { at: start, steps: 0, price: Price::default(), cost: 0.0 }];
    for pair in path.legs.windows(2) {
        let priced =
            price_leg(rules, path, pair[0].to, pair[1], |at, steps, price| extend(&mut stops, at, steps, price));
        rules.check().and(priced.ok_or_else(inconsistent))?;
    }
    loop {
        let taut = pull(rules, &stops)?;
        if taut.len() == stops.len() {
            break;
        }
        stops = taut;
    }
    builder.begin(rules.unit, start)?;
    stops[1..].iter().try_for_each(|stop| builder.add(stop.at, stop.steps, stop.price))?;
    builder.finish(rules.unit)
}

fn extend(stops: &mut Vec<Stop>, at: Point, steps: u32, price: Price) -> Result<()> {
    stops.try_push(Stop { at, steps, price, cost: stops[stops.len() - 1].cost + price.cost })
}

/// One pass, which goes from each stop that it keeps to a far one in sight.
fn pull(rules: &mut StepRules, stops: &[Stop]) -> Result<Vec<Stop>> {
    let mut taut = vec![stops[0]];
    let mut from = 0;
    while from + 1 < stops.len() {
        let mut best = (from + 1, stops[from + 1].steps, stops[from + 1].price);
        // Doubling the stride and then halving it keeps long lines from taking quadratic time.
        let (mut stride, mut growing) = (1, true);
        while stride > 0 && best.0 + 1 < stops.len() {
            let to = (best.0 + stride).min(stops.len() - 1);
            let walked = (stops[to].cost - stops[from].cost) * (1.0 + 1e-12);
            match rules.segment(stops[from].at, stops[to].at).filter(|line| line.cost <= walked) {
                Some(line) => best = (to, 0, line),
                None => growing = false,
            }
            stride = if growing { 2 * stride } else { stride / 2 };
        }
        extend(&mut taut, stops[best.0].at, best.1, best.2)?;
        rules.check()?;
        from = best.0;
    }
    Ok(taut)
}
