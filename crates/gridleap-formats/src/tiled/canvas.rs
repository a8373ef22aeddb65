//! The cells of a map while its tiles and shapes are put on them.

use crate::legend::OBJECT;
use crate::values::{Code, Codes, Values, flat_point, next_code};
use crate::{Error, Layout, Value};
use gridleap::{Cell, Point};
use std::collections::{BTreeSet, HashMap};

/// How much a value says of walking. In a stack the most telling one decides, and among equals the top one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Weight {
    Empty,
    /// A tile that would block on another layer.
    Backdrop,
    Unmarked,
    Open,
    Priced,
    Wall,
    Object,
}

pub const EMPTY_CODE: Code = 0;
pub const OBJECT_CODE: Code = 1;

pub struct Canvas {
    /// All but the codes and the thin walls.
    values: Values,
    codes: Vec<Code>,
    thin_walls: BTreeSet<[Point; 2]>,
    /// Of each code.
    weights: Vec<Weight>,
    tile_codes: HashMap<(u32, Weight), Code>,
}

impl Canvas {
    /// `empty` is the meaning of a cell with no tile.
    pub fn new(origin: Point, size: [u32; 2], layout: Layout, empty: Cell) -> Self {
        let palette = vec![Value::new(0, Some(empty)).named("empty"), Value::new(OBJECT, Some(Cell::Wall))];
        Self {
            values: Values { origin, layout, ..Values::flat(size, palette, vec![]) },
            codes: vec![EMPTY_CODE; size[0] as usize * size[1] as usize],
            thin_walls: BTreeSet::new(),
            weights: vec![Weight::Empty, Weight::Object],
            tile_codes: HashMap::new(),
        }
    }

    /// The code of a tile with this meaning. One tile may block on one layer and not on another.
    pub fn tile_code(&mut self, id: u32, cell: Option<Cell>, weight: Weight) -> Result<Code, Error> {
        if let Some(&code) = self.tile_codes.get(&(id, weight)) {
            return Ok(code);
        }
        let code = next_code(self.weights.len())?;
        self.values.palette.push(Value::new(id, cell));
        self.weights.push(weight);
        self.tile_codes.insert((id, weight), code);
        Ok(code)
    }

    /// Does nothing off the map.
    #[inline]
    pub fn put(&mut self, cell: [i64; 2], code: Code) {
        if let Some(index) = self.values.index(cell) {
            let old = self.codes[index];
            let is_heavier = self.weights[usize::from(code)] >= self.weights[usize::from(old)];
            self.codes[index] = if is_heavier { code } else { old };
        }
    }

    /// Does nothing on or beyond the rim of the map.
    pub fn put_thin_wall(&mut self, cells: [[i64; 2]; 2]) {
        if cells.iter().all(|&cell| self.values.index(cell).is_some()) {
            let [a, b] = cells.map(flat_point);
            self.thin_walls.insert([a.min(b), a.max(b)]);
        }
    }

    pub fn corners(&self) -> [[i64; 2]; 4] {
        let [left, top] = [self.values.origin.x, self.values.origin.y].map(i64::from);
        let [right, bottom] = [left + i64::from(self.values.size[0]), top + i64::from(self.values.size[1])];
        [[left, top], [right, top], [left, bottom], [right, bottom]]
    }

    pub fn has_gaps(&self) -> bool {
        self.codes.contains(&EMPTY_CODE)
    }

    pub fn into_values(self) -> Values {
        Values { codes: Codes::Rows(self.codes), thin_walls: self.thin_walls.into_iter().collect(), ..self.values }
    }
}
