use crate::error::{code, or_empty, or_infinite};
use crate::lists::{self, or_no_cells};
use crate::path::GridleapPath;
use crate::scene::Scene;
use crate::values::vector_or_null;
use godot::builtin::AnyArray;
use godot::global::Error as Code;
use godot::prelude::*;
use gridleap_host::{Field, arrays, count};

/// A movement range or a flow field, from `GridleapMap.range()` or `GridleapMap.field()`.
///
/// After the map is edited, the next question repairs it.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct GridleapField {
    scene: Scene,
    field: Field,
}

impl GridleapField {
    pub fn wrap(scene: Scene, field: Field) -> Gd<Self> {
        Gd::from_object(Self { scene, field })
    }
}

#[godot_api]
impl GridleapField {
    /// Returns the cost from the start to a cell, or from a cell to the cheapest goal; `INF` out of reach.
    #[func]
    fn get_cost(&self, cell: Variant) -> f64 {
        or_infinite(|| self.scene.ask(|on| self.field.cost(on, self.scene.point("the cell", &cell)?)))
    }

    /// Returns the cell one step closer to a goal or, in a range, to the start; `null` if there is none.
    #[func]
    fn get_next(&self, cell: Variant) -> Variant {
        let next = or_empty(|| self.scene.ask(|on| self.field.next(on, self.scene.point("the cell", &cell)?)));
        vector_or_null(next, self.scene.dimensions())
    }

    /// Returns the path from the start to a cell, or from a cell to the cheapest goal; `null` out of reach.
    #[func]
    fn get_path(&self, cell: Variant) -> Option<Gd<GridleapPath>> {
        let path = or_empty(|| self.scene.ask(|on| self.field.path(on, self.scene.point("the cell", &cell)?)));
        path.map(GridleapPath::wrap)
    }

    /// Returns the cells in reach. The time follows their number, not the map's size.
    #[func]
    fn get_cells(&self) -> AnyArray {
        or_no_cells(|| {
            let (reached, dimensions) = (self.scene.ask(|on| self.field.reached(on))?, self.scene.dimensions());
            lists::cells(lists::unflatten(&reached.cells, dimensions), dimensions)
        })
    }

    /// Returns the cost of every cell of the map, x varying fastest and then y; `INF` out of reach.
    #[func]
    fn get_costs(&self) -> PackedFloat64Array {
        or_empty(|| {
            let area = self.scene.owner.space.area()?;
            let mut costs = arrays::filled(arrays::volume(area), 0.0)?;
            self.scene.ask(|on| self.field.write_costs(on, area, &mut costs)).map(|()| costs.into())
        })
    }

    /// Returns for every cell, in the same order, the offset to its next cell or else zero, as a
    /// `PackedVector2Array` or a `PackedVector3Array`.
    #[func]
    fn get_flow(&self) -> Variant {
        or_empty(|| {
            let (area, dimensions) = (self.scene.owner.space.area()?, self.scene.dimensions());
            let mut flow = arrays::filled(arrays::volume(area).saturating_mul(dimensions), 0)?;
            self.scene.ask(|on| self.field.write_flow(on, area, &mut flow))?;
            lists::whole_positions(&flow, dimensions)
        })
    }

    /// Adds a goal with a starting value, or changes the value of one.
    #[func]
    fn add_goal(&self, cell: Variant, #[opt(default = 0.0)] value: f64) -> Code {
        code(|| self.scene.ask(|on| self.field.add_goal(on, self.scene.point("the goal", &cell)?, value)))
    }

    /// Removes a goal, and returns whether there was one.
    #[func]
    fn remove_goal(&self, cell: Variant) -> bool {
        or_empty(|| self.scene.ask(|on| self.field.remove_goal(on, self.scene.point("the goal", &cell)?)))
    }

    /// Works on up to `budget` cells of a `deferred` field or of a repair, and returns whether the field is current.
    #[func]
    fn advance(&self, budget: i64) -> bool {
        or_empty(|| self.scene.ask(|on| self.field.advance(on, count("the budget", budget as f64)?)))
    }

    /// Returns whether a question would find no work left to do.
    #[func]
    fn is_current(&self) -> bool {
        or_empty(|| self.scene.ask(|on| Ok(self.field.is_current(on))))
    }
}
