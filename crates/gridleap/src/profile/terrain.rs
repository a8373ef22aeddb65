//! What a profile pays for each cell, and a large unit for each position.

use super::census::CostCensus;
use super::{DerivedTable, Profile, Table, UnitMap};
use crate::grid::{Change, Costs, Grid};
use crate::memory::TryGrow;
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
    /// The least cost but for a few cells, which are the `bargains`.
    pub ground: f64,
    pub bargains: &'a [(Point, f64)],
    /// Whether most open cells cost just what the ground does.
    pub is_mostly_ground: bool,
}

impl<'a> Terrain<'a> {
    #[inline]
    pub(super) fn of_cells(grid: &'a Grid, profile: &'a Profile) -> Self {
        let kinds = profile.factors().map(|factors| (&grid.kinds[..], factors));
        Self {
            costs: &grid.costs,
            kinds,
            cheapest: 1.0,
            dearest: 1.0,
            ground: 1.0,
            bargains: &[],
            is_mostly_ground: true,
        }
    }

    /// The same with its least and greatest cost, unless a factor takes one past the limits.
    #[inline]
    pub(super) fn within(self, census: &'a CostCensus) -> Result<Self> {
        let (cheapest, dearest) = census.range();
        let (least, most) = limits::COSTS.into_inner();
        if cheapest < least * (1.0 - 1e-9) || dearest > most * (1.0 + 1e-9) {
            return Err(out_of_range(if cheapest < least { cheapest } else { dearest }));
        }
        let CostCensus { ground, ref bargains, is_mostly_ground, .. } = *census;
        Ok(Self { cheapest, dearest, ground, bargains, is_mostly_ground, ..self })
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

    /// A code for each place and the cost of each code, if those tell all costs.
    #[inline]
    pub fn codes(&self) -> Option<(&[u8], &[f64; 256])> {
        match (self.costs, self.kinds) {
            (Costs::Coded(codes, palette), None) => Some((codes, &palette.costs)),
            (Costs::Plain, Some((kinds @ [_, ..], factors))) => Some((kinds, factors)),
            _ => None,
        }
    }

    /// [`Self::cost`] for cells along a row.
    #[inline]
    pub fn read_row(&self, first: usize, costs: &mut [f64]) {
        self.costs.read_row(first, costs);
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
        table.measure(map, map.geometry.cells).map(|()| table)
    }

    fn blank(_: &UnitMap) -> Result<Option<Self>> {
        Ok(Some(Self(Costs::default())))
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
            self.0.admit(dearest, map.padded.len)?;
            self.0.set(map.padded.index(at), dearest);
        }
        Ok(())
    }
}
