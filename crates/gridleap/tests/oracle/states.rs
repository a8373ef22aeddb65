//! Turns and rounds against their model.

use crate::generate::{chance, edit, for_seeds, pick, world_scene};
use crate::judge::{Ask, GoalForm, close};
use crate::model::*;
use crate::refusal::{Refusal, refusal};
use crate::states_model::*;
use crate::walk::{Reach, Walk};
use crate::walker_model::Land;
use fastrand::Rng;
use gridleap::*;
use std::collections::BTreeMap;

/// Sets the rules on a query or a spread.
macro_rules! with_rules {
    ($request:expr, $rules:expr) => {{
        let request = $rules.turn_cost.into_iter().fold($request, |request, cost| request.turn_cost(cost));
        let request = $rules.facing.into_iter().fold(request, |request, facing| request.facing(facing.0));
        let request = $rules.points.into_iter().fold(request, |request, points| request.points_per_round(points));
        request.fewest_turns($rules.fewest_turns)
    }};
}

fn all_steps(model: &Model, cell: P) -> Vec<Step> {
    if let Moves::Lists(lists) = &model.moves { lists.concat() } else { model.steps_at(cell) }
}

fn direction_of(model: &Model, from: P, delta: P) -> Direction {
    let (a, b) = (model.centre(from), model.centre(add(from, delta)));
    direction([0, 1, 2].map(|axis| b[axis] - a[axis]))
}

impl Ground for Walk<'_> {
    fn strides(&self, from: P) -> Vec<Stride> {
        let (model, steps) = (self.model, all_steps(self.model, self.model.cell(from)));
        let move_to = |to| steps.iter().find(|step| model.place(add(from, step.delta), model.step.1) == Some(to));
        let stride = |(to, cost)| (to, cost, move_to(to).map(|step| direction_of(model, from, step.delta)));
        self.successors(from).into_iter().map(stride).collect()
    }

    fn unit_angle(&self) -> f64 {
        if matches!(self.model.moves, Moves::Hex(_)) { 60.0 } else { 45.0 }
    }

    fn fineness(&self) -> i32 {
        self.model.step.1
    }
}

impl Ground for Land {
    fn strides(&self, from: P) -> Vec<Stride> {
        let across = |to: P| [0, 1, 2].map(|axis| f64::from((to[axis] - from[axis]) * (1 - self.up[axis].abs())));
        let stride = |(to, cost, _)| (to, cost, (across(to) != [0.0; 3]).then(|| direction(across(to))));
        self.moves(from).into_iter().map(stride).collect()
    }
}

impl Rules {
    /// `unit` is the cost of a straight step.
    fn any(rng: &mut Rng, unit: f64, facing: (P, Direction)) -> Self {
        let kinds = pick(rng, &[1, 1, 1, 2, 2, 2, 4, 4, 3, 5, 6, 7]);
        let turn_cost = (kinds & 1 != 0).then(|| unit * pick(rng, &[0.0, 0.1, 0.5, 1.0, 3.0, 40.0]));
        let points = (kinds & 4 != 0).then(|| unit * pick(rng, &[1.0, 2.0, 3.0, 4.5, 7.0, 30.0]));
        Self {
            turn_cost,
            facing: (kinds & 3 != 0 && chance(rng, 60)).then_some(facing),
            fewest_turns: kinds & 2 != 0,
            points,
        }
    }

    fn on(rng: &mut Rng, model: &Model, start: P) -> Self {
        let delta = pick(rng, &all_steps(model, start)).delta;
        let leads_there = |&offset: &P| {
            Model { unit: Unit::Offsets(vec![offset]), ..model.clone() }.body(start).eq([add(start, delta)])
        };
        let axial =
            matches!(model.moves, Moves::Hex(_)).then(|| block([-1, -1, 0], [3, 3, 1]).find(leads_there).unwrap());
        Self::any(
            rng,
            model.step_costs.map_or(1.0, |costs| costs.0),
            (axial.unwrap_or(delta), direction_of(model, start, delta)),
        )
    }

    fn is_refused(&self, model: &Model) -> bool {
        let reach = |axis: usize| all_steps(model, [0; 3]).iter().map(|step| step.delta[axis].abs()).max().unwrap();
        let is_tight = |axis: usize| model.wrap[axis] && model.size[axis] * model.step.1 <= 2 * reach(axis);
        self.minds_turns() && (model.step.0 > 1 || (0..3).any(is_tight))
    }

