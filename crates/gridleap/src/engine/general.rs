//! The engine that can do anything, by asking the walker about every step.

use super::Plan;
use crate::map::{Frame, low_bits, ones};
use crate::moves::{Cost, Move};
use crate::scene::{Walker, Way};
use crate::search::{Entry, Guide, NO_ARRIVAL, Nodes, Order, Paged, Search, Space, Store, unsealed};
use crate::space::Atlas;
use crate::{Algorithm, Error, Point, Result};

/// With a limit on steps, a node is a position together with the steps taken, kept as its level.
pub(super) struct General<'a> {
    pub walker: Walker<'a>,
    pub numbers: Numbers<'a>,
    pub plan: Plan,
}

/// Numbers nodes by a map's frame where that can serve, and otherwise as they are met.
pub(super) struct Numbers<'a> {
    pub frame: Option<&'a Frame>,
    pub atlas: &'a mut Atlas,
}

impl Numbers<'_> {
    #[inline(always)]
    fn node(&mut self, store: &mut Paged, position: Point, level: i32) -> u32 {
        match self.frame {
            Some(frame) => frame.index(position) as u32,
            None => node(self.atlas, store, position, level),
        }
    }

    /// Whether the numbers of all positions up to `reach` away differ from this one's by their offsets.
    #[inline(always)]
    fn is_inside(&self, position: Point, reach: Point) -> bool {
        match self.frame {
            Some(frame) => frame.cells().grown(-reach, -reach).contains(position),
            None => self.atlas.is_inside(position, reach),
        }
    }

    #[inline(always)]
    fn offset(&self, delta: Point) -> u32 {
        self.frame.map_or_else(|| self.atlas.offset(delta) as u32, |frame| frame.offset(delta) as u32)
    }

    #[inline]
    fn position(&self, node: u32) -> Point {
        self.frame.map_or_else(|| self.atlas.point(node), |frame| frame.cell(node))
    }
}

/// The level that records, for each position, the cost and steps of its latest expansion.
const LATEST: i32 = -1;

#[inline(always)]
pub(super) fn node(atlas: &mut Atlas, store: &mut Paged, position: Point, level: i32) -> u32 {
    let node = atlas.number(position, level);
    store.make_room(atlas.len());
    node
}

/// Whether a position was already expanded at no more cost and in no more steps.
fn is_dominated(atlas: &mut Atlas, store: &mut Paged, position: Point, cost: Cost, steps: u32) -> bool {
    let latest = node(atlas, store, position, LATEST);
    store.cost(latest) <= cost && store.parent(latest) <= steps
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
        if self.plan.any_angle
            || self.plan.max_steps.is_some()
            || self.plan.backward
            || !self.plan.policy.order.follows_cost()
        {
            self.expand_rare(entry, at, search);
            return self.walker.check();
        }
        let (numbers, cheapest) = (&mut self.numbers, self.walker.view.cheapest().min(1.0));
        let is_inside = numbers.is_inside(at, Point::splat(self.walker.rules.fine_reach, self.walker.rules.dimensions));
        let walker = &mut self.walker;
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
        self.walker.check()
    }
}

impl General<'_> {
    #[inline(never)]
    fn expand_rare(&mut self, entry: Entry, at: Point, search: &mut Search<Paged, impl Guide>) {
        let Self { walker, numbers, plan } = self;
        let steps = plan.max_steps.map(|_| numbers.atlas.level(entry.node) as u32);
        if let Some(steps) = steps {
            if is_dominated(numbers.atlas, search.store, at, entry.cost, steps) {
                return;
            }
            let latest = numbers.node(search.store, at, LATEST);
            let (cost, fewest) = search.store.slot(latest);
            (*cost, *fewest) = (if plan.shortest { entry.cost } else { 0 }, steps);
        }
        let parent = search.store.parent(entry.node);
        let shortcut = (plan.any_angle && parent != entry.node)
            .then(|| (parent, numbers.position(parent), unsealed(search.store.cost(parent))));
        let unweighted = [(Order::FirstIn, Algorithm::BreadthFirst), (Order::LastIn, Algorithm::DepthFirst)];
        let unweighted = unweighted.into_iter().find(|&(order, _)| order == plan.policy.order);
        let cheapest = walker.view.cheapest();
        let visit = |walker: &mut Walker, way: Way| {
            let other = if plan.backward { way.from } else { way.to };
            let node = numbers.node(search.store, other, steps.map_or(0, |steps| steps as i32 + 1));
            let known = search.store.cost(node);
            // Theta*: go straight from the parent where that is clear and no dearer.
            let shortcut = shortcut.filter(|&(_, from, cost)| {
                let length = || walker.rules.lattice.distance(from, other);
                known > cost && known > cost + walker.rules.line(Point::ZERO, length()).units_on(cheapest)
            });
            if shortcut.is_none() && known <= entry.cost + way.step.units_on(cheapest.min(1.0)) {
                return;
            }
            let Some(units) = walker.units(way) else { return };
            if let Some((_, algorithm)) = unweighted.filter(|_| units != way.step.units) {
                return walker.fail(Error::conflict(algorithm, "terrain costs or a step rule's costs"));
            }
            let mut best = (entry.cost + units, (entry.node, at));
            if let Some(steps) = steps {
                if is_dominated(numbers.atlas, search.store, other, best.0, steps + 1) {
                    return;
                }
                if Some(steps) == plan.max_steps {
                    search.progress.cut_by_steps = true;
                    return;
                }
            }
            if let Some((parent, from, cost)) = shortcut
                && let Some(line) =
                    walker.segment(from, other).filter(|line| cost + line.units <= best.0 + (best.0 >> 22))
            {
                best = (cost + line.units, (parent, from));
            }
            search.offer_rarely(node, other, best.0, best.1, NO_ARRIVAL);
        };
        if plan.backward { walker.ways_into(at, visit) } else { walker.ways_from(at, visit) }
    }
}

/// Offers the legal steps at a cell of a map, for the fast engines where their tables do not hold.
/// `arrival` gives the note for a way, or `None` to leave it out.
#[inline(never)]
pub(super) fn expand_irregular<S: Store>(
    walker: &mut Walker,
    (entry, at): (Entry, Point),
    backward: bool,
    search: &mut Search<S, impl Guide>,
    node: impl Fn(Point) -> u32,
    arrival: impl Fn(Way) -> Option<u8>,
) {
    let visit = |walker: &mut Walker, way: Way| {
        let other = if backward { way.from } else { way.to };
        if let Some(arrival) = arrival(way)
            && entry.cost < search.store.cost(node(other))
            && let Some(units) = walker.units(way)
        {
            search.offer_rarely(node(other), other, entry.cost + units, (entry.node, at), arrival);
        }
    };
    if backward { walker.ways_into(at, visit) } else { walker.ways_from(at, visit) }
}
