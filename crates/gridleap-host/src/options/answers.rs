//! What a host's function may answer.

use super::kinds::Kind;
use crate::error::Error;
use crate::space::cell;
use crate::value::Value;
use gridleap::Result;

/// No, a cost, or yes, which costs `plain`.
#[inline]
pub fn verdict(function: &str, answer: Value, plain: f64) -> Result<Option<f64>> {
    match answer {
        Value::Nil => Ok(None),
        Value::Bool(yes) => Ok(yes.then_some(plain)),
        Value::Number(cost) => Ok(cell(cost).cost()),
        other => Err(refusal(function, "true, false or a cost", other)),
    }
}

pub fn verdict_kind() -> Kind {
    Kind::Either(vec![Kind::Flag, Kind::Number, Kind::Nil])
}

/// A place in a list that is counted from `first`. False and true are the first two.
#[inline]
pub fn index(function: &str, answer: Value, first: usize) -> Result<usize> {
    match answer {
        Value::Bool(is_second) => Ok(is_second.into()),
        Value::Number(place) if f64::from(place as u32) == place && place as usize >= first => {
            Ok(place as usize - first)
        }
        other => Err(refusal(function, &format!("a place in move_lists, counted from {first}"), other)),
    }
}

#[inline]
pub fn number(function: &str, answer: Value) -> Result<f64> {
    if let Value::Number(number) = answer { Ok(number) } else { Err(refusal(function, "a number", answer)) }
}

#[cold]
fn refusal(function: &str, wanted: &str, answer: Value) -> gridleap::Error {
    gridleap::Error::callback(Error::WrongType(format!("{function} must return {wanted}, not {answer}")))
}
