//! Answering from hub labels.
//!
//! A shortest path leaves the start by a sweep to a corner, and the goal likewise, and between the two passes a hub
//! that they share. It may also be a single sweep, or two that meet at the start's corner. The goal's hubs go into a
//! table, in which any start then looks up its own.

use super::scanner::{CornerScanner, Viewpoint};
use super::{HubLabel, HubLabels};
use crate::index::shortcuts::Gate;
use crate::memory::{TryGrow, bytes_of};
use crate::movement::{Cost, MAX_COST, Move};
use crate::path::PathBuilder;
use crate::scene::UnitScene;
use crate::search::Estimate;
use crate::step::Price;
use crate::{Point, Result};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A corner that one end sees.
#[derive(Clone, Copy, Debug)]
struct Sighting {
    cell: Point,
    corner: u32,
    distance: u32,
    /// The places of the labels that can continue the way there.
    first: u32,
    end: u32,
}

#[derive(Clone, Copy, Debug, Default)]
enum Route {
    #[default]
    Direct,
    /// The start's corner, which a sweep from the goal covers.
    Through(Point),
    /// The hub's key, and the start's sighting that leads there.
    Hub(u64, usize),
}

const DISTANCE_SHIFT: u32 = HubLabels::MOST_HUBS.ilog2();
const COUNTDOWN_SHIFT: u32 = DISTANCE_SHIFT + 32;
/// How many estimates are remembered. A search asks about most cells several times.
const REMEMBERED: usize = 2048;

#[derive(Debug, Default)]
pub(in crate::index) struct Lookup {
    /// Of the start and of the goal.
    sightings: [Vec<Sighting>; 2],
    /// By hub, a key: from the top, the query's countdown, the hub's distance to the goal, and
    /// the sighting that gave it. Keys of earlier queries are greater, so nothing has to be cleared.
    by_hub: Vec<u64>,
    countdown: u64,
    /// The cells from which the goal is a known distance away: itself, and the gates.
    targets: Vec<(Viewpoint, u32)>,
    /// The latest path.
    route: Route,
    /// Its packed cells from each end to the hub.
    halves: [Vec<u32>; 2],
    /// Places above their distances. They are atomic only so that a finder stays `Sync`.
    estimates: Vec<AtomicU64>,
}

pub(crate) struct LabelEstimate<'a>(&'a Lookup, &'a HubLabels);

impl Estimate for LabelEstimate<'_> {
    fn estimate(&self, cell: Point) -> Cost {
        let Self(lookup, labels) = self;
        labels.cost(lookup.distance_from(labels, cell)).min(MAX_COST / 2)
    }
}

#[inline(always)]
fn key(distance: u32) -> u64 {
    u64::from(distance) << DISTANCE_SHIFT
}

#[inline(never)]
fn look(labels: &HubLabels, cell: Point, sightings: &mut Vec<Sighting>) -> Viewpoint {
    sightings.clear();
    labels.scanner.look(
        cell,
        #[inline(always)]
        |cell, distance, heading| {
            let corner = labels.corner(cell);
            let onward = labels.onward(corner, heading);
            sightings.push(Sighting { cell, corner, distance, first: onward.start as u32, end: onward.end as u32 });
        },
    )
}

impl Lookup {
    /// Begins on a goal.
    pub fn aim(&mut self, labels: &HubLabels, goal: Point) -> Result<()> {
        let hubs = labels.corners.len().next_power_of_two();
        if self.by_hub.len() < hubs || self.countdown == 0 {
            self.countdown = 2047;
            self.by_hub.clear();
            self.by_hub.try_resize(hubs, self.countdown << COUNTDOWN_SHIFT)?;
        }
        self.countdown -= 1;
        self.targets.clear();
        if !labels.has(goal) {
            return Ok(());
        }
        self.targets.try_push((look(labels, goal, &mut self.sightings[1]), 0))?;
        let mask = hubs - 1;
        let by_hub = &mut self.by_hub[..=mask];
        for (number, sighting) in self.sightings[1].iter().enumerate() {
            let first = self.countdown << COUNTDOWN_SHIFT | key(sighting.distance) | number as u64;
            let mut offer = |&HubLabel { hub, distance }: &HubLabel| {
                let known = &mut by_hub[hub as usize & mask];
                *known = (*known).min(first + key(distance));
            };
            offer(&HubLabel { hub: sighting.corner, distance: 0 });
            labels.labels[sighting.first as usize..sighting.end as usize].iter().for_each(offer);
        }
        Ok(())
    }

