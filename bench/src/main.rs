//! Times every feature of gridleap beside a baseline, in one run, and ranks the gaps.

mod baseline;
mod change;
mod features;
mod game;
mod maps;
mod report;
mod states;
mod units;
mod walkers;

use anyhow::Result;
use clap::Parser;
use std::path::PathBuf;

/// Times gridleap on generated maps, or on the Moving AI maps in a folder.
#[derive(Parser)]
struct Options {
    /// A folder of `.map` files, each with a `.map.scen` beside it.
    folder: Option<PathBuf>,
    /// The seed for maps and queries [default: a fresh one].
    #[arg(long)]
    seed: Option<u64>,
    /// The sides of the generated maps.
    #[arg(long, value_delimiter = ',', default_value = "32,512")]
    sides: Vec<u32>,
    /// Only the maps whose names hold this text.
    #[arg(long, default_value = "")]
    map: String,
    /// Only the features whose names hold one of these texts, which commas separate.
    #[arg(long, default_value = "")]
    feature: String,
    /// A folder to write the walker's blocks and queries to.
    #[arg(long)]
    export_blocks: Option<PathBuf>,
    /// Switches on every pair of features, and lists those that cost far more together than apart.
    #[arg(long)]
    pairs: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    println!("seed {seed}; microseconds for each call");
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut report = report::Report::new(options.feature);
    let cases = match &options.folder {
        Some(folder) => maps::read(folder, &options.map)?,
        None => maps::generate(&options.sides, &options.map, &mut rng)?,
    };
    for case in &cases {
        report.begin(&case.name);
        match options.pairs {
            true if case.map.dimensions() == 2 => game::sweep_pairs(case, seed)?,
            true => {}
            false => features::time_all(case, &mut rng, &mut report)?,
        }
    }
    if options.pairs {
        return Ok(());
    }
    if options.folder.is_none() && options.map.is_empty() {
        report.begin("15 and 8192 cells a side");
        features::time_short_queries(&mut report)?;
    }
    if options.folder.is_none() && "blocks".contains(&options.map) && report.wants("walker") {
        let side =
            options.sides.iter().copied().find(|_| options.map == "blocks" && options.sides.len() == 1).unwrap_or(256);
        report.begin(&format!("blocks {side}"));
        walkers::time_all(side.max(64), options.export_blocks.as_deref(), &mut rng, &mut report)?;
    }
    report.rank();
    Ok(())
}
