//! Moving a path off the obstacles that it did not know of, at no change in its cost.
//!
//! The steps of two legs in a row can be taken in any order, so the path can go anywhere in their parallelogram.

use super::straighten::is_clear;
use super::{EqualSteps, Leg, PathBuilder, push};
use crate::geometry::Lattice;
use crate::memory::TryGrow;
use crate::step::StepRules;
use crate::{Point, Result};

/// A parallelogram is given up after this many tries for each step through it. A search follows, which costs far more.
const TRIES_PER_STEP: u32 = 8;

/// The memory that mending reuses.
#[derive(Debug, Default)]
pub(super) struct Mender {
    old: Vec<Leg>,
    /// For each step of the second run, the steps of the first that come before it.
    before: Vec<u32>,
}

impl PathBuilder {
    /// Makes a path that was built for plain ground keep to that, and tells whether it could.
    pub fn mend(&mut self, rules: &mut StepRules) -> Result<bool> {
        let (space, lattice) = (self.space, self.space.lattice);
        let Self { legs, mender: Mender { old, before }, .. } = self;
        std::mem::swap(legs, old);
        legs.clear();
        legs.try_push(old[0])?;
        let run = |from: &Leg, leg: &Leg| (space.step_of(from.to, *leg), leg.steps);
        let mut rest = &old[..];
        while let [from, leg, after @ ..] = rest {
            rest = &rest[1..];
            if is_plain(rules, from.to, run(from, leg)) {
                push(legs, lattice, *leg)?;
                continue;
            }
            let with_last =
                legs.last_chunk().map(|[from_last, last]| (from_last.to, [run(from_last, last), run(from, leg)]));
            let with_next = after.first().map(|next| (from.to, [run(from, leg), run(leg, next)]));
            let (start, runs) = match (with_last, with_next) {
                (Some(pair), _) if reorder(rules, pair, before)? => {
                    legs.pop();
                    pair
                }
                (_, Some(pair)) if reorder(rules, pair, before)? => {
                    rest = &rest[1..];
                    pair
                }
                _ => return Ok(false),
            };
            let (mut at, mut done) = (lattice.centre(start), 0);
            for (number, &before) in (0..).zip(&*before) {
                for (step, steps) in [(runs[0].0, before - done), (runs[1].0, u32::from(number < runs[1].1))] {
                    at = at + step * steps as i32;
                    if steps > 0 {
                        push(legs, lattice, Leg { to: lattice.cell(at), steps })?;
                    }
                }
                done = before;
            }
        }
        Ok(true)
    }
}

/// Looks for an order in which the steps of two runs from a cell are all plain, with those of the first as early as can
/// be. It goes depth first, and what it has backed out of is never tried again.
fn reorder(
    rules: &mut StepRules,
    (start, [first, second]): (Point, [EqualSteps; 2]),
    before: &mut Vec<u32>,
) -> Result<bool> {
    let lattice = rules.move_set.lattice;
    let cell = |i: u32, j: usize| lattice.after(start, first.0 * i as i32 + second.0 * j as i32);
    before.clear();
    before.try_resize(second.1 as usize + 1, first.1)?;
    // The steps taken of each run.
    let (mut i, mut j) = (0, 0);
    for _ in 0..TRIES_PER_STEP * (first.1 + second.1) {
        if i < before[j] && is_plain(rules, cell(i, j), (first.0, 1)) {
            i += 1;
            continue;
        }
        before[j] = i;
        if j == second.1 as usize {
            return Ok(i == first.1);
        }
        if i <= before[j + 1] && is_plain(rules, cell(i, j), (second.0, 1)) {
            j += 1;
            continue;
        }
        // Back to the latest step of the first run, which is undone.
        let Some(earlier) = i.checked_sub(1) else { break };
        while j > 0 && before[j - 1] == i {
            (before[j], j) = (earlier, j - 1);
        }
        (before[j], i) = (earlier, earlier);
    }
    Ok(false)
}

/// Whether each step of a run from a cell is legal, and costs what it would on plain ground in both directions.
#[inline]
fn is_plain(rules: &mut StepRules, from: Point, run @ (step, count): EqualSteps) -> bool {
    let (map, lattice) = (rules.unit.expect_map(), rules.move_set.lattice);
    let (start, runs) = (map.padded.index(from), [run, (step, 0)]);
    if lattice == Lattice::Square && map.irregular.is_none() && map.terrain.is_plain() {
        return is_clear(map, start, runs, |_| true, &mut 0);
    }
    let is_even = |index: usize| map.terrain.cost(index) == 1.0;
    if lattice == Lattice::Square
        && is_clear(map, start, runs, |index| is_even(index) && !map.is_irregular(index), &mut 0)
    {
        return true;
    }
    let cell = |steps: u32| lattice.after(from, step * steps as i32);
    (0..count).all(|done| {
        let (from, to) = (cell(done), cell(done + 1));
        let step = rules.moves_at(from).iter().find(|step| step.delta == to - from);
        step.and_then(|step| rules.fixed_cost(rules.candidate(from, step)?)).is_some()
            && [from, to].into_iter().all(|cell| is_even(map.padded.index(cell)))
    })
}
