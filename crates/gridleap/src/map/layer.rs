use super::{Bits, Jumps, Layout, Regions};
use crate::movement::jump_points::JumpRule;
use crate::{Bounds, Point};
use std::sync::{OnceLock, PoisonError, RwLock, RwLockReadGuard};

/// The map as units of one size meet it, with the tables derived from that.
///
/// Each table is a pure function of the cells. It is built on first use and repaired by edits, so
/// when it was built affects only speed.
#[derive(Debug)]
pub(crate) struct Layer {
    pub size: i32,
    /// Where such a unit fits, by its first cell.
    pub open: Bits,
    /// Where an edge, a portal or a seam is near enough to bear on a step.
    pub irregular: Option<Bits>,
    regions: OnceLock<Option<RwLock<Regions>>>,
    jumps: OnceLock<Jumps>,
}

impl Layer {
    /// The layer of single cells.
    pub fn base(open: Bits, layout: &Layout) -> Self {
        let mut layer = Self { size: 1, open, irregular: None, regions: OnceLock::new(), jumps: OnceLock::new() };
        layer.mark_irregular(layout, layout.geometry.cells);
        layer
    }

    pub fn for_size(size: i32, cells: &Bits, layout: &Layout) -> Self {
        let mut layer = Self { size, ..Self::base(Bits::new(layout.padded.len), layout) };
        layer.fit(cells, layout, layout.geometry.cells);
        layer.mark_irregular(layout, layout.geometry.cells);
        layer
    }

    #[inline(always)]
    pub fn is_irregular(&self, index: usize) -> bool {
        self.irregular.as_ref().is_some_and(|irregular| irregular.get(index))
    }

    #[inline]
    pub fn jumps(&self, layout: &Layout, rule: JumpRule) -> &Jumps {
        self.jumps.get_or_init(|| Jumps::new(rule, &layout.padded, &self.open, self.irregular.as_ref()))
    }

    /// The connected regions, up to date, unless the moves reach too far to have them.
    pub fn regions(&self, layout: &Layout) -> Option<RwLockReadGuard<'_, Regions>> {
        let lock = self.regions.get_or_init(|| Regions::new(layout).map(RwLock::new)).as_ref()?;
        let read = || lock.read().unwrap_or_else(PoisonError::into_inner);
        Some(read()).filter(|regions| regions.is_current()).or_else(|| {
            lock.write().unwrap_or_else(PoisonError::into_inner).refresh(layout, self);
            Some(read())
        })
    }

    /// Follows a change to the cells or, with `links`, to the edges and portals in an area.
    /// `cells` is the base layer's bits, for any other layer.
    pub fn repair(&mut self, cells: Option<&Bits>, layout: &Layout, changed: Bounds, links: bool) {
        let around = if links { self.influence(layout) } else { Point::ZERO };
        for area in layout.geometry.pieces(changed.grown(around + self.body(layout), around)) {
            if let Some(cells) = cells {
                self.fit(cells, layout, area);
            }
            if links {
                self.mark_irregular(layout, area);
            }
            if let Some(jumps) = self.jumps.get_mut() {
                jumps.repair(&layout.padded, &self.open, self.irregular.as_ref(), area);
            }
            if let Some(Some(regions)) = self.regions.get_mut() {
                regions.get_mut().unwrap_or_else(PoisonError::into_inner).invalidate(layout, area, links);
            }
        }
    }

    /// From a unit's first cell to its last.
    fn body(&self, layout: &Layout) -> Point {
        Point::splat(self.size - 1, layout.geometry.dimensions)
    }

    /// How far from a link the fast engines must step carefully. They take no longer moves.
    fn influence(&self, layout: &Layout) -> Point {
        Point::splat(layout.move_set.reach.min(2), layout.geometry.dimensions)
    }

    /// Works out where in an area the unit's whole body is open and lies across no thin wall.
    fn fit(&mut self, cells: &Bits, layout: &Layout, area: Bounds) {
        let Layout { padded, geometry, links, .. } = layout;
        let body = self.body(layout);
        let last_x = geometry.cells.max.x;
        let row_fits = |row: Point| {
            let Some(row) = geometry.coarse().place(row) else { return 0 };
            let index = padded.index(row);
            let mut open = u128::from(cells.word(index)) | u128::from(cells.word(index + 64)) << 64;
            for past in (last_x - row.x + 1)..64 + body.x {
                let wrapped = geometry.coarse().place(Point { x: row.x + past, ..row });
                open &= !(1 << past);
                open |= u128::from(wrapped.is_some_and(|cell| cells.get(padded.index(cell)))) << past;
            }
            (0..self.size).fold(!0, |fits, shift| fits & (open >> shift) as u64)
        };
        for (first, count) in area.words() {
            let mut rows = Bounds::new(first, first + body).rows();
            let fits = rows.try_fold(!0, |fits, row| Some(fits & row_fits(row)).filter(|&fits| fits != 0));
            self.open.write(padded.index(first), count, fits.unwrap_or(0));
        }
        let pieces = geometry.pieces(area.grown(Point::ZERO, body));
        for (cell, step, _, both_ways) in pieces.flat_map(|piece| links.edges.bars_in(geometry, piece)) {
            // Each wall is listed from both sides.
            if both_ways && step > Point::ZERO {
                fill(&mut self.open, layout, Bounds::new(cell + step - body, cell), area, false);
            }
        }
    }

    fn mark_irregular(&mut self, layout: &Layout, area: Bounds) {
        let Layout { padded, geometry, links, .. } = layout;
        if links.is_empty() && !geometry.wraps() {
            self.irregular = None;
            return;
        }
        let (around, body) = (self.influence(layout), self.body(layout));
        let irregular = self.irregular.get_or_insert_with(|| Bits::new(padded.len));
        fill(irregular, layout, area, area, false);
        let ends_in = |piece| {
            let sides = links.edges.bars_in(geometry, piece).flat_map(|(cell, _, beyond, _)| [cell, beyond]);
            sides.chain(links.portals.ends_in(piece))
        };
        let margin = around + Point::splat(1, geometry.dimensions);
        for cell in geometry.pieces(area.grown(margin, margin + body)).flat_map(ends_in) {
            fill(irregular, layout, Bounds::at(cell).grown(around + body, around), area, true);
        }
        for axis in (0..3).filter(|&axis| geometry.wrap[axis]) {
            let mut seam = geometry.cells;
            seam.max[axis] = seam.min[axis] + around[axis] - 1;
            seam.min[axis] -= around[axis];
            fill(irregular, layout, seam, area, true);
        }
    }

    pub fn memory(&self) -> usize {
        let regions = self.regions.get().and_then(Option::as_ref);
        self.open.memory()
            + self.irregular.as_ref().map_or(0, Bits::memory)
            + self.jumps.get().map_or(0, Jumps::memory)
            + regions.map_or(0, |lock| lock.read().unwrap_or_else(PoisonError::into_inner).memory())
    }
}

/// Sets the bits of a box of cells, across seams too, as far as they lie `within` another.
fn fill(bits: &mut Bits, layout: &Layout, cells: Bounds, within: Bounds, value: bool) {
    for (first, count) in
        layout.geometry.pieces(cells).filter_map(|piece| piece.overlap(within)).flat_map(Bounds::words)
    {
        bits.write(layout.padded.index(first), count, if value { !0 } else { 0 });
    }
}
