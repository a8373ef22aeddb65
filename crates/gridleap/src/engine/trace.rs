//! From a search's parents to a path.

use super::{Method, Plan};
use crate::geometry::SparseNodeIds;
use crate::map::{CornerScanner, HexSweeper, PackedIds, PaddedIndex};
use crate::movement::Move;
use crate::movement::jump_points::JumpRule;
use crate::path::PathBuilder;
use crate::scene::{Price, StepRules};
use crate::search::{Nodes, UNSEEN, unsealed};
use crate::{Error, ErrorKind, Path, Point};

/// How an engine numbers positions.
#[derive(Clone, Copy)]
pub(crate) enum Names<'a> {
    Packed(PackedIds),
    PaddedIndex(&'a PaddedIndex),
    SparseNodeIds(&'a SparseNodeIds),
}

impl Names<'_> {
    #[inline]
    pub fn position(&self, node: u32) -> Point {
        match self {
            Self::Packed(packed) => packed.cell(node),
            Self::PaddedIndex(padded) => padded.cell(node),
            Self::SparseNodeIds(ids) => ids.point(node),
        }
    }

    /// A node's place in the frame of its map.
    #[inline]
    pub fn index(&self, node: u32, padded: &PaddedIndex) -> usize {
        if let Self::PaddedIndex(_) = self { node as usize } else { padded.index(self.position(node)) }
    }

    /// The node of a position on the map, if it has one.
    pub fn node(&self, position: Point) -> Option<u32> {
        match self {
            Self::Packed(packed) => Some(packed.node(position)),
            Self::PaddedIndex(padded) => Some(padded.index(position) as u32),
            Self::SparseNodeIds(ids) => ids.find(position),
        }
    }
}

pub(crate) fn inconsistent() -> Error {
    Error::new(ErrorKind::MapChanged, "a callback changed its answer during the search")
}

#[derive(Debug, Default)]
pub(crate) struct Tracer {
    pub chain: Vec<Point>,
    pub builder: PathBuilder,
}

impl Tracer {
    /// The path between a source and the node `end`, or `None` if a step of it is no longer legal.
    pub fn trace(
        &mut self,
        rules: &mut StepRules,
        plan: &Plan,
        names: Names,
        nodes: &dyn Nodes,
        end: u32,
    ) -> Option<Path> {
        let jumps = if let Method::Jump(rule) | Method::Scan(rule) = plan.method { Some(rule) } else { None };
        let straighten =
            jumps.is_none() && !plan.any_angle && plan.max_steps.is_none() && plan.policy.order.follows_cost();
        self.chain.clear();
        self.chain.push(names.position(end));
        let (lattice, mut node, mut heading) = (rules.move_set.lattice, end, Point::ZERO);
        let mut centre = lattice.centre(self.chain[0]);
        while let parent = nodes.parent(node)
            && parent != node
        {
            let mut next = (parent, names.position(parent));
            let ahead = lattice.cell(centre + heading);
            if straighten && ahead != next.1 && heading != Point::ZERO {
                next = straight_on(rules, plan, names, nodes, node, ahead).map_or(next, |node| (node, ahead));
            }
            self.chain.push(next.1);
            (node, heading, centre) = (next.0, lattice.centre(next.1) - centre, lattice.centre(next.1));
        }
        if !plan.backward {
            self.chain.reverse();
        }
        if let Some(rule) = jumps.filter(|_| rules.layer.is_none_or(|layer| layer.irregular.is_none())) {
            return Some(self.join_sweeps(rules, rule));
        }
        self.builder.begin(rules, self.chain[0]);
        // All steps of a straight run on even ground cost what its first does.
        let alike = jumps.is_none() && !plan.any_angle && rules.prices_by_move_and_terrain();
        let is_plain = rules.view.map().is_some_and(|map| map.terrain.is_plain());
        let delta = |pair: &[Point]| lattice.centre(pair[1]) - lattice.centre(pair[0]);
        let mut rest = &self.chain[..];
        while let [from, to, ..] = *rest {
            let (heading, terrain) = (delta(rest), (alike && !is_plain).then(|| rules.terrain(from)));
            let is_like = |pair: &&[Point]| {
                alike && delta(pair) == heading && terrain.is_none_or(|terrain| rules.terrain(pair[1]) == terrain)
            };
            let steps = rest.windows(2).take_while(is_like).count().max(1);
            rest = &rest[steps..];
            match jumps {
                Some(rule) if !is_irregular(rules, from) => self.builder.add_jumps(rules.move_set, rule, &[to]),
                _ if plan.any_angle => {
                    let ways =
                        [rules.step(from, to).map(|step| (1, step)), rules.segment(from, to).map(|line| (0, line))];
                    let (steps, price) = ways.into_iter().flatten().min_by_key(|(_, price)| price.fixed_cost)?;
                    self.builder.add(to, steps, price);
                }
                _ => self.builder.add(rest[0], steps as u32, rules.step_taken(from, to)?),
            }
        }
        Some(self.builder.finish())
    }

    /// The path that sweeps from each cell of the chain to the next.
    pub fn join_sweeps(&mut self, rules: &StepRules, rule: JumpRule) -> Path {
        self.builder.begin(rules, self.chain[0]);
        self.builder.add_jumps(rules.move_set, rule, &self.chain[1..]);
        self.builder.finish()
    }

    /// The same on hexes.
    pub fn join_hex_sweeps(&mut self, rules: &StepRules, sweeper: &HexSweeper) -> Path {
        let Move { fixed_cost, cost, length, .. } = rules.move_set.lists[0][0];
        self.builder.begin(rules, self.chain[0]);
        for pair in self.chain.windows(2) {
            let (steps, run) = sweeper.steps(pair[0], pair[1]);
            for (to, steps) in [(sweeper.turn(pair[0], pair[1]), steps), (pair[1], run)] {
                if steps > 0 {
                    self.builder.add(to, steps, Price { fixed_cost, cost, cost_back: cost, length });
                }
            }
        }
        self.builder.finish()
    }
}

/// The node at `ahead`, where the chain would go straight on, if that is as cheap as the parent.
fn straight_on(
    rules: &mut StepRules,
    plan: &Plan,
    names: Names,
    nodes: &dyn Nodes,
    node: u32,
    ahead: Point,
) -> Option<u32> {
    rules.geometry.cells.contains(rules.geometry.cell(ahead)).then_some(())?;
    let (at, other) = (names.position(node), names.node(ahead).filter(|&other| nodes.cost(other) != UNSEEN)?);
    let spare = unsealed(nodes.cost(node)) - unsealed(nodes.cost(other));
    let step = (spare > 0).then(|| if plan.backward { rules.step(at, ahead) } else { rules.step(ahead, at) })??;
    (step.fixed_cost <= spare).then_some(other)
}

fn is_irregular(rules: &StepRules, cell: Point) -> bool {
    rules.view.map().zip(rules.layer).is_some_and(|(map, layer)| layer.is_irregular(map.layout.padded.index(cell)))
}
