//! The one search loop.
//!
//! A*, Dijkstra and fields differ in the estimate, breadth-first and depth-first in the queue's
//! order, and the engines in how a [`Space`] finds successors. A blocking search is this loop with
//! no budget.

mod event;
mod queue;
mod store;
mod target;

pub use event::{Event, EventKind};
pub(crate) use queue::{Entry, Order, Queue};
pub(crate) use store::{Hashed, Nodes, PAGE, Page, Paged, Store, UNSEEN};
pub(crate) use target::Target;

use crate::moves::{Cost, MAX_COST};
use crate::scene::Estimate;
use crate::{Error, Point, Result};

/// Tells a node's expansion that nothing is known of how it was reached.
pub(crate) const NO_ARRIVAL: u8 = u8::MAX;

/// A graph whose nodes are numbered positions.
pub(crate) trait Space {
    type Store: Store;

    fn node(&mut self, position: Point, store: &mut Self::Store) -> u32;

    fn position(&self, node: u32) -> Point;

    /// Offers the successors of the entry's node, which is `at`.
    fn expand<const PLAIN: bool>(
        &mut self,
        entry: Entry,
        at: Point,
        search: &mut Search<Self::Store, PLAIN>,
    ) -> Result<()>;
}

/// How a search orders and limits its work.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Policy {
    pub order: Order,
    /// Whether a closed node is expanded again when a cheaper way to it turns up.
    pub reopen: bool,
    pub max_cost: Cost,
    /// Whether the estimate may be counted against `max_cost`.
    pub trust_estimate: bool,
    pub max_expansions: u64,
    pub track_closest: bool,
}

impl Policy {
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

/// The callbacks of one slice of a search.
pub(crate) struct Hooks<'a> {
    pub observer: Option<&'a mut dyn FnMut(Event)>,
    pub heuristic: Option<&'a Estimate<'a>>,
    /// Searched cost per reported cost.
    pub scale: f64,
    pub failure: Option<Error>,
}

/// With `PLAIN`, the policy is plain, the target has one beacon and there are no hooks, so the code
/// for everything else compiles away.
pub(crate) struct Search<'a, S, const PLAIN: bool> {
    pub queue: &'a mut Queue,
    pub store: &'a mut S,
    pub target: &'a Target,
    pub policy: Policy,
    pub progress: Progress,
    pub hooks: Hooks<'a>,
}

impl<S: Store, const PLAIN: bool> Search<'_, S, PLAIN> {
    /// Expands up to `budget` nodes, and tells whether the search is over.
    pub fn run(&mut self, space: &mut impl Space<Store = S>, sources: &[Point], budget: u64) -> Result<bool> {
        if !std::mem::replace(&mut self.progress.started, true) {
            for &source in sources {
                let node = space.node(source, self.store);
                self.offer(node, source, 0, (node, source), NO_ARRIVAL);
            }
        }
        let pause = self.progress.expanded.saturating_add(budget);
        while self.progress.expanded < pause {
            if !PLAIN && let Some(failure) = self.hooks.failure.take() {
                return Err(failure);
            }
            let Some(entry) = self.queue.pop::<PLAIN>() else { return Ok(true) };
            if entry.key >= self.progress.bound {
                if self.queue.floor() >= self.progress.bound {
                    return Ok(true);
                }
                continue;
            }
            if self.store.cost(entry.node) != entry.cost {
                continue;
            }
            let at = space.position(entry.node);
            let is_goal = self.target.is_goal::<PLAIN>(at);
            if !is_goal && self.progress.expanded == self.policy.max_expansions {
                self.progress.cut_by_expansions = true;
                return Ok(true);
            }
            if !PLAIN {
                self.close(entry, at, space.position(self.store.parent(entry.node)));
            }
            if is_goal {
                self.progress.goal = Some(entry.node);
                if !PLAIN && !matches!(self.policy.order, Order::Buckets { .. }) {
                    return Ok(true);
                }
                // A bucket is not sorted, so the rest of it may hold a cheaper way. The margin
                // keeps rounding from making equal paths look cheaper.
                self.progress.bound = entry.cost - (entry.cost >> 22);
                continue;
            }
            self.progress.expanded += 1;
            space.expand(entry, at, self)?;
        }
        self.hooks.failure.take().map_or(Ok(false), Err)
    }

    /// Records and queues a way to a node, if it is the cheapest so far. `arrival` is the space's
    /// own note, which comes back in the node's entry.
    #[inline(always)]
    pub fn offer(&mut self, node: u32, at: Point, cost: Cost, parent: (u32, Point), arrival: u8) {
        let (best, best_parent) = self.store.slot(node);
        let first_way_wins = !PLAIN && !self.policy.order.follows_cost();
        if cost >= *best || first_way_wins && *best != UNSEEN {
            return;
        }
        let estimate = self.hooks.estimate::<PLAIN>(self.target, at);
        let key = cost + estimate;
        if (if PLAIN || self.policy.trust_estimate { key } else { cost }) > self.policy.max_cost {
            self.progress.cut_by_cost = true;
            return;
        }
        if !PLAIN {
            let kind = if *best == UNSEEN { EventKind::Opened } else { EventKind::Improved };
            self.hooks.report(self.target, kind, [at, parent.1], cost, estimate);
        }
        (*best, *best_parent) = (cost, parent.0);
        self.queue.push::<PLAIN>(key, cost, node, arrival);
    }

    fn close(&mut self, entry: Entry, at: Point, parent: Point) {
        self.hooks.report(self.target, EventKind::Closed, [at, parent], entry.cost, entry.key - entry.cost);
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

impl Hooks<'_> {
    #[inline(always)]
    fn estimate<const PLAIN: bool>(&mut self, target: &Target, at: Point) -> Cost {
        match self.heuristic {
            _ if PLAIN => target.plain_estimate(at),
            None => target.estimate(at),
            Some(heuristic) => self.ask(heuristic, target, at),
        }
    }

    fn ask(&mut self, heuristic: &Estimate, target: &Target, at: Point) -> Cost {
        let cell = target.geometry.cell(at);
        let mut least = MAX_COST;
        for &goal in target.aims() {
            if self.failure.is_some() {
                return 0;
            }
            match heuristic(cell, target.geometry.cell(goal)) {
                Ok(cost) if cost.is_nan() => {
                    self.failure = Some(Error::invalid(format!("the heuristic gave NaN for {cell}")))
                }
                Ok(cost) => least = least.min((cost * self.scale) as Cost),
                Err(error) => self.failure = Some(error),
            }
        }
        least.max(0)
    }

    #[inline]
    fn report(&mut self, target: &Target, kind: EventKind, [at, parent]: [Point; 2], cost: Cost, estimate: Cost) {
        if let Some(observer) = &mut self.observer {
            let parent = (parent != at).then(|| target.geometry.cell(parent));
            let (g, h) = (cost as f64 / self.scale, estimate as f64 / self.scale);
            observer(Event { kind, at: target.geometry.cell(at), parent, g, h });
        }
    }
}
