//! A call's arguments. `js/message.ts` writes its numbers straight to memory, each list after its length.

use super::functions::Functions;
use gridleap::{Bounds, Path, Point};
use gridleap_host::{Call, CellSet, QueryOptions, Result, Space, arrays, count};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// A longer buffer is freed after use.
const MOST_NUMBERS_KEPT: usize = 1 << 16;

thread_local!(static NUMBERS: Cell<Vec<f64>> = const { Cell::new(Vec::new()) });

/// Where to write the numbers of the next call, or null if there is no room for them.
#[wasm_bindgen]
pub fn request(length: usize) -> *const f64 {
    let mut numbers = NUMBERS.take();
    let address = numbers.try_reserve(length).map(|()| numbers.resize(length, 0.0)).map(|()| numbers.as_ptr());
    NUMBERS.set(numbers);
    address.unwrap_or_default()
}

pub struct Request {
    pub space: Space,
    pub functions: Functions,
    numbers: Vec<f64>,
    read: Cell<usize>,
}

impl Request {
    pub fn take(space: Space, given: u32) -> Self {
        let functions = Functions { given, dimensions: space.dimensions };
        Self { space, functions, numbers: NUMBERS.take(), read: Cell::new(0) }
    }

    pub fn options(&self, call: Call) -> Rc<QueryOptions> {
        self.functions.options(call)
    }

    pub fn number(&self) -> f64 {
        self.numbers[self.read.replace(self.read.get() + 1)]
    }

    pub fn count(&self, what: &str) -> Result<u64> {
        count(what, self.number())
    }

    pub fn list(&self) -> &[f64] {
        let length = self.number() as usize;
        &self.numbers[self.read.replace(self.read.get() + length)..][..length]
    }

    pub fn point(&self, what: &str) -> Result<Point> {
        self.space.point(what, self.list())
    }

    pub fn area(&self) -> Result<Bounds> {
        Ok(Bounds::new(self.point("the corner")?, self.point("the corner")?))
    }

    /// The lists that are left.
    pub fn goals(&self) -> Result<Vec<Point>> {
        let mut goals = arrays::with_capacity(self.numbers.len() / self.space.dimensions)?;
        while self.read.get() < self.numbers.len() {
            goals.push(self.point("the goal")?);
        }
        Ok(goals)
    }

    /// The lists that are left, as a set.
    pub fn cell_set(&self) -> Result<CellSet> {
        let mut set = CellSet::default();
        while self.read.get() < self.numbers.len() {
            set.add(self.list())?;
        }
        Ok(set)
    }

    #[inline(never)]
    pub fn path(&self) -> Result<Path> {
        let numbers = self.list();
        let mut words = arrays::filled(numbers.len(), 0)?;
        words.iter_mut().zip(numbers).for_each(|(word, &number)| *word = number as i32);
        Ok(Path::from_words(&words)?)
    }
}

impl Drop for Request {
    fn drop(&mut self) {
        if self.numbers.capacity() <= MOST_NUMBERS_KEPT {
            NUMBERS.set(std::mem::take(&mut self.numbers));
        }
    }
}
