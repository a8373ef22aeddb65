//! A search from its start to its outcome.

use super::blocks::BlockGraph;
use super::dispatch::{self, Observer};
use super::race::Race;
use super::{Method, Plan, Scratch, SearchMemory, inconsistent};
use crate::map::Sweeps;
use crate::movement::MAX_COST;
use crate::scene::View;
use crate::search::{Nodes, Progress};
use crate::{Engine, Error, ErrorKind, Map, Outcome, Path, Reason, Result, Status, path};

/// Stopping this often to see whether a search was cancelled takes under 0.5% of its time.
const EXPANSIONS_BETWEEN_CHECKS: u64 = 1024;

/// A search between slices. It borrows nothing.
#[derive(Debug)]
pub(crate) struct Job {
    pub plan: Plan,
    progress: Progress,
    race: Option<Race>,
}

impl Job {
    pub fn new(plan: Plan, view: &View, scratch: &mut Scratch) -> Self {
        if plan.method != Method::Lookup {
            scratch.lane.clear(&plan, view);
        }
        if let Method::General | Method::Scan(_) = plan.method {
            scratch.tiles.clear();
            scratch.ids.clear(view.move_set().dimensions, view.move_set().stays_close() && plan.max_steps.is_none());
        }
        Self { plan, progress: Progress::NEW, race: plan.race.then(|| Race::new(&plan)) }
    }

    /// The cost of the path, if the labels can tell it without a search.
    pub fn look_up(&self, view: &View, scratch: &mut Scratch) -> Option<f64> {
        let (map, labels) =
            view.map().filter(|_| self.plan.method == Method::Lookup).and_then(|map| Some((map, map.labels()?)))?;
        let distance = scratch.lookup.distance(map, labels, [scratch.lane.sources[0], scratch.lane.target.goals[0]]);
        Some(f64::from(distance) / f64::from(labels.weights[1]) * view.move_set().lists[0][0].cost)
    }

    fn expanded(&self) -> u64 {
        self.progress.expanded + self.race.as_ref().map_or(0, |race| race.waiting.expanded)
    }

    /// Expands up to `budget` nodes, and tells whether the search is over.
    pub fn advance(
        &mut self,
        view: View,
        scratch: &mut Scratch,
        mut budget: u64,
        mut observer: Observer,
    ) -> Result<bool> {
        if self.look_up(&view, scratch).is_some() {
            self.progress.goal = Some(0);
            return Ok(true);
        }
        let Self { plan, progress, race } = self;
        loop {
            let share = race.as_ref().map_or(budget, |race| race.left.min(budget)).min(EXPANSIONS_BETWEEN_CHECKS);
            if dispatch::run(plan, progress, view, scratch, share, observer.as_deref_mut())? {
                break;
            }
            budget -= share;
            if let Some(race) = race {
                race.left -= share;
                if race.left == 0 {
                    race.next_turn(plan, progress, &view, scratch);
                }
            }
            if budget == 0 {
                return Ok(false);
            }
            crate::cancel::check(scratch.cancel.as_ref())?;
        }
        // Tracing may read more of a world, so it needs a copy of the numbers that the chart gave.
        if plan.method == Method::Grid && view.map().is_none() {
            scratch.ids.copy_from(&scratch.cache.ids);
            scratch.lane.paged.make_room(scratch.ids.len());
        }
        Ok(true)
    }

