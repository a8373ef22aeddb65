//! Making, reading and editing a map.

use super::{boxed, source::Source};
use crate::bridge::{self, Result};
use gridleap::{Axis, Edge, HexLayout, Map, Movement};
use gridleap_formats::Layout;
use gridleap_host::{MapOptions, MoveOptions, Moves, Named, flat, parse_wrap};
use std::ptr::NonNull;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../dist/bridge.js")]
extern "C" {
    fn link(from: &[i32], to: &[i32], detail: JsValue) -> JsValue;
}

#[wasm_bindgen]
pub fn map_new(size: &[f64], options: &JsValue, layout: Option<String>) -> Result<NonNull<Source>> {
    let options = bridge::options(options, &["layout"])?;
    settle(Map::open(gridleap_host::size(size)?)?, options, layout)
}

#[wasm_bindgen]
pub fn map_from_text(text: &str, options: &JsValue, layout: Option<String>) -> Result<NonNull<Source>> {
    settle(Map::from_text(text)?, bridge::options(options, &["layout"])?, layout)
}

fn settle(mut map: Map, mut options: MapOptions, layout: Option<String>) -> Result<NonNull<Source>> {
    map.set_movement(movement(&map, &std::mem::take(&mut options.movement), layout)?)?;
    Ok(boxed(Source::Map(options.apply(map)?)))
}

fn movement(map: &Map, options: &MoveOptions, layout: Option<String>) -> Result<Movement> {
    let Some(name) = layout else { return Ok(options.movement(map.movement())?) };
    let layout = match (Moves::parse(&name), Moves::parse(&name.replace("staggered", "hex"))) {
        (Ok(Moves::Hex(layout)), _) => Layout::Hex(layout),
        (_, Ok(Moves::Hex(shifts))) if shifts != HexLayout::Axial => Layout::Staggered(shifts),
        _ => {
            return Err(bridge::invalid(format!(
                "unknown layout {name:?}; use one like hex-odd-r or staggered-even-q"
            )));
        }
    };
    Ok(options.movement_on(layout)?)
}

#[wasm_bindgen]
pub unsafe fn map_clone(source: NonNull<Source>) -> NonNull<Source> {
    boxed(Source::Map(source.as_ref().map().clone()))
}

/// The first cell and the last.
#[wasm_bindgen]
pub unsafe fn bounds(source: NonNull<Source>) -> Vec<i32> {
    let map = source.as_ref().map();
    flat::points([map.bounds().min, map.bounds().max], map.dimensions())
}

#[wasm_bindgen]
pub unsafe fn get(source: NonNull<Source>, cell: &[f64]) -> Result<f64> {
    let source = source.as_ref();
    Ok(bridge::cost(source.map().get(source.point("the cell", cell)?)?))
}

#[wasm_bindgen]
pub unsafe fn costs(source: NonNull<Source>, corner: &[f64], opposite: &[f64]) -> Result<Vec<f64>> {
    let (map, area) = (source.as_ref().map(), source.as_ref().area(corner, opposite)?);
    let mut costs = bridge::array(flat::volume(area), 0.0)?;
    for (cost, cell) in costs.iter_mut().zip(area.cells()) {
        *cost = bridge::cost(map.get(cell)?);
    }
    Ok(costs)
}

#[wasm_bindgen]
pub unsafe fn set(mut source: NonNull<Source>, cell: &[f64], cost: f64) -> Result<()> {
    let cell = source.as_ref().point("the cell", cell)?;
    Ok(source.as_mut().map_mut().set(cell, bridge::cell(cost))?)
}

#[wasm_bindgen]
pub unsafe fn set_open(mut source: NonNull<Source>, cell: &[f64], is_open: bool) -> Result<()> {
    let cell = source.as_ref().point("the cell", cell)?;
    Ok(source.as_mut().map_mut().set_open(cell, is_open)?)
}

