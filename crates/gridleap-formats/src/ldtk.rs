//! The IntGrid layers and the entities of an LDtk project, or of one of its level files.

use crate::companions::fetch;
use crate::names::{role, sounds_solid};
use crate::options::choose;
use crate::values::{Interner, Values, checked_size};
use crate::wording::quoted;
use crate::{Companions, Contents, Error, Options, Value};
use gridleap::Cell;
use serde::Deserialize;
use serde_json::value::RawValue;

/// A project, or a level saved in its own file.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Document<'a> {
    /// A level's own file has none.
    defs: Option<Definitions>,
    #[serde(default, borrow)]
    levels: Vec<Level<'a>>,
    #[serde(default, borrow)]
    worlds: Vec<World<'a>>,
    #[serde(default)]
    identifier: String,
    #[serde(borrow)]
    layer_instances: Option<Vec<Layer<'a>>>,
}

#[derive(Deserialize)]
struct World<'a> {
    identifier: String,
    #[serde(borrow)]
    levels: Vec<Level<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Level<'a> {
    identifier: String,
    external_rel_path: Option<String>,
    #[serde(borrow)]
    layer_instances: Option<Vec<Layer<'a>>>,
}

#[derive(Deserialize)]
struct Layer<'a> {
    #[serde(rename = "__identifier")]
    identifier: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: u64,
    #[serde(rename = "__cHei")]
    height: u64,
    /// Parsed only for the chosen layer.
    #[serde(rename = "intGridCsv", borrow)]
    cells: Option<&'a RawValue>,
    /// These three are in pixels.
    #[serde(rename = "__gridSize", default)]
    cell_size: f64,
    #[serde(rename = "__pxTotalOffsetX", default)]
    offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    offset_y: f64,
    #[serde(rename = "entityInstances", default)]
    entities: Vec<Entity>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Entity {
    #[serde(rename = "__identifier")]
    identifier: String,
    /// Where its pivot is, in pixels.
    px: [f64; 2],
    /// From 0 at its top left to 1 at its bottom right.
    #[serde(rename = "__pivot")]
    pivot: [f64; 2],
}

#[derive(Deserialize)]
struct Definitions {
    layers: Vec<LayerDefinition>,
}

#[derive(Deserialize)]
struct LayerDefinition {
    identifier: String,
    #[serde(rename = "intGridValues", default)]
    values: Vec<ValueDefinition>,
}

#[derive(Deserialize)]
struct ValueDefinition {
    value: Option<u32>,
    identifier: Option<String>,
}

pub fn read(
    text: &str,
    options: &Options,
    companions: &mut Companions,
    contents: &mut Contents,
) -> Result<Values, Error> {
    let (levels, mut definitions) = parse(text)?.into_parts();
    contents.levels = levels.iter().map(|level| level.identifier.clone()).collect();
    let grid_layers = definitions.iter().flat_map(|all| &all.layers).filter(|layer| !layer.values.is_empty());
    contents.layers = grid_layers.map(|layer| layer.identifier.clone()).collect();
    let level = &levels[choose("level", options.level.as_deref(), &contents.levels)?];
    if let (None, Some(path)) = (&definitions, &options.project) {
        definitions = fetch("project", path, companions, |text| {
            let (levels, definitions) = parse(text)?.into_parts();
            let is_this = |other: &Level| other.identifier.rsplit('/').next() == Some(&level.identifier);
            Ok(definitions.filter(|_| levels.iter().any(is_this)))
        })?;
    }
    let mut read = |layers: &Option<Vec<Layer>>| {
        read_level(layers.as_deref().unwrap_or_default(), definitions.as_ref(), options, contents)
    };
    match (&level.layer_instances, &level.external_rel_path) {
        (None, Some(path)) => fetch("level file", path, companions, |text| Ok(read(&parse(text)?.layer_instances)))?,
        (layers, _) => read(layers),
    }
}

