//! `gridleap bench`.

mod referee;
mod source;

use crate::args::{MapArgs, SearchArgs};
use crate::output::{counted, print, print_json, tell};
use crate::progress::Progress;
use anyhow::{Context, Result};
use gridleap::{Batch, Finder, IndexBudget, Map, Outcome, Query};
use gridleap_formats::{Action, Step};
use gridleap_host::with_threads;
use referee::Referee;
use serde::Serialize;
pub use source::Source;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// How many wrong answers are described.
const TOLD: usize = 5;
/// The clock stops about this many times, for the progress bar.
const PAUSES: usize = 50;

#[derive(clap::Args)]
pub struct Bench {
    /// A Moving AI .scen or .3dscen file
    scenario: PathBuf,
    /// The map [default: the file that the scenario names, beside the scenario]
    #[arg(long)]
    map: Option<PathBuf>,
    /// Prepare an index first
    #[arg(long)]
    index: bool,
    /// Run the queries as a batch on up to this many threads
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: MapArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Serialize)]
struct Report {
    queries: usize,
    wrong: usize,
    mean_us: f64,
    setup_ms: f64,
    memory_bytes: usize,
    index: String,
    index_bytes: usize,
    /// Whether preparing again would pay after the last edit.
    index_stale: bool,
    mean_expanded: f64,
    edits: usize,
}

/// The timed pass over a scenario.
struct Pass {
    outcomes: Vec<gridleap::Result<Outcome>>,
    time: Duration,
    finder_bytes: usize,
}

impl Bench {
    pub fn run(&self) -> Result<bool> {
        anyhow::ensure!(self.rules.kinds.kind_costs.is_empty(), "--kind-costs cannot be used with bench; use --cost");
        let source = Source::load(&self.scenario, self.map.as_deref(), &self.rules.file)?;
        let clock = Instant::now();
        let mut map = Progress::during("Building", || self.build(&source).inspect(Map::warm_up))?;
        if self.index {
            self.prepare(&mut map)?;
        }
        let setup = clock.elapsed();
        let (index, index_bytes) = (map.index_kind().to_string(), map.index_memory());

        let query = |step: &Step| match step.action {
            Action::Query { start, goal, .. } => Some(self.search.options.query(start, &[goal])),
            Action::Patch { .. } => None,
        };
        let queries: Vec<Query> = source.steps.iter().filter_map(query).collect();
        let pass = match self.threads {
            None => in_order(&source, &mut map, &queries)?,
            Some(threads) => Progress::during("Searching", || {
                with_threads(threads.get(), queries.len(), || in_batches(&source, &mut map, &queries))
            })??,
        };
        let (memory_bytes, index_stale) = (map.memory() + pass.finder_bytes, map.is_index_stale());
        drop(map);

        let expanded: u64 = pass.outcomes.iter().flatten().map(|outcome| outcome.expanded).sum();
        let report = Report {
            queries: queries.len(),
            wrong: self.count_wrong(&source, pass.outcomes)?,
            mean_us: pass.time.as_secs_f64() * 1e6 / queries.len() as f64,
            setup_ms: setup.as_secs_f64() * 1e3,
            memory_bytes,
            index,
            index_bytes,
            index_stale,
            mean_expanded: expanded as f64 / queries.len() as f64,
            edits: source.steps.len() - queries.len(),
        };
        if self.json { print_json(&report) } else { print(report.to_text()) }?;
        Ok(report.wrong == 0)
    }

    fn build(&self, source: &Source) -> Result<Map> {
        let mut built = gridleap_host::Source::new(source.first_map()?, &self.rules.moves.options(source.layout()))?;
        self.rules.moves.link(&mut built)?;
        Ok(built.into_map()?)
    }

    fn prepare(&self, map: &mut Map) -> Result<()> {
        const PARTS: f64 = 1000.0;
        let progress = Progress::bar("Indexing", PARTS as u64);
        let threads = self.threads.map_or(0, NonZeroUsize::get);
        let report = |done| progress.reach((done * PARTS) as u64);
        with_threads(threads, usize::MAX, || map.try_prepare(&IndexBudget::default(), None, report))??;
        Ok(())
    }

    /// Replays the scenario on a map that no search has touched, and judges each answer there.
    fn count_wrong(&self, source: &Source, outcomes: Vec<gridleap::Result<Outcome>>) -> Result<usize> {
        let progress = Progress::bar("Checking", source.steps.len() as u64);
        let mut map = self.build(source)?;
        let referee = Referee::new(&map, source.layout(), &self.rules.moves, &self.search);
        let (mut outcomes, mut faults) = (outcomes.into_iter(), vec![]);
        for step in &source.steps {
            if let Action::Query { start, goal, cost } = step.action {
                let outcome =
                    outcomes.next().expect("each query has an outcome").with_context(|| source.place(step))?;
                let fault = referee.judge(&map, [start, goal], cost, &outcome).err();
                faults.extend(fault.map(|fault| format!("{}: {fault}", source.place(step))));
            } else {
                source.edit(&mut map, step)?;
            }
            progress.advance(1);
        }
        drop(progress);
        faults.iter().take(TOLD).for_each(|fault| tell("wrong", fault));
        Ok(faults.len())
    }
}

fn in_order(source: &Source, map: &mut Map, queries: &[Query]) -> Result<Pass> {
    let progress = Progress::bar("Searching", source.steps.len() as u64);
    let (mut finder, mut time) = (Finder::new(), Duration::ZERO);
    let mut outcomes = Vec::with_capacity(queries.len());
    for steps in source.steps.chunks(source.steps.len().div_ceil(PAUSES)) {
        let clock = Instant::now();
        for step in steps {
            match step.action {
                Action::Query { .. } => outcomes.push(finder.find(&*map, &queries[outcomes.len()])),
                Action::Patch { .. } => source.edit(map, step)?,
            }
        }
        time += clock.elapsed();
        progress.advance(steps.len() as u64);
    }
    Ok(Pass { outcomes, time, finder_bytes: finder.memory() })
}

/// Each run of queries between edits is one batch.
fn in_batches(source: &Source, map: &mut Map, queries: &[Query]) -> Result<Pass> {
    let is_query = |step: &Step| matches!(step.action, Action::Query { .. });
    let (mut batch, mut outcomes) = (Batch::new(), Vec::with_capacity(queries.len()));
    let clock = Instant::now();
    for run in source.steps.chunk_by(|a, b| is_query(a) && is_query(b)) {
        match is_query(&run[0]) {
            true => outcomes.extend(batch.find(map, &queries[outcomes.len()..][..run.len()])),
            false => source.edit(map, &run[0])?,
        }
    }
    Ok(Pass { time: clock.elapsed(), outcomes, finder_bytes: batch.memory() })
}

impl Report {
    fn to_text(&self) -> String {
        let edits = if self.edits > 0 { format!(", with {}", counted(self.edits, "edit")) } else { String::new() };
        format!(
            "Queries   {}{edits}\nWrong     {}\nMean      {:.2} µs a query\nExpanded  {:.1} nodes a query\n\
             Setup     {:.2} ms\nMemory    {}\nIndex     {}{}\n",
            self.queries,
            self.wrong,
            self.mean_us,
            self.mean_expanded,
            self.setup_ms,
            indicatif::HumanBytes(self.memory_bytes as u64),
            self.index,
            if self.index_stale { ", stale after the edits" } else { "" }
        )
    }
}
