//! Walkers on maps and in worlds, against their own naive model.

use crate::generate::{chance, for_seeds, pick};
use crate::judge::close;
use crate::model::{P, add, block, step_rule};
use crate::walker_model::{FACTORS, LADDER, Land};
use fastrand::Rng;
use gridleap::{Algorithm, Chunk, ExtraCosts, Finder, Inspect, Path, Query, Scene, Spread, Status, World};

fn with_rule<'a>(land: &Land, scene: Scene<'a>) -> Scene<'a> {
    if land.ruled { scene.step_rule(|from, to| step_rule(from.into(), to.into())) } else { scene }
}

/// Checks that each step is legal and has the right action, and that they add up to the path's cost.
pub fn check_path(land: &Land, path: &Path) {
    let cells: Vec<P> = path.iter().map(P::from).collect();
    assert_eq!(path.actions().count(), path.steps());
    let cost = |(pair, action): (&[P], _)| {
        let ways = land.moves(pair[0]).into_iter().filter(|way| (way.0, way.2) == (pair[1], action));
        ways.map(|way| way.1).reduce(f64::min).unwrap_or_else(|| panic!("{pair:?} is no {action}\n{land:?}"))
    };
    assert!(close(cells.windows(2).zip(path.actions()).map(cost).sum(), path.cost()), "{path:?}\n{land:?}");
}

/// Asks a random query, and sometimes for a range and a field too.
pub fn ask(rng: &mut Rng, finder: &mut Finder, land: &Land, scene: &Scene) {
    let start = if chance(rng, 10) { land.random_cell(rng) } else { land.random_end(rng) };
    let to_avoid = |rng: &mut Rng| if chance(rng, 70) { land.random_end(rng) } else { land.random_cell(rng) };
    let avoided: Vec<P> = (0..pick(rng, &[0, 0, 0, 1, 8])).map(|_| to_avoid(rng)).collect();
    let mut land = land.clone();
    let is_under_start = |cell: &P| (0..land.walker.height as i32).any(|level| land.above(start, level) == *cell);
    let avoid = avoided.iter().copied().filter(|cell| !is_under_start(cell)).collect();
    land.extra = (0..pick(rng, &[0, 0, 0, 5])).map(|_| (land.random_end(rng), 1.5)).collect();
    land.avoid = avoid;
    let (extra, costs) = (ExtraCosts::new(land.extra.clone()).unwrap(), land.costs_from(start));

    let goals: Vec<P> = (0..pick(rng, &[1, 1, 1, 3])).map(|_| land.random_end(rng)).collect();
    let (within, nearest) = (pick(rng, &[0.0, 0.0, 0.0, 1.0, 2.5]), chance(rng, 25));
    let algorithm = pick(rng, &[Algorithm::Auto, Algorithm::Auto, Algorithm::AStar, Algorithm::Dijkstra]);
    let query = Query::to_any(start, goals.clone()).within(within).nearest(nearest).algorithm(algorithm);
    let query = query.avoid(avoided.clone()).extra_costs(extra.clone());
    let outcome = finder.find(scene, &query).unwrap();
    let away = |at: P| goals.iter().map(|&goal| land.distance(at, goal)).fold(f64::MAX, f64::min);
    let closest = costs.keys().map(|&at| away(at)).fold(f64::MAX, f64::min);
    let status = match closest <= within {
        true => Status::Found,
        false if nearest => Status::Nearest,
        false => Status::Unreachable,
    };
    assert_eq!(outcome.status, status, "{query:?}\n{land:?}");
    if let Some(path) = &outcome.path {
        let is_end = |at: P| away(at) <= closest.max(within) + 1e-9;
        let best = costs.iter().filter(|end| is_end(*end.0)).map(|end| *end.1).fold(f64::MAX, f64::min);
        assert!(is_end(path.end().into()) && close(path.cost(), best), "{best} {query:?}\n{outcome:?}\n{land:?}");
        assert_eq!(outcome.goal.is_some_and(|goal| goals.contains(&goal.into())), status == Status::Found);
        check_path(&land, path);
        if avoided.is_empty() && land.extra.is_empty() {
            assert!(close(scene.price(path).unwrap().unwrap(), best), "{path:?}\n{land:?}");
        }
    }
    if !chance(rng, 30) {
        return;
    }
    let budget = pick(rng, &[2.0, 3.0, 7.7, 1e6]);
    let range = finder
        .spread(scene, &Spread::from_start(start).max_cost(budget).avoid(avoided).extra_costs(extra.clone()))
        .unwrap();
    let range = range.on(scene).unwrap();
    assert_eq!(
        range.cells().count(),
        costs.values().filter(|&&cost| cost <= budget + 1e-9).count(),
        "{start:?}\n{land:?}"
    );
    assert!(range.cells().all(|reached| close(reached.cost, costs[&P::from(reached.cell)])), "{start:?}\n{land:?}");
    let field = Spread::to_goals(goals.clone()).avoid(Vec::from_iter(land.avoid.clone())).extra_costs(extra);
    let field = finder.spread(scene, &field).unwrap();
    let best = goals.iter().filter_map(|goal| costs.get(goal).copied()).reduce(f64::min).filter(|_| land.stands(start));
    let path = field.on(scene).unwrap().path(start).unwrap();
    assert!(close(path.as_ref().map_or(1e9, Path::cost), best.unwrap_or(1e9)), "{start:?} {goals:?}\n{land:?}");
    path.inspect(|path| check_path(&land, path));
}

