//! Searches, whole or in slices.

use super::source::{HOOKS, Hooks, Source};
use super::{boxed, free, path};
use crate::bridge::{self, Result, whole};
use gridleap::{Engine, Finder, Inspect, Outcome, Status};
use gridleap_host::{QueryOptions, flat::Events};
use std::cell::RefCell;
use std::ptr::NonNull;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../dist/bridge.js")]
extern "C" {
    fn outcome(
        status: &JsValue,
        engine: &JsValue,
        reason: Option<String>,
        shortest: bool,
        expanded: f64,
        path: JsValue,
        partial: JsValue,
    ) -> JsValue;
    fn slice(outcome: JsValue, kinds: &[u8], cells: &[i32], parents: &[i32], g: &[f64], h: &[f64]) -> JsValue;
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

#[wasm_bindgen]
pub unsafe fn find(
    mut finder: NonNull<Finder>,
    source: NonNull<Source>,
    hooks: Option<Hooks>,
    start: &[f64],
    goals: &[f64],
    options: &JsValue,
    want: Want,
) -> Result<JsValue> {
    let (finder, source) = (finder.as_mut(), source.as_ref());
    let options: QueryOptions = bridge::options(options, HOOKS)?;
    let query = options.query(source.point("the start", start)?, &source.space().points("the goal", goals)?);
    let scene = source.scene(hooks.as_ref());
    Ok(match want {
        Want::Outcome => describe(finder.find(&scene, &query)?),
        Want::Distance => finder.distance(&scene, &query)?.map_or(JsValue::NULL, JsValue::from),
        Want::Pause => finder.start(&scene, &query).map(|()| JsValue::NULL)?,
    })
}

/// Returns the outcome or null, together with the events if the search is `observed`.
#[wasm_bindgen]
pub unsafe fn advance(
    mut finder: NonNull<Finder>,
    source: NonNull<Source>,
    hooks: Option<Hooks>,
    budget: u32,
    observed: bool,
) -> Result<JsValue> {
    let (finder, source) = (finder.as_mut(), source.as_ref());
    let scene = source.scene(hooks.as_ref());
    if !observed {
        return Ok(finder.advance(&scene, budget.into())?.map_or(JsValue::NULL, describe));
    }
    let mut events = Events::default();
    let outcome = finder.advance_observed(&scene, budget.into(), events.observer(source.space().dimensions))?;
    let Events { kinds, cells, parents, g, h } = events;
    Ok(slice(outcome.map_or(JsValue::NULL, describe), &kinds, &cells, &parents, &g, &h))
}

fn describe(found: Outcome) -> JsValue {
    type Named = ((Status, Engine), [JsValue; 2]);
    thread_local! {
        /// Making these two strings anew would take as long as a short search.
        static NAMES: RefCell<Vec<Named>> = const { RefCell::new(Vec::new()) };
    }
    let Outcome { status, engine, reason, shortest, expanded, .. } = found;
    let [path, partial] = [&found.path, &found.partial].map(|path| path::export(path.as_ref()));
    NAMES.with_borrow_mut(|names| {
        let place = names.iter().position(|known| known.0 == (status, engine)).unwrap_or_else(|| {
            names.push(((status, engine), [status.to_string().into(), engine.to_string().into()]));
            names.len() - 1
        });
        let [status, engine] = &names[place].1;
        outcome(status, engine, reason.map(|reason| reason.to_string()), shortest, expanded as f64, path, partial)
    })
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
