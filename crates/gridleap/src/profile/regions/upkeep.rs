//! Bringing the regions up to date after edits.

use super::forest::{flatten, flatten_rest, unite};
use super::joins::Join;
use super::{Joining, Regions, Tile, Word};
use crate::geometry::Lattice;
use crate::grid::{low_bits, ones};
use crate::memory::TryGrow;
use crate::profile::UnitMap;
use crate::sort::sort;
use crate::{Bounds, Corners, Point, Result};

/// About the nanoseconds that one tile takes, and each of its runs, contacts and bonds.
const WORK_PER_TILE: u64 = 2000;
const WORK_PER_RUN: u64 = 15;
const TILES_PER_JOIN: usize = 16;
const PIECES_PER_PART: usize = 2048;

impl Regions {
    pub(super) fn invalidate(&mut self, map: &UnitMap, changed: Bounds, links: bool) -> Result<()> {
        let reach = self.joins.iter().fold(Point::ZERO, |reach, join| reach.zip(join.delta, |a, b| a.max(b.abs())));
        let Some(area) = changed.widened(reach).overlap(map.geometry.cells) else { return Ok(()) };
        let tile_of = |cell: Point| (cell - self.origin).zip(self.shift, |a, shift| a >> shift);
        for tile in Bounds::new(tile_of(area.min), tile_of(area.max)).cells() {
            let number = self.number(tile);
            if !std::mem::replace(&mut self.tiles[number].stale, true) {
                self.stale.try_push(tile)?;
            }
        }
        // No tile's record tells where portals lead, or what meets at a seam.
        self.joined &= !(links || map.geometry.wraps());
        Ok(())
    }

    /// Does what is left for up to `most` tiles, and tells whether that was all.
    pub(super) fn refresh(&mut self, map: &UnitMap, most: usize) -> Result<bool> {
        let (mut forest, mut bonds) = (Vec::new(), Vec::new());
        for _ in 0..most {
            let work = if let Some(tile) = self.stale.pop() {
                self.label(map, tile, &mut forest)?;
                self.find_portal_pieces(map, tile)?;
                self.loosen_around(tile)?;
                WORK_PER_TILE + WORK_PER_RUN * forest.len() as u64
            } else if let Some(number) = self.unbonded.pop() {
                self.bond(number, &mut bonds)?;
                WORK_PER_TILE / 4 + WORK_PER_RUN * self.tiles[number].contacts.len() as u64
            } else if !std::mem::replace(&mut self.joined, true) {
                self.begin_joining()?;
                self.region_of_piece.len() as u64
            } else if let Some(Joining::Tile(number)) = self.joining {
                self.join(map, number)
            } else if let Some(Joining::Piece(first)) = self.joining {
                self.number_regions(first)
            } else {
                self.is_partial = false;
                return Ok(true);
            };
            map.cancel.after(work)?;
        }
        Ok(false)
    }

    /// Notes the pieces in which a tile's portals end, so that the regions are joined again only if those change.
    fn find_portal_pieces(&mut self, map: &UnitMap, tile: Point) -> Result<()> {
        let Some(irregular) = map.irregular.filter(|_| map.grid.links.has_portals()) else { return Ok(()) };
        let cells =
            self.cells_of(tile).shifted(self.origin).overlap(map.geometry.cells).expect("a tile lies on the map");
        let (columns, number, mut pieces) = (low_bits(cells.size().x as u32), self.number(tile), Vec::new());
        for first in cells.rows() {
            let index = map.padded.index(first);
            let piece = |x: usize| self.tile_piece(first - self.origin + Point::new(x as i32, 0, 0)).1;
            for x in ones(irregular.word(index) & columns) {
                pieces.try_push(map.fits.get(index + x).then(|| piece(x)))?;
            }
        }
        self.joined &= pieces == self.tiles[number].portal_pieces;
        self.tiles[number].portal_pieces = pieces;
        Ok(())
    }

    /// Notes that the bonds of a tile, and of those whose joins reach into it, have to be found again.
    fn loosen_around(&mut self, tile: Point) -> Result<()> {
        let all = Bounds::new(Point::ZERO, self.across.map(|count| count - 1));
        let reaching = self.joins.iter().map(|join| Bounds::at(tile - join.delta.map(i32::signum)));
        for tile in reaching.fold(Bounds::at(tile), Bounds::union).overlap(all).into_iter().flat_map(Bounds::cells) {
            let number = self.number(tile);
            if !std::mem::replace(&mut self.tiles[number].unbonded, true) {
                self.unbonded.try_push(number)?;
            }
        }
        Ok(())
    }

