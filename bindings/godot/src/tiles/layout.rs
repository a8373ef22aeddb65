//! How the cells of a tile set sit together.

use super::entry;
use super::layer::tile_set;
use crate::values::value;
use godot::prelude::*;
use gridleap::HexLayout;
use gridleap_formats::Layout;
use gridleap_host::{Entries, Moves, Named, Result, Value};
use std::f64::consts::SQRT_2;

// From TileSet's enums.
const SHAPE_SQUARE: i64 = 0;
const SHAPE_ISOMETRIC: i64 = 1;
const LAYOUT_STACKED: i64 = 0;
const LAYOUT_STACKED_OFFSET: i64 = 1;
const AXIS_HORIZONTAL: i64 = 0;

/// Adds the options that make a map move as the layer's cells sit.
pub fn add_layout(layer: &Gd<Object>, entries: &mut Entries) -> Result<()> {
    let tile_set = tile_set(layer)?;
    let [shape, layout, axis] = ["tile_shape", "tile_layout", "tile_offset_axis"].map(|name| tile_set.get(name).to());
    let shifts = match (layout, axis) {
        (LAYOUT_STACKED, AXIS_HORIZONTAL) => Some(HexLayout::OddR),
        (LAYOUT_STACKED, _) => Some(HexLayout::OddQ),
        (LAYOUT_STACKED_OFFSET, AXIS_HORIZONTAL) => Some(HexLayout::EvenR),
        (LAYOUT_STACKED_OFFSET, _) => Some(HexLayout::EvenQ),
        _ => None,
    };
    let sides = layer.clone().call("get_surrounding_cells", &[Vector2i::ZERO.to_variant()]);
    let sides = Vec::from(&sides.to::<Array<Vector2i>>());
    let is_axial = |side: &Vector2i| [side.x, side.y, side.x + side.y].iter().all(|along| along.abs() <= 1);
    let layout = match (shape, shifts) {
        (SHAPE_SQUARE, _) => Layout::Square,
        (SHAPE_ISOMETRIC, Some(shifts)) => Layout::Staggered(shifts),
        (_, Some(shifts)) => Layout::Hex(shifts),
        (SHAPE_ISOMETRIC, None) if sides.iter().all(|side| side.length_squared() == 1) => Layout::Square,
        _ if sides.len() == 6 && sides.iter().all(is_axial) => Layout::Hex(HexLayout::Axial),
        _ => return add_leaps(&sides, entries),
    };
    entries.insert(0, ("layout".into(), Value::Text(layout.name().into())));
    Ok(())
}

/// The remaining layouts shear their coordinates, so each neighbour becomes a custom move. `sides` go round the cell.
fn add_leaps(sides: &[Vector2i], entries: &mut Entries) -> Result<()> {
    let moves = entry(entries, "moves").map(Value::choice).transpose()?;
    let has_corners = match (sides.len(), moves) {
        _ if entry(entries, "offsets").or(entry(entries, "move_lists")).is_some() => return Ok(()),
        (4, None | Some(Moves::Eight)) => true,
        (4, Some(Moves::Four)) | (_, None) => false,
        _ => return Err(gridleap_host::Error::conflict("these moves", "the layout of this tile set")),
    };
    let mut leaps: VarArray =
        sides.iter().map(|&side| vdict! { "to" => side, "cost" => 1, "leap" => true }.to_variant()).collect();
    for (&side, &next) in sides.iter().zip(sides.iter().cycle().skip(1)).filter(|_| has_corners) {
        leaps.push(&vdict! { "to" => side + next, "cost" => SQRT_2, "between" => &varray![side, next] }.to_variant());
    }
    entries.retain(|entry| entry.0 != "moves");
    entries.push(("offsets".into(), value(&leaps.to_variant())));
    Ok(())
}
