use super::TilesInUse;
use crate::engines::irregular::expand_irregular;
use crate::geometry::SparseNodeIds;
use crate::profile::MoveTile;
use crate::search::{Entry, Graph, Guide, NO_ARRIVAL, Nodes, PagedStore, SearchLoop};
use crate::step::{CandidateStep, StepRules};
use crate::{Point, Result};

/// How many moves are compared before the better ones are offered.
const BATCH: usize = 8;

pub(super) struct WalkerGraph<'a, 'r> {
    pub rules: StepRules<'r>,
    pub backward: bool,
    pub ids: &'a mut SparseNodeIds,
    pub tiles: &'a mut TilesInUse,
}

impl Graph for WalkerGraph<'_, '_> {
    type State = Point;
    type Store = PagedStore;

    fn node(&mut self, position: Point) -> u32 {
        self.ids.number(position, 0)
    }

    #[inline(always)]
    fn state(&self, node: u32) -> Point {
        self.ids.point(node)
    }

    #[inline(always)]
    fn expand<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut SearchLoop<PagedStore, G>) -> Result<()> {
        let Self { rules, backward, ids, tiles } = self;
        let Some((tile, numbers)) = tiles.moves_at(rules, ids, (entry.node, at), *backward)? else {
            return self.expand_by_rules(entry, at, search);
        };
        let (moves, sign) = (&rules.move_set.lists[0][..], if *backward { -1 } else { 1 });
        for first in numbers.clone().step_by(BATCH) {
            // Most moves improve nothing, in no pattern that a branch could foresee.
            let (mut better, mut count) = ([(0, 0); BATCH], 0);
            for (place, &number) in (first..).zip(&tile.moves[first..numbers.end.min(first + BATCH)]) {
                let step = &moves[usize::from(number & !MoveTile::LEAVES)];
                let node = match number & MoveTile::LEAVES {
                    0 => entry.node.wrapping_add_signed(ids.offset(step.delta) * sign),
                    _ => ids.number(at + step.delta * sign, 0),
                };
                let cost = entry.cost + tile.costs.get(place).copied().unwrap_or(step.fixed_cost);
                better[count % BATCH] = (node, cost);
                count += usize::from(cost < search.store.cost(node));
            }
            for &(node, cost) in &better[..count] {
                search.offer(node, ids.point(node), cost, (entry.node, at), NO_ARRIVAL);
            }
        }
        ids.check_room()
    }
}

impl WalkerGraph<'_, '_> {
    #[inline(never)]
    fn expand_by_rules(
        &mut self,
        entry: Entry,
        at: Point,
        search: &mut SearchLoop<PagedStore, impl Guide>,
    ) -> Result<()> {
        let Self { rules, backward, ids, .. } = self;
        let node = |_: &mut StepRules, position: Point| ids.number(position, 0);
        let price = |rules: &mut StepRules, step: CandidateStep| rules.fixed_cost_if_needed(rules.unit.gait?, step);
        expand_irregular(rules, (entry, at), *backward, search, node, |_| Some(NO_ARRIVAL), price);
        rules.check().and(ids.check_room())
    }
}
