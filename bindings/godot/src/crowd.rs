use crate::error::{attempt, code, or_empty};
use crate::lists::{self, or_no_cells};
use crate::map::GridleapMap;
use crate::scene::Scene;
use crate::values::{one_or_many, value, vector_or_null};
use godot::builtin::AnyArray;
use godot::global::Error as Code;
use godot::prelude::*;
use gridleap_host::{Crowd, Plan, Result, arrays};

/// Units that move on one map, a tick at a time, and never collide. `GridleapMap.crowd()` makes one.
///
/// The map may be edited between ticks.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct GridleapCrowd {
    scene: Scene,
    crowd: Crowd,
}

impl GridleapCrowd {
    pub fn wrap(scene: Scene, crowd: Crowd) -> Gd<Self> {
        Gd::from_object(Self { scene, crowd })
    }
}

fn add(crowd: &mut Crowd, scene: &Scene, cell: &Variant) -> i64 {
    attempt(|| scene.ask(|on| crowd.add(on, scene.point("the start", cell)?))).map_or(-1, |unit| unit as i64)
}

#[godot_api]
impl GridleapCrowd {
    /// Adds a unit, and returns its number, which is the lowest that is not in use; -1 on failure.
    #[func]
    fn add(&mut self, cell: Variant) -> i64 {
        add(&mut self.crowd, &self.scene, &cell)
    }

    /// The same for a unit with the moves, costs and size of a profile of the crowd's map.
    #[func]
    fn add_as(&mut self, cell: Variant, profile: Gd<GridleapMap>) -> i64 {
        add(&mut self.crowd, &profile.bind().scene, &cell)
    }

    /// Takes a unit out. A later one may get its number.
    #[func]
    fn remove(&mut self, unit: i64) -> Code {
        code(|| self.crowd.remove(unit as f64))
    }

    /// Sends a unit or an array of units to one goal, or each to its own of an array of goals. Units that are sent
    /// to one goal end in distinct cells close around it.
    #[func]
    fn send(&mut self, units: Variant, goal: Variant) -> Code {
        code(|| {
            let units = arrays::try_collect(one_or_many(&units).iter().map(|unit| value(unit).number("a unit")))?;
            self.crowd.send(units, &self.scene.points("the goal", &goal)?)
        })
    }

    /// Moves every unit by at most one step, and returns how many have yet to come to rest.
    #[func]
    fn step(&mut self) -> i64 {
        or_empty(|| self.scene.ask(|on| self.crowd.step(on))) as i64
    }

    /// Returns the cell of a unit.
    #[func]
    fn get_position(&self, unit: i64) -> Variant {
        vector_or_null(attempt(|| self.crowd.position(unit as f64)), self.scene.dimensions())
    }

    /// Returns "moving", "arrived", or "cut-off" if no way leads to the unit's goal and it goes as near as it can.
    #[func]
    fn get_status(&self, unit: i64) -> GString {
        or_empty(|| Ok(self.crowd.status(unit as f64)?.name().into()))
    }

    /// Returns the unit that covers a cell, or -1.
    #[func]
    fn get_unit_at(&self, cell: Variant) -> i64 {
        let unit = or_empty(|| Ok(self.crowd.units().unit_at(self.scene.point("the cell", &cell)?)?));
        unit.map_or(-1, |unit| unit as i64)
    }

    /// Returns the numbers of the units, in order.
    #[func]
    fn get_units(&self) -> PackedInt32Array {
        or_empty(|| Ok(self.crowd.positions()?.units.into()))
    }

    /// Returns the cell of each of `get_units()`.
    #[func]
    fn get_positions(&self) -> AnyArray {
        or_no_cells(|| lists::cells(self.crowd.units().positions().flatten(), self.scene.dimensions()))
    }
}

/// Timed paths on which no two units collide, from `GridleapMap.plan_crowd()`.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct GridleapPlan {
    /// Whether there is a plan.
    #[var(no_set)]
    solved: bool,
    /// For each unit, an array of its cell at each tick from 0. It stays at the last.
    #[var(no_set)]
    paths: VarArray,
    /// The sum of the ticks at which each unit arrives for the last time.
    #[var(no_set)]
    cost: i64,
    /// The sum of the fewest ticks that each unit would take alone.
    #[var(no_set)]
    lower_bound: i64,
    /// Why there is no plan: "goal-blocked", "cut-off", "impossible" or "max-effort". It is empty if there is one.
    #[var(no_set)]
    reason: GString,
    /// The reason in words.
    #[var(no_set)]
    explanation: GString,
}

impl GridleapPlan {
    pub fn wrap(plan: &Plan, dimensions: usize) -> Result<Gd<Self>> {
        let paths = plan.paths.iter().map(|path| Ok(lists::cells(path.iter().copied(), dimensions)?.to_variant()));
        Ok(Gd::from_object(Self {
            solved: plan.is_solved(),
            paths: paths.collect::<Result<_>>()?,
            cost: plan.cost as i64,
            lower_bound: plan.lower_bound as i64,
            reason: plan.failure.map(|failure| failure.name().into()).unwrap_or_default(),
            explanation: plan.failure.map(|failure| GString::from(&failure.to_string())).unwrap_or_default(),
        }))
    }
}
