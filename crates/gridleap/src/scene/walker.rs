//! The definition of a legal step and of its cost. Fast engines precompute parts of this, and come
//! back to it wherever the ground is irregular.

use super::{Chart, View};
use crate::map::{Layer, Links, NO_LINKS};
use crate::moves::{Choice, Corners, Cost, MAX_COST, Move, Rules, any_order, every_order};
use crate::space::{Geometry, Lattice, Line};
use crate::{Bounds, Error, ErrorKind, Point, Result, limits};

/// One unit in a scene.
pub(crate) struct Walker<'a> {
    pub view: View<'a>,
    pub rules: &'a Rules,
    pub geometry: &'a Geometry,
    pub links: &'a Links,
    pub layer: Option<&'a Layer>,
    pub size: i32,
    /// The cell that counts as open even if it is not.
    pub start: Option<Point>,
    /// The positions that a shorter last step may lead to.
    pub goals: &'a [Point],
    pub chart: &'a mut Chart,
}

/// A step that the moves or a portal offer, before any look at the cells.
#[derive(Clone, Copy)]
pub(crate) struct Way<'a> {
    pub from: Point,
    pub to: Point,
    pub step: &'a Move,
    pub portal: bool,
}

/// A legal step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Price {
    pub units: Cost,
    pub cost: f64,
    /// The cost that the step would have the other way.
    pub cost_back: f64,
    pub length: f64,
}

impl<'a> Walker<'a> {
    /// A walker that has read nothing yet.
    #[inline]
    pub fn new(view: View<'a>, size: u32, chart: &'a mut Chart) -> Result<Self> {
        let rules = view.rules();
        if !(1..=limits::MAX_UNIT_SIZE).contains(&size) {
            let kind = if size == 0 { ErrorKind::Invalid } else { ErrorKind::TooLarge };
            return Err(Error::new(
                kind,
                format!("the unit size is {size}, but must be from 1 to {}", limits::MAX_UNIT_SIZE),
            ));
        }
        if size > 1 && rules.lattice != Lattice::Square {
            return Err(Error::conflict("a unit larger than a cell", &rules.movement));
        }
        match (rules.choice == Choice::Callback, view.choose_moves.is_some()) {
            (true, false) => {
                return Err(Error::invalid("moves given per cell need a callback that chooses among them"));
            }
            (false, true) => return Err(Error::conflict("a callback that chooses moves", "moves not given per cell")),
            _ => {}
        }
        if view.map().is_none() {
            chart.clear(rules.dimensions, rules.stays_close() || view.reader().is_some_and(|reader| reader.is_tiled()));
        }
        chart.failure = None;
        Ok(Self::resume(view, size as i32, chart))
    }

    /// The walker of a paused search.
    #[inline]
    pub fn resume(view: View<'a>, size: i32, chart: &'a mut Chart) -> Self {
        let (links, layer) = view.map().map_or((&NO_LINKS, None), |map| (&map.layout.links, Some(map.layer(size))));
        Self {
            view,
            rules: view.rules(),
            geometry: view.geometry(),
            links,
            layer,
            size,
            start: None,
            goals: &[],
            chart,
        }
    }

    /// The error that a callback has given since the last call, if any.
    #[inline]
    pub fn check(&mut self) -> Result<()> {
        self.chart.failure.take().map_or(Ok(()), Err)
    }

    pub fn fail(&mut self, error: Error) {
        self.chart.failure.get_or_insert(error);
    }

    /// Calls back, unless a callback has failed already.
    #[inline]
    fn ask<T>(&mut self, callback: impl FnOnce() -> Result<T>) -> Option<T> {
        self.chart.failure.is_none().then(callback)?.map_err(|error| self.fail(error)).ok()
    }

    /// The terrain cost of a cell on the map, if the unit fits there.
    #[inline(always)]
    pub fn fits(&mut self, cell: Point) -> Option<f64> {
        if let (Some(map), Some(layer)) = (self.view.map(), self.layer) {
            let index = map.layout.frame.index(cell);
            return layer.open.get(index).then(|| map.terrain.cost(index));
        }
        self.fits_in_world(cell)
    }

    fn fits_in_world(&mut self, cell: Point) -> Option<f64> {
        let reader = self.view.reader()?;
        if self.size > 1 {
            let body = Bounds::at(cell).grown(Point::ZERO, Point::splat(self.size - 1, self.rules.dimensions));
            body.cells().all(|cell| self.chart.cost(&reader, cell).is_some()).then_some(())?;
        }
        self.chart.cost(&reader, cell)
    }

    /// The terrain cost at a position on the map, if the unit may be there.
    #[inline(always)]
    pub fn terrain(&mut self, position: Point) -> Option<f64> {
        let cell = self.geometry.cell(position);
        self.fits(cell).or_else(|| (self.start == Some(cell)).then(|| self.view.cheapest().max(1.0)))
    }

    /// The same for a position that may lie past a seam or off the map.
    #[inline]
    fn terrain_anywhere(&mut self, position: Point) -> Option<f64> {
        self.terrain(self.geometry.place(position)?)
    }

