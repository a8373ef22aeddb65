//! Kinds of cell, and profiles.

use crate::call::{Error, Result};
use crate::edit::edit;
use crate::map::{Map, read};
use crate::movement::Movement;
use crate::pointers::{Point, array, give, list, make, need, points, unused};
use gridleap::{Bounds, Footprint};
use gridleap_host::{KindCosts, MoveOptions, ProfileOptions, UnitSize, arrays, cell};
use std::mem::MaybeUninit;

pub fn checked_kind(kind: u32) -> Result<u8> {
    Ok(gridleap_host::kind(kind.into())?)
}

/// Tells a cell's kind, which is 0 unless it was set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_kind(map: Option<&Map>, cell: Point, kind: *mut u8) -> Error {
    give(kind, "kind", || read(map, |map| Ok(map.kind(cell)?)))
}

/// Lists the kind of every cell of the map, x varying fastest, then y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_kinds(
    map: Option<&Map>,
    buffer: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> Error {
    list(buffer, capacity, count, |buffer| {
        let source = need(map, "map")?.source.read()?;
        let area = source.map()?.bounds();
        let room = buffer.room(arrays::volume(area))?;
        room.fill(MaybeUninit::new(0));
        Ok(source.write_kinds(area, room.assume_init_mut())?)
    })
}

/// Gives a cell a kind from 0 to 255, such as water or one team's door. No other edit changes a kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_set_kind(map: *mut Map, at: Point, kind: u32) -> Error {
    gridleap_map_fill_kind(map, at, at, kind)
}

/// Gives a kind to every cell of the box between two corners, both included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_fill_kind(map: *mut Map, corner: Point, opposite: Point, kind: u32) -> Error {
    edit(map, |source| {
        checked_kind(kind).and_then(|kind| Ok(source.edit(|map| map.fill_kind(corner, opposite, kind))?))
    })
}

/// Sets the kinds of the box between two corners from an array of `count`, in which x varies fastest, then y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_paint_kinds(
    map: *mut Map,
    corner: Point,
    opposite: Point,
    kinds: *const u8,
    count: usize,
) -> Error {
    edit(map, |source| Ok(source.paint_kinds(Bounds::new(corner, opposite), array(kinds, count, "kinds")?)?))
}

/// What multiplies the cost of the cells of one kind.
#[repr(C)]
pub struct KindCost {
    /// From 0 to 255.
    pub kind: u32,
    /// From 0.01 to 10,000, or GRIDLEAP_WALL.
    pub factor: f64,
}

pub unsafe fn kind_costs(costs: *const KindCost, count: usize) -> Result<KindCosts> {
    let convert = |cost: &KindCost| Result::Ok((checked_kind(cost.kind)?, cell(cost.factor).cost()));
    Ok(KindCosts(arrays::try_collect(array(costs, count, "costs")?.iter().map(convert))?))
}

/// One way of getting about on a map. Zero every field that you do not need.
#[repr(C)]
pub struct ProfileSettings {
    /// Kinds that are not listed keep their costs.
    pub costs: *const KindCost,
    pub cost_count: usize,
    /// The way of moving, or NULL for the map's. If it names no moves or offsets, the map's stay.
    pub movement: *const Movement,
    /// The unit's width, height and depth. A width alone gives a square, or a cube among voxels.
    pub unit_size: [u32; 3],
    /// In place of a size, the cells that the unit covers, as offsets from its position; axial ones on hexes.
    pub footprint: *const Point,
    pub footprint_count: usize,
    pub reserved: [u64; 8],
}

impl ProfileSettings {
    unsafe fn options(&self, dimensions: usize) -> Result<ProfileOptions> {
        unused(&self.reserved)?;

        let offsets = points(self.footprint, self.footprint_count, "footprint")?;
        Ok(ProfileOptions {
            costs: kind_costs(self.costs, self.cost_count)?,
            unit_size: match self.unit_size {
                [0, 0, 0] => None,
                [side, 0, 0] => Some(UnitSize::Side(side)),
                [width, height, depth] => Some(UnitSize::Sides([width, height, depth.max(1)])),
            },
            footprint: (!self.footprint.is_null()).then(|| Footprint::cells(offsets)),
            movement: self.movement.as_ref().map_or(Ok(MoveOptions::default()), |it| it.options(dimensions))?,
        })
    }
}

/// Makes a profile, which is searched, read, prepared and freed as a map is. It shares the map's cells, keeps
/// them alive, and sees each edit at once. Edits go through the map's own handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_profile_new(
    map: Option<&Map>,
    settings: Option<&ProfileSettings>,
    profile: *mut *mut Map,
) -> Error {
    make(profile, "profile", || {
        let map = need(map, "map")?.unprofiled("making a profile")?;
        let source = map.source.read()?;
        let options = need(settings, "settings")?.options(source.space().dimensions)?;
        Ok(Some(map.with_profile(source.profile(&options)?)))
    })
}
