//! What a search runs on: a map or a world.

use crate::error::{Error, Result, guard};
use crate::options::{
    Callback, Functions, IndexOptions, MapOptions, MoveOptions, Options, WorldOptions, answers, attach,
};
use crate::prepare::Pending;
use crate::profile::Profile;
use crate::space::{Space, cell};
use crate::value::{Entries, Value};
use crate::world::ChunkForm;
use gridleap::{Cell, Map, Point, Scene, World};
use gridleap_formats::{Layout, MapFile};

/// A map or a world.
///
/// A call that fails, even by a panic, leaves it usable and with all its cells.
#[derive(Debug)]
pub struct Source {
    cells: Cells,
    pub(crate) recipe: Recipe,
    pub(crate) pending: Vec<Pending>,
}

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "a host keeps each source behind a pointer")]
enum Cells {
    Map(Map),
    World(World, Space, Option<ChunkForm>),
}

/// What the library's map cannot tell about itself.
#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub layout: Layout,
    /// What the way of moving was read from.
    pub movement: Entries,
    /// What each profile's last index was built with.
    pub indexes: Vec<(gridleap::Profile, IndexOptions)>,
    /// The starts and the goals that a file marked, counted from the first cell.
    pub marks: [Vec<Point>; 2],
}

impl Recipe {
    fn new(layout: Layout) -> Self {
        Self { layout, movement: vec![], indexes: vec![], marks: Default::default() }
    }
}

impl Source {
    /// A map with these settings.
    pub fn new(mut map: Map, options: &MapOptions) -> Result<Self> {
        if options.origin.is_some() {
            let origin = options.origin(map.dimensions())?;
            map = map.with_origin(origin)?;
        }
        let layout = options.layout.unwrap_or(Layout::Square);
        map.set_movement(options.movement.movement_on(layout)?)?;
        if !options.wrap.0.is_empty() {
            map.set_wrap(&options.wrap.0)?;
        }
        Ok(Self { cells: Cells::Map(map), recipe: Recipe::new(layout), pending: vec![] })
    }

    /// A map whose cells come from a function that may fail. It is asked row by row, from the origin.
    pub fn from_fn<E: From<Error>>(
        size: &[u32],
        options: &MapOptions,
        mut read: impl FnMut(Point) -> Result<Cell, E>,
    ) -> Result<Self, E> {
        let (origin, mut failure) = (options.origin(size.len())?, None);
        // The library stops at a cost that makes no sense.
        let map = Map::from_fn(size, |at| {
            read(origin + at).map_err(|error| failure = Some(error)).unwrap_or(f64::NAN.into())
        });
        failure.map_or_else(|| Ok(Self::new(map.map_err(Error::from)?, options)?), Err)
    }

    /// A file's map with these settings, in the file's layout unless they name another.
    pub fn from_file(file: &MapFile, options: &MapOptions) -> Result<Self> {
        let options = MapOptions { layout: options.layout.or(Some(file.layout())), ..options.clone() };
        let mut source = Self::new(file.to_map()?, &options)?;
        source.recipe.marks = [file.starts(), file.goals()];
        source.recipe.marks.iter_mut().flatten().for_each(|mark| *mark = *mark - file.origin());
        Ok(source)
    }

    /// A world, whose cells come from the [`Callback::Cell`] of each call.
    pub fn world(options: &WorldOptions) -> Result<Self> {
        let (world, space, form) = options.build()?;
        Ok(Self { cells: Cells::World(world, space, form), recipe: Recipe::new(Layout::Square), pending: vec![] })
    }

