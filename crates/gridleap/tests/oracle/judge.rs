//! Random queries, and what the model says of their outcomes.

use crate::generate::{chance, pick};
use crate::model::*;
use crate::refusal::{Refusal, refusal};
use crate::walk::{Reach, Walk};
use fastrand::Rng;
use gridleap::{Algorithm, ErrorKind, Finder, Heuristic, Outcome, Path, Query, Reason, Scene, Status};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GoalForm {
    List,
    Set,
    Function,
}

#[derive(Clone, Debug)]
pub struct Ask {
    pub start: P,
    pub goals: Vec<P>,
    pub form: GoalForm,
    pub in_sight: bool,
    pub algorithm: Algorithm,
    pub heuristic: Heuristic,
    pub nearest: bool,
    pub within: f64,
    pub smooth: bool,
    pub max_cost: Option<f64>,
    pub max_steps: Option<u32>,
    pub max_expansions: Option<u64>,
    pub exhaustive: bool,
}

pub const ALGORITHMS: [Algorithm; 6] = [
    Algorithm::Auto,
    Algorithm::AStar,
    Algorithm::Dijkstra,
    Algorithm::BreadthFirst,
    Algorithm::DepthFirst,
    Algorithm::JumpPoint,
];

pub fn close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-5 * a.max(b)
}

/// Runs a query on a map and judges it.
pub fn run(finder: &mut Finder, model: &Model, scene: &Scene, ask: &Ask) -> Option<Outcome> {
    judge_result(finder.find(scene, &ask.query(model)), model, ask, false)
}

pub fn run_in_world(finder: &mut Finder, model: &Model, scene: &Scene, ask: &Ask) -> Option<Outcome> {
    judge_result(finder.find(scene, &ask.query(model)), model, ask, true)
}

fn judge_result(result: gridleap::Result<Outcome>, model: &Model, ask: &Ask, in_world: bool) -> Option<Outcome> {
    let refusal = refusal(model, ask, in_world);
    match result {
        Ok(outcome) => {
            assert_ne!(refusal, Refusal::Always, "{ask:?}\n{model:?}");
            ask.judge(model, &outcome);
            Some(outcome)
        }
        Err(error) => {
            assert!(refusal != Refusal::Never && error.kind() == ErrorKind::Conflict, "{error}\n{ask:?}\n{model:?}");
            None
        }
    }
}

impl Ask {
    pub fn plain(start: P, goal: P, algorithm: Algorithm) -> Self {
        let (heuristic, goals) = (Heuristic::Auto, vec![goal]);
        Self {
            start,
            goals,
            form: GoalForm::List,
            in_sight: false,
            algorithm,
            heuristic,
            nearest: false,
            within: 0.0,
            smooth: false,
            max_cost: None,
            max_steps: None,
            max_expansions: None,
            exhaustive: false,
        }
    }

    pub fn any(rng: &mut Rng, model: &Model) -> Self {
        use Heuristic::*;
        let algorithm = if chance(rng, 40) { Algorithm::Auto } else { pick(rng, &ALGORITHMS) };
        let mut ask = Self::plain(model.random_end(rng), model.random_end(rng), algorithm);
        ask.goals.extend((0..pick(rng, &[0, 0, 0, 0, 1, 3, 40])).map(|_| model.random_cell(rng)));
        if chance(rng, 8) {
            ask.algorithm = Algorithm::ThetaStar;
        }
        if chance(rng, 15) {
            ask.heuristic = pick(rng, &[Manhattan, Euclidean, Chebyshev, Octile]);
        }
        ask.nearest = chance(rng, 30);
        ask.within = if chance(rng, 15) { pick(rng, &[1.0, 2f64.sqrt(), 2.0, 3.3, 6.0]) } else { 0.0 };
        // Halfway round a wrapping map, two lines lead to a goal.
        ask.in_sight = ask.within > 0.0
            && chance(rng, 50)
            && (0..3)
                .all(|axis| !model.wrap[axis] || model.size[axis] % 2 == 1 && !matches!(model.moves, Moves::Hex(_)));
        if !model.marked.is_empty() && chance(rng, 70) {
            (ask.form, ask.goals) = (GoalForm::Function, model.marked.iter().copied().collect());
        } else if chance(rng, 30) {
            ask.form = GoalForm::Set;
        }
        ask.smooth = chance(rng, 10);
        ask.max_cost = chance(rng, 10).then(|| pick(rng, &[0.0, 3.0, 7.7, 40.0]));
        ask.max_steps = chance(rng, 10).then(|| rng.u32(..9));
        ask.max_expansions = chance(rng, 10).then(|| pick(rng, &[0, 1, 3, 10, 50]));
        ask.exhaustive = chance(rng, 12);
        ask
    }

