//! One profile's steps.

use super::body::Body;
use super::{Board, Node};
use crate::limits::MAX_PORTALS_PER_CELL;
use gridleap::memory::{TryGrow, bytes_of, collected, filled, zeroed};
use gridleap::{Bounds, Checkpoint, Error, ErrorKind, Exits, Map, Point, Profile, Result, Survey};

/// A set of one node's moves. Bits 0 to 7 are the survey's directions, and the rest are its portals in order.
pub type Moves = u32;

/// The moves of a set, lowest first.
#[inline(always)]
pub fn each(mut moves: Moves) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (moves != 0).then(|| moves.trailing_zeros() as usize);
        moves &= moves.wrapping_sub(1);
        lowest
    })
}

/// The two diagonals that cross one: the direction of the cell where each begins, and its own.
#[inline(always)]
pub fn crossings(diagonal: usize) -> [(usize, usize); 2] {
    [(diagonal - 4, 4 + (diagonal + 1) % 4), ((diagonal + 1) % 4, 4 + (diagonal + 3) % 4)]
}

/// A node's flags, above its eight steps.
const FITS: u16 = 1 << 8;
const ENTRANCE: u16 = 1 << 9;
const EXIT: u16 = 1 << 10;

#[derive(Clone, Copy, Debug)]
pub struct Portal {
    pub from: Node,
    pub to: Node,
    pub cost: f32,
}

/// A tile's steps, one bit for each cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct TileSteps {
    /// The cells with a move through a portal or across a seam, which `steps` leaves out.
    pub linked: u64,
    pub steps: [u64; 8],
}

#[derive(Debug)]
pub struct Graph {
    pub profile: Profile,
    pub body: Body,
    pub is_one_cell: bool,
    /// Whether two diagonal steps can cross.
    pub has_squares: bool,
    /// Whether any step has ever been diagonal.
    pub has_diagonals: bool,
    pub is_reversible: bool,
    nodes: Vec<u16>,
    pub tiles: Vec<TileSteps>,
    /// Empty until some position costs other than 1.
    costs: Vec<f32>,
    /// How many positions do so.
    uneven: usize,
    has_uneven_portals: bool,
    /// Sorted by entrance, and again by exit.
    portals: [Vec<Portal>; 2],
}

impl Graph {
    pub fn new(board: &mut Board, map: &Map, profile: &Profile) -> Result<Self> {
        let survey = Survey::new(profile.on(map), "a crowd")?;
        let body = Body::new(board, &survey);
        let mut graph = Self {
            profile: profile.clone(),
            is_one_cell: body.is_one_cell(),
            body,
            has_squares: survey.has_squares(),
            has_diagonals: false,
            is_reversible: true,
            nodes: zeroed(board.node_count())?,
            tiles: vec![],
            costs: vec![],
            uneven: 0,
            has_uneven_portals: false,
            portals: Default::default(),
        };
        graph.read(board, &survey, &[map.bounds()]).map(|()| graph)
    }

    pub fn catch_up(&mut self, board: &mut Board, map: &Map, since: Checkpoint) -> Result<()> {
        let profile = self.profile.clone();
        let survey = Survey::new(profile.on(map), "a crowd")?;
        self.read(board, &survey, &survey.changed_since(since)?)
    }

    fn read(&mut self, board: &mut Board, survey: &Survey, areas: &[Bounds]) -> Result<()> {
        self.is_reversible = survey.is_reversible();
        for &area in areas {
            survey.rows(area, &mut |first, row| self.read_row(board, first, row))?;
        }
        self.read_portals(board, survey)
    }

