//! How a query is to be run, decided once before it starts.

use super::goals::{self, Verdict};
use super::select::{aim, can_prune, method, stepping, suits_blocks, suits_index, worth_racing};
use super::{Lane, Names, Scratch, conflicts};
use crate::map::{Frame, Packing};
use crate::moves::jump_points::JumpRule;
use crate::moves::{Cost, LEAST_MOVE, MAX_COST, Metric};
use crate::scene::{Chart, View, Walker};
use crate::search::{Order, Policy, Target};
use crate::space::Atlas;
use crate::{Algorithm, Error, Point, Query, Reason, Result, Spread, limits};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    /// Jumping by a map's tables.
    Jump(JumpRule),
    /// Jumping by reading a world's cells.
    Scan(JumpRule),
    /// No search, but a look at the hub labels.
    Lookup,
    /// Settling blocks of cells with vector instructions.
    Blocks,
    Grid,
    General,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub method: Method,
    pub policy: Policy,
    pub size: i32,
    /// The cell that counts as open.
    pub start: Option<Point>,
    /// Whether steps are followed against their direction, from the goals.
    pub backward: bool,
    /// Whether moves may be skipped that another order of moves makes redundant.
    pub prune: bool,
    /// Whether the map's landmarks sharpen the estimate.
    pub landmarks: bool,
    /// Whether a search from the goal takes turns with the one from the start.
    pub race: bool,
    pub any_angle: bool,
    pub smooth: bool,
    pub max_steps: Option<u32>,
    pub shortest: bool,
    /// Whether the regions show that the search will reach a goal.
    pub certain: bool,
    /// Why the goals asked for are known to be out of reach, when the search is for the nearest.
    pub missed: Option<Reason>,
}

pub(crate) enum Planned {
    Search(Plan),
    Unreachable(Reason),
}

impl Plan {
    /// An exact search that takes every step, with no limits.
    fn basic(walker: &Walker, method: Method, start: Option<Point>) -> Self {
        // Narrower buckets are mostly empty; in wider ones, nodes are expanded again and again.
        let width = match method {
            Method::Blocks => 1.0,
            Method::Jump(_) | Method::Scan(_) => 0.5,
            _ => 0.25,
        };
        let policy = Policy::exact(buckets(walker, width));
        let (size, max_steps, missed) = (walker.size, None, None);
        let [backward, prune, landmarks, race, any_angle, smooth, certain] = [false; _];
        Self {
            method,
            policy,
            size,
            start,
            backward,
            prune,
            landmarks,
            race,
            any_angle,
            smooth,
            max_steps,
            shortest: true,
            certain,
            missed,
        }
    }

    /// With `partial`, a search for the nearest that meets a limit tells how far it came.
    pub fn for_query(view: View, query: &Query, partial: bool, scratch: &mut Scratch) -> Result<Planned> {
        let Scratch { chart, lane, start_regions, .. } = scratch;
        let Lane { target, sources, goal_cells, .. } = &mut **lane;
        let (mut walker, algorithm) = (Walker::new(view, query.unit_size, chart)?, query.algorithm);
        conflicts::check(&walker, query)?;
        let max_cost = max_cost(&walker, query.max_cost)?;
        sources.clear();
        sources.push(walker.geometry.position("the start", query.start)?);
        let Verdict { missed, certain } = goals::choose(&mut walker, query, target, start_regions)?;
        if let Some(reason) = missed.filter(|_| !query.nearest) {
            return Ok(Planned::Unreachable(reason));
        }
        if algorithm == Algorithm::JumpPoint && query.nearest && !certain {
            let obstacle = "the nearest approach in a world, past one-way links or in an exhaustive search";
            return Err(Error::conflict(algorithm, obstacle));
        }

        let limited = query.max_cost.is_some() || query.max_steps.is_some() || query.max_expansions.is_some();
        let indexed = view.map().filter(|map| map.is_prepared() && suits_index(&mut walker, query, target));
        if indexed.is_some_and(|map| map.labels().is_some()) && certain && !limited {
            let plan = Self::basic(&walker, Method::Lookup, Some(query.start));
            return Ok(Planned::Search(Self { smooth: query.smooth, certain, missed, ..plan }));
        }

        let exact = aim(&walker, query, target);
        let track_closest = query.nearest && (limited && partial || !certain);
        let method = method(&mut walker, query, target, exact, track_closest, goal_cells);
        let mut plan = Self::basic(&walker, method, Some(query.start));
        plan.landmarks = indexed.is_some_and(|map| map.landmarks().is_some());
        plan.any_angle = algorithm == Algorithm::ThetaStar;
        plan.policy.order = match algorithm {
            Algorithm::BreadthFirst => Order::FirstIn,
            Algorithm::DepthFirst => Order::LastIn,
            _ if exact => plan.policy.order,
            _ => Order::Sorted,
        };
        plan.shortest = matches!(plan.policy.order, Order::Buckets { .. });
        plan.prune = plan.shortest && !query.exhaustive && can_prune(&walker);
        let is_free = algorithm == Algorithm::Auto && plan.prune && !track_closest && !view.is_unbounded();
        let takes_runs = is_free && method == Method::Grid;
        if takes_runs {
            // Among voxels, a little further ahead is a great many more cells.
            plan.policy.lead = steps(&walker, if walker.rules.dimensions == 3 { 1.0 } else { 4.0 });
            if view.map().is_none_or(|map| map.terrain.is_plain()) {
                plan.policy.patience = (target.estimate(sources[0]) / steps(&walker, 1.0)) as u64;
            }
        }
        // With landmarks, neither end is much harder than the other.
        let may_race = takes_runs || method == Method::Blocks && !plan.landmarks;
        plan.race = may_race && !limited && worth_racing(&mut walker, query, target);
        plan.policy = Policy {
            // A built-in heuristic that overestimates is chosen for speed, which reopening would undo.
            reopen: exact
                || matches!(method, Method::Jump(_) | Method::Scan(_))
                || view.heuristic.is_some() && !plan.any_angle,
            trust_estimate: exact && !track_closest,
            max_expansions: max_expansions(&view, query.max_expansions),
            max_cost,
            track_closest,
            ..plan.policy
        };
        walker.check()?;
        Ok(Planned::Search(Self { smooth: query.smooth, max_steps: query.max_steps, certain, missed, ..plan }))
    }

