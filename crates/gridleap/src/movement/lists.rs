//! The offsets that each pattern of movement stands for.

use super::pattern::Pattern;
use super::{Choice, Movement, Offset};
use crate::geometry::{HEX_DIRECTIONS, Lattice};
use crate::{Axis, Bounds, Error, ErrorKind, HexLayout, Point, Result, limits};

/// The checked lists of offsets, and how a cell picks among them.
pub(super) fn offsets(movement: &Movement, dimensions: usize) -> Result<(Vec<Vec<Offset>>, Choice)> {
    let map = if dimensions == 3 { "a voxel map" } else { "a flat map" };
    if let Some(wanted) = movement.dimensions().filter(|&wanted| wanted != dimensions) {
        return Err(match movement.pattern {
            Pattern::Lists(..) => Error::conflict(format!("{movement} with {wanted} coordinates"), map),
            _ => Error::conflict(movement, map),
        });
    }
    let step_costs = movement.step_costs.map(|(straight, diagonal)| {
        let straight = limits::check("the straight step cost", straight, limits::COSTS)?;
        let diagonal = limits::check("the diagonal step cost", diagonal, limits::COSTS)?;
        Ok([straight, diagonal, diagonal * 1.5f64.sqrt()])
    });
    let step_costs = Option::<Result<_>>::transpose(step_costs)?;
    let step = |delta: Point, axes: usize| Offset {
        cost: step_costs.map(|costs| costs[axes - 1]),
        ..Offset::new(delta, dimensions)
    };
    let by_parity = |layout: HexLayout, from: &dyn Fn(Point) -> Vec<Offset>| match layout.stagger() {
        Some(axis) => (vec![from(Point::ZERO), from(Point::splat(1, 2))], Choice::Parity(axis)),
        None => (vec![from(Point::ZERO)], Choice::Fixed),
    };
    match &movement.pattern {
        &Pattern::Neighbours { axes, .. } => {
            let around = Bounds::new(Point::splat(-1, dimensions), Point::splat(1, dimensions));
            let along = |axes| around.cells().filter(move |d| d.axes() == axes).map(move |d| step(d, axes));
            Ok((vec![(1..=axes).flat_map(along).collect()], Choice::Fixed))
        }
        &Pattern::Hex(layout) => {
            let lattice = Lattice::Hex(layout);
            let from = |cell| HEX_DIRECTIONS.map(|to| step(lattice.after(cell, to) - cell, 1)).to_vec();
            Ok(by_parity(layout, &from))
        }
        &Pattern::Diamonds { layout, diagonals } => {
            let lattice = Lattice::Diamond(layout);
            let sides = [(-1, -1), (1, -1), (1, 1), (-1, 1)].map(Point::from);
            let from = |cell| {
                let delta = |to| lattice.after(cell, to) - cell;
                // Nothing lies between cells that share a side, although both coordinates may change.
                let mut moves = sides.map(|side| step(delta(side), 1).leap()).to_vec();
                for (a, b) in (0..4).filter(|_| diagonals).map(|i| (sides[i], sides[(i + 1) % 4])) {
                    moves.push(step(delta(a + b), 2).between(delta(a), delta(b)));
                }
                moves
            };
            Ok(by_parity(layout, &from))
        }
        Pattern::Lists(..) if step_costs.is_some() => {
            Err(Error::conflict("step costs", format!("{movement}; give each offset its own cost")))
        }
        Pattern::Lists(_, Choice::Parity(Axis::Z)) if dimensions == 2 => {
            Err(Error::conflict("moves that alternate along z", map))
        }
        Pattern::Lists(lists, choice) => {
            check_offsets(lists, dimensions)?;
            Ok((lists.clone(), *choice))
        }
    }
}

#[inline(never)]
fn check_offsets(lists: &[Vec<Offset>], dimensions: usize) -> Result<()> {
    let too_large = |message| Err(Error::new(ErrorKind::TooLarge, message));
    match lists.iter().map(Vec::len).sum() {
        0 => return Err(Error::invalid("the list of offsets is empty")),
        1..=limits::MAX_OFFSETS => {}
        count => return too_large(format!("{count} offsets are past the limit of {}", limits::MAX_OFFSETS)),
    }
    let within = Bounds::new(Point::splat(-limits::MAX_REACH, 3), Point::splat(limits::MAX_REACH, 3));
    for &Offset { delta, cost, flanks, dimensions: given, .. } in lists.iter().flatten() {
        if given != dimensions {
            return Err(Error::invalid(format!("the offset {delta} has {given} coordinates, not {dimensions}")));
        }
        if delta == Point::ZERO {
            return Err(Error::invalid("an offset is zero, so it would not move"));
        }
        if dimensions == 2 && flanks.is_some_and(|flanks| flanks.iter().any(|flank| flank.z != 0)) {
            return Err(Error::conflict("a flank along z", "a flat map"));
        }
        if !flanks.into_iter().flatten().chain([delta]).all(|cell| within.contains(cell)) {
            return too_large(format!("the offset {delta} reaches past the limit of {} cells", limits::MAX_REACH));
        }
        if let Some(cost) = cost {
            limits::check(&format!("the cost of the offset {delta}"), cost, limits::COSTS)?;
        }
    }
    Ok(())
}
