//! The options for a way of moving.

use super::kinds::{FromValue, Kind, Position};
use super::table::{Options, options};
use super::walker::Walking;
use crate::error::{Error, Result};
use crate::names::Named;
use crate::space::any_point;
use crate::value::Value;
use gridleap::{Axis, Corners, HexLayout, Movement, Offset, Point};
use gridleap_formats::Layout;

/// A built-in pattern of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moves {
    /// [`Movement::four`].
    Four,
    /// [`Movement::eight`].
    Eight,
    /// [`Movement::six`].
    Six,
    /// [`Movement::eighteen`].
    Eighteen,
    /// [`Movement::twenty_six`].
    TwentySix,
    /// [`Movement::hex`].
    Hex(HexLayout),
    /// [`Movement::knight`].
    Knight,
}

impl Named for Moves {
    const WHAT: &str = "moves";
    const NAMES: &[(&str, Self)] = &[
        ("4", Self::Four),
        ("8", Self::Eight),
        ("6", Self::Six),
        ("18", Self::Eighteen),
        ("26", Self::TwentySix),
        ("hex-odd-r", Self::Hex(HexLayout::OddR)),
        ("hex-even-r", Self::Hex(HexLayout::EvenR)),
        ("hex-odd-q", Self::Hex(HexLayout::OddQ)),
        ("hex-even-q", Self::Hex(HexLayout::EvenQ)),
        ("hex-axial", Self::Hex(HexLayout::Axial)),
        ("knight", Self::Knight),
    ];
}

impl From<Moves> for Movement {
    fn from(moves: Moves) -> Self {
        match moves {
            Moves::Four => Self::four(),
            Moves::Eight => Self::eight(),
            Moves::Six => Self::six(),
            Moves::Eighteen => Self::eighteen(),
            Moves::TwentySix => Self::twenty_six(),
            Moves::Hex(layout) => Self::hex(layout),
            Moves::Knight => Self::knight(),
        }
    }
}

options! {
    /// A way of moving. At most one of `moves`, `offsets` and `move_lists` may be given.
    pub struct MoveOptions {
        /// A built-in pattern.
        moves: Option<Moves>,
        /// Custom moves. Each is `[x, y]`, or a table of `to`, `cost`, `leap` and `between`.
        offsets: Option<Vec<Offset>>,
        /// Several lists of custom moves. `alternate` or a callback picks one for each cell.
        move_lists: Option<Vec<Vec<Offset>>>,
        /// Uses the first of two lists where the coordinate along this axis is even, else the second.
        alternate: Option<Axis>,
        /// Makes every custom move a leap.
        leap: bool,
        /// When a diagonal step may pass walls.
        corners: Option<Corners>,
        /// The cost of a straight and of a diagonal step.
        step_costs: Option<[f64; 2]>,
        /// What every move is multiplied by.
        step_size: Option<f64>,
        /// A body that stands on the ground, among voxels or seen from the side. `moves` is then 4 or 8.
        walker: Option<Walking>,
    }
}

impl MoveOptions {
    /// The movement described, for cells that sit together as in this layout.
    pub fn movement_on(&self, layout: Layout) -> Result<Movement> {
        let is_custom = self.offsets.is_some() || self.move_lists.is_some();
        match (layout, self.moves) {
            (Layout::Staggered(_), _) if self.step_size.is_some_and(|size| size != 1.0) => {
                Err(Error::conflict("a step size", "a staggered map"))
            }
            (Layout::Staggered(shifts), None | Some(Moves::Four | Moves::Eight)) if !is_custom => {
                let diamonds = Movement::staggered(shifts, self.moves != Some(Moves::Four));
                Self { moves: None, ..self.clone() }.movement(&diamonds)
            }
            (Layout::Hex(_) | Layout::Staggered(_), Some(Moves::Four | Moves::Eight | Moves::Knight)) => {
                Err(Error::conflict("moves for square cells", "a map whose cells are not squares"))
            }
            _ => self.movement(&layout.movement()),
        }
    }

