//! Sequences of edits and questions against the oracle. The first action makes the map.

#![no_main]

#[path = "../actions.rs"]
mod actions;
mod extremes;
mod grid_game;
mod walker_game;

#[path = "../../../crates/gridleap/tests/oracle/creature.rs"]
mod creature;
#[path = "../../../crates/gridleap/tests/oracle/generate.rs"]
mod generate;
#[path = "../../../crates/gridleap/tests/oracle/judge.rs"]
mod judge;
#[path = "../../../crates/gridleap/tests/oracle/model.rs"]
mod model;
#[path = "../../../crates/gridleap/tests/oracle/refusal.rs"]
mod refusal;
#[path = "../../../crates/gridleap/tests/oracle/walk.rs"]
mod walk;
#[path = "../../../crates/gridleap/tests/oracle/walker_model.rs"]
mod walker_model;
#[expect(unused_imports, dead_code, reason = "the tests use the rest")]
#[path = "../../../crates/gridleap/tests/oracle/walkers.rs"]
mod walkers;
#[path = "../../../crates/gridleap/tests/oracle/wish.rs"]
mod wish;

use grid_game::GridGame;
use walker_game::WalkerGame;

const MOST_ACTIONS: usize = 16;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut actions = actions::read(bytes).take(1 + MOST_ACTIONS);
    match actions.next() {
        Some((choice @ ..192, mut rng)) => {
            let mut game = GridGame::new(choice, &mut rng);
            actions.for_each(|(choice, mut rng)| game.play(choice, &mut rng));
        }
        Some((_, mut rng)) => {
            let mut game = WalkerGame::new(&mut rng);
            actions.for_each(|(choice, mut rng)| game.play(choice, &mut rng));
        }
        None => {}
    }
});
