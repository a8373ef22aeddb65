//! From a search's parents to a path.

use crate::memory::{TryGrow, bytes_of};
use crate::path::PathBuilder;
use crate::search::{NodeIds, Nodes, UNSEEN, cost_in};
use crate::step::{StepRules, inconsistent};
use crate::{Point, Result};

#[derive(Debug, Default)]
pub(crate) struct Tracer {
    /// The positions of the path's nodes, from its start.
    pub chain: Vec<Point>,
    pub builder: PathBuilder,
    /// Whether [`Self::follow`] may stop after a piece.
    is_piecewise: bool,
    rest: Rest,
    /// The whole chain from its end, if it takes several pieces.
    whole: Vec<Point>,
}

/// So many nodes are followed, or given to the engine, at a time.
const PIECE: usize = 256;
/// About the nanoseconds that either takes.
const WORK_PER_NODE: u64 = 100;

/// What is left to do for a long chain.
#[derive(Clone, Copy, Debug, Default)]
enum Rest {
    #[default]
    Nothing,
    /// Following parents from this node, to which the chain came with this heading.
    Follow(u32, Point),
    /// Handing out the chain, from this place on.
    Give(usize),
}

impl Tracer {
    /// Forgets a chain that is half done.
    #[inline]
    pub fn stop(&mut self) {
        self.rest = Rest::Nothing;
    }

    /// Lets an engine trace one piece of a path, and tells whether that was the last.
    #[inline]
    pub fn trace_piece(&mut self, trace: impl FnOnce(&mut Self) -> Result<()>) -> Result<bool> {
        self.is_piecewise = true;
        let result = trace(self);
        self.is_piecewise = false;
        result.map(|()| matches!(self.rest, Rest::Nothing))
    }

    /// Fills the chain by following parents from `end`, and begins a path at its start. With `go_straight`,
    /// the next cell straight on takes the place of a parent that is no cheaper.
    ///
    /// Within [`Self::trace_piece`], the chain may be only the next piece, which may have no steps.
    pub(super) fn follow(
        &mut self,
        rules: &mut StepRules,
        backward: bool,
        go_straight: bool,
        (ids, nodes): (&NodeIds, &dyn Nodes),
        end: u32,
    ) -> Result<()> {
        let (mut node, mut heading) = match std::mem::take(&mut self.rest) {
            Rest::Follow(node, heading) if self.is_piecewise => (node, heading),
            Rest::Give(first) if self.is_piecewise => return self.give(rules, backward, first),
            _ => {
                self.whole.clear();
                (end, Point::ZERO)
            }
        };
        self.chain.clear();
        self.chain.try_push(ids.position(node))?;
        let (lattice, most) = (rules.move_set.lattice, if self.is_piecewise { PIECE } else { usize::MAX });
        let mut centre = lattice.centre(self.chain[0]);
        while let parent = nodes.parent(node)
            && parent != node
        {
            if self.chain.len() > most {
                self.rest = Rest::Follow(node, heading);
                break;
            }
            let mut next = (parent, ids.position(parent));
            let ahead = lattice.cell(centre + heading);
            if go_straight && ahead != next.1 && heading != Point::ZERO {
                next = straight_on(rules, backward, (ids, nodes), node, ahead).map_or(next, |node| (node, ahead));
            }
            self.chain.try_push(next.1)?;
            (node, heading, centre) = (next.0, lattice.centre(next.1) - centre, lattice.centre(next.1));
        }
        rules.unit.cancel.after(WORK_PER_NODE * self.chain.len() as u64)?;
        if !matches!(self.rest, Rest::Nothing) || !self.whole.is_empty() {
            self.set_aside(backward)?;
        } else if !backward {
            self.chain.reverse();
        }
        self.builder.begin(rules.unit, self.chain[0])
    }

    /// Moves a piece that has been followed to the whole. After the last, it leaves the path's start.
    fn set_aside(&mut self, backward: bool) -> Result<()> {
        self.whole.pop();
        self.whole.try_extend(self.chain.drain(..))?;
        if let Rest::Nothing = self.rest {
            self.rest = Rest::Give(0);
        }
        self.chain.try_push(self.whole[if backward { 0 } else { self.whole.len() - 1 }])
    }

    fn give(&mut self, rules: &mut StepRules, backward: bool, first: usize) -> Result<()> {
        let (last, whole) = (self.whole.len() - 1, &self.whole);
        let end = last.min(first + PIECE);
        self.rest = if end < last { Rest::Give(end) } else { Rest::Nothing };
        self.chain.clear();
        self.chain.try_extend((first..end + 1).map(|place| whole[if backward { place } else { last - place }]))?;
        rules.unit.cancel.after(WORK_PER_NODE * self.chain.len() as u64)
    }

    /// Builds the path of a search in which each node is one step from its parent. The arguments are
    /// those of [`Self::follow`].
    pub fn trace_steps(
        &mut self,
        rules: &mut StepRules,
        backward: bool,
        go_straight: bool,
        nodes: (&NodeIds, &dyn Nodes),
        end: u32,
    ) -> Result<()> {
        self.follow(rules, backward, go_straight, nodes, end)?;
        self.add_steps(rules)
    }

    /// Continues a path from the start of the chain, in which each position is one step from the last.
    pub fn add_steps(&mut self, rules: &mut StepRules) -> Result<()> {
        // All steps of a straight run on even ground cost what its first does.
        let (alike, lattice) = (rules.prices_by_move_and_terrain(), rules.move_set.lattice);
        let is_plain = rules.unit.map.is_some_and(|map| map.terrain.is_plain());
        let delta = |pair: &[Point]| lattice.span(pair[0], pair[1]);
        let mut rest = &self.chain[..];
        while let [from, to, ..] = *rest {
            let (heading, terrain) = (delta(rest), (alike && !is_plain).then(|| rules.terrain(from)));
            let is_like = |pair: &&[Point]| {
                alike && delta(pair) == heading && terrain.is_none_or(|terrain| rules.terrain(pair[1]) == terrain)
            };
            let steps = rest.windows(2).take_while(is_like).count().max(1);
            rest = &rest[steps..];
            let Some(price) = rules.step_taken(from, to) else { return rules.check().and(Err(inconsistent())) };
            self.builder.add(rest[0], steps as u32, price)?;
        }
        rules.check()
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.chain) + bytes_of(&self.whole)
    }
}

/// The node at `ahead`, where the chain would go straight on, if that is as cheap as the parent.
fn straight_on(
    rules: &mut StepRules,
    backward: bool,
    (ids, nodes): (&NodeIds, &dyn Nodes),
    node: u32,
    ahead: Point,
) -> Option<u32> {
    rules.geometry.cells.contains(rules.geometry.cell(ahead)).then_some(())?;
    let (at, other) = (ids.position(node), ids.find(ahead).filter(|&other| nodes.cost(other) != UNSEEN)?);
    let spare = cost_in(nodes.cost(node)) - cost_in(nodes.cost(other));
    let step = (spare > 0).then(|| if backward { rules.step(at, ahead) } else { rules.step(ahead, at) })??;
    (step.fixed_cost <= spare).then_some(other)
}
