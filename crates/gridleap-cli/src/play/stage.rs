//! The levels to play.

use crate::args::{FileArgs, Level, MapArgs, Position, SearchArgs};
use crate::output::printable;
use anyhow::{Context, Result};
use gridleap::{Algorithm, Finder, Heuristic, Point, Query};
use gridleap_formats::MapFile;
use gridleap_host::Moves;
use gridleap_levels::{LEVELS, maze};
use std::path::{Path, PathBuf};

/// Whole numbers make F = G + H easy to follow.
const STEP_COSTS: (f64, f64) = (10.0, 14.0);
const MAZE_SIZE: [usize; 2] = [25, 17];

/// The levels, and the question to ask of each.
#[derive(clap::Args)]
pub struct StageArgs {
    /// Map files, - for standard input, or built-in levels: trap, forest, rooms, spiral, island
    #[arg(value_name = "MAP")]
    pub maps: Vec<PathBuf>,
    /// Play a generated maze, of 25x17 cells unless a size is given
    #[arg(long, value_name = "WxH", num_args = 0..=1, default_missing_value = "25x17", value_parser = size, conflicts_with = "maps")]
    maze: Option<[usize; 2]>,
    /// Which maze to generate [default: 1]
    #[arg(long, value_name = "N", conflicts_with = "maps")]
    maze_seed: Option<u32>,
    /// The start, as x,y or x,y,z [default: the map's S]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    from: Option<Position>,
    /// The goal; several mean the cheapest of them [default: the map's E]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    to: Vec<Position>,
    #[command(flatten)]
    rules: MapArgs,
    #[command(flatten)]
    search: SearchArgs,
}

impl StageArgs {
    /// The algorithm to begin with.
    pub fn algorithm(&self) -> Algorithm {
        if self.search.given.contains(&"algorithm") { self.search.options.algorithm } else { Algorithm::AStar }
    }
}

fn size(text: &str) -> Result<[usize; 2]> {
    let (width, height) = text.split_once(['x', 'X', ',']).unwrap_or((text, text));
    let sides = width.trim().parse().ok().zip(height.trim().parse().ok());
    sides.map(Into::into).context("expected a width and a height, such as 41x21")
}

/// A map and the question to ask of it.
pub struct Stage {
    pub name: String,
    /// What a built-in level shows.
    pub about: Option<&'static str>,
    pub level: Level,
    pub start: Point,
    pub goals: Vec<Point>,
    /// `None` for custom moves and knights, which have costs of their own.
    pub step_costs: Option<(f64, f64)>,
    pub is_four_way: bool,
    search: SearchArgs,
}

struct Source {
    name: String,
    about: Option<&'static str>,
    file: MapFile,
}

impl Source {
    fn built_in(level: &gridleap_levels::Level, reader: &FileArgs) -> Result<Self> {
        let file = reader.read(level.name, level.text.as_bytes())?;
        Ok(Self { name: level.name.into(), about: Some(level.about), file })
    }

    fn maze(play: &StageArgs, reader: &FileArgs) -> Result<Self> {
        let ([width, height], seed) = (play.maze.unwrap_or(MAZE_SIZE), play.maze_seed.unwrap_or(1));
        let name = format!("maze {seed}");
        Ok(Self { file: reader.read(&name, maze(width, height, seed)?.as_bytes())?, name, about: None })
    }

    /// A file comes before a built-in level of the same name.
    fn named(path: &Path, reader: &FileArgs) -> Result<Self> {
        match LEVELS.iter().find(|level| path.as_os_str().eq_ignore_ascii_case(level.name)) {
            Some(level) if !path.is_file() => Self::built_in(level, reader),
            _ => {
                let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
                Ok(Self { name, about: None, file: reader.load(path)? })
            }
        }
    }
}

impl Stage {
    /// The levels that the command names, or else the first built-in one.
    pub fn chosen(play: &StageArgs) -> Result<Vec<Self>> {
        let reader = &play.rules.file;
        let stage = |source| Self::new(play, source, play.from.as_ref(), &play.to);
        match &play.maps[..] {
            [] if play.maze.is_some() || play.maze_seed.is_some() => Ok(vec![stage(Source::maze(play, reader)?)?]),
            [] => Ok(vec![stage(Source::built_in(&LEVELS[0], reader)?)?]),
            maps => {
                let load =
                    |path: &Path| stage(Source::named(path, reader)?).with_context(|| path.display().to_string());
                maps.iter().map(|path| load(path)).collect()
            }
        }
    }

    /// The other built-in levels, less any that the rules in force do not fit.
    pub fn encores(play: &StageArgs, chosen: &[Self]) -> Vec<Self> {
        let reader = FileArgs::default();
        let levels = LEVELS.iter().map(|level| Source::built_in(level, &reader));
        let maze = play.maze.is_none().then(|| Source::maze(play, &reader));
        let sources =
            levels.chain(maze).flatten().filter(|source| chosen.iter().all(|stage| stage.name != source.name));
        let stages = sources.flat_map(|source| Self::new(play, source, None, &[]));
        stages.filter(|stage| stage.check(Algorithm::AStar).is_ok()).collect()
    }

    fn new(
        play: &StageArgs,
        Source { name, about, file }: Source,
        from: Option<&Position>,
        to: &[Position],
    ) -> Result<Self> {
        let mut rules: MapArgs = play.rules.clone();
        if rules.moves.offsets.is_none() && rules.moves.moves != Some(Moves::Knight) {
            rules.moves.step_costs.get_or_insert(STEP_COSTS);
        }
        let level = rules.build(file)?;
        let (start, goals) = (level.start(from)?, level.goals(to)?);
        let (step_costs, is_four_way) = (rules.moves.step_costs, rules.moves.moves == Some(Moves::Four));
        Ok(Self { name, about, level, start, goals, step_costs, is_four_way, search: play.search.clone() })
    }

    pub fn query(&self, algorithm: Algorithm) -> Query {
        // Jumping passes over cells, so it cannot come upon the nearest one by running out.
        let exhaustive = !(self.search.options.nearest && algorithm == Algorithm::JumpPoint);
        let query = self.search.options.query(self.start, &self.goals).algorithm(algorithm).exhaustive(exhaustive);
        // A named heuristic waits for its turn while the viewer tries algorithms that have none.
        if estimates(algorithm) || self.search.options.algorithm == algorithm {
            query
        } else {
            query.heuristic(Heuristic::Auto)
        }
    }

    /// Fails if the algorithm cannot honour the rules in force.
    pub fn check(&self, algorithm: Algorithm) -> Result<()> {
        Ok(Finder::new().start(self.level.map(), &self.query(algorithm))?)
    }
}

pub fn estimates(algorithm: Algorithm) -> bool {
    !matches!(algorithm, Algorithm::Dijkstra | Algorithm::BreadthFirst | Algorithm::DepthFirst)
}
