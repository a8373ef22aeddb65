use super::{Bounds, HexLayout, Lattice, Point};
use crate::{Error, ErrorKind, Result};

/// From a centre to a box of centres: the least and greatest difference along each axis.
#[derive(Clone, Copy)]
pub(crate) struct Gap {
    pub low: [i64; 3],
    pub high: [i64; 3],
}

impl Gap {
    #[inline]
    pub fn between(from: Point, to: Bounds) -> Self {
        let towards = |corner: Point| [0, 1, 2].map(|axis| i64::from(corner[axis]) - i64::from(from[axis]));
        Self { low: towards(to.min), high: towards(to.max) }
    }

    /// How far away the box is along each axis.
    #[inline]
    pub fn lengths(&self) -> [i64; 3] {
        [0, 1, 2].map(|axis| self.low[axis].max(-self.high[axis]).max(0))
    }

    fn shifted(mut self, axis: usize, by: i64) -> Self {
        self.low[axis] += by;
        self.high[axis] += by;
        self
    }
}

/// Where positions may lie, and how far apart they are.
///
/// A position is a cell, unless a step size divides each cell into `subdivisions` along each axis.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Geometry {
    pub lattice: Lattice,
    pub dimensions: usize,
    pub cells: Bounds,
    pub subdivisions: i32,
    pub wrap: [bool; 3],
}

impl Geometry {
    #[inline]
    pub fn wraps(&self) -> bool {
        self.wrap != [false; 3]
    }

    #[inline]
    pub fn cell(&self, position: Point) -> Point {
        match self.subdivisions {
            1 => position,
            parts if parts & (parts - 1) == 0 => position.map(|a| a >> parts.trailing_zeros()),
            parts => position.map(|a| a.div_euclid(parts)),
        }
    }

    /// The position of a cell that the user named as `what`.
    #[inline]
    pub fn position(&self, what: &str, cell: Point) -> Result<Point> {
        if self.cells.contains(cell) { Ok(cell * self.subdivisions) } else { Err(self.off_map(what, cell)) }
    }

    #[cold]
    fn off_map(&self, what: &str, cell: Point) -> Error {
        let Bounds { min, max } = self.cells;
        let message = match self.dimensions {
            3 => format!("{what} {cell:#} is off the map, which runs from {min:#} to {max:#}"),
            _ => format!("{what} {cell} is off the map, which runs from {min} to {max}"),
        };
        Error::new(ErrorKind::OutOfBounds, message)
    }

    /// Brings a position that crossed a seam back onto the map; `None` if it left the map.
    #[inline(always)]
    pub fn place(&self, position: Point) -> Option<Point> {
        if self.cells.contains(self.cell(position)) { Some(position) } else { self.wrap_round(position) }
    }

    fn wrap_round(&self, position: Point) -> Option<Point> {
        let first = self.cells.min * self.subdivisions;
        let position = first + (position - first).zip(self.laps(), |a, lap| a.checked_rem_euclid(lap).unwrap_or(a));
        self.cells.contains(self.cell(position)).then_some(position)
    }

    /// From one position to another on squares or voxels, across a seam where that is shorter.
    pub fn shortest_delta(&self, from: Point, to: Point) -> Point {
        (to - from).zip(self.laps(), |a, lap| (a + lap / 2).checked_rem_euclid(lap).map_or(a, |a| a - lap / 2))
    }

    /// Along how many axes cells share sides that an edge can lie on.
    pub fn edge_dimensions(&self) -> usize {
        if self.lattice == Lattice::Square { self.dimensions } else { 2 }
    }

    /// The same space measured in whole cells.
    #[inline]
    pub fn coarse(&self) -> Self {
        Self { subdivisions: 1, ..*self }
    }

    /// The parts of the map that a box of cells covers, across seams too.
    pub fn pieces(&self, area: Bounds) -> impl Iterator<Item = Bounds> + use<> {
        let (cells, size) = (self.cells, self.cells.size());
        let laps = |corner: Point| {
            let laps = (corner - cells.min).zip(size, i32::div_euclid);
            Point::from([0, 1, 2].map(|axis| if self.wrap[axis] { laps[axis] } else { 0 }))
        };
        // Two laps cover the whole map, however often the box goes round it.
        let first = laps(area.min);
        let laps = Bounds::new(first, laps(area.max).zip(first, |last, first| last.min(first + 1)));
        laps.cells().filter_map(move |lap| area.shifted(-lap.zip(size, |a, b| a * b)).overlap(cells))
    }

