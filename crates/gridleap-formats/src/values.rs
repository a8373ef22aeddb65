//! What every reader yields: which value each cell has.

use crate::names::Role;
use crate::wording::quoted;
use crate::{Error, Layout, Value};
use gridleap::Point;
use gridleap::limits::{MAX_CELLS, MAX_COORDINATE, MAX_SIDE};
use std::collections::HashMap;
use std::hash::Hash;

/// An index into [`Values::palette`].
pub type Code = u16;

/// Below the library's own limit, because a flat map is read into a code for each cell.
const MAX_FLAT_CELLS: u64 = 1 << 28;

#[derive(Debug, Clone)]
pub struct Values {
    /// Two or three lengths that passed [`checked_size`].
    pub size: Vec<u32>,
    pub origin: Point,
    pub layout: Layout,
    pub palette: Vec<Value>,
    pub codes: Codes,
    /// The line of each row, in a file that people type.
    pub row_lines: Vec<usize>,
    /// Whether `S` and `E` mark the start and the goal.
    pub has_marks: bool,
    /// The cells that an editor's objects mark, each on the map.
    pub places: Vec<(Role, Point)>,
    /// Pairs of cells on the map that share a side, each once.
    pub thin_walls: Vec<[Point; 2]>,
}

#[derive(Debug, Clone)]
pub enum Codes {
    /// Every cell of a flat map, row by row.
    Rows(Vec<Code>),
    /// The voxels whose code is not 0, each once, sorted.
    Voxels(Vec<(Point, Code)>),
}

impl Values {
    pub fn flat(size: [u32; 2], palette: Vec<Value>, codes: Vec<Code>) -> Self {
        Self::new(size.into(), Layout::Square, palette, Codes::Rows(codes))
    }

    /// Where a place is listed twice, the later voxel wins.
    pub fn voxels(size: [u32; 3], palette: Vec<Value>, mut voxels: Vec<(Point, Code)>) -> Self {
        voxels.reverse();
        voxels.sort_by_key(|&(point, _)| point);
        voxels.dedup_by_key(|&mut (point, _)| point);
        Self::new(size.into(), Layout::Voxel, palette, Codes::Voxels(voxels))
    }

    fn new(size: Vec<u32>, layout: Layout, palette: Vec<Value>, codes: Codes) -> Self {
        let origin = Point::default();
        Self {
            size,
            origin,
            layout,
            palette,
            codes,
            row_lines: vec![],
            has_marks: false,
            places: vec![],
            thin_walls: vec![],
        }
    }

    /// Where a cell of a flat map is among its codes, if it is on the map.
    #[inline]
    pub fn index(&self, [x, y]: [i64; 2]) -> Option<usize> {
        let along = |n: i64, origin: i32, side: u32| {
            u32::try_from(n.checked_sub(origin.into())?).ok().filter(|&n| n < side).map(|n| n as usize)
        };
        Some(along(y, self.origin.y, self.size[1])? * self.size[0] as usize + along(x, self.origin.x, self.size[0])?)
    }

    /// Records the cell that the object called `name` marks, or notes that it is off the map.
    pub fn add_place(&mut self, role: Role, name: &str, cell: [i64; 2], notes: &mut Vec<String>) {
        match self.index(cell) {
            Some(_) => self.places.push((role, flat_point(cell))),
            None => notes.push(format!("{} is off the map, so it is no start or goal", quoted(name))),
        }
    }

    /// Fills in each value's count.
    pub fn count(&mut self) {
        let mut counts = vec![0; self.palette.len()];
        match &self.codes {
            Codes::Rows(codes) => {
                // Four tallies, so that in a run of one value each addition need not wait for the last.
                let mut tallies = vec![[0u32; 4]; counts.len()];
                codes.iter().enumerate().for_each(|(i, &code)| tallies[usize::from(code)][i % 4] += 1);
                counts = tallies.iter().map(|tally| tally.iter().sum::<u32>().into()).collect();
            }
            Codes::Voxels(voxels) => {
                let volume: u64 = self.size.iter().map(|&n| u64::from(n)).product();
                counts[0] = volume - voxels.len() as u64;
                voxels.iter().for_each(|&(_, code)| counts[usize::from(code)] += 1);
            }
        }
        self.palette.iter_mut().zip(counts).for_each(|(value, count)| value.count = count);
    }

