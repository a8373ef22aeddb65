//! The kinds of a map's cells.

use crate::map::{edit, take};
use crate::stack::{Frame, Method, Slot, Type};
use gridleap::{Bounds, Point};
use gridleap_host::{Error, FromValue, Result, Source, Value, arrays};

pub const METHODS: &[Method] = &[
    (c"kind", |frame| {
        let source = take(frame)?;
        let kind = source.map()?.kind(frame.take_point(source.space(), "the cell")?)?;
        frame.end().and_then(|()| frame.give(&[&kind]))
    }),
    (c"kinds", |frame| {
        let source = take(frame)?;
        let is_whole = frame.type_of(frame.peek()) == Type::Nil;
        let area = if is_whole { source.space().area()? } else { take_area(frame, &source)? };
        let mut kinds = arrays::filled(arrays::volume(area), 0)?;
        source.write_kinds(area, &mut kinds)?;
        frame.end().and_then(|()| frame.give(&[&kinds]))
    }),
    (c"set_kind", |frame| edit(frame, |map, [at], value| Ok(map.set_kind(at, kind(frame, value)?)?))),
    (c"fill_kind", |frame| edit(frame, |map, [a, b], value| Ok(map.fill_kind(a, b, kind(frame, value)?)?))),
    (c"paint_kinds", |frame| {
        let (object, source) = (frame.peek(), take(frame)?);
        let (area, dimensions, given) = (take_area(frame, &source)?, source.space().dimensions, frame.take());
        drop(source);
        let kinds = frame.end().and_then(|()| read(frame, given, area, dimensions))?;
        frame.borrow_mut::<Source>("a map", object)?.paint_kinds(area, &kinds)
    }),
];

/// A new map with the kinds that its options give, if they give any.
pub fn painted(frame: &Frame, mut source: Source, options: Slot) -> Result<Source> {
    let given = (frame.type_of(options) == Type::Table).then(|| frame.field(options, "kinds")).transpose()?;
    if let Some(given) = given.filter(|&given| frame.type_of(given) != Type::Nil) {
        let area = source.space().area()?;
        source.paint_kinds(area, &read(frame, given, area, source.space().dimensions)?)?;
    }
    Ok(source)
}

fn take_area(frame: &Frame, source: &Source) -> Result<Bounds> {
    let corner = || -> Result<Point> {
        let corner = frame.take_point(source.space(), "the corner")?;
        Ok(source.map()?.get(corner).map(|_| corner)?)
    };
    Ok(Bounds::new(corner()?, corner()?))
}

fn kind(frame: &Frame, slot: Slot) -> Result<u8> {
    u8::read("a kind", &frame.value(slot, Value::MAX_DEPTH)?)
}

/// The kinds of a box, row by row, from a function of a cell, from rows, or from one flat list.
fn read(frame: &Frame, given: Slot, area: Bounds, dimensions: usize) -> Result<Vec<u8>> {
    let ask = |at: Point| kind(frame, frame.call::<1>(given, &[], &<[i32; 3]>::from(at)[..dimensions])?[0]);
    match frame.type_of(given) {
        Type::Function => return arrays::try_collect(area.cells().map(|at| frame.scope(|| ask(at)))),
        Type::Table if !frame.span(given, None)?.is_empty() => {}
        _ => return Err(frame.expected("kinds", "rows of kinds, one list of them, or a function of a cell", given)),
    }
    let first = *frame.span(given, None)?.start();
    let sides = match frame.scope(|| frame.type_of(frame.item(given, first))) {
        Type::Table => (0..dimensions).map(|axis| (area.max[axis] - area.min[axis]) as usize + 1).collect(),
        _ => vec![arrays::volume(area)],
    };
    let mut kinds = arrays::with_capacity(arrays::volume(area))?;
    flatten(frame, given, "kinds", &sides, &mut kinds).map(|()| kinds)
}

/// Adds the kinds of nested lists, which may begin at any key. `sides` has their lengths, from the innermost.
fn flatten(frame: &Frame, list: Slot, what: &str, sides: &[usize], kinds: &mut Vec<u8>) -> Result<()> {
    let Some((&side, inner)) = sides.split_last() else { return kind(frame, list).map(|kind| kinds.push(kind)) };
    if frame.type_of(list) != Type::Table {
        return Err(frame.expected(what, "a table", list));
    }
    let mut keys = frame.span(list, None)?;
    let count = keys.size_hint().0;
    if count != side {
        return Err(Error::invalid(format!("{what} must have {side} items, not {count}")));
    }
    let what = if inner.len() == 2 { "each layer of kinds" } else { "each row of kinds" };
    keys.try_for_each(|key| frame.scope(|| flatten(frame, frame.item(list, key), what, inner, kinds)))
}
