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
        let priced = |(angle, &offset)| {
            (angle, offset, if shape == Shape::Eight && angle % 2 == 1 { DIAGONAL } else { STRAIGHT })
        };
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
            self.steps(cell)
                .filter_map(move |(to, angle, cost)| after(state, angle, cost).map(|(state, cost)| ((to, state), cost)))
        };
        let found = astar(
            &((start.x, start.y), first),
            successors,
            |at| self.estimate(at.0, goal),
            |at| at.0 == (goal.x, goal.y),
        );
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

/// Answers so many of a case's queries, spread evenly from the first to the last, in each call. One of the
/// baseline's longer searches would take all the time that a comparison has.
fn sample<T>(
    case: &Case,
    count: usize,
    mut answer: impl FnMut(usize) -> gridleap::Result<T>,
) -> impl FnMut(usize) -> gridleap::Result<Vec<T>> {
    move |_| (0..count).map(|number| answer((2 * number + 1) * case.ends.len() / (2 * count))).collect()
}

/// Times answers that must be the baseline's.
fn compare(
    (case, report, feature): (&Case, &mut Report, &str),
    mut ours: impl FnMut(usize) -> gridleap::Result<Option<u32>>,
    theirs: impl Fn(&Query) -> Option<u32>,
) -> Result<()> {
    let (mut our_answers, mut their_answers) = (Vec::new(), Vec::new());
    report.compare(
        feature,
        Goal("pathfinding", 10.0),
        sample(case, 10, |input| ours(input).map(|answer| our_answers.push(answer))),
        sample(case, 10, |input| Ok(theirs(&case.query(input))).map(|answer| their_answers.push(answer))),
    )?;
    ensure!(our_answers == their_answers, "the answers for {feature} differ");
    Ok(())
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
        let [turns, rounds, fewest] = ["turn cost", "rounds", "fewest turns"].map(|rule| format!("{rule}, {name}"));
        let whole = movement.clone().step_costs(STRAIGHT.into(), DIAGONAL.into());
        if report.wants(&turns) {
            let map = case.map.clone().with_movement(whole.clone())?;
            let (board, mut ask) =
                (Board::new(&map, shape), case.asker(&map, |query| query.turn_cost(10.0).facing((1, 0))));
            let cost = |input| Ok(ask(input)?.cost().map(|cost| cost as u32));
            compare((case, report, &turns), cost, |query| board.turning(query, 10))?;
        }
        if report.wants(&rounds) {
            let map = Map::from_fn(&case.map.size()[..2], rough)?.with_movement(whole)?;
            let (board, mut ask) = (Board::new(&map, shape), case.asker(&map, |query| query.points_per_round(60.0)));
            let count = |input| Ok(ask(input)?.rounds.map(|rounds| rounds as u32));
            compare((case, report, &rounds), count, |query| board.rounds(query, 60))?;
        }
        if report.wants(&fewest) {
            let map = case.map.clone().with_movement(movement)?;
            let ours = sample(case, 50, case.asker(&map, |query| query.fewest_turns(true)));
            let astar = sample(case, 50, case.asker(&map, |query| query.algorithm(Algorithm::AStar)));
            report.compare(&fewest, Goal("A*", 1.0), ours, astar)?;
        }
    }
    Ok(())
}
