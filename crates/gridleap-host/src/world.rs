//! Making a world, and taking in the chunks that a host hands over.

use crate::arrays;
use crate::error::{Error, Result};
use crate::options::WorldOptions;
use crate::space::{Space, cell, kind};
use gridleap::{Bounds, Chunk, World};
use gridleap_formats::Layout;

/// What a world's function is to give for a chunk: one value for each cell, of which x varies fastest and then y.
#[derive(Clone, Copy, Debug)]
pub struct ChunkForm {
    /// The sides; the depth of a flat chunk is 1.
    pub size: [u32; 3],
    /// Whether the values are kinds, which the world's options give meaning to. If not, they are costs.
    pub has_kinds: bool,
}

impl ChunkForm {
    /// The cells in a chunk.
    pub fn volume(&self) -> usize {
        self.size.iter().map(|&side| side as usize).product()
    }

    /// A chunk from the kind of each cell.
    pub fn of_kinds(&self, kinds: &[u8]) -> Result<Chunk> {
        if !self.has_kinds {
            return Err(Error::invalid(
                "a chunk holds kinds, so the world needs walkable, walls or costs to say what they mean",
            ));
        }
        Ok(Chunk::new(kinds.iter().map(|_| true))?.with_kinds(kinds)?)
    }

    /// A chunk from numbers: its kinds, or else its costs, of which infinity is a wall.
    pub fn of_numbers(&self, numbers: &[f64]) -> Result<Chunk> {
        // No cell costs 0, so such numbers were meant as kinds.
        if self.has_kinds || numbers.contains(&0.0) {
            return self.of_kinds(&arrays::try_collect(
                numbers.iter().take_while(|_| self.has_kinds).map(|&number| kind(number)),
            )?);
        }
        Ok(Chunk::new(numbers.iter().map(|&cost| cell(cost)))?)
    }
}

impl WorldOptions {
    /// The world, where its positions may lie, and the form of its chunks if it is read in chunks.
    pub(crate) fn build(&self) -> Result<(World, Space, Option<ChunkForm>)> {
        let movement = self.movement.movement_on(Layout::Square)?;
        let of_bounds = self.bounds.as_ref().filter(|_| movement.as_walker().is_some()).map(|[corner, _]| corner.len());
        let mut world = match self.dimensions.or(self.chunk_size.as_ref().map(Vec::len)).or(of_bounds) {
            Some(dimensions) => World::with_dimensions(movement, dimensions)?,
            None => World::new(movement)?,
        };
        let mut space = Space::endless(world.dimensions());
        if let Some([corner, opposite]) = &self.bounds {
            let bounds = Bounds::new(space.point("the corner", corner)?, space.point("the corner", opposite)?);
            (world, space.bounds) = (world.with_bounds(bounds.min, bounds.max)?, Some(bounds));
        }
        world = self.cheapest.into_iter().try_fold(world, World::with_cheapest)?;
        world = self.chunk_size.iter().try_fold(world, World::with_chunk_size)?;
        let walls = match (&self.walkable, &self.walls) {
            (Some(_), Some(_)) => return Err(Error::conflict("walkable", "walls: each decides every kind")),
            (Some(open), _) => (0..=u8::MAX).filter(|kind| !open.contains(kind)).collect(),
            (_, walls) => walls.clone().unwrap_or_default(),
        };
        for (kind, factor) in walls.into_iter().map(|kind| (kind, None)).chain(self.costs.0.iter().copied()) {
            world = world.with_kind_cost(kind, factor)?;
        }
        let has_kinds = self.walkable.is_some() || self.walls.is_some() || !self.costs.0.is_empty();
        let has_ladders = world.movement().as_walker().is_some_and(|walker| !walker.ladders.is_empty());
        match &self.chunk_size {
            None if has_kinds || has_ladders => Err(Error::conflict(
                "walkable, walls, costs or ladders",
                "a world without a chunk_size, since it has no kinds",
            )),
            Some(_) if has_ladders && !has_kinds => Err(Error::invalid(
                "ladders are kinds, so the world needs walkable, walls or costs to say what the others mean",
            )),
            size => {
                let form = size.as_ref().map(|_| ChunkForm { size: world.chunk_size(), has_kinds });
                Ok((world, space, form))
            }
        }
    }
}