    #[inline]
    fn list_at(&mut self, position: Point) -> Option<usize> {
        let Some(choose) = self.view.choose_moves else { return Some(self.rules.list_at(position)) };
        let (cell, lists) = (self.geometry.cell(position), self.rules.lists.len());
        self.ask(|| match choose(cell)? {
            list if list < lists => Ok(list),
            list => Err(Error::invalid(format!("cell {cell} chose list {list} of moves, but there are only {lists}"))),
        })
    }

    /// Visits each way out of a position.
    #[inline]
    pub fn ways_from(&mut self, from: Point, mut visit: impl FnMut(&mut Self, Way)) {
        let Some(list) = self.list_at(from) else { return };
        for step in &self.rules.lists[list] {
            if let Some(to) = self.geometry.place(from + step.delta) {
                visit(self, Way { from, to, step, portal: false });
            }
        }
        if self.rules.stride > 1 || self.links.has_portals() {
            self.rare_ways(from, false, &mut visit);
        }
    }

    /// Visits each way into a position from one where the unit fits.
    pub fn ways_into(&mut self, to: Point, mut visit: impl FnMut(&mut Self, Way)) {
        for (list, moves) in self.rules.lists.iter().enumerate() {
            for step in moves {
                let from = self.geometry.place(to - step.delta);
                if let Some(from) =
                    from.filter(|&from| self.terrain(from).is_some() && self.list_at(from) == Some(list))
                {
                    visit(self, Way { from, to, step, portal: false });
                }
            }
        }
        self.rare_ways(to, true, &mut visit);
    }

    /// Portals, and last steps to goals off the lattice.
    fn rare_ways(&mut self, at: Point, backward: bool, visit: &mut dyn FnMut(&mut Self, Way)) {
        let cell = self.geometry.cell(at);
        if cell * self.rules.subdivisions == at {
            for (other, cost) in self.links.portals.at(cell, backward) {
                let other = other * self.rules.subdivisions;
                let step = &Move {
                    delta: Point::ZERO,
                    leap: true,
                    flanks: None,
                    length: 0.0,
                    cost,
                    units: self.rules.units(cost).max(1),
                };
                let (from, to) = if backward { (other, at) } else { (at, other) };
                if self.terrain(from).is_some() {
                    visit(self, Way { from, to, step, portal: true });
                }
            }
        }
        for &to in self.goals {
            if let Some(step) = &self.rules.last_step(self.geometry.shortest_delta(at, to)) {
                visit(self, Way { from: at, to, step, portal: false });
            }
        }
    }

    /// The searched cost of a way, if it is legal.
    #[inline]
    pub fn units(&mut self, way: Way) -> Option<Cost> {
        let (terrain, extra) = self.surcharges(way)?;
        Some(way.step.units_on(terrain) + if extra == 0.0 { 0 } else { self.rules.units(extra) })
    }

    /// What multiplies a legal way's cost, and what is added to it.
    #[inline]
    fn surcharges(&mut self, Way { from, to, step, portal }: Way) -> Option<(f64, f64)> {
        let terrain = self.terrain(to)?;
        if !step.leap {
            let end = from + step.delta;
            let clear = if step.delta.reach() == 1 {
                self.can_pass(from, end)
            } else {
                self.dearest_on_line(from, end).is_some()
            };
            clear.then_some(())?;
        } else if let Some(flanks) = step.flanks {
            self.can_pass_between(flanks.map(|flank| from + flank), |_, _| true).then_some(())?;
        }
        let (from, to) = (self.geometry.cell(from), self.geometry.cell(to));
        let extra = match self.view.step_rule.filter(|_| from != to) {
            None => 0.0,
            Some(rule) => self.ask(|| rule(from, to)?.map(|extra| check_extra(extra, from, to)).transpose())??,
        };
        Some((if portal { 1.0 } else { terrain }, extra))
    }

    /// Whether the corner rule and the edges allow a step to a touching position that is open.
    #[inline(always)]
    fn can_pass(&mut self, from: Point, to: Point) -> bool {
        match (to - from).axes() {
            axes if axes == 1 || self.rules.lattice != Lattice::Square => self.can_cross(from, to),
            2 => {
                let flank = if from.x == to.x { Point { y: to.y, ..from } } else { Point { x: to.x, ..from } };
                self.can_pass_between([flank, from + to - flank], |walker, flank| {
                    walker.can_cross(from, flank) && walker.can_cross(flank, to)
                })
            }
            _ => self.can_pass_corner(from, to),
        }
    }

    /// Whether no edge stops a step between positions that share a side.
    #[inline(always)]
    fn can_cross(&self, from: Point, to: Point) -> bool {
        !self.links.has_edges() || {
            let (leaves, enters) = (self.geometry.cell(from), self.geometry.cell(to));
            leaves == enters || !self.links.edges.stop(self.geometry, self.size, leaves, enters)
        }
    }

