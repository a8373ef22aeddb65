//! What a game adds to a map of walls, each beside the plain query on the same walls.

use crate::features::AUTO;
use crate::maps::{Case, add_patches, random_cell};
use crate::report::{Goal, Report, time};
use anyhow::Result;
use fastrand::Rng;
use gridleap::*;

/// A map with what a game adds to it, and to each query.
#[derive(Clone)]
struct Game {
    map: Map,
    /// The cells that a step rule forbids, if there is a rule.
    forbidden: Option<Vec<bool>>,
    options: Vec<fn(Query) -> Query>,
    avoided: CellSet,
}

type Feature = fn(&mut Game, &mut Rng) -> gridleap::Result<()>;

impl Game {
    fn on(case: &Case, features: &[Feature], seed: u64) -> gridleap::Result<Self> {
        let mut game = Self { map: case.map.clone(), forbidden: None, options: Vec::new(), avoided: CellSet::new() };
        // A feature is the same alone and among others.
        features.iter().try_for_each(|feature| feature(&mut game, &mut Rng::with_seed(seed))).map(|()| game)
    }

    fn open_cell(&self, rng: &mut Rng) -> Point {
        std::iter::repeat_with(|| random_cell(&self.map, rng)).find(|&cell| self.map.is_open(cell)).unwrap_or_default()
    }

    fn place(&self, cell: Point) -> usize {
        cell.y as usize * self.map.size()[0] as usize + cell.x as usize
    }

    fn set_cost(&mut self, cell: Point, cost: f64) -> gridleap::Result<()> {
        if self.map.is_open(cell) { self.map.set(cell, Cell::Open(cost)) } else { Ok(()) }
    }

    fn forbid(&mut self, share: f64, rng: &mut Rng) -> gridleap::Result<()> {
        self.forbidden = Some(self.map.bounds().cells().map(|_| rng.f64() < share).collect());
        Ok(())
    }

    fn with_option(&mut self, option: fn(Query) -> Query) -> gridleap::Result<()> {
        self.options.push(option);
        Ok(())
    }

    fn asker<'a>(&'a self, case: &'a Case) -> impl FnMut(usize) -> gridleap::Result<Outcome> {
        let mut finder = Finder::new();
        move |input| {
            let query = self.options.iter().fold(case.query(input), |query, option| option(query));
            let query = if self.avoided.is_empty() { query } else { query.avoid(&self.avoided) };
            let Some(forbidden) = &self.forbidden else { return finder.find(&self.map, &query) };
            finder.find(&self.map.scene().step_rule(|_, to| !forbidden[self.place(to)]), &query)
        }
    }
}

const DEAR_CELL: Feature = |game, rng| game.set_cost(game.open_cell(rng), 3.0);
const CHEAP_CELL: Feature = |game, rng| game.set_cost(game.open_cell(&mut rng.fork()), 0.5);
const FEW_PATCHES: Feature = |game, rng| add_patches(&mut game.map, 0.02, rng);
const PATCHES: Feature = |game, rng| add_patches(&mut game.map, 0.6, rng);
const ROADS: Feature = |game, _| {
    let mut cells = game.map.bounds().cells().filter(|cell| cell.x % 90 / 2 == 7 || cell.y % 90 / 2 == 7);
    cells.try_for_each(|cell| game.set_cost(cell, 0.5))
};
const ONE_WAY_PORTAL: Feature = |game, rng| {
    let (from, to) = (game.open_cell(rng), game.open_cell(rng));
    if from == to { Ok(()) } else { game.map.add_portal(from, to, 5.0) }
};
const PORTAL: Feature = |game, rng| {
    ONE_WAY_PORTAL(game, rng)?;
    let portals: Vec<_> = game.map.portals().collect();
    portals.into_iter().try_for_each(|(from, to, cost)| game.map.add_portal(to, from, cost))
};
const THIN_WALL: Feature = |game, rng| set_edge(game, Edge::Wall, rng);
const ONE_WAY_EDGE: Feature = |game, rng| set_edge(game, Edge::OneWay, rng);
const WRAP: Feature = |game, _| game.map.clone().with_wrap(&[Axis::X]).map(|map| game.map = map);
const IDLE_RULE: Feature = |game, rng| game.forbid(0.0, rng);
const STRICT_RULE: Feature = |game, rng| game.forbid(0.01, rng);
const NEAREST: Feature = |game, _| game.with_option(|query| query.nearest(true));
const THETA: Feature = |game, _| game.with_option(|query| query.algorithm(Algorithm::ThetaStar));

