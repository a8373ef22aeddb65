//! Searching first as if some rules were not there.
//!
//! Cells to avoid, dear terrain and a step rule all need a slower engine, and can only make a path dearer. So
//! a shortest path that ignores them, and then turns out to meet none, is the answer. Whatever it does
//! meet becomes known to the next search.

use crate::engines::jump::{self, JumpTables, MOST_OVERLAY_CELLS};
use crate::index;
use crate::memory::TryGrow;
use crate::profile::{Overlay, UnitMap};
use crate::scene::{Callbacks, Trust, UnitScene};
use crate::sort::sort;
use crate::{Algorithm, Bounds, Path, Point, Query, Result, path};

/// An overlay of so few cells is cheaper to jump among than to check a path against.
const FEW_OVERLAY_CELLS: usize = 8;
/// With more dear cells than this to step among, settling blocks is quicker than jumping.
const MOST_DEAR_CELLS: usize = 16;
/// After this many searches that jump, or that settle blocks, one that steps is likely to be quicker than those to come.
const MOST_ROUNDS: [u32; 2] = [16, 6];

/// About the expansions of jumping that take as long as settling the blocks for a path, whose area grows as its square.
fn expansions_worth_blocks(path: &Path) -> u64 {
    6 + (path.steps() as u64).pow(2) / 128
}

/// Each list is `None` unless that rule is left out, and then holds the cells where it is kept to all the same.
#[derive(Clone, Debug, Default)]
pub(super) struct Hope {
    of_overlay: Option<Vec<Point>>,
    of_terrain: Option<Vec<Point>>,
    of_rule: Option<Vec<Point>>,
    /// What the search goes by.
    overlay: Overlay,
    rounds: u32,
}

impl Hope {
    /// `None` if there is nothing worth leaving out. Unless the engine `is_free` to choose, only the overlay may be.
    #[inline]
    pub fn new(query: &Query, unit: &UnitScene, is_free: bool) -> Result<Option<Self>> {
        let has_any = unit.overlay.is_some() || is_free && (unit.has_terrain() || unit.callbacks.step_rule.is_some());
        match unit.map.filter(|_| has_any && unit.move_set.is_standard()) {
            Some(map) => Self::on_map(query, unit, map, is_free),
            None => Ok(None),
        }
    }

    fn on_map(query: &Query, unit: &UnitScene, map: &UnitMap, is_free: bool) -> Result<Option<Self>> {
        let mut hope =
            Self { of_rule: unit.callbacks.step_rule.filter(|_| is_free).map(|_| Vec::new()), ..Self::default() };
        if is_free && unit.has_terrain() && map.terrain.is_mostly_ground && JumpTables::suit(map.padded) {
            hope.of_terrain = Some(Vec::new());
            // No path tells of the cheap cells that it missed, and every path meets its own ends.
            let mut known = Vec::new();
            let ends = [query.start].into_iter().chain(query.goals().first().copied().filter(|_| query.within == 0.0));
            let mut dear_ends = ends.filter(|&end| {
                unit.geometry.cells.contains(end) && is_dear(map, end) && map.fits.get(map.padded.index(end))
            });
            let are_few = dear_ends.all(|end| add_dear_patch(unit, map, &mut known, end));
            hope.of_terrain = (are_few && jump::rule_for(&hope.scene(unit)).is_ok()).then_some(known);
        }
        // No line is checked against the overlay afterwards.
        hope.of_overlay = unit
            .overlay
            .filter(|overlay| {
                query.algorithm != Algorithm::ThetaStar && is_worth_leaving_out(overlay, &hope.scene(unit), map)
            })
            .map(|_| Vec::new());
        Ok(hope.gather(unit, map)?.then_some(hope))
    }

