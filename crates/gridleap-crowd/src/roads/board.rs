//! The numbering of cells that all profiles share.

use crate::limits::MAX_CELLS;
use gridleap::memory::{TryGrow, bytes_of, zeroed};
use gridleap::{Bounds, Error, ErrorKind, Map, Point, Result, Survey};

/// A cell's number, row by row, with one cell of padding round each floor.
pub type Node = u32;

/// A node in the padding.
pub const NOWHERE: Node = 0;

/// A square of 8 x 8 cells, which a `u64` holds row by row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tile {
    first: Node,
    /// The tile in each direction, or 0.
    pub around: [u32; 8],
}

#[derive(Debug)]
pub struct Board {
    bounds: Bounds,
    dimensions: usize,
    wrap: [bool; 3],
    pub wraps: bool,
    row: i32,
    plane: i32,
    offsets: [i32; 8],
    /// For each node, its tile's number times 64 plus its bit. Only tiles in which a unit has fitted have a
    /// number, so that distance tables spend nothing on solid rock. The other nodes have 0.
    spots: Vec<u32>,
    pub tiles: Vec<Tile>,
}

impl Board {
    pub fn new(map: &Map) -> Result<Self> {
        let [width, height, depth] = map.size().map(u64::from);
        if width * height * depth > MAX_CELLS {
            let message = format!("a crowd's map is limited to {MAX_CELLS} cells, but has {}", width * height * depth);
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let (row, plane) = (width as i32 + 2, ((width + 2) * (height + 2)) as i32);
        Ok(Self {
            bounds: map.bounds(),
            dimensions: map.dimensions(),
            wrap: map.wrap(),
            wraps: map.wrap() != [false; 3],
            row,
            plane,
            offsets: Survey::DIRECTIONS.map(|(x, y)| y * row + x),
            spots: zeroed(plane as usize * depth as usize)?,
            tiles: vec![Tile::default()],
        })
    }

    pub fn expect_shape_of(&self, map: &Map) -> Result<()> {
        match (self.bounds, self.wrap) == (map.bounds(), map.wrap()) {
            true => Ok(()),
            false => Err(Error::new(ErrorKind::MapChanged, "the map's origin or wrapping changed under the crowd")),
        }
    }

    pub fn node_count(&self) -> usize {
        self.spots.len()
    }

    #[inline]
    pub fn offset(&self, delta: Point) -> i32 {
        delta.z * self.plane + delta.y * self.row + delta.x
    }

    #[inline]
    pub fn node(&self, cell: Point) -> Node {
        (self.offset(cell - self.bounds.min) + self.row + 1) as Node
    }

    /// The node of a cell that the user named as `what`.
    pub fn checked_node(&self, what: impl std::fmt::Display, cell: Point) -> Result<Node> {
        if self.bounds.contains(cell) {
            return Ok(self.node(cell));
        }
        let [cell, min, max] = [cell, self.bounds.min, self.bounds.max].map(|cell| self.written(cell));
        Err(Error::new(ErrorKind::OutOfBounds, format!("{what} {cell} is off the map, which runs from {min} to {max}")))
    }

    /// A cell as messages give it.
    pub fn written(&self, cell: Point) -> String {
        if self.dimensions == 3 { format!("{cell:#}") } else { cell.to_string() }
    }

    #[inline]
    pub fn cell(&self, node: Node) -> Point {
        let (row, plane) = (self.row as u32, self.plane as u32);
        let (z, rest) = if node < plane { (0, node) } else { (node / plane, node % plane) };
        self.bounds.min + Point::new((rest % row) as i32 - 1, (rest / row) as i32 - 1, z as i32)
    }

    /// The node next to one on the map. It lies in the padding if the map ends there.
    #[inline(always)]
    pub fn beside(&self, node: Node, direction: usize) -> Node {
        let next = node.wrapping_add_signed(self.offsets[direction & 7]);
        if self.wraps && self.spot(next) == 0 { self.across_seams(self.cell(next)) } else { next }
    }

    /// The direction in which one node touches another, if it does.
    pub fn direction(&self, from: Node, to: Node) -> Option<usize> {
        (0..8).find(|&direction| self.beside(from, direction) == to)
    }

    #[inline]
    pub fn crosses_seam(&self, node: Node, direction: usize) -> bool {
        self.beside(node, direction) != node.wrapping_add_signed(self.offsets[direction])
    }

    /// The node of a cell that may lie past a seam.
    #[inline(never)]
    pub fn across_seams(&self, mut cell: Point) -> Node {
        let Bounds { min, max } = self.bounds;
        for axis in (0..2).filter(|&axis| self.wrap[axis]) {
            cell[axis] = min[axis] + (cell[axis] - min[axis]).rem_euclid(max[axis] - min[axis] + 1);
        }
        self.node(cell)
    }

    #[inline(always)]
    pub fn spot(&self, node: Node) -> usize {
        self.spots[node as usize] as usize
    }

    #[inline]
    pub fn node_in_tile(&self, tile: usize, bit: u32) -> Node {
        self.tiles[tile].first + bit / 8 * self.row as u32 + bit % 8
    }

    /// Gives a number to the tile of a cell that has none.
    pub fn add_tile(&mut self, cell: Point) -> Result<()> {
        let local = cell - self.bounds.min;
        let (first, number) = (cell - Point::new(local.x % 8, local.y % 8, 0), self.tiles.len());
        self.tiles.try_push(Tile { first: self.node(first), around: [0; 8] })?;
        let last = Point::new(self.bounds.max.x.min(first.x + 7), self.bounds.max.y.min(first.y + 7), first.z);
        for y in first.y..=last.y {
            let (node, spot) =
                (self.node(Point { y, ..first }) as usize, number as u32 * 64 + (y - first.y) as u32 * 8);
            self.spots[node..=node + (last.x - first.x) as usize].iter_mut().zip(spot..).for_each(|(own, n)| *own = n);
        }
        for (direction, towards) in Survey::DIRECTIONS.into_iter().enumerate() {
            let there = first + Point::from(towards) * 8;
            let other = if self.bounds.contains(there) { self.spot(self.node(there)) / 64 } else { 0 };
            if other != 0 {
                (self.tiles[number].around[direction], self.tiles[other].around[direction ^ 2]) =
                    (other as u32, number as u32);
            }
        }
        Ok(())
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.spots) + bytes_of(&self.tiles)
    }
}
