//! Making the tiles of a walker's moves from the step rules, and holding those that one search has come to.

use crate::geometry::SparseNodeIds;
use crate::grid::ones;
use crate::memory::{self, TryGrow, bytes_of};
use crate::movement::{Cost, Gait};
use crate::profile::{MoveTile, MoveTiles};
use crate::scene::UnitScene;
use crate::step::StepRules;
use crate::{Bounds, Point, Result};
use std::ops::Range;
use std::sync::Arc;

/// About the nanoseconds that it takes to look at one cell of a tile.
const WORK_PER_CELL: u64 = 15;

/// The tile of each brick of a search's nodes.
#[derive(Debug, Default)]
pub(crate) struct TilesInUse {
    bricks: Vec<Option<InUse>>,
    /// That of the map or world for which they are right.
    revision: u64,
}

#[derive(Clone, Debug)]
struct InUse {
    /// `None` where only the step rules know the moves.
    tile: Option<Arc<MoveTile>>,
    is_near_overlay: bool,
}

impl TilesInUse {
    pub(super) fn clear(&mut self) {
        self.bricks.clear();
    }

    /// Lets go of the tiles if the cells have changed.
    pub(super) fn follow(&mut self, unit: &UnitScene) -> Result<()> {
        if let Some((_, revision)) = kept_for(unit)?
            && std::mem::replace(&mut self.revision, revision) != revision
        {
            self.clear();
        }
        Ok(())
    }

    /// A node's tile and where its moves are there, unless the step rules have to be asked.
    #[inline(always)]
    pub(super) fn moves_at(
        &mut self,
        rules: &mut StepRules,
        ids: &SparseNodeIds,
        (node, at): (u32, Point),
        backward: bool,
    ) -> Result<Option<(&MoveTile, Range<usize>)>> {
        let brick = node as usize / SparseNodeIds::LARGEST_BRICK;
        if !matches!(self.bricks.get(brick), Some(Some(_))) {
            self.take_up(rules, (brick, ids.brick(node)), backward)?;
        }
        Ok(match &self.bricks[brick] {
            Some(InUse { tile: Some(tile), is_near_overlay })
                if !(*is_near_overlay && rules.unit.is_near_overlay(at)) =>
            {
                tile.moves_of(node as usize).map(|moves| (&**tile, moves))
            }
            _ => None,
        })
    }

    #[inline(never)]
    fn take_up(&mut self, rules: &mut StepRules, (number, brick): (usize, Bounds), backward: bool) -> Result<()> {
        let (unit, near) = (rules.unit, brick.plus(rules.unit.neighbourhood()));
        let is_near_overlay = unit.overlay.is_some_and(|overlay| overlay.any_in(unit.geometry, near, &mut |_| true));
        let tile = if unit.callbacks.step_rule.is_some() { None } else { tile(rules, brick, backward)? };
        self.bricks.try_resize(self.bricks.len().max(number + 1), None)?;
        self.bricks[number] = Some(InUse { tile, is_near_overlay });
        Ok(())
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.bricks)
    }
}

/// The tiles that are kept for a unit, and the revision of its cells. A world that is read cell by cell keeps none.
fn kept_for<'a>(unit: &UnitScene<'a>) -> Result<Option<(&'a MoveTiles, u64)>> {
    Ok(match unit.map {
        Some(map) => Some((map.table()?, map.grid.log.version.revision)),
        None => unit.reader.and_then(|reader| reader.chunks()).map(|chunks| chunks.move_tiles()),
    })
}

/// The tile of a brick, which is made or repaired if need be.
pub(super) fn tile(rules: &mut StepRules, brick: Bounds, backward: bool) -> Result<Option<Arc<MoveTile>>> {
    let (Some((kept, _)), Some(gait)) = (kept_for(rules.unit)?, rules.unit.gait) else { return Ok(None) };
    // A tile outlasts the query, so it knows nothing of the start or the overlay.
    let unit = UnitScene { overlay: None, ..*rules.unit };
    let rules = StepRules::new(&unit, rules.cache, None);
    let mut maker = TileMaker { rules, gait, brick, backward, moves: Vec::new() };
    kept.get(brick, backward, |old, outdated| maker.renew(old, outdated)).map(Some)
}

struct TileMaker<'a> {
    rules: StepRules<'a>,
    gait: &'a Gait,
    brick: Bounds,
    backward: bool,
    /// Those of the places so far, each with its cost.
    moves: Vec<(u16, Cost)>,
}

impl TileMaker<'_> {
    /// A tile that is like an old one outside an area.
    fn renew(&mut self, old: &MoveTile, outdated: Bounds) -> Result<MoveTile> {
        let (first, size, list) = (self.brick.min, self.brick.size(), &self.rules.move_set.lists[0]);
        let plain_cost = |number: u16| list[usize::from(number & !MoveTile::LEAVES)].fixed_cost;
        let (mut tile, mut starts) = (MoveTile { places: old.places, ..MoveTile::EMPTY }, vec![0]);
        for cell in outdated.overlap(self.rules.geometry.cells).into_iter().flat_map(Bounds::cells) {
            let Point { x, y, z } = cell - first;
            let number = ((z * size.y + y) * size.x + x) as usize;
            let word = &mut tile.places[number / 64];
            *word = *word & !(1 << (number % 64)) | u64::from(self.rules.fits(cell).is_some()) << (number % 64);
        }
        for (word, (places, before)) in tile.places.iter_mut().zip(&mut tile.places_before).enumerate() {
            *before = (starts.len() - 1) as u16;
            for bit in ones(*places) {
                let number = (64 * word + bit) as i32;
                let cell = first + Point::new(number % size.x, number / size.x % size.y, number / (size.x * size.y));
                if let Some(kept) = old.moves_of(number as usize).filter(|_| !outdated.contains(cell)) {
                    let cost = |at: usize| old.costs.get(at).copied().unwrap_or_else(|| plain_cost(old.moves[at]));
                    self.moves.try_extend(kept.map(|at| (old.moves[at], cost(at))))?;
                } else if !self.add_moves(cell)? {
                    *places &= !(1 << bit);
                    continue;
                }
                starts.try_push(self.moves.len() as u32)?;
            }
        }
        self.rules.check()?;
        self.rules.unit.cancel.after(WORK_PER_CELL * outdated.count())?;
        if self.moves.iter().any(|&(number, cost)| cost != plain_cost(number)) {
            tile.costs = memory::collected(self.moves.iter().map(|step| step.1))?;
        }
        Ok(MoveTile {
            starts: memory::copied(&starts)?,
            moves: memory::collected(self.moves.iter().map(|step| step.0))?,
            ..tile
        })
    }

    /// Adds the moves of a place, unless a portal or a seam makes it irregular. Tells whether it did.
    fn add_moves(&mut self, at: Point) -> Result<bool> {
        let Self { ref mut rules, gait, brick, backward, ref mut moves } = *self;
        let (before, mut result) = (moves.len(), Ok(()));
        let mut is_regular = rules.unit.links.portals.at(at, backward).next().is_none();
        rules.walker_candidates(gait, (at, backward), &mut |rules, number, candidate| {
            let Some(cost) = rules.fixed_cost_if_needed(gait, candidate) else { return };
            is_regular &= candidate.to == candidate.from + candidate.step.delta;
            let leaves =
                if brick.contains(candidate.from) && brick.contains(candidate.to) { 0 } else { MoveTile::LEAVES };
            if let Err(error) = moves.try_push((number as u16 | leaves, cost)) {
                result = Err(error);
            }
        });
        moves.truncate(if is_regular { moves.len() } else { before });
        result.map(|()| is_regular)
    }
}
