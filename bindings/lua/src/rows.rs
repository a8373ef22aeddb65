//! A map from `rows[y][x]` or `rows[z][y][x]`, whose keys become the coordinates.

use crate::kinds;
use crate::stack::{Frame, Slot, Type};
use gridleap::{Cell, Point};
use gridleap_host::{Error, MapOptions, Options, Result, Source, Value, arrays, size};
use std::ops::RangeInclusive;

pub fn read(frame: &Frame) -> Result<Source> {
    let (rows, (table, entries)) = (frame.take_a(Type::Table, "the rows", "a table")?, frame.map_entries()?);
    let mut options = MapOptions::read(&entries, &["walkable", "costs", "kinds"])?;
    let [known, learn, has_judge] = frame.ask_prelude("legend", &[table])?;
    let mut legend = Legend { frame, known, learn, small: [None; _] };

    // From x outwards. Tables at the third depth are cells, unless they are lists or nothing can judge them.
    let (mut spans, mut inner) = (vec![], rows);
    while spans.len() < 3 && frame.type_of(inner) == Type::Table {
        let span = frame.span(inner, None)?;
        if spans.len() == 2 && span.is_empty() && frame.type_of(has_judge) == Type::Bool(true) {
            break;
        }
        inner = frame.item(inner, *span.start());
        spans.insert(0, span);
    }
    if spans.len() < 2 {
        return Err(Error::invalid("the rows must be a list of lists; from_text reads a string"));
    }
    let size = size(&spans.iter().map(|span| span.size_hint().0 as f64).collect::<Vec<_>>())?;
    options.origin.get_or_insert_with(|| spans.iter().map(|span| f64::from(*span.start())).collect());
    let (mut cells, mut origin, mut x) = (arrays::with_capacity(size[0] as usize)?, None, 0);
    let source = Source::from_fn(&size, &options, |at| {
        if x == cells.len() {
            cells.clear();
            let first = at - *origin.get_or_insert(at);
            frame.scope(|| read_row(&mut legend, rows, &spans, first, &mut cells))?;
            x = 0;
        }
        x += 1;
        Ok::<_, Error>(cells[x - 1])
    })?;
    kinds::painted(frame, source, table)
}

/// Reads the row that begins so far from the first cell.
fn read_row(
    legend: &mut Legend,
    mut list: Slot,
    spans: &[RangeInclusive<i32>],
    first: Point,
    cells: &mut Vec<Cell>,
) -> Result<()> {
    let frame = legend.frame;
    let key = |axis: usize| spans[axis].start() + first[axis];
    let name = |axis| format!("{} {}", if axis == 1 { "row" } else { "layer" }, key(axis));
    for axis in (1..spans.len()).rev() {
        list = frame.item(list, key(axis));
        if frame.type_of(list) != Type::Table {
            return Err(frame.expected(&name(axis), "a table", list));
        }
        // Reading finds holes up to the last key, and `next` lists an array's later keys after that.
        let (least, greatest) = spans[axis - 1].clone().into_inner();
        let has = |key| frame.type_of(frame.item(list, key)) != Type::Nil;
        let (low, high) = frame.span(list, Some(greatest))?.into_inner();
        if low < least || high > greatest || has(least.saturating_sub(1)) || has(greatest.saturating_add(1)) {
            return Err(Error::invalid(format!("the map is ragged: {} goes beyond the first", name(axis))));
        }
    }
    let hole =
        frame.items(list, spans[0].clone(), |value, kind| legend.cell(value, kind).map(|cell| cells.push(cell)))?;
    hole.map_or(Ok(()), |x| Err(Error::invalid(format!("the map is ragged: {} has a hole at x = {x}", name(1)))))
}

/// What the values in rows mean. The prelude's `legend` describes `known` and `learn`.
struct Legend<'a> {
    frame: &'a Frame,
    known: Slot,
    learn: Slot,
    /// The cells for those small whole numbers that have been met, which spare most look-ups.
    small: [Option<Cell>; 256],
}

impl Legend<'_> {
    #[inline]
    fn cell(&mut self, value: Slot, kind: Type) -> Result<Cell> {
        let place = if let Type::Number(number) = kind {
            Some(number as u8).filter(|&place| f64::from(place) == number)
        } else {
            None
        };
        match place.map(usize::from) {
            Some(place) => self.small[place]
                .map_or_else(|| self.look_up(value).inspect(|&cell| self.small[place] = Some(cell)), Ok),
            None => self.look_up(value),
        }
    }

    fn look_up(&self, value: Slot) -> Result<Cell> {
        let frame = self.frame;
        if let Some(cell) = frame.look_up(self.known, value).cell() {
            return Ok(cell);
        }
        let symbol = |text: &str| text.parse().ok().and_then(Cell::from_symbol).map(Cell::is_open);
        let standard = match frame.value(value, Value::MAX_DEPTH)? {
            Value::Bool(is_open) => Some(is_open),
            Value::Text(text) => symbol(&text),
            other => symbol(&other.to_string()),
        };
        let wanted =
            "0 or 1, true or false, or a symbol such as . or #, unless `walkable` or `costs` says what it means";
        match frame.call(self.learn, &[value, frame.push(&standard)?], &[])? {
            [cell] if frame.type_of(cell) == Type::Nil => Err(frame.expected("a cell", wanted, value)),
            [cell] => frame.cell("what a cell's value means", cell),
        }
    }
}
