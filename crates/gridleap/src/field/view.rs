//! Reading a field.

use super::flow::Flow;
use super::labels::{Label, Labels};
use super::{Contents, Field};
use crate::engines::Tracer;
use crate::movement::Cost;
use crate::scene::{View, WorldCache};
use crate::search::{NodeIds, Nodes};
use crate::step::StepRules;
use crate::{Path, Point, Result, Spread, path, planner};

/// About the nanoseconds that it takes to follow a field for one step.
const WORK_PER_TRACED_STEP: u64 = 60;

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

/// A [`Field`] that has been checked against its map.
#[derive(Clone, Copy)]
pub struct FieldView<'a> {
    field: &'a Field,
    flow: Option<&'a Labels>,
    view: View<'a>,
}

impl<'a> FieldView<'a> {
    #[inline]
    pub(super) fn new(field: &'a Field, view: View<'a>) -> Self {
        let flow = if let Contents::Flow(flow) = &*field.contents { Some(&flow.labels) } else { None };
        Self { field, flow, view }
    }

    /// The cost from the start to a cell, or the least of a goal's value plus the way there from a cell. It is
    /// `None` if the field does not reach the cell, and right to five digits; [`Self::path`] sums it exactly.
    #[inline(always)]
    pub fn cost(&self, cell: impl Into<Point>) -> Result<Option<f64>> {
        let cell = cell.into();
        let cost = match self.in_array(cell) {
            Some((_, _, label)) => label.total(),
            None => self.look_up(cell)?.map(|(cost, _)| cost),
        };
        Ok(cost.map(|cost| cost as f64 * self.field.unit_cost))
    }

    /// The cell one step closer to a goal or, in a range, back towards the start. `None` at the start, at a
    /// goal that no other is worth leaving for, and where the field does not reach. In a range that is widened
    /// by a reach, it is the cell that the unit goes to.
    #[inline(always)]
    pub fn next(&self, cell: impl Into<Point>) -> Result<Option<Point>> {
        let cell = cell.into();
        match self.in_array(cell) {
            Some((labels, node, label)) => Ok(labels.next(node, cell, label)),
            None => Ok(self.look_up(cell)?.and_then(|(_, next)| next)),
        }
    }

    /// The path from the start to a cell, or from a cell to its goal. Its cost leaves out the goal's value.
    pub fn path(&self, cell: impl Into<Point>) -> Result<Option<Path>> {
        let cell = self.checked(cell.into())?;
        match &*self.field.contents {
            Contents::Flow(flow) => (flow.labels.at(cell).filter(|(_, label)| label.is_reached()))
                .map(|(node, _)| self.trace(&flow.spread, cell, (&flow.labels.ids, &flow.labels), node)),
            Contents::Range(range) if !range.spread.states.is_empty() => (range.node(&self.field.geometry, cell))
                .map(|node| planner::path_in_range(self.view, &range.spread, cell, range.ids.position(node))),
            Contents::Range(range) => (range.node(&self.field.geometry, cell))
                .map(|node| self.trace(&range.spread, range.spread.cells[0], (&range.ids, &range.pages), node)),
        }
        .transpose()
    }

    /// Every cell that the field reaches, in an order that is the same on every run.
    pub fn cells(&self) -> impl Iterator<Item = Reached> + use<'a> {
        let Field { geometry, unit_cost, .. } = self.field;
        let (flow, range) = match &*self.field.contents {
            Contents::Flow(flow) => (Some(flow.labels.cells()), None),
            Contents::Range(range) => (None, Some(range.cells(geometry))),
        };
        let reached = move |(cell, cost, next): (Point, Cost, _)| Reached { cell, cost: cost as f64 * unit_cost, next };
        flow.into_iter().flatten().chain(range.into_iter().flatten()).map(reached)
    }

    /// A cell's node and label, if a flow field's array holds it.
    #[inline(always)]
    fn in_array(&self, cell: Point) -> Option<(&Labels, u32, Label)> {
        let (labels, node) = self.flow.and_then(|labels| Some((labels, labels.node_in_window(cell)?)))?;
        Some((labels, node, labels.get(node)))
    }

    /// Any cell's cost and next.
    fn look_up(&self, cell: Point) -> Result<Option<(Cost, Option<Point>)>> {
        let (cell, geometry) = (self.checked(cell)?, &self.field.geometry);
        Ok(match &*self.field.contents {
            Contents::Flow(Flow { labels, .. }) => {
                labels.at(cell).and_then(|(node, label)| Some((label.total()?, labels.next(node, cell, label))))
            }
            Contents::Range(range) => (range.node(geometry, cell))
                .map(|node| (range.pages.cost(node), range.next(geometry, node, range.pages.parent(node)))),
        })
    }

    #[inline]
    fn checked(&self, cell: Point) -> Result<Point> {
        self.field.geometry.position("the cell", cell).map(|_| cell)
    }

    fn trace(&self, spread: &Spread, start: Point, nodes: (&NodeIds, &dyn Nodes), end: u32) -> Result<Path> {
        self.view.with_overlay(&spread.overlay).with_unit(&spread.footprint, None, |unit| {
            let (mut cache, mut tracer) = (WorldCache::default(), Tracer::default());
            unit.reset(&mut cache);
            let mut rules = StepRules::new(unit, &mut cache, Some(start));
            tracer.trace_steps(&mut rules, spread.backward, true, nodes, end)?;
            let mut path = tracer.builder.finish(unit)?;
            path::straighten(&mut rules, &mut path, WORK_PER_TRACED_STEP * tracer.chain.len() as u64).map(|()| path)
        })
    }
}
