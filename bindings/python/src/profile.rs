use crate::error::Result;
use crate::map::Map;
use crate::scene::Scene;
use crate::signals::interruptible;
use crate::values::{self, Object};
use crate::view::MapView;
use gridleap_host::Entries;
use pyo3::prelude::*;

/// One way of getting about on a map, from Map.profile. It sees each edit of the map at once.
#[pyclass(module = "gridleap", frozen, extends = MapView)]
pub struct Profile {
    /// The map whose cells it walks on.
    #[pyo3(get)]
    map: Py<Map>,
    scene: Scene,
    /// What its options were read from.
    given: Entries,
}

impl Profile {
    pub fn new(map: &Bound<Map>, profile: gridleap_host::Profile, given: Entries) -> Result<Py<Self>> {
        let (py, mut scene) = (map.py(), map.get().0.share(map.py()));
        scene.profile = Some(profile.into());
        Ok(Py::new(py, MapView::of(py, &scene).add_subclass(Self { map: map.clone().unbind(), scene, given }))?)
    }

    fn profile(&self) -> &gridleap_host::Profile {
        self.scene.profile.as_ref().expect("its scene has one")
    }

    fn cost_at(&self, cell: gridleap::Point) -> Result<Option<f64>> {
        Ok(self.scene.look(|on| on.profiled(|map| map.cost(cell)))??)
    }
}

#[pymethods]
impl Profile {
    /// What the unit pays to step onto a cell; None if it does not fit there.
    fn cost(&self, cell: &Object) -> Result<Option<f64>> {
        self.cost_at(self.scene.point("the cell", cell)?)
    }

    /// Whether a cell is on the map and the unit fits there.
    fn is_open(&self, cell: &Object) -> Result<bool> {
        let Some(cell) = values::point_on_map(self.scene.owner.space, cell)? else { return Ok(false) };
        Ok(self.cost_at(cell)?.is_some())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(Object<'py>, (&Py<Map>, Object<'py>))> {
        let state = self.scene.look(|on| on.source.save_profile(self.profile(), &self.given))?;
        Ok((py.get_type::<Self>().getattr("_unpickle")?, (&self.map, values::object(py, &state)?)))
    }

    #[staticmethod]
    fn _unpickle(map: &Bound<Map>, state: &Object) -> Result<Py<Self>> {
        let (py, state, source) = (map.py(), values::value(state, 0)?, &map.get().0.owner.source);
        let (profile, given) =
            interruptible(|stop| Ok(source.lend_mut(|map| py.detach(|| map.restore_profile(&state, Some(stop))))?))?;
        Self::new(map, profile, given)
    }

    fn __repr__(&self) -> String {
        let rules = self.profile().rules();
        let kinds = Vec::from_iter(rules.kind_costs().map(|(kind, _)| kind));
        format!("<Profile with {} and costs for the kinds {kinds:?}>", rules.movement())
    }
}
