//! The groups of options that commands share.

mod file;
mod kinds;
mod moves;
mod position;
mod query;

pub use file::FileArgs;
pub use moves::MoveArgs;
pub use position::Position;
pub use query::{FieldArgs, SearchArgs};

use crate::draw::{Drawing, PictureFile};
use crate::output::{print, print_json};
use crate::progress::Progress;
use anyhow::{Result, bail};
use gridleap::{Map, Point};
use gridleap_formats::{Layout, MapFile};
use gridleap_host::Source;
use serde::Serialize;
use std::path::Path;

/// How to read a map and how to move on it.
#[derive(clap::Args, Clone, Default)]
pub struct MapArgs {
    #[command(flatten)]
    pub file: FileArgs,
    #[command(flatten)]
    pub moves: MoveArgs,
    #[command(flatten)]
    pub kinds: kinds::KindArgs,
}

/// A map with its rules applied, and the file that it came from.
pub struct Level {
    pub file: MapFile,
    pub source: Source,
    /// How to draw it, which `--moves` may have changed.
    pub layout: Layout,
}

impl MapArgs {
    /// Reads the file at `path`, or standard input for `-`.
    pub fn load(&self, path: &Path) -> Result<Level> {
        self.build(self.file.load(path)?)
    }

    pub fn build(&self, file: MapFile) -> Result<Level> {
        let mut source = Source::from_file(&file, &self.moves.options(file.layout()))?;
        self.kinds.apply(&mut source)?;
        self.moves.link(&mut source)?;
        let layout = source.map()?.movement().hex_layout().map_or(file.layout(), Layout::Hex);
        Ok(Level { file, source, layout })
    }
}

impl Level {
    pub fn map(&self) -> &Map {
        self.source.map().expect("a file gives a map")
    }

    /// `--from`, or else the map's `S`.
    pub fn start(&self, from: Option<&Position>) -> Result<Point> {
        if let Some(from) = from {
            return from.on(self.map(), "--from");
        }
        match self.file.starts()[..] {
            [only] => Ok(only),
            [] => {
                bail!(
                    "the map marks no start, with S or an object; give one with --from {}",
                    Position::form(self.map())
                )
            }
            [first, second, ..] => bail!("the map has a start at {first} and at {second}; choose with --from"),
        }
    }

    /// Each `--to`, or else each `E` of the map.
    pub fn goals(&self, to: &[Position]) -> Result<Vec<Point>> {
        if !to.is_empty() {
            return to.iter().map(|to| to.on(self.map(), "--to")).collect();
        }
        match self.file.goals() {
            goals if goals.is_empty() => {
                bail!("the map marks no goal, with E or an object; give one with --to {}", Position::form(self.map()))
            }
            goals => Ok(goals),
        }
    }

    pub fn drawing(&self) -> Drawing<'_> {
        Drawing::new(self.map(), self.layout)
    }
}

/// Where a result goes.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Save the drawing as a .png or .svg picture instead of showing it
    #[arg(long, short, value_name = "FILE")]
    out: Option<PictureFile>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl OutputArgs {
    pub fn show<T: Serialize>(&self, drawing: &Drawing, summary: &str, json: impl FnOnce() -> T) -> Result<()> {
        if let Some(file) = &self.out {
            Progress::during("Drawing", || drawing.save(file))?;
        } else if !self.json {
            print(Progress::during("Drawing", || drawing.to_text()))?;
        }
        if self.json { print_json(&json()) } else { print(format_args!("{summary}\n")) }
    }
}
