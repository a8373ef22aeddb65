//! What edits mean to a paused search. Each is the first of these that holds.
//!
//! 1. *Unseen.* The search has not read the cells yet, and will read them as they are then.
//! 2. *Mended.* A search that steps in strict order expands the cells around again. Its costs stay lower bounds,
//!    so its path is a shortest one if that is still legal at the cost that the search found.
//! 3. *A doubt.* The edit bears only on paths that pass it, and those cost at least the straight way from the start to
//!    it and on to a goal. If the search finds a cheaper path, the edit did not matter.

use super::detour::least_detour;
use crate::grid::{Change, Part};
use crate::memory::{TryGrow, collected, copied};
use crate::movement::{Cost, rounding};
use crate::planner::goals;
use crate::planner::job::Stage;
use crate::planner::run::{Ending, Run};
use crate::planner::{Call, Job};
use crate::query::GoalList;
use crate::scene::UnitScene;
use crate::search::{Goals, Nodes, cost_in};
use crate::step::StepRules;
use crate::{Algorithm, Bounds, Path, Point, Reason, Result, path};

/// A larger edit is not looked at cell by cell.
const MOST_CELLS: u64 = 4096;
/// The most edits that a path is checked against once it is polished.
const MOST_LATE_EDITS: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Doubts {
    pub has_seen_edits: bool,
    pub are_mended: bool,
    /// How many positions mending has queued again.
    pub requeued: u64,
    /// The least that a path can cost on which a doubtful edit bears.
    least_cost: Option<Cost>,
    /// Holds the positions that the run leads to, unless a function tells them.
    aim: Option<Bounds>,
    /// If the regions ruled out any goal: why none is left, if so, and what is sought instead.
    verdict: Option<(Option<Reason>, Vec<Point>)>,
    /// Whether there have been edits since that was checked.
    is_verdict_old: bool,
    ground: TerrainSummary,
    bargains: Vec<(Point, f64)>,
    portals: Vec<(Point, Point, f64)>,
    /// The positions near edits that were unseen while the path was polished, which may lead it to them.
    late: Vec<Bounds>,
}

/// What the choice of an engine and its estimate went by.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct TerrainSummary {
    cheapest: f64,
    /// The least cost but for the bargains.
    usual: f64,
    dearest: f64,
    is_irregular: bool,
}

impl TerrainSummary {
    fn of(unit: &UnitScene) -> Self {
        let (usual, dearest, is_irregular) = unit
            .map
            .map_or((1.0, 1.0, false), |map| (map.terrain.ground, map.terrain.dearest, map.irregular.is_some()));
        Self { cheapest: unit.cheapest, usual, dearest, is_irregular }
    }
}

/// The few cells that cost less than the ground.
fn bargains<'a>(unit: &UnitScene<'a>) -> &'a [(Point, f64)] {
    unit.map.map_or(&[], |map| map.terrain.bargains)
}

impl Doubts {
    /// None, for a run that has just been planned.
    pub fn new(job: &Job, call: &Call) -> Result<Self> {
        let (unit, goals) = (call.unit, &call.workspace.side.goals);
        let listed = if job.verdict.missed.is_some() { &goals.sought } else { &goals.asked };
        let aim = match &call.query.goals {
            GoalList::Set(set) if listed.is_empty() => set.bounds(),
            _ => Bounds::around(listed.iter().copied()),
        };
        let verdict = (goals.sought != goals.asked).then(|| copied(&goals.sought)).transpose()?;
        let (verdict, portals) =
            (verdict.map(|sought| (job.verdict.missed, sought)), collected(unit.links.portals.iter())?);
        Ok(Self {
            aim,
            verdict,
            ground: TerrainSummary::of(unit),
            bargains: copied(bargains(unit))?,
            portals,
            ..Self::default()
        })
    }

    /// Tells whether the job can go on.
    pub fn take_in(
        &mut self,
        job: &mut Job,
        call: &mut Call,
        edits: &mut dyn Iterator<Item = Change>,
        is_polishing: bool,
    ) -> Result<bool> {
        let (unit, query, ground) = (call.unit, call.query, TerrainSummary::of(call.unit));
        let Stage::Search(run) = &mut job.stage else { return Ok(false) };
        let is_ground_alike = match run.steps_from_the_start(unit) && run.task.follows_cost() {
            true => ground.cheapest >= self.ground.cheapest && ground.usual >= self.ground.usual,
            false => ground == self.ground,
        };
        let is_allowed_for = |bargain: &(Point, f64)| bargain.1 >= self.ground.usual || self.bargains.contains(bargain);
        if !is_ground_alike || !bargains(unit).iter().all(is_allowed_for) {
            return Ok(false);
        }
        for Change { part, area } in edits {
            match part {
                Part::Index if run.task.uses_landmarks => return Ok(false),
                Part::Index => continue,
                Part::Links if !unit.links.portals.iter().eq(self.portals.iter().copied()) => return Ok(false),
                _ => (self.has_seen_edits, self.is_verdict_old) = (true, true),
            }
            let near = if query.in_sight { unit.around_sight(area, query.within) } else { unit.around_steps(area) };
            for near in unit.geometry.pieces(near) {
                if self.absorb(run, call, near, is_polishing)? {
                    continue;
                }
                let mut cost = least_detour(unit, query, near, self.aim);
                // The fewest steps need not be the cheapest.
                cost *= Cost::from(query.algorithm != Algorithm::BreadthFirst);
                self.least_cost = Some(self.least_cost.map_or(cost, |least| least.min(cost)));
            }
        }
        Ok(!is_polishing || !self.outweigh(run, unit, query.nearest)?)
    }

