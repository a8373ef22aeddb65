//! A movement range: what the search loop reaches from a start when it has no goal.

use crate::geometry::Geometry;
use crate::memory::{bytes_of, copied};
use crate::movement::Cost;
use crate::planner::{self, Settings, Workspace};
use crate::scene::View;
use crate::search::{FrozenPages, NodeIds, Nodes, UNSEEN};
use crate::{Point, Result, Spread};

#[derive(Debug)]
pub(super) struct Range {
    pub spread: Spread,
    pub ids: NodeIds,
    pub pages: FrozenPages,
    /// If it is widened by a reach: each cell in it, and the node from which that is reached; sorted.
    targets: Option<Vec<(Point, u32)>>,
}

impl Range {
    pub fn new(spread: &Spread) -> Self {
        Self { spread: spread.clone(), ids: NodeIds::default(), pages: FrozenPages::default(), targets: None }
    }

    pub fn try_clone(&self) -> Result<Self> {
        let (pages, targets) = (self.pages.try_clone()?, self.targets.as_deref().map(copied).transpose()?);
        Ok(Self { spread: self.spread.clone(), ids: self.ids.try_clone()?, pages, targets })
    }

    /// Works it out anew.
    pub fn flood(&mut self, view: View, settings: &Settings, workspace: &mut Option<Box<Workspace>>) -> Result<()> {
        let spread = &self.spread;
        Workspace::lend(workspace, |workspace| {
            self.targets =
                view.with_overlay(&spread.overlay).with_unit(&spread.footprint, settings.cancel.as_ref(), |unit| {
                    planner::flood(unit, spread, settings, workspace)?;
                    planner::targets_in_reach(unit, spread, workspace)
                })?;
            let stores = &mut workspace.side.stores;
            (self.ids, self.pages) = (stores.ids.try_clone()?, stores.paged.take_pages()?);
            Ok(())
        })
    }

    /// The node to which the unit goes for a cell on the map.
    #[inline]
    pub fn node(&self, geometry: &Geometry, cell: Point) -> Option<u32> {
        match &self.targets {
            Some(targets) => targets.binary_search_by_key(&cell, |target| target.0).ok().map(|place| targets[place].1),
            None => self.ids.find(cell * geometry.subdivisions).filter(|&node| self.pages.cost(node) != UNSEEN),
        }
    }

    /// The cell before a node's or, if the range is widened, the node's own.
    #[inline]
    pub fn next(&self, geometry: &Geometry, node: u32, parent: u32) -> Option<Point> {
        let next = if self.targets.is_some() { Some(node) } else { (parent != node).then_some(parent) };
        next.map(|next| geometry.cell(self.ids.position(next)))
    }

    /// Every cell, with its cost and its next.
    pub fn cells<'a>(&'a self, geometry: &'a Geometry) -> impl Iterator<Item = (Point, Cost, Option<Point>)> {
        let Self { ids, pages, targets, .. } = self;
        let visited = pages.iter().take_while(|_| targets.is_none()).filter_map(|(node, cost, parent)| {
            let position = ids.position(node);
            let cell = geometry.cell(position);
            (cell * geometry.subdivisions == position).then_some((cell, node, cost, parent))
        });
        let in_reach = targets.iter().flatten().map(|&(cell, node)| (cell, node, pages.cost(node), node));
        visited.chain(in_reach).map(|(cell, node, cost, parent)| (cell, cost, self.next(geometry, node, parent)))
    }

    pub fn memory(&self) -> usize {
        self.pages.memory() + self.ids.sparse.memory() + self.targets.as_ref().map_or(0, bytes_of)
    }
}
