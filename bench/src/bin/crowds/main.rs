//! Times crowds on Moving AI's maps, planned beside two peers and live, and holds each figure to its goal.

mod live;
mod planned;

use anyhow::{Context, Result};
use clap::Parser;
use gridleap::{Map, Movement, Point};
use gridleap_formats::{Action, Scenario, load, read_file};
use std::path::{Path, PathBuf};

/// Times crowds.
///
/// A peer is a program that takes a map, a scenario and a number of units. It prints the processor milliseconds
/// to its first plan, that plan's cost or 0, and its peak memory in kilobytes.
#[derive(Parser)]
struct Options {
    /// A folder with `Aurora.map`, and with `crowds/NAME.map` and `crowds/NAME-random-1.scen`.
    folder: PathBuf,
    /// The peer that is quick to a first plan.
    #[arg(long)]
    lacam0: Option<PathBuf>,
    /// The peer whose first plan is cheap.
    #[arg(long)]
    lacam3: Option<PathBuf>,
    /// The parts to run.
    #[arg(long, value_delimiter = ',', default_value = "first,effort,lifelong,groups,sizes")]
    parts: Vec<String>,
    /// Only the maps for plans whose names hold this text.
    #[arg(long, default_value = "")]
    map: String,
    /// The effort that is held against the second peer.
    #[arg(long, default_value_t = 1)]
    effort: u32,
    /// The seed for live crowds.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Covers this percentage of a live crowd's map with patches of dear ground.
    #[arg(long, default_value_t = 0)]
    patches: usize,
    /// Plans for this many units of `--map` and prints what a peer does, so that memory is measured alike.
    #[arg(long, hide = true)]
    as_peer: Option<usize>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    if let Some(units) = options.as_peer {
        return planned::act_as_peer(&options, units);
    }
    for part in &options.parts {
        match part.as_str() {
            "first" => planned::first_plans(&options)?,
            "effort" => planned::with_effort(&options)?,
            "lifelong" => live::lifelong(&options)?,
            "groups" => live::groups(&options)?,
            "sizes" => live::sizes(&options)?,
            _ => anyhow::bail!("there is no part called {part}"),
        }
    }
    Ok(())
}

fn read_map(path: &Path, movement: Movement) -> Result<Map> {
    Ok(load(path, &Default::default())?.to_map()?.with_movement(movement)?)
}

fn read_ends(path: &Path) -> Result<Vec<(Point, Point)>> {
    let scenario = Scenario::read(&path.to_string_lossy(), &read_file(path)?)?;
    let ends = |action| if let Action::Query { start, goal, .. } = action { Some((start, goal)) } else { None };
    scenario.steps.iter().map(|step| ends(step.action)).collect::<Option<_>>().context("the scenario edits its map")
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}
