//! A body that stands on the ground, as the user describes it.

use crate::Point;
use std::fmt;

/// A body that stands on the ground, among voxels or on a map that is seen from the side.
///
/// Its position is the cell of its feet. It can stand where [`Self::height`] cells from there upwards are open
/// and the one below is a wall. Above the map is open, and below it is no ground. In a move the body rises in its
/// own column, crosses at one level and sinks in the last column, and it must be clear all the way.
///
/// ```
/// use gridleap::{Action, Map, Movement, Walker};
/// let hero = Walker { height: 1, gap: 1, ..Walker::default() };
/// let level = Map::from_text("....\n...#\n#.##")?.with_movement(Movement::four().walker(hero))?;
/// assert_eq!(level.find((3, 0), (0, 1))?.actions(), [Action::Drop, Action::Jump]);
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walker {
    /// The cells that the body covers, from the feet up. The default is 2.
    pub height: u32,
    /// How much higher a move may land. The default is 1.
    pub climb: u32,
    /// How much lower a move may land. The default is 3.
    pub drop: u32,
    /// How many columns a jump may pass over. The default is 0, for no jumps.
    pub gap: u32,
    /// Which way is up. The default is z among voxels, and -y on a flat map.
    pub up: Option<Up>,
    /// The kinds of cell in which it stands without ground, and from which it may move one cell up or down.
    pub ladders: Vec<u8>,
}

impl Default for Walker {
    fn default() -> Self {
        Self { height: 2, climb: 1, drop: 3, gap: 0, up: None, ladders: Vec::new() }
    }
}

/// The direction in which a [`Walker`] rises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Up {
    /// Towards greater x.
    X,
    /// Towards greater y, as in Minecraft.
    Y,
    /// Towards greater z, as in MagicaVoxel.
    Z,
    /// Towards less x.
    MinusX,
    /// Towards less y, which is the top of the screen.
    MinusY,
    /// Towards less z.
    MinusZ,
}

impl Up {
    /// The offset of the cell above.
    pub fn offset(self) -> Point {
        let mut offset = Point::ZERO;
        offset[self as usize % 3] = if (self as usize) < 3 { 1 } else { -1 };
        offset
    }
}

/// `z`, `-y` and so on.
impl fmt::Display for Up {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["x", "y", "z", "-x", "-y", "-z"][*self as usize])
    }
}

impl Walker {
    /// Which way is up on a map of 2 or 3 dimensions.
    pub fn up_in(&self, dimensions: usize) -> Up {
        self.up.unwrap_or(if dimensions == 3 { Up::Z } else { Up::MinusY })
    }
}
