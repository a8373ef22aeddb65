//! Choosing hubs in order of use, and labelling the corners with them (Akiba, Iwata and Yoshida's
//! pruned labelling).

use super::corners::{CornerGraph, on_squares, weights};
use super::parallel::map_in_parallel;
use super::pruned::{Found, Pruned};
use super::trees::Trees;
use super::{HexSweeper, Label, Labels, Sweeps};
use crate::cancel::CancelCheck;
use crate::engines::jump::{self, JumpTables, Sweeper};
use crate::geometry::Lattice;
use crate::grid::PackedIds;
use crate::index::Stop;
use crate::memory::{TryGrow, collected, copied, filled, with_capacity};
use crate::scene::UnitScene;
use crate::sort::sort_by_key;
use crate::{IndexBudget, Result};
use std::collections::BinaryHeap;

/// Labelling takes at least this much work for each corner, so a map with too many is not begun.
const WORK_PER_CORNER: u64 = 8000;
/// In noise, corners are many and have several neighbours each. No hub serves many paths there and
/// labels grow long, so only a map with this few is worth trying.
const MOST_CORNERS_IN_NOISE: usize = 8000;
/// A round samples this many paths for each corner, and picks hubs until a quarter are left.
const SAMPLES: usize = 8;
/// Trees with this many corners in all take about ten milliseconds to grow.
const CORNERS_BETWEEN_CHECKS: usize = 50_000;

struct Labeller<'a> {
    corners: &'a CornerGraph,
    cancel: &'a CancelCheck<'a>,
    shortest: u32,
    hubs: Vec<Vec<(u32, u32)>>,
    /// Each label's corner and the next corner on its way, in the order that they were made.
    log: Vec<(u32, u32)>,
    chosen: u32,
    searches: Vec<Pruned>,
    work: u64,
    most_labels: usize,
}

/// The labels for a map, unless it does not suit them or they do not fit the budget.
pub(in crate::index) fn build(
    unit: &UnitScene,
    budget: &IndexBudget,
    progress: &mut dyn FnMut(f64),
) -> Result<Labels, Stop> {
    let map = unit.map.filter(|map| map.irregular.is_none() && map.terrain.is_plain()).ok_or(Stop::GaveUp)?;
    Stop::unless(map.geometry.dimensions == 2)?;
    let (padded, hexes) = (map.padded, matches!(map.geometry.lattice, Lattice::Hex(_)));
    let tables = padded.len / 4 + 8 + usize::from(hexes) * HexSweeper::BYTES_PER_CELL * padded.len;
    let memory = budget.memory.checked_sub(tables).ok_or(Stop::GaveUp)?;
    let mut work =
        budget.work_on(map).checked_sub(if hexes { 60 } else { 4 } * padded.len as u64).ok_or(Stop::GaveUp)?;
    let most = (work / WORK_PER_CORNER).min(Label::MOST_HUBS as u64 / 2).min(memory as u64 / 64) as usize;
    let (corners, sweeps, weights) = if hexes {
        Stop::unless(padded.size.reach() <= HexSweeper::LONGEST_SIDE)?;
        let (sweeper, marks) = HexSweeper::new(map)?;
        (CornerGraph::new(map, &marks, &sweeper, [1; 2], most, &mut work)?, Sweeps::Hexes(sweeper), [1; 2])
    } else {
        let rule = jump::rule_for(unit).ok().filter(|_| JumpTables::suit(padded)).ok_or(Stop::GaveUp)?;
        let (weights, marks) = (weights(map, rule).ok_or(Stop::GaveUp)?, on_squares(map, rule)?);
        let tables = JumpTables::new(rule, map, Some(&marks))?;
        let sweeper = Sweeper::new(padded, map.fits, &tables, true);
        (CornerGraph::new(map, &marks, &sweeper, weights, most, &mut work)?, Sweeps::Squares(rule), weights)
    };
    let (count, ends) = (corners.nodes.len(), corners.neighbours.iter().map(Vec::len).sum::<usize>());
    Stop::unless(count <= MOST_CORNERS_IN_NOISE.max(map.grid.open_cells / 8) || 2 * ends <= 7 * count)?;
    let mut labeller = Labeller {
        corners: &corners,
        cancel: map.cancel,
        shortest: weights[1],
        hubs: filled(Vec::new(), count)?,
        log: Vec::new(),
        chosen: 0,
        searches: vec![Pruned::default()],
        work,
        most_labels: ((memory - 16 * count) / size_of::<Label>()).min(1 << 31),
    };
    labeller.choose_all(progress)?;
    let (headers, labels) = labeller.pack()?;
    Ok(Labels { sweeps, packed: PackedIds::new(padded), weights, corners: corners.ranks, headers, labels })
}

