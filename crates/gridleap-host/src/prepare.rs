//! Building an index, at once or in slices.

use crate::error::{Error, Result};
use crate::options::IndexOptions;
use crate::profile::Profile;
use crate::source::Source;
use crate::workers;
use gridleap::{CancelFlag, ErrorKind, IndexKind, Map, Preparation};

/// An index that [`Source::prepare_slice`] has begun.
#[derive(Debug)]
pub(crate) struct Pending {
    rules: gridleap::Profile,
    options: IndexOptions,
    preparation: Preparation,
}

impl Source {
    /// Builds an index. `progress` is told the fraction done on the calling thread, and stops the
    /// work if it fails.
    pub fn prepare<E: From<Error>>(
        &mut self,
        options: &IndexOptions,
        cancel: Option<&CancelFlag>,
        progress: impl FnMut(f64) -> Result<(), E>,
    ) -> Result<IndexKind, E> {
        self.prepare_for(None, options, cancel, progress)
    }

    /// [`Self::prepare`] for a profile, which has an index of its own, or with `None` for the map.
    pub fn prepare_for<E: From<Error>>(
        &mut self,
        profile: Option<&Profile>,
        options: &IndexOptions,
        cancel: Option<&CancelFlag>,
        progress: impl FnMut(f64) -> Result<(), E>,
    ) -> Result<IndexKind, E> {
        let (rules, _) = self.take_pending(profile)?;
        let kind = self.watch(options, cancel, progress, |map, stop, report| {
            map.try_prepare_for(&rules, &options.budget(), Some(stop), report)
        })?;
        Ok(self.note_index(rules, options.clone()).map(|()| kind)?)
    }

    /// Does about `work` steps of [`Self::prepare_for`], and tells whether that finished the index. The call after that
    /// begins a new one, as does the call after an error. The first slice's options set the budget.
    pub fn prepare_slice<E: From<Error>>(
        &mut self,
        profile: Option<&Profile>,
        (work, options): (u64, &IndexOptions),
        cancel: Option<&CancelFlag>,
        progress: impl FnMut(f64) -> Result<(), E>,
    ) -> Result<bool, E> {
        let (rules, pending) = self.take_pending(profile)?;
        let (first_options, preparation) =
            pending.map_or((options.clone(), None), |it| (it.options, Some(it.preparation)));
        let unfinished = self.watch(options, cancel, progress, |map, stop, report| {
            let begin = |map: &Map| rules.on(map).preparation(&first_options.budget());
            let (mut preparation, mut left) = (preparation.map_or_else(|| begin(map), Ok)?, work);
            // A long slice is cut up, so that it can be stopped.
            let is_ready = loop {
                let share = left.min(WORK_BETWEEN_CHECKS);
                left -= share;
                match preparation.advance(share)? {
                    false if left > 0 && !stop.poll() => {}
                    is_ready => break is_ready,
                }
            };
            report(preparation.progress());
            if !is_ready {
                return Ok(Some(preparation));
            }
            match map.install(preparation) {
                // The map has been given another origin or other seams meanwhile.
                Err(error) if error.kind() == ErrorKind::MapChanged => begin(map).map(Some),
                installed => installed.map(|_| None),
            }
        })?;
        let Some(preparation) = unfinished else { return Ok(self.note_index(rules, first_options).map(|()| true)?) };
        self.pending.push(Pending { rules, options: first_options, preparation });
        Ok(false)
    }

    /// The rules of a profile or of the map, and the index that was being built for them.
    fn take_pending(&mut self, profile: Option<&Profile>) -> Result<(gridleap::Profile, Option<Pending>)> {
        let own = self.map()?.profile();
        let rules = profile.map_or(own, |profile| profile.rules().clone());
        let place = self.pending.iter().position(|pending| pending.rules == rules);
        Ok((rules, place.map(|place| self.pending.swap_remove(place))))
    }

    /// Does some work on the map on other threads, and passes on the fractions that it reports.
    fn watch<T: Send, E: From<Error>>(
        &mut self,
        options: &IndexOptions,
        cancel: Option<&CancelFlag>,
        mut progress: impl FnMut(f64) -> Result<(), E>,
        work: impl FnOnce(&mut Map, &CancelFlag, &mut dyn FnMut(f64)) -> gridleap::Result<T> + Send,
    ) -> Result<T, E> {
        let mut failure = None;
        let mut report = |fraction| failure.is_none() && progress(fraction).map_err(|e| failure = Some(e)).is_ok();
        let result = self.edit(|map| {
            workers::watch(options.threads, usize::MAX, cancel, &mut report, |stop, report| {
                Ok(work(map, stop, report)?)
            })
        });
        failure.map_or_else(|| Ok(result?), Err)
    }

    /// Remembers what an index was built with, for saving.
    fn note_index(&mut self, rules: gridleap::Profile, options: IndexOptions) -> Result<()> {
        let mut indexes = std::mem::take(&mut self.recipe.indexes);
        let map = self.map()?;
        indexes.retain(|(other, _)| *other != rules && other.on(map).index_kind() != IndexKind::None);
        indexes.push((rules, options));
        self.recipe.indexes = indexes;
        Ok(())
    }
}

/// About the nanoseconds between two looks at the cancel flag.
const WORK_BETWEEN_CHECKS: u64 = 1_000_000;
