//! Taking needless turns out of a path, at no change in its cost.

mod stairs;
mod swap;

pub(super) use swap::is_clear;

use super::{Actions, Path};
use crate::Result;
use crate::geometry::Lattice;
use crate::step::StepRules;

/// The nanoseconds of work that are enough for a path across a small map, however quickly it was found.
const LEAST_BUDGET: i64 = 100;
/// On a longer path that would straighten only the first few legs, and slow a lookup by a seventh.
const LONGEST_SMALL_PATH: f64 = 64.0;
/// The rest of the budget is the search's work divided by this, which keeps the whole under a tenth.
const SEARCH_WORK_PER_BUDGET: u64 = 16;

/// Straightens a path of steps from its start on, for as long as a share of the `search_work` lasts.
/// Work is counted rather than timed, so the result is the same everywhere.
#[inline]
pub(crate) fn straighten(rules: &mut StepRules, path: &mut Path, search_work: u64) -> Result<()> {
    let least = if path.length <= LONGEST_SMALL_PATH { LEAST_BUDGET } else { 0 };
    let (unit, budget) = (rules.unit, least + (search_work / SEARCH_WORK_PER_BUDGET) as i64);
    if path.legs.len() < 4 || budget == 0 {
        return Ok(());
    }
    let is_on_squares = unit.move_set.is_standard() && path.space.lattice == Lattice::Square;
    match unit.map.filter(|_| is_on_squares && unit.overlay.is_none() && unit.callbacks.step_rule.is_none()) {
        Some(map) => {
            let has_stairs = unit.move_set.lists[0].len() == 4 && map.irregular.is_none();
            let budget = if has_stairs { stairs::flatten(map, &mut path.legs, budget) } else { budget };
            // A staircase that crosses other terrain may still have legs to swap.
            if !has_stairs || !map.terrain.is_plain() {
                swap::on_squares(map, path, budget);
            }
        }
        None => {
            let legs = path.legs.len();
            swap::by_rules(rules, path, budget);
            if path.legs.len() < legs && !path.actions.0.is_empty() {
                rename_actions(rules, path)?;
            }
        }
    }
    rules.check()
}

/// Finds the actions anew, after steps have changed places.
fn rename_actions(rules: &mut StepRules, path: &mut Path) -> Result<()> {
    let mut actions = Actions::default();
    for (step, (from, to)) in path.walk().zip(path.walk().skip(1)).enumerate() {
        actions.note(step, 1, rules.step_taken(from, to).unwrap_or_default().action)?;
    }
    path.actions = actions;
    Ok(())
}
