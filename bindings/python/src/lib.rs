//! gridleap for Python. Doc comments on the classes are their docstrings, and `_native.pyi` types them.

#![forbid(unsafe_code)]

mod arrays;
mod cell_set;
mod crowd;
mod error;
mod field;
mod grid;
mod map;
mod outcome;
mod path;
mod profile;
mod scene;
mod search;
mod signals;
mod values;
mod view;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::crowd::{Crowd, Plan};
    #[pymodule_export]
    use crate::{cell_set::CellSet, profile::Profile, search::Events, search::Search, view::MapView};
    #[pymodule_export]
    use crate::{field::Field, grid::Grid, grid::World, map::Map, outcome::Outcome, path::Path};

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
