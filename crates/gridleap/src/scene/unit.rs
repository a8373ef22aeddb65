use super::{Callbacks, Cells, Reader, StepRule, View, WorldCache};
use crate::cancel::CancelCheck;
use crate::geometry::Geometry;
use crate::grid::{Links, NO_LINKS};
use crate::movement::{Choice, Cost, Gait, LEAST_MOVE, Metric, MoveSet};
use crate::profile::{Body, Overlay, UnitMap};
use crate::{Bounds, CancelFlag, Error, Footprint, Point, Profile, Result};

/// A scene as one unit meets it, for the length of one call: checked, and with its tables up to date.
#[derive(Clone, Copy)]
pub(crate) struct UnitScene<'a> {
    pub profile: &'a Profile,
    pub move_set: &'a MoveSet,
    pub geometry: &'a Geometry,
    pub body: Body<'a>,
    /// That of the moves, unless the unit is only an eye.
    pub gait: Option<&'a Gait>,
    pub links: &'a Links,
    pub callbacks: Callbacks<'a>,
    /// What the query adds to the cells, if anything.
    pub overlay: Option<&'a Overlay>,
    pub trust: Trust<'a>,
    /// A scene has either a map or a reader of a world's cells.
    pub map: Option<&'a UnitMap<'a>>,
    pub reader: Option<Reader<'a>>,
    /// No cell costs less than this.
    pub cheapest: f64,
    pub is_unbounded: bool,
    pub cancel: &'a CancelCheck<'a>,
}

/// What a search assumes everywhere but at the overlay's known cells. Its path is checked afterwards.
#[derive(Clone, Copy, Default)]
pub(crate) struct Trust<'a> {
    /// That this step rule, which the callbacks then leave out, changes nothing.
    pub step_rule: Option<&'a StepRule<'a>>,
    /// That each cell costs what the map's ground does. Engines that gain nothing by this ignore it.
    pub even_ground: bool,
}

impl View<'_> {
    /// Does some work for a unit of the profile's footprint or, if that is one cell, of the one given.
    #[inline]
    pub(crate) fn with_unit<T>(
        &self,
        footprint: &Footprint,
        cancel: Option<&CancelFlag>,
        work: impl FnOnce(&UnitScene) -> Result<T>,
    ) -> Result<T> {
        let (mut work, mut result) = (Some(work), None);
        self.enter(footprint, cancel, &mut |unit| result = work.take().map(|work| work(unit)))?;
        result.expect("the work is done unless entering fails")
    }

    /// The part of [`Self::with_unit`] that all callers share.
    fn enter(
        &self,
        footprint: &Footprint,
        cancel_flag: Option<&CancelFlag>,
        work: &mut dyn FnMut(&UnitScene),
    ) -> Result<()> {
        let reshaped;
        let cancel = &CancelCheck::new(cancel_flag);
        cancel.allow(self.allowance);
        if cancel_flag.is_some_and(CancelFlag::is_cancelled) {
            cancel.now()?;
        }
        let profile = match self.profile {
            profile if footprint.is_one_cell() || *footprint == profile.footprint => profile,
            profile if profile.footprint.is_one_cell() => {
                reshaped = profile.clone().with_footprint(footprint.clone())?;
                &reshaped
            }
            _ => return Err(Error::conflict("a unit size or footprint", "a profile that has another")),
        };
        let (move_set, callbacks, overlay) = (&*profile.move_set, self.callbacks, self.overlay);
        match (move_set.choice == Choice::Callback, callbacks.choose_moves.is_some()) {
            (true, false) => {
                return Err(Error::invalid("moves given per cell need a callback that chooses among them"));
            }
            (false, true) => return Err(Error::conflict("a callback that chooses moves", "moves not given per cell")),
            _ => {}
        }
        overlay.map_or(Ok(()), |overlay| overlay.check_on(&self.geometry()))?;
        if let Cells::World { reader, .. } = self.cells
            && reader.chunks().is_none()
            && (profile.kind_costs.is_some() || move_set.gait.as_ref().is_some_and(|gait| !gait.ladders.is_empty()))
        {
            return Err(Error::conflict(
                "ladders or the costs of kinds",
                "a world that is not read in chunks, since it has no kinds",
            ));
        }
        match self.cells {
            Cells::Map { grid, tables } => {
                profile.check_on(grid, &grid.geometry)?;
                let overflow = tables.overflow();
                let mut map = UnitMap::new(grid, overflow.as_deref().unwrap_or(tables), profile, cancel);
                map.read_tables()?;
                work(&UnitScene {
                    profile,
                    move_set,
                    geometry: &map.geometry,
                    body: map.body,
                    gait: move_set.gait.as_ref(),
                    links: &grid.links,
                    callbacks,
                    overlay,
                    trust: Trust::default(),
                    map: Some(&map),
                    reader: None,
                    cheapest: map.terrain.cheapest,
                    is_unbounded: false,
                    cancel,
                });
            }
            Cells::World { world, reader } => work(&UnitScene {
                profile,
                move_set,
                geometry: &world.geometry,
                body: profile.body(),
                gait: move_set.gait.as_ref(),
                links: &NO_LINKS,
                callbacks,
                overlay,
                trust: Trust::default(),
                map: None,
                reader: Some(reader),
                cheapest: reader.cheapest.unwrap_or(1.0),
                is_unbounded: !world.bounded,
                cancel,
            }),
        }
        Ok(())
    }

    /// The cells' bounds, with the profile's lattice and step size.
    #[inline]
    pub(crate) fn geometry(&self) -> Geometry {
        match self.cells {
            Cells::Map { grid, .. } => self.profile.geometry_on(grid),
            Cells::World { world, .. } => world.geometry,
        }
    }
}

