//! A limit that does not bind changes nothing.

use crate::generate::{chance, for_seeds, pick};
use crate::judge::Ask;
use crate::model::Model;
use gridleap::{Algorithm, EventKind, Finder, Spread};

fn model(rng: &mut fastrand::Rng) -> Model {
    if chance(rng, 70) {
        return Model::any(rng);
    }
    // Large enough for blocks, races and runs.
    let mut model = Model::plain(rng, [70, 60, 1]);
    if chance(rng, 70) {
        model.lay_terrain(rng);
    }
    model
}

#[test]
fn limits_of_exactly_enough_change_no_outcome() {
    for_seeds(800, |rng| {
        let (model, mut finder) = (model(rng), Finder::new());
        let mut map = model.map();
        if chance(rng, 15) {
            map.prepare();
        }
        let scene = model.with_callbacks(map.scene());
        let ask = Ask { max_cost: None, max_steps: None, max_expansions: None, ..Ask::any(rng, &model) };
        let Ok(free) = finder.find(&scene, &ask.query(&model)) else { return };
        let stepped = finder.find(&scene, &ask.query(&model).smooth(false)).unwrap();
        // Where there is no path, or the search may wander, only a limit far off is sure not to bind.
        let path = stepped.found().filter(|_| free.shortest);
        let takes_steps = !matches!(ask.algorithm, Algorithm::DepthFirst | Algorithm::ThetaStar | Algorithm::JumpPoint);
        let takes_cost = !matches!(ask.algorithm, Algorithm::BreadthFirst | Algorithm::DepthFirst);
        let limited = Ask {
            max_expansions: chance(rng, 60).then_some(free.expanded),
            max_cost: (takes_cost && chance(rng, 60)).then(|| path.as_ref().map_or(1e15, |path| path.cost())),
            max_steps: (takes_steps && chance(rng, 60))
                .then(|| path.as_ref().map_or(u32::MAX, |path| path.steps() as u32)),
            ..ask
        };
        assert_eq!(finder.find(&scene, &limited.query(&model)).unwrap(), free, "{limited:?}\n{model:?}");
    });
}

#[test]
fn a_limit_on_expansions_is_spent_once() {
    for_seeds(400, |rng| {
        let (model, most) = (model(rng), pick(rng, &[0, 1, 5, 40, 100]));
        let ask = Ask { max_expansions: Some(most), nearest: true, ..Ask::any(rng, &model) };
        let (map, mut closed) = (model.map(), 0);
        let count = |event: gridleap::Event| closed += u64::from(event.kind == EventKind::Closed);
        let Ok(outcome) = Finder::new().find_observed(&model.with_callbacks(map.scene()), &ask.query(&model), count)
        else {
            return;
        };
        // A goal is closed too, but not expanded.
        assert!(outcome.expanded <= most && closed <= outcome.expanded + 8, "{closed} closed\n{ask:?}\n{outcome:?}");
    });
}

#[test]
fn limits_far_off_change_no_range() {
    for_seeds(200, |rng| {
        let model = model(rng);
        let (map, start) = (model.map(), model.random_end(rng));
        let (scene, spread) = (model.with_callbacks(map.scene()), model.spread(Spread::from_start(start)));
        let cells = |spread: Spread| {
            Finder::new().spread(&scene, &spread).unwrap().on(&scene).unwrap().cells().collect::<Vec<_>>()
        };
        assert_eq!(cells(spread.clone().max_cost(1e10).max_expansions(1 << 40)), cells(spread), "{model:?}");
    });
}