#[test]
fn walkers_on_maps_that_are_edited() {
    for_seeds(150, |rng| {
        let (mut land, mut finder) = (Land::any(rng), Finder::new());
        land.ruled = chance(rng, 10);
        let (mut map, profile) = land.map();
        finder.switch_off(if chance(rng, 15) { &["walker"] } else { &[] });
        for _ in 0..5 {
            ask(rng, &mut finder, &land, &with_rule(&land, profile.on(&map).scene()));
            for _ in 0..rng.u32(..4) {
                let (cell, (cost, kind)) = (land.random_cell(rng), land.random_contents(rng, 50));
                land.cells.insert(cell, (cost, kind));
                map.set(cell, cost).and(map.set_kind(cell, kind)).unwrap();
            }
            let (from, to) = (land.random_end(rng), land.random_end(rng));
            if chance(rng, 10) && from != to {
                land.portals.insert((from, to), 1.0);
                map.add_portal(from, to, 1.0).unwrap();
            }
        }
    });
}

#[test]
fn walkers_in_worlds_whose_chunks_change() {
    for_seeds(100, |rng| {
        let (mut land, mut finder) = (Land::any(rng), Finder::new());
        (land.wrap, land.portals, land.ruled) = ([false; 3], Default::default(), chance(rng, 10));
        let size: P = [0, 1, 2].map(|axis| if axis < land.dimensions { pick(rng, &[1, 3, 4, 16]) } else { 1 });
        let world = World::with_dimensions(land.movement(), land.dimensions).unwrap();
        let world = world.with_bounds(land.origin, add(land.origin, land.size.map(|side| side - 1))).unwrap();
        let world =
            world.with_chunk_size(&size.map(i32::unsigned_abs)[..land.dimensions]).unwrap().with_cheapest(0.5).unwrap();
        let mut world =
            (0..).zip(FACTORS).fold(world, |world, (kind, factor)| world.with_kind_cost(kind, factor).unwrap());
        let cells_of = |chunk: P| block([0, 1, 2].map(|axis| chunk[axis] * size[axis]), size);
        for _ in 0..5 {
            let load = |chunk: gridleap::Point| {
                let cells = cells_of(chunk.into()).map(|cell| land.cells.get(&cell).copied().unwrap_or((None, 0)));
                let (costs, kinds): (Vec<_>, Vec<_>) = cells.unzip();
                // A start inside a wall can still climb a ladder there, which an unloaded chunk would not have.
                let is_loaded = costs.iter().any(Option::is_some) || kinds.contains(&LADDER);
                is_loaded.then(|| Chunk::new(costs)?.with_kinds(&kinds)).transpose()
            };
            ask(rng, &mut finder, &land, &with_rule(&land, world.chunks(load)));
            let cell = land.random_cell(rng);
            land.cells.insert(cell, land.random_contents(rng, 50));
            world.mark_chunk_changed([0, 1, 2].map(|axis| cell[axis].div_euclid(size[axis])));
        }
        land.walker.ladders.clear();
        let world = World::with_dimensions(land.movement(), land.dimensions).unwrap().with_cheapest(0.5).unwrap();
        let world = world.with_bounds(land.origin, add(land.origin, land.size.map(|side| side - 1))).unwrap();
        ask(rng, &mut finder, &land, &with_rule(&land, world.cells(|cell| land.cost(cell.into()))));
    });
}