    /// The least that `measure` makes of the way from a position to a box of centres.
    ///
    /// Where the map wraps, `measure` must not depend on signs.
    #[inline(always)]
    pub fn measure(&self, from: Point, to: Bounds, measure: impl Fn(Gap) -> i64) -> i64 {
        let gap = Gap::between(self.lattice.centre(from), to);
        match self.lattice {
            _ if !self.wraps() => measure(gap),
            Lattice::Hex(HexLayout::Axial) | Lattice::Diamond(HexLayout::Axial) => self.measure_slanted(gap, &measure),
            _ => measure(self.across_seams(gap)),
        }
    }

    /// How many positions it is round the map along each axis; 0 where it does not wrap.
    #[inline(always)]
    pub fn laps(&self) -> Point {
        self.cells.size().zip(self.wrap.map(i32::from).into(), |side, wraps| side * wraps * self.subdivisions)
    }

    /// The same gap by way of each seam that shortens it.
    #[inline(always)]
    fn across_seams(&self, mut gap: Gap) -> Gap {
        let periods = self.lattice.centre(self.laps());
        for axis in 0..3 {
            let (middle, period) = (gap.low[axis] + gap.high[axis], i64::from(periods[axis]));
            gap = gap.shifted(axis, period * (i64::from(middle < -period) - i64::from(middle > period)));
        }
        gap
    }

    /// Each row of an axial map starts further along than the last, so a lap down it shifts the row too.
    fn measure_slanted(&self, gap: Gap, measure: &impl Fn(Gap) -> i64) -> i64 {
        let (period, height) = (2 * i64::from(self.cells.size().x), i64::from(self.cells.size().y));
        let down = |laps: i64| gap.shifted(0, laps * height).shifted(1, laps * height);
        let laps_across = |gap: Gap| match self.wrap[0] {
            true => -(gap.low[0] + gap.high[0] + period).div_euclid(2 * period),
            false => 0,
        };
        let nearest = |gap: Gap| measure(gap.shifted(0, laps_across(gap) * period));
        if !self.wrap[1] {
            return nearest(gap);
        }
        let mut least = nearest(gap).min(nearest(down(1))).min(nearest(down(-1)));
        // On a wide map many laps may shorten a straight line. The distance falls and then rises with them.
        let most = (period / height + 1) * i64::from(period > 2 * height);
        for across in if self.wrap[0] { -1..=1 } else { 0..=0 } {
            let after = |laps: i64| measure(down(laps).shifted(0, (laps_across(gap) + across) * period));
            let (mut low, mut high) = (-most, most);
            while low < high {
                let middle = (low + high).div_euclid(2);
                (low, high) = if after(middle + 1) < after(middle) { (middle + 1, high) } else { (low, middle) };
            }
            least = least.min(after(low));
        }
        least
    }

    /// The squared straight-line distance from a position to a box of centres, as [`Lattice::dot`].
    #[inline]
    pub fn squared_distance(&self, from: Point, to: Bounds) -> i64 {
        self.measure(from, to, |gap| self.lattice.dot(gap.lengths(), gap.lengths()))
    }

    /// The greatest [`Self::squared_distance`] that lies within `distance` cells.
    pub fn squared(&self, distance: f64) -> i64 {
        let scaled = distance * f64::from(self.subdivisions) / self.lattice.length(1);
        // A distance given as a square root must reach the cells that it was taken from.
        (scaled * scaled * (1.0 + 1e-12)) as i64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_on_an_axial_map_are_the_least_over_all_laps() {
        let (mut rng, lattice) = (fastrand::Rng::with_seed(1), Lattice::Hex(HexLayout::Axial));
        for _ in 0..1500 {
            let [width, height] = [0; 2].map(|_| (1 << rng.u32(..7)) + rng.i32(0..3));
            let cells = Bounds::new((0, 0), (width - 1, height - 1));
            let geometry = Geometry { lattice, dimensions: 2, cells, subdivisions: 1, wrap: [rng.bool(), true, false] };
            let [from, to] = [0; 2].map(|_| Point::new(rng.i32(0..width), rng.i32(0..height), 0));
            let (across, down) = (i32::from(geometry.wrap[0]) * (height / width + 2), width / height + 2);
            let copies = Bounds::new((-across, -down), (across, down)).cells();
            let distances =
                copies.map(|laps| lattice.distance(from, to + Point::new(laps.x * width, laps.y * height, 0)));
            let found = lattice.length(geometry.squared_distance(from, Bounds::at(lattice.centre(to))));
            assert_eq!(found, distances.fold(f64::MAX, f64::min), "{from} to {to} in {geometry:?}");
        }
    }
}
