use crate::names::Role;
use crate::values::{Code, Codes, Values};
use crate::{Contents, Error, Layout, Options, Value, legend};
use gridleap::{Cell, Edge, Map, Point};

/// The cells that a file holds, ready to become a [`Map`].
#[derive(Debug, Clone)]
pub struct MapFile {
    values: Values,
    /// The cell for each code.
    cells: Vec<Cell>,
    /// Whether each code is open, if no cell has a cost. Maps build faster from that.
    open: Option<Vec<bool>>,
    contents: Contents,
}

impl MapFile {
    pub(crate) fn new(mut values: Values, options: &Options, contents: &mut Contents) -> Result<Self, Error> {
        let cells = legend::apply(&mut values, options, contents)?;
        let is_plain = cells.iter().all(|&cell| cell == Cell::Wall || cell == Cell::FLOOR);
        let open = is_plain.then(|| cells.iter().map(|cell| cell.is_open()).collect());
        Ok(Self { values, cells, open, contents: contents.clone() })
    }

    /// Builds the map, with its kinds, and with the origin, the neighbours and the thin walls that it has in its editor.
    pub fn to_map(&self) -> Result<Map, Error> {
        let map = match &self.values.codes {
            Codes::Rows(codes) => {
                let code = self.row_codes(codes, Point::default());
                let map = match &self.open {
                    Some(open) => Map::from_fn(self.size(), |at| open[code(at)]),
                    None => Map::from_fn(self.size(), |at| self.cells[code(at)]),
                };
                map?.with_origin(self.origin())?
            }
            Codes::Voxels(_) => {
                let mut map = Map::open(self.size())?.with_origin(self.origin())?;
                self.lay_on(&mut map, self.origin())?;
                map
            }
        };
        let mut map = map.with_movement(self.layout().movement())?;
        if self.has_kinds() {
            self.paint_kinds(&mut map)?;
        }
        for &[from, to] in self.thin_walls() {
            map.set_edge(from, to, Edge::Wall)?;
        }
        Ok(map)
    }

    /// Copies these cells, but not their kinds or the thin walls, into `map`, with their lowest corner at `corner`.
    pub fn lay_on(&self, map: &mut Map, corner: Point) -> Result<(), Error> {
        // Checked first, so that the sums below cannot overflow.
        map.get(corner)?;
        let span = |axis| self.size().get(axis).map_or(0, |&side| side as i32 - 1);
        let opposite = corner + Point::new(span(0), span(1), span(2));
        match &self.values.codes {
            Codes::Rows(codes) => {
                let code = self.row_codes(codes, corner);
                match &self.open {
                    Some(open) => map.paint(corner, opposite, |at| open[code(at)])?,
                    None => map.paint(corner, opposite, |at| self.cells[code(at)])?,
                }
            }
            Codes::Voxels(voxels) => {
                map.fill(corner, opposite, self.cells[0])?;
                for &(at, code) in voxels {
                    map.set(at - self.origin() + corner, self.cells[usize::from(code)])?;
                }
            }
        }
        Ok(())
    }

    /// The cell at `at`; a wall off the map.
    #[inline]
    pub fn cell(&self, at: Point) -> Cell {
        self.code(at).map_or(Cell::Wall, |code| self.cells[code])
    }

    /// The kind of the cell at `at`; 0 off the map.
    #[inline]
    pub fn kind(&self, at: Point) -> u8 {
        self.code(at).map_or(0, |code| self.values.palette[code].kind)
    }

    /// Whether any value has a kind other than 0.
    pub fn has_kinds(&self) -> bool {
        self.values.palette.iter().any(|value| value.kind != 0)
    }

    /// The place in the palette of the value at `at`, if that is on the map.
    #[inline]
    fn code(&self, at: Point) -> Option<usize> {
        let origin = self.origin();
        let offset =
            [(at.x, origin.x), (at.y, origin.y), (at.z, origin.z)].map(|(n, origin)| n.wrapping_sub(origin) as u32);
        if (0..3).any(|axis| offset[axis] >= *self.size().get(axis).unwrap_or(&1)) {
            return None;
        }
        let code = match &self.values.codes {
            Codes::Rows(codes) => codes[(offset[1] * self.size()[0] + offset[0]) as usize],
            Codes::Voxels(voxels) => {
                voxels.binary_search_by_key(&at, |&(point, _)| point).map_or(0, |found| voxels[found].1)
            }
        };
        Some(usize::from(code))
    }

    /// Width and height, and depth for voxels.
    pub fn size(&self) -> &[u32] {
        &self.values.size
    }

    /// The lowest coordinates on the map.
    pub fn origin(&self) -> Point {
        self.values.origin
    }

    /// The shape of the cells.
    pub fn layout(&self) -> Layout {
        self.values.layout
    }

    /// The pairs of cells that have a thin wall between them.
    pub fn thin_walls(&self) -> &[[Point; 2]] {
        &self.values.thin_walls
    }

    /// The cells marked `S`, or by an editor's object with a name such as `start` or `player`.
    pub fn starts(&self) -> Vec<Point> {
        let starts = [self.marks(legend::is_start), self.places(Role::Start)].concat();
        if starts.is_empty() { self.places(Role::Spawn) } else { starts }
    }

    /// The cells marked `E`, or by an editor's object with a name such as `goal` or `exit`.
    pub fn goals(&self) -> Vec<Point> {
        [self.marks(legend::is_goal), self.places(Role::Goal)].concat()
    }

    /// The file's levels, layers and values, and notes for the user.
    pub fn contents(&self) -> &Contents {
        &self.contents
    }

    /// `map` has this file's bounds.
    fn paint_kinds(&self, map: &mut Map) -> gridleap::Result<()> {
        let (area, kind) = (map.bounds(), |code: usize| self.values.palette[code].kind);
        match &self.values.codes {
            Codes::Rows(codes) => {
                let code = self.row_codes(codes, area.min);
                map.paint_kinds(area.min, area.max, |at| kind(code(at)))
            }
            Codes::Voxels(voxels) => {
                map.fill_kind(area.min, area.max, kind(0))?;
                voxels.iter().try_for_each(|&(at, code)| map.set_kind(at, kind(code.into())))
            }
        }
    }

    /// The code of each cell, when the first is at `corner`.
    fn row_codes(&self, codes: &[Code], corner: Point) -> impl Fn(Point) -> usize {
        let width = self.size()[0] as usize;
        move |at| codes[(at.y - corner.y) as usize * width + (at.x - corner.x) as usize].into()
    }

    /// Each cell once, in reading order.
    fn places(&self, wanted: Role) -> Vec<Point> {
        let mut cells: Vec<Point> =
            self.values.places.iter().filter(|(role, _)| *role == wanted).map(|&(_, at)| at).collect();
        cells.sort_by_key(|at| (at.y, at.x));
        cells.dedup();
        cells
    }

    fn marks(&self, is_mark: fn(&Value) -> bool) -> Vec<Point> {
        let marked: Vec<bool> = self.values.palette.iter().map(is_mark).collect();
        if !self.values.has_marks || !marked.contains(&true) {
            return vec![];
        }
        self.values.find(|code| marked[code]).map(|(at, _)| at).collect()
    }
}
