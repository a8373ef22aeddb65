//! A map as plain Python data, and back.

use crate::error::{Result, invalid};
use crate::values::{self, Entries};
use gridleap::{Cell, Edge, IndexBudget, Map, Point};
use gridleap_formats::Layout;
use gridleap_host::{MoveOptions, Moves, Named, Options, parse_wrap};
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// What the library's map cannot tell about itself.
#[derive(Clone)]
pub struct Recipe {
    pub layout: Layout,
    /// The keywords for moving.
    pub options: Entries,
    /// What the last index was built within.
    pub budget: IndexBudget,
    pub starts: Vec<Point>,
    pub goals: Vec<Point>,
}

impl Recipe {
    /// Keeps only the keywords for moving.
    pub fn new(layout: Layout, mut options: Entries) -> Self {
        options.retain(|entry| MoveOptions::read(std::slice::from_ref(entry), &[]).is_ok());
        Self { layout, options, budget: IndexBudget::default(), starts: vec![], goals: vec![] }
    }
}

/// A dict in a pickle.
#[derive(IntoPyObject, FromPyObject)]
#[pyo3(from_item_all)]
pub struct State<'py> {
    size: Vec<u32>,
    origin: [i32; 3],
    wrap: String,
    /// A bit for each cell.
    open: Vec<u8>,
    /// Eight bytes for each open cell, or nothing if all cost 1.
    costs: Vec<u8>,
    edges: Vec<([i32; 3], [i32; 3], String)>,
    portals: Vec<([i32; 3], [i32; 3], f64)>,
    /// The name of a file's hex layout.
    shifts: Option<String>,
    staggered: bool,
    options: Bound<'py, PyDict>,
    /// The budget of a current index, which is built again since it decides among equal paths.
    index: Option<(usize, Option<u64>)>,
    starts: Vec<[i32; 3]>,
    goals: Vec<[i32; 3]>,
}

pub fn wrap_name(map: &Map) -> String {
    "xyz".chars().zip(map.wrap()).filter_map(|(axis, wraps)| wraps.then_some(axis)).collect()
}

pub fn save<'py>(py: Python<'py>, map: &Map, recipe: &Recipe) -> Result<State<'py>> {
    let costs = || map.bounds().cells().map(|at| map.get(at).ok().and_then(Cell::cost));
    let mut open = vec![0; map.size().iter().map(|&side| side as usize).product::<usize>().div_ceil(8)];
    let mut is_plain = true;
    costs().enumerate().for_each(|(index, cost)| {
        open[index / 8] |= u8::from(cost.is_some()) << (index % 8);
        is_plain &= cost.is_none_or(|cost| cost == 1.0);
    });
    let marks = |marks: &[Point]| marks.iter().map(|&mark| mark.into()).collect();
    Ok(State {
        size: map.size()[..map.dimensions()].to_vec(),
        origin: map.bounds().min.into(),
        wrap: wrap_name(map),
        open,
        costs: if is_plain { vec![] } else { costs().flatten().flat_map(f64::to_le_bytes).collect() },
        edges: map.edges().map(|(from, to, edge)| (from.into(), to.into(), edge.name().into())).collect(),
        portals: map.portals().map(|(from, to, cost)| (from.into(), to.into(), cost)).collect(),
        shifts: match recipe.layout {
            Layout::Hex(shifts) | Layout::Staggered(shifts) => Some(Moves::Hex(shifts).name().into()),
            Layout::Square | Layout::Voxel => None,
        },
        staggered: matches!(recipe.layout, Layout::Staggered(_)),
        options: values::keywords(py, &recipe.options)?,
        index: map.is_prepared().then_some((recipe.budget.memory, recipe.budget.work)),
        starts: marks(&recipe.starts),
        goals: marks(&recipe.goals),
    })
}

pub fn restore(state: State) -> Result<(Map, Recipe)> {
    let layout = match state.shifts.as_deref().map(Moves::parse).transpose()? {
        Some(Moves::Hex(shifts)) if state.staggered => Layout::Staggered(shifts),
        Some(Moves::Hex(shifts)) => Layout::Hex(shifts),
        _ => Layout::Square,
    };
    if state.size.iter().map(|&side| f64::from(side)).product::<f64>() > 8.0 * state.open.len() as f64 {
        return Err(invalid("the pickled map has lost some of its cells"));
    }
    let mut open = state.open.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1 == 1));
    let mut costs = state.costs.as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes));
    let cell = |_| open.next().unwrap_or(false).then(|| costs.next().unwrap_or(1.0));
    let options = values::entries(Some(&state.options))?;
    let mut map = Map::from_fn(&state.size, cell)?
        .with_origin(state.origin)?
        .with_movement(MoveOptions::read(&options, &[])?.movement_on(layout)?)?
        .with_wrap(&parse_wrap(&state.wrap)?)?;
    for (from, to, edge) in state.edges {
        map.set_edge(from, to, Edge::parse(&edge)?)?;
    }
    for (from, to, cost) in state.portals {
        map.add_portal(from, to, cost)?;
    }
    let budget = state.index.map_or_else(IndexBudget::default, |(memory, work)| IndexBudget { memory, work });
    if state.index.is_some() {
        state.options.py().detach(|| gridleap_host::prepare(&mut map, &budget, 0, |_| {}))?;
    }
    let [starts, goals] = [state.starts, state.goals].map(|marks| marks.into_iter().map(Point::from).collect());
    Ok((map, Recipe { layout, options, budget, starts, goals }))
}
