//! A job in slices of bounded time, on a map that may be edited between them.

mod detour;
mod doubts;

use super::job::Stage;
use super::limits::expansion_limit;
use super::run::{Ending, Observer};
use super::{Call, Job};
use crate::grid::Change;
use crate::step::StepRules;
use crate::{ErrorKind, Outcome, Path, Result};
use doubts::Doubts;

/// Besides expanding nodes, a slice may do about so many nanoseconds of other work for each that it may expand:
/// building tables, growing stores, tracing and smoothing.
const WORK_PER_EXPANSION: u64 = 400;
/// However small the budget, it may do this much, so that on small maps none of that takes a slice of its own.
const LEAST_WORK: u64 = 40_000;

/// The work that goes with a budget of expansions.
pub(crate) fn allowance(budget: u64) -> u64 {
    budget.saturating_mul(WORK_PER_EXPANSION).max(LEAST_WORK)
}

/// How a slice ends.
#[expect(clippy::large_enum_variant, reason = "it is only returned")]
pub(crate) enum SliceEnd {
    Paused,
    Ended(Outcome),
    /// Edits have left the job unable to answer for the map as it is now.
    Disturbed {
        has_worked: bool,
    },
}

const DISTURBED: SliceEnd = SliceEnd::Disturbed { has_worked: true };

#[derive(Debug)]
pub(crate) struct SlicedJob {
    job: Job,
    doubts: Doubts,
    /// Whether its runs keep their nodes in strict order, so that edits can be mended.
    is_careful: bool,
    spent_before: u64,
    /// The outcome whose path is being polished.
    outcome: Option<Outcome>,
}

impl SlicedJob {
    /// `spent` expansions count against the query's limit.
    pub fn begin(call: &mut Call, spent: u64, is_careful: bool) -> Result<Self> {
        let spent = spent.min(expansion_limit(call.unit, call.query.max_expansions));
        let mut job = Job { defers_polish: true, spent, ..Job::default() };
        job.begin(call)?;
        let doubts = Self::ready(&mut job, call, is_careful)?;
        Ok(Self { job, doubts, is_careful, spent_before: spent, outcome: None })
    }

    /// Sets up a run that has just been planned.
    fn ready(job: &mut Job, call: &mut Call, is_careful: bool) -> Result<Doubts> {
        if let (Stage::Search(run), true) = (&mut job.stage, is_careful) {
            run.keep_strict_order(call.workspace);
        }
        Doubts::new(job, call)
    }

    /// The expansions so far.
    pub fn spent(&self) -> u64 {
        match &self.job.stage {
            Stage::Search(run) if self.outcome.is_none() => self.job.spent + run.expanded(),
            _ => self.job.spent,
        }
    }

    /// Whether it would lose any work by starting again.
    pub fn has_begun(&self) -> bool {
        self.outcome.is_some()
            || self.job.spent > self.spent_before
            || matches!(&self.job.stage, Stage::Search(run) if run.progress.started)
    }

    /// About the nanoseconds that one expansion takes, unless it needs no search.
    pub fn work(&self) -> Option<u64> {
        if let Stage::Search(run) = &self.job.stage { Some(run.tuning.work) } else { None }
    }

    /// Takes in the edits since the last slice, and tells whether the job can go on.
    pub fn take_in(&mut self, call: &mut Call, edits: &mut dyn Iterator<Item = Change>) -> Result<bool> {
        call.unit.cancel.allow(u64::MAX);
        Ok(self.has_begun() && self.doubts.take_in(&mut self.job, call, edits, self.outcome.is_some())?)
    }

    pub fn advance(&mut self, call: &mut Call, budget: u64, observer: Observer) -> Result<SliceEnd> {
        if self.outcome.is_none() {
            call.unit.cancel.allow(allowance(budget));
            // Mending comes on top of the budget, or steady edits could use all of that up.
            let expansions = budget.saturating_add(std::mem::take(&mut self.doubts.requeued));
            let is_over = self.search(call, expansions, observer)?;
            call.unit.cancel.allow(u64::MAX);
            if self.doubts.are_grave(&self.job, call)? {
                return Ok(DISTURBED);
            }
            if !is_over {
                return Ok(SliceEnd::Paused);
            }
        }
        // Further edits could spoil a mended search, which has no doubts left to weigh, so it ends at once.
        let work = if self.doubts.are_mended { u64::MAX } else { allowance(budget) };
        match self.finish(call, work) {
            // A step that the search took is no longer there.
            Err(error) if error.kind() == ErrorKind::MapChanged && self.doubts.has_seen_edits => Ok(DISTURBED),
            slice => slice,
        }
    }

    /// Tells whether the run is over.
    fn search(&mut self, call: &mut Call, budget: u64, observer: Observer) -> Result<bool> {
        let (Job { stage: Stage::Search(run), attempt, .. }, mut relaxed) = (&mut self.job, None) else {
            return Ok(true);
        };
        let has_room = run.is_over || run.engine.make_room(call.unit, &mut call.workspace.side.stores, budget)?;
        Ok(has_room && run.advance(attempt.scene(call.unit, &mut relaxed), call.workspace, budget, observer)?)
    }

    fn finish(&mut self, call: &mut Call, work: u64) -> Result<SliceEnd> {
        let cancel = call.unit.cancel;
        cancel.allow(work);
        if self.outcome.is_none() {
            if !self.trace(call)? {
                return Ok(SliceEnd::Paused);
            }
            // Nothing in there can pause.
            cancel.allow(u64::MAX);
            self.outcome = self.job.advance(call, 0, None)?;
            if self.outcome.is_none() {
                self.doubts = Self::ready(&mut self.job, call, self.is_careful)?;
            } else if !self.doubts.confirm(call, self.outcome.as_mut().and_then(path_of))? {
                return Ok(DISTURBED);
            }
            cancel.allow(work);
        }
        let Some(outcome) = &mut self.outcome else { return Ok(SliceEnd::Paused) };
        if let Some(path) = path_of(outcome) {
            let workspace = &mut *call.workspace;
            let rules = StepRules::new(call.unit, &mut workspace.cache, Some(call.query.start));
            let rules = &mut rules.with_goals(&workspace.side.goals.sought);
            if !workspace.polisher.advance(rules, path, &mut workspace.tracer.builder)? {
                return Ok(SliceEnd::Paused);
            }
            if self.doubts.bear_on(call.unit, path) {
                return Ok(DISTURBED);
            }
        }
        Ok(self.outcome.take().map_or(SliceEnd::Paused, SliceEnd::Ended))
    }

    /// Traces the path to a goal that was reached until the allowance is spent, and tells whether that is done.
    fn trace(&mut self, call: &mut Call) -> Result<bool> {
        let (Job { stage: Stage::Search(run), attempt, .. }, mut relaxed) = (&mut self.job, None) else {
            return Ok(true);
        };
        let unit = attempt.scene(call.unit, &mut relaxed);
        match run.progress.goal {
            Some((goal, _)) if run.ending(unit)? == Ending::Reached && !run.task.fewest_turns => {
                run.trace(unit, call.workspace, goal)
            }
            _ => Ok(true),
        }
    }
}

fn path_of(outcome: &mut Outcome) -> Option<&mut Path> {
    outcome.path.as_mut().or(outcome.partial.as_mut())
}
