//! Making maps, profiles and worlds.

use super::GridleapMap;
use crate::error::{attempt, or_empty};
use crate::options::Given;
use crate::scene::Scene;
use crate::tiles;
use crate::values::{self, with_coordinates};
use godot::classes::FileAccess;
use godot::prelude::*;
use gridleap::Map;
use gridleap_formats::{Companions, no_companions};
use gridleap_host::{Callback, Entries, Error, FileOptions, Options, Result, Source, Value, cell};
use std::io;

impl GridleapMap {
    fn wrap(make: impl FnOnce() -> Result<Scene>) -> Option<Gd<Self>> {
        attempt(make).map(|scene| Gd::from_object(Self { scene }))
    }

    /// Makes a map with the options among the entries, which `make` may add to.
    fn build(options: &Given, make: impl FnOnce(&mut Entries) -> Result<Source>) -> Option<Gd<Self>> {
        Self::wrap(|| {
            let mut entries = options.entries();
            let mut source = make(&mut entries)?;
            source.remember_movement(entries);
            Ok(Scene::new(source))
        })
    }
}

fn from_file(name: &str, bytes: &[u8], entries: &Entries, companions: &mut Companions) -> Result<Source> {
    let options = FileOptions::read(entries, &[])?;
    let file = gridleap_formats::read(name, bytes, &options.file, companions)?;
    file.contents().notes.iter().for_each(|note| godot_warn!("gridleap: {note}"));
    Source::from_file(&file, &options.map)
}

/// Goes through the engine, which also finds the files that are packed into an exported game.
fn read_file(path: &GString) -> io::Result<Vec<u8>> {
    let bytes = FileAccess::get_file_as_bytes(path);
    match FileAccess::get_open_error() {
        failure if bytes.is_empty() && failure != godot::global::Error::OK => {
            Err(io::Error::other(godot::global::error_string(failure.ord().into()).to_string()))
        }
        _ => Ok(bytes.to_vec()),
    }
}

fn sides(size: &Variant) -> Result<Vec<u32>> {
    with_coordinates("the size", size, gridleap_host::size)
}

#[godot_api(secondary)]
impl GridleapMap {
    /// Returns a map with no walls, whose size is a `Vector2i` or a `Vector3i`.
    ///
    /// The options are `origin`, `wrap`, `layout` and those of `set_movement()`.
    #[func]
    fn create(size: Variant, #[opt(default = Given::none())] options: Given) -> Option<Gd<Self>> {
        Self::build(&options, |entries| Source::new(Map::open(sides(&size)?)?, &Options::read(entries, &[])?))
    }

    /// The same from an array of what each cell costs, x varying fastest and then y. `INF` is a wall.
    #[func]
    fn from_costs(size: Variant, costs: Variant, #[opt(default = Given::none())] options: Given) -> Option<Gd<Self>> {
        Self::build(&options, |entries| {
            let mut source = Source::new(Map::open(sides(&size)?)?, &Options::read(entries, &[])?)?;
            source.paint(source.space().area()?, values::numbers("the costs", &costs)?.into_iter().map(cell))?;
            Ok(source)
        })
    }

    /// Reads the contents of a file, as `load_file()` does. In a text map, "." is open and "#" is a wall.
    #[func]
    fn from_text(text: GString, #[opt(default = Given::none())] options: Given) -> Option<Gd<Self>> {
        Self::build(&options, |entries| from_file("", text.to_string().as_bytes(), entries, &mut no_companions))
    }

    /// Reads a text, CSV, PNG, Tiled, LDtk, MagicaVoxel or Moving AI file.
    ///
    /// Beside a map's options it takes `format`, `layer`, `level`, `project`, `walkable`, `walls`, `costs`, `kinds`
    /// and `grey_cost`.
    #[func]
    fn load_file(path: GString, #[opt(default = Given::none())] options: Given) -> Option<Gd<Self>> {
        Self::build(&options, |entries| {
            let bytes = read_file(&path).map_err(|error| Error::invalid(format!("cannot read {path}: {error}")))?;
            let beside =
                |name: GString| if name.is_absolute_path() { name } else { path.get_base_dir().path_join(&name) };
            from_file(&path.to_string(), &bytes, entries, &mut |name| read_file(&beside(name.into())))
        })
    }

