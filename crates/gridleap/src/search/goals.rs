//! Where a search ends.

use crate::geometry::{Geometry, Lattice};
use crate::memory::TryGrow;
use crate::profile::Body;
use crate::sort::sort;
use crate::{Bounds, CellSet, Point, Result};

/// Where a goal is reached from a wider box than this, listing the cells around each is slower than testing those reached.
const MOST_SIDE_IN_REACH: i32 = 11;

/// Whether a search knows its goals in advance.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Listing {
    /// They are in `asked` and `sought`.
    #[default]
    Listed,
    /// They are only in the set, which is too large to go through for what may be a short search.
    InSet,
    /// The scene's function tells them.
    ByFunction,
}

#[derive(Debug, Default)]
pub(crate) struct Goals {
    pub geometry: Geometry,
    pub listing: Listing,
    /// The cells that the query asked for, if they are many.
    pub set: Option<CellSet>,
    /// The positions that the query asked for, sorted.
    pub asked: Vec<Point>,
    /// Those that may be reachable or, if none is, the closest positions that may be. Sorted.
    pub sought: Vec<Point>,
    /// The squared distance from the body to a sought position that ends the search. With `None`,
    /// only the position itself does.
    pub within: Option<i64>,
    /// Whether the unit must also see the goal that it is within reach of.
    pub needs_sight: bool,
    /// The parts of the unit from which distances are measured, as in [`Body::centres`].
    pub body: Vec<Bounds>,
}

impl Goals {
    /// Starts again with no goal. A unit that may stop `within` a distance is measured from its body.
    #[inline]
    pub fn reset(&mut self, geometry: &Geometry, within: f64, body: Body) -> Result<()> {
        let body = if within > 0.0 { body } else { Body::ONE_CELL };
        self.geometry = *geometry;
        self.within =
            (within > 0.0).then(|| geometry.squared(within)).filter(|&squared| squared > 0 || !body.is_one_cell());
        (self.listing, self.set, self.needs_sight) = (Listing::Listed, None, false);
        self.asked.clear();
        self.sought.clear();
        self.body.clear();
        if body.is_one_cell() {
            self.body.try_push(body.extent)
        } else {
            self.body.try_extend(body.centres(geometry.subdivisions))
        }
    }

    /// The positions that the estimate leads to.
    pub fn aims(&self) -> &[Point] {
        if self.sought.is_empty() { &self.asked } else { &self.sought }
    }

    /// The one position that ends the search, if there is just one.
    #[inline]
    pub fn only(&self) -> Option<Point> {
        if let ([goal], None) = (&self.sought[..], self.within) { Some(*goal) } else { None }
    }

    /// Whether [`Self::is_goal`] tells all, so that no [`GoalTest`](super::GoalTest) is needed.
    #[inline]
    pub fn are_plain(&self) -> bool {
        self.listing != Listing::ByFunction && !self.needs_sight
    }

    #[inline]
    pub fn is_goal(&self, at: Point) -> bool {
        match self.within {
            _ if self.listing != Listing::Listed => self.any_in_reach(at, &mut |_| true),
            None if self.sought.len() == 1 => self.sought[0] == at,
            None => self.sought.binary_search(&at).is_ok(),
            Some(_) => self.any_in_reach(at, &mut |_| true),
        }
    }

    /// Visits the goals that a unit at a position has come near enough to, in no fixed order, until `test`
    /// returns true. Where a function tells the goals, it visits every cell that could be one.
    pub fn any_in_reach(&self, at: Point, test: &mut dyn FnMut(Point) -> bool) -> bool {
        let mut test_cell = |cell: Point| {
            let goal = cell * self.geometry.subdivisions;
            self.reaches(at, goal) && test(goal)
        };
        let cell = self.geometry.cell(at);
        match (self.listing, &self.set, self.within) {
            (Listing::Listed, None, _) => self.asked.iter().any(|&goal| self.reaches(at, goal) && test(goal)),
            (_, set, None) => set.as_ref().is_none_or(|set| set.contains(cell)) && test_cell(cell),
            (_, Some(set), _) => self.cells_in_reach(cell).any(|area| set.any_in(area, &mut test_cell)),
            _ => self.cells_in_reach(cell).flat_map(Bounds::cells).any(test_cell),
        }
    }

    /// Boxes that hold every cell which is near enough to a unit somewhere in a cell, and every cell that has a
    /// position near enough to a goal there.
    pub fn cells_in_reach(&self, cell: Point) -> impl Iterator<Item = Bounds> + use<> {
        self.cells_in_reach_of_any(Bounds::at(cell))
    }

    /// The same for all the cells of a box.
    fn cells_in_reach_of_any(&self, area: Bounds) -> impl Iterator<Item = Bounds> + use<> {
        let Geometry { lattice, subdivisions, dimensions, cells, wrap, .. } = self.geometry;
        let of_body = self.body.iter().map(|part| part.min.reach().max(part.max.reach())).max().unwrap_or(0);
        let distance = lattice.length(self.within.unwrap_or(0)).min(1e9);
        // Rows of hexes and diamonds lie closer together than their cells do.
        let positions = if lattice == Lattice::Square { distance } else { 2.0 * distance + 1.0 } + f64::from(of_body);
        let radius = (positions / f64::from(subdivisions)) as i32 + i32::from(subdivisions > 1);
        let mut area = area.widened(Point::splat(radius.min(1 << 25), dimensions));
        // Once round the map is all of it.
        let size = area.size();
        for axis in (0..3).filter(|&axis| wrap[axis] && size[axis] > cells.size()[axis]) {
            (area.min[axis], area.max[axis]) = (cells.min[axis], cells.max[axis]);
        }
        self.geometry.pieces(area)
    }

