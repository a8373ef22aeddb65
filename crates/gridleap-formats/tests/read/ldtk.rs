use crate::*;
use serde_json::{Value, json};

fn level(name: &str, cells: [u32; 4]) -> Value {
    let layer =
        |name, kind| json!({"__identifier": name, "__type": kind, "__cWid": 2, "__cHei": 2, "intGridCsv": cells});
    json!({"identifier": name, "layerInstances": [layer("Things", "Entities"), layer("Grid", "IntGrid")]})
}

fn project(names: &[Option<&str>], levels: &[Value]) -> Value {
    let values: Vec<Value> = (1..).zip(names).map(|(n, name)| json!({"value": n, "identifier": name})).collect();
    json!({"defs": {"layers": [{"identifier": "Grid", "intGridValues": values}]}, "levels": levels})
}

#[test]
fn a_lone_value_is_a_wall_unless_named_otherwise() {
    let with = |name| project(&[name], &[level("A", [0, 1, 0, 0])]).to_string();
    assert_eq!(cells("a.ldtk", with(None), ""), ".#/..");
    assert_eq!(cells("a.ldtk", with(Some("Walls")), ""), ".#/..");
    assert_refused(open("a.ldtk", with(Some("floor")), ""), &["1 (floor)", "--walkable"]);
    assert_survives_damage("a.ldtk", with(None).as_bytes(), "");
}

#[test]
fn several_values_need_a_legend() {
    let text = project(&[Some("dirt"), Some("ladder")], &[level("A", [0, 1, 2, 0])]).to_string();
    assert_refused(open("a.ldtk", &text, ""), &["1 (dirt), 2 (ladder)", "--walls"]);
    assert_eq!(cells("a.ldtk", &text, "walls=dirt cost=2:3"), ".#/3.");
}

#[test]
fn several_levels_need_a_choice() {
    let levels = [level("A", [0, 1, 0, 0]), level("B", [1, 0, 0, 1])];
    let text = project(&[None], &levels).to_string();
    assert_refused(open("a.ldtk", &text, ""), &["--level", "\"A\", \"B\""]);
    assert_eq!(open("a.ldtk", &text, "").unwrap_err().choices().unwrap().levels, ["A", "B"]);
    assert_eq!(cells("a.ldtk", &text, "level=B"), "#./.#");
    assert_refused(open("a.ldtk", &text, "level=B layer=Things"), &["Things", "\"Grid\""]);

    let worlds = json!({"defs": project(&[None], &[])["defs"], "levels": [], "worlds": [
        {"identifier": "Up", "levels": levels}, {"identifier": "Down", "levels": [level("A", [1; 4])]},
    ]});
    assert_eq!(cells("a.ldtk", worlds.to_string(), "level=Down/A"), "##/##");
    assert_eq!(cells("a.ldtk", worlds.to_string(), "level=B"), "#./.#");
    assert_refused(open("a.ldtk", worlds.to_string(), "level=A"), &["\"Up/A\", \"Down/A\""]);
}

#[test]
fn levels_in_their_own_files() {
    let stub = json!({"identifier": "A", "layerInstances": null, "externalRelPath": "a/A.ldtkl"});
    let (text, own) = (project(&[None], &[stub]).to_string(), level("A", [0, 0, 1, 0]).to_string());
    let file = read("a.ldtk", text.as_bytes(), &options(""), &mut |path| {
        assert_eq!(path, "a/A.ldtkl");
        Ok(own.clone().into())
    });
    assert_eq!(drawn(&file.unwrap()), "../#.");
    assert_refused(open("a.ldtk", &text, ""), &["a/A.ldtkl"]);
}

#[test]
fn a_lone_level_takes_its_names_from_its_project() {
    let own = level("A", [0, 0, 1, 0]).to_string();
    let with = |name, level_name| {
        let text = project(&[name], &[level(level_name, [0; 4])]).to_string();
        read("A.ldtkl", own.as_bytes(), &options("project=../a.ldtk"), &mut |_| Ok(text.clone().into()))
    };
    assert_eq!(drawn(&with(None, "A").unwrap()), "../#.");
    assert_refused(with(Some("grass"), "A"), &["1 (grass)", "--walls"]);
    assert_refused(with(None, "Another"), &["does not say what blocks"]);
    assert_refused(open("A.ldtkl", &own, ""), &["does not say what blocks"]);

    let on_walls = |cells| open("A.ldtkl", level("A", cells).to_string().replace("\"Grid", "\"Walls"), "");
    assert_eq!(drawn(&on_walls([0, 0, 1, 0]).unwrap()), "../#.");
    assert_refused(on_walls([0, 0, 2, 0]), &["does not say what blocks"]);
}

#[test]
fn entities_mark_starts_and_goals() {
    let entity = |name, px: [i32; 2], pivot: [f64; 2]| json!({"__identifier": name, "px": px, "__pivot": pivot});
    let mut level = level("A", [0; 4]);
    level["layerInstances"][1]["__gridSize"] = json!(16);
    level["layerInstances"][0]["__pxTotalOffsetX"] = json!(16);
    level["layerInstances"][0]["entityInstances"] = json!([
        entity("PlayerStart", [8, 16], [0.5, 1.0]),
        entity("Exit", [-16, 16], [0.0, 0.0]),
        entity("Goal", [99, 0], [0.0, 0.0]),
        entity("Chest", [0, 16], [0.0, 0.0]),
    ]);
    let file = open("a.ldtk", project(&[None], &[level]).to_string(), "").unwrap();
    assert_eq!([spelled(&file.starts()), spelled(&file.goals())], ["1,0", "0,1"]);
    assert!(file.contents().notes[0].contains("\"Goal\" is off the map"));
}
