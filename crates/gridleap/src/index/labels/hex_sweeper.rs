//! Sweeps on hexes, for the index.
//!
//! Three directions at 120 degrees are the rays, and each of the three between them is a spine whose
//! rays lie to either side. A shortest path keeps to one sweep until it rounds a *corner*.

use crate::geometry::{HEX_DIRECTIONS, Lattice};
use crate::grid::{Bits, PaddedIndex};
use crate::memory::filled;
use crate::profile::UnitMap;
use crate::{Point, Result};

#[derive(Clone, Copy, Debug, Default)]
struct Hex {
    /// By ray, the steps to the next wall or corner, doubled, plus one for a corner.
    runs: [u16; 3],
    open: bool,
    corner: bool,
}

#[derive(Debug)]
pub(super) struct HexSweeper {
    padded: PaddedIndex,
    lattice: Lattice,
    /// By index.
    hexes: Vec<Hex>,
}

/// Ray `i`; spine `i` is its opposite.
fn ray(i: usize) -> Point {
    HEX_DIRECTIONS[i % 3]
}

impl HexSweeper {
    /// The longest side whose runs can be counted.
    pub const LONGEST_SIDE: i32 = 1 << 13;
    pub const BYTES_PER_CELL: usize = size_of::<Hex>();

    /// The sweeper, and the map's corners.
    pub fn new(map: &UnitMap) -> Result<(Self, Bits)> {
        let (padded, lattice) = (*map.padded, map.geometry.lattice);
        let (mut hexes, mut corners) = (filled(Hex::default(), padded.len)?, Bits::new(padded.len)?);
        let index = |centre: Point| padded.index(lattice.cell(centre));
        let open = |centre: Point| map.fits.get(index(centre));
        let centres = || map.geometry.cells.cells().map(|cell| lattice.centre(cell)).filter(|&centre| open(centre));
        for at in centres() {
            // A wall beside the way that was come keeps a path from having taken that spine sooner.
            let forced = |i: usize, side: usize| !open(at + ray(side)) && open(at + ray(i) + ray(side));
            let corner = (0..3).any(|i| open(at - ray(i)) && (forced(i, i + 1) || forced(i, i + 2)));
            hexes[index(at)] = Hex { runs: [0; 3], open: true, corner };
            corners.flip_if(index(at), corner);
            map.cancel.after(30)?;
        }
        for (last, i) in centres().flat_map(|at| [0, 1, 2].map(|i| (at, i))) {
            let Hex { open, corner, .. } = hexes[index(last + ray(i))];
            let (mut at, mut run, mut goes_on) = (last, 2 + u16::from(corner), corner || !open);
            while goes_on && hexes[index(at)].open {
                hexes[index(at)].runs[i] = run;
                (goes_on, at, run) = (!hexes[index(at)].corner, at - ray(i), run + 2);
            }
            map.cancel.after(10)?;
        }
        Ok((Self { padded, lattice, hexes }, corners))
    }

    #[inline(always)]
    fn hex(&self, centre: Point) -> Hex {
        self.hexes[self.padded.index(self.lattice.cell(centre))]
    }

    /// The spine and ray of the sweep between two cells, with the steps along each.
    fn split(&self, from: Point, to: Point) -> [(usize, i32); 2] {
        let delta = self.lattice.span(from, to);
        let mut rays = [(0, (delta.x + delta.y) / 2), (1, delta.y), (2, 0)];
        for (a, b) in [(0, 1), (1, 2), (0, 1)] {
            if rays[a].1 > rays[b].1 {
                rays.swap(a, b);
            }
        }
        // One step along each of the three rays goes nowhere, and one along two is a step of a spine.
        let [(spine, least), (_, middle), (ray, most)] = rays;
        [(spine, middle - least), (ray, most - middle)]
    }

    /// Where the sweep from one cell to another leaves its spine.
    pub fn turn(&self, from: Point, to: Point) -> Point {
        let [(spine, steps), _] = self.split(from, to);
        self.lattice.cell(self.lattice.centre(from) - ray(spine) * steps)
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.hexes[..])
    }

    /// Visits each corner that a sweep from an open cell meets, with the steps to it and the
    /// [heading](Self::heading) of the last. Returns the steps of the longest spine.
    pub fn look(&self, cell: Point, mut visit: impl FnMut(Point, u32, u8)) -> u32 {
        let mut longest = 0;
        let origin = self.lattice.centre(cell);
        let mut hit = |centre: Point, steps: u32, heading: usize| {
            visit(self.lattice.cell(centre), steps, heading as u8);
        };
        for spine in 0..3 {
            let (mut at, mut hex) = (origin, self.hex(origin));
            for steps in 0.. {
                // Each of the first cell's rays belongs to two sweeps; one of them leaves it out.
                for i in spine + 1..spine + if steps == 0 { 2 } else { 3 } {
                    let run = u32::from(hex.runs[i % 3]);
                    if run % 2 == 1 {
                        hit(at + ray(i) * (run / 2) as i32, steps + run / 2, i % 3);
                    }
                }
                at = at - ray(spine);
                hex = self.hex(at);
                if hex.corner {
                    hit(at, steps + 1, 3 + spine);
                }
                if hex.corner || !hex.open {
                    longest = longest.max(steps + 1);
                    break;
                }
            }
        }
        longest
    }

    pub fn covers(&self, from: Point, cell: Point) -> bool {
        let ([(spine, steps), (i, run)], origin) = (self.split(from, cell), self.lattice.centre(from));
        let on_spine = |steps: i32| self.hex(origin - ray(spine) * steps);
        (1..=steps).all(|steps| on_spine(steps).open) && 2 * run < on_spine(steps).runs[i].into()
    }

    pub fn steps(&self, from: Point, to: Point) -> (u32, u32) {
        let [(_, steps), (_, run)] = self.split(from, to);
        (steps as u32, run as u32)
    }

    /// The direction of the first step of the sweep between two cells: the rays are 0 to 2, and their opposites 3 to 5.
    pub fn heading(&self, from: Point, to: Point) -> u8 {
        let [(spine, steps), (ray, _)] = self.split(from, to);
        (if steps > 0 { 3 + spine } else { ray }) as u8
    }

    /// A step with a heading, as a difference of centres.
    pub fn step(heading: u8) -> Point {
        ray(heading.into()) * if heading < 3 { 1 } else { -1 }
    }
}
