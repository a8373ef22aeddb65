//! Short results, which `js/reply.ts` reads straight from memory in the order that they are written.
//!
//! Making JavaScript's objects from here would take as long as a short search.

use gridleap::{Engine, Outcome, Path, Reason, Status};
use std::cell::Cell;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../dist/bridge.js")]
extern "C" {
    /// Writes to JavaScript's list of the ways that a search can end.
    #[wasm_bindgen(js_name = nameEnding)]
    fn name_ending(place: usize, status: &str, engine: &str, reason: Option<&str>);
}

/// Where a reply begins. It lasts until the next is written.
pub type Address = *const i32;

type Ending = (Status, Engine, Option<Reason>);

thread_local! {
    static WORDS: Cell<Vec<i32>> = const { Cell::new(Vec::new()) };
    static ENDINGS: Cell<Vec<Ending>> = const { Cell::new(Vec::new()) };
}

pub struct Reply(Vec<i32>);

impl Reply {
    pub fn new() -> Self {
        let mut words = WORDS.take();
        words.clear();
        Self(words)
    }

    pub fn send(self) -> Address {
        let address = self.0.as_ptr();
        WORDS.set(self.0);
        address
    }

    fn whole(mut self, number: impl Into<i32>) -> Self {
        self.0.push(number.into());
        self
    }

    pub fn number(self, number: f64) -> Self {
        self.whole(number.to_bits() as i32).whole((number.to_bits() >> 32) as i32)
    }

    /// What `write` appends, after its length.
    pub fn list(mut self, write: impl FnOnce(&mut Vec<i32>)) -> Self {
        let at = self.0.len();
        self.0.push(0);
        write(&mut self.0);
        self.0[at] = (self.0.len() - at - 1) as i32;
        self
    }

    pub fn path(self, path: Option<&Path>) -> Self {
        let Some(path) = path else { return self.whole(false) };
        let reply = self.whole(true).number(path.cost()).number(path.length());
        reply.whole(path.is_any_angle()).whole(path.is_fractional()).list(|words| path.to_words(words))
    }

    pub fn outcome(self, outcome: Option<&Outcome>) -> Self {
        let Some(outcome) = outcome else { return self.whole(false) };
        let reply = self.whole(true).whole(place((outcome.status, outcome.engine, outcome.reason)));
        let reply = reply.whole(outcome.shortest).number(outcome.expanded as f64);
        reply.path(outcome.path.as_ref()).path(outcome.partial.as_ref())
    }
}

fn place(ending @ (status, engine, reason): Ending) -> i32 {
    let mut known = ENDINGS.take();
    let place = known.iter().position(|&other| other == ending).unwrap_or(known.len());
    if place == known.len() {
        name_ending(place, &status.to_string(), &engine.to_string(), reason.map(|why| why.to_string()).as_deref());
        known.push(ending);
    }
    ENDINGS.set(known);
    place as i32
}
