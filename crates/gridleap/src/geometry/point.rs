use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Index, IndexMut, Mul, Neg, Sub};

/// A cell's position: x rightwards, y downwards, and z 0 on flat maps.
///
/// Pairs, triples and arrays of integers convert to it. Points sort row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Point {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
    /// The layer.
    pub z: i32,
}

/// One of the three axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Rightwards.
    X,
    /// Downwards.
    Y,
    /// Through the layers of a voxel map.
    Z,
}

impl Point {
    pub(crate) const ZERO: Self = Self::new(0, 0, 0);

    /// A point from its three coordinates.
    #[inline]
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// `length` along each of the first `dimensions` axes.
    pub(crate) fn splat(length: i32, dimensions: usize) -> Self {
        Self::new(length, length, if dimensions == 3 { length } else { 0 })
    }

    #[inline]
    pub(crate) fn map(self, f: impl Fn(i32) -> i32) -> Self {
        Self::new(f(self.x), f(self.y), f(self.z))
    }

    #[inline]
    pub(crate) fn zip(self, other: Self, f: impl Fn(i32, i32) -> i32) -> Self {
        Self::new(f(self.x, other.x), f(self.y, other.y), f(self.z, other.z))
    }

    /// The longest extent along one axis.
    #[inline]
    pub(crate) fn reach(self) -> i32 {
        self.x.abs().max(self.y.abs()).max(self.z.abs())
    }

    /// How many coordinates are not zero.
    #[inline]
    pub(crate) fn axes(self) -> usize {
        usize::from(self.x != 0) + usize::from(self.y != 0) + usize::from(self.z != 0)
    }

    /// The coordinates, with room for their products.
    #[inline(always)]
    pub(crate) fn wide(self) -> [i64; 3] {
        [self.x.into(), self.y.into(), self.z.into()]
    }

    pub(crate) fn length(self) -> f64 {
        let [x, y, z] = <[i32; 3]>::from(self).map(f64::from);
        (x * x + y * y + z * z).sqrt()
    }
}

impl Ord for Point {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (self.z, self.y, self.x).cmp(&(other.z, other.y, other.x))
    }
}

impl PartialOrd for Point {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Writes `x,y`, or `x,y,z` when z is not 0 or with the alternate flag (`{:#}`).
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)?;
        if self.z != 0 || f.alternate() {
            write!(f, ",{}", self.z)?;
        }
        Ok(())
    }
}

/// The coordinate along axis 0, 1 or 2.
impl Index<usize> for Point {
    type Output = i32;
    #[inline]
    fn index(&self, axis: usize) -> &i32 {
        [&self.x, &self.y, &self.z][axis]
    }
}

impl IndexMut<usize> for Point {
    #[inline]
    fn index_mut(&mut self, axis: usize) -> &mut i32 {
        match axis {
            0 => &mut self.x,
            1 => &mut self.y,
            2 => &mut self.z,
            _ => panic!("a point has three axes"),
        }
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a - b)
    }
}

impl Neg for Point {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        self.map(|a| -a)
    }
}

impl Mul<i32> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: i32) -> Self {
        self.map(|a| a * factor)
    }
}

impl From<(i32, i32)> for Point {
    #[inline]
    fn from((x, y): (i32, i32)) -> Self {
        Self::new(x, y, 0)
    }
}

impl From<(i32, i32, i32)> for Point {
    #[inline]
    fn from((x, y, z): (i32, i32, i32)) -> Self {
        Self::new(x, y, z)
    }
}

impl From<[i32; 2]> for Point {
    #[inline]
    fn from([x, y]: [i32; 2]) -> Self {
        Self::new(x, y, 0)
    }
}

impl From<[i32; 3]> for Point {
    #[inline]
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self::new(x, y, z)
    }
}

impl From<&Point> for Point {
    #[inline]
    fn from(point: &Point) -> Self {
        *point
    }
}

impl From<Point> for [i32; 3] {
    #[inline]
    fn from(point: Point) -> Self {
        [point.x, point.y, point.z]
    }
}
