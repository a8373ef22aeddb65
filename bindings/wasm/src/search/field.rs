//! Movement ranges and flow fields.

use super::reply::{Address, Reply};
use super::source::{HOOKS, Hooks, Source};
use super::{boxed, free, path};
use crate::bridge::{self, Result};
use gridleap::{Field, FieldView, Finder};
use gridleap_host::{SpreadOptions, flat};
use std::ptr::NonNull;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../dist/bridge.js")]
extern "C" {
    fn reached(cells: &[i32], costs: &[f64]) -> JsValue;
}

/// The range from one cell if there is a `budget`, and otherwise the field to any of them.
#[wasm_bindgen]
pub unsafe fn field_new(
    mut finder: NonNull<Finder>,
    source: NonNull<Source>,
    hooks: Option<Hooks>,
    cells: &[f64],
    budget: Option<f64>,
    options: &JsValue,
) -> Result<NonNull<Field>> {
    let source = source.as_ref();
    let options: SpreadOptions = bridge::options(options, HOOKS)?;
    let spread = match budget {
        Some(_) if options.max_cost.is_some() => return Err(bridge::invalid("a range's budget is its max_cost")),
        Some(_) => SpreadOptions { max_cost: budget, ..options }.range(source.point("the start", cells)?),
        None => options.field(&source.space().points("the goal", cells)?),
    };
    Ok(boxed(finder.as_mut().spread(&source.scene(hooks.as_ref()), &spread)?))
}

#[wasm_bindgen]
pub unsafe fn field_free(field: NonNull<Field>) {
    free(field);
}

#[wasm_bindgen]
pub unsafe fn field_memory(field: NonNull<Field>) -> usize {
    field.as_ref().memory()
}

unsafe fn ask<T>(
    field: NonNull<Field>,
    source: NonNull<Source>,
    hooks: Option<Hooks>,
    question: impl FnOnce(&FieldView, &Source) -> Result<T>,
) -> Result<T> {
    let scene = source.as_ref().scene(hooks.as_ref());
    question(&field.as_ref().on(&scene)?, source.as_ref())
}

#[wasm_bindgen]
pub unsafe fn field_cost(
    field: NonNull<Field>,
    source: NonNull<Source>,
    hooks: Option<Hooks>,
    cell: &[f64],
) -> Result<f64> {
    ask(field, source, hooks, |field, source| Ok(field.cost(source.point("the cell", cell)?)?.unwrap_or(f64::INFINITY)))
}

/// Empty where there is none.
#[wasm_bindgen]
pub unsafe fn field_next(
    field: NonNull<Field>,
    source: NonNull<Source>,
    hooks: Option<Hooks>,
    cell: &[f64],
) -> Result<Address> {
    ask(field, source, hooks, |field, source| {
        let next = flat::points(field.next(source.point("the cell", cell)?)?, source.space().dimensions);
        Ok(Reply::new().list(|list| list.extend_from_slice(&next)).send())
    })
}

#[wasm_bindgen]
pub unsafe fn field_path(
    field: NonNull<Field>,
    source: NonNull<Source>,
    hooks: Option<Hooks>,
    cell: &[f64],
) -> Result<Address> {
    ask(field, source, hooks, |field, source| Ok(path::export(field.path(source.point("the cell", cell)?)?.as_ref())))
}

#[wasm_bindgen]
pub unsafe fn field_reached(field: NonNull<Field>, source: NonNull<Source>, hooks: Option<Hooks>) -> Result<JsValue> {
    ask(field, source, hooks, |field, source| {
        let flat::Reached { cells, costs } = flat::Reached::new(field, source.space().dimensions);
        Ok(reached(&cells, &costs))
    })
}

#[wasm_bindgen]
pub unsafe fn field_costs(
    field: NonNull<Field>,
    source: NonNull<Source>,
    hooks: Option<Hooks>,
    corner: &[f64],
    opposite: &[f64],
) -> Result<Vec<f64>> {
    ask(field, source, hooks, |field, source| {
        let area = source.area(corner, opposite)?;
        let mut costs = bridge::array(flat::volume(area), 0.0)?;
        flat::write_costs(field, area, &mut costs);
        Ok(costs)
    })
}

#[wasm_bindgen]
pub unsafe fn field_flow(
    field: NonNull<Field>,
    source: NonNull<Source>,
    hooks: Option<Hooks>,
    corner: &[f64],
    opposite: &[f64],
) -> Result<Vec<i32>> {
    ask(field, source, hooks, |field, source| {
        let (area, dimensions) = (source.area(corner, opposite)?, source.space().dimensions);
        let mut flow = bridge::array(flat::volume(area).and_then(|cells| cells.checked_mul(dimensions)), 0)?;
        flat::write_flow(field, area, dimensions, &mut flow);
        Ok(flow)
    })
}
