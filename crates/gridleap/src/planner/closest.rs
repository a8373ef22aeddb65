//! Finding the cells closest to a goal that a unit may be able to reach, without searching for them.
//!
//! The map is halved again and again, and a part is dropped once it is too far away or holds
//! nothing of the start's regions.

use crate::grid::low_bits;
use crate::memory::TryGrow;
use crate::profile::Regions;
use crate::search::Goals;
use crate::sort::sort;
use crate::step::StepRules;
use crate::{Bounds, Point, Result};

/// Without regions every cell has to be read, so the look goes no further than this.
const BLIND_RADIUS: f64 = 32.0;

pub(super) struct Closest<'a, 'w> {
    pub rules: &'a mut StepRules<'w>,
    goals: &'a Goals,
    /// The map's regions, and those that the start leads into.
    regions: Option<(&'a Regions, &'a [u32])>,
    goal: Point,
    /// The squared distance that a cell must not exceed.
    best: i64,
}

/// The cells of one tile that may be reached, row by row.
struct TileCells {
    bounds: Bounds,
    words: [u64; 64],
}

impl TileCells {
    /// A cell's word and its bit there. No row lies across two words.
    fn locate(&self, cell: Point) -> (usize, usize) {
        let (within, size) = (cell - self.bounds.min, self.bounds.size());
        let place = ((within.z * size.y + within.y) * size.x + within.x) as usize;
        (place / 64, place % 64)
    }

    fn any_in(&self, area: Bounds) -> bool {
        let columns = low_bits(area.size().x as u32);
        area.rows().map(|first| self.locate(first)).any(|(word, bit)| self.words[word] >> bit & columns != 0)
    }
}

impl<'a, 'w> Closest<'a, 'w> {
    pub fn new(rules: &'a mut StepRules<'w>, goals: &'a Goals, regions: Option<(&'a Regions, &'a [u32])>) -> Self {
        Self { rules, goals, regions, goal: Point::ZERO, best: 0 }
    }

    /// Whether nothing is known against reaching an open cell.
    #[inline]
    pub fn may_reach(&self, cell: Point) -> bool {
        self.regions.is_none_or(|(regions, wanted)| wanted.contains(&regions.of(cell)))
    }

    pub fn any_within(&mut self, goal: Point, squared_distance: i64) -> bool {
        let mut any = false;
        (self.goal, self.best) = (goal, squared_distance);
        self.descend(self.rules.geometry.cells, None, &mut |_, _| {
            any = true;
            -1
        });
        any
    }

    /// Lists the closest cells, among which the start counts. It lists none if it gave up.
    pub fn find(&mut self, start: Point, found: &mut Vec<Point>) -> Result<()> {
        let (start_distance, mut result) = (self.goals.least_squared_distance(start), Ok(()));
        let blind = self.rules.geometry.squared(BLIND_RADIUS);
        let mut best = if self.regions.is_some() { start_distance } else { start_distance.min(blind) };
        found.try_extend((best == start_distance).then_some(start))?;
        for &goal in &self.goals.asked {
            (self.goal, self.best) = (goal, best);
            self.descend(self.rules.geometry.cells, None, &mut |cell, distance| {
                if distance < best {
                    found.clear();
                }
                if let Err(error) = found.try_push(cell) {
                    result = Err(error);
                }
                best = distance;
                best
            });
        }
        sort(found);
        found.dedup();
        result
    }

    fn distance(&self, area: Bounds) -> i64 {
        self.goals.squared_distance_from_any(self.rules.geometry.lattice.centres(area), self.goal)
    }

    /// `take` is given each cell that is close enough, and returns the new limit.
    fn descend(&mut self, area: Bounds, tile: Option<&TileCells>, take: &mut dyn FnMut(Point, i64) -> i64) {
        let mut grain = Point::splat(1, 3);
        match (self.regions, tile) {
            (_, Some(tile)) if !tile.any_in(area) => return,
            (Some((regions, wanted)), None) => {
                let bounds = regions.tile_around(area.min);
                if bounds.contains(area.max) {
                    if regions.tile_has(area.min, wanted) {
                        self.descend(area, Some(&self.tile_cells(bounds, area)), take);
                    }
                    return;
                }
                grain = bounds.size();
            }
            _ => {}
        }
        if area.min == area.max {
            let distance = self.distance(area);
            if distance <= self.best
                && (tile.is_some() && !self.rules.unit.avoids_cells() || self.rules.fits(area.min).is_some())
            {
                self.best = take(area.min, distance);
            }
            return;
        }
        let size = area.size();
        let axis = (0..3).filter(|&axis| size[axis] > grain[axis]).max_by_key(|&axis| size[axis]).unwrap_or(0);
        let middle = area.min[axis] + (size[axis] + grain[axis] - 1) / grain[axis] / 2 * grain[axis];
        let [a, b] = area.split(axis, middle).map(|half| (self.distance(half), half));
        for (distance, half) in if a.0 <= b.0 { [a, b] } else { [b, a] } {
            if distance <= self.best {
                self.descend(half, tile, take);
            }
        }
    }

    fn tile_cells(&self, bounds: Bounds, on_map: Bounds) -> TileCells {
        let mut cells = TileCells { bounds, words: [0; 64] };
        if let (Some((regions, wanted)), Some(map)) = (self.regions, self.rules.unit.map) {
            for first in on_map.rows() {
                let (word, bit) = cells.locate(first);
                let fits = map.fits.word(map.padded.index(first)) & low_bits(on_map.size().x as u32);
                cells.words[word] |= (regions.row_in(first, wanted) & fits) << bit;
            }
        }
        cells
    }
}
