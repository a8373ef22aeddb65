//! The Moving AI benchmark formats: `.map`, `.3dmap` and `.patch` here, and their scenarios.

pub mod scenario;

use crate::lines::{Line, filled_lines};
use crate::values::{Values, checked_size};
use crate::wording::quoted;
use crate::{Error, Value, text};
use gridleap::{Cell, Point};

/// How far down a header is looked for, past a title.
const HEADER_LINES: usize = 8;

fn starts_header(line: &Line) -> bool {
    line.fields().nth(1).is_some() && ["type", "height", "width", "voxel"].contains(&&*line.keyword())
}

pub fn has_header(text: &str) -> bool {
    filled_lines(text).take(HEADER_LINES).any(|line| starts_header(&line))
}

pub fn map(text: &str) -> Result<Values, Error> {
    if !has_header(text) {
        return Err(Error::new("no Moving AI header: expected \"type octile\" or \"voxel W H D\" on line 1"));
    }
    let mut lines = filled_lines(text).skip_while(|line| !starts_header(line)).peekable();
    if let Some(header) = lines.next_if(|line| line.keyword() == "voxel") {
        return voxels(header, lines);
    }
    let values = grid(&mut lines)?;
    match lines.next() {
        Some(extra) => Err(extra.error(format_args!("more rows than the header's height of {}", values.size[1]))),
        None => Ok(values),
    }
}

pub fn patches(text: &str) -> Result<Vec<Values>, Error> {
    let mut lines = filled_lines(text).skip_while(|line| line.keyword() != "patches");
    let header = lines.next().ok_or_else(|| Error::new("not a patch file: no \"patches N\" line"))?;
    let count: usize = header.parse(header.fields().nth(1), "the number of patches")?;
    let mut patches = vec![];
    while let Some(line) = lines.next() {
        if line.keyword() != "patch" || line.parse::<usize>(line.fields().nth(1), "an id")? != patches.len() {
            return Err(line.error(format_args!("expected \"patch {}\", found {}", patches.len(), quoted(line.text))));
        }
        patches.push(grid(&mut lines)?);
    }
    if patches.len() != count {
        return Err(header.error(format_args!("{count} patches are announced, but the file has {}", patches.len())));
    }
    Ok(patches)
}

/// A header that ends in `map`, and its rows.
fn grid<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> Result<Values, Error> {
    let (mut width, mut height) = (None, None);
    let header = loop {
        let line = lines.next().ok_or_else(|| Error::new("the file ends before its \"map\" line"))?;
        let value = line.fields().nth(1);
        match &*line.keyword() {
            "type" if value.is_some_and(|kind| kind.eq_ignore_ascii_case("patch")) => {
                return Err(line.error("this file holds a scenario's patches, not a map"));
            }
            "type" => {}
            "width" => width = Some(line.parse::<u64>(value, "the width")?),
            "height" => height = Some(line.parse::<u64>(value, "the height")?),
            "map" => break line,
            _ => {
                let found = quoted(line.text);
                return Err(line.error(format_args!("expected height, width or map, found {found}")));
            }
        }
    };
    let (Some(width), Some(height)) = (width, height) else {
        return Err(header.error("the header needs a height and a width"));
    };
    let [width, height] = checked_size([width, height])?.map(|n| n as usize);
    let rows: Vec<Line> = lines.take(height).map(|row| Line { text: row.text.trim_start(), ..row }).collect();
    if let Some(row) = rows.iter().find(|row| text::width(row.text) != width) {
        let (line, found) = (row.number, text::width(row.text));
        return Err(Error::new(format_args!(
            "line {line}, column {}: this row is {found} wide but the header's width is {width}",
            found.min(width) + 1
        )));
    }
    if rows.len() < height {
        let last = rows.last().unwrap_or(&header);
        return Err(last.error(format_args!("the file ends after {} of {height} rows", rows.len())));
    }
    text::symbols(&rows, width, |symbol| match symbol.to_ascii_uppercase() {
        '.' | 'G' | 'S' => Some(Cell::FLOOR),
        '@' | 'O' | 'T' | 'W' => Some(Cell::Wall),
        _ => None,
    })
}

fn voxels<'a>(header: Line, lines: impl Iterator<Item = Line<'a>>) -> Result<Values, Error> {
    let size = checked_size(three_numbers(header, 1)?)?;
    let wall = |line: Line| {
        let at = three_numbers(line, 0)?;
        let [x, y, z] = at;
        if (0..3).any(|axis| at[axis] >= size[axis].into()) {
            let [w, h, d] = size;
            return Err(line.error(format_args!("{x},{y},{z} is outside the {w}x{h}x{d} map")));
        }
        Ok((Point { x: x as i32, y: y as i32, z: z as i32 }, 1))
    };
    let palette = vec![Value::new(0, Some(Cell::FLOOR)).named("empty"), Value::new(1, Some(Cell::Wall))];
    Ok(Values::voxels(size, palette, lines.map(wall).collect::<Result<_, _>>()?))
}

fn three_numbers(line: Line, skip: usize) -> Result<[u64; 3], Error> {
    let mut fields = line.fields().skip(skip);
    let mut number = |what| line.parse(fields.next(), what);
    let numbers = [number("a number for x")?, number("a number for y")?, number("a number for z")?];
    match fields.next() {
        Some(extra) => Err(line.error(format_args!("unexpected {} after x, y and z", quoted(extra)))),
        None => Ok(numbers),
    }
}
