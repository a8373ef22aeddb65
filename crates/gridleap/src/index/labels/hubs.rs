//! Choosing hubs in order of use, and labelling the corners with them (Akiba, Iwata and Yoshida's
//! pruned labelling).

use super::corners::CornerGraph;
use super::parallel::map_in_parallel;
use super::pruned::{Found, Pruned};
use super::routes::RouteWriter;
use super::scanner::CornerScanner;
use super::trees::Trees;
use super::{HubLabels, layout};
use crate::index::build::{Allowance, Unfinished};
use crate::index::{Pace, Snapshot};
use crate::memory::{TryGrow, collected, filled};
use crate::sort::sort_by_key;
use std::collections::BinaryHeap;

/// Labelling takes at least this much work for each corner, so a map with too many is not begun.
const WORK_PER_CORNER: u64 = 8000;
/// In noise, corners are many and have several neighbours each. No hub serves many paths there and
/// labels grow long, so only a map with this few is worth trying.
const MOST_CORNERS_IN_NOISE: usize = 8000;
/// A round samples this many paths for each corner, and picks hubs until a quarter are left.
const SAMPLES: usize = 8;
/// Trees with this many corners in all take about a millisecond to grow.
const CORNERS_BETWEEN_PAUSES: usize = 8_000;

struct Labeller<'a> {
    corners: &'a CornerGraph,
    scanner: &'a CornerScanner,
    pace: &'a Pace,
    /// By corner: its hubs with their distances, and for each of those its route and the heading that begins it.
    hubs: Vec<Vec<(u32, u32)>>,
    ways: Vec<Vec<(u32, u8)>>,
    routes: RouteWriter,
    searches: Vec<Pruned>,
    /// What is left to spend.
    allowance: Allowance,
}

/// The labels for a snapshot of walls, unless it does not suit them or they do not fit the allowance.
pub(in crate::index) async fn build(
    snapshot: &Snapshot,
    mut allowance: Allowance,
    pace: &Pace,
) -> Result<HubLabels, Unfinished> {
    let work_before = allowance.work;
    let (mut scanner, marks) = snapshot.during(pace, |unit, map| CornerScanner::new(unit, map, &mut allowance))?;
    let scanning = work_before - allowance.work;
    pace.after(scanning).await;
    let Allowance { memory, mut work } = allowance;
    let most = (work / WORK_PER_CORNER).min(HubLabels::MOST_HUBS as u64 / 2).min(memory as u64 / 128) as usize;
    let corners = CornerGraph::new(&marks, &scanner, most, &mut work, pace).await?;
    let (count, ends) = (corners.cells.len(), corners.neighbours.iter().map(Vec::len).sum::<usize>());
    Unfinished::unless(count <= MOST_CORNERS_IN_NOISE.max(snapshot.grid.open_cells / 8) || 2 * ends <= 7 * count)?;
    let mut labeller = Labeller {
        corners: &corners,
        scanner: &scanner,
        pace,
        hubs: filled(Vec::new(), count)?,
        ways: filled(Vec::new(), count)?,
        routes: RouteWriter::new(count)?,
        searches: vec![Pruned::default()],
        // Labels and routes are numbered in 31 bits.
        allowance: Allowance { memory: (memory - HubLabels::BYTES_PER_CORNER * count).min(u32::MAX as usize), work },
    };
    labeller.choose_all().await?;
    let Labeller { hubs, ways, routes, .. } = labeller;
    snapshot.during(pace, |_, map| scanner.thin_out(map))?;
    pace.after(scanning).await;
    Ok(layout::lay_out(scanner, corners, (hubs, ways), routes.finish()?, pace).await?)
}

