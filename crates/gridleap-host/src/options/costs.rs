//! The options that change what cells cost: by kind for a profile, and cell by cell for one call.

use super::kinds::{FromValue, Kind};
use crate::arrays;
use crate::cell_set::CellSet;
use crate::error::Result;
use crate::space::{Space, any_point, cell, kind};
use crate::value::Value;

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
            Result::<_>::Ok((any_point("the cell", &cell)?, cost))
        };
        let pairs = pairs.map_err(|_| value.is_not(name, "a table from cells to costs"))?;
        let costs = gridleap::ExtraCosts::new(arrays::try_collect(pairs.iter().map(read))?)?;
        Ok(Self { costs, walls, lacks_z })
    }

    fn kind() -> Kind {
        Kind::Costs(Kind::Position.into())
    }

    fn check(&self, name: &str, space: Space) -> Result<()> {
        space.check_dimensions(name, if self.lacks_z { 2 } else { 3 })
    }
}
