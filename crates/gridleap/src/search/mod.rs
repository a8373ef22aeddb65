//! The one search loop.
//!
//! A*, Dijkstra and fields differ in the estimate, breadth-first and depth-first in the queue's
//! order, and the engines in how a [`Graph`] finds successors. A blocking search is this loop with
//! no budget.

mod event;
mod guide;
mod heap;
mod queue;
mod store;
mod target;

pub use event::{Event, EventKind};
pub(crate) use guide::{DynamicGuide, Guide, LandmarkGuide, NoGuide, OctileGuide, PlainGuide, PlanarGuide};
pub(crate) use queue::{Entry, NO_ARRIVAL, Order, Queue};
pub(crate) use store::{HashedStore, Nodes, PAGE, Page, PagedStore, Store, UNSEEN};
pub(crate) use target::Target;

use crate::movement::{Cost, MAX_COST, rounding};
use crate::{Point, Result};

/// A graph whose nodes are numbered positions.
pub(crate) trait Graph {
    type Store: Store;

    /// Whether a plain guide may be used, which lets the space leave out its own rare cases.
    fn is_plain(&self) -> bool {
        true
    }

    fn node(&mut self, position: Point, store: &mut Self::Store) -> u32;

    fn position(&self, node: u32) -> Point;

    /// Offers the successors of the entry's node, which is `at`.
    fn expand<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut Search<Self::Store, G>) -> Result<()>;
}

/// How a search orders and limits its work.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Policy {
    pub order: Order,
    /// Whether a closed node is expanded again when a cheaper way to it turns up.
    pub reopen: bool,
    pub max_cost: Cost,
    /// How far past the queue's floor a node may be expanded out of turn; 0 for never.
    pub run_ahead: Cost,
    /// The expansions before that begins. A search that goes straight to its goal needs no more.
    pub run_ahead_after: u64,
    /// Whether the estimate may be counted against `max_cost`.
    pub trust_estimate: bool,
    pub max_expansions: u64,
    pub track_closest: bool,
}

impl Policy {
    /// A search with no limits, whose estimate never overestimates.
    pub fn exact(order: Order) -> Self {
        Self {
            order,
            reopen: true,
            max_cost: MAX_COST,
            run_ahead: 0,
            run_ahead_after: 0,
            trust_estimate: true,
            max_expansions: u64::MAX,
            track_closest: false,
        }
    }

    /// Whether the loop compiled for the common case can serve.
    pub fn is_plain(&self) -> bool {
        matches!(self.order, Order::Buckets { .. }) && self.trust_estimate && !self.track_closest
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub started: bool,
    pub expanded: u64,
    /// The cheapest goal reached.
    pub goal: Option<u32>,
    /// Entries with this key or more cannot beat that goal.
    pub bound: Cost,
    /// The squared distance to a goal, cost and node of the closest node closed.
    pub closest: Option<(i64, Cost, u32)>,
    pub cut_by_cost: bool,
    pub cut_by_steps: bool,
    pub cut_by_expansions: bool,
}

impl Progress {
    pub const NEW: Self = Self {
        started: false,
        expanded: 0,
        goal: None,
        bound: Cost::MAX,
        closest: None,
        cut_by_cost: false,
        cut_by_steps: false,
        cut_by_expansions: false,
    };
}

pub(crate) struct Search<'a, S, G> {
    pub queue: &'a mut Queue,
    pub store: &'a mut S,
    pub target: &'a Target,
    pub guide: G,
    pub policy: Policy,
    pub progress: Progress,
}

