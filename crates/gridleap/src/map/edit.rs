//! Changing a map. An edit that fails changes nothing.

use super::{Edge, Map, low_bits};
use crate::{Bounds, Cell, Error, Point, Result, limits};
use std::sync::OnceLock;

/// New cells for an area, checked and waiting to be written.
#[derive(Debug, Default)]
pub(super) struct Patch {
    /// The open cells, as [`Bounds::words`] lists them.
    words: Vec<u64>,
    /// The cells that cost other than 1, in order.
    priced: Vec<(usize, f64)>,
}

impl Map {
    /// Changes one cell: to a wall or floor with `false` or `true`, or to open ground with a cost.
    pub fn set(&mut self, at: impl Into<Point>, cell: impl Into<Cell>) -> Result<()> {
        let at = at.into();
        self.fill(at, at, cell)
    }

    /// Closes or opens a cell, like a door: it keeps its cost while it is closed.
    ///
    /// ```
    /// use gridleap::{Cell, Map};
    /// let mut map = Map::open([3, 1])?;
    /// map.set((1, 0), 5.0)?;
    /// map.set_open((1, 0), false)?;
    /// map.set_open((1, 0), true)?;
    /// assert_eq!(map.get((1, 0))?, Cell::Open(5.0));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn set_open(&mut self, at: impl Into<Point>, open: bool) -> Result<()> {
        let at = at.into();
        match (self.get(at)?, open) {
            (Cell::Wall, true) => self.set(at, self.closed_costs.get(&at).copied().unwrap_or(1.0)),
            (Cell::Open(cost), false) => {
                self.set(at, Cell::Wall)?;
                self.closed_costs.extend((cost != 1.0).then_some((at, cost)));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Changes every cell of the box between two corners, both included.
    pub fn fill(&mut self, corner: impl Into<Point>, opposite: impl Into<Point>, cell: impl Into<Cell>) -> Result<()> {
        let area = self.area(corner.into(), opposite.into())?;
        let cell = cell.into().checked(area.min)?;
        let cost = cell.cost().unwrap_or(1.0);
        self.write(area, || if cell.is_open() { !0 } else { 0 }, cost != 1.0, |_| cost)
    }

    /// Changes every cell of the box between two corners to what a function says, row by row.
    pub fn paint<C: Into<Cell>>(
        &mut self,
        corner: impl Into<Point>,
        opposite: impl Into<Point>,
        mut cell: impl FnMut(Point) -> C,
    ) -> Result<()> {
        let area = self.area(corner.into(), opposite.into())?;
        let mut patch = std::mem::take(&mut self.patch);
        for (first, count) in area.words() {
            let mut word = 0;
            for bit in 0..count {
                let at = Point { x: first.x + bit as i32, ..first };
                let cell = cell(at).into().checked(at)?;
                word |= u64::from(cell.is_open()) << bit;
                if let Some(cost) = cell.cost().filter(|&cost| cost != 1.0) {
                    patch.priced.push((self.layout.padded.index(at), cost));
                }
            }
            patch.words.push(word);
        }
        let any_priced = !patch.priced.is_empty();
        let (mut words, mut priced) = (patch.words.drain(..), patch.priced.drain(..).peekable());
        let cost = |index| priced.next_if(|cell| cell.0 == index).map_or(1.0, |cell| cell.1);
        self.write(area, || words.next().unwrap_or(0), any_priced, cost)?;
        drop((words, priced));
        // Small edits reuse the buffers; a large one should not be held on to.
        patch.words.shrink_to(256);
        patch.priced.shrink_to(256);
        self.patch = patch;
        Ok(())
    }

    /// Puts a thin wall or a one-way edge between two cells that share a side, or removes it.
    ///
    /// A diagonal step follows the corner rule past edges as it does past walls, except that even a
    /// tunnelling step needs one way round them. Leaps ignore edges.
    pub fn set_edge(&mut self, from: impl Into<Point>, to: impl Into<Point>, edge: Edge) -> Result<()> {
        let (from, to) = (from.into(), to.into());
        self.area(from, to)?;
        self.layout.geometry.lattice.refuse_diamonds("a thin wall or one-way edge")?;
        let (geometry, around) = (self.layout.geometry.coarse(), Point::splat(1, self.dimensions()));
        let leads_there = |&step: &Point| {
            geometry.place(from + step) == Some(to) && geometry.lattice.distance(from, from + step) == 1.0
        };
        let mut steps = Bounds::new(-around, around).cells().filter(leads_there).peekable();
        if from == to || steps.peek().is_none() {
            return Err(Error::invalid(format!("there is no edge between {from} and {to}: they do not share a side")));
        }
        // On a map that wraps and is two cells wide, they share two sides.
        if steps.filter(|&step| self.layout.links.edges.set(&geometry, [from, to], step, edge)).count() > 0 {
            self.repair_links([from, to]);
        }
        Ok(())
    }

    /// Adds a one-way portal, or changes its cost. Terrain does not add to that cost.
    pub fn add_portal(&mut self, from: impl Into<Point>, to: impl Into<Point>, cost: f64) -> Result<()> {
        self.set_portal(from.into(), to.into(), Some(limits::check("the portal's cost", cost, limits::COSTS)?))
    }

    /// Removes the portal from one cell to another, if there is one.
    pub fn remove_portal(&mut self, from: impl Into<Point>, to: impl Into<Point>) -> Result<()> {
        self.set_portal(from.into(), to.into(), None)
    }

    fn set_portal(&mut self, from: Point, to: Point, cost: Option<f64>) -> Result<()> {
        self.area(from, to)?;
        if from == to {
            return Err(Error::invalid(format!("the portal at {from} leads to its own cell")));
        }
        if self.layout.links.portals.set(from, to, cost) {
            self.repair_links([from, to]);
        }
        Ok(())
    }

    fn area(&self, corner: Point, opposite: Point) -> Result<Bounds> {
        self.layout.geometry.position("the cell", corner)?;
        self.layout.geometry.position("the cell", opposite)?;
        Ok(Bounds::new(corner, opposite))
    }

    fn write(
        &mut self,
        area: Bounds,
        mut next_word: impl FnMut() -> u64,
        any_priced: bool,
        mut cost: impl FnMut(usize) -> f64,
    ) -> Result<()> {
        let padded = self.layout.padded;
        if any_priced {
            self.terrain.make_room(padded.len)?;
        }
        self.closed_costs.extract_if(area.min..=area.max, |&cell, _| area.contains(cell)).for_each(drop);
        let reprices = any_priced || !self.terrain.is_plain();
        let mut flipped: Option<Bounds> = None;
        let mut repriced = false;
        for (first, count) in area.words() {
            let (index, word) = (padded.index(first), next_word() & low_bits(count));
            let changed = self.base.open.write(index, count, word);
            if changed != 0 {
                self.open_cells += (changed & word).count_ones() as usize;
                self.open_cells -= (changed & !word).count_ones() as usize;
                let along = |bit: u32| Point { x: first.x + bit as i32, ..first };
                let span = Bounds { min: along(changed.trailing_zeros()), max: along(changed.ilog2()) };
                flipped = Some(flipped.map_or(span, |others| others.union(span)));
            }
            for index in (index..index + count as usize).take_while(|_| reprices) {
                repriced |= self.terrain.set(index, cost(index));
            }
        }
        if repriced {
            self.terrain.settle(&self.layout, area);
        }
        if repriced || flipped.is_some() {
            self.mark_changed();
        }
        if let Some(flipped) = flipped {
            self.repair(flipped, false);
        }
        Ok(())
    }

    fn mark_changed(&mut self) {
        self.version.revision += 1;
        self.index = None;
    }

    fn repair_links(&mut self, ends: [Point; 2]) {
        self.mark_changed();
        for end in ends {
            self.repair(Bounds::at(end), true);
        }
    }

    fn repair(&mut self, changed: Bounds, links: bool) {
        self.base.repair(None, &self.layout, changed, links);
        for layer in self.larger.iter_mut().filter_map(OnceLock::get_mut) {
            layer.repair(Some(&self.base.open), &self.layout, changed, links);
        }
    }
}
