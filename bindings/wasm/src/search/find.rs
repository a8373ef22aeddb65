//! Searches, whole or in slices.

use super::reply::{Address, Reply};
use super::source::{HOOKS, Hooks, Source};
use super::{boxed, free};
use crate::bridge::{self, Result, whole};
use gridleap::{Finder, Inspect};
use gridleap_host::{QueryOptions, flat::Events};
use std::cell::Cell;
use std::ptr::NonNull;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type EventSink;

    #[wasm_bindgen(method)]
    fn copy(this: &EventSink, kinds: &[u8], cells: &[i32], parents: &[i32], g: &[f64], h: &[f64]);
}

thread_local! {
    static OPTIONS: Cell<QueryOptions> = Cell::default();
}

#[wasm_bindgen]
pub fn finder_new() -> NonNull<Finder> {
    boxed(Finder::new())
}

#[wasm_bindgen]
pub unsafe fn finder_free(finder: NonNull<Finder>) {
    free(finder);
}

/// What [`find`] is to do with its query.
#[wasm_bindgen]
pub enum Want {
    Outcome,
    Distance,
    /// Only begin, for [`advance`] to carry on.
    Pause,
}

/// Sets the options of each later [`find`] that says it has some.
#[wasm_bindgen]
pub fn set_query_options(options: &JsValue) -> Result<()> {
    bridge::options(options, HOOKS).map(|options| OPTIONS.set(options))
}

/// A distance is infinite where there is no path.
#[wasm_bindgen]
pub unsafe fn find(
    mut finder: NonNull<Finder>,
    source: NonNull<Source>,
    hooks: Option<Hooks>,
    start: &[f64],
    goals: &[f64],
    has_options: bool,
    want: Want,
) -> Result<Address> {
    let (finder, source) = (finder.as_mut(), source.as_ref());
    let options = if has_options { OPTIONS.get() } else { QueryOptions::default() };
    let query = options.query(source.point("the start", start)?, &source.space().points("the goal", goals)?);
    let scene = source.scene(hooks.as_ref());
    let reply = match want {
        Want::Outcome => finder.find(&scene, &query).map(|outcome| Reply::new().outcome(Some(&outcome))),
        Want::Distance => {
            finder.distance(&scene, &query).map(|cost| Reply::new().number(cost.unwrap_or(f64::INFINITY)))
        }
        Want::Pause => finder.start(&scene, &query).map(|()| Reply::new()),
    };
    Ok(reply?.send())
}

/// Replies with the outcome, if the search is over.
#[wasm_bindgen]
pub unsafe fn advance(
    mut finder: NonNull<Finder>,
    source: NonNull<Source>,
    hooks: Option<Hooks>,
    budget: u32,
    sink: Option<EventSink>,
) -> Result<Address> {
    let (finder, source) = (finder.as_mut(), source.as_ref());
    let scene = source.scene(hooks.as_ref());
    let outcome = if let Some(sink) = sink {
        let mut events = Events::default();
        let outcome = finder.advance_observed(&scene, budget.into(), events.observer(source.space().dimensions))?;
        sink.copy(&events.kinds, &events.cells, &events.parents, &events.g, &events.h);
        outcome
    } else {
        finder.advance(&scene, budget.into())?
    };
    Ok(Reply::new().outcome(outcome.as_ref()).send())
}

#[wasm_bindgen]
pub unsafe fn is_connected(
    mut finder: NonNull<Finder>,
    source: NonNull<Source>,
    hooks: Option<Hooks>,
    from: &[f64],
    to: &[f64],
    size: f64,
) -> Result<bool> {
    let source = source.as_ref();
    let (from, to) = (source.point("the cell", from)?, source.point("the cell", to)?);
    Ok(finder.as_mut().is_connected(&source.scene(hooks.as_ref()), from, to, whole("unit_size", size)?)?)
}

#[wasm_bindgen]
pub unsafe fn line_of_sight(
    source: NonNull<Source>,
    hooks: Option<Hooks>,
    from: &[f64],
    to: &[f64],
    size: f64,
) -> Result<bool> {
    let source = source.as_ref();
    let (from, to) = (source.point("the cell", from)?, source.point("the cell", to)?);
    Ok(source.scene(hooks.as_ref()).line_of_sight(from, to, whole("unit_size", size)?)?)
}