impl<'a> UnitScene<'a> {
    /// The map, for work that is never begun in a world.
    #[inline]
    pub fn expect_map(&self) -> &'a UnitMap<'a> {
        self.map.expect("this is done only on maps")
    }

    /// Readies a cache for this scene, with no cell read yet.
    #[inline]
    pub fn reset(&self, cache: &mut WorldCache) {
        cache.failure = None;
        if let Some(reader) = self.reader {
            cache.clear(self.geometry.dimensions, self.move_set.stays_close() || reader.is_tiled());
        }
    }

    /// Whether this is a map on which some open cell costs other than 1.
    #[inline]
    pub fn has_terrain(&self) -> bool {
        self.map.is_some_and(|map| !map.terrain.is_plain())
    }

    /// Whether the moves keep to one layer of several.
    #[inline]
    pub fn has_floors(&self) -> bool {
        self.move_set.dimensions < self.geometry.dimensions
    }

    #[inline]
    pub fn has_extra_costs(&self) -> bool {
        self.overlay.is_some_and(Overlay::has_extra_costs)
    }

    #[inline]
    pub fn avoids_cells(&self) -> bool {
        self.overlay.is_some_and(|overlay| overlay.avoided().is_some())
    }

    /// Whether nothing is taken on trust about a step onto a cell.
    #[inline]
    pub fn knows(&self, cell: Point) -> bool {
        self.overlay.is_some_and(|overlay| overlay.knows(self.geometry, self.body, cell))
    }

    /// The offsets from a cell of those on which a step from there can depend.
    pub fn neighbourhood(&self) -> Bounds {
        match self.gait {
            Some(gait) => gait.extent,
            None => self.body.extent.widened(Point::splat(self.move_set.reach, self.move_set.dimensions)),
        }
    }

    /// The positions whose steps can depend on the cells of an area, or on the edges and portals there. They
    /// may lie off the map.
    pub fn around_steps(&self, area: Bounds) -> Bounds {
        area.minus(self.neighbourhood()).union(area)
    }

    /// Holds both ends of every line of sight, no longer than `within`, on which an area can bear.
    pub fn around_sight(&self, area: Bounds, within: f64) -> Bounds {
        // Rows of hexes lie closer together than their cells do.
        let cells = (2.0 * within + 1.0).min(self.geometry.cells.size().reach().into()) as i32;
        self.around_steps(area).widened(Point::splat(cells, self.geometry.dimensions))
    }

    /// Whether the overlay can bear on a step from or to a cell.
    #[inline]
    pub fn is_near_overlay(&self, cell: Point) -> bool {
        self.overlay
            .is_some_and(|overlay| overlay.any_in(self.geometry, self.neighbourhood().shifted(cell), &mut |_| true))
    }

    /// Does some work for a unit of one cell in the same scene, such as a line of sight. Costs are not right there.
    pub fn with_one_cell<T>(&self, work: impl FnOnce(&UnitScene) -> T) -> T {
        let map = self.map.map(UnitMap::for_one_cell);
        work(&UnitScene { body: Body::ONE_CELL, map: map.as_ref(), gait: None, ..*self })
    }

    /// The tightest bound that the moves give on the cost of covering a distance, on ground that costs 1.
    #[inline]
    pub fn metric(&self) -> &'a Metric {
        self.move_set.metric(self.geometry.wraps())
    }

    /// The least that one of the moves can cost.
    #[inline]
    pub fn cheapest_step(&self) -> Cost {
        self.move_set.moves().map(|step| step.fixed_cost_on(self.cheapest)).min().unwrap_or(1)
    }

    /// The greatest part of a way's cost that can come from rounding each of its steps.
    #[inline]
    pub fn relative_rounding(&self) -> f64 {
        1.0 / (LEAST_MOVE * self.cheapest.min(1.0)) + 1e-7
    }

    /// Roughly the cost of this many of the cheapest steps.
    #[inline]
    pub fn cost_of_steps(&self, count: f64) -> Cost {
        (count * LEAST_MOVE * self.cheapest) as Cost
    }
}
