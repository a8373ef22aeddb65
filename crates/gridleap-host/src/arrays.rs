//! Results as flat arrays, which cross into a host language in one copy.
//!
//! A list of points holds `dimensions` numbers for each: x, y, x, y and so on. Since their lengths
//! follow the map, running out of memory for one is an error.

use crate::error::{Error, Result};
use gridleap::{Bounds, Point, memory};

/// An empty list with room for so many items.
#[inline]
pub fn with_capacity<T>(capacity: usize) -> Result<Vec<T>> {
    memory::with_capacity(capacity).map_err(|_| Error::OutOfMemory)
}

/// A list of so many equal items.
pub fn filled<T: Clone>(length: usize, item: T) -> Result<Vec<T>> {
    memory::filled(item, length).map_err(|_| Error::OutOfMemory)
}

/// A copy of a list.
pub fn copied<T: Copy>(items: &[T]) -> Result<Vec<T>> {
    memory::copied(items).map_err(|_| Error::OutOfMemory)
}

/// Lists items.
pub fn collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    try_collect(items.into_iter().map(Ok::<T, Error>))
}

/// Lists items up to the first failure.
#[inline]
pub fn try_collect<T, E: From<Error>>(items: impl Iterator<Item = Result<T, E>>) -> Result<Vec<T>, E> {
    let mut list = with_capacity(items.size_hint().0)?;
    for item in items {
        list.try_reserve(1).map_err(Error::from)?;
        list.push(item?);
    }
    Ok(list)
}

/// The coordinates of `count` cells or exact positions.
#[inline]
pub fn coordinates<T: Copy>(
    count: usize,
    points: impl Iterator<Item: Into<[T; 3]>>,
    dimensions: usize,
) -> Result<Vec<T>> {
    let mut flat = with_capacity(count.saturating_mul(dimensions))?;
    points.for_each(|point| push(&mut flat, point.into(), dimensions));
    Ok(flat)
}

#[inline]
pub(crate) fn push<T: Copy>(flat: &mut Vec<T>, point: [T; 3], dimensions: usize) {
    // Two copies of fixed length are much faster than one whose length varies.
    if dimensions == 2 { flat.extend_from_slice(&point[..2]) } else { flat.extend_from_slice(&point) }
}

/// How many cells a box holds, or the greatest number if no array can be that long.
pub fn volume(area: Bounds) -> usize {
    (0..3).fold(1, |volume, axis| side(area, axis).saturating_mul(volume))
}

/// Where a cell of `area` comes in an array of them all: x varies fastest, then y.
#[inline]
pub fn index(area: Bounds, cell: Point) -> usize {
    let along = |axis: usize| cell[axis].abs_diff(area.min[axis]) as usize;
    along(0) + side(area, 0) * (along(1) + side(area, 1) * along(2))
}

/// How many cells a box has along an axis.
#[inline]
pub fn side(area: Bounds, axis: usize) -> usize {
    area.max[axis].abs_diff(area.min[axis]) as usize + 1
}
