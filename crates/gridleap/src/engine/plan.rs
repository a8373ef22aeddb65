//! How a query is to be run, decided once before it starts.

use super::goals::{self, Verdict};
use super::select::{aim, can_prune, method, stepping, suits_blocks, suits_index, worth_racing};
use super::{Names, Scratch, SearchMemory, conflicts};
use crate::geometry::SparseNodeIds;
use crate::map::{PackedIds, PaddedIndex};
use crate::movement::jump_points::JumpRule;
use crate::movement::{Cost, LEAST_MOVE, MAX_COST, Metric};
use crate::scene::{StepRules, View, WorldCache};
use crate::search::{Order, Policy, Target};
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
    fn basic(rules: &StepRules, method: Method, start: Option<Point>) -> Self {
        // Narrower buckets are mostly empty; in wider ones, nodes are expanded again and again.
        let width = match method {
            Method::Blocks => 1.0,
            Method::Jump(_) | Method::Scan(_) => 0.5,
            _ => 0.25,
        };
        let policy = Policy::exact(buckets(rules, width));
        let (size, max_steps, missed) = (rules.size, None, None);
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
        let Scratch { cache, lane, start_regions, .. } = scratch;
        let SearchMemory { target, sources, goal_cells, .. } = &mut **lane;
        let (mut rules, algorithm) = (StepRules::new(view, query.unit_size, cache)?, query.algorithm);
        conflicts::check(&rules, query)?;
        let max_cost = max_cost(&rules, query.max_cost)?;
        sources.clear();
        sources.push(rules.geometry.position("the start", query.start)?);
        let Verdict { missed, certain } = goals::choose(&mut rules, query, target, start_regions)?;
        if let Some(reason) = missed.filter(|_| !query.nearest) {
            return Ok(Planned::Unreachable(reason));
        }
        if algorithm == Algorithm::JumpPoint && query.nearest && !certain {
            let obstacle = "the nearest approach in a world, past one-way links or in an exhaustive search";
            return Err(Error::conflict(algorithm, obstacle));
        }

        let limited = query.max_cost.is_some() || query.max_steps.is_some() || query.max_expansions.is_some();
        let indexed = view.map().filter(|map| map.is_prepared() && suits_index(&mut rules, query, target));
        if indexed.is_some_and(|map| map.labels().is_some()) && certain && !limited {
            let plan = Self::basic(&rules, Method::Lookup, Some(query.start));
            return Ok(Planned::Search(Self { smooth: query.smooth, certain, missed, ..plan }));
        }

        let exact = aim(&rules, query, target);
        let track_closest = query.nearest && (limited && partial || !certain);
        let method = method(&mut rules, query, target, exact, track_closest, goal_cells);
        let mut plan = Self::basic(&rules, method, Some(query.start));
        plan.landmarks = indexed.is_some_and(|map| map.landmarks().is_some());
        plan.any_angle = algorithm == Algorithm::ThetaStar;
        plan.policy.order = match algorithm {
            Algorithm::BreadthFirst => Order::FirstIn,
            Algorithm::DepthFirst => Order::LastIn,
            _ if exact => plan.policy.order,
            _ => Order::Sorted,
        };
        plan.shortest = matches!(plan.policy.order, Order::Buckets { .. });
        plan.prune = plan.shortest && !query.exhaustive && can_prune(&rules);
        let is_free = algorithm == Algorithm::Auto && plan.prune && !track_closest && !view.is_unbounded();
        let takes_runs = is_free && method == Method::Grid;
        if takes_runs {
            // Among voxels, a little further ahead is a great many more cells.
            plan.policy.run_ahead = steps(&rules, if rules.move_set.dimensions == 3 { 1.0 } else { 4.0 });
            if view.map().is_none_or(|map| map.terrain.is_plain()) {
                plan.policy.run_ahead_after = (target.estimate(sources[0]) / steps(&rules, 1.0)) as u64;
            }
        }
        // With landmarks, neither end is much harder than the other.
        let may_race = takes_runs || method == Method::Blocks && !plan.landmarks;
        plan.race = may_race && !limited && worth_racing(&mut rules, query, target);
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
        rules.check()?;
        Ok(Planned::Search(Self { smooth: query.smooth, max_steps: query.max_steps, certain, missed, ..plan }))
    }

    pub fn for_spread(view: View, spread: &Spread, scratch: &mut Scratch) -> Result<Self> {
        let (cache, SearchMemory { target, sources, goal_cells, .. }) = (&mut scratch.cache, &mut *scratch.lane);
        let mut rules = StepRules::new(view, spread.unit_size, cache)?;
        if spread.backward && rules.move_set.has_step_size() {
            return Err(Error::conflict("a field", "a step size, since each start has a lattice of its own"));
        }
        if spread.cells.is_empty() {
            return Err(Error::invalid("the list of goals is empty"));
        }
        let max_cost = max_cost(&rules, spread.max_cost)?;
        sources.clear();
        for &cell in &spread.cells {
            let position = rules.geometry.position(if spread.backward { "the goal" } else { "the start" }, cell)?;
            sources.extend((!spread.backward || rules.fits(cell).is_some()).then_some(position));
        }
        target.reset(*rules.geometry);
        target.aim(&Metric::ZERO, 1.0, rules.move_set, rules.links);
        let start = (!spread.backward).then(|| spread.cells[0]);
        let limited = spread.max_cost.is_some() || spread.max_expansions.is_some();
        let method = match spread.backward && !can_prune(&rules) {
            true => Method::General,
            false if !limited && suits_blocks(&mut rules, start) => Method::Blocks,
            false => stepping(&mut rules, start),
        };
        goal_cells.clear();
        let plan = Self::basic(&rules, method, start);
        let policy = Policy {
            // With no estimate, a step always leaves a bucket this wide.
            order: buckets(&rules, 1.0),
            // Cells that are passed on a run do not count as expansions, so it would outrun a limit.
            run_ahead: if spread.max_expansions.is_some() || view.is_unbounded() { 0 } else { steps(&rules, 32.0) },
            max_expansions: max_expansions(&view, spread.max_expansions),
            max_cost,
            ..plan.policy
        };
        rules.check()?;
        Ok(Self { policy, backward: spread.backward, prune: can_prune(&rules), ..plan })
    }

    /// The map's frame, if a stepping search can number its nodes by it.
    pub(super) fn padded<'a>(&self, view: &View<'a>) -> Option<&'a PaddedIndex> {
        view.map()
            .filter(|_| view.move_set().subdivisions == 1 && self.max_steps.is_none())
            .map(|map| &map.layout.padded)
    }

    /// How the search numbered its nodes.
    pub fn names<'a>(&self, view: &View<'a>, ids: &'a SparseNodeIds) -> Names<'a> {
        match (self.method, self.padded(view)) {
            (Method::Jump(_), Some(padded)) => Names::Packed(PackedIds::new(padded)),
            (_, Some(padded)) => Names::PaddedIndex(padded),
            _ => Names::SparseNodeIds(ids),
        }
    }

    #[inline]
    pub(super) fn rules<'a>(&self, view: View<'a>, cache: &'a mut WorldCache, target: &'a Target) -> StepRules<'a> {
        let mut rules = StepRules::resume(view, self.size, cache);
        rules.start = self.start;
        if rules.move_set.stride > 1 {
            rules.goals = &target.goals;
        }
        rules
    }
}

/// Roughly the cost of this many of the cheapest steps.
fn steps(rules: &StepRules, count: f64) -> Cost {
    (count * LEAST_MOVE * rules.view.cheapest()) as Cost
}

fn buckets(rules: &StepRules, width_in_steps: f64) -> Order {
    Order::Buckets { shift: steps(rules, width_in_steps).ilog2() }
}

fn max_cost(rules: &StepRules, limit: Option<f64>) -> Result<Cost> {
    let Some(limit) = limit else { return Ok(MAX_COST) };
    limits::check("the limit on cost", limit, 0.0..=f64::INFINITY)?;
    // A limit of exactly enough must survive the rounding of each step.
    let rounding = 1.0 / (LEAST_MOVE * rules.view.cheapest().min(1.0));
    Ok(rules.move_set.to_fixed(limit * (1.0 + rounding + 1e-7)).min(MAX_COST))
}

fn max_expansions(view: &View, limit: Option<u64>) -> u64 {
    limit.unwrap_or(if view.is_unbounded() { limits::DEFAULT_WORLD_EXPANSIONS } else { u64::MAX })
}
