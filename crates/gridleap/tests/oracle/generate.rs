//! Random models, and the library's maps for them.

use crate::model::*;
use fastrand::Rng;
use gridleap::{
    Axis, CellSet, Corners, Edge, ExtraCosts, Footprint, HexLayout, Map, Movement, Offset, Point, Scene, Spread, World,
};

pub fn chance(rng: &mut Rng, percent: u32) -> bool {
    rng.u32(..100) < percent
}

pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

impl Model {
    /// Squares with built-in moves and nothing else.
    pub fn plain(rng: &mut Rng, size: P) -> Self {
        let mut model = Self {
            dimensions: 2,
            origin: [0; 3],
            size,
            cells: Vec::new(),
            moves: Moves::Touching(if chance(rng, 30) { 1 } else { 2 }),
            corner: pick(rng, &[Corner::Avoid, Corner::Avoid, Corner::Cut, Corner::Tunnel]),
            step_costs: chance(rng, 30).then(|| pick(rng, &[(10.0, 14.0), (1.0, 1.0), (1.0, 2.0), (0.3, 0.5)])),
            step: (1, 1),
            wrap: [false; 3],
            barred: Default::default(),
            portals: Default::default(),
            floors: false,
            unit: Unit::Square(1),
            avoid: Default::default(),
            extra: Default::default(),
            marked: Default::default(),
            ruled: false,
        };
        if chance(rng, 40) {
            model.origin = [rng.i32(-70..70), rng.i32(-70..70), 0];
        }
        model.scatter_walls(rng);
        model
    }

    /// Any combination of shapes and rules.
    pub fn any(rng: &mut Rng) -> Self {
        let flat = [rng.i32(1..18), rng.i32(1..18), 1];
        let mut model = Self::plain(rng, flat);
        if chance(rng, 25) {
            (model.dimensions, model.size) = (3, [rng.i32(1..7), rng.i32(1..11), rng.i32(1..11)]);
            (model.moves, model.origin[2]) = (Moves::Touching(rng.usize(1..=3)), rng.i32(-3..3));
            model.scatter_walls(rng);
        } else if chance(rng, 25) {
            model.moves = Moves::Hex(pick(rng, &[Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ, Hex::Axial]));
        } else if chance(rng, 12) {
            model.moves = Moves::Staggered(pick(rng, &[Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ]), chance(rng, 70));
        }
        if model.dimensions == 2 && chance(rng, 15) {
            (model.dimensions, model.floors, model.origin[2]) = (3, true, rng.i32(-3..3));
            model.size = [rng.i32(5..13), rng.i32(5..13), rng.i32(1..4)];
            model.scatter_walls(rng);
        }
        if chance(rng, 20) {
            let lists = if chance(rng, 25) { 3 } else { 1 };
            (model.moves, model.step_costs) =
                (Moves::Lists((0..lists).map(|_| model.random_steps(rng)).collect()), None);
        } else if chance(rng, 8) {
            model.step_costs = Some(pick(rng, &[(1.0, 3.0), (5.0, 2.0), (0.01, 10_000.0)]));
        }
        let hex = matches!(model.moves, Moves::Hex(_) | Moves::Staggered(..));
        if chance(rng, 12) && !hex && model.cells.len() < 150 {
            let long = matches!(model.moves, Moves::Touching(_)) && chance(rng, 50);
            model.step = if long { pick(rng, &[(2, 1), (5, 1), (3, 2), (2, 3)]) } else { (1, 2) };
        }
        if chance(rng, 15) && model.step.0 == 1 {
            // Edges across a seam are ambiguous below three cells, and hexes need an even stagger.
            model.wrap = [0, 1, 2].map(|axis| {
                axis < model.axes() && model.size[axis] > 2 && (!hex || model.size[axis] % 2 == 0) && chance(rng, 70)
            });
        }
        if chance(rng, 30) {
            model.lay_terrain(rng);
        }
        if chance(rng, 25) {
            (0..rng.usize(1..=model.cells.len())).for_each(|_| _ = model.random_edge(rng));
        }
        if chance(rng, 20) {
            (0..pick(rng, &[1, 2, 3, 5, 90])).for_each(|_| _ = model.random_portal(rng));
        }
        if model.floors {
            (0..rng.usize(..5)).for_each(|_| model.random_stairs(rng));
        }
        if chance(rng, 20) && !matches!(model.moves, Moves::Staggered(..)) {
            model.unit = model.random_unit(rng);
            model.cells.iter_mut().filter(|cell| cell.is_none() && chance(rng, 70)).for_each(|cell| *cell = Some(1.0));
        }
        model.ruled = chance(rng, 10);
        if chance(rng, 30) {
            model.random_overlay(rng);
        }
        if chance(rng, 10) {
            model.marked = (0..rng.usize(..4)).map(|_| model.random_cell(rng)).collect();
        }
        model
    }