fn set_edge(game: &mut Game, edge: Edge, rng: &mut Rng) -> gridleap::Result<()> {
    let cell = game.open_cell(rng);
    game.map.set_edge(Point { x: cell.x.max(1) - 1, ..cell }, Point { x: cell.x.max(1), ..cell }, edge)
}

/// Each with how many times as long as the plain query it may take.
const TARGETS: [(&str, &[Feature], f64); 15] = [
    ("one dear cell", &[DEAR_CELL], 1.5),
    ("one cheap cell", &[CHEAP_CELL], 3.0),
    ("patches on 2%", &[FEW_PATCHES], 4.0),
    ("roads", &[ROADS], 10.0),
    ("patches on 60%", &[PATCHES], 11.0),
    ("patches, a portal", &[PATCHES, PORTAL], 13.0),
    ("patches, a thin wall", &[PATCHES, THIN_WALL], 13.0),
    ("patches, wrapping", &[PATCHES, WRAP], 13.0),
    ("idle rule", &[IDLE_RULE], 4.0),
    ("patches, idle rule", &[PATCHES, IDLE_RULE], 15.0),
    ("rule forbids 1%", &[STRICT_RULE], 10.0),
    ("nearest, one-way edge", &[NEAREST, ONE_WAY_EDGE], 2.0),
    ("nearest, one-way portal", &[NEAREST, ONE_WAY_PORTAL], 2.0),
    ("theta", &[THETA], 70.0),
    ("typical game", &[FEW_PATCHES, PORTAL, THIN_WALL, AVOID], 8.0),
];

const AVOID: Feature = |game, rng| {
    game.avoided = (0..20).map(|_| game.open_cell(rng)).collect();
    Ok(())
};

/// Every feature, in a small dose.
const DOSES: [(&str, Feature); 17] = [
    ("dear cell", DEAR_CELL),
    ("cheap cell", CHEAP_CELL),
    ("few patches", FEW_PATCHES),
    ("patches", PATCHES),
    ("portal", PORTAL),
    ("one-way edge", ONE_WAY_EDGE),
    ("wrapping", WRAP),
    ("idle rule", IDLE_RULE),
    ("nearest", NEAREST),
    ("avoid", AVOID),
    ("extra costs", |game, _| {
        game.with_option(|query| {
            let (start, goal) = (query.start(), query.goals()[0]);
            query.extra_costs(ExtraCosts::new([((start.x, goal.y), 2.0)]).unwrap_or_default())
        })
    }),
    ("size 2", |game, _| game.with_option(|query| query.unit_size(2))),
    ("within", |game, _| game.with_option(|query| query.within(3.0))),
    ("limits", |game, _| game.with_option(|query| query.max_cost(1e6).max_steps(1_000_000))),
    ("smoothing", |game, _| game.with_option(|query| query.smooth(true))),
    ("theta", THETA),
    ("4-way", |game, _| game.map.clone().with_movement(Movement::four()).map(|map| game.map = map)),
];

pub fn time_all(case: &Case, rng: &mut Rng, report: &mut Report) -> Result<()> {
    let seed = rng.u64(..);
    for (name, features, most) in TARGETS {
        if report.wants(name) {
            let game = Game::on(case, features, seed)?;
            report.compare(name, Goal::within(most, "auto"), game.asker(case), case.asker(&case.map, AUTO))?;
        }
    }
    far_portals(case, rng, report)?;
    tight_step_limit(case, report)
}

