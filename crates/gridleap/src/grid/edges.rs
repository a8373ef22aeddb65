use crate::geometry::Geometry;
use crate::{Bounds, Point, Result, memory};

/// What lies on the border between two touching cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// Nothing.
    Open,
    /// A thin wall.
    Wall,
    /// A ledge or a turnstile, which can be crossed only from the first cell to the second.
    OneWay,
}

/// A map's thin walls and one-way edges. Nothing is allocated until there is one.
#[derive(Debug, Default)]
pub(crate) struct Edges {
    /// For each cell, row by row, the [`SIDES`] through which it cannot be left.
    barred: Vec<u8>,
    bars: usize,
    one_way: usize,
}

/// The steps through a side, on flat maps (hexes need the diagonals) and on voxels. Side `i` faces
/// side `7 - i`.
const SIDES: [[[i32; 3]; 8]; 2] = [
    [[-1, -1, 0], [0, -1, 0], [1, -1, 0], [-1, 0, 0], [1, 0, 0], [-1, 1, 0], [0, 1, 0], [1, 1, 0]],
    [[0, 0, -1], [0, -1, 0], [0, 0, 0], [-1, 0, 0], [1, 0, 0], [0, 0, 0], [0, 1, 0], [0, 0, 1]],
];

#[inline]
fn side(step: Point) -> u8 {
    let place = 4 + step.x + 3 * step.y + 4 * step.z;
    1 << (place - i32::from(place > 4))
}

#[inline]
fn slot(geometry: &Geometry, cell: Point) -> usize {
    let (at, size) = (cell - geometry.cells.min, geometry.cells.size());
    ((at.z * size.y + at.y) * size.x + at.x) as usize
}

impl Edges {
    pub const NONE: Self = Self { barred: Vec::new(), bars: 0, one_way: 0 };

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { barred: memory::copied(&self.barred)?, ..*self })
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.bars == 0
    }

    #[inline]
    pub fn is_symmetric(&self) -> bool {
        self.one_way == 0
    }

    /// Whether a cell on the map cannot be left by a step through one of its sides.
    #[inline]
    pub fn bars(&self, geometry: &Geometry, cell: Point, step: Point) -> bool {
        self.barred.get(slot(geometry, cell)).is_some_and(|sides| sides & side(step) != 0)
    }

    /// Each barred side of the cells in an area: the cell, the step, the cell beyond, and whether
    /// the way back is barred too.
    pub fn bars_in<'a>(
        &'a self,
        geometry: &Geometry,
        area: Bounds,
    ) -> impl Iterator<Item = (Point, Point, Point, bool)> + use<'a> {
        let geometry = geometry.coarse();
        let row = move |first: Point| {
            self.barred[slot(&geometry, first)..]
                .iter()
                .zip(Bounds::new(first, Point { x: area.max.x, ..first }).cells())
        };
        let cells = area.rows().take_while(|_| !self.is_empty()).flat_map(row).filter(|(sides, _)| **sides != 0);
        cells.flat_map(move |(&sides, cell)| {
            super::ones(sides.into()).filter_map(move |side| {
                let step = Point::from(SIDES[geometry.edge_dimensions() - 2][side]);
                let beyond = geometry.place(cell + step)?;
                Some((cell, step, beyond, self.bars(&geometry, beyond, -step)))
            })
        })
    }

    /// Sets the edge that `step` crosses from `a` to `b`, and tells whether that changed it.
    pub fn set(&mut self, geometry: &Geometry, [a, b]: [Point; 2], step: Point, edge: Edge) -> Result<bool> {
        let old = [self.bars(geometry, a, step), self.bars(geometry, b, -step)];
        let new = [edge == Edge::Wall, edge != Edge::Open];
        if old == new {
            return Ok(false);
        }
        if self.barred.is_empty() {
            self.barred = memory::zeroed(slot(geometry, geometry.cells.max) + 1)?;
        }
        self.barred[slot(geometry, a)] ^= side(step) * u8::from(old[0] != new[0]);
        self.barred[slot(geometry, b)] ^= side(-step) * u8::from(old[1] != new[1]);
        let count = |sides: [bool; 2]| usize::from(sides[0]) + usize::from(sides[1]);
        self.bars = self.bars + count(new) - count(old);
        self.one_way = self.one_way + count(new) % 2 - count(old) % 2;
        Ok(true)
    }

    pub fn memory(&self) -> usize {
        self.barred.capacity()
    }
}
