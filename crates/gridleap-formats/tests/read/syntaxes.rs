//! Writes a Tiled map that is given as JSON in all three syntaxes, so that a test covers them all.

use crate::*;
use serde_json::{Value, json};

/// A map of 4x3 cells of 16 pixels.
pub fn map(tileset: Value, layers: Value) -> Value {
    let tileset = with(json!({"firstgid": 1, "tilewidth": 16, "tileheight": 16}), tileset);
    let size = json!({"width": 4, "height": 3, "tilewidth": 16, "tileheight": 16});
    with(size, json!({"orientation": "orthogonal", "tilesets": [tileset], "layers": layers}))
}

/// `base` with more fields.
pub fn with(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

/// A layer from rows such as `01../..../....`, whose tiles have these flag bits.
pub fn flagged(name: &str, rows: &str, flags: u32) -> Value {
    let data: Vec<u32> =
        rows.chars().filter(|&c| c != '/').map(|c| c.to_digit(10).map_or(0, |id| id | flags)).collect();
    json!({"type": "tilelayer", "name": name, "width": 4, "height": 3, "data": data})
}

pub fn tiles(name: &str, rows: &str) -> Value {
    flagged(name, rows, 0)
}

pub fn objects(name: &str, objects: Value) -> Value {
    json!({"type": "objectgroup", "name": name, "objects": objects})
}

pub fn rectangle(x: i32, y: i32, width: i32, height: i32) -> Value {
    json!({"x": x, "y": y, "width": width, "height": height})
}

pub fn polyline(points: &[[f64; 2]]) -> Value {
    json!({"polyline": points.iter().map(|[x, y]| json!({"x": x, "y": y})).collect::<Vec<_>>()})
}

/// The fields of something with one property.
pub fn property(name: &str, value: impl Into<Value>) -> Value {
    json!({"properties": [{"name": name, "value": value.into()}]})
}

/// What `look` sees in the map, which must be the same in each syntax. `project` is the only companion.
#[track_caller]
pub fn seen(map: &Value, project: Option<&Value>, words: &str, look: fn(&MapFile) -> String) -> String {
    let options = Options { project: project.map(|_| "p".into()), ..options(words) };
    let [json, xml, lua] = [map.to_string(), xml("map", map), format!("return {}", lua(map))].map(|text| {
        let file = read("", text.as_bytes(), &options, &mut |_| Ok(project.unwrap().to_string().into()));
        file.map_or_else(|error| error.to_string(), |file| look(&file))
    });
    assert_eq!([&xml, &lua], [&json; 2]);
    json
}

/// The map's rows, or the error.
#[track_caller]
pub fn walls(map: &Value, words: &str) -> String {
    seen(map, None, words, drawn)
}

fn xml(tag: &str, json: &Value) -> String {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let (mut attributes, mut body) = (String::new(), String::new());
    for (key, value) in json.as_object().unwrap() {
        let items = value.as_array().into_iter().flatten();
        let each = |tag| items.clone().map(|item| xml(tag, item)).collect::<String>();
        let layer = |item: &Value| xml(item["type"].as_str().unwrap().trim_start_matches("tile"), item);
        let point = |item: &Value| format!("{},{} ", item["x"], item["y"]);
        body += &match &**key {
            "tilesets" | "tiles" | "objects" => each(key.trim_end_matches('s')),
            "layers" => items.map(layer).collect(),
            "properties" => format!("<properties>{}</properties>", each("property")),
            "data" => format!("<data encoding=\"csv\">{}</data>", text(value).trim_matches(['[', ']'])),
            "polygon" | "polyline" => format!("<{key} points=\"{}\"/>", items.map(point).collect::<String>()),
            "point" | "ellipse" => format!("<{key}/>"),
            "value" if value.is_object() => {
                let members = value.as_object().unwrap().iter().map(|(name, value)| {
                    let kind = if value.is_object() { "class" } else { "string" };
                    xml("property", &json!({"name": name, "type": kind, "value": value}))
                });
                format!("<properties>{}</properties>", members.collect::<String>())
            }
            _ if value.is_object() => xml(key, value),
            _ => {
                attributes += &format!(" {key}=\"{}\"", text(value));
                continue;
            }
        };
    }
    format!("<{tag}{attributes}>{body}</{tag}>")
}

fn lua(json: &Value) -> String {
    let field = |(key, value): (&String, &Value)| match &**key {
        "point" | "ellipse" => format!("shape = \"{key}\""),
        "objectgroup" => format!("objectGroup = {}", lua(value)),
        "properties" => {
            let pairs =
                value.as_array().unwrap().iter().map(|item| format!("[{}] = {}", item["name"], lua(&item["value"])));
            format!("properties = {{ {} }}", pairs.collect::<Vec<_>>().join(", "))
        }
        _ => format!("{key} = {}", lua(value)),
    };
    let entries: Vec<String> = match json {
        Value::Array(items) => items.iter().map(lua).collect(),
        Value::Object(fields) => fields.iter().map(field).collect(),
        _ => return json.to_string(),
    };
    format!("{{ {} }}", entries.join(",\n"))
}

const EXPORT: &str = r#"return {
  orientation = "orthogonal", width = 9, height = 9, tilewidth = 16, tileheight = 16, properties = {},
  tilesets = { { name = "t", firstgid = 1, filename = "t.tsx", exportfilename = "t.lua" } },
  layers = { { type = "tilelayer", name = "A", encoding = "lua", chunks = {
    { x = -2, y = 0, width = 2, height = 1, data = { 2147483650, 1 } }
  } } }
}"#;