/// Short queries on the left of the map, with 10,000 portals on its right.
fn far_portals(case: &Case, rng: &mut Rng, report: &mut Report) -> Result<()> {
    let (mut linked, width) = (case.map.clone(), case.map.size()[0] as i32);
    let cells = |side: fn(i32, i32) -> bool| case.map.bounds().cells().filter(move |cell| side(cell.x, width));
    let far: Vec<Point> = cells(|x, width| 3 * x > 2 * width).filter(|&cell| case.map.is_open(cell)).collect();
    let is_short = |&(start, goal): &(Point, Point)| {
        case.map.is_open(start)
            && case.map.find(start, goal).is_ok_and(|found| found.cost().is_some_and(|cost| cost < 20.0))
    };
    if !report.wants("far portals") || far.len() < 200 {
        return Ok(());
    }
    let near = cells(|x, width| 3 * x < width).step_by(37).map(|start| (start, start + Point::new(9, 0, 0)));
    let short = Case { name: String::new(), map: case.map.clone(), ends: near.filter(is_short).take(200).collect() };
    for (from, to) in (0..5000).map(|_| (far[rng.usize(..far.len())], far[rng.usize(..far.len())])) {
        if from != to {
            linked.add_portal(from, to, 5.0).and_then(|()| linked.add_portal(to, from, 5.0))?;
        }
    }
    if !short.ends.is_empty() {
        let goal = || Goal::within(1.5, "auto");
        report.compare("far portals", goal(), short.asker(&linked, AUTO), short.asker(&short.map, AUTO))?;
        let [mut ours, mut plain] = [&linked, &short.map].map(|map| {
            let (mut finder, short) = (Finder::new(), &short);
            move |input| finder.is_reachable(map, &short.query(input))
        });
        report.compare("far portals, connected", goal(), &mut ours, &mut plain)?;
    }
    Ok(())
}

/// One step fewer than the cheapest path takes.
fn tight_step_limit(case: &Case, report: &mut Report) -> Result<()> {
    let rough = Game::on(case, &[PATCHES], 0)?;
    for (name, map) in [("tight step limit", &case.map), ("patches, tight step limit", &rough.map)] {
        if report.wants(name) {
            let mut found = case.asker(map, AUTO);
            let steps = |input| Ok(found(input)?.path.map_or(0, |path| path.steps().saturating_sub(1) as u32));
            let (steps, mut finder) = ((0..case.ends.len()).map(steps).collect::<Result<Vec<_>>>()?, Finder::new());
            let limited = |input: usize| finder.find(map, &case.query(input).max_steps(steps[input % steps.len()]));
            report.compare(name, Goal::within(10.0, "no limit"), limited, found)?;
        }
    }
    Ok(())
}

const PAIR_QUERIES: usize = 24;

/// Lists the pairs of features that take over three times as long as the dearer of the two.
pub fn sweep_pairs(case: &Case, seed: u64) -> Result<()> {
    let time_of = |features: &[Feature]| {
        let game = Game::on(case, features, seed)?;
        let mut ask = game.asker(case);
        // The first pass builds tables and takes memory.
        time(&mut ask, 0..PAIR_QUERIES).and_then(|_| time(ask, 0..PAIR_QUERIES)).map(|time| time.as_secs_f64())
    };
    let alone = DOSES.iter().map(|&(_, feature)| time_of(&[feature])).collect::<gridleap::Result<Vec<f64>>>()?;
    for (a, b) in (0..DOSES.len()).flat_map(|a| (0..a).map(move |b| (b, a))) {
        let ratio = match time_of(&[DOSES[a].1, DOSES[b].1]) {
            Err(error) if error.kind() == ErrorKind::Conflict => continue,
            both => both? / alone[a].max(alone[b]),
        };
        if ratio > 3.0 {
            println!("  {} with {}: {ratio:.1} times as long as the dearer", DOSES[a].0, DOSES[b].0);
        }
    }
    Ok(())
}
