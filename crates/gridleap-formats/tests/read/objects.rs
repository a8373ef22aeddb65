//! Tiled's object layers.

use crate::*;
use serde_json::json;

const SQUARES: &str = r#"tilewidth="10" tileheight="10""#;
const OPEN: &str = "..../..../..../....";
const FIRST: &str = "#.../..../..../....";
const BOX: &str = r#"x="0" y="0" width="10" height="10""#;
const COLLIDES: &str = r#"<properties><property name="collides" type="bool" value="true"/></properties>"#;

fn ground(name: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{}</data></layer>"#, "1,".repeat(15) + "2")
}

fn tmx(attributes: &str, body: &str) -> String {
    format!(r#"<map {attributes} width="4" height="4">{}{body}</map>"#, ground("Ground"))
}

fn layer(name: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#)
}

#[track_caller]
fn walls(attributes: &str, objects: &str) -> String {
    cells("", tmx(attributes, &layer("Collisions", objects)), "")
}

#[test]
fn a_shape_blocks_the_cells_whose_centres_it_covers() {
    let shape = |attributes, kind| walls(SQUARES, &format!("<object {attributes}>{kind}</object>"));
    assert_eq!(shape(r#"x="10" y="10" width="20" height="10""#, ""), "..../.##./..../....");
    assert_eq!(shape(r#"x="8.7" y="8" width="23" height="14""#, ""), "..../.##./..../....");
    assert_eq!(shape(r#"x="-1e6" y="30" width="2e6" height="1e6""#, ""), "..../..../..../####");
    assert_eq!(shape(r#"x="20" y="10" width="30" height="10" rotation="90""#, ""), "..../.#../.#../.#..");
    assert_eq!(shape(r#"width="40" height="40""#, "<ellipse/>"), ".##./####/####/.##.");
    assert_eq!(shape(r#"width="120" height="40""#, "<ellipse/>"), "..##/####/####/..##");
    assert_eq!(shape(r#"width="120" height="40""#, "<capsule/>"), ".###/####/####/.###");
    assert_eq!(shape(r#"x="10""#, r#"<polygon points="0,0 31,0 0,31"/>"#), ".###/.##./.#../....");
    assert_eq!(shape("", r#"<polyline points="2,2 38,2 38,38"/>"#), "####/...#/...#/...#");
    let markers =
        r#"<object x="25"><point/></object><object x="15"/><object y="20" width="9" height="9"><text/></object>"#;
    assert_eq!(walls(SQUARES, &format!("{markers}<object {BOX}/>")), FIRST);
}

#[test]
fn thin_and_tiny_shapes_still_block() {
    assert_eq!(walls(SQUARES, r#"<object x="17" width="2" height="40"/>"#), ".#../.#../.#../.#..");
    assert_eq!(walls(SQUARES, r#"<object y="20" width="40" height="5"/>"#), "..../..../####/....");
    assert_eq!(walls(SQUARES, r#"<object x="7" y="7" width="2" height="2"/>"#), FIRST);
    assert_eq!(walls(SQUARES, r#"<object x="-3" width="3" height="40"/>"#), OPEN);
}

#[test]
fn no_path_crosses_a_line_on_any_grid() {
    let mut grids = vec![SQUARES.to_string(), r#"orientation="isometric" tilewidth="20" tileheight="10""#.into()];
    for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
        let stagger = format!(r#"{SQUARES} hexsidelength="4" staggeraxis="{axis}" staggerindex="{index}""#);
        grids.extend(["hexagonal", "staggered"].map(|kind| format!(r#"orientation="{kind}" {stagger}"#)));
    }
    for grid in grids {
        for degrees in (0..180).step_by(7) {
            let line =
                format!(r#"<object x="83" y="81" rotation="{degrees}"><polyline points="-900,0 900,0"/></object>"#);
            let text = format!(r#"<map {grid} width="30" height="30">{}</map>"#, layer("Walls", &line));
            let map = open("", text, "").unwrap().to_map().unwrap();
            let open: Vec<_> = map.bounds().cells().filter(|&at| map.is_open(at)).collect();
            let is_split = open.iter().step_by(7).any(|&to| map.find(open[0], to).unwrap().cost().is_none());
            assert!(is_split && map.wall_count() < 90, "{grid} at {degrees}");
        }
    }
}

#[test]
fn objects_are_placed_as_tiled_draws_them() {
    let dot = |x, y| format!(r#"<object x="{}" y="{}" width="4" height="4"/>"#, x - 2, y - 2);
    let hex = |axis, index| {
        format!(
            r#"orientation="hexagonal" tilewidth="20" tileheight="20" hexsidelength="10" staggeraxis="{axis}" staggerindex="{index}""#
        )
    };
    assert_eq!(walls(&hex("y", "odd"), &dot(40, 55)), "..../..../..../.#..");
    assert_eq!(walls(&hex("y", "even"), &dot(40, 40)), "..../..../.#../....");
    assert_eq!(walls(&hex("x", "odd"), &dot(55, 40)), "..../...#/..../....");
    assert_eq!(walls(&hex("x", "even"), &dot(55, 50)), "..../..../...#/....");
    let diamonds = |kind| format!(r#"orientation="{kind}" tilewidth="40" tileheight="20""#);
    assert_eq!(walls(&diamonds("staggered"), &dot(80, 40)), "..../..../..../.#..");
    assert_eq!(walls(&diamonds("isometric"), &dot(50, 30)), "..../..#./..../....");

    // On the screen, a tile's width to the right is one cell along x and one back along y.
    let moved = format!(r#"<objectgroup name="Walls" offsetx="40">{}</objectgroup>"#, dot(50, 30));
    assert_eq!(cells("", tmx(&diamonds("isometric"), &moved), ""), "...#/..../..../....");
    let nested = format!(
        r#"<group offsety="10"><objectgroup name="Walls" offsetx="20" offsety="10"><object {BOX}/></objectgroup></group>"#
    );
    assert_eq!(cells("", tmx(SQUARES, &nested), ""), "..../..../..#./....");
    let together = ground("Ground") + &layer("Walls", &format!("<object {BOX}/>"));
    let together = format!(r#"<map {SQUARES} width="4" height="4"><group offsetx="30">{together}</group></map>"#);
    assert_eq!(cells("", together, ""), FIRST);
}

#[test]
fn a_layer_a_class_or_a_property_says_what_blocks() {
    let map = |name, object: &str, words| open("", tmx(SQUARES, &layer(name, object)), words);
    let plain = format!("<object {BOX}/>");
    for (name, object, words) in [
        ("Collision Layer 2", plain.clone(), ""),
        ("Things", plain.clone(), "layer=Things"),
        ("Things", format!("{COLLIDES}{plain}"), ""),
        ("Things", format!("<object {BOX}>{COLLIDES}</object>"), ""),
        ("Things", format!(r#"<object {BOX} type="Wall"/><object x="20" width="9" height="9"/>"#), ""),
        (
            "Walls",
            format!(r#"{plain}<object x="20" width="9" height="9">{}</object>"#, COLLIDES.replace("true", "false")),
            "",
        ),
    ] {
        assert_eq!(drawn(&map(name, &object, words).unwrap()), FIRST, "{name} {object}");
    }
    assert_eq!(drawn(&map("Walls", &plain, "walls=2").unwrap()), "#.../..../..../...#");
    assert_eq!(drawn(&map("Spawns", &plain, "walls=2").unwrap()), "..../..../..../...#");
    assert_eq!(drawn(&map("Mud", &plain, "layer=Mud cost=object:3").unwrap()), "3.../..../..../....");
    assert_refused(map("Spawns", &plain, ""), &["does not say", "\"Ground\", \"Spawns\""]);
    assert_refused(map("Wall torches", &plain, ""), &["\"Wall torches\" may hold walls", "--layer"]);

    let alone = format!(r#"<map {SQUARES} width="4" height="4">{}</map>"#, layer("Things", &plain));
    assert_refused(open("", alone, ""), &["--layer", "Things"]);
    let both = tmx(SQUARES, &(ground("Walls") + &layer("Collisions", &plain)));
    assert_refused(open("", &both, ""), &["no tile on the layer \"Walls\""]);
    assert_eq!(cells("", &both, "layer=Collisions"), FIRST);
}

#[test]
fn a_tile_layer_that_may_be_walls_is_never_dropped() {
    let tiles = |name: &str, properties: &str, last_row: &str| {
        format!(r#"<layer name="{name}">{properties}<data encoding="csv">{}{last_row}</data></layer>"#, "0,".repeat(12))
    };
    let objects = layer("Collisions", &format!("<object {BOX}/>"));
    let beside_objects =
        |name, properties: &str| open("", tmx(SQUARES, &(tiles(name, properties, "3,3,0,0") + &objects)), "");
    for name in ["Walls", "Collision Tiles", "Walls_Top", "Blocking"] {
        assert_refused(beside_objects(name, ""), &["no tile on the layer", name]);
        assert_eq!(drawn(&beside_objects(name, COLLIDES).unwrap()), "#.../..../..../##..");
        assert_eq!(drawn(&beside_objects(name, &COLLIDES.replace("true", "false")).unwrap()), FIRST);
    }
    assert_eq!(cells("", tmx(SQUARES, &tiles("Trees", COLLIDES, "0,3,0,0")), ""), "..../..../..../.#..");

    let marked = format!(r#"<tileset firstgid="1"><tile id="2">{COLLIDES}</tile></tileset>"#);
    let two = marked + &tiles("Walls", "", "3,0,0,0") + &tiles("Obstacles", "", "0,4,0,0");
    assert_refused(open("", tmx(SQUARES, &two), ""), &["no tile on the layer \"Obstacles\""]);

    let mud = layer(
        "Mud",
        &format!(r#"<object id="5" {BOX}>{}</object>"#, COLLIDES.replace("collides", "cost").replace("true", "3")),
    );
    let notes = open("", tmx(SQUARES, &(mud + &objects)), "").unwrap().contents().notes.join("");
    assert!(notes.contains("the cost of object 5 is not terrain"), "{notes}");
}

#[test]
fn json_and_templates_give_the_same_shapes() {
    let tmj = |object| {
        let layers = json!([{"type": "objectgroup", "name": "Things", "offsetx": 10, "objects": [object]}]);
        json!({"orientation": "orthogonal", "width": 4, "height": 4, "tilewidth": 10, "tileheight": 10, "layers": layers})
    };
    let corners = json!([{"x": 0, "y": 0}, {"x": 31, "y": 0}, {"x": 0, "y": 31}]);
    let triangle = json!({"polygon": corners, "properties": [{"name": "solid", "value": true}]});
    let expected = ".###/.##./.#../....";
    assert_eq!(cells("a.tmj", tmj(triangle.clone()).to_string(), ""), expected);

    let instance = tmj(json!({"template": "t/rock"})).to_string();
    let xml = r#"<template><object class="Obstacle"><polygon points="0,0 31,0 0,31"/></object></template>"#;
    for template in [xml.into(), json!({"object": triangle}).to_string()] {
        let file = read("a.tmj", instance.as_bytes(), &options(""), &mut |_| Ok(template.clone().into()));
        assert_eq!(drawn(&file.unwrap()), expected);
    }
    assert_refused(open("a.tmj", &instance, ""), &["template \"t/rock\""]);

    let tree = r#"<template><tileset firstgid="1" source="trees"/><object gid="1" width="20" height="10"/></template>"#;
    let trees = format!(r#"<tileset><tile id="0">{COLLIDES}</tile></tileset>"#);
    let mut files = |path: &str| Ok(if path == "t/trees" { &trees } else { tree }.into());
    let instance = tmj(json!({"template": "t/rock", "y": 20})).to_string();
    assert_eq!(drawn(&read("a.tmj", instance.as_bytes(), &options(""), &mut files).unwrap()), "..../.##./..../....");
}

#[test]
fn what_cannot_be_read_is_refused() {
    let refuse = |attributes, object: &str, cause| {
        assert_refused(open("", tmx(attributes, &layer("Walls", object)), ""), &[cause]);
    };
    refuse(SQUARES, r#"<object x="NaN" width="1"/>"#, "cannot be placed");
    refuse(SQUARES, r#"<object><polygon points="0,0 1"/></object>"#, "\"1\" is not a point");
    refuse("", &format!("<object {BOX}/>"), "tile size");
    let zigzag = format!(r#"<object><polygon points="{}"/></object>"#, "0,0 1,1e9 ".repeat(20));
    let tall = format!(r#"<map {SQUARES} width="1" height="1000000">{}</map>"#, layer("Walls", &zigzag));
    assert_refused(open("", tall, ""), &["limit"]);
    assert_survives_damage(
        "a.tmx",
        tmx(SQUARES, &layer("Walls", &format!("<object {BOX}><ellipse/></object>"))).as_bytes(),
        "",
    );
}
