//! What a paused run needs when its map is edited.

use super::Run;
use crate::planner::Workspace;
use crate::scene::UnitScene;
use crate::search::{Entry, NO_ARRIVAL, Nodes, Order, UNSEEN};
use crate::step::StepRules;
use crate::{Bounds, Point};

impl Run {
    /// Whether it has one side, on which each node is a position with its cost in the paged store, and
    /// those costs serve only to find one path.
    pub fn steps_from_the_start(&self, unit: &UnitScene) -> bool {
        self.race.is_none()
            && !self.task.fewest_turns
            && self.engine.records_every_cell(&self.task)
            && !unit.move_set.has_step_size()
    }

    /// Whether the steps from some positions may have had a part in the search so far.
    pub fn may_have_read(&self, unit: &UnitScene, workspace: &mut Workspace, area: Bounds) -> bool {
        let is_racing = self.race.as_ref().is_some_and(|race| race.waiting.started || self.task.backward);
        // Backwards, a step is taken from where it lands.
        let area = if is_racing { area.widened(Point::splat(unit.move_set.reach, 3)) } else { area };
        let sides = [Some(&mut workspace.side), workspace.other_side.as_mut().filter(|_| is_racing)];
        sides.into_iter().flatten().any(|side| {
            unit.geometry.pieces(area).any(|area| self.engine.may_have_read(unit, &self.task, &mut side.stores, area))
        })
    }

    /// Before its first slice, gives a run that steps the order that it needs to be mended.
    pub fn keep_strict_order(&mut self, workspace: &mut Workspace) {
        if self.task.is_exact && self.race.is_none() && self.engine.records_every_cell(&self.task) {
            self.policy.order = Order::Sorted;
            workspace.side.queue.clear(Order::Sorted);
        }
    }

    /// Buckets cannot go back to the keys that they have passed.
    pub fn can_be_mended(&self, unit: &UnitScene) -> bool {
        let is_strict = self.task.is_exact && self.policy.order == Order::Sorted;
        is_strict && !self.is_over && self.steps_from_the_start(unit)
    }

    /// Queues a position again if it has been reached and the unit still fits there, and tells whether it did.
    pub fn expand_again(&self, unit: &UnitScene, Workspace { side, cache, .. }: &mut Workspace, at: Point) -> bool {
        let Some((node, cost)) = side.stores.ids.find(at).map(|node| (node, side.stores.paged.cost(node))) else {
            return false;
        };
        let is_due = cost != UNSEEN && StepRules::new(unit, cache, self.task.start).terrain(at).is_some();
        if is_due {
            side.queue.push(false, cost + side.estimator.estimate(at), Entry { cost, node, arrival: NO_ARRIVAL });
        }
        is_due
    }
}
