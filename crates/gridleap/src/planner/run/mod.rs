//! One search by one engine, from its first slice to its last.

mod edits;

use super::Workspace;
use super::limits::Limits;
use super::race::Race;
use super::way_back::WayBack;
use crate::engines::{SearchEngine, Slice, Task, Tuning, ties_from};
use crate::movement::{Cost, MAX_COST};
use crate::scene::UnitScene;
use crate::search::{DynamicGuide, GoalTest, Order, Policy, Progress};
use crate::step::StepRules;
use crate::{Algorithm, Error, ErrorKind, Event, Reason, Result};

pub(crate) type Observer<'a, 'f> = Option<&'a mut (dyn FnMut(Event) + 'f)>;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ending {
    Reached,
    Cut(Reason),
    /// Nothing more could be reached.
    Exhausted,
}

/// One search by one engine. It borrows nothing, so it can wait between slices.
#[derive(Debug)]
pub(super) struct Run {
    pub engine: &'static dyn SearchEngine,
    pub tuning: Tuning,
    pub task: Task,
    pub policy: Policy,
    pub progress: Progress,
    race: Option<Race>,
    pub way_back: Option<WayBack>,
    pub is_over: bool,
    /// The cost of the goal that it ended at, on whichever side.
    pub goal_cost: Option<Cost>,
    is_traced: bool,
}

