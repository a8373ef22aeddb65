//! Random live crowds, checked at every tick.

use crate::checker::{Cell, Kind, Moves};
use crate::generate::{Case, seeds};
use gridleap::Profile;
use gridleap_crowd::{Crowd, Status, plan_crowd};
use std::collections::BTreeMap;

/// A crowd, and what the checker knows of each unit: its kind and its goal.
pub struct Game {
    pub case: Case,
    pub crowd: Crowd,
    kinds: Vec<(Kind, Profile)>,
    units: BTreeMap<usize, (usize, Cell)>,
    seed: u64,
}

impl Game {
    pub fn new(seed: u64, side: i32, may_be_large: bool) -> Self {
        let mut case = Case::new(seed, side);
        let kinds = (0..case.rng.usize(1..4)).map(|_| case.kind(may_be_large)).collect();
        Self { crowd: Crowd::new(&case.map).unwrap(), case, kinds, units: BTreeMap::new(), seed }
    }

    fn position(&self, unit: usize) -> Cell {
        self.crowd.position(unit).unwrap().into()
    }

    /// Adds a unit, which must work exactly where there is room.
    fn add(&mut self, kind: usize, at: Cell) -> Option<usize> {
        let ((own, profile), world) = (&self.kinds[kind], &self.case.world);
        let mut taken =
            self.units.iter().flat_map(|(&unit, &(kind, _))| world.cover(&self.kinds[kind].0, self.position(unit)));
        let has_room = world.fits(own, at) && !taken.any(|cell| world.cover(own, at).contains(&cell));
        let added = self.crowd.add_as(&self.case.map, profile, at);
        assert_eq!(added.is_ok(), has_room, "seed {}: {added:?} {own:?} {world:?}", self.seed);
        added.ok().inspect(|&unit| assert!(self.units.insert(unit, (kind, at)).is_none()))
    }

    fn send(&mut self, units: &[usize], goal: Cell) {
        self.crowd.send(units, goal).unwrap();
        units.iter().for_each(|unit| self.units.get_mut(unit).unwrap().1 = goal);
    }

    fn step(&mut self) -> usize {
        let before: Vec<Cell> = self.units.keys().map(|&unit| self.position(unit)).collect();
        let moving = self.crowd.step(&self.case.map).unwrap();
        let moves = self
            .units
            .iter()
            .zip(before)
            .map(|((&unit, &(kind, _)), from)| (&self.kinds[kind].0, from, self.position(unit)));
        assert_eq!(self.case.world.check(&moves.collect::<Vec<_>>()), Ok(()), "seed {}", self.seed);
        moving
    }

    fn comes_to_rest(&mut self, ticks: u32) -> bool {
        (0..ticks).any(|_| self.step() == 0)
    }

    /// One tick of a game in which anything may happen.
    pub fn play(&mut self) {
        for _ in 0..self.case.rng.usize(..4) {
            let (cell, rng) = (self.case.cell(), &mut self.case.rng);
            let (kind, count) = (rng.usize(..self.kinds.len()), [1, 1, 6][rng.usize(..3)]);
            let some = rng.choose_multiple(self.units.keys().copied(), count);
            match rng.u8(..12) {
                0..5 => _ = self.add(kind, cell),
                5..9 => self.send(&some, cell),
                9 if count == 1 => some.iter().for_each(|unit| {
                    self.crowd.remove(*unit).unwrap();
                    self.units.remove(unit);
                }),
                _ => self.case.edit(),
            }
        }
        self.step();
    }

    /// Lets the crowd come to rest, if it will, and checks each unit's status. Counts those confirmed as cut off.
    pub fn finish(&mut self) -> Option<usize> {
        // Outdated tables are replaced over a few ticks.
        (0..20).for_each(|_| _ = self.step());
        self.comes_to_rest(100).then_some(())?;
        let (world, seed, mut cut_off) = (&self.case.world, self.seed, 0);
        for (&unit, &(kind, goal)) in &self.units {
            let (kind, at, status) = (&self.kinds[kind].0, self.position(unit), self.crowd.status(unit).unwrap());
            assert_ne!(status, Status::Moving, "seed {seed}");
            // A large unit is also cut off where others have taken all the room.
            if status == Status::CutOff && kind.body.len() == 1 && self.kinds.len() == 1 {
                assert!(!world.fits(kind, goal) || !world.ticks_from(kind, at).contains_key(&goal), "seed {seed}");
                cut_off += 1;
            }
        }
        Some(cut_off)
    }
}

