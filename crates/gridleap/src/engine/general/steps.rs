//! A limit on steps. A node is then a position together with the steps taken, kept as its level.

use super::{General, Numbers, units};
use crate::Point;
use crate::moves::Cost;
use crate::search::{Entry, Guide, NO_ARRIVAL, Nodes, Paged, Search, Store};

/// The level that records each position's latest expansion: its cost, and in place of a parent its steps.
const LATEST: i32 = -1;

/// Whether a position was already expanded at no more cost and in no more steps.
fn is_dominated(numbers: &mut Numbers, store: &mut Paged, position: Point, cost: Cost, steps: u32) -> bool {
    let latest = numbers.node(store, position, LATEST);
    store.cost(latest) <= cost && store.parent(latest) <= steps
}

impl General<'_> {
    #[inline(never)]
    pub(super) fn expand_within(&mut self, most: u32, entry: Entry, at: Point, search: &mut Search<Paged, impl Guide>) {
        let Self { walker, numbers, plan } = self;
        let steps = numbers.atlas.level(entry.node) as u32;
        if is_dominated(numbers, search.store, at, entry.cost, steps) {
            return;
        }
        let must_arrive = !plan.policy.track_closest && !walker.links.has_portals();
        if must_arrive && search.target.fewest_steps(at, walker.rules.longest()) > i64::from(most - steps) {
            search.progress.cut_by_steps = true;
            return;
        }
        let latest = numbers.node(search.store, at, LATEST);
        let (cost, fewest) = search.store.slot(latest);
        (*cost, *fewest) = (if plan.shortest { entry.cost } else { 0 }, steps);

        walker.ways_from(at, |walker, way| {
            let node = numbers.node(search.store, way.to, steps as i32 + 1);
            if entry.cost < search.store.cost(node)
                && let Some(cost) = units(walker, plan, way).map(|units| entry.cost + units)
                && !is_dominated(numbers, search.store, way.to, cost, steps + 1)
            {
                match steps == most {
                    true => search.progress.cut_by_steps = true,
                    false => search.offer_rarely(node, way.to, cost, (entry.node, at), NO_ARRIVAL),
                }
            }
        });
    }
}
