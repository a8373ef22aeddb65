//! Changing a map's cells and rules.

use super::GridleapMap;
use crate::error::code;
use crate::options::Given;
use crate::values::{self, with_coordinates};
use godot::global::Error as Code;
use godot::prelude::*;
use gridleap::{Bounds, Edge, Map, Point};
use gridleap_host::{Error, Named, Result, Shared, Source, arrays, parse_wrap};

impl GridleapMap {
    /// The cells, for a call that a profile does not take.
    pub(super) fn own(&self, call: &str) -> Result<&Shared> {
        self.scene.profile.as_ref().map_or(Ok(&self.scene.owner.source), |_| Err(Error::conflict(call, "a profile")))
    }

    fn change(&self, change: impl FnOnce(&mut Source) -> Result<()>) -> Code {
        code(|| change(&mut *self.own("an edit")?.write()?))
    }

    fn edit(&self, change: impl FnOnce(&mut Map) -> Result<()>) -> Code {
        self.change(|source| source.edit(change))
    }

    pub(super) fn cell(&self, given: &Variant) -> Result<Point> {
        self.scene.point("the cell", given)
    }

    fn area(&self, corner: &Variant, opposite: &Variant) -> Result<Bounds> {
        Ok(Bounds::new(self.scene.point("the corner", corner)?, self.scene.point("the corner", opposite)?))
    }
}

#[godot_api(secondary)]
impl GridleapMap {
    /// Closes or opens a cell, like a door: it keeps its cost while it is closed.
    #[func]
    fn set_open(&self, cell: Variant, open: bool) -> Code {
        self.edit(|map| Ok(map.set_open(self.cell(&cell)?, open)?))
    }

    /// Makes a cell open ground that costs from 0.01 to 10,000, or a wall if the cost is `INF`.
    #[func]
    fn set_cost(&self, cell: Variant, cost: f64) -> Code {
        self.edit(|map| Ok(map.set(self.cell(&cell)?, gridleap_host::cell(cost))?))
    }

    /// Sets the cost of every cell of the box between two corners, both included.
    #[func]
    fn fill(&self, corner: Variant, opposite: Variant, cost: f64) -> Code {
        self.edit(|map| {
            self.area(&corner, &opposite).and_then(|it| Ok(map.fill(it.min, it.max, gridleap_host::cell(cost))?))
        })
    }

    /// Sets the box between two corners from an array of costs, x varying fastest and then y.
    #[func]
    fn paint(&self, corner: Variant, opposite: Variant, costs: Variant) -> Code {
        self.change(|source| {
            let cells = values::numbers("the costs", &costs)?.into_iter().map(gridleap_host::cell);
            source.paint(self.area(&corner, &opposite)?, cells)
        })
    }

    /// Gives a cell a kind from 0 to 255, such as water or one team's door. Profiles say what kinds mean.
    #[func]
    fn set_kind(&self, cell: Variant, kind: f64) -> Code {
        self.edit(|map| Ok(map.set_kind(self.cell(&cell)?, gridleap_host::kind(kind)?)?))
    }

    /// Gives a kind to every cell of the box between two corners, both included.
    #[func]
    fn fill_kind(&self, corner: Variant, opposite: Variant, kind: f64) -> Code {
        self.edit(|map| {
            self.area(&corner, &opposite)
                .and_then(|it| Ok(map.fill_kind(it.min, it.max, gridleap_host::kind(kind)?)?))
        })
    }

    /// Sets the kinds of the box between two corners from an array, x varying fastest and then y.
    #[func]
    fn paint_kinds(&self, corner: Variant, opposite: Variant, kinds: Variant) -> Code {
        self.change(|source| {
            let kinds =
                arrays::try_collect(values::numbers("the kinds", &kinds)?.into_iter().map(gridleap_host::kind))?;
            source.paint_kinds(self.area(&corner, &opposite)?, &kinds)
        })
    }

    /// Makes the edge between two cells that share a side a "wall", "one-way" from `from` to `to`, or "open".
    #[func]
    fn set_edge(&self, from: Variant, to: Variant, kind: GString) -> Code {
        self.edit(|map| Ok(map.set_edge(self.cell(&from)?, self.cell(&to)?, Edge::parse(&kind.to_string())?)?))
    }

    /// Adds a one-way portal, or changes its cost.
    #[func]
    fn add_portal(&self, from: Variant, to: Variant, cost: f64) -> Code {
        self.change(|source| source.set_portal(self.cell(&from)?, self.cell(&to)?, cost))
    }

    /// Removes a portal, if it is there.
    #[func]
    fn remove_portal(&self, from: Variant, to: Variant) -> Code {
        self.add_portal(from, to, f64::INFINITY)
    }

    /// Replaces the way of moving. The next search rebuilds the map's tables, so keep a profile for each way that is
    /// in regular use.
    ///
    /// The options are `moves`, `corners`, `step_costs`, `step_size`, `walker`, `offsets`, `move_lists`, `alternate`
    /// and `leap`. Those that are left out return to their defaults.
    #[func]
    fn set_movement(&self, options: Given) -> Code {
        self.change(|source| {
            source.set_movement(&options.read(&[])?).map(|()| source.remember_movement(options.entries()))
        })
    }

    /// Makes the map wrap around along these axes alone, such as "x", "xy" or "".
    #[func]
    fn set_wrap(&self, axes: GString) -> Code {
        self.edit(|map| Ok(map.set_wrap(&parse_wrap(&axes.to_string())?)?))
    }

    /// Says that a world's cells have changed.
    #[func]
    fn mark_changed(&self) -> Code {
        self.change(Source::mark_changed)
    }

    /// Says that one chunk of a world has changed, or has been loaded or unloaded.
    #[func]
    fn mark_chunk_changed(&self, chunk: Variant) -> Code {
        self.change(|source| with_coordinates("the chunk", &chunk, |chunk| source.mark_chunk_changed(chunk)))
    }
}
