use crate::{Result, with_threads};
use gridleap::{Batch, Finder, IndexBudget, IndexKind, Map, Outcome, Query};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

/// About what it costs to start threads and wait for them.
const THREAD_COST: Duration = Duration::from_micros(300);

/// Runs batches, and keeps their working memory for the next.
#[derive(Debug, Default)]
pub struct Batches {
    finder: Finder,
    batch: Batch,
}

impl Batches {
    /// One result for each query, in order. `threads` is as in [`with_threads`].
    ///
    /// It begins on the calling thread, so a batch that is soon over starts no others.
    pub fn find(&mut self, map: &Map, queries: &[Query], threads: usize) -> Result<Vec<gridleap::Result<Outcome>>> {
        let (began, mut outcomes, mut rest) = (Instant::now(), Vec::with_capacity(queries.len()), queries);
        while let [query, later @ ..] = rest
            && (threads == 1 || later.is_empty() || began.elapsed() < THREAD_COST)
        {
            outcomes.push(self.finder.find(map, query));
            rest = later;
        }
        if !rest.is_empty() {
            outcomes.extend(with_threads(threads, rest.len(), || self.batch.find(map, rest))?);
        }
        Ok(outcomes)
    }
}

/// `Map::prepare_with` on up to `threads` threads, as in [`with_threads`]. `progress` runs on the
/// calling thread, which is the only one that most hosts may be called on.
pub fn prepare(map: &mut Map, budget: &IndexBudget, threads: usize, progress: impl FnMut(f64)) -> Result<IndexKind> {
    let (sender, fractions) = mpsc::channel();
    let build = move || map.prepare_with(budget, |fraction| _ = sender.send(fraction));
    thread::scope(|scope| {
        let builder = scope.spawn(|| with_threads(threads, usize::MAX, build));
        fractions.into_iter().for_each(progress);
        builder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
