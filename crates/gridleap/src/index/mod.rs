//! The indexes that make queries faster on a map that stays as it is.

pub(crate) mod labels;
mod landmarks;

pub(crate) use landmarks::Landmarks;

use crate::engines::Problem;
use crate::movement::Cost;
use crate::profile::{Table, UnitMap};
use crate::scene::UnitScene;
use crate::{Algorithm, Error, Result, Spread};
use labels::Labels;
use std::any::Any;
use std::sync::Arc;

/// What [`Map::prepare`](crate::Map::prepare) may spend. Neither is a time, so the index is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IndexBudget {
    /// The most bytes that the index may hold. Building takes up to about three times as much.
    pub memory: usize,
    /// The most work for each kind of index tried, in steps of a nanosecond or less. `None` allows
    /// 2000 for each cell, and at least two billion.
    pub work: Option<u64>,
}

/// 256 MB, and a second or two of work for each million cells.
impl Default for IndexBudget {
    fn default() -> Self {
        Self { memory: 256 << 20, work: None }
    }
}

impl IndexBudget {
    fn work_on(&self, map: &UnitMap) -> u64 {
        self.work.unwrap_or(2000 * map.padded.len.max(1_000_000) as u64)
    }
}

/// The index that a map has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IndexKind {
    /// Hub labels over the walls' corners, which answer without a search. They serve hexes, and
    /// squares with 4-way or 8-way moves, that have no terrain, edges, portals or wrapping.
    Labels,
    /// Costs from a few landmarks, which sharpen a search's estimate.
    Landmarks,
    /// None: it was never built, an edit dropped it, the budget was too small, or the moves have a
    /// step size or are chosen by a callback.
    None,
}

/// `labels`, `landmarks` or `none`.
impl std::fmt::Display for IndexKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Labels => "labels",
            Self::Landmarks => "landmarks",
            Self::None => "none",
        })
    }
}

/// Why an index was not finished.
enum Stop {
    /// It does not suit the map, or does not fit the budget.
    GaveUp,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl Stop {
    fn unless(may_go_on: bool) -> Result<(), Self> {
        if may_go_on { Ok(()) } else { Err(Self::GaveUp) }
    }
}

/// Works out a range or a field, and visits the place and cost of each cell in it.
pub(crate) type Flood<'a> = dyn FnMut(&Spread, &mut dyn FnMut(usize, Cost)) -> Result<()> + 'a;

/// The best index for a unit on a map that fits the budget.
pub(crate) fn build(
    unit: &UnitScene,
    budget: &IndexBudget,
    flood: &mut Flood,
    progress: &mut dyn FnMut(f64),
) -> Result<Option<Arc<dyn Table>>> {
    let mut done = 0.0;
    let labels = labels::build(unit, budget, &mut |fraction| {
        done = 0.9 * fraction;
        progress(done);
    });
    let index = match labels {
        Err(Stop::GaveUp) => {
            let the_rest = &mut |fraction| progress(done + (1.0 - done) * fraction);
            landmarks::build(unit, budget, flood, the_rest).map(|landmarks| Arc::new(landmarks) as _)
        }
        labels => labels.map(|labels| Arc::new(labels) as _),
    };
    match index {
        Ok(index) => Ok(Some(index)),
        Err(Stop::GaveUp) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}

pub(crate) fn kind_of(index: Option<&dyn Table>) -> IndexKind {
    match index {
        Some(index) if (index as &dyn Any).is::<Labels>() => IndexKind::Labels,
        Some(_) => IndexKind::Landmarks,
        None => IndexKind::None,
    }
}

/// The map's index of one type, if it has one and the problem is of the kind that an index serves.
#[inline]
pub(crate) fn serving<'a, T: Any>(problem: &Problem<'a>) -> Option<&'a T> {
    let (index, task) = (problem.unit.map?.prepared()?, &problem.task);
    let is_automatic = task.algorithm == Algorithm::Auto && !task.exhaustive && !problem.names_heuristic;
    (is_automatic && problem.is_one_to_one()).then_some(index)
}
