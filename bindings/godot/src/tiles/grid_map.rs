//! The cells of a `GridMap`.

use super::{Canvas, node_of_class, option};
use godot::prelude::*;
use gridleap::{Bounds, Cell, Point};
use gridleap_host::{Entries, Error, Result, Source, Value};
use std::collections::HashMap;

const OPTIONS: [&str; 3] = ["walkable", "kinds", "headroom"];

/// The number of an item, from that or from its name.
fn item_number(grid_map: &Gd<Object>, label: &str) -> Result<i32> {
    let library = grid_map.get("mesh_library").try_to::<Gd<Object>>().ok();
    let named = library.map(|mut library| library.call("find_item_by_name", &[label.to_variant()]).to::<i32>());
    let number = label.parse().ok().or(named).filter(|&number| number >= 0);
    number.ok_or_else(|| Error::invalid(format!("the mesh library has no item {label:?}")))
}

/// Godot's y is upwards, where the library's default is z.
fn stand_walker_up(entries: &mut Entries) {
    for (_, walker) in entries.iter_mut().filter(|entry| entry.0 == "walker") {
        if *walker == Value::Bool(true) {
            *walker = Value::Table(vec![]);
        }
        if let Value::Table(details) = walker {
            details.insert(0, ("up".into(), Value::Text("y".into())));
        }
    }
}

pub fn read_grid_map(given: Gd<Object>, entries: &mut Entries) -> Result<Source> {
    let mut grid_map = node_of_class(&given.to_variant(), "GridMap")?;
    stand_walker_up(entries);
    let plain = option::<Vec<String>>(entries, "walkable")?.into_iter().flatten().map(|label| (label, 0));
    let open = plain.chain(option::<Vec<(String, u8)>>(entries, "kinds")?.into_iter().flatten());
    let open = open.map(|(label, kind)| Ok((item_number(&grid_map, &label)?, kind)));
    let kinds_of_open = open.collect::<Result<HashMap<_, _>>>()?;

    let used = Vec::from(&grid_map.call("get_used_cells", &[]).to::<Array<Vector3i>>());
    let corner = |pick: fn(Vector3i, Vector3i) -> Vector3i| {
        used.iter().copied().reduce(pick).ok_or_else(|| Error::invalid("the GridMap has no cells"))
    };
    let (first, mut last) = (corner(Vector3i::coord_min)?, corner(Vector3i::coord_max)?);
    last.y = last.y.saturating_add_unsigned(option(entries, "headroom")?.unwrap_or(1));
    let mut canvas = Canvas::new(Bounds::new(first.to_array(), last.to_array()), 3, Cell::Open(1.0))?;
    let get_item = StringName::from("get_cell_item");
    for at in used {
        let kind = kinds_of_open.get(&grid_map.call(&get_item, &[at.to_variant()]).to::<i32>()).copied();
        canvas.set(Point::from(at.to_array()), kind.map_or(Cell::Wall, |_| Cell::Open(1.0)), kind.unwrap_or(0));
    }
    canvas.into_source(entries, &OPTIONS)
}
