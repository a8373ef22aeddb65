//! The built-in flat moves from a cell of a map, told by the walls around it.

use crate::Point;
use crate::engines::stencil::{Stencil, Stencils};
use crate::movement::{Cost, Move};
use crate::profile::UnitMap;
use crate::scene::UnitScene;
use crate::search::{NO_ARRIVAL, NodeIds};
use crate::step::StepRules;

/// What the inner loops need of a move.
#[derive(Clone, Copy, Default)]
pub(super) struct Neighbour {
    pub delta: Point,
    /// The difference of the cells' numbers.
    pub offset: u32,
    /// The difference of their places in the padded map.
    pub places: isize,
    fixed_cost: Cost,
}

/// A cell whose legal steps, in and out, are told by its walls.
pub(super) struct RegularCell<'a> {
    pub place: usize,
    /// By heading.
    pub moves: &'a [Neighbour; 8],
    /// A bit for each move that is legal. It can also be made the other way.
    pub legal: u32,
}

pub(super) struct Neighbours<'a> {
    unit: &'a UnitScene<'a>,
    map: &'a UnitMap<'a>,
    stencils: &'a [Stencil],
    /// For even and odd cells, if the moves alternate.
    lists: [[Neighbour; 8]; 2],
    is_plain: bool,
    /// Whether any cell is not regular.
    has_exceptions: bool,
    /// The start, if it counts as open though the map's bits say otherwise.
    blocked_start: Option<Point>,
}

impl<'a> Neighbours<'a> {
    pub fn serve(unit: &UnitScene) -> bool {
        let move_set = unit.move_set;
        unit.map.is_some_and(|map| map.padded.suits_flat_moves())
            && move_set.is_standard()
            && move_set.dimensions == 2
            && unit.callbacks.step_rule.is_none()
            && Stencils::serve(move_set)
    }

    pub fn new(rules: &StepRules<'a>, ids: &NodeIds) -> Option<Self> {
        let (unit, lists) = (rules.unit, &rules.move_set.lists);
        let map = unit.map.filter(|_| ids.is_dense() && Self::serve(unit))?;
        let tabled = |moves: &[Move]| {
            let mut list = [Neighbour::default(); 8];
            for (neighbour, &Move { delta, fixed_cost, .. }) in list.iter_mut().zip(moves) {
                *neighbour =
                    Neighbour { delta, offset: ids.offset(delta), places: map.padded.offset(delta), fixed_cost };
            }
            list
        };
        let blocked_start = rules.start.filter(|&start| !map.fits.get(map.padded.index(start)));
        Some(Self {
            unit,
            map,
            stencils: Stencil::of(rules.move_set),
            lists: [tabled(&lists[0]), tabled(&lists[lists.len() - 1])],
            is_plain: map.terrain.is_plain(),
            has_exceptions: blocked_start.is_some() || map.irregular.is_some() || unit.overlay.is_some(),
            blocked_start,
        })
    }

    /// `None` where the step rules have to be asked.
    #[inline(always)]
    pub fn of(&self, cell: Point) -> Option<RegularCell<'_>> {
        let (padded, list) = (self.map.padded, self.unit.move_set.list_at(cell));
        let place = padded.index(cell);
        if self.has_exceptions && self.is_exception(cell, place) {
            return None;
        }
        let window = self.map.fits.window::<3>((place - padded.row - 1) as u32, padded.row as u32, 3);
        Some(RegularCell {
            place,
            moves: &self.lists[list % 2],
            legal: self.stencils[list].look_up(NO_ARRIVAL, window).0,
        })
    }

    #[inline(never)]
    fn is_exception(&self, cell: Point, place: usize) -> bool {
        self.map.is_irregular(place)
            || self.blocked_start.is_some_and(|start| (start - cell).reach() <= 1)
            || self.unit.is_near_overlay(cell)
    }

    /// The searched cost of a move, or of its opposite, that lands at a place.
    #[inline(always)]
    pub fn cost(&self, step: &Neighbour, landing: usize) -> Cost {
        if self.is_plain {
            return step.fixed_cost;
        }
        Move::round_small(step.fixed_cost as f64 * self.map.terrain.cost(landing))
    }
}
