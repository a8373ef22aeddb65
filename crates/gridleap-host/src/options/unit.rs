//! The options that describe a unit: what it covers, and which way it is turned.

use super::costs::KindCosts;
use super::kinds::{FromValue, Kind};
use super::moves::{MoveOptions, relative};
use super::table::{Options, options};
use crate::arrays;
use crate::error::{Error, Result};
use crate::space::any_point;
use crate::value::Value;
use gridleap::{Footprint, Point};

options! {
    /// One way of getting about on a map. What is left out stays as the map has it.
    pub struct ProfileOptions {
        /// For each kind of cell, a factor that multiplies its cost, or nothing to make it a wall.
        costs: KindCosts,
        /// The side of the unit, or its width and height. It is placed by its top left cell.
        unit_size: Option<UnitSize>,
        /// The cells that the unit covers, as offsets from its position; axial ones on hexes.
        footprint: Option<Footprint>,
        ..
        /// The way of moving.
        movement: MoveOptions,
    }
}

/// The sides of a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitSize {
    /// A square, or a cube among voxels.
    Side(u32),
    /// A width, a height and a depth.
    Sides([u32; 3]),
}

impl From<u32> for UnitSize {
    fn from(side: u32) -> Self {
        Self::Side(side)
    }
}

impl From<UnitSize> for Footprint {
    #[inline]
    fn from(size: UnitSize) -> Self {
        match size {
            UnitSize::Side(side) => Self::square(side),
            UnitSize::Sides([width, height, depth]) => Self::cuboid(width, height, depth),
        }
    }
}

impl FromValue for UnitSize {
    fn read(name: &str, value: &Value) -> Result<Self> {
        let side = |side| u32::read(name, side);
        match (value, value.list(name).unwrap_or_default()) {
            (Value::Number(_), _) => side(value).map(Self::Side),
            (_, [width, height]) => Ok(Self::Sides([side(width)?, side(height)?, 1])),
            (_, [width, height, depth]) => Ok(Self::Sides([side(width)?, side(height)?, side(depth)?])),
            _ => Err(value.is_not(name, "a number, or a list of two or three")),
        }
    }

    fn kind() -> Kind {
        Kind::Either(vec![Kind::Count, Kind::Position])
    }
}

impl FromValue for Footprint {
    fn read(name: &str, value: &Value) -> Result<Self> {
        let offsets = value.list(name)?.iter().map(|offset| relative(&offset.numbers("each offset of footprint")?));
        Ok(Self::cells(arrays::try_collect(offsets)?))
    }

    fn kind() -> Kind {
        Kind::List(Kind::Position.into())
    }
}

/// The way that a unit is turned, as an offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facing(pub Point);

impl FromValue for Facing {
    fn read(name: &str, value: &Value) -> Result<Self> {
        let offset = value.numbers(name)?;
        any_point("the facing", &offset).map(Self)
    }

    fn kind() -> Kind {
        Kind::Position
    }
}

/// Refuses a unit that is described twice.
#[inline]
pub(super) fn check_body(size: Option<UnitSize>, footprint: Option<&Footprint>) -> Result<()> {
    if size.is_some() && footprint.is_some() { Err(Error::conflict("unit_size", "footprint")) } else { Ok(()) }
}

impl ProfileOptions {
    pub(crate) fn body(&self) -> Result<Footprint> {
        check_body(self.unit_size, self.footprint.as_ref())?;
        Ok(self.footprint.clone().or(self.unit_size.map(Into::into)).unwrap_or_default())
    }
}
