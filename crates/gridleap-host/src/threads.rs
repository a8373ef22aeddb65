use crate::{Error, Result};
use gridleap::{Batch, Finder, IndexBudget, IndexKind, Map, Outcome, Query};
use std::num::NonZero;
use std::sync::{LazyLock, mpsc};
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

/// Runs a batch or builds an index on up to `threads` threads, or on every core if that is 0.
/// `tasks` is how many threads the work could keep busy.
///
/// The threads end with the call, so a host may fork or unload the library afterwards.
pub fn with_threads<T: Send>(threads: usize, tasks: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
    static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
    let threads = if threads == 0 { *CORES } else { threads.min(*CORES) };
    let mut workers = vec![];
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.min(tasks).max(1))
        .spawn_handler(|worker| thread::Builder::new().spawn(|| worker.run()).map(|handle| workers.push(handle)))
        .build();
    let result = pool.map(|pool| pool.install(work));
    // A scoped pool would return while its threads were still running their destructors.
    workers.into_iter().for_each(|worker| _ = worker.join());
    result.map_err(|error| Error::invalid(format!("cannot start threads: {error}")))
}
