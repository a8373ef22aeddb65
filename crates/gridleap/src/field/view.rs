//! Reading a field.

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
    contents: &'a Contents,
    view: View<'a>,
}

impl<'a> FieldView<'a> {
    #[inline]
    pub(super) fn new(field: &'a Field, view: View<'a>) -> Self {
        Self { field, contents: &field.contents, view }
    }

    /// The cost from the start to a cell, or the least of a goal's value plus the way there from a cell. It is
    /// `None` if the field does not reach the cell, and right to five digits; [`Self::path`] sums it exactly.
    #[inline]
    pub fn cost(&self, cell: impl Into<Point>) -> Result<Option<f64>> {
        let cost = match (self.checked(cell.into())?, self.contents) {
            (cell, Contents::Flow(flow)) => flow.labels.at(cell).and_then(|(_, label)| label.total()),
            (cell, Contents::Range(range)) => range.node(&self.field.geometry, cell).map(|node| range.pages.cost(node)),
        };
        Ok(cost.map(|cost| cost as f64 * self.field.unit_cost))
    }

    /// The cell one step closer to a goal or, in a range, back towards the start. `None` at the start, at a
    /// goal that no other is worth leaving for, and where the field does not reach. In a range that is widened
    /// by a reach, it is the cell that the unit goes to.
    #[inline]
    pub fn next(&self, cell: impl Into<Point>) -> Result<Option<Point>> {
        let (cell, geometry) = (self.checked(cell.into())?, &self.field.geometry);
        Ok(match self.contents {
            Contents::Flow(flow) => flow.labels.at(cell).and_then(|(node, label)| flow.labels.next(node, cell, label)),
            Contents::Range(range) => {
                range.node(geometry, cell).and_then(|node| range.next(geometry, node, range.pages.parent(node)))
            }
        })
    }

    /// The path from the start to a cell, or from a cell to its goal. Its cost leaves out the goal's value.
    pub fn path(&self, cell: impl Into<Point>) -> Result<Option<Path>> {
        let cell = self.checked(cell.into())?;
        match self.contents {
            Contents::Flow(flow) => (flow.labels.at(cell).filter(|(_, label)| label.is_reached()))
                .map(|(node, _)| self.trace(&flow.spread, cell, (&flow.labels.ids, &flow.labels), node)),
            Contents::Range(range) if range.spread.states.name().is_some() => (range.node(&self.field.geometry, cell))
                .map(|node| planner::path_in_range(self.view, &range.spread, cell, range.ids.position(node))),
            Contents::Range(range) => (range.node(&self.field.geometry, cell))
                .map(|node| self.trace(&range.spread, range.spread.cells[0], (&range.ids, &range.pages), node)),
        }
        .transpose()
    }

    /// Every cell that the field reaches, in an order that is the same on every run.
    pub fn cells(&self) -> impl Iterator<Item = Reached> + use<'a> {
        let Field { geometry, unit_cost, .. } = self.field;
        let (flow, range) = match self.contents {
            Contents::Flow(flow) => (Some(flow.labels.cells()), None),
            Contents::Range(range) => (None, Some(range.cells(geometry))),
        };
        let reached = move |(cell, cost, next): (Point, Cost, _)| Reached { cell, cost: cost as f64 * unit_cost, next };
        flow.into_iter().flatten().chain(range.into_iter().flatten()).map(reached)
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
