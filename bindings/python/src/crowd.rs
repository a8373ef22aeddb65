use crate::arrays;
use crate::error::Result;
use crate::grid::Grid;
use crate::scene::Scene;
use crate::values::{self, Object, Position};
use crate::view::MapView;
use gridleap_host::{Error, Positions};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::PyList;
use std::sync::{Mutex, MutexGuard, TryLockError};

/// Units that move on a Map, or on a Profile of one, one tick at a time and without ever colliding.
///
/// The map may be edited between ticks.
#[pyclass(module = "gridleap", frozen)]
pub struct Crowd {
    scene: Scene,
    state: Mutex<State>,
}

struct State {
    crowd: gridleap_host::Crowd,
    /// Kept until a unit moves, so that indexing it in a loop is cheap.
    positions: Option<Py<PyAny>>,
}

fn scene_of<'a>(view: &'a Bound<MapView>) -> &'a Scene {
    &view.as_super().get().0
}

fn number(unit: &Object) -> Result<f64> {
    Ok(unit.extract().map_err(|_| values::wrong_type("a unit must be a number from Crowd.add", unit))?)
}

impl Crowd {
    /// Never waits, since the thread that has it may need the GIL.
    fn state(&self) -> Result<MutexGuard<'_, State>> {
        match self.state.try_lock() {
            Ok(state) => Ok(state),
            Err(TryLockError::Poisoned(state)) => Ok(state.into_inner()),
            Err(TryLockError::WouldBlock) => Err(Error::InUse("the crowd is in use by another call").into()),
        }
    }

    fn change<T>(&self, change: impl FnOnce(&mut gridleap_host::Crowd) -> Result<T>) -> Result<T> {
        let mut state = self.state()?;
        state.positions = None;
        change(&mut state.crowd)
    }
}

#[pymethods]
impl Crowd {
    #[new]
    fn new(map: &Bound<Grid>) -> Result<Self> {
        let scene = map.get().0.share(map.py());
        let crowd = scene.run(map.py(), |on| on.crowd())?;
        Ok(Self { scene, state: Mutex::new(State { crowd, positions: None }) })
    }

    /// Adds a unit, and returns its number: the lowest that is not in use. It keeps to this cell until it is sent.
    ///
    /// profile gives it moves, costs or a size of its own.
    #[pyo3(signature = (cell, profile = None))]
    fn add(&self, cell: &Object, profile: Option<&Bound<MapView>>) -> Result<usize> {
        let (cell, scene) = (self.scene.point("the start", cell)?, profile.map_or(&self.scene, scene_of));
        self.change(|crowd| scene.look(|on| crowd.add(on, cell)))
    }

    /// Takes a unit out. A later one may get its number.
    fn remove(&self, unit: &Object) -> Result<()> {
        let unit = number(unit)?;
        self.change(|crowd| Ok(crowd.remove(unit)?))
    }

    /// Sends one unit or several to one goal, or each to its own of a list of goals.
    ///
    /// Units that are sent to one goal end in distinct cells close around it.
    fn send(&self, units: &Object, goal: &Object) -> Result<()> {
        let numbered = |unit: PyResult<Object>| units.py().check_signals().map(|()| number(&unit?))?;
        let units = match units.try_iter() {
            Ok(several) => gridleap_host::arrays::try_collect(several.map(numbered))?,
            Err(_) => vec![number(units)?],
        };
        let goals = values::points(self.scene.owner.space, "the goal", goal, |error, _| error)?;
        Ok(self.state()?.crowd.send(units, &goals)?)
    }

    /// Moves every unit by at most one step, and returns how many have yet to come to rest.
    fn step(&self, py: Python) -> Result<usize> {
        self.change(|crowd| self.scene.run(py, |on| crowd.step(on)))
    }