    fn judge(&self, model: &Model, ask: &Ask, outcome: &Outcome) {
        let context = format!("\n{self:?}\n{ask:?}\n{outcome:?}\n{model:?}");
        let (start, goals) = (model.position(ask.start), ask.goals.iter().map(|&goal| model.position(goal)));
        let walk = Walk { model, start: Some(ask.start), goals: goals.collect() };
        let reachable = self.explore(&walk, start, None);
        let mut allowed = ask.max_steps.map_or(reachable.clone(), |steps| self.explore(&walk, start, Some(steps)));
        allowed.retain(|way| ask.max_cost.is_none_or(|most| way.1.clock <= most + 1e-9));
        let reach = Reach { model, start: Some(ask.start), within: ask.within, in_sight: ask.in_sight };
        let away = |at| ask.goals.iter().map(|&goal| reach.distance(at, goal)).fold(f64::INFINITY, f64::min);
        let places = BTreeMap::from_iter(reachable.iter().map(|way| (way.0, ())));
        let places = BTreeMap::from_iter(places.into_keys().map(|at| (at, (ask.has_arrived(model, at), away(at)))));
        let nearest = places.values().map(|place| place.1).fold(f64::INFINITY, f64::min);
        let is_end =
            |at: &P| if outcome.status == Status::Nearest { places[at].1 <= nearest + 1e-9 } else { places[at].0 };
        let ends = Vec::from_iter(allowed.iter().filter(|way| is_end(&way.0)).map(|way| way.1));
        match outcome.status {
            Status::Found => {}
            Status::Limit if outcome.reason == Some(Reason::Expansions) => {}
            Status::Limit => assert!(ends.is_empty() || !outcome.shortest, "no limit is in the way{context}"),
            _ => assert!(places.values().all(|place| !place.0), "there is a path{context}"),
        }
        assert!(outcome.shortest || ask.heuristic != Heuristic::Auto, "{context}");
        let Some(path) = outcome.path.as_ref().or(outcome.partial.as_ref()) else { return };
        let (end, ours) = *self.follow(&walk, path).last().unwrap();
        assert!(close(path.cost(), ours.cost), "it should cost {}{context}", ours.cost);
        assert_eq!(outcome.rounds, self.points.map(|_| ours.rounds), "{context}");
        assert!(ask.max_steps.is_none_or(|most| ours.steps <= most), "too many steps{context}");
        assert!(ask.max_cost.is_none_or(|most| ours.clock <= most * (1.0 + 1e-5)), "over the limit{context}");
        assert!(outcome.path.is_none() || is_end(&end), "it ends elsewhere{context}");
        if outcome.path.is_some() && outcome.shortest {
            self.compare(ours, &ends).unwrap_or_else(|better| panic!("{better:?} beats {ours:?}{context}"));
        }
    }
}

/// Most are the flat maps that have tables of moves, and some have walls alone. The model is too slow for all directions among many voxels.
fn any_model(rng: &mut Rng) -> Model {
    if chance(rng, 30) {
        let (size, hexes) = ([rng.i32(8..26), rng.i32(8..26), 1], pick(rng, &[Hex::OddR, Hex::EvenQ, Hex::Axial]));
        let model = Model::plain(rng, size);
        return if chance(rng, 30) { Model { moves: Moves::Hex(hexes), ..model } } else { model };
    }
    let is_flat = chance(rng, 50);
    let suits = |model: &Model| match model.moves {
        Moves::Touching(_) | Moves::Hex(_) if model.axes() == 2 => model.step == (1, 1) || !is_flat,
        _ => !is_flat && (model.axes() == 2 || model.cells.len() < 100),
    };
    std::iter::repeat_with(|| Model::any(rng)).find(suits).unwrap()
}

