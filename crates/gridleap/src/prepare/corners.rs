//! The graph of a map's corners, in which distances are those on the map.

use super::map_in_parallel;
use crate::map::{Bits, CornerScanner, Labels, PackedIds, PaddedIndex, Ranks, ones};
use crate::movement::jump_points::{DIRECTIONS, JumpRule};
use crate::sort::sort;
use crate::{Map, Point};

/// A corner is a cell where a shortest path may have to turn. They are numbered row by row.
pub(super) struct Corners {
    pub ranks: Ranks,
    /// Each corner's packed cell.
    pub nodes: Vec<u32>,
    /// The corners that each reaches by one sweep, with their distances.
    pub neighbours: Vec<Vec<(u32, u32)>>,
}

/// The cells of a square map that are jump points from any direction.
pub(super) fn on_squares(map: &Map, rule: JumpRule) -> Bits {
    let (padded, open) = (&map.layout.padded, &map.layer(1).open);
    let mut marks = Bits::new(padded.len);
    for (first, count) in map.bounds().words() {
        let cells = |dx: i32, dy: i32| open.word(padded.index(first + Point::new(dx, dy, 0)));
        let arrivals = &DIRECTIONS[..if rule == JumpRule::Four { 2 } else { 8 }];
        let met = |&(dx, dy): &(i32, i32)| rule.jump_points((dx, dy), cells) & cells(-dx, -dy);
        marks.write(padded.index(first), count, arrivals.iter().map(met).fold(0, |corners, met| corners | met));
    }
    marks
}

impl Corners {
    /// Joins the marked cells by sweeps, which must stop at each of them from whichever side.
    ///
    /// `None` if there are more than `most`, or joining them takes more than `work`, which is
    /// reduced by what it takes.
    pub fn new(
        padded: &PaddedIndex,
        marks: &Bits,
        sweeper: &impl CornerScanner,
        weights: [u32; 2],
        most: usize,
        work: &mut u64,
    ) -> Option<Self> {
        let (packed, mut nodes) = (PackedIds::new(padded), Vec::new());
        for index in (0..padded.len).step_by(64) {
            nodes.extend(ones(marks.word(index)).map(|bit| packed.node(padded.cell((index + bit) as u32))));
            (nodes.len() <= most).then_some(())?;
        }
        let ranks = Ranks::new((0..padded.len).step_by(32).map(|index| marks.peek(index) as u32));
        let look = |(): &mut (), &node: &u32| {
            let mut seen = Vec::new();
            sweeper.look(node, |hit| {
                seen.push((ranks.of(sweeper.index(hit.node)), hit.steps * weights[0] + hit.run * weights[1]))
            });
            sort(&mut seen);
            seen
        };
        let mut seen: Vec<Vec<(u32, u32)>> = Vec::new();
        for nodes in nodes.chunks(4096) {
            let batch = map_in_parallel(nodes, &mut Vec::new(), || (), look);
            *work = work.checked_sub(100 * batch.iter().map(|seen| seen.len() as u64).sum::<u64>())?;
            seen.extend(batch);
        }

        // Where only one end sees the other, the other's way there passes a corner.
        let corners: Vec<u32> = (0..nodes.len() as u32).collect();
        let mutual = |(): &mut (), &corner: &u32| {
            let sees_back =
                |&&(other, distance): &&(u32, u32)| seen[other as usize].binary_search(&(corner, distance)).is_ok();
            seen[corner as usize].iter().filter(sees_back).copied().collect::<Vec<_>>()
        };
        let mutual = map_in_parallel(&corners, &mut Vec::new(), || (), mutual);
        *work = work.checked_sub(mutual.iter().map(|list| (list.len() as u64).pow(2)).sum())?;
        let neighbours = map_in_parallel(
            &corners,
            &mut Vec::new(),
            || vec![0; nodes.len()],
            |direct, &corner| without_detours(&mutual, corner, direct),
        );
        Some(Self { ranks, nodes, neighbours })
    }
}

/// A corner's neighbours, less those that are as near by way of another.
/// `direct` is all zero before and after.
fn without_detours(neighbours: &[Vec<(u32, u32)>], corner: u32, direct: &mut [u32]) -> Vec<(u32, u32)> {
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
    own.iter().copied().filter(|&(other, _)| std::mem::take(&mut direct[other as usize]) != 0).collect()
}

/// Small whole numbers in the ratio of a step along a spine to a step along a ray, if there are any
/// close enough, and no sweep of the map is too long to count in them.
pub(super) fn weights(map: &Map, rule: JumpRule) -> Option<[u32; 2]> {
    let moves = &map.layout.move_set.lists[0];
    let ratio = moves[rule.sweeps()[0].spine].cost / moves[0].cost;
    let most = (Labels::FARTHEST / 2 / map.layout.padded.size.reach() as u32).min(4096);
    let error = |&ray: &u32| ((ratio * f64::from(ray)).round() / f64::from(ray) / ratio - 1.0).abs().max(1e-12);
    let ray = (1..=most).min_by(|a, b| error(a).total_cmp(&error(b))).filter(|ray| error(ray) < 4e-6)?;
    Some([(ratio * f64::from(ray)).round() as u32, ray])
}
