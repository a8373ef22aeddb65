use super::{Read, Reply, Scene, Source};
use crate::geometry::Geometry;
use crate::grid::Version;
use crate::movement::MoveSet;
use crate::{Bounds, Cell, Movement, Point, Profile, Result, limits};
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
}

impl World {
    /// An endless world. It is flat unless the movement is one for voxels.
    pub fn new(movement: Movement) -> Result<Self> {
        let dimensions = movement.dimensions().unwrap_or(2);
        let move_set = Arc::new(MoveSet::new(movement, dimensions)?);
        let far = Point::splat(move_set.max_coordinate(), dimensions);
        let geometry = move_set.geometry(Bounds::new(-far, far));
        Ok(Self {
            profile: Profile::new(move_set, dimensions),
            geometry,
            bounded: false,
            version: Version::new(),
            cheapest: None,
        })
    }

    /// Confines the world to the box between two corners. No cell outside it is asked for.
    /// With the default moves, a box with depth makes it a voxel world.
    pub fn with_bounds(self, corner: impl Into<Point>, opposite: impl Into<Point>) -> Result<Self> {
        let cells = Bounds::new(corner, opposite);
        let move_set = match self.profile.move_set.dimensions {
            2 if (cells.min.z, cells.max.z) != (0, 0) => {
                Arc::new(MoveSet::new(self.profile.move_set.movement.clone(), 3)?)
            }
            _ => self.profile.move_set,
        };
        move_set.check_extent(cells)?;
        let geometry = move_set.geometry(cells);
        Ok(Self {
            geometry,
            profile: Profile::new(move_set, geometry.dimensions),
            bounded: true,
            version: Version::new(),
            cheapest: self.cheapest,
        })
    }

    /// Promises that no cell costs less than `cost`; meeting one that does is an error.
    ///
    /// A search needs this to know that no cheaper way lies among the cells that it has not read.
    /// Without it, every open cell must cost 1.
    pub fn with_cheapest(self, cost: f64) -> Result<Self> {
        let cheapest = Some(limits::check("the cheapest cost", cost, limits::COSTS)?);
        Ok(Self { cheapest, version: Version::new(), ..self })
    }

    /// Says that cells have changed, so that paused searches and fields stop answering.
    pub fn mark_changed(&mut self) {
        self.version.revision += 1;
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
