use crate::call::{Error, Failure, Result};
use crate::pointers::{Point, array, choice, unused};
use crate::walker::Walker;
use gridleap::limits::MAX_OFFSETS;
use gridleap_host::MoveOptions;
use std::ffi::c_char;

/// One custom move. Zero every field that you do not need.
#[repr(C)]
pub struct Offset {
    /// Where it leads, from the cell that it starts in.
    pub to: Point,
    /// 0 for its length.
    pub cost: f64,
    /// Tests only the cell that it lands on.
    pub leap: bool,
    /// Makes it a leap that passes the corner of the two `flanks`, to which the corner rule applies.
    pub between: bool,
    pub flanks: [Point; 2],
    /// Which list it is in, where `alternate` or `choose_moves` picks a list for each cell.
    pub list: u32,
    pub reserved: [u64; 2],
}

/// A way of moving. Zero every field that you do not need.
#[repr(C)]
pub struct Movement {
    /// "4", "8", "6", "18", "26", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q", "hex-axial" or "knight".
    pub moves: *const c_char,
    /// "avoid" (the default), "cut" or "tunnel".
    pub corners: *const c_char,
    /// Custom moves, in place of `moves`.
    pub offsets: *const Offset,
    pub offset_count: usize,
    /// "x", "y" or "z": cells that are even along this axis use list 0 of the offsets, the others list 1.
    pub alternate: *const c_char,
    /// The costs of a straight and a diagonal step, such as 10 and 14. Give both or neither.
    pub straight_cost: f64,
    pub diagonal_cost: f64,
    /// Multiplies every move, as by 0.5 or 5.
    pub step_size: f64,
    /// NULL, or a body that stands on the ground. `moves` is then "4" or "8".
    pub walker: *const Walker,
    pub reserved: [u64; 7],
}

impl Movement {
    pub unsafe fn options(&self, dimensions: usize) -> Result<MoveOptions> {
        let offsets = array(self.offsets, self.offset_count, "offsets")?;
        offsets.iter().try_for_each(|offset| unused(&offset.reserved)).and(unused(&self.reserved))?;
        if offsets.len() > MAX_OFFSETS || offsets.iter().any(|offset| offset.list as usize >= MAX_OFFSETS) {
            let message = format!("the offsets or their lists are past the limit of {MAX_OFFSETS}");
            return Err(Failure(Error::TooLarge, message));
        }
        let lists = offsets.iter().map(|offset| offset.list + 1).max().unwrap_or(0);
        let list = |list| {
            offsets.iter().filter(|offset| offset.list == list).map(|offset| offset.convert(dimensions)).collect()
        };
        let step_costs = [self.straight_cost, self.diagonal_cost];
        Ok(MoveOptions {
            moves: choice(self.moves)?,
            offsets: (lists <= 1 && !self.offsets.is_null()).then(|| list(0)),
            move_lists: (lists > 1).then(|| (0..lists).map(list).collect()),
            alternate: choice(self.alternate)?,
            corners: choice(self.corners)?,
            step_costs: (step_costs != [0.0; 2]).then_some(step_costs),
            step_size: (self.step_size != 0.0).then_some(self.step_size),
            walker: self.walker.as_ref().map(|walker| walker.convert()).transpose()?,
            ..MoveOptions::default()
        })
    }
}

impl Offset {
    fn convert(&self, dimensions: usize) -> gridleap::Offset {
        let Point { x, y, z } = self.to;
        let mut offset: gridleap::Offset = if dimensions == 2 && z == 0 { (x, y).into() } else { (x, y, z).into() };
        if self.cost != 0.0 {
            offset = offset.cost(self.cost);
        }
        if self.between {
            offset = offset.between(self.flanks[0], self.flanks[1]);
        }
        if self.leap { offset.leap() } else { offset }
    }
}
