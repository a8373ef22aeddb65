//! Shortening a chain of lines by dropping, moving and splitting its turns.
//!
//! Lines end at the centres of cells, so they often pass a corner most closely with a turn some way before it,
//! or with one on either side.

use super::{least_line, line_within, link};
use crate::geometry::Line;
use crate::movement::{Cost, MAX_COST, rounding};
use crate::scene::UnitScene;
use crate::step::StepRules;
use crate::{Bounds, Point, Result};

/// How many cells along each of its lines are tried for a turn that moves, and for one that splits.
const TRIED_TO_MOVE: usize = 9;
const TRIED_TO_SPLIT: usize = 3;

/// Finds two cells, which may be the same, to replace the middle one of three at no more than a cost.
type Improvement = fn(&mut StepRules, [Point; 3], Cost) -> Option<[Point; 2]>;

pub(super) fn tighten(rules: &mut StepRules, chain: &mut Vec<Point>) -> Result<()> {
    // Splitting is the slow part. Further passes were measured to gain under a ten-thousandth.
    [moved, split, moved].into_iter().try_for_each(|improve| pass(rules, chain, improve))
}

fn pass(rules: &mut StepRules, chain: &mut Vec<Point>, improve: Improvement) -> Result<()> {
    let mut place = 1;
    while let Some(&[from, turn, to]) = chain.get(place - 1..place + 2) {
        let cost = link(rules, [from, turn])?.1.fixed_cost + link(rules, [turn, to])?.1.fixed_cost;
        if line_within(rules, [from, to], cost).is_some() {
            chain.remove(place);
            continue;
        }
        chain.try_reserve(1)?;
        match improve(rules, [from, turn, to], cost - 1 - rounding(cost)) {
            Some([first, second]) if first == second => chain[place] = first,
            Some([first, second]) => {
                chain[place] = second;
                chain.insert(place, first);
                place += 1;
            }
            None => place += 1,
        }
    }
    Ok(())
}

/// The cells that touch a turn, and up to `most` along its line to `end`, ever further apart.
fn near(unit: &UnitScene, [turn, end]: [Point; 2], most: usize) -> impl Iterator<Item = Point> + use<> {
    let (around, cells) = (Bounds::at(turn).widened(Point::splat(1, unit.move_set.dimensions)), unit.geometry.cells);
    let along = (1u32..).zip(Line::new(unit.move_set.lattice, turn, end).filter(move |&cell| !around.contains(cell)));
    let along = along.filter(|(count, _)| *count == 3 || count.is_power_of_two()).map(|(_, cell)| cell);
    around.cells().chain(along.take(most)).filter(move |&cell| cell != end && cells.contains(cell))
}

fn moved(rules: &mut StepRules, [from, turn, to]: [Point; 3], mut most: Cost) -> Option<[Point; 2]> {
    let mut best = None;
    for (end, other) in [(from, to), (to, from)] {
        for cell in near(rules.unit, [turn, end], TRIED_TO_MOVE) {
            // The line that cuts the corner is the likely one to fail, and soonest from this end.
            if line_within(rules, [cell, other], most - least_line(rules, [cell, end])).is_some()
                && let Some(first) = line_within(rules, [from, cell], most)
                && let Some(second) = line_within(rules, [cell, to], most - first)
            {
                (best, most) = (Some([cell; 2]), first + second - 1);
            }
        }
    }
    best
}

fn split(rules: &mut StepRules, [from, turn, to]: [Point; 3], mut most: Cost) -> Option<[Point; 2]> {
    let (mut firsts, mut seconds) = (Candidate::list(rules, [turn, from]), Candidate::list(rules, [turn, to]));
    let mut best = None;
    for first in firsts.iter_mut().map_while(Option::as_mut) {
        for second in seconds.iter_mut().map_while(Option::as_mut) {
            let (cells, spare) = ([first.cell, second.cell], most - first.cost - second.cost);
            let between = if cells[0] == cells[1] { Some(0) } else { line_within(rules, cells, spare) };
            if let Some(between) = between.filter(|&between| between <= spare)
                && first.check(rules, [from, cells[0]]) + between + second.cost <= most
                && let total = first.cost + between + second.check(rules, [cells[1], to])
                && total <= most
            {
                (best, most) = (Some(cells), total - 1);
            }
        }
    }
    best
}

/// A cell near a turn, with the cost of its line to one of the turn's neighbours.
#[derive(Clone, Copy)]
struct Candidate {
    cell: Point,
    /// The least that it can be, until the line is checked.
    cost: Cost,
    is_checked: bool,
}

impl Candidate {
    fn list(rules: &mut StepRules, line: [Point; 2]) -> [Option<Self>; 27 + TRIED_TO_SPLIT] {
        let mut all = [None; _];
        let candidates = near(rules.unit, line, TRIED_TO_SPLIT).filter_map(|cell| {
            rules.terrain(cell).map(|_| Self { cell, cost: least_line(rules, [cell, line[1]]), is_checked: false })
        });
        all.iter_mut().zip(candidates).for_each(|(slot, candidate)| *slot = Some(candidate));
        all
    }

    fn check(&mut self, rules: &mut StepRules, ends: [Point; 2]) -> Cost {
        if !std::mem::replace(&mut self.is_checked, true) {
            self.cost = line_within(rules, ends, MAX_COST).unwrap_or(MAX_COST);
        }
        self.cost
    }
}
