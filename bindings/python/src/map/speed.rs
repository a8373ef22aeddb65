//! Faster searches that only a map has: batches and the index.

use super::Map;
use crate::error::{Result, invalid};
use crate::hooks::Hooks;
use crate::outcome::Outcome;
use crate::values::{Keywords, Object, points};
use gridleap::IndexBudget;
use gridleap_host::{QueryOptions, count, guard};
use pyo3::prelude::*;

#[pymethods]
impl Map {
    /// Finds a path from each start to the goal in the same place, or to one goal for all.
    ///
    /// It uses every core unless threads says fewer, and takes find's options except functions.
    #[pyo3(signature = (starts, goals, *, threads = None, **options))]
    fn find_many(
        &self,
        starts: &Object,
        goals: &Object,
        threads: Option<usize>,
        options: Option<&Keywords>,
    ) -> Result<Vec<Outcome>> {
        let (py, (options, hooks)) = (starts.py(), Hooks::split::<QueryOptions>(options)?);
        if !hooks.is_empty() {
            return Err(invalid("functions cannot be used with find_many, which runs without the GIL; call find"));
        }
        let (starts, goals) = (points(self.space, "the start", starts)?, points(self.space, "the goal", goals)?);
        let count = if starts.len() == 1 { goals.len() } else { starts.len() };
        if goals.len() != count && goals.len() != 1 {
            return Err(invalid(format!("there are {} starts but {} goals", starts.len(), goals.len())));
        }
        let pairs = starts.iter().cycle().zip(goals.iter().cycle()).take(count);
        let queries: Vec<_> = pairs.map(|(&start, &goal)| options.query(start, &[goal])).collect();
        let mut batch = std::mem::take(&mut *self.batch.lock());
        let map: &gridleap::Map = &*self.map.read(py)?;
        let outcomes = py.detach(|| guard(|| batch.find(map, &queries, threads.unwrap_or(0))))?;
        *self.batch.lock() = batch;
        outcomes.into_iter().map(|outcome| Ok(Outcome::new(outcome?, self.space.dimensions))).collect()
    }

    /// Builds an index that makes the same exact searches many times faster, until the next edit.
    ///
    /// max_bytes limits its size, and max_work its building, in steps of about a nanosecond. progress
    /// is called with the fraction done. Returns the kind that fitted: "labels", "landmarks" or "none".
    #[pyo3(signature = (*, max_bytes = None, max_work = None, threads = None, progress = None))]
    fn prepare(
        &self,
        py: Python,
        max_bytes: Option<f64>,
        max_work: Option<f64>,
        threads: Option<usize>,
        progress: Option<Py<PyAny>>,
    ) -> Result<String> {
        let mut budget = IndexBudget::default();
        if let Some(bytes) = max_bytes {
            budget.memory = count("max_bytes", bytes)?.try_into().unwrap_or(usize::MAX);
        }
        budget.work = max_work.map(|work| count("max_work", work)).transpose()?;
        let mut reported = Ok(());
        let report = |fraction: f64| {
            if let (Some(progress), Ok(())) = (&progress, &reported) {
                reported = Python::attach(|py| progress.call1(py, (fraction,)).map(drop));
            }
        };
        let kind = self.map.lend_mut(py, |map| {
            self.recipe.lock().budget = budget;
            Ok(py.detach(|| gridleap_host::prepare(map, &budget, threads.unwrap_or(0), report))?)
        })?;
        reported?;
        Ok(kind.to_string())
    }

    /// Whether the map has an index that is current.
    #[getter]
    fn is_prepared(&self, py: Python) -> PyResult<bool> {
        Ok(self.map.read(py)?.is_prepared())
    }

    /// The bytes that the index holds.
    #[getter]
    fn index_nbytes(&self, py: Python) -> PyResult<usize> {
        Ok(self.map.read(py)?.index_memory())
    }

    /// Builds now the tables that the first search would build. No answer depends on it.
    fn warm_up(&self, py: Python) -> Result<()> {
        let map: &gridleap::Map = &*self.map.read(py)?;
        py.detach(|| map.warm_up());
        Ok(())
    }
}