    /// Whether a unit at a position has come near enough to a goal.
    #[inline]
    pub fn reaches(&self, at: Point, goal: Point) -> bool {
        self.within.map_or(at == goal, |within| self.squared_distance(at, goal) <= within)
    }

    #[inline]
    pub fn squared_distance(&self, at: Point, goal: Point) -> i64 {
        self.squared_distance_from_any(Bounds::at(self.geometry.lattice.centre(at)), goal)
    }

    /// The least that it can be for a unit whose position's centre lies in a box.
    #[inline]
    pub fn squared_distance_from_any(&self, centres: Bounds, goal: Point) -> i64 {
        self.body.iter().map(|&part| self.geometry.squared_distance(goal, centres.plus(part))).min().unwrap_or(0)
    }

    /// The squared distance to the closest position that the query asked for.
    pub fn least_squared_distance(&self, at: Point) -> i64 {
        self.asked.iter().map(|&goal| self.squared_distance(at, goal)).min().unwrap_or(0)
    }

    /// The centres of the positions at which some part of the unit is on a goal, or a box that holds them.
    #[inline]
    pub fn centres_on(&self, goal: Point) -> Bounds {
        let body = self.within.and_then(|_| self.body.iter().copied().reduce(Bounds::union));
        Bounds::at(self.geometry.lattice.centre(goal)).minus(body.unwrap_or_default())
    }

    /// Whether [`Self::list_ends_in`] serves, and is quick.
    pub fn can_list_ends_by_area(&self, start: Point) -> bool {
        let is_short = |area: Bounds| area.size().reach() <= MOST_SIDE_IN_REACH;
        self.listing == Listing::InSet && !self.needs_sight && self.cells_in_reach(start).all(is_short)
    }

    /// For goals that are only in the set: adds the cells of an area that end the search, some perhaps twice.
    pub fn list_ends_in(&self, area: Bounds, ends: &mut Vec<Point>) -> Result<()> {
        let (Some(set), first, mut result) = (&self.set, ends.len(), Ok(())) else { return Ok(()) };
        let mut add_around = |goal: Point| {
            let near = self.cells_in_reach(goal).filter_map(|near| near.overlap(area)).flat_map(Bounds::cells);
            result = ends.try_extend(near.filter(|&at| self.reaches(at, goal)));
            result.is_err()
        };
        self.cells_in_reach_of_any(area).any(|near| set.any_in(near, &mut add_around));
        // A set's own order differs between platforms.
        sort(&mut ends[first..]);
        result
    }

    /// Lists the cells at which a search on flat squares can first reach a goal: the goals, or the rims
    /// of the areas around them. Tells whether there are at most `most`, and stops early if not.
    pub fn list_ends(&self, most: usize, cells: &mut Vec<Point>) -> Result<bool> {
        cells.clear();
        if self.listing != Listing::Listed || self.needs_sight {
            return Ok(false);
        }
        let Some(within) = self.within else {
            let are_few = self.sought.len() <= most;
            return cells.try_extend(self.sought.iter().copied().take_while(|_| are_few)).map(|()| are_few);
        };
        let depth = within.isqrt().min(i64::from(self.geometry.cells.size().z) - 1) as i32;
        for (&goal, &part) in self.sought.iter().flat_map(|goal| self.body.iter().map(move |part| (goal, part))) {
            for dz in -depth..=depth {
                let area = Bounds::at(Point { z: goal.z + dz, ..goal }).minus(part);
                if !self.list_rim(area, within - i64::from(dz).pow(2), most, cells)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Adds the rim of the cells within a squared distance of a box in one layer, unless they pass `most`.
    fn list_rim(&self, Bounds { min, max }: Bounds, within: i64, most: usize, cells: &mut Vec<Point>) -> Result<bool> {
        let size = self.geometry.cells.size();
        let half_width =
            |dy: i32| (within - i64::from(dy).pow(2)).checked_isqrt().map(|dx| dx.min(size.x.into()) as i32);
        let half_height = within.isqrt().min(size.y.into()) as i32;
        for y in min.y - half_height..=max.y + half_height {
            // A row's rim reaches in as far as the end of the next row outwards.
            let outside = (min.y - y).max(y - max.y);
            let outer = half_width(outside.max(0)).unwrap_or(0);
            let columns = match half_width((outside + 1).max(0)) {
                Some(inner) => [min.x - outer..min.x - inner + 1, max.x + inner..max.x + outer + 1],
                None => [min.x - outer..max.x + outer + 1, 0..0],
            };
            let row = columns.into_iter().flatten().map(|x| Point::new(x, y, min.z));
            cells.try_extend(row.filter_map(|cell| self.geometry.place(cell)))?;
            if cells.len() > most {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
