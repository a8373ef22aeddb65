//! Turns and rounds written out naively: a search that keeps every way to a state that no other way beats on all counts.

use crate::judge::close;
use crate::model::P;
use gridleap::Path;
use std::collections::{BTreeMap, VecDeque};

/// A direction on the page, as a unit vector in millionths.
pub type Direction = [i64; 3];

/// Where a step leads, what it costs alone, and its direction if it has one.
pub type Stride = (P, f64, Option<Direction>);

pub trait Ground {
    fn strides(&self, from: P) -> Vec<Stride>;

    /// The degrees that cost one turn.
    fn unit_angle(&self) -> f64 {
        45.0
    }

    /// The positions to a cell.
    fn fineness(&self) -> i32 {
        1
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub turn_cost: Option<f64>,
    /// As the library is given it, and as a direction.
    pub facing: Option<(P, Direction)>,
    pub fewest_turns: bool,
    pub points: Option<f64>,
}

/// All that a way has used up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    heading: Option<Direction>,
    pub cost: f64,
    /// The cost with the points that were lost.
    pub clock: f64,
    pub rounds: u64,
    turns: u32,
    pub steps: u32,
}

pub fn direction(along: [f64; 3]) -> Direction {
    let length = along.iter().map(|a| a * a).sum::<f64>().sqrt();
    // Rounding twice keeps the last bit of a float from making one direction into two.
    along.map(|a| ((a / length * 1e12).round() as i64 + 500_000).div_euclid(1_000_000))
}

fn degrees_between(a: Direction, b: Direction) -> f64 {
    let chord = |sign: i64| (0..3).map(|axis| ((a[axis] + sign * b[axis]) as f64).powi(2)).sum::<f64>().sqrt();
    let degrees = 2.0 * chord(-1).atan2(chord(1)).to_degrees();
    if (degrees - degrees.round()).abs() < 1e-3 { degrees.round() } else { degrees }
}

impl Rules {
    pub fn minds_turns(&self) -> bool {
        self.turn_cost.is_some() || self.fewest_turns
    }

    fn start(&self) -> Tally {
        Tally { heading: self.facing.map(|facing| facing.1), ..Tally::default() }
    }

    /// After one more step, unless no round has enough points for it.
    fn after(&self, ground: &impl Ground, mut tally: Tally, (_, mut cost, heading): Stride) -> Option<Tally> {
        if let (Some(from), Some(to)) = (tally.heading, heading) {
            cost += self.turn_cost.unwrap_or(0.0) * degrees_between(from, to) / ground.unit_angle();
            tally.turns += u32::from(from != to);
        }
        if let Some(points) = self.points {
            (cost <= points + 1e-9).then_some(())?;
            if tally.clock + cost > tally.rounds as f64 * points + 1e-9 {
                (tally.clock, tally.rounds) = (tally.rounds as f64 * points, tally.rounds + 1);
            }
        }
        let heading = heading.or(tally.heading).filter(|_| self.minds_turns());
        Some(Tally { heading, cost: tally.cost + cost, clock: tally.clock + cost, steps: tally.steps + 1, ..tally })
    }

    /// The ways to each position.
    pub fn explore(&self, ground: &impl Ground, start: P, max_steps: Option<u32>) -> Vec<(P, Tally)> {
        let beats = |a: &Tally, b: &Tally| {
            a.clock <= b.clock + 1e-9
                && (!self.fewest_turns || a.turns <= b.turns)
                && (max_steps.is_none() || a.steps <= b.steps)
        };
        let (mut kept, mut strides) = (BTreeMap::<_, Vec<Tally>>::new(), BTreeMap::new());
        let mut waiting = VecDeque::from([(start, self.start())]);
        kept.insert((start, self.start().heading), vec![self.start()]);
        while let Some((at, tally)) = waiting.pop_front() {
            let is_outdone =
                kept[&(at, tally.heading)].iter().any(|other| beats(other, &tally) && !beats(&tally, other));
            if is_outdone || max_steps == Some(tally.steps) {
                continue;
            }
            for &stride in &*strides.entry(at).or_insert_with(|| ground.strides(at)) {
                let Some(next) = self.after(ground, tally, stride) else { continue };
                let others = kept.entry((stride.0, next.heading)).or_default();
                if !others.iter().any(|other| beats(other, &next)) {
                    others.retain(|other| !beats(&next, other));
                    others.push(next);
                    waiting.push_back((stride.0, next));
                }
            }
        }
        kept.into_iter().flat_map(|((at, _), tallies)| tallies.into_iter().map(move |tally| (at, tally))).collect()
    }

    /// What a path has used up at each position, which must be legal.
    pub fn follow(&self, ground: &impl Ground, path: &Path) -> Vec<(P, Tally)> {
        let fine = |position: [f64; 3]| position.map(|a| (a * f64::from(ground.fineness())).round() as i32);
        let mut tallies = vec![(fine(path.positions().next().unwrap()), self.start())];
        for to in path.positions().skip(1).map(fine) {
            let (from, tally) = tallies[tallies.len() - 1];
            let stride = ground.strides(from).into_iter().filter(|way| way.0 == to).min_by(|a, b| a.1.total_cmp(&b.1));
            let tally = self.after(ground, tally, stride.expect("the step is legal"));
            tallies.push((to, tally.expect("a round has enough points")));
        }
        tallies
    }

    /// Whether a way is as good as the best of some.
    pub fn compare(&self, ours: Tally, others: &[Tally]) -> Result<(), Tally> {
        let best = *others.iter().min_by(|a, b| a.clock.total_cmp(&b.clock)).unwrap();
        let has_fewer_turns =
            |other: &&Tally| self.fewest_turns && other.clock <= best.clock + 1e-9 && other.turns < ours.turns;
        let better = (!close(ours.clock, best.clock) || ours.rounds != best.rounds).then_some(&best);
        better.or(others.iter().find(has_fewer_turns)).map_or(Ok(()), |&better| Err(better))
    }
}
