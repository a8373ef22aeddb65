use crate::{Bounds, Error, ErrorKind, Point, Result, limits};

/// Numbers a map's cells row by row, with walls all round so that looking at a neighbour needs no
/// bounds check. Within the size limits every number fits 32 bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PaddedIndex {
    pub origin: Point,
    pub size: Point,
    pub row: usize,
    /// 0 on flat maps.
    pub plane: usize,
    first: usize,
    pub len: usize,
}

impl PaddedIndex {
    /// Layers with sides this long are padded as flat maps are, so that the flat engines can take them as
    /// floors. On smaller ones that would waste too much.
    const ROOMY_SIDE: u32 = 8;

    /// How many cells deep the walls round the map are at least.
    pub const fn padding(dimensions: usize) -> i32 {
        if dimensions == 3 { 1 } else { 2 }
    }

    pub fn new(size: &[u32]) -> Result<Self> {
        let written = || size.iter().map(u32::to_string).collect::<Vec<_>>().join("x");
        let (width, height, depth) = match *size {
            [width, height] => (width, height, 1),
            [width, height, depth] => (width, height, depth),
            _ => return Err(Error::invalid(format!("a map has 2 or 3 dimensions, not {}", size.len()))),
        };
        if size.contains(&0) {
            return Err(Error::invalid(format!("the map is empty: its size is {}", written())));
        }
        let cells: u128 = size.iter().map(|&side| u128::from(side)).product();
        if cells > limits::MAX_CELLS.into() || size.iter().any(|&side| side > limits::MAX_SIDE) {
            let (most, side) = (limits::MAX_CELLS, limits::MAX_SIDE);
            let message = format!("a {} map is past the limit of {most} cells, {side} along an axis", written());
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        // The padding after one row or plane is also the padding before the next.
        let is_roomy = size.len() == 2 || width.min(height) >= Self::ROOMY_SIDE;
        let pad = Self::padding(if is_roomy { 2 } else { 3 }) as usize;
        // Whole bytes make the rows of a flat window quicker to read.
        let row = (width as usize + pad).next_multiple_of(if is_roomy { 8 } else { 1 });
        let rows = row * (height as usize + pad);
        let plane = if size.len() == 3 { rows } else { 0 };
        // Regions look eight cells back, and no reader may start before bit 0.
        let first = plane + pad * row + 64;
        Ok(Self {
            origin: Point::ZERO,
            size: Point::new(width as i32, height as i32, depth as i32),
            row,
            plane,
            first,
            len: first + rows * depth as usize + plane + 64,
        })
    }

    pub fn at(self, origin: Point) -> Self {
        Self { origin, ..self }
    }

    #[inline(always)]
    pub fn cells(&self) -> Bounds {
        Bounds { min: self.origin, max: self.origin + self.size.map(|side| side - 1) }
    }

    /// Whether each layer is padded as a flat map is.
    #[inline]
    pub fn suits_flat_moves(&self) -> bool {
        self.plane == 0 || self.size.x.min(self.size.y) as u32 >= Self::ROOMY_SIDE
    }

    /// The rows from one layer to the next, padding included; 0 on a flat map.
    #[inline]
    pub(super) fn rows_per_layer(&self) -> i32 {
        if self.plane == 0 { 0 } else { self.size.y + Self::padding(2) }
    }

    /// The same places as one flat map, in which each layer lies below the last with walls between.
    /// The map must suit flat moves.
    #[inline]
    pub fn flattened(&self) -> Self {
        let height = self.flatten(self.cells().max).y - self.origin.y + 1;
        Self { origin: Point { z: 0, ..self.origin }, size: Point::new(self.size.x, height, 1), plane: 0, ..*self }
    }

    /// Where a cell lies in that.
    #[inline]
    pub fn flatten(&self, cell: Point) -> Point {
        Point::new(cell.x, cell.y + (cell.z - self.origin.z) * self.rows_per_layer(), 0)
    }

    /// Where the layers of an area lie in it.
    pub fn flatten_area(&self, area: Bounds) -> impl Iterator<Item = Bounds> {
        let in_layer = move |z, corner: Point| self.flatten(Point { z, ..corner });
        (area.min.z..area.max.z + 1).map(move |z| Bounds { min: in_layer(z, area.min), max: in_layer(z, area.max) })
    }

    /// Whether the map is so narrow, and so long, that memory spent on its padding would matter.
    pub fn is_narrow(&self) -> bool {
        self.size.x < 8 && self.cells().count() > 4096
    }

    /// The number of a cell on the map or in its padding.
    #[inline(always)]
    pub fn index(&self, cell: Point) -> usize {
        self.local_index(cell - self.origin)
    }

    /// The same for a cell counted from the map's first.
    #[inline(always)]
    pub fn local_index(&self, local: Point) -> usize {
        self.first.wrapping_add_signed(self.offset(local))
    }

    #[inline(always)]
    pub fn offset(&self, delta: Point) -> isize {
        let along = |count: i32, stride: usize| (count as isize).wrapping_mul(stride as isize);
        along(delta.z, self.plane).wrapping_add(along(delta.y, self.row)).wrapping_add(delta.x as isize)
    }

    /// [`Self::cell`] on a flat map.
    #[inline(always)]
    pub fn flat_cell(&self, index: u32) -> Point {
        let (index, row) = (index - self.first as u32, self.row as u32);
        Point::new(self.origin.x + (index % row) as i32, self.origin.y + (index / row) as i32, 0)
    }

    #[inline(always)]
    pub fn cell(&self, index: u32) -> Point {
        let (index, row, plane) = (index - self.first as u32, self.row as u32, self.plane as u32);
        let (z, rest) = index.checked_div(plane).map_or((0, index), |z| (z, index - z * plane));
        self.origin + Point::new((rest % row) as i32, (rest / row) as i32, z as i32)
    }
}
