//! Turns objects into cells.
//!
//! An outline is moved into lattice coordinates, in which the cells' centres are the whole numbers
//! (axial ones, where rows are shifted). It is then scanned along each direction in which
//! neighbours share a side, so no step between open cells can cross it, however thin it is.

use super::objects::Object;
use super::{Document, Layer};
use crate::legend::OBJECT;
use crate::values::{Code, Codes, Values, next_code};
use crate::{Error, Layout, Value};
use gridleap::limits::MAX_CELLS;
use gridleap::{Cell, HexLayout};

type Pair = [f64; 2];
/// By rows.
type Matrix = [Pair; 2];

/// Each takes a lattice point to its place along a line and the number of that line, and is its own inverse.
const ROWS: Matrix = [[1.0, 0.0], [0.0, 1.0]];
const COLUMNS: Matrix = [[0.0, 1.0], [1.0, 0.0]];
const SLANTS: Matrix = [[1.0, 0.0], [-1.0, -1.0]];

/// Sorting a crossing takes about as long as filling this many cells.
const CROSSING_WORK: f64 = 64.0;

fn apply(matrix: Matrix, [x, y]: Pair) -> Pair {
    matrix.map(|[a, b]| a * x + b * y)
}

pub struct Stamp<'a> {
    values: &'a mut Values,
    code: Code,
    /// Tiled rotates and offsets objects on the screen, which an isometric map slants.
    to_screen: Matrix,
    /// That of the bottom tiles: a group that moves them moves the grid too.
    grid_offset: Pair,
    /// The pixel at the centre of cell 0,0, and the pixels from one cell to the next.
    centre: Pair,
    pitch: Pair,
    /// On a map of shifted lines: the axis that they lie along, and whether the even ones are shifted.
    shifted: Option<(usize, bool)>,
    work_left: f64,
}

impl<'a> Stamp<'a> {
    /// Adds the value of the marked cells to the palette.
    pub fn new(document: &Document, values: &'a mut Values) -> Result<Self, Error> {
        let code = next_code(values.palette.len())?;
        values.palette.push(Value::new(OBJECT, Some(Cell::Wall)));
        let grid_offset = document.layers.iter().find(|layer| layer.has_tiles()).map_or([0.0; 2], |layer| layer.offset);
        let [width, height] = document.tile_size;
        let (to_screen, mut pitch) = match &*document.orientation {
            "isometric" => ([[width / height / 2.0, -width / height / 2.0], [0.5, 0.5]], [height; 2]),
            "oblique" => ([[1.0, document.skew[0] / height], [document.skew[1] / width, 1.0]], [width, height]),
            _ => (ROWS, [width, height]),
        };
        let mut centre = pitch.map(|side| side / 2.0);
        let mut shifted = None;
        if let Layout::Hex(lines) | Layout::Staggered(lines) = values.layout {
            let along = usize::from(matches!(lines, HexLayout::OddQ | HexLayout::EvenQ));
            let side = if matches!(values.layout, Layout::Hex(_)) { document.hex_side } else { 0.0 };
            // Tiled lays these out in whole pixels.
            let (half, slope) = ((pitch[along] / 2.0).floor(), ((pitch[1 - along] - side) / 2.0).floor());
            (pitch[along], pitch[1 - along]) = (2.0 * half, slope + side);
            (centre[along], centre[1 - along]) = (half, slope + side / 2.0);
            shifted = Some((along, matches!(lines, HexLayout::EvenR | HexLayout::EvenQ)));
        }
        Ok(Self { values, code, to_screen, grid_offset, centre, pitch, shifted, work_left: MAX_CELLS as f64 })
    }

    /// Marks the cells of a layer's tiles that pass a test. They are known to lie on the map.
    pub fn tiles(&mut self, layer: &Layer, test: impl Fn(u32) -> bool) -> Result<(), Error> {
        let Values { origin, size, codes: Codes::Rows(codes), .. } = self.values else { return Ok(()) };
        layer.chunks.iter().try_for_each(|chunk| {
            let [left, top] = [0, 1].map(|i| (chunk.bounds().0[i] - i64::from(origin[i])) as usize);
            chunk.for_each_row(|y, ids| {
                let cells = codes[(top + y) * size[0] as usize + left..].iter_mut().zip(ids);
                cells.filter(|&(_, &id)| id != 0 && test(id)).for_each(|(cell, _)| *cell = self.code);
                Ok(())
            })
        })
    }

