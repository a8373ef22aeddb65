//! Where units come to rest. No two places overlap, and each lies as near to its unit's goal as there is room.

use crate::roads::{Node, Roads, each};
use crate::routes::Route;
use gridleap::Result;
use gridleap::memory::{TryGrow, bytes_of, zeroed};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Debug)]
pub struct Places {
    /// For each node, the unit whose place covers it, counted from 1.
    owners: Vec<u32>,
    surroundings: FxHashMap<(Node, u8), Surroundings>,
}

/// The positions around a goal, nearest first, as far as they have been needed.
#[derive(Debug, Default)]
struct Surroundings {
    nodes: Vec<(u32, Node)>,
    queue: BinaryHeap<Reverse<(u32, Node)>>,
    seen: FxHashSet<Node>,
}

/// Lengths that make a group round, and that fill one floor a little before the next.
const STRAIGHT: u32 = 5;
const DIAGONAL: u32 = 7;
const PORTAL: u32 = 20;

impl Places {
    /// The most goals whose surroundings are remembered.
    const MAX_GOALS: usize = 256;

    pub fn new(roads: &Roads) -> Result<Self> {
        Ok(Self { owners: zeroed(roads.board.node_count())?, surroundings: FxHashMap::default() })
    }

    #[inline]
    pub fn owner(&self, node: Node) -> Option<u32> {
        self.owners[node as usize].checked_sub(1)
    }

    /// Gives a place to a unit, or with `None` frees it.
    pub fn set_owner(&mut self, roads: &Roads, place: Route, owner: Option<u32>) {
        for node in roads.graph(place.graph).body.cover(&roads.board, place.target) {
            self.owners[node as usize] = owner.map_or(0, |owner| owner + 1);
        }
    }

    pub fn is_free(&self, roads: &Roads, place: Route) -> bool {
        !roads.graph(place.graph).any_under(&roads.board, place.target, |node| self.owner(node).is_some())
    }

    /// The free place nearest to a goal at which the unit fits, if any is left.
    pub fn nearest_free(&mut self, roads: &Roads, goal: Route) -> Result<Option<Node>> {
        let (owners, graph) = (&self.owners, roads.graph(goal.graph));
        let is_free = |at: Node| !graph.any_under(&roads.board, at, |node| owners[node as usize] != 0);
        if is_free(goal.target) {
            return Ok(Some(goal.target));
        }
        if self.surroundings.len() == Self::MAX_GOALS {
            self.surroundings.clear();
        }
        let around = self.surroundings.entry(goal.key()).or_default();
        if around.nodes.is_empty() {
            around.queue.push(Reverse((0, goal.target)));
        }
        let mut found = around.nodes.iter().map(|&(_, node)| node).find(|&node| is_free(node));
        while found.is_none()
            && let Some(next) = around.grow(roads, goal.graph)?
        {
            found = Some(next).filter(|&next| is_free(next));
        }
        Ok(found)
    }

    /// Forgets what an edit may have changed.
    pub fn outdate(&mut self) {
        self.surroundings.clear();
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.owners) + self.surroundings.values().map(|around| 2 * bytes_of(&around.nodes)).sum::<usize>()
    }
}

impl Surroundings {
    fn grow(&mut self, roads: &Roads, graph: u8) -> Result<Option<Node>> {
        let graph = roads.graph(graph);
        loop {
            self.seen
                .try_reserve(1)
                .and_then(|()| self.queue.try_reserve(32))
                .and_then(|()| self.nodes.try_reserve(1))?;
            let Some(Reverse((distance, node))) = self.queue.pop() else { return Ok(None) };
            if !self.seen.insert(node) {
                continue;
            }
            for step in each(graph.moves(node)) {
                let length = match step {
                    8.. => PORTAL,
                    4.. if graph.has_squares => DIAGONAL,
                    _ => STRAIGHT,
                };
                let next = Some(graph.after(&roads.board, node, step)).filter(|next| !self.seen.contains(next));
                self.queue.extend(next.map(|next| Reverse((distance + length, next))));
            }
            return self.nodes.try_push((distance, node)).map(|()| Some(node));
        }
    }
}
