//! Live and planned crowds against their checker. The first action makes the map, and each of the rest is some ticks.

#![no_main]

mod actions;

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../crates/gridleap-crowd/tests/crowds/checker.rs"]
mod checker;
#[path = "../../crates/gridleap-crowd/tests/crowds/generate.rs"]
mod generate;
#[expect(unused_imports, dead_code, reason = "the tests use the rest")]
#[path = "../../crates/gridleap-crowd/tests/crowds/live.rs"]
mod live;
#[expect(unused_imports, reason = "the tests use the rest")]
#[path = "../../crates/gridleap-crowd/tests/crowds/planned.rs"]
mod planned;

use gridleap_crowd::Planner;
use live::Game;

const MOST_ACTIONS: usize = 40;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut actions = actions::read(bytes).take(1 + MOST_ACTIONS);
    let Some((choice, rng)) = actions.next() else { return };
    let mut game = Game::new(rng.get_seed(), 6 + i32::from(choice % 16), choice & 16 != 0);
    for (ticks, rng) in actions {
        game.case.rng = rng;
        (0..=ticks % 4).for_each(|_| game.play());
    }
    game.finish();

    // A plan that cannot be found takes a second, so there are few units.
    let (case, planner) = (&mut game.case, Planner::new().effort((choice >> 7).into()));
    let (kind, profile) = case.kind(choice & 32 != 0);
    let ends = case.ends(&kind, |room| (room / 8).min(6));
    let plan = planner.plan_crowd(profile.on(&case.map), ends[0].clone(), ends[1].clone()).unwrap();
    if plan.is_solved() {
        planned::check(&case.world, &kind, &ends, &plan, rng.get_seed());
    }
});
