//! The fewest turns for 4-way moves on plain ground, where the cheapest paths can cover much of the map.
//!
//! Any engine may find how many steps a path takes. Breadth-first waves then tell which steps such a path can
//! make, and rays follow those back from the goal as in [`rays`](super::rays). Both work on 8 x 8 cells at once.

use super::rays::CostsFromStart;
use crate::engines::{Stores, Task, Tracer};
use crate::geometry::Lattice;
use crate::grid::low_bits;
use crate::memory::{TryGrow, bytes_of, zeroed};
use crate::movement::Cost;
use crate::profile::UnitMap;
use crate::scene::UnitScene;
use crate::search::Goals;
use crate::step::{StepRules, inconsistent};
use crate::{Point, Result};
use std::mem::take;

/// Each is followed by its opposite.
const MOVES: [Point; 4] = [Point::new(1, 0, 0), Point::new(-1, 0, 0), Point::new(0, 1, 0), Point::new(0, -1, 0)];
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << 7;
/// The cells whose x and y add up to an odd number.
const ODD_CELLS: u64 = 0x55AA_55AA_55AA_55AA;
/// About the nanoseconds that a wave or a ray spends on one tile.
const WORK_PER_TILE: u64 = 20;

/// 8 x 8 cells. Each set has a byte for each row.
#[derive(Clone, Copy, Debug, Default)]
struct Tile {
    /// Its place among the tiles, of which a ring lies around the map.
    column: i32,
    row: i32,
    /// The tile that each move leads to, or zeros until that is needed.
    beside: [u32; 4],
    /// The least steps from it to the goal.
    to_goal: u32,
    /// The open cells that no wave has come to.
    unseen: u64,
    open: u64,
    /// Bit 1 of each cell's steps from the start. With its parity, that tells which neighbours are closer.
    phase: u64,
    /// The cells that the rays of earlier turns have met.
    met: u64,
    /// The cells that the current wave or turn adds.
    fresh: u64,
}

/// Some cells of a tile.
type Cells = (u32, u64);

#[derive(Debug, Default)]
pub(super) struct WaveMemory {
    /// For each place, the number of its tile, or 0.
    directory: Vec<u32>,
    columns: usize,
    /// The first stands for none.
    tiles: Vec<Tile>,
    /// The tiles that have fresh cells.
    touched: Vec<u32>,
    /// The latest wave, or else the cells that each turn added.
    fronts: Vec<Cells>,
    /// Where each turn's cells begin.
    turns: Vec<usize>,
}

impl WaveMemory {
    pub fn memory(&self) -> usize {
        let Self { directory, tiles, touched, fronts, turns, .. } = self;
        bytes_of(directory) + bytes_of(tiles) + bytes_of(touched) + bytes_of(fronts) + bytes_of(turns)
    }

    fn clear(&mut self, size: Point) -> Result<()> {
        for tile in self.tiles.drain(..).skip(1) {
            self.directory[tile.row as usize * self.columns + tile.column as usize] = 0;
        }
        let [columns, rows] = [size.x, size.y].map(|side| (side as usize).div_ceil(8) + 2);
        if self.directory.len() < columns * rows {
            self.directory = zeroed(columns * rows)?;
        }
        self.columns = columns;
        self.touched.clear();
        self.fronts.clear();
        self.turns.clear();
        self.tiles.try_push(Tile::default())
    }
}

/// Whether waves can find the fewest turns, so that the search need not go through ties.
pub(crate) fn waves_serve(unit: &UnitScene, task: &Task, goals: &Goals) -> bool {
    let (geometry, move_set) = (unit.geometry, unit.move_set);
    (geometry.lattice, geometry.dimensions, move_set.lists[0].len()) == (Lattice::Square, 2, MOVES.len())
        && !(geometry.wraps() || move_set.has_step_size() || task.meter.is_running() || task.max_steps.is_some())
        && goals.only().is_some()
        && goals.are_plain()
        && task.start.is_some_and(|start| CostsFromStart::direct(unit, start).is_some())
}

/// Gives the tracer the path with the fewest turns between two cells, the least cost between which is known.
#[inline(never)]
pub(crate) fn trace_by_waves(
    rules: &mut StepRules,
    stores: &mut Stores,
    ([start, goal], cost): ([Point; 2], Cost),
    facing: Option<Point>,
    tracer: &mut Tracer,
) -> Result<()> {
    let (unit, memory) = (rules.unit, &mut stores.states.waves);
    let (map, first) = (unit.map.ok_or_else(inconsistent)?, unit.geometry.cells.min);
    let (step, origin) = (unit.move_set.lists[0][0].fixed_cost, first - Point::new(8, 8, 0));
    let steps = ((cost + step / 2) / step) as u32;
    memory.clear(unit.geometry.cells.size())?;
    let is_direct = steps == start.x.abs_diff(goal.x) + start.y.abs_diff(goal.y);
    let mut waves = Waves { map, memory, origin, start: start - origin, goal: goal - origin, is_direct };
    if !is_direct {
        waves.spread(steps)?;
    }
    waves.cast_rays()?;
    waves.follow_rays(facing, &mut tracer.chain)?;
    tracer.builder.begin(unit, start)?;
    tracer.add_steps(rules)
}

