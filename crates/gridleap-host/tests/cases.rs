//! Runs the table of cases that every binding runs. The table says how to read it.

use gridleap::{Bounds, Cell, Map, Outcome, Path, Point, Status};
use gridleap_host::*;
use serde_json::{Value as Json, json};
use std::collections::HashMap;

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

/// A world's cells: its walls, and what the rest cost. A map has no functions.
struct Floor(Option<(Vec<Bounds>, f64)>);

impl Functions for Floor {
    fn has(&self, callback: Callback) -> bool {
        callback == Callback::Cell && self.0.is_some()
    }

    fn call(&self, _: Callback, cells: &[Point]) -> gridleap::Result<Value> {
        let (walls, cost) = self.0.as_ref().unwrap();
        Ok(if walls.iter().any(|wall| wall.contains(cells[0])) { Value::Nil } else { Value::Number(*cost) })
    }
}

fn build(case: &Json) -> Result<(Source, Floor)> {
    let map = match (case["cells"].as_str(), case.get("size")) {
        (Some(cells), _) => drawn(cells)?,
        (_, Some(sides)) => Map::open(size(&value(sides).numbers("size")?)?)?,
        _ => {
            let world = Source::world(&WorldOptions::read(&entries(&case["map"]), &[])?)?;
            let walls = walls(case, world.space())?;
            return Ok((world, Floor(Some((walls, case["floor"].as_f64().unwrap_or(1.0))))));
        }
    };
    let mut source = Source::new(map, &MapOptions::read(&entries(&case["map"]), &[])?)?;
    source.remember_movement(entries(&case["map"]));
    for wall in walls(case, source.space())? {
        source.edit(|map| map.fill(wall.min, wall.max, Cell::Wall))?;
    }
    let links = [("edges", "set_edge"), ("portals", "add_portal")];
    for (call, args) in links.iter().flat_map(|(key, call)| items(&case[key]).map(move |args| (call, args))) {
        edit(&mut source, &json!({"call": call, "args": args}))?;
    }
    if case["prepare"] == true {
        edit(&mut source, &json!({"call": "prepare"}))?;
    }
    Ok((source, Floor(None)))
}

fn options(call: Call, given: &Json) -> Result<QueryOptions> {
    let mut options = QueryOptions::default();
    entries(given).iter().try_for_each(|(name, value)| options.take(call, name, value).map(drop))?;
    Ok(options)
}

fn run(case: &Json) -> Result<Json> {
    let (source, floor) = build(case)?;
    let answer = ask(case, &Searcher::new(&source, &floor, &Finders::default()))?;
    if source.map().is_ok() {
        let restored = Source::restore(&source.save()?, None)?;
        assert_eq!(ask(case, &Searcher::new(&restored, &floor, &Finders::default()))?, answer, "once saved");
    }
    Ok(answer)
}

fn ask(case: &Json, on: &Searcher<Floor>) -> Result<Json> {
    let space = on.source.space();
    let start = point(space, &case["start"])?;
    let goals = items(&case["goals"]).map(|goal| point(space, goal)).collect::<Result<Vec<_>>>()?;
    let (field, far_end) = match case["ask"].as_str() {
        Some("range") => (on.range(start, f64::INFINITY, &options(Call::Field, &case["query"])?)?, goals[0]),
        Some(_) => (on.field(&goals, &options(Call::Field, &case["query"])?)?, start),
        None => {
            let outcome = on.find(start, &goals, &options(Call::Find, &case["query"])?)?;
            return Ok(describe(outcome.status, outcome.path));
        }
    };
    let mut answer = describe(Status::Found, field.path(on, far_end)?);
    answer["reached"] = field.reached(on)?.costs.len().into();
    Ok(answer)
}

fn positions(path: &Path) -> Vec<f64> {
    match path.list(Listing::Points).unwrap() {
        Coordinates::Whole(cells) => cells.into_iter().map(f64::from).collect(),
        Coordinates::Exact(positions) => positions,
    }
}

fn describe(status: Status, path: Option<Path>) -> Json {
    let Some(path) = path else { return json!({"status": status.name()}) };
    let positions = positions(&path);
    json!({
        "status": status.name(),
        "cost": path.cost(),
        "end": <[i32; 3]>::from(path.end())[..path.dimensions()],
        "points": positions.len() / path.dimensions(),
        "hash": positions.iter().fold(0, |h, c| (h * 131 + (c * 100.0 + 0.5).floor() as i64 + 100_000) % 1_000_000_007),
    })
}

