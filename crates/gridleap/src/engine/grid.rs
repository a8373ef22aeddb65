//! The engine that steps from cell to cell on a map, by table look-ups on its bits.

use super::Plan;
use super::general::expand_irregular;
use crate::map::{Frame, Layer, Terrain, low_bits, ones};
use crate::moves::{Move, Stencil};
use crate::scene::{Walker, Way};
use crate::search::{Entry, NO_ARRIVAL, Nodes, Paged, Search, Space};
use crate::{Map, Point, Result};

pub(super) struct Stepper<'a> {
    walker: Walker<'a>,
    frame: Frame,
    layer: &'a Layer,
    terrain: Option<&'a Terrain>,
    lists: [List<'a>; 2],
    backward: bool,
    prune: bool,
}

/// One list of moves, with its offsets as differences of node numbers.
struct List<'a> {
    moves: &'a [Move],
    stencil: &'a Stencil,
    offsets: [u32; 32],
    rows: [u32; 9],
}

impl<'a> Stepper<'a> {
    pub fn new(map: &'a Map, walker: Walker<'a>, plan: &Plan) -> Self {
        let (frame, rules) = (map.layout.frame, walker.rules);
        let list = |list: usize| {
            let (moves, stencil) = (&rules.lists[list][..], &rules.stencils()[list]);
            let mut list = List { moves, stencil, offsets: [0; _], rows: [0; _] };
            list.offsets.iter_mut().zip(moves).for_each(|(offset, step)| *offset = frame.offset(step.delta) as u32);
            list.rows.iter_mut().zip(&stencil.rows).for_each(|(offset, &row)| *offset = frame.offset(row) as u32);
            list
        };
        Self {
            frame,
            layer: map.layer(plan.size),
            terrain: Some(&map.terrain).filter(|terrain| !terrain.is_plain()),
            lists: [list(0), list(rules.lists.len() - 1)],
            backward: plan.backward,
            prune: plan.prune && rules.is_standard(),
            walker,
        }
    }
}

impl Space for Stepper<'_> {
    type Store = Paged;

    fn node(&mut self, position: Point, _: &mut Paged) -> u32 {
        self.frame.index(position) as u32
    }

    #[inline(always)]
    fn position(&self, node: u32) -> Point {
        self.frame.cell(node)
    }

    #[inline(always)]
    fn expand<const PLAIN: bool>(&mut self, entry: Entry, at: Point, search: &mut Search<Paged, PLAIN>) -> Result<()> {
        let (node, frame) = (entry.node, &self.frame);
        if self.layer.is_irregular(node as usize) {
            expand_irregular(&mut self.walker, (entry, at), self.backward, search, |cell| frame.index(cell) as u32);
            return Ok(());
        }
        let List { moves, stencil, offsets, rows } = &self.lists[self.walker.rules.list_at(at) & 1];
        let rows = &rows[..stencil.rows.len()];
        let even = |terrain: &Terrain| {
            let here = terrain.cost(node as usize);
            let row_is_even = |first: u32| (0..3).all(|x| terrain.cost(node.wrapping_add(first) as usize + x) == here);
            rows.iter().all(|&first| row_is_even(first))
        };
        let prune = self.prune && entry.arrival != NO_ARRIVAL && self.terrain.is_none_or(even);
        let (mut legal, mut redundant) = (!0, if prune { !0 } else { 0 });
        for (row, offset) in rows.iter().enumerate() {
            let bits = (self.layer.open.peek(node.wrapping_add(*offset) as usize) & low_bits(stencil.width)) as usize;
            legal &= stencil.legal[row << stencil.width | bits];
            if prune {
                redundant &= stencil.redundant[(usize::from(entry.arrival) * rows.len() + row) << 3 | bits];
            }
        }
        let cost_of = |index: usize, next: u32| match self.terrain {
            None => entry.cost + moves[index].units,
            Some(terrain) => {
                entry.cost + moves[index].units_on(terrain.cost(if self.backward { node } else { next } as usize))
            }
        };
        let mut wanted = legal as u32 & !redundant;
        if !prune {
            // Most neighbours are no better off, and finding which without branches is quicker.
            let mut better = 0;
            for (index, offset) in offsets[..moves.len()].iter().enumerate() {
                let next = node.wrapping_add(*offset);
                better |= u32::from(cost_of(index, next) < search.store.cost(next)) << index;
            }
            wanted &= better;
        }
        for index in ones(wanted.into()) {
            let (step, next) = (&moves[index], node.wrapping_add(offsets[index & 31]));
            let to = at + step.delta;
            if legal >> 32 >> index & 1 == 1 || self.walker.units(Way { from: at, to, step, portal: false }).is_some() {
                search.offer(next, to, cost_of(index, next), (node, at), index as u8);
            }
        }
        Ok(())
    }
}