/// Its cells are counted from the first tile of the ring.
struct Waves<'a> {
    map: &'a UnitMap<'a>,
    memory: &'a mut WaveMemory,
    origin: Point,
    start: Point,
    goal: Point,
    /// Whether the path is as short as on open ground. It then passes only cells that are as close to the start as
    /// they are there, so no waves are needed.
    is_direct: bool,
}

/// Where a move takes some cells: within their tile, and in the one beside it.
#[inline(always)]
fn moved(cells: u64, way: usize) -> [u64; 2] {
    match way {
        0 => [cells << 1 & !FIRST_COLUMN, cells >> 7 & FIRST_COLUMN],
        1 => [cells >> 1 & !LAST_COLUMN, cells << 7 & LAST_COLUMN],
        2 => [cells << 8, cells >> 56],
        _ => [cells >> 8, cells << 56],
    }
}

impl Waves<'_> {
    /// The number of the tile at a place, which is read from the map if need be.
    #[inline]
    fn tile(&mut self, column: i32, row: i32) -> Result<u32> {
        let place = row as usize * self.memory.columns + column as usize;
        if self.memory.directory[place] == 0 {
            self.memory.tiles.try_push(self.read(column, row))?;
            self.memory.directory[place] = self.memory.tiles.len() as u32 - 1;
        }
        Ok(self.memory.directory[place])
    }

    fn read(&self, column: i32, row: i32) -> Tile {
        let (first, cells) = (Point::new(8 * column, 8 * row, 0), self.map.geometry.cells);
        let apart = |goal: i32, first: i32| goal.abs_diff(goal.clamp(first, first + 7));
        let to_goal = apart(self.goal.x, first.x) + apart(self.goal.y, first.y);
        let mut tile = Tile { column, row, to_goal, ..Tile::default() };
        if cells.contains(first + self.origin) {
            let size = (cells.max - first - self.origin).map(|left| left.min(7) + 1);
            let (index, stride) = (self.map.padded.index(first + self.origin), self.map.padded.row);
            let bits = |y: usize| (self.map.fits.peek(index + y * stride) & low_bits(size.x as u32)) << (8 * y);
            tile.open = (0..size.y as usize).map(bits).sum();
        }
        if self.is_direct {
            // Bit 1 of a sum, from the two lowest bits of its parts.
            let along = |apart: i32, line: u64, gap: i32, bit: u32| -> u64 {
                (0..8).map(|at| u64::from((apart + at).unsigned_abs() >> bit & 1) * (line << (gap * at))).sum()
            };
            let x = |bit| along(first.x - self.start.x, FIRST_COLUMN, 1, bit);
            let y = |bit| along(first.y - self.start.y, 0xFF, 8, bit);
            tile.phase = x(1) ^ y(1) ^ x(0) & y(0);
        } else {
            tile.unseen = tile.open;
        }
        tile
    }

    fn cell(&mut self, Point { x, y, .. }: Point) -> Result<Cells> {
        Ok((self.tile(x >> 3, y >> 3)?, 1 << (8 * (y & 7) + (x & 7))))
    }

    /// The tiles around one that has an open cell.
    #[inline(always)]
    fn beside(&mut self, number: u32) -> Result<[u32; 4]> {
        let Tile { column, row, mut beside, .. } = self.memory.tiles[number as usize];
        if beside[0] == 0 {
            for (other, way) in beside.iter_mut().zip(MOVES) {
                *other = self.tile(column + way.x, row + way.y)?;
            }
            self.memory.tiles[number as usize].beside = beside;
        }
        Ok(beside)
    }

    /// Finds the phase of every cell that a path of so many steps may pass.
    fn spread(&mut self, steps: u32) -> Result<()> {
        let start = self.cell(self.start)?;
        self.memory.tiles[start.0 as usize].unseen &= !start.1;
        self.memory.fronts.try_push(start)?;
        for wave in 1..=steps {
            let (width, mut count) = (self.memory.fronts.len(), 0);
            self.memory.touched.try_resize(self.memory.touched.len().max(5 * width), 0)?;
            for index in 0..width {
                let (number, cells) = self.memory.fronts[index];
                let (beside, mut inside) = (self.beside(number)?, 0);
                let WaveMemory { tiles, touched, .. } = self.memory;
                // Whether a tile gains cells follows no pattern that a branch could foresee.
                let mut add = |number: u32, cells: u64| {
                    let tile = &mut tiles[number as usize];
                    let gained = cells & tile.unseen;
                    touched[count] = number;
                    count += usize::from((tile.fresh == 0) & (gained != 0));
                    tile.fresh |= gained;
                };
                for (way, other) in beside.into_iter().enumerate() {
                    let [here, there] = moved(cells, way);
                    inside |= here;
                    add(other, there);
                }
                add(number, inside);
            }
            let WaveMemory { tiles, touched, fronts, .. } = self.memory;
            fronts.try_resize(count, (0, 0))?;
            let mut kept = 0;
            for &number in &touched[..count] {
                let tile = &mut tiles[number as usize];
                fronts[kept] = (number, tile.fresh);
                kept += usize::from(tile.to_goal <= steps - wave);
                tile.unseen ^= tile.fresh;
                tile.phase |= take(&mut tile.fresh) * u64::from(wave >> 1 & 1);
            }
            fronts.truncate(kept);
            self.map.cancel.after(WORK_PER_TILE * width as u64)?;
        }
        self.memory.touched.clear();
        self.memory.fronts.clear();
        Ok(())
    }

    /// The cells of a tile from which a move leads a step closer to the start. It holds for those on a cheapest path.
    #[inline(always)]
    fn closer(&mut self, number: u32, way: usize) -> Result<u64> {
        let other = self.beside(number)?[way];
        let (tile, other) = (&self.memory.tiles[number as usize], &self.memory.tiles[other as usize]);
        let ahead = |here: u64, there: u64| moved(here, way ^ 1)[0] | moved(there, way ^ 1)[1];
        let odd = if (self.start.x + self.start.y) % 2 == 0 { ODD_CELLS } else { !ODD_CELLS };
        let is_seen = ahead(tile.open ^ tile.unseen, other.open ^ other.unseen);
        Ok(is_seen & (tile.phase ^ ahead(tile.phase, other.phase) ^ odd))
    }

    /// Meets the cells from which the goal is no turn away, then one turn, and so on until a ray comes to the start.
    fn cast_rays(&mut self) -> Result<()> {
        let (start, goal) = (self.cell(self.start)?, self.cell(self.goal)?);
        self.memory.touched.try_push(goal.0)?;
        self.memory.tiles[goal.0 as usize].fresh = goal.1;
        let has_arrived = |memory: &WaveMemory| memory.tiles[start.0 as usize].fresh & start.1 != 0;
        while !has_arrived(self.memory) {
            let WaveMemory { tiles, touched, fronts, turns, .. } = self.memory;
            let sources = fronts.len()..fronts.len() + touched.len();
            if sources.is_empty() {
                return Err(inconsistent());
            }
            turns.try_push(sources.start)?;
            for number in touched.drain(..) {
                let tile = &mut tiles[number as usize];
                tile.met |= tile.fresh;
                fronts.try_push((number, take(&mut tile.fresh)))?;
            }
            // On open ground the last source is the far corner, from which a ray leads to the start.
            for source in sources.rev() {
                let cells = self.memory.fronts[source];
                self.cast::<0>(cells)
                    .and(self.cast::<1>(cells))
                    .and(self.cast::<2>(cells))
                    .and(self.cast::<3>(cells))?;
                if has_arrived(self.memory) {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Follows one move from some cells, up to those that cast rays of their own.
    fn cast<const WAY: usize>(&mut self, (mut number, mut cells): Cells) -> Result<()> {
        while cells != 0 {
            let (closer, mut beyond) = (self.closer(number, WAY)?, 0);
            let WaveMemory { tiles, touched, .. } = self.memory;
            let tile = &mut tiles[number as usize];
            let mut gained = cells & !tile.met;
            while cells != 0 {
                let [here, there] = moved(cells & closer, WAY);
                (cells, beyond) = (here & !tile.met, beyond | there);
                gained |= cells;
            }
            touched.try_extend((tile.fresh == 0 && gained != 0).then_some(number))?;
            tile.fresh |= gained;
            number = tile.beside[WAY];
            cells = beyond & !tiles[number as usize].met;
            self.map.cancel.after(WORK_PER_TILE)?;
        }
        Ok(())
    }

    /// Fills a chain with the cells from the start to the goal. Each line leads to a cell that an earlier turn met.
    fn follow_rays(&mut self, mut facing: Option<Point>, chain: &mut Vec<Point>) -> Result<()> {
        chain.clear();
        chain.try_push(self.start + self.origin)?;
        while let Some(first) = self.memory.turns.pop() {
            let preferred = MOVES.iter().position(|&way| Some(way) == facing).unwrap_or(0);
            let mut tries = (0..MOVES.len()).map(|other| other ^ preferred);
            while !self.add_line(tries.next().ok_or_else(inconsistent)?, chain)? {}
            facing = None;
            let WaveMemory { tiles, fronts, .. } = self.memory;
            fronts.drain(first..).for_each(|(number, cells)| tiles[number as usize].met ^= cells);
        }
        Ok(())
    }

    /// Repeats a move from the end of a chain if that leads to a cell that is met, and tells whether it does.
    fn add_line(&mut self, way: usize, chain: &mut Vec<Point>) -> Result<bool> {
        let (length, mut at) = (chain.len(), chain[chain.len() - 1] - self.origin);
        loop {
            at = at + MOVES[way];
            let (number, bit) = self.cell(at)?;
            let Tile { open, unseen, met, .. } = self.memory.tiles[number as usize];
            if (open ^ unseen) & bit == 0 || self.closer(number, way ^ 1)? & bit == 0 {
                chain.truncate(length);
                return Ok(false);
            }
            chain.try_push(at + self.origin)?;
            if met & bit != 0 {
                return Ok(true);
            }
        }
    }
}