    pub fn object(&mut self, object: &Object, layer: &Layer) -> Result<(), Error> {
        let offset = [0, 1].map(|i| layer.offset[i] - self.grid_offset[i]);
        let (sin, cos) = object.rotation.unwrap_or(0.0).to_radians().sin_cos();
        let [[a, b], [c, d]] = self.to_screen;
        let from_screen = [[d, -b], [-c, a]].map(|row| row.map(|n| n / (a * d - b * c)));
        let place = |corner| {
            let [x, y] = apply([[cos, -sin], [sin, cos]], apply(self.to_screen, corner));
            let moved = apply(from_screen, [x + offset[0], y + offset[1]]);
            self.to_lattice([0, 1].map(|i| (object.position[i] + moved[i] - self.centre[i]) / self.pitch[i]))
        };
        let mut points: Vec<Pair> = object.outline().into_iter().map(place).collect();
        if points.is_empty() || !points.as_flattened().iter().all(|n| n.abs() < 1e12) {
            return Err(Error::new("it cannot be placed; check its numbers and the map's tile size"));
        }
        let middle = [0, 1].map(|i| points.iter().map(|point| point[i]).sum::<f64>() / points.len() as f64);
        // A line walked there and back has no inside.
        let back = if object.is_filled() { vec![points[0]] } else { points.iter().rev().copied().collect() };
        points.extend(back);

        let directions: &[Matrix] = match self.values.layout {
            Layout::Hex(_) => &[ROWS, COLUMNS, SLANTS],
            Layout::Staggered(_) => &[COLUMNS, SLANTS],
            _ => &[ROWS, COLUMNS],
        };
        let mut crossed = false;
        for (pass, &direction) in directions.iter().enumerate() {
            crossed |= self.scan(&points, direction, pass == 0)?;
        }
        if !crossed {
            self.mark(middle.map(nearest));
        }
        Ok(())
    }

    /// Marks a cell for each stretch of a line that is inside `points`, or with `fill` all its
    /// cells. Returns whether the outline meets any line in this direction.
    fn scan(&mut self, points: &[Pair], direction: Matrix, fill: bool) -> Result<bool, Error> {
        let [places, lines] = self.reach(direction);
        let mut crossings: Vec<(f64, f64)> = vec![];
        let mut crossed = false;
        for edge in points.windows(2) {
            let mut ends = [edge[0], edge[1]].map(|point| apply(direction, point));
            ends.sort_by(|a, b| a[1].total_cmp(&b[1]));
            let [[u0, v0], [u1, v1]] = ends;
            crossed |= v0.ceil() < v1.ceil();
            for line in self.spend([v0.ceil(), v1.ceil()], lines, CROSSING_WORK)? {
                crossings.push((line, u0 + (line - v0) * (u1 - u0) / (v1 - v0)));
            }
        }
        crossings.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for &[(line, from), (_, to)] in crossings.as_chunks().0 {
            let first = if from.ceil() < to { from.ceil() } else { nearest((from + to) / 2.0) };
            let end = if fill { to.ceil().max(first + 1.0) } else { first + 1.0 };
            for place in self.spend([first, end], places, 1.0)? {
                self.mark(apply(direction, [place, line]));
            }
        }
        Ok(crossed)
    }

    /// The whole numbers that are in both half-open ranges, paid for from the limit on work.
    fn spend(&mut self, a: Pair, b: Pair, each: f64) -> Result<impl Iterator<Item = f64> + use<>, Error> {
        let (first, end) = (a[0].max(b[0]), a[1].min(b[1]));
        self.work_left -= (end - first).max(0.0) * each;
        if self.work_left < 0.0 {
            return Err(Error::new(format_args!("the shapes so far cover more than the limit of {MAX_CELLS} cells")));
        }
        Ok((first as i64..end as i64).map(|n| n as f64))
    }

    /// Half-open ranges of places and of lines that hold the whole map.
    fn reach(&self, direction: Matrix) -> [Pair; 2] {
        let [x, y] = [self.values.origin.x, self.values.origin.y].map(f64::from);
        let [right, bottom] = [x + f64::from(self.values.size[0]), y + f64::from(self.values.size[1])];
        let corners =
            [[x, y], [right, y], [x, bottom], [right, bottom]].map(|at| apply(direction, self.to_lattice(at)));
        [0, 1].map(|i| {
            let along = corners.map(|corner| corner[i].round());
            [along.into_iter().fold(f64::MAX, f64::min) - 2.0, along.into_iter().fold(f64::MIN, f64::max) + 2.0]
        })
    }

    /// Takes cells from the centre of cell 0,0. Rounding keeps the last bits of a sine from deciding a cell.
    fn to_lattice(&self, at: Pair) -> Pair {
        let point = self
            .shifted
            .map_or(at, |(along, even)| [at[along] - (at[1 - along] + f64::from(u8::from(even))) / 2.0, at[1 - along]]);
        point.map(|n| (n * 65536.0).round() / 65536.0)
    }

    fn mark(&mut self, point: Pair) {
        let mut cell = point.map(|n| n as i64);
        if let Some((along, even)) = self.shifted {
            cell[0] += (cell[1] + i64::from(even)) >> 1;
            cell.swap(0, along);
        }
        let Values { origin, size, codes: Codes::Rows(codes), .. } = self.values else { return };
        let [x, y] = [cell[0] - i64::from(origin.x), cell[1] - i64::from(origin.y)];
        if (0..size[0].into()).contains(&x) && (0..size[1].into()).contains(&y) {
            codes[y as usize * size[0] as usize + x as usize] = self.code;
        }
    }
}

/// Halves go up on both sides of zero.
fn nearest(n: f64) -> f64 {
    (n + 0.5).floor()
}
