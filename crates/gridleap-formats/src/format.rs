use crate::error::quoted;
use crate::{Error, lines, movingai};
use std::fmt::{self, Display};
use std::str::FromStr;

/// A kind of map file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// One symbol for each cell.
    Text,
    /// Values separated by commas, semicolons or tabs.
    Csv,
    /// Moving AI `.map` and `.3dmap`.
    MovingAi,
    /// Tiled, as XML or JSON.
    Tiled,
    /// An LDtk project or level.
    Ldtk,
    /// A picture with one pixel for each cell.
    Png,
    /// MagicaVoxel.
    Vox,
}

const NAMES: [(Format, &str); 7] = [
    (Format::Text, "text"),
    (Format::Csv, "csv"),
    (Format::MovingAi, "movingai"),
    (Format::Tiled, "tiled"),
    (Format::Ldtk, "ldtk"),
    (Format::Png, "png"),
    (Format::Vox, "vox"),
];

impl Format {
    pub(crate) fn detect(name: &str, bytes: &[u8]) -> Self {
        let extension = name.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase();
        match extension.as_str() {
            "csv" | "tsv" => return Self::Csv,
            "3dmap" => return Self::MovingAi,
            "tmx" | "tmj" | "tsx" | "tsj" | "xml" => return Self::Tiled,
            "ldtk" | "ldtkl" => return Self::Ldtk,
            "png" => return Self::Png,
            "vox" => return Self::Vox,
            _ => {}
        }
        let head = lines::decode(&bytes[..bytes.len().min(4096)]);
        let head = head.trim_start();
        let is_json = head.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
        if bytes.starts_with(b"\x89PNG") {
            Self::Png
        } else if bytes.starts_with(b"VOX ") {
            Self::Vox
        } else if is_json && ["\"__header__\"", "\"jsonVersion\""].iter().any(|k| head.contains(k)) {
            Self::Ldtk
        } else if is_json || extension == "json" || head.starts_with("<?xml") || head.starts_with("<map ") {
            Self::Tiled
        } else if movingai::has_header(head) {
            Self::MovingAi
        } else {
            Self::Text
        }
    }
}

impl Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(NAMES[*self as usize].1)
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let found = NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        found.map(|&(format, _)| format).ok_or_else(|| {
            let names = NAMES.map(|(_, name)| name).join(", ");
            Error::new(format_args!("unknown format {}; use one of {names}", quoted(text)))
        })
    }
}
