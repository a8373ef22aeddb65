//! Theta* (Nash, Daniel, Koenig and Felner): a neighbour is reached straight from the node's parent
//! where that line is clear and no dearer.

use super::General;
use crate::Point;
use crate::movement::rounding;
use crate::search::{Entry, Guide, NO_ARRIVAL, Nodes, PagedStore, Search, unsealed};

impl General<'_> {
    #[inline(never)]
    pub(super) fn expand_at_any_angle(&mut self, entry: Entry, at: Point, search: &mut Search<PagedStore, impl Guide>) {
        let Self { rules, numbers, .. } = self;
        let (parent, cheapest, move_set) = (search.store.parent(entry.node), rules.view.cheapest(), rules.move_set);
        let (from, before) = (numbers.position(parent), unsealed(search.store.cost(parent)));
        rules.candidates_from(at, |rules, candidate| {
            let node = numbers.node(search.store, candidate.to, 0);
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
