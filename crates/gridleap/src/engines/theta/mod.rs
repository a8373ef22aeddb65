//! What the two searches at any angle share: trying a line, and making a path of a chain of lines.

mod tighten;

use super::Tracer;
use crate::movement::Cost;
use crate::search::{NodeIds, Nodes};
use crate::step::{Price, StepRules, inconsistent};
use crate::{Point, Result};

/// The least that a line between two positions can cost, unless it keeps to a few cheap cells.
#[inline]
pub(super) fn least_line(rules: &StepRules, [from, to]: [Point; 2]) -> Cost {
    let length = rules.move_set.lattice.distance(from, to);
    let terrain = rules.unit.map.map_or(rules.unit.cheapest, |map| map.terrain.ground);
    rules.move_set.line(Point::ZERO, length).fixed_cost_on(terrain)
}

/// The cost of a line that is clear and costs no more than `most`.
#[inline]
pub(super) fn line_within(rules: &mut StepRules, ends @ [from, to]: [Point; 2], most: Cost) -> Option<Cost> {
    (from != to && least_line(rules, ends) <= most).then_some(())?;
    rules.segment(from, to).map(|line| line.fixed_cost).filter(|&cost| cost <= most)
}

/// Builds the path, each part of which is a step or a line.
pub(super) fn trace(rules: &mut StepRules, nodes: (&NodeIds, &dyn Nodes), end: u32, tracer: &mut Tracer) -> Result<()> {
    tracer.follow(rules, false, false, nodes, end)?;
    tighten::tighten(rules, &mut tracer.chain)?;
    for &ends in tracer.chain.array_windows() {
        let (steps, price) = link(rules, ends)?;
        tracer.builder.add(ends[1], steps, price)?;
    }
    Ok(())
}

/// The cheaper of the step and the line from one position of a chain to the next, with its count of steps.
fn link(rules: &mut StepRules, [from, to]: [Point; 2]) -> Result<(u32, Price)> {
    let ways = [rules.step(from, to).map(|step| (1, step)), rules.segment(from, to).map(|line| (0, line))];
    let cheapest = ways.into_iter().flatten().min_by_key(|(_, price)| price.fixed_cost);
    rules.check().and_then(|()| cheapest.ok_or_else(inconsistent))
}
