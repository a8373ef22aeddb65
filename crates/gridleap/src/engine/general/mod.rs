//! The engine that can do anything, by asking the walker about every step.

mod numbers;
mod steps;
mod theta;

pub(super) use numbers::{Numbers, node};

use super::Plan;
use super::irregular::expand_irregular;
use crate::map::{low_bits, ones};
use crate::moves::{Cost, Move};
use crate::scene::{Walker, Way};
use crate::search::{Entry, Guide, NO_ARRIVAL, Nodes, Order, Paged, Search, Space};
use crate::{Algorithm, Error, Point, Result};

pub(super) struct General<'a> {
    pub walker: Walker<'a>,
    pub numbers: Numbers<'a>,
    pub plan: Plan,
}

impl Space for General<'_> {
    type Store = Paged;

    fn node(&mut self, position: Point, store: &mut Paged) -> u32 {
        self.numbers.node(store, position, 0)
    }

    #[inline]
    fn position(&self, node: u32) -> Point {
        self.numbers.position(node)
    }

    #[inline]
    fn expand<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut Search<Paged, G>) -> Result<()> {
        self.numbers.atlas.check_room()?;
        match self.plan {
            Plan { max_steps: Some(most), .. } => self.expand_within(most, entry, at, search),
            Plan { any_angle: true, .. } => self.expand_at_any_angle(entry, at, search),
            Plan { backward, policy, .. } if backward || !policy.order.follows_cost() => {
                self.expand_rarely(entry, at, search)
            }
            _ => self.expand_forwards(entry, at, search),
        }
        self.walker.check()
    }
}

impl General<'_> {
    #[inline(always)]
    fn expand_forwards<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut Search<Paged, G>) {
        let Self { walker, numbers, .. } = self;
        let cheapest = walker.view.cheapest().min(1.0);
        let is_inside = numbers.is_inside(at, Point::splat(walker.rules.fine_reach, walker.rules.dimensions));
        let offer = |walker: &mut Walker, numbers: &mut Numbers, search: &mut Search<Paged, G>, way: Way| {
            let node = numbers.node(search.store, way.to, 0);
            if entry.cost + way.step.units_on(cheapest) < search.store.cost(node)
                && let Some(units) = walker.units(way)
            {
                search.offer(node, way.to, entry.cost + units, (entry.node, at), NO_ARRIVAL);
            }
        };
        for moves in walker.moves_at(at).chunks(64) {
            // Reading cells is the dear part, so first see, without branches, which steps could matter.
            let could_matter = |step: &Move| {
                let node = entry.node.wrapping_add(numbers.offset(step.delta));
                entry.cost + step.units_on(cheapest) < search.store.cost(node)
            };
            let wanted = match is_inside {
                true => moves.iter().rev().fold(0, |set, step| set << 1 | u64::from(could_matter(step))),
                false => low_bits(moves.len() as u32),
            };
            for index in ones(wanted) {
                if let Some(way) = walker.way(at, &moves[index]) {
                    offer(walker, numbers, search, way);
                }
            }
        }
        walker.rare_ways_from(at, &mut |walker, way| offer(walker, numbers, search, way));
    }

    /// Backwards, or in an order that ignores costs.
    #[inline(never)]
    fn expand_rarely(&mut self, entry: Entry, at: Point, search: &mut Search<Paged, impl Guide>) {
        let Self { walker, numbers, plan } = self;
        let node = |store: &mut Paged, position| numbers.node(store, position, 0);
        let price = |walker: &mut Walker, way: Way| units(walker, plan, way);
        expand_irregular(walker, (entry, at), plan.backward, search, node, |_| Some(NO_ARRIVAL), price);
    }
}

/// The searched cost of a legal way. A search that ignores costs fails when it meets one.
fn units(walker: &mut Walker, plan: &Plan, way: Way) -> Option<Cost> {
    let units = walker.units(way)?;
    let algorithm = match plan.policy.order {
        Order::FirstIn if units != way.step.units => Algorithm::BreadthFirst,
        Order::LastIn if units != way.step.units => Algorithm::DepthFirst,
        _ => return Some(units),
    };
    walker.fail(Error::conflict(algorithm, "terrain costs or a step rule's costs"));
    None
}
