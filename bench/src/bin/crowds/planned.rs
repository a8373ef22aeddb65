//! Plans beside those of the peers. Each runs in a process of its own.

use crate::{Options, read_ends, read_map, verdict};
use anyhow::{Context, Result};
use gridleap::Movement;
use gridleap_crowd::Planner;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

#[derive(Clone, Copy, Default)]
struct Run {
    ms: f64,
    /// 0 without a plan.
    cost: f64,
    megabytes: f64,
    lower_bound: f64,
}

fn files(options: &Options, name: &str) -> [PathBuf; 2] {
    [".map", "-random-1.scen"].map(|ending| options.folder.join(format!("crowds/{name}{ending}")))
}

fn names(options: &Options) -> Result<Vec<String>> {
    let files = std::fs::read_dir(options.folder.join("crowds"))?;
    let name = |file: std::fs::DirEntry| Some(file.file_name().to_str()?.strip_suffix(".map")?.to_owned());
    let mut names: Vec<_> = files.filter_map(|file| name(file.ok()?)).filter(|n| n.contains(&options.map)).collect();
    names.sort();
    Ok(names)
}

pub fn act_as_peer(options: &Options, units: usize) -> Result<()> {
    let [map, scenario] = files(options, &options.map);
    let (map, ends) = (read_map(&map, Movement::four())?, read_ends(&scenario)?);
    let (starts, goals): (Vec<_>, Vec<_>) = ends.into_iter().take(units).unzip();
    let began = Instant::now();
    let plan = Planner::new().effort(options.effort).plan_crowd(&map, starts, goals)?;
    let ms = began.elapsed().as_secs_f64() * 1e3;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    println!("{ms} {} {} {}", plan.cost, peak.unwrap_or("0"), plan.lower_bound);
    Ok(())
}

fn run(command: &mut Command) -> Result<Run> {
    let output = command.stderr(std::process::Stdio::inherit()).output().with_context(|| format!("{command:?}"))?;
    let numbers: Vec<f64> = String::from_utf8(output.stdout)?.split_whitespace().flat_map(str::parse).collect();
    let [ms, cost, kilobytes, ..] = numbers[..] else { anyhow::bail!("{command:?} printed no figures") };
    Ok(Run { ms, cost, megabytes: kilobytes / 1024.0, lower_bound: numbers.get(3).copied().unwrap_or(0.0) })
}

/// Ours and the peer's, each the quickest of some runs by turns.
fn race(
    options: &Options,
    (name, units): (&str, usize),
    effort: u32,
    peer: Option<&Path>,
    rounds: usize,
) -> Result<[Run; 2]> {
    let mut best = [Run { ms: f64::INFINITY, ..Run::default() }; 2];
    for _ in 0..rounds {
        let settings = [format!("--map={name}"), format!("--effort={effort}"), format!("--as-peer={units}")];
        let ours = run(Command::new(std::env::current_exe()?).arg(&options.folder).args(settings))?;
        let theirs = peer.map(|peer| run(Command::new(peer).args(files(options, name)).arg(units.to_string())));
        for (best, new) in best.iter_mut().zip([ours, theirs.transpose()?.unwrap_or_default()]) {
            *best = if new.ms < best.ms { new } else { *best };
        }
    }
    let describe =
        |run: Run| format!("{:>8.1} ms {:>6.3} {:>5.1} MB", run.ms, run.cost / best[0].lower_bound, run.megabytes);
    println!(
        "  {name:<24}{units:>5} {}  | {}  {:>5.1}x",
        describe(best[0]),
        describe(best[1]),
        best[1].ms / best[0].ms
    );
    Ok(best)
}

fn is_no_dearer([ours, theirs]: &[Run; 2]) -> bool {
    theirs.cost == 0.0 || ours.cost > 0.0 && ours.cost <= theirs.cost
}

pub fn first_plans(options: &Options) -> Result<()> {
    println!("The first plan: time, cost over the lower bound and memory; ours | lacam0's");
    let (mut races, mut memory) = (vec![], vec![]);
    for name in names(options)? {
        let rows = read_ends(&files(options, &name)[1])?.len();
        for units in [100, 400, 1000].into_iter().filter(|&units| units <= rows) {
            let [ours, theirs] = race(options, (&name, units), 0, options.lacam0.as_deref(), 3)?;
            races.push([ours, theirs]);
            memory.extend((units == 1000).then_some(theirs.megabytes / ours.megabytes));
        }
    }
    let mean = (races.iter().map(|[ours, theirs]| (theirs.ms / ours.ms).ln()).sum::<f64>() / races.len() as f64).exp();
    let (cheap, least) =
        (races.iter().filter(|race| is_no_dearer(race)).count(), memory.into_iter().fold(f64::NAN, f64::min));
    println!("  {mean:.1}x as fast (goal 4x): {}", verdict(mean >= 4.0));
    println!("  no dearer in {cheap} of {}: {}", races.len(), verdict(cheap == races.len()));
    println!("  at least {least:.1}x less memory for 1000 units (goal 5x): {}", verdict(least >= 5.0));
    Ok(())
}

pub fn with_effort(options: &Options) -> Result<()> {
    println!("With an effort of {}; ours | lacam3's first plan", options.effort);
    for name in names(options)? {
        if read_ends(&files(options, &name)[1])?.len() >= 1000 {
            let race = race(options, (&name, 1000), options.effort, options.lacam3.as_deref(), 1)?;
            println!(
                "    no dearer, in a fifth of the time: {}",
                verdict(is_no_dearer(&race) && 5.0 * race[0].ms <= race[1].ms)
            );
        }
    }
    Ok(())
}
