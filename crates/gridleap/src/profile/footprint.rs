use crate::sort::sort;
use crate::{Error, ErrorKind, Point, Result, limits};
use std::sync::Arc;

/// The cells that a unit covers, counted from its position.
///
/// ```
/// use gridleap::Footprint;
/// let ogre = Footprint::square(2);
/// let cart = Footprint::rectangle(3, 1);
/// let cross = Footprint::cells([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Footprint(pub(crate) Shape);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// A square, or among voxels a cube.
    Side(u32),
    Sides([u32; 3]),
    /// Sorted, and each only once.
    Offsets(Arc<[Point]>),
}

/// One cell.
impl Default for Footprint {
    fn default() -> Self {
        Self::square(1)
    }
}

impl Footprint {
    /// A square of this side, or a cube among voxels, placed by its first (top left) cell.
    pub const fn square(side: u32) -> Self {
        Self(Shape::Side(side))
    }

    /// A rectangle, placed by its first (top left) cell.
    pub fn rectangle(width: u32, height: u32) -> Self {
        Self::cuboid(width, height, 1)
    }

    /// A box of voxels, placed by its first cell.
    pub fn cuboid(width: u32, height: u32, depth: u32) -> Self {
        if [width, height, depth] == [1; 3] { Self::square(1) } else { Self(Shape::Sides([width, height, depth])) }
    }

    /// Any cells, as offsets from the unit's position. On hexes they are axial offsets.
    pub fn cells(offsets: impl IntoIterator<Item: Into<Point>>) -> Self {
        let mut offsets: Vec<Point> = offsets.into_iter().map(Into::into).collect();
        sort(&mut offsets);
        offsets.dedup();
        if offsets == [Point::ZERO] { Self::square(1) } else { Self(Shape::Offsets(offsets.into())) }
    }

    #[inline]
    pub(crate) fn is_one_cell(&self) -> bool {
        matches!(self.0, Shape::Side(1))
    }

    /// Refuses a footprint that is empty or too large.
    pub(crate) fn check(&self) -> Result<()> {
        let most = limits::MAX_UNIT_SIZE;
        let sides = match &self.0 {
            Shape::Side(side) => std::slice::from_ref(side),
            Shape::Sides(sides) => sides,
            Shape::Offsets(offsets) => return check_offsets(offsets),
        };
        let Some(&side) = sides.iter().find(|side| !(1..=most).contains(side)) else { return Ok(()) };
        let kind = if side == 0 { ErrorKind::Invalid } else { ErrorKind::TooLarge };
        Err(Error::new(kind, format!("the unit size is {side}, but must be from 1 to {most}")))
    }
}

fn check_offsets(offsets: &[Point]) -> Result<()> {
    let (most, reach) = (limits::MAX_FOOTPRINT_CELLS, limits::MAX_UNIT_SIZE - 1);
    let is_near = |offset: &Point| (0..3).all(|axis| offset[axis].unsigned_abs() <= reach);
    if offsets.is_empty() {
        Err(Error::invalid("the footprint is empty"))
    } else if offsets.len() > most || !offsets.iter().all(is_near) {
        let message = format!("a footprint is limited to {most} cells, each within {reach} of the unit's position");
        Err(Error::new(ErrorKind::TooLarge, message))
    } else {
        Ok(())
    }
}
