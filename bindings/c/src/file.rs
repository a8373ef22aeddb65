//! Maps from files.

use crate::call::{Error, Result, c_string, call, invalid};
use crate::map::{Map, Source, read};
use crate::pointers::{Buffer, Point, array, need, output, string};
use gridleap_formats::{Layout, MapFile};
use std::ffi::{CString, c_char, c_void};
use std::mem::MaybeUninit;

/// A value in a map file, such as a symbol or a tile id, that is open at a cost.
#[repr(C)]
pub struct Terrain {
    pub value: *const c_char,
    pub cost: f64,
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
}

/// What a map keeps of its file.
#[derive(Clone)]
pub struct FileFacts {
    pub layout: Layout,
    /// The starts and the goals, counted from the first cell.
    marks: [Vec<gridleap::Point>; 2],
    notes: CString,
}

impl Default for FileFacts {
    fn default() -> Self {
        Self { layout: Layout::Square, marks: Default::default(), notes: CString::default() }
    }
}

impl FileOptions {
    /// # Safety
    /// Its pointers are null or as the header says.
    unsafe fn convert(&self) -> Result<gridleap_formats::Options> {
        // SAFETY: the caller's promise.
        unsafe {
            let value = |text, name| Ok(need(string(text, name)?, name)?.to_owned());
            let values = |list, count, name| {
                array(list, count, name)?.iter().map(|&text| value(text, name)).collect::<Result<_>>()
            };
            let costs = array(self.costs, self.cost_count, "costs")?.iter();
            Ok(gridleap_formats::Options {
                format: string(self.format, "format")?.map(str::parse).transpose().map_err(unreadable)?,
                layer: string(self.layer, "layer")?.map(String::from),
                level: string(self.level, "level")?.map(String::from),
                project: None,
                walkable: values(self.walkable, self.walkable_count, "walkable")?,
                walls: values(self.walls, self.wall_count, "walls")?,
                costs: costs
                    .map(|terrain| Ok((value(terrain.value, "value")?, terrain.cost)))
                    .collect::<Result<_>>()?,
                grey_cost: (self.grey_cost != 0.0).then_some(self.grey_cost),
            })
        }
    }
}

fn unreadable(error: gridleap_formats::Error) -> crate::call::Failure {
    gridleap_host::Error::from(error).into()
}

fn handle(file: std::result::Result<MapFile, gridleap_formats::Error>) -> Result<Option<Box<Map>>> {
    let file = file.map_err(unreadable)?;
    let marks = [file.starts(), file.goals()].map(|marks| marks.into_iter().map(|mark| mark - file.origin()).collect());
    let facts = FileFacts { layout: file.layout(), marks, notes: c_string(&file.contents().notes.join("\n")) };
    Ok(Map::new(Source::Map(file.to_map().map_err(unreadable)?), facts))
}

/// Reads a text, CSV, PNG, Tiled, LDtk, MagicaVoxel or Moving AI file. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_load(
    path: *const c_char,
    options: Option<&FileOptions>,
    map: Option<&mut MaybeUninit<Option<Box<Map>>>>,
) -> Error {
    call(|| {
        let map = output(map, "map")?;
        // SAFETY: the header's rule for pointers.
        let (path, options) = unsafe { (string(path, "path")?, options.map(|options| options.convert()).transpose()?) };
        *map = handle(gridleap_formats::load(need(path, "path")?, &options.unwrap_or_default()))?;
        Ok(())
    })
}

/// Reads the `size` bytes of such a file. In a text map, "." is open and "#" is a wall. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_read(
    bytes: *const c_void,
    size: usize,
    options: Option<&FileOptions>,
    map: Option<&mut MaybeUninit<Option<Box<Map>>>>,
) -> Error {
    call(|| {
        let map = output(map, "map")?;
        // SAFETY: the header's rule for pointers.
        let (bytes, options) =
            unsafe { (array(bytes.cast(), size, "bytes")?, options.map(|options| options.convert()).transpose()?) };
        *map = handle(gridleap_formats::read(
            "",
            bytes,
            &options.unwrap_or_default(),
            &mut gridleap_formats::no_companions,
        ))?;
        Ok(())
    })
}

/// Lists the cells that the map's file marked with the `symbol` 'S' or 'E'.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_map_marks(
    map: Option<&Map>,
    symbol: c_char,
    buffer: *mut Point,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Error {
    call(|| {
        // SAFETY: the header's rule for buffers.
        let buffer = unsafe { Buffer::new(buffer, capacity, count) }?;
        let which = b"SE".iter().position(|mark| mark.eq_ignore_ascii_case(&symbol.to_ne_bytes()[0]));
        let marks = &need(map, "map")?.file.marks[which.ok_or_else(|| invalid("`symbol` must be 'S' or 'E'"))?];
        let origin = read(map)?.map()?.bounds().min;
        buffer.fill(marks.len(), marks.iter().map(|&mark| mark + origin))
    })
}

/// Tells what was skipped or assumed in reading the map's file, a line each. The text lasts as long as the map.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_map_notes(map: Option<&Map>, notes: Option<&mut MaybeUninit<*const c_char>>) -> Error {
    call(|| {
        let notes = output(notes, "notes")?;
        *notes = need(map, "map")?.file.notes.as_ptr();
        Ok(())
    })
}
