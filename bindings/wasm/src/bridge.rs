//! Options on their way in, and errors on their way out.

#![allow(dead_code, reason = "each module uses a part of this")]

use gridleap::ErrorKind;
use gridleap_host::{Error, Options, Value};
use std::cell::Cell;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../dist/bridge.js")]
extern "C" {
    fn error(kind: &str, message: &str) -> JsValue;
    fn panicked(message: &str);
    fn describe(value: &JsValue) -> String;
    #[wasm_bindgen(catch)]
    fn items(value: &JsValue) -> Result<Option<Vec<JsValue>>, JsValue>;
    /// Names and values, in turn.
    #[wasm_bindgen(catch)]
    fn properties(value: &JsValue) -> Result<Option<Vec<JsValue>>, JsValue>;
}

/// A panic traps, and the trap does not say why.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| panicked(panic.payload_as_str().unwrap_or("a panic"))));
}

/// What JavaScript is to throw.
pub struct Thrown(JsValue);

pub type Result<T, E = Thrown> = std::result::Result<T, E>;

thread_local! {
    /// What a callback threw, while the search that called it ends.
    static FROM_CALLBACK: Cell<Option<JsValue>> = const { Cell::new(None) };
}

/// The error with which a callback that threw ends its search.
pub fn callback_threw(thrown: JsValue) -> gridleap::Error {
    FROM_CALLBACK.set(Some(thrown));
    gridleap::Error::callback("it threw")
}

pub fn invalid(message: impl ToString) -> Thrown {
    Thrown(error("invalid", &message.to_string()))
}

impl From<Error> for Thrown {
    fn from(failure: Error) -> Self {
        let kind = match failure.kind() {
            Some(ErrorKind::OutOfBounds) => "outOfBounds",
            Some(ErrorKind::TooLarge) => "tooLarge",
            Some(ErrorKind::Conflict) => "conflict",
            Some(ErrorKind::MapChanged) => "mapChanged",
            _ => "invalid",
        };
        Self(FROM_CALLBACK.take().unwrap_or_else(|| error(kind, &failure.to_string())))
    }
}

impl From<gridleap::Error> for Thrown {
    fn from(failure: gridleap::Error) -> Self {
        Error::from(failure).into()
    }
}

impl From<JsValue> for Thrown {
    fn from(thrown: JsValue) -> Self {
        Self(thrown)
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}

/// Reads an object of options. `others` names those that the TypeScript has taken out of it.
pub fn options<T: Options>(given: &JsValue, others: &[&str]) -> Result<T> {
    match value(given, 0)? {
        Value::Nil => Ok(T::default()),
        Value::Table(entries) => Ok(T::read(&entries, others)?),
        other => Err(invalid(format!("the options must be an object, not {other}"))),
    }
}

fn value(given: &JsValue, depth: usize) -> Result<Value> {
    let inner = |item: &JsValue| value(item, depth + 1);
    let entry = |pair: &[JsValue]| Ok((pair[0].as_string().unwrap_or_default(), inner(&pair[1])?));
    Ok(if given.is_null_or_undefined() {
        Value::Nil
    } else if let Some(flag) = given.as_bool() {
        Value::Bool(flag)
    } else if let Some(number) = given.as_f64() {
        Value::Number(number)
    } else if let Some(text) = given.as_string() {
        Value::Text(text)
    } else if depth == Value::MAX_DEPTH {
        Value::Other(describe(given))
    } else if let Some(items) = items(given)? {
        Value::List(items.iter().map(inner).collect::<Result<_>>()?)
    } else if let Some(properties) = properties(given)? {
        Value::Table(properties.chunks(2).map(entry).collect::<Result<_>>()?)
    } else {
        Value::Other(describe(given))
    })
}

/// A whole number that fits 32 bits.
pub fn whole(name: &str, number: f64) -> gridleap_host::Result<u32> {
    let too_great = |_| Error::invalid(format!("{name} is {number}, which is too great"));
    gridleap_host::count(name, number)?.try_into().map_err(too_great)
}

/// JavaScript writes a cell as what it costs to enter, which for a wall is `Infinity`.
pub fn cell(cost: f64) -> gridleap::Cell {
    (cost != f64::INFINITY).then_some(cost).into()
}

/// The reverse of [`cell`].
pub fn cost(cell: gridleap::Cell) -> f64 {
    cell.cost().unwrap_or(f64::INFINITY)
}

/// An array to fill, unless memory cannot hold it.
pub fn array<T: Clone>(length: Option<usize>, blank: T) -> Result<Vec<T>> {
    let mut array = Vec::new();
    let Some(length) = length.filter(|&length| array.try_reserve_exact(length).is_ok()) else {
        return Err(Thrown(error("tooLarge", "an array for so many cells does not fit in WebAssembly's memory")));
    };
    array.resize(length, blank);
    Ok(array)
}
