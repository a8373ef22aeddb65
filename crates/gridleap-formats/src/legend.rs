//! What each value of a map means: the one place that applies `walkable`, `walls`, `costs` and `kinds`.

use crate::values::Values;
use crate::wording::{listed, quoted};
use crate::{Contents, Error, Format, Options, Value};
use gridleap::Cell;
use gridleap::limits::COSTS;

/// The value of the cells that Tiled's objects block.
pub const OBJECT: &str = "object";

pub fn is_start(value: &Value) -> bool {
    value.label.eq_ignore_ascii_case("S")
}

pub fn is_goal(value: &Value) -> bool {
    value.label.eq_ignore_ascii_case("E")
}

/// The meaning that a symbol has in every text map and table.
pub fn standard_cell(label: &str) -> Option<Cell> {
    Cell::from_symbol(label.parse().ok()?)
}

/// Whether a symbol is plainly a wall, before the whole legend is applied.
pub fn is_wall(label: &str, options: &Options) -> bool {
    options.walls.iter().any(|wall| wall == label) || standard_cell(label) == Some(Cell::Wall) && !options.names(label)
}

/// One spelling for each number, so that `1`, `1.0` and `1e0` are the same value.
pub fn canonical(label: &str) -> String {
    match label.parse::<f64>() {
        Ok(number) if number.is_finite() && number.abs() < 1e15 => (number + 0.0).to_string(),
        _ => label.into(),
    }
}

/// The cell for each code of `values`.
pub fn apply(values: &mut Values, options: &Options, contents: &mut Contents) -> Result<Vec<Cell>, Error> {
    values.count();
    let has_marks = values.has_marks;
    let ignores_case = |name: &str, value: &Value| {
        contents.format == Format::MovingAi || has_marks && (value.label.len() > 1 || standard_cell(name).is_some())
    };
    let mut used = vec![];
    for value in values.palette.iter_mut().filter(|value| value.count > 0) {
        let mut named = |name: &String| {
            let found = refers_to(name, value, ignores_case(name, value));
            if found {
                used.push(name.clone());
            }
            found
        };
        let wall = options.walls.iter().filter(|name| named(name)).count() > 0;
        let walkable = options.walkable.iter().filter(|name| named(name)).count() > 0;
        let costs: Vec<f64> = options.costs.iter().filter(|c| named(&c.0)).map(|c| c.1).collect();
        let kinds: Vec<u8> = options.kinds.iter().filter(|kind| named(&kind.0)).map(|kind| kind.1).collect();
        value.kind = kinds.first().copied().unwrap_or(0);
        if kinds.iter().any(|&kind| kind != value.kind) {
            return Err(Error::new(format_args!("--kinds gives {value} more than one kind")));
        }
        let walkable = walkable || !kinds.is_empty();
        let open = value.cell.filter(|&cell| cell != Cell::Wall).unwrap_or(Cell::FLOOR);
        let is_mark = has_marks && (is_start(value) || is_goal(value));
        let is_object = contents.format == Format::Tiled && value.label == OBJECT;
        value.cell = match costs[..] {
            [first, ..] if wall || costs.iter().any(|cost| cost.total_cmp(&first).is_ne()) => {
                let other = if wall { "--walls" } else { "another --cost" };
                return Err(Error::new(format_args!("--cost and {other} both name {value}")));
            }
            [cost, ..] => Some(Cell::Open(cost)),
            [] if wall || is_object && !walkable => Some(Cell::Wall),
            [] if walkable || is_mark || !options.walls.is_empty() => Some(open),
            [] if !options.walkable.is_empty() => Some(Cell::Wall),
            [] => value.cell,
        };
        if let Some(cost) = value.cell.and_then(Cell::cost).filter(|cost| !COSTS.contains(cost)) {
            let (least, most) = (COSTS.start(), COSTS.end());
            return Err(Error::new(format_args!("the cost of {value} is {cost}, but must be from {least} to {most}")));
        }
    }
    contents.size = values.size.clone();
    contents.values = values.palette.iter().filter(|value| value.count > 0).cloned().collect();
    contents.values.sort_by_cached_key(|value| (value.label.parse::<i64>().ok(), value.label.clone()));
    if let Some(unknown) = unknown_values(values, contents) {
        return Err(unknown);
    }
    for name in options.named_values().filter(|name| !used.iter().any(|used| used == name)) {
        check_could_match(name, contents.format)?;
        contents.notes.push(format!("no cell has the value {}", quoted(name)));
    }
    Ok(values.palette.iter().map(|value| value.cell.unwrap_or(Cell::Wall)).collect())
}

/// Whether `--walkable`, `--cost` or `--kinds` names a value of an editor's file.
pub fn opens(options: &Options, value: &Value) -> bool {
    options.walkable.iter().chain(options.terrain()).any(|name| refers_to(name, value, false))
}

fn refers_to(name: &str, value: &Value, either_case: bool) -> bool {
    canonical(name) == value.label
        || either_case && name.eq_ignore_ascii_case(&value.label)
        || value.name.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(name))
        || name.parse::<f64>().is_err() && in_range(name, &value.label).unwrap_or(false)
}

/// A value that is merely absent is harmless. One that no map could have is a slip, which would
/// leave the walls open.
fn check_could_match(name: &str, format: Format) -> Result<(), Error> {
    let expected = match format {
        _ if in_range(name, "0").is_some() || name == "empty" => return Ok(()),
        Format::Text | Format::MovingAi if canonical(name).chars().count() != 1 => "single symbols",
        Format::Tiled | Format::Png | Format::Vox if canonical(name).parse::<u32>().is_err() => "whole numbers",
        _ => return Ok(()),
    };
    Err(Error::new(format_args!("{} is not a value: give {expected}, with commas between them", quoted(name))))
}

/// Whether `label` is a whole number in a range such as `5-12`.
fn in_range(range: &str, label: &str) -> Option<bool> {
    let (first, last) = range.split_once('-')?;
    Some((first.parse::<u32>().ok()?..=last.parse().ok()?).contains(&label.parse().ok()?))
}

fn unknown_values(values: &Values, contents: &Contents) -> Option<Error> {
    let mut unknown = contents.values.iter().filter(|value| value.cell.is_none()).peekable();
    unknown.peek()?;
    let (place, first) = values.find(|code| values.palette[code].cell.is_none()).next()?;
    if let Some(line) = values.row_lines.get(place.y as usize) {
        let others = listed(unknown.filter(|v| v.label != first.label).map(Value::to_string));
        let also = if others.is_empty() { others } else { format!(" (also unknown: {others})") };
        let noun = if contents.format == Format::Csv { "value" } else { "symbol" };
        return Some(Error::new(format_args!(
            "line {line}, column {}: unknown {noun} {first}{also}; \
             say what it means with --walkable, --walls or --cost",
            place.x + 1
        )));
    }
    let all = listed(contents.values.iter().map(Value::to_string));
    Some(Error::choice(match contents.format {
        Format::Tiled => format!(
            "the file does not say what blocks; make all on a layer walls with --layer {}, \
             or name tile ids with --walls, --walkable or --cost: {all}",
            listed(contents.layers.iter().map(|layer| quoted(layer)))
        ),
        _ => format!("the file does not say what blocks; name values with --walls or --walkable: {all}"),
    }))
}