    pub fn for_spread(view: View, spread: &Spread, scratch: &mut Scratch) -> Result<Self> {
        let (chart, Lane { target, sources, goal_cells, .. }) = (&mut scratch.chart, &mut *scratch.lane);
        let mut walker = Walker::new(view, spread.unit_size, chart)?;
        if spread.backward && walker.rules.has_step_size() {
            return Err(Error::conflict("a field", "a step size, since each start has a lattice of its own"));
        }
        if spread.cells.is_empty() {
            return Err(Error::invalid("the list of goals is empty"));
        }
        let max_cost = max_cost(&walker, spread.max_cost)?;
        sources.clear();
        for &cell in &spread.cells {
            let position = walker.geometry.position(if spread.backward { "the goal" } else { "the start" }, cell)?;
            sources.extend((!spread.backward || walker.fits(cell).is_some()).then_some(position));
        }
        target.reset(*walker.geometry);
        target.aim(&Metric::ZERO, 1.0, walker.rules, walker.links);
        let start = (!spread.backward).then(|| spread.cells[0]);
        let limited = spread.max_cost.is_some() || spread.max_expansions.is_some();
        let method = match spread.backward && !can_prune(&walker) {
            true => Method::General,
            false if !limited && suits_blocks(&mut walker, start) => Method::Blocks,
            false => stepping(&mut walker, start),
        };
        goal_cells.clear();
        let plan = Self::basic(&walker, method, start);
        let policy = Policy {
            // With no estimate, a step always leaves a bucket this wide.
            order: buckets(&walker, 1.0),
            // Cells that are passed on a run do not count as expansions, so it would outrun a limit.
            lead: if spread.max_expansions.is_some() || view.is_unbounded() { 0 } else { steps(&walker, 32.0) },
            max_expansions: max_expansions(&view, spread.max_expansions),
            max_cost,
            ..plan.policy
        };
        walker.check()?;
        Ok(Self { policy, backward: spread.backward, prune: can_prune(&walker), ..plan })
    }

    /// The map's frame, if a stepping search can number its nodes by it.
    pub(super) fn frame<'a>(&self, view: &View<'a>) -> Option<&'a Frame> {
        view.map().filter(|_| view.rules().subdivisions == 1 && self.max_steps.is_none()).map(|map| &map.layout.frame)
    }

    /// How the search numbered its nodes.
    pub fn names<'a>(&self, view: &View<'a>, atlas: &'a Atlas) -> Names<'a> {
        match (self.method, self.frame(view)) {
            (Method::Jump(_), Some(frame)) => Names::Packed(Packing::new(frame)),
            (_, Some(frame)) => Names::Frame(frame),
            _ => Names::Atlas(atlas),
        }
    }

    #[inline]
    pub(super) fn walker<'a>(&self, view: View<'a>, chart: &'a mut Chart, target: &'a Target) -> Walker<'a> {
        let mut walker = Walker::resume(view, self.size, chart);
        walker.start = self.start;
        if walker.rules.stride > 1 {
            walker.goals = &target.goals;
        }
        walker
    }
}

/// Roughly the cost of this many of the cheapest steps.
fn steps(walker: &Walker, count: f64) -> Cost {
    (count * LEAST_MOVE * walker.view.cheapest()) as Cost
}

fn buckets(walker: &Walker, width_in_steps: f64) -> Order {
    Order::Buckets { shift: steps(walker, width_in_steps).ilog2() }
}

fn max_cost(walker: &Walker, limit: Option<f64>) -> Result<Cost> {
    let Some(limit) = limit else { return Ok(MAX_COST) };
    limits::check("the limit on cost", limit, 0.0..=f64::INFINITY)?;
    // A limit of exactly enough must survive the rounding of each step.
    let rounding = 1.0 / (LEAST_MOVE * walker.view.cheapest().min(1.0));
    Ok(walker.rules.units(limit * (1.0 + rounding + 1e-7)).min(MAX_COST))
}

fn max_expansions(view: &View, limit: Option<u64>) -> u64 {
    limit.unwrap_or(if view.is_unbounded() { limits::DEFAULT_WORLD_EXPANSIONS } else { u64::MAX })
}