#[wasm_bindgen]
pub unsafe fn fill(mut source: NonNull<Source>, corner: &[f64], opposite: &[f64], cost: f64) -> Result<()> {
    let area = source.as_ref().area(corner, opposite)?;
    Ok(source.as_mut().map_mut().fill(area.min, area.max, bridge::cell(cost))?)
}

#[wasm_bindgen]
pub unsafe fn paint(mut source: NonNull<Source>, corner: &[f64], opposite: &[f64], costs: &[f64]) -> Result<()> {
    let area = source.as_ref().area(corner, opposite)?;
    let (volume, given) = (flat::volume(area).unwrap_or(usize::MAX), costs.len());
    if volume != given {
        return Err(bridge::invalid(format!("the area has {volume} cells, but {given} were given")));
    }
    let mut costs = costs.iter();
    Ok(source.as_mut().map_mut().paint(area.min, area.max, |_| bridge::cell(*costs.next().unwrap_or(&1.0)))?)
}

#[wasm_bindgen]
pub unsafe fn set_edge(mut source: NonNull<Source>, from: &[f64], to: &[f64], edge: &str) -> Result<()> {
    let (from, to) = (source.as_ref().point("the cell", from)?, source.as_ref().point("the cell", to)?);
    Ok(source.as_mut().map_mut().set_edge(from, to, Edge::parse(edge)?)?)
}

/// With no cost, removes the portal.
#[wasm_bindgen]
pub unsafe fn set_portal(mut source: NonNull<Source>, from: &[f64], to: &[f64], cost: Option<f64>) -> Result<()> {
    let (from, to) = (source.as_ref().point("the entrance", from)?, source.as_ref().point("the exit", to)?);
    let map = source.as_mut().map_mut();
    match cost {
        Some(cost) => map.add_portal(from, to, cost)?,
        None => map.remove_portal(from, to)?,
    }
    Ok(())
}

#[wasm_bindgen]
pub unsafe fn links(source: NonNull<Source>, portals: bool) -> Vec<JsValue> {
    let map = source.as_ref().map();
    let end = |cell| flat::points([cell], map.dimensions());
    if portals {
        map.portals().map(|(from, to, cost)| link(&end(from), &end(to), cost.into())).collect()
    } else {
        map.edges().map(|(from, to, edge)| link(&end(from), &end(to), edge.name().into())).collect()
    }
}

#[wasm_bindgen]
pub unsafe fn set_movement(mut source: NonNull<Source>, options: &JsValue, layout: Option<String>) -> Result<()> {
    let options: MoveOptions = bridge::options(options, &[])?;
    let map = source.as_mut().map_mut();
    Ok(map.set_movement(movement(map, &options, layout)?)?)
}

pub fn wrapped_axes(map: &Map) -> Vec<Axis> {
    [Axis::X, Axis::Y, Axis::Z].into_iter().filter(|&axis| map.wrap()[axis as usize]).collect()
}

#[wasm_bindgen]
pub unsafe fn wrap(source: NonNull<Source>) -> String {
    wrapped_axes(source.as_ref().map()).into_iter().map(Axis::name).collect()
}

#[wasm_bindgen]
pub unsafe fn set_wrap(mut source: NonNull<Source>, axes: &str) -> Result<()> {
    Ok(source.as_mut().map_mut().set_wrap(&parse_wrap(axes)?)?)
}

#[wasm_bindgen]
pub unsafe fn wall_count(source: NonNull<Source>) -> usize {
    source.as_ref().map().wall_count()
}

#[wasm_bindgen]
pub unsafe fn region_count(source: NonNull<Source>) -> Option<usize> {
    source.as_ref().map().region_count()
}

#[wasm_bindgen]
pub unsafe fn revision(source: NonNull<Source>) -> f64 {
    source.as_ref().map().revision() as f64
}

#[wasm_bindgen]
pub unsafe fn map_memory(source: NonNull<Source>) -> usize {
    source.as_ref().map().memory()
}

#[wasm_bindgen]
pub unsafe fn warm_up(source: NonNull<Source>) {
    source.as_ref().map().warm_up();
}
