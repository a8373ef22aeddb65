//! The engine for walkers, which looks up the moves of each place in tiles that the map or world keeps.

mod graph;
mod guide;
mod tiles;

pub(super) use tiles::TilesInUse;

use super::{Decline, Problem, RaceTurns, SearchEngine, Slice, Stores, Task, Tuning};
use crate::geometry::SparseNodeIds;
use crate::scene::{UnitScene, WorldCache};
use crate::step::StepRules;
use crate::{Algorithm, Bounds, Engine, Result};
use graph::WalkerGraph;
use guide::WalkerGuide;

#[derive(Debug)]
pub(crate) struct Walking;

/// A drop leads one way, so a walker has no regions. It is the search from the goal that soon runs out on a roof.
const RACE: RaceTurns = RaceTurns { expansions: 128, least_share: 16, counts_pages: false };

impl Walking {
    /// Turns and rounds are counted from the start, but a plain search from the goal can still find it cut off.
    pub fn with_probe(tuning: Tuning, problem: &mut Problem) -> Tuning {
        let race = Self.accept(problem).ok().and_then(|plain| plain.race);
        Tuning { race, probe: race.and(Some(&Self)), ..tuning }
    }
}

impl SearchEngine for Walking {
    fn accept(&self, problem: &mut Problem) -> Result<Tuning, Decline> {
        let task = problem.task;
        Decline::unless(problem.unit.gait.is_some() && task.max_steps.is_none())?;
        Decline::unless(matches!(task.algorithm, Algorithm::Auto | Algorithm::AStar | Algorithm::Dijkstra))?;
        let is_free = task.algorithm == Algorithm::Auto && task.is_exact && !task.exhaustive;
        let race = (is_free && problem.can_begin_at_goals()).then_some(RACE);
        Ok(Tuning { race, ..Tuning::new(Engine::Grid, 0.25, 50) })
    }

    fn warm_up(&self, unit: &UnitScene) -> Result<()> {
        let (Some(gait), mut cache) = (unit.gait, WorldCache::default()) else { return Ok(()) };
        for brick in SparseNodeIds::large_bricks_in(unit.geometry.dimensions, unit.geometry.cells) {
            let mut rules = StepRules::new(unit, &mut cache, None);
            let mut rows = brick.overlap(unit.geometry.cells).into_iter().flat_map(Bounds::words);
            if rows.any(|(first, count)| rules.places_in_row(gait, first, count) != 0) {
                [false, true]
                    .into_iter()
                    .try_for_each(|backward| tiles::tile(&mut rules, brick, backward).map(drop))?;
            }
            unit.cancel.after(brick.count())?;
        }
        Ok(())
    }

    fn records_every_cell(&self, _: &Task) -> bool {
        true
    }

    fn begin(&self, unit: &UnitScene, _: &Task, stores: &mut Stores) -> Result<()> {
        stores.ids.use_sparse(unit.geometry.dimensions, true);
        stores.move_tiles.clear();
        stores.paged.clear(0)
    }

    fn advance(&self, rules: StepRules, task: &Task, stores: &mut Stores, slice: Slice) -> Result<bool> {
        let Stores { ids, paged, move_tiles, .. } = stores;
        move_tiles.follow(rules.unit)?;
        let graph = WalkerGraph { rules, backward: task.backward, ids: &mut ids.sparse, tiles: move_tiles };
        slice.run::<WalkerGuide, _>(graph, paged)
    }
}