    pub fn scene<'a>(&'a self, unit: &UnitScene<'a>) -> UnitScene<'a> {
        let (kept, left_out) =
            if self.of_rule.is_some() { (None, unit.callbacks.step_rule) } else { (unit.callbacks.step_rule, None) };
        UnitScene {
            callbacks: Callbacks { step_rule: kept, ..unit.callbacks },
            overlay: self.overlay.if_any(),
            trust: Trust { step_rule: left_out, even_ground: self.of_terrain.is_some() },
            ..*unit
        }
    }

    /// Makes the overlay that the next search goes by, and tells whether anything is still left out.
    fn gather(&mut self, unit: &UnitScene, map: &UnitMap) -> Result<bool> {
        let mut known = Vec::new();
        known.try_extend(self.of_terrain.iter().chain(&self.of_rule).flatten().copied())?;
        known.try_extend(map.terrain.bargains.iter().filter(|_| self.of_terrain.is_some()).map(|bargain| bargain.0))?;
        let overlay = match (unit.overlay, &self.of_overlay) {
            (Some(whole), Some(met)) => whole.only(met)?,
            (whole, _) => whole.cloned().unwrap_or_default(),
        };
        self.overlay = overlay.with_known(&known);
        Ok(self.of_overlay.is_some() || self.of_terrain.is_some() || self.of_rule.is_some())
    }

    /// Takes in what a path has met, and tells whether that was anything new. It becomes `None` when
    /// there is nothing left to hope for. `spent` is the expansions of all the searches so far.
    pub fn learn_from(
        hope: &mut Option<Self>,
        path: &Path,
        (has_jumped, spent): (bool, u64),
        (query, unit): (&Query, &UnitScene),
    ) -> Result<bool> {
        let (Some(this), Some(map)) = (hope.as_mut(), unit.map) else { return Ok(false) };
        let (met_overlay, met_rule) = (this.meet_overlay(path, query, unit)?, this.meet_rule(path, unit, map)?);
        // The steps of the other engines go by the real terrain.
        let met_terrain = (has_jumped || path.is_any_angle()) && this.meet_terrain(path, unit, map);
        if !(met_overlay || met_rule || met_terrain) {
            return Ok(false);
        }
        this.rounds += 1;
        this.of_terrain.take_if(|_| met_terrain && !path.is_any_angle() && spent > expansions_worth_blocks(path));
        let will_jump = has_jumped && jump::rule_for(&this.scene(unit)).is_ok();
        let most_rounds = match unit.has_terrain() && unit.move_set.dimensions == 2 {
            _ if will_jump => MOST_ROUNDS[0],
            true => MOST_ROUNDS[1],
            false => 0,
        };
        let lists = [&this.of_overlay, &this.of_terrain, &this.of_rule];
        let are_few =
            lists.into_iter().flatten().map(Vec::len).sum::<usize>() + map.terrain.bargains.len() <= MOST_OVERLAY_CELLS;
        if !will_jump {
            // Blocks take any number of cells to avoid in their stride.
            this.of_overlay.take_if(|_| !unit.has_extra_costs());
            this.of_terrain = None;
        }
        if !(are_few && this.rounds < most_rounds && this.gather(unit, map)?) {
            *hope = None;
        }
        Ok(true)
    }

    fn meet_overlay(&mut self, path: &Path, query: &Query, unit: &UnitScene) -> Result<bool> {
        let (Some(met), Some(whole)) = (&mut self.of_overlay, unit.overlay) else { return Ok(false) };
        let before = met.len();
        met.try_reserve(MOST_OVERLAY_CELLS + 1)?;
        // The cells under the start count as open, and a path pays for none of them by beginning there.
        path::overlay_along(unit, path, |cell| {
            if cell != query.start || !unit.body.is_one_cell() {
                add(met, cell, MOST_OVERLAY_CELLS);
            }
        });
        // A path that meets one cell of a cluster would go on to meet the next.
        let mut next = before;
        while let Some(&cell) = met.get(next) {
            whole.any_in(unit.geometry, Bounds::at(cell).minus(unit.neighbourhood()), &mut |cell| {
                add(met, cell, MOST_OVERLAY_CELLS);
                false
            });
            next += 1;
        }
        sort(met);
        Ok(met.len() > before)
    }

