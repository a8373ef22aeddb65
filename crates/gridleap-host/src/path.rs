use crate::arrays;
use crate::error::Result;
use crate::names::Named;
use gridleap::{Action, Path};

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

/// What a host does with a path. Each is an error, never an abort, if memory runs out.
pub trait PathExt {
    /// The numbers that `Path::from_words` opens, in any language and on any platform.
    fn words(&self) -> Result<Vec<i32>>;

    /// The way back.
    fn reversed(&self) -> Result<Path>;

    /// This path and then another, which starts where this one ends.
    fn joined(&self, next: &Path) -> Result<Path>;

    /// The name of the action from each of [`Listing::Points`] to the next.
    fn action_names(&self) -> Result<Vec<&'static str>>;

    /// [`Listing::Points`] as exact positions along all three axes.
    fn exact_points(&self) -> Result<Vec<[f64; 3]>>;

    /// Lists points. They are exact positions if the path's steps can end inside cells.
    fn list(&self, listing: Listing) -> Result<Coordinates>;
}

impl PathExt for Path {
    fn words(&self) -> Result<Vec<i32>> {
        // The library would grow the list, and abort if it could not.
        let mut words = arrays::with_capacity(32 + 4 * self.waypoints().len())?;
        self.to_words(&mut words);
        Ok(words)
    }

    fn reversed(&self) -> Result<Path> {
        let mut back = self.try_clone()?;
        back.reverse();
        Ok(back)
    }

    fn joined(&self, next: &Path) -> Result<Path> {
        let mut both = self.try_clone()?;
        both.append(next)?;
        Ok(both)
    }

    fn action_names(&self) -> Result<Vec<&'static str>> {
        arrays::collect(self.actions().map(Action::name))
    }

    fn exact_points(&self) -> Result<Vec<[f64; 3]>> {
        if self.is_any_angle() { arrays::collect(self.waypoint_positions()) } else { arrays::collect(self.positions()) }
    }

    fn list(&self, listing: Listing) -> Result<Coordinates> {
        let dimensions = self.dimensions();
        let only_turns = listing == Listing::Waypoints || listing == Listing::Points && self.is_any_angle();
        let count = if only_turns { self.waypoints().len() } else { self.steps() + 1 };
        Ok(match (only_turns, self.is_fractional() && listing != Listing::Cells) {
            (true, true) => Coordinates::Exact(arrays::coordinates(count, self.waypoint_positions(), dimensions)?),
            (false, true) => Coordinates::Exact(arrays::coordinates(count, self.positions(), dimensions)?),
            (true, false) => Coordinates::Whole(arrays::coordinates(count, self.waypoints(), dimensions)?),
            (false, false) if dimensions == 2 => Coordinates::Whole(steps::<2>(self, count)?),
            (false, false) => Coordinates::Whole(steps::<3>(self, count)?),
        })
    }
}

/// The usual list, which is quicker with its dimensions known at compile time.
fn steps<const DIMENSIONS: usize>(path: &Path, count: usize) -> Result<Vec<i32>> {
    let mut cells = arrays::with_capacity(count)?;
    path.iter().for_each(|cell| cells.push(std::array::from_fn::<_, DIMENSIONS, _>(|axis| cell[axis])));
    Ok(cells.into_flattened())
}
