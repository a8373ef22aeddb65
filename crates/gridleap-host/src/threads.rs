use crate::{Error, Result};
use std::num::NonZero;
use std::sync::LazyLock;
use std::thread;

/// Runs a batch or builds an index on up to `threads` threads, or on every core if that is 0.
/// `tasks` is how many threads the work could keep busy.
///
/// The threads end with the call, so a host may fork or unload the library afterwards.
pub fn with_threads<T: Send>(threads: usize, tasks: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
    static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
    let threads = if threads == 0 { *CORES } else { threads.min(*CORES) };
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads.min(tasks).max(1))
        .build_scoped(rayon::ThreadBuilder::run, |pool| pool.install(work))
        .map_err(|error| Error::invalid(format!("cannot start threads: {error}")))
}
