use crate::{Action, Path, Point};
use std::fmt;

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The path reaches a goal.
    Found,
    /// No goal can be reached, and the path is the nearest approach that was asked for.
    Nearest,
    /// No goal can be reached.
    Unreachable,
    /// A limit ended the search, so there may be a path beyond it.
    Limit,
}

/// Why no goal was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// Every goal is a wall, or too tight for the unit.
    GoalBlocked,
    /// No steps lead from the start to a goal.
    CutOff,
    /// The limit on expansions was reached.
    Expansions,
    /// Every path would cost more than the limit.
    Cost,
    /// Every path would take more steps than the limit.
    Steps,
    /// The list or set of goals is empty.
    NoGoals,
}

/// What answered a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// No search was needed: the goal is blocked, or lies in another region.
    Regions,
    /// The index that [`Map::prepare`](crate::Map::prepare) built, alone or guiding a search.
    Index,
    /// Jump Point Search.
    Jump,
    /// Steps looked up in tables or, on terrain, taken for a whole block of cells in one expansion.
    Grid,
    /// The engine for any rules and any world.
    General,
}

/// The answer to a [`Query`](crate::Query).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// How the search ended.
    pub status: Status,
    /// The path, if the status is `Found` or `Nearest`.
    pub path: Option<Path>,
    /// When a limit ends a query for the nearest approach, the way to the closest cell seen.
    pub partial: Option<Path>,
    /// The goal that was reached, if the status is `Found`. Of several within reach, it is the closest.
    pub goal: Option<Point>,
    /// With [`Query::points_per_round`](crate::Query::points_per_round), the rounds that the path or the partial
    /// path takes.
    pub rounds: Option<u64>,
    /// Why no goal was reached, unless the status is `Found`.
    pub reason: Option<Reason>,
    /// Whether the algorithm and heuristic promise that no path of steps is cheaper.
    pub shortest: bool,
    /// How many nodes were expanded.
    pub expanded: u64,
    /// What answered.
    pub engine: Engine,
}

impl Outcome {
    /// The answer when the regions rule out every goal.
    pub(crate) fn unreachable(reason: Reason) -> Self {
        let (status, reason, engine) = (Status::Unreachable, Some(reason), Engine::Regions);
        Self {
            status,
            path: None,
            partial: None,
            goal: None,
            rounds: None,
            reason,
            shortest: true,
            expanded: 0,
            engine,
        }
    }

    /// The path, if it reaches a goal.
    #[must_use]
    pub fn found(self) -> Option<Path> {
        self.path.filter(|_| self.status == Status::Found)
    }

    /// Whether the path reaches a goal.
    pub fn is_found(&self) -> bool {
        self.status == Status::Found
    }

    /// What to do in each step of [`Self::path`]; see [`Path::actions`]. It is empty without a path.
    pub fn actions(&self) -> Vec<Action> {
        self.path.iter().flat_map(Path::actions).collect()
    }

    /// The cost of [`Self::path`].
    pub fn cost(&self) -> Option<f64> {
        self.path.as_ref().map(Path::cost)
    }
}

/// `found`, `nearest`, `unreachable` or `limit`.
impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Found => "found",
            Self::Nearest => "nearest",
            Self::Unreachable => "unreachable",
            Self::Limit => "limit",
        })
    }
}

/// A phrase that can follow "no path: ".
impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::GoalBlocked => "the goal is blocked",
            Self::CutOff => "the goal is cut off from the start",
            Self::Expansions => "the limit on expansions was reached",
            Self::Cost => "the limit on cost was reached",
            Self::Steps => "the limit on steps was reached",
            Self::NoGoals => "there are no goals",
        })
    }
}

/// One lower-case word.
impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Regions => "regions",
            Self::Index => "index",
            Self::Jump => "jump",
            Self::Grid => "grid",
            Self::General => "general",
        })
    }
}