impl Labeller<'_> {
    fn choose_all(&mut self, progress: &mut dyn FnMut(f64)) -> Result<(), Stop> {
        let count = self.hubs.len();
        let mut waiting = collected(0..count as u32)?;
        let (mut trees, mut is_hub, mut paths) =
            (Trees::new(count)?, filled(false, count)?, count as f64 * count as f64);
        let mut round = 0u32;
        while !waiting.is_empty() {
            let work_before = self.work;
            round += 1;
            sort_by_key(&mut waiting, |&corner| scramble(corner, round));
            let roots = self.sample(&waiting, &mut trees)?;
            // Each round leaves a like fraction of the paths, until there is one for each corner.
            paths = paths.min(trees.live as f64 / roots as f64 * waiting.len() as f64);
            progress((2.0 - paths.log(count as f64 + 1.0)).clamp(0.0, 1.0));

            let mut ranking = BinaryHeap::from(collected(waiting.iter().map(|&corner| (trees.merit(corner), corner)))?);
            let enough = if roots == waiting.len() { 0 } else { trees.live / 4 };
            while let Some((merit, corner)) = ranking.pop().filter(|_| trees.live > enough) {
                if trees.merit(corner) < merit {
                    ranking.push((trees.merit(corner), corner));
                    continue;
                }
                trees.serve(corner);
                self.add_hub(corner)?;
                is_hub[corner as usize] = true;
            }
            waiting.retain(|&corner| !is_hub[corner as usize]);
            // A round about halves the paths, so it shows early when the work will not be enough.
            let rounds_left = (paths as u64 / count as u64).max(1).ilog2();
            Stop::unless(
                (work_before - self.work) * u64::from(rounds_left) <= self.work.saturating_add(self.work / 2),
            )?;
        }
        Ok(())
    }

    fn spend(&mut self, work: u64) -> Result<(), Stop> {
        self.work = self.work.checked_sub(work).ok_or(Stop::GaveUp)?;
        Ok(self.cancel.after(work)?)
    }

    /// Grows trees from the first of some roots, and tells how many it took.
    fn sample(&mut self, roots: &[u32], trees: &mut Trees) -> Result<usize, Stop> {
        trees.clear();
        let (mut taken, mut scratch) = (0, filled((0, 0), self.hubs.len())?);
        let wanted = SAMPLES * self.hubs.len();
        while trees.live < wanted && taken < roots.len() {
            let expected = (wanted - trees.live).saturating_mul(taken) / trees.live.max(1);
            let batch = &roots[taken..roots.len().min(taken + expected.min(4 * taken).max(4))];
            // A few trees at a time, so that the cancel flag is looked at often.
            for roots in batch.chunks((CORNERS_BETWEEN_CHECKS * taken / trees.live.max(1)).max(2)) {
                let (corners, hubs, shortest) = (self.corners, &self.hubs, self.shortest);
                let search = |search: &mut Pruned, &root: &u32| search.search(corners, hubs, root, shortest);
                for found in map_in_parallel(roots, &mut self.searches, search)? {
                    let Found { visits, work } = found.ok_or(Stop::GaveUp)?;
                    self.spend(work)?;
                    trees.add(&visits, &mut scratch)?;
                }
            }
            taken += batch.len();
        }
        Ok(taken)
    }

    fn add_hub(&mut self, corner: u32) -> Result<(), Stop> {
        let Found { visits, work } =
            self.searches[0].search(self.corners, &self.hubs, corner, self.shortest)?.ok_or(Stop::GaveUp)?;
        self.spend(work)?;
        Stop::unless(self.log.len() + visits.len() <= self.most_labels)?;
        for visit in visits {
            let hubs = &mut self.hubs[visit.corner as usize];
            Stop::unless(hubs.len() < Label::MOST_PER_CORNER)?;
            hubs.try_push((self.chosen, visit.distance))?;
            self.log.try_push((visit.corner, visit.parent))?;
        }
        self.chosen += 1;
        Ok(())
    }

    /// Lays the labels out corner by corner, and tells where each corner's header is.
    fn pack(self) -> Result<(Vec<u32>, Vec<Label>)> {
        let (mut headers, mut labels) =
            (with_capacity(self.hubs.len())?, with_capacity(self.hubs.len() + self.log.len())?);
        for (hubs, &node) in self.hubs.into_iter().zip(&self.corners.nodes) {
            headers.push(labels.len() as u32);
            labels.push(Label::header(node, hubs.len() as u32));
            labels
                .extend(hubs.into_iter().zip(1..).map(|((hub, distance), place)| Label::new(hub, place, distance, 0)));
        }
        // A parent's label for a hub is made before its child's, and so is its latest by then.
        let mut latest = copied(&headers)?;
        for (corner, parent) in self.log {
            latest[corner as usize] += 1;
            labels[latest[corner as usize] as usize].onward = latest[parent as usize];
        }
        Ok((headers, labels))
    }
}

/// An order that looks random, and differs from round to round.
fn scramble(corner: u32, round: u32) -> u32 {
    let mixed = (corner ^ round.wrapping_mul(0x85EB_CA6B)).wrapping_mul(0x9E37_79B1);
    (mixed ^ mixed >> 15).wrapping_mul(0xC2B2_AE35)
}
