//! What the labels need to know of sweeps, whatever the shape of the cells.

use super::corners::{on_squares, weights};
use super::hex_sweeper::HexSweeper;
use crate::engines::jump;
use crate::engines::jump::{DIRECTIONS, JumpRule, JumpTables, Sweeper, direction_of};
use crate::geometry::Lattice;
use crate::grid::{Bits, PackedIds, PaddedIndex};
use crate::index::build::{Allowance, Unfinished};
use crate::profile::{Table, UnitMap};
use crate::scene::UnitScene;
use crate::{Corners, Point, Result};

#[expect(clippy::large_enum_variant, reason = "there is one for each map")]
enum Sweeps {
    /// With whether they stop at every corner, and not only where the sweep may have to turn.
    Squares(JumpTables, bool),
    Hexes(HexSweeper),
}

/// An open cell that has been looked from.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::index) struct Viewpoint {
    pub cell: Point,
    /// No sweep from it has more steps along its spine.
    longest_spine: u32,
}

/// Distances are counted in weights. A *heading* is the number of a direction.
pub(super) struct CornerScanner {
    pub padded: PaddedIndex,
    pub packed: PackedIds,
    /// Whole numbers in the ratio of the costs of a step along a spine and along a ray.
    pub weights: [u32; 2],
    /// The least that a search counts for one of those.
    pub cost_per_weight: f64,
    lattice: Lattice,
    open: Bits,
    sweeps: Sweeps,
}

impl CornerScanner {
    /// The scanner for a map of walls, and its corners. Its sweeps stop at all of those.
    pub fn new(unit: &UnitScene, map: &UnitMap, allowance: &mut Allowance) -> Result<(Self, Bits), Unfinished> {
        let (padded, lattice, moves) = (*map.padded, map.geometry.lattice, &map.move_set.lists[0]);
        let (packed, is_hexes) = (PackedIds::new(&padded), matches!(lattice, Lattice::Hex(_)));
        let (bytes, work) = if is_hexes { (HexSweeper::BYTES_PER_CELL, 60) } else { (4, 8) };
        Unfinished::unless(
            allowance.memory / (bytes + 1) > padded.len && packed.node(map.geometry.cells.max) < 1 << 31,
        )?;
        allowance.work = allowance.work.checked_sub(work * padded.len as u64).ok_or(Unfinished::GaveUp)?;
        let (sweeps, marks, weights, spine) = if is_hexes {
            Unfinished::unless(padded.size.reach() <= HexSweeper::LONGEST_SIDE)?;
            let (sweeper, marks) = HexSweeper::new(map)?;
            (Sweeps::Hexes(sweeper), marks, [1; 2], 0)
        } else {
            let rule = jump::rule_for(unit).ok().filter(|_| JumpTables::suit(&padded)).ok_or(Unfinished::GaveUp)?;
            let (weights, marks) = (weights(map, rule).ok_or(Unfinished::GaveUp)?, on_squares(map, rule)?);
            (Sweeps::Squares(JumpTables::new(rule, map, Some(&marks))?, true), marks, weights, rule.sweeps()[0].spine)
        };
        let rate = |step: usize, weight: u32| moves[step].fixed_cost as f64 / f64::from(weight);
        let cost_per_weight = rate(spine, weights[0]).min(rate(0, weights[1]));
        let scanner = Self { padded, packed, weights, cost_per_weight, lattice, open: map.fits.try_clone()?, sweeps };
        // The ranks of the corners take two bits a cell.
        allowance.memory =
            allowance.memory.checked_sub(scanner.memory() + padded.len / 2 + 64).ok_or(Unfinished::GaveUp)?;
        Ok((scanner, marks))
    }

