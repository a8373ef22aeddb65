//! The stated limits. Input past one is refused before any work is done, unless it says otherwise.

use crate::{Error, Result};
use std::ops::RangeInclusive;

/// The most cells in one map: 32768 x 32768 squares, or 1024 x 1024 x 1024 voxels.
/// On 32-bit targets such as WebAssembly it is a quarter of that.
pub const MAX_CELLS: u64 = if usize::BITS >= 64 { 1 << 30 } else { 1 << 28 };
/// The most cells along one axis of a map.
pub const MAX_SIDE: u32 = 1 << 24;
/// How far from zero a coordinate may lie. A step size below 1 divides this by its denominator.
pub const MAX_COORDINATE: i32 = 1 << 28;
/// The costs that a cell, a move or a portal may have.
pub const COSTS: RangeInclusive<f64> = 0.01..=10_000.0;
/// The costs that a step rule or a query may add to a step.
pub const EXTRA_COSTS: RangeInclusive<f64> = 0.0..=1_000_000.0;
/// The starting values that a field's goal may have.
pub const GOAL_VALUES: RangeInclusive<f64> = -1_000_000.0..=1_000_000.0;
/// The points that a round may have.
pub const POINTS: RangeInclusive<f64> = 0.01..=1_000_000.0;
/// The most directions that the moves may go in where turns are counted.
pub const MAX_DIRECTIONS: usize = 128;
/// The step sizes allowed.
pub const STEP_SIZES: RangeInclusive<f64> = 0.01..=1000.0;
/// The most offsets in one way of moving.
pub const MAX_OFFSETS: usize = 4096;
/// How far one offset may reach along an axis.
pub const MAX_REACH: i32 = 4096;
/// The most moves of a walker into other columns: `(climb + drop + 1) * (gap + 1)` for each of its two or four sides.
pub const MAX_WALKER_MOVES: usize = 32_000;
/// The most cells in one chunk of a world.
pub const MAX_CHUNK_CELLS: u64 = 1 << 24;
/// The side of the largest unit, and the height of the tallest walker.
pub const MAX_UNIT_SIZE: u32 = 64;
/// The most cells in a footprint that is given as a list.
pub const MAX_FOOTPRINT_CELLS: usize = 4096;
/// The greatest distance to stop within for goals given by a function, and for ranges and fields.
pub const MAX_WITHIN: f64 = 256.0;
/// The bytes for each cell that the tables of a map's profiles and footprints may take. Past that they are
/// dropped, and those still in use are built again.
pub const TABLE_BYTES_PER_CELL: usize = 200;
/// The bytes that those tables may take however small the map is.
pub const TABLE_BYTES_PER_MAP: usize = 1 << 26;
/// The expansions after which a search of an unbounded world stops, unless the query sets a limit.
pub const DEFAULT_WORLD_EXPANSIONS: u64 = 1_000_000;

/// Refuses a value outside `range`, NaN included, by name.
pub(crate) fn check(name: &str, value: f64, range: RangeInclusive<f64>) -> Result<f64> {
    if range.contains(&value) {
        return Ok(value);
    }
    let (least, most) = range.into_inner();
    Err(Error::invalid(if most == f64::INFINITY {
        format!("{name} is {value}, but must be {least} or more")
    } else {
        format!("{name} is {value}, but must be from {least} to {most}")
    }))
}
