//! The steps that cost less than they did in an index's snapshot, such as those through a door that has been opened.
//!
//! Their ends are the *gates*. A path either takes no shortcut, or keeps to the snapshot's costs until its first
//! gate. So an index stays a lower bound if each gate counts as one more goal, at the cost of going on from there.

use super::drift::Places;
use super::labels::Viewpoint;
use super::{Distances, Index, Snapshot};
use crate::grid::ones;
use crate::memory::{TryGrow, bytes_of, collected, copied, filled};
use crate::movement::{Cost, MAX_COST, rounding};
use crate::scene::{UnitScene, WorldCache};
use crate::sort::sort;
use crate::step::{CandidateStep, StepRules};
use crate::{Bounds, Point, Result};

/// No more steps than this are compared with the snapshot's.
const MOST_STEPS_COMPARED: u64 = 100_000;

/// In place of the cost of a gate that no path of interest passes. Nothing improves on it.
const LEFT_OUT: Cost = -1;

/// A cell with what an index knows of it.
#[derive(Debug, Default)]
pub(super) struct Gate {
    pub cell: Point,
    /// Whether the unit fitted there in the snapshot. If not, the index knows nothing.
    pub was_open: bool,
    /// Its hubs in order with their distances, or each landmark with its potential.
    pub distances: Vec<(u32, i32)>,
    /// For labels: its sweeps, and the corners that they stop at with their distances.
    pub viewpoint: Viewpoint,
    pub seen: Vec<(Point, u32)>,
}

#[derive(Default)]
pub(super) struct Shortcuts {
    /// In the order of their cells.
    pub gates: Vec<Gate>,
    /// The gates that each step leaves and enters, and its cost.
    steps: Vec<(usize, usize, Cost)>,
    /// For each gate, the snapshot's bound on the cost to it from every gate.
    bounds: Vec<Cost>,
}

/// A lower bound on a gate's cost to the goal, and whether a shortcut from there gave it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Onward {
    pub cost: Cost,
    pub is_by_shortcut: bool,
}

impl Shortcuts {
    /// The offsets from a cell of the positions whose steps can depend on it.
    pub fn starts_around(unit: &UnitScene) -> Bounds {
        let cell = Bounds::at(Point::ZERO);
        cell.minus(unit.neighbourhood())
            .union(cell.widened(Point::splat(unit.move_set.reach, unit.move_set.dimensions)))
    }

    /// The shortcuts that some places cause, unless they are too many.
    pub fn find(unit: &UnitScene, snapshot: &Snapshot, eased: &Places, most_gates: usize) -> Result<Option<Self>> {
        let (padded, around) = (&snapshot.grid.padded, Self::starts_around(unit));
        let compared = around.count().saturating_mul((eased.count * unit.move_set.moves().count()) as u64);
        if eased.count > most_gates || compared > MOST_STEPS_COMPARED {
            return Ok(None);
        }
        let places =
            (0..padded.len).step_by(64).flat_map(|first| ones(eased.bits.word(first)).map(move |bit| first + bit));
        let (mut steps, mut caches) = (Vec::new(), <[WorldCache; 2]>::default());
        snapshot.read(|old_unit, old_map| {
            let [cache, old_cache] = &mut caches;
            let (mut now, mut then) = (StepRules::new(unit, cache, None), StepRules::new(old_unit, old_cache, None));
            let mut compare = |now: &mut StepRules, step @ CandidateStep { from, to, .. }: CandidateStep| {
                let Some(cost) = now.fixed_cost(step) else { return };
                if then.fits(from).and_then(|_| then.step(from, to)).is_none_or(|old| cost < old.fixed_cost) {
                    now.attempt(|| steps.try_push((from, to, cost)));
                }
            };
            for cell in places.take(eased.count).map(|place| padded.cell(place as u32)) {
                for from in unit.geometry.pieces(around.shifted(cell)).flat_map(Bounds::cells) {
                    if now.fits(from).is_some() {
                        now.candidates_from(from, &mut compare);
                    }
                }
                if unit.links.has_portals() {
                    now.candidates_into(cell, &mut compare);
                }
            }
            now.check()?;
            sort(&mut steps);
            steps.dedup();
            let mut cells = collected(steps.iter().flat_map(|&(from, to, _)| [from, to]))?;
            sort(&mut cells);
            cells.dedup();
            if cells.len() > most_gates {
                return Ok(None);
            }
            let number = |cell: Point| cells.partition_point(|&other| other < cell);
            let gate = |&cell: &Point| Gate { cell, was_open: old_map.fits.get(padded.index(cell)), ..Gate::default() };
            let steps = collected(steps.iter().map(|&(from, to, cost)| (number(from), number(to), cost)))?;
            Ok(Some(Self { gates: collected(cells.iter().map(gate))?, steps, bounds: Vec::new() }))
        })
    }

