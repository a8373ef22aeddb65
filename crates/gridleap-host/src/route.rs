use crate::arrays;
use crate::error::Result;
use crate::names::Named;
use gridleap::Path;

/// A path, with the number of coordinates that its points have in a host language.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// The library's path.
    pub path: Path,
    /// 2 or 3.
    pub dimensions: usize,
}

/// Which points of a path to list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    /// Where a unit goes in turn: every step, or the waypoints of an any-angle path.
    Points,
    /// Both ends and every turn.
    Waypoints,
    /// The cell of every step, those along the lines of an any-angle path included.
    Cells,
}

impl Named for Listing {
    const WHAT: &str = "list of a path";
    const NAMES: &[(&str, Self)] = &[("points", Self::Points), ("waypoints", Self::Waypoints), ("cells", Self::Cells)];
}

/// A flat list of points.
#[derive(Clone, Debug, PartialEq)]
pub enum Coordinates {
    /// Cells.
    Whole(Vec<i32>),
    /// Exact positions, on a path whose steps can end inside cells.
    Exact(Vec<f64>),
}

impl Route {
    /// The path that [`Self::to_words`] wrote, in any language and any release.
    pub fn from_words(words: &[i32]) -> Result<Self> {
        let path = Path::from_words(words)?;
        Ok(Self { dimensions: if path.waypoints().any(|cell| cell.z != 0) { 3 } else { 2 }, path })
    }

    /// The path as numbers that are the same in every language and on every platform.
    pub fn to_words(&self) -> Vec<i32> {
        let mut words = vec![];
        self.path.to_words(&mut words);
        words
    }

    /// The way back.
    pub fn reversed(&self) -> Self {
        let mut back = self.clone();
        back.path.reverse();
        back
    }

    /// This path and then another, which starts where this one ends.
    pub fn joined(&self, next: &Self) -> Result<Self> {
        let mut path = self.path.clone();
        path.append(&next.path)?;
        Ok(Self { path, dimensions: self.dimensions.max(next.dimensions) })
    }

    /// Lists points. They are exact positions if the path's steps can end inside cells.
    pub fn list(&self, listing: Listing) -> Result<Coordinates> {
        let (path, dimensions) = (&self.path, self.dimensions);
        let only_turns = listing == Listing::Waypoints || listing == Listing::Points && path.is_any_angle();
        let count = if only_turns { path.waypoints().len() } else { path.steps() + 1 };
        Ok(match (only_turns, path.is_fractional() && listing != Listing::Cells) {
            (true, true) => Coordinates::Exact(arrays::coordinates(count, path.waypoint_positions(), dimensions)?),
            (false, true) => Coordinates::Exact(arrays::coordinates(count, path.positions(), dimensions)?),
            (true, false) => Coordinates::Whole(arrays::coordinates(count, path.waypoints(), dimensions)?),
            (false, false) if dimensions == 2 => Coordinates::Whole(steps::<2>(path, count)?),
            (false, false) => Coordinates::Whole(steps::<3>(path, count)?),
        })
    }
}

/// The usual list, which is quicker with its dimensions known at compile time.
fn steps<const DIMENSIONS: usize>(path: &Path, count: usize) -> Result<Vec<i32>> {
    let mut cells = arrays::with_capacity(count)?;
    path.iter().for_each(|cell| cells.push(std::array::from_fn::<_, DIMENSIONS, _>(|axis| cell[axis])));
    Ok(cells.into_flattened())
}
