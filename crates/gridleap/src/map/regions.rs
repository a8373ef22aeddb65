//! Which open cells are connected, kept in two levels so that an edit redoes little.
//!
//! Each tile of 4096 cells joins its runs of open cells into *pieces*. The regions join the pieces
//! of all tiles, and are redone only when an edit changes a tile's pieces or what they touch.

use super::bits::{low_bits, ones};
use super::{Layer, Layout};
use crate::moves::{Choice, Corners};
use crate::sort::sort;
use crate::{Axis, Bounds, Point};

/// A step that joins two cells, with the cells of an even and of an odd row that may take it.
#[derive(Debug)]
struct Join {
    delta: Point,
    from: [u64; 2],
}

#[derive(Clone, Copy, Debug)]
struct Row {
    /// The first cell of each run.
    starts: u64,
    runs_before: u16,
}

#[derive(Clone, Debug, Default)]
struct Tile {
    rows: Vec<Row>,
    piece_of_run: Vec<u16>,
    pieces: u16,
    /// A piece of this tile, and a cell of another that it touches.
    contacts: Vec<(u16, Point)>,
    /// The same as a piece of this tile, the other tile and its piece, each once.
    bonds: Vec<(u16, u32, u16)>,
    first_piece: u32,
    stale: bool,
}

/// Cells in different regions cannot reach each other. Cells in one region can if it is *exact*.
/// Coordinates are counted from the map's first cell, except in the public methods.
#[derive(Debug)]
pub(crate) struct Regions {
    origin: Point,
    /// A tile's size, as powers of two.
    shift: Point,
    across: Point,
    joins: Vec<Join>,
    tiles: Vec<Tile>,
    stale: Vec<Point>,
    region_of_piece: Vec<u32>,
    joined: bool,
    count: usize,
}

/// A join may reach into a touching tile and no further.
const MOST_REACH: i32 = 8;

impl Regions {
    pub fn new(layout: &Layout) -> Option<Self> {
        let shift = if layout.geometry.dimensions == 3 { Point::new(6, 3, 3) } else { Point::new(6, 6, 0) };
        let last = layout.frame.size.zip(shift, |side, shift| (side - 1) >> shift);
        let stale: Vec<Point> = Bounds::new(Point::ZERO, last).cells().collect();
        Some(Self {
            origin: layout.frame.origin,
            shift,
            across: last.map(|last| last + 1),
            joins: joins(layout)?,
            tiles: vec![Tile { stale: true, ..Tile::default() }; stale.len()],
            stale,
            region_of_piece: Vec::new(),
            joined: false,
            count: 0,
        })
    }

    pub fn are_exact(layout: &Layout) -> bool {
        layout.rules.is_standard() && layout.links.is_symmetric()
    }

