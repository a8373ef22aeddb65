//! Numbers from a host language, checked and turned into cells, sizes and counts.

use crate::error::{Error, Result};
use gridleap::{Bounds, Cell, ErrorKind, Map, Point, limits};

/// Where positions may lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Space {
    /// 2 or 3.
    pub dimensions: usize,
    /// `None` in an endless world.
    pub bounds: Option<Bounds>,
}

impl Space {
    /// The cells of a map.
    #[inline]
    pub fn of(map: &Map) -> Self {
        Self { dimensions: map.dimensions(), bounds: Some(map.bounds()) }
    }

    /// Every cell within the limit on coordinates.
    pub fn endless(dimensions: usize) -> Self {
        Self { dimensions, bounds: None }
    }

    /// The cell at these coordinates. The error calls it `what`, and gives the value and the bounds.
    #[inline]
    pub fn point(&self, what: &str, coordinates: &[f64]) -> Result<Point> {
        let mut point = Point::default();
        let mut exact = coordinates.len() == self.dimensions;
        for (axis, &given) in coordinates.iter().take(3).enumerate() {
            point[axis] = given as i32;
            exact &= f64::from(point[axis]) == given;
        }
        if exact && self.cells().contains(point) { Ok(point) } else { Err(self.refusal(what, coordinates)) }
    }

    /// The cells of a flat list of coordinates: x, y, x, y and so on.
    pub fn points(&self, what: &str, coordinates: &[f64]) -> Result<Vec<Point>> {
        let mut points = Vec::new();
        points.try_reserve_exact(coordinates.len().div_ceil(self.dimensions))?;
        for point in coordinates.chunks(self.dimensions) {
            points.push(self.point(what, point)?);
        }
        Ok(points)
    }

    /// The box of all cells, for an array of them. An endless world has none.
    pub fn area(&self) -> Result<Bounds> {
        self.bounds.ok_or_else(|| Error::invalid("an endless world has no array of all its cells; give it bounds"))
    }

    /// Refuses the cells of an option, which have so many coordinates, if that is too few.
    pub(crate) fn check_dimensions(&self, option: &str, dimensions: usize) -> Result<()> {
        match dimensions < self.dimensions {
            true => Err(Error::invalid(format!("the cells of {option} need 3 coordinates"))),
            false => Ok(()),
        }
    }

    #[inline]
    fn cells(&self) -> Bounds {
        let far = |sign: i32| [sign * limits::MAX_COORDINATE; 3];
        self.bounds.unwrap_or_else(|| Bounds::new(far(-1), far(1)))
    }

    #[cold]
    fn refusal(&self, what: &str, coordinates: &[f64]) -> Error {
        let corner = |at: Point| if self.dimensions == 3 { format!("{at:#}") } else { format!("{},{}", at.x, at.y) };
        let Bounds { min, max } = self.cells();
        let (given, extent) = (written(coordinates, ","), format!("from {} to {}", corner(min), corner(max)));
        let (kind, problem) = if coordinates.len() != self.dimensions {
            (ErrorKind::Invalid, format!("needs {} coordinates: cells run", self.dimensions))
        } else if coordinates.iter().any(|number| number.floor() != *number) {
            (ErrorKind::Invalid, "is not a cell: cells are whole numbers".to_owned())
        } else if self.bounds.is_some() {
            (ErrorKind::OutOfBounds, "is off the map, which runs".to_owned())
        } else {
            (ErrorKind::TooLarge, "is past the limit: coordinates run".to_owned())
        };
        Error::Input(kind, format!("{what} {given} {problem} {extent}"))
    }
}

/// A cell or an offset of two or three coordinates, where no map tells how many it should have.
#[inline]
pub(crate) fn any_point(what: &str, coordinates: &[f64]) -> Result<Point> {
    Space::endless(coordinates.len().clamp(2, 3)).point(what, coordinates)
}

/// The cell of a cost, which is a wall if that is infinite.
#[inline]
pub fn cell(cost: f64) -> Cell {
    if cost == f64::INFINITY { Cell::Wall } else { Cell::Open(widened(cost)) }
}

/// The reverse of [`cell`].
#[inline]
pub fn cost(cell: Cell) -> f64 {
    cell.cost().unwrap_or(f64::INFINITY)
}

/// Reads a 32-bit float's 0.01, which is a little less than the least cost and step size, as 0.01.
#[inline]
pub(crate) fn widened(number: f64) -> f64 {
    let least = *limits::COSTS.start();
    if number == f64::from(least as f32) { least } else { number }
}

/// A kind of cell.
pub fn kind(number: f64) -> Result<u8> {
    if f64::from(number as u8) == number {
        return Ok(number as u8);
    }
    Err(Error::invalid(format!("a kind must be a whole number from 0 to 255, not {number}")))
}

/// A whole number of 0 or more, such as a limit or a budget. One too great for `u64` is its greatest.
pub fn count(name: &str, number: f64) -> Result<u64> {
    if number >= 0.0 && number.floor() == number {
        return Ok(number as u64);
    }
    Err(Error::invalid(format!("{name} is {number}, but must be a whole number, 0 or more")))
}

/// A map's width, height and depth. One past the limits is refused before any cells are converted.
pub fn size(sides: &[f64]) -> Result<Vec<u32>> {
    let size = sides.iter().map(|&side| count("a side of the map", side)).collect::<Result<Vec<_>>>()?;
    let (most, longest) = (limits::MAX_CELLS, limits::MAX_SIDE);
    if sides.iter().product::<f64>() > most as f64 || size.iter().any(|&side| side > longest.into()) {
        let message =
            format!("a {} map is past the limit of {most} cells, {longest} along an axis", written(sides, "x"));
        return Err(Error::Input(ErrorKind::TooLarge, message));
    }
    Ok(size.into_iter().map(|side| side as u32).collect())
}

fn written(numbers: &[f64], separator: &str) -> String {
    let shown = numbers.iter().take(4).map(f64::to_string).chain((numbers.len() > 4).then(|| "...".to_owned()));
    shown.collect::<Vec<_>>().join(separator)
}
