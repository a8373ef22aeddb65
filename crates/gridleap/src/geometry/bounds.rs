use super::Point;

/// A box of cells. Both corners are inside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    /// The least coordinate along each axis.
    pub min: Point,
    /// The greatest coordinate along each axis.
    pub max: Point,
}

impl Bounds {
    /// The box between any two opposite corners.
    #[inline]
    pub fn new(corner: impl Into<Point>, opposite: impl Into<Point>) -> Self {
        let (a, b) = (corner.into(), opposite.into());
        Self { min: a.zip(b, i32::min), max: a.zip(b, i32::max) }
    }

    /// Whether the cell is in the box.
    #[inline]
    pub fn contains(&self, cell: impl Into<Point>) -> bool {
        let cell = cell.into();
        let within = |axis: usize| (self.min[axis] <= cell[axis]) & (cell[axis] <= self.max[axis]);
        within(0) & within(1) & within(2)
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Point> {
        self.rows().flat_map(move |row| (row.x..=self.max.x).map(move |x| Point { x, ..row }))
    }

    /// The first cell of every row.
    pub(crate) fn rows(self) -> impl Iterator<Item = Point> {
        let Self { min, max } = self;
        (min.z..=max.z).flat_map(move |z| (min.y..=max.y).map(move |y| Point::new(min.x, y, z)))
    }

    /// The rows in pieces of up to 64 cells: each piece's first cell and its length.
    pub(crate) fn words(self) -> impl Iterator<Item = (Point, u32)> {
        let last = self.max.x;
        self.rows().flat_map(move |row| {
            (row.x..=last).step_by(64).map(move |x| (Point { x, ..row }, (last - x + 1).min(64) as u32))
        })
    }

    #[inline]
    pub(crate) fn at(cell: Point) -> Self {
        Self { min: cell, max: cell }
    }

    /// The least box that holds some cells, if there are any.
    #[inline]
    pub(crate) fn around(cells: impl Iterator<Item = Point>) -> Option<Self> {
        cells.map(Self::at).reduce(Self::union)
    }

    /// Makes a box hold this one too. If there is none yet, it becomes this one.
    #[inline]
    pub(crate) fn add_to(self, all: &mut Option<Self>) {
        *all = Some(all.map_or(self, |all| all.union(self)));
    }

    #[inline]
    pub(crate) fn size(&self) -> Point {
        (self.max - self.min).map(|span| span + 1)
    }

    pub(crate) fn count(&self) -> u64 {
        <[i32; 3]>::from(self.size()).into_iter().fold(1, |count: u64, side| count.saturating_mul(side as u64))
    }

    /// Every sum of a point of this box and one of another.
    #[inline]
    pub(crate) fn plus(self, other: Self) -> Self {
        Self { min: self.min + other.min, max: self.max + other.max }
    }

    /// Every difference of a point of this box and one of another.
    #[inline]
    pub(crate) fn minus(self, other: Self) -> Self {
        Self { min: self.min - other.max, max: self.max - other.min }
    }

    /// The box with a margin on every side.
    #[inline]
    pub(crate) fn widened(self, margin: Point) -> Self {
        self.grown(margin, margin)
    }

    pub(crate) fn grown(self, before: Point, after: Point) -> Self {
        Self { min: self.min - before, max: self.max + after }
    }

    pub(crate) fn shifted(self, by: Point) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.zip(other.min, i32::min), max: self.max.zip(other.max, i32::max) }
    }

    pub(crate) fn overlap(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.zip(other.min, i32::max), self.max.zip(other.max, i32::min));
        (0..3).all(|axis| min[axis] <= max[axis]).then_some(Self { min, max })
    }

    /// The two parts on either side of a cut across `axis`; `first` starts the second part.
    pub(crate) fn split(self, axis: usize, first: i32) -> [Self; 2] {
        let (mut low, mut high) = (self, self);
        low.max[axis] = first - 1;
        high.min[axis] = first;
        [low, high]
    }
}
