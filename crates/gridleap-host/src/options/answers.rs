//! What a host's function may answer.

use super::kinds::Kind;
use crate::error::Error;
use crate::space::cell;
use crate::value::Value;
use gridleap::Result;
use std::fmt::Display;
use std::mem::ManuallyDrop;

/// Reads an answer. Those that are accepted own no memory, and calling their drop would slow each step.
#[inline(always)]
fn read<T>(function: &str, answer: Value, wanted: impl Display, accept: impl FnOnce(&Value) -> Option<T>) -> Result<T> {
    let answer = ManuallyDrop::new(answer);
    accept(&answer).ok_or_else(|| refusal(function, &wanted, ManuallyDrop::into_inner(answer)))
}

/// No, a cost, or yes, which costs `plain`.
#[inline(always)]
pub fn verdict(function: &str, answer: Value, plain: f64) -> Result<Option<f64>> {
    read(function, answer, "true, false or a cost", |answer| match *answer {
        Value::Nil => Some(None),
        Value::Bool(yes) => Some(yes.then_some(plain)),
        Value::Number(cost) => Some(cell(cost).cost()),
        _ => None,
    })
}

pub fn verdict_kind() -> Kind {
    Kind::Either(vec![Kind::Flag, Kind::Number, Kind::Nil])
}

/// A place in a list that is counted from `first`. False and true are the first two.
#[inline(always)]
pub fn index(function: &str, answer: Value, first: usize) -> Result<usize> {
    read(function, answer, format_args!("a place in move_lists, counted from {first}"), |answer| match *answer {
        Value::Bool(is_second) => Some(is_second.into()),
        Value::Number(place) if f64::from(place as u32) == place => (place as usize).checked_sub(first),
        _ => None,
    })
}

/// Yes or no. Nothing is no.
#[inline(always)]
pub fn flag(function: &str, answer: Value) -> Result<bool> {
    read(function, answer, "true or false", |answer| match *answer {
        Value::Nil => Some(false),
        Value::Bool(yes) => Some(yes),
        _ => None,
    })
}

#[inline(always)]
pub fn number(function: &str, answer: Value) -> Result<f64> {
    read(function, answer, "a number", |answer| if let Value::Number(number) = *answer { Some(number) } else { None })
}

#[cold]
fn refusal(function: &str, wanted: &dyn Display, answer: Value) -> gridleap::Error {
    gridleap::Error::callback(Error::WrongType(format!("{function} must return {wanted}, not {answer}")))
}
