//! Options and bytes on their way in, and errors on their way out.

#![allow(dead_code, reason = "each module uses a part of this")]

use gridleap::ErrorKind;
use gridleap_host::{Entries, Error, Options, Value, arrays};
use std::cell::Cell;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../dist/bridge.js")]
extern "C" {
    fn error(kind: &str, message: &str) -> JsValue;
    fn panicked(message: &str);
    fn describe(value: &JsValue) -> String;
    #[wasm_bindgen(catch)]
    fn items(value: &JsValue, may_be_cell: bool) -> Result<Option<Vec<JsValue>>, JsValue>;
    /// Names and values, in turn.
    #[wasm_bindgen(catch)]
    fn properties(value: &JsValue) -> Result<Vec<JsValue>, JsValue>;
    /// Gives the length of a `Uint8Array`, and copies it unless `to` is empty.
    #[wasm_bindgen(js_name = copyBytes)]
    fn copy_bytes(from: &JsValue, to: &mut [u8]) -> usize;
}

/// A panic traps, and the trap does not say why.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| panicked(panic.payload_as_str().unwrap_or("a panic"))));
}

/// What JavaScript is to throw.
pub struct Thrown(pub JsValue);

pub type Result<T, E = Thrown> = std::result::Result<T, E>;

thread_local! {
    /// What a callback threw, while the search that called it ends.
    pub static FROM_CALLBACK: Cell<Option<JsValue>> = const { Cell::new(None) };
}

pub fn invalid(message: impl ToString) -> Thrown {
    Error::invalid(message.to_string()).into()
}

impl<E: Into<Error>> From<E> for Thrown {
    #[inline(never)]
    fn from(failure: E) -> Self {
        thrown(failure.into())
    }
}

fn thrown(failure: Error) -> Thrown {
    let kind = match failure.kind() {
        Some(ErrorKind::OutOfBounds) => "outOfBounds",
        Some(ErrorKind::TooLarge) => "tooLarge",
        Some(ErrorKind::Conflict) => "conflict",
        Some(ErrorKind::MapChanged) => "mapChanged",
        _ => "invalid",
    };
    Thrown(FROM_CALLBACK.take().unwrap_or_else(|| error(kind, &failure.to_string())))
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}

/// Reads an object of options. `others` names those that the TypeScript reads itself.
pub fn options<T: Options>(given: &JsValue, others: &[&str]) -> Result<T> {
    Ok(T::read(&entries(given)?, others)?)
}

pub fn entries(given: &JsValue) -> Result<Entries> {
    match value(given, "", 0)? {
        Value::Nil => Ok(vec![]),
        Value::Table(entries) => Ok(entries),
        other => Err(invalid(format!("the options must be an object, not {other}"))),
    }
}

fn value(given: &JsValue, name: &str, depth: usize) -> Result<Value> {
    let entry = |pair: &[JsValue]| {
        let name = pair[0].as_string().unwrap_or_default();
        value(&pair[1], &name, depth + 1).map(|value| (name, value))
    };
    // Only the search module has sets in its memory, and a set is always the whole of an option.
    #[cfg(feature = "search")]
    if depth == 1
        && let Some(set) = crate::search::cell_set(given)?
    {
        return Ok(Value::CellSet(set));
    }
    Ok(if given.is_null_or_undefined() {
        Value::Nil
    } else if let Some(plain) = given.as_f64().map(Value::Number).or_else(|| given.as_bool().map(Value::Bool)) {
        plain
    } else if let Some(text) = given.as_string() {
        Value::Text(text)
    } else if depth == Value::MAX_DEPTH || !given.is_object() {
        if given.is_function() { Value::Function } else { other(given) }
    } else if let Some(items) = items(given, depth > 0 && name != "costs" && name != "kinds").map_err(Thrown)? {
        Value::List(items.iter().map(|item| value(item, "", depth + 1)).collect::<Result<_>>()?)
    } else {
        Value::Table(properties(given).map_err(Thrown)?.chunks(2).map(entry).collect::<Result<_>>()?)
    })
}

pub fn other(given: &JsValue) -> Value {
    Value::Other(describe(given))
}

/// The contents of a `Uint8Array`. wasm-bindgen's own copy traps if there is no room.
pub fn bytes(array: &JsValue) -> gridleap_host::Result<Vec<u8>> {
    let mut bytes = arrays::filled(copy_bytes(array, &mut []), 0)?;
    copy_bytes(array, &mut bytes);
    Ok(bytes)
}

/// A whole number that fits 32 bits.
pub fn whole(name: &str, number: f64) -> gridleap_host::Result<u32> {
    let too_great = |_| Error::invalid(format!("{name} is {number}, which is too great"));
    gridleap_host::count(name, number)?.try_into().map_err(too_great)
}