    pub fn query(&self, model: &Model) -> Query {
        let query = match self.form {
            GoalForm::List => Query::to_any(self.start, self.goals.iter().copied()),
            GoalForm::Set => Query::to_set(self.start, &self.goals.clone().into()),
            GoalForm::Function => Query::to_scene_goal(self.start),
        };
        let query = query.avoid(Vec::from_iter(model.avoid.clone())).extra_costs(model.extra_costs());
        let query = query.algorithm(self.algorithm).heuristic(self.heuristic).in_sight(self.in_sight);
        let query = query.nearest(self.nearest).within(self.within).smooth(self.smooth).footprint(model.footprint());
        let query = self.max_expansions.into_iter().fold(query.exhaustive(self.exhaustive), Query::max_expansions);
        let query = self.max_cost.map_or(query.clone(), |cost| query.max_cost(cost));
        self.max_steps.map_or(query.clone(), |steps| query.max_steps(steps))
    }

    fn reach<'a>(&self, model: &'a Model) -> Reach<'a> {
        Reach { model, start: Some(self.start), within: self.within, in_sight: self.in_sight }
    }

    /// The distance to the closest goal.
    fn away(&self, model: &Model, position: P) -> f64 {
        self.goals.iter().map(|&goal| self.reach(model).distance(position, goal)).fold(f64::INFINITY, f64::min)
    }

    pub fn has_arrived(&self, model: &Model, position: P) -> bool {
        self.goals.iter().any(|&goal| self.reach(model).has_reached(position, goal))
    }

    /// Checks an outcome against the model.
    pub fn judge(&self, model: &Model, outcome: &Outcome) {
        let context = || format!("\n{self:?}\n{outcome:?}\n{model:?}");
        let (start, goals) = (model.position(self.start), self.goals.iter().map(|&goal| model.position(goal)));
        let walk = Walk { model, start: Some(self.start), goals: goals.collect() };
        let (away, arrived) = (|position| self.away(model, position), |position| self.has_arrived(model, position));
        let reachable = walk.dijkstra(start, |cost| cost);
        let mut allowed = self.max_steps.map_or(reachable.clone(), |steps| walk.within_steps(start, steps));
        allowed.retain(|_, cost| self.max_cost.is_none_or(|most| *cost <= most + 1e-9));
        let cheapest = |wanted: &dyn Fn(P) -> bool| {
            allowed.iter().filter(|(at, _)| wanted(**at)).map(|(_, &cost)| cost).reduce(f64::min)
        };
        let (limited, any_angle) = (
            self.max_cost.is_some() || self.max_steps.is_some(),
            self.smooth || self.algorithm == Algorithm::ThetaStar,
        );
        let promises = self.heuristic == Heuristic::Auto
            && !matches!(self.algorithm, Algorithm::BreadthFirst | Algorithm::DepthFirst | Algorithm::ThetaStar);
        assert!(outcome.shortest || !promises, "should be marked shortest{}", context());
        assert_eq!(outcome.path.is_some(), matches!(outcome.status, Status::Found | Status::Nearest), "{}", context());

        assert_eq!(outcome.goal.is_some(), outcome.is_found(), "{}", context());
        let best = cheapest(&arrived);
        // A search that need not find the cheapest path may overshoot a limit on cost.
        let may_miss = self.max_cost.is_some() && !outcome.shortest;
        assert!(self.max_expansions.is_none_or(|most| outcome.expanded <= most), "overspent{}", context());
        assert_eq!(outcome.partial.is_some(), outcome.status == Status::Limit && self.nearest, "{}", context());
        match outcome.status {
            Status::Limit if outcome.reason == Some(Reason::Expansions) => {
                assert_eq!(Some(outcome.expanded), self.max_expansions, "{}", context());
            }
            Status::Found => assert!(best.is_some() || any_angle && limited, "there is no path{}", context()),
            Status::Limit => assert!(limited && (best.is_none() || may_miss), "no limit is in the way{}", context()),
            status => {
                assert!(!reachable.keys().any(|&at| arrived(at)), "there is a path{}", context());
                assert_eq!(status == Status::Nearest, self.nearest, "{}", context());
            }
        }
        let Some(path) = outcome.path.as_ref().or(outcome.partial.as_ref()) else { return };
        let end = check_path(&walk, path, &context);
        assert_eq!(path.start(), self.start.into(), "{}", context());
        assert!(self.max_cost.is_none_or(|most| path.cost() <= most * (1.0 + 1e-5)), "over the limit{}", context());
        assert!(
            self.max_steps.is_none_or(|most| self.smooth || path.steps() <= most as usize),
            "too many steps{}",
            context()
        );
        let best = match outcome.status {
            Status::Limit => return,
            Status::Found => {
                let goal = outcome.goal.map(P::from).filter(|goal| self.goals.contains(goal));
                assert!(
                    goal.is_some_and(|goal| self.reach(model).has_reached(end, goal)),
                    "it ends elsewhere{}",
                    context()
                );
                best
            }
            _ => {
                let nearest = reachable.keys().map(|&at| away(at)).fold(f64::INFINITY, f64::min);
                assert!(away(end) <= nearest + 1e-9, "the nearest is {nearest} away{}", context());
                cheapest(&|at| away(at) <= nearest + 1e-9)
            }
        };
        if let Some(best) = best.filter(|_| outcome.shortest) {
            assert!(
                close(path.cost(), best) || self.smooth && path.cost() < best,
                "the best costs {best}{}",
                context()
            );
        }
        if self.algorithm == Algorithm::BreadthFirst && outcome.is_found() && !self.smooth {
            let fewest = walk
                .dijkstra(start, |_| 1.0)
                .into_iter()
                .filter(|&(at, _)| arrived(at))
                .map(|(_, steps)| steps as usize)
                .min();
            assert_eq!(Some(path.steps()), fewest, "{}", context());
        }
    }
}

