//! The options that describe a unit: what it covers, and what cells cost it.

use super::kinds::{FromValue, Kind};
use super::moves::{MoveOptions, relative};
use super::table::{Options, options};
use crate::arrays;
use crate::cell_set::CellSet;
use crate::error::{Error, Result};
use crate::space::{Space, cell, kind};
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
        Space::endless(offset.len().clamp(2, 3)).point("the facing", &offset).map(Self)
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

/// Kinds of cell, each with its factor or with `None` for a wall.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KindCosts(pub Vec<(u8, Option<f64>)>);

/// A table keyed by kinds, or a list of pairs.
impl FromValue for KindCosts {
    fn read(name: &str, value: &Value) -> Result<Self> {
        let entry = |key: &Value, factor: &Value| match (u8::read(name, key)?, factor) {
            (kind, Value::Nil | Value::Bool(false)) => Ok((kind, None)),
            (kind, &Value::Number(factor)) => Ok((kind, cell(factor).cost())),
            (kind, _) => Err(factor.is_not(&format!("the factor for kind {kind}"), "a number, or nothing for a wall")),
        };
        let key = |key: &String| key.parse::<i32>().map_or(Value::Text(key.clone()), |key| Value::Number(key.into()));
        let pair = |pair: &Value| pair.pair(name, "pairs of a kind and a factor").and_then(|it| entry(&it[0], &it[1]));
        match value {
            Value::Table(costs) => arrays::try_collect(costs.iter().map(|cost| entry(&key(&cost.0), &cost.1))),
            Value::List(pairs) => arrays::try_collect(pairs.iter().map(pair)),
            _ => Err(value.is_not(name, "a table from kinds to factors")),
        }
        .map(Self)
    }

    fn kind() -> Kind {
        Kind::Costs(Kind::Count.into())
    }
}

/// A kind of cell.
impl FromValue for u8 {
    const STANDS_ALONE: bool = true;

    fn read(_: &str, value: &Value) -> Result<Self> {
        kind(value.number("a kind").map_err(|_| value.is_not("a kind", "a whole number from 0 to 255"))?)
    }

    fn kind() -> Kind {
        Kind::Count
    }
}

/// What one query adds to the steps that land on some cells, given as a list of pairs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ExtraCosts {
    pub(super) costs: gridleap::ExtraCosts,
    /// The cells whose cost is infinite.
    pub(super) walls: CellSet,
    lacks_z: bool,
}

impl FromValue for ExtraCosts {
    fn read(name: &str, value: &Value) -> Result<Self> {
        let is_empty = matches!(value, Value::Table(entries) if entries.is_empty());
        let pairs = if is_empty { Ok(&[][..]) } else { value.list(name) };
        let (mut walls, mut lacks_z) = (CellSet::default(), false);
        let read = |pair: &Value| {
            let [cell, cost] = pair.pair(name, "pairs of a cell and a cost")?;
            let (cell, mut cost) = (cell.numbers("a cell")?, cost.number("an extra cost")?);
            lacks_z |= cell.len() == 2;
            if cost == f64::INFINITY {
                cost = walls.add(&cell).map(|_| 0.0)?;
            }
            Result::<_>::Ok((Space::endless(cell.len().clamp(2, 3)).point("the cell", &cell)?, cost))
        };
        let pairs = pairs.map_err(|_| value.is_not(name, "a table from cells to costs"))?;
        let costs = gridleap::ExtraCosts::new(arrays::try_collect(pairs.iter().map(read))?)?;
        Ok(Self { costs, walls, lacks_z })
    }

    fn kind() -> Kind {
        Kind::Costs(Kind::Position.into())
    }

    fn check(&self, name: &str, space: Space) -> Result<()> {
        let fits = !self.lacks_z || space.dimensions == 2;
        if fits { Ok(()) } else { Err(Error::invalid(format!("the cells of {name} need 3 coordinates"))) }
    }
}