    /// Whether an edit that bears on some positions is unseen, or has now been mended.
    fn absorb(&mut self, run: &mut Run, call: &mut Call, near: Bounds, is_polishing: bool) -> Result<bool> {
        let (unit, query) = (call.unit, call.query);
        // An index goes by the whole map.
        if unit.map.is_none() || near.count() > MOST_CELLS || unit.move_set.has_step_size() || run.task.uses_landmarks {
            return Ok(false);
        }
        let portals = &unit.links.portals;
        let entrances = || portals.ends_in(near).flat_map(|exit| portals.at(exit, true)).map(|(entrance, _)| entrance);
        let exits = portals.ends_in(near).flat_map(|entrance| portals.at(entrance, false)).map(|(exit, _)| exit);
        let areas = || [near].into_iter().chain(entrances().map(Bounds::at));
        // A search may yet begin at either end, where the plan says that the unit fits.
        let ends = self.aim.map(|aim| unit.around_sight(aim, query.within)).filter(|_| !run.steps_from_the_start(unit));
        let is_at_an_end = near.contains(query.start) || ends.is_some_and(|ends| ends.overlap(near).is_some());
        if !is_at_an_end
            && !areas().chain(exits.map(Bounds::at)).any(|area| run.may_have_read(unit, call.workspace, area))
        {
            self.late.try_extend((is_polishing && !self.late.contains(&near)).then_some(near))?;
            return Ok(self.late.len() <= MOST_LATE_EDITS);
        }
        let can_mend = run.can_be_mended(unit);
        if can_mend {
            let requeued = areas().flat_map(Bounds::cells).filter(|&at| run.expand_again(unit, call.workspace, at));
            self.requeued += requeued.count() as u64;
        }
        self.are_mended |= can_mend;
        Ok(can_mend)
    }

    /// Whether the run, as far as it has come, can no longer give the answer.
    pub fn are_grave(&mut self, job: &Job, call: &mut Call) -> Result<bool> {
        let Stage::Search(run) = &job.stage else { return Ok(false) };
        if !run.is_over {
            let floor = call.workspace.side.queue.floor();
            return Ok(run.task.is_exact && self.least_cost.is_some_and(|least| least < floor));
        }
        if let Some((missed, sought)) = self.verdict.as_ref().filter(|_| std::mem::take(&mut self.is_verdict_old)) {
            let workspace = &mut *call.workspace;
            let (rules, mut now) =
                (&mut StepRules::new(call.unit, &mut workspace.cache, run.task.start), Goals::default());
            let verdict = goals::choose(rules, call.query, &job.attempt, &mut now, &mut workspace.start_regions)?;
            if (verdict.missed, &now.sought) != (*missed, sought) {
                return Ok(true);
            }
        }
        self.outweigh(run, call.unit, call.query.nearest)
    }

    /// Whether a path that passes a doubtful edit could be as good as the answer of a run that is over.
    fn outweigh(&self, run: &Run, unit: &UnitScene, is_for_nearest: bool) -> Result<bool> {
        let Some(least) = self.least_cost else { return Ok(false) };
        Ok(match (run.ending(unit)?, run.goal_cost) {
            (Ending::Reached, Some(cost)) => least <= cost,
            _ if is_for_nearest => true,
            (Ending::Cut(Reason::Cost), _) => least <= run.policy.max_total.min(run.policy.max_cost),
            (ending, _) => ending != Ending::Cut(Reason::Expansions),
        })
    }

    /// Whether the path of a mended run is still legal, at the cost that the run found.
    pub fn confirm(&self, call: &mut Call, path: Option<&mut Path>) -> Result<bool> {
        let Some(path) = path.filter(|_| self.are_mended) else { return Ok(true) };
        let workspace = &mut *call.workspace;
        let (stores, builder) = (&workspace.side.stores, &mut workspace.tracer.builder);
        let found = stores.ids.find(path.last_position()).map_or(0, |end| cost_in(stores.paged.cost(end)));
        let rules = &mut StepRules::new(call.unit, &mut workspace.cache, Some(call.query.start));
        let legal = path::first_steps(rules, path, (usize::MAX, found.saturating_add(rounding(found))), builder)?;
        Ok(legal.steps() == path.steps())
    }

    /// Whether polishing may have led a path past an edit that was made meanwhile.
    pub fn bear_on(&self, unit: &UnitScene, path: &Path) -> bool {
        let legs = || path.waypoints().zip(path.waypoints().skip(1)).map(|(from, to)| Bounds::new(from, to));
        let is_passed = |near: Bounds| legs().any(|leg| leg.overlap(near).is_some());
        self.late.iter().any(|&near| unit.geometry.pieces(near).any(is_passed))
    }
}
