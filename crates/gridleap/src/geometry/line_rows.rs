use super::Point;

/// The cells of a [`Line`](super::Line) on flat squares, a row at a time.
pub(crate) struct LineRows {
    from: Point,
    sign: Point,
    /// The rest count away from the first cell along both axes.
    span: Point,
    next: Point,
    /// Where the line leaves the row, and what each row adds to that, in 2^-32 of a cell, rounded up.
    exit: i64,
    slope: i64,
}

/// Cells of one row. There may be none, in the row where the line starts.
pub(crate) struct RowOfLine {
    pub leftmost: Point,
    pub count: u32,
    /// The diagonal step by which the line leaves, if it passes through the very corner of a cell.
    pub corner: Option<[Point; 2]>,
}

impl LineRows {
    /// Over more rows than this, the rounding could hide a corner.
    const MOST_ROWS: i32 = 1 << 15;
    const ROWS_PER_SAMPLE: i32 = 8;

    #[inline]
    pub fn new(from: Point, to: Point) -> Option<Self> {
        let (sign, span) = ((to - from).map(i32::signum), (to - from).map(i32::abs));
        let slope = ((span.x as u64) << 32).div_ceil(span.y.max(1) as u64) as i64;
        let exit = (1 << 31) + (slope + 1) / 2;
        (span.y <= Self::MOST_ROWS).then_some(Self { from, sign, span, next: Point::new(1, 0, 0), exit, slope })
    }

    /// A cell of every few rows, from the far end back. Most lines that are blocked meet a wall among them.
    #[inline]
    pub fn samples(&self) -> impl Iterator<Item = Point> {
        let rows = (1..self.span.y / Self::ROWS_PER_SAMPLE + 1).rev().map(|sample| sample * Self::ROWS_PER_SAMPLE - 1);
        rows.map(|y| self.cell(((self.slope * i64::from(y) + (1 << 31)) >> 32) as i32, y))
    }

    #[inline(always)]
    fn cell(&self, x: i32, y: i32) -> Point {
        Point::new(self.from.x + self.sign.x * x, self.from.y + self.sign.y * y, self.from.z)
    }
}

impl Iterator for LineRows {
    type Item = RowOfLine;

    #[inline(always)]
    fn next(&mut self) -> Option<RowOfLine> {
        let (Point { x: first, y, .. }, column) = (self.next, (self.exit >> 32) as i32);
        if y > self.span.y {
            return None;
        }
        let at_corner = self.exit as u32 <= Self::MOST_ROWS as u32 && y < self.span.y;
        let last = if y == self.span.y { self.span.x } else { column - i32::from(at_corner) };
        self.exit += self.slope;
        self.next = Point::new(column, y + 1, 0);
        Some(RowOfLine {
            leftmost: self.cell(if self.sign.x < 0 { last } else { first }, y),
            count: (last + 1 - first) as u32,
            corner: at_corner.then(|| [self.cell(last, y), self.cell(column, y + 1)]),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{LineRows, Point};
    use crate::geometry::{Lattice, Line};

    #[test]
    fn runs_hold_the_cells_and_corners_of_the_line() {
        let mut rng = fastrand::Rng::with_seed(1);
        for reach in [2, 9, 100, LineRows::MOST_ROWS].into_iter().flat_map(|reach| [reach; 40]) {
            let from = Point::new(rng.i32(-99..99), rng.i32(-99..99), 0);
            // A common factor makes corners.
            let factor = rng.i32(1..=reach.min(7));
            let [x, y] = [0; 2].map(|_| rng.i32(-reach / factor..=reach / factor) * factor);
            let to = from + Point::new(x, y, 0);
            let line: Vec<Point> = std::iter::once(from).chain(Line::new(Lattice::Square, from, to)).collect();
            let (mut cells, mut corners) = (vec![from], Vec::new());
            for run in LineRows::new(from, to).unwrap() {
                cells.extend((run.leftmost.x..).take(run.count as usize).map(|x| Point { x, ..run.leftmost }));
                corners.extend(run.corner);
            }
            cells.sort_by_key(|cell| ((cell.y - from.y).abs(), (cell.x - from.x).abs()));
            assert_eq!(cells, line, "{from} to {to}");
            assert!(LineRows::new(from, to).unwrap().samples().take(50).all(|cell| line.contains(&cell)));
            assert!(corners.iter().eq(line.windows(2).filter(|pair| (pair[1] - pair[0]).axes() == 2)));
        }
    }
}
