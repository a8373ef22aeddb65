//! Pictures of a map and of what was found on it.
//!
//! A [`Drawing`] becomes one flat [`Panel`], or three for voxels and two for a walker among them.
//! The terminal shows panels as
//! characters. For files, a `Page` arranges them and turns everything but the cells into strokes.

mod drawing;
pub mod geometry;
pub mod page;
pub mod palette;
pub mod panel;
pub mod png;
mod svg;
pub mod terminal;
pub mod walk;

pub use drawing::Drawing;

use crate::output::write_file;
use anyhow::{Result, bail};
use page::Page;
use panel::Panel;
use std::path::PathBuf;

impl Drawing<'_> {
    /// Lines of text that fit standard output, in colour if that is a terminal.
    pub fn to_text(&self) -> String {
        terminal::render(&Panel::all(self), terminal::Screen::standard_output())
    }

    pub fn save(&self, file: &PictureFile) -> Result<()> {
        let panels = Panel::all(self);
        let page = Page::new(&panels);
        write_file(
            &file.path,
            &if file.is_svg { svg::render(&page)?.into() } else { png::render(&page, &page.strokes)? },
        )
    }
}

/// The argument of `--out`.
#[derive(Debug, Clone)]
pub struct PictureFile {
    path: PathBuf,
    is_svg: bool,
}

impl std::str::FromStr for PictureFile {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let path = PathBuf::from(text);
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some(kind @ ("png" | "svg")) => Ok(Self { is_svg: kind == "svg", path }),
            _ => bail!("the name should end in .png or .svg"),
        }
    }
}
