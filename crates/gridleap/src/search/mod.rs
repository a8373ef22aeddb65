//! The one search loop.
//!
//! A*, Dijkstra and fields differ in the estimate, breadth-first and depth-first in the queue's
//! order, and the engines in how a [`Graph`] finds successors. A blocking search is this loop with
//! no budget.

mod estimator;
mod event;
mod goal_test;
mod goals;
mod guide;
mod heap;
mod landmark_estimate;
mod node_ids;
mod policy;
mod queue;
mod store;

pub(crate) use estimator::{Estimator, cost_before_portals};
pub use event::{Event, EventKind};
pub(crate) use goal_test::{GoalCaches, GoalTest};
pub(crate) use goals::{Goals, Listing};
pub(crate) use guide::{DynamicGuide, Guide, LandmarkGuide, Located, NoGuide, OctileGuide, PlainGuide, PlanarGuide};
pub(crate) use landmark_estimate::{
    Estimate, IndexEstimate, LandmarkEstimate, SideEstimate, SideLandmarks, SidePotentials,
};
pub(crate) use node_ids::NodeIds;
pub(crate) use policy::{Policy, Progress};
pub(crate) use queue::{Entry, NO_ARRIVAL, Order, Queue};
pub(crate) use store::{FrozenPages, HashedStore, Nodes, PagedStore, Store, UNSEEN};

use crate::cancel::CancelCheck;
use crate::movement::{Cost, rounding};
use crate::{Error, Point, Result};

/// What a search explores. Each of its states has a number, its node.
pub(crate) trait Graph {
    /// Mostly a position, but it may hold more, or something else.
    type State: Copy;
    type Store: Store;

    /// Whether a plain guide may be used, which lets the graph leave out its own rare cases.
    fn is_plain(&self) -> bool {
        true
    }

    fn node(&mut self, state: Self::State) -> u32;

    fn state(&self, node: u32) -> Self::State;

    /// Offers the successors of the entry's node, whose state is `at`.
    fn expand<G: Guide<Self::State>>(
        &mut self,
        entry: Entry,
        at: Self::State,
        search: &mut SearchLoop<Self::Store, G>,
    ) -> Result<()>;
}

/// The loop stops this often to see whether it should go on at all.
const EXPANSIONS_PER_CHECK: u64 = 64;
/// With default costs, the benchmark maps stay under one repeat in this many expansions, plus a few.
const EXPANSIONS_PER_REPEAT: u64 = 8;
const FREE_REPEATS: u64 = 16;

pub(crate) struct SearchLoop<'a, S, G> {
    pub queue: &'a mut Queue,
    pub store: &'a mut S,
    pub guide: G,
    pub policy: Policy,
    pub progress: Progress,
}

