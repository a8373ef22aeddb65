//! Options by name, so that a new one needs no new field or function here.

use crate::call::{Error, Result, call};
use crate::functions::Functions;
use crate::pointers::{Point, array, need, string};
use gridleap_host::{Call, Callback, QueryOptions, Value, arrays};
use std::ffi::{c_char, c_void};

/// Search options that are set by the names that they have in every language, such as "max_cost". Each is
/// checked once, when it is set. Any number of calls and threads may then use them as `GridleapOptions.named`.
#[derive(Clone, Default)]
pub struct NamedOptions {
    pub options: QueryOptions,
    pub functions: Functions,
}

unsafe fn take(named: &mut Option<&mut NamedOptions>, name: *const c_char, value: Value) -> Result<Option<Callback>> {
    let options = &mut need(named.as_mut(), "named")?.options;
    Ok(match need(string(name, "name")?, "name")? {
        "goal" if value == Value::Function => options.take_goal(Call::Any, &value)?,
        name => options.take(Call::Any, name, &value)?,
    })
}

/// Makes a set of options that are all at their defaults.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_named_new() -> Box<NamedOptions> {
    Box::default()
}

/// Frees a set of options.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_named_free(named: Option<Box<NamedOptions>>) {
    drop(named);
}

/// Sets an option that is true or false.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_named_flag(
    mut named: Option<&mut NamedOptions>,
    name: *const c_char,
    on: bool,
) -> Error {
    call(|| take(&mut named, name, Value::Bool(on)).map(drop))
}

/// Sets an option that is a number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_named_number(
    mut named: Option<&mut NamedOptions>,
    name: *const c_char,
    number: f64,
) -> Error {
    call(|| take(&mut named, name, Value::Number(number)).map(drop))
}

/// Sets an option that is several numbers, such as the width and height of "unit_size".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_named_numbers(
    mut named: Option<&mut NamedOptions>,
    name: *const c_char,
    numbers: *const f64,
    count: usize,
) -> Error {
    let items = || Result::Ok(arrays::collect(array(numbers, count, "numbers")?.iter().copied().map(Value::Number))?);
    call(|| take(&mut named, name, Value::List(items()?)).map(drop))
}

/// Sets an option that is a choice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_named_text(
    mut named: Option<&mut NamedOptions>,
    name: *const c_char,
    text: *const c_char,
) -> Error {
    call(|| take(&mut named, name, Value::Text(need(string(text, "text")?, "text")?.into())).map(drop))
}

/// Sets an option that is a list of cells, with a number for each unless `costs` is NULL. They are copied.
/// Those are "avoid" and "footprint", and with numbers "extra_costs".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_named_cells(
    mut named: Option<&mut NamedOptions>,
    name: *const c_char,
    cells: *const Point,
    costs: *const f64,
    count: usize,
) -> Error {
    let item = |(at, &Point { x, y, z })| {
        let cell = Value::List([x, y, z].map(|along| Value::Number(along.into())).into());
        if costs.is_null() { cell } else { Value::List(vec![cell, Value::Number(*costs.add(at))]) }
    };
    let items = || Result::Ok(arrays::collect(array(cells, count, "cells")?.iter().enumerate().map(item))?);
    call(|| take(&mut named, name, Value::List(items()?)).map(drop))
}

/// Sets an option that is a function of one cell or two, which returns NAN to fail. The function "goal"
/// returns 1 for a cell that is a goal and 0 for any other, and the search is then given no goals.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_named_function(
    mut named: Option<&mut NamedOptions>,
    name: *const c_char,
    function: Option<extern "C" fn(user: *mut c_void, cells: *const Point) -> f64>,
    user: *mut c_void,
) -> Error {
    call(|| {
        let (function, callback) = (need(function, "function")?, take(&mut named, name, Value::Function)?);
        callback
            .zip(named)
            .into_iter()
            .for_each(|(at, named)| named.functions.named[at as usize] = Some((function, user)));
        Ok(())
    })
}
