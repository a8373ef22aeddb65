use crate::{Error, Named, Options, Result, Space, Value};
use gridleap::{Axis, Corners, HexLayout, Movement, Offset, Point};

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

/// A way of moving. At most one of `moves`, `offsets` and `move_lists` may be given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MoveOptions {
    /// A built-in pattern.
    pub moves: Option<Moves>,
    /// Custom moves. As a [`Value`], each is `[x, y]` or a table of `to`, `cost`, `leap` and `between`.
    pub offsets: Option<Vec<Offset>>,
    /// Several lists of custom moves. `alternate` or a callback picks one for each cell.
    pub move_lists: Option<Vec<Vec<Offset>>>,
    /// Uses the first of two lists where the coordinate along this axis is even, else the second.
    pub alternate: Option<Axis>,
    /// Makes every custom move a leap.
    pub leap: bool,
    /// When a diagonal step may pass walls.
    pub corners: Option<Corners>,
    /// The cost of a straight and of a diagonal step.
    pub step_costs: Option<[f64; 2]>,
    /// What every move is multiplied by.
    pub step_size: Option<f64>,
}

impl MoveOptions {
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
        Ok(movement)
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

impl Options for MoveOptions {
    fn names() -> impl Iterator<Item = &'static str> {
        ["moves", "offsets", "move_lists", "alternate", "leap", "corners", "step_costs", "step_size"].into_iter()
    }

    fn set(&mut self, name: &str, value: &Value) -> Result<()> {
        let offsets = |value: &Value| value.list(name)?.iter().map(read_offset).collect::<Result<Vec<_>>>();
        match name {
            "moves" => self.moves = Some(value.choice()?),
            "offsets" => self.offsets = Some(offsets(value)?),
            "move_lists" => self.move_lists = Some(value.list(name)?.iter().map(offsets).collect::<Result<_>>()?),
            "alternate" => self.alternate = Some(value.choice()?),
            "leap" => self.leap = value.flag(name)?,
            "corners" => self.corners = Some(value.choice()?),
            "step_costs" => {
                let [straight, diagonal] = value.pair(name, "a straight and a diagonal cost")?;
                self.step_costs = Some([straight.number("a step's cost")?, diagonal.number("a step's cost")?]);
            }
            _ => self.step_size = Some(value.number(name)?),
        }
        Ok(())
    }
}

/// The swept move by two or three whole numbers.
pub fn offset(delta: &[f64]) -> Result<Offset> {
    let Point { x, y, z } = relative(delta)?;
    Ok(if delta.len() == 2 { (x, y).into() } else { (x, y, z).into() })
}

fn relative(delta: &[f64]) -> Result<Point> {
    Space::endless(delta.len().clamp(2, 3)).point("the offset", delta)
}

fn read_offset(value: &Value) -> Result<Offset> {
    let Value::Table(entries) = value else { return offset(&value.numbers("an offset")?) };
    let details = OffsetDetails::read(entries, &[])?;
    let mut offset = details.to.ok_or_else(|| Error::invalid("an offset given by names needs `to`"))?;
    if let Some(cost) = details.cost {
        offset = offset.cost(cost);
    }
    if let Some([flank, other_flank]) = details.between {
        offset = offset.between(flank, other_flank);
    }
    Ok(if details.leap { offset.leap() } else { offset })
}

#[derive(Default)]
struct OffsetDetails {
    to: Option<Offset>,
    cost: Option<f64>,
    leap: bool,
    between: Option<[Point; 2]>,
}

impl Options for OffsetDetails {
    fn names() -> impl Iterator<Item = &'static str> {
        ["to", "cost", "leap", "between"].into_iter()
    }

    fn set(&mut self, name: &str, value: &Value) -> Result<()> {
        match name {
            "to" => self.to = Some(offset(&value.numbers(name)?)?),
            "cost" => self.cost = Some(value.number(name)?),
            "leap" => self.leap = value.flag(name)?,
            _ => {
                let [flank, other] = value.pair(name, "two offsets")?;
                self.between = Some([relative(&flank.numbers("an offset")?)?, relative(&other.numbers("an offset")?)?]);
            }
        }
        Ok(())
    }
}
