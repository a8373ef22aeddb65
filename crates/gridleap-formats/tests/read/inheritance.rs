//! What Tiled's tiles, objects and layers take from classes, tiles and groups.

use crate::syntaxes::*;
use crate::*;
use serde_json::{Value, json};

const FIRST: &str = "#.../..../....";

fn project() -> Value {
    let class =
        |name, uses: &[&str], member: Value| json!({"type": "class", "name": name, "useAs": uses, "members": [member]});
    let solid = json!({"name": "solid", "type": "bool", "value": true});
    json!({"propertyTypes": [
        class("Rock", &["tile", "object", "layer"], solid.clone()),
        class("Fixture", &["property"], solid),
        class("Body", &["property"], json!({"name": "fixture", "type": "class", "propertyType": "Fixture", "value": {}})),
        class("Mud", &["tile"], json!({"name": "cost", "value": 3})),
        class("Ground", &["tile"], json!({"name": "cost", "value": 0})),
        class("Wall", &["tile"], json!({"name": "collides", "value": false})),
        class("Loop", &["tile", "property"], json!({"name": "next", "propertyType": "Loop", "value": {}})),
    ]})
}

fn notes(file: &MapFile) -> String {
    file.contents().notes.join("\n")
}

/// A map whose first row shows these tiles.
fn row_of(described: &[Value]) -> Value {
    let described: Vec<Value> =
        described.iter().zip(0..).map(|(tile, id)| with(json!({"id": id}), tile.clone())).collect();
    map(json!({"tiles": described}), json!([tiles("A", "1234/..../....")]))
}

fn class(name: &str) -> Value {
    json!({"class": name})
}

fn body(members: Value) -> Value {
    json!({"properties": [{"name": "body", "type": "class", "propertytype": "Body", "value": members}]})
}

#[test]
fn a_tile_takes_the_defaults_of_its_class() {
    let in_project = |tiles: &[Value]| seen(&row_of(tiles), Some(&project()), "", drawn);
    let opened = with(class("Rock"), property("solid", false));
    assert_eq!(in_project(&[class("Rock"), opened, json!({"type": "Mud"}), class("Ground")]), "#.3./..../....");
    assert_eq!(in_project(&[class("Obstacle"), class("Wall"), class("Fixture"), class("Other")]), FIRST);
    assert!(in_project(&[class("Loop")]).contains("\"Loop\" contains itself"));
}

#[test]
fn members_of_properties_count() {
    let solid = |flag| body(json!({"fixture": {"solid": flag}}));
    assert_eq!(walls(&row_of(&[solid(true), solid(false)]), ""), FIRST);

    // The Lua export does not say which class a property has.
    let text = row_of(&[body(json!({"fixture": {"mass": 2}})), solid(false)]).to_string();
    let file = read("", text.as_bytes(), &options("project=p"), &mut |_| Ok(project().to_string().into()));
    assert_eq!(drawn(&file.unwrap()), FIRST);

    let nested = r#"<properties><property name="a" type="class">"#.repeat(10_000);
    assert_refused(open("", format!(r#"<map width="1" height="1"><layer>{nested}"#), ""), &["nested too deeply"]);
}

#[test]
fn what_cannot_be_resolved_is_named() {
    let hidden_walls = row_of(&[with(class("Rock"), property("collides", false)), class("Rock")]);
    assert!(walls(&hidden_walls, "").contains("tile 1 blocks is a default of its class \"Rock\""));
    assert_eq!(walls(&hidden_walls, "walls=1"), FIRST);

    assert!(walls(&row_of(&[property("cost", -2)]), "").contains("the cost of 1 is -2, but must be"));

    let unmarked = row_of(&[class("Rock")]);
    assert!(walls(&unmarked, "").ends_with("no defaults: \"Rock\")"));

    let labelled = row_of(&[property("collides", true), class("Rock")]);
    assert!(seen(&labelled, None, "", notes).ends_with("no defaults: \"Rock\""));
    assert_eq!(seen(&labelled, Some(&json!({})), "", notes), "");
    let vague = objects("Walls", json!([with(rectangle(0, 0, 16, 16), property("collides", "players"))]));
    assert!(seen(&map(json!({}), json!([vague])), None, "", notes).contains("not \"players\""));
}

#[test]
fn objects_and_layers_have_classes_too() {
    let first = rectangle(0, 0, 16, 16);
    let group = json!({"type": "group", "name": "G", "class": "Rock", "layers": [tiles("A", "1.../..../....")]});
    for layer in [
        objects("A", json!([with(first.clone(), class("Rock")), rectangle(32, 0, 16, 16)])),
        objects("A", json!([with(first.clone(), body(json!({"collides": true})))])),
        with(objects("A", json!([first])), class("Rock")),
        with(tiles("A", "1.../..../...."), class("Rock")),
        with(tiles("A", "1.../..../...."), class("Collision")),
        group,
    ] {
        let map = map(json!({}), json!([tiles("Ground", "2222/2222/2222"), layer]));
        assert_eq!(seen(&map, Some(&project()), "", drawn), FIRST, "{layer}");
    }
}

#[test]
fn a_tile_object_inherits_from_its_tile() {
    let described = [with(json!({"id": 0}), property("collides", true)), json!({"id": 1, "type": "Rock"})];
    let at = |x, gid: u32, more| with(with(rectangle(x, 16, 16, 16), json!({"gid": gid})), more);
    let things =
        [at(0, 1, json!({})), at(16, 2, json!({})), at(32, 1, property("solid", false)), at(48, 2, class("Coin"))];
    let on = |layer| seen(&map(json!({"tiles": described}), json!([layer])), Some(&project()), "", drawn);
    assert_eq!(on(objects("A", json!(things))), "##../..../....");
    assert_eq!(on(with(objects("A", json!(things)), property("collides", false))), "..../..../....");
}

#[test]
fn a_layer_that_does_not_collide_keeps_only_its_costs() {
    let shape = json!({"id": 2, "objectgroup": {"objects": [rectangle(0, 0, 40, 16)]}});
    let tileset = json!({"tiles": [with(json!({"id": 0}), property("collides", true)), with(json!({"id": 1}), property("cost", 3)), shape]});
    let (below, above) = (tiles("A", "1.../..../...."), tiles("B", "1123/..../3..."));
    let group = json!({"type": "group", "name": "G", "layers": [above]});
    for passable in [with(above, property("collides", false)), with(group, property("walkable", true))] {
        assert_eq!(walls(&map(tileset.clone(), json!([below, passable])), ""), "#.3./..../....");
    }
}

#[test]
fn a_wall_name_decides_where_nothing_else_does() {
    let layers = |rows| map(json!({}), json!([tiles("Ground", "1111/1111/1111"), tiles("Walls", rows)]));
    assert_eq!(walls(&layers("2.../..../...."), ""), FIRST);
    assert_eq!(walls(&layers("2.../..../...."), "cost=1:3"), "#333/3333/3333");
    for rows in ["2222/2222/2222", "..../..../...."] {
        assert!(walls(&layers(rows), "").contains("--layer"));
    }
}
