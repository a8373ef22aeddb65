use crate::output::tell;
use crate::progress::Progress;
use anyhow::{Context, Result, ensure};
use gridleap_formats::{Format, MAX_FILE_BYTES, MapFile, Options};
use std::io::Read;
use std::path::Path;

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Reading the map")]
pub struct FileArgs {
    /// The cell values that are open, the rest being walls
    #[arg(long, value_name = "V,V", allow_hyphen_values = true, conflicts_with = "walls")]
    walkable: Vec<String>,
    /// The cell values that are walls, the rest being open
    #[arg(long, value_name = "V,V", allow_hyphen_values = true)]
    walls: Vec<String>,
    /// Cells of value V are open and cost C; repeatable
    #[arg(long, value_name = "V=C", allow_hyphen_values = true, value_parser = priced_value)]
    cost: Vec<(String, f64)>,
    /// Cells of value V have the kind K, from 0 to 255, and are open unless --walls names them; repeatable
    #[arg(long, alias = "kind", value_name = "V=K", allow_hyphen_values = true, value_parser = kind_of_value)]
    kinds: Vec<(String, u8)>,
    /// The Tiled layer or group, whose tiles or shapes are walls unless tile ids are named; or the LDtk layer
    #[arg(long, value_name = "NAME")]
    layer: Option<String>,
    /// The LDtk level
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// The Tiled project that defines the map's classes, or a level file's LDtk project [default: the nearest]
    #[arg(long, value_name = "FILE")]
    project: Option<String>,
    /// Read a PNG's greys as costs, from 1 for white up to MAX; only black is a wall
    #[arg(long, alias = "gray-cost", value_name = "MAX", num_args = 0..=1, require_equals = true, default_missing_value = "10")]
    grey_cost: Option<f64>,
    /// text, csv, movingai, tiled, ldtk, png or vox [default: from the name and the contents]
    #[arg(long)]
    format: Option<Format>,
}

impl FileArgs {
    pub fn options(&self) -> Options {
        Options {
            format: self.format,
            layer: self.layer.clone(),
            level: self.level.clone(),
            project: self.project.clone(),
            walkable: self.walkable.iter().flat_map(|list| split(list)).collect(),
            walls: self.walls.iter().flat_map(|list| split(list)).collect(),
            costs: for_each_value(&self.cost),
            kinds: for_each_value(&self.kinds),
            grey_cost: self.grey_cost,
        }
    }

    /// Reads the file at `path`, or standard input for `-`, and tells the user what was assumed.
    pub fn load(&self, path: &Path) -> Result<MapFile> {
        let file = if path == "-" {
            let mut bytes = vec![];
            std::io::stdin().take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).context("cannot read standard input")?;
            ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "standard input is larger than the limit of 1 GiB");
            self.read("standard input", &bytes)?
        } else {
            Progress::during("Reading", || gridleap_formats::load(path, &self.options()))?
        };
        file.contents().notes.iter().for_each(|note| tell("note", note));
        Ok(file)
    }

    /// Reads a map that is in memory. `name` is for messages.
    pub fn read(&self, name: &str, bytes: &[u8]) -> Result<MapFile> {
        Ok(gridleap_formats::read(name, bytes, &self.options(), &mut gridleap_formats::no_companions)?)
    }
}

/// The values of a list. A comma or a space by itself is a symbol like any other.
fn split(list: &str) -> Vec<String> {
    if list == "," {
        return vec![list.into()];
    }
    let value = |item: &str| if item.trim().is_empty() { " " } else { item.trim() }.to_owned();
    list.split(',').filter(|item| !item.is_empty()).map(value).collect()
}

fn for_each_value<T: Copy>(lists: &[(String, T)]) -> Vec<(String, T)> {
    lists.iter().flat_map(|(values, meaning)| split(values).into_iter().map(|value| (value, *meaning))).collect()
}

fn kind_of_value(text: &str) -> Result<(String, u8)> {
    let (value, kind) =
        text.rsplit_once('=').filter(|(value, _)| !value.is_empty()).context("expected V=K, such as W=1")?;
    Ok((value.into(), super::kinds::kind(kind)?))
}

fn priced_value(text: &str) -> Result<(String, f64)> {
    let (value, cost) =
        text.rsplit_once('=').filter(|(value, _)| !value.is_empty()).context("expected V=C, such as W=4")?;
    let cost: f64 = cost.trim().parse().context("the cost is not a number")?;
    let costs = gridleap::limits::COSTS;
    ensure!(costs.contains(&cost), "the cost is {cost}, but must be from {} to {}", costs.start(), costs.end());
    Ok((value.into(), cost))
}