    pub fn random_unit(&self, rng: &mut Rng) -> Unit {
        let mut offset = |low, high| [0, 1, 2].map(|axis| if axis < self.axes() { rng.i32(low..=high) } else { 0 });
        let (size, mut offsets) = (add(offset(0, 2), [1; 3]), vec![offset(-1, 1), offset(-2, 2), offset(0, 1), [0; 3]]);
        offsets.truncate(rng.usize(2..=5));
        match rng.u32(..if matches!(self.moves, Moves::Hex(_)) { 1 } else { 3 }) {
            0 => Unit::Offsets(offsets),
            1 => Unit::Box(size),
            _ => Unit::Square(rng.i32(2..4)),
        }
    }

    /// Cells to avoid and extra costs, from a few to a fifth of the map.
    pub fn random_overlay(&mut self, rng: &mut Rng) {
        let counts = [0, 1, 3, 12, self.cells.len() / 30, self.cells.len() / 5];
        self.avoid = (0..pick(rng, &counts)).map(|_| self.random_cell(rng)).collect();
        let count = if chance(rng, 50) { 0 } else { pick(rng, &counts) };
        self.extra = (0..count).map(|_| (self.random_cell(rng), pick(rng, &[0.0, 0.3, 2.0, 50.0]))).collect();
    }

    /// A pair of portals from one floor straight to another.
    pub fn random_stairs(&mut self, rng: &mut Rng) {
        let (a, cost) = (self.random_end(rng), pick(rng, &[1.0, 4.0]));
        let b = [a[0], a[1], self.random_cell(rng)[2]];
        self.portals.extend([((a, b), cost), ((b, a), cost)].into_iter().filter(|_| a != b));
    }

    pub fn scatter_walls(&mut self, rng: &mut Rng) {
        let density = pick(rng, &[0, 1, 3, 10, 20, 30, 40, 55]);
        self.cells = self.all_cells().map(|_| (!chance(rng, density)).then_some(1.0)).collect();
        for _ in 0..rng.usize(..6) {
            self.paint_box(rng, None);
        }
    }

    pub fn lay_terrain(&mut self, rng: &mut Rng) {
        let costs = pick(rng, &[&[0.5, 1.0, 2.0, 3.0][..], &[0.01, 1.0, 10_000.0], &[2.0, 2.1, 7.3], &[1.0, 4.0]]);
        if chance(rng, 50) {
            self.cells.iter_mut().flatten().for_each(|cost| *cost = pick(rng, costs));
        }
        for _ in 0..rng.usize(1..6) {
            let cost = pick(rng, costs);
            self.paint_box(rng, Some(cost));
        }
    }

    /// Fills a random box, and returns its corners.
    pub fn paint_box(&mut self, rng: &mut Rng, value: Option<f64>) -> (P, P) {
        let min = self.random_cell(rng);
        let room = sub(add(self.origin, self.size), min);
        let size = room.map(|room| if chance(rng, 45) { 1 } else { rng.i32(1..=room) });
        for cell in block(min, size) {
            let slot = self.slot(cell);
            self.cells[slot] = value;
        }
        (min, add(min, size.map(|a| a - 1)))
    }

    fn random_steps(&self, rng: &mut Rng) -> Vec<Step> {
        let reach = pick(rng, &[1, 2, 2, 4]);
        let mut steps = Vec::new();
        while steps.is_empty() || chance(rng, 85) {
            let delta = [0, 1, 2].map(|axis| if axis < self.axes() { rng.i32(-reach..=reach) } else { 0 });
            let (cost, leap) = (chance(rng, 30).then(|| 0.05 + 5.0 * rng.f64()), chance(rng, 40));
            steps.extend((delta != [0; 3]).then_some(Step { delta, cost, leap }));
        }
        steps
    }

    pub fn random_cell(&self, rng: &mut Rng) -> P {
        add(self.origin, self.size.map(|side| rng.i32(0..side)))
    }

