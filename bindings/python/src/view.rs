use crate::crowd::Plan;
use crate::error::Result;
use crate::grid::Grid;
use crate::outcome::Outcome;
use crate::scene::Scene;
use crate::signals::interruptible;
use crate::values::{self, Keywords, Object, points};
use gridleap::IndexKind;
use gridleap_host::{Call, Error, IndexOptions, Named, Options, PlanOptions, Report, arrays, count};
use pyo3::prelude::*;

/// What a Map and a Profile can both be asked, beyond what any Grid can.
#[pyclass(module = "gridleap", frozen, subclass, extends = Grid)]
pub struct MapView(Scene);

impl MapView {
    /// The bases of a class that asks this scene.
    pub fn of(py: Python, scene: &Scene) -> PyClassInitializer<Self> {
        PyClassInitializer::from(Grid(scene.share(py))).add_subclass(Self(scene.share(py)))
    }
}

#[pymethods]
impl MapView {
    /// Finds a path from each start to the goal in the same place, or to one goal for all.
    ///
    /// It uses every core unless threads says fewer, and takes find's options except functions.
    #[pyo3(signature = (starts, goals, **options))]
    fn find_many(
        &self,
        py: Python,
        starts: &Object,
        goals: &Object,
        options: Option<&Keywords>,
    ) -> Result<Vec<Py<Outcome>>> {
        let ((scene, mut options), space) = (self.0.with(py, Call::Batch, options)?, self.0.owner.space);
        if values::stands_for_goals(goals) {
            options.take_goal(Call::Batch, &values::value(goals, 0)?)?;
        }
        let starts = points(space, "the start", starts, Error::in_query)?;
        let goals = points(space, "the goal", goals, Error::in_query)?;
        let count = if starts.len() == 1 { goals.len() } else { starts.len() };
        if goals.len() != count && goals.len() != 1 {
            Err(Error::invalid(format!("there are {} starts but {} goals", starts.len(), goals.len())))?;
        }
        let ends = (0..count).map(|query| [&starts, &goals].map(|ends| ends[query.min(ends.len() - 1)]));
        arrays::try_collect(scene.run(py, |on| on.find_many(ends, &options))?.into_iter().map(|outcome| {
            py.check_signals()?;
            Ok(Py::new(py, Outcome::from(Report::new(outcome)))?)
        }))
    }

    /// Timed paths on which a unit from each start reaches its goal, and no two collide.
    ///
    /// Units that share a goal end in distinct cells close around it. effort=1 or more gives a cheaper plan.
    #[pyo3(signature = (starts, goals, **options))]
    fn plan_crowd(&self, py: Python, starts: &Object, goals: &Object, options: Option<&Keywords>) -> Result<Plan> {
        let (options, space) = (PlanOptions::read(&values::entries(options)?, &[])?, self.0.owner.space);
        let [starts, goals] =
            [("the start", starts), ("the goal", goals)].map(|(what, cells)| points(space, what, cells, |it, _| it));
        let (starts, goals) = (starts?, goals?);
        Plan::new(py, &self.0.run(py, |on| on.plan_crowd(&starts, &goals, &options))?, space.dimensions)
    }

    /// Builds an index that makes the same exact searches many times faster. Edits slow it, but it stays exact.
    ///
    /// max_bytes limits its size, and max_work its building, in steps of about a nanosecond. progress
    /// is called with the fraction done. Returns the kind that fitted: "labels", "landmarks" or "none".
    #[pyo3(signature = (*, progress = None, **options))]
    fn prepare(&self, py: Python, progress: Option<Py<PyAny>>, options: Option<&Keywords>) -> Result<&'static str> {
        let options = IndexOptions::read(&values::entries(options)?, &["progress"])?;
        let report = |done| tell(&progress, done);
        let (source, profile) = (&self.0.owner.source, self.0.profile.as_deref());
        interruptible(|stop| {
            source.lend_mut(|map| py.detach(|| map.prepare_for(profile, &options, Some(stop), report)))
        })
        .map(Named::name)
    }

    /// Does about `budget` nanoseconds' worth of prepare, and tells whether that finished the index.
    ///
    /// The map can be searched and edited between the calls.
    #[pyo3(signature = (budget, *, progress = None, **options))]
    fn prepare_slice(
        &self,
        py: Python,
        budget: f64,
        progress: Option<Py<PyAny>>,
        options: Option<&Keywords>,
    ) -> Result<bool> {
        let slice = (count("the budget", budget)?, &IndexOptions::read(&values::entries(options)?, &["progress"])?);
        let (source, profile) = (&self.0.owner.source, self.0.profile.as_deref());
        interruptible(|stop| {
            source.lend_mut(|map| {
                py.detach(|| map.prepare_slice(profile, slice, Some(stop), |done| tell(&progress, done)))
            })
        })
    }

    /// Builds now the tables that the first search would build, for a unit_size or footprint too. No answer depends on it.
    #[pyo3(signature = (**options))]
    fn warm_up(&self, py: Python, options: Option<&Keywords>) -> Result<()> {
        let (scene, options) = self.0.with(py, Call::Sight, options)?;
        scene.run(py, |on| on.warm_up(&options))
    }

    /// How many separate regions the unit's positions form; None with custom moves or anything one-way.
    #[getter]
    fn region_count(&self) -> Result<Option<usize>> {
        Ok(self.0.look(|on| on.profiled(|map| map.region_count()))??)
    }

    /// Whether it has an index.
    #[getter]
    fn is_prepared(&self) -> Result<bool> {
        self.0.look(|on| on.profiled(|map| map.index_kind() != IndexKind::None))
    }

    /// Whether edits have slowed the index so much that preparing again would pay.
    #[getter]
    fn is_index_stale(&self) -> Result<bool> {
        Ok(self.0.look(|on| on.profiled(|map| map.is_index_stale()))??)
    }

    /// The bytes that the index holds.
    #[getter]
    fn index_nbytes(&self) -> Result<usize> {
        self.0.look(|on| on.profiled(|map| map.index_memory()))
    }
}

fn tell(progress: &Option<Py<PyAny>>, done: f64) -> Result<()> {
    Ok(progress.iter().try_for_each(|f| Python::attach(|py| f.call1(py, (done,)).map(drop)))?)
}
