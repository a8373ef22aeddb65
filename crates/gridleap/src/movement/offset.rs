use crate::Point;

/// One custom move. Pairs convert to moves for flat maps, and triples to moves for voxel maps.
///
/// A move is swept, so every cell that it passes through must be open, and it costs its length.
///
/// ```
/// use gridleap::{Movement, Offset};
/// let walk = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(Offset::from);
/// let blink = Offset::from((5, 0)).leap().cost(2.0);
/// let wizard = Movement::offsets(walk.into_iter().chain([blink]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Offset {
    pub(crate) delta: Point,
    pub(crate) dimensions: usize,
    pub(crate) cost: Option<f64>,
    pub(crate) leap: bool,
    pub(crate) flanks: Option<[Point; 2]>,
}

impl Offset {
    pub(super) fn new(delta: impl Into<Point>, dimensions: usize) -> Self {
        Self { delta: delta.into(), dimensions, cost: None, leap: false, flanks: None }
    }

    /// Gives the move a cost other than its length. Terrain and step size multiply it.
    pub fn cost(self, cost: f64) -> Self {
        Self { cost: Some(cost), ..self }
    }

    /// Makes the move test only the cell that it lands on.
    pub fn leap(self) -> Self {
        Self { leap: true, ..self }
    }

    /// Makes the move a leap that passes the corner of two cells, given as offsets like itself, to
    /// which the corner rule applies. This is how diagonals work on staggered maps.
    pub fn between(self, flank: impl Into<Point>, other_flank: impl Into<Point>) -> Self {
        Self { flanks: Some([flank.into(), other_flank.into()]), ..self.leap() }
    }
}

impl From<(i32, i32)> for Offset {
    fn from(delta: (i32, i32)) -> Self {
        Self::new(delta, 2)
    }
}

impl From<[i32; 2]> for Offset {
    fn from(delta: [i32; 2]) -> Self {
        Self::new(delta, 2)
    }
}

impl From<(i32, i32, i32)> for Offset {
    fn from(delta: (i32, i32, i32)) -> Self {
        Self::new(delta, 3)
    }
}

impl From<[i32; 3]> for Offset {
    fn from(delta: [i32; 3]) -> Self {
        Self::new(delta, 3)
    }
}
