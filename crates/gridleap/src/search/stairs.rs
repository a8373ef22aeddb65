//! The estimate on floors whose stairs shorten no way across. From another floor than the goal's, the way
//! must begin with one of that floor's portals.

use crate::memory::TryGrow;
use crate::movement::{Cost, MAX_COST};
use crate::{Point, Result};
use std::ops::Range;

/// With more portals than this on a floor, going through them all would cost more than it saves.
const MOST_PER_FLOOR: usize = 64;
/// With more than this in all, the ways from one to another are not worked out.
const MOST_CHAINED: usize = 512;
/// Where no portals lead to the goal's floor.
const NO_WAY: Cost = MAX_COST / 4;

#[derive(Clone, Copy, Debug)]
struct Way {
    entrance: Point,
    /// The least that the rest of the way can cost from there.
    beyond: Cost,
}

#[derive(Debug, Default)]
pub(super) struct Stairs {
    /// One for each portal, floor by floor.
    ways: Vec<Way>,
    pending: Vec<(Cost, usize)>,
}

impl Stairs {
    /// `portals` lists entrances, exits and costs, floor by floor. `across` estimates as if on one floor.
    pub fn lead(
        &mut self,
        portals: &[(Point, Point, Cost)],
        [start, goal]: [Point; 2],
        across: impl Fn(Point, Point) -> Cost,
    ) -> Result<()> {
        let Self { ways, pending } = self;
        ways.clear();
        ways.try_extend(
            portals.iter().map(|&(entrance, exit, cost)| Way { entrance, beyond: cost + across(exit, goal) }),
        )?;
        // A search that begins on the goal's floor sees too little of the others to repay more work.
        if start.z == goal.z
            || portals.len() > MOST_CHAINED
            || ways.chunk_by(|a, b| a.entrance.z == b.entrance.z).any(|floor| floor.len() > MOST_PER_FLOOR)
        {
            return Ok(());
        }
        // Dijkstra's algorithm among the portals, from those that come out on the goal's floor.
        let at_first = |number: usize| if portals[number].1.z == goal.z { ways[number].beyond } else { NO_WAY };
        pending.clear();
        pending.try_extend((0..portals.len()).map(|number| (at_first(number), number)))?;
        while let Some(least) = (0..pending.len()).min_by_key(|&place| pending[place].0) {
            let (beyond, number) = pending.swap_remove(least);
            let entrance = ways[number].entrance;
            ways[number].beyond = beyond;
            for (known, other) in pending.iter_mut().filter(|(_, other)| portals[*other].1.z == entrance.z) {
                let (_, exit, cost) = portals[*other];
                *known = (*known).min(cost + across(exit, entrance) + beyond);
            }
        }
        Ok(())
    }

    fn on_floor(&self, z: i32) -> Range<usize> {
        self.ways.partition_point(|way| way.entrance.z < z)..self.ways.partition_point(|way| way.entrance.z <= z)
    }

    /// `None` if the floor has too many portals.
    #[inline]
    pub fn estimate(&self, at: Point, across: impl Fn(Point, Point) -> Cost) -> Option<Cost> {
        let floor = Some(&self.ways[self.on_floor(at.z)]).filter(|floor| floor.len() <= MOST_PER_FLOOR)?;
        Some(floor.iter().map(|way| across(at, way.entrance) + way.beyond).fold(NO_WAY, Cost::min))
    }
}
