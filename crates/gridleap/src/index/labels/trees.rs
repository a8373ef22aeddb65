//! Sampled trees of shortest paths, which show what corner would serve the most paths as a hub.
//! The method follows Delling, Goldberg, Pajor and Werneck's "Robust distance queries".

use super::pruned::Visit;
use crate::Result;
use crate::memory::{TryGrow, filled};

const NONE: u32 = u32::MAX;

/// One corner in one tree. Each tree is stored parents first, with every subtree in one piece.
#[derive(Clone, Copy, Default)]
struct Branch {
    corner: u32,
    parent: u32,
    /// The size of its subtree when sampled, and the part of that which no hub serves yet.
    size: u32,
    live: u32,
    /// The same corner in an earlier tree.
    earlier: u32,
    group: u32,
}

pub(super) struct Trees {
    branches: Vec<Branch>,
    latest: Vec<u32>,
    /// For each corner, the paths through it in each of four groups of trees.
    paths: Vec<[u32; 4]>,
    count: u32,
    /// The paths that no hub serves yet.
    pub live: usize,
}

impl Trees {
    pub fn new(corners: usize) -> Result<Self> {
        Ok(Self {
            branches: Vec::new(),
            latest: filled(NONE, corners)?,
            paths: filled([0; 4], corners)?,
            count: 0,
            live: 0,
        })
    }

    pub fn clear(&mut self) {
        self.branches.clear();
        self.latest.fill(NONE);
        self.paths.fill([0; 4]);
        self.live = 0;
    }

    /// `scratch` has room for each corner.
    pub fn add(&mut self, visits: &[Visit], scratch: &mut [(u32, u32)]) -> Result<()> {
        for visit in visits {
            scratch[visit.corner as usize] = (1, 0);
        }
        for visit in visits[1..].iter().rev() {
            scratch[visit.parent as usize].0 += scratch[visit.corner as usize].0;
        }
        let (first, group) = (self.branches.len() as u32, self.count % 4);
        self.branches.try_resize(self.branches.len() + visits.len(), Branch::default())?;
        // From here on, a corner that has been placed holds its place and that of its next child.
        for &Visit { corner, parent, .. } in visits {
            let size = scratch[corner as usize].0;
            let (parent, place) = match &mut scratch[parent as usize] {
                _ if parent == corner => (NONE, first),
                (parent, next) => (*parent, std::mem::replace(next, *next + size)),
            };
            scratch[corner as usize] = (place, place + 1);
            let earlier = std::mem::replace(&mut self.latest[corner as usize], place);
            self.branches[place as usize] = Branch { corner, parent, size, live: size, earlier, group };
            self.paths[corner as usize][group as usize] += size;
        }
        (self.count, self.live) = (self.count + 1, self.live + visits.len());
        Ok(())
    }

    /// How good a hub a corner would be. Its best group counts for little, since every path of a
    /// tree passes the corners near the root.
    pub fn merit(&self, corner: u32) -> u64 {
        let paths = self.paths[corner as usize].map(u64::from);
        8 * paths.iter().sum::<u64>() - 7 * paths.into_iter().fold(0, u64::max)
    }

    /// Drops the paths through a new hub.
    pub fn serve(&mut self, hub: u32) {
        let mut place = self.latest[hub as usize];
        while place != NONE {
            let Branch { parent: mut above, size, live, earlier, .. } = self.branches[place as usize];
            self.live -= live as usize;
            while above != NONE && live > 0 {
                above = self.reduce(above, live).parent;
            }
            let (mut below, end) = (place, place + size);
            while below < end {
                let Branch { size, live, .. } = self.branches[below as usize];
                self.reduce(below, live);
                below += if live == 0 { size } else { 1 };
            }
            place = earlier;
        }
    }

    #[inline]
    fn reduce(&mut self, place: u32, by: u32) -> &Branch {
        let branch = &mut self.branches[place as usize];
        branch.live -= by;
        self.paths[branch.corner as usize][branch.group as usize] -= by;
        branch
    }
}
