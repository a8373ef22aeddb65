//! Reading and editing a map.

use crate::results::{coordinates, named};
use crate::stack::{Frame, Method, Output, Push, Slot, Type};
use gridleap::{Bounds, Edge, Map, Point};
use gridleap_host::{Named, Result, Source, Space, arrays, parse_wrap};
use std::cell::{Ref, RefMut};
use std::ffi::CStr;

pub const METHODS: &[Method] = &[
    (c"size", |frame| give(frame, |map| coordinates(map.size().map(|side| side as i32).into(), map.dimensions()))),
    (c"wall_count", |frame| give(frame, Map::wall_count)),
    (c"revision", |frame| give(frame, Map::revision)),
    (c"memory", |frame| give(frame, Map::memory)),
    (c"clone", |frame| frame.give(&[&frame.map(take(frame)?.try_clone()?)?])),
    (c"bounds", |frame| {
        let space = take(frame)?.space();
        frame.give(&[
            &coordinates(space.area()?.min, space.dimensions),
            &coordinates(space.area()?.max, space.dimensions),
        ])
    }),
    (c"get", |frame| {
        let source = take(frame)?;
        let cell = source.map()?.get(frame.take_point(source.space(), "the cell")?)?;
        frame.end().and_then(|()| frame.give(&[cell.cost().as_ref().map_or(&false, |cost| cost)]))
    }),
    (c"is_open", |frame| {
        let source = take(frame)?;
        let is_open = source.map()?.is_open(frame.take_point(Space::endless(source.space().dimensions), "the cell")?);
        frame.end().and_then(|()| frame.give(&[&is_open]))
    }),
    (c"edges", |frame| {
        let source = take(frame)?;
        give_links(
            frame,
            source.space(),
            c"kind",
            source.map()?.edges().map(|(from, to, edge)| (from, to, edge.name())),
        )
    }),
    (c"portals", |frame| {
        take(frame).and_then(|source| give_links(frame, source.space(), c"cost", source.map()?.portals()))
    }),
    (c"set", |frame| edit(frame, |map, [at], value| Ok(map.set(at, frame.cell("the cell's value", value)?)?))),
    (c"set_open", |frame| edit(frame, |map, [at], open| Ok(map.set_open(at, frame.value(open, 1)?.flag("is_open")?)?))),
    (c"fill", |frame| edit(frame, |map, [a, b], value| Ok(map.fill(a, b, frame.cell("the cells' value", value)?)?))),
    (c"set_edge", |frame| {
        edit(frame, |map, [a, b], kind| Ok(map.set_edge(a, b, Edge::parse(&frame.text("the kind of edge", kind)?)?)?))
    }),
    (c"add_portal", |frame| {
        edit(frame, |map, [a, b], cost| Ok(map.add_portal(a, b, frame.number("the cost", cost)?)?))
    }),
    (c"remove_portal", |frame| {
        edit(frame, |map, [a, b], extra| match frame.type_of(extra) {
            Type::Nil => Ok(map.remove_portal(a, b)?),
            _ => Err(frame.expected("the argument after the cells", "left out", extra)),
        })
    }),
    (c"set_wrap", |frame| edit(frame, |map, [], axes| Ok(map.set_wrap(&parse_wrap(&frame.text("the axes", axes)?)?)?))),
    (c"set_movement", |frame| take_mut(frame)?.adjust_movement(&frame.take_options()?)),
    (c"paint", paint),
];

pub const OF_WORLD: &[Method] = &[
    (c"mark_changed", |frame| take_mut(frame)?.mark_changed()),
    (c"mark_chunk_changed", |frame| {
        let mut world = take_mut(frame)?;
        let dimensions = world.space().dimensions;
        let chunk = <[i32; 3]>::from(frame.take_point(Space::endless(dimensions), "the chunk")?).map(f64::from);
        frame.end().and_then(|()| world.mark_chunk_changed(&chunk[..dimensions]))
    }),
];

pub fn take(frame: &Frame) -> Result<Ref<'_, Source>> {
    frame.borrow("a map", frame.take())
}

fn take_mut(frame: &Frame) -> Result<RefMut<'_, Source>> {
    frame.borrow_mut("a map or world", frame.take())
}

fn give<T: Push>(frame: &Frame, fact: impl FnOnce(&Map) -> T) -> Result<()> {
    frame.give(&[&fact(take(frame)?.map()?)])
}

fn give_links<T: Push>(
    frame: &Frame,
    space: Space,
    key: &CStr,
    links: impl Iterator<Item = (Point, Point, T)>,
) -> Result<()> {
    let link = |(from, to, detail)| {
        let (from, to) = (named(from, space.dimensions), named(to, space.dimensions));
        move |output: &Output| [(c"from", &from as &dyn Push), (c"to", &to), (key, &detail)].push(output)
    };
    frame.give(&[&arrays::collect(links.map(link))?])
}

/// Makes an edit whose arguments are some cells and one more value.
pub fn edit<const N: usize>(
    frame: &Frame,
    change: impl FnOnce(&mut Map, [Point; N], Slot) -> Result<()>,
) -> Result<()> {
    let (mut source, mut cells) = (take_mut(frame)?, [Point::default(); N]);
    for cell in &mut cells {
        *cell = frame.take_point(source.space(), "the cell")?;
    }
    let value = frame.take();
    frame.end().and_then(|()| source.edit(|map| change(map, cells, value)))
}

/// Asks about every cell before it changes any, so the function may read the map, or fail harmlessly.
fn paint(frame: &Frame) -> Result<()> {
    let (object, space) = (frame.peek(), take(frame)?.space());
    let area = Bounds::new(frame.take_point(space, "the corner")?, frame.take_point(space, "the corner")?);
    let read = frame.take_a(Type::Function, "the argument after the corners", "a function")?;
    let cells = arrays::try_collect(area.cells().map(|at| frame.ask_cell(read, at, space.dimensions)))?;
    frame.borrow_mut::<Source>("a map", object)?.paint(area, cells.into_iter())
}
