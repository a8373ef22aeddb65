//! Theta* (Nash, Daniel, Koenig and Felner): a neighbour is reached straight from the node's parent
//! where that line is clear and no dearer.

use super::General;
use crate::Point;
use crate::moves::rounding;
use crate::search::{Entry, Guide, NO_ARRIVAL, Nodes, Paged, Search, unsealed};

impl General<'_> {
    #[inline(never)]
    pub(super) fn expand_at_any_angle(&mut self, entry: Entry, at: Point, search: &mut Search<Paged, impl Guide>) {
        let Self { walker, numbers, .. } = self;
        let (parent, cheapest, rules) = (search.store.parent(entry.node), walker.view.cheapest(), walker.rules);
        let (from, before) = (numbers.position(parent), unsealed(search.store.cost(parent)));
        walker.ways_from(at, |walker, way| {
            let node = numbers.node(search.store, way.to, 0);
            let known = search.store.cost(node);
            let shortest_line = || rules.line(Point::ZERO, rules.lattice.distance(from, way.to)).units_on(cheapest);
            let try_line = parent != entry.node && before < known && before + shortest_line() < known;
            if (try_line || entry.cost + way.step.units_on(cheapest.min(1.0)) < known)
                && let Some(stepped) = walker.units(way).map(|units| entry.cost + units)
            {
                let straight = try_line.then(|| walker.segment(from, way.to)).flatten().map(|line| before + line.units);
                match straight.filter(|&straight| straight <= stepped + rounding(stepped)) {
                    Some(straight) => search.offer_rarely(node, way.to, straight, (parent, from), NO_ARRIVAL),
                    None => search.offer_rarely(node, way.to, stepped, (entry.node, at), NO_ARRIVAL),
                }
            }
        });
    }
}