impl<'a> Document<'a> {
    /// The levels of all its worlds, and its definitions.
    fn into_parts(self) -> (Vec<Level<'a>>, Option<Definitions>) {
        let Self { defs, mut levels, worlds, identifier, layer_instances } = self;
        if layer_instances.is_some() {
            levels.push(Level { identifier, external_rel_path: None, layer_instances });
        }
        for World { identifier: world, levels: inner } in worlds {
            levels.extend(
                inner.into_iter().map(|level| Level { identifier: format!("{world}/{}", level.identifier), ..level }),
            );
        }
        (levels, defs)
    }
}

fn parse(text: &str) -> Result<Document<'_>, Error> {
    serde_json::from_str(text).map_err(|error| Error::new(format_args!("not valid LDtk JSON: {error}")))
}

fn read_level(
    all_layers: &[Layer],
    definitions: Option<&Definitions>,
    options: &Options,
    contents: &mut Contents,
) -> Result<Values, Error> {
    let layers: Vec<&Layer> = all_layers.iter().filter(|layer| layer.kind == "IntGrid").collect();
    if layers.is_empty() {
        return Err(Error::new("the level has no IntGrid layer"));
    }
    contents.layers = layers.iter().map(|layer| layer.identifier.clone()).collect();
    let layer = layers[choose("layer", options.layer.as_deref(), &contents.layers)?];
    let in_layer = |message: String| Error::new(format_args!("layer {}: {message}", quoted(&layer.identifier)));
    let size = checked_size([layer.width, layer.height])?;
    let cells = layer.cells.ok_or_else(|| in_layer("no intGridCsv; save it with LDtk 0.8 or later".into()))?;
    let cells: Vec<u32> = serde_json::from_str(cells.get()).map_err(|error| in_layer(error.to_string()))?;
    if cells.len() as u64 != layer.width * layer.height {
        return Err(in_layer(format!("{} cells do not fill {}x{}", cells.len(), size[0], size[1])));
    }
    let mut interner = Interner::new(1024);
    let codes = cells.into_iter().map(|cell| interner.code(cell)).collect::<Result<_, _>>()?;
    let definition = definitions.iter().flat_map(|all| &all.layers).find(|known| known.identifier == layer.identifier);
    let defined = definition.map_or(&[][..], |definition| &definition.values);
    let kinds = defined.len().max(interner.keys.iter().filter(|&&number| number != 0).count());
    let value = |&number: &u32| {
        if number == 0 {
            return Value::new(0, Some(Cell::FLOOR)).named("empty");
        }
        let name = defined.iter().find(|known| known.value == Some(number));
        let name = name.and_then(|known| known.identifier.clone());
        // Ladders and water are IntGrid values too, so only a name or a lack of choice makes a wall.
        let blocks = match definition {
            Some(_) if kinds == 1 && (name.is_none() || sounds_solid(&layer.identifier)) => true,
            Some(_) => name.as_deref().is_some_and(sounds_solid),
            // Without the project, a number above 1 shows that there is a choice.
            None => kinds == 1 && number == 1 && sounds_solid(&layer.identifier),
        };
        Value { name, ..Value::new(number, blocks.then_some(Cell::Wall)) }
    };
    let mut values = Values::flat(size, interner.keys.iter().map(value).collect(), codes);
    for holder in all_layers.iter().filter(|_| layer.cell_size > 0.0) {
        let offset = [holder.offset_x - layer.offset_x, holder.offset_y - layer.offset_y];
        for entity in &holder.entities {
            let Some(role) = role(&entity.identifier) else { continue };
            // A pivot on the right or bottom edge lies just past the entity's last pixel.
            let pixel = [0, 1].map(|i| entity.px[i] + offset[i] - f64::from(entity.pivot[i] == 1.0));
            let cell = pixel.map(|n| (n / layer.cell_size).floor() as i64);
            values.add_place(role, &entity.identifier, cell, &mut contents.notes);
        }
    }
    Ok(values)
}
