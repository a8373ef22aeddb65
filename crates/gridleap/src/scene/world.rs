use super::chunks::Chunks;
use super::{Chunk, ChunkReader, Read, Reply, Scene, Source};
use crate::geometry::Geometry;
use crate::grid::Version;
use crate::movement::MoveSet;
use crate::{Bounds, Cell, Error, Movement, Point, Profile, Result, Up, limits};
use std::sync::Arc;

/// The rules for cells that the game keeps itself, such as the chunks of a voxel world.
///
/// A search asks for a cell when it first comes near it, and at most once, so memory follows the
/// area searched. Without bounds, a search stops after [`limits::DEFAULT_WORLD_EXPANSIONS`] unless the
/// query sets a limit of its own.
///
/// ```
/// use gridleap::{Finder, Movement, Query, World};
/// let world = World::new(Movement::four())?;
/// let scene = world.cells(|cell| cell.x != 0 || cell.y.abs() > 2);
/// let outcome = Finder::new().find(&scene, &Query::new((-1, 0), (1, 0)))?;
/// assert_eq!(outcome.cost(), Some(8.0));
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Debug)]
pub struct World {
    pub(super) profile: Profile,
    pub(super) geometry: Geometry,
    pub(super) bounded: bool,
    pub(super) version: Version,
    cheapest: Option<f64>,
    pub(super) chunks: Chunks,
}

impl World {
    /// An endless world. It is flat unless the movement is one for voxels, or a walker's whose `up` is not -y.
    pub fn new(movement: Movement) -> Result<Self> {
        let of_walker = movement.as_walker().map(|walker| if walker.up == Some(Up::MinusY) { 2 } else { 3 });
        let dimensions = of_walker.or(movement.dimensions()).unwrap_or(2);
        Self::with_dimensions(movement, dimensions)
    }

    /// An endless world of 2 or 3 dimensions, for the movements that suit both: the default one, and a walker's.
    pub fn with_dimensions(movement: Movement, dimensions: usize) -> Result<Self> {
        if !(2..=3).contains(&dimensions) {
            return Err(Error::invalid(format!("a world has 2 or 3 dimensions, not {dimensions}")));
        }
        let move_set = Arc::new(MoveSet::new(movement, dimensions)?);
        let far = Point::splat(move_set.max_coordinate(), dimensions);
        let geometry = move_set.geometry(Bounds::new(-far, far));
        let chunks = Chunks::new(usual_chunk(dimensions));
        Ok(Self {
            profile: Profile::new(move_set, dimensions),
            geometry,
            bounded: false,
            version: Version::new(),
            cheapest: None,
            chunks,
        })
    }

    /// Confines the world to the box between two corners. No cell outside it is asked for.
    /// With the default moves, a box with depth makes it a voxel world.
    pub fn with_bounds(self, corner: impl Into<Point>, opposite: impl Into<Point>) -> Result<Self> {
        let cells = Bounds::new(corner, opposite);
        let world = if (cells.min.z, cells.max.z) == (0, 0) { self } else { self.with_depth()? };
        world.profile.move_set.check_extent(cells)?;
        Ok(Self { geometry: world.profile.move_set.geometry(cells), bounded: true, ..world.renewed() })
    }

    /// The same as a world of voxels.
    fn with_depth(self) -> Result<Self> {
        if self.dimensions() == 3 {
            return Ok(self);
        }
        let mut deep = Self::with_dimensions(self.movement().clone(), 3)?;
        (deep.profile.kind_costs, deep.cheapest) = (self.profile.kind_costs, self.cheapest);
        if self.chunks.size != usual_chunk(2) {
            deep.chunks = self.chunks;
        }
        Ok(deep)
    }

    /// The same with an identity of its own, and nothing that was read.
    fn renewed(self) -> Self {
        Self { version: Version::new(), chunks: Chunks::new(self.chunks.size), ..self }
    }

    /// Sets the size of what [`Self::chunks`] asks for, with a side for each dimension. The default is 16 along each.
    pub fn with_chunk_size(self, size: impl AsRef<[u32]>) -> Result<Self> {
        let (sides, chunks) = (size.as_ref().len(), Chunks::new(Chunks::checked_size(size.as_ref())?));
        if sides != self.dimensions() {
            return Err(Error::conflict(
                format!("a chunk of {sides} sides"),
                format!("a world of {} dimensions", self.dimensions()),
            ));
        }
        Ok(Self { chunks, ..self.renewed() })
    }

    /// The world with a factor that multiplies the cost of each cell of a kind. With `None`, those cells are walls.
    /// Only [`Self::chunks`] give cells kinds.
    pub fn with_kind_cost(self, kind: u8, factor: Option<f64>) -> Result<Self> {
        Ok(Self { profile: self.profile.clone().with_kind_cost(kind, factor)?, ..self.renewed() })
    }

