//! Each feature, with the baseline that it is held to.

use crate::baseline::Baseline;
use crate::maps::{Case, hills, random_cell};
use crate::report::{Goal, Report};
use anyhow::{Result, ensure};
use fastrand::Rng;
use gridleap::*;

/// A feature may take three times as long as the plain work that it needs.
const WITHIN_3X: f64 = 0.33;

/// How many times as long as `auto` a feature may take that rules out jumping: about twice what `astar` does.
const STEPPING: f64 = 50.0;

type Setting = fn(Query) -> Query;
pub const AUTO: Setting = |query| query;
const ASTAR: Setting = |query| query.algorithm(Algorithm::AStar);
const DIJKSTRA: Setting = |query| query.algorithm(Algorithm::Dijkstra);

impl Case {
    fn ends(&self, input: usize) -> (Point, Point) {
        self.ends[input % self.ends.len()]
    }

    pub fn query(&self, input: usize) -> Query {
        Query::new(self.ends(input).0, self.ends(input).1)
    }

    /// Answers the numbered queries in a scene, with one finder.
    pub fn asker(
        &self,
        scene: &impl Searchable,
        setting: impl Fn(Query) -> Query,
    ) -> impl FnMut(usize) -> gridleap::Result<Outcome> {
        let mut finder = Finder::new();
        move |input| finder.find(scene, &setting(self.query(input)))
    }

    fn moving(&self, movement: Movement) -> gridleap::Result<Map> {
        self.map.clone().with_movement(movement)
    }

    fn with_costs(&self, mut cost: impl FnMut(Point) -> f64) -> gridleap::Result<Map> {
        Map::from_fn(&self.map.size()[..self.map.dimensions()], |cell| self.map.is_open(cell).then(|| cost(cell)))
    }
}

pub fn time_all(case: &Case, rng: &mut Rng, report: &mut Report) -> Result<()> {
    ensure!(!case.ends.is_empty(), "{} has no queries", case.name);
    algorithms(case, report)?;
    if case.map.dimensions() == 2 {
        crate::game::time_all(case, rng, report)?;
        flat_rules(case, rng, report)?;
        crate::units::time_all(case, rng, report)?;
        crate::states::time_all(case, rng, report)?;
        crate::change::time_all(case, rng, report)?;
    }
    query_options(case, rng, report)?;
    callbacks(case, report)?;
    upkeep(case, rng, report)
}

fn algorithms(case: &Case, report: &mut Report) -> Result<()> {
    let map = &case.map;
    report.compare("auto", Goal("A*", 1.0), case.asker(map, AUTO), case.asker(map, ASTAR))?;
    for (name, algorithm) in [("bfs", Algorithm::BreadthFirst), ("dfs", Algorithm::DepthFirst)] {
        report.compare(
            name,
            Goal("Dijkstra", WITHIN_3X),
            case.asker(map, |query| query.algorithm(algorithm)),
            case.asker(map, DIJKSTRA),
        )?;
    }
    report.compare(
        "manhattan",
        Goal("A*", WITHIN_3X),
        case.asker(map, |query| ASTAR(query).heuristic(Heuristic::Manhattan)),
        case.asker(map, ASTAR),
    )?;

    let mut finder = Finder::new();
    let field = |input| finder.spread(map, &Spread::to_goals([case.ends(input).1]));
    report.compare("field", Goal("Dijkstra to one cell", WITHIN_3X), field, case.asker(map, DIJKSTRA))?;
    let range = |input| finder.spread(map, &Spread::from_start(case.ends(input).0).max_cost(8.0));
    report.compare(
        "range of 8",
        Goal("Dijkstra within 8", WITHIN_3X),
        range,
        case.asker(map, |query| DIJKSTRA(query).max_cost(8.0)),
    )
}

/// Times `auto` beside the `pathfinding` crate, having checked that they agree.
fn beside_pathfinding(
    feature: &str,
    goal: f64,
    case: &Case,
    map: &Map,
    scene: &impl Searchable,
    setting: Setting,
    report: &mut Report,
) -> Result<()> {
    if !report.wants(feature) {
        return Ok(());
    }
    let (baseline, mut ours) = (Baseline::new(map), case.asker(scene, setting));
    let theirs = |input| Ok(baseline.cost(case.ends(input).0, case.ends(input).1));
    let costs = [ours(1)?.cost(), theirs(1)?].map(|cost| cost.unwrap_or(f64::MAX));
    ensure!((costs[0] - costs[1]).abs() <= 1e-5 * costs[1], "{feature} on {} gives {costs:?}", case.name);
    report.compare(feature, Goal("pathfinding", goal), ours, theirs)
}

