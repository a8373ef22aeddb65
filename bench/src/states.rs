//! Turns and rounds, beside the `pathfinding` crate's A* over the same states.

use crate::maps::{Case, hills};
use crate::report::{Goal, Report};
use anyhow::{Result, ensure};
use fastrand::Rng;
use gridleap::*;
use pathfinding::prelude::astar;

/// In the order of their angles, which are in units of turning.
const EIGHT: [(i32, i32); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
const AXIAL: [(i32, i32); 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];
/// Whole costs, as games that count points have.
const STRAIGHT: u32 = 10;
const DIAGONAL: u32 = 14;

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Eight,
    Four,
    Hexes,
}

/// A map as the baseline reads it.
struct Board {
    shape: Shape,
    row: i32,
    /// With a wall, which is 0, all round.
    costs: Vec<u8>,
    /// Each move's angle, offset and cost.
    moves: Vec<(u8, (i32, i32), u32)>,
}

impl Board {
    fn new(map: &Map, shape: Shape) -> Self {
        let [width, height, _] = map.size().map(|side| side as i32);
        let cost = |cell: Point| map.get(cell).ok().and_then(|cell| cell.cost()).map_or(0, |cost| cost as u8);
        let offsets = (0..).zip(if shape == Shape::Hexes { &AXIAL[..] } else { &EIGHT });
        let priced = |(angle, &offset)| (angle, offset, if shape == Shape::Eight && angle % 2 == 1 { DIAGONAL } else { STRAIGHT });
        let moves = offsets.step_by(if shape == Shape::Four { 2 } else { 1 }).map(priced).collect();
        Self { shape, row: width + 2, costs: Bounds::new((-1, -1), (width, height)).cells().map(cost).collect(), moves }
    }

    /// The legal steps from a cell, with their angles and costs.
    fn steps(&self, (x, y): (i32, i32)) -> impl Iterator<Item = ((i32, i32), u8, u32)> {
        let terrain = |x: i32, y: i32| u32::from(self.costs[((y + 1) * self.row + x + 1) as usize]);
        self.moves.iter().filter_map(move |&(angle, (dx, dy), cost)| {
            let is_clear = cost == STRAIGHT || terrain(x + dx, y) > 0 && terrain(x, y + dy) > 0;
            (is_clear && terrain(x + dx, y + dy) > 0).then(|| ((x + dx, y + dy), angle, cost * terrain(x + dx, y + dy)))
        })
    }

    fn estimate(&self, (x, y): (i32, i32), goal: Point) -> u32 {
        let (dx, dy) = (x.abs_diff(goal.x), y.abs_diff(goal.y));
        match self.shape {
            Shape::Eight => dx.abs_diff(dy) * STRAIGHT + dx.min(dy) * DIAGONAL,
            Shape::Four => (dx + dy) * STRAIGHT,
            Shape::Hexes => dx.max(dy).max((x + y).abs_diff(goal.x + goal.y)) * STRAIGHT,
        }
    }

    /// The least cost over the states that `after` leads through, which adds to each step's cost.
    fn search<S: Copy + Eq + std::hash::Hash>(
        &self,
        query: &Query,
        first: S,
        after: impl Fn(S, u8, u32) -> Option<(S, u32)> + Copy,
    ) -> Option<u32> {
        let (start, goal) = (query.start(), query.goals()[0]);
        let successors = |&(cell, state): &(_, S)| {
            self.steps(cell).filter_map(move |(to, angle, cost)| after(state, angle, cost).map(|(state, cost)| ((to, state), cost)))
        };
        let found = astar(&((start.x, start.y), first), successors, |at| self.estimate(at.0, goal), |at| at.0 == (goal.x, goal.y));
        found.map(|(_, cost)| cost)
    }

    /// The state is the heading, which begins along x.
    fn turning(&self, query: &Query, turn_cost: u32) -> Option<u32> {
        let circle = if self.shape == Shape::Hexes { 6 } else { 8 };
        let turn = |a: u8, b: u8| u32::from(a.abs_diff(b).min(circle - a.abs_diff(b)));
        self.search(query, 0, |heading, angle, cost| Some((angle, cost + turn_cost * turn(heading, angle))))
    }

    /// The state is the points that are left, and the cost counts those that are lost.
    fn rounds(&self, query: &Query, points: u32) -> Option<u32> {
        let after = |left: u32, _, cost| match left.checked_sub(cost) {
            Some(left) => Some((left, cost)),
            None => Some((points.checked_sub(cost)?, left + cost)),
        };
        self.search(query, 0, after).map(|cost| cost.div_ceil(points))
    }
}

pub fn time_all(case: &Case, rng: &mut Rng, report: &mut Report) -> Result<()> {
    let height = hills(12, rng);
    let rough = |cell| case.map.is_open(cell).then(|| (height(cell) * 4.0).floor().clamp(1.0, 3.0));
    let shapes = [
        ("8-way", Shape::Eight, Movement::eight()),
        ("4-way", Shape::Four, Movement::four()),
        ("hexes", Shape::Hexes, Movement::hex(HexLayout::Axial)),
    ];
    for (name, shape, movement) in shapes {
        let (turns, rounds, fewest) = (format!("turn cost, {name}"), format!("rounds, {name}"), format!("fewest turns, {name}"));
        let whole = movement.clone().step_costs(STRAIGHT.into(), DIAGONAL.into());
        if report.wants(&turns) {
            let map = case.map.clone().with_movement(whole.clone())?;
            let (board, setting) = (Board::new(&map, shape), |query: Query| query.turn_cost(10.0).facing((1, 0)));
            let theirs = |input| Ok(board.turning(&case.query(input), 10));
            ensure!(case.asker(&map, setting)(0)?.cost() == theirs(0)?.map(f64::from), "the costs differ");
            report.compare(&turns, Goal("pathfinding", 10.0), case.asker(&map, setting), theirs)?;
        }
        if report.wants(&rounds) {
            let map = Map::from_fn(&case.map.size()[..2], rough)?.with_movement(whole)?;
            let (board, setting) = (Board::new(&map, shape), |query: Query| query.points_per_round(60.0));
            let theirs = |input| Ok(board.rounds(&case.query(input), 60));
            ensure!(case.asker(&map, setting)(0)?.rounds == theirs(0)?.map(u64::from), "the rounds differ");
            report.compare(&rounds, Goal("pathfinding", 10.0), case.asker(&map, setting), theirs)?;
        }
        if report.wants(&fewest) {
            let map = case.map.clone().with_movement(movement)?;
            let astar = case.asker(&map, |query| query.algorithm(Algorithm::AStar));
            report.compare(&fewest, Goal("A*", 1.0), case.asker(&map, |query| query.fewest_turns(true)), astar)?;
        }
    }
    Ok(())
}
