//! A host's functions, and how the library comes to call them.

use super::Callback;
use super::answers;
use crate::error::{Error, Result};
use crate::value::Value;
use crate::world::ChunkForm;
use gridleap::{Chunk, Point, Scene};

/// A host's functions. The binding keeps them where its collector sees them, and lends them to each call.
pub trait Functions {
    /// What the language calls the first place in a list.
    const FIRST_INDEX: usize = 0;

    /// Whether this function was given.
    fn has(&self, callback: Callback) -> bool;

    /// Calls it with one cell or two. A failure is a [`gridleap::Error::callback`].
    fn call(&self, callback: Callback, cells: &[Point]) -> gridleap::Result<Value>;

    /// Calls a world's function with the number of a chunk. `None` is one that is not loaded.
    fn chunk(&self, _number: Point, _form: ChunkForm) -> Result<Option<Chunk>> {
        Err(Error::invalid("no function was given for the world's chunks"))
    }

    /// Whether none was given.
    #[inline(always)]
    fn is_empty(&self) -> bool {
        std::array::from_fn(|at| self.has(Callback::ALL[at])) == [false; Callback::ALL.len()]
    }
}

/// No functions.
impl Functions for () {
    fn has(&self, _: Callback) -> bool {
        false
    }

    fn call(&self, callback: Callback, _: &[Point]) -> gridleap::Result<Value> {
        Err(gridleap::Error::callback(format!("no function was given for {}", callback.name())))
    }
}

/// The scene with a host's functions.
#[inline]
pub fn attach<'a, F: Functions>(host: &'a F, scene: Scene<'a>) -> Scene<'a> {
    // A binding lends a search or a field the functions that it began with, so one key serves.
    let mut scene = scene.key(0);
    if host.has(Callback::StepRule) {
        let rule = |from, to| answers::verdict("step_rule", host.call(Callback::StepRule, &[from, to])?, 0.0);
        scene = scene.step_rule(rule);
    }
    if host.has(Callback::ChooseMoves) {
        let choose = |at| answers::index("choose_moves", host.call(Callback::ChooseMoves, &[at])?, F::FIRST_INDEX);
        scene = scene.choose_moves(choose);
    }
    if host.has(Callback::Heuristic) {
        scene = scene.heuristic(|at, goal| answers::number("heuristic", host.call(Callback::Heuristic, &[at, goal])?));
    }
    if host.has(Callback::Goal) {
        scene = scene.goal(|at| answers::flag("the goal's function", host.call(Callback::Goal, &[at])?));
    }
    scene
}
