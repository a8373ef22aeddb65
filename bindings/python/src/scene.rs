//! A map or a world with the functions of one call, and how a call treats the GIL.

use crate::cell_set::cells_value;
use crate::error::Result;
use crate::signals::interruptible;
use crate::values::{self, Keywords, Object};
use gridleap::{Chunk, Point};
use gridleap_host::{
    Call, Callback, ChunkForm, Finders, Functions, Profile, QueryOptions, Searcher, Shared, Source, Space, Value,
};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyTuple};
use pyo3::{PyTraverseError, PyVisit};
use std::sync::Arc;

pub type Traversal = std::result::Result<(), PyTraverseError>;

/// What a map or a world shares with its searches and fields.
pub struct Owner {
    pub source: Shared,
    pub space: Space,
    finders: Finders,
}

pub struct Scene {
    pub owner: Arc<Owner>,
    pub profile: Option<Arc<Profile>>,
    functions: [Option<Py<PyAny>>; Callback::ALL.len()],
}

impl Scene {
    /// `cell` is a world's function.
    pub fn new(source: Source, cell: Option<Py<PyAny>>) -> Self {
        let space = source.space();
        let source = Shared::new(source, Some(|block| Python::attach(|py| py.detach(block))));
        let mut functions = [const { None }; _];
        functions[Callback::Cell as usize] = cell;
        Self { owner: Arc::new(Owner { source, space, finders: Finders::default() }), profile: None, functions }
    }

    /// The same scene, for another object to hold.
    #[inline(always)]
    pub fn share(&self, py: Python) -> Self {
        let functions = self.functions.each_ref().map(|function| function.as_ref().map(|it| it.clone_ref(py)));
        Self { owner: self.owner.clone(), profile: self.profile.clone(), functions }
    }

    /// Splits a call's keywords into plain options and the scene with its functions.
    #[inline(always)]
    pub fn with(&self, py: Python, call: Call, keywords: Option<&Keywords>) -> Result<(Self, QueryOptions)> {
        let (mut scene, mut options) = (self.share(py), QueryOptions::default());
        for (name, given) in keywords.into_iter().flatten() {
            let name = name.cast::<PyString>().map_err(PyErr::from)?.to_str()?;
            let value = if name == "avoid" { cells_value(&given) } else { values::value(&given, 0) };
            if let Some(callback) = options.take(call, name, &value?)? {
                scene.functions[callback as usize] = Some(given.unbind());
            }
        }
        Ok((scene, options))
    }

    /// [`Self::with`], and one goal, several, a set or a function. The usual lone tuple needs no allocation.
    #[inline]
    pub fn ask<T>(
        &self,
        call: Call,
        goal: &Object,
        keywords: Option<&Keywords>,
        ask: impl FnOnce(Self, &[Point], &QueryOptions) -> Result<T>,
    ) -> Result<T> {
        let (mut scene, mut options) = self.with(goal.py(), call, keywords)?;
        let lone = goal.cast_exact::<PyTuple>().ok().and_then(|_| self.point("the goal", goal).ok());
        let mut several = vec![];
        if lone.is_none() && !values::stands_for_goals(goal) {
            several = values::points(self.owner.space, "the goal", goal, |error, _| error)?;
        } else if lone.is_none()
            && let Some(callback) = options.take_goal(call, &values::value(goal, 0)?)?
        {
            scene.functions[callback as usize] = Some(goal.clone().unbind());
        }
        ask(scene, if lone.is_some() { lone.as_slice() } else { &several }, &options)
    }

    #[inline]
    pub fn point(&self, what: &str, given: &Object) -> gridleap_host::Result<Point> {
        values::point(self.owner.space, what, given)
    }

    /// Does a moment's work, holding the GIL.
    #[inline]
    pub fn look<T>(&self, work: impl FnOnce(&Searcher<Self>) -> gridleap_host::Result<T>) -> Result<T> {
        let Owner { source, finders, .. } = &*self.owner;
        Ok(source.lend(|source| work(&Searcher::new(source, self, finders).through(self.profile.as_deref())))?)
    }

    /// Does longer work, which a signal can stop, without the GIL unless it calls Python.
    #[inline]
    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Searcher<Self>) -> gridleap_host::Result<T> + Send,
    ) -> Result<T> {
        interruptible(|flag| {
            self.look(|searcher| {
                let work = || work(&Searcher { cancel: Some(flag), ..*searcher });
                if self.is_empty() { py.detach(work) } else { work() }
            })
        })
    }

    pub fn traverse(&self, visit: &PyVisit) -> Traversal {
        self.functions.iter().try_for_each(|function| visit.call(function))
    }
}

impl Functions for Scene {
    #[inline]
    fn has(&self, callback: Callback) -> bool {
        self.functions[callback as usize].is_some()
    }

    #[inline]
    fn call(&self, callback: Callback, cells: &[Point]) -> gridleap::Result<Value> {
        let call = |py: Python| -> PyResult<Value> {
            let function = self.functions[callback as usize].as_ref().expect("it was given").bind(py);
            let cell = |index: usize| values::tuple(py, cells[index], self.owner.space);
            let answer =
                if cells.len() == 1 { function.call1((cell(0)?,)) } else { function.call1((cell(0)?, cell(1)?)) };
            Ok(values::value(&answer?, Value::MAX_DEPTH + 1)?)
        };
        Python::attach(call).map_err(gridleap::Error::callback)
    }

    fn chunk(&self, number: Point, form: ChunkForm) -> gridleap_host::Result<Option<Chunk>> {
        static READ: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        Python::attach(|py| {
            let (space, function) =
                (self.owner.space, self.functions[Callback::Cell as usize].as_ref().expect("it was given"));
            let ask = || {
                let given = function.call1(py, (values::tuple(py, number, space)?,))?;
                READ.import(py, "gridleap._cells", "chunk")?
                    .call1((given, &form.size[..space.dimensions], form.has_kinds))?
                    .extract()
            };
            let cells: Option<ChunkCells> = ask().map_err(|error: PyErr| gridleap::Error::callback(error))?;
            cells
                .map(|cells| match cells {
                    ChunkCells::Kinds(kinds) => form.of_kinds(kinds.as_slice().expect("the array is contiguous")),
                    ChunkCells::Costs(costs) => {
                        form.of_numbers(costs.as_slice().expect("the array is contiguous and aligned"))
                    }
                })
                .transpose()
        })
    }
}

/// A chunk as `_cells.py` gives it.
#[derive(FromPyObject)]
enum ChunkCells<'py> {
    Kinds(PyReadonlyArray1<'py, u8>),
    Costs(PyReadonlyArray1<'py, f64>),
}
