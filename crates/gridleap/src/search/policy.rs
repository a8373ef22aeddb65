use super::Order;
use crate::movement::{Cost, MAX_COST};

/// How a search orders and limits its work.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Policy {
    pub order: Order,
    /// Whether a closed node is expanded again when a cheaper way to it turns up.
    pub reopen: bool,
    /// After a goal of this cost or more, the search goes on until it has expanded every node on a path as cheap.
    pub ties_from: Cost,
    /// No node is reached at a greater cost than this.
    pub max_cost: Cost,
    /// The search gives up once every key in the queue is greater than this. Until then it runs just as
    /// it would with no limit.
    pub max_total: Cost,
    pub max_expansions: u64,
    /// How far past the queue's floor a node may be expanded out of turn; 0 for never.
    pub run_ahead: Cost,
    /// The expansions before that begins. A search that goes straight to its goal needs no more.
    pub run_ahead_after: u64,
    /// About the nanoseconds that one expansion takes.
    pub work: u64,
}

impl Policy {
    /// A search with no limits, whose estimate never overestimates.
    pub fn exact(order: Order) -> Self {
        Self {
            order,
            reopen: true,
            ties_from: Cost::MAX,
            max_cost: MAX_COST,
            max_total: Cost::MAX,
            max_expansions: u64::MAX,
            run_ahead: 0,
            run_ahead_after: 0,
            work: 0,
        }
    }

    /// Whether the loop compiled for the common case can serve.
    pub fn is_plain(&self) -> bool {
        matches!(self.order, Order::Buckets { .. })
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub started: bool,
    pub expanded: u64,
    /// The node and cost of the cheapest goal reached.
    pub goal: Option<(u32, Cost)>,
    /// Entries with this key or more cannot beat that goal.
    pub bound: Cost,
    /// How often a node has improved too late for the queue to order it, and the expansions before that count began.
    pub late_improvements: u64,
    pub counted_from: u64,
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
        late_improvements: 0,
        counted_from: 0,
        cut_by_cost: false,
        cut_by_steps: false,
        cut_by_expansions: false,
    };

    /// Takes in a goal, and leaves room for all that may tie with the cheapest, even on the cheapest terrain.
    #[cold]
    pub fn keep_tie(&mut self, node: u32, cost: Cost) {
        if self.goal.is_none_or(|(_, best)| cost < best) {
            (self.goal, self.bound) = (Some((node, cost)), cost + (cost >> 17) + 1);
        }
    }
}
