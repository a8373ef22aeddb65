//! Making the tiles of a walker's moves from the step rules, and holding those that one search has come to.

use crate::geometry::SparseNodeIds;
use crate::grid::{low_bits, ones};
use crate::memory::{self, TryGrow, bytes_of};
use crate::movement::{Cost, Gait, Move};
use crate::profile::{MoveTile, MoveTiles, TileMove};
use crate::scene::UnitScene;
use crate::step::StepRules;
use crate::{Bounds, Point, Result};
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
    /// The first node of the brick on each side that the tile's moves lead to.
    firsts: [u32; 32],
    /// A box around the positions whose moves the overlay may change.
    near_overlay: Option<Bounds>,
}

/// The legal moves of one place.
pub(crate) struct PlaceMoves<'a> {
    moves: &'a [TileMove],
    costs: &'a [Cost],
    firsts: &'a [u32; 32],
    list: &'a [Move],
}

/// One of those.
pub(crate) struct PlaceMove {
    /// Its number in the list of moves.
    pub number: usize,
    pub delta: Point,
    /// The node at its other end.
    pub node: u32,
    pub cost: Cost,
}

impl PlaceMoves<'_> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> PlaceMove {
        let step = self.moves[index];
        let Move { delta, fixed_cost, .. } = self.list[step.number()];
        let cost = self.costs.get(index).copied().unwrap_or(fixed_cost);
        PlaceMove { number: step.number(), delta, node: self.firsts[step.side()] + step.cell(), cost }
    }
}

impl TilesInUse {
    pub fn clear(&mut self) {
        self.bricks.clear();
    }

    /// Lets go of the tiles if the cells have changed.
    pub fn follow(&mut self, unit: &UnitScene) -> Result<()> {
        if let Some((_, revision)) = kept_for(unit)?
            && std::mem::replace(&mut self.revision, revision) != revision
        {
            self.clear();
        }
        Ok(())
    }

    /// The moves of a node, unless the step rules have to be asked.
    #[inline(always)]
    pub fn moves_at<'a, 'r: 'a>(
        &'a mut self,
        rules: &mut StepRules<'r>,
        ids: &mut SparseNodeIds,
        (node, at): (u32, Point),
        backward: bool,
    ) -> Result<Option<PlaceMoves<'a>>> {
        let brick = node as usize / SparseNodeIds::LARGEST_BRICK;
        if !matches!(self.bricks.get(brick), Some(Some(_))) {
            self.take_up(rules, ids, node, backward)?;
        }
        let Some(InUse { tile: Some(tile), firsts, near_overlay }) = &self.bricks[brick] else { return Ok(None) };
        if near_overlay.is_some_and(|near| near.contains(at) && rules.unit.is_near_overlay(at)) {
            return Ok(None);
        }
        Ok(tile.moves_of(node as usize).map(|numbers| PlaceMoves {
            costs: tile.costs.get(numbers.clone()).unwrap_or_default(),
            moves: &tile.moves[numbers],
            firsts,
            list: &rules.move_set.lists[0],
        }))
    }

    #[inline(never)]
    fn take_up(&mut self, rules: &mut StepRules, ids: &mut SparseNodeIds, node: u32, backward: bool) -> Result<()> {
        let (unit, brick, mut firsts) = (rules.unit, ids.brick(node), [0; 32]);
        let tile = if unit.callbacks.step_rule.is_some() { None } else { tile(rules, brick, backward)? };
        for side in ones(tile.as_ref().map_or(0, |tile| tile.sides).into()) {
            firsts[side] = ids.number(TileMove::first_cell(brick, side), 0);
        }
        ids.check_room()?;
        let number = node as usize / SparseNodeIds::LARGEST_BRICK;
        self.bricks.try_resize(self.bricks.len().max(number + 1), None)?;
        self.bricks[number] = Some(InUse { tile, firsts, near_overlay: near_overlay(unit, brick) });
        Ok(())
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.bricks)
    }
}

/// A box around the positions in a brick whose moves the overlay may change.
fn near_overlay(unit: &UnitScene, brick: Bounds) -> Option<Bounds> {
    let mut near: Option<Bounds> = None;
    unit.overlay?.any_in(unit.geometry, brick.plus(unit.neighbourhood()), &mut |cell| {
        let around = if unit.geometry.wraps() { brick } else { unit.around_steps(Bounds::new(cell, cell)) };
        near = Some(near.map_or(around, |near| near.union(around)));
        false
    });
    near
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
    moves: Vec<(TileMove, Cost)>,
}

impl TileMaker<'_> {
    /// A tile that is like an old one outside an area.
    fn renew(&mut self, old: &MoveTile, outdated: Bounds) -> Result<MoveTile> {
        let (first, size, list) = (self.brick.min, self.brick.size(), &self.rules.move_set.lists[0]);
        let plain_cost = |step: TileMove| list[step.number()].fixed_cost;
        let (mut tile, mut starts) = (MoveTile { places: old.places, ..MoveTile::EMPTY }, vec![0]);
        for (row, count) in outdated.overlap(self.rules.geometry.cells).into_iter().flat_map(Bounds::words) {
            let Point { x, y, z } = row - first;
            let number = ((z * size.y + y) * size.x + x) as usize;
            let word = &mut tile.places[number / 64];
            *word &= !(low_bits(count) << (number % 64));
            *word |= self.rules.places_in_row(self.gait, row, count) << (number % 64);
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
        if self.moves.iter().any(|&(step, cost)| cost != plain_cost(step)) {
            tile.costs = memory::collected(self.moves.iter().map(|step| step.1))?;
        }
        Ok(MoveTile {
            starts: memory::copied(&starts)?,
            moves: memory::collected(self.moves.iter().map(|step| step.0))?,
            sides: self.moves.iter().fold(0, |sides, step| sides | 1 << step.0.side()),
            ..tile
        })
    }

    /// Adds the moves of a place, unless it is irregular. Tells whether it did.
    fn add_moves(&mut self, at: Point) -> Result<bool> {
        let Self { ref mut rules, gait, brick, backward, ref mut moves } = *self;
        let (before, mut result) = (moves.len(), Ok(()));
        let mut is_regular = rules.unit.links.portals.at(at, backward).next().is_none();
        rules.walker_candidates(gait, (at, backward), &mut |rules, number, candidate| {
            let Some(cost) = rules.fixed_cost_if_needed(gait, candidate) else { return };
            let step = TileMove::new(number, brick, if backward { candidate.from } else { candidate.to });
            match step.filter(|_| candidate.to == candidate.from + candidate.step.delta) {
                Some(step) if result.is_ok() => result = moves.try_push((step, cost)),
                _ => is_regular = false,
            }
        });
        moves.truncate(if is_regular { moves.len() } else { before });
        result.map(|()| is_regular)
    }
}