    /// Finds a tile's runs, pieces and contacts.
    fn label(&mut self, map: &UnitMap, tile: Point, forest: &mut Vec<u32>) -> Result<()> {
        let (padded, number) = (map.padded, self.number(tile));
        let all = Bounds::new(Point::ZERO, padded.size.map(|side| side - 1));
        let cells = self.cells_of(tile).overlap(all).expect("a tile lies on the map");
        let columns = |dx: i32, within: Bounds| {
            let (first, last) = (within.min.x - dx - cells.min.x, within.max.x - dx - cells.min.x);
            if last < 0 { 0 } else { low_bits(last.min(63) as u32 + 1) & !0 << first.max(0) }
        };
        let open = |first: Point| map.fits.word(padded.local_index(first));
        let edges = map.irregular.filter(|_| map.grid.links.has_edges() && map.move_set.is_standard());
        let near_edges = |first: Point| edges.map_or(0, |irregular| irregular.word(padded.local_index(first)));
        let without_walled = |joined: u64, first: Point, delta: Point| {
            let walled = |&x: &usize| {
                let cell = padded.origin + first + Point::new(x as i32, 0, 0);
                !edges_leave_a_way(map, cell, cell + delta)
            };
            ones(joined & near_edges(first)).filter(walled).fold(joined, |joined, x| joined & !(1 << x))
        };

        let mut record = std::mem::take(&mut self.tiles[number]);
        record.contacts.clear();
        record.words.clear();
        record.words.try_resize(self.locate(cells.max).1 / 64 + 1, Word::default())?;
        forest.clear();
        for first in cells.rows() {
            let here = open(first) & columns(0, cells);
            if here == 0 {
                continue;
            }
            let starts = here & !without_walled(here & here << 1, first, Point::new(-1, 0, 0));
            let (row, place) = (Word { starts, runs_before: forest.len() as u16 }, self.locate(first).1);
            let word = &mut record.words[place / 64];
            *word = Word { starts: word.starts | starts << (place % 64), ..if word.starts == 0 { row } else { *word } };
            forest.try_extend(forest.len() as u32..forest.len() as u32 + starts.count_ones())?;
            for &Join { delta, from } in &self.joins {
                let other = first + delta;
                let other_row = Point { x: first.x, ..other };
                if !all.contains(other_row) {
                    continue;
                }
                let joined = here & open(other) & columns(delta.x, all) & from[(first.y & 1) as usize];
                let joined = without_walled(joined, first, delta);
                // One cell of each run is enough, except where a thin wall may split it.
                let distinct = |joined: u64| ones(joined & (!(joined << 1) | near_edges(first)));
                let inside = columns(delta.x, cells);
                let mut contact =
                    |x: usize| record.contacts.try_push((row.run(x) as u16, other + Point::new(x as i32, 0, 0)));
                distinct(joined & !inside).try_for_each(&mut contact)?;
                if !cells.contains(other_row) {
                    distinct(joined & inside).try_for_each(contact)?;
                } else if delta != Point::new(-1, 0, 0) {
                    let place = self.locate(other_row).1;
                    let (word, first_bit) =
                        (record.words[place / 64], (place % 64).wrapping_add_signed(delta.x as isize));
                    for x in distinct(joined & inside) {
                        unite(forest, row.run(x) as u32, word.run(first_bit.wrapping_add(x)) as u32);
                    }
                }
            }
        }
        let pieces = flatten(forest) as u16;
        self.joined &= pieces == record.pieces;
        record.piece_of_run.clear();
        record.piece_of_run.try_extend(forest.iter().map(|&piece| piece as u16))?;
        for (run, _) in &mut record.contacts {
            *run = record.piece_of_run[usize::from(*run)];
        }
        self.tiles[number] = Tile { pieces, stale: false, ..record };
        Ok(())
    }

