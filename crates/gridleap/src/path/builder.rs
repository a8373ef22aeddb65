use super::{Kind, Leg, Path, push};
use crate::Point;
use crate::scene::{Price, Walker};

/// Assembles a path from its start onwards, in memory that it reuses.
#[derive(Debug, Default)]
pub(crate) struct PathBuilder {
    legs: Vec<Leg>,
    totals: [f64; 3],
    kind: Kind,
}

impl PathBuilder {
    pub fn begin(&mut self, walker: &Walker, start: Point) {
        self.kind =
            Kind { lattice: walker.rules.lattice, subdivisions: walker.rules.subdivisions, unit_size: walker.size };
        self.legs.clear();
        self.legs.push(Leg { to: start, steps: 0 });
        self.totals = [0.0; 3];
    }

    /// Adds equal steps of one price each or, with 0 steps, one line at any angle.
    #[inline]
    pub fn add(&mut self, to: Point, steps: u32, price: Price) {
        push(&mut self.legs, self.kind.lattice, Leg { to, steps });
        for (total, each) in self.totals.iter_mut().zip([price.cost, price.cost_back, price.length]) {
            *total += each * f64::from(steps.max(1));
        }
    }

    pub fn finish(&self) -> Path {
        let [cost, cost_back, length] = self.totals;
        Path { legs: self.legs.clone(), cost, cost_back, length, kind: self.kind }
    }
}
