//! Movement ranges and flow fields.

use crate::arrays;
use crate::error::{Error, Result};
use crate::options::{Call, Functions, QueryOptions};
use crate::searcher::Searcher;
use gridleap::{Bounds, FieldView, Path, Point, Spread};
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError, TryLockResult};

/// A movement range or a flow field. Each question takes a searcher for the source that made it, and first
/// brings the field up to date. Threads may share it.
#[derive(Debug)]
pub struct Field(Box<RwLock<Counted>>);

#[derive(Debug)]
struct Counted {
    field: gridleap::Field,
    /// How often its answers may have changed.
    changes: u64,
}

const BUSY: Error = Error::InUse("the field is being updated or read by a call that asks a callback");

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
        if options.values.is_some() {
            return Err(Error::conflict("values", "a range"));
        }
        // The library refuses a limit that is not a number, so either one must win.
        let limit = options.max_cost.filter(|&most| most < budget || most.is_nan()).unwrap_or(budget);
        self.spread(&options.spread(Spread::from_start(start)).max_cost(limit), options)
    }

    /// The cost and direction from every cell to the cheapest of the goals, which may have `values`.
    pub fn field(&self, goals: &[Point], options: &QueryOptions) -> Result<Field> {
        self.check_goals(goals, options)?;
        let spread = match (&options.goal, &options.values) {
            (None, None) => Spread::to_goals(goals),
            (Some(set), None) => Spread::to_goals(set.cells().to_vec()),
            (Some(_), Some(_)) => return Err(Error::conflict("values", "a set of goals, which has no order")),
            (None, Some(values)) if values.len() != goals.len() => {
                return Err(Error::invalid(format!("there are {} goals but {} values", goals.len(), values.len())));
            }
            (None, Some(values)) => Spread::to_valued_goals(goals.iter().zip(values.iter().copied())),
        };
        self.spread(&options.spread(spread), options)
    }

    #[inline]
    fn spread(&self, spread: &Spread, options: &QueryOptions) -> Result<Field> {
        self.check(Call::Field, options)?;
        let field = self.with_finder(|finder, scene| match options.deferred {
            true => finder.start_spread(scene, spread),
            false => finder.spread(scene, spread),
        })?;
        Ok(Field(Box::new(RwLock::new(Counted { field, changes: 0 }))))
    }
}

/// Takes a lock that was free. Otherwise it waits for another thread, unless the holder may be the call whose
/// callback this is.
#[inline]
fn locked<G>(tried: TryLockResult<G>, may_wait: bool, wait: impl FnOnce() -> G) -> Result<G> {
    match tried {
        Ok(guard) => Ok(guard),
        // A field whose update has panicked starts afresh.
        Err(TryLockError::Poisoned(poisoned)) => Ok(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => may_wait.then(wait).ok_or(BUSY),
    }
}

impl Field {
    #[inline]
    fn read(&self, functions: &impl Functions) -> Result<RwLockReadGuard<'_, Counted>> {
        locked(self.0.try_read(), functions.is_empty(), || self.0.read().unwrap_or_else(PoisonError::into_inner))
    }

    fn write(&self, functions: &impl Functions) -> Result<RwLockWriteGuard<'_, Counted>> {
        locked(self.0.try_write(), functions.is_empty(), || self.0.write().unwrap_or_else(PoisonError::into_inner))
    }

    /// Asks the library's own view of the field.
    #[inline]
    pub fn view<F: Functions, T>(&self, on: &Searcher<F>, ask: impl FnOnce(&FieldView) -> T) -> Result<T> {
        let scene = on.scene();
        loop {
            if let Ok(view) = self.read(on.functions)?.field.on(&scene) {
                return Ok(ask(&view));
            }
            self.advance(on, u64::MAX)?;
        }
    }

    /// Works on up to `budget` cells, and tells whether the field is now current.
    pub fn advance<F: Functions>(&self, on: &Searcher<F>, budget: u64) -> Result<bool> {
        let Counted { field, changes } = &mut *self.write(on.functions)?;
        *changes += u64::from(!field.is_current(&on.scene()));
        on.with_finder(|finder, scene| finder.advance_field(scene, field, budget))
    }

    /// Whether a question would find no work left to do.
    pub fn is_current<F: Functions>(&self, on: &Searcher<F>) -> bool {
        self.read(on.functions).is_ok_and(|counted| counted.field.is_current(&on.scene()))
    }

    /// A number that stays the same for as long as the answers do, for a host that keeps copies of them.
    pub fn version<F: Functions>(&self, on: &Searcher<F>) -> Result<u64> {
        self.view(on, |_| ())?;
        Ok(self.read(on.functions)?.changes)
    }

    /// Adds a goal with a starting value, or changes the value of one.
    pub fn add_goal<F: Functions>(&self, on: &Searcher<F>, cell: Point, value: f64) -> Result<()> {
        Ok(self.write(on.functions)?.field.add_goal(cell, value)?)
    }

    /// Removes a goal, and tells whether there was one.
    pub fn remove_goal<F: Functions>(&self, on: &Searcher<F>, cell: Point) -> Result<bool> {
        Ok(self.write(on.functions)?.field.remove_goal(cell)?)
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

    /// The bytes that it holds; 0 while it is being updated.
    pub fn memory(&self) -> usize {
        self.0.try_read().map_or(0, |counted| counted.field.memory())
    }
}
