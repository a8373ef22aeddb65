//! Theta* (Nash, Daniel, Koenig and Felner): a neighbour is reached straight from the node's parent
//! where that line is clear and no dearer.

use super::GeneralGraph;
use crate::engines::Tracer;
use crate::movement::rounding;
use crate::search::{Entry, Guide, NO_ARRIVAL, NodeIds, Nodes, PagedStore, SearchLoop, cost_in};
use crate::step::{StepRules, inconsistent};
use crate::{Point, Result};

impl GeneralGraph<'_, '_> {
    #[inline(never)]
    pub(super) fn expand_at_any_angle(
        &mut self,
        entry: Entry,
        at: Point,
        search: &mut SearchLoop<PagedStore, impl Guide>,
    ) {
        let Self { rules, ids, .. } = self;
        let (parent, cheapest, move_set) = (search.store.parent(entry.node), rules.unit.cheapest, rules.move_set);
        let (from, before) = (ids.position(parent), cost_in(search.store.cost(parent)));
        rules.candidates_from(at, |rules, candidate| {
            let node = ids.node(candidate.to);
            let known = search.store.cost(node);
            let shortest_line =
                || move_set.line(Point::ZERO, move_set.lattice.distance(from, candidate.to)).fixed_cost_on(cheapest);
            let try_line = parent != entry.node && before < known && before + shortest_line() < known;
            if (try_line || entry.cost + candidate.step.fixed_cost_on(cheapest.min(1.0)) < known)
                && let Some(stepped) = rules.fixed_cost(candidate).map(|fixed_cost| entry.cost + fixed_cost)
            {
                let straight =
                    try_line.then(|| rules.segment(from, candidate.to)).flatten().map(|line| before + line.fixed_cost);
                match straight.filter(|&straight| straight <= stepped + rounding(stepped)) {
                    Some(straight) => search.offer_rarely(node, candidate.to, straight, (parent, from), NO_ARRIVAL),
                    None => search.offer_rarely(node, candidate.to, stepped, (entry.node, at), NO_ARRIVAL),
                }
            }
        });
    }
}

/// Builds the path, each part of which is a step or a line, whichever is cheaper.
pub(super) fn trace(rules: &mut StepRules, nodes: (&NodeIds, &dyn Nodes), end: u32, tracer: &mut Tracer) -> Result<()> {
    tracer.follow(rules, false, false, nodes, end)?;
    for &[from, to] in tracer.chain.array_windows() {
        let ways = [rules.step(from, to).map(|step| (1, step)), rules.segment(from, to).map(|line| (0, line))];
        let cheapest = ways.into_iter().flatten().min_by_key(|(_, price)| price.fixed_cost);
        let (steps, price) = rules.check().and_then(|()| cheapest.ok_or_else(inconsistent))?;
        tracer.builder.add(to, steps, price)?;
    }
    Ok(())
}
