//! Movement ranges and flow fields: the search loop with no goal, forwards or backwards.

use crate::engines::Tracer;
use crate::geometry::Geometry;
use crate::memory::bytes_of;
use crate::planner::{self, Settings, Workspace};
use crate::profile::Overlay;
use crate::scene::{Stamp, View, WorldCache};
use crate::search::{FrozenPages, NodeIds, Nodes, UNSEEN};
use crate::step::StepRules;
use crate::{Footprint, Path, Point, Result, Searchable, Spread, path};
use std::sync::Arc;

/// About the nanoseconds that it takes to follow a field for one step.
const WORK_PER_TRACED_STEP: u64 = 60;

/// A movement range or a flow field. It answers only for its map as that was; see [`Self::on`].
///
/// ```
/// let map = gridleap::Map::from_text("...\n##.\n...")?;
/// let field = map.field([(0, 2)])?;
/// let flow = field.on(&map)?;
/// assert_eq!(flow.cost((0, 0))?, Some(6.0));
/// assert_eq!(flow.next((0, 0))?, Some((1, 0).into()));
/// assert_eq!(map.range((0, 0), 2.0)?.on(&map)?.cells().count(), 3);
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Field {
    stamp: Stamp,
    footprint: Footprint,
    overlay: Overlay,
    /// Where a range begins; `None` for a field, whose steps are followed backwards.
    start: Option<Point>,
    geometry: Geometry,
    /// Searched cost per reported cost.
    scale: f64,
    /// Clones share it.
    nodes: Arc<FieldNodes>,
}

#[derive(Debug)]
struct FieldNodes {
    ids: NodeIds,
    pages: FrozenPages,
    /// For a range that is widened by a reach: each cell in it, and the node from which it is reached; sorted.
    targets: Option<Vec<(Point, u32)>>,
}

/// One cell of a [`Field`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reached {
    /// Where it is.
    pub cell: Point,
    /// As [`FieldView::cost`].
    pub cost: f64,
    /// As [`FieldView::next`].
    pub next: Option<Point>,
}

impl Field {
    pub(crate) fn new(
        view: View,
        spread: &Spread,
        settings: &Settings,
        workspace: &mut Option<Box<Workspace>>,
    ) -> Result<Self> {
        let view = view.for_field();
        let nodes = Workspace::lend(workspace, |workspace| {
            let targets =
                view.with_overlay(&spread.overlay).with_unit(&spread.footprint, settings.cancel.as_ref(), |unit| {
                    planner::flood(unit, spread, settings, workspace)?;
                    planner::targets_in_reach(unit, spread, workspace)
                })?;
            let stores = &mut workspace.side.stores;
            Ok(FieldNodes { ids: stores.ids.try_clone()?, pages: stores.paged.take_pages()?, targets })
        })?;
        Ok(Self {
            stamp: view.stamp(),
            footprint: spread.footprint.clone(),
            overlay: spread.overlay.clone(),
            start: (!spread.backward).then(|| spread.cells[0]),
            geometry: view.geometry(),
            scale: view.profile.move_set.scale,
            nodes: Arc::new(nodes),
        })
    }

    /// The field's answers, or an error if this is another map or has changed since.
    pub fn on<'a>(&'a self, scene: &'a impl Searchable) -> Result<FieldView<'a>> {
        let view = scene.view().for_field();
        self.stamp.expect(&view, "the field")?;
        Ok(FieldView { field: self, nodes: &self.nodes, view })
    }

    /// The bytes that the field holds.
    pub fn memory(&self) -> usize {
        self.nodes.pages.memory() + self.nodes.ids.sparse.memory() + self.nodes.targets.as_ref().map_or(0, bytes_of)
    }
}

/// A [`Field`] that has been checked against its map.
#[derive(Clone, Copy)]
pub struct FieldView<'a> {
    field: &'a Field,
    view: View<'a>,
    nodes: &'a FieldNodes,
}

impl<'a> FieldView<'a> {
    /// The cost from the start to a cell, or from a cell to the cheapest goal; `None` if the field
    /// does not reach it. It is right to five digits; [`Self::path`] sums it exactly.
    pub fn cost(&self, cell: impl Into<Point>) -> Result<Option<f64>> {
        Ok(self.node(cell.into())?.map(|node| self.nodes.pages.cost(node) as f64 / self.field.scale))
    }

    /// The cell one step closer to a goal or, in a range, back towards the start. `None` at a goal
    /// or the start, and where the field does not reach. In a range that is widened by a reach, it is
    /// the cell that the unit goes to.
    pub fn next(&self, cell: impl Into<Point>) -> Result<Option<Point>> {
        Ok(self.node(cell.into())?.and_then(|node| self.next_of(node, self.nodes.pages.parent(node))))
    }

    /// The path from the start to a cell, or from a cell to the cheapest goal.
    pub fn path(&self, cell: impl Into<Point>) -> Result<Option<Path>> {
        let Some(node) = self.node(cell.into())? else { return Ok(None) };
        self.view.with_overlay(&self.field.overlay).with_unit(&self.field.footprint, None, |unit| {
            let (start, mut cache, mut tracer) = (self.field.start, WorldCache::default(), Tracer::default());
            unit.reset(&mut cache);
            let mut rules = StepRules::new(unit, &mut cache, start);
            tracer.trace_steps(&mut rules, start.is_none(), true, (&self.nodes.ids, &self.nodes.pages), node)?;
            let mut path = tracer.builder.finish(unit)?;
            path::straighten(&mut rules, &mut path, WORK_PER_TRACED_STEP * tracer.chain.len() as u64)
                .map(|()| Some(path))
        })
    }

    /// Every cell that the field reaches, in an order that is the same on every run.
    pub fn cells(&self) -> impl Iterator<Item = Reached> + use<'a> {
        let (this, Field { geometry, scale, .. }) = (*self, self.field);
        let FieldNodes { ids, pages, targets } = self.nodes;
        let visited = pages.iter().take_while(|_| targets.is_none()).filter_map(|(node, cost, parent)| {
            let position = ids.position(node);
            let cell = geometry.cell(position);
            (cell * geometry.subdivisions == position).then_some((cell, node, cost, parent))
        });
        let in_reach = targets.iter().flatten().map(|&(cell, node)| (cell, node, pages.cost(node), node));
        let reached = move |(cell, node, cost, parent)| Reached {
            cell,
            cost: cost as f64 / scale,
            next: this.next_of(node, parent),
        };
        visited.chain(in_reach).map(reached)
    }

    fn node(&self, cell: Point) -> Result<Option<u32>> {
        let position = self.field.geometry.position("the cell", cell)?;
        Ok(match &self.nodes.targets {
            Some(targets) => targets.binary_search_by_key(&cell, |target| target.0).ok().map(|place| targets[place].1),
            None => self.nodes.ids.find(position).filter(|&node| self.nodes.pages.cost(node) != UNSEEN),
        })
    }

    #[inline]
    fn next_of(&self, node: u32, parent: u32) -> Option<Point> {
        let next = if self.nodes.targets.is_some() { Some(node) } else { (parent != node).then_some(parent) };
        next.map(|next| self.field.geometry.cell(self.nodes.ids.position(next)))
    }
}
