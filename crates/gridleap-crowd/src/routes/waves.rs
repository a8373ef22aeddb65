//! Distances in ticks, by breadth-first waves that cross a tile of 64 cells at once.
//!
//! Where every move can be taken back, neighbours differ in distance by at most one. So the distance modulo 3
//! tells which of them are nearer, and two bits hold a cell.

use super::Slope;
use super::band::Band;
use crate::roads::{Board, Graph, Node, each};
use gridleap::Result;
use gridleap::memory::{TryGrow, bytes_of};

const WEST_COLUMN: u64 = 0x0101_0101_0101_0101;
const EAST_COLUMN: u64 = WEST_COLUMN << 7;

#[derive(Debug, Default)]
pub struct Waves {
    /// The low and high bit of each cell's phase: 0 if no wave has reached it, or else 1 + distance % 3.
    phases: Band<[u64; 2]>,
    /// The cells of the latest wave, by tile.
    front: Vec<(u32, u64)>,
    /// The distance of those.
    depth: u32,
    /// Roughly the nanoseconds spent so far.
    pub work: u64,
}

/// The cells that a wave is offered, before those of earlier waves are taken out. All tables share one.
#[derive(Debug, Default)]
pub struct Offers {
    cells: Vec<u64>,
    /// The tiles that have any, and room for one more.
    tiles: Vec<u32>,
}

impl Waves {
    pub fn new(board: &Board, target: Node) -> Result<Self> {
        let (mut waves, spot) = (Self::default(), board.spot(target));
        waves.phases.entry(spot / 64, board.tiles.len())?[0] = 1 << (spot % 64);
        waves.front.try_push(((spot / 64) as u32, 1 << (spot % 64)))?;
        Ok(waves)
    }

    #[inline(always)]
    pub fn phase(&self, board: &Board, node: Node) -> u32 {
        let spot = board.spot(node);
        let [low, high] = self.phases.get(spot / 64).map(|bits| (bits >> (spot % 64)) as u32 & 1);
        low | high << 1
    }

    /// The distance of a node, if the latest wave is the one that reached it.
    pub fn depth_at(&self, board: &Board, node: Node) -> Option<u32> {
        let spot = board.spot(node);
        let holds = |&(tile, cells): &(u32, u64)| tile as usize == spot / 64 && cells >> (spot % 64) & 1 == 1;
        self.front.iter().any(holds).then_some(self.depth)
    }

    /// How much further than one node a neighbour is. One that no wave has reached yet is further.
    #[inline(always)]
    pub fn rise(from_phase: u32, to_phase: u32) -> i32 {
        const RISES: [i8; 16] = [1, 1, 1, 1, 1, 0, 1, -1, 1, -1, 0, 1, 1, 1, -1, 0];
        RISES[(from_phase * 4 + to_phase) as usize & 15].into()
    }

    #[inline(always)]
    pub fn slope(&self, board: &Board, graph: &Graph, node: Node) -> Slope {
        let (own, mut down, mut level) = (self.phase(board, node), 0, 0);
        let nearer = (own + 1) % 3 + 1;
        for step in each(graph.moves(node)) {
            let phase = self.phase(board, graph.after(board, node, step));
            down |= u32::from(phase == nearer) << step;
            level |= u32::from(phase == own) << step;
        }
        Slope { best: down, down, level }
    }

    /// Sends out waves until one reaches a node, they run out, or they have done `max_work` in all.
    pub fn extend(
        &mut self,
        board: &Board,
        graph: &Graph,
        offers: &mut Offers,
        node: Node,
        max_work: u64,
    ) -> Result<()> {
        if offers.cells.len() < board.tiles.len() {
            offers.tiles.try_resize(board.tiles.len() + 1, 0)?;
            offers.cells.try_resize(board.tiles.len(), 0)?;
        }
        while !self.front.is_empty() && self.work < max_work && self.phase(board, node) == 0 {
            let count = match graph.has_diagonals {
                true => self.offer::<true>(board, graph, offers),
                false => self.offer::<false>(board, graph, offers),
            };
            self.accept(&offers.tiles[..count], &mut offers.cells).inspect_err(|_| offers.cells.fill(0))?;
            self.work += 10 * count as u64;
        }
        Ok(())
    }

    /// Offers every cell that is one move from the front, and counts their tiles.
    fn offer<const DIAGONALS: bool>(&self, board: &Board, graph: &Graph, offers: &mut Offers) -> usize {
        let (offered, tiles, mut count) = (&mut offers.cells[..], &mut offers.tiles[..], 0);
        let mut offer = |tile: u32, cells: u64| {
            // A branch here would be a guess.
            let old = offered[tile as usize];
            (offered[tile as usize], tiles[count]) = (old | cells, tile);
            count += usize::from((old == 0) & (cells != 0));
        };
        for &(tile, front) in &self.front {
            let (own, around) = (&graph.tiles[tile as usize], &board.tiles[tile as usize].around);
            let going = |step: usize| if DIAGONALS || step < 4 { front & own.steps[step] } else { 0 };
            // The cells in the tiles to the west, here and to the east, after the part of a step along x.
            let sideways = |west: u64, straight: u64, east: u64| {
                let here = (west & !WEST_COLUMN) >> 1 | straight | (east & !EAST_COLUMN) << 1;
                [(west & WEST_COLUMN) << 7, here, (east & EAST_COLUMN) >> 7]
            };
            let north = sideways(going(6), going(3), going(7));
            let level = sideways(going(2), 0, going(0));
            let south = sideways(going(5), going(1), going(4));
            for (column, tile) in [around[2], tile, around[0]].into_iter().enumerate() {
                offer(tile, north[column] >> 8 | level[column] | south[column] << 8);
            }
            offer(around[3], north[1] << 56);
            offer(around[1], south[1] >> 56);
            let corners = [south[2] >> 56, south[0] >> 56, north[0] << 56, north[2] << 56];
            if DIAGONALS && corners.iter().fold(0, |all, cells| all | cells) != 0 {
                corners.into_iter().zip(&around[4..]).for_each(|(cells, &tile)| offer(tile, cells));
            }
            let mut linked = front & own.linked;
            while linked != 0 {
                let node = board.node_in_tile(tile as usize, linked.trailing_zeros());
                for spot in each(graph.moves(node)).map(|step| board.spot(graph.after(board, node, step))) {
                    offer((spot / 64) as u32, 1 << (spot % 64));
                }
                linked &= linked - 1;
            }
        }
        count
    }

    /// Makes the offered cells that are new the next wave.
    fn accept(&mut self, tiles: &[u32], offered: &mut [u64]) -> Result<()> {
        self.depth += 1;
        let [low, high] = [[!0, 0], [0, !0], [!0, !0]][self.depth as usize % 3];
        self.front.try_resize(tiles.len(), (0, 0))?;
        let (front, mut count) = (&mut self.front[..], 0);
        for &tile in tiles {
            let phases = self.phases.entry(tile as usize, offered.len())?;
            let new = std::mem::take(&mut offered[tile as usize]) & !(phases[0] | phases[1]);
            *phases = [phases[0] | new & low, phases[1] | new & high];
            front[count] = (tile, new);
            count += usize::from(new != 0);
        }
        self.front.truncate(count);
        Ok(())
    }

    pub fn memory(&self) -> usize {
        self.phases.memory() + bytes_of(&self.front)
    }
}