    /// The cells of a flat map whose code passes `test`, in reading order.
    pub fn find(&self, test: impl Fn(usize) -> bool) -> impl Iterator<Item = (Point, &Value)> {
        let codes = match &self.codes {
            Codes::Rows(codes) => &codes[..],
            Codes::Voxels(_) => &[],
        };
        let width = self.size[0] as usize;
        let found = codes.iter().enumerate().filter(move |&(_, &code)| test(code.into()));
        found.map(move |(i, &code)| {
            let (x, y) = (self.origin.x + (i % width) as i32, self.origin.y + (i / width) as i32);
            (Point { x, y, z: 0 }, &self.palette[usize::from(code)])
        })
    }
}

/// A cell that is known to be on a flat map.
pub fn flat_point([x, y]: [i64; 2]) -> Point {
    Point::new(x as i32, y as i32, 0)
}

/// Refuses a size that is empty or past the limits, before memory is taken for it.
pub fn checked_size<const N: usize>(size: [u64; N]) -> Result<[u32; N], Error> {
    let shown = size.map(|n| n.to_string()).join("x");
    let limit = if N == 2 { MAX_FLAT_CELLS } else { MAX_CELLS };
    let cells = size.iter().fold(1u64, |cells, &n| cells.saturating_mul(n));
    if cells == 0 {
        Err(Error::new(format_args!("the map is empty: its size is {shown}")))
    } else if cells > limit || size.iter().any(|&n| n > MAX_SIDE.into()) {
        Err(Error::new(format_args!(
            "a map of {shown} is too large: the limit is {limit} cells, and {MAX_SIDE} along a side"
        )))
    } else {
        Ok(size.map(|n| n as u32))
    }
}

/// The origin and size of the box from `low` up to, but not including, `high`.
pub fn checked_bounds<const N: usize>(low: [i64; N], high: [i64; N]) -> Result<(Point, [u32; N]), Error> {
    let size = checked_size(std::array::from_fn(|i| (high[i] - low[i]).max(0) as u64))?;
    if let Some(far) = low.iter().chain(&high).find(|n| n.abs() > MAX_COORDINATE.into()) {
        return Err(Error::new(format_args!("the coordinate {far} is too far from the origin")));
    }
    let axis = |i| low.get(i).map_or(0, |&n| n as i32);
    Ok((Point { x: axis(0), y: axis(1), z: axis(2) }, size))
}

/// Gives each distinct key a code, in order of appearance.
pub struct Interner<K> {
    pub keys: Vec<K>,
    small: Vec<Option<Code>>,
    large: HashMap<K, Code>,
}

impl<K: Copy + Eq + Hash + Into<u64>> Interner<K> {
    /// Symbols and tile ids are nearly always small, and skip the hashing.
    pub fn new(small_keys: usize) -> Self {
        Self { keys: vec![], small: vec![None; small_keys], large: HashMap::new() }
    }

    #[inline]
    pub fn code(&mut self, key: K) -> Result<Code, Error> {
        match self.small.get(key.into() as usize) {
            Some(&Some(code)) => Ok(code),
            _ => self.look_up(key),
        }
    }

    fn look_up(&mut self, key: K) -> Result<Code, Error> {
        if let Some(&code) = self.large.get(&key) {
            return Ok(code);
        }
        let code = next_code(self.keys.len())?;
        self.keys.push(key);
        match self.small.get_mut(key.into() as usize) {
            Some(slot) => *slot = Some(code),
            None => _ = self.large.insert(key, code),
        }
        Ok(code)
    }
}

pub fn next_code(taken: usize) -> Result<Code, Error> {
    Code::try_from(taken).map_err(|_| Error::new("the map has more than 65536 different values"))
}
