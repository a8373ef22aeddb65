//! The engine that steps from cell to cell, by table look-ups on the bits around each.

mod cells;
mod graph;
mod tables;
mod uneven;

use super::{Decline, Problem, RaceTurns, SearchEngine, Slice, Stores, Task, Tuning};
use crate::movement::MoveSet;
use crate::scene::UnitScene;
use crate::search::{OctileGuide, PlanarGuide};
use crate::step::StepRules;
use crate::{Algorithm, Engine, Result};
use cells::{MapCells, WorldCells};
use graph::StencilGraph;
pub(crate) use tables::Stencil;
pub(crate) use uneven::Uneven;

#[derive(Debug)]
pub(crate) struct Stencils;

/// Measured on voxels and terrain: an eighth of the work on the unlikely side did best.
const RACE: RaceTurns = RaceTurns { expansions: 64, least_share: 8, counts_pages: true };

impl Stencils {
    /// Whether these moves fit a stencil.
    pub fn serve(move_set: &MoveSet) -> bool {
        !Stencil::of(move_set).is_empty()
    }
}

impl SearchEngine for Stencils {
    fn accept(&self, problem: &mut Problem) -> Result<Tuning, Decline> {
        let (unit, task, move_set) = (problem.unit, &problem.task, problem.unit.move_set);
        Decline::unless(
            !matches!(task.algorithm, Algorithm::JumpPoint | Algorithm::ThetaStar) && task.max_steps.is_none(),
        )?;
        Decline::unless(Self::serve(move_set) && (unit.map.is_some() || unit.body.is_one_cell()))?;
        Decline::unless(move_set.dimensions == 3 || unit.map.is_none_or(|map| map.padded.suits_flat_moves()))?;
        Decline::unless(!task.backward || task.prunes(unit))?;
        // Only the general engine refuses the costs that a search which ignores them meets on its way.
        let may_meet_costs = unit.reader.is_some_and(|reader| !reader.is_tiled()) || unit.callbacks.step_rule.is_some();
        Decline::unless(task.follows_cost() || !may_meet_costs)?;
        // Custom moves, and diagonals that cost less than straight steps, may need to pass a blocked
        // start again, which the map's bits forbid.
        let cheap_diagonals = matches!(move_set.neighbour_costs, Some([Some(one), Some(two), _]) if two < one);
        Decline::unless(problem.sources_fit || move_set.is_standard() && !cheap_diagonals)?;

        // Cells that a run passes are not expansions, so in an endless world it could outrun the limit on them.
        let runs = task.algorithm == Algorithm::Auto && task.prunes(unit) && !unit.is_unbounded;
        let run_ahead_steps = match problem.goals {
            _ if !runs => 0.0,
            None => 32.0,
            // Among voxels, a little further ahead is a great many more cells.
            Some(_) if move_set.dimensions == 3 => 1.0,
            Some(_) => 4.0,
        };
        let is_lopsided = unit.map.is_some() && move_set.dimensions == 3 || unit.has_terrain();
        let race = (runs && is_lopsided && problem.can_be_reversed()).then_some(RACE);
        Ok(Tuning { run_ahead_steps, race, ..Tuning::new(Engine::Grid, 0.25, 60) })
    }

    fn warm_up(&self, unit: &UnitScene) -> Result<()> {
        Stencil::of(unit.move_set);
        unit.map.map_or(Ok(()), |map| Uneven::of(map).map(drop))
    }

    fn records_every_cell(&self, _: &Task) -> bool {
        true
    }

    fn begin(&self, unit: &UnitScene, _: &Task, stores: &mut Stores) -> Result<()> {
        match unit.map {
            Some(map) if Stencil::of(unit.move_set)[0].rows == 5 => stores.ids.use_padded(map.padded),
            Some(map) => stores.ids.use_dense(map.padded),
            None => stores.ids.use_sparse(unit.geometry.dimensions, true),
        }
        stores.paged.clear(stores.ids.len())
    }

    fn advance(&self, rules: StepRules, task: &Task, stores: &mut Stores, slice: Slice) -> Result<bool> {
        let (unit, rows, paged) = (rules.unit, Stencil::of(rules.move_set)[0].rows, &mut stores.paged);
        let Some(map) = unit.map else {
            let StepRules { cache, start, .. } = rules;
            let rules = StepRules::new(unit, cache, start);
            let is_over = match rows {
                3 => {
                    slice.run::<OctileGuide<2>, _>(StencilGraph::new(WorldCells::<3>::new(&rules), rules, task), paged)
                }
                5 => slice.run_dynamically(StencilGraph::new(WorldCells::<5>::new(&rules), rules, task), paged),
                _ => slice.run_dynamically(StencilGraph::new(WorldCells::<9>::new(&rules), rules, task), paged),
            }?;
            // Tracing may read more of the world, so it needs a copy of the numbers that the cache gave.
            return if is_over { stores.ids.sparse.copy_from(&cache.ids).map(|()| true) } else { Ok(false) };
        };
        match (rows, map.padded.is_narrow()) {
            (5, _) => {
                slice.run::<PlanarGuide, _>(StencilGraph::new(MapCells::<5, false>::new(map)?, rules, task), paged)
            }
            (3, false) => {
                let graph = StencilGraph::new(MapCells::<3, false>::new(map)?, rules, task);
                match slice.plain_guide::<PlanarGuide>(&graph) {
                    Some(_) => slice.run_indexed::<PlanarGuide, _>(graph, paged),
                    None => slice.run_indexed::<OctileGuide<2>, _>(graph, paged),
                }
            }
            (_, false) => {
                slice.run::<OctileGuide<3>, _>(StencilGraph::new(MapCells::<9, false>::new(map)?, rules, task), paged)
            }
            (3, true) => slice.run_dynamically(StencilGraph::new(MapCells::<3, true>::new(map)?, rules, task), paged),
            (_, true) => slice.run_dynamically(StencilGraph::new(MapCells::<9, true>::new(map)?, rules, task), paged),
        }
    }
}
