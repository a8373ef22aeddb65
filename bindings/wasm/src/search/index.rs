//! The index of a map that stays as it is.

use super::source::Source;
use crate::bridge::{self, Result};
use gridleap::IndexBudget;
use gridleap_host::{Options, Value, count};
use std::ptr::NonNull;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Listener;

    #[wasm_bindgen(method, catch)]
    fn progress(this: &Listener, fraction: f64) -> Result<(), JsValue>;
}

#[derive(Default)]
struct BudgetOptions(IndexBudget);

impl Options for BudgetOptions {
    fn names() -> impl Iterator<Item = &'static str> {
        ["memory", "work"].into_iter()
    }

    fn set(&mut self, name: &str, value: &Value) -> gridleap_host::Result<()> {
        let amount = count(name, value.number(name)?)?;
        match name {
            "memory" => self.0.memory = amount.try_into().unwrap_or(usize::MAX),
            _ => self.0.work = Some(amount),
        }
        Ok(())
    }
}

/// Building cannot be stopped, so what the listener throws waits until the end.
#[wasm_bindgen]
pub unsafe fn prepare(mut source: NonNull<Source>, budget: &JsValue, listener: Option<Listener>) -> Result<String> {
    let BudgetOptions(budget) = bridge::options(budget, &["progress"])?;
    let mut heard = Ok(());
    let kind = source.as_mut().map_mut().prepare_with(&budget, |fraction| {
        if let (Some(listener), Ok(())) = (&listener, &heard) {
            heard = listener.progress(fraction);
        }
    });
    heard?;
    Ok(kind.to_string())
}

#[wasm_bindgen]
pub unsafe fn is_prepared(source: NonNull<Source>) -> bool {
    source.as_ref().map().is_prepared()
}

#[wasm_bindgen]
pub unsafe fn index_memory(source: NonNull<Source>) -> usize {
    source.as_ref().map().index_memory()
}