    /// Lets sweeps pass the corners at which they need not turn, which on open ground are most.
    pub fn thin_out(&mut self, map: &UnitMap) -> Result<()> {
        if let Some(rule) = self.rule() {
            self.sweeps = Sweeps::Squares(JumpTables::new(rule, map, None)?, false);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn is_open(&self, cell: Point) -> bool {
        self.open.get(self.padded.index(cell))
    }

    /// The rule of its squares, unless it has hexes.
    #[inline(always)]
    pub fn rule(&self) -> Option<JumpRule> {
        if let Sweeps::Squares(tables, _) = &self.sweeps { Some(tables.rule) } else { None }
    }

    /// Visits each corner that a sweep from an open cell stops at, with its distance and the heading of arrival.
    #[inline(always)]
    pub fn look(&self, cell: Point, mut visit: impl FnMut(Point, u32, u8)) -> Viewpoint {
        let longest_spine = match &self.sweeps {
            Sweeps::Hexes(sweeper) => sweeper.look(cell, visit),
            Sweeps::Squares(tables, stops_at_all) => {
                let [spine, ray] = self.weights;
                Sweeper::new(&self.padded, &self.open, tables, *stops_at_all).look(
                    self.packed.node(cell),
                    #[inline(always)]
                    |hit| visit(self.packed.flat_cell(hit.node), hit.steps * spine + hit.run * ray, hit.arrival),
                )
            }
        };
        Viewpoint { cell, longest_spine }
    }

    /// The steps along the spine and along a ray of the sweep between two cells.
    #[inline(always)]
    fn steps(&self, from: Point, to: Point) -> (u32, u32) {
        match &self.sweeps {
            Sweeps::Squares(tables, _) => tables.rule.steps(to - from),
            Sweeps::Hexes(sweeper) => sweeper.steps(from, to),
        }
    }

    /// The distance between two cells if nothing is in the way.
    #[inline(always)]
    pub fn at_least(&self, from: Point, to: Point) -> u32 {
        let (steps, run) = self.steps(from, to);
        steps * self.weights[0] + run * self.weights[1]
    }

    /// Whether a sweep from an open cell reaches another cell. It may say no if there is a corner on the way.
    pub fn covers(&self, from: Point, to: Point) -> bool {
        match &self.sweeps {
            Sweeps::Squares(tables, stops_at_all) => {
                Sweeper::new(&self.padded, &self.open, tables, *stops_at_all).covers(self.packed.node(from), to)
            }
            Sweeps::Hexes(sweeper) => sweeper.covers(from, to),
        }
    }

    /// A `known` distance, unless a single sweep to a cell and a distance `besides` come to less.
    #[inline(always)]
    pub fn or_direct(&self, from: Viewpoint, to: Point, besides: u32, known: u32) -> u32 {
        if self.steps(from.cell, to).0 > from.longest_spine {
            return known;
        }
        let direct = self.at_least(from.cell, to) + besides;
        if direct < known && self.covers(from.cell, to) { direct } else { known }
    }

    /// Where the sweep from one cell to another leaves its spine.
    #[inline(always)]
    pub fn turn(&self, from: Point, to: Point) -> Point {
        match &self.sweeps {
            Sweeps::Squares(tables, _) => tables.rule.turn(from, to),
            Sweeps::Hexes(sweeper) => sweeper.turn(from, to),
        }
    }

    /// The heading of a line from one cell to another.
    #[inline(always)]
    pub fn heading(&self, from: Point, to: Point) -> u8 {
        match &self.sweeps {
            Sweeps::Squares(..) => direction_of((to - from).map(i32::signum)),
            Sweeps::Hexes(sweeper) => sweeper.heading(from, to),
        }
    }

    /// The headings as they follow each other round a cell, beginning at a wall.
    pub fn headings_around(&self, cell: Point) -> impl Iterator<Item = u8> + Clone + use<> {
        let circle: &[u8] = if self.rule().is_some() { &[4, 2, 5, 1, 7, 3, 6, 0] } else { &[0, 5, 1, 3, 2, 4] };
        let wall = circle.iter().position(|&heading| !self.is_open(self.beside(cell, self.step(heading)))).unwrap_or(0);
        circle[wall..].iter().chain(&circle[..wall]).copied()
    }

    fn step(&self, heading: u8) -> Point {
        if self.rule().is_some() { DIRECTIONS[usize::from(heading)].into() } else { HexSweeper::step(heading) }
    }

    fn beside(&self, cell: Point, step: Point) -> Point {
        self.lattice.after(cell, step)
    }

    /// Whether no shortest path arrives at a cell with one heading and leaves with another, because cheaper steps
    /// join the cells before and after. Steps that only cost the same do not count, since a route may take either.
    pub fn is_detour(&self, cell: Point, arrival: u8, leaving: u8) -> bool {
        let (before, after) = (self.step(arrival), self.step(leaving));
        let (both, [diagonal, straight]) = (before + after, self.weights);
        match self.rule() {
            _ if both == Point::ZERO => true,
            None => (0..6).any(|heading| self.step(heading) == both),
            Some(JumpRule::Four) => false,
            Some(JumpRule::Eight(corners)) => match (both.reach(), both.axes()) {
                (1, 1) => true,
                (1, _) => diagonal < 2 * straight && (corners != Corners::Avoid || self.is_open(cell - before + after)),
                (_, 1) => diagonal > straight && before != after && self.is_open(cell - before + both.map(i32::signum)),
                _ => false,
            },
        }
    }

    pub fn memory(&self) -> usize {
        self.open.memory()
            + match &self.sweeps {
                Sweeps::Squares(tables, _) => tables.memory(),
                Sweeps::Hexes(sweeper) => sweeper.memory(),
            }
    }
}