    /// Runs a search that has no goal, and leaves all that it reaches in the lane's store.
    pub fn flood(plan: Plan, view: View, scratch: &mut Scratch) -> Result<()> {
        let mut job = Self::new(plan, &view, scratch);
        if let Some((map, padded)) = view.map().zip(plan.padded(&view)) {
            scratch.lane.paged.clear(padded.len);
            if plan.policy.max_cost == MAX_COST {
                scratch.lane.paged.expect(padded.len.min(map.open_cells / 2 * 3));
            }
        }
        job.advance(view, scratch, u64::MAX, None)?;
        job.check_cost(&view)?;
        if job.progress.cut_by_expansions {
            let message =
                format!("the field needs more than {} expansions; limit its cost", plan.policy.max_expansions);
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        if let (Method::Blocks, Some(map)) = (plan.method, view.map()) {
            let SearchMemory { blocks, paged, .. } = &mut *scratch.lane;
            BlockGraph::new(map, &plan, blocks, &[]).copy_to(paged);
        }
        Ok(())
    }

    /// Fails if the search was cut short by the greatest cost that it can count.
    fn check_cost(&self, view: &View) -> Result<()> {
        if self.progress.goal.is_none() && self.progress.cut_by_cost && self.plan.policy.max_cost == MAX_COST {
            let most = MAX_COST as f64 / view.move_set().scale;
            return Err(Error::new(
                ErrorKind::TooLarge,
                format!("the path would cost more than the limit of {most:.0}"),
            ));
        }
        Ok(())
    }

    /// The outcome of a search that is over.
    pub fn conclude(&self, view: View, scratch: &mut Scratch) -> Result<Outcome> {
        let Self { plan, progress, .. } = self;
        self.check_cost(&view)?;
        let cuts = [
            (progress.cut_by_expansions, Reason::Expansions),
            (progress.cut_by_cost, Reason::Cost),
            (progress.cut_by_steps, Reason::Steps),
        ];
        let limit = cuts.into_iter().find_map(|(cut, reason)| cut.then_some(reason));
        let closest = progress.closest.map(|(.., node)| node);
        let missed = plan.missed.unwrap_or(Reason::CutOff);
        let (status, reason, end) = match (progress.goal, limit) {
            (Some(goal), _) if !progress.cut_by_expansions => match plan.missed {
                None => (Status::Found, None, Some(goal)),
                Some(_) => (Status::Nearest, Some(missed), Some(goal)),
            },
            (_, Some(limit)) => (Status::Limit, Some(limit), closest),
            _ if closest.is_some() => (Status::Nearest, Some(missed), closest),
            _ => (Status::Unreachable, Some(missed), None),
        };
        let path = end.map(|end| self.trace(view, scratch, end)).transpose()?;
        let (path, partial) = if status == Status::Limit { (None, path) } else { (path, None) };
        let engine = match plan.method {
            _ if plan.landmarks => Engine::Index,
            Method::Lookup => Engine::Index,
            Method::Jump(_) | Method::Scan(_) => Engine::Jump,
            Method::Grid | Method::Blocks => Engine::Grid,
            Method::General => Engine::General,
        };
        Ok(Outcome { status, path, partial, reason, shortest: plan.shortest, expanded: self.expanded(), engine })
    }

    fn trace(&self, view: View, scratch: &mut Scratch, end: u32) -> Result<Path> {
        let Scratch { cache, lane, ids, lookup, tracer, .. } = scratch;
        let SearchMemory { paged, hashed, blocks, target, .. } = &mut **lane;
        let nodes: &dyn Nodes = match (self.plan.method, view.map()) {
            (Method::Jump(_), _) => hashed,
            (Method::Blocks, Some(map)) => &BlockGraph::new(map, &self.plan, blocks, &[]),
            _ => paged,
        };
        let mut rules = self.plan.rules(view, cache, target);
        let mut path = match view.map().and_then(Map::labels).filter(|_| self.plan.method == Method::Lookup) {
            Some(labels) => {
                lookup.chain(labels, &mut tracer.chain);
                Some(match &labels.sweeps {
                    Sweeps::Squares(rule) => tracer.join_sweeps(&rules, *rule),
                    Sweeps::Hexes(sweeper) => tracer.join_hex_sweeps(&rules, sweeper),
                })
            }
            None => tracer.trace(&mut rules, &self.plan, self.plan.names(&view, ids), nodes, end),
        };
        if self.plan.smooth {
            path = path.and_then(|path| path::smooth(&mut rules, &path, &mut tracer.builder));
        }
        rules.check()?;
        path.ok_or_else(inconsistent)
    }
}
