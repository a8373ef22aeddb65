//! The steps of the built-in moves, looked up from the walls around a cell.

use super::arrows::{Arrow, FAR};
use super::labels::{Label, Labels};
use crate::engines::{Stencil, Uneven};
use crate::grid::{Bits, PaddedIndex, low_bits};
use crate::movement::{Cost, Move};
use crate::profile::UnitMap;
use crate::scene::UnitScene;
use crate::search::NO_ARRIVAL;
use crate::{Point, Result, limits};

/// What the inner loops need of a move. Every move can be taken back.
#[derive(Clone, Copy, Default)]
pub(super) struct TabledMove {
    fixed_cost: Cost,
    /// The same, ready to multiply.
    weight: f64,
    /// The differences of nodes, and of places in the map.
    pub offset: u32,
    place_offset: u32,
    /// The arrow of a cell that takes this move.
    pub arrow: Arrow,
}

pub(super) struct Tabled<'a> {
    unit: &'a UnitScene<'a>,
    map: &'a UnitMap<'a>,
    fits: &'a Bits,
    row: u32,
    window: PaddedIndex,
    /// Whether each node is its place in a map of flat squares, and the walls alone decide its steps.
    pub is_simple: bool,
    stencils: &'a [Stencil],
    moves: [[TabledMove; 32]; 2],
    uneven: Option<&'a Bits>,
    /// Whether ways rank on even ground of any cost as they do on plain ground, which pruning relies on.
    keeps_ranks: bool,
    voxel_rows: [u32; 9],
}

/// A node whose steps the tables know.
#[derive(Clone, Copy)]
pub(super) struct Spot<'t> {
    pub place: u32,
    pub moves: &'t [TabledMove; 32],
    /// The moves that were asked for, as a set.
    pub wanted: u32,
    pub is_pruned: bool,
}

/// Whether two ways of up to two moves cost so nearly the same that rounding on terrain can reverse their order.
fn has_near_ties([one, two, three]: [Option<Cost>; 3]) -> bool {
    let (costs, margin) = ([Some(0), one, two, three], (2.0 / limits::COSTS.start()) as Cost);
    let sums = || (0..4).flat_map(|first| (first..4).filter_map(move |second| Some(costs[first]? + costs[second]?)));
    sums().enumerate().any(|(place, sum)| sums().take(place).any(|other| (sum - other).abs() <= margin))
}

impl<'a> Tabled<'a> {
    pub fn new(unit: &'a UnitScene<'a>, labels: &Labels) -> Result<Option<Self>> {
        let (move_set, Some(map), Some(window)) = (unit.move_set, unit.map, labels.window) else { return Ok(None) };
        let is_padded = move_set.dimensions == 3 || map.padded.suits_flat_moves() && window.suits_flat_moves();
        if !is_padded || !move_set.is_standard() || unit.callbacks.step_rule.is_some() {
            return Ok(None);
        }
        let (stencils, mut moves) = (Stencil::of(move_set), [[TabledMove::default(); 32]; 2]);
        for cell in [Point::ZERO, Point::splat(1, 3)].into_iter().take(stencils.len()) {
            let list = move_set.list_at(cell);
            for (tabled, &Move { fixed_cost, delta, .. }) in moves[list].iter_mut().zip(&move_set.lists[list]) {
                let [offset, place_offset] = [&window, map.padded].map(|padded| padded.offset(delta) as u32);
                let arrow = labels.arrows.along(cell, delta);
                *tabled = TabledMove { fixed_cost, weight: fixed_cost as f64, offset, place_offset, arrow };
            }
        }
        let is_simple = window.cells() == map.padded.cells()
            && matches!(stencils, [only] if only.rows == 3)
            && unit.overlay.is_none()
            && map.irregular.is_none();
        let (uneven, voxel_rows) = (Uneven::of(map)?, Stencil::rows().map(|row| map.padded.offset(row) as u32));
        Ok((!stencils.is_empty()).then_some(Self {
            unit,
            map,
            fits: map.fits,
            row: map.padded.row as u32,
            window,
            is_simple,
            stencils,
            moves,
            uneven,
            keeps_ranks: !move_set.neighbour_costs.is_some_and(has_near_ties),
            voxel_rows,
        }))
    }

    /// A node's legal moves, unless the step rules must be asked. Given the node's label, it leaves out those to
    /// cells that a better way reaches from its next cell.
    #[inline(always)]
    pub fn spot<const SIMPLE: bool>(&self, node: u32, label: Label) -> Option<Spot<'_>> {
        let (place, list) = if SIMPLE || self.is_simple { (node, 0) } else { self.locate(node)? };
        let is_even = self.uneven.is_none_or(|uneven| self.keeps_ranks && !uneven.get(place as usize));
        let arrival = if is_even { label.arrow().wrapping_sub(1) } else { NO_ARRIVAL };
        let stencil = &self.stencils[list];
        let (wanted, sure) = match SIMPLE || stencil.rows == 3 {
            true => stencil.look_up::<3>(arrival, self.fits.window(place - self.row - 1, self.row, 3)),
            false => self.look_up_voxels(stencil, arrival, place),
        };
        let is_pruned = arrival < FAR - 1;
        (wanted & !sure == 0).then_some(Spot { place, moves: &self.moves[list % 2], wanted, is_pruned })
    }

    #[inline]
    fn locate(&self, node: u32) -> Option<(u32, usize)> {
        let cell = self.window.cell(node);
        let place = self.map.padded.index(cell);
        let is_regular = !self.map.is_irregular(place) && !self.unit.is_near_overlay(cell);
        is_regular.then(|| (place as u32, self.unit.move_set.list_at(cell)))
    }

    #[inline(never)]
    fn look_up_voxels(&self, stencil: &Stencil, arrival: u8, place: u32) -> (u32, u32) {
        let row = |offset: u32| (self.fits.peek(place.wrapping_add(offset) as usize) & low_bits(3)) as usize;
        stencil.look_up(arrival, self.voxel_rows.map(row))
    }

    #[inline(always)]
    pub fn fits(&self, spot: Spot) -> bool {
        self.fits.get(spot.place as usize)
    }

    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.uneven.is_none()
    }

    #[inline(always)]
    pub fn terrain(&self, place: u32) -> f64 {
        if self.is_plain() { 1.0 } else { self.map.terrain.cost(place as usize) }
    }

    /// The cost of a move onto some terrain.
    #[inline(always)]
    pub fn cost(&self, step: &TabledMove, terrain: f64) -> Cost {
        if self.is_plain() { step.fixed_cost } else { Move::round_small(step.weight * terrain) }
    }

    /// The cost of a move out of a spot.
    #[inline(always)]
    pub fn cost_from(&self, spot: Spot, step: &TabledMove) -> Cost {
        self.cost(step, self.terrain(spot.place.wrapping_add(step.place_offset)))
    }
}
