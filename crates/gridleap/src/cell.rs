use crate::{Error, Point, Result, limits};

/// What a cell holds. `true`, `false`, a cost and an optional cost all convert to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    /// Nothing may enter.
    Wall,
    /// A step into this cell costs its length times this number; see [`limits::COSTS`].
    Open(f64),
}

impl Cell {
    /// Open ground that costs 1.
    pub const FLOOR: Self = Self::Open(1.0);

    /// Reads a symbol of a text map: `0`, `.`, space, `S` and `E` are open, and `1`, `#`, `x` and
    /// `@` are walls, in either letter case.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        match symbol.to_ascii_uppercase() {
            '0' | '.' | ' ' | 'S' | 'E' => Some(Self::FLOOR),
            '1' | '#' | 'X' | '@' => Some(Self::Wall),
            _ => None,
        }
    }

    /// The cost of entering, or `None` for a wall.
    #[inline]
    pub fn cost(self) -> Option<f64> {
        match self {
            Self::Wall => None,
            Self::Open(cost) => Some(cost),
        }
    }

    /// Whether the cell can be entered.
    #[inline]
    pub fn is_open(self) -> bool {
        self != Self::Wall
    }

    #[inline]
    pub(crate) fn checked(self, at: Point) -> Result<Self> {
        match self {
            Self::Open(cost) if !limits::COSTS.contains(&cost) => Err(bad_cost(cost, at)),
            _ => Ok(self),
        }
    }
}

#[cold]
fn bad_cost(cost: f64, at: Point) -> Error {
    let (least, most) = limits::COSTS.into_inner();
    Error::invalid(format!("the cost of cell {at} is {cost}, but must be from {least} to {most}"))
}

impl From<bool> for Cell {
    #[inline]
    fn from(open: bool) -> Self {
        if open { Self::FLOOR } else { Self::Wall }
    }
}

impl From<f64> for Cell {
    #[inline]
    fn from(cost: f64) -> Self {
        Self::Open(cost)
    }
}

impl From<Option<f64>> for Cell {
    #[inline]
    fn from(cost: Option<f64>) -> Self {
        cost.map_or(Self::Wall, Self::Open)
    }
}
