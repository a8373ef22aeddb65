//! Ranges and fields for a unit that need only come within reach.

use super::Workspace;
use super::goals::check_reach;
use crate::geometry::{Geometry, Lattice};
use crate::memory::{TryGrow, collected};
use crate::scene::UnitScene;
use crate::search::{GoalTest, Goals, Nodes, Store};
use crate::sort::sort;
use crate::{Bounds, CellSet, Point, Result, Spread};

/// Readies goals that stand for a spread's reach alone.
fn measure(unit: &UnitScene, spread: &Spread, workspace: &mut Workspace) -> Result<()> {
    workspace.side.goals.reset(unit.geometry, spread.within, unit.body)?;
    workspace.side.goals.needs_sight = spread.in_sight;
    workspace.goal_caches.reset(unit);
    Ok(())
}

/// Visits each cell that may be in reach of a cell.
pub(crate) fn for_each_near(
    goals: &Goals,
    unit: &UnitScene,
    cell: Point,
    mut visit: impl FnMut(Point) -> Result<()>,
) -> Result<()> {
    goals.cells_in_reach(cell).try_for_each(|area: Bounds| {
        unit.cancel.after(10 * area.count())?;
        area.cells().try_for_each(&mut visit)
    })
}

/// The cells that one step brings into reach. Looking at only these, a range takes time in proportion to the
/// reach rather than to its square.
struct Crescents {
    /// The reach on an endless plane, unless sight or a step size makes it depend on the place.
    reach: Option<Goals>,
    /// By a step's ends, moved next to the origin.
    known: Vec<([Point; 2], Vec<Point>)>,
}

impl Crescents {
    fn new(unit: &UnitScene, spread: &Spread) -> Result<Self> {
        let (mut reach, far) = (Goals::default(), Point::splat(1 << 20, unit.geometry.dimensions));
        let plane = Geometry { cells: Bounds::at(Point::ZERO).widened(far), wrap: [false; 3], ..*unit.geometry };
        reach.reset(&plane, spread.within, unit.body)?;
        // On a map smaller than the reach, it is quicker to look at every cell.
        let is_large = reach.cells_in_reach(Point::ZERO).all(|area| area.count() <= unit.geometry.cells.count());
        Ok(Self {
            reach: (is_large && !spread.in_sight && plane.subdivisions == 1).then_some(reach),
            known: Vec::new(),
        })
    }

    /// As offsets from `to`, if the cells are close together.
    fn between(&mut self, from: Point, to: Point) -> Result<Option<&[Point]>> {
        let Some(reach) = self.reach.as_ref().filter(|_| (1..=2).contains(&(to - from).reach())) else {
            return Ok(None);
        };
        // On hexes, the cells around depend on whether the row and column are odd.
        let at =
            if reach.geometry.lattice == Lattice::Square { Point::ZERO } else { Point::new(to.x & 1, to.y & 1, 0) };
        let before = at + (from - to);
        let place = self.known.iter().position(|(ends, _)| *ends == [before, at]).unwrap_or(self.known.len());
        if place == self.known.len() {
            let near = reach.cells_in_reach(at).flat_map(Bounds::cells);
            let gained = near.filter(|&cell| reach.reaches(at, cell) && !reach.reaches(before, cell));
            self.known.try_push(([before, at], collected(gained.map(|cell| cell - at))?))?;
        }
        Ok(Some(&self.known[place].1))
    }
}

/// After the flood of a range that has a reach: each cell in reach, with the cheapest node from which it is.
pub(crate) fn targets_in_reach(
    unit: &UnitScene,
    spread: &Spread,
    workspace: &mut Workspace,
) -> Result<Option<Vec<(Point, u32)>>> {
    if check_reach(unit, spread.within, spread.in_sight, true)? == 0.0 {
        return Ok(None);
    }
    measure(unit, spread, workspace)?;
    let Workspace { side, goal_caches, .. } = workspace;
    let (goals, mut reached, mut result) = (&side.goals, Vec::new(), Ok(()));
    side.stores.paged.for_each(|node, cost| {
        if let Err(error) = reached.try_push((cost, side.stores.ids.position(node), node)) {
            result = Err(error);
        }
    });
    result?;
    sort(&mut reached);
    let mut test = GoalTest { unit, goals, start: Some(spread.cells[0]), caches: goal_caches };
    let (mut targets, mut added) = (Vec::new(), CellSet::new());
    let mut crescents = Crescents::new(unit, spread)?;
    for (_, at, node) in reached {
        let mut visit = |cell: Point| {
            let target = cell * unit.geometry.subdivisions;
            let is_target = !added.contains(cell) && goals.reaches(at, target) && test.accepts(at, target);
            targets.try_extend((is_target && added.add(cell)).then_some((cell, node)))
        };
        let parent = side.stores.ids.position(side.stores.paged.parent(node));
        match crescents.between(parent, at)? {
            Some(offsets) => {
                unit.cancel.after(10 * offsets.len() as u64)?;
                offsets.iter().filter_map(|&offset| unit.geometry.place(at + offset)).try_for_each(visit)?;
            }
            None => for_each_near(goals, unit, unit.geometry.cell(at), &mut visit)?,
        }
    }
    sort(&mut targets);
    test.check().map(|()| Some(targets))
}
