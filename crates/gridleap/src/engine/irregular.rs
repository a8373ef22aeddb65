//! Where the fast engines' tables do not hold, they ask the walker.

use crate::Point;
use crate::movement::Cost;
use crate::scene::{CandidateStep, StepRules};
use crate::search::{Entry, Guide, Search, Store};

/// Offers the legal steps at a position. `arrival` gives the note for a way, or `None` to leave it out.
/// `units` prices a way, and is asked last because it may call the user's rule.
#[inline(never)]
pub(super) fn expand_irregular<'a, S: Store>(
    rules: &mut StepRules<'a>,
    (entry, at): (Entry, Point),
    backward: bool,
    search: &mut Search<S, impl Guide>,
    mut node: impl FnMut(&mut S, Point) -> u32,
    arrival: impl Fn(CandidateStep) -> Option<u8>,
    fixed_cost: impl Fn(&mut StepRules<'a>, CandidateStep) -> Option<Cost>,
) {
    let visit = |rules: &mut StepRules<'a>, candidate: CandidateStep| {
        let other = if backward { candidate.from } else { candidate.to };
        let Some(arrival) = arrival(candidate) else { return };
        let node = node(search.store, other);
        if entry.cost < search.store.cost(node)
            && let Some(fixed_cost) = fixed_cost(rules, candidate)
        {
            search.offer_rarely(node, other, entry.cost + fixed_cost, (entry.node, at), arrival);
        }
    };
    if backward { rules.candidates_into(at, visit) } else { rules.candidates_from(at, visit) }
}
