//! Maps from files.

use crate::call::{Error, Result, c_string, invalid};
use crate::map::Map;
use crate::pointers::{Point, array, give, list, make, need, string, unused};
use crate::profile::checked_kind;
use gridleap_formats::{MapFile, no_companions};
use gridleap_host::{MapOptions, Source};
use std::ffi::{c_char, c_void};

/// A value in a map file, such as a symbol or a tile id, that is open at a cost.
#[repr(C)]
pub struct Terrain {
    pub value: *const c_char,
    pub cost: f64,
}

/// A value in a map file whose cells get a kind. They are open unless `walls` names the value.
#[repr(C)]
pub struct ValueKind {
    pub value: *const c_char,
    /// From 0 to 255.
    pub kind: u32,
}

/// Which part of a file to read, and what its values mean. Zero every field that you do not need.
#[repr(C)]
pub struct FileOptions {
    /// "text", "csv", "movingai", "tiled", "ldtk", "png" or "vox", if the name and bytes suggest another.
    pub format: *const c_char,
    /// The Tiled or LDtk layer.
    pub layer: *const c_char,
    /// The LDtk level, or the frame of a MagicaVoxel animation.
    pub level: *const c_char,
    /// The values that are open, the rest being walls.
    pub walkable: *const *const c_char,
    pub walkable_count: usize,
    /// The values that are walls, the rest being open.
    pub walls: *const *const c_char,
    pub wall_count: usize,
    pub costs: *const Terrain,
    pub cost_count: usize,
    /// Reads a picture's greys as costs: white is 1, the darkest grey is this, and black is a wall.
    pub grey_cost: f64,
    /// The path of the Tiled or LDtk project that the map belongs to.
    pub project: *const c_char,
    pub kinds: *const ValueKind,
    pub kind_count: usize,
    pub reserved: [u64; 5],
}

unsafe fn convert(options: Option<&FileOptions>) -> Result<gridleap_formats::Options> {
    let mut to = gridleap_formats::Options::default();
    let Some(from) = options else { return Ok(to) };
    unused(&from.reserved)?;
    let value = |text, name| Ok(need(string(text, name)?, name)?.to_owned());
    let values =
        |list, count, name| array(list, count, name)?.iter().map(|&text| value(text, name)).collect::<Result<_>>();
    let costs = array(from.costs, from.cost_count, "costs")?.iter();
    to.format = string(from.format, "format")?.map(str::parse).transpose()?;
    to.layer = string(from.layer, "layer")?.map(String::from);
    to.level = string(from.level, "level")?.map(String::from);
    to.project = string(from.project, "project")?.map(String::from);
    to.walkable = values(from.walkable, from.walkable_count, "walkable")?;
    to.walls = values(from.walls, from.wall_count, "walls")?;
    to.costs = costs.map(|terrain| Ok((value(terrain.value, "value")?, terrain.cost))).collect::<Result<_>>()?;
    let kinds = array(from.kinds, from.kind_count, "kinds")?.iter();
    to.kinds = kinds.map(|it| Ok((value(it.value, "value")?, checked_kind(it.kind)?))).collect::<Result<_>>()?;
    to.grey_cost = (from.grey_cost != 0.0).then_some(from.grey_cost);
    Ok(to)
}

fn handle(file: &MapFile) -> Result<Option<Map>> {
    let mut map = Map::new(Source::from_file(file, &MapOptions::default())?);
    map.notes = c_string(&file.contents().notes.join("\n"));
    Ok(Some(map))
}

/// Reads a text, CSV, PNG, Tiled, LDtk, MagicaVoxel or Moving AI file. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_load(
    path: *const c_char,
    options: Option<&FileOptions>,
    map: *mut *mut Map,
) -> Error {
    make(map, "map", || handle(&gridleap_formats::load(need(string(path, "path")?, "path")?, &convert(options)?)?))
}

/// Reads the `size` bytes of such a file. In a text map, "." is open and "#" is a wall. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_read(
    bytes: *const c_void,
    size: usize,
    options: Option<&FileOptions>,
    map: *mut *mut Map,
) -> Error {
    let bytes = || array(bytes.cast(), size, "bytes");
    make(map, "map", || handle(&gridleap_formats::read("", bytes()?, &convert(options)?, &mut no_companions)?))
}

/// Lists the cells that the map's file marked with the `symbol` 'S' or 'E'.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_marks(
    map: Option<&Map>,
    symbol: c_char,
    buffer: *mut Point,
    capacity: usize,
    count: *mut usize,
) -> Error {
    list(buffer, capacity, count, |buffer| {
        let marks = match symbol.to_ne_bytes()[0].to_ascii_uppercase() {
            b'S' => need(map, "map")?.source.read()?.starts(),
            b'E' => need(map, "map")?.source.read()?.goals(),
            _ => return Err(invalid("`symbol` must be 'S' or 'E'")),
        };
        buffer.fill(marks.len(), marks.into_iter())
    })
}

/// Tells what was skipped or assumed in reading the map's file, a line each. The text lasts as long as the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_notes(map: Option<&Map>, notes: *mut *const c_char) -> Error {
    give(notes, "notes", || Ok(need(map, "map")?.notes.as_ptr()))
}
