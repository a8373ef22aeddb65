//! The selector: checks a query against the rules in force, and decides how to run it.

use super::goals::{self, Verdict};
use super::{Scratch, jump};
use crate::map::Jumps;
use crate::moves::jump_points::JumpRule;
use crate::moves::{Cost, MAX_COST, Metric};
use crate::scene::{View, Walker};
use crate::search::{Order, Policy};
use crate::{Algorithm, Error, Heuristic, Point, Query, Reason, Result, Spread, limits};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Method {
    /// Jumping by a map's tables.
    Jump(JumpRule),
    /// Jumping by reading a world's cells.
    Scan(JumpRule),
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
    /// Whether steps are followed against their direction, for a field.
    pub backward: bool,
    /// Whether moves may be skipped that another order of moves makes redundant.
    pub prune: bool,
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

/// With more cells than this that end the search, `auto` steps instead of jumping.
const MOST_JUMP_GOALS: usize = 2048;

impl Plan {
    pub fn for_query(view: View, query: &Query, scratch: &mut Scratch) -> Result<Planned> {
        let Scratch { chart, target, sources, goal_cells, start_regions, .. } = scratch;
        let mut walker = Walker::new(view, query.unit_size, chart)?;
        let (rules, algorithm) = (walker.rules, query.algorithm);
        check_combination(&walker, query)?;
        let jump_rule = jump_rule(&walker, query);
        if let (Algorithm::JumpPoint, Err(obstacle)) = (algorithm, &jump_rule) {
            return Err(Error::conflict(algorithm, obstacle));
        }
        let max_cost = max_cost(&walker, query.max_cost)?;
        let start = walker.geometry.position("the start", query.start)?;
        sources.clear();
        sources.push(start);
        let Verdict { missed, certain } = goals::choose(&mut walker, query, target, start_regions)?;
        if let Some(reason) = missed.filter(|_| !query.nearest) {
            return Ok(Planned::Unreachable(reason));
        }

        let informed = !matches!(algorithm, Algorithm::Dijkstra | Algorithm::BreadthFirst | Algorithm::DepthFirst);
        let any_angle = algorithm == Algorithm::ThetaStar;
        let heuristic =
            if any_angle && query.heuristic == Heuristic::Auto { Heuristic::Euclidean } else { query.heuristic };
        let named = Metric::named(heuristic, rules);
        let exact = view.heuristic.is_none()
            && !any_angle
            && named.as_ref().is_none_or(|metric| metric.never_overestimates(rules));
        let metric = if informed {
            named.as_ref().unwrap_or_else(|| rules.metric(walker.geometry.wraps()))
        } else {
            &Metric::ZERO
        };
        target.aim(metric, view.cheapest(), rules, walker.links);

        let limited = query.max_cost.is_some() || query.max_steps.is_some() || query.max_expansions.is_some();
        let track_closest = query.nearest && (limited || !certain);
        let method = match (algorithm, jump_rule, view.map()) {
            (Algorithm::JumpPoint, _, _) if query.nearest && !certain => {
                return Err(Error::conflict(
                    algorithm,
                    "the nearest approach in a world, past one-way links or in an exhaustive search",
                ));
            }
            (Algorithm::JumpPoint, Ok(rule), None) => Method::Scan(rule),
            (Algorithm::JumpPoint, Ok(rule), Some(_)) => Method::Jump(rule),
            (Algorithm::Auto, Ok(rule), Some(map)) if !track_closest && Jumps::suit(&map.layout.frame) => {
                Method::Jump(rule)
            }
            _ if any_angle || query.max_steps.is_some() => Method::General,
            // Only the general engine refuses the costs that these meet on their way.
            (Algorithm::BreadthFirst | Algorithm::DepthFirst, ..)
                if view.map().is_none() || view.step_rule.is_some() =>
            {
                Method::General
            }
            _ => stepping(&mut walker, Some(start)),
        };
        if let Method::Jump(_) = method {
            jump::list_goal_cells(target, goal_cells);
        }
        let method = match method {
            Method::Jump(_) if algorithm == Algorithm::Auto && goal_cells.len() > MOST_JUMP_GOALS => Method::Grid,
            method => method,
        };
        let order = match algorithm {
            Algorithm::BreadthFirst => Order::FirstIn,
            Algorithm::DepthFirst => Order::LastIn,
            _ if exact => buckets(&walker, if matches!(method, Method::Jump(_) | Method::Scan(_)) { 2 } else { -3 }),
            _ => Order::Sorted,
        };
        // A built-in heuristic that overestimates is chosen for speed, which reopening would undo.
        let reopen =
            exact || matches!(method, Method::Jump(_) | Method::Scan(_)) || view.heuristic.is_some() && !any_angle;
        let trust_estimate = exact && !track_closest;
        let max_expansions = max_expansions(&view, query.max_expansions);
        walker.check()?;
        Ok(Planned::Search(Self {
            method,
            policy: Policy { order, reopen, max_cost, trust_estimate, max_expansions, track_closest },
            size: walker.size,
            start: Some(query.start),
            backward: false,
            prune: algorithm == Algorithm::Auto && exact && can_prune(&walker),
            any_angle,
            smooth: query.smooth,
            max_steps: query.max_steps,
            shortest: exact && matches!(order, Order::Buckets { .. }),
            certain,
            missed,
        }))
    }

    pub fn for_spread(view: View, spread: &Spread, scratch: &mut Scratch) -> Result<Self> {
        let Scratch { chart, target, sources, .. } = scratch;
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
        let method =
            if spread.backward && !can_prune(&walker) { Method::General } else { stepping(&mut walker, start) };
        // No step is shorter than a bucket, so no node is expanded twice.
        let (order, max_expansions) = (buckets(&walker, 0), max_expansions(&view, spread.max_expansions));
        walker.check()?;
        Ok(Self {
            method,
            policy: Policy {
                order,
                reopen: true,
                max_cost,
                trust_estimate: true,
                max_expansions,
                track_closest: false,
            },
            size: walker.size,
            start,
            backward: spread.backward,
            prune: can_prune(&walker),
            any_angle: false,
            smooth: false,
            max_steps: None,
            shortest: true,
            certain: false,
            missed: None,
        })
    }
}

fn check_combination(walker: &Walker, query: &Query) -> Result<()> {
    use Algorithm::{BreadthFirst, DepthFirst, Dijkstra, ThetaStar};
    let (view, algorithm) = (&walker.view, query.algorithm);
    let (named, custom) = (query.heuristic != Heuristic::Auto, view.heuristic.is_some());
    let unweighted = matches!(algorithm, BreadthFirst | DepthFirst);
    if named && custom {
        return Err(Error::conflict("a named heuristic", "a heuristic function"));
    }
    let obstacles = [
        (unweighted || algorithm == Dijkstra, named || custom, "a heuristic"),
        (unweighted, view.map().is_some_and(|map| !map.terrain.is_plain()), "terrain costs"),
        (unweighted, query.max_cost.is_some(), "a limit on cost"),
        (matches!(algorithm, DepthFirst | ThetaStar), query.max_steps.is_some(), "a limit on steps"),
    ];
    if let Some((.., obstacle)) = obstacles.into_iter().find(|&(applies, present, _)| applies && present) {
        return Err(Error::conflict(algorithm, obstacle));
    }
    if algorithm == ThetaStar {
        walker.allow_any_angle("Theta*")?;
    }
    if query.smooth {
        walker.allow_any_angle("smoothing")?;
    }
    Ok(())
}

/// How to jump, or what stands in the way.
fn jump_rule<'a>(walker: &Walker<'a>, query: &Query) -> Result<JumpRule, &'a str> {
    let (view, rules) = (&walker.view, walker.rules);
    match JumpRule::of(rules) {
        None if rules.has_step_size() => Err("a step size"),
        None if rules.dimensions == 3 => Err("a voxel map"),
        None if rules.neighbour_units().is_none() => Err(rules.movement.name()),
        None => Err("step costs whose diagonal is not from one to two straight steps"),
        _ if view.map().map_or(view.cheapest() != 1.0, |map| !map.terrain.is_plain()) => Err("terrain costs"),
        _ if view.step_rule.is_some() => Err("a step rule"),
        _ if view.is_unbounded() => Err("a world without bounds"),
        _ if query.max_steps.is_some() => Err("a limit on steps"),
        Some(rule) => Ok(rule),
    }
}

