//! A limit on steps. A state is then a position together with the steps taken to it.

use super::price;
use crate::engines::Task;
use crate::geometry::SparseNodeIds;
use crate::memory::{TryGrow, bytes_of};
use crate::movement::Cost;
use crate::search::{Entry, Estimator, Graph, Guide, Located, NO_ARRIVAL, Nodes, PagedStore, SearchLoop, UNSEEN};
use crate::step::StepRules;
use crate::{Point, Result};

#[derive(Clone, Copy)]
pub(super) struct Counted {
    position: Point,
    steps: u32,
}

impl Located for Counted {
    fn source(position: Point) -> Self {
        Self { position, steps: 0 }
    }

    fn position(self) -> Point {
        self.position
    }
}

/// The cost and the steps with which each position was last expanded.
#[derive(Debug, Default)]
pub(crate) struct StepCounts {
    ids: SparseNodeIds,
    latest: Vec<(Cost, u32)>,
}

impl StepCounts {
    pub(super) fn clear(&mut self, dimensions: usize) {
        self.ids.clear(dimensions, false);
        self.latest.clear();
    }

    /// Whether a state's position was already expanded at no more cost and in no more steps.
    fn dominates(&mut self, state: Counted, cost: Cost) -> bool {
        let latest = self.latest.get(self.ids.number(state.position, 0) as usize);
        latest.is_some_and(|&(latest_cost, latest_steps)| latest_cost <= cost && latest_steps <= state.steps)
    }

    fn record(&mut self, state: Counted, cost: Cost) -> Result<()> {
        let number = self.ids.number(state.position, 0);
        self.latest.try_resize(self.ids.len(), (UNSEEN, 0))?;
        self.latest[number as usize] = (cost, state.steps);
        self.ids.check_room()
    }

    pub fn memory(&self) -> usize {
        self.ids.memory() + bytes_of(&self.latest)
    }
}

pub(super) struct CountingGraph<'a, 'r> {
    pub rules: StepRules<'r>,
    pub task: &'a Task,
    pub most: u32,
    /// The steps are each node's tag.
    pub ids: &'a mut SparseNodeIds,
    pub counts: &'a mut StepCounts,
    pub estimator: &'a Estimator,
}

impl Graph for CountingGraph<'_, '_> {
    type State = Counted;
    type Store = PagedStore;

    fn node(&mut self, state: Counted) -> u32 {
        self.ids.number(state.position, state.steps as i32)
    }

    fn state(&self, node: u32) -> Counted {
        Counted { position: self.ids.point(node), steps: self.ids.tag(node) as u32 }
    }

    fn expand<G: Guide<Counted>>(
        &mut self,
        entry: Entry,
        at: Counted,
        search: &mut SearchLoop<PagedStore, G>,
    ) -> Result<()> {
        let Self { rules, task, most, ids, counts, estimator } = self;
        if counts.dominates(at, entry.cost) {
            return Ok(());
        }
        let must_arrive = !task.needs_every_cell && !rules.unit.links.has_portals();
        if must_arrive && estimator.fewest_steps(at.position, rules.move_set.longest()) > i64::from(*most - at.steps) {
            search.progress.cut_by_steps = true;
            return Ok(());
        }
        // Where the path need not be the cheapest, fewer steps alone make a state better.
        counts.record(at, if task.is_exact { entry.cost } else { 0 })?;
        rules.candidates_from(at.position, |rules, candidate| {
            let next = Counted { position: candidate.to, steps: at.steps.saturating_add(1) };
            let node = ids.number(next.position, next.steps as i32);
            if entry.cost < search.store.cost(node)
                && let Some(cost) = price(rules, task, candidate).map(|cost| entry.cost + cost)
                && !counts.dominates(next, cost)
            {
                match at.steps == *most {
                    true => search.progress.cut_by_steps = true,
                    false => search.offer_rarely(node, next, cost, (entry.node, at), NO_ARRIVAL),
                }
            }
        });
        rules.check().and(ids.check_room())
    }
}