#[test]
fn any_query_with_turns_and_rounds() {
    let finder = std::cell::RefCell::new(Finder::new());
    for_seeds(1000, |rng| {
        let (model, finder) = (any_model(rng), &mut *finder.borrow_mut());
        let (mut map, world) = (model.map(), model.world().filter(|_| chance(rng, 20)));
        if chance(rng, 10) {
            map.prepare();
        }
        let scene =
            world.as_ref().map_or_else(|| model.with_callbacks(map.scene()), |world| world_scene(&model, world));
        let plain = Ask::plain(model.random_end(rng), model.random_end(rng), Algorithm::Auto);
        let mut ask = if chance(rng, 30) { plain } else { Ask::any(rng, &model) };
        if chance(rng, 90) {
            (ask.algorithm, ask.smooth) =
                (pick(rng, &[Algorithm::Auto, Algorithm::Auto, Algorithm::AStar, Algorithm::Dijkstra]), false);
        }
        let rules = Rules::on(rng, &model, ask.start);
        let query = with_rules!(ask.query(&model), rules);
        let is_refused = rules.is_refused(&model)
            || ask.smooth
            || !matches!(ask.algorithm, Algorithm::Auto | Algorithm::AStar | Algorithm::Dijkstra)
            || refusal(&model, &ask, world.is_some()) == Refusal::Always;
        let outcome = match finder.find(&scene, &query) {
            Ok(outcome) => outcome,
            Err(error) => {
                let may_overestimate = rules.fewest_turns && ask.heuristic != Heuristic::Auto;
                assert!(
                    (is_refused || may_overestimate) && error.kind() == ErrorKind::Conflict,
                    "{error}\n{query:?}\n{model:?}"
                );
                return;
            }
        };
        assert!(!is_refused, "{query:?}\n{model:?}");
        rules.judge(&model, &ask, &outcome);
        let mut search = finder.search(&scene, &query).unwrap();
        let sliced =
            std::iter::repeat_with(|| search.advance_observed(&scene, rng.u64(1..9), |_| {}).unwrap()).flatten().next();
        assert_eq!(sliced.as_ref(), Some(&outcome), "{query:?}\n{model:?}");
        if ask.form == GoalForm::List && outcome.status != Status::Limit {
            assert_eq!(finder.is_reachable(&scene, &query).unwrap(), outcome.is_found(), "{query:?}\n{model:?}");
            let distance = finder.distance(&scene, &query).unwrap();
            assert!(close(distance.unwrap_or(1.0), outcome.cost().unwrap_or(1.0)), "{query:?}\n{model:?}");
        }
    });
}

#[test]
fn the_fewest_turns_with_four_moves_across_many_tiles() {
    let finder = std::cell::RefCell::new(Finder::new());
    for_seeds(150, |rng| {
        let size = [rng.i32(3..45), rng.i32(3..45), 1];
        let model = Model { moves: Moves::Touching(1), ..Model::plain(rng, size) };
        let ask = Ask::plain(model.random_end(rng), model.random_end(rng), Algorithm::Auto);
        let rules = Rules { turn_cost: None, fewest_turns: true, points: None, ..Rules::on(rng, &model, ask.start) };
        let query = with_rules!(ask.query(&model), rules);
        rules.judge(&model, &ask, &finder.borrow_mut().find(&model.map(), &query).unwrap());
    });
}

#[test]
fn a_paused_search_with_turns_and_rounds_answers_for_the_edited_map() {
    for_seeds(400, |rng| {
        let mut model = any_model(rng);
        let (mut map, ask) = (model.map(), Ask::plain(model.random_end(rng), model.random_end(rng), Algorithm::Auto));
        let rules = Rules::on(rng, &model, ask.start);
        let search =
            Finder::new().search(&model.with_callbacks(map.scene()).key(1), &with_rules!(ask.query(&model), rules));
        let Ok(mut search) = search else { return };
        for slice in 0.. {
            if let Some(outcome) = search.advance(&model.with_callbacks(map.scene()).key(1), rng.u64(1..20)).unwrap() {
                return rules.judge(&model, &ask, &outcome);
            }
            if slice < 3 {
                let terrain = chance(rng, 30).then_some([0.5, 3.0]);
                edit(rng, &mut model, &mut map, true, terrain);
            }
        }
    });
}

#[test]
fn ranges_with_turns_and_rounds() {
    for_seeds(300, |rng| {
        let model = any_model(rng);
        let (map, start) = (model.map(), model.random_end(rng));
        let (scene, rules) = (model.with_callbacks(map.scene()), Rules::on(rng, &model, start));
        let budget = pick(rng, &[0.0, 3.0, 6.0, 14.0, 1000.0]) * model.step_costs.map_or(1.0, |costs| costs.0);
        let within = if model.step.0 == 1 { pick(rng, &[0.0, 0.0, 0.0, 2.0]) } else { 0.0 };
        let spread = with_rules!(model.spread(Spread::from_start(start)).max_cost(budget).within(within), rules);
        let (range, context) = (Finder::new().spread(&scene, &spread), format!("\n{spread:?}\n{model:?}"));
        assert_eq!(range.is_err(), rules.is_refused(&model), "{context}");
        let Ok(range) = range else { return };
        let (range, reach) =
            (range.on(&scene).unwrap(), Reach { model: &model, start: Some(start), within, in_sight: false });
        let walk = Walk { model: &model, start: Some(start), goals: Vec::new() };
        let mut ways = BTreeMap::<_, Vec<_>>::new();
        for (at, tally) in rules.explore(&walk, model.position(start), None) {
            ways.entry(at).or_default().extend((tally.clock <= budget + 1e-9).then_some(tally));
        }
        for cell in (0..12).map(|_| model.random_cell(rng)) {
            let near =
                Vec::from_iter(ways.iter().filter(|way| reach.has_reached(*way.0, cell)).flat_map(|way| way.1.clone()));
            let (best, cost) = (near.iter().map(|way| way.clock).reduce(f64::min), range.cost(cell).unwrap());
            assert!(
                close(best.unwrap_or(f64::MAX), cost.unwrap_or(f64::MAX)),
                "{cell:?}: {cost:?}, not {best:?}{context}"
            );
            let Some(path) = range.path(cell).unwrap() else { continue };
            let (end, ours) = *rules.follow(&walk, &path).last().unwrap();
            assert!(reach.has_reached(end, cell) && close(path.cost(), ours.cost), "{cell:?}{context}");
            assert!(close(ours.clock, cost.unwrap()) && rules.compare(ours, &ways[&end]).is_ok(), "{cell:?}{context}");
        }
    });
}

