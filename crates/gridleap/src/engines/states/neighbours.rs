//! The built-in flat moves from a cell of a map, told by the walls around it.

use crate::Point;
use crate::engines::{Stencil, Stencils};
use crate::geometry::Lattice;
use crate::movement::{Cost, Metric, Move};
use crate::profile::UnitMap;
use crate::scene::UnitScene;
use crate::search::{Guide, NO_ARRIVAL, PlainGuide, PlanarGuide};

/// The moves of a cell by heading, with zeros after the last.
#[derive(Clone, Copy, Default)]
pub(super) struct Moves {
    pub deltas: [Point; 8],
    /// The differences of the cells' places in the padded map, which are also their numbers.
    pub offsets: [u32; 8],
}

pub(super) struct Neighbours<'a> {
    unit: &'a UnitScene<'a>,
    pub map: &'a UnitMap<'a>,
    stencils: &'a [Stencil],
    /// For even and odd cells, if the moves alternate.
    lists: [Moves; 2],
    /// The cost of each move on plain ground, and the same ready to multiply.
    pub fixed_costs: [Cost; 8],
    weights: [f64; 8],
    /// Whether there is any cell whose steps the walls do not tell.
    pub has_exceptions: bool,
    /// The start, if it counts as open though the map's bits say otherwise.
    blocked_start: Option<Point>,
}

impl<'a> Neighbours<'a> {
    pub fn serve(unit: &UnitScene) -> bool {
        let move_set = unit.move_set;
        unit.map.is_some_and(|map| map.padded.suits_flat_moves() && !map.padded.is_narrow())
            && move_set.is_standard()
            && move_set.dimensions == 2
            && unit.callbacks.step_rule.is_none()
            && Stencils::serve(move_set)
    }

    pub fn new(unit: &'a UnitScene<'a>, start: Option<Point>) -> Option<Self> {
        let (map, move_set) = (unit.map.filter(|_| Self::serve(unit))?, unit.move_set);
        let (mut lists, mut fixed_costs) = ([Moves::default(); 2], [0; 8]);
        for (list, moves) in lists.iter_mut().zip(&move_set.lists) {
            for (heading, &Move { delta, fixed_cost, .. }) in moves.iter().enumerate() {
                (list.deltas[heading], list.offsets[heading]) = (delta, map.padded.offset(delta) as u32);
                fixed_costs[heading] = fixed_cost;
            }
        }
        let blocked_start = start.filter(|&start| !map.fits.get(map.padded.index(start)));
        let has_exceptions = blocked_start.is_some() || map.irregular.is_some() || unit.overlay.is_some();
        let (stencils, weights) = (Stencil::of(move_set), fixed_costs.map(|cost| cost as f64));
        Some(Self { unit, map, stencils, lists, fixed_costs, weights, has_exceptions, blocked_start })
    }

    /// Whether the moves are no more than four.
    #[inline(always)]
    pub fn are_few(&self) -> bool {
        self.fixed_costs[4] == 0
    }

    #[inline(always)]
    pub fn moves(&self, cell: Point) -> &Moves {
        &self.lists[self.unit.move_set.list_at(cell) % 2]
    }

    /// A bit for each legal move from the cell at a place, unless the step rules have to be asked. Each can also
    /// be made the other way.
    #[inline(always)]
    pub fn legal(&self, place: u32, cell: Point) -> Option<u32> {
        if self.has_exceptions && self.is_exception(place, cell) {
            return None;
        }
        let row = self.map.padded.row as u32;
        let window = self.map.fits.window::<3>(place - row - 1, row, 3);
        Some(self.stencils[self.unit.move_set.list_at(cell)].look_up(NO_ARRIVAL, window).0)
    }

    #[inline(never)]
    fn is_exception(&self, place: u32, cell: Point) -> bool {
        self.map.is_irregular(place as usize)
            || self.blocked_start.is_some_and(|start| (start - cell).reach() <= 1)
            || self.unit.is_near_overlay(cell)
    }

    /// The searched cost of a move, or of its opposite, that lands at a place.
    #[inline(always)]
    pub fn cost_on_terrain(&self, heading: usize, landing: u32) -> Cost {
        Move::round_small(self.weights[heading] * self.map.terrain.cost(landing as usize))
    }
}

/// A bit for each of the first moves that passes a test, found without branches.
#[inline(always)]
pub(super) fn set_of<const MOVES: usize>(mut test: impl FnMut(usize) -> bool) -> u32 {
    (0..MOVES).fold(0, |set, heading| set | u32::from(test(heading)) << heading)
}

/// The plain guide for squares and hexes alike, which spares a copy of the loop.
pub(super) struct FlatGuide(PlanarGuide);

impl PlainGuide for FlatGuide {
    fn new(goal: Point, metric: &Metric, lattice: Lattice) -> Option<Self> {
        match *metric {
            Metric::Sorted([long, short, _]) if long >= short => {
                PlanarGuide::new(goal, &Metric::Flat([[long, short], [short, long], [0; 2]]), lattice)
            }
            _ => PlanarGuide::new(goal, metric, lattice),
        }
        .map(Self)
    }
}

impl Guide for FlatGuide {
    #[inline(always)]
    fn estimate(&mut self, at: Point) -> Cost {
        self.0.estimate(at)
    }

    #[inline(always)]
    fn is_goal(&mut self, at: Point) -> bool {
        self.0.is_goal(at)
    }
}
