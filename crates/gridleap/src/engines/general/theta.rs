//! Theta* (Nash, Daniel, Koenig and Felner): a neighbour is reached straight from the node's parent
//! where that line is clear and no dearer.

use super::GeneralGraph;
use crate::Point;
use crate::engines::theta::least_line;
use crate::movement::rounding;
use crate::search::{Entry, Guide, NO_ARRIVAL, Nodes, PagedStore, SearchLoop, cost_in};

impl GeneralGraph<'_, '_> {
    #[inline(never)]
    pub(super) fn expand_at_any_angle(
        &mut self,
        entry: Entry,
        at: Point,
        search: &mut SearchLoop<PagedStore, impl Guide>,
    ) {
        let Self { rules, ids, .. } = self;
        let (parent, cheapest) = (search.store.parent(entry.node), rules.unit.cheapest);
        let (from, before) = (ids.position(parent), cost_in(search.store.cost(parent)));
        rules.candidates_from(at, |rules, candidate| {
            let node = ids.node(candidate.to);
            let known = search.store.cost(node);
            let try_line =
                parent != entry.node && before < known && before + least_line(rules, [from, candidate.to]) < known;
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
