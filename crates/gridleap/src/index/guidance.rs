//! What an index says of the way to one goal on the map as it is now: a whole path, or an estimate for a search.

use super::labels::{HubLabels, LabelEstimate, Lookup};
use super::shortcuts::{Onward, Shortcuts};
use super::{Distances, Drift, Index};
use crate::grid::Version;
use crate::memory::bytes_of;
use crate::movement::{Cost, rounding};
use crate::path::PathBuilder;
use crate::profile::UnitMap;
use crate::scene::UnitScene;
use crate::search::{IndexEstimate, SideLandmarks};
use crate::step::StepRules;
use crate::{Point, Result};

/// A finder's memory for that.
#[derive(Debug, Default)]
pub(crate) struct Guidance {
    /// The snapshot, the map and the goal that the rest is right for, so that the slices of a search share it.
    aimed_at: Option<(u64, Version, Point)>,
    /// By gate.
    onward: Vec<Onward>,
    lookup: Lookup,
    consulted: SideLandmarks,
}

/// An index that can serve, with the drift of its map if there is any.
type Usable<'a> = (&'a Index, Option<(&'a Drift, &'a Shortcuts)>);

#[inline]
fn usable<'a>(map: &UnitMap<'a>) -> Result<Option<Usable<'a>>> {
    let Some(index) = map.prepared::<Index>() else { return Ok(None) };
    Ok(match index.drift(map)? {
        None => Some((index, None)),
        Some(drift) => drift.shortcuts.as_ref().map(|shortcuts| (index, Some((drift, shortcuts)))),
    })
}

/// A distance between labels as a cost.
fn reported(unit: &UnitScene, labels: &HubLabels, distance: u32) -> f64 {
    labels.steps(distance) * unit.move_set.lists[0][0].cost
}

impl Guidance {
    /// The cost of a shortest path, right to about seven digits, if labels can tell it without building the path.
    pub fn distance(&mut self, unit: &UnitScene, ends: [Point; 2]) -> Result<Option<f64>> {
        let Some((index, None)) = usable(unit.expect_map())? else { return Ok(None) };
        let Some(labels) = index.labels() else { return Ok(None) };
        self.aimed_at = None;
        Ok(self.lookup.measure(labels, ends, false)?.map(|distance| reported(unit, labels, distance)))
    }

    /// Builds a shortest path between two open cells and tells its cost, if labels can find one with no search.
    #[inline]
    pub fn trace(&mut self, rules: &mut StepRules, ends: [Point; 2], builder: &mut PathBuilder) -> Result<Option<f64>> {
        let unit = rules.unit;
        let Some((index, drift)) = usable(unit.expect_map())? else { return Ok(None) };
        let Some(labels) = index.labels().filter(|labels| ends.iter().all(|&end| labels.has(end))) else {
            return Ok(None);
        };
        let shortcuts = drift.map(|(_, shortcuts)| shortcuts).filter(|shortcuts| !shortcuts.gates.is_empty());
        self.aimed_at = None;
        let Some(distance) = self.lookup.measure(labels, ends, shortcuts.is_some())? else { return Ok(None) };
        self.lookup.trace(labels, unit, ends, builder)?;
        let is_shortest = (drift.is_none() || builder.mend(rules)?)
            && !shortcuts
                .map_or(Ok(false), |shortcuts| self.may_be_beaten(unit, (labels, shortcuts), ends, distance))?;
        Ok(is_shortest.then(|| reported(unit, labels, distance)))
    }

    /// Whether a way through shortcuts may be shorter than a distance that has just been measured.
    fn may_be_beaten(
        &mut self,
        unit: &UnitScene,
        (labels, shortcuts): (&HubLabels, &Shortcuts),
        [start, goal]: [Point; 2],
        distance: u32,
    ) -> Result<bool> {
        let Self { onward, lookup, .. } = self;
        let (cost, rate) = (labels.cost(distance), if unit.links.has_portals() { 0.0 } else { unit.cheapest.min(1.0) });
        let at_least = |from: Point, to: Point| (labels.cost_at_least(from, to) as f64 * rate) as Cost;
        let is_less = |other: Cost| other + rounding(other) < cost;
        let matters = |cell: Point| is_less(at_least(start, cell) + at_least(cell, goal));
        shortcuts.lead_to(goal, &matters, &|gate| lookup.cost_from(labels, gate), onward)?;
        let mut detours =
            shortcuts.detours(onward).filter(|&(gate, rest)| is_less(at_least(start, gate.cell) + rest)).peekable();
        if detours.peek().is_none() {
            return Ok(false);
        }
        // The labels are the same both ways.
        lookup.aim(labels, start)?;
        Ok(detours.any(|(gate, rest)| is_less(lookup.cost_from(labels, gate) + rest)))
    }

    fn aim(&mut self, map: &UnitMap, (index, drift): Usable, goal: Point) -> Result<()> {
        let key = Some((index.snapshot.grid.log.version.identity, map.grid.log.version, goal));
        if self.aimed_at == key {
            return Ok(());
        }
        self.aimed_at = None;
        let (Self { onward, lookup, .. }, none) = (&mut *self, Shortcuts::default());
        let shortcuts = drift.map_or(&none, |(_, shortcuts)| shortcuts);
        match &index.distances {
            Distances::Labels(labels) => {
                lookup.aim(labels, goal)?;
                shortcuts.lead_to(goal, &|_| true, &|gate| lookup.cost_from(labels, gate), onward)?;
                shortcuts.detours(onward).try_for_each(|(gate, cost)| lookup.add_detour(labels, gate, cost))?;
            }
            Distances::Landmarks(landmarks) => {
                shortcuts.lead_to(goal, &|_| true, &|gate| landmarks.bound_to_cell(gate, goal), onward)?;
            }
        }
        self.aimed_at = key;
        Ok(())
    }

    /// The estimate for a search between two cells, whose steps may go `backward`, if the index can give one. `room` holds
    /// what it refers to.
    #[inline(never)]
    pub fn estimate<'a>(
        &'a mut self,
        map: &UnitMap<'a>,
        ends @ [_, goal]: [Point; 2],
        backward: bool,
        room: &'a mut Option<LabelEstimate<'a>>,
    ) -> Result<Option<IndexEstimate<'a>>> {
        // Shortcuts are followed in one direction.
        let suits = |(_, drift): &Usable| !backward || drift.is_none_or(|(_, shortcuts)| shortcuts.gates.is_empty());
        let Some(usable @ (index, drift)) = usable(map)?.filter(suits) else { return Ok(None) };
        if index.labels().zip(drift).is_some_and(|(labels, (drift, _))| !labels.are_worth_asking(drift.changed.count)) {
            return Ok(None);
        }
        self.aim(map, usable, goal)?;
        Ok(Some(match &index.distances {
            Distances::Labels(labels) => IndexEstimate::Any(room.insert(self.lookup.estimate(labels)?)),
            Distances::Landmarks(landmarks) => {
                let drift = drift.map(|(drift, shortcuts)| (&drift.eased.bits, shortcuts, &self.onward[..]));
                IndexEstimate::Landmarks(landmarks.estimate(ends, backward, drift, &mut self.consulted))
            }
        }))
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.onward) + self.lookup.memory()
    }
}
