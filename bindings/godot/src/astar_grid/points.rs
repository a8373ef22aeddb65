//! The methods that read and edit a grid's points, and find paths through them.

use super::GridleapAStarGrid2D;
use super::cells::Cells;
use crate::error::or_empty;
use crate::lists;
use crate::values::{flat, rectangle};
use godot::prelude::*;
use gridleap::{Bounds, Point};
use gridleap_host::{Error, Result};

impl GridleapAStarGrid2D {
    fn check_updated(&self) -> Result<()> {
        if self.dirty { Err(Error::invalid("the grid has changed; call update() first")) } else { Ok(()) }
    }

    pub(super) fn cells(&self) -> Result<&Cells> {
        self.check_updated()?;
        self.cells.as_ref().ok_or_else(|| Error::invalid("the point is off the grid, whose region is empty"))
    }

    fn position(&self, id: Vector2i) -> Vector2 {
        self.offset + self.shape.position(id, self.cell_size)
    }

    fn read<T: Default>(&self, id: Vector2i, read: impl FnOnce(&Cells, Point) -> T) -> T {
        or_empty(|| self.cells().and_then(|cells| Ok(read(cells, cells.point(id)?))))
    }

    /// The part of a rectangle that lies on the grid.
    fn clip(&self, region: Rect2i) -> Result<Option<Bounds>> {
        self.check_updated()?;
        let shared = (region.has_area() && self.cells.is_some()).then(|| [region, self.region].map(rectangle));
        Ok(shared.and_then(|[a, b]| {
            let (first, last) = (flat(a.min).coord_max(flat(b.min)), flat(a.max).coord_min(flat(b.max)));
            (first.x <= last.x && first.y <= last.y).then(|| Bounds::new(first.to_tuple(), last.to_tuple()))
        }))
    }

    fn one_point(&self, id: Vector2i) -> Result<Option<Bounds>> {
        self.cells()?.point(id).map(|at| Some(Bounds::new(at, at)))
    }

    fn edit(&mut self, area: Result<Option<Bounds>>, change: impl FnOnce(&mut Cells, Bounds) -> Result<()>) {
        or_empty(|| self.cells.as_mut().zip(area?).map_or(Ok(()), |(cells, area)| change(cells, area)));
    }
}

#[godot_api(secondary)]
impl GridleapAStarGrid2D {
    /// Returns whether a point lies in the region.
    #[func]
    fn is_in_bounds(&self, x: i32, y: i32) -> bool {
        self.is_in_boundsv(Vector2i::new(x, y))
    }

    /// Returns whether a point lies in the region.
    #[func]
    fn is_in_boundsv(&self, id: Vector2i) -> bool {
        self.region.contains_point(id)
    }

    /// Makes a point an obstacle, or no longer one.
    #[func]
    fn set_point_solid(&mut self, id: Vector2i, #[opt(default = true)] solid: bool) {
        self.edit(self.one_point(id), |cells, area| cells.set_solid(area, solid));
    }

    /// Returns whether a point is an obstacle.
    #[func]
    fn is_point_solid(&self, id: Vector2i) -> bool {
        self.read(id, Cells::is_solid)
    }

    /// Sets what multiplies the cost of each step onto a point. A search counts it as at least 0.01 and at most 10,000.
    #[func]
    fn set_point_weight_scale(&mut self, id: Vector2i, weight_scale: real) {
        self.edit(self.one_point(id), |cells, area| cells.set_weight(area, weight_scale));
    }

    /// Returns a point's weight scale.
    #[func]
    fn get_point_weight_scale(&self, id: Vector2i) -> real {
        self.read(id, Cells::weight)
    }

    /// Does `set_point_solid()` for the points of a rectangle that lie on the grid.
    #[func]
    fn fill_solid_region(&mut self, region: Rect2i, #[opt(default = true)] solid: bool) {
        self.edit(self.clip(region), |cells, area| cells.set_solid(area, solid));
    }

    /// Does `set_point_weight_scale()` for the points of a rectangle that lie on the grid.
    #[func]
    fn fill_weight_scale_region(&mut self, region: Rect2i, weight_scale: real) {
        self.edit(self.clip(region), |cells, area| cells.set_weight(area, weight_scale));
    }

    /// Returns a point's position, from `offset`, `cell_size` and `cell_shape`.
    #[func]
    fn get_point_position(&self, id: Vector2i) -> Vector2 {
        self.read(id, |_, _| self.position(id))
    }

    /// Returns a dictionary of `id`, `position`, `solid` and `weight_scale` for each point of a rectangle.
    #[func]
    fn get_point_data_in_region(&self, region: Rect2i) -> Array<VarDictionary> {
        or_empty(|| {
            let Some((cells, area)) = self.cells.as_ref().zip(self.clip(region)?) else { return Ok(Array::new()) };
            lists::array(area.cells().map(|at| {
                vdict! {
                    "id" => flat(at),
                    "position" => self.position(flat(at)),
                    "solid" => cells.is_solid(at),
                    "weight_scale" => cells.weight(at),
                }
            }))
        })
    }

    /// Returns the points of a shortest path, with both ends. It is empty if the start is solid, or if there is no
    /// path. With `allow_partial_path` it then leads to the point in reach that is closest to the end.
    #[func]
    fn get_id_path(
        &self,
        from_id: Vector2i,
        to_id: Vector2i,
        #[opt(default = false)] allow_partial_path: bool,
    ) -> Array<Vector2i> {
        or_empty(|| Ok(self.solve([from_id, to_id], allow_partial_path, |id| id)?.as_slice().into()))
    }

    /// Returns the positions of the points that `get_id_path()` would give.
    #[func]
    fn get_point_path(
        &self,
        from_id: Vector2i,
        to_id: Vector2i,
        #[opt(default = false)] allow_partial_path: bool,
    ) -> PackedVector2Array {
        or_empty(|| Ok(self.solve([from_id, to_id], allow_partial_path, |id| self.position(id))?.as_slice().into()))
    }
}
