//! Any bytes are refused as a saved map, profile or movement, or give one that can be searched and saved again.
//!
//! The first byte chooses the form, and for serde's forms whether the rest is JSON or postcard.

#![no_main]

use gridleap::{Finder, Footprint, Map, Movement, Profile, ProfiledMap, Query, Spread};
use gridleap_host::{Source, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

/// A few bytes can describe moves that take seconds to search with.
const MOST_EXPANSIONS: u64 = 200;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [form, bytes @ ..] = input else { return };
    let is_json = form & 8 != 0;
    let maps = || [Map::open([7, 6]), Map::open([4, 4, 3])].into_iter().flatten();
    match form % 8 {
        0 if let Some(map) = open::<Map>(bytes, is_json) => search((&map).into()),
        1 if let Some(profile) = open::<Profile>(bytes, is_json) => maps().for_each(|map| search(profile.on(&map))),
        2 if let Some(movement) = open::<Movement>(bytes, is_json) => {
            maps().flat_map(|map| map.with_movement(movement.clone())).for_each(|map| search((&map).into()));
        }
        3 if let Some(footprint) = open::<Footprint>(bytes, is_json) => {
            for map in maps() {
                map.profile().with_footprint(footprint.clone()).iter().for_each(|profile| search(profile.on(&map)));
            }
        }
        4 if let Ok(json) = serde_json::from_slice(bytes) => restore(&value(json)),
        _ => {}
    }
});

/// Opens a value, and checks that what it saves opens as the same.
fn open<T: Serialize + DeserializeOwned>(bytes: &[u8], is_json: bool) -> Option<T> {
    let value: T = if is_json { serde_json::from_slice(bytes).ok() } else { postcard::from_bytes(bytes).ok() }?;
    let saved = postcard::to_allocvec(&value).unwrap();
    assert_eq!(postcard::to_allocvec(&postcard::from_bytes::<T>(&saved).unwrap()).unwrap(), saved);
    Some(value)
}

/// The form in which Python and Godot save a map, followed by the form of a profile.
fn restore(saved: &Value) {
    let Ok([map, profile]) = saved.list("the input") else { return };
    let Ok(mut source) = Source::restore(map, None) else { return };
    let saved = source.save().unwrap();
    assert_eq!(format!("{:?}", Source::restore(&saved, None).unwrap().save().unwrap()), format!("{saved:?}"));
    search(source.map().unwrap().into());
    if let Ok((profile, _)) = source.restore_profile(profile, None) {
        search(profile.rules().on(source.map().unwrap()));
    }
}

/// JSON has no bytes, so `{"bytes": [...]}` stands for them.
fn value(json: Json) -> Value {
    match json {
        Json::Null => Value::Nil,
        Json::Bool(flag) => Value::Bool(flag),
        Json::Number(number) => number.as_f64().map_or(Value::Nil, Value::Number),
        Json::String(text) => Value::Text(text),
        Json::Array(items) => Value::List(items.into_iter().map(value).collect()),
        Json::Object(entries) => match entries.get("bytes").and_then(Json::as_array) {
            Some(bytes) => Value::Bytes(bytes.iter().filter_map(Json::as_u64).map(|byte| byte as u8).collect()),
            None => Value::Table(entries.into_iter().map(|(name, item)| (name, value(item))).collect()),
        },
    }
}

/// Options may conflict with the rules, so an error is no fault here.
fn search(unit: ProfiledMap) {
    let (bounds, mut finder) = (unit.parts().0.bounds(), Finder::new());
    if let Ok(outcome) = finder.find(&unit, &Query::new(bounds.min, bounds.max).max_expansions(MOST_EXPANSIONS)) {
        assert!(outcome.path.is_none_or(|path| (path.start(), path.end()) == (bounds.min, bounds.max)));
    }
    _ = finder.spread(&unit, &Spread::to_goals([bounds.max]).max_expansions(MOST_EXPANSIONS));
}
