use super::price;
use crate::engines::Task;
use crate::engines::irregular::expand_irregular;
use crate::grid::{low_bits, ones};
use crate::movement::Move;
use crate::search::{Entry, Graph, Guide, NO_ARRIVAL, NodeIds, Nodes, PagedStore, SearchLoop};
use crate::step::{CandidateStep, StepRules};
use crate::{Algorithm, Point, Result};

pub(super) struct GeneralGraph<'a, 'r> {
    pub rules: StepRules<'r>,
    pub task: &'a Task,
    pub ids: &'a mut NodeIds,
}

impl Graph for GeneralGraph<'_, '_> {
    type State = Point;
    type Store = PagedStore;

    fn node(&mut self, position: Point) -> u32 {
        self.ids.node(position)
    }

    #[inline]
    fn state(&self, node: u32) -> Point {
        self.ids.position(node)
    }

    #[inline]
    fn expand<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut SearchLoop<PagedStore, G>) -> Result<()> {
        match self.task {
            Task { algorithm: Algorithm::ThetaStar, .. } => self.expand_at_any_angle(entry, at, search),
            task if task.backward || !task.follows_cost() => self.expand_rarely(entry, at, search),
            _ => self.expand_forwards(entry, at, search),
        }
        self.rules.check().and(self.ids.check_room())
    }
}

impl GeneralGraph<'_, '_> {
    #[inline(always)]
    fn expand_forwards<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut SearchLoop<PagedStore, G>) {
        let Self { rules, ids, .. } = self;
        let cheapest = rules.unit.cheapest.min(1.0);
        let is_inside = ids.is_inside(at, Point::splat(rules.move_set.fine_reach, rules.move_set.dimensions));
        let offer =
            |rules: &mut StepRules, ids: &mut NodeIds, search: &mut SearchLoop<_, G>, candidate: CandidateStep| {
                let node = ids.node(candidate.to);
                if entry.cost + candidate.step.fixed_cost_on(cheapest) < PagedStore::cost(search.store, node)
                    && let Some(cost) = rules.fixed_cost(candidate)
                {
                    search.offer(node, candidate.to, entry.cost + cost, (entry.node, at), NO_ARRIVAL);
                }
            };
        for moves in rules.moves_at(at).chunks(64) {
            // Reading cells is the dear part, so first see, without branches, which steps could matter.
            let could_matter = |step: &Move| {
                let node = entry.node.wrapping_add(ids.offset(step.delta));
                entry.cost + step.fixed_cost_on(cheapest) < search.store.cost(node)
            };
            let wanted = match is_inside {
                true => moves.iter().rev().fold(0, |set, step| set << 1 | u64::from(could_matter(step))),
                false => low_bits(moves.len() as u32),
            };
            for index in ones(wanted) {
                if let Some(candidate) = rules.candidate(at, &moves[index]) {
                    offer(rules, ids, search, candidate);
                }
            }
        }
        rules.extra_candidates_from(at, &mut |rules, candidate| offer(rules, ids, search, candidate));
    }

    /// Backwards, or in an order that ignores costs.
    #[inline(never)]
    fn expand_rarely(&mut self, entry: Entry, at: Point, search: &mut SearchLoop<PagedStore, impl Guide>) {
        let Self { rules, ids, task } = self;
        let node = |_: &mut StepRules, position| ids.node(position);
        let price = |rules: &mut StepRules, candidate: CandidateStep| price(rules, task, candidate);
        expand_irregular(rules, (entry, at), task.backward, search, node, |_| Some(NO_ARRIVAL), price);
    }
}
