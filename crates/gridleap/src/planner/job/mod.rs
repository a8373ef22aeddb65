//! A query from its start to its outcome.

mod conclude;
mod plan;

use super::algorithm::{check_algorithm, named_metric};
use super::attempt::Attempt;
use super::bypass::is_bypassed;
use super::goals::Verdict;
use super::run::{Ending, Observer, Run};
use super::{Call, Workspace};
use crate::step::StepRules;
use crate::{Outcome, Query, Reason, Result};
use conclude::goal_reached;

/// A query that is under way, through as many attempts as it takes. It borrows nothing, so it can wait between slices.
#[derive(Debug, Default)]
pub(crate) struct Job {
    pub(super) attempt: Attempt,
    /// The expansions of the attempts before this one.
    pub(super) spent: u64,
    pub(super) verdict: Verdict,
    pub(super) stage: Stage,
    /// Whether its owner drives the workspace's polisher over the outcome's path.
    pub(super) defers_polish: bool,
}

#[derive(Debug, Default)]
#[expect(clippy::large_enum_variant, reason = "a box would be allocated for every query")]
pub(super) enum Stage {
    /// The regions rule out every goal.
    Unreachable(Reason),
    /// The hub labels are to be asked.
    #[default]
    LookUp,
    Search(Run),
}

impl Job {
    /// Plans a query.
    #[inline]
    pub fn begin(&mut self, call: &mut Call) -> Result<()> {
        check_algorithm(call)?;
        call.unit.reset(&mut call.workspace.cache);
        if call.query.in_sight || call.unit.callbacks.goal.is_some() {
            call.workspace.goal_caches.reset(call.unit);
        }
        self.attempt = Attempt::first(call.query, call.unit, named_metric(call.unit, call.query).1)?;
        self.plan(call)
    }

    /// Whether the regions show that the query will reach a goal.
    pub fn is_certain(&self, &Call { unit, query, .. }: &Call) -> bool {
        let may_be_cut =
            |avoided| query.within > 0.0 || !self.verdict.start_fits || !is_bypassed(unit, avoided, query.start);
        let may_be_stopped =
            query.max_cost.is_some() || query.max_steps.is_some() || query.in_sight || !query.states.is_empty();
        self.verdict.is_certain
            && self.verdict.missed.is_none()
            && !may_be_stopped
            && !query.overlay.avoided().is_some_and(may_be_cut)
    }

    /// Whether a path that it finds may yet turn out to break a rule.
    pub fn is_hopeful(&self) -> bool {
        self.attempt.is_hopeful()
    }

    /// The cost of the path, if the labels can tell it without building the path.
    pub fn look_up(&self, call: &mut Call) -> Result<Option<f64>> {
        let Stage::LookUp = self.stage else { return Ok(None) };
        let Workspace { side, guidance, .. } = call.workspace;
        let cost = guidance.distance(call.unit, [side.sources[0], side.goals.sought[0]])?;
        Ok(cost.filter(|&cost| is_affordable(call.query, cost)))
    }

    /// Expands up to `budget` nodes, and returns the outcome unless there is more to do.
    pub fn advance(&mut self, call: &mut Call, budget: u64, observer: Observer) -> Result<Option<Outcome>> {
        let mut relaxed = None;
        let unit = self.attempt.scene(call.unit, &mut relaxed);
        let (ending, expanded, reached_every_cell, has_jumped) = match &mut self.stage {
            &mut Stage::Unreachable(reason) => {
                call.workspace.release_goals();
                return Ok(Some(Outcome { expanded: self.spent, ..Outcome::unreachable(reason) }));
            }
            Stage::LookUp => {
                let Workspace { side, guidance, cache, tracer, .. } = call.workspace;
                let (mut rules, ends) = (StepRules::new(unit, cache, None), [side.sources[0], side.goals.sought[0]]);
                let Some(cost) = guidance.trace(&mut rules, ends, &mut tracer.builder)? else {
                    self.attempt.skips_labels = true;
                    return self.plan(call).map(|()| None);
                };
                let ending = if is_affordable(call.query, cost) { Ending::Reached } else { Ending::Cut(Reason::Cost) };
                (ending, 0, false, true)
            }
            Stage::Search(run) => match run.advance(unit, call.workspace, budget, observer)? {
                true => (run.ending(unit)?, run.expanded(), run.has_reached_every_cell(), run.tuning.skips_cells),
                false => return Ok(None),
            },
        };
        let (asked, spent) = ((call.query, call.unit), self.spent);
        self.spent += expanded;
        if let (Stage::Search(run), true) = (&mut self.stage, self.attempt.goes_back) {
            (self.attempt.goes_back, self.attempt.way_back) = (false, run.leave_way_back(call.workspace));
            return self.plan(call).map(|()| None);
        }
        if ending != Ending::Reached
            && self.attempt.follow_failure(ending, reached_every_cell, asked, [spent, expanded])?
        {
            return self.plan(call).map(|()| None);
        }
        let path = self.trace(call, ending)?;
        let mut goal = None;
        // When the expansions are spent, no other search can follow.
        if let Some(path) = path.as_ref().filter(|_| ending != Ending::Cut(Reason::Expansions)) {
            let has_arrived = ending == Ending::Reached && self.verdict.missed.is_none();
            goal = if has_arrived { goal_reached(call, path)? } else { None };
            if self.attempt.follow_path(path, (has_jumped, self.spent), has_arrived && goal.is_none(), asked)? {
                return self.plan(call).map(|()| None);
            }
        }
        self.conclude(call, ending, path, goal).map(Some)
    }

    /// Carries the job through to its outcome.
    #[inline]
    pub fn finish(&mut self, call: &mut Call, mut observer: Observer) -> Result<Outcome> {
        loop {
            if let Some(outcome) = self.advance(call, u64::MAX, observer.as_deref_mut())? {
                return Ok(outcome);
            }
        }
    }
}

/// Whether a cost that the labels tell is within the query's limit. Their weights are right to 4e-6.
fn is_affordable(query: &Query, cost: f64) -> bool {
    query.max_cost.is_none_or(|most| cost * (1.0 - 5e-6) <= most)
}
