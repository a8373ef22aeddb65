use super::body_costs::BodyCosts;
use super::census::CostCensus;
use super::clearance::{Clearance, OpenKinds};
use super::irregular::Irregular;
use super::{Body, DerivedTable, Profile, Regions, Tables, Terrain};
use crate::cancel::CancelCheck;
use crate::geometry::Geometry;
use crate::grid::{Bits, Change, Grid, PaddedIndex, Part};
use crate::movement::MoveSet;
use crate::{Bounds, Point, Result};
use std::any::Any;

/// A grid as units of one profile meet it, for the length of one call.
pub(crate) struct UnitMap<'a> {
    pub grid: &'a Grid,
    pub padded: &'a PaddedIndex,
    pub profile: &'a Profile,
    pub move_set: &'a MoveSet,
    pub geometry: Geometry,
    pub body: Body<'a>,
    /// The cells that are not walls to this profile.
    pub open: &'a Bits,
    /// The positions at which the whole unit fits.
    pub fits: &'a Bits,
    /// Where an edge, a portal or a seam is near enough to bear on a step.
    pub irregular: Option<&'a Bits>,
    /// What the unit pays at each position.
    pub terrain: Terrain<'a>,
    pub cancel: &'a CancelCheck<'a>,
    pub tables: &'a Tables,
}

impl<'a> UnitMap<'a> {
    /// It is not right until [`Self::read_tables`] has been called.
    #[inline]
    pub fn new(grid: &'a Grid, tables: &'a Tables, profile: &'a Profile, cancel: &'a CancelCheck) -> Self {
        let move_set = &*profile.move_set;
        Self {
            grid,
            padded: &grid.padded,
            profile,
            move_set,
            geometry: profile.geometry_on(grid),
            body: if profile.footprint.is_one_cell() { Body::ONE_CELL } else { profile.body() },
            open: &grid.open,
            fits: &grid.open,
            irregular: None,
            terrain: Terrain::of_cells(grid, profile),
            cancel,
            tables,
        }
    }

    /// Takes in the tables that the profile needs on this grid, and brings them up to date.
    #[inline]
    pub fn read_tables(&mut self) -> Result<()> {
        let (grid, profile) = (self.grid, self.profile);
        // Each of these tables is derived from what comes before it.
        if profile.wall_kinds().is_some() {
            self.open = self.bits::<OpenKinds>()?;
        }
        self.fits = if self.body.is_one_cell() { self.open } else { self.bits::<Clearance>()? };
        if !grid.links.is_empty() || grid.geometry.wraps() {
            self.irregular = Some(self.bits::<Irregular>()?);
        }
        if grid.costs.is_allocated() || profile.factors().is_some() {
            self.terrain = self.terrain.within(self.table::<CostCensus>()?)?;
            if !self.body.is_one_cell() && !self.terrain.is_plain() {
                self.terrain = self.terrain.with_costs(&self.table::<BodyCosts>()?.0);
            }
        }
        Ok(())
    }

    /// The walls as a unit of one cell meets them.
    pub fn for_one_cell(&self) -> Self {
        Self { body: Body::ONE_CELL, fits: self.open, ..*self }
    }

    #[inline]
    pub fn table<T: DerivedTable>(&self) -> Result<&'a T> {
        self.tables.get(self)
    }

    /// The index, if the map was prepared for this profile with one of this type.
    #[inline]
    pub fn prepared<T: Any>(&self) -> Option<&'a T> {
        (self.tables.prepared(self.profile)? as &dyn Any).downcast_ref()
    }

    /// The connected regions, unless the moves reach too far to have them.
    #[inline]
    pub fn regions(&self) -> Result<Option<&'a Regions>> {
        Ok(self.table::<Option<Regions>>()?.as_ref())
    }

    /// Whether any two positions in one region can reach each other.
    #[inline]
    pub fn has_exact_regions(&self) -> bool {
        self.move_set.is_standard() && self.grid.links.is_symmetric()
    }

    #[inline(always)]
    pub fn is_irregular(&self, index: usize) -> bool {
        self.irregular.is_some_and(|irregular| irregular.get(index))
    }

    /// How far from a link the fast engines must step carefully. None of them takes moves that reach further.
    pub(super) fn link_reach(&self) -> Point {
        Point::splat(self.move_set.reach.min(2), self.move_set.dimensions)
    }

    /// The positions at which a change can bear on `fits` or `irregular`.
    pub fn positions_near_walls(&self, Change { part, area }: Change) -> impl Iterator<Item = Bounds> + use<> {
        let is_relevant = match part {
            Part::Walls | Part::Links => true,
            Part::Kinds => self.profile.wall_kinds().is_some(),
            Part::Costs | Part::Index => false,
        };
        let positions = area.minus(self.body.extent);
        let positions = match part {
            Part::Links => positions.union(area).widened(self.link_reach()),
            _ => positions,
        };
        self.geometry.pieces(positions).take_while(move |_| is_relevant)
    }

    /// The positions at which a change can bear on `fits` or `terrain`.
    pub fn positions_near_terrain(&self, change: Change) -> impl Iterator<Item = Bounds> + use<> {
        let is_priced = change.part == Part::Costs || change.part == Part::Kinds && self.profile.factors().is_some();
        self.positions_near_walls(if is_priced { Change { part: Part::Walls, ..change } } else { change })
    }
}
