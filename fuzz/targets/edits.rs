//! Sequences of edits and queries against the oracle, with values at the stated limits.
//!
//! Each four bytes are a choice and a seed: the first make the map, and the rest each do one thing to it.

#![no_main]

mod extremes;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../crates/gridleap/tests/oracle/generate.rs"]
mod generate;
#[path = "../../crates/gridleap/tests/oracle/judge.rs"]
mod judge;
#[path = "../../crates/gridleap/tests/oracle/model.rs"]
mod model;

use fastrand::Rng;
use generate::{chance, pick};
use gridleap::{Algorithm, ErrorKind, Finder, Map, Point, Scene};
use judge::Ask;
use model::Model;

const MOST_ACTIONS: usize = 12;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let seeded = |&[choice, a, b, c]: &[u8; 4]| (choice, Rng::with_seed(u32::from_le_bytes([a, b, c, 0]).into()));
    let mut actions = bytes.as_chunks().0.iter().map(seeded);
    let Some((choice, mut rng)) = actions.next() else { return };
    let mut model = extremes::model(choice, &mut rng);
    let (mut map, mut finder) = (model.map(), Finder::new());
    for (choice, mut rng) in actions.take(MOST_ACTIONS) {
        match choice % 8 {
            choice @ 0..4 => edit(choice, &mut rng, &mut model, &mut map),
            4 => _ = map.prepare(),
            5 => {
                let Some(world) = model.world() else { continue };
                let scene = world.cells(|cell: Point| model.cells[model.slot(cell.into())]);
                query(&mut finder, &model, &model.with_callbacks(scene), &extremes::ask(&mut rng, &model));
            }
            _ => query(&mut finder, &model, &model.with_callbacks(map.scene()), &extremes::ask(&mut rng, &model)),
        }
    }
});

fn edit(choice: u8, rng: &mut Rng, model: &mut Model, map: &mut Map) {
    let value = if chance(rng, 80) { pick(rng, &[None, Some(1.0)]) } else { Some(pick(rng, &[0.01, 3.0, 10_000.0])) };
    // An edge across a seam is ambiguous below three cells.
    let takes_edges = (0..3).all(|axis| !model.wrap[axis] || model.size[axis] > 2);
    match choice {
        0 => {
            let (min, max) = model.paint_box(rng, value);
            map.fill(min, max, value).unwrap();
        }
        1 if takes_edges => model.random_edge(rng).into_iter().for_each(|(a, b, to)| map.set_edge(a, b, to).unwrap()),
        2 if chance(rng, 30) => {
            model.portals.pop_first().into_iter().for_each(|((a, b), _)| map.remove_portal(a, b).unwrap())
        }
        2 => model.random_portal(rng).into_iter().for_each(|(a, b, cost)| map.add_portal(a, b, cost).unwrap()),
        _ => {
            let cell = model.random_cell(rng);
            let slot = model.slot(cell);
            model.cells[slot] = value;
            map.set(cell, value).unwrap();
        }
    }
}

fn query(finder: &mut Finder, model: &Model, scene: &Scene, ask: &Ask) {
    match finder.find(scene, &ask.query(model)) {
        Ok(outcome) => ask.judge(model, &outcome),
        Err(error) => {
            let named = !matches!(ask.algorithm, Algorithm::Auto | Algorithm::AStar) || ask.smooth;
            assert!(named && error.kind() == ErrorKind::Conflict, "{error}\n{ask:?}\n{model:?}");
        }
    }
}
