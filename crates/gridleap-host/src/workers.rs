//! Long work on other threads, while the calling thread watches it.
//!
//! Most hosts may be called only on the thread that called them, so that thread reports progress and
//! looks for interruptions.

use crate::error::{Error, Result};
use gridleap::CancelFlag;

/// Runs `work`, which is given the flag to stop at and a function to tell its progress.
///
/// It is stopped by `cancel`, or when `progress` returns false.
#[cfg(feature = "threads")]
pub(crate) fn watch<T: Send>(
    threads: usize,
    tasks: usize,
    cancel: Option<&CancelFlag>,
    progress: &mut dyn FnMut(f64) -> bool,
    work: impl FnOnce(&CancelFlag, &mut dyn FnMut(f64)) -> Result<T> + Send,
) -> Result<T> {
    use std::sync::mpsc::{self, RecvTimeoutError};
    const PATIENCE: std::time::Duration = std::time::Duration::from_millis(5);

    check(cancel)?;
    let (stop, (sender, fractions), mut result) = (&CancelFlag::new(), mpsc::channel(), Err(Error::cancelled()));
    with_pool(threads, tasks, |pool| {
        pool.in_place_scope(|scope| {
            let result = &mut result;
            scope.spawn(move |_| *result = work(stop, &mut |fraction| _ = sender.send(fraction)));
            loop {
                let goes_on = match fractions.recv_timeout(PATIENCE) {
                    Ok(fraction) => stop.is_cancelled() || progress(fraction),
                    Err(RecvTimeoutError::Timeout) => true,
                    Err(RecvTimeoutError::Disconnected) => break,
                };
                if !goes_on || check(cancel).is_err() {
                    stop.cancel();
                }
            }
        });
    })?;
    check(cancel).and(result)
}

/// Without threads, the work runs on the calling thread.
#[cfg(not(feature = "threads"))]
pub(crate) fn watch<T>(
    _threads: usize,
    _tasks: usize,
    cancel: Option<&CancelFlag>,
    progress: &mut dyn FnMut(f64) -> bool,
    work: impl FnOnce(&CancelFlag, &mut dyn FnMut(f64)) -> Result<T>,
) -> Result<T> {
    let stop = CancelFlag::new();
    work(&stop, &mut |fraction| {
        if !progress(fraction) || check(cancel).is_err() {
            stop.cancel();
        }
    })
}

/// Fails if there is a flag and it is raised. A flag that polls is only ever asked on the calling thread.
#[inline]
pub(crate) fn check(cancel: Option<&CancelFlag>) -> Result<()> {
    if cancel.is_some_and(CancelFlag::poll) { Err(Error::cancelled()) } else { Ok(()) }
}

/// Runs the library's parallel work on up to `threads` threads, or on every core if that is 0.
/// `tasks` is how many threads the work could keep busy.
#[cfg(feature = "threads")]
pub fn with_threads<T: Send>(threads: usize, tasks: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
    with_pool(threads, tasks, |pool| pool.install(work))
}

/// The threads end with the call, so a host may fork or unload the library afterwards.
#[cfg(feature = "threads")]
fn with_pool<T>(threads: usize, tasks: usize, work: impl FnOnce(&rayon::ThreadPool) -> T) -> Result<T> {
    use std::{num::NonZero, sync::LazyLock, thread};
    static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));

    let threads = if threads == 0 { *CORES } else { threads.min(*CORES) };
    let mut workers = vec![];
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.min(tasks).max(1))
        .spawn_handler(|worker| thread::Builder::new().spawn(|| worker.run()).map(|handle| workers.push(handle)))
        .build();
    let result = pool.map(|pool| work(&pool));
    // A scoped pool would return while its threads were still running their destructors.
    workers.into_iter().for_each(|worker| _ = worker.join());
    result.map_err(|error| Error::Input(gridleap::ErrorKind::TooLarge, format!("cannot start threads: {error}")))
}
