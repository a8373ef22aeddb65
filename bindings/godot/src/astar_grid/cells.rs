//! A grid's solid points and weights, as maps.

use crate::values::rectangle;
use godot::prelude::*;
use gridleap::{Bounds, Map, Point, limits};
use gridleap_host::{Error, MapOptions, Result, Source, Space, arrays};

pub struct Cells {
    area: Bounds,
    /// The solid points alone, for searches that ignore the weights or price the steps themselves.
    pub walls: Source,
    /// From the first weight that is not 1.
    weights: Option<Weights>,
}

struct Weights {
    /// As they were set, which may be outside the limits of a cost.
    given: Vec<real>,
    source: Source,
}

impl Cells {
    pub fn new(region: Rect2i) -> Result<Self> {
        let map = Map::open(gridleap_host::size(&region.size.to_array().map(f64::from))?)?;
        let area = rectangle(region);
        Ok(Self { area, walls: Source::new(map.with_origin(area.min)?, &MapOptions::default())?, weights: None })
    }

    pub fn point(&self, id: Vector2i) -> Result<Point> {
        Space { dimensions: 2, bounds: Some(self.area) }.point("the point", &id.to_array().map(f64::from))
    }

    /// The solid points and the weights.
    pub fn weighted(&self) -> &Source {
        self.weights.as_ref().map_or(&self.walls, |weights| &weights.source)
    }

    pub fn is_solid(&self, at: Point) -> bool {
        !self.walls.map().is_ok_and(|map| map.is_open(at))
    }

    pub fn weight(&self, at: Point) -> real {
        self.weights.as_ref().map_or(1.0, |weights| weights.given[arrays::index(self.area, at)])
    }

    pub fn set_solid(&mut self, area: Bounds, solid: bool) -> Result<()> {
        self.walls.edit(|map| map.fill(area.min, area.max, !solid))?;
        self.copy_to_weighted(area)
    }

    pub fn set_weight(&mut self, area: Bounds, weight: real) -> Result<()> {
        if weight.is_nan() || weight < 0.0 {
            return Err(Error::invalid(format!("the weight scale is {weight}, but must be 0 or more")));
        }
        if self.weights.is_none() && weight != 1.0 {
            let given = arrays::filled(arrays::volume(self.area), 1.0)?;
            self.weights = Some(Weights { given, source: self.walls.try_clone()? });
        }
        if let Some(weights) = &mut self.weights {
            area.cells().for_each(|at| weights.given[arrays::index(self.area, at)] = weight);
        }
        self.copy_to_weighted(area)
    }

    fn copy_to_weighted(&mut self, area: Bounds) -> Result<()> {
        let Some(Weights { given, source }) = &mut self.weights else { return Ok(()) };
        let (walls, (least, most)) = (self.walls.map()?, limits::COSTS.into_inner());
        let cost = |at| walls.is_open(at).then(|| f64::from(given[arrays::index(self.area, at)]).clamp(least, most));
        source.edit(|map| map.paint(area.min, area.max, cost))
    }
}
