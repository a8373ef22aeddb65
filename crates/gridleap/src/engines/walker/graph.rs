use super::TilesInUse;
use crate::engines::irregular::expand_irregular;
use crate::geometry::SparseNodeIds;
use crate::grid::ones;
use crate::search::{Entry, Graph, Guide, NO_ARRIVAL, Nodes, PagedStore, SearchLoop};
use crate::step::{CandidateStep, StepRules};
use crate::{Point, Result};

/// How many moves are compared before the better ones are offered.
const BATCH: usize = 64;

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
        let Some(moves) = tiles.moves_at(rules, ids, (entry.node, at), *backward)? else {
            return self.expand_by_rules(entry, at, search);
        };
        let (sign, mut first) = (if *backward { -1 } else { 1 }, 0);
        while first < moves.len() {
            // Most moves improve nothing, in no pattern that a branch could foresee.
            let (end, mut better) = (moves.len().min(first + BATCH), 0);
            for index in first..end {
                let step = moves.get(index);
                better |= u64::from(entry.cost + step.cost < search.store.cost(step.node)) << (index - first);
            }
            for index in ones(better) {
                let step = moves.get(first + index);
                search.offer(step.node, at + step.delta * sign, entry.cost + step.cost, (entry.node, at), NO_ARRIVAL);
            }
            first = end;
        }
        Ok(())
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
