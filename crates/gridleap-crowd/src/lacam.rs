//! LaCAM (Okumura, 2023): a depth-first search over the positions of all agents at once.
//!
//! PIBT proposes each state's successor. When the search comes back to a state, it asks again with the moves of
//! more and more agents fixed. So every successor is tried in the end, and a search that runs out proves that
//! there is no way.

use crate::pibt::{Constraint, Ground, Pibt};
use crate::random::scramble;
use crate::roads::{Node, Roads, each};
use gridleap::Result;
use gridleap::memory::{TryGrow, collected, copied};
use rustc_hash::FxHashMap;

struct State {
    nodes: Vec<Node>,
    /// The agents that are not at their targets, by priority.
    order: Vec<u32>,
    parent: usize,
    /// The previous state with the same hash.
    twin: Option<usize>,
    /// How many agents' moves the next try fixes, and which of their combinations it takes.
    fixed: usize,
    combination: u64,
}

/// How a search ended.
pub enum Verdict {
    /// Every agent's node at each tick, from the first.
    Found(Vec<Vec<Node>>),
    Impossible,
    OutOfWork,
}

/// Searches from where the agents stand, and leaves them anywhere. `spend` is told of each try's work, and may
/// stop the search. `is_done` is given the agents that are not at their targets.
pub fn search(
    pibt: &mut Pibt,
    ground: &mut Ground,
    mut order: Vec<u32>,
    spend: &mut dyn FnMut(u64) -> Result<bool>,
    is_done: &dyn Fn(&[u32]) -> bool,
) -> Result<Verdict> {
    let (mut states, mut by_hash) = (Vec::<State>::new(), FxHashMap::<u64, usize>::default());
    let (mut stack, mut constraints, mut parent) = (vec![], vec![], 0);
    loop {
        pibt.prune(&mut order, |_| false);
        let nodes = collected(pibt.agents.iter().map(|agent| agent.at))?;
        let hash =
            (0..).zip(&nodes).fold(0u64, |sum, (n, &node)| sum.wrapping_add(scramble(n << 32 | u64::from(node))));
        let twin = by_hash.get(&hash).copied();
        let known = std::iter::successors(twin, |&twin| states[twin].twin).find(|&twin| states[twin].nodes == nodes);
        let mut standing = known.unwrap_or(states.len());
        if known.is_none() {
            by_hash.try_reserve(1)?;
            by_hash.insert(hash, standing);
            states.try_push(State { nodes, order: copied(&order)?, parent, twin, fixed: 0, combination: 0 })?;
            if is_done(&order) {
                return trace(states).map(Verdict::Found);
            }
        }
        // Starting afresh now and then gets the search out of a hopeless corner.
        stack.try_push(if known.is_some() && pibt.random.below(1000) == 0 { 0 } else { standing })?;
        parent = loop {
            let Some(&top) = stack.last() else { return Ok(Verdict::Impossible) };
            let state = &mut states[top];
            if !spend(state.nodes.len() as u64 + 16)? {
                return Ok(Verdict::OutOfWork);
            }
            if !state.next_constraints(pibt, &ground.roads, top, &mut constraints) {
                stack.pop();
                continue;
            }
            if std::mem::replace(&mut standing, top) != top {
                place(pibt, &ground.roads, &state.nodes);
            }
            order.clone_from(&state.order);
            for &number in &order {
                let agent = &mut pibt.agents[number as usize];
                agent.slope = ground.routes.slope(&ground.roads, &mut agent.route, agent.at).unwrap_or_default();
            }
            if pibt.decide(ground, &order, &constraints) {
                break top;
            }
        };
        pibt.commit(&ground.roads, &mut order);
        ground.routes.check()?;
    }
}

impl State {
    /// Lists the moves that the next try fixes, unless every try has been made. `seed` shuffles the moves.
    fn next_constraints(&mut self, pibt: &Pibt, roads: &Roads, seed: usize, constraints: &mut Vec<Constraint>) -> bool {
        constraints.clear();
        if self.fixed > self.nodes.len() {
            return false;
        }
        let is_settled = |&number: &u32| self.nodes[number as usize] == pibt.agent(number).route.target;
        let agents = self.order.iter().copied().chain((0..self.nodes.len() as u32).filter(is_settled));
        // The combination is a number with a digit for each agent.
        let (mut rest, mut combinations) = (self.combination, 1u64);
        for number in agents.take(self.fixed) {
            let (at, graph) = (self.nodes[number as usize], roads.graph(pibt.agent(number).route.graph));
            let choices = u64::from(graph.moves(at).count_ones()) + 1;
            let choice = (rest + (scramble((seed as u64) << 32 | u64::from(number)) >> 32)) % choices;
            let step = each(graph.moves(at)).nth(choice as usize);
            constraints.push((number, step.map_or(at, |step| graph.after(&roads.board, at, step))));
            (rest, combinations) = (rest / choices, combinations.saturating_mul(choices));
        }
        self.combination += 1;
        if self.combination == combinations {
            (self.fixed, self.combination) = (self.fixed + 1, 0);
        }
        true
    }
}

/// Puts every agent at its node.
fn place(pibt: &mut Pibt, roads: &Roads, nodes: &[Node]) {
    (0..nodes.len() as u32).for_each(|number| pibt.stand(roads, number, false));
    for (number, &node) in (0..).zip(nodes) {
        let agent = &mut pibt.agents[number as usize];
        (agent.at, agent.slope, agent.is_listed) = (node, Default::default(), node != agent.route.target);
        pibt.stand(roads, number, true);
    }
}

/// The way to the last state.
fn trace(mut states: Vec<State>) -> Result<Vec<Vec<Node>>> {
    let earlier = |&state: &usize| (state != 0).then(|| states[state].parent);
    let way = collected(std::iter::successors(Some(states.len() - 1), earlier))?;
    collected(way.into_iter().rev().map(|state| std::mem::take(&mut states[state].nodes)))
}
