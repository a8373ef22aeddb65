//! Searches: at once, in slices and in batches.

use crate::call::{Error, Failure, Result, call, conflict, locked};
use crate::map::{Map, read};
use crate::options::{Callbacks, Options};
use crate::outcome::Outcome;
use crate::pointers::{Buffer, Point, array, need, output};
use gridleap::Query;
use gridleap_host::Batches;
use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};

/// Working memory, kept from one search to the next. It serves any map, one search at a time.
#[derive(Default)]
pub struct Finder(Mutex<Work>);

#[derive(Default)]
pub struct Work {
    pub finder: gridleap::Finder,
    batch: Batches,
    /// Those of the paused search.
    callbacks: Callbacks,
    /// What the last slice did, if the search is observed.
    events: Option<Vec<gridleap::Event>>,
}

/// What happened to a node.
#[repr(C)]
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
    fn from(&gridleap::Event { kind, at, parent, g, h }: &gridleap::Event) -> Self {
        let kind = match kind {
            gridleap::EventKind::Opened => EventKind::Opened,
            gridleap::EventKind::Improved => EventKind::Improved,
            gridleap::EventKind::Closed => EventKind::Closed,
        };
        Self { kind, at: at.into(), parent: parent.unwrap_or(at).into(), g, h }
    }
}

/// Never waits: the lock only turns a race into an error.
///
/// # Safety
/// `finder` is null or a live handle.
#[inline]
pub unsafe fn claim<'a>(finder: *mut Finder) -> Result<MutexGuard<'a, Work>> {
    // SAFETY: the caller's promise.
    need(unsafe { finder.as_ref() }, "finder")?.0.try_lock().map_err(|error| locked("finder", error))
}

/// # Safety
/// The pointers are null or as the header says.
#[inline]
pub unsafe fn query(start: Point, goals: *const Point, goal_count: usize, options: &Options) -> Result<Query> {
    // SAFETY: the caller's promise.
    let (goals, options) = unsafe { (array(goals, goal_count, "goals")?, options.query()?) };
    Ok(match *goals {
        [goal] => options.query(start.into(), &[goal.into()]),
        _ => options.query(start.into(), &goals.iter().map(|&goal| goal.into()).collect::<Vec<_>>()),
    })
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

/// Finds a path from `start` to the cheapest of the goals. `options` may be NULL.
///
/// Like every call that searches, it drops any search that is paused in the finder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_find(
    finder: *mut Finder,
    map: Option<&Map>,
    start: Point,
    goals: *const Point,
    goal_count: usize,
    options: Option<&Options>,
    outcome: Option<&mut MaybeUninit<Outcome>>,
) -> Error {
    call(|| {
        let (outcome, options) = (output(outcome, "outcome")?, Options::or_default(options));
        // SAFETY: the header's rule for pointers.
        let (mut work, query) = unsafe { (claim(finder)?, query(start, goals, goal_count, &options)?) };
        let (source, Work { finder, events, .. }) = (read(map)?, &mut *work);
        let scene = source.scene(options.callbacks);
        *events = options.observe.then(Vec::new);
        *outcome = match events {
            Some(events) => finder.find_observed(&scene, &query, |event| events.push(event))?,
            None => finder.find(&scene, &query)?,
        }
        .into();
        Ok(())
    })
}

/// Begins the search that gridleap_find does, for gridleap_advance to carry out.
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
        // SAFETY: the header's rule for pointers.
        let (mut work, options) = (unsafe { claim(finder) }?, Options::or_default(options));
        work.finder.cancel();
        (work.callbacks, work.events) = (options.callbacks, options.observe.then(Vec::new));
        // SAFETY: the header's rule for pointers.
        let query = unsafe { query(start, goals, goal_count, &options) }?;
        Ok(work.finder.start(&read(map)?.scene(options.callbacks), &query)?)
    })
}

/// Expands up to `budget` nodes of the paused search. Its status is UNFINISHED until it has ended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_advance(
    finder: *mut Finder,
    map: Option<&Map>,
    budget: u64,
    outcome: Option<&mut MaybeUninit<Outcome>>,
) -> Error {
    call(|| {
        // SAFETY: the header's rule for pointers.
        let (outcome, mut work, source) = (output(outcome, "outcome")?, unsafe { claim(finder) }?, read(map)?);
        let (scene, Work { finder, events, .. }) = (source.scene(work.callbacks), &mut *work);
        let ended = match events {
            Some(events) => {
                events.clear();
                finder.advance_observed(&scene, budget, |event| events.push(event))?
            }
            None => finder.advance(&scene, budget)?,
        };
        *outcome = ended.map(Outcome::from).unwrap_or_default();
        Ok(())
    })
}

/// Lists what the last gridleap_advance or gridleap_find did, if its options said `observe`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_finder_events(
    finder: *mut Finder,
    buffer: *mut Event,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Error {
    call(|| {
        // SAFETY: the header's rules for buffers and pointers.
        let (buffer, work) = unsafe { (Buffer::new(buffer, capacity, count)?, claim(finder)?) };
        let events = work.events.as_ref().ok_or_else(|| conflict("listing events", "a search without `observe`"))?;
        buffer.fill(events.len(), events.iter())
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
        let (options, mut needed) = (Options::or_default(options), MaybeUninit::uninit());
        // SAFETY: the header says that each array holds `count` items.
        let (outcomes, starts, goals, mut work, settings) = unsafe {
            array(outcomes.cast::<MaybeUninit<Outcome>>(), count, "outcomes")?;
            let outcomes = Buffer::new(outcomes, count, Some(&mut needed))?.room(count)?;
            let outcomes: Vec<_> = outcomes.iter_mut().map(|outcome| outcome.write(Outcome::default())).collect();
            (outcomes, array(starts, count, "starts")?, array(goals, count, "goals")?, claim(finder)?, options.query()?)
        };
        if options.observe || !options.callbacks.is_empty() {
            return Err(conflict("a batch", "callbacks or `observe`"));
        }
        work.finder.cancel();
        let queries: Vec<_> =
            starts.iter().zip(goals).map(|(&start, &goal)| settings.query(start.into(), &[goal.into()])).collect();
        let found = work.batch.find(read(map)?.map()?, &queries, threads)?.into_iter().enumerate();
        let numbered = |index, Failure(error, message)| Failure(error, format!("query {index}: {message}"));
        let found = found.map(|(index, found)| found.map_err(|error| numbered(index, error.into())));
        outcomes
            .into_iter()
            .zip(found.collect::<Result<Vec<_>>>()?)
            .for_each(|(outcome, found)| *outcome = found.into());
        Ok(())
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
    connected: Option<&mut MaybeUninit<bool>>,
) -> Error {
    call(|| {
        // SAFETY: the header's rule for pointers.
        let (connected, mut work) = (output(connected, "connected")?, unsafe { claim(finder) }?);
        *connected =
            work.finder.is_connected(&read(map)?.scene(callbacks.copied().unwrap_or_default()), from, to, unit_size)?;
        Ok(())
    })
}
