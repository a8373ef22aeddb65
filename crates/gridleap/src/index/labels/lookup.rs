//! Answering from hub labels.
//!
//! A shortest path leaves the start by a sweep to a jump point, and the goal likewise, and between
//! the two passes a hub that they share. It may also be a single sweep, or two that meet at the
//! start's jump point.

use super::scanner::CornerScanner;
use super::{Label, Labels, Sweeps};
use crate::engines::Tracer;
use crate::engines::jump::{Hit, JumpTables, Sweeper, add_sweeps};
use crate::memory::TryGrow;
use crate::movement::Move;
use crate::scene::UnitScene;
use crate::step::Price;
use crate::{Point, Result};

/// A jump point that one end sees.
#[derive(Clone, Copy, Debug)]
struct Sighting {
    node: u32,
    distance: u32,
    header: u32,
}

#[derive(Clone, Copy, Debug, Default)]
enum Route {
    #[default]
    Direct,
    /// The start's jump point, which a sweep from the goal covers.
    Through(u32),
    /// The labels of one hub at a jump point of each end.
    Hub([u32; 2]),
}

const DISTANCE_SHIFT: u32 = Label::HUB_BITS;
const COUNTDOWN_SHIFT: u32 = DISTANCE_SHIFT + 32;

#[derive(Debug, Default)]
pub(crate) struct Lookup {
    sightings: [Vec<Sighting>; 2],
    /// By hub, a key: from the top, the query's countdown, the hub's distance from the start, and
    /// the sighting that gave it. Keys of earlier queries are greater, so nothing has to be cleared.
    by_hub: Vec<u64>,
    countdown: u64,
    ends: [Point; 2],
    route: Route,
}

impl Lookup {
    /// The cost between two open cells that are connected, on a map that has labels for the unit. It is
    /// right to about seven digits.
    pub fn measure(&mut self, unit: &UnitScene, ends: [Point; 2]) -> Result<f64> {
        let (map, labels) = (unit.map.expect("only maps have labels"), labels_of(unit));
        let hubs = labels.headers.len().next_power_of_two();
        if self.by_hub.len() < hubs || self.countdown == 0 {
            self.countdown = 2048;
            self.by_hub.clear();
            self.by_hub.try_resize(hubs, self.countdown << COUNTDOWN_SHIFT)?;
        }
        let distance = match &labels.sweeps {
            Sweeps::Hexes(sweeper) => self.distance(sweeper, labels, ends),
            Sweeps::Squares(_) => {
                self.distance(&Sweeper::new(map.padded, map.fits, map.table::<JumpTables>()?, false), labels, ends)
            }
        };
        Ok(f64::from(distance) / f64::from(labels.weights[1]) * unit.move_set.lists[0][0].cost)
    }

    /// Gives the tracer the path that was measured last.
    pub fn trace(&self, unit: &UnitScene, Tracer { chain, builder }: &mut Tracer) -> Result<()> {
        self.chain(labels_of(unit), chain)?;
        builder.begin(unit, chain[0])?;
        let Sweeps::Hexes(sweeper) = &labels_of(unit).sweeps else { return add_sweeps(builder, unit, &chain[1..]) };
        let Move { fixed_cost, cost, length, .. } = unit.move_set.lists[0][0];
        for &[from, to] in chain.array_windows() {
            let (steps, run) = sweeper.steps(from, to);
            for (to, steps) in [(sweeper.turn(from, to), steps), (to, run)].into_iter().filter(|leg| leg.1 > 0) {
                builder.add(to, steps, Price { fixed_cost, cost, cost_back: cost, length, ..Price::default() })?;
            }
        }
        Ok(())
    }

