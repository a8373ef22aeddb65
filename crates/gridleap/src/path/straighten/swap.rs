//! Two legs in a row can be walked in the other order at the same cost, if the other two sides of their
//! parallelogram are clear. That saves a turn when either then continues its neighbour.

use crate::geometry::Lattice;
use crate::path::{EqualSteps, Leg, Path, Space};
use crate::profile::UnitMap;
use crate::step::StepRules;
use crate::{Bounds, Point};

/// About the nanoseconds that each part of the work takes.
const WORK_PER_LEG: i64 = 5;
const WORK_PER_SWAP: i64 = 14;
const WORK_PER_CELL: i64 = 2;
const WORK_PER_RULED_STEP: i64 = 16;

/// Makes each swap that saves a turn and that `can_swap` allows, until the budget runs out.
#[inline(always)]
fn swap_legs(
    all: &mut Vec<Leg>,
    space: Space,
    mut budget: i64,
    mut can_swap: impl FnMut(Point, [EqualSteps; 2], &mut i64) -> bool,
) {
    let (legs, lattice) = (&mut all[..], space.lattice);
    let step_into = |legs: &[Leg], leg: usize| space.step_of(legs[leg - 1].to, legs[leg]);
    // The legs up to `last` are done, and those from `next` on are still to come.
    let (mut last, mut next) = (0, 1);
    // The steps of the last three legs that are done.
    let mut steps = [Point::ZERO; 3];
    while budget > 0 {
        budget -= WORK_PER_LEG;
        let step_after = legs.get(next).map_or(Point::ZERO, |&leg| space.step_of(legs[last].to, leg));
        let (joins_before, joins_after) = (steps[2] == steps[0], steps[1] == step_after);
        if last >= 2 && (joins_before || joins_after) && steps[1] != Point::ZERO && steps[2] != Point::ZERO {
            let [from, first, second] = [legs[last - 2], legs[last - 1], legs[last]];
            if can_swap(from.to, [(steps[1], first.steps), (steps[2], second.steps)], &mut budget) {
                let corner = lattice.centre(from.to) + lattice.centre(second.to) - lattice.centre(first.to);
                last -= 1 + usize::from(joins_before);
                legs[last] =
                    Leg { to: lattice.cell(corner), steps: second.steps + if joins_before { from.steps } else { 0 } };
                if joins_after {
                    legs[next].steps += first.steps;
                } else {
                    next -= 1;
                    legs[next] = Leg { to: second.to, steps: first.steps };
                }
                steps = [2, 1, 0].map(|back| if last > back { step_into(legs, last - back) } else { Point::ZERO });
                continue;
            }
        }
        let Some(&leg) = legs.get(next) else { break };
        (last, next, steps) = (last + 1, next + 1, [steps[1], steps[2], step_after]);
        legs[last] = leg;
    }
    all.drain(last + 1..next);
}

/// For the built-in moves on a map of squares or voxels. Both orders must lie on even ground with no links near.
#[inline(never)]
pub(super) fn on_squares(map: &UnitMap, path: &mut Path, budget: i64) {
    let is_plain = map.irregular.is_none() && map.terrain.is_plain();
    swap_legs(
        &mut path.legs,
        Space { lattice: Lattice::Square, ..path.space },
        budget,
        |from, [first, second], budget| {
            if WORK_PER_CELL * i64::from(first.1 + second.1) > *budget {
                return false;
            }
            *budget -= WORK_PER_SWAP;
            let start = map.padded.index(from);
            if is_plain {
                return is_clear(map, start, [second, first], |_| true, budget);
            }
            let suits = |index: usize| !map.is_irregular(index) && map.terrain.cost(index) == map.terrain.cost(start);
            // A step through a portal or a seam begins at an irregular cell, so only touching cells are walked.
            map.fits.get(start)
                && suits(start)
                && [[first, second], [second, first]].into_iter().all(|runs| is_clear(map, start, runs, suits, budget))
        },
    );
}

/// Whether walls let two runs be walked from a place, and each cell that they land on suits.
#[inline(always)]
pub(in crate::path) fn is_clear(
    map: &UnitMap,
    mut index: usize,
    runs: [EqualSteps; 2],
    suits: impl Fn(usize) -> bool,
    budget: &mut i64,
) -> bool {
    let fits = |index: usize, offset: isize| map.fits.get(index.wrapping_add_signed(offset));
    for (step, count) in runs {
        if !suits(index) {
            return false;
        }
        let (offset, axes) = (map.padded.offset(step), step.axes());
        let flank = if step.x == 0 { step.y as isize * map.padded.row as isize } else { step.x as isize };
        for _ in 0..count {
            *budget -= WORK_PER_CELL * axes as i64;
            let passes = match axes {
                1 => true,
                2 => {
                    map.move_set.corners.allows_between(fits(index, flank).into(), fits(index, offset - flank).into())
                        != 0
                }
                _ => is_box_open(map, index, step),
            };
            if !(passes & fits(index, offset)) || !suits(index.wrapping_add_signed(offset)) {
                return false;
            }
            index = index.wrapping_add_signed(offset);
        }
    }
    true
}

/// Every corner rule allows a step through a voxel's corner if the whole box that it spans is open.
#[inline(never)]
fn is_box_open(map: &UnitMap, index: usize, step: Point) -> bool {
    Bounds::new(Point::ZERO, step).cells().all(|cell| map.fits.get(index.wrapping_add_signed(map.padded.offset(cell))))
}

/// For any moves. The other order must be legal, and in both orders all steps of a run have the same price.
#[inline(never)]
pub(super) fn by_rules(rules: &mut StepRules, path: &mut Path, budget: i64) {
    // A step that has more than its move and terrain to go by takes longer to price.
    let (lattice, work) =
        (path.space.lattice, WORK_PER_RULED_STEP * if rules.prices_by_move_and_terrain() { 1 } else { 3 });
    swap_legs(&mut path.legs, path.space, budget, |from, runs, budget| {
        let mut prices = [None; 2];
        [[1, 0], [0, 1]].into_iter().all(|order| {
            let mut at = from;
            order.into_iter().flat_map(|run| std::iter::repeat_n(run, runs[run].1 as usize)).all(|run| {
                *budget -= work;
                let to = lattice.after(at, runs[run].0);
                let is_on_map = *budget > 0 && rules.geometry.cells.contains(rules.geometry.cell(to));
                let price = is_on_map.then(|| rules.step(std::mem::replace(&mut at, to), to)).flatten();
                price.is_some_and(|price| price == *prices[run].get_or_insert(price))
            })
        })
    });
}