    #[inline]
    pub fn is_current(&self) -> bool {
        self.joined && self.stale.is_empty()
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The region of an open cell.
    #[inline]
    pub fn of(&self, cell: Point) -> u32 {
        self.region_of_piece[self.piece(cell - self.origin) as usize]
    }

    /// The cells of the tile that holds a cell, which may stick out of the map.
    pub fn tile_around(&self, cell: Point) -> Bounds {
        self.cells_of((cell - self.origin).zip(self.shift, |a, shift| a >> shift)).shifted(self.origin)
    }

    /// Whether the tile that holds a cell has any part of these regions.
    pub fn tile_has(&self, cell: Point, regions: &[u32]) -> bool {
        let tile = &self.tiles[self.locate(cell - self.origin).0];
        let pieces = &self.region_of_piece[tile.first_piece as usize..][..tile.pieces.into()];
        pieces.iter().any(|region| regions.contains(region))
    }

    /// Of a tile's row, given by its first cell, the cells in runs that belong to these regions,
    /// along with the walls after each such run.
    pub fn row_in(&self, first: Point, regions: &[u32]) -> u64 {
        let (tile, row) = self.locate(first - self.origin);
        let (tile, row) = (&self.tiles[tile], self.tiles[tile].rows[row]);
        ones(row.starts).zip(&tile.piece_of_run[row.runs_before.into()..]).fold(0, |cells, (start, &piece)| {
            let wanted = regions.contains(&self.region_of_piece[tile.first_piece as usize + usize::from(piece)]);
            if wanted { cells | !0 << start } else { cells & !(!0 << start) }
        })
    }

    fn cells_of(&self, tile: Point) -> Bounds {
        let first = |tile: Point| tile.zip(self.shift, |a, shift| a << shift);
        Bounds { min: first(tile), max: first(tile.map(|a| a + 1)).map(|a| a - 1) }
    }

    #[inline]
    fn number(&self, tile: Point) -> usize {
        ((tile.z * self.across.y + tile.y) * self.across.x + tile.x) as usize
    }

    /// A cell's tile and its row there.
    #[inline]
    fn locate(&self, cell: Point) -> (usize, usize) {
        let within = cell.zip(self.shift, |a, shift| a & ((1 << shift) - 1));
        let tile = self.number(cell.zip(self.shift, |a, shift| a >> shift));
        (tile, (within.z << self.shift.y | within.y) as usize)
    }

    /// An open cell's tile and its piece there.
    #[inline]
    fn tile_piece(&self, cell: Point) -> (usize, u16) {
        let (number, row) = self.locate(cell);
        let tile = &self.tiles[number];
        (number, tile.piece_of_run[tile.rows[row].run(cell.x as usize & 63)])
    }

    #[inline]
    fn piece(&self, cell: Point) -> u32 {
        let (tile, piece) = self.tile_piece(cell);
        self.tiles[tile].first_piece + u32::from(piece)
    }

    pub fn invalidate(&mut self, layout: &Layout, changed: Bounds, links: bool) {
        let reach = self.joins.iter().fold(Point::ZERO, |reach, join| reach.zip(join.delta, |a, b| a.max(b.abs())));
        let Some(area) = changed.grown(reach, reach).overlap(layout.geometry.cells) else { return };
        let tile_of = |cell: Point| (cell - self.origin).zip(self.shift, |a, shift| a >> shift);
        for tile in Bounds::new(tile_of(area.min), tile_of(area.max)).cells() {
            let number = self.number(tile);
            if !std::mem::replace(&mut self.tiles[number].stale, true) {
                self.stale.push(tile);
            }
        }
        // Portals and seams join cells outside any tile's record.
        self.joined &= !(links || layout.links.has_portals() || layout.geometry.wraps());
    }

    pub fn refresh(&mut self, layout: &Layout, layer: &Layer) {
        let mut stale = std::mem::take(&mut self.stale);
        let mut forest = Vec::new();
        for &tile in &stale {
            self.label(layout, layer, tile, &mut forest);
        }
        let all = Bounds::new(Point::ZERO, self.across.map(|count| count - 1));
        let around = |&tile: &Point| Bounds::at(tile).grown(Point::splat(1, 3), Point::splat(1, 3)).overlap(all);
        let mut bonds = Vec::new();
        let mut touched = Vec::new();
        for tile in stale.drain(..).filter_map(|tile| around(&tile)).flat_map(Bounds::cells) {
            let number = self.number(tile);
            if !std::mem::replace(&mut self.tiles[number].stale, true) {
                touched.push(number);
            }
        }
        for number in touched {
            self.bond(number, &mut bonds);
        }
        self.stale = stale;
        if !self.joined {
            self.join(layout, layer);
        }
    }

    /// Finds a tile's runs, pieces and contacts.
    fn label(&mut self, layout: &Layout, layer: &Layer, tile: Point, forest: &mut Vec<u32>) {
        let Layout { frame, geometry, links, rules } = layout;
        let number = self.number(tile);
        let map = Bounds::new(Point::ZERO, frame.size.map(|side| side - 1));
        let cells = self.cells_of(tile).overlap(map).expect("a tile lies on the map");
        let columns = |dx: i32, within: Bounds| {
            let (first, last) = (within.min.x - dx - cells.min.x, within.max.x - dx - cells.min.x);
            if last < 0 { 0 } else { low_bits(last.min(63) as u32 + 1) & !0 << first.max(0) }
        };
        let open = |first: Point| layer.open.word(frame.local_index(first));
        let edges = layer.irregular.as_ref().filter(|_| links.has_edges() && rules.is_standard());
        let near_edges = |first: Point| edges.map_or(0, |irregular| irregular.word(frame.local_index(first)));
        let without_walled = |joined: u64, first: Point, delta: Point| {
            let walled = |&x: &usize| {
                let a = frame.origin + first + Point::new(x as i32, 0, 0);
                !links.edges.leave_a_way(geometry, layer.size, a, a + delta)
            };
            ones(joined & near_edges(first)).filter(walled).fold(joined, |joined, x| joined & !(1 << x))
        };

        let mut record = std::mem::take(&mut self.tiles[number]);
        record.contacts.clear();
        record.rows.clear();
        record.rows.resize(self.locate(cells.max).1 + 1, Row { starts: 0, runs_before: 0 });
        forest.clear();
        for first in cells.rows() {
            let here = open(first) & columns(0, cells);
            if here == 0 {
                continue;
            }
            let starts = here & !without_walled(here & here << 1, first, Point::new(-1, 0, 0));
            let row = Row { starts, runs_before: forest.len() as u16 };
            record.rows[self.locate(first).1] = row;
            forest.extend(forest.len() as u32..forest.len() as u32 + starts.count_ones());
            for &Join { delta, from } in &self.joins {
                let other = first + delta;
                let other_row = Point { x: first.x, ..other };
                if !map.contains(other_row) {
                    continue;
                }
                let joined = here & open(other) & columns(delta.x, map) & from[(first.y & 1) as usize];
                let joined = without_walled(joined, first, delta);
                // One cell of each stretch is enough, except where a thin wall may split it.
                let distinct = |joined: u64| ones(joined & (!(joined << 1) | near_edges(first)));
                let inside = columns(delta.x, cells);
                let mut contact =
                    |x: usize| record.contacts.push((row.run(x) as u16, other + Point::new(x as i32, 0, 0)));
                distinct(joined & !inside).for_each(&mut contact);
                if !cells.contains(other_row) {
                    distinct(joined & inside).for_each(contact);
                } else if delta != Point::new(-1, 0, 0) {
                    let other_row = record.rows[self.locate(other_row).1];
                    for x in distinct(joined & inside) {
                        unite(forest, row.run(x) as u32, other_row.run(x.wrapping_add_signed(delta.x as isize)) as u32);
                    }
                }
            }
        }
        let pieces = flatten(forest) as u16;
        self.joined &= pieces == record.pieces;
        record.piece_of_run.clear();
        record.piece_of_run.extend(forest.iter().map(|&piece| piece as u16));
        for (run, _) in &mut record.contacts {
            *run = record.piece_of_run[usize::from(*run)];
        }
        self.tiles[number] = Tile { pieces, stale: false, ..record };
    }

    /// Turns a tile's contacts into bonds.
    fn bond(&mut self, number: usize, bonds: &mut Vec<(u16, u32, u16)>) {
        bonds.clear();
        for &(piece, cell) in &self.tiles[number].contacts {
            let (other, other_piece) = self.tile_piece(cell);
            let bond = (piece, other as u32, other_piece);
            if bonds.last() != Some(&bond) {
                bonds.push(bond);
            }
        }
        sort(bonds);
        bonds.dedup();
        let tile = &mut self.tiles[number];
        self.joined &= tile.bonds == *bonds;
        tile.bonds.clone_from(bonds);
        tile.stale = false;
    }

    /// Joins all pieces into regions.
    fn join(&mut self, layout: &Layout, layer: &Layer) {
        let Layout { frame, geometry, links, rules } = layout;
        let mut forest = std::mem::take(&mut self.region_of_piece);
        forest.clear();
        for tile in &mut self.tiles {
            tile.first_piece = forest.len() as u32;
            forest.extend(tile.first_piece..tile.first_piece + u32::from(tile.pieces));
        }
        for tile in &self.tiles {
            for &(piece, other, other_piece) in &tile.bonds {
                let other_piece = self.tiles[other as usize].first_piece + u32::from(other_piece);
                unite(&mut forest, tile.first_piece + u32::from(piece), other_piece);
            }
        }
        let mut connect = |a: Point, b: Point| {
            if layer.open.get(frame.index(a)) && layer.open.get(frame.index(b)) {
                unite(&mut forest, self.piece(a - self.origin), self.piece(b - self.origin));
            }
        };
        links.portals.iter().for_each(|(from, to, _)| connect(from, to));
        for join in &self.joins {
            for axis in (0..3).filter(|&axis| geometry.wrap[axis] && join.delta[axis] != 0) {
                let (cells, reach) = (geometry.cells, join.delta[axis]);
                let seam = match reach > 0 {
                    true => cells.split(axis, cells.max[axis] - reach + 1)[1],
                    false => cells.split(axis, cells.min[axis] - reach)[0],
                };
                for a in seam.overlap(cells).into_iter().flat_map(Bounds::cells) {
                    let (local, b) = (a - self.origin, a + join.delta);
                    let through = || !rules.is_standard() || links.edges.leave_a_way(geometry, layer.size, a, b);
                    let takes_it = join.from[(local.y & 1) as usize] >> (local.x & 1) & 1 == 1;
                    let placed = geometry.coarse().place(b);
                    if let Some(placed) = placed.filter(|_| takes_it && through()) {
                        connect(a, placed);
                    }
                }
            }
        }
        self.count = flatten(&mut forest);
        self.region_of_piece = forest;
        self.joined = true;
    }

    pub fn memory(&self) -> usize {
        fn of<T>(list: &Vec<T>) -> usize {
            list.capacity() * size_of::<T>()
        }
        let tile = |tile: &Tile| of(&tile.rows) + of(&tile.piece_of_run) + of(&tile.contacts) + of(&tile.bonds);
        of(&self.tiles) + self.tiles.iter().map(tile).sum::<usize>() + of(&self.region_of_piece)
    }
}

impl Row {
    /// The run that holds an open cell.
    #[inline]
    fn run(&self, x: usize) -> usize {
        usize::from(self.runs_before) + (self.starts << (63 - x)).count_ones() as usize - 1
    }
}

/// Steps to earlier cells that between them connect whatever the moves do.
fn joins(layout: &Layout) -> Option<Vec<Join>> {
    let rules = &layout.rules;
    let mut joins: Vec<Join> = Vec::new();
    let mut add = |delta: Point, from: [u64; 2]| match joins.iter_mut().find(|join| join.delta == delta) {
        Some(join) => join.from = [join.from[0] | from[0], join.from[1] | from[1]],
        None => joins.push(Join { delta, from }),
    };
    // Cells side by side always share a run, so they must be joined across tiles too.
    add(Point::new(-1, 0, 0), [!0; 2]);
    if rules.movement.hex_layout().is_some() {
        for (list, moves) in rules.lists.iter().enumerate() {
            let parity = |axis: usize| (list as i32 ^ layout.frame.origin[axis]) & 1;
            let from = match rules.choice {
                Choice::Parity(Axis::X) => [0x5555_5555_5555_5555 << parity(0); 2],
                Choice::Parity(_) => [0, 1].map(|row| if row == parity(1) { !0 } else { 0 }),
                _ => [!0; 2],
            };
            moves.iter().filter(|step| step.delta < Point::ZERO).for_each(|step| add(step.delta, from));
        }
        return Some(joins);
    }
    // A swept move is a chain of steps to touching cells. Unless it tunnels, those share a side.
    let tunnels = rules.corners == Corners::Tunnel;
    let swept_axes = rules.moves().filter(|step| !step.leap).map(|step| step.delta.axes()).max().unwrap_or(0);
    let axes = match (tunnels, rules.has_step_size()) {
        (false, _) => swept_axes.min(1),
        (true, false) => swept_axes,
        (true, true) => 3,
    };
    let around = Point::splat(1, rules.dimensions);
    let touching = Bounds::new(-around, around).cells().filter(|delta| *delta < Point::ZERO && delta.axes() <= axes);
    touching.for_each(|delta| add(delta, [!0; 2]));
    for (count, leap) in rules.moves().filter(|step| step.leap).enumerate() {
        if rules.has_step_size() || leap.delta.reach() > MOST_REACH || count >= 64 {
            return None;
        }
        add(leap.delta.min(-leap.delta), [!0; 2]);
    }
    Some(joins)
}

/// Merges two trees of a forest in which no entry's parent comes after it.
#[inline]
fn unite(forest: &mut [u32], a: u32, b: u32) {
    let mut root = |mut entry: u32| {
        while forest[entry as usize] != entry {
            forest[entry as usize] = forest[forest[entry as usize] as usize];
            entry = forest[entry as usize];
        }
        entry
    };
    let (a, b) = (root(a), root(b));
    forest[a.max(b) as usize] = a.min(b);
}

/// Replaces each entry by the number of its tree, and counts the trees.
fn flatten(forest: &mut [u32]) -> usize {
    let mut trees = 0;
    for entry in 0..forest.len() {
        let parent = forest[entry] as usize;
        forest[entry] = if parent == entry { trees } else { forest[parent] };
        trees += u32::from(parent == entry);
    }
    trees as usize
}