    /// Returns a map with the cells, shape and layout of a `TileMapLayer`, or of an array of them that share a grid.
    ///
    /// A tile with a collision polygon is a wall. Beside a map's options it takes:
    ///
    /// - `physics_layer`: the one physics layer of the tile set that makes walls.
    /// - `solid_data`, `walkable_data`: the name of custom data that makes walls, in place of collisions.
    /// - `cost_data`, `kind_data`: the name of custom data that gives a cost or a kind. A tile with 0 gives none.
    /// - `empty_is_wall`: makes a wall of each cell without a tile.
    /// - `region`: the `Rect2i` to cover, in place of the used one.
    #[func]
    fn from_tile_map_layer(layers: Variant, #[opt(default = Given::none())] options: Given) -> Option<Gd<Self>> {
        Self::build(&options, |entries| tiles::read_layers(&layers, entries))
    }

    /// Returns a map of voxels with the cells of a `GridMap`. A `walker` has y upwards.
    ///
    /// A cell with an item is a wall. Items go by number or by name. Beside a map's options it takes:
    ///
    /// - `walkable`: the items that are open.
    /// - `kinds`: a dictionary from items, which are then open, to kinds.
    /// - `headroom`: how many open cells to add above the highest item. The default is 1.
    #[func]
    fn from_grid_map(grid_map: Gd<Node3D>, #[opt(default = Given::none())] options: Given) -> Option<Gd<Self>> {
        Self::build(&options, |entries| tiles::read_grid_map(grid_map.upcast(), entries))
    }

    /// Returns a world, whose cells stay in the game. `cell` is given a cell, and returns whether it is open or what
    /// it costs. With `chunk_size` it is given a chunk's number, and returns an array, or `null` if that is not loaded.
    ///
    /// The options are `bounds`, `cheapest`, `dimensions`, `chunk_size`, `walkable`, `walls`, `costs` and those of
    /// `set_movement()`.
    #[func]
    fn world(cell: Callable, #[opt(default = Given::none())] options: Given) -> Option<Gd<Self>> {
        Self::wrap(|| {
            let mut scene = Scene::new(Source::world(&options.read(&[])?)?);
            scene.functions.keep(Some(Callback::Cell), &cell.to_variant());
            Ok(scene)
        })
    }

    /// Returns another way of getting about on this map, which answers all that a map does and sees each edit at once.
    ///
    /// The options are `costs` (from kinds to factors, where `null` is a wall), `unit_size`, `footprint` and those of
    /// `set_movement()`.
    #[func]
    fn profile(&self, #[opt(default = Given::none())] options: Given) -> Option<Gd<Self>> {
        Self::wrap(|| {
            let profile = self.own("profile")?.read()?.profile(&options.read(&[])?)?;
            Ok(Scene { profile: Some(profile.into()), ..self.scene.clone() })
        })
    }

    /// Returns a map of its own with the same cells and rules.
    #[func]
    fn duplicate(&self) -> Option<Gd<Self>> {
        Self::wrap(|| Ok(Scene::new(self.own("duplicate")?.read()?.try_clone()?)))
    }

    /// Returns the whole map as plain data, for `FileAccess.store_var()` or `var_to_bytes()`.
    #[func]
    fn to_data(&self) -> VarDictionary {
        or_empty(|| Ok(values::variant(&self.own("to_data")?.read()?.save()?).to()))
    }

    /// Returns the map that `to_data()` saved, in this release or an earlier one.
    #[func]
    fn from_data(data: Variant) -> Option<Gd<Self>> {
        // The options lie two tables down.
        Self::wrap(|| Ok(Scene::new(Source::restore(&values::read(&data, Value::MAX_DEPTH + 2), None)?)))
    }
}
