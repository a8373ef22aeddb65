//! Tiled's offsets, thin walls, starts and goals.

use crate::syntaxes::*;
use crate::*;
use serde_json::{Value, json};

const OPEN: &str = "..../..../....";

fn moved(layer: Value, x: i32, y: i32) -> Value {
    with(layer, json!({"offsetx": x, "offsety": y}))
}

fn ground() -> Value {
    tiles("Ground", "2222/2222/2222")
}

#[test]
fn an_offset_moves_tiles_to_the_nearest_cell() {
    let rock = |x, y| {
        let group = json!({"type": "group", "name": "G", "layers": [moved(tiles("A", "..../.1../...."), x, 0)]});
        map(json!({"tiles": [{"id": 0, "type": "wall"}]}), json!([ground(), moved(group, 0, y)]))
    };
    for (x, y, expected) in
        [(32, -16, "...#/..../...."), (-9, 7, "..../#.../...."), (8, -8, "..../.#../...."), (99, 0, OPEN)]
    {
        assert_eq!([walls(&rock(x, y), ""), walls(&rock(x, y), "layer=A")], [expected; 2], "{x},{y}");
    }
    let on = |orientation, x, y| walls(&with(rock(x, y), json!({"orientation": orientation, "hexsidelength": 8})), "");
    assert_eq!(on("isometric", 8, 8), "..../..#./....");
    assert_eq!(on("hexagonal", 8, 12), "..../..../..#.");
    assert_eq!(on("staggered", -8, -8), ".#../..../....");
}

#[test]
fn a_backdrop_does_not_move_the_grid() {
    let wall = objects("Walls", json!([rectangle(16, 0, 16, 16)]));
    let sky = moved(tiles("Sky", "2222/2222/2222"), -32, 0);
    for layers in [json!([sky, ground(), wall]), json!([with(sky.clone(), json!({"parallaxx": 0.5})), wall])] {
        assert_eq!(walls(&map(json!({}), layers), ""), ".#../..../....");
    }
}

#[test]
fn lines_along_borders_are_thin_walls() {
    for (line, cells, expected) in [
        (polyline(&[[16.0, 0.0], [16.0, 16.0], [48.0, 16.0]]), OPEN, "0,0 1,0; 1,0 1,1; 2,0 2,1"),
        (polyline(&[[1.2, 32.9], [15.0, 30.5]]), OPEN, "0,1 0,2"),
        (polyline(&[[17.0, 16.0], [22.0, 16.0]]), OPEN, "1,0 1,1"),
        (rectangle(32, 16, 0, 32), OPEN, "1,1 2,1; 1,2 2,2"),
        (polyline(&[[0.0, 0.0], [64.0, 0.0]]), OPEN, ""),
        (polyline(&[[0.0, 16.0], [16.0, 16.0], [32.0, 32.0]]), "..../.#../....", "0,0 0,1"),
        (rectangle(0, 16, 16, 2), "..../#.../....", ""),
    ] {
        let map = map(json!({}), json!([objects("Walls", json!([line]))]));
        assert_eq!([walls(&map, ""), seen(&map, None, "", thin_walls)], [cells, expected], "{line}");
    }
}

#[test]
fn thin_walls_follow_the_grid() {
    let on = |orientation, points| {
        let map = map(json!({}), json!([objects("Walls", json!([polyline(points)]))]));
        with(map, json!({"orientation": orientation, "hexsidelength": 8}))
    };
    let thin = |map: &Value| seen(map, None, "", thin_walls);
    assert_eq!(thin(&on("isometric", &[[16.0, 0.0], [16.0, 16.0]])), "0,0 1,0");
    let hexes = on("hexagonal", &[[16.0, 4.0], [16.0, 12.0], [24.0, 16.0], [32.0, 12.0]]);
    assert_eq!([walls(&hexes, ""), thin(&hexes)], [OPEN, "0,0 1,0; 1,0 0,1; 1,0 1,1"]);

    // A staggered map cannot have them, and terrain needs cells.
    assert_eq!(walls(&on("staggered", &[[16.0, 8.0], [24.0, 16.0]]), "").matches('#').count(), 1);
    assert_eq!(walls(&on("orthogonal", &[[16.0, 0.0], [16.0, 16.0]]), "cost=object:3"), ".3../..../....");
}

#[test]
fn objects_mark_starts_and_goals() {
    let ends = |things: Value| {
        let map =
            map(json!({"tiles": [{"id": 0, "type": "Hero"}]}), json!([ground(), moved(objects("A", things), 16, 0)]));
        seen(&map, None, "layer=Ground walls=9", |file| {
            format!("{} > {}", spelled(&file.starts()), spelled(&file.goals()))
        })
    };
    let point = |name, x, y| json!({"name": name, "x": x, "y": y, "point": true});
    let exit = with(rectangle(0, 0, 48, 16), json!({"name": "To the cave", "type": "exit"}));
    assert_eq!(ends(json!([point("Player start", 0, 16), point("spawn", 0, 0), exit])), "1,1 > 2,0");
    assert_eq!(
        ends(json!([point("Spawn Point", 5, 5), point("goal2", 20, 40), point("Goal", 0, 40)])),
        "1,0 > 1,2 2,2"
    );
    assert_eq!(ends(json!([with(rectangle(0, 48, 16, 32), json!({"gid": 1}))])), "1,2 > ");
    assert_eq!(ends(json!([point("start fight", 0, 0), point("enemy spawn", 0, 0), point("exit", 99, 0)])), " > ");
}
