//! A walker on generated hills with caves and houses, beside a naive A* over a hash map.

use crate::maps::hills;
use crate::report::{Goal, Report};
use anyhow::{Result, ensure};
use fastrand::Rng;
use gridleap::*;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

const DEPTH: i32 = 64;
const QUERIES: usize = 200;
const HOUSE: i32 = 7;

/// The blocks as a game would keep them, with z up.
struct Blocks {
    side: i32,
    solid: Vec<bool>,
    /// The height of the ground in each column.
    ground: Vec<i32>,
    /// The middle of each house's roof, which is too high to climb.
    roofs: Vec<Point>,
}

impl Blocks {
    fn generate(side: i32, rng: &mut Rng) -> Self {
        let (wide, fine) = (hills(48, rng), hills(12, rng));
        let columns = Bounds::new((0, 0), (side - 1, side - 1)).cells();
        let ground: Vec<i32> = columns.map(|at| (16.0 + 24.0 * wide(at) + 6.0 * fine(at)) as i32).collect();
        let solid = (0..DEPTH).flat_map(|z| ground.iter().map(move |&height| z < height)).collect();
        let mut blocks = Self { side, solid, ground, roofs: Vec::new() };
        for _ in 0..side * side / 1600 {
            let (mut at, mut heading) = (blocks.random_surface(rng), Point::new(1, 0, 0));
            for _ in 0..100 {
                if rng.u32(..8) == 0 {
                    heading = [(1, 0), (0, 1), (-1, 0), (0, -1)][rng.usize(..4)].into();
                }
                at = at + heading + Point::new(0, 0, [0, 0, 0, 0, -1, -1, 1][rng.usize(..7)]);
                at.z = at.z.max(2);
                blocks.fill(at - Point::new(1, 1, 0), at + Point::new(1, 1, 3), false);
            }
        }
        for _ in 0..side * side / 1000 {
            let corner = blocks.random_surface(rng);
            blocks.fill(corner - Point::new(0, 0, 2), corner + Point::new(HOUSE - 1, HOUSE - 1, 4), true);
            blocks.fill(corner + Point::new(1, 1, 0), corner + Point::new(HOUSE - 2, HOUSE - 2, 3), false);
            blocks.fill(corner + Point::new(1, 0, 0), corner + Point::new(1, 0, 2), false);
            blocks.roofs.push(corner + Point::new(HOUSE / 2, HOUSE / 2, 5));
        }
        blocks
    }

    fn index(&self, Point { x, y, z }: Point) -> Option<usize> {
        let is_inside = (0..self.side).contains(&x) && (0..self.side).contains(&y) && (0..DEPTH).contains(&z);
        is_inside.then(|| ((z * self.side + y) * self.side + x) as usize)
    }

    fn fill(&mut self, corner: Point, opposite: Point, solid: bool) {
        for cell in Bounds::new(corner, opposite).cells() {
            self.index(cell).into_iter().for_each(|index| self.solid[index] = solid);
        }
    }

    fn random_surface(&self, rng: &mut Rng) -> Point {
        let (x, y) = (rng.i32(0..self.side), rng.i32(0..self.side));
        Point::new(x, y, self.ground[(y * self.side + x) as usize])
    }

    fn is_solid(&self, cell: Point) -> bool {
        self.index(cell).is_some_and(|index| self.solid[index])
    }

    /// Whether there is only air from the feet up to the head of a walker at height `top`.
    fn is_clear(&self, feet: Point, top: i32) -> bool {
        (feet.z..top + 2).all(|z| !self.is_solid(Point { z, ..feet }))
    }

    fn stands(&self, feet: Point) -> bool {
        self.is_solid(feet - Point::new(0, 0, 1)) && self.is_clear(feet, feet.z)
    }

