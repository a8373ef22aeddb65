//! Searches: at once, in slices and in batches.

use crate::call::{Error, Failure, Result, call, invalid};
use crate::cancel::CancelFlag;
use crate::functions::{Callbacks, Functions};
use crate::map::{Map, ask};
use crate::options::{Options, convert, unobserved};
use crate::outcome::Outcome;
use crate::pointers::{Point, array, give, list, need, points};
use gridleap_host::{Finders, QueryOptions, Search, Searcher};
use parking_lot::Mutex;
use std::mem::{MaybeUninit, zeroed};

/// Working memory, kept from one search to the next. It serves any map, one call at a time.
#[derive(Default)]
pub struct Finder(Mutex<Work>);

#[derive(Default)]
struct Work {
    finders: Finders,
    cancel: Option<gridleap::CancelFlag>,
    state: State,
}

#[derive(Default)]
pub struct State {
    /// The paused search, its functions, and whether it is observed.
    paused: Option<(Search, Functions, bool)>,
    /// What the last slice did, if the search is observed.
    events: Option<Vec<gridleap::Event>>,
}

/// What happened to a node.
#[repr(u32)]
pub enum EventKind {
    /// It was reached for the first time.
    Opened,
    /// It was reached again, more cheaply.
    Improved,
    /// It was taken from the queue.
    Closed,
}

/// One thing that a search did.
#[repr(C)]
pub struct Event {
    pub kind: EventKind,
    pub at: Point,
    /// The cell that it was reached from; the start's is itself.
    pub parent: Point,
    /// The cost from the start.
    pub g: f64,
    /// The estimate of the cost that remains.
    pub h: f64,
}

impl From<&gridleap::Event> for Event {
    fn from(&gridleap::Event { kind, at, parent, g, h, .. }: &gridleap::Event) -> Self {
        let kind = match kind {
            gridleap::EventKind::Opened => EventKind::Opened,
            gridleap::EventKind::Improved => EventKind::Improved,
            gridleap::EventKind::Closed => EventKind::Closed,
        };
        Self { kind, at: at.into(), parent: parent.unwrap_or(at).into(), g, h }
    }
}

/// Never waits: the lock only turns a race into an error.
#[inline]
unsafe fn claim<'a>(finder: *mut Finder) -> Result<parking_lot::MutexGuard<'a, Work>> {
    let work = need(finder.as_ref(), "finder")?.0.try_lock();
    work.ok_or_else(|| Failure(Error::InUse, "the finder is in use by another call".into()))
}

impl Work {
    #[inline]
    fn ask<T>(
        &mut self,
        map: Option<&Map>,
        functions: Functions,
        question: impl FnOnce(&Searcher<Functions>, &mut State) -> Result<T>,
    ) -> Result<T> {
        let (finders, cancel) = (&self.finders, self.cancel.as_ref());
        ask(map, functions, |on| question(&Searcher { finders, cancel, ..on }, &mut self.state))
    }
}

/// Empties the list of events, and keeps its memory for as long as searches are observed.
#[inline]
fn restart(events: &mut Option<Vec<gridleap::Event>>, observe: bool) {
    *events = observe.then(|| events.take().unwrap_or_default());
    events.iter_mut().for_each(Vec::clear);
}

/// Asks a map something with a finder and options.
#[inline]
pub unsafe fn search<T>(
    finder: *mut Finder,
    map: Option<&Map>,
    options: Option<&Options>,
    question: impl FnOnce(&Searcher<Functions>, &QueryOptions) -> Result<T>,
) -> Result<T> {
    let (options, functions, _) = convert(options)?;
    claim(finder)?.ask(map, functions, |on, _| question(on, &options))
}

/// Makes a finder, which holds almost no memory until it is used.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_finder_new() -> Box<Finder> {
    Box::default()
}

/// Frees a finder, and any search that is paused in it.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_finder_free(finder: Option<Box<Finder>>) {
    drop(finder);
}

/// Lets a flag stop this finder's long calls, or with NULL lets none. The flag may be freed at any time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_finder_set_cancel_flag(finder: *mut Finder, flag: Option<&CancelFlag>) -> Error {
    call(|| claim(finder).map(|mut work| work.cancel = flag.map(|flag| flag.0.clone())))
}

/// Finds a path from `start` to the cheapest of the goals. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_find(
    finder: *mut Finder,
    map: Option<&Map>,
    start: Point,
    goals: *const Point,
    goal_count: usize,
    options: Option<&Options>,
    outcome: *mut Outcome,
) -> Error {
    give(outcome, "outcome", || {
        let (options, functions, observe) = convert(options)?;
        claim(finder)?.ask(map, functions, |on, State { events, .. }| {
            restart(events, observe);
            let found =
                on.find_observed(start.into(), points(goals, goal_count, "goals")?, &options, events.as_mut())?;
            Ok(Outcome::from(found))
        })
    })
}

