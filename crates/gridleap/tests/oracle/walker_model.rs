//! The rules for a walker written out naively, cell by cell, sharing no code with the library.

use crate::generate::{chance, pick};
use crate::model::{P, add, block, length, step_rule, sub};
use fastrand::Rng;
use gridleap::{Action, Axis, Corners, Map, Movement, Profile, Up, Walker};
use std::collections::{BTreeMap, BTreeSet};

pub const LADDER: u8 = 1;
/// The factor of each kind.
pub const FACTORS: [Option<f64>; 4] = [Some(1.0), Some(1.0), Some(2.5), None];

#[derive(Clone, Debug)]
pub struct Land {
    pub dimensions: usize,
    pub origin: P,
    pub size: P,
    pub up: P,
    pub walker: Walker,
    pub diagonals: bool,
    pub corners: Corners,
    /// Each cell's cost unless it is a wall, and its kind.
    pub cells: BTreeMap<P, (Option<f64>, u8)>,
    pub has_terrain: bool,
    pub wrap: [bool; 3],
    pub portals: BTreeMap<(P, P), f64>,
    pub avoid: BTreeSet<P>,
    pub extra: BTreeMap<P, f64>,
    pub ruled: bool,
}

fn times(a: P, factor: i32) -> P {
    a.map(|a| a * factor)
}

impl Land {
    pub fn any(rng: &mut Rng) -> Self {
        let dimensions = pick(rng, &[2, 3, 3]);
        let ups = [
            (Up::X, 0, 1),
            (Up::MinusX, 0, -1),
            (Up::Y, 1, 1),
            (Up::MinusY, 1, -1),
            (Up::Z, 2, 1),
            (Up::MinusZ, 2, -1),
        ];
        let (named, vertical, sign) = pick(rng, &ups[..2 * dimensions]);
        let across = if dimensions == 2 { 40 } else { 9 };
        let size = [0, 1, 2]
            .map(|axis| if axis < dimensions { rng.i32(2..if axis == vertical { 11 } else { across }) } else { 1 });
        let (height, climb, drop, gap) =
            (rng.u32(1..4), rng.u32(..4), pick(rng, &[0, 1, 3, 3, 20]), pick(rng, &[0, 0, 1, 3]));
        let ladders = if chance(rng, 50) { vec![LADDER] } else { vec![] };
        let wraps = chance(rng, 20);
        let mut land = Self {
            dimensions,
            // Tiles and chunks meet near these.
            origin: [0, 1, 2].map(|axis| if axis < dimensions { rng.i32(-14..3) } else { 0 }),
            size,
            up: [0, 1, 2].map(|axis| if axis == vertical { sign } else { 0 }),
            walker: Walker { height, climb, drop, gap, up: Some(named), ladders },
            diagonals: chance(rng, 60),
            corners: pick(rng, &[Corners::Avoid, Corners::Avoid, Corners::Avoid, Corners::Cut, Corners::Tunnel]),
            cells: BTreeMap::new(),
            has_terrain: chance(rng, 40),
            wrap: [0, 1, 2].map(|axis| wraps && axis != vertical && axis < dimensions && rng.bool()),
            portals: BTreeMap::new(),
            avoid: BTreeSet::new(),
            extra: BTreeMap::new(),
            ruled: false,
        };
        let clutter = pick(rng, &[3, 12, 25]);
        for cell in block(land.origin, size) {
            let is_floor = land.place(sub(cell, land.up)).is_none();
            let contents = land.random_contents(rng, if is_floor { 90 } else { clutter });
            land.cells.insert(cell, contents);
        }
        for _ in 0..pick(rng, &[0, 0, 0, 1, 5]) {
            let (from, to) = (land.random_end(rng), land.random_end(rng));
            land.portals.extend((from != to).then(|| ((from, to), pick(rng, &[0.5, 1.0, 6.0]))));
        }
        land
    }

    pub fn random_contents(&self, rng: &mut Rng, percent_walls: u32) -> (Option<f64>, u8) {
        let cost = if self.has_terrain { pick(rng, &[1.0, 1.0, 1.0, 0.5, 4.0]) } else { 1.0 };
        let kind = if chance(rng, 12) { pick(rng, &[LADDER, LADDER, 3, 2 * u8::from(self.has_terrain)]) } else { 0 };
        ((!chance(rng, percent_walls)).then_some(cost), kind)
    }

    pub fn random_cell(&self, rng: &mut Rng) -> P {
        add(self.origin, self.size.map(|side| rng.i32(0..side)))
    }

    /// Mostly a place to stand.
    pub fn random_end(&self, rng: &mut Rng) -> P {
        (0..40).map(|_| self.random_cell(rng)).find(|&cell| self.stands(cell)).unwrap_or_else(|| self.random_cell(rng))
    }

    pub fn movement(&self) -> Movement {
        if self.diagonals { Movement::eight() } else { Movement::four() }
            .corners(self.corners)
            .walker(self.walker.clone())
    }

    pub fn map(&self) -> (Map, Profile) {
        let size = self.size.map(i32::unsigned_abs);
        let axes: Vec<_> = [Axis::X, Axis::Y, Axis::Z].into_iter().filter(|&axis| self.wrap[axis as usize]).collect();
        let mut map =
            Map::open(&size[..self.dimensions]).unwrap().with_origin(self.origin).unwrap().with_wrap(&axes).unwrap();
        for (&cell, &(cost, kind)) in &self.cells {
            map.set(cell, cost).and(map.set_kind(cell, kind)).unwrap();
        }
        self.portals.iter().for_each(|(&(from, to), &cost)| map.add_portal(from, to, cost).unwrap());
        let profile = map.profile().with_movement(self.movement()).unwrap();
        (map, (0..).zip(FACTORS).fold(profile, |profile, (kind, factor)| profile.with_kind_cost(kind, factor).unwrap()))
    }

