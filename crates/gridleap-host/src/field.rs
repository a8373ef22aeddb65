//! Movement ranges and flow fields.

use crate::arrays;
use crate::error::{Error, Result};
use crate::options::{Call, Functions, QueryOptions};
use crate::searcher::Searcher;
use gridleap::{Bounds, FieldView, Path, Point, Spread};

/// A movement range or a flow field. Each question takes a searcher for the source that made it.
#[derive(Debug)]
pub struct Field(Box<gridleap::Field>);

/// The cells that a range or field reaches.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reached {
    /// Where each is.
    pub cells: Vec<i32>,
    /// What each costs.
    pub costs: Vec<f64>,
}

impl<F: Functions> Searcher<'_, F> {
    /// Every cell that can be reached from `start` for at most `budget`, or `max_cost` if that is less.
    pub fn range(&self, start: Point, budget: f64, options: &QueryOptions) -> Result<Field> {
        // The library refuses a limit that is not a number, so either one must win.
        let limit = options.max_cost.filter(|&most| most < budget || most.is_nan()).unwrap_or(budget);
        self.spread(&options.spread(Spread::from_start(start)).max_cost(limit), options)
    }

    /// The cost and direction from every cell to the cheapest of the goals.
    pub fn field(&self, goals: &[Point], options: &QueryOptions) -> Result<Field> {
        self.check_goals(goals, options)?;
        let of_set = options.goal.as_ref().map(|set| set.cells().to_vec());
        self.spread(&options.spread(Spread::to_goals(of_set.as_deref().unwrap_or(goals))), options)
    }

    #[inline]
    fn spread(&self, spread: &Spread, options: &QueryOptions) -> Result<Field> {
        self.check(Call::Field, options)?;
        self.with_finder(|finder, scene| finder.spread(scene, spread).map(Box::new)).map(Field)
    }
}

impl Field {
    /// Asks the library's own view of the field.
    #[inline]
    pub fn view<F: Functions, T>(&self, on: &Searcher<F>, ask: impl FnOnce(&FieldView) -> T) -> Result<T> {
        Ok(ask(&self.0.on(&on.scene())?))
    }

    /// Whether it still answers for its map.
    pub fn is_current<F: Functions>(&self, on: &Searcher<F>) -> bool {
        self.view(on, |_| ()).is_ok()
    }

    /// The cost from the start to a cell, or from a cell to the cheapest goal.
    #[inline]
    pub fn cost<F: Functions>(&self, on: &Searcher<F>, cell: Point) -> Result<Option<f64>> {
        Ok(self.view(on, |field| field.cost(cell))??)
    }

    /// The cell one step closer to a goal or, in a range, to the start.
    #[inline]
    pub fn next<F: Functions>(&self, on: &Searcher<F>, cell: Point) -> Result<Option<Point>> {
        Ok(self.view(on, |field| field.next(cell))??)
    }

    /// The path from the start to a cell, or from a cell to the cheapest goal.
    pub fn path<F: Functions>(&self, on: &Searcher<F>, cell: Point) -> Result<Option<Path>> {
        Ok(self.view(on, |field| field.path(cell))??)
    }

    /// The cells in reach, in an order that is the same on every run.
    pub fn reached<F: Functions>(&self, on: &Searcher<F>) -> Result<Reached> {
        let (mut flat, dimensions, mut fits) = (Reached::default(), on.source.space().dimensions, true);
        self.view(on, |field| {
            field.cells().for_each(|reached| {
                if flat.costs.len() == flat.costs.capacity() {
                    let more = flat.costs.len().max(64);
                    fits = fits
                        && flat
                            .cells
                            .try_reserve(more * dimensions)
                            .and_then(|()| flat.costs.try_reserve_exact(more))
                            .is_ok();
                }
                if fits {
                    arrays::push(&mut flat.cells, reached.cell.into(), dimensions);
                    flat.costs.push(reached.cost);
                }
            });
        })?;
        if fits { Ok(flat) } else { Err(Error::OutOfMemory) }
    }

    /// Writes the cost of every cell of `area`, at its [`arrays::index`]; infinity out of reach.
    pub fn write_costs<F: Functions>(&self, on: &Searcher<F>, area: Bounds, costs: &mut [f64]) -> Result<()> {
        self.view(on, |field| {
            costs.fill(f64::INFINITY);
            let inside = field.cells().filter(|reached| area.contains(reached.cell));
            inside.for_each(|reached| costs[arrays::index(area, reached.cell)] = reached.cost);
        })
    }

    /// Writes for every cell of `area` the offset to its next cell, as a point at its
    /// [`arrays::index`]; zeros where it has none.
    pub fn write_flow<F: Functions>(&self, on: &Searcher<F>, area: Bounds, flow: &mut [i32]) -> Result<()> {
        let dimensions = on.source.space().dimensions;
        self.view(on, |field| {
            flow.fill(0);
            field.cells().filter(|reached| area.contains(reached.cell)).for_each(|reached| {
                let step = reached.next.unwrap_or(reached.cell) - reached.cell;
                let slots = &mut flow[arrays::index(area, reached.cell) * dimensions..][..dimensions];
                slots.iter_mut().zip(<[i32; 3]>::from(step)).for_each(|(slot, along)| *slot = along);
            });
        })
    }

    /// The bytes that it holds.
    pub fn memory(&self) -> usize {
        self.0.memory()
    }
}