/// Takes a step that changes a map, or says that this is not one.
fn edit(source: &mut Source, step: &Json) -> Result<bool> {
    let (args, space) = (&step["args"], source.space());
    let (cell, number) = (|at: usize| point(space, &args[at]), |at: usize| args[at].as_f64().unwrap());
    match step["call"].as_str().unwrap() {
        "set_open" => source.edit(|map| Result::<_>::Ok(map.set_open(cell(0)?, args[1] == true)?)),
        "set_cost" => source.edit(|map| Result::<_>::Ok(map.set(cell(0)?, number(1))?)),
        "set_kind" => source.edit(|map| Result::<_>::Ok(map.set_kind(cell(0)?, kind(number(1))?)?)),
        "fill_kind" => source.edit(|map| Result::<_>::Ok(map.fill_kind(cell(0)?, cell(1)?, kind(number(2))?)?)),
        "set_edge" => {
            source.edit(|map| Result::<_>::Ok(map.set_edge(cell(0)?, cell(1)?, value(&args[2]).choice()?)?))
        }
        "add_portal" => source.set_portal(cell(0)?, cell(1)?, number(2)),
        "remove_portal" => source.set_portal(cell(0)?, cell(1)?, f64::INFINITY),
        "set_movement" => source.set_movement(&MoveOptions::read(&entries(&step["options"]), &[])?),
        "prepare" => source.prepare(&IndexOptions::read(&entries(&step["options"]), &[])?, None, |_| Ok(())).map(drop),
        "mark_changed" => source.mark_changed(),
        _ => return Ok(false),
    }
    .map(|()| true)
}

/// What a script has kept, by name. A path is kept as JSON that holds its words.
#[derive(Default)]
struct Kept {
    sources: HashMap<String, Source>,
    profiles: HashMap<String, Profile>,
    sets: HashMap<String, CellSet>,
    fields: HashMap<String, Field>,
    searches: HashMap<String, Search>,
    results: HashMap<String, Json>,
    finders: Finders,
}

fn path_json(path: Option<Path>) -> Json {
    let Some(path) = path else { return Json::Null };
    let points = Vec::from_iter(positions(&path).chunks(path.dimensions()).map(<[_]>::to_vec));
    json!({"cost": path.cost(), "points": points, "words": path.words().unwrap()})
}

fn path_of(words: &Json) -> Result<Path> {
    Ok(Path::from_words(&items(words).map(|word| word.as_i64().unwrap() as i32).collect::<Vec<_>>())?)
}