    /// Promises that no cell costs less than `cost`; meeting one that does is an error.
    ///
    /// A search needs this to know that no cheaper way lies among the cells that it has not read.
    /// Without it, every open cell must cost 1.
    pub fn with_cheapest(self, cost: f64) -> Result<Self> {
        let cheapest = Some(limits::check("the cheapest cost", cost, limits::COSTS)?);
        Ok(Self { cheapest, ..self.renewed() })
    }

    /// Says that cells have changed, so that paused searches and fields stop answering.
    /// Every chunk is asked for again.
    pub fn mark_changed(&mut self) {
        self.version.revision += 1;
        self.chunks = Chunks::new(self.chunks.size);
    }

    /// Says that one chunk has changed, or has been loaded or unloaded. The world lets go of it, and asks for it
    /// again when a search needs it.
    pub fn mark_chunk_changed(&mut self, chunk: impl Into<Point>) {
        self.version.revision += 1;
        if let Some(cells) = self.chunks.forget(chunk.into()) {
            self.chunks.move_tiles.outdate(&self.profile.move_set, &self.geometry, cells);
        }
    }

    /// The sides of a chunk; the depth of a flat one is 1.
    pub fn chunk_size(&self) -> [u32; 3] {
        <[i32; 3]>::from(self.chunks.size).map(i32::unsigned_abs)
    }

    /// The bytes that the world holds of its chunks, with what it has worked out from them.
    pub fn memory(&self) -> usize {
        self.chunks.memory()
    }

    /// The way of moving.
    pub fn movement(&self) -> &Movement {
        &self.profile.move_set.movement
    }

    /// 2 for squares and hexes, 3 for voxels.
    pub fn dimensions(&self) -> usize {
        self.profile.move_set.dimensions
    }

    /// The world with a function that says whether a cell is open, or what it costs.
    pub fn cells<'a, R: Reply<Cell>>(&'a self, read: impl Fn(Point) -> R + 'a) -> Scene<'a> {
        let cheapest = self.cheapest.filter(|_| !R::YES_OR_NO);
        Scene::new(Source::World { world: self, read: Read::Cells(Box::new(move |cell| read(cell).reply())), cheapest })
    }

    /// The world with a function that hands over a whole chunk, or `None` for one that is not loaded, which is a wall.
    ///
    /// It is given the chunk's number: its first cell divided by the [size](Self::with_chunk_size). The world keeps
    /// each answer for all later searches, until [`Self::mark_chunk_changed`].
    ///
    /// ```
    /// use gridleap::{Chunk, Finder, Movement, Query, Walker, World};
    /// let world = World::new(Movement::eight().walker(Walker::default()))?;
    /// let plain = world.chunks(|chunk| Chunk::new([chunk.z >= 0; 16 * 16 * 16]).map(Some));
    /// assert_eq!(Finder::new().distance(&plain, &Query::new((0, 0, 0), (99, 0, 0)))?, Some(99.0));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn chunks<'a>(&'a self, load: impl Fn(Point) -> Result<Option<Chunk>> + 'a) -> Scene<'a> {
        let least_factor = self.profile.factors().map(|factors| factors.iter().copied().fold(1.0, f64::min));
        let cheapest = least_factor
            .map(|factor| (factor * self.cheapest.unwrap_or(1.0)).max(*limits::COSTS.start()))
            .or(self.cheapest);
        let reader = ChunkReader { world: self, load: Box::new(load), latest: None.into() };
        Scene::new(Source::World { world: self, read: Read::Chunks(Box::new(reader)), cheapest })
    }

    /// The world with a function that says which cells are open, 8 x 8 at a time. This is faster
    /// than [`Self::cells`] where a call costs more than a cell does.
    ///
    /// It is given a tile's first cell, whose x and y are multiples of 8, and sets bit `8 * row + column`
    /// for each open cell. Bits outside the bounds are ignored.
    ///
    /// ```
    /// use gridleap::{Finder, Movement, Query, World};
    /// let world = World::new(Movement::four())?;
    /// let scene = world.tiles(|_| Ok(0x0101_0101_0101_01FF)); // a street every eight cells
    /// assert_eq!(Finder::new().find(&scene, &Query::new((0, 4), (8, 4)))?.cost(), Some(16.0));
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn tiles<'a>(&'a self, read: impl Fn(Point) -> Result<u64> + 'a) -> Scene<'a> {
        Scene::new(Source::World { world: self, read: Read::Tiles(Box::new(read)), cheapest: None })
    }
}

/// The size of a chunk unless one is given.
fn usual_chunk(dimensions: usize) -> Point {
    Point::new(16, 16, if dimensions == 3 { 16 } else { 1 })
}