/// The fastest engine that goes from cell to cell.
fn stepping(walker: &mut Walker, start: Option<Point>) -> Method {
    let tabled = !walker.rules.stencils().is_empty() && (walker.view.map().is_some() || walker.size == 1);
    // Custom moves may need to pass back through a blocked start, which the map's bits forbid.
    let usable = tabled && (walker.rules.is_standard() || start.is_some_and(|start| walker.fits(start).is_some()));
    if usable { Method::Grid } else { Method::General }
}

/// Whether orders of moves that the tables call equal really are.
fn can_prune(walker: &Walker) -> bool {
    walker.rules.is_standard() && walker.view.step_rule.is_none()
}

/// Buckets about `2^log_steps` of the cheapest steps wide.
fn buckets(walker: &Walker, log_steps: i32) -> Order {
    let cheapest_step = (f64::from(1 << 24) * walker.view.cheapest()) as u64;
    Order::Buckets { shift: cheapest_step.ilog2().saturating_add_signed(log_steps) }
}

fn max_cost(walker: &Walker, limit: Option<f64>) -> Result<Cost> {
    let Some(limit) = limit else { return Ok(MAX_COST) };
    limits::check("the limit on cost", limit, 0.0..=f64::INFINITY)?;
    // A limit of exactly enough must survive the rounding of each step.
    let rounding = 1.0 / (f64::from(1 << 24) * walker.view.cheapest().min(1.0));
    Ok(walker.rules.units(limit * (1.0 + rounding + 1e-7)).min(MAX_COST))
}

fn max_expansions(view: &View, limit: Option<u64>) -> u64 {
    limit.unwrap_or(if view.is_unbounded() { limits::DEFAULT_WORLD_EXPANSIONS } else { u64::MAX })
}