impl Kept {
    fn take(&mut self, step: &Json, floor: &Floor) -> Result<Json> {
        let (owner, name) = (step["on"].as_str().unwrap_or("map"), step["as"].as_str().unwrap_or_default().to_owned());
        if self.sources.get_mut(owner).map_or(Ok(false), |source| edit(source, step))? {
            return Ok(Json::Null);
        }
        if let Some(set) = self.sets.get_mut(owner) {
            let cell = value(&step["args"][0]).numbers("a cell")?;
            return Ok(if step["call"] == "add" { set.add(&cell)? } else { set.remove(&cell)? }.into());
        }
        let resolve = |arg: &Json| arg.as_str().and_then(|name| self.results.get(&name[1..])).unwrap_or(arg).clone();
        let args: Vec<Json> = items(&step["args"]).map(resolve).collect();
        let source = self.sources.get(owner).unwrap_or(&self.sources["map"]);
        let (on, space) =
            (&Searcher::new(source, floor, &self.finders).through(self.profiles.get(owner)), source.space());
        let cell = |at: usize| point(space, &args[at]);
        let set = |json: &Json| Some(Value::CellSet(self.sets.get(json.as_str()?.strip_prefix('$')?)?.clone()));
        let how = |call| {
            let mut options = QueryOptions::default();
            for (name, json) in step["options"].as_object().into_iter().flatten() {
                options.take(call, name, &set(json).unwrap_or_else(|| value(json)))?;
            }
            args.iter().filter_map(set).try_for_each(|goals| options.take_goal(call, &goals).map(drop))?;
            Result::<_>::Ok(options)
        };
        let goals = |at: usize| match args[at][0].is_number() {
            true => Ok(vec![cell(at)?]),
            false => items(&args[at]).map(|goal| point(space, goal)).collect::<Result<_>>(),
        };
        let coordinates = |at: Option<Point>| json!(at.map(|at| <[i32; 3]>::from(at)[..space.dimensions].to_vec()));
        let own_path = || path_of(&self.results[owner]["words"]);
        let outcome = |outcome: Outcome| {
            let mut json = path_json(outcome.path);
            (json["goal"], json["rounds"]) = (coordinates(outcome.goal), outcome.rounds.into());
            (json["status"], json["reason"]) = (outcome.status.name().into(), outcome.reason.map(Named::name).into());
            json
        };
        let result = match (step["call"].as_str().unwrap(), self.fields.get(owner)) {
            ("cost", Some(field)) => field.cost(on, cell(0)?)?.into(),
            ("next", Some(field)) => coordinates(field.next(on, cell(0)?)?),
            ("path", Some(field)) => path_json(field.path(on, cell(0)?)?),
            ("cost", _) => source.map()?.get(cell(0)?)?.cost().into(),
            ("kind", _) => source.map()?.kind(cell(0)?)?.into(),
            ("is_open", _) => source.map()?.is_open(cell(0)?).into(),
            ("find", _) => outcome(on.find(cell(0)?, &goals(1)?, &how(Call::Find)?)?),
            ("distance", _) => on.distance(cell(0)?, &goals(1)?, &how(Call::Find)?)?.into(),
            ("find_many", _) => {
                let anywhere = |cell| point(Space::endless(space.dimensions), cell).unwrap();
                let ends = items(&args[0]).zip(items(&args[1])).map(|(start, goal)| [start, goal].map(anywhere));
                on.find_many(ends, &how(Call::Batch)?)?.into_iter().map(outcome).collect()
            }
            ("advance", _) => {
                let search = self.searches.get_mut(owner).unwrap();
                search.advance(on, args[0].as_u64().unwrap(), None)?.map(outcome).into()
            }
            ("is_connected", _) => on.is_connected(cell(0)?, cell(1)?, &how(Call::Connected)?)?.into(),
            ("line_of_sight", _) => on.line_of_sight(cell(0)?, cell(1)?, &how(Call::Sight)?)?.into(),
            ("price", _) => on.price(&path_of(&args[0]["words"])?, &how(Call::Price)?)?.into(),
            ("rest_of", _) => {
                path_json(on.rest_of(&path_of(&args[0]["words"])?, args[1].as_u64().unwrap(), &how(Call::Price)?)?)
            }
            ("reversed", _) => path_json(Some(own_path()?.reversed()?)),
            ("joined", _) => path_json(Some(own_path()?.joined(&path_of(&args[0]["words"])?)?)),
            ("to_words", _) => own_path()?.words()?.into(),
            ("from_words", _) => path_json(Some(path_of(&args[0])?)),
            (call, _) => {
                match call {
                    "search" => _ = self.searches.insert(name, on.search(cell(0)?, &[cell(1)?], &how(Call::Find)?)?),
                    "range" => {
                        _ = self.fields.insert(name, on.range(cell(0)?, args[1].as_f64().unwrap(), &how(Call::Field)?)?)
                    }
                    "field" => _ = self.fields.insert(name, on.field(&goals(0)?, &how(Call::Field)?)?),
                    "profile" => {
                        _ = self
                            .profiles
                            .insert(name, source.profile(&Options::read(&entries(&step["options"]), &[])?)?)
                    }
                    "cell_set" => _ = self.sets.insert(name, CellSet::read("cells", &value(&args[0]))?),
                    "copy" => _ = self.sources.insert(name, source.try_clone()?),
                    _ => panic!("this runner does not know {call}"),
                }
                return Ok(Json::Null);
            }
        };
        self.results.insert(name, result.clone());
        Ok(result)
    }
}

fn gives(found: &Json, expected: &Json) -> bool {
    match (found, expected) {
        (Json::Number(a), Json::Number(b)) => (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-5,
        (Json::Array(a), Json::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| gives(a, b)),
        (Json::Object(_), Json::Object(keys)) => keys.iter().all(|(key, expected)| gives(&found[key], expected)),
        _ => found == expected,
    }
}

#[test]
fn every_script_gives_its_answers() {
    let table: Json = serde_json::from_str(&std::fs::read_to_string(TABLE).unwrap()).unwrap();
    for script in items(&table["scripts"]).chain(items(&table["profile_scripts"])) {
        let ((source, floor), mut kept) = (build(script).unwrap(), Kept::default());
        kept.sources.insert("map".into(), source);
        for step in script["steps"].as_array().unwrap() {
            let result = kept.take(step, &floor);
            let is_right = match (&result, step["error"].as_str()) {
                (Ok(found), None) => step.get("gives").is_none_or(|expected| gives(found, expected)),
                (Err(error), Some(part)) => error.to_string().contains(part),
                _ => false,
            };
            assert!(is_right, "{}: {step} gave {result:?}", script["name"]);
        }
    }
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
