//! One kind of unit, and the tables that say how it meets a grid.

mod append_list;
mod bit_table;
mod body;
mod body_costs;
mod census;
mod clearance;
mod footprint;
mod irregular;
mod move_tiles;
mod overlay;
mod regions;
mod tables;
mod terrain;
mod unit_map;

pub(crate) use bit_table::BitRule;
pub(crate) use body::Body;
pub use footprint::Footprint;
pub(crate) use footprint::Shape;
pub(crate) use move_tiles::{MoveTile, MoveTiles, TileMove};
pub use overlay::ExtraCosts;
pub(crate) use overlay::Overlay;
pub(crate) use regions::Regions;
pub(crate) use tables::{DerivedTable, Table, Tables};
pub(crate) use terrain::Terrain;
pub(crate) use unit_map::UnitMap;

use crate::geometry::{Geometry, Lattice};
use crate::grid::Grid;
use crate::movement::{Choice, MoveSet};
use crate::{Error, Movement, Result, limits};
use std::sync::Arc;

/// One way of getting about on a map: the moves, the unit's footprint, and what each kind of cell
/// costs it.
///
/// Begin with [`Map::profile`](crate::Map::profile), and search with [`Self::on`]. A profile is plain data.
/// The map keeps the tables for it, shares them between profiles that agree, and follows every edit.
#[derive(Clone, Debug)]
#[must_use]
pub struct Profile {
    /// Those of the maps that it is for.
    pub(crate) dimensions: usize,
    pub(crate) move_set: Arc<MoveSet>,
    pub(crate) footprint: Footprint,
    /// `None` while every factor is 1.
    pub(crate) kind_costs: Option<Arc<KindCosts>>,
}

/// What multiplies the cost of each kind of cell.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct KindCosts {
    /// 1 for the kinds that are walls.
    pub factors: [f64; 256],
    pub walls: [bool; 256],
    pub has_factors: bool,
    pub has_walls: bool,
}

impl Profile {
    /// A unit of one cell to which all kinds are alike.
    pub(crate) fn new(move_set: Arc<MoveSet>, dimensions: usize) -> Self {
        Self { dimensions, move_set, footprint: Footprint::square(1), kind_costs: None }
    }

    /// The profile with another way of moving.
    pub fn with_movement(self, movement: Movement) -> Result<Self> {
        if movement == *self.movement() {
            return Ok(self);
        }
        Self { move_set: Arc::new(MoveSet::on_map(movement, self.dimensions)?), ..self }.checked()
    }

    /// The profile for a unit that covers these cells.
    pub fn with_footprint(self, footprint: Footprint) -> Result<Self> {
        footprint.check().and_then(|()| Self { footprint, ..self }.checked())
    }

    /// The profile with a factor that multiplies the cost of each cell of a kind. With `None`, those
    /// cells are walls.
    pub fn with_kind_cost(mut self, kind: u8, factor: Option<f64>) -> Result<Self> {
        if let Some(factor) = factor.filter(|factor| !limits::COSTS.contains(factor)) {
            limits::check(&format!("the factor for kind {kind}"), factor, limits::COSTS)?;
        }
        let plain = || KindCosts { factors: [1.0; _], walls: [false; _], has_factors: false, has_walls: false };
        let mut shared = self.kind_costs.take().unwrap_or_else(|| Arc::new(plain()));
        let costs = Arc::make_mut(&mut shared);
        (costs.factors[usize::from(kind)], costs.walls[usize::from(kind)]) = (factor.unwrap_or(1.0), factor.is_none());
        (costs.has_factors, costs.has_walls) = (costs.factors != [1.0; _], costs.walls != [false; _]);
        Ok(Self { kind_costs: (shared.has_factors || shared.has_walls).then_some(shared), ..self })
    }

    /// Each kind whose factor is not 1, with that factor, or with `None` if it is a wall.
    pub fn kind_costs(&self) -> impl Iterator<Item = (u8, Option<f64>)> {
        let costs = self.kind_costs.iter().flat_map(|costs| (0..=u8::MAX).zip(costs.factors.iter().zip(&costs.walls)));
        costs.map(|(kind, (&factor, &is_wall))| (kind, (!is_wall).then_some(factor))).filter(|cost| cost.1 != Some(1.0))
    }

    /// Refuses a footprint that does not suit the cells.
    fn checked(self) -> Result<Self> {
        if self.move_set.gait.is_some() && !self.footprint.is_one_cell() {
            return Err(Error::conflict("a unit size or footprint", "a walker, whose body is its height"));
        }
        let extent = self.body().extent;
        if self.move_set.dimensions == 2 && (extent.min.z, extent.max.z) != (0, 0) {
            return Err(Error::conflict("a footprint that reaches along z", "moves that keep to one layer"));
        }
        match (self.move_set.lattice, &self.footprint.0) {
            (Lattice::Square, _) | (_, Shape::Side(1)) | (Lattice::Hex(_), Shape::Offsets(_)) => Ok(self),
            (Lattice::Hex(_), _) => {
                Err(Error::conflict("a rectangle larger than a cell", "hex moves; give a footprint"))
            }
            _ => Err(Error::conflict("a unit larger than a cell", self.movement())),
        }
    }