    /// In the labels' weights.
    fn distance(&mut self, sweeper: &impl CornerScanner, labels: &Labels, ends @ [start, goal]: [Point; 2]) -> u32 {
        let (packed, weights) = (labels.packed, labels.weights);
        let at_least = |from: Point, to: Point| {
            let (steps, run) = sweeper.steps(from, to);
            steps * weights[0] + run * weights[1]
        };
        (self.ends, self.route) = (ends, Route::Direct);
        if sweeper.covers(packed.node(start), goal) {
            return at_least(start, goal);
        }
        let mut longest_spine = 0;
        for (sightings, end) in self.sightings.iter_mut().zip(ends) {
            sightings.clear();
            longest_spine = sweeper.look(packed.node(end), |Hit { node, steps, run, .. }| {
                sightings.push(Sighting {
                    node,
                    distance: steps * weights[0] + run * weights[1],
                    header: labels.header(sweeper.index(node)),
                });
            });
        }
        let mut best = self.meet(labels, |node| at_least(packed.flat_cell(node), start));
        for &Sighting { node, distance, .. } in &self.sightings[0] {
            let (cell, through) = (packed.flat_cell(node), distance + at_least(packed.flat_cell(node), goal));
            let is_near = sweeper.steps(goal, cell).0 <= longest_spine;
            if is_near & (through < best) && sweeper.covers(packed.node(goal), cell) {
                (best, self.route) = (through, Route::Through(node));
            }
        }
        best
    }

    /// The shortest way by a hub. `to_start` is a lower bound on a corner's distance from the start.
    fn meet(&mut self, labels: &Labels, to_start: impl Fn(u32) -> u32) -> u32 {
        let hubs = labels.headers.len().next_power_of_two();
        self.countdown -= 1;
        let (mask, [from_start, from_goal]) = (hubs - 1, &self.sightings);
        let by_hub = &mut self.by_hub[..=mask];
        let key = |distance: u32| u64::from(distance) << DISTANCE_SHIFT;
        for (number, sighting) in from_start.iter().enumerate() {
            let first = self.countdown << COUNTDOWN_SHIFT | key(sighting.distance) | number as u64;
            for label in labels.after(sighting.header) {
                let known = &mut by_hub[label.hub() & mask];
                *known = (*known).min(first + key(label.distance));
            }
        }
        let by = |label: &Label| by_hub[label.hub() & mask] + key(label.distance);
        let best_at =
            |sighting: &Sighting| labels.after(sighting.header).iter().map(by).fold(u64::MAX / 2 + 1, u64::min);
        let (mut shortest, mut winner) = (u32::MAX, None);
        for sighting in from_goal {
            if sighting.distance + to_start(sighting.node) < shortest {
                let best = best_at(sighting);
                let distance = ((best >> DISTANCE_SHIFT) as u32).saturating_add(sighting.distance);
                if best >> COUNTDOWN_SHIFT == self.countdown && distance < shortest {
                    (shortest, winner) = (distance, Some((best, sighting)));
                }
            }
        }
        let Some((best, last)) = winner else { return shortest };

        let first = &from_start[best as usize % Label::MOST_HUBS];
        let (ours, theirs) = (labels.after(first.header), labels.after(last.header));
        let their_place = theirs.iter().position(|label| by(label) == best).unwrap_or(0);
        let our_place = ours.partition_point(|label| label.hub() < theirs[their_place].hub());
        self.route = Route::Hub([first.header + 1 + our_place as u32, last.header + 1 + their_place as u32]);
        shortest
    }

    /// The cells between which the last distance was a sweep each.
    fn chain(&self, labels: &Labels, chain: &mut Vec<Point>) -> Result<()> {
        let [start, goal] = self.ends;
        let to_hub = |first: u32| {
            let onward = |&label: &u32| Some(labels.labels[label as usize].onward).filter(|&next| next != label);
            std::iter::successors(Some(first), onward).map(|label| labels.packed.flat_cell(labels.node(label)))
        };
        chain.clear();
        chain.try_push(start)?;
        match self.route {
            Route::Direct => return chain.try_push(goal),
            Route::Through(node) => chain.try_push(labels.packed.flat_cell(node))?,
            Route::Hub([first, last]) => {
                chain.try_extend(to_hub(first))?;
                let middle = chain.len();
                chain.try_extend(to_hub(last))?;
                chain[middle..].reverse();
            }
        }
        // The goal's sweep is walked backwards: its ray first.
        chain.try_extend([labels.sweeps.turn(goal, chain[chain.len() - 1]), goal])
    }

    pub fn memory(&self) -> usize {
        8 * self.by_hub.capacity()
    }
}

fn labels_of<'a>(unit: &UnitScene<'a>) -> &'a Labels {
    unit.map.and_then(|map| map.prepared()).expect("the problem was accepted")
}