    /// Mostly one where the unit fits.
    pub fn random_end(&self, rng: &mut Rng) -> P {
        let tries = (0..3).map(|_| self.random_cell(rng)).collect::<Vec<_>>();
        tries.iter().copied().find(|&cell| self.fits(cell).is_some()).unwrap_or(tries[0])
    }

    pub fn random_edge(&mut self, rng: &mut Rng) -> Option<(P, P, Edge)> {
        let a = Some(self.random_cell(rng)).filter(|_| !matches!(self.moves, Moves::Staggered(..)))?;
        let sides: Vec<P> = block(add(a, [-1; 3]), [3; 3])
            .filter(|&b| b != a && self.straight(a, b) < 1.01 && (!self.floors || a[2] == b[2]))
            .collect();
        let b = self.place(pick(rng, &sides), 1).filter(|&b| b != a)?;
        // Whether a model has any one-way edge decides which engines serve it.
        let edge = pick(
            rng,
            &[Edge::Wall, Edge::Wall, Edge::Open, if self.size[0] % 2 == 0 { Edge::OneWay } else { Edge::Wall }],
        );
        for (pair, barred) in [((a, b), edge == Edge::Wall), ((b, a), edge != Edge::Open)] {
            if barred {
                self.barred.insert(pair)
            } else {
                self.barred.remove(&pair)
            };
        }
        Some((a, b, edge))
    }

    /// The portals that it added, one or a pair.
    pub fn random_portal(&mut self, rng: &mut Rng) -> Vec<(P, P, f64)> {
        let (a, b, cost) = (self.random_end(rng), self.random_end(rng), pick(rng, &[0.01, 1.0, 2.5, 30.0]));
        let cost = cost * self.step_costs.map_or(1.0, |costs| costs.0.max(1.0));
        let ways = if a == b { 0 } else { 1 + self.size[0] as usize % 2 };
        let added = [(a, b, cost), (b, a, cost)][..ways].to_vec();
        self.portals.extend(added.iter().map(|&(from, to, cost)| ((from, to), cost)));
        added
    }

    pub fn movement(&self) -> Movement {
        let offset = |step: &Step| {
            let [x, y, z] = step.delta;
            let offset = if self.axes() == 3 { Offset::from((x, y, z)) } else { Offset::from((x, y)) };
            let offset = step.cost.map_or(offset, |cost| offset.cost(cost));
            if step.leap { offset.leap() } else { offset }
        };
        let layout = |hex: Hex| {
            use HexLayout::*;
            [OddR, EvenR, OddQ, EvenQ, Axial][hex as usize]
        };
        let movement = match (&self.moves, self.axes()) {
            (Moves::Touching(1), 2) => Movement::four(),
            (Moves::Touching(_), 2) => Movement::eight(),
            (Moves::Touching(axes), _) => [Movement::six, Movement::eighteen, Movement::twenty_six][axes - 1](),
            (&Moves::Hex(hex), _) => Movement::hex(layout(hex)),
            (&Moves::Staggered(hex, diagonals), _) => Movement::staggered(layout(hex), diagonals),
            (Moves::Lists(lists), _) if lists.len() == 1 => Movement::offsets(lists[0].iter().map(offset)),
            (Moves::Lists(lists), _) => Movement::per_cell(lists.iter().map(|list| list.iter().map(offset))),
        };
        let movement = movement.corners([Corners::Avoid, Corners::Cut, Corners::Tunnel][self.corner as usize]);
        let movement = movement.step_size(f64::from(self.step.0) / f64::from(self.step.1));
        self.step_costs.map_or(movement.clone(), |(straight, diagonal)| movement.step_costs(straight, diagonal))
    }

    pub fn footprint(&self) -> Footprint {
        match self.unit {
            Unit::Square(side) => Footprint::square(side as u32),
            Unit::Box([x, y, z]) => Footprint::cuboid(x as u32, y as u32, z as u32),
            Unit::Offsets(ref offsets) => Footprint::cells(offsets.clone()),
        }
    }

    pub fn extra_costs(&self) -> ExtraCosts {
        ExtraCosts::new(self.extra.clone()).unwrap()
    }

    /// A spread for the model's unit and overlay.
    pub fn spread(&self, spread: Spread) -> Spread {
        spread.footprint(self.footprint()).avoid(CellSet::from_iter(self.avoid.clone())).extra_costs(self.extra_costs())
    }