    /// A map of its own with the same cells and rules.
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { cells: Cells::Map(self.map()?.try_clone()?), recipe: self.recipe.clone(), pending: vec![] })
    }

    /// Where its positions may lie.
    #[inline]
    pub fn space(&self) -> Space {
        match &self.cells {
            Cells::Map(map) => Space::of(map),
            Cells::World(_, space, _) => *space,
        }
    }

    /// The map, for the library's own methods. A world has none.
    #[inline]
    pub fn map(&self) -> Result<&Map> {
        if let Cells::Map(map) = &self.cells { Ok(map) } else { Err(Error::conflict("this call", "a world")) }
    }

    /// The map alone, for a caller that drives the library itself.
    pub fn into_map(self) -> Result<Map> {
        if let Cells::Map(map) = self.cells { Ok(map) } else { Err(Error::conflict("this call", "a world")) }
    }

    /// Changes the map with the library's own methods.
    #[inline]
    pub fn edit<T, E: Into<Error>>(&mut self, change: impl FnOnce(&mut Map) -> Result<T, E>) -> Result<T> {
        let Cells::Map(map) = &mut self.cells else { return Err(Error::conflict("an edit", "a world")) };
        let result = guard(|| change(map).map_err(Into::into));
        if let Err(Error::Panic(_)) = result {
            self.recover();
        }
        result
    }

    /// Drops the tables that a panic or a trap may have left half built. The cells stay, and paused
    /// searches and fields stop answering.
    #[cold]
    pub fn recover(&mut self) {
        match &mut self.cells {
            Cells::Map(map) => map.drop_tables(),
            Cells::World(world, ..) => world.mark_changed(),
        }
    }

    /// Says that a world's cells have changed, so that paused searches and fields stop answering.
    pub fn mark_changed(&mut self) -> Result<()> {
        let Cells::World(world, ..) = &mut self.cells else {
            return Err(Error::conflict("this call", "a map that keeps its cells"));
        };
        world.mark_changed();
        Ok(())
    }

    /// Says that one chunk of a world has changed, or has been loaded or unloaded.
    pub fn mark_chunk_changed(&mut self, chunk: &[f64]) -> Result<()> {
        let Cells::World(world, space, Some(_)) = &mut self.cells else {
            return Err(Error::conflict("a chunk", "cells that are not read in chunks"));
        };
        world.mark_chunk_changed(Space::endless(space.dimensions).point("the chunk", chunk)?);
        Ok(())
    }

    /// Replaces the way of moving. Options that are left out return to their defaults.
    pub fn set_movement(&mut self, options: &MoveOptions) -> Result<()> {
        let movement = options.movement_on(self.recipe.layout)?;
        self.edit(|map| map.set_movement(movement))
    }

    /// [`Self::set_movement`], but on squares and voxels the map keeps its pattern of moves if none is given.
    pub fn adjust_movement(&mut self, options: &MoveOptions) -> Result<()> {
        let movement = options.adjusted(self.map()?.movement(), self.recipe.layout)?;
        self.edit(|map| map.set_movement(movement))
    }

    /// Keeps the options for moving that are among those given, since [`Self::save`] cannot get
    /// them back from the map.
    pub fn remember_movement(&mut self, mut given: Entries) {
        given.retain(|(name, _)| MoveOptions::read(&[(name.clone(), Value::Nil)], &[]).is_ok());
        self.recipe.movement = given;
    }

    /// Numbers the cells from `origin`.
    pub fn set_origin(&mut self, origin: Point) -> Result<()> {
        // The library consumes the map, even when it refuses the origin.
        self.edit(|map| map.try_clone()?.with_origin(origin).map(|moved| *map = moved))
    }

    /// Adds a one-way portal or changes its cost. An infinite cost removes it.
    pub fn set_portal(&mut self, from: Point, to: Point, cost: f64) -> Result<()> {
        self.edit(|map| match cell(cost) {
            Cell::Open(cost) => map.add_portal(from, to, cost),
            Cell::Wall => map.remove_portal(from, to),
        })
    }

    /// The axes that wrap around, such as `xy`.
    pub fn wrap(&self) -> Result<String> {
        Ok("xyz".chars().zip(self.map()?.wrap()).filter_map(|(axis, wraps)| wraps.then_some(axis)).collect())
    }

    /// How the cells sit together.
    pub fn layout(&self) -> Layout {
        self.recipe.layout
    }

    /// The cells that the map's file marked `S`.
    pub fn starts(&self) -> Vec<Point> {
        self.marks(0)
    }

    /// The cells that the map's file marked `E`.
    pub fn goals(&self) -> Vec<Point> {
        self.marks(1)
    }

    fn marks(&self, which: usize) -> Vec<Point> {
        let origin = self.space().bounds.unwrap_or_default().min;
        self.recipe.marks[which].iter().map(|&mark| mark + origin).collect()
    }

    /// The library's view of this source with a host's functions.
    #[inline(always)]
    pub(crate) fn scene<'a>(&'a self, profile: Option<&'a Profile>, host: &'a impl Functions) -> Scene<'a> {
        let read = |at| answers::verdict("a world's function", host.call(Callback::Cell, &[at])?, 1.0);
        let of_map = |map: &'a Map| profile.map_or_else(|| map.scene(), |profile| profile.rules.on(map).scene());
        match &self.cells {
            Cells::Map(map) if host.is_empty() => of_map(map),
            Cells::Map(map) => attach(host, of_map(map)),
            Cells::World(world, _, None) => attach(host, world.cells(read)),
            &Cells::World(ref world, _, Some(form)) => {
                attach(host, world.chunks(move |number| host.chunk(number, form).map_err(Error::in_callback)))
            }
        }
    }
}
