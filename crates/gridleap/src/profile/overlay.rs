//! What one query adds to a map: cells to avoid, and cells that cost more.

use super::Body;
use crate::geometry::Geometry;
use crate::{Bounds, CellSet, Point, Result, limits};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Costs that are added to each step that lands on certain cells. Clones share them.
///
/// ```
/// use gridleap::{ExtraCosts, Finder, Map, Query};
/// let danger = ExtraCosts::new([((1, 0), 0.5)])?;
/// let query = Query::new((0, 0), (2, 0)).extra_costs(danger);
/// assert_eq!(Finder::new().distance(&Map::open([3, 1])?, &query)?, Some(2.5));
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ExtraCosts {
    cells: CellSet,
    costs: Arc<FxHashMap<Point, f64>>,
}

impl ExtraCosts {
    /// Takes cells with their costs; see [`limits::EXTRA_COSTS`]. A cell that is given twice has the sum.
    pub fn new<P: Into<Point>>(costs: impl IntoIterator<Item = (P, f64)>) -> Result<Self> {
        Self::from_points(&mut costs.into_iter().map(|(cell, cost)| (cell.into(), cost)))
    }

    fn from_points(given: &mut dyn Iterator<Item = (Point, f64)>) -> Result<Self> {
        let mut costs = FxHashMap::<Point, f64>::default();
        costs.try_reserve(given.size_hint().0)?;
        for (cell, cost) in given.filter(|&(_, cost)| cost != 0.0) {
            let total = costs.entry(cell).or_default();
            *total += cost;
            if let Some(bad) = [cost, *total].into_iter().find(|cost| !limits::EXTRA_COSTS.contains(cost)) {
                limits::check(&format!("the extra cost of cell {cell}"), bad, limits::EXTRA_COSTS)?;
            }
        }
        let mut cells = CellSet::new();
        cells.try_extend(costs.keys().copied())?;
        Ok(Self { cells, costs: Arc::new(costs) })
    }
}

/// No part is ever empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Overlay {
    avoid: Option<CellSet>,
    extra: Option<ExtraCosts>,
    /// The cells where a search takes nothing on [trust](crate::scene::Trust).
    known: Option<CellSet>,
}

impl Overlay {
    pub fn with_avoided(self, cells: CellSet) -> Self {
        Self { avoid: (!cells.is_empty()).then_some(cells), ..self }
    }

    pub fn with_extra_costs(self, costs: ExtraCosts) -> Self {
        Self { extra: (!costs.cells.is_empty()).then_some(costs), ..self }
    }

    pub fn with_known(self, cells: &[Point]) -> Self {
        Self { known: (!cells.is_empty()).then(|| cells.iter().collect()), ..self }
    }

    /// Itself, unless it changes nothing.
    #[inline]
    pub fn if_any(&self) -> Option<&Self> {
        (self.avoid.is_some() || self.has_extra_costs()).then_some(self)
    }

    #[inline]
    pub fn avoided(&self) -> Option<&CellSet> {
        self.avoid.as_ref()
    }

    /// Whether a step onto some cell may have a price of its own.
    #[inline]
    pub fn has_extra_costs(&self) -> bool {
        self.extra.is_some() || self.known.is_some()
    }

    #[inline]
    fn priced_sets(&self) -> impl Iterator<Item = &CellSet> {
        self.extra.iter().map(|extra| &extra.cells).chain(&self.known)
    }

    pub fn is_priced(&self, cell: Point) -> bool {
        self.priced_sets().any(|set| set.contains(cell))
    }

    pub fn priced_len(&self) -> usize {
        self.priced_sets().map(CellSet::len).sum()
    }

    /// The cells to avoid, and those with a price of their own.
    #[inline]
    pub fn sets(&self) -> impl Iterator<Item = &CellSet> {
        self.avoid.iter().chain(self.priced_sets())
    }

    /// Whether a body at a position covers a known cell.
    #[inline]
    pub fn knows(&self, geometry: &Geometry, body: Body, at: Point) -> bool {
        self.known.as_ref().is_some_and(|known| match body.is_one_cell() {
            true => known.contains(at),
            false => body.any_cell(geometry, at, &mut |cell| known.contains(cell)),
        })
    }

    pub fn len(&self) -> usize {
        self.sets().map(CellSet::len).sum()
    }

    pub fn check_on(&self, geometry: &Geometry) -> Result<()> {
        self.avoid.iter().try_for_each(|cells| cells.check_on(geometry, "the cell to avoid"))?;
        self.extra.iter().try_for_each(|extra| extra.cells.check_on(geometry, "the cell with an extra cost"))
    }

    /// The part of it that concerns some cells.
    pub fn only(&self, cells: &[Point]) -> Result<Self> {
        let mut part = Self::default();
        if let Some(avoid) = &self.avoid {
            part = part.with_avoided(cells.iter().filter(|&cell| avoid.contains(cell)).collect());
        }
        if let Some(extra) = &self.extra {
            let mut costs = cells.iter().filter_map(|cell| Some((*cell, *extra.costs.get(cell)?)));
            part = part.with_extra_costs(ExtraCosts::from_points(&mut costs)?);
        }
        Ok(part)
    }

    /// Visits its cells in an area, which may reach across a seam, until `test` returns true.
    #[inline]
    pub fn any_in(&self, geometry: &Geometry, area: Bounds, test: &mut dyn FnMut(Point) -> bool) -> bool {
        self.sets().any(|set| match geometry.wraps() {
            true => geometry.pieces(area).any(|piece| set.any_in(piece, test)),
            false => set.any_in(area, test),
        })
    }

    /// Whether a body at a position covers a cell to avoid. Those that it covers at the `start` count as open.
    #[inline]
    pub fn blocks(&self, geometry: &Geometry, body: Body, at: Point, start: Option<Point>) -> bool {
        let Some(avoid) = &self.avoid else { return false };
        if body.is_one_cell() {
            return avoid.contains(at) && start != Some(at);
        }
        let is_under_start =
            |cell: Point| start.is_some_and(|start| body.any_cell(geometry, start, &mut |own| own == cell));
        self.any_in(geometry, body.extent.shifted(at), &mut |_| true)
            && body.any_cell(geometry, at, &mut |cell| avoid.contains(cell) && !is_under_start(cell))
    }

    /// The greatest extra cost under a body at a position.
    pub fn extra_cost(&self, geometry: &Geometry, body: Body, at: Point) -> f64 {
        let Some(ExtraCosts { costs, .. }) = &self.extra else { return 0.0 };
        let cost = |cell: Point| costs.get(&cell).copied().unwrap_or(0.0);
        if body.is_one_cell() {
            return cost(at);
        }
        let mut dearest = 0f64;
        body.any_cell(geometry, at, &mut |cell| {
            dearest = dearest.max(cost(cell));
            false
        });
        dearest
    }
}
