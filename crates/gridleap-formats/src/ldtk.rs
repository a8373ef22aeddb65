//! The IntGrid layers of an LDtk project, or of one of its level files.

use crate::error::quoted;
use crate::legend::sounds_solid;
use crate::options::choose;
use crate::values::{Interner, Values, checked_size};
use crate::{Companions, Contents, Error, Options, Value, lines};
use gridleap::Cell;
use serde::Deserialize;
use serde_json::value::RawValue;

/// A project, or a level saved in its own file.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Document<'a> {
    #[serde(default)]
    defs: Definitions,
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
}

#[derive(Deserialize, Default)]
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
    let Document { defs, mut levels, worlds, identifier, layer_instances } = parse(text)?;
    if layer_instances.is_some() {
        levels.push(Level { identifier, external_rel_path: None, layer_instances });
    }
    for World { identifier: world, levels: inner } in worlds {
        levels.extend(
            inner.into_iter().map(|level| Level { identifier: format!("{world}/{}", level.identifier), ..level }),
        );
    }
    contents.levels = levels.iter().map(|level| level.identifier.clone()).collect();
    let grid_layers = defs.layers.iter().filter(|layer| !layer.values.is_empty());
    contents.layers = grid_layers.map(|layer| layer.identifier.clone()).collect();
    let level = &levels[choose("level", options.level.as_deref(), &contents.levels)?];
    match (&level.layer_instances, &level.external_rel_path) {
        (None, Some(path)) => {
            let bytes = companions(path)
                .map_err(|error| Error::new(format_args!("cannot read the level file {}: {error}", quoted(path))))?;
            let text = lines::decode(&bytes);
            let layers = parse(&text).map_err(|error| error.in_file(path))?.layer_instances;
            read_level(&layers.unwrap_or_default(), &defs, options, contents)
        }
        (layers, _) => read_level(layers.as_deref().unwrap_or_default(), &defs, options, contents),
    }
}

fn parse(text: &str) -> Result<Document<'_>, Error> {
    serde_json::from_str(text).map_err(|error| Error::new(format_args!("not valid LDtk JSON: {error}")))
}

fn read_level(
    layers: &[Layer],
    definitions: &Definitions,
    options: &Options,
    contents: &mut Contents,
) -> Result<Values, Error> {
    let layers: Vec<&Layer> = layers.iter().filter(|layer| layer.kind == "IntGrid").collect();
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
    let definition = definitions.layers.iter().find(|known| known.identifier == layer.identifier);
    let defined = definition.map_or(&[][..], |definition| &definition.values);
    let kinds = defined.len().max(interner.keys.iter().filter(|&&number| number != 0).count());
    let value = |&number: &u32| {
        if number == 0 {
            return Value::new(0, Some(Cell::FLOOR)).named("empty");
        }
        let name = defined.iter().find(|known| known.value == Some(number));
        let name = name.and_then(|known| known.identifier.clone());
        // Ladders and water are IntGrid values too, so only a name or a lack of choice makes a wall.
        let blocks = name.as_deref().is_some_and(sounds_solid)
            || kinds == 1 && (name.is_none() || sounds_solid(&layer.identifier));
        Value { name, ..Value::new(number, blocks.then_some(Cell::Wall)) }
    };
    Ok(Values::flat(size, interner.keys.iter().map(value).collect(), codes))
}
