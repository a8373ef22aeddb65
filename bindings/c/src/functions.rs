//! C's functions as the library's callbacks.

use crate::pointers::Point;
use gridleap_host::{Callback, ChunkForm, Value, arrays};
use std::ffi::c_void;

/// Functions that steer a search; any may be NULL. They may search with another finder.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Callbacks {
    /// Returns a cost from 0 to a million to add to a step, GRIDLEAP_WALL to forbid it, or NAN to fail.
    pub step_rule: Option<extern "C" fn(user: *mut c_void, from: Point, to: Point) -> f64>,
    /// Returns which list of offsets a cell uses, or -1 to fail.
    pub choose_moves: Option<extern "C" fn(user: *mut c_void, at: Point) -> i32>,
    /// Returns an estimate of the cost from a cell to a goal, or NAN to fail.
    pub estimate: Option<extern "C" fn(user: *mut c_void, at: Point, goal: Point) -> f64>,
    /// Passed to each. It must last as long as the search or the field.
    pub user: *mut c_void,
}

/// A world's function.
#[derive(Clone, Copy)]
pub enum WorldCells {
    ByCell(extern "C" fn(*mut c_void, Point) -> f64),
    ByChunk(extern "C" fn(*mut c_void, Point, *mut u8, usize) -> i32),
}

/// That, and what it is passed.
pub type OfCell = (WorldCells, *mut c_void);
/// A function that was set by name, and what it is passed.
pub type OfCells = (extern "C" fn(*mut c_void, *const Point) -> f64, *mut c_void);

/// All the functions of one call.
#[derive(Clone, Copy, Default)]
pub struct Functions {
    pub given: Callbacks,
    pub named: [Option<OfCells>; Callback::ALL.len()],
    pub cell: Option<OfCell>,
}

impl Functions {
    /// Those that decide which steps are legal, for a call that may be given a search's callbacks.
    pub fn of_steps(given: Option<&Callbacks>) -> Self {
        Self { given: Callbacks { estimate: None, ..given.copied().unwrap_or_default() }, ..Self::default() }
    }
}

impl gridleap_host::Functions for Functions {
    #[inline(always)]
    fn has(&self, callback: Callback) -> bool {
        self.named[callback as usize].is_some()
            || callback == Callback::StepRule && self.given.step_rule.is_some()
            || callback == Callback::ChooseMoves && self.given.choose_moves.is_some()
            || callback == Callback::Heuristic && self.given.estimate.is_some()
    }

    #[inline(always)]
    fn call(&self, callback: Callback, cells: &[gridleap::Point]) -> gridleap::Result<Value> {
        let (user, at, to) = (self.given.user, cells[0].into(), cells[cells.len() - 1].into());
        let index = |index: i32| if index < 0 { f64::NAN } else { index.into() };
        let (name, answer) = match (callback, self.given, self.cell, self.named[callback as usize]) {
            (Callback::StepRule, Callbacks { step_rule: Some(rule), .. }, ..) => ("step_rule", rule(user, at, to)),
            (Callback::ChooseMoves, Callbacks { choose_moves: Some(f), .. }, ..) => {
                ("choose_moves", index(f(user, at)))
            }
            (Callback::Heuristic, Callbacks { estimate: Some(f), .. }, ..) => ("estimate", f(user, at, to)),
            (Callback::Cell, _, Some((WorldCells::ByCell(cell), user)), _) => ("cell", cell(user, at)),
            (.., named) => {
                (callback.name(), named.map_or(f64::NAN, |(function, user)| function(user, [at, to].as_ptr())))
            }
        };
        match callback {
            _ if answer.is_nan() => Err(failed(name)),
            Callback::Goal => Ok(Value::Bool(answer != 0.0)),
            _ => Ok(Value::Number(answer)),
        }
    }

    fn chunk(&self, number: gridleap::Point, form: ChunkForm) -> gridleap_host::Result<Option<gridleap::Chunk>> {
        let Some((WorldCells::ByChunk(load), user)) = self.cell else {
            unreachable!("only a world of chunks asks for one")
        };
        let mut kinds = arrays::filled(form.volume(), 0)?;
        match load(user, number.into(), kinds.as_mut_ptr(), kinds.len()) {
            ..0 => Err(gridleap::Error::callback("load returned -1").into()),
            0 => Ok(None),
            _ => form.of_kinds(&kinds).map(Some),
        }
    }
}

#[cold]
fn failed(name: &str) -> gridleap::Error {
    gridleap::Error::callback(format!("{name} returned {}", if name == "choose_moves" { "-1" } else { "NAN" }))
}
