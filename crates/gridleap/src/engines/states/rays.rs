//! The fewest turns on plain ground, where all ways from a cell to the goals leave the same to spend before it.
//!
//! It follows the same steps as [`fewest_turns`](super::fewest_turns) does, as rays from each cell in the order
//! that the cells are met, and needs to remember only which of a cell's steps are left.

use super::neighbours::{FlatGuide, Neighbours, set_of};
use crate::grid::ones;
use crate::memory::TryGrow;
use crate::movement::Cost;
use crate::scene::UnitScene;
use crate::search::{Guide, Nodes, PagedStore, PlainGuide, Store, UNSEEN};
use crate::{Error, Point, Result};

/// A cell that a ray has met.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    cell: Point,
    place: u32,
    /// The stop that the ray came from, and the move that it made. A goal's is its own.
    source: u32,
    heading: u8,
    /// The moves back along a cheapest path that no ray has yet made from here.
    untried: u8,
}

/// What tells the least cost from the start to a cell.
pub(super) enum CostsFromStart<'a> {
    Searched(&'a PagedStore),
    /// A path that costs no more than on open ground passes only cells that do the same.
    Direct(FlatGuide),
}

impl CostsFromStart<'_> {
    /// The costs on open ground, if no step is cheaper or dearer than there.
    pub fn direct(unit: &UnitScene, start: Point) -> Option<FlatGuide> {
        Neighbours::new(unit, Some(start)).filter(|neighbours| !neighbours.has_exceptions && !unit.has_terrain())?;
        FlatGuide::new(start, unit.move_set.metric(false), unit.geometry.lattice)
    }
}

pub(super) struct Rays<'a> {
    pub neighbours: &'a Neighbours<'a>,
    pub costs: CostsFromStart<'a>,
    /// The most by which rounding makes equal costs differ.
    pub leeway: Cost,
    /// The number of the stop at each place, as its cost.
    pub numbers: &'a mut PagedStore,
    pub stops: &'a mut Vec<Stop>,
}

/// Why rays stop short.
enum Halt {
    /// The walls do not tell the steps at a cell.
    Irregular,
    Failed(Error),
}

impl Rays<'_> {
    /// Fills a chain with the cells from the start to one of `ends`, and tells whether it could. `backwards` is
    /// the move opposite to the unit's facing.
    pub fn trace(
        &mut self,
        (start, ends): (Point, &[u32]),
        backwards: Option<u8>,
        chain: &mut Vec<Point>,
    ) -> Result<bool> {
        let mut stop = match self.cast_all(start, ends, backwards) {
            Ok(Some(stop)) => stop,
            Ok(None) | Err(Halt::Irregular) => return Ok(false),
            Err(Halt::Failed(error)) => return Err(error),
        };
        let lattice = self.neighbours.map.geometry.lattice;
        chain.clear();
        chain.try_push(start)?;
        while let source = self.stops[stop.source as usize]
            && source.place != stop.place
        {
            let (first, next) =
                (source.cell, source.cell + self.neighbours.moves(source.cell).deltas[usize::from(stop.heading)]);
            let (stride, mut centre) = (lattice.span(next, first), lattice.centre(stop.cell));
            while centre != lattice.centre(first) {
                centre = centre + stride;
                chain.try_push(lattice.cell(centre))?;
            }
            stop = source;
        }
        Ok(true)
    }

    /// The start, as met by the best ray.
    fn cast_all(&mut self, start: Point, ends: &[u32], backwards: Option<u8>) -> Result<Option<Stop>, Halt> {
        let (map, mut best) = (self.neighbours.map, None);
        let start = map.padded.index(start) as u32;
        self.stops.clear();
        for (source, &place) in (0..).zip(ends) {
            let stop = Stop { cell: map.padded.cell(place), place, source, heading: 0, untried: 0 };
            self.meet(stop)?;
            best = best.or((place == start).then_some(stop));
        }
        let mut level = 0..self.stops.len();
        while best.is_none() && !level.is_empty() {
            // On open ground the last stop is the far corner, from which a ray leads to the start.
            for source in level.clone().rev() {
                for heading in ones(self.stops[source].untried.into()) {
                    let Some(stop) = self.cast(source, heading, start)? else { continue };
                    if backwards.is_none_or(|backwards| backwards == stop.heading) {
                        return Ok(Some(stop));
                    }
                    best = best.or(Some(stop));
                }
            }
            map.cancel.after(20 * level.len() as u64).map_err(Halt::Failed)?;
            level = level.end..self.stops.len();
        }
        Ok(best)
    }

    /// Follows one move from a stop for as long as that is untried, and gives the start if it comes there.
    #[inline(always)]
    fn cast(&mut self, source: usize, heading: usize, start: u32) -> Result<Option<Stop>, Halt> {
        let (mut number, bit) = (source, 1 << heading);
        let mut stop = Stop { source: source as u32, heading: heading as u8, ..self.stops[source] };
        while self.stops[number].untried & bit != 0 {
            self.stops[number].untried ^= bit;
            let moves = self.neighbours.moves(stop.cell);
            (stop.cell, stop.place) =
                (stop.cell + moves.deltas[heading % 8], stop.place.wrapping_add(moves.offsets[heading % 8]));
            if stop.place == start {
                return Ok(Some(stop));
            }
            number = match self.numbers.cost(stop.place) {
                UNSEEN => self.meet(stop)?,
                number => number as usize,
            };
        }
        Ok(None)
    }

    /// Adds a stop, and gives its number.
    #[inline(always)]
    fn meet(&mut self, stop: Stop) -> Result<usize, Halt> {
        let legal = self.neighbours.legal(stop.place, stop.cell).ok_or(Halt::Irregular)?;
        let cheapest = if self.neighbours.are_few() { self.cheapest::<4>(stop) } else { self.cheapest::<8>(stop) };
        let number = self.stops.len();
        *self.numbers.slot(stop.place).ok_or(Halt::Failed(Error::OUT_OF_MEMORY))?.0 = number as Cost;
        self.stops.try_push(Stop { untried: (legal & cheapest) as u8, ..stop }).map(|()| number).map_err(Halt::Failed)
    }

    /// Which of the first moves lead from a stop to a cell that is cheaper by their cost.
    #[inline(always)]
    fn cheapest<const MOVES: usize>(&mut self, Stop { cell, place, .. }: Stop) -> u32 {
        let (moves, steps) = (self.neighbours.moves(cell), &self.neighbours.fixed_costs);
        match &mut self.costs {
            CostsFromStart::Searched(costs) => {
                let most = costs.cost(place) + self.leeway;
                set_of::<MOVES>(|way| costs.cost(place.wrapping_add(moves.offsets[way])) <= most - steps[way])
            }
            CostsFromStart::Direct(guide) => {
                let most = guide.estimate(cell) + self.leeway;
                set_of::<MOVES>(|way| guide.estimate(cell + moves.deltas[way]) <= most - steps[way])
            }
        }
    }
}
