use crate::error::{Error, Result};
use crate::options::WorldOptions;
use crate::space::Space;
use gridleap::{Bounds, Cell, Point, Scene};
use gridleap_formats::Layout;

/// A [`gridleap::World`] for a callback whose type does not tell whether it gives costs.
#[derive(Debug)]
pub struct World {
    rules: gridleap::World,
    space: Space,
    has_costs: bool,
}

impl World {
    /// A world with these settings.
    pub fn new(options: &WorldOptions) -> Result<Self> {
        let mut rules = gridleap::World::new(options.movement.movement_on(Layout::Square)?)?;
        let mut space = Space::endless(rules.dimensions());
        if let Some([corner, opposite]) = &options.bounds {
            let bounds = Bounds::new(space.point("the corner", corner)?, space.point("the corner", opposite)?);
            rules = rules.with_bounds(bounds.min, bounds.max)?;
            space.bounds = Some(bounds);
        }
        let rules = rules.with_cheapest(options.cheapest.unwrap_or(1.0))?;
        Ok(Self { rules, space, has_costs: options.cheapest.is_some() })
    }

    /// Where its positions may lie.
    pub fn space(&self) -> Space {
        self.space
    }

    /// Says that cells have changed, so that paused searches and fields stop answering.
    pub fn mark_changed(&mut self) {
        self.rules.mark_changed();
    }

    /// The world with the function that reads its cells.
    pub fn scene<'a>(&'a self, read: impl Fn(Point) -> gridleap::Result<Cell> + 'a) -> Scene<'a> {
        // Guessing the cheapest cost would give paths that are not shortest, with no sign of it.
        self.rules.cells(move |at| match read(at)? {
            Cell::Open(cost) if cost != 1.0 && !self.has_costs => Err(unpromised(at, cost)),
            cell => Ok(cell),
        })
    }
}

#[cold]
fn unpromised(at: Point, cost: f64) -> gridleap::Error {
    gridleap::Error::callback(Error::invalid(format!(
        "the world gave cell {at} the cost {cost}; answer true or false, or give the world its `cheapest` cost"
    )))
}
