//! Paths. JavaScript keeps each as an array of words, so that none has to be freed.

use super::source::{Hooks, Source};
use crate::bridge::{Result, whole};
use gridleap::{Inspect, Path};
use gridleap_host::flat;
use std::ptr::NonNull;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../dist/bridge.js")]
extern "C" {
    fn packed(words: &[i32], cost: f64, length: f64, any_angle: bool) -> JsValue;
    fn points(flat: &[i32], dimensions: usize) -> JsValue;
    #[wasm_bindgen(js_name = points)]
    fn positions(flat: &[f64], dimensions: usize) -> JsValue;
}

pub fn export(path: Option<&Path>) -> JsValue {
    let Some(path) = path else { return JsValue::NULL };
    let mut words = Vec::new();
    path.to_words(&mut words);
    packed(&words, path.cost(), path.length(), path.is_any_angle())
}

#[wasm_bindgen]
pub fn path_cells(words: &[i32], dimensions: usize) -> Result<Vec<i32>> {
    let path = Path::from_words(words)?;
    Ok(if path.is_any_angle() { flat::points(&path, dimensions) } else { flat::route(&path, dimensions) })
}

#[wasm_bindgen]
pub fn path_waypoints(words: &[i32], dimensions: usize) -> Result<Vec<i32>> {
    Ok(flat::points(Path::from_words(words)?.waypoints(), dimensions))
}

#[wasm_bindgen]
pub fn path_route(words: &[i32], dimensions: usize) -> Result<JsValue> {
    let path = Path::from_words(words)?;
    Ok(if path.is_fractional() {
        positions(&flat::exact_route(&path, dimensions), dimensions)
    } else {
        points(&flat::route(&path, dimensions), dimensions)
    })
}

#[wasm_bindgen]
pub fn path_reversed(words: &[i32]) -> Result<JsValue> {
    let mut path = Path::from_words(words)?;
    path.reverse();
    Ok(export(Some(&path)))
}

#[wasm_bindgen]
pub fn path_joined(words: &[i32], other: &[i32]) -> Result<JsValue> {
    let mut path = Path::from_words(words)?;
    path.append(&Path::from_words(other)?)?;
    Ok(export(Some(&path)))
}

#[wasm_bindgen]
pub unsafe fn price(source: NonNull<Source>, hooks: Option<Hooks>, words: &[i32]) -> Result<Option<f64>> {
    Ok(source.as_ref().scene(hooks.as_ref()).price(&Path::from_words(words)?)?)
}

#[wasm_bindgen]
pub unsafe fn rest_of(source: NonNull<Source>, hooks: Option<Hooks>, words: &[i32], walked: f64) -> Result<JsValue> {
    let (path, walked) = (Path::from_words(words)?, whole("the steps walked", walked)?);
    Ok(export(source.as_ref().scene(hooks.as_ref()).rest_of(&path, walked as usize)?.as_ref()))
}
