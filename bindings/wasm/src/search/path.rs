//! Paths. JavaScript keeps each as an array of words, so that none has to be freed.

use super::reply::{Address, Reply};
use super::source::{Hooks, Source};
use crate::bridge::{Result, whole};
use gridleap::{Inspect, Path};
use gridleap_host::flat;
use std::ptr::NonNull;
use wasm_bindgen::prelude::*;

pub fn export(path: Option<&Path>) -> Address {
    Reply::new().path(path).send()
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
pub fn path_route(words: &[i32], dimensions: usize) -> Result<Address> {
    let route = flat::route(&Path::from_words(words)?, dimensions);
    Ok(Reply::new().list(|list| list.extend_from_slice(&route)).send())
}

#[wasm_bindgen]
pub fn path_exact_route(words: &[i32], dimensions: usize) -> Result<Vec<f64>> {
    Ok(flat::exact_route(&Path::from_words(words)?, dimensions))
}

#[wasm_bindgen]
pub fn path_reversed(words: &[i32]) -> Result<Address> {
    let mut path = Path::from_words(words)?;
    path.reverse();
    Ok(export(Some(&path)))
}

#[wasm_bindgen]
pub fn path_joined(words: &[i32], other: &[i32]) -> Result<Address> {
    let mut path = Path::from_words(words)?;
    path.append(&Path::from_words(other)?)?;
    Ok(export(Some(&path)))
}

#[wasm_bindgen]
pub unsafe fn price(source: NonNull<Source>, hooks: Option<Hooks>, words: &[i32]) -> Result<Option<f64>> {
    Ok(source.as_ref().scene(hooks.as_ref()).price(&Path::from_words(words)?)?)
}

#[wasm_bindgen]
pub unsafe fn rest_of(source: NonNull<Source>, hooks: Option<Hooks>, words: &[i32], walked: f64) -> Result<Address> {
    let (path, walked) = (Path::from_words(words)?, whole("the steps walked", walked)?);
    Ok(export(source.as_ref().scene(hooks.as_ref()).rest_of(&path, walked as usize)?.as_ref()))
}
