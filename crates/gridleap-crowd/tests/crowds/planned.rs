//! Random plans, checked at every tick.

use crate::checker::{Cell, Kind, World};
use crate::generate::{Case, seeds};
use gridleap_crowd::{Failure, Plan, Planner};

pub fn check(world: &World, kind: &Kind, [starts, goals]: &[Vec<Cell>; 2], plan: &Plan, seed: u64) {
    let at = |unit: usize, tick: usize| Cell::from(plan.paths[unit][tick.min(plan.paths[unit].len() - 1)]);
    let (units, end) = (0..starts.len(), plan.paths.iter().map(Vec::len).max().unwrap_or(0));
    for tick in 0..end {
        let moves: Vec<_> = units.clone().map(|unit| (kind, at(unit, tick), at(unit, tick + 1))).collect();
        assert_eq!(world.check(&moves), Ok(()), "seed {seed}, tick {tick}");
    }
    assert!(units.clone().all(|unit| (at(unit, 0), at(unit, end)) == (starts[unit], goals[unit])), "seed {seed}");
    let arrival = |unit| (0..end).rfind(|&tick| at(unit, tick) != goals[unit]).map_or(0, |tick| tick as u64 + 1);
    let fewest = |unit: usize| world.ticks_from(kind, starts[unit])[&goals[unit]];
    assert_eq!(
        (plan.cost, plan.lower_bound),
        (units.clone().map(arrival).sum(), units.map(fewest).sum()),
        "seed {seed}"
    );
}

#[test]
fn plans_are_legal_and_more_effort_is_never_dearer() {
    let mut costs = [0; 3];
    for seed in seeds(100) {
        let mut case = Case::new(seed, 20);
        let (kind, profile) = case.kind(seed % 3 == 0);
        let ends = case.ends(&kind, |room| (room / 6 / kind.body.len()).min(25));
        let mut dearest = u64::MAX;
        for (effort, sum) in (0..).zip(&mut costs) {
            let plan =
                Planner::new().effort(effort).plan_crowd(profile.on(&case.map), ends[0].clone(), ends[1].clone());
            let Some(plan) = Some(plan.unwrap()).filter(Plan::is_solved) else { break };
            check(&case.world, &kind, &ends, &plan, seed);
            assert!(plan.cost <= dearest, "seed {seed}");
            (dearest, *sum) = (plan.cost, *sum + plan.cost - plan.lower_bound);
        }
    }
    assert!(costs[2] < costs[1] && 3 * costs[1] < 2 * costs[0], "{costs:?}");
}

#[test]
fn a_plan_is_found_exactly_when_there_is_one() {
    let mut impossible = 0;
    for seed in seeds(250) {
        let mut case = Case::new(seed, 4);
        let (kind, profile) = case.kind(false);
        (0..12).for_each(|_| case.edit());
        let ends = case.ends(&kind, |room| if room < 9 { 3 } else { 2 });
        let plan = Planner::new().plan_crowd(profile.on(&case.map), ends[0].clone(), ends[1].clone()).unwrap();
        assert_eq!(plan.is_solved(), case.world.is_solvable(&kind, &ends[0], &ends[1]), "seed {seed}");
        match plan.failure {
            None => check(&case.world, &kind, &ends, &plan, seed),
            Some(Failure::Impossible) => impossible += 1,
            Some(Failure::CutOff(unit)) => {
                assert!(!case.world.ticks_from(&kind, ends[0][unit]).contains_key(&ends[1][unit]))
            }
            Some(other) => panic!("seed {seed}: {other}"),
        }
    }
    assert!(impossible > 10, "{impossible}");
}
