//! The entry points, which take the objects that JavaScript holds.
//!
//! These cross as bare pointers. wasm-bindgen's classes count borrows, and a trap would leave them borrowed for good.
//!
//! # Safety
//!
//! Every `unsafe fn` here asks the same of `js/handle.ts`: each pointer is one that a method gave and that has not
//! been freed, and nothing else is using what a call changes.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn, reason = "the one contract is stated above")]

use super::methods::{Ask, Edit, Make, OfSet};
use super::reply::{fail, object};
use super::request::Request;
use crate::bridge::{self, Result};
use gridleap_host::{CellSet, Finders, Profile, Searcher, Source, Space};
use std::any::Any;
use wasm_bindgen::prelude::*;

type Object = *mut Box<dyn Any>;

#[wasm_bindgen]
pub fn make(method: Make) -> f64 {
    finish(method.run(&Request::take(Space::endless(2), 0)))
}

/// `text` must hold UTF-8, as `TextEncoder` gives.
#[wasm_bindgen]
pub unsafe fn from_text(text: &JsValue, options: &JsValue) -> Result<usize> {
    let map = gridleap::Map::from_text(str::from_utf8_unchecked(&bridge::bytes(text)?))?;
    Ok(object(Source::new(map, &bridge::options(options, &[])?)?))
}

#[wasm_bindgen]
pub unsafe fn of_set(method: OfSet, set: Object) -> f64 {
    finish(method.run(&Request::take(Space::endless(2), 0), (*set).downcast_mut().expect("it is a set")))
}

/// `profile` is what the call goes through, or else null.
#[wasm_bindgen]
pub unsafe fn edit(method: Edit, source: Object, profile: Object) -> f64 {
    let source: &mut Source = (*source).downcast_mut().expect("it is a source");
    finish(method.run(&Request::take(source.space(), 0), source, as_profile(profile)))
}

/// `held` is the field or the search whose method this is, or else null. `given` is as in `Functions`.
#[wasm_bindgen]
pub unsafe fn ask(method: Ask, source: Object, profile: Object, held: Object, given: u32) -> f64 {
    thread_local!(static FINDERS: Finders = Finders::default());
    let source: &Source = (*source).downcast_ref().expect("it is a source");
    let (request, held) = (Request::take(source.space(), given), held.as_ref().map(|held| &**held));
    finish(FINDERS.with(|finders| {
        method.run(&request, &Searcher::new(source, &request.functions, finders).through(as_profile(profile)), held)
    }))
}

#[wasm_bindgen]
pub unsafe fn free(object: Object) {
    drop(Box::from_raw(object));
}

unsafe fn as_profile<'a>(object: Object) -> Option<&'a Profile> {
    object.as_ref().map(|object| object.downcast_ref().expect("it is a profile"))
}

#[wasm_bindgen(raw_module = "../dist/bridge.js")]
extern "C" {
    /// Null unless the value is a `CellSet`. It throws if that has been freed.
    #[wasm_bindgen(catch, js_name = setPointer)]
    fn set_pointer(value: &JsValue) -> Result<usize, JsValue>;
}

/// The set that a value is, if it is one. The clone shares its cells.
pub fn cell_set(value: &JsValue) -> Result<Option<CellSet>> {
    let object = set_pointer(value).map_err(bridge::Thrown)? as Object;
    // SAFETY: the pointer comes from a live handle, and no method of a set calls back into JavaScript.
    Ok(unsafe { object.as_ref() }.and_then(|object| object.downcast_ref().cloned()))
}

fn finish(result: Result<f64>) -> f64 {
    result.map_err(|thrown| fail(thrown.0)).unwrap_or(0.0)
}
