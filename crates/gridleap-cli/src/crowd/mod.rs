//! `gridleap crowd`.

mod film;

use crate::args::MapArgs;
use crate::bench::Source;
use crate::output::{Coordinates, counted, print, print_json, write_file};
use crate::progress::Progress;
use anyhow::{Result, bail, ensure};
use gridleap::Point;
use gridleap_formats::{Action, Layout};
use gridleap_host::{Finders, Moves, PlanOptions, ProfileOptions, Searcher, UnitSize};
use serde::Serialize;
use std::path::PathBuf;
use std::time::Instant;

#[derive(clap::Args)]
pub struct Crowd {
    /// A Moving AI .scen file, each row of which is a unit's start and goal. Moves on squares are 4-way by default
    scenario: PathBuf,
    /// How many of the rows to take, from the first [default: all]
    #[arg(long, value_name = "N")]
    units: Option<usize>,
    /// How much work to spend on a cheaper plan, from 0 to 10000
    #[arg(long, value_name = "E", default_value_t = 0)]
    effort: u32,
    /// The side of each unit, in cells
    #[arg(long, value_name = "N", default_value_t = 1)]
    size: u32,
    /// The map [default: the file that the scenario names, beside the scenario]
    #[arg(long)]
    map: Option<PathBuf>,
    /// Save a film of the plan
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Print the result as JSON, with each unit's position at each tick
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: MapArgs,
}

#[derive(Serialize)]
struct Report {
    solved: bool,
    cost: Option<u64>,
    lower_bound: u64,
    ms: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<String>,
    paths: Paths,
}

/// Paths and how many coordinates their cells have. They are written without a copy, which would double the memory.
struct Paths(Vec<Vec<Point>>, usize);

impl Serialize for Paths {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cells = |path: &Vec<Point>| Vec::from_iter(path.iter().map(|&cell| Coordinates(cell, self.1)));
        serializer.collect_seq(self.0.iter().map(cells))
    }
}

impl Crowd {
    pub fn run(&self) -> Result<bool> {
        let scenario = Source::load(&self.scenario, self.map.as_deref(), &self.rules.file)?;
        let (starts, goals) = self.ends(&scenario)?;
        let mut options = self.rules.moves.options(scenario.layout());
        if options.movement.offsets.is_none() && matches!(scenario.layout(), Layout::Square | Layout::Voxel) {
            options.movement.moves.get_or_insert(Moves::Four);
        }
        let mut source = gridleap_host::Source::new(scenario.first_map()?, &options)?;
        self.rules.kinds.apply(&mut source)?;
        self.rules.moves.link(&mut source)?;
        let unit =
            source.profile(&ProfileOptions { unit_size: Some(UnitSize::Side(self.size)), ..Default::default() })?;

        let (map, finders, effort) = (source.map()?, Finders::default(), Some(self.effort));
        let (plan, time) = Progress::during("Planning", || {
            let (clock, on) = (Instant::now(), Searcher::new(&source, &(), &finders).through(Some(&unit)));
            on.plan_crowd(&starts, &goals, &PlanOptions { effort }).map(|plan| (plan, clock.elapsed()))
        })?;
        if let Some(path) = self.gif.as_ref().filter(|_| plan.is_solved()) {
            let layout = map.movement().hex_layout().map_or(scenario.layout(), Layout::Hex);
            write_file(path, &Progress::during("Filming", || film::gif(map, layout, &plan.paths, self.size))?)?;
        }
        let report = Report {
            solved: plan.is_solved(),
            cost: plan.is_solved().then_some(plan.cost),
            lower_bound: plan.lower_bound,
            ms: time.as_secs_f64() * 1e3,
            reason: plan.failure.map(|failure| failure.name()),
            explanation: plan.failure.map(|failure| failure.to_string()),
            paths: Paths(plan.paths, map.dimensions()),
        };
        if self.json { print_json(&report) } else { print(report.to_text()) }.map(|()| report.solved)
    }

    fn ends(&self, scenario: &Source) -> Result<(Vec<Point>, Vec<Point>)> {
        let (rows, units) = (scenario.steps.len(), self.units.unwrap_or(scenario.steps.len()));
        ensure!(units <= rows, "--units is {units}, but the scenario has only {}", counted(rows, "row"));
        let ends = scenario.steps[..units].iter().map(|step| match step.action {
            Action::Query { start, goal, .. } => Ok((start, goal)),
            Action::Patch { .. } => {
                bail!("{}: a crowd's plan cannot be used with a map that changes", scenario.place(step))
            }
        });
        ends.collect()
    }
}

impl Report {
    fn to_text(&self) -> String {
        let Self { lower_bound, ms, paths: Paths(paths, _), .. } = self;
        let (units, ticks) = (counted(paths.len(), "unit"), paths.iter().map(|path| path.len() - 1).max().unwrap_or(0));
        match (self.cost, &self.explanation) {
            (_, Some(why)) => format!("No plan: {why} ({ms:.1} ms)\n"),
            (cost, None) => format!(
                "{units} in {}: cost {}, at least {lower_bound} ({ms:.1} ms)\n",
                counted(ticks, "tick"),
                cost.unwrap_or(0)
            ),
        }
    }
}
