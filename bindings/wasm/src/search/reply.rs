//! Results. Each call returns one number, which is much the quickest thing for WebAssembly to return.
//!
//! For a path or an outcome that is the address of some words, which `js/message.ts` reads in the same order.
//! Arrays, text and errors are sent to `js/exchange.ts`.

use crate::bridge::Result;
use gridleap::{Engine, Outcome, Path, Point, Reason, Status};
use gridleap_host::{Coordinates, Named, Space};
use std::any::Any;
use std::cell::{Cell, RefCell};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../dist/exchange.js")]
extern "C" {
    pub fn fail(error: JsValue);
    #[wasm_bindgen(js_name = send)]
    fn send_text(text: &str);
    #[wasm_bindgen(js_name = send)]
    fn send_bytes(numbers: &[u8]);
    #[wasm_bindgen(js_name = send)]
    fn send_wholes(numbers: &[i32]);
    #[wasm_bindgen(js_name = send)]
    fn send_floats(numbers: &[f64]);
    #[wasm_bindgen(js_name = sendLink)]
    fn send_link(from: &[i32], to: &[i32], detail: JsValue);
    /// Adds to JavaScript's list of the ways that a search can end.
    #[wasm_bindgen(js_name = addEnding)]
    fn add_ending(status: &str, engine: &str, reason: Option<&str>, explanation: Option<String>);
}

pub trait Reply {
    fn reply(self) -> Result<f64>;
}

macro_rules! replies {
    ($($type:ty: |$value:pat_param| $number:expr,)*) => {$(
        impl Reply for $type {
            fn reply(self) -> Result<f64> {
                let $value = self;
                Ok($number)
            }
        }
    )*};
}

replies! {
    (): |()| 0.0,
    bool: |flag| flag.into(),
    usize: |count| count as f64,
    f64: |number| number,
    Option<f64>: |number| number.unwrap_or(f64::NAN),
    &str: |text| send_text(text).reply()?,
    Vec<u8>: |numbers| send_bytes(&numbers).reply()?,
    Vec<i32>: |numbers| send_wholes(&numbers).reply()?,
    Vec<f64>: |numbers| send_floats(&numbers).reply()?,
    Coordinates: |list| match list {
        Coordinates::Whole(numbers) => numbers.reply()?,
        Coordinates::Exact(numbers) => numbers.reply()?,
    },
    Option<Path>: |path| words(|words| write_path(words, path.as_ref()))?,
    Outcome: |outcome| words(|words| {
        let [low, high] = halves(outcome.expanded as f64);
        words.extend_from_slice(&[ending(&outcome) as i32, outcome.shortest.into(), low, high, outcome.rounds.map_or(-1, |rounds| rounds as i32)]);
        let (goal, axes) = outcome.goal.zip(outcome.path.as_ref().map(Path::dimensions)).unwrap_or_default();
        words.push(axes as i32);
        words.extend_from_slice(&[goal.x, goal.y, goal.z][..axes]);
        write_path(words, outcome.path.as_ref()).and(write_path(words, outcome.partial.as_ref()))
    })?,
}

/// Gives JavaScript a value to own.
pub fn object(value: impl Any) -> usize {
    Box::into_raw(Box::new(Box::new(value) as Box<dyn Any>)) as usize
}

pub fn links(links: impl Iterator<Item = (Point, Point, JsValue)>, space: Space) {
    let count = space.dimensions;
    links.for_each(|(a, b, detail)| send_link(&[a.x, a.y, a.z][..count], &[b.x, b.y, b.z][..count], detail));
}

/// A short list after its length, which JavaScript reads more quickly than it makes an array.
pub fn list(numbers: &[i32]) -> Result<f64> {
    words(|words| {
        words.try_reserve(1 + numbers.len())?;
        words.push(numbers.len() as i32);
        words.extend_from_slice(numbers);
        Ok(())
    })
}

/// The address of some words, which last until the next are written.
fn words(write: impl FnOnce(&mut Vec<i32>) -> Result<()>) -> Result<f64> {
    thread_local!(static WORDS: Cell<Vec<i32>> = const { Cell::new(Vec::new()) });
    let mut words = WORDS.take();
    words.clear();
    write(&mut words)?;
    (words.as_ptr() as usize, WORDS.set(words)).0.reply()
}

/// Its dimensions, or 0 for no path, and then its facts, and its words after their count.
fn write_path(words: &mut Vec<i32>, path: Option<&Path>) -> Result<()> {
    words.push(path.map_or(0, |path| path.dimensions() as i32));
    let Some(path) = path else { return Ok(()) };
    words.try_reserve(36 + 4 * path.waypoints().len())?;
    words.extend_from_slice(
        [halves(path.cost()), halves(path.length()), [path.is_any_angle().into(), 0]].as_flattened(),
    );
    let first = words.len();
    path.to_words(words);
    words[first - 1] = (words.len() - first) as i32;
    Ok(())
}

fn halves(number: f64) -> [i32; 2] {
    [number.to_bits() as i32, (number.to_bits() >> 32) as i32]
}

fn ending(&Outcome { status, engine, reason, .. }: &Outcome) -> usize {
    thread_local!(static KNOWN: RefCell<Vec<(Status, Engine, Option<Reason>)>> = const { RefCell::new(Vec::new()) });
    KNOWN.with_borrow_mut(|known| {
        known.iter().position(|&other| other == (status, engine, reason)).unwrap_or_else(|| {
            add_ending(status.name(), engine.name(), reason.map(Named::name), reason.map(|why| why.to_string()));
            known.push((status, engine, reason));
            known.len() - 1
        })
    })
}