    /// A* as a game's programmer would first write it, for the default walker with 8-way moves.
    fn naive_cost(&self, start: Point, goal: Point) -> Option<f64> {
        let (mut costs, mut parents) = (HashMap::from([(start, 0.0)]), HashMap::new());
        let mut open = BinaryHeap::from([(Reverse(0), 0, start)]);
        while let Some((_, bits, at)) = open.pop() {
            let cost = f64::from_bits(bits);
            if at == goal {
                std::hint::black_box(std::iter::successors(Some(at), |at| parents.get(at).copied()).count());
                return Some(cost);
            }
            if cost > costs[&at] {
                continue;
            }
            let straight =
                [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().flat_map(|(x, y)| (-3..=1).map(move |z| (x, y, z)));
            for (x, y, z) in straight.chain([(1, 1, 0), (-1, 1, 0), (1, -1, 0), (-1, -1, 0)]) {
                let to = at + Point::new(x, y, z);
                let passed = if x * y == 0 { [at, to] } else { [Point { x: to.x, ..at }, Point { y: to.y, ..at }] };
                if self.stands(to) && passed.into_iter().all(|feet| self.is_clear(feet, at.z.max(to.z))) {
                    let cost = cost + distance(at, to);
                    if costs.get(&to).is_none_or(|&known| cost < known - 1e-9) {
                        costs.insert(to, cost);
                        parents.insert(to, at);
                        open.push((Reverse((cost + distance(to, goal)).to_bits()), cost.to_bits(), to));
                    }
                }
            }
        }
        None
    }
}

fn distance(a: Point, b: Point) -> f64 {
    <[i32; 3]>::from(a - b).into_iter().map(|along| f64::from(along * along)).sum::<f64>().sqrt()
}

/// With `export`, the blocks and the queries are also written there, so that a peer can run them.
pub fn time_all(side: u32, export: Option<&std::path::Path>, rng: &mut Rng, report: &mut Report) -> Result<()> {
    let blocks = Blocks::generate(side as i32, rng);
    let movement = Movement::eight().walker(Walker::default());
    let map =
        Map::from_fn([side, side, DEPTH as u32], |cell| !blocks.is_solid(cell))?.with_movement(movement.clone())?;
    let places: Vec<Point> = map.bounds().cells().filter(|&cell| blocks.stands(cell)).collect();
    let (mut finder, mut other, mut queries, mut lines) = (Finder::new(), Finder::new(), Vec::new(), String::new());
    while queries.len() < QUERIES {
        let [start, goal] = [0; 2].map(|_| places[rng.usize(..places.len())]);
        let query = Query::new(start, goal);
        if (50.0..=200.0).contains(&distance(start, goal))
            && let Some(cost) = finder.distance(&map, &query)?
        {
            ensure!(
                blocks.naive_cost(start, goal).is_some_and(|naive| (naive - cost).abs() < 1e-5 * cost),
                "{query:?}"
            );
            lines += &format!("{start:#},{goal:#},{cost}\n");
            queries.push(query);
        }
    }
    if let Some(folder) = export {
        std::fs::write(folder.join("queries.csv"), lines)?;
        std::fs::write(folder.join("open.bin"), Vec::from_iter(blocks.solid.iter().map(|&solid| u8::from(!solid))))?;
    }
    let cells = map.clone().memory();
    map.warm_up();
    let each = (map.memory() - cells) / places.len();
    println!("  {} places to stand, with {each} bytes each; times are for {QUERIES} queries", places.len());

    let naive = |query: &Query| Ok(blocks.naive_cost(query.start(), query.goals()[0]));
    let mut plain = |query: &Query| other.find(&map, query);
    let warm = |query: &Query| finder.find(&map, query);
    report.compare("walker", Goal("a naive A*", 15.0), pass(&queries, warm), pass(&queries, naive))?;
    let cold = |query: &Query| finder.find(&map.clone(), query);
    report.compare("walker, first query", Goal("a naive A*", 1.0), pass(&queries, cold), pass(&queries, naive))?;

    let roofs = blocks.roofs.iter().filter(|&&roof| blocks.stands(roof)).cycle();
    let roofs = queries.iter().zip(roofs).map(|(query, &roof)| Query::new(query.start(), roof));
    let roofs = Vec::from_iter(roofs.filter(|query| finder.is_reachable(&map, query).is_ok_and(|reaches| !reaches)));
    let to_roof = pass(&roofs, |query| finder.find(&map, query));
    report.compare("walker, to a roof", Goal("a path", 1.0), to_roof, pass(&queries[..roofs.len()], &mut plain))?;

    let world = World::new(movement)?
        .with_chunk_size([16, 16, DEPTH as u32])?
        .with_bounds(map.bounds().min, map.bounds().max)?;
    let chunks = world.chunks(|chunk| {
        let cells = Bounds::new(chunk * 16, chunk * 16 + Point::new(15, 15, DEPTH - 1)).cells();
        Chunk::new(cells.map(|cell| !blocks.is_solid(cell))).map(Some)
    });
    let in_chunks = pass(&queries, |query| finder.find(&chunks, query));
    report.compare("walker, in chunks", Goal("the map", 0.5), in_chunks, pass(&queries, &mut plain))?;

    let crowd: CellSet = (0..200).map(|_| places[rng.usize(..places.len())]).collect();
    let avoiding = pass(&queries, |query| finder.find(&map, &query.clone().avoid(crowd.clone())));
    report.compare("walker, avoid 200", Goal("a plain query", 0.5), avoiding, pass(&queries, &mut plain))?;

    let turning = pass(&queries, |query| finder.find(&map, &query.clone().turn_cost(0.5)));
    report.compare("walker, turn cost", Goal("a plain query", 0.125), turning, pass(&queries, &mut plain))?;
    let in_rounds = pass(&queries, |query| finder.find(&map, &query.clone().points_per_round(6.0)));
    report.compare("walker, rounds", Goal("a plain query", 0.25), in_rounds, pass(&queries, &mut plain))?;

    let mut dug = map.clone();
    dug.warm_up();
    let dig = pass(&queries, |query| {
        let block = query.start() + Point::new(0, 0, 2);
        if dug.bounds().contains(block) {
            dug.set_open(block, !dug.is_open(block))?;
        }
        finder.find(&dug, query)
    });
    report.compare("walker, after an edit", Goal("a plain query", 0.5), dig, pass(&queries, &mut plain))
}

/// Answers all the queries in each call, since a few of the baseline's would take all the time that a comparison has.
fn pass<T>(
    queries: &[Query],
    mut answer: impl FnMut(&Query) -> gridleap::Result<T>,
) -> impl FnMut(usize) -> gridleap::Result<()> {
    move |_| queries.iter().try_for_each(|query| answer(query).map(|answer| _ = std::hint::black_box(answer)))
}
