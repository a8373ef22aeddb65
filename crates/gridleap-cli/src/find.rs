//! `gridleap find`.

use crate::args::{MapArgs, OutputArgs, Position, SearchArgs};
use crate::draw::{Drawing, walk};
use crate::output::{Coordinates, counted, rounded, tell};
use crate::progress::Progress;
use anyhow::Result;
use gridleap::{Action, Map, Outcome, Path, Point, Reason, Status};
use gridleap_host::{Finders, Named, QueryOptions, Searcher, Source};
use serde_json::{Value, json};
use std::path::PathBuf;

/// Expansions between updates of the progress line.
const SLICE: u64 = 100_000;

#[derive(clap::Args)]
pub struct Find {
    /// A map file, or - for standard input
    map: PathBuf,
    /// The start, as x,y or x,y,z [default: the map's S]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    from: Option<Position>,
    /// The goal; several mean the cheapest of them [default: the map's E]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    to: Vec<Position>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    rules: MapArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl Find {
    pub fn run(&self) -> Result<bool> {
        let level = self.rules.load(&self.map)?;
        let (start, goals) = (level.start(self.from.as_ref())?, level.goals(&self.to)?);
        if let Some(problem) = footing(level.map(), start) {
            tell("note", format_args!("the start {problem}, but counts as one for this search"));
        } else if !level.map().is_open(start) {
            let start = Coordinates::on(level.map(), start);
            tell("note", format_args!("the start {start} is a wall, and counts as open for this search"));
        }
        let outcome = search(&level.source, start, &goals, &self.search.options)?;
        let reason = outcome.reason.map(|reason| self.explain(level.map(), reason, &goals));
        let path = outcome.path.as_ref().or(outcome.partial.as_ref());
        let drawing = Drawing { path, start: Some(start), goals: &goals, ..level.drawing() };
        let summary = summary(level.map(), &outcome, reason.as_deref().unwrap_or_default());
        self.output.show(&drawing, &summary, || to_json(level.map(), &outcome, reason))?;
        Ok(outcome.is_found())
    }

    fn explain(&self, map: &Map, reason: Reason, goals: &[Point]) -> String {
        let goal = match goals {
            [only] => format!("the goal {}", Coordinates::on(map, *only)),
            _ => "every goal".into(),
        };
        match reason {
            Reason::GoalBlocked if map.bounds().cells().all(|cell| !map.is_open(cell)) => {
                "every cell is a wall; name the values that block with --walls or --walkable".into()
            }
            Reason::GoalBlocked if goals.iter().all(|&goal| self.search.avoids(goal)) => format!("{goal} is avoided"),
            Reason::GoalBlocked if let Some(problem) = goals.iter().find_map(|&goal| footing(map, goal)) => {
                format!("the goal {problem}")
            }
            Reason::GoalBlocked if goals.iter().any(|&goal| map.is_open(goal) && !self.search.avoids(goal)) => {
                format!("{goal} is too tight for {}", self.search.unit())
            }
            Reason::GoalBlocked if goals.iter().any(|goal| map.is_open(goal)) => format!("{goal} is a wall or avoided"),
            Reason::GoalBlocked => format!("{goal} is a wall"),
            Reason::CutOff => format!("{goal} is cut off from the start"),
            other => other.to_string(),
        }
    }
}

/// Says so if the map's walker cannot stand in a cell, and where in that column it can.
fn footing(map: &Map, cell: Point) -> Option<String> {
    let (up, profile) = (map.movement().as_walker()?.up_in(map.dimensions()).offset(), map.profile());
    let stands = |&at: &Point| profile.on(map).cost(at).is_ok_and(|cost| cost.is_some());
    let reach = map.size().into_iter().max()? as i32;
    let nearest = (0..reach).flat_map(|far| [cell - up * far, cell + up * far]).find(stands);
    let hint = nearest.map_or("its column has none".into(), |at| {
        format!("the nearest in its column is {}", Coordinates::on(map, at))
    });
    (nearest != Some(cell)).then(|| format!("{} is no place to stand ({hint})", Coordinates::on(map, cell)))
}

