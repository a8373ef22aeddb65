//! Map files. The cells leave as costs, for a map in the search module.

use crate::bridge::{self, Result, Thrown};
use gridleap::Point;
use gridleap_formats::{self as formats, Contents, Layout};
use gridleap_host::{FileOptions, Named, Options};
use serde_json::json;
use std::io;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../dist/bridge.js")]
extern "C" {
    #[wasm_bindgen(js_name = fileError)]
    fn file_error(message: &str, choices: Option<String>) -> JsValue;
}

#[wasm_bindgen]
extern "C" {
    /// The files that a map refers to, by path.
    pub type Companions;

    #[wasm_bindgen(method)]
    fn get(this: &Companions, path: &str) -> Option<JsValue>;
}

/// The options that the TypeScript reads.
const OTHERS: [&str; 2] = ["name", "companion"];

fn describe(contents: &Contents) -> serde_json::Value {
    let value = |value: &formats::Value| json!({"label": value.label, "name": value.name, "count": value.count});
    json!({
        "format": contents.format.to_string(),
        "levels": contents.levels,
        "layers": contents.layers,
        "values": contents.values.iter().map(value).collect::<Vec<_>>(),
        "notes": contents.notes,
    })
}

#[wasm_bindgen]
pub struct MapFile(formats::MapFile);

#[wasm_bindgen]
impl MapFile {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, bytes: &JsValue, options: &JsValue, companions: &Companions) -> Result<Self> {
        let options: FileOptions = bridge::options(options, &OTHERS)?;
        let missing = || io::Error::new(io::ErrorKind::NotFound, "it was not supplied");
        let mut companion =
            |path: &str| bridge::bytes(&companions.get(path).ok_or_else(missing)?).map_err(io::Error::other);
        let file = formats::read(name, &bridge::bytes(bytes)?, &options.file, &mut companion);
        file.map(Self).map_err(|error| {
            let choices = error.choices().map(|choices| describe(choices).to_string());
            Thrown(file_error(&error.with_keywords(), choices))
        })
    }

    /// Everything but the cells, as JSON.
    pub fn describe(&self) -> String {
        let file = &self.0;
        let point = |cell: Point| <[i32; 3]>::from(cell)[..file.size().len()].to_vec();
        let layout = Some(file.layout()).filter(|layout| !matches!(layout, Layout::Square | Layout::Voxel));
        let options = formats::Options::names().chain(OTHERS).map(|name| name.replace('_', ""));
        let description = json!({
            "size": file.size(),
            "origin": point(file.origin()),
            "hasKinds": file.has_kinds(),
            "layout": layout.map(Named::name),
            "starts": file.starts().into_iter().map(point).collect::<Vec<_>>(),
            "goals": file.goals().into_iter().map(point).collect::<Vec<_>>(),
            "thinWalls": file.thin_walls().iter().map(|cells| cells.map(point)).collect::<Vec<_>>(),
            "fileOptions": options.collect::<Vec<_>>(),
            "contents": describe(file.contents()),
        });
        description.to_string()
    }

    /// Writes the costs of the row that begins at this cell.
    pub fn row(&self, x: i32, y: i32, z: i32, costs: &mut [f64]) {
        for (cost, x) in costs.iter_mut().zip(x..) {
            *cost = gridleap_host::cost(self.0.cell(Point::new(x, y, z)));
        }
    }

    /// Writes the kinds of the row that begins at this cell.
    pub fn kinds(&self, x: i32, y: i32, z: i32, kinds: &mut [u8]) {
        for (kind, x) in kinds.iter_mut().zip(x..) {
            *kind = self.0.kind(Point::new(x, y, z));
        }
    }
}
