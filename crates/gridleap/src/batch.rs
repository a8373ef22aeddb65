use crate::cancel::CancelCheck;
use crate::{CancelFlag, Finder, Outcome, Query, Result, Searchable};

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
    cancel: Option<CancelFlag>,
}

impl Batch {
    /// A batch runner that holds no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets a flag stop this runner's batches. Each query that is then left gets an error.
    pub fn set_cancel_flag(&mut self, flag: Option<CancelFlag>) {
        self.cancel = flag;
    }

    /// One result for each query; a bad query does not affect the others.
    #[cfg(not(feature = "rayon"))]
    pub fn find(&mut self, map: &(impl Searchable + Sync), queries: &[Query]) -> Vec<Result<Outcome>> {
        self.finders.resize_with(1, Finder::new);
        queries.iter().map(|query| answer(&mut self.finders[0], &self.cancel, map, query)).collect()
    }

    /// One result for each query; a bad query does not affect the others.
    #[cfg(feature = "rayon")]
    pub fn find(&mut self, map: &(impl Searchable + Sync), queries: &[Query]) -> Vec<Result<Outcome>> {
        let threads = rayon::current_num_threads().min(queries.len()).max(1);
        self.finders.resize_with(threads.max(self.finders.len()), Finder::new);
        let mut answers: Vec<_> = queries.iter().map(|_| None).collect();
        // Queries differ widely in cost, so each thread takes a few at a time.
        let share = (queries.len() / (64 * threads)).clamp(1, 64);
        let shares = std::sync::Mutex::new(queries.chunks(share).zip(answers.chunks_mut(share)));
        let cancel = &self.cancel;
        let work = |finder: &mut Finder| {
            for (queries, answers) in std::iter::from_fn(|| shares.lock().ok()?.next()) {
                queries.iter().zip(answers).for_each(|(query, slot)| *slot = Some(answer(finder, cancel, map, query)));
            }
        };
        // The calling thread works too, which hides the time that the others take to wake.
        let (own, others) = self.finders[..threads].split_at_mut(1);
        rayon::in_place_scope(|scope| {
            others.iter_mut().for_each(|finder| scope.spawn(|_| work(finder)));
            work(&mut own[0]);
        });
        answers.into_iter().flatten().collect()
    }

    /// The bytes that its finders hold.
    pub fn memory(&self) -> usize {
        self.finders.iter().map(Finder::memory).sum()
    }
}

fn answer(finder: &mut Finder, cancel: &Option<CancelFlag>, map: &impl Searchable, query: &Query) -> Result<Outcome> {
    CancelCheck::new(cancel.as_ref()).now()?;
    finder.set_cancel_flag(cancel.clone());
    finder.find(map, query)
}
