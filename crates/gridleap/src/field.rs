//! Movement ranges and flow fields: the search loop with no goal, forwards or backwards.

use crate::engine::{Job, Names, Plan, Scratch, Tracer, inconsistent};
use crate::geometry::SparseNodeIds;
use crate::movement::Cost;
use crate::scene::{Stamp, StepRules, View, WorldCache};
use crate::search::{Nodes, PAGE, Page, UNSEEN};
use crate::{Path, Point, Result, Searchable, Spread};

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
    plan: Plan,
    ids: Option<SparseNodeIds>,
    /// The first node of each page, and that page's place; sorted.
    runs: Vec<(u32, u32)>,
    pages: Vec<Page>,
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
    pub(crate) fn new(view: View, spread: &Spread, scratch: &mut Scratch) -> Result<Self> {
        let plan = Plan::for_spread(view, spread, scratch)?;
        Job::flood(plan, View { heuristic: None, ..view }, scratch)?;
        let (runs, pages) = scratch.lane.paged.take_pages();
        let ids =
            if let Names::SparseNodeIds(ids) = plan.names(&view, &scratch.ids) { Some(ids.clone()) } else { None };
        Ok(Self { stamp: view.stamp(), plan, ids, runs, pages })
    }

    /// The field's answers, or an error if this is another map or has changed since.
    pub fn on<'a>(&'a self, scene: &'a impl Searchable) -> Result<FieldView<'a>> {
        let view = View { heuristic: None, ..scene.view() };
        self.stamp.expect(&view, "the field")?;
        let names = match (&self.ids, view.map()) {
            (Some(ids), _) => Names::SparseNodeIds(ids),
            (None, Some(map)) => Names::PaddedIndex(&map.layout.padded),
            (None, None) => unreachable!("a field without an atlas was made on a map, and this is that map"),
        };
        Ok(FieldView { field: self, view, names })
    }

    /// The bytes that the field holds.
    pub fn memory(&self) -> usize {
        size_of::<Page>() * self.pages.capacity()
            + 8 * self.runs.capacity()
            + self.ids.as_ref().map_or(0, SparseNodeIds::memory)
    }

    #[inline]
    fn page(&self, node: u32) -> Option<&Page> {
        let run = self.runs.binary_search_by_key(&(node - node % PAGE as u32), |run| run.0).ok()?;
        Some(&self.pages[self.runs[run].1 as usize])
    }
}

impl Nodes for Field {
    fn cost(&self, node: u32) -> Cost {
        self.page(node).map_or(UNSEEN, |page| page.costs[node as usize % PAGE])
    }

    fn parent(&self, node: u32) -> u32 {
        self.page(node).map_or(node, |page| page.parents[node as usize % PAGE])
    }
}

/// A [`Field`] that has been checked against its map.
#[derive(Clone, Copy)]
pub struct FieldView<'a> {
    field: &'a Field,
    view: View<'a>,
    names: Names<'a>,
}

impl<'a> FieldView<'a> {
    /// The cost from the start to a cell, or from a cell to the cheapest goal; `None` if the field
    /// does not reach it. It is right to five digits; [`Self::path`] sums it exactly.
    pub fn cost(&self, cell: impl Into<Point>) -> Result<Option<f64>> {
        Ok(self.node(cell.into())?.map(|node| self.field.cost(node) as f64 / self.view.move_set().scale))
    }

    /// The cell one step closer to a goal or, in a range, back towards the start. `None` at a goal
    /// or the start, and where the field does not reach.
    pub fn next(&self, cell: impl Into<Point>) -> Result<Option<Point>> {
        Ok(self.node(cell.into())?.and_then(|node| self.cell_of_parent(node, self.field.parent(node))))
    }

    /// The path from the start to a cell, or from a cell to the cheapest goal.
    pub fn path(&self, cell: impl Into<Point>) -> Result<Option<Path>> {
        let Some(node) = self.node(cell.into())? else { return Ok(None) };
        let (plan, mut cache) = (&self.field.plan, WorldCache::default());
        let mut rules = StepRules::new(self.view, plan.size as u32, &mut cache)?;
        rules.start = plan.start;
        let path = Tracer::default().trace(&mut rules, plan, self.names, self.field, node);
        rules.check()?;
        path.ok_or_else(inconsistent).map(Some)
    }

    /// Every cell that the field reaches, in an order that is the same on every run.
    pub fn cells(&self) -> impl Iterator<Item = Reached> + use<'a> {
        let (this, geometry, scale) = (*self, self.view.geometry(), self.view.move_set().scale);
        self.field.runs.iter().flat_map(move |&(first, page)| {
            let page = &this.field.pages[page as usize];
            (0..PAGE).filter(|&slot| page.costs[slot] != UNSEEN).filter_map(move |slot| {
                let node = first + slot as u32;
                let position = this.names.position(node);
                let (cell, cost) = (geometry.cell(position), page.costs[slot] as f64 / scale);
                let whole = cell * geometry.subdivisions == position;
                whole.then(|| Reached { cell, cost, next: this.cell_of_parent(node, page.parents[slot]) })
            })
        })
    }

    fn node(&self, cell: Point) -> Result<Option<u32>> {
        let position = self.view.geometry().position("the cell", cell)?;
        Ok(self.names.node(position).filter(|&node| self.field.cost(node) != UNSEEN))
    }

    #[inline]
    fn cell_of_parent(&self, node: u32, parent: u32) -> Option<Point> {
        (parent != node).then(|| self.view.geometry().cell(self.names.position(parent)))
    }
}