    /// Lets ways also end at a gate, from which the goal has this cost.
    pub fn add_detour(&mut self, labels: &HubLabels, gate: &Gate, cost: Cost) -> Result<()> {
        let beyond = ((cost as f64 / labels.scanner.cost_per_weight) as u32).min(HubLabels::FARTHEST / 2);
        let first = self.countdown << COUNTDOWN_SHIFT | key(beyond);
        for &(hub, distance) in &gate.distances {
            let known = &mut self.by_hub[hub as usize];
            *known = (*known).min(first + key(distance as u32));
        }
        self.targets.try_push((gate.viewpoint, beyond))
    }

    /// The least key by way of a corner and some of its labels.
    #[inline(always)]
    fn best_by(&self, corner: u32, labels: &[HubLabel]) -> u64 {
        let mask = self.by_hub.len() - 1;
        let by_hub = &self.by_hub[..=mask];
        let by = |label: &HubLabel| by_hub[label.hub as usize & mask] + key(label.distance);
        labels.iter().map(by).fold(by_hub[corner as usize & mask], u64::min)
    }

    /// The distance in a key, or the greatest number if that is from an earlier query.
    #[inline(always)]
    fn distance_in(&self, key: u64) -> u32 {
        if key >> COUNTDOWN_SHIFT == self.countdown { (key >> DISTANCE_SHIFT) as u32 } else { u32::MAX }
    }

    /// The cost from a gate to the goal, before any detour has been added.
    pub fn cost_from(&self, labels: &HubLabels, gate: &Gate) -> Cost {
        let keys = gate.distances.iter().map(|&(hub, distance)| self.by_hub[hub as usize] + key(distance as u32));
        let by_hub = self.distance_in(keys.fold(u64::MAX, u64::min));
        self.targets.first().map_or(MAX_COST, |&(goal, _)| labels.cost(labels.distance_from(gate, goal, by_hub)))
    }

    /// The distance between two open cells, unless no path joins them. It leaves that path for [`Self::trace`].
    #[inline]
    pub fn measure(&mut self, labels: &HubLabels, [start, goal]: [Point; 2], must_aim: bool) -> Result<Option<u32>> {
        let scanner = &labels.scanner;
        let is_direct = scanner.covers(start, goal);
        if must_aim || !is_direct {
            self.aim(labels, goal)?;
        }
        if is_direct {
            self.route = Route::Direct;
            return Ok(Some(scanner.at_least(start, goal)));
        }
        look(labels, start, &mut self.sightings[0]);
        let (mut least, mut winner, mut through, mut corner) = (u64::MAX, 0, u32::MAX, start);
        for (number, sighting) in self.sightings[0].iter().enumerate() {
            let onward = &labels.labels[sighting.first as usize..sighting.end as usize];
            let best = self.best_by(sighting.corner, onward) + key(sighting.distance);
            (least, winner) = std::hint::select_unpredictable(best < least, (best, number), (least, winner));
        }
        let by_hub = self.distance_in(least);
        for sighting in &self.sightings[0] {
            let known = through.min(by_hub);
            let distance = scanner.or_direct(self.targets[0].0, sighting.cell, sighting.distance, known);
            if distance < known {
                (through, corner) = (distance, sighting.cell);
            }
        }
        self.route = if through < by_hub { Route::Through(corner) } else { Route::Hub(least, winner) };
        Ok(Some(through.min(by_hub)).filter(|&distance| distance != u32::MAX))
    }

