//! What steers the loop: the estimate, and the test for a goal.
//!
//! The common cases each have a guide of a few instructions, and a copy of the loop in which all
//! rarer options compile away. Every guide gives the same numbers as [`DynamicGuide`].

use super::{Estimator, Event, EventKind, GoalTest, Goals, IndexEstimate};
use crate::geometry::{Centres, Lattice};
use crate::movement::{Cost, FEW_PLANES, MAX_COST, Metric};
use crate::scene::HeuristicFn;
use crate::{Error, Point, Result};

pub(crate) trait Guide<State = Point> {
    /// Whether the policy is plain, there is at most one goal, and nothing is called back.
    const PLAIN: bool = true;

    fn estimate(&mut self, at: State) -> Cost;

    fn is_goal(&mut self, at: State) -> bool;

    fn is_observed(&self) -> bool {
        false
    }

    #[inline(always)]
    fn report(&mut self, _kind: EventKind, _at_and_parent: [State; 2], _cost: Cost) {}

    /// The error that a callback has given, if any.
    #[inline(always)]
    fn check(&mut self) -> Result<()> {
        Ok(())
    }
}

/// A state that has a position, which is all that goals and estimates look at.
pub(crate) trait Located: Copy {
    /// The state in which a search begins at a position.
    fn source(position: Point) -> Self;

    fn position(self) -> Point;
}

impl Located for Point {
    fn source(position: Point) -> Self {
        position
    }

    #[inline(always)]
    fn position(self) -> Point {
        self
    }
}

/// The guides for one goal and a simple metric.
pub(crate) trait PlainGuide: Guide + Sized {
    /// `None` if the metric is of another kind.
    fn new(goal: Point, metric: &Metric, lattice: Lattice) -> Option<Self>;
}

#[inline(always)]
fn apart(a: i32, b: i32) -> i64 {
    (i64::from(a) - i64::from(b)).abs()
}

/// No estimate and no goal.
pub(crate) struct NoGuide;

impl<State> Guide<State> for NoGuide {
    fn estimate(&mut self, _: State) -> Cost {
        0
    }

    fn is_goal(&mut self, _: State) -> bool {
        false
    }
}

/// Octile, Manhattan and their like, on squares or voxels.
pub(crate) struct OctileGuide<const DIMENSIONS: usize> {
    goal: Point,
    weights: [Cost; 3],
}

impl<const DIMENSIONS: usize> PlainGuide for OctileGuide<DIMENSIONS> {
    fn new(goal: Point, metric: &Metric, _: Lattice) -> Option<Self> {
        if let Metric::Sorted(weights) = *metric { Some(Self { goal, weights }) } else { None }
    }
}

impl<const DIMENSIONS: usize> Guide for OctileGuide<DIMENSIONS> {
    #[inline(always)]
    fn estimate(&mut self, at: Point) -> Cost {
        let (x, y) = (apart(at.x, self.goal.x), apart(at.y, self.goal.y));
        match DIMENSIONS {
            2 => self.weights[0] * x.max(y) + self.weights[1] * x.min(y),
            _ => Metric::sorted(self.weights, [x, y, apart(at.z, self.goal.z)]),
        }
    }

    #[inline(always)]
    fn is_goal(&mut self, at: Point) -> bool {
        (at.x ^ self.goal.x) | (at.y ^ self.goal.y) | if DIMENSIONS == 3 { at.z ^ self.goal.z } else { 0 } == 0
    }
}

/// Hexes, knights and other symmetric moves on a flat map.
pub(crate) struct PlanarGuide {
    goal: Point,
    centre: Point,
    centres: Centres,
    planes: [[Cost; 2]; FEW_PLANES],
}

impl PlainGuide for PlanarGuide {
    fn new(goal: Point, metric: &Metric, lattice: Lattice) -> Option<Self> {
        let Metric::Flat(planes) = *metric else { return None };
        Some(Self { goal, centre: lattice.centre(goal), centres: lattice.formula(), planes })
    }
}

