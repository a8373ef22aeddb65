//! From a search's parents to a path.

use super::{Method, Plan};
use crate::map::{Frame, HexSweeper, Packing, Sight};
use crate::moves::Move;
use crate::moves::jump_points::JumpRule;
use crate::path::PathBuilder;
use crate::scene::{Price, Walker};
use crate::search::{Nodes, UNSEEN, unsealed};
use crate::space::Atlas;
use crate::{Error, ErrorKind, Path, Point};

/// How an engine numbers positions.
#[derive(Clone, Copy)]
pub(crate) enum Names<'a> {
    Packed(Packing),
    Frame(&'a Frame),
    Atlas(&'a Atlas),
}

impl Names<'_> {
    #[inline]
    pub fn position(&self, node: u32) -> Point {
        match self {
            Self::Packed(packing) => packing.cell(node),
            Self::Frame(frame) => frame.cell(node),
            Self::Atlas(atlas) => atlas.point(node),
        }
    }

    /// A node's place in the frame of its map.
    #[inline]
    pub fn index(&self, node: u32, frame: &Frame) -> usize {
        if let Self::Frame(_) = self { node as usize } else { frame.index(self.position(node)) }
    }

    /// The node of a position on the map, if it has one.
    pub fn node(&self, position: Point) -> Option<u32> {
        match self {
            Self::Packed(packing) => Some(packing.node(position)),
            Self::Frame(frame) => Some(frame.index(position) as u32),
            Self::Atlas(atlas) => atlas.find(position),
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
        walker: &mut Walker,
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
        let (lattice, mut node, mut heading) = (walker.rules.lattice, end, Point::ZERO);
        let mut centre = lattice.centre(self.chain[0]);
        while let parent = nodes.parent(node)
            && parent != node
        {
            let mut next = (parent, names.position(parent));
            let ahead = lattice.cell(centre + heading);
            if straighten && ahead != next.1 && heading != Point::ZERO {
                next = straight_on(walker, plan, names, nodes, node, ahead).map_or(next, |node| (node, ahead));
            }
            self.chain.push(next.1);
            (node, heading, centre) = (next.0, lattice.centre(next.1) - centre, lattice.centre(next.1));
        }
        if !plan.backward {
            self.chain.reverse();
        }
        if let Some(rule) = jumps.filter(|_| walker.layer.is_none_or(|layer| layer.irregular.is_none())) {
            return Some(self.join_sweeps(walker, rule));
        }
        self.builder.begin(walker, self.chain[0]);
        // All steps of a straight run on even ground cost what its first does.
        let alike = jumps.is_none() && !plan.any_angle && walker.prices_by_move_and_terrain();
        let is_plain = walker.view.map().is_some_and(|map| map.terrain.is_plain());
        let delta = |pair: &[Point]| lattice.centre(pair[1]) - lattice.centre(pair[0]);
        let mut rest = &self.chain[..];
        while let [from, to, ..] = *rest {
            let (heading, terrain) = (delta(rest), (alike && !is_plain).then(|| walker.terrain(from)));
            let is_like = |pair: &&[Point]| {
                alike && delta(pair) == heading && terrain.is_none_or(|terrain| walker.terrain(pair[1]) == terrain)
            };
            let steps = rest.windows(2).take_while(is_like).count().max(1);
            rest = &rest[steps..];
            match jumps {
                Some(rule) if !is_irregular(walker, from) => self.builder.add_jumps(walker.rules, rule, &[to]),
                _ if plan.any_angle => {
                    let ways =
                        [walker.step(from, to).map(|step| (1, step)), walker.segment(from, to).map(|line| (0, line))];
                    let (steps, price) = ways.into_iter().flatten().min_by_key(|(_, price)| price.units)?;
                    self.builder.add(to, steps, price);
                }
                _ => self.builder.add(rest[0], steps as u32, walker.step_taken(from, to)?),
            }
        }
        Some(self.builder.finish())
    }

    /// The path that sweeps from each cell of the chain to the next.
    pub fn join_sweeps(&mut self, walker: &Walker, rule: JumpRule) -> Path {
        self.builder.begin(walker, self.chain[0]);
        self.builder.add_jumps(walker.rules, rule, &self.chain[1..]);
        self.builder.finish()
    }

    /// The same on hexes.
    pub fn join_hex_sweeps(&mut self, walker: &Walker, sweeper: &HexSweeper) -> Path {
        let Move { units, cost, length, .. } = walker.rules.lists[0][0];
        self.builder.begin(walker, self.chain[0]);
        for pair in self.chain.windows(2) {
            let (steps, run) = sweeper.steps(pair[0], pair[1]);
            for (to, steps) in [(sweeper.turn(pair[0], pair[1]), steps), (pair[1], run)] {
                if steps > 0 {
                    self.builder.add(to, steps, Price { units, cost, cost_back: cost, length });
                }
            }
        }
        self.builder.finish()
    }
}

/// The node at `ahead`, where the chain would go straight on, if that is as cheap as the parent.
fn straight_on(
    walker: &mut Walker,
    plan: &Plan,
    names: Names,
    nodes: &dyn Nodes,
    node: u32,
    ahead: Point,
) -> Option<u32> {
    walker.geometry.cells.contains(walker.geometry.cell(ahead)).then_some(())?;
    let (at, other) = (names.position(node), names.node(ahead).filter(|&other| nodes.cost(other) != UNSEEN)?);
    let spare = unsealed(nodes.cost(node)) - unsealed(nodes.cost(other));
    let step = (spare > 0).then(|| if plan.backward { walker.step(at, ahead) } else { walker.step(ahead, at) })??;
    (step.units <= spare).then_some(other)
}

fn is_irregular(walker: &Walker, cell: Point) -> bool {
    walker.view.map().zip(walker.layer).is_some_and(|(map, layer)| layer.is_irregular(map.layout.frame.index(cell)))
}
