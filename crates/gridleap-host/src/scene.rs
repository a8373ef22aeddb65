//! Scenes from callbacks that are known only at run time.

use crate::{MoveOptions, Options, Result, Space, Value};
use gridleap::{Bounds, Cell, Movement, Point, Scene};

type OfCell<'a, T> = Box<dyn Fn(Point) -> gridleap::Result<T> + 'a>;
type OfPair<'a, T> = Box<dyn Fn(Point, Point) -> gridleap::Result<T> + 'a>;

/// A host's functions. One that fails returns [`gridleap::Error::callback`].
#[derive(Default)]
pub struct Callbacks<'a> {
    /// As [`Scene::step_rule`]: `None` forbids the step, and a number adds to its cost.
    pub step_rule: Option<OfPair<'a, Option<f64>>>,
    /// As [`Scene::choose_moves`].
    pub choose_moves: Option<OfCell<'a, usize>>,
    /// As [`Scene::heuristic`].
    pub heuristic: Option<OfPair<'a, f64>>,
}

impl<'a> Callbacks<'a> {
    /// `map.scene()` or [`World::scene`] with these callbacks. With none, it costs nothing.
    #[inline]
    pub fn on(self, scene: Scene<'a>) -> Scene<'a> {
        // A search or a field keeps the functions that it began with, so they cannot be mixed up.
        let scene = self.step_rule.into_iter().fold(scene.key(0), Scene::step_rule);
        let scene = self.choose_moves.into_iter().fold(scene, Scene::choose_moves);
        self.heuristic.into_iter().fold(scene, Scene::heuristic)
    }
}

/// The settings of a [`World`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WorldOptions {
    /// The way of moving, which decides the dimensions; as [`Value`]s, its options stand beside the others.
    pub movement: MoveOptions,
    /// Two opposite corners, outside which no cell is asked for.
    pub bounds: Option<[Vec<f64>; 2]>,
    /// The least that a cell costs. Without it, every open cell must cost 1.
    pub cheapest: Option<f64>,
}

impl Options for WorldOptions {
    fn names() -> impl Iterator<Item = &'static str> {
        MoveOptions::names().chain(["bounds", "cheapest"])
    }

    fn set(&mut self, name: &str, value: &Value) -> Result<()> {
        match name {
            "bounds" => {
                let [corner, opposite] = value.pair(name, "two opposite corners")?;
                self.bounds = Some([corner.numbers("a corner")?, opposite.numbers("a corner")?]);
            }
            "cheapest" => self.cheapest = Some(value.number(name)?),
            _ => self.movement.set(name, value)?,
        }
        Ok(())
    }
}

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
        let mut rules = gridleap::World::new(options.movement.movement(&Movement::default())?)?;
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
    gridleap::Error::callback(format!(
        "it gave cell {at} the cost {cost}; answer true or false, or give the world its `cheapest` cost"
    ))
}