    /// Turns a tile's contacts into bonds.
    fn bond(&mut self, number: usize, bonds: &mut Vec<(u16, u32, u16)>) -> Result<()> {
        bonds.clear();
        for &(piece, cell) in &self.tiles[number].contacts {
            let (other, other_piece) = self.tile_piece(cell);
            let bond = (piece, other as u32, other_piece);
            if bonds.last() != Some(&bond) {
                bonds.try_push(bond)?;
            }
        }
        sort(bonds);
        bonds.dedup();
        let tile = &mut self.tiles[number];
        self.joined &= tile.bonds == *bonds;
        tile.unbonded = false;
        tile.bonds.clear();
        tile.bonds.try_extend(bonds.iter().copied())
    }

    /// Makes each piece a region of its own.
    fn begin_joining(&mut self) -> Result<()> {
        let forest = &mut self.region_of_piece;
        forest.clear();
        self.joining = Some(Joining::Tile(0));
        for tile in &mut self.tiles {
            tile.first_piece = forest.len() as u32;
            forest.try_extend(tile.first_piece..tile.first_piece + u32::from(tile.pieces))?;
        }
        Ok(())
    }

    /// Joins what the bonds of a few tiles do, from this one on, and after the last ends joining. Returns its work.
    fn join(&mut self, map: &UnitMap, first: usize) -> u64 {
        let mut bonds = 0;
        for tile in self.tiles[first..].iter().take(TILES_PER_JOIN) {
            for &(piece, other, other_piece) in &tile.bonds {
                let other_piece = self.tiles[other as usize].first_piece + u32::from(other_piece);
                unite(&mut self.region_of_piece, tile.first_piece + u32::from(piece), other_piece);
            }
            bonds += tile.bonds.len() as u64;
        }
        self.joining = Some(Joining::Tile(first + TILES_PER_JOIN));
        if first + TILES_PER_JOIN >= self.tiles.len() {
            self.end_joining(map);
        }
        WORK_PER_RUN * bonds
    }

    /// Gives some pieces the numbers of their regions, from this one on. Returns its work.
    fn number_regions(&mut self, first: usize) -> u64 {
        let end = self.region_of_piece.len().min(first + PIECES_PER_PART);
        self.count = flatten_rest(&mut self.region_of_piece[..end], first, self.count);
        self.joining = (end < self.region_of_piece.len()).then_some(Joining::Piece(end));
        4 * (end - first) as u64
    }

    /// Joins what portals and seams do.
    fn end_joining(&mut self, map: &UnitMap) {
        let (geometry, mut forest) = (map.geometry.coarse(), std::mem::take(&mut self.region_of_piece));
        let mut connect = |a: Point, b: Point| {
            if map.fits.get(map.padded.index(a)) && map.fits.get(map.padded.index(b)) {
                unite(&mut forest, self.piece(a - self.origin), self.piece(b - self.origin));
            }
        };
        map.grid.links.portals.iter().for_each(|(from, to, _)| connect(from, to));
        for join in &self.joins {
            for axis in (0..3).filter(|&axis| geometry.wrap[axis] && join.delta[axis] != 0) {
                let (cells, reach) = (geometry.cells, join.delta[axis]);
                let seam = match reach > 0 {
                    true => cells.split(axis, cells.max[axis] - reach + 1)[1],
                    false => cells.split(axis, cells.min[axis] - reach)[0],
                };
                for a in seam.overlap(cells).into_iter().flat_map(Bounds::cells) {
                    let (local, b) = (a - self.origin, a + join.delta);
                    let through = || !map.move_set.is_standard() || edges_leave_a_way(map, a, b);
                    let takes_it = join.from[(local.y & 1) as usize] >> (local.x & 1) & 1 == 1;
                    if let Some(placed) = geometry.place(b).filter(|_| takes_it && through()) {
                        connect(a, placed);
                    }
                }
            }
        }
        (self.region_of_piece, self.count, self.joining) = (forest, 0, Some(Joining::Piece(0)));
    }
}

/// Whether the edges alone leave the unit some way between two touching positions, in either direction.
fn edges_leave_a_way(map: &UnitMap, a: Point, b: Point) -> bool {
    let mut can_move = |from, to, _| !map.body.meets_edge(&map.grid.links, &map.geometry, from, to);
    let mut can_go = |from, to| match map.geometry.lattice {
        Lattice::Square => Corners::Tunnel.allows(from, to, &mut can_move),
        _ => can_move(from, to, false),
    };
    can_go(a, b) || can_go(b, a)
}
