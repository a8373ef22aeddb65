use crate::profile::Overlay;
use crate::step::StateRules;
use crate::unit_settings::unit_settings;
use crate::{CellSet, ExtraCosts, Footprint, Heuristic, Point};
use std::fmt;
use std::sync::Arc;

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Algorithm {
    /// The fastest engine that finds a shortest path under the rules in force.
    #[default]
    Auto,
    /// A*, cell by cell.
    AStar,
    /// Dijkstra's algorithm: A* with no estimate.
    Dijkstra,
    /// Breadth-first search, for a path of the fewest steps. It cannot weigh terrain.
    BreadthFirst,
    /// Depth-first search, for any path at all. It cannot weigh terrain.
    DepthFirst,
    /// Jump Point Search, on squares with 4-way or 8-way moves and no terrain.
    JumpPoint,
    /// Theta*, for a path of straight lines at any angle, close to the shortest such path.
    ThetaStar,
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "the automatic algorithm",
            Self::AStar => "A*",
            Self::Dijkstra => "Dijkstra's algorithm",
            Self::BreadthFirst => "breadth-first search (BFS)",
            Self::DepthFirst => "depth-first search (DFS)",
            Self::JumpPoint => "Jump Point Search (JPS)",
            Self::ThetaStar => "Theta*",
        })
    }
}

/// A request for a path. Settings chain, and are checked when the search starts.
///
/// ```
/// use gridleap::{Finder, Map, Query, Status};
/// let map = Map::from_text("...#.\n...#.")?;
/// let query = Query::new((0, 0), (4, 0)).nearest(true).max_cost(10.0);
/// let outcome = Finder::new().find(&map, &query)?;
/// assert_eq!((outcome.status, outcome.cost()), (Status::Nearest, Some(2.0)));
///
/// let turning = Query::new((0, 0), (0, 1)).turn_cost(0.5).facing((1, 0));
/// assert_eq!(Finder::new().find(&map, &turning)?.cost(), Some(2.0));
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Query {
    pub(crate) start: Point,
    pub(crate) goals: GoalList,
    pub(crate) algorithm: Algorithm,
    pub(crate) heuristic: Heuristic,
    pub(crate) nearest: bool,
    pub(crate) within: f64,
    pub(crate) footprint: Footprint,
    pub(crate) in_sight: bool,
    pub(crate) overlay: Overlay,
    pub(crate) states: StateRules,
    pub(crate) smooth: bool,
    pub(crate) exhaustive: bool,
    pub(crate) max_expansions: Option<u64>,
    pub(crate) max_cost: Option<f64>,
    pub(crate) max_steps: Option<u32>,
}

/// One goal needs no allocation.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum GoalList {
    One(Point),
    Several(Arc<[Point]>),
    Set(CellSet),
    OfScene,
}

impl Query {
    /// A shortest path from one cell to another.
    #[inline]
    pub fn new(start: impl Into<Point>, goal: impl Into<Point>) -> Self {
        Self {
            start: start.into(),
            goals: GoalList::One(goal.into()),
            algorithm: Algorithm::Auto,
            heuristic: Heuristic::Auto,
            nearest: false,
            within: 0.0,
            footprint: Footprint::square(1),
            in_sight: false,
            overlay: Overlay::default(),
            states: StateRules::default(),
            smooth: false,
            exhaustive: false,
            max_expansions: None,
            max_cost: None,
            max_steps: None,
        }
    }

    /// A shortest path to whichever of several goals is cheapest to reach.
    pub fn to_any(start: impl Into<Point>, goals: impl IntoIterator<Item: Into<Point>>) -> Self {
        Self { goals: GoalList::Several(goals.into_iter().map(Into::into).collect()), ..Self::new(start, Point::ZERO) }
    }

    /// The same for goals in a set. Where one is near, the time does not depend on how many there are.
    pub fn to_set(start: impl Into<Point>, goals: &CellSet) -> Self {
        Self { goals: GoalList::Set(goals.clone()), ..Self::new(start, Point::ZERO) }
    }

    /// The same for the goals that the function given to [`Scene::goal`](crate::Scene::goal) tells.
    pub fn to_scene_goal(start: impl Into<Point>) -> Self {
        Self { goals: GoalList::OfScene, ..Self::new(start, Point::ZERO) }
    }

    /// Where the path begins.
    pub fn start(&self) -> Point {
        self.start
    }

    /// Where it may end, unless a set or a function tells that.
    pub fn goals(&self) -> &[Point] {
        match &self.goals {
            GoalList::One(goal) => std::slice::from_ref(goal),
            GoalList::Several(goals) => goals,
            GoalList::Set(_) | GoalList::OfScene => &[],
        }
    }

    /// Runs this algorithm. If it cannot honour the rules in force, that is an error.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Estimates with this heuristic.
    pub fn heuristic(self, heuristic: Heuristic) -> Self {
        Self { heuristic, ..self }
    }

    /// If no goal can be reached, goes to the reachable cell closest to one in a straight line;
    /// among equals, to the cheapest.
    pub fn nearest(self, nearest: bool) -> Self {
        Self { nearest, ..self }
    }

    /// Stops at any cell within this straight-line distance of a goal, which may be a wall.
    /// The distance between neighbouring hexes is 1, and a large unit measures it from the nearest cell
    /// of its body.
    pub fn within(self, distance: f64) -> Self {
        Self { within: distance, ..self }
    }

    unit_settings!();

    /// Straightens the path into lines at any angle, wherever that is legal and no dearer.
    /// A line costs its length times the dearest cell that it enters.
    pub fn smooth(self, smooth: bool) -> Self {
        Self { smooth, ..self }
    }

    /// Searches as a textbook does, for an observer to watch: a goal that is known to be cut off is
    /// searched for all the same, stepping tries every neighbour rather than one order of moves, and
    /// nodes are closed strictly in order of F.
    pub fn exhaustive(self, exhaustive: bool) -> Self {
        Self { exhaustive, ..self }
    }

    /// Gives up after expanding this many nodes.
    pub fn max_expansions(self, expansions: u64) -> Self {
        Self { max_expansions: Some(expansions), ..self }
    }

    /// Accepts no path that costs more than this.
    pub fn max_cost(self, cost: f64) -> Self {
        Self { max_cost: Some(cost), ..self }
    }

    /// Finds the cheapest path among those of at most this many steps.
    pub fn max_steps(self, steps: u32) -> Self {
        Self { max_steps: Some(steps), ..self }
    }
}
