//! Lists of cells as Godot's arrays, whose type follows the map's dimensions.

use crate::error::attempt;
use crate::values::{flat, solid};
use godot::builtin::AnyArray;
use godot::meta::Element;
use godot::prelude::*;
use gridleap::Point;
use gridleap_host::{Result, arrays};

/// Collecting straight into an array would grow it item by item, through the engine.
pub fn array<T: Element + ToGodot>(items: impl IntoIterator<Item = T>) -> Result<Array<T>> {
    Ok(arrays::collect(items)?.as_slice().into())
}

/// An `Array[Vector2i]` or an `Array[Vector3i]`.
pub fn cells(cells: impl IntoIterator<Item = Point>, dimensions: usize) -> Result<AnyArray> {
    Ok(match dimensions {
        2 => array(cells.into_iter().map(flat))?.upcast_any_array(),
        _ => array(cells.into_iter().map(solid))?.upcast_any_array(),
    })
}

/// The points of a flat list of coordinates.
pub fn unflatten(coordinates: &[i32], dimensions: usize) -> impl Iterator<Item = Point> {
    coordinates.chunks(dimensions).map(|at| Point::new(at[0], at[1], at.get(2).copied().unwrap_or(0)))
}

/// A `PackedVector2Array` or a `PackedVector3Array`.
pub fn positions(positions: impl IntoIterator<Item = [f64; 3]>, dimensions: usize) -> Result<Variant> {
    let positions = positions.into_iter().map(|at| at.map(|along| along as real));
    Ok(match dimensions {
        2 => PackedArray::from(arrays::collect(positions.map(|[x, y, _]| Vector2::new(x, y)))?).to_variant(),
        _ => PackedArray::from(arrays::collect(positions.map(Vector3::from_array))?).to_variant(),
    })
}

/// The same for a flat list of whole coordinates.
pub fn whole_positions(coordinates: &[i32], dimensions: usize) -> Result<Variant> {
    positions(unflatten(coordinates, dimensions).map(|at| <[i32; 3]>::from(at).map(f64::from)), dimensions)
}

/// The cells that a call gives, or none once its failure has been reported.
pub fn or_no_cells(call: impl FnOnce() -> Result<AnyArray>) -> AnyArray {
    attempt(call).unwrap_or_else(|| VarArray::new().upcast_any_array())
}