impl<S: Store, G: Guide> Search<'_, S, G> {
    /// Expands up to `budget` nodes, and tells whether the search is over.
    #[inline(always)]
    pub fn run(&mut self, space: &mut impl Graph<Store = S>, sources: &[Point], budget: u64) -> Result<bool> {
        if !std::mem::replace(&mut self.progress.started, true) {
            self.open(space, sources);
        }
        let pause = self.progress.expanded.saturating_add(budget);
        while self.progress.expanded < pause {
            self.guide.check()?;
            let Some(entry) = self.queue.pop(G::PLAIN) else { return Ok(true) };
            if self.store.cost(entry.node) != entry.cost {
                continue;
            }
            let at = space.position(entry.node);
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
                self.close(entry, at, |node| space.position(node));
            }
            if is_goal {
                self.progress.goal = Some(entry.node);
                if !matches!(self.policy.order, Order::Buckets { .. }) {
                    return self.guide.check().map(|()| true);
                }
                // A bucket is not sorted, so the rest of it may hold a cheaper way. The margin
                // keeps rounding from making equal paths look cheaper.
                self.progress.bound = entry.cost - rounding(entry.cost);
                continue;
            }
            self.progress.expanded += 1;
            space.expand(entry, at, self)?;
        }
        self.guide.check().map(|()| false)
    }

    fn open(&mut self, space: &mut impl Graph<Store = S>, sources: &[Point]) {
        for &source in sources {
            let node = space.node(source, self.store);
            self.offer_rarely(node, source, 0, (node, source), NO_ARRIVAL);
        }
    }

    /// Records and queues a way to a node, if it is the cheapest so far. `arrival` is the space's
    /// own note, which comes back in the node's entry.
    #[inline(always)]
    pub fn offer(&mut self, node: u32, at: Point, cost: Cost, parent: (u32, Point), arrival: u8) {
        let (best, best_parent) = self.store.slot(node);
        let first_way_wins = !G::PLAIN && !self.policy.order.follows_cost();
        if cost >= *best || first_way_wins && *best != UNSEEN {
            return;
        }
        let key = cost + self.guide.estimate(at);
        if (if G::PLAIN || self.policy.trust_estimate { key } else { cost }) > self.policy.max_cost {
            self.progress.cut_by_cost = true;
            return;
        }
        self.guide.report(if *best == UNSEEN { EventKind::Opened } else { EventKind::Improved }, [at, parent.1], cost);
        (*best, *best_parent) = (cost, parent.0);
        self.queue.push(G::PLAIN, key, Entry { cost, node, arrival });
    }

    /// Whether the nodes from one on, for a further cost of `onwards`, may be expanded out of turn:
    /// its key is so close to the queue's that little is wasted if a cheaper way turns up later.
    #[inline(always)]
    pub fn is_due(&mut self, at: Point, cost: Cost, onwards: Cost) -> bool {
        let limit = (self.queue.floor() + self.policy.run_ahead).min(self.progress.bound);
        (cost + self.guide.estimate(at) < limit) & (cost + onwards <= self.policy.max_cost)
    }

    /// [`Self::offer`] for the places where size matters more than speed.
    #[inline(never)]
    pub fn offer_rarely(&mut self, node: u32, at: Point, cost: Cost, parent: (u32, Point), arrival: u8) {
        self.offer(node, at, cost, parent, arrival);
    }

    #[inline]
    fn close(&mut self, entry: Entry, at: Point, position: impl Fn(u32) -> Point) {
        if self.guide.is_observed() {
            self.guide.report(EventKind::Closed, [at, position(self.store.parent(entry.node))], entry.cost);
        }
        if self.policy.track_closest {
            let candidate = (self.target.squared_distance(at), entry.cost, entry.node);
            if self.progress.closest.is_none_or(|closest| (candidate.0, candidate.1) < (closest.0, closest.1)) {
                self.progress.closest = Some(candidate);
            }
        }
        if !self.policy.reopen {
            // No offer is below a negative cost.
            *self.store.slot(entry.node).0 = !entry.cost;
        }
    }
}

/// The cost of a node, whether or not it was closed for good.
#[inline]
pub(crate) fn unsealed(cost: Cost) -> Cost {
    cost.max(!cost)
}