/// Tells the cost that gridleap_find would give, or GRIDLEAP_WALL. On a prepared map it is faster, as it
/// builds no path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_distance(
    finder: *mut Finder,
    map: Option<&Map>,
    start: Point,
    goals: *const Point,
    goal_count: usize,
    options: Option<&Options>,
    cost: *mut f64,
) -> Error {
    give(cost, "cost", || {
        let goals = points(goals, goal_count, "goals")?;
        search(finder, map, options, |on, how| Ok(on.distance(start.into(), goals, how)?.unwrap_or(f64::INFINITY)))
    })
}

/// Begins the search that gridleap_find does, for gridleap_advance to carry out. It replaces the search
/// that is paused in the finder; no other call does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_start(
    finder: *mut Finder,
    map: Option<&Map>,
    start: Point,
    goals: *const Point,
    goal_count: usize,
    options: Option<&Options>,
) -> Error {
    call(|| {
        let mut work = claim(finder)?;
        work.state = State::default();
        let ((options, functions, observe), goals) = (convert(options)?, points(goals, goal_count, "goals")?);
        let search = work.ask(map, functions, |on, _| Ok(on.search(start.into(), goals, &options)?))?;
        work.state = State { paused: Some((search, functions, observe)), events: observe.then(Vec::new) };
        Ok(())
    })
}

/// Expands up to `budget` nodes of the paused search. Its status is UNFINISHED until it has ended.
/// The map may be edited between slices, and the outcome is for the map as it is at the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_advance(
    finder: *mut Finder,
    map: Option<&Map>,
    budget: u64,
    outcome: *mut Outcome,
) -> Error {
    give(outcome, "outcome", || {
        let mut work = claim(finder)?;
        let functions = work.state.paused.as_ref().map(|paused| paused.1).unwrap_or_default();
        work.ask(map, functions, |on, State { paused, events }| {
            let (search, _, observe) = paused.as_mut().ok_or_else(|| invalid("no search is paused"))?;
            restart(events, *observe);
            let ended = search.advance(on, budget, events.as_mut())?;
            Ok(ended.map_or_else(|| zeroed(), Outcome::from))
        })
    })
}

/// Tells how often edits have made the search of the last gridleap_start start again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_finder_restarts(finder: *mut Finder, restarts: *mut u32) -> Error {
    give(restarts, "restarts", || Ok(claim(finder)?.state.paused.as_ref().map_or(0, |paused| paused.0.restarts())))
}

/// Lists what the last gridleap_advance or gridleap_find did, if its options said `observe`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_finder_events(
    finder: *mut Finder,
    buffer: *mut Event,
    capacity: usize,
    count: *mut usize,
) -> Error {
    list(buffer, capacity, count, |buffer| match &claim(finder)?.state.events {
        Some(events) => buffer.fill(events.len(), events.iter()),
        None => Err(gridleap_host::Error::conflict("listing events", "a search without `observe`").into()),
    })
}

/// Finds a path from each of `count` starts to the goal in the same place, on up to `threads`
/// threads, or on every core if that is 0. If any query is bad, there are no outcomes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_find_many(
    finder: *mut Finder,
    map: Option<&Map>,
    starts: *const Point,
    goals: *const Point,
    count: usize,
    options: Option<&Options>,
    threads: usize,
    outcomes: *mut Outcome,
) -> Error {
    call(|| {
        array(outcomes.cast::<MaybeUninit<Outcome>>(), count, "outcomes")?;
        outcomes.write_bytes(0, count);
        let ends = points(starts, count, "starts")?.iter().zip(points(goals, count, "goals")?);
        let (options, functions, _) = convert(unobserved(options)?)?;
        claim(finder)?.ask(map, functions, |on, _| {
            let found =
                on.find_many(ends.map(|(&start, &goal)| [start, goal]), &QueryOptions { threads, ..options })?;
            found.into_iter().enumerate().for_each(|(at, found)| outcomes.add(at).write(Outcome::from(found)));
            Ok(())
        })
    })
}

/// Tells whether any path leads from one cell to another for a unit of this size. With built-in moves
/// and nothing one-way it takes constant time. `callbacks` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_is_connected(
    finder: *mut Finder,
    map: Option<&Map>,
    from: Point,
    to: Point,
    unit_size: u32,
    callbacks: Option<&Callbacks>,
    connected: *mut bool,
) -> Error {
    let (options, functions) =
        (QueryOptions { unit_size: Some(unit_size.into()), ..Default::default() }, Functions::of_steps(callbacks));
    let (from, to) = (from.into(), to.into());
    give(connected, "connected", || {
        claim(finder)?.ask(map, functions, |on, _| Ok(on.is_connected(from, to, &options)?))
    })
}

/// The same with the unit's shape, the cells to avoid and the callbacks among `options`, which may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_is_connected_with(
    finder: *mut Finder,
    map: Option<&Map>,
    from: Point,
    to: Point,
    options: Option<&Options>,
    connected: *mut bool,
) -> Error {
    let (from, to) = (from.into(), to.into());
    give(connected, "connected", || search(finder, map, options, |on, options| Ok(on.is_connected(from, to, options)?)))
}