#[test]
fn no_tick_breaks_a_rule_and_each_status_is_true() {
    let (mut at_rest, mut cut_off) = (0, 0);
    for seed in seeds(200) {
        let mut game = Game::new(seed, 20, seed % 2 == 1);
        (0..60).for_each(|_| game.play());
        if let Some(count) = game.finish() {
            (at_rest, cut_off) = (at_rest + 1, cut_off + count);
        }
    }
    assert!(at_rest > seeds(120).end && cut_off > 50, "{at_rest} {cut_off}");
}

/// Seeds whose jams need a search without the bystanders, and one whose units go round in circles on terrain.
const HARD_JAMS: [u64; 8] = [1303, 2311, 9504, 10_251, 18_419, 22_992, 55_723, 55_059];

#[test]
fn a_crowd_arrives_wherever_a_plan_exists() {
    let (mut solvable, mut stuck) = (0, vec![]);
    for seed in seeds(400).chain(HARD_JAMS) {
        let mut game = Game::new(seed, 12, seed % 4 == 3);
        let (kind, profile) = game.kinds[0].clone();
        let [starts, goals] = game.case.ends(&kind, |room| (room / 4 / kind.body.len()).max(2));
        if !plan_crowd(profile.on(&game.case.map), starts.clone(), goals.clone()).unwrap().is_solved() {
            continue;
        }
        for (&start, &goal) in starts.iter().zip(&goals) {
            let unit = game.add(0, start).unwrap();
            game.send(&[unit], goal);
        }
        solvable += 1;
        // Units can enter a one-way link in an order that they cannot mend, but none is pushed out of reach of its goal.
        let world = &game.case.world;
        let has_one_way =
            [&world.portals, &world.barred].iter().any(|links| links.iter().any(|&(a, b)| !links.contains(&(b, a))));
        if game.comes_to_rest(1500) {
            assert_eq!((0..goals.len()).map(|unit| game.position(unit)).collect::<Vec<_>>(), goals, "seed {seed}");
        } else if !has_one_way {
            stuck.push((seed, starts.len(), kind.body.len()));
        }
        assert!((0..goals.len()).all(|unit| game.crowd.status(unit).unwrap() != Status::CutOff), "seed {seed}");
    }
    assert!(solvable > seeds(250).end && stuck.is_empty(), "{stuck:?} of {solvable}");
}

#[test]
fn a_group_fills_the_cells_nearest_to_its_goal() {
    for seed in seeds(100) {
        let mut game = Game::new(seed, 20, false);
        let kind = game.kinds[0].0.clone();
        let [starts, goals] = game.case.ends(&kind, |room| room / 2);
        if starts.is_empty() || !game.case.world.portals.is_empty() || !game.case.world.barred.is_empty() {
            continue;
        }
        let units: Vec<usize> = starts.iter().map(|&start| game.add(0, start).unwrap()).collect();
        game.send(&units, goals[0]);
        assert!(game.comes_to_rest(400), "seed {seed}");
        let ticks = game.case.world.ticks_from(&kind, goals[0]);
        let mut nearest: Vec<u64> = ticks.values().copied().collect();
        nearest.sort();
        let farthest = units.iter().map(|&unit| ticks[&game.position(unit)]).max().unwrap();
        // With diagonals the group is round, where the nearest cells in ticks make a square.
        let allowed = nearest[units.len() - 1] * if matches!(kind.moves, Moves::Eight(_)) { 7 } else { 5 } / 5;
        assert!(farthest <= allowed, "seed {seed}: {farthest} {allowed}");
    }
}
