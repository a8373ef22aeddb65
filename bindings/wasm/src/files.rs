//! Map files. The cells leave as costs, for a map in the search module.

use crate::bridge::{self, Result, Thrown};
use gridleap::Point;
use gridleap_formats::{self as formats, Contents, Layout};
use gridleap_host::{FileOptions, Moves, Named, flat};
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
    fn get(this: &Companions, path: &str) -> Option<Vec<u8>>;
}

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
    pub fn new(name: &str, bytes: &[u8], options: &JsValue, companions: &Companions) -> Result<Self> {
        let options: FileOptions = bridge::options(options, &["name", "companion"])?;
        let missing = || io::Error::new(io::ErrorKind::NotFound, "it was not supplied");
        let file = formats::read(name, bytes, &options.file, &mut |path| companions.get(path).ok_or_else(missing));
        file.map(Self).map_err(|error| {
            let choices = error.choices().map(|choices| describe(choices).to_string());
            Thrown::from(file_error(&error.with_keywords(), choices))
        })
    }

    /// Everything but the cells, as JSON.
    pub fn describe(&self) -> String {
        let file = &self.0;
        let points = |cells: Vec<Point>| cells.into_iter().map(|cell| flat::points([cell], file.size().len()));
        let layout = match file.layout() {
            Layout::Square | Layout::Voxel => None,
            Layout::Hex(layout) => Some(Moves::Hex(layout).name().to_owned()),
            Layout::Staggered(layout) => Some(Moves::Hex(layout).name().replace("hex", "staggered")),
        };
        let description = json!({
            "size": file.size(),
            "origin": flat::points([file.origin()], file.size().len()),
            "layout": layout,
            "starts": points(file.starts()).collect::<Vec<_>>(),
            "goals": points(file.goals()).collect::<Vec<_>>(),
            "thinWalls": file.thin_walls().iter().map(|&cells| points(cells.into()).collect::<Vec<_>>()).collect::<Vec<_>>(),
            "contents": describe(file.contents()),
        });
        description.to_string()
    }

    /// Writes the costs of the row that begins at this cell.
    pub fn row(&self, x: i32, y: i32, z: i32, costs: &mut [f64]) {
        for (cost, x) in costs.iter_mut().zip(x..) {
            *cost = bridge::cost(self.0.cell(Point::new(x, y, z)));
        }
    }
}
