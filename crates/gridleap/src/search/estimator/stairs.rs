//! The estimate on floors whose stairs shorten no way across. From another floor than the goal's, the way
//! must begin with one of that floor's portals, and end with one that comes out on the goal's floor.

use crate::memory::TryGrow;
use crate::movement::{Cost, MAX_COST};
use crate::{Point, Result};

/// With more portals than this to choose from, going through them all would cost more than it saves.
const MOST_CHOICES: usize = 64;
/// With more than this in all, the ways from one to another are not worked out.
const MOST_CHAINED: usize = 512;
/// Where no portals lead to the goal's floor.
const NO_WAY: Cost = MAX_COST / 4;

#[derive(Clone, Copy, Debug)]
struct Entrance {
    at: Point,
    /// The least that the rest of the way can cost from there.
    beyond: Cost,
}

#[derive(Debug, Default)]
pub(super) struct Stairs {
    /// Every portal, floor by floor, or else only those that come out on the goal's floor.
    entrances: Vec<Entrance>,
    has_every_portal: bool,
    pending: Vec<(Cost, usize)>,
}

impl Stairs {
    /// `portals` lists entrances, exits and costs, floor by floor. `across` estimates as if on one floor.
    #[inline(never)]
    pub fn lead(
        &mut self,
        portals: &[(Point, Point, Cost)],
        [start, goal]: [Point; 2],
        across: impl Fn(Point, Point) -> Cost,
    ) -> Result<()> {
        // A search that begins on the goal's floor sees too little of the others to repay the work.
        self.has_every_portal = start.z != goal.z
            && portals.len() <= MOST_CHAINED
            && portals.chunk_by(|a, b| a.0.z == b.0.z).all(|floor| floor.len() <= MOST_CHOICES);
        let Self { entrances, has_every_portal, pending } = self;
        let way = |&(entrance, exit, cost): &(Point, Point, Cost)| Entrance {
            at: entrance,
            beyond: if exit.z == goal.z { cost + across(exit, goal) } else { NO_WAY },
        };
        entrances.clear();
        entrances.try_extend(portals.iter().filter(|portal| *has_every_portal || portal.1.z == goal.z).map(way))?;

        // Dijkstra's algorithm among the portals, from those that come out on the goal's floor.
        pending.clear();
        pending.try_extend(entrances.iter().take_while(|_| *has_every_portal).map(|way| way.beyond).zip(0..))?;
        while let Some(least) = (0..pending.len()).min_by_key(|&place| pending[place].0) {
            let (beyond, number) = pending.swap_remove(least);
            let entrance = entrances[number].at;
            entrances[number].beyond = beyond;
            for (known, other) in pending.iter_mut().filter(|(_, other)| portals[*other].1.z == entrance.z) {
                let (_, exit, cost) = portals[*other];
                *known = (*known).min(cost + across(exit, entrance) + beyond);
            }
        }
        Ok(())
    }

    /// For a position on another floor than the goal's. `None` if there are too many portals.
    #[inline]
    pub fn estimate(&self, at: Point, across: impl Fn(Point, Point) -> Cost) -> Option<Cost> {
        let first_on = |z: i32| self.entrances.partition_point(|way| way.at.z < z);
        let entrances =
            if self.has_every_portal { &self.entrances[first_on(at.z)..first_on(at.z + 1)] } else { &self.entrances };
        let costs = entrances.iter().map(|way| across(at, way.at) + way.beyond);
        (entrances.len() <= MOST_CHOICES).then(|| costs.fold(NO_WAY, Cost::min))
    }
}
