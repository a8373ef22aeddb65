//! Choosing the kind of index, and building it.

use super::{Distances, Drift, Index, IndexBudget, Pace, Snapshot, labels, landmarks};
use crate::movement::Cost;
use crate::scene::UnitScene;
use crate::{Error, Result, Spread};

/// Works out a range or a field, and visits the place and cost of each cell in it.
pub(crate) type Flood = dyn FnMut(&UnitScene, &Spread, &mut dyn FnMut(usize, Cost)) -> Result<()> + Send;

/// What each kind of index may spend.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub memory: usize,
    pub work: u64,
}

/// Why an index was not finished.
pub(super) enum Unfinished {
    /// It does not suit the map, or does not fit the budget.
    GaveUp,
    Failed(Error),
}

impl From<Error> for Unfinished {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl Unfinished {
    pub fn unless(may_go_on: bool) -> Result<(), Self> {
        if may_go_on { Ok(()) } else { Err(Self::GaveUp) }
    }
}

/// The best index for a snapshot that fits the budget, and whether it describes all of the snapshot.
pub(crate) async fn build(
    snapshot: Snapshot,
    budget: IndexBudget,
    flood: &mut Flood,
    pace: &Pace,
) -> Result<Option<(Index, bool)>> {
    let index = match with_labels(&snapshot, budget, pace).await {
        Err(Unfinished::GaveUp) => with_landmarks(snapshot, budget, flood, pace).await.map(|index| (index, true)),
        index => index,
    };
    match index {
        Ok(index) => Ok(Some(index)),
        Err(Unfinished::GaveUp) => Ok(None),
        Err(Unfinished::Failed(error)) => Err(error),
    }
}

/// Labels know only the walls. To them, any terrain, edges and portals are drift from the start.
async fn with_labels(snapshot: &Snapshot, budget: IndexBudget, pace: &Pace) -> Result<(Index, bool), Unfinished> {
    let (walls, is_whole) = snapshot.during(pace, |unit, map| {
        Unfinished::unless(map.geometry.dimensions == 2 && !map.geometry.wraps())?;
        let walls = Snapshot::of_walls(map)?;
        let features = Drift::measure(unit, &walls, labels::MOST_GATES_AT_FIRST)?;
        Unfinished::unless(features.shortcuts.is_some() && labels::suit(map, features.changed.count))?;
        Ok::<_, Unfinished>((walls, features.is_empty()))
    })?;
    pace.after(walls.grid.padded.len as u64).await;
    let labels = labels::build(&walls, allowance(&walls, budget)?, pace).await?;
    let most_gates = labels.most_gates();
    Ok((Index { snapshot: walls, distances: Distances::Labels(labels), most_gates, unchanged_at: None }, is_whole))
}

async fn with_landmarks(
    snapshot: Snapshot,
    budget: IndexBudget,
    flood: &mut Flood,
    pace: &Pace,
) -> Result<Index, Unfinished> {
    let landmarks = landmarks::build(&snapshot, allowance(&snapshot, budget)?, flood, pace).await?;
    // A search takes time in proportion to the map, and a gate as long as a few hundred cells.
    let most_gates = (snapshot.grid.open_cells / 200).clamp(32, 256);
    let (snapshot, distances) = (snapshot.without_tables(), Distances::Landmarks(landmarks));
    Ok(Index { snapshot, distances, most_gates, unchanged_at: None })
}

/// What is left of a budget once the index holds its snapshot.
fn allowance(snapshot: &Snapshot, budget: IndexBudget) -> Result<Allowance, Unfinished> {
    let memory = budget.memory.checked_sub(snapshot.read(|_, _| Ok(snapshot.memory()))?).ok_or(Unfinished::GaveUp)?;
    Ok(Allowance { memory, work: budget.work.unwrap_or(2000 * snapshot.grid.padded.len.max(1_000_000) as u64) })
}
