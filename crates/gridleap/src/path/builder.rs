use super::{Kind, Leg, Path, push};
use crate::Point;
use crate::movement::MoveSet;
use crate::movement::jump_points::JumpRule;
use crate::scene::{Price, StepRules};
use std::hint::select_unpredictable;

/// Assembles a path from its start onwards, in memory that it reuses.
#[derive(Debug, Default)]
pub(crate) struct PathBuilder {
    legs: Vec<Leg>,
    totals: [f64; 3],
    kind: Kind,
}

impl PathBuilder {
    pub fn begin(&mut self, rules: &StepRules, start: Point) {
        self.kind =
            Kind { lattice: rules.move_set.lattice, subdivisions: rules.move_set.subdivisions, unit_size: rules.size };
        self.legs.clear();
        self.legs.push(Leg { to: start, steps: 0 });
        self.totals = [0.0; 3];
    }

    /// Adds equal steps of one price each or, with 0 steps, one line at any angle.
    #[inline]
    pub fn add(&mut self, to: Point, steps: u32, price: Price) {
        push(&mut self.legs, self.kind.lattice, Leg { to, steps });
        self.count(steps.max(1), [price.cost, price.cost_back, price.length]);
    }

    /// Adds a sweep to each of these cells in turn. Paths have hundreds, so there is no branch.
    pub fn add_jumps(&mut self, move_set: &MoveSet, rule: JumpRule, cells: &[Point]) {
        // Each arm is compiled for its own kind of spine.
        match rule {
            JumpRule::Four => self.add_sweeps(move_set, JumpRule::Four, cells),
            JumpRule::Eight(corners) => self.add_sweeps(move_set, JumpRule::Eight(corners), cells),
        }
    }

    #[inline(always)]
    fn add_sweeps(&mut self, move_set: &MoveSet, rule: JumpRule, cells: &[Point]) {
        let mut last = self.legs.len() - 1;
        let (Leg { to: Point { mut x, mut y, .. }, steps: mut straight_on }, mut counts) = (self.legs[last], [0; 2]);
        // A direction is numbered 3y + x, and anything that is not a single step 0.
        let before = last.checked_sub(1).and_then(|before| self.kind.stride(self.legs[before].to, self.legs[last]));
        let mut heading = before.filter(|step| step.reach() == 1).map_or(0, |step| 3 * step.y + step.x);
        self.legs.resize(self.legs.len() + 2 * cells.len(), self.legs[last]);
        let (legs, diagonal) = (&mut self.legs[..], i32::from(rule != JumpRule::Four));
        for cell in cells {
            let (dx, dy) = (cell.x - x, cell.y - y);
            let (steps, run) = rule.steps(Point::new(dx, dy, 0));
            let (sx, sy) = (dx >> 31 | 1, dy >> 31 | 1);
            let (turn_x, turn_y) = (x + sx * diagonal * steps as i32, y + sy * steps as i32);
            let mut add = |to: Point, steps: u32, direction: i32| {
                let turns = (steps > 0) & (direction != heading);
                heading = select_unpredictable(turns, direction, heading);
                straight_on = steps + select_unpredictable(turns, 0, straight_on);
                last += usize::from(turns);
                legs[last] = Leg { to, steps: straight_on };
            };
            add(Point::new(turn_x, turn_y, 0), steps, 3 * sy + sx * diagonal);
            add(Point::new(cell.x, cell.y, 0), run, select_unpredictable(turn_y == cell.y, sx, 3 * sy));
            (x, y, counts) = (cell.x, cell.y, [counts[0] + steps, counts[1] + run]);
        }
        self.legs.truncate(last + 1);
        for (count, step) in counts.into_iter().zip([&move_set.lists[0][rule.sweeps()[0].spine], &move_set.lists[0][0]])
        {
            self.count(count, [step.cost, step.cost, step.length]);
        }
    }

    fn count(&mut self, times: u32, amounts: [f64; 3]) {
        for (total, each) in self.totals.iter_mut().zip(amounts) {
            *total += each * f64::from(times);
        }
    }

    pub fn finish(&self) -> Path {
        let [cost, cost_back, length] = self.totals;
        Path { legs: self.legs.clone(), cost, cost_back, length, kind: self.kind }
    }
}
