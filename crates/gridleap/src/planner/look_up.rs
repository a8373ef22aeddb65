//! The commonest query on a prepared map, which hub labels answer in less time than planning it would take.

use super::Call;
use crate::step::StepRules;
use crate::{Engine, Outcome, Query, Result, Status, index, path};

/// The outcome that a [`Job`](super::Job) would give, if the query has no options and the labels have its path.
#[inline]
pub(crate) fn look_up(call: &mut Call) -> Result<Option<Outcome>> {
    match call.unit.map {
        Some(map) if index::has_labels(map) && index::is_current(map)? => from_labels(call),
        _ => Ok(None),
    }
}

fn from_labels(&mut Call { unit, query, settings, ref mut workspace }: &mut Call) -> Result<Option<Outcome>> {
    let (start, &[goal]) = (query.start, query.goals()) else { return Ok(None) };
    let has_callbacks = unit.callbacks.step_rule.is_some() || unit.callbacks.heuristic.is_some();
    let is_on_map = unit.geometry.cells.contains(start) && unit.geometry.cells.contains(goal);
    if has_callbacks || !is_on_map || settings.switched_off.contains(&true) || *query != Query::new(start, goal) {
        return Ok(None);
    }
    unit.reset(&mut workspace.cache);
    let (rules, builder) = (&mut StepRules::new(unit, &mut workspace.cache, None), &mut workspace.tracer.builder);
    if workspace.guidance.trace(rules, [start, goal], builder)?.is_none() {
        return Ok(None);
    }
    let mut path = builder.finish(unit)?;
    path::straighten(rules, &mut path, 0)?;
    workspace.engine = Some("labels");
    Ok(Some(Outcome {
        status: Status::Found,
        path: Some(path),
        partial: None,
        goal: Some(goal),
        rounds: None,
        reason: None,
        shortest: true,
        expanded: 0,
        engine: Engine::Index,
    }))
}
