//! Many searches in one call.

use crate::error::{Error, Result};
use crate::options::{Call, Functions, QueryOptions};
use crate::searcher::Searcher;
use crate::{arrays, workers};
use gridleap::{Outcome, Point, ProfiledMap};
use std::time::{Duration, Instant};

/// About what it costs to start threads and wait for them.
const THREAD_COST: Duration = Duration::from_micros(300);

/// A long query looks for an interruption itself, and this many short ones take a few milliseconds at most.
const QUERIES_PER_CHECK: usize = 16;

impl<F: Functions> Searcher<'_, F> {
    /// An outcome for each start and goal, in order. A bad query fails the call, and is named by its number.
    ///
    /// It begins on the calling thread, so a batch that is soon over starts no others.
    pub fn find_many(&self, ends: impl Iterator<Item = [Point; 2]>, options: &QueryOptions) -> Result<Vec<Outcome>> {
        self.check(Call::Batch, options)?;
        self.profiled(|map| self.find_many_on(&map, ends, &options.for_many()))?
    }

    fn find_many_on(
        &self,
        map: &ProfiledMap,
        ends: impl Iterator<Item = [Point; 2]>,
        options: &QueryOptions,
    ) -> Result<Vec<Outcome>> {
        let began = Instant::now();
        let mut ends = ends.map(|[start, goal]| options.query(start, &[goal])).peekable();
        let mut results = arrays::with_capacity(ends.size_hint().0)?;
        let mut finder = self.take_finder();
        while let Some(query) = ends.next() {
            if results.len() % QUERIES_PER_CHECK == QUERIES_PER_CHECK - 1 {
                workers::check(self.cancel)?;
            }
            results.try_reserve(1)?;
            results.push(finder.find(map, &query).map_err(|error| numbered::<F>(error, results.len()))?);
            if options.threads != 1 && ends.size_hint().0 > 1 && began.elapsed() > THREAD_COST {
                break;
            }
        }
        self.finders.put_back(finder);
        if ends.peek().is_some() {
            let (queries, mut batch) = (arrays::collect(ends)?, self.finders.take_batch());
            let found = workers::watch(options.threads, queries.len(), self.cancel, &mut |_| true, |stop, _| {
                batch.set_cancel_flag(Some(stop.clone()));
                Ok(batch.find(map, &queries))
            })?;
            results.try_reserve(found.len())?;
            for result in found {
                results.push(result.map_err(|error| numbered::<F>(error, results.len()))?);
            }
            self.finders.put_back_batch(batch);
        }
        Ok(results)
    }
}

fn numbered<F: Functions>(error: gridleap::Error, index: usize) -> Error {
    Error::from(error).in_query(F::FIRST_INDEX + index)
}
