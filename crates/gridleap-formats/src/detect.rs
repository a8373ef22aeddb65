//! Tells a file's format, from the format's name or from the file.

use crate::format::NAMES;
use crate::wording::quoted;
use crate::{Error, Format, lines, movingai};
use std::str::FromStr;

impl Format {
    pub(crate) fn detect(name: &str, bytes: &[u8]) -> Self {
        let extension = name.rsplit_once('.').unwrap_or_default().1.to_ascii_lowercase();
        match extension.as_str() {
            "csv" | "tsv" => return Self::Csv,
            "3dmap" => return Self::MovingAi,
            "tmx" | "tmj" | "tsx" | "tsj" | "xml" | "lua" | "world" => return Self::Tiled,
            "ldtk" | "ldtkl" => return Self::Ldtk,
            "png" => return Self::Png,
            "vox" => return Self::Vox,
            _ => {}
        }
        let head = lines::decode(&bytes[..bytes.len().min(4096)]);
        let head = head.trim_start();
        let is_json = head.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
        let is_lua = head.strip_prefix("return").is_some_and(|rest| rest.trim_start().starts_with('{'));
        if bytes.starts_with(b"\x89PNG") {
            Self::Png
        } else if bytes.starts_with(b"VOX ") {
            Self::Vox
        } else if is_json && ["\"__header__\"", "\"jsonVersion\""].iter().any(|k| head.contains(k)) {
            Self::Ldtk
        } else if is_json || is_lua || extension == "json" || head.starts_with("<?xml") || head.starts_with("<map ") {
            Self::Tiled
        } else if movingai::has_header(head) {
            Self::MovingAi
        } else {
            Self::Text
        }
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