fn flat_rules(case: &Case, rng: &mut Rng, report: &mut Report) -> Result<()> {
    let map = &case.map;
    beside_pathfinding("astar", 4.0, case, map, map, ASTAR, report)?;
    let patches = hills(24, rng);
    let patchy = case.with_costs(|cell| [1.0, 1.0, 4.0, 8.0][(4.0 * patches(cell)) as usize])?;
    beside_pathfinding("terrain", 6.0, case, &patchy, &patchy, AUTO, report)?;
    let rugged = case.with_costs(|_| rng.u8(1..=9).into())?;
    beside_pathfinding("random terrain", 3.0, case, &rugged, &rugged, AUTO, report)?;
    let world = World::new(Movement::eight())?;
    beside_pathfinding(
        "world",
        2.0,
        case,
        map,
        &world.cells(|cell| map.is_open(cell)),
        |query| query.max_expansions(u64::MAX),
        report,
    )?;

    let jumping = [
        ("4-way", Movement::four()),
        ("cut", Movement::eight().corners(Corners::Cut)),
        ("tunnel", Movement::eight().corners(Corners::Tunnel)),
    ];
    for (name, movement) in jumping.into_iter().chain([("hex", Movement::hex(HexLayout::OddR))]) {
        let moved = case.moving(movement)?;
        report.compare(name, Goal("its A*", 1.0), case.asker(&moved, AUTO), case.asker(&moved, ASTAR))?;
    }
    let walk = [(1, 0), (-1, 0), (0, 1), (0, -1)];
    let blink = walk.map(|(x, y)| Offset::from((5 * x, 5 * y)).leap().cost(3.0));
    for (name, most, movement) in [
        ("knight", STEPPING, Movement::knight()),
        ("teleport", STEPPING, Movement::offsets(walk.map(Offset::from).into_iter().chain(blink))),
        ("half steps", 4.0 * STEPPING, Movement::eight().step_size(0.5)),
        ("steps of 3", STEPPING, Movement::eight().step_size(3.0)),
    ] {
        report.compare(
            name,
            Goal::within(most, "auto"),
            case.asker(&case.moving(movement)?, AUTO),
            case.asker(map, AUTO),
        )?;
    }
    for_each_position("half steps", case, &case.moving(Movement::eight().step_size(0.5))?, report)?;
    for (name, plain) in [("index", map), ("terrain index", &patchy)] {
        if report.wants(name) {
            let mut prepared = plain.clone();
            let start = std::time::Instant::now();
            let kind = prepared.prepare();
            println!("  ({kind}: {:.1?} to build, {} kB)", start.elapsed(), prepared.index_memory() / 1000);
            report.compare(name, Goal("auto", 1.0), case.asker(&prepared, AUTO), case.asker(plain, AUTO))?;
        }
    }
    Ok(())
}

fn query_options(case: &Case, rng: &mut Rng, report: &mut Report) -> Result<()> {
    let (map, auto) = (&case.map, || case.asker(&case.map, AUTO));
    let other = case.ends(1).0;
    let options: [(&str, &dyn Fn(Query) -> Query); 5] = [
        ("size 2", &|query| query.unit_size(2)),
        ("within 5", &|query| query.within(5.0)),
        ("two goals", &|query| Query::to_any(query.start(), [query.goals()[0], other])),
        ("cost limit", &|query| query.max_cost(1e6)),
        ("nearest, reached", &|query| query.nearest(true)),
    ];
    for (name, setting) in options {
        report.compare(name, Goal("auto", WITHIN_3X), case.asker(map, setting), auto())?;
    }
    report.compare("step limit", Goal("auto", 0.9), case.asker(map, |query| query.max_steps(1_000_000)), auto())?;
    report.compare(
        "limit of 50 steps",
        Goal("Dijkstra", WITHIN_3X),
        case.asker(map, |query| query.max_steps(50)),
        case.asker(map, DIJKSTRA),
    )?;
    report.compare(
        "smooth",
        Goal("A*", WITHIN_3X),
        case.asker(map, |query| query.smooth(true)),
        case.asker(map, ASTAR),
    )?;

    let mut found = auto();
    let paths = (0..8).map(|input| Ok(found(input)?.path)).collect::<Result<Vec<_>>>()?;
    let path = |input: usize| paths[input % paths.len()].as_ref().expect("the ends are connected");
    let read = |input| Ok(path(input).iter().filter(|&cell| map.get(cell).is_ok_and(Cell::is_open)).count());
    report.compare("price", Goal("reading its cells", 0.1), |input| map.price(path(input)), read)?;

    let mut blocked = map.clone();
    case.ends.iter().take(8).try_for_each(|&(_, goal)| blocked.set(goal, Cell::Wall))?;
    let (mut nearest, mut plain) = (case.asker(&blocked, |query| query.nearest(true)), auto());
    report.compare("nearest", Goal("auto", WITHIN_3X), |input| nearest(input % 8), |input| plain(input % 8))?;

    let (mut with_portals, mut with_walls) = (map.clone(), map.clone());
    for &(from, to) in case.ends.iter().rev().filter(|(from, to)| from != to).take(3) {
        with_portals.add_portal(from, to, 5.0)?;
        with_portals.add_portal(to, from, 5.0)?;
        let cell = random_cell(map, rng);
        with_walls.set_edge(Point { x: cell.x.max(1) - 1, ..cell }, Point { x: cell.x.max(1), ..cell }, Edge::Wall)?;
    }
    for (name, linked) in
        [("portals", with_portals), ("thin walls", with_walls), ("wrap", map.clone().with_wrap(&[Axis::X])?)]
    {
        report.compare(name, Goal("auto", WITHIN_3X), case.asker(&linked, AUTO), auto())?;
    }

    let mut finder = Finder::new();
    let sliced = |input| {
        finder.start(map, &case.query(input))?;
        std::iter::repeat_with(|| finder.advance(map, 100).transpose()).flatten().next().transpose()
    };
    report.compare("slices of 100", Goal("auto", 0.9), sliced, auto())?;
    let (queries, mut batch, mut plain): (Vec<_>, _, _) =
        ((0..case.ends.len()).map(|input| case.query(input)).collect(), Batch::new(), auto());
    let one_by_one = |_| (0..queries.len()).map(&mut plain).collect::<gridleap::Result<Vec<_>>>();
    report.compare("batch", Goal("one thread", 1.8), |_| Ok(batch.find(map, &queries)), one_by_one)
}