/// A line that counts a walker's actions, and gives their marks.
fn walker_actions(path: &Path) -> String {
    let describe = |action: Action| {
        let count = path.actions().filter(|&done| done == action).count();
        (count > 0).then(|| format!("{} ({})", counted(count, action.name()), walk::symbol(action)))
    };
    let counts: Vec<String> = Action::ALL.into_iter().filter_map(describe).collect();
    if counts.is_empty() { String::new() } else { format!("\nActions: {}", counts.join(", ")) }
}

fn search(source: &Source, start: Point, goals: &[Point], options: &QueryOptions) -> Result<Outcome> {
    let (progress, finders) = (Progress::counter("Searching"), Finders::default());
    let searcher = Searcher::new(source, &(), &finders);
    let mut search = searcher.search(start, goals, options)?;
    loop {
        match search.advance(&searcher, SLICE, None)? {
            Some(outcome) => return Ok(outcome),
            None => progress.advance(SLICE),
        }
    }
}

pub fn summary(map: &Map, outcome: &Outcome, reason: &str) -> String {
    let describe = |path: &Path| {
        let [start, end] = [path.start(), path.end()].map(|cell| Coordinates::on(map, cell));
        let parts = match path.is_any_angle() {
            true => counted(path.waypoints().len() - 1, "line"),
            false => counted(path.steps(), "step"),
        };
        let actions = map.movement().as_walker().map(|_| walker_actions(path)).unwrap_or_default();
        let rounds = outcome.rounds.map_or(String::new(), |rounds| format!(" in {}", counted(rounds, "round")));
        format!("from {start} to {end}: cost {}, {parts}{actions}{rounds}", rounded(path.cost()))
    };
    let result = match (outcome.status, outcome.path.as_ref().or(outcome.partial.as_ref())) {
        (Status::Found, Some(path)) if outcome.shortest => format!("Found a path {}", describe(path)),
        (Status::Found, Some(path)) => format!("Found a path {}; it may not be the shortest", describe(path)),
        (Status::Limit, Some(path)) => format!("Stopped: {reason}\nClosest so far {}", describe(path)),
        (Status::Limit, None) => format!("Stopped: {reason}"),
        (_, Some(path)) => format!("No path: {reason}\nNearest approach {}", describe(path)),
        (_, None) => format!("No path: {reason}"),
    };
    format!("{result}\nExpanded {} (engine: {})", counted(outcome.expanded, "node"), outcome.engine)
}

fn to_json(map: &Map, outcome: &Outcome, explanation: Option<String>) -> Value {
    let positions = |path: Option<&Path>| {
        let Some(path) = path else { return json!([]) };
        let position = |position: [f64; 3]| {
            let number = |&n: &f64| if n.fract() == 0.0 { json!(n as i64) } else { json!(n) };
            position[..map.dimensions()].iter().map(number).collect::<Value>()
        };
        match path.is_any_angle() {
            true => path.waypoint_positions().map(position).collect(),
            false => path.positions().map(position).collect(),
        }
    };
    let mut json = json!({
        "status": outcome.status.to_string(),
        "cost": outcome.cost(),
        "path": positions(outcome.path.as_ref()),
        "actions": outcome.actions().into_iter().map(Action::name).collect::<Value>(),
        "goal": outcome.goal.map(|goal| Coordinates::on(map, goal)),
        "rounds": outcome.rounds,
        "expanded": outcome.expanded,
        "engine": outcome.engine.to_string(),
        "shortest": outcome.shortest,
        "reason": outcome.reason.map(Named::name),
        "explanation": explanation,
    });
    if outcome.partial.is_some() {
        json["partial"] = positions(outcome.partial.as_ref());
    }
    json
}