    /// The way of moving.
    pub fn movement(&self) -> &Movement {
        &self.move_set.movement
    }

    /// The cells that the unit covers.
    pub fn footprint(&self) -> &Footprint {
        &self.footprint
    }

    #[inline]
    pub(crate) fn geometry_on(&self, grid: &Grid) -> Geometry {
        Geometry { lattice: self.move_set.lattice, subdivisions: self.move_set.subdivisions, ..grid.geometry }
    }

    pub(crate) fn body(&self) -> Body<'_> {
        Body::new(&self.footprint, self.move_set.lattice, self.move_set.dimensions)
    }

    #[inline]
    pub(crate) fn factors(&self) -> Option<&[f64; 256]> {
        self.kind_costs.as_deref().filter(|costs| costs.has_factors).map(|costs| &costs.factors)
    }

    #[inline]
    pub(crate) fn wall_kinds(&self) -> Option<&[bool; 256]> {
        self.kind_costs.as_deref().filter(|costs| costs.has_walls).map(|costs| &costs.walls)
    }

    /// Refuses moves that do not suit a grid's edges, or the bounds and seams that it is to have.
    #[inline]
    pub(crate) fn check_on(&self, grid: &Grid, geometry: &Geometry) -> Result<()> {
        let move_set = &self.move_set;
        if self.dimensions != geometry.dimensions {
            return Err(Error::conflict(
                format!("a profile for {} axes", self.dimensions),
                "a map with another number",
            ));
        }
        if geometry.wrap[2] && move_set.dimensions == 2 {
            return Err(Error::conflict("wrapping along z", "moves that keep to their floor"));
        }
        if let Some(gait) = &move_set.gait {
            if grid.links.has_edges() {
                return Err(Error::conflict("a walker", "thin walls or one-way edges"));
            }
            if (0..3).any(|axis| geometry.wrap[axis] && gait.up[axis] != 0) {
                return Err(Error::conflict("a walker", "wrapping along its `up` axis"));
            }
        }
        move_set.check_extent(geometry.cells)?;
        if move_set.lattice != grid.geometry.lattice && grid.links.has_edges() {
            return Err(Error::conflict(&move_set.movement, "edges that were set between cells of another shape"));
        }
        if let Choice::Parity(axis) = move_set.choice
            && geometry.wrap[axis as usize]
            && geometry.cells.size()[axis as usize] % 2 == 1
        {
            let name = ["x", "y", "z"][axis as usize];
            let moves = format!("{} that alternate along it", move_set.movement);
            return Err(Error::conflict(format!("wrapping an odd number of cells along {name}"), moves));
        }
        Ok(())
    }

    /// Whether the same kinds are walls to both.
    #[inline]
    fn has_the_walls_of(&self, other: &Self) -> bool {
        is_same(self.wall_kinds(), other.wall_kinds())
    }

    /// Whether each cell is open to both or to neither, and costs both the same.
    #[inline]
    fn has_the_cells_of(&self, other: &Self) -> bool {
        is_same(self.kind_costs.as_deref(), other.kind_costs.as_deref())
    }

    #[inline]
    fn has_the_body_of(&self, other: &Self) -> bool {
        let shape = |profile: &Self| (profile.move_set.lattice, profile.move_set.dimensions);
        self.footprint == other.footprint && shape(self) == shape(other)
    }

    /// Whether both fit at the same positions and pay the same there.
    #[inline]
    pub(crate) fn has_the_terrain_of(&self, other: &Self) -> bool {
        self.has_the_body_of(other) && self.has_the_cells_of(other)
    }

    /// Whether the same steps are legal for both, whatever they cost.
    #[inline]
    pub(crate) fn has_the_steps_of(&self, other: &Self) -> bool {
        self.footprint == other.footprint
            && self.has_the_walls_of(other)
            && (Arc::ptr_eq(&self.move_set, &other.move_set) || self.movement().has_the_steps_of(other.movement()))
    }
}

impl PartialEq for Profile {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (Arc::ptr_eq(&self.move_set, &other.move_set) || self.movement() == other.movement())
            && self.has_the_terrain_of(other)
    }
}

/// Equality that does not read what both share.
#[inline]
fn is_same<T: PartialEq>(a: Option<&T>, b: Option<&T>) -> bool {
    a.zip(b).map_or(a.is_none() && b.is_none(), |(a, b)| std::ptr::eq(a, b) || a == b)
}