impl<S: Store, G> SearchLoop<'_, S, G> {
    /// Expands up to `budget` nodes, and tells whether the search is over.
    #[inline(always)]
    pub fn run<T: Graph<Store = S>>(
        &mut self,
        graph: &mut T,
        sources: impl Iterator<Item = T::State>,
        budget: u64,
        cancel: &CancelCheck,
    ) -> Result<bool>
    where
        G: Guide<T::State>,
    {
        if !std::mem::replace(&mut self.progress.started, true) {
            for source in sources {
                let node = graph.node(source);
                self.offer_rarely(node, source, 0, (node, source), NO_ARRIVAL);
            }
        }
        let pause = self.progress.expanded.saturating_add(budget);
        loop {
            let next_check = (self.progress.expanded + 1).next_multiple_of(EXPANSIONS_PER_CHECK);
            let is_over = self.expand_until(graph, pause.min(next_check))?;
            self.guide.check()?;
            self.check_memory()?;
            if !is_over && self.progress.expanded == next_check {
                self.limit_repeats(graph);
            }
            if is_over || self.progress.expanded == pause {
                return Ok(is_over);
            }
            cancel.after(EXPANSIONS_PER_CHECK * self.policy.work)?;
        }
    }

    /// Fails if an offer has been dropped for lack of memory.
    #[inline]
    pub fn check_memory(&self) -> Result<()> {
        if self.queue.is_out_of_memory() || self.store.is_out_of_memory() { Err(Error::OUT_OF_MEMORY) } else { Ok(()) }
    }

    /// Narrows the buckets if nodes are being expanded again too often. That happens where many keys are
    /// nearly equal, as when a diagonal costs about one or two straight steps, and would take cubic time.
    #[inline]
    fn limit_repeats<T: Graph<Store = S>>(&mut self, graph: &T)
    where
        G: Guide<T::State>,
    {
        let Self { queue, store, guide, progress, .. } = self;
        if progress.late_improvements
            > FREE_REPEATS + (progress.expanded - progress.counted_from) / EXPANSIONS_PER_REPEAT
        {
            (progress.late_improvements, progress.counted_from) = (0, progress.expanded);
            queue.narrow(&mut |Entry { cost, node, .. }| {
                (store.cost(node) == cost).then(|| cost + guide.estimate(graph.state(node)))
            });
        }
    }

    #[inline(always)]
    fn expand_until<T: Graph<Store = S>>(&mut self, graph: &mut T, pause: u64) -> Result<bool>
    where
        G: Guide<T::State>,
    {
        while self.progress.expanded < pause {
            self.guide.check()?;
            let Some(entry) = self.queue.pop(G::PLAIN) else { return Ok(true) };
            if self.store.cost(entry.node) != entry.cost {
                continue;
            }
            let at = graph.state(entry.node);
            if self.queue.floor() > self.policy.max_total {
                self.progress.cut_by_cost = true;
                return Ok(true);
            }
            if self.progress.goal.is_some() {
                if self.queue.floor() >= self.progress.bound {
                    return Ok(true);
                }
                if entry.cost + self.guide.estimate(at) >= self.progress.bound {
                    continue;
                }
            }
            let is_goal = self.guide.is_goal(at);
            if !is_goal && self.progress.expanded == self.policy.max_expansions {
                self.progress.cut_by_expansions = true;
                return Ok(true);
            }
            if !G::PLAIN {
                self.close(entry, at, graph);
            }
            if is_goal && entry.cost >= self.policy.ties_from {
                self.progress.keep_tie(entry.node, entry.cost);
                continue;
            }
            if is_goal {
                self.progress.goal = Some((entry.node, entry.cost));
                if !matches!(self.policy.order, Order::Buckets { .. }) {
                    return Ok(true);
                }
                // A bucket is not sorted, so the rest of it may hold a cheaper way. The margin
                // keeps rounding from making equal paths look cheaper.
                self.progress.bound = entry.cost - rounding(entry.cost);
                continue;
            }
            self.progress.expanded += 1;
            graph.expand(entry, at, self)?;
        }
        Ok(false)
    }

    /// Records and queues a way to a node, if it is the cheapest so far. `arrival` is the graph's
    /// own note, which comes back in the node's entry.
    #[inline(always)]
    pub fn offer<T: Copy>(&mut self, node: u32, at: T, cost: Cost, parent: (u32, T), arrival: u8)
    where
        G: Guide<T>,
    {
        let Some((best, best_parent)) = self.store.slot(node) else { return };
        let first_way_wins = !G::PLAIN && !self.policy.order.follows_cost();
        if cost >= *best || first_way_wins && *best != UNSEEN {
            return;
        }
        if cost > self.policy.max_cost {
            self.progress.cut_by_cost = true;
            return;
        }
        let estimate = self.guide.estimate(at);
        let key = cost + estimate;
        self.progress.late_improvements += u64::from(self.queue.has_come_to(best.wrapping_add(estimate)));
        self.guide.report(if *best == UNSEEN { EventKind::Opened } else { EventKind::Improved }, [at, parent.1], cost);
        (*best, *best_parent) = (cost, parent.0);
        self.queue.push(G::PLAIN, key, Entry { cost, node, arrival });
    }

    /// [`Self::offer`] for the places where size matters more than speed.
    #[inline(never)]
    pub fn offer_rarely<T: Copy>(&mut self, node: u32, at: T, cost: Cost, parent: (u32, T), arrival: u8)
    where
        G: Guide<T>,
    {
        self.offer(node, at, cost, parent, arrival);
    }

    /// Whether the nodes from one on, for a further cost of `onwards`, may be expanded out of turn:
    /// its key is so close to the queue's that little is wasted if a cheaper way turns up later.
    #[inline(always)]
    pub fn is_due(&mut self, at: Point, cost: Cost, onwards: Cost) -> bool
    where
        G: Guide,
    {
        let limit = (self.queue.floor() + self.policy.run_ahead).min(self.progress.bound);
        (cost + self.guide.estimate(at) < limit) & (cost + onwards <= self.policy.max_cost)
    }

    #[inline]
    fn close<T: Graph>(&mut self, entry: Entry, at: T::State, graph: &T)
    where
        G: Guide<T::State>,
    {
        if self.guide.is_observed() {
            self.guide.report(EventKind::Closed, [at, graph.state(self.store.parent(entry.node))], entry.cost);
        }
        if !self.policy.reopen
            && let Some((cost, _)) = self.store.slot(entry.node)
        {
            // A closed node stores `!cost`, which is negative, so no later offer can beat it.
            *cost = !entry.cost;
        }
    }
}

/// The cost of a node, from what the store holds for it whether or not it is closed.
#[inline]
pub(crate) fn cost_in(stored: Cost) -> Cost {
    stored.max(!stored)
}
