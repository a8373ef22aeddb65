use crate::error::{Error, Result};
use crate::names::Named;
use crate::route::Route;
use gridleap::{Engine, Outcome, Reason, Status};

/// Version 1 gave the reason as one of [`PHRASES`].
const VERSION: u32 = 2;
const PHRASES: [(&str, Reason); 5] = [
    ("the goal is blocked", Reason::GoalBlocked),
    ("the goal is cut off from the start", Reason::CutOff),
    ("the limit on expansions was reached", Reason::Expansions),
    ("the limit on cost was reached", Reason::Cost),
    ("the limit on steps was reached", Reason::Steps),
];

/// A report's status, words, reason, engine, `shortest`, `expanded` and dimensions, and the version of this form.
pub type SavedReport = (String, Vec<i32>, Option<String>, String, bool, u64, usize, u32);

/// An [`Outcome`] for a host that keeps it as an object, which can be saved or cut short.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// How the search ended.
    pub status: Status,
    /// The path or, if the status is `Limit`, the partial path.
    pub route: Option<Route>,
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
    /// The outcome of a search among cells of so many coordinates.
    #[inline]
    pub fn new(outcome: Outcome, dimensions: usize) -> Self {
        let Outcome { status, path, partial, reason, engine, shortest, expanded, .. } = outcome;
        let route = path.or(partial).map(|path| Route { path, dimensions });
        Self { status, route, reason, engine, shortest, expanded }
    }

    /// The path, if the status is `Found` or `Nearest`.
    pub fn path(&self) -> Option<&Route> {
        self.route.as_ref().filter(|_| self.status != Status::Limit)
    }

    /// The way to the closest cell seen, if a limit ended a search for the nearest.
    pub fn partial(&self) -> Option<&Route> {
        self.route.as_ref().filter(|_| self.status == Status::Limit)
    }

    /// This report with only the rest of its path, which after an edit may not be a shortest one.
    pub fn with_rest(&self, rest: Route) -> Self {
        Self { route: Some(rest), shortest: false, ..*self }
    }

    /// As plain data.
    pub fn save(&self) -> SavedReport {
        let (words, dimensions) = self.route.as_ref().map_or((vec![], 2), |route| (route.to_words(), route.dimensions));
        let (status, reason) = (self.status.name().into(), self.reason.map(|reason| reason.name().into()));
        (status, words, reason, self.engine.name().into(), self.shortest, self.expanded, dimensions, VERSION)
    }

    /// The report that [`Self::save`] described, in this release or an earlier one.
    pub fn restore(saved: SavedReport) -> Result<Self> {
        let (status, words, reason, engine, shortest, expanded, dimensions, version) = saved;
        if version > VERSION {
            return Err(Error::invalid("this outcome was saved by a later version of gridleap"));
        }
        let route = (!words.is_empty()).then(|| Route::from_words(&words)).transpose()?;
        let route = route.map(|route| Route { dimensions: dimensions.clamp(2, 3), ..route });
        let read = |name: String| {
            PHRASES.iter().find(|old| old.0 == name).map_or_else(|| Reason::parse(&name), |old| Ok(old.1))
        };
        let (status, reason, engine) =
            (Status::parse(&status)?, reason.map(read).transpose()?, Engine::parse(&engine)?);
        Ok(Self { status, route, reason, engine, shortest, expanded })
    }
}