    fn meet_terrain(&mut self, path: &Path, unit: &UnitScene, map: &UnitMap) -> bool {
        let Some(known) = self.of_terrain.as_mut().filter(|_| map.terrain.dearest > map.terrain.ground) else {
            return false;
        };
        let (mut has_met, overlay) = (false, &self.overlay);
        let are_few = path.all_dear_cells(map, |cell| {
            overlay.knows(unit.geometry, unit.body, cell) || {
                has_met = true;
                add_dear_patch(unit, map, known, cell)
            }
        });
        self.of_terrain.take_if(|_| !are_few);
        has_met
    }

    #[inline(never)]
    fn meet_rule(&mut self, path: &Path, unit: &UnitScene, map: &UnitMap) -> Result<bool> {
        let (Some(known), Some(rule)) = (&mut self.of_rule, unit.callbacks.step_rule) else { return Ok(false) };
        let (before, mut cells) = (known.len(), path.iter());
        let mut from = cells.next().unwrap_or_default();
        let mut has_met = false;
        for to in cells {
            if rule(std::mem::replace(&mut from, to), to)? != Some(0.0)
                && !self.overlay.knows(unit.geometry, unit.body, to)
            {
                has_met = true;
                let mut failure = None;
                add_cluster(unit, map, (known, MOST_OVERLAY_CELLS), to, |from, to| {
                    failure.is_none()
                        && rule(from, to).map_err(|error| failure = Some(error)).is_ok_and(|extra| extra != Some(0.0))
                });
                failure.map_or(Ok(()), Err)?;
            }
            // A rule that objects this often would do so on any path.
            if known.len() - before > MOST_OVERLAY_CELLS {
                break;
            }
        }
        unit.cancel.after(10 * path.steps() as u64).map(|()| has_met)
    }
}

/// Adds a cell to a list unless that is already longer than `most`, and tells whether it did.
fn add(cells: &mut Vec<Point>, cell: Point, most: usize) -> bool {
    let is_new = cells.len() <= most && !cells.contains(&cell);
    cells.extend(is_new.then_some(cell));
    is_new
}

/// Adds to a list of known cells one under a position, and under each position that `joins` it, until there are
/// more than `most`.
fn add_cluster(
    unit: &UnitScene,
    map: &UnitMap,
    (known, most): (&mut Vec<Point>, usize),
    first: Point,
    mut joins: impl FnMut(Point, Point) -> bool,
) {
    let under = |at: Point| unit.body.cells(at).find_map(|cell| unit.geometry.place(cell)).unwrap_or(at);
    let mut pending = Vec::from_iter(add(known, under(first), most).then_some(first));
    while let Some(from) = pending.pop() {
        for step in &unit.move_set.lists[unit.move_set.list_at(from)] {
            let next = unit.geometry.place(from + step.delta).filter(|&to| map.fits.get(map.padded.index(to)));
            pending.extend(next.filter(|&to| known.len() <= most && joins(from, to) && add(known, under(to), most)));
        }
    }
}

/// Adds the dear cells that hang together with one, and tells whether the known ones are still few.
fn add_dear_patch(unit: &UnitScene, map: &UnitMap, known: &mut Vec<Point>, first: Point) -> bool {
    add_cluster(unit, map, (known, MOST_DEAR_CELLS), first, |_, to| is_dear(map, to));
    known.len() <= MOST_DEAR_CELLS
}

fn is_dear(map: &UnitMap, position: Point) -> bool {
    map.terrain.cost(map.padded.index(position)) > map.terrain.ground
}

/// Whether an overlay would rule out a faster engine.
fn is_worth_leaving_out(overlay: &Overlay, unit: &UnitScene, map: &UnitMap) -> bool {
    index::has_labels(map)
        || jump::rule_for(unit).is_ok() && overlay.len() > FEW_OVERLAY_CELLS
        || unit.has_terrain() && overlay.priced_len() > FEW_OVERLAY_CELLS
}
