//! Scenes from callbacks that are known only at run time.

use crate::*;
use gridleap::{Map, Point, Scene, Spread};
use gridleap_formats::MapFile;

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

impl Options for QueryOptions {
    fn names() -> impl Iterator<Item = &'static str> {
        let own = ["algorithm", "heuristic", "nearest", "within", "smooth", "exhaustive", "max_steps"];
        own.into_iter().chain(SpreadOptions::names())
    }

    fn set(&mut self, name: &str, value: &Value) -> Result<()> {
        match name {
            "algorithm" => self.algorithm = value.choice()?,
            "heuristic" => self.heuristic = value.choice()?,
            "nearest" => self.nearest = value.flag(name)?,
            "within" => self.within = value.number(name)?,
            "smooth" => self.smooth = value.flag(name)?,
            "exhaustive" => self.exhaustive = value.flag(name)?,
            "max_steps" => self.max_steps = Some(small_count(name, value)?),
            "unit_size" => self.unit_size = Some(small_count(name, value)?),
            "max_cost" => self.max_cost = Some(value.number(name)?),
            _ => self.max_expansions = Some(count(name, value.number(name)?)?),
        }
        Ok(())
    }
}

/// The settings of a [`Spread`], each named after its method there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs)]
pub struct SpreadOptions {
    pub unit_size: Option<u32>,
    pub max_cost: Option<f64>,
    pub max_expansions: Option<u64>,
}

impl SpreadOptions {
    /// The movement range from `start`, whose budget is `max_cost`.
    pub fn range(&self, start: Point) -> Spread {
        self.apply(Spread::from_start(start))
    }

    /// The distance and flow field to the cheapest of `goals`.
    pub fn field(&self, goals: &[Point]) -> Spread {
        self.apply(Spread::to_goals(goals))
    }

    fn apply(&self, spread: Spread) -> Spread {
        let spread = self.unit_size.into_iter().fold(spread, Spread::unit_size);
        let spread = self.max_cost.into_iter().fold(spread, Spread::max_cost);
        self.max_expansions.into_iter().fold(spread, Spread::max_expansions)
    }
}

impl Options for SpreadOptions {
    fn names() -> impl Iterator<Item = &'static str> {
        ["unit_size", "max_cost", "max_expansions"].into_iter()
    }

    fn set(&mut self, name: &str, value: &Value) -> Result<()> {
        match name {
            "unit_size" => self.unit_size = Some(small_count(name, value)?),
            "max_cost" => self.max_cost = Some(value.number(name)?),
            _ => self.max_expansions = Some(count(name, value.number(name)?)?),
        }
        Ok(())
    }
}

fn small_count(name: &str, value: &Value) -> Result<u32> {
    Ok(count(name, value.number(name)?)?.try_into().unwrap_or(u32::MAX))
}

impl Copy for QueryOptions {}

impl MapOptions {
    /// A new map with these settings. It keeps its own pattern of moves if none is given.
    pub fn apply(&self, mut map: Map) -> Result<Map> {
        if let Some(origin) = &self.origin {
            let origin = Space::endless(map.dimensions()).point("the origin", origin)?;
            map = map.with_origin(origin)?;
        }
        map.set_movement(self.movement.movement(map.movement())?)?;
        Ok(map.with_wrap(&self.wrap.0)?)
    }
}

impl FileOptions {
    /// The file's map with these settings.
    pub fn build(&self, file: &MapFile) -> Result<Map> {
        let map = file.to_map()?.with_movement(self.map.movement.movement_on(file.layout())?)?;
        MapOptions { movement: MoveOptions::default(), ..self.map.clone() }.apply(map)
    }
}
