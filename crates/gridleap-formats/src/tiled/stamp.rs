//! Turns outlines into walls and thin walls.
//!
//! An outline is scanned along each direction in which neighbours share a side, so no step between
//! open cells can cross it, however thin it is.

use super::canvas::{Canvas, OBJECT_CODE};
use super::grid::{Direction, Grid};
use super::outline::{Area, Outline, Spot, Transform};
use crate::Error;
use euclid::point2;
use gridleap::limits::MAX_CELLS;

/// Sorting a crossing and placing a corner take about as long as filling this many cells.
const CROSSING_WORK: f64 = 64.0;
const CORNER_WORK: f64 = 16.0;

pub struct Stamp<'a> {
    pub canvas: Canvas,
    pub grid: &'a Grid,
    /// False where shapes are terrain, which only cells can hold.
    makes_thin_walls: bool,
    work_left: f64,
}

/// Where a segment meets a line of centres.
struct Crossing {
    line: f64,
    place: f64,
    segment: usize,
}

impl<'a> Stamp<'a> {
    pub fn new(canvas: Canvas, grid: &'a Grid, makes_thin_walls: bool) -> Self {
        Self { canvas, grid, makes_thin_walls, work_left: MAX_CELLS as f64 }
    }

    /// Blocks what `outline` covers, once `transform` has put it on the screen.
    pub fn outline(&mut self, outline: &Outline, transform: &Transform) -> Result<(), Error> {
        self.pay_for(outline)?;
        let locate = |&point| self.grid.locate(transform.transform_point(point));
        let points = outline.points.iter().map(locate).collect::<Result<Vec<Spot>, _>>()?;
        let mut meets_a_line = false;
        for (pass, &direction) in self.grid.directions().iter().enumerate() {
            let lines = || points.iter().map(|&point| direction.view(point).y.ceil());
            meets_a_line |= lines().zip(lines().skip(1)).any(|(a, b)| a != b);
            let crossings = self.crossings(&points, direction)?;
            if outline.is_filled {
                self.cover(crossings, direction, pass == 0)?;
                continue;
            }
            for Crossing { line, place, segment } in crossings {
                let border = self.grid.border_on(direction, line, [points[segment], points[segment + 1]]);
                self.block(border, direction.view(point2(nearest(place), line)));
            }
        }
        if !meets_a_line && !points.is_empty() {
            let Area { min, max } = Area::from_points(&points);
            let border = self.grid.border([min, max]).filter(|_| !outline.is_filled);
            self.block(border, self.grid.nearest_centre(min.lerp(max, 0.5)));
        }
        Ok(())
    }

    /// Counts the corners of an outline towards the limit on work.
    pub fn pay_for(&mut self, outline: &Outline) -> Result<(), Error> {
        self.pay((outline.points.len() + 1) as f64 * CORNER_WORK)
    }

    fn crossings(&mut self, points: &[Spot], direction: Direction) -> Result<Vec<Crossing>, Error> {
        let reach = self.reach(direction);
        let mut crossings = vec![];
        for (segment, ends) in points.array_windows().enumerate() {
            let [a, b]: [Spot; 2] = ends.map(|end| direction.view(end));
            let (low, high) = if a.y < b.y { (a, b) } else { (b, a) };
            for line in self.spend(low.y.ceil().max(reach.min.y), high.y.ceil().min(reach.max.y), CROSSING_WORK)? {
                let place = low.x + (line - low.y) * (high.x - low.x) / (high.y - low.y);
                crossings.push(Crossing { line, place, segment });
            }
        }
        Ok(crossings)
    }

    /// Blocks a cell for each stretch of a line that is inside a shape, or with `fill` all its cells.
    fn cover(&mut self, mut crossings: Vec<Crossing>, direction: Direction, fill: bool) -> Result<(), Error> {
        let reach = self.reach(direction);
        crossings.sort_by(|a, b| a.line.total_cmp(&b.line).then(a.place.total_cmp(&b.place)));
        for &[Crossing { line, place: from, .. }, Crossing { place: to, .. }] in crossings.as_chunks().0 {
            let first = if from.ceil() < to { from.ceil() } else { nearest(from.midpoint(to)) };
            let end = if fill { to.ceil().max(first + 1.0) } else { first + 1.0 };
            for place in self.spend(first.max(reach.min.x), end.min(reach.max.x), 1.0)? {
                self.block(None, direction.view(point2(place, line)));
            }
        }
        Ok(())
    }

    /// Puts a thin wall on `border`, or else blocks the cell at `centre`.
    fn block(&mut self, border: Option<[Spot; 2]>, centre: Spot) {
        match border.filter(|_| self.makes_thin_walls) {
            Some(centres) => self.canvas.put_thin_wall(centres.map(|centre| self.grid.cell(centre))),
            None => self.canvas.put(self.grid.cell(centre), OBJECT_CODE),
        }
    }

    /// The places and lines that hold the whole map, with a margin.
    fn reach(&self, direction: Direction) -> Area {
        Area::from_points(self.canvas.corners().map(|cell| direction.view(self.grid.centre(cell)))).inflate(2.0, 2.0)
    }

    /// The whole numbers from `first` up to `end`, each paid for.
    fn spend(&mut self, first: f64, end: f64, each: f64) -> Result<impl Iterator<Item = f64> + use<>, Error> {
        self.pay((end - first).max(0.0) * each)?;
        Ok((first as i64..end as i64).map(|n| n as f64))
    }

    fn pay(&mut self, work: f64) -> Result<(), Error> {
        self.work_left -= work;
        if self.work_left < 0.0 {
            return Err(Error::new(format_args!("the shapes so far cover more than the limit of {MAX_CELLS} cells")));
        }
        Ok(())
    }
}

/// Halves go up on both sides of zero.
fn nearest(n: f64) -> f64 {
    (n + 0.5).floor()
}