/// Times so many expansions in a scene that only the general engine serves, beside as many by the textbook's A*.
fn for_each_position(name: &str, case: &Case, scene: &impl Searchable, report: &mut Report) -> Result<()> {
    let name = format!("{name}, a position");
    if !report.wants(&name) {
        return Ok(());
    }
    let textbook: Setting = |query| ASTAR(query).exhaustive(true);
    let (mut ours, mut theirs) = (case.asker(scene, AUTO), case.asker(&case.map, textbook));
    let shared =
        (0..8).map(|input| Ok(ours(input)?.expanded.min(theirs(input)?.expanded))).collect::<Result<Vec<_>>>()?;
    let ([mut ours, mut theirs], query) =
        ([(); 2].map(|()| Finder::new()), |input: usize| case.query(input % 8).max_expansions(shared[input % 8]));
    let goal = Goal::within(2.0, "textbook A*");
    report.compare(
        &name,
        goal,
        |input| ours.find(scene, &query(input)),
        |input| theirs.find(&case.map, &textbook(query(input))),
    )
}

fn callbacks(case: &Case, report: &mut Report) -> Result<()> {
    let map = &case.map;
    if map.dimensions() == 2 {
        let around =
            || Bounds::new((-1, -1), (1, 1)).cells().map(|cell| (cell.x, cell.y)).filter(|&step| step != (0, 0));
        let per_cell = case.moving(Movement::per_cell([around(), around()]))?;
        let chosen = per_cell.scene().choose_moves(|cell| (cell.x & 1) as usize);
        report.compare(
            "moves by cell",
            Goal::within(4.0 * STEPPING, "auto"),
            case.asker(&chosen, AUTO),
            case.asker(map, AUTO),
        )?;
        for_each_position("moves by cell", case, &chosen, report)?;
    }
    let (mut finder, mut events) = (Finder::new(), 0);
    let observed = |input| finder.find_observed(map, &case.query(input), |_| events += 1);
    report.compare("observer", Goal("auto", WITHIN_3X), observed, case.asker(map, AUTO))
}

/// Building and editing, beside what a game would do to keep its own copy of the cells.
fn upkeep(case: &Case, rng: &mut Rng, report: &mut Report) -> Result<()> {
    let (map, mut edited, mut finder) = (&case.map, case.map.clone(), Finder::new());
    let build = |_| Map::from_fn(&map.size()[..map.dimensions()], |cell| map.is_open(cell)).inspect(Map::warm_up);
    let copy = |_| Ok(map.bounds().cells().map(|cell| map.is_open(cell)).collect::<Vec<_>>());
    report.compare("build", Goal("copying the cells", 0.2), build, copy)?;
    let cells: Vec<Point> = (0..64).map(|_| random_cell(map, rng)).collect();
    let edit_and_ask = |input: usize| {
        let cell = cells[input / 2 % cells.len()];
        edited.set(cell, !edited.is_open(cell))?;
        finder.find(&edited, &case.query(input))
    };
    report.compare("edit, then query", Goal("auto", WITHIN_3X), edit_and_ask, case.asker(map, AUTO))
}

/// The same short queries must cost the same on a tiny map and on a vast one.
pub fn time_short_queries(report: &mut Report) -> Result<()> {
    let open = |cell: Point| cell.x % 15 % 5 != 2 || cell.y % 15 % 7 < 3;
    let [small, vast] = [15, 8192].map(|side| Map::from_fn([side; 2], open));
    let (small, vast) = (small?, vast?);
    let ends = (0..15).map(|y| (Point::new(0, y, 0), Point::new(14, 14 - y, 0))).collect();
    let case = Case { name: String::new(), map: small, ends };
    let far = Point::new(4095, 4095, 0);
    for (name, setting) in [("short auto", AUTO), ("short astar", ASTAR)] {
        let moved = |query: Query| setting(Query::new(query.start() + far, query.goals()[0] + far));
        report.compare(name, Goal("on 15x15", 0.8), case.asker(&vast, moved), case.asker(&case.map, setting))?;
    }
    Ok(())
}
