//! What a profile pays for each cell, and a large unit for each position.

use super::{DerivedTable, Profile, Table, UnitMap};
use crate::grid::{Change, Costs, Grid, Part, ones};
use crate::memory::{TryGrow, bytes_of, filled};
use crate::{Bounds, Error, Point, Result, limits};

/// The cost at each place of the padded map. Those of walls mean nothing.
#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    costs: &'a Costs,
    /// The cells' kinds and the factor of each. They are applied as costs are read, so that a profile
    /// needs no copy of the costs.
    kinds: Option<(&'a [u8], &'a [f64; 256])>,
    /// The least and the greatest cost of an open cell.
    pub cheapest: f64,
    pub dearest: f64,
}

impl<'a> Terrain<'a> {
    #[inline]
    pub(super) fn of_cells(grid: &'a Grid, profile: &'a Profile) -> Self {
        let kinds = profile.factors().map(|factors| (&grid.kinds[..], factors));
        Self { costs: &grid.costs, kinds, cheapest: 1.0, dearest: 1.0 }
    }

    /// The same with its least and greatest cost, unless a factor takes one past the limits.
    #[inline]
    pub(super) fn within(self, range: &CostRange) -> Result<Self> {
        let (cheapest, dearest) = Some(range.tree[1]).filter(|&range| range != NO_CELLS).unwrap_or((1.0, 1.0));
        let (least, most) = limits::COSTS.into_inner();
        if cheapest < least * (1.0 - 1e-9) || dearest > most * (1.0 + 1e-9) {
            return Err(out_of_range(if cheapest < least { cheapest } else { dearest }));
        }
        Ok(Self { cheapest, dearest, ..self })
    }

    pub(super) fn with_costs(self, costs: &'a Costs) -> Self {
        Self { costs, kinds: None, ..self }
    }

    /// Whether every open cell costs 1.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.cheapest == 1.0 && self.dearest == 1.0
    }

    #[inline(always)]
    pub fn cost(&self, index: usize) -> f64 {
        match self.kinds {
            None => self.costs.get(index),
            Some((kinds, factors)) => self.costs.get(index) * factors[usize::from(*kinds.get(index).unwrap_or(&0))],
        }
    }

    /// The costs as they are stored, unless they have to be worked out from the kinds.
    #[inline]
    pub fn stored(&self) -> Option<&'a Costs> {
        (self.kinds.is_none() && self.costs.is_allocated()).then_some(self.costs)
    }

    /// [`Self::cost`] for cells along a row.
    #[inline]
    pub fn read_row(&self, first: usize, costs: &mut [f64]) {
        if self.costs.is_allocated() {
            self.costs.read_row(first, costs)
        } else {
            costs.fill(1.0)
        }
        match self.kinds {
            None => {}
            Some(([], factors)) => costs.iter_mut().for_each(|cost| *cost *= factors[0]),
            Some((kinds, factors)) => {
                costs.iter_mut().zip(&kinds[first..]).for_each(|(cost, &kind)| *cost *= factors[usize::from(kind)]);
            }
        }
    }
}

#[cold]
fn out_of_range(cost: f64) -> Error {
    let (least, most) = limits::COSTS.into_inner();
    Error::invalid(format!("a kind's factor makes a cell cost {cost}, but costs must be from {least} to {most}"))
}

/// The least and greatest cost of the open cells, kept as a tournament so that an edit redoes little.
#[derive(Debug)]
pub(super) struct CostRange {
    /// Entry `i` covers entries `2i` and `2i + 1`. The second half are the leaves.
    tree: Vec<(f64, f64)>,
}

const PLACES_PER_LEAF: usize = 128;
const NO_CELLS: (f64, f64) = (f64::INFINITY, 0.0);

fn union(a: (f64, f64), b: (f64, f64)) -> (f64, f64) {
    (if a.0 < b.0 { a.0 } else { b.0 }, if a.1 > b.1 { a.1 } else { b.1 })
}

impl Table for CostRange {
    fn memory(&self) -> usize {
        bytes_of(&self.tree)
    }
}

impl DerivedTable for CostRange {
    fn is_shared(a: &Profile, b: &Profile) -> bool {
        a.has_the_cells_of(b)
    }

    fn build(map: &UnitMap) -> Result<Self> {
        let leaves = map.padded.len.div_ceil(PLACES_PER_LEAF).max(2);
        let mut table = Self { tree: filled(NO_CELLS, 2 * leaves)? };
        (0..leaves).try_for_each(|leaf| table.measure(map, leaf)).map(|()| table)
    }

