//! What a large unit pays at each position.

use super::{DerivedTable, Profile, Table, UnitMap};
use crate::grid::{Change, Costs};
use crate::memory::TryGrow;
use crate::{Bounds, Point, Result};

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