/// Checks that a path is legal and costs what it says, and returns its last position.
pub fn check_path(walk: &Walk, path: &Path, context: &dyn Fn() -> String) -> P {
    let model = walk.model;
    let fine = |position: [f64; 3]| position.map(|a| (a * f64::from(model.step.1)).round() as i32);
    let positions: Vec<P> = path.positions().map(fine).collect();
    assert_eq!(positions.len(), path.steps() + 1, "{}", context());
    assert!(positions.iter().all(|&at| walk.terrain(at).is_some()), "it enters a wall{}", context());
    // Only the saved form tells a line from a run of steps: each waypoint's fourth word counts its steps.
    let mut words = Vec::new();
    path.to_words(&mut words);
    let legs = words[words.len() - 4 * path.waypoints().len()..].as_chunks::<4>().0;
    let (mut walked, mut cost) = (0, 0.0);
    for leg in &legs[1..] {
        let (from, to) = (positions[walked], [leg[0], leg[1], leg[2]]);
        if leg[3] == 0 {
            let (dearest, extra) = walk
                .line(from, to)
                .unwrap_or_else(|| panic!("the line from {from:?} to {to:?} is blocked{}", context()));
            cost += model.straight(from, to) * model.step_costs.map_or(1.0, |costs| costs.0) * dearest + extra;
            walked += 1 + positions[walked + 1..].iter().position(|&at| at == to).unwrap();
            continue;
        }
        for pair in positions[walked..].windows(2).take(leg[3] as usize) {
            let ways = walk.successors(pair[0]).into_iter().filter(|way| way.0 == pair[1]);
            cost +=
                ways.map(|way| way.1).reduce(f64::min).unwrap_or_else(|| panic!("{pair:?} is illegal{}", context()));
        }
        walked += leg[3] as usize;
    }
    assert_eq!(walked, path.steps(), "{}", context());
    assert!((cost - path.cost()).abs() <= 1e-9 * cost, "it should cost {cost}{}", context());
    positions[walked]
}
