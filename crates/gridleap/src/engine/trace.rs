//! From a search's parents to a path.

use super::jump::Packing;
use super::{Method, Plan};
use crate::map::Frame;
use crate::moves::jump_points::{DIRECTIONS, JumpRule};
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
    chain: Vec<Point>,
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
        let mut node = end;
        while nodes.parent(node) != node {
            let parent = nodes.parent(node);
            let ahead = straighten.then(|| self.straight_on(walker, plan, names, nodes, [node, parent])).flatten();
            node = ahead.unwrap_or(parent);
            self.chain.push(names.position(node));
        }
        if !plan.backward {
            self.chain.reverse();
        }
        self.builder.begin(walker, self.chain[0]);
        for pair in self.chain.windows(2) {
            let (from, to) = (pair[0], pair[1]);
            match jumps {
                Some(rule) if !is_irregular(walker, from) => add_jump(&mut self.builder, walker, rule, from, to)?,
                _ if plan.any_angle => {
                    let ways =
                        [walker.step(from, to).map(|step| (1, step)), walker.segment(from, to).map(|line| (0, line))];
                    let (steps, price) = ways.into_iter().flatten().min_by_key(|(_, price)| price.units)?;
                    self.builder.add(to, steps, price);
                }
                _ => self.builder.add(to, 1, walker.step_taken(from, to)?),
            }
        }
        Some(self.builder.finish())
    }

    /// The node that continues the chain in its last direction, if that is as cheap as the parent.
    #[inline]
    fn straight_on(
        &self,
        walker: &mut Walker,
        plan: &Plan,
        names: Names,
        nodes: &dyn Nodes,
        [node, parent]: [u32; 2],
    ) -> Option<u32> {
        let &[.., behind, at] = &self.chain[..] else { return None };
        let lattice = walker.rules.lattice;
        let position = lattice.cell(lattice.centre(at) * 2 - lattice.centre(behind));
        if !walker.geometry.cells.contains(walker.geometry.cell(position)) {
            return None;
        }
        let ahead = names.node(position).filter(|&ahead| ahead != parent && nodes.cost(ahead) != UNSEEN)?;
        let spare = unsealed(nodes.cost(node)) - unsealed(nodes.cost(ahead));
        let step = (spare > 0)
            .then(|| if plan.backward { walker.step(at, position) } else { walker.step(position, at) })??;
        (step.units <= spare).then_some(ahead)
    }
}

fn is_irregular(walker: &Walker, cell: Point) -> bool {
    walker.view.map().zip(walker.layer).is_some_and(|(map, layer)| layer.is_irregular(map.layout.frame.index(cell)))
}

/// Adds a jump as its steps along the spine and then along the ray.
#[inline]
fn add_jump(builder: &mut PathBuilder, walker: &Walker, rule: JumpRule, from: Point, to: Point) -> Option<()> {
    let split = |sweep: &'static crate::moves::jump_points::Sweep| {
        Some((sweep.spine, sweep.split(to.x - from.x, to.y - from.y)?))
    };
    let (spine, (steps, _, run)) = rule.sweeps().iter().find_map(split)?;
    let turn = from + Point::from(DIRECTIONS[spine]) * steps;
    for (to, steps, step) in [(turn, steps, &walker.rules.lists[0][spine]), (to, run, &walker.rules.lists[0][0])] {
        if steps > 0 {
            builder.add(
                to,
                steps as u32,
                Price { units: step.units, cost: step.cost, cost_back: step.cost, length: step.length },
            );
        }
    }
    Some(())
}
