//! Whether a small building can be walked round, so that it cuts no way.

use crate::engines::jump::JumpRule;
use crate::grid::low_bits;
use crate::scene::UnitScene;
use crate::{Bounds, CellSet, Point};

/// How far from the building the way round may lead.
const MARGIN: i32 = 4;
const MOST_SIDE: usize = 32;

/// True if the open cells next to the avoided ones are all joined nearby. False leaves the question open.
pub(super) fn is_bypassed(unit: &UnitScene, avoided: &CellSet, start: Point) -> bool {
    let map = unit.map.filter(|_| JumpRule::of(unit.move_set).is_some() && unit.body.is_one_cell());
    let (Some(map), Some(building)) = (map, avoided.bounds()) else { return false };
    let within = |cells: i32| building.widened(Point::splat(cells, 2)).overlap(unit.geometry.cells);
    let (Some(window), Some(near)) = (within(MARGIN), within(1)) else { return false };
    if window.size().z > 1 || window.size().reach() > MOST_SIDE as i32 {
        return false;
    }
    // There is an empty row above and below.
    let (mut open, columns) = ([0u64; MOST_SIDE + 2], low_bits(window.size().x as u32));
    for (row, first) in open[1..].iter_mut().zip(window.rows()) {
        let index = map.padded.index(first);
        if map.irregular.is_some_and(|irregular| irregular.peek(index) & columns != 0) {
            return false;
        }
        *row = map.fits.peek(index) & columns;
    }
    let row_of = |cell: Point| (cell.y - window.min.y + 1) as usize;
    avoided
        .unordered()
        .filter(|&cell| cell != start)
        .for_each(|cell| open[row_of(cell)] &= !(1 << (cell.x - window.min.x)));

    let Bounds { min, max } = near;
    let (rows, columns) = (row_of(min)..=row_of(max), low_bits(near.size().x as u32) << (min.x - window.min.x));
    let mut joined = [0u64; MOST_SIDE + 2];
    let Some(first) = rows.clone().find(|&row| open[row] & columns != 0) else { return false };
    joined[first] = 1 << (open[first] & columns).trailing_zeros();
    // Straight steps are enough: under every rule for corners they join no more than the moves do.
    loop {
        let before = joined;
        for row in 1..=window.size().y as usize {
            joined[row] |= (joined[row - 1] | joined[row + 1] | joined[row] << 1 | joined[row] >> 1) & open[row];
        }
        let is_bypassed = rows.clone().all(|row| open[row] & columns & !joined[row] == 0);
        if is_bypassed || joined == before {
            return is_bypassed;
        }
    }
}
