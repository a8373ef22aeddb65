//! The rules written out naively, in floating point, sharing no code with the library.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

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
    pub unit: i32,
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

    pub fn body(&self, cell: P) -> impl Iterator<Item = P> + use<> {
        block(cell, [self.unit, self.unit, if self.dimensions == 3 { self.unit } else { 1 }])
    }

    fn is_barred(&self, from: P, to: P) -> bool {
        self.place(from, 1).zip(self.place(to, 1)).is_some_and(|edge| self.barred.contains(&edge))
    }

    /// The cost of the dearest cell under the unit, where it fits.
    pub fn fits(&self, cell: P) -> Option<f64> {
        let cost = |cell| self.cells[self.slot(self.place(cell, 1)?)];
        let walled = |a: P, b: P| length(sub(a, b)) == 1.0 && self.is_barred(a, b) && self.is_barred(b, a);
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
        let (fx, fy, rise) = (f64::from(x), f64::from(y), 0.75f64.sqrt());
        match self.moves {
            Moves::Hex(Hex::OddR) => [fx + 0.5 * f64::from(y & 1), fy * rise, 0.0],
            Moves::Hex(Hex::EvenR) => [fx - 0.5 * f64::from(y & 1), fy * rise, 0.0],
            Moves::Hex(Hex::OddQ) => [fx * rise, fy + 0.5 * f64::from(x & 1), 0.0],
            Moves::Hex(Hex::EvenQ) => [fx * rise, fy - 0.5 * f64::from(x & 1), 0.0],
            Moves::Hex(Hex::Axial) => [fx + 0.5 * fy, fy * rise, 0.0],
            Moves::Staggered(layout, _) => {
                let (along, row) = if matches!(layout, Hex::OddR | Hex::EvenR) { (fx, y) } else { (fy, x) };
                let push = if matches!(layout, Hex::OddR | Hex::OddQ) { 0.5 } else { -0.5 };
                [along + push * f64::from(row & 1), 0.5 * f64::from(row), 0.0].map(|a| a * 2f64.sqrt())
            }
            _ => [fx, fy, f64::from(z)],
        }
    }

    pub fn straight(&self, a: P, b: P) -> f64 {
        let (a, b) = (self.centre(a), self.centre(b));
        (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt()
    }

    /// The laps round the map that may bring one position closer to another.
    fn laps(&self) -> impl Iterator<Item = P> {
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
        let depth = i32::from(self.dimensions == 3);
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

/// The model as one search sees it.
pub struct Walk<'a> {
    pub model: &'a Model,
    pub start: Option<P>,
    /// The positions that a shorter last step may lead to.
    pub goals: Vec<P>,
}

impl Walk<'_> {
    pub fn terrain(&self, position: P) -> Option<f64> {
        let model = self.model;
        let cell = model.place(model.cell(position), 1)?;
        let cheapest = || model.cells.iter().flatten().copied().reduce(f64::min).unwrap_or(1.0).max(1.0);
        model.fits(cell).or_else(|| (Some(cell) == self.start).then(cheapest))
    }

    fn crosses_edge(&self, from: P, to: P) -> bool {
        let (from, to) = (self.model.cell(from), self.model.cell(to));
        !self.model.barred.is_empty()
            && self.model.body(from).any(|cell| self.model.is_barred(cell, add(cell, sub(to, from))))
    }

    /// A step to a touching position.
    fn touch(&self, from: P, to: P) -> bool {
        if let Moves::Hex(_) = self.model.moves {
            return self.terrain(to).is_some() && !self.crosses_edge(from, to);
        }
        if let Moves::Staggered(..) = self.model.moves {
            let is_side = |a: P, b: P| (self.model.straight(a, b) - 1.0).abs() < 0.01;
            let flanks =
                block(add(from, [-1, -1, 0]), [3, 3, 1]).filter(|&cell| is_side(from, cell) && is_side(cell, to));
            let open = flanks.filter(|&flank| self.terrain(flank).is_some()).count();
            return self.terrain(to).is_some() && (is_side(from, to) || open >= [2, 1, 0][self.model.corner as usize]);
        }
        let order_works = |order: &[usize; 3]| {
            let mut at = from;
            order.iter().filter(|&&axis| from[axis] != to[axis]).all(|&axis| {
                let before = at;
                at[axis] = to[axis];
                (self.model.corner == Corner::Tunnel || self.terrain(at).is_some()) && !self.crosses_edge(before, at)
            })
        };
        let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        self.terrain(to).is_some()
            && if self.model.corner == Corner::Avoid {
                orders.iter().all(order_works)
            } else {
                orders.iter().any(order_works)
            }
    }

    /// The dearest terrain that a straight line enters, if it is clear. It enters each hex in which it runs
    /// for any length, borders included, and passes from one to another where one ends and the other begins.
    fn hex_line(&self, from: P, to: P) -> Option<f64> {
        let (a, b) = (self.model.centre(from), self.model.centre(to));
        let times_in = |hex: P| {
            let (centre, mut times) = (self.model.centre(hex), (0f64, 1f64));
            for step in self.model.steps_at(hex) {
                let beyond = self.model.centre(add(hex, step.delta));
                let out = |point: [f64; 3]| {
                    (0..2).map(|i| (point[i] - centre[i]) * (beyond[i] - centre[i])).sum::<f64>() - 0.5 - 1e-9
                };
                let time = out(a) / (out(a) - out(b));
                match (out(a) > 0.0, out(b) > 0.0) {
                    (true, true) => return None,
                    (true, false) => times.0 = times.0.max(time),
                    (false, true) => times.1 = times.1.min(time),
                    _ => {}
                }
            }
            (times.1 - times.0 > 1e-6).then_some((hex, times))
        };
        let (first, size) = ([0, 1].map(|i| from[i].min(to[i]) - 1), [0, 1].map(|i| (from[i] - to[i]).abs() + 3));
        let entered: Vec<_> =
            block([first[0], first[1], from[2]], [size[0], size[1], 1]).filter_map(times_in).collect();
        let mut dearest = 0f64;
        for &(hex, (begins, _)) in entered.iter().filter(|(hex, _)| *hex != from) {
            let mut before = entered.iter().filter(|(_, (_, ends))| (ends - begins).abs() < 1e-6);
            before.all(|&(previous, _)| self.touch(previous, hex)).then_some(())?;
            dearest = dearest.max(self.terrain(hex)?);
        }
        Some(dearest)
    }

    /// The dearest terrain that a straight line enters, if it is clear.
    pub fn line(&self, from: P, to: P) -> Option<f64> {
        if let Moves::Hex(_) = self.model.moves {
            return self.hex_line(from, to);
        }
        let span = sub(to, from);
        let crossings = |length: i32| (0..length).map(move |border| (f64::from(border) + 0.5) / f64::from(length));
        let mut times: Vec<f64> = span.iter().flat_map(|a| crossings(a.abs())).collect();
        times.sort_by(f64::total_cmp);
        let (mut at, mut dearest) = (from, 0f64);
        for time in times {
            let next = [0, 1, 2].map(|axis| from[axis] + (f64::from(span[axis]) * (time + 1e-9)).round() as i32);
            if next != at {
                self.touch(at, next).then_some(())?;
                (at, dearest) = (next, dearest.max(self.terrain(next)?));
            }
        }
        Some(dearest)
    }

    /// Every legal step from a position, with its cost.
    pub fn successors(&self, from: P) -> Vec<(P, f64)> {
        let model = self.model;
        let (stride, fine) = model.step;
        let mut found = Vec::new();
        let mut try_step = |delta: P, cost: f64, leap: bool| {
            let to = add(from, delta);
            let touches = matches!(model.moves, Moves::Hex(_) | Moves::Staggered(..));
            if let (Some(placed), Some(terrain)) = (model.place(to, fine), self.terrain(to))
                && (leap || if touches { self.touch(from, to) } else { self.line(from, to).is_some() })
            {
                found.push((placed, cost * terrain));
            }
        };
        let size = f64::from(stride) / f64::from(fine);
        let steps = model.steps_at(model.cell(from));
        for step in &steps {
            try_step(step.delta.map(|a| a * stride), step.cost.unwrap_or(length(step.delta)) * size, step.leap);
        }
        // The generator gives long steps to the built-in moves alone, and then does not wrap.
        for delta in
            self.goals.iter().map(|&goal| sub(goal, from)).filter(|delta| delta.iter().all(|a| a.abs() < stride))
        {
            if delta != [0; 3] && steps.iter().any(|step| length(delta) < length(step.delta.map(|a| a * stride))) {
                try_step(delta, length(delta) / f64::from(fine) * model.step_costs.map_or(1.0, |costs| costs.0), false);
            }
        }
        for (&(entrance, exit), &cost) in &model.portals {
            if model.position(entrance) == from && self.terrain(model.position(exit)).is_some() {
                found.push((model.position(exit), cost));
            }
        }
        let ruled = |(to, cost): (P, f64)| {
            let (a, b) = (model.cell(from), model.cell(to));
            Some((to, cost + if model.ruled && a != b { step_rule(a, b)? } else { 0.0 }))
        };
        found.into_iter().filter_map(ruled).collect()
    }

    /// The cheapest cost of every reachable position, with each step weighed by `weigh`.
    pub fn dijkstra(&self, start: P, weigh: impl Fn(f64) -> f64) -> BTreeMap<P, f64> {
        let mut best = BTreeMap::new();
        let mut heap = BinaryHeap::from([Reverse((0f64.to_bits(), start))]);
        while let Some(Reverse((bits, at))) = heap.pop() {
            if let Entry::Vacant(unseen) = best.entry(at) {
                let cost = f64::from_bits(bits);
                unseen.insert(cost);
                heap.extend(
                    self.successors(at).into_iter().map(|(to, step)| Reverse(((cost + weigh(step)).to_bits(), to))),
                );
            }
        }
        best
    }

    /// The same within a number of steps, by Bellman and Ford's rounds.
    pub fn within_steps(&self, start: P, steps: u32) -> BTreeMap<P, f64> {
        let mut best = BTreeMap::from([(start, 0.0)]);
        for _ in 0..steps {
            for (at, cost) in best.clone() {
                for (to, step) in self.successors(at) {
                    let known = best.entry(to).or_insert(f64::INFINITY);
                    *known = f64::min(*known, cost + step);
                }
            }
        }
        best
    }
}
