//! Ranges and fields that come within a distance of a goal, with or without sight of it.

use crate::generate::{chance, for_seeds, pick};
use crate::judge::close;
use crate::model::*;
use crate::walk::{Reach, Walk};
use fastrand::Rng;
use gridleap::{Finder, Spread};

fn random_reach(rng: &mut Rng) -> (Model, f64, bool) {
    let model = Model { step: (1, 1), ..Model::any(rng) };
    let in_sight = chance(rng, 60) && model.wrap == [false; 3] && !matches!(model.moves, Moves::Staggered(..));
    (model, pick(rng, &[1.0, 1.5, 2.0, 3.3]), in_sight)
}

#[test]
fn a_range_is_widened_by_a_reach() {
    for_seeds(250, |rng| {
        let (model, within, in_sight) = random_reach(rng);
        let (map, start, budget) = (model.map(), model.random_end(rng), pick(rng, &[0.0, 2.0, 4.5]));
        let spread = model.spread(Spread::from_start(start)).max_cost(budget).within(within).in_sight(in_sight);
        let scene = model.with_callbacks(map.scene());
        let range = Finder::new().spread(&scene, &spread).unwrap();
        let (range, reach) = (range.on(&scene).unwrap(), Reach { model: &model, start: Some(start), within, in_sight });
        let mut places = Walk { model: &model, start: Some(start), goals: Vec::new() }.dijkstra(start, |cost| cost);
        places.retain(|_, cost| *cost <= budget + 1e-9);
        let mut count = 0;
        for cell in model.all_cells() {
            let context = || format!("{cell:?} from {start:?}, {budget}, {within}, {in_sight}\n{model:?}");
            let costs = places.iter().filter(|(at, _)| reach.has_reached(**at, cell)).map(|(_, &cost)| cost);
            let (best, path) = (costs.reduce(f64::min), range.path(cell).unwrap());
            assert_eq!(path.is_some(), best.is_some(), "{}", context());
            let (Some(best), Some(path)) = (best, path) else { continue };
            assert!(close(path.cost(), best) && reach.has_reached(path.end().into(), cell), "{}", context());
            count += 1;
        }
        assert_eq!(range.cells().count(), count);
    });
}

#[test]
fn a_field_leads_to_within_reach() {
    for_seeds(250, |rng| {
        let (model, within, in_sight) = random_reach(rng);
        let (map, goal) = (model.map(), model.random_cell(rng));
        let spread = model.spread(Spread::to_goals([goal])).within(within).in_sight(in_sight);
        let scene = model.with_callbacks(map.scene());
        let field = Finder::new().spread(&scene, &spread).unwrap();
        let (walk, reach) = (
            Walk { model: &model, start: None, goals: Vec::new() },
            Reach { model: &model, start: None, within, in_sight },
        );
        let is_judged = |&cell: &P| walk.terrain(cell).is_some() == model.fits(cell).is_some();
        for cell in (0..3).map(|_| model.random_end(rng)).filter(is_judged) {
            let costs = walk.dijkstra(cell, |cost| cost).into_iter().filter(|&(at, _)| reach.has_reached(at, goal));
            let best = costs.map(|(_, cost)| cost).reduce(f64::min).filter(|_| walk.terrain(cell).is_some());
            let cost = field.on(&scene).unwrap().cost(cell).unwrap();
            let [a, b] = [cost, best].map(|cost| cost.unwrap_or(f64::MAX));
            assert!(close(a, b), "{cost:?} {best:?} from {cell:?} to {goal:?}, {within}, {in_sight}\n{model:?}");
        }
    });
}
