//! The replacement for Godot's `AStarGrid2D`.

mod cells;
mod enums;
mod overrides;
mod points;
mod scripted;
mod solve;

pub use enums::register_enums;

use crate::error::attempt;
use cells::Cells;
use enums::{CellShape, DiagonalMode, Heuristic};
use godot::builtin::math::ApproxEq;
use godot::prelude::*;
use gridleap_host::{Error, Finders, Profile};
use std::sync::OnceLock;

/// A faster replacement for `AStarGrid2D`, with the same properties, methods and constants.
///
/// Change the class name and nothing else. Its paths are shortest whatever the estimate, so they cost no more than
/// Godot's, though among equal paths it may choose another. Any number of threads may search one grid.
///
/// ```gdscript
/// var grid := GridleapAStarGrid2D.new()
/// grid.region = Rect2i(0, 0, 32, 32)
/// grid.update()
/// grid.set_point_solid(Vector2i(1, 1))
/// print(grid.get_id_path(Vector2i(0, 0), Vector2i(3, 4)))
/// ```
#[derive(GodotClass)]
#[class(tool, init)]
pub struct GridleapAStarGrid2D {
    /// The points that the grid has. Call `update()` after changing it.
    #[var(set)]
    #[export]
    region: Rect2i,
    /// The size of `region`.
    ///
    /// @deprecated Use `region`.
    #[var(get, set)]
    #[export]
    size: PhantomVar<Vector2i>,
    /// What is added to each point's position. Call `update()` after changing it.
    #[var(set)]
    #[export]
    offset: Vector2,
    /// The size of a cell, for positions. Call `update()` after changing it.
    #[var(set)]
    #[export]
    #[init(val = Vector2::ONE)]
    cell_size: Vector2,
    /// How positions follow from points, as a `CellShape`. Call `update()` after changing it.
    #[var(get, set)]
    #[export]
    cell_shape: PhantomVar<i64>,
    /// Makes paths hold only their ends and turns, and ignore the weights. Searches are as fast without it.
    #[var(get = is_jumping_enabled, set)]
    #[export]
    jumping_enabled: PhantomVar<bool>,
    /// The `Heuristic` that gives the cost of a step, unless `_compute_cost()` is overridden.
    #[var(get, set)]
    #[export]
    default_compute_heuristic: PhantomVar<i64>,
    /// The `Heuristic` that says which point is closest to the end, unless `_estimate_cost()` is overridden.
    #[var(get, set)]
    #[export]
    default_estimate_heuristic: PhantomVar<i64>,
    /// When a step may be diagonal, as a `DiagonalMode`.
    #[var(get, set)]
    #[export]
    diagonal_mode: PhantomVar<i64>,

    shape: CellShape,
    is_jumping: bool,
    compute: Heuristic,
    estimate: Heuristic,
    diagonals: DiagonalMode,
    dirty: bool,
    /// `None` if the region is empty.
    cells: Option<Cells>,
    /// Made by the first search after a change in how to move.
    profile: OnceLock<Profile>,
    finders: Finders,
    #[init(val = "_compute_cost".into())]
    compute_name: StringName,
    #[init(val = "_estimate_cost".into())]
    estimate_name: StringName,
    base: Base<RefCounted>,
}

#[godot_api]
impl GridleapAStarGrid2D {
    /// Override it to give the cost of a step between neighbours, which is then multiplied by the weight scale.
    #[func(virtual)]
    fn compute_cost(&self, from_id: Vector2i, to_id: Vector2i) -> f64 {
        self.compute.measure(from_id, to_id)
    }

    /// Override it to estimate the cost from a point to the end. It chooses where a partial path ends, and guides the
    /// search if `_compute_cost()` is overridden too.
    #[func(virtual)]
    fn estimate_cost(&self, from_id: Vector2i, end_id: Vector2i) -> f64 {
        self.estimate.measure(from_id, end_id)
    }

    /// Makes the points of the region, none solid and each of weight 1. It does nothing unless `is_dirty()`.
    #[func]
    fn update(&mut self) {
        let make = || self.region.has_area().then(|| Cells::new(self.region)).transpose();
        if let Some(cells) = self.dirty.then(|| attempt(make)).flatten() {
            (self.cells, self.dirty) = (cells, false);
        }
    }

    /// Returns whether `update()` must be called before the grid is used.
    #[func]
    fn is_dirty(&self) -> bool {
        self.dirty
    }

    /// Removes every point, and empties the region.
    #[func]
    fn clear(&mut self) {
        (self.cells, self.region) = Default::default();
        self.finders.clear();
    }

    #[func]
    fn set_region(&mut self, region: Rect2i) {
        let refusal = || Error::invalid(format!("the region's size is {}, but must not be negative", region.size));
        if attempt(|| if region.is_negative() { Err(refusal()) } else { Ok(()) }).is_some() {
            self.dirty |= region != self.region;
            self.region = region;
        }
    }

    #[func]
    fn get_size(&self) -> Vector2i {
        self.region.size
    }

    #[func]
    fn set_size(&mut self, size: Vector2i) {
        self.set_region(Rect2i::new(self.region.position, size));
    }

    #[func]
    fn set_offset(&mut self, offset: Vector2) {
        if !offset.approx_eq(&self.offset) {
            (self.offset, self.dirty) = (offset, true);
        }
    }

    #[func]
    fn set_cell_size(&mut self, cell_size: Vector2) {
        if !cell_size.approx_eq(&self.cell_size) {
            (self.cell_size, self.dirty) = (cell_size, true);
        }
    }

    #[func]
    fn get_cell_shape(&self) -> i64 {
        self.shape as i64
    }

    #[func]
    fn set_cell_shape(&mut self, cell_shape: i64) {
        if let Some(shape) = attempt(|| CellShape::from_number(cell_shape)).filter(|&shape| shape != self.shape) {
            (self.shape, self.dirty) = (shape, true);
        }
    }

    #[func]
    fn is_jumping_enabled(&self) -> bool {
        self.is_jumping
    }

    #[func]
    fn set_jumping_enabled(&mut self, enabled: bool) {
        self.is_jumping = enabled;
    }

    #[func]
    fn get_default_compute_heuristic(&self) -> i64 {
        self.compute as i64
    }

    #[func]
    fn set_default_compute_heuristic(&mut self, heuristic: i64) {
        self.compute = attempt(|| Heuristic::from_number(heuristic)).unwrap_or(self.compute);
        self.profile.take();
    }

    #[func]
    fn get_default_estimate_heuristic(&self) -> i64 {
        self.estimate as i64
    }

    #[func]
    fn set_default_estimate_heuristic(&mut self, heuristic: i64) {
        self.estimate = attempt(|| Heuristic::from_number(heuristic)).unwrap_or(self.estimate);
    }

    #[func]
    fn get_diagonal_mode(&self) -> i64 {
        self.diagonals as i64
    }

    #[func]
    fn set_diagonal_mode(&mut self, mode: i64) {
        self.diagonals = attempt(|| DiagonalMode::from_number(mode)).unwrap_or(self.diagonals);
        self.profile.take();
    }
}
