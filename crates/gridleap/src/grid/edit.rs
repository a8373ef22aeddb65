//! Changing the cells. An edit that fails changes nothing, and one that changes nothing is not logged.

use super::{Edge, Grid, Part, low_bits};
use crate::memory::{TryGrow, zeroed};
use crate::{Bounds, Cell, Error, Point, Result};

/// New cells for an area, checked and waiting to be written.
#[derive(Debug, Default)]
pub(crate) struct StagedCells {
    /// The open cells, as [`Bounds::words`] lists them.
    words: Vec<u64>,
    /// The cells that cost other than 1, in order.
    costs: Vec<(usize, f64)>,
}

impl Grid {
    pub fn fill(&mut self, area: Bounds, cell: Cell) -> Result<()> {
        let cost = cell.checked(area.min)?.cost().unwrap_or(1.0);
        self.costs.admit(cost, self.padded.len)?;
        self.write(area, || if cell.is_open() { !0 } else { 0 }, |_| cost);
        Ok(())
    }

    /// `staged` is memory that edits reuse.
    pub fn paint(&mut self, area: Bounds, staged: &mut StagedCells, mut cell: impl FnMut(Point) -> Cell) -> Result<()> {
        let painted = staged.read(self, area, &mut cell).and_then(|()| {
            staged.costs.iter().try_for_each(|&(_, cost)| self.costs.admit(cost, self.padded.len))?;
            let (mut words, mut costs) = (staged.words.iter().copied(), staged.costs.iter().peekable());
            let cost = |index| costs.next_if(|cell| cell.0 == index).map_or(1.0, |cell| cell.1);
            self.write(area, || words.next().unwrap_or(0), cost);
            Ok(())
        });
        // Small edits reuse the buffers; a large one should not be held on to.
        if staged.words.capacity() + staged.costs.capacity() > 1 << 14 {
            *staged = StagedCells::default();
        }
        painted
    }

    /// Opens or closes a cell, and leaves its cost as it is.
    pub fn set_open(&mut self, cell: Point, open: bool) -> Result<()> {
        let cost = self.costs.get(self.index(cell)?);
        self.write(Bounds::at(cell), || u64::from(open), |_| cost);
        Ok(())
    }

    /// The costs must have been admitted.
    fn write(&mut self, area: Bounds, mut next_word: impl FnMut() -> u64, mut cost: impl FnMut(usize) -> f64) {
        let (mut flipped, mut repriced) = (None::<Bounds>, false);
        for (first, count) in area.words() {
            let (index, word) = (self.padded.index(first), next_word() & low_bits(count));
            let changed = self.open.write(index, count, word);
            if changed != 0 {
                self.open_cells += (changed & word).count_ones() as usize;
                self.open_cells -= (changed & !word).count_ones() as usize;
                let along = |bit: u32| Point { x: first.x + bit as i32, ..first };
                Bounds { min: along(changed.trailing_zeros()), max: along(changed.ilog2()) }.add_to(&mut flipped);
            }
            if self.costs.is_allocated() {
                (index..index + count as usize).for_each(|index| repriced |= self.costs.set(index, cost(index)));
            }
        }
        if let Some(flipped) = flipped {
            self.log.record(Part::Walls, flipped);
        }
        if repriced {
            self.log.record(Part::Costs, area);
        }
    }

    pub fn paint_kinds(&mut self, area: Bounds, mut kind: impl FnMut(Point) -> u8) -> Result<()> {
        let mut changed = None::<Bounds>;
        for cell in area.cells() {
            let (index, kind) = (self.padded.index(cell), kind(cell));
            if kind != self.kind(index) {
                // This can fail only at the first cell that changes.
                if self.kinds.is_empty() {
                    self.kinds = zeroed(self.padded.len)?;
                }
                self.kinds[index] = kind;
                Bounds::at(cell).add_to(&mut changed);
            }
        }
        changed.into_iter().for_each(|changed| self.log.record(Part::Kinds, changed));
        Ok(())
    }

    pub fn set_edge(&mut self, from: Point, to: Point, edge: Edge) -> Result<()> {
        self.area(from, to)?;
        let (geometry, around) = (self.geometry, Point::splat(1, self.geometry.edge_dimensions()));
        geometry.lattice.refuse_diamonds("a thin wall or one-way edge")?;
        let leads_there = |&step: &Point| {
            geometry.place(from + step) == Some(to) && geometry.lattice.distance(from, from + step) == 1.0
        };
        let mut steps = Bounds::new(-around, around).cells().filter(leads_there).peekable();
        if from == to || steps.peek().is_none() {
            return Err(Error::invalid(format!("there is no edge between {from} and {to}: they do not share a side")));
        }
        // On a map that wraps and is two cells wide, they share two sides.
        for step in steps {
            if self.links.edges.set(&geometry, [from, to], step, edge)? {
                self.record_link(from, to);
            }
        }
        Ok(())
    }

    /// Adds, changes or with `None` removes a portal.
    pub fn set_portal(&mut self, from: Point, to: Point, cost: Option<f64>) -> Result<()> {
        self.area(from, to)?;
        if from == to {
            return Err(Error::invalid(format!("the portal at {from} leads to its own cell")));
        }
        if self.links.portals.set(from, to, cost)? {
            self.record_link(from, to);
        }
        Ok(())
    }

    fn record_link(&mut self, from: Point, to: Point) {
        self.log.record(Part::Links, Bounds::at(from));
        self.log.record(Part::Links, Bounds::at(to));
    }
}

impl StagedCells {
    fn read(&mut self, grid: &Grid, area: Bounds, cell: &mut impl FnMut(Point) -> Cell) -> Result<()> {
        self.words.clear();
        self.costs.clear();
        for (first, count) in area.words() {
            let mut word = 0;
            for bit in 0..count {
                let at = Point { x: first.x + bit as i32, ..first };
                let cell = cell(at).checked(at)?;
                word |= u64::from(cell.is_open()) << bit;
                if let Some(cost) = cell.cost().filter(|&cost| cost != 1.0) {
                    self.costs.try_push((grid.padded.index(at), cost))?;
                }
            }
            self.words.try_push(word)?;
        }
        Ok(())
    }
}
