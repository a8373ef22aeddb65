//! A scenario together with the files that it names.

use crate::args::FileArgs;
use anyhow::{Context, Result, bail, ensure};
use gridleap::Map;
use gridleap_formats::{Action, Layout, MapFile, Scenario, Step, read_file, read_patches};
use std::path::{Path, PathBuf};

pub struct Source {
    pub steps: Vec<Step>,
    name: String,
    first: First,
    patches: Vec<MapFile>,
}

/// What the map is before any patch.
enum First {
    File(Box<MapFile>),
    Open([u32; 2]),
}

impl Source {
    pub fn load(path: &Path, map: Option<&Path>, args: &FileArgs) -> Result<Self> {
        let name = path.display().to_string();
        let scenario = Scenario::read(&name, &read_file(path)?)?;
        let first = match (map, &scenario.map, scenario.size) {
            (Some(map), ..) => First::File(args.load(map)?.into()),
            (None, Some(named), _) => {
                let map = beside(path, named);
                ensure!(map.is_file(), "the scenario's map {} is missing; give it with --map", map.display());
                First::File(args.load(&map)?.into())
            }
            (None, None, size) => First::Open(size.context("the scenario names no map")?),
        };
        if let (First::File(file), Some([width, height])) = (&first, scenario.size)
            && file.size() != [width, height]
        {
            let size: Vec<String> = file.size().iter().map(u32::to_string).collect();
            bail!("the scenario is for a {width}x{height} map, but the map is {}", size.join("x"));
        }
        let patches = match scenario.patches.map(|named| beside(path, &named)) {
            Some(path) => {
                ensure!(path.is_file(), "the scenario's patch file {} is missing", path.display());
                read_patches(&path.to_string_lossy(), &read_file(&path)?, &args.options())?
            }
            None => vec![],
        };
        Ok(Self { steps: scenario.steps, name, first, patches })
    }

    pub fn first_map(&self) -> Result<Map> {
        Ok(match &self.first {
            First::File(file) => file.to_map()?,
            First::Open(size) => Map::open(size)?,
        })
    }

    pub fn layout(&self) -> Layout {
        match &self.first {
            First::File(file) => file.layout(),
            First::Open(_) => Layout::Square,
        }
    }

    /// Lays the step's patch, if it has one.
    pub fn edit(&self, map: &mut Map, step: &Step) -> Result<()> {
        let Action::Patch { id, at } = step.action else { return Ok(()) };
        let patch = self.patches.get(id).with_context(|| format!("{}: there is no patch {id}", self.place(step)))?;
        patch.lay_on(map, at).with_context(|| self.place(step))
    }

    pub fn place(&self, step: &Step) -> String {
        format!("{}: line {}", self.name, step.line)
    }
}

/// Scenarios name their maps with the folders of the machine that they were made on.
fn beside(scenario: &Path, named: &str) -> PathBuf {
    scenario.with_file_name(named.rsplit(['/', '\\']).next().unwrap_or(named))
}