    fn read_row(&mut self, board: &mut Board, first: Point, row: &[Exits]) -> Result<()> {
        let start = board.node(first);
        for (node, &Exits { fits, steps, cost }) in (start..).zip(row) {
            let own = &mut self.nodes[node as usize];
            let old = std::mem::replace(own, *own & (ENTRANCE | EXIT) | u16::from(steps) | if fits { FITS } else { 0 });
            if fits || old & FITS != 0 {
                if board.spot(node) == 0 {
                    board.add_tile(Point { x: first.x + (node - start) as i32, ..first })?;
                }
                self.write_tile(board, node)?;
                self.write_cost(node, cost)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn write_tile(&mut self, board: &Board, node: Node) -> Result<()> {
        let (spot, own) = (board.spot(node), self.nodes[node as usize]);
        if self.tiles.len() <= spot / 64 {
            self.tiles.try_resize(board.tiles.len(), TileSteps::default())?;
        }
        let steps = if own & FITS != 0 { Moves::from(own as u8) } else { 0 };
        let crossing = each(if board.wraps { steps } else { 0 }).filter(|&step| board.crosses_seam(node, step));
        let crossing = crossing.fold(0, |all, step| all | 1 << step);
        let (tile, bit) = (&mut self.tiles[spot / 64], spot % 64);
        let write = |word: &mut u64, is_set: bool| *word = *word & !(1 << bit) | u64::from(is_set) << bit;
        self.has_diagonals |= steps > 0xf;
        write(&mut tile.linked, crossing != 0 || own & ENTRANCE != 0);
        for (step, word) in tile.steps.iter_mut().enumerate().take(if self.has_diagonals { 8 } else { 4 }) {
            write(word, (steps & !crossing) >> step & 1 == 1);
        }
        Ok(())
    }

    #[inline]
    fn write_cost(&mut self, node: Node, cost: f32) -> Result<()> {
        if self.costs.is_empty() && cost != 1.0 {
            self.costs = filled(1.0, self.nodes.len())?;
        }
        if let Some(own) = self.costs.get_mut(node as usize) {
            self.uneven = self.uneven + usize::from(cost != 1.0) - usize::from(std::mem::replace(own, cost) != 1.0);
        }
        Ok(())
    }

    fn read_portals(&mut self, board: &Board, survey: &Survey) -> Result<()> {
        let portal = |(from, to, cost)| Portal { from: board.node(from), to: board.node(to), cost: cost as f32 };
        let by_entrance = collected(survey.portals()?.into_iter().map(portal))?;
        if let Some(many) = by_entrance.chunk_by(|a, b| a.from == b.from).find(|own| own.len() > MAX_PORTALS_PER_CELL) {
            let (count, cell) = (many.len(), board.written(board.cell(many[0].from)));
            let message = format!("{count} portals leave {cell}, but a crowd's limit is {MAX_PORTALS_PER_CELL}");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let mut by_exit = collected(by_entrance.iter().copied())?;
        by_exit.sort_unstable_by_key(|portal| (portal.to, portal.from));
        self.has_uneven_portals = by_exit.iter().any(|portal| portal.cost != 1.0);
        self.mark_portals(board, false)?;
        self.portals = [by_entrance, by_exit];
        self.mark_portals(board, true)
    }

    fn mark_portals(&mut self, board: &Board, are_there: bool) -> Result<()> {
        (0..self.portals[0].len()).try_for_each(|number| {
            let Portal { from, to, .. } = self.portals[0][number];
            for (end, flag) in [(from, ENTRANCE), (to, EXIT)] {
                self.nodes[end as usize] = self.nodes[end as usize] & !flag | if are_there { flag } else { 0 };
            }
            self.write_tile(board, from)
        })
    }

    /// Whether every move costs the same.
    #[inline]
    pub fn is_even(&self) -> bool {
        self.uneven == 0 && !self.has_uneven_portals
    }

    #[inline(always)]
    pub fn fits(&self, node: Node) -> bool {
        self.nodes[node as usize] & FITS != 0
    }

    /// Whether any node under the unit at a position passes a test.
    #[inline(always)]
    pub fn any_under(&self, board: &Board, at: Node, mut test: impl FnMut(Node) -> bool) -> bool {
        if self.is_one_cell { test(at) } else { self.body.cover(board, at).any(test) }
    }

    /// One of those nodes, for a caller that cannot hold a borrow between them.
    #[inline(always)]
    pub fn nth_under(&self, board: &Board, at: Node, place: usize) -> Option<Node> {
        if self.is_one_cell { (place == 0).then_some(at) } else { self.body.nth(board, at, place) }
    }

    /// Whether the unit fits at a node and can step from there in a direction.
    #[inline(always)]
    pub fn has_step(&self, node: Node, direction: usize) -> bool {
        let wanted = FITS | 1 << direction;
        self.nodes[node as usize] & wanted == wanted
    }

    #[inline(always)]
    pub fn moves(&self, node: Node) -> Moves {
        let own = self.nodes[node as usize];
        let portals = if own & ENTRANCE == 0 { 0 } else { (1 << self.portals_at(node, false).len()) - 1 };
        Moves::from(own as u8) | portals << 8
    }

    /// Where a move leads.
    #[inline(always)]
    pub fn after(&self, board: &Board, node: Node, step: usize) -> Node {
        if step < 8 { board.beside(node, step) } else { self.portals_at(node, false)[step - 8].to }
    }

    /// A move that leads from one node to another.
    #[inline]
    pub fn move_between(&self, board: &Board, from: Node, to: Node) -> Option<usize> {
        each(self.moves(from)).find(|&step| self.after(board, from, step) == to)
    }

    /// What a step onto a node costs.
    #[inline(always)]
    pub fn cost(&self, node: Node) -> f32 {
        self.costs.get(node as usize).copied().unwrap_or(1.0)
    }

    /// What a move costs, given where it leads.
    #[inline(always)]
    pub fn move_cost(&self, from: Node, step: usize, to: Node) -> f32 {
        if step < 8 { self.cost(to) } else { self.portals_at(from, false)[step - 8].cost }
    }

    #[inline(always)]
    pub fn portals_into(&self, node: Node) -> &[Portal] {
        if self.nodes[node as usize] & EXIT == 0 { &[] } else { self.portals_at(node, true) }
    }

    #[inline(never)]
    fn portals_at(&self, node: Node, arriving: bool) -> &[Portal] {
        let (all, end) =
            (&self.portals[usize::from(arriving)], |own: &Portal| if arriving { own.to } else { own.from });
        let rest = &all[all.partition_point(|portal| end(portal) < node)..];
        &rest[..rest.iter().take_while(|portal| end(portal) == node).count()]
    }

    /// The direction of a move, if it is one that another diagonal could cross. A portal to a touching cell counts.
    #[inline(always)]
    pub fn diagonal(&self, board: &Board, from: Node, step: usize) -> Option<usize> {
        let direction = if step < 8 { step } else { board.direction(from, self.after(board, from, step))? };
        (direction >= 4 && self.has_squares).then_some(direction)
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.nodes) + bytes_of(&self.tiles) + bytes_of(&self.costs) + 2 * bytes_of(&self.portals[0])
    }
}
