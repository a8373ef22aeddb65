//! `gridleap range` and `gridleap field`.

use crate::args::{FieldArgs, MapArgs, OutputArgs, Position};
use crate::draw::Drawing;
use crate::output::{Coordinates, counted, rounded};
use crate::progress::Progress;
use anyhow::Result;
use gridleap::{FieldView, Map, Point, Reached};
use gridleap_host::{Finders, Searcher};
use serde::Serialize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Range {
    /// The start, as x,y or x,y,z [default: the map's S]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    from: Option<Position>,
    /// The most that the way to a cell may cost
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    budget: f64,
    /// Also show the path to this cell
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    to: Option<Position>,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
pub struct Flow {
    /// The goal; several mean the cheapest of them [default: the map's E]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    to: Vec<Position>,
    /// Leave out the cells that cost more than this
    #[arg(long, value_name = "C", allow_negative_numbers = true, conflicts_with = "max_cost")]
    budget: Option<f64>,
    /// Also show the path from this cell
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    from: Option<Position>,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
struct Common {
    /// A map file, or - for standard input
    map: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    rules: MapArgs,
    #[command(flatten)]
    search: FieldArgs,
}

impl Range {
    pub fn run(&self) -> Result<bool> {
        let level = self.common.rules.load(&self.common.map)?;
        let start = level.start(self.from.as_ref())?;
        let goal = self.to.as_ref().map(|to| to.on(level.map(), "--to")).transpose()?;
        let finders = Finders::default();
        let searcher = Searcher::new(&level.source, &(), &finders);
        let field = Progress::during("Searching", || searcher.range(start, self.budget, &self.common.search.options))?;
        let drawing = Drawing { start: Some(start), goals: goal.as_slice(), ..level.drawing() };
        field.view(&searcher, |field| self.common.show(*field, goal, drawing))?
    }
}

impl Flow {
    pub fn run(&self) -> Result<bool> {
        let level = self.common.rules.load(&self.common.map)?;
        let goals = level.goals(&self.to)?;
        let start = self.from.as_ref().map(|from| from.on(level.map(), "--from")).transpose()?;
        let (finders, mut search) = (Finders::default(), self.common.search.clone());
        search.options.max_cost = self.budget.or(search.options.max_cost);
        let searcher = Searcher::new(&level.source, &(), &finders);
        Progress::during("Searching", || searcher.field(&goals, &search.options))?.view(&searcher, |field| {
            let flow = |cell| field.next(cell).ok().flatten();
            self.common.show(*field, start, Drawing { start, goals: &goals, flow: Some(&flow), ..level.drawing() })
        })?
    }
}

impl Common {
    /// Shows a field, and its path for the cell `traced`. Returns whether all that was asked for exists.
    fn show(&self, field: FieldView, traced: Option<Point>, drawing: Drawing) -> Result<bool> {
        let map = drawing.map;
        let path = traced.map(|cell| field.path(cell)).transpose()?.flatten();
        let widen = |(count, least, most), cell: Reached| (count + 1, cell.cost.min(least), cell.cost.max(most));
        let (count, least, furthest) = field.cells().fold((0, 0.0, f64::MIN), widen);
        let mut summary = match count {
            0 if drawing.goals.iter().any(|&goal| map.is_open(goal) && !self.search.avoids(goal)) => {
                format!("No cell is reached: {} fits at no goal", self.search.unit())
            }
            0 if self.search.options.avoided().is_some() => {
                "No cell is reached: every goal is a wall or avoided".into()
            }
            0 => "No cell is reached: every goal is a wall".into(),
            _ => format!("Reached {}; the furthest costs {}", counted(count, "cell"), rounded(furthest)),
        };
        if let Some(cell) = traced.map(|cell| Coordinates::on(map, cell)) {
            summary += &match &path {
                Some(path) => format!("\n{cell} costs {}, in {}", rounded(path.cost()), counted(path.steps(), "step")),
                None => format!("\nNo path: {cell} is not among them"),
            };
        }
        let reached = |cell| Some((field.cost(cell).ok()?? - least) / (furthest - least).max(f64::MIN_POSITIVE));
        let json = || Listing::new(map, field, path.as_ref().map(|path| path.fill()).or(traced.map(|_| vec![])));
        self.output.show(&Drawing { path: path.as_ref(), reached: Some(&reached), ..drawing }, &summary, json)?;
        Ok(count > 0 && traced.is_some() == path.is_some())
    }
}

/// Parallel lists, row by row.
#[derive(Serialize)]
struct Listing {
    count: usize,
    cells: Vec<Coordinates>,
    costs: Vec<f64>,
    next: Vec<Option<Coordinates>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<Coordinates>>,
}

impl Listing {
    fn new(map: &Map, field: FieldView, path: Option<Vec<Point>>) -> Self {
        let mut cells: Vec<Reached> = field.cells().collect();
        cells.sort_unstable_by_key(|reached| reached.cell);
        let coordinates = |cell| Coordinates::on(map, cell);
        Self {
            count: cells.len(),
            cells: cells.iter().map(|reached| coordinates(reached.cell)).collect(),
            costs: cells.iter().map(|reached| (reached.cost * 1e6).round() / 1e6).collect(),
            next: cells.iter().map(|reached| reached.next.map(coordinates)).collect(),
            path: path.map(|path| path.into_iter().map(coordinates).collect()),
        }
    }
}