#[test]
fn a_lua_export_may_be_infinite_and_have_external_tilesets() {
    let mut files = |path: &str| {
        Ok(match path {
            "t.lua" => r#"return { tiles = { { id = 1, properties = { ["solid"] = true } } } }"#.into(),
            _ => r#"<tileset><tile id="0" type="Wall"/></tileset>"#.into(),
        })
    };
    let mut with_files = |text: &str| read("a.lua", text.as_bytes(), &options(""), &mut files).unwrap();
    assert_eq!((drawn(&with_files(EXPORT)).as_str(), with_files(EXPORT).origin().x), ("#.", -2));
    assert_eq!(drawn(&with_files(&EXPORT.replace("exportfilename", "unused"))), ".#");
    assert_eq!(cells("", EXPORT.replace("\"t.tsx\"", "\"t.tsx\", tiles = {}"), "walls=1"), ".#");
    assert_survives_damage("a.lua", EXPORT.as_bytes(), "walls=1");
}

#[test]
fn lua_is_never_run() {
    let refuse = |text: &str, parts| assert_refused(open("a.lua", text, ""), parts);
    refuse(&EXPORT.replace("\"t\"", "os.exit()"), &["line 3", "no code"]);
    refuse("local map = {}\nreturn map", &["line 1", "no code"]);
    refuse(&format!("return {}", "{".repeat(100_000)), &["nested too deeply"]);
    refuse("return { 1, a = 2 }", &["mixes"]);
    assert_eq!(
        open("", "return { a = 1 }", "").unwrap_err().to_string(),
        "not a valid Tiled Lua map: missing field `layers`"
    );
}

#[test]
fn a_world_lists_its_maps() {
    let world = json!({"maps": [{"fileName": "a.tmx"}, {"fileName": "b/c.tmj"}], "patterns": [{"regexp": "cave.*"}]});
    assert_refused(open("a.world", world.to_string(), ""), &["world", r#""a.tmx", "b/c.tmj", "cave.*""#]);
}

#[test]
fn older_json_keys_its_tiles_by_id() {
    let shapes = json!({"objects": [rectangle(2, 2, 4, 4)]});
    let tileset = json!({
        "tiles": {"0": {"objectgroup": shapes}, "1": {"objectgroup": shapes}, "2": {"type": "wall"}},
        "tileproperties": {"1": {"collides": "false"}, "3": {"cost": 3}},
    });
    assert_eq!(cells("", map(tileset, json!([tiles("A", "1234/..../....")])).to_string(), ""), "#.#3/..../....");
}
