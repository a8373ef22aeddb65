//! Godot's values as the facade's, and back.

use crate::cell_set::GridleapCellSet;
use godot::builtin::{AnyArray, AnyDictionary};
use godot::prelude::*;
use gridleap::{Bounds, Point};
use gridleap_host::{Entries, Error, Result, Space, Value, arrays};

/// A value whose lists and tables may nest `depth` deep.
pub fn read(given: &Variant, depth: usize) -> Value {
    let numbers = |numbers: &[f64]| Value::List(numbers.iter().copied().map(Value::Number).collect());
    let list = |items: AnyArray| Value::List(items.iter_shared().map(|item| read(&item, depth - 1)).collect());
    match given.get_type() {
        VariantType::NIL => Value::Nil,
        VariantType::BOOL => Value::Bool(given.to()),
        VariantType::INT => Value::Number(given.to::<i64>() as f64),
        VariantType::FLOAT => Value::Number(given.to()),
        VariantType::STRING | VariantType::STRING_NAME => Value::Text(given.to_string()),
        VariantType::VECTOR2I => numbers(&given.to::<Vector2i>().to_array().map(f64::from)),
        VariantType::VECTOR3I => numbers(&given.to::<Vector3i>().to_array().map(f64::from)),
        VariantType::VECTOR2 => numbers(&given.to::<Vector2>().to_array().map(f64::from)),
        VariantType::VECTOR3 => numbers(&given.to::<Vector3>().to_array().map(f64::from)),
        VariantType::RECT2I if !given.to::<Rect2i>().has_area() => Value::Other("an empty Rect2i".into()),
        VariantType::RECT2I => {
            let area = rectangle(given.to());
            Value::List([area.min, area.max].map(|at| numbers(&[at.x.into(), at.y.into()])).into())
        }
        VariantType::CALLABLE => Value::Function,
        VariantType::PACKED_BYTE_ARRAY => Value::Bytes(given.to::<PackedByteArray>().to_vec()),
        _ if depth == 0 => Value::Other("something that is nested too deeply".into()),
        VariantType::ARRAY => list(given.to()),
        VariantType::PACKED_INT32_ARRAY
        | VariantType::PACKED_INT64_ARRAY
        | VariantType::PACKED_FLOAT32_ARRAY
        | VariantType::PACKED_FLOAT64_ARRAY
        | VariantType::PACKED_STRING_ARRAY
        | VariantType::PACKED_VECTOR2_ARRAY
        | VariantType::PACKED_VECTOR3_ARRAY => given.try_to_relaxed().map_or(Value::Nil, list),
        VariantType::DICTIONARY => dictionary(&given.to(), depth - 1),
        other => match given.try_to::<Gd<GridleapCellSet>>() {
            Ok(set) => Value::CellSet(set.bind().cells.clone()),
            Err(_) => Value::Other(format!("a value of type {}", godot::global::type_string(other.ord().into()))),
        },
    }
}

/// An argument or an option.
pub fn value(given: &Variant) -> Value {
    read(given, Value::MAX_DEPTH)
}

/// Names and numbers as keys make a table, and cells a list of pairs.
fn dictionary(given: &AnyDictionary, depth: usize) -> Value {
    let is_label = |key: Variant| matches!(read(&key, 0), Value::Text(_) | Value::Number(_));
    if given.keys_shared().all(is_label) {
        return Value::Table(entries(given, depth));
    }
    let pair = |(key, item)| Value::List(vec![read(&key, depth), read(&item, depth)]);
    Value::List(given.iter_shared().map(pair).collect())
}

pub fn entries(given: &AnyDictionary, depth: usize) -> Entries {
    given.iter_shared().map(|(name, item)| (name.to_string(), read(&item, depth))).collect()
}

/// Plain data that [`read`] turns into the same value.
pub fn variant(value: &Value) -> Variant {
    match value {
        Value::Bool(flag) => flag.to_variant(),
        Value::Number(number) => number.to_variant(),
        Value::Text(text) => text.to_variant(),
        Value::Bytes(bytes) => PackedByteArray::from(bytes.as_slice()).to_variant(),
        Value::List(items) => items.iter().map(variant).collect::<VarArray>().to_variant(),
        Value::Table(entries) => {
            let entries = entries.iter().map(|(name, item)| (name.to_variant(), variant(item)));
            entries.collect::<VarDictionary>().to_variant()
        }
        _ => Variant::nil(),
    }
}

/// Hands over the coordinates of a vector. The usual vectors take no allocation.
pub fn with_coordinates<T>(what: &str, given: &Variant, take: impl FnOnce(&[f64]) -> Result<T>) -> Result<T> {
    match given.get_type() {
        VariantType::VECTOR2I => take(&given.to::<Vector2i>().to_array().map(f64::from)),
        VariantType::VECTOR3I => take(&given.to::<Vector3i>().to_array().map(f64::from)),
        _ => {
            let given = value(given);
            let refusal = |_| Error::WrongType(format!("{what} must be a Vector2i or a Vector3i, not {given}"));
            take(&given.numbers(what).map_err(refusal)?)
        }
    }
}

pub fn point(space: Space, what: &str, given: &Variant) -> Result<Point> {
    with_coordinates(what, given, |coordinates| space.point(what, coordinates))
}

/// The items of an array of any type, or else the value alone.
pub fn one_or_many(given: &Variant) -> Vec<Variant> {
    given.try_to_relaxed::<AnyArray>().map_or_else(|_| vec![given.clone()], |items| items.iter_shared().collect())
}

/// One cell, or an array of them.
pub fn points(space: Space, what: &str, given: &Variant) -> Result<Vec<Point>> {
    if let VariantType::VECTOR2I | VariantType::VECTOR3I = given.get_type() {
        return Ok(vec![point(space, what, given)?]);
    }
    arrays::try_collect(one_or_many(given).iter().map(|cell| point(space, what, cell)))
}

/// The numbers of an array of any type.
pub fn numbers(what: &str, given: &Variant) -> Result<Vec<f64>> {
    fn widened<T: godot::meta::PackedElement + Copy + Into<f64>>(numbers: PackedArray<T>) -> Result<Vec<f64>> {
        arrays::collect(numbers.as_slice().iter().map(|&number| number.into()))
    }
    match given.get_type() {
        VariantType::PACKED_BYTE_ARRAY => widened::<u8>(given.to()),
        VariantType::PACKED_INT32_ARRAY => widened::<i32>(given.to()),
        VariantType::PACKED_FLOAT32_ARRAY => widened::<f32>(given.to()),
        VariantType::PACKED_FLOAT64_ARRAY => widened::<f64>(given.to()),
        _ => value(given).numbers(what),
    }
}

/// The cells of a rectangle that is not empty.
pub fn rectangle(Rect2i { position, size }: Rect2i) -> Bounds {
    let last = |first: i32, side: i32| first.saturating_add(side).saturating_sub(1);
    Bounds::new((position.x, position.y), (last(position.x, size.x), last(position.y, size.y)))
}

pub fn flat(cell: Point) -> Vector2i {
    Vector2i::new(cell.x, cell.y)
}

pub fn solid(cell: Point) -> Vector3i {
    Vector3i::new(cell.x, cell.y, cell.z)
}

/// A `Vector2i` or a `Vector3i`.
pub fn vector(cell: Point, dimensions: usize) -> Variant {
    if dimensions == 2 { flat(cell).to_variant() } else { solid(cell).to_variant() }
}

/// The same, or `null`.
pub fn vector_or_null(cell: Option<Point>, dimensions: usize) -> Variant {
    cell.map(|cell| vector(cell, dimensions)).unwrap_or_default()
}
