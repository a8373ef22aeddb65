//! Tiled's Lua export, which is one table of plain values. It is parsed, never run, and written again as JSON.

use crate::Error;
use serde::ser::{Error as _, Serialize, Serializer};
use serde_luaq::{LuaNumber, LuaTableEntry, LuaValue};

/// As deep as JSON may be.
const MAX_TABLE_DEPTH: u16 = 127;

pub fn to_json(text: &str) -> Result<String, Error> {
    let table = serde_luaq::return_statement(text.as_bytes(), MAX_TABLE_DEPTH).map_err(|error| {
        let line = text.bytes().take(error.location).filter(|&byte| byte == b'\n').count() + 1;
        let cause = if error.expected.tokens().any(|token| token.contains("deep")) {
            "tables are nested too deeply"
        } else {
            "not a Tiled Lua export, which returns one whole table of plain values, with no code or comments"
        };
        Error::at_line(line, cause)
    })?;
    serde_json::to_string(&AsJson(&table)).map_err(|error| Error::new(format_args!("not a Tiled Lua export: {error}")))
}

/// Writes straight to text, because a tree of JSON values would take 32 more bytes for each cell.
struct AsJson<'a, T>(&'a T);

impl Serialize for AsJson<'_, LuaValue<'_>> {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            LuaValue::Nil => json.serialize_none(),
            LuaValue::Boolean(flag) => json.serialize_bool(*flag),
            LuaValue::Number(LuaNumber::Integer(number)) => json.serialize_i64(*number),
            LuaValue::Number(LuaNumber::Float(number)) => json.serialize_f64(*number),
            LuaValue::String(bytes) => json.serialize_str(&String::from_utf8_lossy(bytes)),
            LuaValue::Table(entries) if entries.iter().all(|entry| entry.key().is_none()) => {
                json.collect_seq(entries.iter().map(AsJson))
            }
            LuaValue::Table(entries) => {
                let keys: Option<Vec<_>> = entries.iter().map(LuaTableEntry::key).collect();
                let keys = keys.ok_or_else(|| S::Error::custom("a table mixes a list with named fields"))?;
                json.collect_map(keys.iter().map(AsJson).zip(entries.iter().map(AsJson)))
            }
        }
    }
}

impl Serialize for AsJson<'_, LuaTableEntry<'_>> {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        match self.0.value() {
            Some(value) => AsJson(value).serialize(json),
            // Numbers and flags in a list are stored unboxed.
            None => AsJson(&self.0.clone().move_value()).serialize(json),
        }
    }
}
