//! A limit on steps. A node is then a position together with the steps taken, kept as its level.

use super::{General, Numbers, fixed_cost};
use crate::Point;
use crate::movement::Cost;
use crate::search::{Entry, Guide, NO_ARRIVAL, Nodes, PagedStore, Search, Store};

/// The level that records each position's latest expansion: its cost, and in place of a parent its steps.
const LATEST: i32 = -1;

/// Whether a position was already expanded at no more cost and in no more steps.
fn is_dominated(numbers: &mut Numbers, store: &mut PagedStore, position: Point, cost: Cost, steps: u32) -> bool {
    let latest = numbers.node(store, position, LATEST);
    store.cost(latest) <= cost && store.parent(latest) <= steps
}

impl General<'_> {
    #[inline(never)]
    pub(super) fn expand_within(
        &mut self,
        most: u32,
        entry: Entry,
        at: Point,
        search: &mut Search<PagedStore, impl Guide>,
    ) {
        let Self { rules, numbers, plan } = self;
        let steps = numbers.ids.level(entry.node) as u32;
        if is_dominated(numbers, search.store, at, entry.cost, steps) {
            return;
        }
        let must_arrive = !plan.policy.track_closest && !rules.links.has_portals();
        if must_arrive && search.target.fewest_steps(at, rules.move_set.longest()) > i64::from(most - steps) {
            search.progress.cut_by_steps = true;
            return;
        }
        let latest = numbers.node(search.store, at, LATEST);
        let (cost, fewest) = search.store.slot(latest);
        (*cost, *fewest) = (if plan.shortest { entry.cost } else { 0 }, steps);

        rules.candidates_from(at, |rules, candidate| {
            let node = numbers.node(search.store, candidate.to, steps as i32 + 1);
            if entry.cost < search.store.cost(node)
                && let Some(cost) = fixed_cost(rules, plan, candidate).map(|fixed_cost| entry.cost + fixed_cost)
                && !is_dominated(numbers, search.store, candidate.to, cost, steps + 1)
            {
                match steps == most {
                    true => search.progress.cut_by_steps = true,
                    false => search.offer_rarely(node, candidate.to, cost, (entry.node, at), NO_ARRIVAL),
                }
            }
        });
    }
}
