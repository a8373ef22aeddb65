//! Random worlds, each kept both as the checker's and as a map.

use crate::checker::{Cell, Kind, Moves, World};
use fastrand::Rng;
use gridleap::{Axis, Corners, Edge, Footprint, HexLayout, Map, Movement, Profile};

const WATER: u8 = 1;

pub struct Case {
    pub rng: Rng,
    pub world: World,
    pub map: Map,
    pub moves: Moves,
    /// How many sorts of edit it uses. Many cases keep to walls, which the quickest tables serve.
    variety: u8,
}

/// The seeds of a test's cases. `GRIDLEAP_EFFORT` multiplies their number.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("GRIDLEAP_EFFORT").map_or(1, |effort| effort.parse().expect("the effort is a number"))
}

fn movement(moves: Moves) -> Movement {
    match moves {
        Moves::Four => Movement::four(),
        Moves::Eight(flanks) => Movement::eight().corners([Corners::Tunnel, Corners::Cut, Corners::Avoid][flanks]),
        Moves::Hex => Movement::hex(HexLayout::OddR),
    }
}

impl Case {
    /// A world whose sides are about as long as this at most.
    pub fn new(seed: u64, side: i32) -> Self {
        let mut rng = Rng::with_seed(seed);
        let moves =
            [Moves::Four, Moves::Four, Moves::Eight(2), Moves::Eight(rng.usize(..3)), Moves::Hex][rng.usize(..5)];
        let size = [rng.i32(3..=side), rng.i32(2..=side / 2) * 2, 1 + i32::from(side > 5 && rng.u8(..4) == 0)];
        let world = World { size, wraps: size[0] > 4 && rng.u8(..6) == 0, ..World::default() };
        let map = Map::open(&size.map(|side| side as u32)[..size[2] as usize + 1]).unwrap();
        let axes = [Axis::X, Axis::Y];
        let map = map.with_movement(movement(moves)).unwrap().with_wrap(&axes[..2 * usize::from(world.wraps)]).unwrap();
        let mut case = Self { variety: rng.u8(1..=6), rng, world, map, moves };
        (0..case.rng.i32(0..size[0] * size[1] * size[2] * 2 / 3)).for_each(|_| case.edit());
        case
    }

    pub fn cell(&mut self) -> Cell {
        self.world.size.map(|side| self.rng.i32(0..side))
    }

    pub fn edit(&mut self) {
        let (cell, other, flip) = (self.cell(), self.cell(), self.rng.bool());
        let (world, map) = (&mut self.world, &mut self.map);
        let beside = world.shifted(self.moves, cell, if flip { [1, 0] } else { [0, 1] });
        match if self.rng.bool() { 0 } else { self.rng.u8(..self.variety) } {
            1 if cell != other && self.rng.u8(..4) == 0 => {
                for (from, to) in
                    [(cell, other), (other, cell)].into_iter().take(if self.variety > 4 && flip { 1 } else { 2 })
                {
                    map.add_portal(from, to, if self.variety > 3 { 2.5 } else { 1.0 }).unwrap();
                    world.portals.insert((from, to));
                }
            }
            2 => {
                map.set_kind(cell, WATER).unwrap();
                world.water.insert(cell);
            }
            3 => {
                map.set(cell, [0.01, 0.5, 3.0, 10_000.0][self.rng.usize(..4)]).unwrap();
                world.walls.remove(&cell);
            }
            4 if self.moves == Moves::Four && world.is_inside(beside) => {
                let is_wall = self.rng.bool() || world.barred.contains(&(cell, beside));
                map.set_edge(cell, beside, if is_wall { Edge::Wall } else { Edge::OneWay }).unwrap();
                world.barred.extend([(beside, cell), (cell, beside)].into_iter().take(1 + usize::from(is_wall)));
            }
            5 if let Some((from, to)) = world.portals.pop_first() => map.remove_portal(from, to).unwrap(),
            _ => {
                map.set_open(cell, flip).unwrap();
                _ = if flip { world.walls.remove(&cell) } else { world.walls.insert(cell) };
            }
        }
    }

    /// A kind of unit, and the profile for it.
    pub fn kind(&mut self, may_be_large: bool) -> (Kind, Profile) {
        let bodies: [&[[i32; 2]]; 5] = [
            &[[0, 0]],
            &[[0, 0], [1, 0], [0, 1], [1, 1]],
            &[[0, 0], [1, 0], [2, 0]],
            &[[0, 0], [-1, 0], [0, 1]],
            &[[-1, 0], [1, 0]],
        ];
        let body = bodies[if may_be_large { self.rng.usize(..5) } else { 0 }].to_vec();
        let is_slower = matches!(self.moves, Moves::Eight(_)) && self.rng.u8(..4) == 0;
        let kind = Kind { moves: if is_slower { Moves::Four } else { self.moves }, body, swims: self.rng.bool() };
        let profile = self.map.profile().with_movement(movement(kind.moves)).unwrap();
        let profile = profile.with_footprint(Footprint::cells(kind.body.clone())).unwrap();
        let profile = profile.with_kind_cost(WATER, kind.swims.then_some(1.0)).unwrap();
        (kind, profile)
    }

    /// Up to `count` of these positions, at which the units fit without overlapping.
    pub fn spread(&mut self, kind: &Kind, mut cells: Vec<Cell>, count: usize) -> Vec<Cell> {
        let mut taken = vec![];
        self.rng.shuffle(&mut cells);
        cells.retain(|&at| {
            let cover = self.world.cover(kind, at);
            let is_free = self.world.fits(kind, at) && !cover.iter().any(|cell| taken.contains(cell));
            taken.extend(cover.into_iter().filter(|_| is_free));
            is_free
        });
        cells.truncate(count);
        cells
    }

    /// Starts and goals in the region of a random position.
    pub fn ends(&mut self, kind: &Kind, count: impl FnOnce(usize) -> usize) -> [Vec<Cell>; 2] {
        let origin = self.spread(kind, self.world.cells(), 1);
        let region: Vec<Cell> = origin.iter().flat_map(|&at| self.world.ticks_from(kind, at).into_keys()).collect();
        let count = count(region.len());
        let [mut starts, mut goals] = [0; 2].map(|_| self.spread(kind, region.clone(), count));
        starts.truncate(goals.len());
        goals.truncate(starts.len());
        [starts, goals]
    }
}
