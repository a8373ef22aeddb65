//! The shapes of Tiled's collision editor.

use crate::syntaxes::*;
use crate::*;
use serde_json::{Value, json};

const HORIZONTAL: u32 = 1 << 31;
const VERTICAL: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;

/// A tileset whose first tile has these shapes.
fn shaped([width, height]: [u32; 2], shapes: Value) -> Value {
    json!({"tilewidth": width, "tileheight": height, "tiles": [{"id": 0, "objectgroup": {"objects": shapes}}]})
}

/// Of 3x2 cells, it blocks the top left one.
fn house() -> Value {
    shaped([48, 32], json!([rectangle(0, 0, 16, 16)]))
}

#[test]
fn only_shapes_that_collide_block() {
    let small = rectangle(13, 1, 2, 2);
    let says = |flag| with(small.clone(), property("collidable", flag));
    let tile = |shape: &Value, more| with(json!({"objectgroup": {"objects": [shape]}}), more);
    for (tile, expected) in [
        (tile(&small, json!({})), '#'),
        (tile(&rectangle(-2, -2, 20, 20), json!({})), '#'),
        (tile(&polyline(&[[0.0, 16.0], [16.0, 0.0]]), json!({})), '#'),
        (tile(&polyline(&[[0.0, 0.0], [16.0, 0.0], [16.0, 16.0], [0.0, 16.0], [0.0, 0.5]]), json!({})), '#'),
        (tile(&says(false), json!({})), '.'),
        (tile(&json!({"x": 8, "y": 8, "point": true}), json!({})), '.'),
        (tile(&small, property("collides", false)), '.'),
        (tile(&small, property("cost", 3)), '3'),
        (tile(&says(true), property("collides", false)), '#'),
    ] {
        let tileset = json!({"tiles": [with(json!({"id": 0}), tile.clone()), {"id": 1, "type": "wall"}]});
        let map = map(tileset, json!([tiles("A", "..../.1../....")]));
        assert_eq!(walls(&map, ""), format!("..../.{expected}../...."), "{tile}");
    }
}

#[test]
fn a_shape_of_the_size_of_a_cell_blocks_only_that_cell_on_any_grid() {
    for orientation in ["isometric", "staggered", "hexagonal"] {
        let map = map(shaped([16, 16], json!([rectangle(0, 0, 16, 16)])), json!([tiles("A", "..../.1../....")]));
        let map = with(map, json!({"orientation": orientation, "hexsidelength": 8}));
        assert_eq!(walls(&map, ""), "..../.#../....", "{orientation}");
        assert_eq!(walls(&map, "cost=1:3"), "..../.3../....", "{orientation}");
    }
}

#[test]
fn a_large_tile_is_flipped_as_tiled_draws_it() {
    for (flags, expected) in [
        (0, "..../#.../...."),
        (HORIZONTAL, "..../..#./...."),
        (VERTICAL, "..../..../#..."),
        (HORIZONTAL | VERTICAL, "..../..../..#."),
        (DIAGONAL, "#.../..../...."),
        (DIAGONAL | HORIZONTAL, ".#../..../...."),
        (DIAGONAL | VERTICAL, "..../..../#..."),
        (DIAGONAL | HORIZONTAL | VERTICAL, "..../..../.#.."),
    ] {
        let map = map(house(), json!([flagged("A", "..../..../1...", flags)]));
        assert_eq!([walls(&map, ""), walls(&map, "layer=A")], [expected; 2], "{flags:x}");
        assert_eq!(walls(&map, "walls=1"), "..../..../#...");
    }
}

#[test]
fn a_tileset_says_where_and_how_large_its_tiles_are() {
    let drawn = |tileset| walls(&map(tileset, json!([tiles("A", "..../..../1...")])), "");
    assert_eq!(drawn(with(house(), json!({"tileoffset": {"x": 32, "y": -16}}))), "..#./..../....");
    assert_eq!(drawn(with(house(), json!({"tilerendersize": "grid"}))), "..../..../#...");
    let mut collection = house();
    collection["tiles"][0] = with(collection["tiles"][0].take(), json!({"width": 16, "height": 48}));
    assert_eq!(drawn(collection), "#.../..../....");
    assert_eq!(drawn(shaped([48, 48], json!([rectangle(34, 2, 3, 3)]))), "..#./..../....");
}

#[test]
fn an_isometric_collision_editor_is_slanted() {
    let tileset = shaped([32, 48], json!([rectangle(0, 0, 32, 16)]));
    let tileset = with(tileset, json!({"grid": {"orientation": "isometric", "width": 32, "height": 16}}));
    let map =
        with(map(tileset, json!([tiles("A", "..../.1../....")])), json!({"orientation": "isometric", "tilewidth": 32}));
    assert_eq!(walls(&map, ""), "..../.##./....");
}

#[test]
fn a_tile_object_is_scaled_flipped_turned_and_aligned() {
    let drawn = |tileset, object| {
        walls(&map(tileset, json!([objects("A", json!([with(json!({"gid": 1, "y": 48}), object)]))])), "")
    };
    assert_eq!(drawn(house(), json!({})), "..../#.../....");
    assert_eq!(drawn(house(), json!({"gid": 1 | HORIZONTAL})), "..../..#./....");
    assert_eq!(drawn(house(), json!({"width": 96, "height": 48})), "##../..../....");
    assert_eq!(drawn(house(), json!({"y": 0, "rotation": 90})), ".#../..../....");
    assert_eq!(
        drawn(with(house(), json!({"objectalignment": "topright"})), json!({"x": 64, "y": 0})),
        ".#../..../...."
    );
    let fitted = with(house(), json!({"fillmode": "preserve-aspect-fit"}));
    assert_eq!(drawn(fitted, json!({"width": 80, "height": 32})), "..../.#../....");
    assert_eq!(drawn(house(), json!({"name": "Player"})), "..../..../....");
}

#[test]
fn a_tile_object_without_shapes_blocks_what_it_stands_on() {
    let post = |x, y, width| json!([objects("Walls", json!([with(rectangle(x, y, width, 32), json!({"gid": 1}))]))]);
    assert_eq!(walls(&map(json!({}), post(16, 32, 16)), ""), ".#../.#../....");
    let slanted = with(map(json!({}), post(48, 32, 32)), json!({"orientation": "isometric", "tilewidth": 32}));
    assert_eq!(walls(&slanted, ""), "..../..#./....");
}

#[test]
fn a_line_on_a_tiles_rim_is_a_thin_wall() {
    let fence = shaped([16, 16], json!([polyline(&[[0.0, 0.0], [16.0, 0.0]])]));
    for (flags, expected) in [(0, "1,0 1,1"), (VERTICAL, "1,1 1,2"), (DIAGONAL, "0,1 1,1")] {
        let map = map(fence.clone(), json!([flagged("A", "..../.1../....", flags)]));
        assert_eq!([walls(&map, ""), seen(&map, None, "", thin_walls)], ["..../..../....", expected]);
    }
}