    pub fn map(&self) -> Map {
        let size = self.size.map(|side| side as u32);
        let map = Map::from_fn(&size[..self.dimensions], |cell| self.cells[self.slot(add(cell.into(), self.origin))]);
        let axes: Vec<Axis> =
            [Axis::X, Axis::Y, Axis::Z].into_iter().filter(|&axis| self.wrap[axis as usize]).collect();
        let map = map.and_then(|map| map.with_origin(self.origin)?.with_movement(self.movement())?.with_wrap(&axes));
        let mut map = map.unwrap();
        for &(from, to) in &self.barred {
            map.set_edge(to, from, if self.barred.contains(&(to, from)) { Edge::Wall } else { Edge::OneWay }).unwrap();
        }
        for (&(from, to), &cost) in &self.portals {
            map.add_portal(from, to, cost).unwrap();
        }
        map
    }

    /// The same cells as a world, where a world can express the model.
    pub fn world(&self) -> Option<World> {
        let cheapest = self.cells.iter().flatten().copied().reduce(f64::min).unwrap_or(1.0);
        let last = add(self.origin, self.size.map(|side| side - 1));
        let world =
            World::new(self.movement()).and_then(|world| world.with_bounds(self.origin, last)?.with_cheapest(cheapest));
        (!self.floors && self.barred.is_empty() && self.portals.is_empty() && self.wrap == [false; 3])
            .then(|| world.unwrap())
    }

    pub fn with_callbacks<'a>(&'a self, mut scene: Scene<'a>) -> Scene<'a> {
        if let Moves::Lists(lists) = &self.moves
            && lists.len() > 1
        {
            scene = scene.choose_moves(|cell: Point| list_number(cell.into(), lists.len()));
        }
        if !self.marked.is_empty() {
            scene = scene.goal(|cell: Point| self.marked.contains(&P::from(cell)));
        }
        if self.ruled { scene.step_rule(|from: Point, to: Point| step_rule(from.into(), to.into())) } else { scene }
    }
}

pub fn world_scene<'a>(model: &'a Model, world: &'a World) -> Scene<'a> {
    model.with_callbacks(world.cells(|cell: Point| model.cells[model.slot(cell.into())]))
}

/// Makes one random edit to both the model and its map. `terrain` has the costs other than 1 to write.
pub fn edit(rng: &mut Rng, model: &mut Model, map: &mut Map, links: bool, terrain: Option<[f64; 2]>) {
    let values = terrain.map_or([None, Some(1.0), Some(1.0), None], |[a, b]| [None, Some(1.0), Some(a), Some(b)]);
    match rng.u32(..if links { 7 } else { 4 }) {
        0 => {
            let value = pick(rng, &values);
            let (min, max) = model.paint_box(rng, value);
            map.fill(max, min, value).unwrap();
        }
        1 => {
            let (min, max) = model.paint_box(rng, None);
            let paint = |cell: Point| {
                let slot = model.slot(cell.into());
                model.cells[slot] = if chance(rng, 70) { Some(1.0) } else { pick(rng, &values) };
                model.cells[slot]
            };
            map.paint(min, max, paint).unwrap();
        }
        2 | 3 => {
            let cell = model.random_cell(rng);
            let slot = model.slot(cell);
            model.cells[slot] = pick(rng, &values);
            map.set(cell, model.cells[slot]).unwrap();
        }
        // An edge across a seam is ambiguous below three cells.
        4 if (0..3).any(|axis| model.wrap[axis] && model.size[axis] < 3) => {}
        4 => model.random_edge(rng).into_iter().for_each(|(a, b, edge)| map.set_edge(a, b, edge).unwrap()),
        5 => model.random_portal(rng).into_iter().for_each(|(a, b, cost)| map.add_portal(a, b, cost).unwrap()),
        _ => model.portals.pop_first().into_iter().for_each(|((a, b), _)| map.remove_portal(a, b).unwrap()),
    }
}

/// Runs a property on seeded random numbers, `GRIDLEAP_EFFORT` times as often if that is set.
pub fn for_seeds(count: u64, property: impl Fn(&mut Rng)) {
    struct NameOnPanic(u64);
    impl Drop for NameOnPanic {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("failed at seed {}", self.0);
            }
        }
    }
    let effort = std::env::var("GRIDLEAP_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    for seed in 0..count * effort {
        let _name = NameOnPanic(seed);
        property(&mut Rng::with_seed(seed));
    }
}
