//! The `pathfinding` crate's A* on a flat grid, as a Rust game would otherwise use it.

use gridleap::{Map, Point};
use pathfinding::prelude::astar;

const STRAIGHT: u64 = 2378;
const DIAGONAL: u64 = 3363;

/// 8-way moves that avoid corners, over whole terrain costs of 1 or more.
pub struct Baseline {
    row: i32,
    /// With a wall, which is 0, all round.
    costs: Vec<u8>,
}

impl Baseline {
    pub fn new(map: &Map) -> Self {
        let [width, height, _] = map.size().map(|side| side as i32);
        let cost = |cell: Point| map.get(cell).ok().and_then(|cell| cell.cost()).map_or(0, |cost| cost as u8);
        Self { row: width + 2, costs: gridleap::Bounds::new((-1, -1), (width, height)).cells().map(cost).collect() }
    }

    pub fn cost(&self, start: Point, goal: Point) -> Option<f64> {
        let terrain = |x: i32, y: i32| u64::from(self.costs[((y + 1) * self.row + x + 1) as usize]);
        let successors = |&(x, y): &(i32, i32)| {
            let steps = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)].into_iter();
            let legal = move |&(dx, dy): &(i32, i32)| {
                [(x + dx, y + dy), (x + dx, y), (x, y + dy)].iter().all(|&(x, y)| terrain(x, y) > 0)
            };
            steps.filter(legal).map(move |(dx, dy)| {
                ((x + dx, y + dy), terrain(x + dx, y + dy) * if dx * dy == 0 { STRAIGHT } else { DIAGONAL })
            })
        };
        let octile = |&(x, y): &(i32, i32)| {
            let (dx, dy) = (u64::from(x.abs_diff(goal.x)), u64::from(y.abs_diff(goal.y)));
            dx.abs_diff(dy) * STRAIGHT + dx.min(dy) * DIAGONAL
        };
        let (_, cost) = astar(&(start.x, start.y), successors, octile, |&at| at == (goal.x, goal.y))?;
        Some(cost as f64 / STRAIGHT as f64)
    }
}
