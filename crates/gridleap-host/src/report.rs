use crate::error::{Error, Result};
use crate::names::Named;
use crate::path::PathExt;
use gridleap::{Engine, Outcome, Path, Point, Reason, Status};

/// Version 1 gave the reason as one of [`PHRASES`].
const VERSION: u32 = 2;
const PHRASES: [(&str, Reason); 5] = [
    ("the goal is blocked", Reason::GoalBlocked),
    ("the goal is cut off from the start", Reason::CutOff),
    ("the limit on expansions was reached", Reason::Expansions),
    ("the limit on cost was reached", Reason::Cost),
    ("the limit on steps was reached", Reason::Steps),
];

/// A report's status, words, reason, engine, `shortest`, `expanded` and dimensions, the version of this form, and
/// its goal and rounds, which version 1 lacks.
pub type SavedReport = (String, Vec<i32>, Option<String>, String, bool, u64, usize, u32, Option<[i32; 3]>, Option<u64>);

/// An [`Outcome`] for a host that keeps it as an object, which can be saved or cut short.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// How the search ended.
    pub status: Status,
    /// The path or, if the status is `Limit`, the partial path.
    pub way: Option<Path>,
    /// The goal that was reached.
    pub goal: Option<Point>,
    /// With points for each round, how many rounds the way takes.
    pub rounds: Option<u64>,
    /// Why no goal was reached.
    pub reason: Option<Reason>,
    /// What answered.
    pub engine: Engine,
    /// Whether the algorithm and heuristic promise that no path of steps is cheaper.
    pub shortest: bool,
    /// How many nodes were expanded.
    pub expanded: u64,
}

impl Report {
    /// The same as the library gave it.
    #[inline]
    pub fn new(outcome: Outcome) -> Self {
        let Outcome { status, path, partial, goal, rounds, reason, engine, shortest, expanded, .. } = outcome;
        Self { status, way: path.or(partial), goal, rounds, reason, engine, shortest, expanded }
    }

    /// The path, if the status is `Found` or `Nearest`.
    pub fn path(&self) -> Option<&Path> {
        self.way.as_ref().filter(|_| self.status != Status::Limit)
    }

    /// The way to the closest cell seen, if a limit ended a search for the nearest.
    pub fn partial(&self) -> Option<&Path> {
        self.way.as_ref().filter(|_| self.status == Status::Limit)
    }

    /// This report with only the rest of its path, which after an edit may not be a shortest one. A path does not
    /// know the points that are left, so the rest has no rounds.
    pub fn with_rest(&self, rest: Path) -> Self {
        Self { way: Some(rest), rounds: None, shortest: false, ..*self }
    }

    /// As plain data.
    pub fn save(&self) -> Result<SavedReport> {
        let words = self.way.as_ref().map_or(Ok(vec![]), PathExt::words)?;
        let dimensions = self.way.as_ref().map_or(2, Path::dimensions);
        let (status, reason) = (self.status.name().into(), self.reason.map(|reason| reason.name().into()));
        let (engine, goal) = (self.engine.name().into(), self.goal.map(Into::into));
        Ok((status, words, reason, engine, self.shortest, self.expanded, dimensions, VERSION, goal, self.rounds))
    }

    /// The report that [`Self::save`] described, in this release or an earlier one.
    pub fn restore(saved: SavedReport) -> Result<Self> {
        let (status, words, reason, engine, shortest, expanded, dimensions, version, goal, rounds) = saved;
        if version > VERSION {
            return Err(Error::invalid("this outcome was saved by a later version of gridleap"));
        }
        let way = (!words.is_empty()).then(|| read_path(&words, dimensions)).transpose()?;
        let read = |name: String| {
            PHRASES.iter().find(|old| old.0 == name).map_or_else(|| Reason::parse(&name), |old| Ok(old.1))
        };
        let (status, reason, engine) =
            (Status::parse(&status)?, reason.map(read).transpose()?, Engine::parse(&engine)?);
        Ok(Self { status, way, goal: goal.map(Into::into), rounds, reason, engine, shortest, expanded })
    }
}

/// Words of version 1 do not tell a path on the first layer of a voxel map from a flat one. Later ones hold the
/// dimensions after the version.
fn read_path(words: &[i32], dimensions: usize) -> Result<Path> {
    let path = Path::from_words(words)?;
    if path.dimensions() >= dimensions {
        return Ok(path);
    }
    let mut words = path.words()?;
    words[1] = 3;
    Ok(Path::from_words(&words)?)
}
