//! Checking a path against only the edits made since it was last found open.

use super::Path;
use super::check::rest_of;
use crate::geometry::Geometry;
use crate::grid::{Change, Grid, Part};
use crate::memory::TryGrow;
use crate::scene::{Cells, UnitScene, View, WorldCache};
use crate::step::StepRules;
use crate::{Bounds, Point, Profile, Result};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

const STEPS_PER_STRETCH: usize = 16;
/// After more edits than a path has steps, and these, it is quicker to check every step.
const FREE_EDITS: u64 = 16;
/// The low bits of [`Watched::latest`].
const WALKED_BITS: u32 = 24;
/// The record of a path that is not known to have been open.
const NEVER: u64 = (1 << WALKED_BITS) - 1;
/// A tile's side, as a power of two.
const TILE_BITS: u32 = 4;

/// 32 x 32 tiles, row by row.
type Tiles = [u32; 32];

/// What a path remembers of the first map and profile on which it was found open. It changes only speed.
#[derive(Debug, Default)]
pub(super) struct Watch(OnceLock<Box<Watched>>);

/// A copy has not been checked.
impl Clone for Watch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// It is no part of a path's value.
impl PartialEq for Watch {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Debug)]
struct Watched {
    identity: u64,
    profile: Profile,
    /// The revision at which the path was last found open, and from which step on. One word holds both, so that
    /// threads need no lock.
    latest: AtomicU64,
    steps: usize,
    /// The tiles whose cells can bear on the path. A larger map is folded onto them.
    tiles: Tiles,
    stretches: Vec<Stretch>,
    /// The offsets from a position of the cells, edges and portals that can bear on a step from it.
    around: Bounds,
}

/// So many steps of a path: a box that holds all that can bear on them, and where they begin.
#[derive(Debug)]
struct Stretch {
    area: Bounds,
    first: Place,
}

/// A leg of a path, and how many of its steps lie behind.
type Place = (u32, u32);

/// A step, or a line at any angle.
#[derive(Clone, Copy)]
struct Step {
    place: Place,
    from: Point,
    to: Point,
    is_line: bool,
}

/// Whether each step of a path after the first `walked` is legal.
#[inline]
pub(crate) fn is_rest_open(view: View, path: &Path, walked: usize) -> Result<bool> {
    let Some((grid, watched)) = logged_grid(&view).and_then(|grid| Some((grid, path.watch.on(grid, view.profile)?)))
    else {
        return check_all(&view, path, walked);
    };
    let (now, latest) = (grid.log.version.revision, watched.latest.load(Ordering::Relaxed));
    let (then, first) = (latest >> WALKED_BITS, latest as usize % (1 << WALKED_BITS));
    let is_covered =
        latest != NEVER && (first..=watched.steps).contains(&walked) && now - then <= watched.steps as u64 + FREE_EDITS;
    let Some(edits) = grid.log.since(then).filter(|_| is_covered) else { return check_all(&view, path, walked) };
    let mut first = first;
    for Change { part, area } in edits {
        if tiles_of(area).any(|(row, columns)| watched.tiles[row] & columns != 0) && part != Part::Costs {
            match watched.check_near(&view, path, walked, area)? {
                Some(true) => first = walked,
                None => return check_all(&view, path, walked),
                Some(false) => return Ok(false),
            }
        }
    }
    watched.record(now, first);
    Ok(true)
}

/// No log tells when a world's cells or a callback's answers change.
#[inline]
fn logged_grid<'a>(view: &View<'a>) -> Option<&'a Grid> {
    let Cells::Map { grid, .. } = view.cells else { return None };
    (view.callbacks.step_rule.is_none() && view.callbacks.choose_moves.is_none()).then_some(grid)
}

#[inline(never)]
fn check_all(view: &View, path: &Path, walked: usize) -> Result<bool> {
    let Some(rest) = rest_of(*view, path, walked)? else { return Ok(false) };
    let Some(grid) = logged_grid(view) else { return Ok(true) };
    view.with_unit(&path.footprint, None, |unit| {
        // A blocked cell counts as open only while the unit stands there.
        if StepRules::new(unit, &mut WorldCache::default(), None).fits(rest.start()).is_none() {
            return Ok(true);
        }
        match path.watch.0.get() {
            None => _ = path.watch.0.set(Box::new(Watched::new(unit, path, (grid, view.profile), walked)?)),
            Some(_) => {
                path.watch.on(grid, view.profile).iter().for_each(|own| own.record(grid.log.version.revision, walked))
            }
        }
        Ok(true)
    })
}

impl Watch {
    #[inline]
    fn on(&self, grid: &Grid, profile: &Profile) -> Option<&Watched> {
        let watched = self.0.get().map(|watched| &**watched);
        watched.filter(|watched| watched.identity == grid.log.version.identity && watched.profile == *profile)
    }
}