impl Run {
    /// The workspace must hold the sources, the goals and the estimate.
    #[inline]
    pub fn begin(
        (engine, tuning): (&'static dyn SearchEngine, Tuning),
        task: Task,
        Limits { max_cost, max_total, max_expansions }: Limits,
        unit: &UnitScene,
        workspace: &mut Workspace,
    ) -> Result<Self> {
        let side = &mut *workspace.side;
        let order = match task.algorithm {
            Algorithm::BreadthFirst => Order::FirstIn,
            Algorithm::DepthFirst => Order::LastIn,
            // A search that is there to be watched must close its nodes strictly in order.
            _ if task.is_exact && !task.exhaustive => {
                Order::Buckets { shift: unit.cost_of_steps(tuning.bucket_steps).ilog2() }
            }
            _ => Order::Sorted,
        };
        // An estimate that overestimates is chosen for speed, which reopening would undo. A function may
        // be admissible without being consistent.
        let has_function = unit.callbacks.heuristic.is_some() && task.algorithm != Algorithm::ThetaStar;
        let may_go_straight = tuning.run_ahead_steps > 0.0 && !unit.has_terrain();
        let direct_steps = side
            .sources
            .first()
            .filter(|_| may_go_straight)
            .map_or(0, |&start| side.estimator.estimate(start) / unit.cost_of_steps(1.0));
        let policy = Policy {
            order,
            reopen: task.is_exact || tuning.skips_cells || has_function,
            ties_from: if task.keeps_ties { ties_from(unit, &task, &side.goals) } else { Cost::MAX },
            max_cost,
            max_total,
            max_expansions,
            run_ahead: unit.cost_of_steps(tuning.run_ahead_steps),
            work: tuning.work,
            run_ahead_after: direct_steps as u64,
        };
        side.queue.clear(order);
        engine.begin(unit, &task, &mut side.stores)?;
        workspace.tracer.stop();
        let (progress, race) = (Progress::NEW, tuning.race.map(Race::new));
        Ok(Self {
            engine,
            tuning,
            task,
            policy,
            progress,
            race,
            way_back: None,
            is_over: false,
            goal_cost: None,
            is_traced: false,
        })
    }

    pub fn expanded(&self) -> u64 {
        self.progress.expanded + self.race.as_ref().map_or(0, |race| race.waiting.expanded)
    }

    /// Expands up to `budget` nodes, and tells whether the search is over.
    pub fn advance(
        &mut self,
        unit: &UnitScene,
        workspace: &mut Workspace,
        mut budget: u64,
        mut observer: Observer,
    ) -> Result<bool> {
        loop {
            let share = self.race.as_ref().map_or(budget, |race| race.left.min(budget));
            if self.is_over || self.run_slice(unit, workspace, share, observer.as_deref_mut())? {
                if !self.is_over && self.dismiss_probe(workspace) {
                    budget -= share;
                    continue;
                }
                (self.is_over, self.goal_cost) = (true, self.progress.goal.map(|(_, cost)| cost));
                return Ok(true);
            }
            let Some(race) = self.race.as_mut().filter(|_| share > 0) else { return Ok(false) };
            (race.left, budget) = (race.left - share, budget - share);
            if race.left == 0 {
                if !race.waiting.started {
                    workspace.mirror(self.tuning.probe.unwrap_or(self.engine), &self.task, self.policy.order, unit)?;
                }
                let is_favoured = self.tuning.probe.map(|_| !self.task.backward);
                if race.ends_turn_with_change(&self.progress, is_favoured, workspace) {
                    self.change_sides(workspace);
                }
                unit.cancel.after(10_000)?;
            }
        }
    }

    /// If the search that has just ended is a probe that rules nothing out, leaves the rest to the other side.
    fn dismiss_probe(&mut self, workspace: &mut Workspace) -> bool {
        let Progress { goal, cut_by_cost, cut_by_expansions, .. } = self.progress;
        let is_probe = self.tuning.probe.is_some() && self.task.backward;
        let Some(race) = self.race.as_mut().filter(|_| is_probe) else { return false };
        let is_dismissed = goal.is_some() || cut_by_cost || cut_by_expansions;
        if is_dismissed {
            race.left = u64::MAX;
            self.change_sides(workspace);
        }
        is_dismissed
    }

    fn run_slice(
        &mut self,
        unit: &UnitScene,
        workspace: &mut Workspace,
        budget: u64,
        observer: Observer,
    ) -> Result<bool> {
        let (side, task) = (&mut *workspace.side, &self.task);
        let (goals, sources) = (&side.goals, &side.sources[..]);
        let mut room = None;
        let landmarks = match unit.map.filter(|_| task.uses_landmarks) {
            Some(map) => workspace.guidance.estimate(map, [sources[0], goals.sought[0]], task.backward, &mut room)?,
            None => None,
        };
        let way_back = self.way_back.zip(workspace.other_side.as_deref());
        let lower_bound = way_back.map(|(way_back, memory)| move |at| way_back.estimate(memory, at));
        let guide = DynamicGuide {
            lower_bound: lower_bound.as_ref().map(|lower_bound| lower_bound as _),
            goals,
            goal_test: (!goals.are_plain()).then_some(GoalTest {
                unit,
                goals,
                start: task.start,
                caches: &mut workspace.goal_caches,
            }),
            estimator: &side.estimator,
            landmarks,
            observer: observer.map(|observer| observer as &mut dyn FnMut(Event)),
            heuristic: unit.callbacks.heuristic,
            scale: unit.move_set.scale,
            failure: None,
        };
        // Both sides of a race draw on one limit.
        let max_expansions = self.policy.max_expansions - (self.expanded() - self.progress.expanded);
        let slice = Slice {
            policy: Policy { max_expansions, ..self.policy },
            progress: &mut self.progress,
            queue: &mut side.queue,
            sources,
            ends: &side.ends,
            guide,
            budget,
            cancel: unit.cancel,
        };
        let rules = StepRules::new(unit, &mut workspace.cache, task.start).with_goals(&goals.sought);
        let engine = self.tuning.probe.filter(|_| task.backward).unwrap_or(self.engine);
        engine.advance(rules, task, &mut side.stores, slice)
    }

    /// Gives the tracer the path to a node until the call's allowance is spent, and tells whether that is done.
    #[inline]
    pub fn trace(&mut self, unit: &UnitScene, workspace: &mut Workspace, end: u32) -> Result<bool> {
        let Workspace { side, cache, tracer, .. } = workspace;
        let mut rules = StepRules::new(unit, cache, self.task.start).with_goals(&side.goals.sought);
        while !self.is_traced && !unit.cancel.is_spent() {
            let trace = |tracer: &mut _| self.engine.trace(&mut rules, &self.task, &side.stores, end, tracer);
            self.is_traced = tracer.trace_piece(trace)?;
        }
        Ok(self.is_traced)
    }

    fn change_sides(&mut self, workspace: &mut Workspace) {
        if let (Some(race), Some(other)) = (&mut self.race, &mut workspace.other_side) {
            other.stores.take_spares(&mut workspace.side.stores);
            std::mem::swap(&mut workspace.side, other);
            std::mem::swap(&mut self.progress, &mut race.waiting);
            self.task.backward = !self.task.backward;
        }
    }

    /// Before its first slice, leaves a race to the side that begins at the goal.
    pub fn go_only_backwards(&mut self, unit: &UnitScene, workspace: &mut Workspace) -> Result<()> {
        self.race.iter_mut().for_each(Race::give_up_turns);
        workspace.mirror(self.engine, &self.task, self.policy.order, unit).map(|()| self.change_sides(workspace))
    }

    /// What such a run has found out, once it is over.
    pub fn leave_way_back(&mut self, workspace: &mut Workspace) -> Option<WayBack> {
        let way_back = self.goal_cost.map(|cost| WayBack::new(self.engine, &workspace.side, cost));
        self.return_to_start(workspace);
        way_back
    }

    /// Makes the search from the start the current one, if a race ended on the other side.
    pub fn return_to_start(&mut self, workspace: &mut Workspace) {
        if self.task.backward {
            self.change_sides(workspace);
        }
    }

    /// Whether a search that ran out has recorded the cost of every cell that the start leads to.
    pub fn has_reached_every_cell(&self) -> bool {
        !self.tuning.skips_cells && !self.task.backward
    }

    /// How a search that is over ended. It fails if the greatest cost that can be counted cut it short.
    pub fn ending(&self, unit: &UnitScene) -> Result<Ending> {
        let Self { progress, policy, .. } = self;
        Ok(match progress.goal {
            _ if progress.cut_by_expansions => Ending::Cut(Reason::Expansions),
            Some((_, cost)) if cost <= policy.max_total => Ending::Reached,
            Some(_) => Ending::Cut(Reason::Cost),
            None if progress.cut_by_cost && policy.max_cost.min(policy.max_total) >= MAX_COST => {
                let most = MAX_COST as f64 / unit.move_set.scale;
                return Err(Error::new(
                    ErrorKind::TooLarge,
                    format!("the path would cost more than the limit of {most:.0}"),
                ));
            }
            None if progress.cut_by_cost => Ending::Cut(Reason::Cost),
            None if progress.cut_by_steps => Ending::Cut(Reason::Steps),
            None => Ending::Exhausted,
        })
    }
}
