//! Sets of cells, for goals and for cells to avoid.

use crate::stack::{Frame, Method, Object, Slot, Type};
use gridleap_host::{CellSet, Result};

pub const NEW: Method = (c"cell_set", |frame| {
    let cells = frame.take();
    frame.end()?;
    let set = match (frame.type_of(cells), frame.shared_set(cells)) {
        (Type::Nil, _) => CellSet::default(),
        (Type::Table, _) => frame.cell_set("each cell", cells, 3)?,
        (_, set) => set.ok_or_else(|| frame.expected("the cells", "a list of cells or a CellSet", cells))?,
    };
    frame.tell_collector(BYTES_PER_CELL * set.cells().len())?;
    frame.give(&[&Object::new(c"CellSet", set)])
});

pub const METHODS: &[Method] = &[
    (c"add", |frame| frame.tell_collector(BYTES_PER_CELL).and_then(|()| at_cell(frame, CellSet::add))),
    (c"remove", |frame| at_cell(frame, CellSet::remove)),
    (c"contains", |frame| at_cell(frame, |set, cell| set.contains(cell))),
    (c"clear", |frame| frame.borrow_mut::<CellSet>(A_SET, frame.take()).map(|mut set| set.clear())),
    (c"count", |frame| {
        let count = frame.borrow::<CellSet>(A_SET, frame.take())?.cells().len();
        frame.give(&[&count])
    }),
    (c"flat", |frame| {
        let set = frame.borrow::<CellSet>(A_SET, frame.take())?.clone();
        frame.give(&[&set.coordinates()?, &set.dimensions()])
    }),
];

const A_SET: &str = "a CellSet";

/// About what a cell takes in a set.
const BYTES_PER_CELL: usize = 16;

impl Frame {
    /// The set that a value is, if it is one. The clone shares its cells.
    pub fn shared_set(&self, slot: Slot) -> Option<CellSet> {
        Some(self.object_of::<CellSet>(slot).ok()??.clone())
    }

    /// A list of cells as a set. Of named coordinates it reads only so many.
    pub fn cell_set(&self, what: &str, list: Slot, named_axes: usize) -> Result<CellSet> {
        let (mut set, keys) = (CellSet::default(), 1..=*self.span(list, None)?.end());
        if keys.is_empty() && !self.is_empty(list) {
            return Err(self.expected("the cells", "a list of cells or a CellSet", list));
        }
        for key in keys {
            let (coordinates, count) = self.scope(|| self.coordinates(what, self.item(list, key), named_axes))?;
            set.add(&coordinates[..count])?;
        }
        Ok(set)
    }
}

fn at_cell(frame: &Frame, ask: fn(&mut CellSet, &[f64]) -> Result<bool>) -> Result<()> {
    let (object, mut coordinates) = (frame.take(), [0.0; 4]);
    let count = coordinates.iter_mut().zip(frame.take_numbers()).map(|(place, number)| *place = number).count();
    let (coordinates, count) =
        if count == 0 { frame.coordinates("the cell", frame.take(), 3)? } else { (coordinates, count) };
    frame.end()?;
    let answer = ask(&mut *frame.borrow_mut(A_SET, object)?, &coordinates[..count])?;
    frame.give(&[&answer])
}
