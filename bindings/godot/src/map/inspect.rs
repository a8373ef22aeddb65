//! Reading a map.

use super::GridleapMap;
use crate::error::{or_empty, or_infinite};
use crate::lists::{self, or_no_cells};
use crate::values::vector;
use godot::builtin::AnyArray;
use godot::prelude::*;
use gridleap::{Bounds, Map, Point};
use gridleap_host::{Named, Result, Source, arrays};

impl GridleapMap {
    fn look<T: Default>(&self, look: impl FnOnce(&Map) -> Result<T>) -> T {
        or_empty(|| self.scene.ask(|on| look(on.source.map()?)))
    }

    fn of_bounds(&self, measure: impl FnOnce(Bounds) -> Point) -> Variant {
        or_empty(|| Ok(vector(measure(self.scene.owner.space.area()?), self.scene.dimensions())))
    }

    fn of_each_cell<T: Clone + Default>(&self, write: impl FnOnce(&Source, Bounds, &mut [T]) -> Result<()>) -> Vec<T> {
        or_empty(|| {
            let area = self.scene.owner.space.area()?;
            let mut values = arrays::filled(arrays::volume(area), T::default())?;
            self.scene.ask(|on| write(on.source, area, &mut values)).map(|()| values)
        })
    }

    fn marks(&self, list: impl FnOnce(&Source) -> Vec<Point>) -> AnyArray {
        or_no_cells(|| self.scene.ask(|on| lists::cells(list(on.source), self.scene.dimensions())))
    }

    fn link(&self, from: Point, to: Point, name: &str, detail: Variant) -> VarDictionary {
        let [from, to] = [from, to].map(|cell| vector(cell, self.scene.dimensions()));
        vdict! { "from" => &from, "to" => &to, name => &detail }
    }
}

#[godot_api(secondary)]
impl GridleapMap {
    /// Returns the first cell.
    #[func]
    fn get_origin(&self) -> Variant {
        self.of_bounds(|area| area.min)
    }

    /// Returns how many cells there are along each axis.
    #[func]
    fn get_size(&self) -> Variant {
        self.of_bounds(|area| area.max - area.min + Point::new(1, 1, 1))
    }

    /// Returns whether a cell lies on the map. For most other calls a cell that does not is an error.
    #[func]
    fn has_cell(&self, cell: Variant) -> bool {
        self.cell(&cell).is_ok()
    }

    /// Returns the cost of entering a cell, or `INF` for a wall. For a profile, that is what its unit pays there.
    #[func]
    fn get_cost(&self, cell: Variant) -> f64 {
        or_infinite(|| {
            let cell = self.cell(&cell)?;
            self.scene.ask(|on| match on.profile {
                Some(_) => Ok(on.profiled(|map| map.cost(cell))??),
                None => Ok(on.source.map()?.get(cell)?.cost()),
            })
        })
    }

    /// Returns whether a cell is open.
    #[func]
    fn is_open(&self, cell: Variant) -> bool {
        self.get_cost(cell).is_finite()
    }

    /// Returns a cell's kind, which is 0 unless it was set.
    #[func]
    fn get_kind(&self, cell: Variant) -> u8 {
        self.look(|map| Ok(map.kind(self.cell(&cell)?)?))
    }

    /// Returns the map's own cost of every cell, x varying fastest and then y; `INF` for a wall.
    #[func]
    fn get_costs(&self) -> PackedFloat64Array {
        self.of_each_cell(|source, area, costs| source.write_costs(area, costs, |cost| cost)).into()
    }

    /// Returns the kind of every cell, in the same order.
    #[func]
    fn get_kinds(&self) -> PackedByteArray {
        self.of_each_cell(Source::write_kinds).into()
    }

    /// Returns the thin walls and one-way edges, each as a dictionary of `from`, `to` and `kind`.
    #[func]
    fn get_edges(&self) -> Array<VarDictionary> {
        self.look(|map| lists::array(map.edges().map(|(a, b, edge)| self.link(a, b, "kind", edge.name().to_variant()))))
    }

    /// Returns the portals, each as a dictionary of `from`, `to` and `cost`.
    #[func]
    fn get_portals(&self) -> Array<VarDictionary> {
        self.look(|map| lists::array(map.portals().map(|(a, b, cost)| self.link(a, b, "cost", cost.to_variant()))))
    }

    /// Returns the axes that wrap around, such as "xy".
    #[func]
    fn get_wrap(&self) -> GString {
        GString::from(&or_empty(|| self.scene.ask(|on| on.source.wrap())))
    }

    /// Returns the cells that the map's file marked with "S".
    #[func]
    fn get_starts(&self) -> AnyArray {
        self.marks(Source::starts)
    }

    /// Returns the cells that the map's file marked with "E".
    #[func]
    fn get_goals(&self) -> AnyArray {
        self.marks(Source::goals)
    }

    /// Returns how many cells are walls.
    #[func]
    fn get_wall_count(&self) -> i64 {
        self.look(|map| Ok(map.wall_count() as i64))
    }

    /// Returns how many separate regions of open cells there are; -1 with custom moves or anything one-way.
    #[func]
    fn get_region_count(&self) -> i64 {
        or_empty(|| self.scene.ask(|on| Ok(on.profiled(|map| map.region_count())??))).map_or(-1, |count| count as i64)
    }

    /// Returns a number that grows with every edit that changes something.
    #[func]
    fn get_revision(&self) -> i64 {
        self.look(|map| Ok(map.revision() as i64))
    }

    /// Returns the bytes that the map and its tables hold.
    #[func]
    fn get_memory(&self) -> i64 {
        self.look(|map| Ok(map.memory() as i64))
    }
}
