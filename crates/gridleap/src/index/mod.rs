//! The indexes that make queries faster.
//!
//! An index describes a *snapshot* of the map, and never changes. Edits that make steps dearer leave its costs as
//! lower bounds, and those that make steps cheaper are allowed for one by one. How the map has *drifted* from the
//! snapshot is a table like any other, so no answer depends on when the edits were made or what was asked between them.

mod build;
mod drift;
mod guidance;
pub(crate) mod labels;
mod landmarks;
mod pace;
mod shortcuts;
mod snapshot;

pub(crate) use build::build;
pub(crate) use drift::Drift;
pub(crate) use guidance::Guidance;
pub(crate) use pace::Pace;
pub(crate) use snapshot::Snapshot;

use crate::engines::Problem;
use crate::grid::Version;
use crate::profile::{Table, UnitMap};
use crate::{Algorithm, Result};
use labels::HubLabels;
use landmarks::Landmarks;

/// What [`Map::prepare`](crate::Map::prepare) may spend. Neither is a time, so the index is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IndexBudget {
    /// The most bytes that the index may hold. Building takes up to about three times as much.
    pub memory: usize,
    /// The most work for each kind of index tried, in steps of a nanosecond or less. `None` allows
    /// 2000 for each cell, and at least two billion.
    pub work: Option<u64>,
}

/// 384 MB, and a second or two of work for each million cells.
impl Default for IndexBudget {
    fn default() -> Self {
        Self { memory: 384 << 20, work: None }
    }
}

/// The index that a map has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IndexKind {
    /// Hub labels over the walls' corners, which answer without a search. They serve hexes, and
    /// squares with 4-way or 8-way moves, that do not wrap and have little terrain and few edges or portals.
    Labels,
    /// Costs from a few landmarks, which sharpen a search's estimate.
    Landmarks,
    /// None: it was never built, the budget was too small, or the moves have a step size or are chosen
    /// by a callback.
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

pub(crate) struct Index {
    snapshot: Snapshot,
    distances: Distances,
    /// With more gates than this, allowing for the shortcuts would take longer than the index saves.
    most_gates: usize,
    /// A version of a map that is known to equal the snapshot.
    pub unchanged_at: Option<Version>,
}

/// What an index knows of the costs between the cells of its snapshot.
#[expect(clippy::large_enum_variant, reason = "there is one for each map")]
enum Distances {
    Labels(HubLabels),
    Landmarks(Landmarks),
}

impl Index {
    pub fn kind(&self) -> IndexKind {
        if self.labels().is_some() { IndexKind::Labels } else { IndexKind::Landmarks }
    }

    #[inline]
    fn labels(&self) -> Option<&HubLabels> {
        if let Distances::Labels(labels) = &self.distances { Some(labels) } else { None }
    }

    /// How a map differs from the snapshot, if it does.
    #[inline]
    fn drift<'a>(&self, map: &UnitMap<'a>) -> Result<Option<&'a Drift>> {
        if self.unchanged_at == Some(map.grid.log.version) {
            return Ok(None);
        }
        Ok(Some(map.table::<Drift>()?).filter(|drift| !drift.is_empty()))
    }

    /// Whether a new index would answer markedly faster.
    pub fn is_stale(&self, map: &UnitMap) -> Result<bool> {
        let Some(drift) = self.drift(map)? else { return Ok(false) };
        let Some(shortcuts) = &drift.shortcuts else { return Ok(true) };
        let open_cells = map.grid.open_cells;
        if self.labels().is_none() {
            return Ok(drift.changed.count > open_cells / 16 || shortcuts.gates.len() > self.most_gates / 4);
        }
        // A path is about as long as the map is wide, so by now one in four has met a new wall.
        let [closed, opened] = self.snapshot.count_flips(map)?;
        Ok(4 * (closed + 4 * opened) > open_cells.isqrt() || !labels::suit(map, drift.changed.count - closed - opened))
    }
}

impl Table for Index {
    fn memory(&self) -> usize {
        self.snapshot.memory()
            + match &self.distances {
                Distances::Labels(labels) => labels.memory(),
                Distances::Landmarks(landmarks) => landmarks.memory(),
            }
    }
}

/// Whether a map was prepared with labels.
#[inline]
pub(crate) fn has_labels(map: &UnitMap) -> bool {
    map.prepared::<Index>().is_some_and(|index| index.labels().is_some())
}

/// Whether a map has an index that describes all of it as it is.
#[inline]
pub(crate) fn is_current(map: &UnitMap) -> Result<bool> {
    map.prepared::<Index>().map_or(Ok(false), |index| Ok(index.drift(map)?.is_none()))
}

/// The kind of the map's index, if the problem is one that it serves and the map has not drifted too far.
#[inline]
pub(crate) fn serving(problem: &Problem) -> Result<IndexKind> {
    let task = &problem.task;
    let is_automatic = task.algorithm == Algorithm::Auto && !task.exhaustive && !problem.names_heuristic;
    let index = problem.unit.map.and_then(|map| Some((map, map.prepared::<Index>()?)));
    let Some((map, index)) = index.filter(|_| is_automatic && problem.is_one_to_one()) else {
        return Ok(IndexKind::None);
    };
    Ok(if index.drift(map)?.is_none_or(|drift| drift.shortcuts.is_some()) { index.kind() } else { IndexKind::None })
}
