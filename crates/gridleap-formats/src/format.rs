use std::fmt::{self, Display};

/// A kind of map file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// One symbol for each cell.
    Text,
    /// Values separated by commas, semicolons or tabs.
    Csv,
    /// Moving AI `.map` and `.3dmap`.
    MovingAi,
    /// Tiled, as XML, JSON or Lua.
    Tiled,
    /// An LDtk project or level.
    Ldtk,
    /// A picture with one pixel for each cell.
    Png,
    /// MagicaVoxel.
    Vox,
}

pub const NAMES: [(Format, &str); 7] = [
    (Format::Text, "text"),
    (Format::Csv, "csv"),
    (Format::MovingAi, "movingai"),
    (Format::Tiled, "tiled"),
    (Format::Ldtk, "ldtk"),
    (Format::Png, "png"),
    (Format::Vox, "vox"),
];

impl Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(NAMES[*self as usize].1)
    }
}