impl Guide for PlanarGuide {
    #[inline(always)]
    fn estimate(&mut self, at: Point) -> Cost {
        let at = self.centres.of(at);
        Metric::flat(&self.planes, apart(at.x, self.centre.x), apart(at.y, self.centre.y))
    }

    #[inline(always)]
    fn is_goal(&mut self, at: Point) -> bool {
        (at.x ^ self.goal.x) | (at.y ^ self.goal.y) == 0
    }
}

/// A plain guide whose estimate is sharpened by an index.
pub(crate) struct LandmarkGuide<'a, G>(pub G, pub IndexEstimate<'a>);

impl<G: Guide> Guide for LandmarkGuide<'_, G> {
    #[inline(always)]
    fn estimate(&mut self, at: Point) -> Cost {
        self.0.estimate(at).max(self.1.estimate(at))
    }

    #[inline(always)]
    fn is_goal(&mut self, at: Point) -> bool {
        self.0.is_goal(at)
    }
}

/// Any goals and estimate, with an observer or a heuristic function if there is one.
pub(crate) struct DynamicGuide<'a> {
    pub goals: &'a Goals,
    /// For goals that are not [plain](Goals::are_plain).
    pub goal_test: Option<GoalTest<'a>>,
    pub estimator: &'a Estimator,
    pub landmarks: Option<IndexEstimate<'a>>,
    /// A further lower bound on the cost that remains.
    pub lower_bound: Option<&'a dyn Fn(Point) -> Cost>,
    pub observer: Option<&'a mut dyn FnMut(Event)>,
    pub heuristic: Option<&'a HeuristicFn<'a>>,
    /// Searched cost per reported cost.
    pub scale: f64,
    pub failure: Option<Error>,
}

impl DynamicGuide<'_> {
    fn ask(&mut self, heuristic: &HeuristicFn, at: Point) -> Cost {
        let geometry = &self.goals.geometry;
        let (cell, mut least) = (geometry.cell(at), MAX_COST);
        for &goal in self.goals.aims() {
            if self.failure.is_some() {
                return 0;
            }
            match heuristic(cell, geometry.cell(goal)) {
                Ok(cost) if cost.is_nan() => {
                    self.failure = Some(Error::invalid(format!("the heuristic gave NaN for {cell}")))
                }
                Ok(cost) => least = least.min((cost * self.scale) as Cost),
                Err(error) => self.failure = Some(error),
            }
        }
        least.max(0)
    }

    fn tell(&mut self, kind: EventKind, [at, parent]: [Point; 2], cost: Cost) {
        let (geometry, estimate) = (&self.goals.geometry, self.estimate(at));
        let parent = (parent != at).then(|| geometry.cell(parent));
        let event =
            Event { kind, at: geometry.cell(at), parent, g: cost as f64 / self.scale, h: estimate as f64 / self.scale };
        if let Some(observer) = &mut self.observer {
            observer(event);
        }
    }
}

impl<State: Located> Guide<State> for DynamicGuide<'_> {
    const PLAIN: bool = false;

    #[inline]
    fn estimate(&mut self, at: State) -> Cost {
        let at = at.position();
        match (self.heuristic, self.lower_bound) {
            (_, Some(lower_bound)) => self.estimator.estimate(at).max(lower_bound(at)),
            (None, None) => {
                self.estimator.estimate(at).max(self.landmarks.as_ref().map_or(0, |landmarks| landmarks.estimate(at)))
            }
            (Some(heuristic), None) => self.ask(heuristic, at),
        }
    }

    #[inline]
    fn is_goal(&mut self, at: State) -> bool {
        let Some(test) = &mut self.goal_test else { return self.goals.is_goal(at.position()) };
        let is_goal = test.is_goal(at.position());
        self.failure = self.failure.take().or(test.check().err());
        is_goal
    }

    #[inline]
    fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    #[inline]
    fn report(&mut self, kind: EventKind, at_and_parent: [State; 2], cost: Cost) {
        if self.observer.is_some() {
            self.tell(kind, at_and_parent.map(State::position), cost);
        }
    }

    #[inline]
    fn check(&mut self) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }
}
