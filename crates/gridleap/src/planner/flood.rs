//! Ranges and the costs to landmarks: the search loop with no goal, forwards or backwards.

use super::limits::{Limits, cost_limit, expansion_limit};
use super::run::{Ending, Run};
use super::{Method, Settings, Workspace};
use crate::engines::{Problem, Task, Tuning};
use crate::memory::TryGrow;
use crate::movement::{Cost, MAX_COST, Metric};
use crate::profile::Body;
use crate::scene::UnitScene;
use crate::step::{Meter, StepRules};
use crate::{Algorithm, Error, ErrorKind, Point, Reason, Result, Spread};

/// Leaves all that a spread reaches in the workspace's paged store.
pub(crate) fn flood(unit: &UnitScene, spread: &Spread, settings: &Settings, workspace: &mut Workspace) -> Result<()> {
    let (max_cost, max_expansions) = (cost_limit(unit, spread.max_cost)?, expansion_limit(unit, spread.max_expansions));
    let start = (!spread.backward).then(|| spread.cells[0]);
    unit.reset(&mut workspace.cache);
    let (side, mut rules) = (&mut *workspace.side, StepRules::new(unit, &mut workspace.cache, start));
    let mut sources_fit = true;
    side.sources.clear();
    for &cell in &spread.cells {
        let position = unit.geometry.position(if spread.backward { "the goal" } else { "the start" }, cell)?;
        let fits = rules.fits(cell).is_some();
        if fits || !spread.backward {
            side.sources.try_push(position)?;
            sources_fit &= fits;
        }
    }
    rules.check()?;
    side.goals.reset(unit.geometry, 0.0, Body::ONE_CELL)?;
    side.estimator.set_estimate(unit, (Point::ZERO, &side.goals), &Metric::ZERO, false)?;
    let task = Task {
        algorithm: Algorithm::Auto,
        start,
        backward: spread.backward,
        is_exact: true,
        exhaustive: false,
        max_steps: None,
        meter: Meter::new(&spread.states, unit, start.unwrap_or_default())?,
        fewest_turns: false,
        keeps_ties: false,
        needs_every_cell: false,
        uses_landmarks: false,
        vectors: settings.vectors,
    };
    let choose = |workspace: &mut Workspace, max_cost: Cost| {
        let ends = &mut workspace.side.ends;
        let mut problem = Problem {
            unit,
            task,
            goals: None,
            sources_fit,
            names_heuristic: false,
            may_look_up: false,
            max_cost,
            ends,
        };
        match super::choose(&mut problem, settings)? {
            // With no estimate, a step always leaves a bucket that is one step wide.
            (name, Method::Search(engine, tuning)) => {
                Result::<_>::Ok((name, (engine, Tuning { bucket_steps: 1.0, ..tuning })))
            }
            (_, Method::LookUp) => unreachable!("labels accept only a problem with a goal"),
        }
    };
    let run = |workspace: &mut Workspace, (name, method), max_cost: Cost| {
        workspace.engine = Some(name);
        let mut run =
            Run::begin(method, task, Limits { max_cost, max_total: Cost::MAX, max_expansions }, unit, workspace)?;
        if let (Some(map), MAX_COST) = (unit.map, max_cost) {
            let stores = &mut workspace.side.stores;
            stores.paged.expect(stores.ids.len().min(map.grid.open_cells / 2 * 3));
        }
        run.advance(unit, workspace, u64::MAX, None)?;
        let ending = run.ending(unit)?;
        if ending == Ending::Cut(Reason::Expansions) {
            let message = format!("the field needs more than {max_expansions} expansions; limit its cost");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        run.engine.gather(unit, &task, &mut workspace.side.stores, max_cost).map(|()| ending)
    };
    let chosen = choose(workspace, max_cost)?;
    if run(workspace, chosen, max_cost)? == Ending::Exhausted && max_cost < MAX_COST {
        // A small limit that does not bind must not change the engine, whose choice among equal paths may differ.
        let unlimited = choose(workspace, MAX_COST)?;
        if unlimited.0 != chosen.0 {
            run(workspace, unlimited, max_cost)?;
        }
    }
    Ok(())
}