impl Watched {
    fn new(unit: &UnitScene, path: &Path, (grid, profile): (&Grid, &Profile), walked: usize) -> Result<Self> {
        let mut watched = Self {
            identity: grid.log.version.identity,
            profile: profile.clone(),
            latest: AtomicU64::new(NEVER),
            steps: 0,
            tiles: [0; _],
            stretches: Vec::new(),
            around: unit.neighbourhood().union(Bounds::default()),
        };
        for step in steps_from(path, (1, 0)) {
            let area = watched.area_of(unit.geometry, path, step);
            match watched.stretches.last_mut().filter(|_| !watched.steps.is_multiple_of(STEPS_PER_STRETCH)) {
                Some(stretch) => stretch.area = stretch.area.union(area),
                None => watched.stretches.try_push(Stretch { area, first: step.place })?,
            }
            watched.steps += 1;
        }
        for (row, columns) in watched.stretches.iter().flat_map(|stretch| tiles_of(stretch.area)) {
            watched.tiles[row] |= columns;
        }
        watched.record(grid.log.version.revision, walked);
        Ok(watched)
    }

    #[inline]
    fn record(&self, revision: u64, walked: usize) {
        let latest = if walked >> WALKED_BITS == 0 { revision << WALKED_BITS | walked as u64 } else { NEVER };
        self.latest.store(latest, Ordering::Relaxed);
    }

    #[inline]
    fn area_of(&self, geometry: &Geometry, path: &Path, step: Step) -> Bounds {
        across_seams(geometry, Bounds::new(path.space.cell(step.from), path.space.cell(step.to)).plus(self.around))
    }

    /// Whether the steps after `walked` on which an area can bear are legal. `None` asks for a full check: with a step
    /// size, and for a step that is legal only because the unit's own cell counts as open.
    #[inline(never)]
    fn check_near(&self, view: &View, path: &Path, walked: usize, area: Bounds) -> Result<Option<bool>> {
        let geometry = view.geometry();
        let stretches = self.stretches.iter().enumerate().skip(walked / STEPS_PER_STRETCH);
        for (number, stretch) in stretches.filter(|(_, stretch)| meets(stretch.area, area)) {
            let numbered = (number * STEPS_PER_STRETCH..).zip(steps_from(path, stretch.first)).take(STEPS_PER_STRETCH);
            for (number, step) in numbered.filter(|&(_, step)| meets(self.area_of(&geometry, path, step), area)) {
                if view.profile.move_set.has_step_size() {
                    return Ok(None);
                }
                if number >= walked && !is_legal(view, path, step, None)? {
                    let start = steps_from(path, self.stretches[walked / STEPS_PER_STRETCH].first)
                        .nth(walked % STEPS_PER_STRETCH)
                        .map(|step| step.from);
                    return Ok((!is_legal(view, path, step, start)?).then_some(false));
                }
            }
        }
        Ok(Some(true))
    }
}

/// `start` counts as open.
fn is_legal(view: &View, path: &Path, Step { from, to, is_line, .. }: Step, start: Option<Point>) -> Result<bool> {
    view.with_unit(&path.footprint, None, |unit| {
        let mut cache = WorldCache::default();
        let mut rules = StepRules::new(unit, &mut cache, start);
        Ok(if is_line { rules.segment(from, to) } else { rules.step(from, to) }.is_some())
    })
}

fn steps_from(path: &Path, (mut leg, mut done): Place) -> impl Iterator<Item = Step> {
    let (lattice, mut stride) = (path.space.lattice, None);
    std::iter::from_fn(move || {
        let (place, from, &own) = ((leg, done), path.legs[leg as usize - 1].to, path.legs.get(leg as usize)?);
        stride = stride.filter(|_| done > 0).or_else(|| path.space.stride(from, own));
        let after = |steps: u32| stride.map(|stride| lattice.after(from, stride * steps as i32));
        let (from, to) = (after(done).unwrap_or(from), after(done + 1).unwrap_or(own.to));
        (leg, done) = if done + 1 < own.steps { (leg, done + 1) } else { (leg + 1, 0) };
        Some(Step { place, from, to, is_line: own.steps == 0 })
    })
}

/// Each row of the tiles that an area covers, with the set of its columns.
#[inline(always)]
fn tiles_of(Bounds { min, max }: Bounds) -> impl Iterator<Item = (usize, u32)> {
    let span = |axis: usize| (min[axis] >> TILE_BITS, ((max[axis] >> TILE_BITS) - (min[axis] >> TILE_BITS)).min(31));
    let ((left, across), (top, down)) = (span(0), span(1));
    let columns = (u32::MAX >> (31 - across)).rotate_left(left as u32);
    (top..top + down + 1).map(move |row| (row as usize % 32, columns))
}

/// A box that reaches across a seam becomes as long as the map.
#[inline]
fn across_seams(geometry: &Geometry, mut area: Bounds) -> Bounds {
    let Bounds { min, max } = geometry.cells;
    for axis in (0..3).filter(|&axis| geometry.wrap[axis]) {
        if area.min[axis] < min[axis] || area.max[axis] > max[axis] {
            (area.min[axis], area.max[axis]) = (min[axis], max[axis]);
        }
    }
    area
}

/// [`Bounds::overlap`] without branches.
#[inline(always)]
fn meets(a: Bounds, b: Bounds) -> bool {
    let (below, above) = (b.max - a.min, a.max - b.min);
    below.x | below.y | below.z | above.x | above.y | above.z >= 0
}
