//! `AStarGrid2D`'s questions as gridleap's.

use super::GridleapAStarGrid2D;
use super::cells::Cells;
use super::enums::{DiagonalMode, Heuristic};
use super::scripted::{LEAST_STEP, Scripted};
use crate::lists;
use crate::values::flat;
use godot::prelude::*;
use gridleap::{Corners, Path, Point};
use gridleap_host::{Functions, MoveOptions, Moves, Profile, ProfileOptions, QueryOptions, Result, Searcher, arrays};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

impl GridleapAStarGrid2D {
    /// The way of moving, with the cost of a straight and of a diagonal step.
    fn profile_with(&self, cells: &Cells, step_costs: [f64; 2]) -> Result<Profile> {
        let (moves, corners) = match self.diagonals {
            DiagonalMode::Always => (Moves::Eight, Corners::Tunnel),
            DiagonalMode::Never => (Moves::Four, Corners::Avoid),
            DiagonalMode::AtLeastOneWalkable => (Moves::Eight, Corners::Cut),
            DiagonalMode::OnlyIfNoObstacles => (Moves::Eight, Corners::Avoid),
        };
        let movement = MoveOptions {
            moves: Some(moves),
            corners: Some(corners),
            step_costs: Some(step_costs),
            ..Default::default()
        };
        cells.walls.profile(&ProfileOptions { movement, ..Default::default() })
    }

    fn profile(&self, cells: &Cells) -> Result<&Profile> {
        if let Some(profile) = self.profile.get() {
            return Ok(profile);
        }
        let profile = self.profile_with(cells, [1.0, self.compute.measure(Vector2i::ZERO, Vector2i::ONE)])?;
        Ok(self.profile.get_or_init(|| profile))
    }

    /// The points of a path, or only its turns when jumping. There are none if there is no path.
    pub(super) fn solve<T>(
        &self,
        ends: [Vector2i; 2],
        is_partial: bool,
        convert: impl Fn(Vector2i) -> T,
    ) -> Result<Vec<T>> {
        let cells = self.cells()?;
        let ends = [cells.point(ends[0])?, cells.point(ends[1])?];
        let path = if cells.is_solid(ends[0]) {
            None
        } else if self.overridden(&self.compute_name).is_some() {
            self.find_by_script(cells, ends, is_partial)?
        } else {
            self.find(cells, ends, is_partial)?
        };
        let Some(path) = path else { return Ok(vec![]) };
        if self.is_jumping {
            return arrays::collect(path.waypoints().map(flat).map(convert));
        }
        let mut points = arrays::with_capacity(path.steps() + 1)?;
        path.iter().for_each(|at| points.push(convert(flat(at))));
        Ok(points)
    }

    fn find(&self, cells: &Cells, [start, goal]: [Point; 2], is_partial: bool) -> Result<Option<Path>> {
        let source = if self.is_jumping { &cells.walls } else { cells.weighted() };
        let searcher = Searcher::new(source, &(), &self.finders).through(Some(self.profile(cells)?));
        // The library's own nearest approach goes by the straight line.
        let nearest =
            is_partial && self.estimate == Heuristic::Euclidean && self.overridden(&self.estimate_name).is_none();
        match searcher.find(start, &[goal], &QueryOptions { nearest, ..Default::default() })?.path {
            None if is_partial => self.approach(&searcher, [start, goal]),
            path => Ok(path),
        }
    }

    fn find_by_script(&self, cells: &Cells, ends: [Point; 2], is_partial: bool) -> Result<Option<Path>> {
        let weight = |at| if self.is_jumping { 1.0 } else { f64::from(cells.weight(at)) };
        let compute = self.cost_method(&self.compute_name, self.compute);
        let measure = self.cost_method(&self.estimate_name, self.estimate);
        // Each step needs the estimates at both of its ends, and a script is slow to ask.
        let known = self.overridden(&self.estimate_name).map(|_| RefCell::new(FxHashMap::default()));
        let estimate = |at| match &known {
            Some(known) => *known.borrow_mut().entry(at).or_insert_with(|| measure(at, ends[1])),
            None => measure(at, ends[1]),
        };
        let step_cost = |from, to| compute(from, to) * weight(to);
        let profile = self.profile_with(cells, [LEAST_STEP; 2])?;
        match Scripted::new(&step_cost, Some(&estimate)).find(&cells.walls, &profile, &self.finders, ends)? {
            None if is_partial => {
                let script = Scripted::new(&step_cost, None);
                self.approach(&Searcher::new(&cells.walls, &script, &self.finders).through(Some(&profile)), ends)
            }
            path => Ok(path),
        }
    }

    /// The script's override of a method, or else the default.
    fn cost_method<'a>(&'a self, name: &'a StringName, default: Heuristic) -> impl Fn(Point, Point) -> f64 {
        let script = self.overridden(name);
        move |from, to| {
            let answer = script.as_ref().and_then(|script| script.call(flat(from), flat(to)));
            answer.unwrap_or_else(|| default.measure(flat(from), flat(to)))
        }
    }

    /// The way to the point in reach with the lowest estimate, and among those to the cheapest.
    fn approach(&self, searcher: &Searcher<impl Functions>, [start, goal]: [Point; 2]) -> Result<Option<Path>> {
        let range = searcher.range(start, f64::INFINITY, &QueryOptions::default())?;
        let (reached, measure) = (range.reached(searcher)?, self.cost_method(&self.estimate_name, self.estimate));
        let ranked =
            lists::unflatten(&reached.cells, 2).zip(reached.costs).map(|(at, cost)| (measure(at, goal), cost, at));
        let closest = ranked.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        range.path(searcher, closest.map_or(start, |closest| closest.2))
    }
}
