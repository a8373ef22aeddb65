//! Where the fast engines' tables do not hold, they ask the walker.

use crate::Point;
use crate::scene::{Walker, Way};
use crate::search::{Entry, Guide, Search, Store};

/// Offers the legal steps at a cell of a map. `arrival` gives the note for a way, or `None` to leave it out.
#[inline(never)]
pub(super) fn expand_irregular<S: Store>(
    walker: &mut Walker,
    (entry, at): (Entry, Point),
    backward: bool,
    search: &mut Search<S, impl Guide>,
    node: impl Fn(Point) -> u32,
    arrival: impl Fn(Way) -> Option<u8>,
) {
    let visit = |walker: &mut Walker, way: Way| {
        let other = if backward { way.from } else { way.to };
        if let Some(arrival) = arrival(way)
            && entry.cost < search.store.cost(node(other))
            && let Some(units) = walker.units(way)
        {
            search.offer_rarely(node(other), other, entry.cost + units, (entry.node, at), arrival);
        }
    };
    if backward { walker.ways_into(at, visit) } else { walker.ways_from(at, visit) }
}
