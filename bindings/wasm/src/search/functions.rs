//! A query's options, and the game's functions among them.

use crate::bridge::{self, FROM_CALLBACK, Result};
use gridleap::{Chunk, Point};
use gridleap_host::{Call, Callback, ChunkForm, QueryOptions, Value, arrays};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../dist/exchange.js")]
extern "C" {
    #[wasm_bindgen(js_name = callFunction)]
    fn call_function(
        place: usize,
        cells: usize,
        dimensions: usize,
        x: i32,
        y: i32,
        z: i32,
        a: i32,
        b: i32,
        c: i32,
    ) -> u8;
    #[wasm_bindgen(js_name = answer)]
    fn number() -> f64;
    fn answer() -> JsValue;
    /// Gives the length of the list that a function returned, and copies it unless `to` is empty.
    #[wasm_bindgen(js_name = copyAnswer)]
    fn copy_answer(to: &mut [f64]) -> usize;
    #[wasm_bindgen(js_name = nameFunction)]
    fn name_function(names: &JsValue, place: usize, name: &str);
}

/// The kinds of call, in the order of `js/options.ts`.
const CALLS: [Call; 5] = [Call::Find, Call::Field, Call::Connected, Call::Sight, Call::Price];

// One for each kind of call, and then the defaults.
thread_local!(static OPTIONS: RefCell<[Rc<QueryOptions>; 6]> = RefCell::default());

/// Reads the options for each later call of this kind that has any, and lists the names of the functions.
#[wasm_bindgen]
pub fn read_options(call: usize, given: &JsValue, names: &JsValue) -> Result<()> {
    let mut options = QueryOptions::default();
    for (name, value) in bridge::entries(given)? {
        let kind = CALLS[call];
        let callback = if name == "goal" { options.take_goal(kind, &value) } else { options.take(kind, &name, &value) };
        callback?.inspect(|&callback| name_function(names, callback as usize, &name));
    }
    OPTIONS.with_borrow_mut(|kept| kept[call] = options.into());
    Ok(())
}

pub struct Functions {
    /// The lowest bit says whether the call has options, and each later one whether it has a function.
    pub given: u32,
    pub dimensions: usize,
}

impl Functions {
    pub fn options(&self, call: Call) -> Rc<QueryOptions> {
        let place = CALLS.iter().position(|&kind| kind == call).filter(|_| self.given & 1 != 0);
        OPTIONS.with_borrow(|kept| kept[place.unwrap_or(CALLS.len())].clone())
    }
}

impl gridleap_host::Functions for Functions {
    fn has(&self, callback: Callback) -> bool {
        self.given & 2 << callback as u32 != 0
    }

    fn call(&self, callback: Callback, cells: &[Point]) -> gridleap::Result<Value> {
        let (from, to) = (cells[0], cells[cells.len() - 1]);
        match call_function(callback as usize, cells.len(), self.dimensions, from.x, from.y, from.z, to.x, to.y, to.z) {
            flag @ (0 | 1) => Ok(Value::Bool(flag == 1)),
            2 => Ok(Value::Number(number())),
            3 => Ok(bridge::other(&answer())),
            _ => Err((FROM_CALLBACK.set(Some(answer())), gridleap::Error::callback("it threw")).1),
        }
    }

    fn chunk(&self, number: Point, form: ChunkForm) -> gridleap_host::Result<Option<Chunk>> {
        // `js/world.ts` turns every answer into false or a list of numbers.
        if self.call(Callback::Cell, &[number])? == Value::Bool(false) {
            return Ok(None);
        }
        let mut numbers = arrays::filled(copy_answer(&mut []), 0.0)?;
        copy_answer(&mut numbers);
        form.of_numbers(&numbers).map(Some)
    }
}
