use gridleap::{HexLayout, Movement};

/// The shape of a map's cells, and how they sit together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Squares, seen from above or isometrically.
    Square,
    /// Hexagons.
    Hex(HexLayout),
    /// Diamonds, with every other row or column shifted as in the hex layout.
    Staggered(HexLayout),
    /// Cubes.
    Voxel,
}

impl Layout {
    /// The moves to all of a cell's neighbours.
    pub fn movement(self) -> Movement {
        match self {
            Self::Square | Self::Voxel => Movement::default(),
            Self::Hex(shifts) => Movement::hex(shifts),
            Self::Staggered(shifts) => Movement::staggered(shifts, true),
        }
    }
}
