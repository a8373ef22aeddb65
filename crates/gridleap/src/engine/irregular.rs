//! Where the fast engines' tables do not hold, they ask the walker.

use crate::Point;
use crate::moves::Cost;
use crate::scene::{Walker, Way};
use crate::search::{Entry, Guide, Search, Store};

/// Offers the legal steps at a position. `arrival` gives the note for a way, or `None` to leave it out.
/// `units` prices a way, and is asked last because it may call the user's rule.
#[inline(never)]
pub(super) fn expand_irregular<'a, S: Store>(
    walker: &mut Walker<'a>,
    (entry, at): (Entry, Point),
    backward: bool,
    search: &mut Search<S, impl Guide>,
    mut node: impl FnMut(&mut S, Point) -> u32,
    arrival: impl Fn(Way) -> Option<u8>,
    units: impl Fn(&mut Walker<'a>, Way) -> Option<Cost>,
) {
    let visit = |walker: &mut Walker<'a>, way: Way| {
        let other = if backward { way.from } else { way.to };
        let Some(arrival) = arrival(way) else { return };
        let node = node(search.store, other);
        if entry.cost < search.store.cost(node)
            && let Some(units) = units(walker, way)
        {
            search.offer_rarely(node, other, entry.cost + units, (entry.node, at), arrival);
        }
    };
    if backward { walker.ways_into(at, visit) } else { walker.ways_from(at, visit) }
}