    /// A list of each unit's position, by number. A number that is not in use has None.
    #[getter]
    fn positions<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        let State { crowd, positions } = &mut *self.state()?;
        if let Some(positions) = positions {
            return Ok(positions.bind(py).clone());
        }
        let tuple =
            |cell: Option<_>| Result::Ok(cell.map(|at| values::tuple(py, at, self.scene.owner.space)).transpose()?);
        let list = PyList::new(py, gridleap_host::arrays::try_collect(crowd.units().positions().map(tuple))?)?;
        Ok(positions.insert(list.into_any().unbind()).bind(py).clone())
    }

    /// The numbers of the units, and their positions one a row. For many units it is faster than positions.
    fn to_arrays<'py>(&self, py: Python<'py>) -> Result<(Object<'py>, Object<'py>)> {
        let Positions { units, cells } = self.state()?.crowd.positions()?;
        Ok((units.into_pyarray(py).into_any(), arrays::rows(py, cells, self.scene.owner.space.dimensions)))
    }

    /// Where a unit is.
    fn position<'py>(&self, unit: &Object<'py>) -> Result<Position<'py>> {
        let cell = number(unit).and_then(|unit| Ok(self.state()?.crowd.position(unit)?))?;
        Ok(values::tuple(unit.py(), cell, self.scene.owner.space)?)
    }

    /// "moving", "arrived", or "cut-off" if no way leads to the unit's goal and it goes as near as it can.
    fn status(&self, unit: &Object) -> Result<&'static str> {
        number(unit).and_then(|unit| Ok(self.state()?.crowd.status(unit)?.name()))
    }

    /// The unit that covers a cell, or None.
    fn unit_at(&self, cell: &Object) -> Result<Option<usize>> {
        let cell = self.scene.point("the cell", cell)?;
        Ok(self.state()?.crowd.units().unit_at(cell)?)
    }

    /// The bytes that it holds.
    #[getter]
    fn nbytes(&self) -> Result<usize> {
        Ok(self.state()?.crowd.units().memory())
    }

    fn __len__(&self) -> Result<usize> {
        Ok(self.state()?.crowd.units().len())
    }

    fn __repr__(&self) -> Result<String> {
        Ok(format!("<Crowd of {}>", self.__len__()?))
    }
}

/// Timed paths on which no two units collide, from plan_crowd. It is true if it is solved.
#[pyclass(module = "gridleap", frozen, get_all)]
pub struct Plan {
    /// Whether there is a plan.
    solved: bool,
    /// For each unit, its position at each tick from 0, one a row. It stays at the last. Empty without a plan.
    paths: Py<PyList>,
    /// The sum of the ticks at which each unit arrives for the last time; None without a plan.
    cost: Option<u64>,
    /// The sum of the fewest ticks that each unit would take alone.
    lower_bound: u64,
    /// Why there is no plan: "goal-blocked", "cut-off", "impossible" or "max-effort".
    reason: Option<&'static str>,
    /// The reason in words.
    explanation: Option<String>,
}

impl Plan {
    pub fn new(py: Python, plan: &gridleap_host::Plan, dimensions: usize) -> Result<Self> {
        let flat =
            |path: &Vec<_>| gridleap_host::arrays::coordinates::<i32>(path.len(), path.iter().copied(), dimensions);
        let paths = plan.paths.iter().map(|path| flat(path).map(|flat| arrays::rows(py, flat, dimensions)));
        Ok(Self {
            solved: plan.is_solved(),
            paths: PyList::new(py, gridleap_host::arrays::try_collect(paths)?)?.unbind(),
            cost: plan.is_solved().then_some(plan.cost),
            lower_bound: plan.lower_bound,
            reason: plan.failure.map(|failure| failure.name()),
            explanation: plan.failure.map(|failure| failure.to_string()),
        })
    }
}

#[pymethods]
impl Plan {
    fn __bool__(&self) -> bool {
        self.solved
    }

    fn __repr__(&self) -> String {
        let solved = || format!("of cost {}, at least {}", self.cost.unwrap_or(0), self.lower_bound);
        format!("<Plan {}>", self.explanation.as_ref().map_or_else(solved, |why| format!("not solved: {why}")))
    }
}
