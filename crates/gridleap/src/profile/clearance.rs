//! Which cells are open to a profile, and where its whole body fits.

use super::{BitRule, Profile, UnitMap};
use crate::geometry::Lattice;
use crate::grid::{Bits, Change, Part, low_bits};
use crate::{Bounds, Point, Result};

/// The open cells, less those of the kinds that are walls to a profile.
pub(super) struct OpenKinds;

impl BitRule for OpenKinds {
    fn is_shared(a: &Profile, b: &Profile) -> bool {
        a.has_the_walls_of(b)
    }

    fn outdated_by(_: &UnitMap, change: Change) -> impl Iterator<Item = Bounds> {
        matches!(change.part, Part::Walls | Part::Kinds).then_some(change.area).into_iter()
    }

    fn mark(bits: &mut Bits, map: &UnitMap, area: Bounds) -> Result<()> {
        let walls = map.profile.wall_kinds().unwrap_or(&[false; 256]);
        for (first, count) in area.words() {
            let index = map.padded.index(first);
            let is_wall = |bit: u32| u64::from(walls[usize::from(map.grid.kind(index + bit as usize))]) << bit;
            bits.write(index, count, map.grid.open.word(index) & !(0..count).map(is_wall).sum::<u64>());
            map.cancel.after(count.into())?;
        }
        Ok(())
    }
}

/// The positions at which a large unit's whole body is open and lies across no thin wall.
pub(super) struct Clearance;

impl BitRule for Clearance {
    fn is_shared(a: &Profile, b: &Profile) -> bool {
        a.has_the_body_of(b) && a.has_the_walls_of(b)
    }

    fn outdated_by(map: &UnitMap, change: Change) -> impl Iterator<Item = Bounds> {
        map.positions_near_walls(change)
    }

    fn mark(bits: &mut Bits, map: &UnitMap, area: Bounds) -> Result<()> {
        let (body, geometry) = (map.body, map.geometry.coarse());
        // The bits of a word's positions at which the body has the shape that it has at bit `lane`.
        let fits_like = |first: Point, lane: i32| {
            let along = Point::new(lane, 0, 0);
            let mut runs = body.runs(first + along).map(|(cell, count)| open_runs(map, cell - along, count));
            runs.try_fold(!0, |fits, open| Some(fits & open).filter(|&fits| fits != 0)).unwrap_or(0)
        };
        for (first, count) in area.words() {
            let fits = match geometry.lattice {
                Lattice::Square => fits_like(first, 0),
                _ => fits_like(first, 0) & 0x5555_5555_5555_5555 | fits_like(first, 1) & 0xAAAA_AAAA_AAAA_AAAA,
            };
            bits.write(map.padded.index(first), count, fits);
            map.cancel.after(20 * body.extent.count() / body.extent.size().x as u64)?;
        }
        let edges = &map.grid.links.edges;
        let bars = geometry.pieces(area.plus(body.extent)).flat_map(|piece| edges.bars_in(&geometry, piece));
        // Each thin wall is listed from both sides.
        for (cell, step, ..) in bars.filter(|&(_, step, _, both_ways)| both_ways && step > Point::ZERO) {
            let lies_across = |&at: &Point| body.covers(at, cell) && body.covers(at, cell + step);
            let positions = Bounds::at(cell).minus(body.extent).cells().filter(lies_across);
            for at in positions.filter_map(|at| geometry.place(at)).filter(|&at| area.contains(at)) {
                bits.write(map.padded.index(at), 1, 0);
            }
            map.cancel.after(body.extent.count())?;
        }
        Ok(())
    }
}

/// For 64 cells along x from `first`, whether the `count` cells that begin at each are all open.
fn open_runs(map: &UnitMap, first: Point, count: u32) -> u64 {
    let mut open = open_cells(map, first, 63 + count);
    let mut covered = 1;
    while covered < count {
        let further = covered.min(count - covered);
        (open, covered) = (open & open >> further, covered + further);
    }
    open as u64
}

/// Which of `count` cells along x are open, up to 128. They may lie across a seam or off the map.
fn open_cells(map: &UnitMap, first: Point, count: u32) -> u128 {
    let (geometry, mut open) = (map.geometry.coarse(), 0);
    let mut done = if geometry.wrap[0] { 0 } else { (geometry.cells.min.x - first.x).max(0) as u32 };
    while let Some(cell) = geometry.place(Point { x: first.x + done as i32, ..first }).filter(|_| done < count) {
        let taken = ((geometry.cells.max.x - cell.x + 1) as u32).min(64);
        open |= u128::from(map.open.word(map.padded.index(cell)) & low_bits(taken)) << done;
        done += taken;
    }
    open
}
