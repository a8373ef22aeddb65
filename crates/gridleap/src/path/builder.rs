use super::mend::Mender;
use super::{Actions, Leg, Path, Space, push};
use crate::geometry::Geometry;
use crate::memory::{self, TryGrow};
use crate::movement::Move;
use crate::scene::UnitScene;
use crate::step::Price;
use crate::{Point, Result};
use std::hint::select_unpredictable;

const MOST_LEGS_COPIED: usize = 4096;

/// Assembles a path from its start onwards, in memory that it reuses.
#[derive(Debug, Default)]
pub(crate) struct PathBuilder {
    pub(super) legs: Vec<Leg>,
    totals: [f64; 3],
    actions: Actions,
    /// The steps so far, of which a line counts as one.
    steps: usize,
    pub(super) mender: Mender,
    pub(super) space: Space,
}

impl PathBuilder {
    pub fn begin(&mut self, unit: &UnitScene, start: Point) -> Result<()> {
        let Geometry { lattice, subdivisions, dimensions, .. } = *unit.geometry;
        (self.space, self.totals) = (Space { lattice, subdivisions, dimensions }, [0.0; 3]);
        self.legs.clear();
        self.actions.0.clear();
        self.steps = 0;
        self.legs.try_push(Leg { to: start, steps: 0 })
    }

    /// Adds equal steps of one price each or, with 0 steps, one line at any angle.
    #[inline]
    pub fn add(&mut self, to: Point, steps: u32, price: Price) -> Result<()> {
        self.actions.note(self.steps, steps.max(1), price.action)?;
        self.count(steps.max(1), [price.cost, price.cost_back, price.length]);
        push(&mut self.legs, self.space.lattice, Leg { to, steps })
    }

    /// Goes to each of these cells on plain squares in turn, by the first of two moves and then by the
    /// second, which is straight. The first is `DIAGONAL` or else vertical. Paths have hundreds of such
    /// cells, so there is no branch.
    pub fn add_bends<const DIAGONAL: bool>(&mut self, moves: [&Move; 2], cells: &[Point]) -> Result<()> {
        let mut last = self.legs.len() - 1;
        let (Leg { to: Point { mut x, mut y, z }, steps: mut straight_on }, mut counts) = (self.legs[last], [0; 2]);
        // A direction is numbered 3y + x, and anything that is not a single step 0.
        let before = last.checked_sub(1).and_then(|before| self.space.stride(self.legs[before].to, self.legs[last]));
        let mut heading = before.filter(|step| step.reach() == 1 && step.z == 0).map_or(0, |step| 3 * step.y + step.x);
        self.legs.try_resize(self.legs.len() + 2 * cells.len(), self.legs[last])?;
        let (legs, diagonal) = (&mut self.legs[..], i32::from(DIAGONAL));
        for cell in cells {
            let (dx, dy) = (cell.x - x, cell.y - y);
            let (across, down) = (dx.unsigned_abs(), dy.unsigned_abs());
            let (first, second) = if DIAGONAL { (across.min(down), across.abs_diff(down)) } else { (down, across) };
            let (sx, sy) = (dx >> 31 | 1, dy >> 31 | 1);
            let (turn_x, turn_y) = (x + sx * diagonal * first as i32, y + sy * first as i32);
            let mut add = |to: Point, steps: u32, direction: i32| {
                let turns = (steps > 0) & (direction != heading);
                heading = select_unpredictable(turns, direction, heading);
                straight_on = steps + select_unpredictable(turns, 0, straight_on);
                last += usize::from(turns);
                legs[last] = Leg { to, steps: straight_on };
            };
            add(Point::new(turn_x, turn_y, z), first, 3 * sy + sx * diagonal);
            add(Point::new(cell.x, cell.y, z), second, select_unpredictable(turn_y == cell.y, sx, 3 * sy));
            (x, y, counts) = (cell.x, cell.y, [counts[0] + first, counts[1] + second]);
        }
        self.legs.truncate(last + 1);
        for (count, step) in counts.into_iter().zip(moves) {
            self.count(count, [step.cost, step.cost, step.length]);
        }
        Ok(())
    }

    /// Goes to each of these cells on plain squares by a straight or diagonal line, each in a new direction. `moves`
    /// are a diagonal one and a straight one.
    #[inline]
    pub fn add_lines(&mut self, moves: [&Move; 2], cells: impl ExactSizeIterator<Item = Point>) -> Result<()> {
        let (mut at, mut all, mut diagonal) = (self.legs[self.legs.len() - 1].to, 0, 0);
        self.legs.try_reserve(cells.len())?;
        self.legs.extend(cells.map(|to| {
            let (across, down) = ((to.x - at.x).unsigned_abs(), (to.y - at.y).unsigned_abs());
            (at, all, diagonal) = (to, all + (across | down), diagonal + (across & down));
            Leg { to, steps: across | down }
        }));
        for (count, step) in [diagonal, all - diagonal].into_iter().zip(moves) {
            self.count(count, [step.cost, step.cost, step.length]);
        }
        Ok(())
    }

    fn count(&mut self, times: u32, amounts: [f64; 3]) {
        self.steps += times as usize;
        for (total, each) in self.totals.iter_mut().zip(amounts) {
            *total += each * f64::from(times);
        }
    }

    /// [`Self::finish`] that gives a long path the builder's own memory, since copying it would take long.
    #[inline]
    pub fn hand_over(&mut self, unit: &UnitScene) -> Result<Path> {
        if self.legs.len() <= MOST_LEGS_COPIED {
            return self.finish(unit);
        }
        let legs = std::mem::take(&mut self.legs);
        self.finish(unit).map(|path| Path { legs, ..path })
    }

    pub fn finish(&self, unit: &UnitScene) -> Result<Path> {
        let ([cost, cost_back, length], footprint) = (self.totals, unit.profile.footprint.clone());
        Ok(Path {
            watch: Default::default(),
            legs: memory::copied(&self.legs)?,
            actions: self.actions.try_clone()?,
            cost,
            cost_back,
            length,
            space: self.space,
            footprint,
            turning: None,
        })
    }
}