    fn place(&self, cell: P) -> Option<P> {
        let wrapped = |axis: usize| self.origin[axis] + (cell[axis] - self.origin[axis]).rem_euclid(self.size[axis]);
        (0..3).all(|axis| self.wrap[axis] || wrapped(axis) == cell[axis]).then(|| [0, 1, 2].map(wrapped))
    }

    pub fn above(&self, cell: P, levels: i32) -> P {
        add(cell, times(self.up, levels))
    }

    pub fn cost(&self, cell: P) -> Option<f64> {
        let cell = self.place(cell).filter(|cell| !self.avoid.contains(cell))?;
        let (cost, kind) = self.cells[&cell];
        Some(cost? * FACTORS[usize::from(kind)]?)
    }

    /// To avoid a cell does not make it solid.
    fn is_solid(&self, cell: P) -> bool {
        let contents = self.place(cell).map(|cell| self.cells[&cell]);
        contents.is_some_and(|(cost, kind)| cost.is_none() || FACTORS[usize::from(kind)].is_none())
    }

    fn body_is_clear(&self, feet: P) -> bool {
        let is_sky =
            |cell: P| self.place(cell).is_none() && (1..40).any(|down| self.place(self.above(cell, -down)).is_some());
        (0..self.walker.height as i32)
            .map(|level| self.above(feet, level))
            .all(|cell| self.cost(cell).is_some() || is_sky(cell))
    }

    fn is_ladder(&self, cell: P) -> bool {
        self.walker.ladders.contains(&self.cells[&cell].1)
    }

    pub fn stands(&self, feet: P) -> bool {
        self.body_is_clear(feet) && (self.is_ladder(feet) || self.is_solid(self.above(feet, -1)))
    }

    /// Every legal move, with its cost and action.
    pub fn moves(&self, from: P) -> Vec<(P, f64, Action)> {
        let Walker { climb, drop, gap, .. } = self.walker;
        let is_level = |side: &P| (0..3).all(|axis| side[axis] == 0 || self.up[axis] == 0 && axis < self.dimensions);
        let sides: Vec<P> = block([-1; 3], [3; 3]).filter(is_level).filter(|&side| length(side) == 1.0).collect();
        let mut clear = Vec::new();
        for (&side, span) in sides.iter().flat_map(|side| (1..=gap as i32 + 1).map(move |span| (side, span))) {
            for rise in -(drop as i32)..=climb as i32 {
                let (top, column) = (rise.max(0) + i32::from(span > 1), |number| add(from, times(side, number)));
                // The start counts as open, so only the cells that the head rises into matter there.
                let head = |level: i32| self.above(from, level + self.walker.height as i32 - 1);
                let rises =
                    (1..=top).all(|level| self.place(head(level)).is_none() || self.cost(head(level)).is_some());
                let mut passed = (1..=span).map(|number| (number, top)).chain((rise..top).map(|level| (span, level)));
                if rises && passed.all(|(number, level)| self.body_is_clear(self.above(column(number), level))) {
                    let action = [Action::Drop, Action::Step, Action::Climb][(rise.signum() + 1) as usize];
                    clear.push((self.above(column(span), rise), if span > 1 { Action::Jump } else { action }));
                }
            }
        }
        for (&a, &b) in sides.iter().flat_map(|a| sides.iter().map(move |b| (a, b))).filter(|(a, b)| a < b) {
            let flanks = [a, b].into_iter().filter(|&flank| self.body_is_clear(add(from, flank))).count();
            if self.diagonals && add(a, b) != [0; 3] && flanks >= 2 - self.corners as usize {
                clear.push((add(from, add(a, b)), Action::Step));
            }
        }
        if self.is_ladder(from) {
            clear.extend([(self.above(from, 1), Action::Climb), (self.above(from, -1), Action::Drop)]);
        }
        let walked = clear.into_iter().filter_map(|(end, action)| {
            let to = self.place(end)?;
            Some((to, length(sub(end, from)) * self.cost(to)?, if to == end { action } else { Action::Wrap }))
        });
        let ported =
            self.portals.iter().filter(|(ends, _)| ends.0 == from).map(|(ends, &cost)| (ends.1, cost, Action::Portal));
        let priced = |(to, cost, action): (P, f64, Action)| {
            let ruled = if self.ruled { step_rule(from, to)? } else { 0.0 };
            Some((to, cost + ruled + self.extra.get(&to).unwrap_or(&0.0), action))
        };
        walked.chain(ported).filter(|step| self.stands(step.0)).filter_map(priced).collect()
    }

    /// The least cost from a start to each place that it leads to.
    pub fn costs_from(&self, start: P) -> BTreeMap<P, f64> {
        let (mut settled, mut open) = (BTreeMap::new(), vec![(start, 0.0f64)]);
        while let Some(least) = (0..open.len()).min_by(|&a, &b| open[a].1.total_cmp(&open[b].1)) {
            let (at, cost) = open.swap_remove(least);
            settled.insert(at, cost);
            open.extend(self.moves(at).into_iter().map(|(to, step, _)| (to, cost + step)));
            open.retain(|(cell, _)| !settled.contains_key(cell));
        }
        settled
    }

    pub fn distance(&self, a: P, b: P) -> f64 {
        let apart = |axis: usize| (a[axis] - b[axis]).abs();
        length(
            [0, 1, 2]
                .map(|axis| if self.wrap[axis] { apart(axis).min(self.size[axis] - apart(axis)) } else { apart(axis) }),
        )
    }
}
