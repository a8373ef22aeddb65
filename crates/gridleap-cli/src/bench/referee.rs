//! Judges a search's answer.
//!
//! The named moves are stated again here, so that a fault in the library's rules cannot hide itself.
//! Anything more unusual is walked by the library's own path checker, which runs no search.

use crate::args::{MoveArgs, SearchArgs};
use crate::output::rounded;
use anyhow::{Context, Result, bail, ensure};
use gridleap::{Bounds, Corners, Footprint, HexLayout, Inspect, Map, Outcome, Path, Point, Status};
use gridleap_formats::Layout;
use gridleap_host::Moves;

pub struct Referee {
    steps: Option<Steps>,
    corners: Corners,
    /// The cost of a step along one, two and three axes.
    costs: [f64; 3],
    stops_short: bool,
}

#[derive(Clone, Copy)]
enum Steps {
    /// To touching cells that differ along at most so many axes.
    Touching(usize),
    Hex(HexLayout),
    Knight,
}

impl Referee {
    pub fn new(map: &Map, layout: Layout, rules: &MoveArgs, search: &SearchArgs) -> Self {
        let steps = match (map.movement().hex_layout(), rules.moves) {
            (Some(layout), _) => Steps::Hex(layout),
            (None, Some(Moves::Knight)) => Steps::Knight,
            (None, Some(Moves::Four | Moves::Six)) => Steps::Touching(1),
            (None, Some(Moves::Eighteen)) => Steps::Touching(2),
            (None, _) => Steps::Touching(3),
        };
        let is_plain = rules.offsets.is_none()
            && rules.walker.is_none()
            && rules.step.is_none()
            && rules.wrap.is_none()
            && search.options.body().is_none_or(|body| body == Footprint::default())
            && search.options.extra_costs.is_none()
            && search.options.turn_cost.is_none()
            && !matches!(layout, Layout::Staggered(_))
            && map.portals().count() + map.edges().count() == 0;
        let (straight, diagonal) = rules.step_costs.unwrap_or((1.0, 2f64.sqrt()));
        Self {
            steps: is_plain.then_some(steps),
            corners: rules.corners.unwrap_or_default(),
            costs: [straight, diagonal, diagonal * 1.5f64.sqrt()],
            stops_short: search.options.within > 0.0,
        }
    }

    /// `expected` is the known cost, or `None` where there is no path.
    pub fn judge(&self, map: &Map, [start, goal]: [Point; 2], expected: Option<f64>, outcome: &Outcome) -> Result<()> {
        let (path, expected) = match (outcome.status, &outcome.path, expected) {
            (Status::Found, Some(path), Some(expected)) => (path, expected),
            (Status::Found, ..) => bail!("expected no path, but one was found"),
            (Status::Limit, ..) => bail!("a limit ended the search"),
            (_, _, None) => return Ok(()),
            (_, _, Some(cost)) => bail!("expected a cost of {}, but no path was found", rounded(cost)),
        };
        let (first, last) = (path.iter().next(), path.iter().last());
        ensure!(first == Some(start) && (last == Some(goal) || self.stops_short), "the path has the wrong ends");
        let cost = self.walk(map, path)?;
        ensure!((cost - path.cost()).abs() <= 1e-6 * cost, "the path claims to cost {} but costs {cost}", path.cost());
        // Published costs are rounded.
        let is_close = (cost - expected).abs() <= 0.02 + 1e-5 * expected;
        ensure!(is_close, "expected a cost of {}, but the path costs {}", rounded(expected), rounded(cost));
        Ok(())
    }

    fn walk(&self, map: &Map, path: &Path) -> Result<f64> {
        let Some(steps) = self.steps.filter(|_| !path.is_any_angle()) else {
            return map.price(path)?.context("the path has an illegal step");
        };
        let is_open = |cell| map.is_open(cell) || cell == path.start();
        let step = |(from, to)| {
            let terrain = map.get(to).ok().and_then(|cell| cell.cost());
            let cost = self.step_cost(steps, from, to, &is_open).zip(terrain).map(|(step, terrain)| step * terrain);
            cost.with_context(|| format!("the step from {from} to {to} is illegal"))
        };
        path.iter().zip(path.iter().skip(1)).map(step).sum()
    }

    fn step_cost(&self, steps: Steps, from: Point, to: Point, is_open: &dyn Fn(Point) -> bool) -> Option<f64> {
        let spans = <[i32; 3]>::from(to - from).map(i32::abs);
        match steps {
            Steps::Knight => matches!(spans, [1, 2, 0] | [2, 1, 0]).then_some(5f64.sqrt()),
            Steps::Hex(layout) => {
                let Point { x: q, y: r, .. } = axial(layout, to) - axial(layout, from);
                (q.abs() + r.abs() + (q + r).abs() == 2).then_some(self.costs[0])
            }
            Steps::Touching(most_axes) => {
                let axes = spans.iter().filter(|&&span| span != 0).count();
                let passes = || match self.corners {
                    Corners::Avoid => Bounds::new(from, to).cells().all(is_open),
                    Corners::Cut => has_way_by_single_axes(from, to, is_open),
                    Corners::Tunnel => true,
                };
                (spans.iter().max() == Some(&1) && axes <= most_axes && passes()).then(|| self.costs[axes - 1])
            }
        }
    }
}

fn has_way_by_single_axes(from: Point, to: Point, is_open: &dyn Fn(Point) -> bool) -> bool {
    from == to
        || (0..3).filter(|&axis| from[axis] != to[axis]).any(|axis| {
            let mut next = from;
            next[axis] = to[axis];
            is_open(next) && has_way_by_single_axes(next, to, is_open)
        })
}

fn axial(layout: HexLayout, Point { x, y, .. }: Point) -> Point {
    match layout {
        HexLayout::OddR => (x - (y >> 1), y),
        HexLayout::EvenR => (x - ((y + 1) >> 1), y),
        HexLayout::OddQ => (x, y - (x >> 1)),
        HexLayout::EvenQ => (x, y - ((x + 1) >> 1)),
        HexLayout::Axial => (x, y),
    }
    .into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use gridleap::Movement;

    /// Judges, under corners avoided, a path that was found under looser rules.
    fn verdict(text: &str, movement: Movement, steps: Steps, cost: f64) -> Result<()> {
        let map = Map::from_text(text)?.with_movement(movement)?;
        let ends = [map.bounds().min, map.bounds().max];
        let costs = [1.0, 2f64.sqrt(), 3f64.sqrt()];
        let referee = Referee { steps: Some(steps), corners: Corners::Avoid, costs, stops_short: false };
        referee.judge(&map, ends, Some(cost), &map.find(ends[0], ends[1])?)
    }

    #[test]
    fn illegal_steps_and_false_costs_are_caught() {
        let fault = |text, movement, steps, cost| verdict(text, movement, steps, cost).unwrap_err().to_string();
        assert!(verdict("..\n..", Movement::eight(), Steps::Touching(2), 1.41).is_ok());
        assert!(fault("..\n..", Movement::eight(), Steps::Touching(1), 1.41).contains("illegal"));
        assert!(fault("..\n..", Movement::eight(), Steps::Hex(HexLayout::OddR), 1.41).contains("illegal"));
        assert!(fault(".#\n..", Movement::eight().corners(Corners::Cut), Steps::Touching(2), 1.41).contains("illegal"));
        assert!(fault("..\n..", Movement::eight().step_costs(1.0, 1.2), Steps::Touching(2), 1.41).contains("claims"));
    }
}
