//! Straightening or smoothing a path, a part at a time if it is long.

use super::smooth::Smoother;
use super::{Leg, Path, PathBuilder, push, straighten};
use crate::Result;
use crate::memory::{TryGrow, bytes_of};
use crate::step::StepRules;

/// A longer path is straightened so many legs at a time.
const WINDOW: usize = 512;
/// The most of a search's work that one window may draw on, and about the nanoseconds that it then takes.
const SEARCH_WORK_PER_WINDOW: u64 = 320_000;
const WORK_PER_WINDOW: u64 = 20_000;

#[derive(Debug, Default)]
pub(crate) struct Polisher {
    pending: Pending,
    smoother: Smoother,
    window: Vec<Leg>,
}

#[derive(Clone, Copy, Debug, Default)]
enum Pending {
    #[default]
    None,
    Smooth,
    /// The legs up to `last` are done, and those from `next` on are still to come.
    Straighten {
        last: usize,
        next: usize,
        search_work: u64,
    },
}

impl Polisher {
    pub fn begin_smoothing(&mut self) {
        self.smoother.begin();
        self.pending = Pending::Smooth;
    }

    /// A short path is done at once.
    #[inline]
    pub fn begin_straightening(&mut self, rules: &mut StepRules, path: &mut Path, search_work: u64) -> Result<()> {
        // Actions go by the numbers of the whole path's steps.
        if path.legs.len() <= WINDOW || !path.actions.0.is_empty() {
            return straighten(rules, path, search_work);
        }
        self.pending = Pending::Straighten { last: 0, next: 1, search_work };
        Ok(())
    }

    #[inline]
    pub fn stop(&mut self) {
        self.pending = Pending::None;
    }

    /// Works until the call's allowance is spent, and tells whether it is done. Until then the path means nothing.
    #[inline]
    pub fn advance(&mut self, rules: &mut StepRules, path: &mut Path, builder: &mut PathBuilder) -> Result<bool> {
        loop {
            self.pending = match std::mem::take(&mut self.pending) {
                Pending::None => return Ok(true),
                Pending::Smooth if self.smoother.advance(rules, path, builder)? => return Ok(true),
                Pending::Smooth => Pending::Smooth,
                Pending::Straighten { last, next, search_work } => {
                    self.straighten(rules, path, [last, next], search_work)?
                }
            };
            if rules.unit.cancel.is_spent() {
                return Ok(matches!(self.pending, Pending::None));
            }
        }
    }

    #[inline(never)]
    fn straighten(
        &mut self,
        rules: &mut StepRules,
        path: &mut Path,
        [last, next]: [usize; 2],
        search_work: u64,
    ) -> Result<Pending> {
        let (end, share) = (path.legs.len().min(next + WINDOW), search_work.min(SEARCH_WORK_PER_WINDOW));
        // The last leg that is done comes along, so that the next can join it.
        let first = last.saturating_sub(1);
        self.window.clear();
        self.window.try_extend(path.legs[first..=last].iter().copied())?;
        path.legs[next..end].iter().try_for_each(|&leg| push(&mut self.window, path.space.lattice, leg))?;
        self.window[0].steps = 0;
        std::mem::swap(&mut path.legs, &mut self.window);
        let result = straighten(rules, path, share);
        std::mem::swap(&mut path.legs, &mut self.window);
        result?;
        let last = first + self.window.len() - 1;
        path.legs[first + 1..=last].copy_from_slice(&self.window[1..]);
        rules.unit.cancel.after(WORK_PER_WINDOW * share / SEARCH_WORK_PER_WINDOW + 8 * WINDOW as u64)?;
        if end < path.legs.len() {
            return Ok(Pending::Straighten { last, next: end, search_work: search_work - share });
        }
        path.legs.truncate(last + 1);
        Ok(Pending::None)
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.window) + self.smoother.memory()
    }
}
