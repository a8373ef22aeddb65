//! Which cells count as joined, under a way of moving.

use crate::movement::{Choice, Corners};
use crate::profile::UnitMap;
use crate::{Axis, Bounds, Point};

/// A step that joins two cells, with the cells of an even and of an odd row that may take it.
#[derive(Debug)]
pub(super) struct Join {
    pub delta: Point,
    pub from: [u64; 2],
}

/// A join may reach into a touching tile and no further.
const MOST_REACH: i32 = 8;

/// Steps to earlier cells that between them connect whatever the moves do.
pub(super) fn joins(map: &UnitMap) -> Option<Vec<Join>> {
    // A walker joins places to stand rather than open cells, and often one way only.
    let move_set = Some(map.move_set).filter(|move_set| move_set.gait.is_none())?;
    let mut joins: Vec<Join> = Vec::new();
    let mut add = |delta: Point, from: [u64; 2]| match joins.iter_mut().find(|join| join.delta == delta) {
        Some(join) => join.from = [join.from[0] | from[0], join.from[1] | from[1]],
        None => joins.push(Join { delta, from }),
    };
    // Cells side by side always share a run, so they must be joined across tiles too.
    add(Point::new(-1, 0, 0), [!0; 2]);
    if move_set.movement.hex_layout().is_some() {
        for (list, moves) in move_set.lists.iter().enumerate() {
            let parity = |axis: usize| (list as i32 ^ map.padded.origin[axis]) & 1;
            let from = match move_set.choice {
                Choice::Parity(Axis::X) => [0x5555_5555_5555_5555 << parity(0); 2],
                Choice::Parity(_) => [0, 1].map(|row| if row == parity(1) { !0 } else { 0 }),
                _ => [!0; 2],
            };
            moves.iter().filter(|step| step.delta < Point::ZERO).for_each(|step| add(step.delta, from));
        }
        return Some(joins);
    }
    // A swept move is a chain of steps to touching cells. Unless it tunnels, those share a side.
    let tunnels = move_set.corners == Corners::Tunnel;
    let swept_axes = move_set.moves().filter(|step| !step.leap).map(|step| step.delta.axes()).max().unwrap_or(0);
    let axes = match (tunnels, move_set.has_step_size()) {
        (false, _) => swept_axes.min(1),
        (true, false) => swept_axes,
        (true, true) => 3,
    };
    let around = Point::splat(1, move_set.dimensions);
    let touching = Bounds::new(-around, around).cells().filter(|delta| *delta < Point::ZERO && delta.axes() <= axes);
    touching.for_each(|delta| add(delta, [!0; 2]));
    for (count, leap) in move_set.moves().filter(|step| step.leap).enumerate() {
        if move_set.has_step_size() || leap.delta.reach() > MOST_REACH || count >= 64 {
            return None;
        }
        add(leap.delta.min(-leap.delta), [!0; 2]);
    }
    Some(joins)
}
