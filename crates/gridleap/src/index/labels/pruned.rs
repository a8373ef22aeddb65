//! Dijkstra's algorithm over the corners, stopping wherever the labels so far know the distance.

use super::HubLabels;
use super::corners::CornerGraph;
use crate::Result;
use crate::cancel::CancelCheck;
use crate::memory::TryGrow;
use crate::movement::Cost;
use crate::search::{
    Entry, Graph, Guide, NO_ARRIVAL, NoGuide, Nodes, Order, PagedStore, Policy, Progress, Queue, SearchLoop,
};

/// For each corner, its hubs in the order that they were chosen, with their distances.
pub(super) type HubLists = [Vec<(u32, u32)>];

/// A corner whose distance from the root the labels do not know yet.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub corner: u32,
    pub parent: u32,
    pub distance: u32,
}

/// The memory of such searches.
#[derive(Default)]
pub(super) struct Pruned {
    queue: Box<Queue>,
    store: PagedStore,
    /// By hub, its distance from the root if it is one of the root's.
    from_root: Vec<u32>,
}

/// What one search found, parents first, and the work that took.
pub(super) struct Found {
    pub visits: Vec<Visit>,
    pub work: u64,
}

struct PrunedGraph<'a> {
    corners: &'a CornerGraph,
    hubs: &'a HubLists,
    from_root: &'a [u32],
    found: Found,
}

impl Pruned {
    /// `None` if a distance is too long for a label. No edge is shorter than `shortest`.
    pub fn search(
        &mut self,
        corners: &CornerGraph,
        hubs: &HubLists,
        root: u32,
        shortest: u32,
    ) -> Result<Option<Found>> {
        let Self { queue, store, from_root } = self;
        from_root.try_resize(hubs.len(), 2 * HubLabels::FARTHEST)?;
        for &(hub, distance) in &hubs[root as usize] {
            from_root[hub as usize] = distance;
        }
        let policy = Policy {
            max_cost: HubLabels::FARTHEST.into(),
            ..Policy::exact(Order::Buckets { shift: shortest.ilog2() })
        };
        queue.clear(policy.order);
        store.clear(hubs.len())?;
        let mut graph = PrunedGraph { corners, hubs, from_root, found: Found { visits: Vec::new(), work: 0 } };
        let mut search = SearchLoop { queue, store, guide: NoGuide, policy, progress: Progress::NEW };
        search.run(&mut graph, [root].into_iter(), u64::MAX, &CancelCheck::new(None))?;
        let (found, is_whole) = (graph.found, !search.progress.cut_by_cost);
        for &(hub, _) in &hubs[root as usize] {
            from_root[hub as usize] = 2 * HubLabels::FARTHEST;
        }
        Ok(is_whole.then_some(found))
    }
}

/// A state is a corner's number.
impl Graph for PrunedGraph<'_> {
    type State = u32;
    type Store = PagedStore;

    fn node(&mut self, corner: u32) -> u32 {
        corner
    }

    fn state(&self, node: u32) -> u32 {
        node
    }

    #[inline]
    fn expand<G: Guide<u32>>(
        &mut self,
        Entry { cost, .. }: Entry,
        node: u32,
        search: &mut SearchLoop<PagedStore, G>,
    ) -> Result<()> {
        let (distance, hubs) = (cost as u32, &self.hubs[node as usize]);
        self.found.work += 50 + hubs.len() as u64;
        // The latest hubs are the nearest, and so the likeliest to lie between.
        if hubs.iter().rev().any(|&(hub, onward)| self.from_root[hub as usize] + onward <= distance) {
            return Ok(());
        }
        self.found.visits.try_push(Visit { corner: node, parent: search.store.parent(node), distance })?;
        let neighbours = &self.corners.neighbours[node as usize];
        self.found.work += 50 + 5 * neighbours.len() as u64;
        for &(other, length) in neighbours {
            search.offer(other, other, cost + Cost::from(length), (node, node), NO_ARRIVAL);
        }
        Ok(())
    }
}
