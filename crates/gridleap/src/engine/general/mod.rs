//! The engine that can do anything, by asking the walker about every step.

mod numbers;
mod steps;
mod theta;

pub(super) use numbers::{Numbers, node};

use super::Plan;
use super::irregular::expand_irregular;
use crate::map::{low_bits, ones};
use crate::movement::{Cost, Move};
use crate::scene::{CandidateStep, StepRules};
use crate::search::{Entry, Graph, Guide, NO_ARRIVAL, Nodes, Order, PagedStore, Search};
use crate::{Algorithm, Error, Point, Result};

pub(super) struct General<'a> {
    pub rules: StepRules<'a>,
    pub numbers: Numbers<'a>,
    pub plan: Plan,
}

impl Graph for General<'_> {
    type Store = PagedStore;

    fn node(&mut self, position: Point, store: &mut PagedStore) -> u32 {
        self.numbers.node(store, position, 0)
    }

    #[inline]
    fn position(&self, node: u32) -> Point {
        self.numbers.position(node)
    }

    #[inline]
    fn expand<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut Search<PagedStore, G>) -> Result<()> {
        self.numbers.ids.check_room()?;
        match self.plan {
            Plan { max_steps: Some(most), .. } => self.expand_within(most, entry, at, search),
            Plan { any_angle: true, .. } => self.expand_at_any_angle(entry, at, search),
            Plan { backward, policy, .. } if backward || !policy.order.follows_cost() => {
                self.expand_rarely(entry, at, search)
            }
            _ => self.expand_forwards(entry, at, search),
        }
        self.rules.check()
    }
}

impl General<'_> {
    #[inline(always)]
    fn expand_forwards<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut Search<PagedStore, G>) {
        let Self { rules, numbers, .. } = self;
        let cheapest = rules.view.cheapest().min(1.0);
        let is_inside = numbers.is_inside(at, Point::splat(rules.move_set.fine_reach, rules.move_set.dimensions));
        let offer = |rules: &mut StepRules,
                     numbers: &mut Numbers,
                     search: &mut Search<PagedStore, G>,
                     candidate: CandidateStep| {
            let node = numbers.node(search.store, candidate.to, 0);
            if entry.cost + candidate.step.fixed_cost_on(cheapest) < search.store.cost(node)
                && let Some(fixed_cost) = rules.fixed_cost(candidate)
            {
                search.offer(node, candidate.to, entry.cost + fixed_cost, (entry.node, at), NO_ARRIVAL);
            }
        };
        for moves in rules.moves_at(at).chunks(64) {
            // Reading cells is the dear part, so first see, without branches, which steps could matter.
            let could_matter = |step: &Move| {
                let node = entry.node.wrapping_add(numbers.offset(step.delta));
                entry.cost + step.fixed_cost_on(cheapest) < search.store.cost(node)
            };
            let wanted = match is_inside {
                true => moves.iter().rev().fold(0, |set, step| set << 1 | u64::from(could_matter(step))),
                false => low_bits(moves.len() as u32),
            };
            for index in ones(wanted) {
                if let Some(candidate) = rules.candidate(at, &moves[index]) {
                    offer(rules, numbers, search, candidate);
                }
            }
        }
        rules.extra_candidates_from(at, &mut |rules, candidate| offer(rules, numbers, search, candidate));
    }

    /// Backwards, or in an order that ignores costs.
    #[inline(never)]
    fn expand_rarely(&mut self, entry: Entry, at: Point, search: &mut Search<PagedStore, impl Guide>) {
        let Self { rules, numbers, plan } = self;
        let node = |store: &mut PagedStore, position| numbers.node(store, position, 0);
        let price = |rules: &mut StepRules, candidate: CandidateStep| fixed_cost(rules, plan, candidate);
        expand_irregular(rules, (entry, at), plan.backward, search, node, |_| Some(NO_ARRIVAL), price);
    }
}

/// The searched cost of a legal way. A search that ignores costs fails when it meets one.
fn fixed_cost(rules: &mut StepRules, plan: &Plan, candidate: CandidateStep) -> Option<Cost> {
    let fixed_cost = rules.fixed_cost(candidate)?;
    let algorithm = match plan.policy.order {
        Order::FirstIn if fixed_cost != candidate.step.fixed_cost => Algorithm::BreadthFirst,
        Order::LastIn if fixed_cost != candidate.step.fixed_cost => Algorithm::DepthFirst,
        _ => return Some(fixed_cost),
    };
    rules.fail(Error::conflict(algorithm, "terrain costs or a step rule's costs"));
    None
}
