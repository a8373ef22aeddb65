//! The saved form of a map.

use super::Form;
use crate::grid::PaddedIndex;
use crate::memory::{self, TryGrow};
use crate::{Axis, Cell, Edge, Error, Map, Movement, Point, Result};
use serde::{Deserialize, Serialize};
use std::iter::repeat_n;

/// Whatever goes by cell is listed row by row.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Map", deny_unknown_fields)]
pub(super) struct SavedMap {
    size: Vec<u32>,
    origin: Point,
    wrap: [bool; 3],
    movement: Movement,
    /// A bit for each cell, lowest first. Their number ties the size of the map to that of the input.
    walls: Vec<u32>,
    /// Closed cells have costs too.
    costs: Runs<f64>,
    kinds: Runs<u8>,
    thin_walls: Vec<(Point, Point)>,
    one_way_edges: Vec<(Point, Point)>,
    portals: Vec<(Point, Point, f64)>,
}

impl Form<Map> for SavedMap {
    fn of(map: &Map) -> Result<Self> {
        let cells = || map.bounds().cells();
        let mut walls = memory::zeroed::<u32>(map.bounds().count().div_ceil(32) as usize)?;
        cells().enumerate().for_each(|(at, cell)| walls[at / 32] |= u32::from(!map.is_open(cell)) << (at % 32));
        let mut closed = map.closed_costs().peekable();
        let mut kept_cost = |cell| closed.next_if(|kept| kept.0 == cell).map_or(1.0, |kept| kept.1);
        let edges = |wanted| map.edges().filter(move |edge| edge.2 == wanted).map(|(from, to, _)| (from, to));
        Ok(Self {
            size: map.size()[..map.dimensions()].to_vec(),
            origin: map.bounds().min,
            wrap: map.wrap(),
            movement: map.movement().clone(),
            walls,
            costs: Runs::of(cells().map(|cell| Ok(map.get(cell)?.cost().unwrap_or_else(|| kept_cost(cell)))))?,
            kinds: Runs::of(cells().map(|cell| map.kind(cell)))?,
            thin_walls: memory::collected(edges(Edge::Wall))?,
            one_way_edges: memory::collected(edges(Edge::OneWay))?,
            portals: memory::collected(map.portals())?,
        })
    }

    fn open(self) -> Result<Map> {
        let wrap = [Axis::X, Axis::Y, Axis::Z].into_iter().filter(|&axis| self.wrap[axis as usize]);
        let map = self.cells()?.with_origin(self.origin)?.with_movement(self.movement)?;
        let mut map = map.with_wrap(&wrap.collect::<Vec<_>>())?;
        for (edges, edge) in [(self.thin_walls, Edge::Wall), (self.one_way_edges, Edge::OneWay)] {
            edges.into_iter().try_for_each(|(from, to)| map.set_edge(from, to, edge))?;
        }
        self.portals.into_iter().try_for_each(|(from, to, cost)| map.add_portal(from, to, cost))?;
        Ok(map)
    }
}

impl SavedMap {
    /// A map of the walls, costs and kinds alone. Nothing is allocated until they agree with the size.
    fn cells(&self) -> Result<Map> {
        let bounds = PaddedIndex::new(&self.size)?.cells();
        let count = bounds.count();
        let lists = [
            ("walls", self.walls.len() as u64 == count.div_ceil(32)),
            ("costs", self.costs.count() == count),
            ("kinds", self.kinds.count() == count),
        ];
        if let Some((name, _)) = lists.iter().find(|(_, fits)| !fits) {
            return Err(Error::invalid(format!("the saved {name} are not those of a map of {count} cells")));
        }
        let is_wall = |at: usize| self.walls[at / 32] >> (at % 32) & 1 == 1;
        let cells = || self.costs.values().enumerate().map(|(at, cost)| (is_wall(at), cost));

        // A wall has no cost, so a closed cell that keeps one is made open and closed afterwards.
        let mut painted = cells().map(|(is_wall, cost)| Cell::from((!is_wall || cost != 1.0).then_some(cost)));
        let mut map = Map::from_fn(&self.size, |_| painted.next().unwrap_or(Cell::Wall))?;
        let mut closed = bounds.cells().zip(cells()).filter(|&(_, (is_wall, cost))| is_wall && cost != 1.0);
        closed.try_for_each(|(cell, _)| map.set_open(cell, false))?;
        let mut kinds = self.kinds.values();
        map.paint_kinds(bounds.min, bounds.max, |_| kinds.next().unwrap_or(0))?;
        Ok(map)
    }
}

/// Each run of equal values, as its length and its value.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Runs<T>(Vec<(u32, T)>);

impl<T: Copy + PartialEq> Runs<T> {
    fn of(values: impl Iterator<Item = Result<T>>) -> Result<Self> {
        let mut runs = Vec::new();
        for value in values {
            match (value?, runs.last_mut()) {
                (value, Some((length, last))) if value == *last => *length += 1,
                (value, _) => runs.try_push((1, value))?,
            }
        }
        Ok(Self(runs))
    }

    fn count(&self) -> u64 {
        self.0.iter().fold(0, |count, run| count.saturating_add(run.0.into()))
    }

    fn values(&self) -> impl Iterator<Item = T> {
        self.0.iter().flat_map(|&(length, value)| repeat_n(value, length as usize))
    }
}