    /// Whether the corner rule is met by two flanks, each of which also needs `can_use` to count.
    #[inline(always)]
    fn can_pass_between(&mut self, flanks: [Point; 2], can_use: impl Fn(&Self, Point) -> bool) -> bool {
        let corners = self.rules.corners;
        let mut serves =
            |flank| (corners == Corners::Tunnel || self.terrain_anywhere(flank).is_some()) && can_use(self, flank);
        if corners == Corners::Avoid {
            flanks.into_iter().all(&mut serves)
        } else {
            flanks.into_iter().any(&mut serves)
        }
    }

    /// [`Self::can_pass`] through the corner of a voxel.
    fn can_pass_corner(&mut self, from: Point, to: Point) -> bool {
        let corners = self.rules.corners;
        let mut can_move = |a: Point, b: Point| {
            (b == to || corners == Corners::Tunnel || self.terrain_anywhere(b).is_some()) && self.can_cross(a, b)
        };
        if corners == Corners::Avoid {
            every_order(from, to, &mut can_move)
        } else {
            any_order(from, to, &mut can_move)
        }
    }

    /// The dearest terrain that a straight line enters, if the unit can follow it.
    pub fn dearest_on_line(&mut self, from: Point, to: Point) -> Option<f64> {
        let mut line = Line::new(self.rules.lattice, from, to);
        let (mut previous, mut dearest, mut beside) = (from, 0f64, None);
        while let Some(next) = line.next() {
            dearest = dearest.max(self.terrain_anywhere(next)?);
            self.can_pass(previous, next).then_some(())?;
            // Along the edge between two hexes, the way through either must be clear.
            if let Some(beside) = std::mem::replace(&mut beside, line.beside) {
                self.can_cross(beside, next).then_some(())?;
            }
            if let Some(beside) = beside {
                dearest = dearest.max(self.terrain_anywhere(beside).filter(|_| self.can_cross(previous, beside))?);
            }
            previous = next;
        }
        Some(dearest)
    }

    /// A straight line at any angle, which costs its length times the dearest cell it enters.
    pub fn segment(&mut self, from: Point, to: Point) -> Option<Price> {
        let dearest = self.dearest_on_line(from, to)?;
        let line = self.rules.line(to - from, self.rules.lattice.distance(from, to));
        let cost_back = line.cost * self.terrain(from).map_or(dearest, |first| first.max(dearest));
        Some(Price {
            units: line.units_on(dearest).min(MAX_COST),
            cost: line.cost * dearest,
            cost_back,
            length: line.length,
        })
    }

    /// The cheapest legal step from one position to another.
    pub fn step(&mut self, from: Point, to: Point) -> Option<Price> {
        let mut best: Option<Price> = None;
        self.ways_from(from, |walker, way| {
            let price = Some(way).filter(|way| way.to == to).and_then(|way| {
                let (terrain, extra) = walker.surcharges(way)?;
                Some(walker.price(way, terrain, extra))
            });
            best = best.into_iter().chain(price).min_by_key(|price| price.units);
        });
        best
    }

    #[inline]
    fn ends_name_the_move(&self) -> bool {
        let plain = self.view.step_rule.is_none() && !self.links.has_portals() && !self.geometry.wraps();
        plain && self.rules.stride == 1 && self.rules.unambiguous
    }

    /// Whether equal steps cost the same everywhere.
    pub fn prices_by_move_alone(&self) -> bool {
        let one_list = self.rules.is_standard() || self.rules.choice == Choice::Fixed;
        one_list && self.ends_name_the_move() && self.view.map().is_some_and(|map| map.terrain.is_plain())
    }

    /// [`Self::step`] for one that a search took, which need not be checked again if it can be named.
    #[inline]
    pub fn step_taken(&mut self, from: Point, to: Point) -> Option<Price> {
        if !self.ends_name_the_move() {
            return self.step(from, to);
        }
        let step = self.rules.lists[self.rules.list_at(from)].iter().find(|step| step.delta == to - from)?;
        let terrain = self.terrain(to)?;
        Some(self.price(Way { from, to, step, portal: false }, terrain, 0.0))
    }

    #[inline]
    fn price(&mut self, Way { from, step, portal, .. }: Way, terrain: f64, extra: f64) -> Price {
        let behind = if portal { 1.0 } else { self.terrain(from).unwrap_or(terrain) };
        let (cost, cost_back) = (step.cost * terrain + extra, step.cost * behind + extra);
        Price { units: step.units_on(terrain) + self.rules.units(extra), cost, cost_back, length: step.length }
    }

    /// Refuses straight lines at any angle, asked for as `what`, where they would ignore a rule.
    pub fn allow_any_angle(&self, what: &str) -> Result<()> {
        match self.rules {
            _ if self.view.step_rule.is_some() => Err(Error::conflict(what, "a step rule")),
            rules if rules.has_step_size() => Err(Error::conflict(what, "a step size")),
            rules if !rules.is_standard() => Err(Error::conflict(what, &rules.movement)),
            _ => Ok(()),
        }
    }
}

#[inline]
fn check_extra(extra: f64, from: Point, to: Point) -> Result<f64> {
    match limits::EXTRA_COSTS.contains(&extra) {
        true => Ok(extra),
        false => limits::check(&format!("the extra cost of the step from {from} to {to}"), extra, limits::EXTRA_COSTS),
    }
}
