use gridleap::{Axis, HexLayout, Movement, Offset};
use std::f64::consts::SQRT_2;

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
            Self::Staggered(shifts) => Self::staggered_movement(shifts, 1.0, Some(SQRT_2)),
        }
    }

    /// Moves on a staggered map: through a diamond's sides at the cost `straight` and, if `diagonal`
    /// gives their cost, through its corners.
    pub fn staggered_movement(shifts: HexLayout, straight: f64, diagonal: Option<f64>) -> Movement {
        let by_rows = matches!(shifts, HexLayout::OddR | HexLayout::EvenR);
        let odd_is_shifted = matches!(shifts, HexLayout::OddR | HexLayout::OddQ);
        let turned = |(along, across)| if by_rows { (along, across) } else { (across, along) };
        let moves = |is_shifted: bool| {
            let (back, on) = if is_shifted { (0, 1) } else { (-1, 0) };
            // Clockwise, with each corner between the side of its number and the next.
            let sides = [(back, -1), (on, -1), (on, 1), (back, 1)].map(turned);
            let corners = [(0, -2), (1, 0), (0, 2), (-1, 0)].map(turned);
            // Nothing lies between cells that share a side, although both coordinates may change.
            let mut moves = sides.map(|side| Offset::from(side).leap().cost(straight)).to_vec();
            if let Some(cost) = diagonal {
                moves.extend((0..4).map(|i| Offset::from(corners[i]).between(sides[i], sides[(i + 1) % 4]).cost(cost)));
            }
            moves
        };
        Movement::alternating(if by_rows { Axis::Y } else { Axis::X }, moves(!odd_is_shifted), moves(odd_is_shifted))
    }
}