#[test]
fn a_path_keeps_the_cost_of_its_turns_when_it_is_checked_cut_joined_reversed_and_saved() {
    for_seeds(500, |rng| {
        let model = Model { avoid: Default::default(), extra: Default::default(), ..any_model(rng) };
        let (map, ends) = (model.map(), [0; 3].map(|_| model.random_end(rng)));
        let (scene, walk) = (model.with_callbacks(map.scene()), Walk { model: &model, start: None, goals: Vec::new() });
        let mut find = |from, to| {
            let rules = Rules { turn_cost: Some(0.7), points: None, ..Rules::on(rng, &model, from) };
            let query = with_rules!(Query::new(from, to).footprint(model.footprint()), rules);
            Some((model.fits(from).and(Finder::new().find(&scene, &query).ok()?.path)?, rules))
        };
        let (Some((first, rules)), Some((second, _))) = (find(ends[0], ends[1]), find(ends[1], ends[2])) else {
            return;
        };
        let mut both = first.clone();
        both.append(&second).unwrap();
        let (tallies, context) = (rules.follow(&walk, &both), format!("\n{rules:?}\n{both:?}\n{model:?}"));
        let total = tallies[both.steps()].1.cost;
        assert!(close(both.cost(), total), "{total}{context}");
        for walked in [0, first.steps(), rng.usize(..=both.steps())] {
            let rest = scene.rest_of(&both, walked).unwrap().unwrap();
            assert!(close(tallies[walked].1.cost + rest.cost(), total), "{walked}: {rest:?}{context}");
        }
        let (mut back, mut words) = (both.clone(), vec![]);
        both.to_words(&mut words);
        assert_eq!(Path::from_words(&words).unwrap(), both);
        back.reverse();
        let is_two_way = !model.ruled
            && model.portals.is_empty()
            && model.barred.is_empty()
            && !matches!(model.moves, Moves::Lists(_));
        assert!(!is_two_way || close(back.cost(), scene.price(&back).unwrap().unwrap()), "{context}");
        back.reverse();
        assert_eq!(back, both);
    });
}

#[test]
fn walkers_turn_across_the_ground() {
    for_seeds(200, |rng| {
        let land = Land { wrap: [false; 3], portals: BTreeMap::new(), ..Land::any(rng) };
        let (side, sign) = (land.up.iter().position(|&along| along == 0).unwrap(), pick(rng, &[1, -1]));
        let facing = [0, 1, 2].map(|axis| if axis == side { sign } else { 0 });
        let rules = Rules::any(rng, 1.0, (facing, direction(facing.map(f64::from))));
        let ((map, profile), start) = (land.map(), land.random_end(rng));
        let ways = rules.explore(&land, start, None);
        let goal = if chance(rng, 70) { pick(rng, &ways).0 } else { land.random_end(rng) };
        let outcome = Finder::new().find(&profile.on(&map), &with_rules!(Query::new(start, goal), rules)).unwrap();
        let others = Vec::from_iter(ways.iter().filter(|way| way.0 == goal).map(|way| way.1));
        assert_eq!(outcome.status == Status::Unreachable, others.is_empty(), "{rules:?}\n{outcome:?}\n{land:?}");
        let Some(path) = &outcome.path else { return };
        let ours = rules.follow(&land, path).pop().unwrap().1;
        let is_priced =
            close(outcome.cost().unwrap(), ours.cost) && outcome.rounds == rules.points.map(|_| ours.rounds);
        assert!(is_priced && rules.compare(ours, &others).is_ok(), "{rules:?}\n{outcome:?}\n{land:?}");
    });
}
