//! Reading a block's terrain, and the steps that its walls, links and overlay allow.

use super::lane::{Lane, Scale};
use super::row::{WIDTH, column_of};
use super::store::{Block, Link, PITCH, way};
use crate::engines::Task;
use crate::geometry::Lattice;
use crate::grid::{low_bits, ones};
use crate::memory::TryGrow;
use crate::profile::{Terrain, UnitMap};
use crate::step::{CandidateStep, StepRules};
use crate::{Bounds, Corners, Point, Result};

/// A set of a block's cells, row by row.
type CellBits = [u32; WIDTH];

/// Choosing by this mask, unlike indexing by a row's parity, lets the compiler work on several rows at once.
const ODD_ROWS: CellBits = [0, !0, 0, !0, 0, !0, 0, !0, 0, !0, 0, !0, 0, !0, 0, !0];

pub(super) struct BlockReader<'a> {
    pub rules: StepRules<'a>,
    map: &'a UnitMap<'a>,
    backward: bool,
    corners: Corners,
    /// For each way and the parity of y, the cells that have such a move, from an even x on.
    moves: [[u32; 2]; 8],
}

impl<'a> BlockReader<'a> {
    pub fn new(rules: StepRules<'a>, task: &Task) -> Self {
        let (move_set, mut moves) = (rules.move_set, [[0; 2]; 8]);
        for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            for step in &move_set.lists[move_set.list_at(Point::new(x, y, 0))] {
                moves[way(step.delta.x, step.delta.y)][y as usize] |= 0x5555_5555 << x;
            }
        }
        // Hexes have no corners to pass.
        let corners = if move_set.lattice == Lattice::Square { move_set.corners } else { Corners::Tunnel };
        Self { map: rules.unit.expect_map(), rules, backward: task.backward, corners, moves }
    }

    /// Fills in a block's terrain and ways, and adds its links to a list.
    #[inline(never)]
    pub fn read<L: Lane>(&mut self, block: &mut Block<L>, scale: &Scale<L>, links: &mut Vec<Link<L>>) -> Result<()> {
        let (map, first) = (self.map, block.first);
        let area = Bounds { min: first, max: (first + Point::splat(PITCH, 2)).zip(map.geometry.cells.max, i32::min) };
        let (mut open, mut special, columns) = ([0; WIDTH], [0; WIDTH], low_bits(area.size().x as u32));
        let (cells, mut index) = (block.cells_mut(), map.padded.index(first));
        for y in 0..(area.size().y as usize).min(WIDTH) {
            open[y] = (map.fits.peek(index) & columns) as u32;
            special[y] = map.irregular.map_or(0, |irregular| irregular.peek(index) as u32);
            if open[y] != 0 {
                read_terrain::<L>(&map.terrain, index, &mut cells.terrain[y]);
            }
            index += map.padded.row;
        }
        if self.rules.unit.overlay.is_some() {
            self.read_overlay(area, &mut open, &mut special);
        }
        if let Some(start) = self.rules.start.filter(|&start| area.contains(start)) {
            open[(start.y - first.y) as usize] |= 1 << (start.x - first.x);
        }
        cells.ways = self.ways(first, &open);
        special.iter_mut().zip(open).for_each(|(special, open)| *special &= open);
        if special == [0; WIDTH] { Ok(()) } else { self.read_links(block, special, scale, links) }
    }

    /// The ways that the walls allow.
    #[inline(always)]
    fn ways(&self, first: Point, open: &CellBits) -> [CellBits; 8] {
        let mut rows = [0; WIDTH + 2];
        rows[1..=WIDTH].copy_from_slice(open);
        let mut ways = [[0; WIDTH]; 8];
        // Each is all ones if the corner rule is met with that many open flanks.
        let (none, one) = (self.corners.allows_between(0, 0) as u32, self.corners.allows_between(!0, 0) as u32);
        for (dx, dy) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
            // Bit x tells of the cell at x + dx.
            let beside = |open: u32| open << 1 >> (1 + dx);
            let (moves, parity) = (self.moves[way(dx, dy)], (first.y & 1) as usize);
            let [even, odd] = [moves[parity] >> (first.x & 1), moves[1 - parity] >> (first.x & 1)];
            let (ways, others) = (&mut ways[way(dx, dy)], &rows[(1 + dy) as usize..][..WIDTH]);
            for y in 0..WIDTH {
                let (here, there) = (open[y], others[y]);
                let passes = beside(here) & there | (beside(here) | there) & one | none;
                ways[y] = here & beside(there) & (even & !ODD_ROWS[y] | odd & ODD_ROWS[y]) & passes;
            }
        }
        ways
    }

    #[inline(never)]
    fn read_overlay(&self, area: Bounds, open: &mut CellBits, special: &mut CellBits) {
        let (unit, Some(overlay)) = (self.rules.unit, self.rules.unit.overlay) else { return };
        overlay.any_in(unit.geometry, area.plus(unit.neighbourhood()), &mut |cell| {
            let is_priced = overlay.is_priced(cell);
            let near = Bounds::at(cell).minus(if is_priced { unit.neighbourhood() } else { unit.body.extent });
            for at in unit.geometry.pieces(near).filter_map(|piece| piece.overlap(area)).flat_map(Bounds::cells) {
                let (y, bit) = ((at.y - area.min.y) as usize, 1 << (at.x - area.min.x));
                special[y] |= if is_priced { bit } else { 0 };
                open[y] &= if overlay.blocks(unit.geometry, unit.body, at, self.rules.start) { !bit } else { !0 };
            }
            false
        });
    }

    /// Asks the step rules about the steps from some cells. Those that are not as the walls and terrain
    /// say cease to be ways, and become links if they are legal.
    #[inline(never)]
    fn read_links<L: Lane>(
        &mut self,
        block: &mut Block<L>,
        special: CellBits,
        scale: &Scale<L>,
        links: &mut Vec<Link<L>>,
    ) -> Result<()> {
        let (unit, first, backward, mut result) = (self.rules.unit, block.first, self.backward, Ok(()));
        let may_differ = unit.links.has_edges() || unit.has_extra_costs();
        let mut visit = |rules: &mut StepRules, candidate: CandidateStep| {
            let (from, to) = if backward { (candidate.to, candidate.from) } else { (candidate.from, candidate.to) };
            let is_way = !candidate.portal && candidate.from + candidate.step.delta == candidate.to;
            let place = block.locate(to).filter(|_| is_way);
            if is_way && (place.is_none() || !may_differ) {
                return;
            }
            let cost = rules.fixed_cost(candidate);
            if let Some((x, y)) = place {
                if cost == rules.terrain(candidate.to).map(|terrain| candidate.step.fixed_cost_on(terrain)) {
                    return;
                }
                block.cells_mut().ways[way(from.x - to.x, from.y - to.y)][y] &= !(1 << x);
            }
            let link = cost.map(|cost| Link { from, to, cost: scale.rounded_down(cost).greatest(1.into()) });
            if let Err(error) = links.try_extend(link) {
                result = Err(error);
            }
        };
        for (y, x) in (0..).zip(special).flat_map(|(y, row)| ones(row.into()).map(move |x| (y, x))) {
            let cell = first + Point::new(x as i32, y, 0);
            if backward {
                self.rules.candidates_into(cell, &mut visit)
            } else {
                self.rules.candidates_from(cell, &mut visit)
            }
        }
        result.and(self.rules.check())
    }
}

/// Fills a row's lanes with the terrain from a place on.
#[inline(always)]
fn read_terrain<L: Lane>(terrain: &Terrain, first: usize, lanes: &mut [L::Factor; WIDTH]) {
    if let Some((codes, costs)) = terrain.codes() {
        let codes = &codes[first..first + WIDTH];
        for lane in 0..WIDTH {
            lanes[lane] = L::factor(costs[usize::from(codes[column_of(lane)])]);
        }
        return;
    }
    let mut costs = [0.0; WIDTH];
    terrain.read_row(first, &mut costs);
    for lane in 0..WIDTH {
        lanes[lane] = L::factor(costs[column_of(lane)]);
    }
}
