//! Steps, lines and searches on the model.

use crate::model::*;
use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BinaryHeap};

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
        let placed = |cell| model.body(cell).filter_map(|part| model.place(part, 1));
        let is_avoided =
            |part| model.avoid.contains(&part) && !self.start.into_iter().flat_map(placed).any(|own| own == part);
        let is_free = model.avoid.is_empty() || !placed(cell).any(is_avoided);
        model.fits(cell).filter(|_| is_free).or_else(|| (Some(cell) == self.start).then(cheapest))
    }

    fn crosses_edge(&self, from: P, to: P) -> bool {
        let (from, to) = (self.model.cell(from), self.model.cell(to));
        !self.model.barred.is_empty()
            && self.model.body(from).zip(self.model.body(to)).any(|(a, b)| self.model.is_barred(a, b))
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

    /// A line enters each hex in which it runs for any length, borders included, and passes from one to another
    /// where one ends and the other begins.
    fn hex_line(&self, from: P, to: P) -> Option<(f64, f64)> {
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
        let (mut dearest, mut extras) = (0f64, BTreeMap::new());
        for &(hex, (begins, _)) in entered.iter().filter(|(hex, _)| *hex != from) {
            let mut before = entered.iter().filter(|(_, (_, ends))| (ends - begins).abs() < 1e-6);
            before.all(|&(previous, _)| self.touch(previous, hex)).then_some(())?;
            dearest = dearest.max(self.terrain(hex)?);
            let extra = extras.entry((begins * 1e5).round() as i64).or_insert(0f64);
            *extra = extra.max(self.model.extra_at(hex));
        }
        Some((dearest, extras.values().sum()))
    }

    /// The dearest terrain that a straight line enters and the sum of its extra costs, if it is clear.
    pub fn line(&self, from: P, to: P) -> Option<(f64, f64)> {
        (!self.model.floors || from[2] == to[2]).then_some(())?;
        if let Moves::Hex(_) = self.model.moves {
            return self.hex_line(from, to);
        }
        let span = sub(to, from);
        let crossings = |length: i32| (0..length).map(move |border| (f64::from(border) + 0.5) / f64::from(length));
        let mut times: Vec<f64> = span.iter().flat_map(|a| crossings(a.abs())).collect();
        times.sort_by(f64::total_cmp);
        let (mut at, mut dearest, mut extra) = (from, 0f64, 0.0);
        for time in times {
            let next = [0, 1, 2].map(|axis| from[axis] + (f64::from(span[axis]) * (time + 1e-9)).round() as i32);
            if next != at {
                self.touch(at, next).then_some(())?;
                (at, dearest) = (next, dearest.max(self.terrain(next)?));
                extra += self.model.extra_at(self.model.cell(next));
            }
        }
        Some((dearest, extra))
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
            let extra = if a == b || model.extra.is_empty() { 0.0 } else { model.extra_at(b) };
            Some((to, cost + extra + if model.ruled && a != b { step_rule(a, b)? } else { 0.0 }))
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

/// What it takes to have reached a goal.
pub struct Reach<'a> {
    pub model: &'a Model,
    pub start: Option<P>,
    pub within: f64,
    pub in_sight: bool,
}

impl Reach<'_> {
    /// A distance to stop within is measured from each cell of the body.
    fn eyes(&self, position: P) -> impl Iterator<Item = P> {
        let (model, cell) = (self.model, self.model.cell(position));
        let parts: Vec<P> = if self.within > 0.0 { model.body(cell).collect() } else { vec![cell] };
        parts.into_iter().map(move |part| add(position, model.position(sub(part, cell))))
    }

    pub fn distance(&self, position: P, goal: P) -> f64 {
        self.eyes(position).map(|eye| self.model.distance(eye, self.model.position(goal))).fold(f64::INFINITY, f64::min)
    }

    pub fn has_reached(&self, position: P, goal: P) -> bool {
        let is_near = |&eye: &P| self.model.distance(eye, self.model.position(goal)) <= self.within + 1e-9;
        self.eyes(position).filter(is_near).any(|eye| !self.in_sight || self.sees(eye, goal))
    }

    fn sees(&self, eye: P, goal: P) -> bool {
        let mut model = Model { unit: Unit::Square(1), ..self.model.clone() };
        let (slot, target) = (model.slot(goal), model.position(goal));
        model.cells[slot] = Some(1.0);
        model.avoid.remove(&goal);
        let Some(eye) = model.place(eye, model.step.1) else { return false };
        let by_distance = |a: &P, b: &P| model.straight(eye, *a).total_cmp(&model.straight(eye, *b));
        let across_seams = model.laps().map(|lap| add(target, lap)).min_by(by_distance).unwrap();
        let walk = Walk { model: &model, start: self.start, goals: Vec::new() };
        walk.line(eye, target).or(walk.line(eye, across_seams)).is_some()
    }
}
