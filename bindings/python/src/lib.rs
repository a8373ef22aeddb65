//! gridleap for Python. Doc comments on the classes are their docstrings, and `_native.pyi` types them.

mod arrays;
mod cells;
mod error;
mod field;
mod grid;
mod hooks;
mod lock;
mod map;
mod outcome;
mod pickle;
mod search;
mod values;
mod world;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        field::Field,
        grid::Grid,
        map::Map,
        outcome::Outcome,
        search::{Events, Search},
        world::World,
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
