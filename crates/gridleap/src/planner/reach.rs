//! Ranges and fields for a unit that need only come within reach.

use super::Workspace;
use super::goals::check_reach;
use crate::memory::TryGrow;
use crate::scene::UnitScene;
use crate::search::{GoalTest, Goals, Store};
use crate::sort::sort;
use crate::step::StepRules;
use crate::{Bounds, CellSet, Point, Result, Spread};

/// Readies goals that stand for a spread's reach alone.
fn measure(unit: &UnitScene, spread: &Spread, workspace: &mut Workspace) -> Result<()> {
    workspace.side.goals.reset(unit.geometry, spread.within, unit.body)?;
    workspace.side.goals.needs_sight = spread.in_sight;
    workspace.goal_caches.reset(unit);
    Ok(())
}

/// Visits each cell that may be in reach of a cell.
fn for_each_near(
    goals: &Goals,
    unit: &UnitScene,
    cell: Point,
    mut visit: impl FnMut(Point) -> Result<()>,
) -> Result<()> {
    goals.cells_in_reach(cell).try_for_each(|area: Bounds| {
        unit.cancel.after(10 * area.count())?;
        area.cells().try_for_each(&mut visit)
    })
}

/// Makes every position from which a goal of a field is in reach one of its sources.
pub(super) fn add_sources_in_reach(unit: &UnitScene, spread: &Spread, workspace: &mut Workspace) -> Result<()> {
    measure(unit, spread, workspace)?;
    let Workspace { side, cache, goal_caches, .. } = workspace;
    let (goals, sources, mut rules) = (&side.goals, &mut side.sources, StepRules::new(unit, cache, None));
    let (mut test, mut added) = (GoalTest { unit, goals, start: None, caches: goal_caches }, CellSet::new());
    for &goal in &spread.cells {
        for_each_near(goals, unit, goal, |at| {
            let is_source =
                !added.contains(at) && goals.reaches(at, goal) && rules.fits(at).is_some() && test.accepts(at, goal);
            sources.try_extend((is_source && added.add(at)).then_some(at))
        })?;
    }
    rules.check().and(test.check())
}

/// After the flood of a range that has a reach: each cell in reach, with the cheapest node from which it is.
pub(crate) fn targets_in_reach(
    unit: &UnitScene,
    spread: &Spread,
    workspace: &mut Workspace,
) -> Result<Option<Vec<(Point, u32)>>> {
    if spread.backward || check_reach(unit, spread.within, spread.in_sight, true)? == 0.0 {
        return Ok(None);
    }
    measure(unit, spread, workspace)?;
    let Workspace { side, goal_caches, .. } = workspace;
    let (goals, mut reached, mut result) = (&side.goals, Vec::new(), Ok(()));
    side.stores.paged.for_each(|node, cost| {
        if let Err(error) = reached.try_push((cost, side.stores.ids.position(node), node)) {
            result = Err(error);
        }
    });
    result?;
    sort(&mut reached);
    let mut test = GoalTest { unit, goals, start: Some(spread.cells[0]), caches: goal_caches };
    let (mut targets, mut added) = (Vec::new(), CellSet::new());
    for (_, at, node) in reached {
        for_each_near(goals, unit, unit.geometry.cell(at), |cell| {
            let target = cell * unit.geometry.subdivisions;
            let is_target = !added.contains(cell) && goals.reaches(at, target) && test.accepts(at, target);
            targets.try_extend((is_target && added.add(cell)).then_some((cell, node)))
        })?;
    }
    sort(&mut targets);
    test.check().map(|()| Some(targets))
}
