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
#[path = "../../crates/gridleap/tests/oracle/refusal.rs"]
mod refusal;
#[path = "../../crates/gridleap/tests/oracle/walk.rs"]
mod walk;

use fastrand::Rng;
use generate::{edit, world_scene};
use gridleap::Finder;
use judge::{run, run_in_world};

const MOST_ACTIONS: usize = 12;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let seeded = |&[choice, a, b, c]: &[u8; 4]| (choice, Rng::with_seed(u32::from_le_bytes([a, b, c, 0]).into()));
    let mut actions = bytes.as_chunks().0.iter().map(seeded);
    let Some((choice, mut rng)) = actions.next() else { return };
    let mut model = extremes::model(choice, &mut rng);
    let (mut map, mut finder) = (model.map(), Finder::new());
    for (choice, mut rng) in actions.take(MOST_ACTIONS) {
        match choice % 8 {
            choice @ 0..4 => edit(&mut rng, &mut model, &mut map, true, (choice == 0).then_some([0.01, 10_000.0])),
            4 => _ = map.prepare(),
            choice => {
                let ask = extremes::ask(&mut rng, &model);
                match model.world().filter(|_| choice == 5) {
                    Some(world) => run_in_world(&mut finder, &model, &world_scene(&model, &world), &ask),
                    None => run(&mut finder, &model, &model.with_callbacks(map.scene()), &ask),
                };
            }
        }
    }
});
