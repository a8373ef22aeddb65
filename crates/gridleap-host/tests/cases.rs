//! Runs the table of cases that every binding runs. The table says how to read it.

use gridleap::{Bounds, Cell, Finder, Map, Path, Point, Scene, Status};
use gridleap_host::*;
use serde_json::{Value as Json, json};

const TABLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../bindings/cases.json");

fn value(json: &Json) -> Value {
    match json {
        Json::Null => Value::Nil,
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number) => Value::Number(number.as_f64().unwrap()),
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(items) => Value::List(items.iter().map(value).collect()),
        Json::Object(_) => Value::Table(entries(json)),
    }
}

fn entries(json: &Json) -> Vec<(String, Value)> {
    json.as_object().into_iter().flatten().map(|(name, json)| (name.clone(), value(json))).collect()
}

fn items(json: &Json) -> impl Iterator<Item = &Json> {
    json.as_array().into_iter().flatten()
}

fn point(space: Space, json: &Json) -> Result<Point> {
    space.point("the cell", &value(json).numbers("a cell")?)
}

fn walls(case: &Json, space: Space) -> Result<Vec<Bounds>> {
    items(&case["walls"]).map(|wall| Ok(Bounds::new(point(space, &wall[0])?, point(space, &wall[1])?))).collect()
}

fn drawn(cells: &str) -> Result<Map> {
    let layers: Vec<Vec<&str>> = cells.split('|').map(|layer| layer.split('/').collect()).collect();
    let size = [layers[0][0].len(), layers[0].len(), layers.len()].map(|side| side as u32);
    let cell = |at: Point| match layers[at.z as usize][at.y as usize].as_bytes()[at.x as usize] {
        b'#' => Cell::Wall,
        b'.' => Cell::FLOOR,
        digit => Cell::Open((digit - b'0').into()),
    };
    Ok(Map::from_fn(&size[..if layers.len() == 1 { 2 } else { 3 }], cell)?)
}

fn run(case: &Json) -> Result<Json> {
    let map = match (case["cells"].as_str(), case.get("size")) {
        (Some(cells), _) => drawn(cells)?,
        (_, Some(sides)) => Map::open(size(&value(sides).numbers("size")?)?)?,
        _ => {
            let world = World::new(&WorldOptions::read(&entries(&case["map"]), &[])?)?;
            let walls = walls(case, world.space())?;
            let scene = world.scene(|at| Ok(walls.iter().all(|wall| !wall.contains(at)).into()));
            return ask(case, &scene, world.space());
        }
    };
    let mut map = MapOptions::read(&entries(&case["map"]), &[])?.apply(map)?;
    let space = Space::of(&map);
    for wall in walls(case, space)? {
        map.fill(wall.min, wall.max, Cell::Wall)?;
    }
    for edge in items(&case["edges"]) {
        map.set_edge(point(space, &edge[0])?, point(space, &edge[1])?, value(&edge[2]).choice()?)?;
    }
    for portal in items(&case["portals"]) {
        map.add_portal(point(space, &portal[0])?, point(space, &portal[1])?, portal[2].as_f64().unwrap())?;
    }
    if case["prepare"] == true {
        map.prepare();
    }
    ask(case, &Callbacks::default().on(map.scene()), space)
}

fn ask(case: &Json, scene: &Scene, space: Space) -> Result<Json> {
    let start = point(space, &case["start"])?;
    let goals = items(&case["goals"]).map(|goal| point(space, goal)).collect::<Result<Vec<_>>>()?;
    let options = entries(&case["query"]);
    let (spread, far_end) = match case["ask"].as_str() {
        Some("range") => (SpreadOptions::read(&options, &[])?.range(start), goals[0]),
        Some(_) => (SpreadOptions::read(&options, &[])?.field(&goals), start),
        None => {
            let outcome = Finder::new().find(scene, &QueryOptions::read(&options, &[])?.query(start, &goals))?;
            return Ok(describe(outcome.status, outcome.path, space));
        }
    };
    let field = Finder::new().spread(scene, &spread)?;
    let field = field.on(scene)?;
    let mut answer = describe(Status::Found, field.path(far_end)?, space);
    answer["reached"] = field.cells().count().into();
    Ok(answer)
}

fn describe(status: Status, path: Option<Path>, Space { dimensions, .. }: Space) -> Json {
    let Some(path) = path else { return json!({"status": status.to_string()}) };
    let route = flat::exact_route(&path, dimensions);
    json!({
        "status": status.to_string(),
        "cost": path.cost(),
        "end": flat::points([path.end()], dimensions),
        "points": route.len() / dimensions,
        "hash": route.iter().fold(0, |h, c| (h * 131 + (c * 100.0 + 0.5).floor() as i64 + 100_000) % 1_000_000_007),
    })
}

fn agrees(key: &str, expected: &Json, found: &Json) -> bool {
    match key {
        "cost" => found.as_f64().is_some_and(|cost| (cost - expected.as_f64().unwrap()).abs() < 1e-5),
        "error" => found.as_str().is_some_and(|message| message.contains(expected.as_str().unwrap())),
        "status" | "end" | "points" | "reached" | "hash" => expected == found,
        _ => true,
    }
}

#[test]
fn every_case_gives_its_answer() {
    let mut text = std::fs::read_to_string(TABLE).unwrap();
    let table: Json = serde_json::from_str(&text).unwrap();
    let rewrite = std::env::var_os("REWRITE_HASHES").is_some();
    let mut wrong = vec![];
    for case in table["cases"].as_array().unwrap() {
        let answer = run(case).unwrap_or_else(|error| json!({"error": error.to_string()}));
        for (key, expected) in case.as_object().unwrap() {
            if rewrite && key == "hash" && answer[key].is_number() {
                let (before, rest) = text.split_at(text.find(&format!("\"name\": {}", case["name"])).unwrap());
                let [old, new] = [expected, &answer[key]].map(|hash| format!("\"hash\": {hash}"));
                text = before.to_owned() + &rest.replacen(&old, &new, 1);
            } else if !agrees(key, expected, &answer[key]) {
                wrong.push(format!("{}: {key} should be {expected}, but the answer is {answer}", case["name"]));
            }
        }
    }
    assert!(wrong.is_empty(), "{}\nThe table says how to rewrite its hashes.", wrong.join("\n"));
    if rewrite {
        std::fs::write(TABLE, text).unwrap();
    }
}
