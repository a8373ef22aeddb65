//! Dijkstra's algorithm over the corners, stopping wherever the labels so far know the distance.

use super::corners::Corners;
use crate::map::Labels;
use crate::movement::Cost;
use crate::search::{
    Entry, Graph, Guide, NO_ARRIVAL, NoGuide, Nodes, Order, PagedStore, Policy, Progress, Queue, Search, Target,
};
use crate::{Point, Result};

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

struct Frontier<'a> {
    corners: &'a Corners,
    hubs: &'a HubLists,
    from_root: &'a [u32],
    found: Found,
}

impl Pruned {
    /// `None` if a distance is too long for a label. No edge is shorter than `shortest`.
    pub fn search(&mut self, corners: &Corners, hubs: &HubLists, root: u32, shortest: u32) -> Option<Found> {
        let Self { queue, store, from_root } = self;
        from_root.resize(hubs.len(), 2 * Labels::FARTHEST);
        for &(hub, distance) in &hubs[root as usize] {
            from_root[hub as usize] = distance;
        }
        let policy =
            Policy { max_cost: Labels::FARTHEST.into(), ..Policy::exact(Order::Buckets { shift: shortest.ilog2() }) };
        queue.clear(policy.order);
        store.clear(hubs.len());
        let mut frontier = Frontier { corners, hubs, from_root, found: Found { visits: Vec::new(), work: 0 } };
        let mut search =
            Search { queue, store, target: &Target::default(), guide: NoGuide, policy, progress: Progress::NEW };
        let whole = search.run(&mut frontier, &[Point::new(root as i32, 0, 0)], u64::MAX).is_ok()
            && !search.progress.cut_by_cost;
        let found = frontier.found;
        for &(hub, _) in &hubs[root as usize] {
            from_root[hub as usize] = 2 * Labels::FARTHEST;
        }
        whole.then_some(found)
    }
}

/// A corner's position is its number along x.
impl Graph for Frontier<'_> {
    type Store = PagedStore;

    fn node(&mut self, position: Point, _: &mut PagedStore) -> u32 {
        position.x as u32
    }

    fn position(&self, node: u32) -> Point {
        Point::new(node as i32, 0, 0)
    }

    #[inline]
    fn expand<G: Guide>(
        &mut self,
        Entry { node, cost, .. }: Entry,
        at: Point,
        search: &mut Search<PagedStore, G>,
    ) -> Result<()> {
        let (distance, hubs) = (cost as u32, &self.hubs[node as usize]);
        self.found.work += 50 + hubs.len() as u64;
        // The latest hubs are the nearest, and so the likeliest to lie between.
        if hubs.iter().rev().any(|&(hub, onward)| self.from_root[hub as usize] + onward <= distance) {
            return Ok(());
        }
        self.found.visits.push(Visit { corner: node, parent: search.store.parent(node), distance });
        let neighbours = &self.corners.neighbours[node as usize];
        self.found.work += 50 + 5 * neighbours.len() as u64;
        for &(other, length) in neighbours {
            search.offer(other, at, cost + Cost::from(length), (node, at), NO_ARRIVAL);
        }
        Ok(())
    }
}