    fn repair(&mut self, map: &UnitMap, changes: &mut dyn Iterator<Item = Change>) -> Result<()> {
        let mut latest = usize::MAX;
        for Change { area, .. } in changes.filter(|change| !matches!(change.part, Part::Links | Part::Index)) {
            for first in area.rows().map(|first| map.padded.index(first)) {
                for leaf in first / PLACES_PER_LEAF..=(first + area.size().x as usize - 1) / PLACES_PER_LEAF {
                    if std::mem::replace(&mut latest, leaf) != leaf {
                        self.measure(map, leaf)?;
                    }
                }
            }
        }
        Ok(())
    }
}

impl CostRange {
    fn measure(&mut self, map: &UnitMap, leaf: usize) -> Result<()> {
        let words = (leaf * PLACES_PER_LEAF..map.padded.len).step_by(64).take(PLACES_PER_LEAF / 64);
        let open = words.flat_map(|first| ones(map.open.word(first)).map(move |bit| first + bit));
        let mut range = open.map(|index| map.terrain.cost(index)).map(|cost| (cost, cost)).fold(NO_CELLS, union);
        let mut entry = self.tree.len() / 2 + leaf;
        while std::mem::replace(&mut self.tree[entry], range) != range && entry > 1 {
            (range, entry) = (union(range, self.tree[entry ^ 1]), entry / 2);
        }
        map.cancel.after(PLACES_PER_LEAF as u64)
    }
}

/// For each position of a large unit, the cost of the dearest cell under its body.
#[derive(Debug)]
pub(super) struct BodyCosts(pub Costs);

impl Table for BodyCosts {
    fn memory(&self) -> usize {
        self.0.memory()
    }
}

impl DerivedTable for BodyCosts {
    fn is_shared(a: &Profile, b: &Profile) -> bool {
        a.has_the_terrain_of(b)
    }

    fn build(map: &UnitMap) -> Result<Self> {
        let mut table = Self(Costs::default());
        table.0.allocate(map.padded.len)?;
        table.measure(map, map.geometry.cells).map(|()| table)
    }

    fn repair(&mut self, map: &UnitMap, changes: &mut dyn Iterator<Item = Change>) -> Result<()> {
        changes.flat_map(|change| map.positions_near_terrain(change)).try_for_each(|area| self.measure(map, area))
    }
}

impl BodyCosts {
    /// Positions are measured in boxes of this side, which bounds the memory that it takes.
    const CHUNK: i32 = 64;

    fn measure(&mut self, map: &UnitMap, area: Bounds) -> Result<()> {
        let mut costs = Vec::new();
        for chunk in Bounds::new(Point::ZERO, (area.max - area.min).map(|last| last / Self::CHUNK)).cells() {
            let min = area.min + chunk * Self::CHUNK;
            let max = area.max.zip(min, |last, first| last.min(first + Self::CHUNK - 1));
            self.measure_chunk(map, Bounds { min, max }, &mut costs)?;
        }
        Ok(())
    }

    fn measure_chunk(&mut self, map: &UnitMap, positions: Bounds, costs: &mut Vec<f64>) -> Result<()> {
        let (body, geometry, cells) = (map.body, map.geometry.coarse(), positions.plus(map.body.extent));
        let strides = [1, cells.size().x, cells.size().x * cells.size().y].map(|stride| stride as usize);
        let slot = |cell: Point| (0..3).map(|axis| (cell - cells.min)[axis] as usize * strides[axis]).sum::<usize>();
        let cost = |cell: Point| geometry.place(cell).map_or(1.0, |cell| map.terrain.cost(map.padded.index(cell)));
        costs.clear();
        costs.try_extend(cells.cells().map(cost))?;
        // For a box, each cell takes the greatest cost of the box that begins there, by doubling along each axis.
        for axis in (0..3).filter(|_| body.is_box()) {
            let (side, mut covered) = (body.extent.size()[axis] as usize, 1);
            while covered < side {
                let further = covered.min(side - covered);
                let apart = further * strides[axis];
                (apart..costs.len()).for_each(|far| costs[far - apart] = costs[far - apart].max(costs[far]));
                covered += further;
            }
        }
        map.cancel.after(10 * costs.len() as u64)?;
        for at in positions.cells().filter(|&at| map.fits.get(map.padded.index(at))) {
            let dearest = match body.is_box() {
                true => costs[slot(at)],
                false => {
                    map.cancel.after(body.extent.count())?;
                    body.cells(at).map(|cell| costs[slot(cell)]).fold(0.0, f64::max)
                }
            };
            self.0.set(map.padded.index(at), dearest);
        }
        Ok(())
    }
}
