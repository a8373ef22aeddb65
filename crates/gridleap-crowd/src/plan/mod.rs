//! Whole timed paths for a crowd: a first plan from LaCAM, which more effort refines.

mod refine;
mod sipp;
mod timetable;

use crate::lacam::{self, Verdict};
use crate::limits::MAX_EFFORT;
use crate::pibt::{Agent, Ground, Pibt};
use crate::places::Places;
use crate::roads::{Node, Roads};
use crate::routes::{Route, Routes};
use gridleap::memory::{TryGrow, collected, filled, with_capacity};
use gridleap::{CancelFlag, Error, ErrorKind, Point, ProfiledMap, Result};
use std::fmt;

/// Timed paths on which no two units collide, or the reason why there are none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// For each unit, its position at each tick from 0. It stays at the last one. Empty without a plan.
    pub paths: Vec<Vec<Point>>,
    /// The sum of the ticks at which each unit arrives for the last time.
    pub cost: u64,
    /// The sum of the fewest ticks that each unit would take alone. It is 0 if one cannot arrive at all.
    pub lower_bound: u64,
    /// Why there is no plan.
    pub failure: Option<Failure>,
}

impl Plan {
    /// Whether there is a plan.
    pub fn is_solved(&self) -> bool {
        self.failure.is_none()
    }

    fn failed(failure: Failure, lower_bound: u64) -> Self {
        Self { failure: Some(failure), lower_bound, ..Self::default() }
    }
}

/// Why there is no plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Failure {
    /// The unit of this number does not fit at its goal.
    GoalBlocked(usize),
    /// The unit of this number could not reach its goal even alone.
    CutOff(usize),
    /// The units cannot get past each other, or there is no room for them all.
    Impossible,
    /// The search used up its effort. More may find a plan.
    MaxEffort,
}

impl Failure {
    /// The reason's name in every language.
    pub fn name(self) -> &'static str {
        match self {
            Self::GoalBlocked(_) => "goal-blocked",
            Self::CutOff(_) => "cut-off",
            Self::Impossible => "impossible",
            Self::MaxEffort => "max-effort",
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GoalBlocked(unit) => write!(f, "unit {unit} does not fit at its goal"),
            Self::CutOff(unit) => write!(f, "the goal of unit {unit} is cut off from its start"),
            Self::Impossible => f.write_str("the units cannot get past each other"),
            Self::MaxEffort => f.write_str("no plan was found with this effort"),
        }
    }
}

/// The first plan that takes each unit from its start to its goal; see [`Planner`].
///
/// ```
/// let map = gridleap::Map::from_text("...\n#.#")?;
/// let plan = gridleap_crowd::plan_crowd(&map, [(0, 0), (2, 0)], [(2, 0), (0, 0)])?;
/// assert_eq!((plan.cost, plan.lower_bound), (7, 4));
/// # Ok::<(), gridleap::Error>(())
/// ```
pub fn plan_crowd<'a>(
    map: impl Into<ProfiledMap<'a>>,
    starts: impl IntoIterator<Item: Into<Point>>,
    goals: impl IntoIterator<Item: Into<Point>>,
) -> Result<Plan> {
    Planner::new().plan_crowd(map, starts, goals)
}

/// The settings for planning a crowd.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Planner {
    effort: u32,
    cancel: Option<CancelFlag>,
    first_number: usize,
}

impl Planner {
    /// One that gives the first plan that it finds.
    pub fn new() -> Self {
        Self::default()
    }

    /// How much work to spend on a cheaper plan, and on finding one at all. It is 0 by default, and more never
    /// gives a dearer plan. It counts work and not time, so the plan is the same on every machine.
    pub fn effort(self, effort: u32) -> Self {
        Self { effort, ..self }
    }

    /// Lets a flag stop the planning with an error.
    pub fn cancel_flag(self, cancel: Option<CancelFlag>) -> Self {
        Self { cancel, ..self }
    }

    /// Counts units from this number in errors and failures, for languages that count from 1.
    pub fn numbered_from(self, first_number: usize) -> Self {
        Self { first_number, ..self }
    }