    /// Builds the path that was measured last.
    pub fn trace(
        &mut self,
        labels: &HubLabels,
        unit: &UnitScene,
        [start, goal]: [Point; 2],
        builder: &mut PathBuilder,
    ) -> Result<()> {
        let (scanner, packed) = (&labels.scanner, labels.scanner.packed);
        let [path, back] = &mut self.halves;
        path.clear();
        back.clear();
        match self.route {
            Route::Direct => add_sweep(scanner, start, goal, path)?,
            Route::Through(corner) => {
                add_sweep(scanner, start, corner, path).and(add_sweep(scanner, goal, corner, back))?
            }
            Route::Hub(least, first) => {
                let (first, last) =
                    (&self.sightings[0][first], &self.sightings[1][least as usize % HubLabels::MOST_HUBS]);
                let onward = |sighting: &Sighting| {
                    (sighting.first..).zip(&labels.labels[sighting.first as usize..sighting.end as usize])
                };
                let is_best =
                    |label: &HubLabel| self.by_hub[label.hub as usize] + key(label.distance + first.distance) == least;
                let ours = onward(first).find(|(_, label)| is_best(label));
                let hub = ours.map_or(first.corner, |(_, label)| label.hub);
                let theirs = onward(last).find(|(_, label)| label.hub == hub);
                for (half, end, corner, label) in
                    [(&mut *path, start, first.cell, ours), (&mut *back, goal, last.cell, theirs)]
                {
                    add_sweep(scanner, end, corner, half)?;
                    if let Some((label, _)) = label {
                        let corner = half.len() - 1;
                        labels.routes.read(labels.route_starts[label as usize], half)?;
                        drop_unless_turning(scanner, half, corner);
                    }
                }
            }
        }
        if let [rest @ .., _, _] = &back[..] {
            let middle = path.len() - 1;
            path.try_extend(back[..=rest.len()].iter().rev().copied())?;
            drop_unless_turning(scanner, path, middle);
        }

        builder.begin(unit, start)?;
        let moves = &unit.move_set.lists[0];
        if let Some(rule) = scanner.rule() {
            return builder.add_lines(
                [&moves[rule.sweeps()[0].spine], &moves[0]],
                path[1..].iter().map(|&node| packed.flat_cell(node)),
            );
        }
        let Move { fixed_cost, cost, length, .. } = moves[0];
        path.array_windows().map(|line: &[u32; 2]| line.map(|node| packed.flat_cell(node))).try_for_each(
            |[from, to]| {
                builder.add(
                    to,
                    scanner.at_least(from, to),
                    Price { fixed_cost, cost, cost_back: cost, length, ..Price::default() },
                )
            },
        )
    }

    /// The cost from any cell to the goal or a gate and on from there, as an estimate for a search.
    pub fn estimate<'a>(&'a mut self, labels: &'a HubLabels) -> Result<LabelEstimate<'a>> {
        // No cell has the first place of the padded map.
        self.estimates.clear();
        self.estimates.try_extend((0..REMEMBERED).map(|_| AtomicU64::new(0)))?;
        Ok(LabelEstimate(self, labels))
    }

    fn distance_from(&self, labels: &HubLabels, cell: Point) -> u32 {
        let (scanner, place) = (&labels.scanner, labels.scanner.padded.index(cell));
        let slot = &self.estimates[((place as u32).wrapping_mul(0x9E37_79B1) >> (32 - REMEMBERED.ilog2())) as usize];
        let remembered = slot.load(Relaxed);
        if remembered >> 32 == place as u64 {
            return remembered as u32;
        }
        let distance = if labels.ranks.contains(place) {
            let corner = labels.ranks.of(place);
            let by_hub = self.distance_in(self.best_by(corner, &labels.labels[labels.all(corner)]));
            self.targets.iter().fold(by_hub, |known, &(target, beyond)| scanner.or_direct(target, cell, beyond, known))
        } else if labels.has(cell) {
            let mut least = u32::MAX;
            let from = scanner.look(cell, |corner, distance, _| {
                least = least.min(self.distance_from(labels, corner).saturating_add(distance));
            });
            self.targets
                .iter()
                .fold(least, |known, &(target, beyond)| scanner.or_direct(from, target.cell, beyond, known))
        } else {
            0
        };
        slot.store((place as u64) << 32 | u64::from(distance), Relaxed);
        distance
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.by_hub) + bytes_of(&self.estimates) + self.halves.iter().map(bytes_of).sum::<usize>()
    }
}

/// Adds the packed cells at which a sweep begins, turns and ends.
#[inline]
fn add_sweep(scanner: &CornerScanner, from: Point, to: Point, nodes: &mut Vec<u32>) -> Result<()> {
    let [from, turn, to] = [from, scanner.turn(from, to), to].map(|cell| scanner.packed.node(cell));
    let (first, count) = (nodes.len(), 1 + usize::from(turn != from) + usize::from(turn != to));
    nodes.try_extend([from, turn, to])?;
    nodes[first + count - 1] = to;
    nodes.truncate(first + count);
    Ok(())
}

#[inline]
fn drop_unless_turning(scanner: &CornerScanner, nodes: &mut Vec<u32>, place: usize) {
    let [before, at, after] = [place - 1, place, place + 1].map(|place| scanner.packed.flat_cell(nodes[place]));
    if scanner.heading(before, at) == scanner.heading(at, after) {
        nodes.remove(place);
    }
}
