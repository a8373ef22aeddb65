use crate::Result;
use crate::memory::with_capacity;

/// Maps a slice in order, on several threads where they are enabled, each with a state of its own.
pub(super) fn map_in_parallel<T: Sync, S: Send + Default, R: Send>(
    items: &[T],
    states: &mut Vec<S>,
    work: impl Fn(&mut S, &T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let map = |items: &[T], state: &mut S| {
        let mut results = with_capacity(items.len())?;
        for item in items {
            results.push(work(state, item)?);
        }
        Ok(results)
    };
    #[cfg(feature = "rayon")]
    if items.len() > 1 && rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        states.resize_with(rayon::current_num_threads(), S::default);
        let mut results = with_capacity(items.len())?;
        let mut shares: Vec<Result<Vec<R>>> = states.iter().map(|_| Ok(Vec::new())).collect();
        let tasks = items.par_chunks(items.len().div_ceil(states.len())).zip(states).zip(&mut shares);
        tasks.for_each(|((items, state), share)| *share = map(items, state));
        for share in shares {
            results.extend(share?);
        }
        return Ok(results);
    }
    states.resize_with(states.len().max(1), S::default);
    map(items, &mut states[0])
}