    /// The movement described. `base`, such as a map file's own, supplies the pattern if none is given.
    pub fn movement(&self, base: &Movement) -> Result<Movement> {
        let mut movement = self.pattern()?.unwrap_or_else(|| base.clone());
        if let Some(corners) = self.corners {
            movement = movement.corners(corners);
        }
        if let Some([straight, diagonal]) = self.step_costs {
            movement = movement.step_costs(straight, diagonal);
        }
        if let Some(size) = self.step_size {
            movement = movement.step_size(size);
        }
        if let Some(Walking(walker)) = &self.walker {
            movement = movement.walker(walker.clone());
        }
        Ok(movement)
    }

    /// As [`Self::movement_on`], but on squares and voxels `base` supplies the pattern if none is given.
    pub(crate) fn adjusted(&self, base: &Movement, layout: Layout) -> Result<Movement> {
        if let Layout::Square | Layout::Voxel = layout { self.movement(base) } else { self.movement_on(layout) }
    }

    /// The movement described, in which all that was left out is as in `base`.
    pub(crate) fn laid_over(&self, base: &Movement, layout: Layout) -> Result<Movement> {
        let base = if self.pattern()?.is_some() { &self.movement_on(layout)?.with_details_of(base) } else { base };
        let &Self { corners, step_costs, step_size, .. } = self;
        Self { corners, step_costs, step_size, walker: self.walker.clone(), ..Self::default() }.movement(base)
    }

    fn pattern(&self) -> Result<Option<Movement>> {
        let list = |offsets: &Vec<Offset>| -> Vec<Offset> {
            offsets.iter().map(|&offset| if self.leap { offset.leap() } else { offset }).collect()
        };
        match (self.moves, &self.offsets, self.move_lists.as_deref(), self.alternate) {
            (Some(_), Some(_), ..) => Err(Error::conflict("moves", "offsets")),
            (Some(_), _, Some(_), _) => Err(Error::conflict("moves", "move_lists")),
            (_, Some(_), Some(_), _) => Err(Error::conflict("offsets", "move_lists")),
            (.., Some([even, odd]), Some(axis)) => Ok(Some(Movement::alternating(axis, list(even), list(odd)))),
            (.., Some(_)) => Err(Error::invalid("alternate needs two move_lists: for even and for odd cells")),
            (.., Some(lists), None) => Ok(Some(Movement::per_cell(lists.iter().map(list)))),
            (_, Some(offsets), ..) => Ok(Some(Movement::offsets(list(offsets)))),
            _ if self.leap && self.moves != Some(Moves::Knight) => Err(Error::invalid("leap needs custom offsets")),
            (moves, ..) => Ok(moves.map(Movement::from)),
        }
    }
}

/// The swept move by two or three whole numbers.
pub fn offset(delta: &[f64]) -> Result<Offset> {
    let Point { x, y, z } = relative(delta)?;
    Ok(if delta.len() == 2 { (x, y).into() } else { (x, y, z).into() })
}

pub(super) fn relative(delta: &[f64]) -> Result<Point> {
    any_point("the offset", delta)
}

options! {
    struct OffsetDetails {
        /// Where the move leads.
        to: Option<Position>,
        /// Its cost, if that is not its length.
        cost: Option<f64>,
        /// Tests only the cell that it lands on.
        leap: bool,
        /// Makes it a leap that passes the corner of these two cells.
        between: Option<[Position; 2]>,
    }
}

impl FromValue for Offset {
    fn read(name: &str, value: &Value) -> Result<Self> {
        let Value::Table(entries) = value else { return offset(&value.numbers("an offset")?) };
        let details = OffsetDetails::read(entries, &[])?;
        let mut offset =
            offset(&details.to.ok_or_else(|| Error::invalid(format!("each table in {name} needs `to`")))?)?;
        if let Some(cost) = details.cost {
            offset = offset.cost(cost);
        }
        if let Some([flank, other_flank]) = &details.between {
            offset = offset.between(relative(flank)?, relative(other_flank)?);
        }
        Ok(if details.leap { offset.leap() } else { offset })
    }

    fn kind() -> Kind {
        Kind::Either(vec![Kind::Position, Kind::Table("Move", OffsetDetails::specs())])
    }
}
