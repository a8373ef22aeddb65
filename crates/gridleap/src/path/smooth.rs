//! Pulling a path taut.

use super::check::price_leg;
use super::{Path, PathBuilder};
use crate::memory::{TryGrow, bytes_of};
use crate::step::{Price, StepRules, inconsistent};
use crate::{Point, Result};

/// About the nanoseconds that pricing a step takes, and trying a line besides following it.
const WORK_PER_STOP: u64 = 60;

/// A position on the path, the step or line that leads to it, and the cost so far.
#[derive(Clone, Copy, Debug)]
struct Stop {
    at: Point,
    steps: u32,
    price: Price,
    cost: f64,
}

/// Replaces stretches of a path by straight lines that are legal and no dearer, in small parts.
#[derive(Debug, Default)]
pub(super) struct Smoother {
    stops: Vec<Stop>,
    phase: Phase,
}

#[derive(Clone, Copy, Debug, Default)]
enum Phase {
    #[default]
    Begin,
    /// The stops of this leg come next.
    Price(usize),
    /// A pass goes from each stop that it keeps to a far one in sight. The stops up to `kept` are its own, and the
    /// last of them was number `from`, at that `cost`.
    Pull { kept: usize, from: usize, cost: f64 },
    /// This stop is the next to be added to the path.
    Build(usize),
}

impl Smoother {
    pub fn begin(&mut self) {
        self.phase = Phase::Begin;
    }

    /// Does one part of the work, and tells whether all is done.
    #[inline(never)]
    pub fn advance(&mut self, rules: &mut StepRules, path: &mut Path, builder: &mut PathBuilder) -> Result<bool> {
        const PASS: Phase = Phase::Pull { kept: 0, from: 0, cost: 0.0 };
        let (stops, unit) = (&mut self.stops, rules.unit);
        self.phase = match self.phase {
            Phase::Begin => {
                stops.clear();
                stops.try_reserve_exact(path.length as usize + 2)?;
                stops.push(Stop { at: path.legs[0].to, steps: 0, price: Price::default(), cost: 0.0 });
                Phase::Price(1)
            }
            Phase::Price(leg) if leg == path.legs.len() => PASS,
            Phase::Price(leg) => {
                let priced = price_leg(rules, path, path.legs[leg - 1].to, path.legs[leg], |at, steps, price| {
                    stops.try_push(Stop { at, steps, price, cost: stops[stops.len() - 1].cost + price.cost })?;
                    unit.cancel.after(WORK_PER_STOP)
                });
                rules.check().and(priced.ok_or_else(inconsistent)).map(|()| Phase::Price(leg + 1))?
            }
            Phase::Pull { kept, from, cost } if from + 1 < stops.len() => {
                let (to, steps, price) = furthest(rules, stops, from, cost)?;
                let Stop { at, cost, .. } = stops[to];
                stops[kept + 1] = Stop { at, steps, price, cost: stops[kept].cost + price.cost };
                Phase::Pull { kept: kept + 1, from: to, cost }
            }
            Phase::Pull { kept, from, .. } if kept < from => {
                stops.truncate(kept + 1);
                PASS
            }
            Phase::Pull { .. } => builder.begin(unit, stops[0].at).map(|()| Phase::Build(1))?,
            Phase::Build(next) => match stops.get(next) {
                Some(stop) => builder.add(stop.at, stop.steps, stop.price).map(|()| Phase::Build(next + 1))?,
                None => return builder.hand_over(unit).map(|taut| *path = taut).map(|()| true),
            },
        };
        unit.cancel.after(WORK_PER_STOP / 2).map(|()| false)
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.stops)
    }
}

/// A far stop that is in sight of one, at which the cost so far is `cost`, with the way to it.
fn furthest(rules: &mut StepRules, stops: &[Stop], from: usize, cost: f64) -> Result<(usize, u32, Price)> {
    let mut best = (from + 1, stops[from + 1].steps, stops[from + 1].price);
    // Doubling the stride and then halving it keeps long lines from taking quadratic time.
    let (mut stride, mut growing) = (1, true);
    while stride > 0 && best.0 + 1 < stops.len() {
        let to = (best.0 + stride).min(stops.len() - 1);
        let walked = (stops[to].cost - cost) * (1.0 + 1e-12);
        match rules.segment(stops[from].at, stops[to].at).filter(|line| line.cost <= walked) {
            Some(line) => best = (to, 0, line),
            None => growing = false,
        }
        stride = if growing { 2 * stride } else { stride / 2 };
        rules.unit.cancel.after(WORK_PER_STOP)?;
    }
    rules.check().map(|()| best)
}
