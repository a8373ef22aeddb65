//! The rules written out naively, in floating point, sharing no code with the library.

use std::collections::{BTreeMap, BTreeSet};

pub type P = [i32; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Corner {
    Avoid,
    Cut,
    Tunnel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hex {
    OddR,
    EvenR,
    OddQ,
    EvenQ,
    Axial,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub delta: P,
    pub cost: Option<f64>,
    pub leap: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Moves {
    /// To touching cells that differ along at most this many axes.
    Touching(usize),
    Hex(Hex),
    /// Squares turned by 45 degrees, in rows that are pushed along as hexes are; with or without diagonals.
    Staggered(Hex, bool),
    /// With several lists, [`list_number`] picks one for each cell.
    Lists(Vec<Vec<Step>>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Unit {
    Square(i32),
    Box(P),
    /// Axial on hexes.
    Offsets(Vec<P>),
}

#[derive(Clone, Debug)]
pub struct Model {
    pub dimensions: usize,
    pub origin: P,
    pub size: P,
    /// `None` is a wall.
    pub cells: Vec<Option<f64>>,
    pub moves: Moves,
    pub corner: Corner,
    pub step_costs: Option<(f64, f64)>,
    /// The step size as a fraction in lowest terms.
    pub step: (i32, i32),
    pub wrap: [bool; 3],
    pub barred: BTreeSet<(P, P)>,
    pub portals: BTreeMap<(P, P), f64>,
    /// Whether the moves keep to one layer of several.
    pub floors: bool,
    pub unit: Unit,
    /// What every query on the model avoids, and pays on top.
    pub avoid: BTreeSet<P>,
    pub extra: BTreeMap<P, f64>,
    /// The cells that the scene's function calls goals.
    pub marked: BTreeSet<P>,
    /// Whether [`step_rule`] applies.
    pub ruled: bool,
}

pub fn add(a: P, b: P) -> P {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

pub fn sub(a: P, b: P) -> P {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

pub fn length(a: P) -> f64 {
    a.iter().map(|&a| f64::from(a).powi(2)).sum::<f64>().sqrt()
}

pub fn block(min: P, size: P) -> impl Iterator<Item = P> {
    (0..size[2]).flat_map(move |z| (0..size[1]).flat_map(move |y| (0..size[0]).map(move |x| add(min, [x, y, z]))))
}

pub fn list_number(cell: P, lists: usize) -> usize {
    (cell[0] * 3 + cell[1] * 5 + cell[2]).rem_euclid(7) as usize % lists
}

/// An arbitrary rule that forbids some steps and prices others.
pub fn step_rule(from: P, to: P) -> Option<f64> {
    let mix = (from[0] * 7 + from[1] * 13 + from[2] * 3 + to[0] * 5 + to[1] * 11 + to[2] * 17).rem_euclid(9);
    (mix != 0).then_some(f64::from(mix % 3) * 0.75)
}

impl Model {
    pub fn all_cells(&self) -> impl Iterator<Item = P> + use<> {
        block(self.origin, self.size)
    }

    pub fn slot(&self, cell: P) -> usize {
        let [x, y, z] = sub(cell, self.origin);
        ((z * self.size[1] + y) * self.size[0] + x) as usize
    }

    pub fn position(&self, cell: P) -> P {
        cell.map(|a| a * self.step.1)
    }

    pub fn cell(&self, position: P) -> P {
        position.map(|a| a.div_euclid(self.step.1))
    }

    /// Wraps a point whose cells are `fine` units wide.
    pub fn place(&self, mut point: P, fine: i32) -> Option<P> {
        for (axis, along) in point.iter_mut().enumerate() {
            let (first, period) = (self.origin[axis] * fine, self.size[axis] * fine);
            if self.wrap[axis] {
                *along = first + (*along - first).rem_euclid(period);
            }
            (first..first + period).contains(along).then_some(())?;
        }
        Some(point)
    }

    /// Along how many axes the moves go.
    pub fn axes(&self) -> usize {
        if self.floors { 2 } else { self.dimensions }
    }

    pub fn body(&self, cell: P) -> impl Iterator<Item = P> + use<> {
        let shifted = |&[q, r, z]: &P| match self.moves {
            Moves::Hex(Hex::OddR) => add(cell, [q + (r + (cell[1] & 1)).div_euclid(2), r, z]),
            Moves::Hex(Hex::EvenR) => add(cell, [q + (r + 1 - (cell[1] & 1)).div_euclid(2), r, z]),
            Moves::Hex(Hex::OddQ) => add(cell, [q, r + (q + (cell[0] & 1)).div_euclid(2), z]),
            Moves::Hex(Hex::EvenQ) => add(cell, [q, r + (q + 1 - (cell[0] & 1)).div_euclid(2), z]),
            _ => add(cell, [q, r, z]),
        };
        let cells: Vec<P> = match self.unit {
            Unit::Square(side) => block(cell, [side, side, if self.axes() == 3 { side } else { 1 }]).collect(),
            Unit::Box(size) => block(cell, size).collect(),
            Unit::Offsets(ref offsets) => offsets.iter().map(shifted).collect(),
        };
        cells.into_iter()
    }

    /// The greatest extra cost under the unit.
    pub fn extra_at(&self, cell: P) -> f64 {
        let costs = self.body(cell).filter_map(|part| self.extra.get(&self.place(part, 1)?));
        costs.copied().fold(0.0, f64::max)
    }

    pub fn is_barred(&self, from: P, to: P) -> bool {
        self.place(from, 1).zip(self.place(to, 1)).is_some_and(|edge| self.barred.contains(&edge))
    }

    /// The cost of the dearest cell under the unit, where it fits.
    pub fn fits(&self, cell: P) -> Option<f64> {
        self.place(cell, 1)?;
        let cost = |cell| self.cells[self.slot(self.place(cell, 1)?)];
        let walled =
            |a: P, b: P| (self.straight(a, b) - 1.0).abs() < 0.01 && self.is_barred(a, b) && self.is_barred(b, a);
        if !self.barred.is_empty() {
            let body: Vec<P> = self.body(cell).collect();
            if body.iter().any(|&a| body.iter().any(|&b| walled(a, b))) {
                return None;
            }
        }
        let costs: Option<Vec<f64>> = self.body(cell).map(cost).collect();
        costs?.into_iter().reduce(f64::max)
    }

    /// The centre of a cell on the page.
    pub fn centre(&self, [x, y, z]: P) -> [f64; 3] {
        let (fx, fy, fz, rise) = (f64::from(x), f64::from(y), f64::from(z), 0.75f64.sqrt());
        match self.moves {
            Moves::Hex(Hex::OddR) => [fx + 0.5 * f64::from(y & 1), fy * rise, fz],
            Moves::Hex(Hex::EvenR) => [fx - 0.5 * f64::from(y & 1), fy * rise, fz],
            Moves::Hex(Hex::OddQ) => [fx * rise, fy + 0.5 * f64::from(x & 1), fz],
            Moves::Hex(Hex::EvenQ) => [fx * rise, fy - 0.5 * f64::from(x & 1), fz],
            Moves::Hex(Hex::Axial) => [fx + 0.5 * fy, fy * rise, fz],
            Moves::Staggered(layout, _) => {
                let (along, row) = if matches!(layout, Hex::OddR | Hex::EvenR) { (fx, y) } else { (fy, x) };
                let push = if matches!(layout, Hex::OddR | Hex::OddQ) { 0.5 } else { -0.5 };
                [(along + push * f64::from(row & 1)) * 2f64.sqrt(), f64::from(row) / 2f64.sqrt(), fz]
            }
            _ => [fx, fy, fz],
        }
    }

    pub fn straight(&self, a: P, b: P) -> f64 {
        // Floats are coarse far from zero, and an even shift keeps every layout.
        let [a, b] = [a, b].map(|end| self.centre([0, 1, 2].map(|axis| end[axis] - (a[axis] & !1))));
        (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt()
    }

    /// The laps round the map that may bring one position closer to another.
    pub fn laps(&self) -> impl Iterator<Item = P> {
        let most =
            self.wrap.map(|wraps| if wraps { 1 + i32::from(self.moves == Moves::Hex(Hex::Axial)) * 12 } else { 0 });
        block(most.map(|a| -a), most.map(|a| 2 * a + 1))
            .map(|laps| [0, 1, 2].map(|axis| laps[axis] * self.size[axis] * self.step.1))
    }

    /// The straight-line distance in cells between two positions.
    pub fn distance(&self, a: P, b: P) -> f64 {
        self.laps().map(|lap| self.straight(a, add(b, lap))).fold(f64::INFINITY, f64::min) / f64::from(self.step.1)
    }

    pub fn steps_at(&self, cell: P) -> Vec<Step> {
        let depth = i32::from(self.axes() == 3);
        let around = block([-1, -1, -depth], [3, 3, 1 + 2 * depth]).filter(|&delta| delta != [0; 3]);
        let axes = |delta: P| delta.iter().filter(|&&a| a != 0).count();
        let cost = |axes: usize| self.step_costs.map(|(one, two)| [one, two, two * 1.5f64.sqrt()][axes - 1]);
        match &self.moves {
            &Moves::Touching(most) => around
                .filter(|&delta| axes(delta) <= most)
                .map(|delta| Step { delta, cost: cost(axes(delta)), leap: false })
                .collect(),
            Moves::Hex(_) => around
                .filter(|&delta| self.straight(cell, add(cell, delta)) < 1.01)
                .map(|delta| Step { delta, cost: cost(1).or(Some(1.0)), leap: false })
                .collect(),
            &Moves::Staggered(_, diagonals) => block([-2, -2, 0], [5, 5, 1])
                .map(|delta| (delta, self.straight(cell, add(cell, delta))))
                .filter(|&(_, length)| length > 0.5 && length < if diagonals { 1.5 } else { 1.1 })
                .map(|(delta, length)| Step {
                    delta,
                    cost: cost(length.powi(2).round() as usize).or(Some(length)),
                    leap: false,
                })
                .collect(),
            Moves::Lists(lists) => lists[list_number(cell, lists.len())].clone(),
        }
    }
}
