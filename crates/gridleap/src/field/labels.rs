//! The cost and the arrow of each cell of a flow field.

use super::arrows::{ARROW_BITS, Arrow, Arrows, FAR, STAY};
use crate::grid::PaddedIndex;
use crate::memory::{TryGrow, bytes_of, copied, zeroed};
use crate::movement::Cost;
use crate::scene::UnitScene;
use crate::search::{NodeIds, Nodes, UNSEEN};
use crate::{Bounds, Point, Result};
use rustc_hash::FxHashMap;

/// A cost and an arrow in one word. The greater label is the better, and 0 is none, so that fresh memory
/// is an empty field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label(pub u64);

impl Label {
    pub const NONE: Self = Self(0);
    /// Added to every cost, so that no goal's value makes one negative.
    pub const BIAS: Cost = 1 << 52;
    /// No field goes past this cost. There is room for nearly twice as much.
    pub const MAX_COST: Cost = 1 << 58;

    #[inline(always)]
    pub fn new(cost: Cost, arrow: Arrow) -> Self {
        Self(!((cost as u64) << ARROW_BITS | u64::from(arrow)))
    }

    #[inline(always)]
    pub fn is_reached(self) -> bool {
        self != Self::NONE
    }

    /// With the bias. That of no label is greater than any other.
    #[inline(always)]
    pub fn cost(self) -> Cost {
        (!self.0 >> ARROW_BITS) as Cost
    }

    /// The cost without the bias.
    #[inline(always)]
    pub fn total(self) -> Option<Cost> {
        self.is_reached().then(|| self.cost() - Self::BIAS)
    }

    /// That of no label is [`FAR`].
    #[inline(always)]
    pub fn arrow(self) -> Arrow {
        !self.0 as Arrow & FAR
    }
}

#[derive(Debug, Default)]
pub(super) struct Labels {
    pub arrows: Arrows,
    /// The part of a map that the field can reach. Without one, nodes are numbered as they are met.
    pub window: Option<PaddedIndex>,
    pub ids: NodeIds,
    /// By node.
    words: Vec<u64>,
    /// The next cell of each node whose arrow is [`FAR`].
    far: FxHashMap<u32, Point>,
    /// How many nodes have a label.
    pub reached: usize,
}

impl Labels {
    /// Forgets every label.
    pub fn clear(&mut self, unit: &UnitScene, window: Option<PaddedIndex>) -> Result<()> {
        (self.arrows, self.window, self.reached) = (Arrows::new(unit.geometry, unit.move_set), None, 0);
        self.far.clear();
        match &window {
            Some(window) => self.ids.use_padded(window),
            None => self.ids.use_sparse(unit.geometry.dimensions, false),
        }
        match self.words.len() == self.ids.len() {
            true => self.words.fill(0),
            false => self.words = zeroed(self.ids.len())?,
        }
        self.window = window;
        Ok(())
    }

    pub fn try_clone(&self) -> Result<Self> {
        let mut far = FxHashMap::default();
        far.try_reserve(self.far.len())?;
        far.extend(&self.far);
        Ok(Self { arrows: self.arrows.clone(), ids: self.ids.try_clone()?, words: copied(&self.words)?, far, ..*self })
    }

    /// The node of a cell on the map and its label, if it has a node.
    #[inline(always)]
    pub fn at(&self, cell: Point) -> Option<(u32, Label)> {
        let node = if self.window.is_some() { self.node_in_window(cell) } else { self.ids.find(cell) };
        node.map(|node| (node, self.get(node)))
    }

    /// The node of any cell that lies in the window.
    #[inline(always)]
    pub fn node_in_window(&self, cell: Point) -> Option<u32> {
        let window = self.window.as_ref()?;
        let local = cell.zip(window.origin, i32::wrapping_sub);
        let is_within = |along: i32, size: i32| (along as u32) < size as u32;
        (is_within(local.x, window.size.x) && is_within(local.y, window.size.y) && is_within(local.z, window.size.z))
            .then(|| window.local_index(local) as u32)
    }

    /// The node of a cell on the map, unless the field cannot reach it.
    #[inline]
    pub fn node(&mut self, cell: Point) -> Result<Option<u32>> {
        if self.window.is_some() {
            return Ok(self.at(cell).map(|(node, _)| node));
        }
        let node = self.ids.node(cell);
        self.ids.check_room()?;
        self.words.try_resize(self.ids.sparse.len(), 0).map(|()| Some(node))
    }

    #[inline(always)]
    pub fn get(&self, node: u32) -> Label {
        Label(self.words.get(node as usize).copied().unwrap_or(0))
    }

    #[inline(always)]
    pub fn set(&mut self, node: u32, label: Label) {
        let old = Label(std::mem::replace(&mut self.words[node as usize], label.0));
        self.reached = self.reached + usize::from(label.is_reached()) - usize::from(old.is_reached());
    }

    /// [`Self::set`] for a label whose arrow may be [`FAR`].
    pub fn set_towards(&mut self, node: u32, label: Label, next: Point) -> Result<()> {
        if label.is_reached() && label.arrow() == FAR {
            self.far.try_reserve(1)?;
            self.far.insert(node, next);
        }
        self.set(node, label);
        Ok(())
    }

    /// The next cell of a node, given its own cell and its label.
    #[inline(always)]
    pub fn next(&self, node: u32, cell: Point, label: Label) -> Option<Point> {
        match label.arrow() {
            STAY => None,
            FAR => label.is_reached().then(|| self.far_next(node)),
            arrow => self.arrows.follow(cell, arrow),
        }
    }

    #[inline(never)]
    fn far_next(&self, node: u32) -> Point {
        self.far[&node]
    }

    /// Every cell that has a label, with its cost and its next.
    pub fn cells(&self) -> impl Iterator<Item = (Point, Cost, Option<Point>)> {
        let rows = self.window.iter().flat_map(|window| {
            let row = |first: Point| (window.index(first) as u32..).zip(row_from(first, window.cells()));
            window.cells().rows().flat_map(row)
        });
        let sparse = 0..if self.window.is_some() { 0 } else { self.words.len() as u32 };
        let met = sparse.filter(|&node| self.get(node).is_reached()).map(|node| (node, self.ids.position(node)));
        rows.chain(met).filter_map(|(node, cell)| {
            let label = self.get(node);
            Some((cell, label.total()?, self.next(node, cell, label)))
        })
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.words) + self.ids.sparse.memory() + self.far.capacity() * size_of::<(u32, Point)>()
    }
}

fn row_from(first: Point, area: Bounds) -> impl Iterator<Item = Point> {
    (first.x..area.max.x + 1).map(move |x| Point { x, ..first })
}

impl Nodes for Labels {
    fn cost(&self, node: u32) -> Cost {
        Some(self.get(node)).filter(|label| label.is_reached()).map_or(UNSEEN, Label::cost)
    }

    fn parent(&self, node: u32) -> u32 {
        let next = self.next(node, self.ids.position(node), self.get(node));
        next.and_then(|next| self.at(next)).map_or(node, |(parent, _)| parent)
    }
}
