//! Where a map's cells are on the screen.
//!
//! In lattice coordinates the cells' centres are the whole numbers: axial ones, where lines are shifted.

use super::document::Document;
use super::outline::{Area, Outline, Spot, Transform, Vector, isometric};
use crate::wording::quoted;
use crate::{Error, Layout};
use euclid::{point2, vec2};
use gridleap::HexLayout;

/// A line this many cells from a border still runs along it, since not everyone draws with snapping on.
const BORDER_SLACK: f64 = 0.125;

/// A direction in which neighbours share a side.
#[derive(Clone, Copy)]
pub enum Direction {
    Rows,
    Columns,
    Slants,
}

impl Direction {
    /// Takes a lattice point to its place along a line (x) and the number of that line (y), and back.
    pub fn view(self, at: Spot) -> Spot {
        match self {
            Self::Rows => at,
            Self::Columns => at.yx(),
            Self::Slants => point2(at.x, -at.x - at.y),
        }
    }
}

pub struct Grid {
    pub layout: Layout,
    pub is_isometric: bool,
    pub tile_size: [f64; 2],
    /// Takes the pixels in which objects are kept to the screen.
    pub to_screen: Transform,
    /// The box in which a cell's tile is drawn, from the cell's centre.
    pub tile_box: Area,
    from_lattice: Transform,
    /// None where tiles have no size.
    to_lattice: Option<Transform>,
    /// On a map of shifted lines: the axis that they lie along, and whether the even ones are shifted.
    shifted: Option<(usize, bool)>,
}

impl Grid {
    pub fn new(map: &Document) -> Result<Self, Error> {
        let (along, even) = (usize::from(map.stagger_axis == "x"), map.stagger_index == "even");
        let lines =
            [[HexLayout::OddR, HexLayout::EvenR], [HexLayout::OddQ, HexLayout::EvenQ]][along][usize::from(even)];
        let size @ [width, height] = map.tile_size;
        let flat = Transform::identity();
        let skew = || Transform::new(1.0, map.skew[1] / width, map.skew[0] / height, 1.0, 0.0, 0.0);
        let squares = |x, y| Transform::translation(0.5, 0.5).then_scale(x, y);
        let shifted_lines = |side: f64| {
            // Tiled lays these out in whole pixels.
            let (half, slope) = ((size[along] / 2.0).floor(), ((size[1 - along] - side) / 2.0).floor());
            let first = if even { 2.0 * half } else { half };
            let rows = Transform::new(2.0 * half, 0.0, half, slope + side, first, slope + side / 2.0);
            if along == 0 { rows } else { rows.then(&Transform::new(0.0, 1.0, 1.0, 0.0, 0.0, 0.0)) }
        };
        let (layout, to_pixels, to_screen) = match &*map.orientation {
            "orthogonal" => (Layout::Square, squares(width, height), flat),
            "oblique" => (Layout::Square, squares(width, height), skew()),
            "isometric" => (Layout::Square, squares(height, height), isometric(size)),
            "hexagonal" => (Layout::Hex(lines), shifted_lines(map.hex_side), flat),
            "staggered" => (Layout::Staggered(lines), shifted_lines(0.0), flat),
            other => return Err(Error::new(format_args!("the orientation {} is unknown", quoted(other)))),
        };
        let is_isometric = map.orientation == "isometric";
        let foot = if is_isometric { flat } else { to_screen }.transform_point(point2(-width, height) / 2.0);
        let from_lattice = to_pixels.then(&to_screen);
        Ok(Self {
            layout,
            is_isometric,
            tile_size: size,
            to_screen,
            tile_box: standing_on(foot, size),
            from_lattice,
            to_lattice: from_lattice.inverse(),
            shifted: (layout != Layout::Square).then_some((along, even)),
        })
    }

    /// Whether the cells look like boxes, rather than diamonds or hexagons.
    pub fn has_boxes(&self) -> bool {
        self.layout == Layout::Square && !self.is_isometric
    }

