//! Searches that run a slice at a time.

use crate::arrays;
use crate::error::{Error, Result};
use crate::finders::Finders;
use crate::options::{Functions, QueryOptions};
use crate::searcher::Searcher;
use gridleap::{Event, Finder, Outcome, Point};

/// A paused search. Any number can be under way, no other call disturbs one, and it outlives edits.
#[derive(Debug)]
pub struct Search {
    /// Until it ends.
    search: Option<Box<gridleap::Search>>,
    restarts: u32,
    home: Finders,
}

impl<F: Functions> Searcher<'_, F> {
    /// [`Self::find`], which adds what it did to `events` if there are any.
    #[inline]
    pub fn find_observed(
        &self,
        start: Point,
        goals: &[Point],
        options: &QueryOptions,
        events: Option<&mut Vec<Event>>,
    ) -> Result<Outcome> {
        let Some(events) = events else { return self.find(start, goals, options) };
        let mut search = self.search(start, goals, options)?;
        loop {
            if let Some(outcome) = search.advance(self, u64::MAX, Some(events))? {
                return Ok(outcome);
            }
        }
    }

    /// Begins the search that [`Self::find`] does.
    pub fn search(&self, start: Point, goals: &[Point], options: &QueryOptions) -> Result<Search> {
        let query = self.query(start, goals, options)?;
        // The search takes the finder's memory, and only that goes back to the pool.
        let mut finder = self.take_finder();
        let search = finder.search(&self.scene(), &query);
        if search.is_err() {
            self.finders.put_back_after(finder, &search);
        }
        Ok(Search { search: Some(Box::new(search?)), restarts: 0, home: self.finders.clone() })
    }
}

impl Search {
    /// Expands up to `budget` nodes, and adds what it did to `events`. Returns the outcome, or `None`
    /// if there is more to do. A failure ends the search.
    pub fn advance<F: Functions>(
        &mut self,
        searcher: &Searcher<F>,
        budget: u64,
        events: Option<&mut Vec<Event>>,
    ) -> Result<Option<Outcome>> {
        let mut search = self.search.take().ok_or_else(|| Error::invalid("the search has ended"))?;
        search.set_cancel_flag(searcher.cancel.cloned());
        let (scene, mut is_complete) = (searcher.scene(), true);
        let outcome = match events {
            Some(events) => search.advance_observed(&scene, budget, |event| {
                if events.len() < events.capacity() || is_complete && events.try_reserve(1).is_ok() {
                    events.push(event);
                } else {
                    is_complete = false;
                }
            }),
            None => search.advance(&scene, budget),
        };
        self.restarts = search.restarts();
        match outcome {
            _ if !is_complete => return Err(Error::OutOfMemory),
            Ok(None) => self.search = Some(search),
            _ => self.home.put_back_after(holding(*search), &outcome),
        }
        Ok(outcome?)
    }

    /// Whether it has not yet ended, failed or been cancelled.
    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// How often edits have made it start again.
    pub fn restarts(&self) -> u32 {
        self.restarts
    }

    /// Ends it, as dropping it does.
    pub fn cancel(&mut self) {
        self.search.take().into_iter().for_each(|search| self.home.put_back(holding(*search)));
    }

    /// The bytes that it holds.
    pub fn memory(&self) -> usize {
        self.search.as_ref().map_or(0, |search| size_of_val(&**search) + search.memory())
    }
}

/// A finder that has a search's memory.
fn holding(search: gridleap::Search) -> Box<Finder> {
    let mut finder = Box::<Finder>::default();
    finder.recycle(search);
    finder
}

impl Drop for Search {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// What a slice of a search did, as an array for each property.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Events {
    /// 0 for opened, 1 for improved and 2 for closed.
    pub kinds: Vec<u8>,
    /// Each node's cell.
    pub cells: Vec<i32>,
    /// The cell that each was reached from; the start's is itself.
    pub parents: Vec<i32>,
    /// The costs from the start.
    pub g: Vec<f64>,
    /// The estimates of the cost that remains.
    pub h: Vec<f64>,
}

impl Events {
    /// Lists events whose cells have so many coordinates.
    pub fn new(events: &[Event], dimensions: usize) -> Result<Self> {
        let count = events.len();
        let [cells, parents] = [(); 2].map(|()| arrays::with_capacity(count * dimensions));
        let [g, h] = [(); 2].map(|()| arrays::with_capacity(count));
        let mut flat = Self { kinds: arrays::with_capacity(count)?, cells: cells?, parents: parents?, g: g?, h: h? };
        for event in events {
            flat.kinds.push(event.kind as u8);
            arrays::push(&mut flat.cells, event.at.into(), dimensions);
            arrays::push(&mut flat.parents, event.parent.unwrap_or(event.at).into(), dimensions);
            flat.g.push(event.g);
            flat.h.push(event.h);
        }
        Ok(flat)
    }
}