    /// Asks the index about the gates and the ways between them, except what is `known` from an earlier list.
    pub fn connect(&mut self, index: &Index, known: &Self) -> Result<()> {
        let earlier =
            collected(self.gates.iter().map(|gate| known.gates.binary_search_by_key(&gate.cell, |old| old.cell).ok()))?;
        for (gate, earlier) in self.gates.iter_mut().zip(&earlier).filter(|(gate, _)| gate.was_open) {
            match (earlier.map(|earlier| &known.gates[earlier]), &index.distances) {
                (Some(old), _) => *gate = Gate { distances: copied(&old.distances)?, seen: copied(&old.seen)?, ..*old },
                (None, Distances::Labels(labels)) => labels.look_from(gate)?,
                (None, Distances::Landmarks(landmarks)) => gate.distances = landmarks.potentials_at(gate.cell)?,
            }
        }
        let count = self.gates.len();
        self.bounds = filled(MAX_COST, count * count)?;
        let gates = || self.gates.iter().zip(&earlier).enumerate().filter(|(_, (gate, _))| gate.was_open);
        for (row, (to, earlier_to)) in gates() {
            for (column, (from, earlier_from)) in gates() {
                self.bounds[row * count + column] = match (earlier_to.zip(*earlier_from), &index.distances) {
                    (Some((row, column)), _) => known.bounds[row * known.gates.len() + column],
                    (None, Distances::Labels(_)) if column < row => self.bounds[column * count + row],
                    (None, Distances::Labels(labels)) => labels.cost_between(from, to),
                    (None, Distances::Landmarks(landmarks)) => {
                        landmarks.bound(from, to.distances.iter().map(|at| at.1))
                    }
                };
            }
        }
        Ok(())
    }

    /// Works out the way to a goal from each gate that `matters`, given the snapshot's bound for those that it had.
    pub fn lead_to(
        &self,
        goal: Point,
        matters: &dyn Fn(Point) -> bool,
        bound: &dyn Fn(&Gate) -> Cost,
        onward: &mut Vec<Onward>,
    ) -> Result<()> {
        let cost = |gate: &Gate| match gate.cell {
            cell if !matters(cell) => LEFT_OUT,
            cell if cell == goal => 0,
            _ if gate.was_open => bound(gate),
            _ => MAX_COST,
        };
        onward.clear();
        onward.try_extend(self.gates.iter().map(|gate| Onward { cost: cost(gate), is_by_shortcut: false }))?;
        // The snapshot's bounds obey the triangle inequality, so only a gain by a shortcut has to be passed on.
        let mut has_gained = true;
        while std::mem::take(&mut has_gained) {
            for &(from, to, cost) in &self.steps {
                let cost = cost + onward[to].cost;
                if cost + rounding(cost) >= onward[from].cost || onward[to].cost == LEFT_OUT {
                    continue;
                }
                let was_open = self.gates[from].was_open;
                for (other, &bound) in
                    onward.iter_mut().zip(&self.bounds[from * self.gates.len()..]).filter(|_| was_open)
                {
                    if bound + cost < other.cost {
                        *other = Onward { cost: bound + cost, is_by_shortcut: false };
                    }
                }
                (onward[from], has_gained) = (Onward { cost, is_by_shortcut: was_open }, true);
            }
        }
        Ok(())
    }

    /// The gates that count as goals, with their costs, after [`Self::lead_to`].
    pub fn detours<'a>(&'a self, onward: &'a [Onward]) -> impl Iterator<Item = (&'a Gate, Cost)> + Clone {
        self.gates.iter().zip(onward).filter(|(_, way)| way.is_by_shortcut).map(|(gate, way)| (gate, way.cost))
    }

    pub fn memory(&self) -> usize {
        let gates: usize = self.gates.iter().map(|gate| bytes_of(&gate.distances) + bytes_of(&gate.seen)).sum();
        gates + bytes_of(&self.gates) + bytes_of(&self.steps) + bytes_of(&self.bounds)
    }
}