    pub fn directions(&self) -> &'static [Direction] {
        match self.layout {
            Layout::Hex(_) => &[Direction::Rows, Direction::Columns, Direction::Slants],
            Layout::Staggered(_) => &[Direction::Columns, Direction::Slants],
            _ => &[Direction::Rows, Direction::Columns],
        }
    }

    /// A place on the screen in lattice coordinates.
    pub fn locate(&self, at: Spot) -> Result<Spot, Error> {
        let point = self.to_lattice.map(|to_lattice| to_lattice.transform_point(at));
        let point = point.filter(|point| point.x.abs() < 1e12 && point.y.abs() < 1e12);
        // Rounding keeps the last bits of a sine from deciding a cell.
        let rounded = point.map(|point| (point * 65536.0).round() / 65536.0);
        rounded.ok_or_else(|| Error::new("it cannot be placed; check its numbers and the map's tile size"))
    }

    /// The lattice point of a cell's centre.
    pub fn centre(&self, mut cell: [i64; 2]) -> Spot {
        if let Some((along, even)) = self.shifted {
            cell.swap(0, along);
            cell[0] -= (cell[1] + i64::from(even)) >> 1;
        }
        cell.map(|n| n as f64).into()
    }

    pub fn centre_on_screen(&self, cell: [i64; 2]) -> Vector {
        self.from_lattice.transform_point(self.centre(cell)).to_vector()
    }

    /// The cell whose centre is at a lattice point.
    pub fn cell(&self, centre: Spot) -> [i64; 2] {
        let mut cell = centre.to_array().map(|n| n as i64);
        if let Some((along, even)) = self.shifted {
            cell[0] += (cell[1] + i64::from(even)) >> 1;
            cell.swap(0, along);
        }
        cell
    }

    /// The centre of the cell that holds a lattice point. A border belongs to the cell to its right or below.
    pub fn nearest_centre(&self, at: Spot) -> Spot {
        let distance = |centre: &Spot| -> f64 {
            self.directions().iter().map(|direction| direction.view(at - centre.to_vector()).y.powi(2)).sum()
        };
        let around = [[1.0, 1.0], [0.0, 1.0], [1.0, 0.0], [0.0, 0.0]].map(|step| at.floor() + Vector::from(step));
        around.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(at)
    }

    /// How many whole cells an offset on the screen moves a tile, in lattice coordinates. Half a cell is none.
    pub fn shift(&self, offset: Vector) -> Result<Vector, Error> {
        if offset == Vector::zero() {
            return Ok(offset);
        }
        let exact = self.locate(self.centre_on_screen([0, 0]).to_point() + offset)?;
        Ok(self.nearest_centre(exact - exact.to_vector().with_max_length(1e-6)).to_vector())
    }

    /// The cell that a [`Self::shift`] moves a cell to.
    #[inline]
    pub fn shifted(&self, cell: [i64; 2], shift: Vector) -> [i64; 2] {
        if shift == Vector::zero() { cell } else { self.cell(self.centre(cell) + shift) }
    }

    /// The centres of the two cells on `line` whose common border a segment runs along, if it does.
    /// Staggered maps have no thin walls, so their borders do not count.
    pub fn border_on(&self, direction: Direction, line: f64, segment: [Spot; 2]) -> Option<[Spot; 2]> {
        let lean = match self.layout {
            Layout::Staggered(_) => return None,
            Layout::Hex(_) => 0.5,
            _ => 0.0,
        };
        let places = segment.map(|end| direction.view(end)).map(|end| end.x + (end.y - line) * lean);
        let before = places[0].floor();
        let is_along = places.iter().all(|place| (place - before - 0.5).abs() <= BORDER_SLACK);
        is_along.then(|| [before, before + 1.0].map(|place| direction.view(point2(place, line))))
    }

    /// As [`Self::border_on`], for the cells beside the segment's middle.
    pub fn border(&self, segment @ [from, to]: [Spot; 2]) -> Option<[Spot; 2]> {
        let line = |direction: Direction| direction.view(from.lerp(to, 0.5)).round().y;
        self.directions().iter().find_map(|&direction| self.border_on(direction, line(direction), segment))
    }

    /// Whether an outline, given from a cell's centre, is a wall in that cell and concerns no other.
    pub fn is_inside_cell(&self, outline: &Outline) -> Result<bool, Error> {
        let (bounds, overhang) = (outline.bounds(), self.tile_box.size() / 4.0);
        let fits = self.tile_box.inflate(overhang.width, overhang.height).contains_box(&bounds.inflate(1e-6, 1e-6))
            && self.tile_box.contains_inclusive(bounds.center());
        // A line drawn all round the tile outlines a block.
        let ends = outline.points.first().zip(outline.points.last());
        let is_ring = bounds.contains(Spot::zero()) && ends.is_some_and(|(a, &b)| a.distance_to(b) < overhang.width);
        if !fits || outline.is_filled || is_ring {
            return Ok(fits);
        }
        let locate = |&point: &Spot| self.locate(point + self.centre_on_screen([0, 0]));
        let points = outline.points.iter().map(locate).collect::<Result<Vec<_>, _>>()?;
        Ok(points.array_windows().any(|&segment| self.border(segment).is_none()))
    }
}

/// The box whose bottom left corner is `foot`.
pub fn standing_on(foot: Spot, size @ [_, height]: [f64; 2]) -> Area {
    Area::from_origin_and_size(foot - vec2(0.0, height), size.into())
}
