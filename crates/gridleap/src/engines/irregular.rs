//! Where the fast engines' tables do not hold, they ask the step rules.

use crate::Point;
use crate::movement::Cost;
use crate::search::{Entry, Guide, SearchLoop, Store};
use crate::step::{CandidateStep, StepRules};

/// Offers the legal steps at a position. `arrival` gives the note for a step, or `None` to leave it out.
/// `price` is asked last, because it may call the user's rule.
#[inline(never)]
pub(super) fn expand_irregular<'a>(
    rules: &mut StepRules<'a>,
    (entry, at): (Entry, Point),
    backward: bool,
    search: &mut SearchLoop<impl Store, impl Guide>,
    mut node: impl FnMut(&mut StepRules<'a>, Point) -> u32,
    arrival: impl Fn(CandidateStep) -> Option<u8>,
    price: impl Fn(&mut StepRules<'a>, CandidateStep) -> Option<Cost>,
) {
    let visit = |rules: &mut StepRules<'a>, candidate: CandidateStep| {
        let other = if backward { candidate.from } else { candidate.to };
        let Some(arrival) = arrival(candidate) else { return };
        let node = node(rules, other);
        if entry.cost < search.store.cost(node)
            && let Some(cost) = price(rules, candidate)
        {
            search.offer_rarely(node, other, entry.cost + cost, (entry.node, at), arrival);
        }
    };
    if backward { rules.candidates_into(at, visit) } else { rules.candidates_from(at, visit) }
}
