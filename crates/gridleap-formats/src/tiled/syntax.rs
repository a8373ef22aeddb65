//! Picks the parser for a text.

use super::document::{Class, Document, Template, TilesetData};
use super::{json, lua, xml};
use crate::Error;
use crate::wording::{listed, quoted};

pub enum Source<'a> {
    Xml(&'a str),
    Json(&'a str),
    /// Written again as JSON.
    Lua(String),
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Result<Self, Error> {
        Ok(match text.chars().find(|c| matches!(c, '{' | '<')) {
            Some('{') if !text.trim_start().starts_with('{') && text.contains("return") => {
                Self::Lua(lua::to_json(text)?)
            }
            Some('{') => Self::Json(text),
            _ => Self::Xml(text),
        })
    }

    pub fn map(&self) -> Result<Document<'_>, Error> {
        self.parse("map", xml::map, json::map).map_err(|error| self.as_world().unwrap_or(error))
    }

    pub fn tileset(&self) -> Result<TilesetData, Error> {
        self.parse("tileset", xml::tileset, json::tileset)
    }

    pub fn template(&self) -> Result<Template, Error> {
        self.parse("template", xml::template, json::template)
    }

    pub fn project(&self) -> Result<Vec<Class>, Error> {
        self.parse("project", |_| Err(Error::new("not a Tiled project, which is JSON")), json::project)
    }

    fn as_world(&self) -> Option<Error> {
        let Self::Json(text) = self else { return None };
        let maps = json::world(text)?;
        Some(Error::new(if maps.is_empty() {
            "this is a Tiled world with no maps".into()
        } else {
            format!("this is a Tiled world; open one of its maps: {}", listed(maps.iter().map(|map| quoted(map))))
        }))
    }

    fn parse<'s, T>(
        &'s self,
        kind: &str,
        from_xml: fn(&'s str) -> Result<T, Error>,
        from_json: fn(&'s str) -> serde_json::Result<T>,
    ) -> Result<T, Error> {
        let invalid = |syntax, cause: &str| Error::new(format_args!("not a valid Tiled {syntax} {kind}: {cause}"));
        match self {
            Self::Xml(text) => from_xml(text),
            Self::Json(text) => from_json(text).map_err(|error| invalid("JSON", &error.to_string())),
            Self::Lua(json) => from_json(json).map_err(|error| {
                // A place in the JSON would mislead.
                let place = format!(" at line {} column {}", error.line(), error.column());
                invalid("Lua", error.to_string().trim_end_matches(&place))
            }),
        }
    }
}
