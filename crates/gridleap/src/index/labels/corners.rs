//! The graph of a map's corners, in which distances are those on the map.

use super::parallel::map_in_parallel;
use super::scanner::CornerScanner;
use super::{HubLabels, Ranks};
use crate::engines::jump::{DIRECTIONS, JumpRule};
use crate::grid::{Bits, ones};
use crate::index::Pace;
use crate::index::build::Unfinished;
use crate::memory::{TryGrow, collected};
use crate::profile::UnitMap;
use crate::sort::sort;
use crate::{Point, Result};

/// Corners with their distances.
type Neighbours = Vec<(u32, u32)>;

/// A corner is a cell where a shortest path may have to turn. They are numbered row by row.
pub(super) struct CornerGraph {
    pub ranks: Ranks,
    pub cells: Vec<Point>,
    /// The corners that each reaches by one sweep, with their distances.
    pub neighbours: Vec<Neighbours>,
}

/// The cells of a square map that are jump points from any direction.
pub(super) fn on_squares(map: &UnitMap, rule: JumpRule) -> Result<Bits> {
    let (padded, open) = (map.padded, map.fits);
    let mut marks = Bits::new(padded.len)?;
    for (first, count) in map.geometry.cells.words() {
        let cells = |dx: i32, dy: i32| open.word(padded.index(first + Point::new(dx, dy, 0)));
        let arrivals = &DIRECTIONS[..if rule == JumpRule::Four { 2 } else { 8 }];
        let met = |&(dx, dy): &(i32, i32)| rule.jump_points((dx, dy), cells) & cells(-dx, -dy);
        marks.write(padded.index(first), count, arrivals.iter().map(met).fold(0, |corners, met| corners | met));
        map.cancel.after(100)?;
    }
    Ok(marks)
}

/// The corners that are worked on between two pauses, and about the nanoseconds that they take.
const BATCH: usize = 512;
const WORK_PER_BATCH: u64 = 500 * BATCH as u64;

impl CornerGraph {
    /// Joins the marked cells by sweeps, which must stop at each of them from whichever side.
    ///
    /// It gives up if there are more than `most`, or joining them takes more than `work`, which is
    /// reduced by what it takes.
    pub async fn new(
        marks: &Bits,
        scanner: &CornerScanner,
        most: usize,
        work: &mut u64,
        pace: &Pace,
    ) -> Result<Self, Unfinished> {
        let (padded, mut cells) = (&scanner.padded, Vec::new());
        for index in (0..padded.len).step_by(64) {
            cells.try_extend(ones(marks.word(index)).map(|bit| padded.flat_cell((index + bit) as u32)))?;
            Unfinished::unless(cells.len() <= most)?;
        }
        let ranks = Ranks::new((0..padded.len).step_by(32).map(|index| marks.peek(index) as u32))?;
        let look = |(): &mut (), &cell: &Point| {
            let (mut seen, mut result) = (Vec::new(), Ok(()));
            scanner.look(cell, |corner, distance, _| {
                if let Err(error) = seen.try_push((ranks.of(padded.index(corner)), distance)) {
                    result = Err(error);
                }
            });
            sort(&mut seen);
            result.map(|()| seen)
        };
        let mut seen: Vec<Neighbours> = Vec::new();
        for cells in cells.chunks(BATCH) {
            let batch = map_in_parallel(cells, &mut Vec::new(), look)?;
            *work = work
                .checked_sub(100 * batch.iter().map(|seen| seen.len() as u64).sum::<u64>())
                .ok_or(Unfinished::GaveUp)?;
            seen.try_extend(batch)?;
            pace.after(WORK_PER_BATCH).await;
        }

        // Where only one end sees the other, the other's way there passes a corner.
        let seen_back = |_: &mut Vec<u32>, &corner: &u32| {
            let sees_back =
                |&&(other, distance): &&(u32, u32)| seen[other as usize].binary_search(&(corner, distance)).is_ok();
            collected(seen[corner as usize].iter().filter(sees_back).copied())
        };
        let mutual = for_each_corner(cells.len(), &seen_back, pace).await?;
        *work =
            work.checked_sub(mutual.iter().map(|list| (list.len() as u64).pow(2)).sum()).ok_or(Unfinished::GaveUp)?;
        let needed = |direct: &mut Vec<u32>, &corner: &u32| {
            direct.try_resize(cells.len(), 0)?;
            without_detours(&mutual, corner, direct)
        };
        let neighbours = for_each_corner(cells.len(), &needed, pace).await?;
        Ok(Self { ranks, cells, neighbours })
    }
}

/// Lists the neighbours of a corner, with the help of some memory that is kept from one to the next.
type Lister<'a> = dyn Fn(&mut Vec<u32>, &u32) -> Result<Neighbours> + Sync + 'a;

async fn for_each_corner(count: usize, list: &Lister<'_>, pace: &Pace) -> Result<Vec<Neighbours>> {
    let (corners, mut lists, mut scratch) = (collected(0..count as u32)?, Vec::new(), Vec::new());
    for corners in corners.chunks(BATCH) {
        lists.try_extend(map_in_parallel(corners, &mut scratch, list)?)?;
        pace.after(WORK_PER_BATCH).await;
    }
    Ok(lists)
}

/// A corner's neighbours, less those that are as near by way of another.
/// `direct` is all zero before and after.
fn without_detours(neighbours: &[Vec<(u32, u32)>], corner: u32, direct: &mut [u32]) -> Result<Vec<(u32, u32)>> {
    let own = &neighbours[corner as usize];
    for &(other, distance) in own {
        direct[other as usize] = distance;
    }
    for &(middle, first) in own {
        for &(other, second) in &neighbours[middle as usize] {
            let distance = &mut direct[other as usize];
            *distance = if first + second <= *distance { 0 } else { *distance };
        }
    }
    collected(own.iter().copied().filter(|&(other, _)| std::mem::take(&mut direct[other as usize]) != 0))
}

/// Small whole numbers in the ratio of a step along a spine to a step along a ray, if there are any
/// close enough, and no sweep of the map is too long to count in them.
pub(super) fn weights(map: &UnitMap, rule: JumpRule) -> Option<[u32; 2]> {
    let moves = &map.move_set.lists[0];
    let ratio = moves[rule.sweeps()[0].spine].cost / moves[0].cost;
    let most = (HubLabels::FARTHEST / 2 / map.padded.size.reach() as u32).min(4096);
    let error = |&ray: &u32| ((ratio * f64::from(ray)).round() / f64::from(ray) / ratio - 1.0).abs().max(1e-12);
    let ray = (1..=most).min_by(|a, b| error(a).total_cmp(&error(b))).filter(|ray| error(ray) < 4e-6)?;
    Some([(ratio * f64::from(ray)).round() as u32, ray])
}
