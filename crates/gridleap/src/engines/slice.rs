//! Runs one slice of a search on the copy of the loop that was compiled for its case.

use crate::cancel::CancelCheck;
use crate::search::{
    DynamicGuide, Graph, Guide, LandmarkGuide, Located, PlainGuide, Policy, Progress, Queue, SearchLoop,
};
use crate::{Point, Result};

/// What one slice of a search needs besides its graph and store.
pub(crate) struct Slice<'a, 'm> {
    pub policy: Policy,
    pub progress: &'m mut Progress,
    pub queue: &'m mut Queue,
    pub sources: &'a [Point],
    /// The cells that [`Problem::list_ends`](super::Problem::list_ends) gave.
    pub ends: &'a [Point],
    pub guide: DynamicGuide<'a>,
    /// The most nodes to expand.
    pub budget: u64,
    pub cancel: &'a CancelCheck<'a>,
}

impl<'a> Slice<'a, '_> {
    /// The plain guide `G`, if that can serve.
    #[inline]
    pub(super) fn plain_guide<G: PlainGuide>(&self, graph: &impl Graph) -> Option<G> {
        let DynamicGuide { goals, estimator, observer, heuristic, lower_bound, .. } = &self.guide;
        let plain = goals.are_plain()
            && observer.is_none()
            && heuristic.is_none()
            && lower_bound.is_none()
            && self.policy.is_plain()
            && graph.is_plain();
        estimator.plain_guide(goals).filter(|_| plain)
    }

    /// Runs with the plain guide `G` if that can serve, and otherwise with the dynamic one.
    #[inline]
    pub(super) fn run<G: PlainGuide, T: Graph<State = Point>>(self, graph: T, store: &mut T::Store) -> Result<bool> {
        match self.plain_guide::<G>(&graph).filter(|_| self.guide.landmarks.is_none()) {
            Some(guide) => self.run_guided(graph, store, |_| guide),
            None => self.run_dynamically(graph, store),
        }
    }

    /// [`Self::run`] for the cases that also have a copy of the loop for landmarks.
    #[inline]
    pub(super) fn run_indexed<G: PlainGuide, T: Graph<State = Point>>(
        self,
        graph: T,
        store: &mut T::Store,
    ) -> Result<bool> {
        match self.guide.landmarks.and_then(|landmarks| Some(LandmarkGuide(self.plain_guide::<G>(&graph)?, landmarks)))
        {
            Some(guide) => self.run_guided(graph, store, |_| guide),
            None => self.run::<G, T>(graph, store),
        }
    }

    #[inline]
    pub(super) fn run_dynamically<T: Graph<State: Located>>(self, graph: T, store: &mut T::Store) -> Result<bool> {
        self.run_guided(graph, store, |guide| guide)
    }

    #[inline]
    pub(super) fn run_guided<T: Graph<State: Located>, G: Guide<T::State>>(
        self,
        mut graph: T,
        store: &mut T::Store,
        choose: impl FnOnce(DynamicGuide<'a>) -> G,
    ) -> Result<bool> {
        let Self { policy, progress, queue, sources, guide, budget, cancel, .. } = self;
        search(queue, store, &mut graph, choose(guide), progress, policy, (sources, budget, cancel))
    }
}

/// What the loop writes to comes as separate parameters, so the compiler knows that none overlap.
#[inline(never)]
fn search<T: Graph<State: Located>>(
    queue: &mut Queue,
    store: &mut T::Store,
    graph: &mut T,
    guide: impl Guide<T::State>,
    progress: &mut Progress,
    policy: Policy,
    (sources, budget, cancel): (&[Point], u64, &CancelCheck),
) -> Result<bool> {
    let mut search = SearchLoop { queue, store, guide, policy, progress: *progress };
    let is_over = search.run(graph, sources.iter().copied().map(Located::source), budget, cancel);
    *progress = search.progress;
    is_over
}
