use crate::{Finder, Map, Outcome, Query, Result};

/// Answers many queries on one map, in input order, and keeps its finders for the next batch.
///
/// With the `rayon` feature it uses the threads of the current rayon pool. The outcomes are the
/// same at any thread count.
///
/// ```
/// use gridleap::{Batch, Map, Query};
/// let map = Map::open([64, 64])?;
/// let queries: Vec<_> = (0..64).map(|x| Query::new((0, 0), (x, 0))).collect();
/// let outcomes = Batch::new().find(&map, &queries);
/// assert_eq!(outcomes[9].as_ref().unwrap().cost(), Some(9.0));
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Batch {
    finders: Vec<Finder>,
}

impl Batch {
    /// A batch runner that holds no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// One result for each query; a bad query does not affect the others.
    #[cfg(not(feature = "rayon"))]
    pub fn find(&mut self, map: &Map, queries: &[Query]) -> Vec<Result<Outcome>> {
        self.finders.resize_with(1, Finder::new);
        queries.iter().map(|query| self.finders[0].find(map, query)).collect()
    }

    /// One result for each query; a bad query does not affect the others.
    #[cfg(feature = "rayon")]
    pub fn find(&mut self, map: &Map, queries: &[Query]) -> Vec<Result<Outcome>> {
        use rayon::prelude::*;
        use std::sync::atomic::{AtomicUsize, Ordering};

        // Queries differ widely in cost, so each thread takes a few at a time.
        let threads = rayon::current_num_threads().min(queries.len()).max(1);
        let share = (queries.len() / (64 * threads)).clamp(1, 64);
        let taken = AtomicUsize::new(0);
        let work = |finder: &mut Finder| {
            let shares = std::iter::repeat_with(|| taken.fetch_add(share, Ordering::Relaxed));
            let indices = shares
                .take_while(|&first| first < queries.len())
                .flat_map(|first| first..queries.len().min(first + share));
            indices.map(|index| (index, finder.find(map, &queries[index]))).collect::<Vec<_>>()
        };
        self.finders.resize_with(threads.max(self.finders.len()), Finder::new);
        let answers: Vec<_> = self.finders[..threads].par_iter_mut().with_max_len(1).map(work).collect();
        let mut ordered: Vec<_> = queries.iter().map(|_| None).collect();
        for (index, answer) in answers.into_iter().flatten() {
            ordered[index] = Some(answer);
        }
        ordered.into_iter().flatten().collect()
    }

    /// The bytes that its finders hold.
    pub fn memory(&self) -> usize {
        self.finders.iter().map(Finder::memory).sum()
    }
}
