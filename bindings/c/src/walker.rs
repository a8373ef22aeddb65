//! A body that stands on the ground, and what it does in each step.

use crate::call::{Error, Result};
use crate::path::Path;
use crate::pointers::{array, choice, list, need, unused};
use gridleap_host::{FromValue, Value, Walking, arrays};
use std::ffi::c_char;

/// A body that stands on the ground, among voxels or seen from the side. Start from gridleap_default_walker().
#[repr(C)]
pub struct Walker {
    /// The cells that the body covers, from the feet up.
    pub height: i32,
    /// How much higher a move may land.
    pub climb: i32,
    /// How much lower a move may land.
    pub drop: i32,
    /// How many columns a jump may pass over.
    pub gap: i32,
    /// "x", "y", "z", "-x", "-y" or "-z". NULL is "z" among voxels, and "-y" on a flat map.
    pub up: *const c_char,
    /// The kinds of cell in which it stands without ground, and may move one cell up or down.
    pub ladders: *const u8,
    pub ladder_count: usize,
    pub reserved: [u64; 4],
}

/// A walker who is 2 cells tall, climbs 1, drops 3 and does not jump.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_default_walker() -> Walker {
    let gridleap::Walker { height, climb, drop, gap, .. } = Default::default();
    let [height, climb, drop, gap] = [height, climb, drop, gap].map(u32::cast_signed);
    Walker {
        height,
        climb,
        drop,
        gap,
        up: std::ptr::null(),
        ladders: std::ptr::null(),
        ladder_count: 0,
        reserved: [0; _],
    }
}

impl Walker {
    pub unsafe fn convert(&self) -> Result<Walking> {
        unused(&self.reserved)?;
        let count = |name: &str, number: i32| u32::read(name, &Value::Number(number.into()));
        Ok(Walking(Some(gridleap::Walker {
            height: count("height", self.height)?,
            climb: count("climb", self.climb)?,
            drop: count("drop", self.drop)?,
            gap: count("gap", self.gap)?,
            up: choice(self.up)?,
            ladders: arrays::copied(array(self.ladders, self.ladder_count, "ladders")?)?,
        })))
    }
}

/// What a character does in one step.
#[repr(u32)]
pub enum Action {
    /// An ordinary move, or a line at any angle.
    Step,
    /// A walker's step to a higher cell.
    Climb,
    /// A walker's step to a lower cell.
    Drop,
    /// A walker's jump over one or more columns.
    Jump,
    /// A move that tests only where it lands.
    Leap,
    Portal,
    /// A move off one side of the map, which comes back on the other.
    Wrap,
}

impl From<gridleap::Action> for Action {
    fn from(action: gridleap::Action) -> Self {
        match action {
            gridleap::Action::Climb => Self::Climb,
            gridleap::Action::Drop => Self::Drop,
            gridleap::Action::Jump => Self::Jump,
            gridleap::Action::Leap => Self::Leap,
            gridleap::Action::Portal => Self::Portal,
            gridleap::Action::Wrap => Self::Wrap,
            _ => Self::Step,
        }
    }
}

/// Lists what to do from each of gridleap_path_positions to the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_path_actions(
    path: Option<&Path>,
    buffer: *mut Action,
    capacity: usize,
    count: *mut usize,
) -> Error {
    list(buffer, capacity, count, |buffer| {
        let path = &need(path, "path")?.0;
        buffer.fill(path.actions().count(), path.actions())
    })
}