impl Labeller<'_> {
    async fn choose_all(&mut self) -> Result<(), Unfinished> {
        let count = self.hubs.len();
        let mut waiting = collected(0..count as u32)?;
        let (mut trees, mut is_hub, mut paths) =
            (Trees::new(count)?, filled(false, count)?, count as f64 * count as f64);
        let mut round = 0u32;
        while !waiting.is_empty() {
            let work_before = self.allowance.work;
            round += 1;
            sort_by_key(&mut waiting, |&corner| scramble(corner, round));
            let roots = self.sample(&waiting, &mut trees).await?;
            // Each round leaves a like fraction of the paths, until there is one for each corner.
            paths = paths.min(trees.live as f64 / roots as f64 * waiting.len() as f64);
            self.pace.report(0.9 * (2.0 - paths.log(count as f64 + 1.0)).clamp(0.0, 1.0));

            let mut ranking = BinaryHeap::from(collected(waiting.iter().map(|&corner| (trees.merit(corner), corner)))?);
            let enough = if roots == waiting.len() { 0 } else { trees.live / 4 };
            while let Some((merit, corner)) = ranking.pop().filter(|_| trees.live > enough) {
                if trees.merit(corner) < merit {
                    ranking.push((trees.merit(corner), corner));
                    continue;
                }
                trees.serve(corner);
                self.add_hub(corner).await?;
                is_hub[corner as usize] = true;
            }
            waiting.retain(|&corner| !is_hub[corner as usize]);
            // A round about halves the paths, so it shows early when the work will not be enough.
            let rounds_left = (paths as u64 / count as u64).max(1).ilog2();
            Unfinished::unless(
                (work_before - self.allowance.work) * u64::from(rounds_left)
                    <= self.allowance.work.saturating_add(self.allowance.work / 2),
            )?;
        }
        Ok(())
    }

    async fn spend(&mut self, work: u64) -> Result<(), Unfinished> {
        self.allowance.work = self.allowance.work.checked_sub(work).ok_or(Unfinished::GaveUp)?;
        self.pace.after(work).await;
        Ok(())
    }

    /// Grows trees from the first of some roots, and tells how many it took.
    async fn sample(&mut self, roots: &[u32], trees: &mut Trees) -> Result<usize, Unfinished> {
        trees.clear();
        let (mut taken, mut scratch) = (0, filled((0, 0), self.hubs.len())?);
        let wanted = SAMPLES * self.hubs.len();
        while trees.live < wanted && taken < roots.len() {
            let expected = (wanted - trees.live).saturating_mul(taken) / trees.live.max(1);
            let batch = &roots[taken..roots.len().min(taken + expected.min(4 * taken).max(4))];
            // A few trees at a time, so that it can pause often.
            for roots in batch.chunks((CORNERS_BETWEEN_PAUSES * taken / trees.live.max(1)).max(2)) {
                let (corners, hubs, shortest) = (self.corners, &self.hubs, self.scanner.weights[1]);
                let search = |search: &mut Pruned, &root: &u32| search.search(corners, hubs, root, shortest);
                for found in map_in_parallel(roots, &mut self.searches, search)? {
                    let Found { visits, work } = found.ok_or(Unfinished::GaveUp)?;
                    self.spend(work).await?;
                    trees.add(&visits, &mut scratch)?;
                }
            }
            taken += batch.len();
        }
        Ok(taken)
    }

    async fn add_hub(&mut self, hub: u32) -> Result<(), Unfinished> {
        let Found { visits, work } = self.searches[0]
            .search(self.corners, &self.hubs, hub, self.scanner.weights[1])?
            .ok_or(Unfinished::GaveUp)?;
        let bytes = self.routes.add_tree(&visits, &self.corners.cells, self.scanner)?
            + HubLabels::BYTES_PER_LABEL * visits.len();
        self.allowance.memory = self.allowance.memory.checked_sub(bytes).ok_or(Unfinished::GaveUp)?;
        for visit in visits {
            let corner = visit.corner as usize;
            Unfinished::unless(self.hubs[corner].len() < usize::from(u16::MAX))?;
            self.hubs[corner].try_push((hub, visit.distance))?;
            self.ways[corner].try_push(self.routes.way_from(corner))?;
        }
        self.spend(work).await
    }
}

/// An order that looks random, and differs from round to round.
fn scramble(corner: u32, round: u32) -> u32 {
    let mixed = (corner ^ round.wrapping_mul(0x85EB_CA6B)).wrapping_mul(0x9E37_79B1);
    (mixed ^ mixed >> 15).wrapping_mul(0xC2B2_AE35)
}
