//! Choosing hubs in order of use, and labelling the corners with them (Akiba, Iwata and Yoshida's
//! pruned labelling).

use super::corners::{Corners, on_squares, weights};
use super::pruned::{Found, Pruned};
use super::trees::Trees;
use super::{IndexBudget, map_in_parallel};
use crate::Map;
use crate::geometry::Lattice;
use crate::map::{HexSweeper, Jumps, Label, Labels, Layout, PackedIds, Sweeper, Sweeps};
use crate::sort::sort_by_key;
use std::collections::BinaryHeap;

/// Labelling takes at least this much work for each corner, so a map with too many is not begun.
const WORK_PER_CORNER: u64 = 8000;
/// In noise, corners are many and have several neighbours each. No hub serves many paths there and
/// labels grow long, so only a map with this few is worth trying.
const MOST_CORNERS_IN_NOISE: usize = 8000;
/// A round samples this many paths for each corner, and picks hubs until a quarter are left.
const SAMPLES: usize = 8;

struct Labeller<'a> {
    corners: &'a Corners,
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
pub(super) fn label(map: &Map, budget: &IndexBudget, progress: &mut dyn FnMut(f64)) -> Option<Labels> {
    let Layout { padded, geometry, links, .. } = &map.layout;
    (links.is_empty() && !geometry.wraps() && map.terrain.is_plain()).then_some(())?;
    let hexes = matches!(geometry.lattice, Lattice::Hex(_));
    let tables = padded.len / 4 + 8 + usize::from(hexes) * HexSweeper::BYTES_PER_CELL * padded.len;
    let memory = budget.memory.checked_sub(tables)?;
    let mut work = budget.work_on(map).checked_sub(if hexes { 60 } else { 4 } * padded.len as u64)?;
    let most = (work / WORK_PER_CORNER).min(Label::MOST_HUBS as u64 / 2).min(memory as u64 / 64) as usize;
    let (corners, sweeps, weights) = if hexes {
        (padded.size.reach() <= HexSweeper::LONGEST_SIDE).then_some(())?;
        let (sweeper, marks) = HexSweeper::new(map);
        (Corners::new(padded, &marks, &sweeper, [1; 2], most, &mut work)?, Sweeps::Hexes(sweeper), [1; 2])
    } else {
        let rule = map.jump_rule().filter(|_| Jumps::suit(padded))?;
        let (open, weights, marks) = (&map.layer(1).open, weights(map, rule)?, on_squares(map, rule));
        let jumps = Jumps::new(rule, padded, open, Some(&marks));
        let sweeper = Sweeper::new(padded, open, &jumps, true);
        (Corners::new(padded, &marks, &sweeper, weights, most, &mut work)?, Sweeps::Squares(rule), weights)
    };
    let (count, ends) = (corners.nodes.len(), corners.neighbours.iter().map(Vec::len).sum::<usize>());
    if count > MOST_CORNERS_IN_NOISE.max(map.open_cells / 8) && 2 * ends > 7 * count {
        return None;
    }
    let mut labeller = Labeller {
        corners: &corners,
        shortest: weights[1],
        hubs: vec![Vec::new(); count],
        log: Vec::new(),
        chosen: 0,
        searches: vec![Pruned::default()],
        work,
        most_labels: ((memory - 16 * count) / size_of::<Label>()).min(1 << 31),
    };
    labeller.choose_all(progress)?;
    let (headers, labels) = labeller.pack();
    Some(Labels { sweeps, packed: PackedIds::new(padded), weights, corners: corners.ranks, headers, labels })
}

impl Labeller<'_> {
    fn choose_all(&mut self, progress: &mut dyn FnMut(f64)) -> Option<()> {
        let count = self.hubs.len();
        let mut waiting: Vec<u32> = (0..count as u32).collect();
        let (mut trees, mut is_hub, mut paths) = (Trees::new(count), vec![false; count], count as f64 * count as f64);
        let mut round = 0u32;
        while !waiting.is_empty() {
            let work_before = self.work;
            round += 1;
            sort_by_key(&mut waiting, |&corner| scramble(corner, round));
            let roots = self.sample(&waiting, &mut trees)?;
            // Each round leaves a like fraction of the paths, until there is one for each corner.
            paths = paths.min(trees.live as f64 / roots as f64 * waiting.len() as f64);
            progress((2.0 - paths.log(count as f64 + 1.0)).clamp(0.0, 1.0));

            let mut ranking: BinaryHeap<(u64, u32)> =
                waiting.iter().map(|&corner| (trees.merit(corner), corner)).collect();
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
            ((work_before - self.work) * u64::from(rounds_left) <= self.work.saturating_add(self.work / 2))
                .then_some(())?;
        }
        Some(())
    }

    /// Grows trees from the first of some roots, and tells how many it took.
    fn sample(&mut self, roots: &[u32], trees: &mut Trees) -> Option<usize> {
        trees.clear();
        let (mut taken, mut scratch) = (0, vec![(0, 0); self.hubs.len()]);
        let wanted = SAMPLES * self.hubs.len();
        while trees.live < wanted && taken < roots.len() {
            let expected = (wanted - trees.live).saturating_mul(taken) / trees.live.max(1);
            let batch = &roots[taken..roots.len().min(taken + expected.min(4 * taken).max(4))];
            let search =
                |search: &mut Pruned, &root: &u32| search.search(self.corners, &self.hubs, root, self.shortest);
            for found in map_in_parallel(batch, &mut self.searches, Pruned::default, search) {
                let Found { visits, work } = found?;
                self.work = self.work.checked_sub(work)?;
                trees.add(&visits, &mut scratch);
            }
            taken += batch.len();
        }
        Some(taken)
    }

    fn add_hub(&mut self, corner: u32) -> Option<()> {
        let Found { visits, work } = self.searches[0].search(self.corners, &self.hubs, corner, self.shortest)?;
        self.work = self.work.checked_sub(work)?;
        (self.log.len() + visits.len() <= self.most_labels).then_some(())?;
        for visit in visits {
            let hubs = &mut self.hubs[visit.corner as usize];
            (hubs.len() < Label::MOST_PER_CORNER).then_some(())?;
            hubs.push((self.chosen, visit.distance));
            self.log.push((visit.corner, visit.parent));
        }
        self.chosen += 1;
        Some(())
    }

    /// Lays the labels out corner by corner, and tells where each corner's header is.
    fn pack(self) -> (Vec<u32>, Vec<Label>) {
        let (mut headers, mut labels) =
            (Vec::with_capacity(self.hubs.len()), Vec::with_capacity(self.hubs.len() + self.log.len()));
        for (hubs, &node) in self.hubs.into_iter().zip(&self.corners.nodes) {
            headers.push(labels.len() as u32);
            labels.push(Label::header(node, hubs.len() as u32));
            labels
                .extend(hubs.into_iter().zip(1..).map(|((hub, distance), place)| Label::new(hub, place, distance, 0)));
        }
        // A parent's label for a hub is made before its child's, and so is its latest by then.
        let mut latest = headers.clone();
        for (corner, parent) in self.log {
            latest[corner as usize] += 1;
            labels[latest[corner as usize] as usize].onward = latest[parent as usize];
        }
        (headers, labels)
    }
}

/// An order that looks random, and differs from round to round.
fn scramble(corner: u32, round: u32) -> u32 {
    let mixed = (corner ^ round.wrapping_mul(0x85EB_CA6B)).wrapping_mul(0x9E37_79B1);
    (mixed ^ mixed >> 15).wrapping_mul(0xC2B2_AE35)
}
