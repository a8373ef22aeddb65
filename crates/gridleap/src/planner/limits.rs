//! A query's limits, in the numbers that a search counts in.

use crate::movement::{Cost, MAX_COST};
use crate::scene::UnitScene;
use crate::{Result, limits};

/// The limits of a [`Policy`](crate::search::Policy).
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub max_cost: Cost,
    pub max_total: Cost,
    pub max_expansions: u64,
}

/// A limit on cost as a search counts it.
#[inline]
pub(crate) fn cost_limit(unit: &UnitScene, limit: Option<f64>) -> Result<Cost> {
    let Some(limit) = limit else { return Ok(MAX_COST) };
    limits::check("the limit on cost", limit, 0.0..=f64::INFINITY)?;
    // A limit of exactly enough must survive the rounding of each step.
    Ok(unit.move_set.to_fixed(limit * (1.0 + unit.relative_rounding())).min(MAX_COST))
}

pub(crate) fn expansion_limit(unit: &UnitScene, limit: Option<u64>) -> u64 {
    limit.unwrap_or(if unit.is_unbounded { limits::DEFAULT_WORLD_EXPANSIONS } else { u64::MAX })
}