    /// Plans for a unit at each start, with the goal of the same number. Units that share a goal end in distinct
    /// cells close around it.
    ///
    /// A start where the unit does not fit, or overlaps another, is an error.
    pub fn plan_crowd<'a>(
        &self,
        map: impl Into<ProfiledMap<'a>>,
        starts: impl IntoIterator<Item: Into<Point>>,
        goals: impl IntoIterator<Item: Into<Point>>,
    ) -> Result<Plan> {
        let starts = collected(starts.into_iter().map(Into::into))?;
        self.plan(map.into(), &starts, &collected(goals.into_iter().map(Into::into))?)
    }

    fn plan(&self, map: ProfiledMap, starts: &[Point], goals: &[Point]) -> Result<Plan> {
        if starts.len() != goals.len() {
            let message = format!("there are {} starts, but {} goals", starts.len(), goals.len());
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        if self.effort > MAX_EFFORT {
            let message = format!("the effort is {}, but must be from 0 to {MAX_EFFORT}", self.effort);
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let (map, profile) = map.parts();
        let ground = &mut Ground { roads: Roads::new(map, profile)?, routes: Routes::default() };
        let mut pibt = Pibt::new(&ground.roads)?;
        for (number, (&start, &goal)) in starts.iter().zip(goals).enumerate() {
            let name =
                |what: &'static str| fmt::from_fn(move |f| write!(f, "unit {}'s {what}", self.first_number + number));
            let at = pibt.free_node(&ground.roads, 0, (&name("start"), start), self.first_number)?;
            pibt.agents
                .try_push(Agent::new(at, Route::new(0, ground.roads.board.checked_node(name("goal"), goal)?)))?;
            pibt.stand(&ground.roads, number as u32, true);
        }
        let lone = match self.lone_ticks(&mut pibt.agents, ground)? {
            Ok(lone) => lone,
            Err(failure) => return Ok(Plan::failed(failure, 0)),
        };
        let lower_bound = match ground.roads.graph(0).is_even() {
            true => lone.iter().copied().map(u64::from).sum(),
            false => self.sum_of_fewest_ticks(&pibt.agents, ground)?,
        };
        let agents = collected(pibt.agents.iter().copied())?;
        let mut paths = match self.first_plan(pibt, ground, &lone)? {
            Ok(paths) => paths,
            Err(failure) => return Ok(Plan::failed(failure, lower_bound)),
        };
        if self.effort > 0 {
            paths = refine::refine(self, ground, &agents, &lone, paths)?;
        }
        ground.routes = Routes::default();
        let mut plan = Plan { cost: cost_of(&paths), lower_bound, paths: with_capacity(paths.len())?, failure: None };
        for path in paths {
            plan.paths.push(collected(path.into_iter().map(|node| ground.roads.board.cell(node)))?);
        }
        Ok(plan)
    }

    /// Gives each agent a place of its own as its target, and the ticks that it would take to get there alone.
    fn lone_ticks(&self, agents: &mut [Agent], ground: &mut Ground) -> Result<Result<Vec<u32>, Failure>> {
        let Ground { roads, routes } = ground;
        if let Some(number) = agents.iter().position(|agent| !roads.graph(0).fits(agent.route.target)) {
            return Ok(Err(Failure::GoalBlocked(self.first_number + number)));
        }
        // Every goal goes to one of its own units before the others spread out, and the nearest go furthest in.
        let (mut places, mut unplaced) = (Places::new(roads)?, vec![]);
        let mut lone = filled(0, agents.len())?;
        for (number, agent) in agents.iter_mut().enumerate() {
            let ticks = routes.ticks(roads, &mut agent.route, agent.at);
            routes.check().and_then(|()| self.check_cancel())?;
            let Some(ticks) = ticks else { return Ok(Err(Failure::CutOff(self.first_number + number))) };
            lone[number] = ticks;
        }
        let mut nearest_first = collected(0..agents.len())?;
        nearest_first.sort_by_key(|&number| lone[number]);
        for number in nearest_first {
            match places.is_free(roads, agents[number].route) {
                true => places.set_owner(roads, agents[number].route, Some(number as u32)),
                false => unplaced.try_push(number)?,
            }
        }
        for number in unplaced {
            let Agent { at, route, .. } = &mut agents[number];
            let Some(place) = places.nearest_free(roads, *route)? else { return Ok(Err(Failure::Impossible)) };
            route.target = place;
            places.set_owner(roads, *route, Some(number as u32));
            lone[number] = routes.ticks(roads, route, *at).unwrap_or(0);
            routes.check().and_then(|()| self.check_cancel())?;
        }
        Ok(Ok(lone))
    }

    fn sum_of_fewest_ticks(&self, agents: &[Agent], Ground { roads, routes }: &mut Ground) -> Result<u64> {
        agents.iter().try_fold(0, |sum, agent| {
            self.check_cancel()?;
            Ok(sum + u64::from(routes.fewest_ticks(roads, agent.route, agent.at)?))
        })
    }

    fn first_plan(&self, mut pibt: Pibt, ground: &mut Ground, lone: &[u32]) -> Result<Result<Vec<Vec<Node>>, Failure>> {
        let mut order = collected(0..lone.len() as u32)?;
        order.sort_by_key(|&number| std::cmp::Reverse(lone[number as usize]));
        // The search keeps 4 to 8 bytes for each piece of work, which is one agent's part in one try.
        let longest = u64::from(lone.iter().copied().max().unwrap_or(0));
        let least = 4 * (lone.len() as u64 + 16) * longest;
        let budget = least + (8_000_000 * (1 + u64::from(self.effort))).min(1 << 27);
        let mut spent = 0u64;
        let mut spend = |work: u64| {
            spent += work;
            if spent % 8192 < work { self.check_cancel() } else { Ok(()) }.map(|()| spent <= budget)
        };
        Ok(match lacam::search(&mut pibt, ground, order, &mut spend, &<[u32]>::is_empty)? {
            Verdict::Found(ticks) => Ok(paths_of(&ticks)?),
            Verdict::Impossible => Err(Failure::Impossible),
            Verdict::OutOfWork => Err(Failure::MaxEffort),
        })
    }

    fn check_cancel(&self) -> Result<()> {
        match self.cancel.as_ref().is_some_and(CancelFlag::poll) {
            true => Err(Error::new(ErrorKind::Cancelled, "the call was cancelled")),
            false => Ok(()),
        }
    }
}

/// Each agent's nodes up to its last arrival, from all agents' nodes at each tick.
fn paths_of(ticks: &[Vec<Node>]) -> Result<Vec<Vec<Node>>> {
    let last = &ticks[ticks.len() - 1];
    let mut paths = with_capacity(last.len())?;
    for (number, &end) in last.iter().enumerate() {
        let arrival = ticks.iter().rposition(|nodes| nodes[number] != end).map_or(0, |tick| tick + 1);
        paths.push(collected(ticks[..=arrival].iter().map(|nodes| nodes[number]))?);
    }
    Ok(paths)
}

fn cost_of(paths: &[Vec<Node>]) -> u64 {
    paths.iter().map(|path| path.len() as u64 - 1).sum()
}
