//! Movement ranges and flow fields.

use crate::results::coordinates;
use crate::scene::Scene;
use crate::stack::{Frame, Method, Object, Type};
use gridleap::Point;
use gridleap_host::{Call, Error, Field, Reached, Result, Searcher};

pub const SPREADS: &[Method] = &[
    (c"range", |frame| {
        let mut scene = Scene::take(frame)?;
        let (start, budget) = (scene.take_point("the start")?, frame.number("the budget", frame.take())?);
        scene.take_options(Call::Field)?;
        give(&scene, scene.searcher().range(start, budget, &scene.options)?)
    }),
    (c"field", |frame| {
        let mut scene = Scene::take(frame)?;
        let (goals, values) = match take_valued_goals(frame, &scene)? {
            Some((goals, values)) => (goals, Some(values)),
            None => (scene.take_goals(Call::Field)?, None),
        };
        scene.take_options(Call::Field)?;
        if values.is_some() && std::mem::replace(&mut scene.options.values, values).is_some() {
            return Err(Error::conflict("values", "a table keyed by goals"));
        }
        give(&scene, scene.searcher().field(&goals, &scene.options)?)
    }),
];

pub const METHODS: &[Method] = &[
    (c"cost", |frame| at_cell(frame, |field, on, cell| frame.give(&[&field.cost(on, cell)?]))),
    (c"path", |frame| at_cell(frame, |field, on, cell| frame.give(&[&frame.path(field.path(on, cell)?)?]))),
    (c"next", |frame| {
        at_cell(frame, |field, on, cell| {
            frame.give(&[&field.next(on, cell)?.map(|next| coordinates(next, on.functions.space.dimensions))])
        })
    }),
    (c"is_current", |frame| ask(frame, |field, scene| frame.give(&[&field.is_current(&scene.searcher())]))),
    (c"advance", |frame| {
        ask(frame, |field, scene| {
            let (budget, held) = (frame.take_count("the budget")?, field.memory());
            let is_current = frame.end().and_then(|()| field.advance(&scene.searcher(), budget))?;
            frame.tell_collector(field.memory().saturating_sub(held))?;
            frame.give(&[&is_current])
        })
    }),
    (c"add_goal", |frame| {
        ask(frame, |field, scene| {
            let (cell, value) = (scene.take_point("the goal")?, frame.take());
            let value = if frame.type_of(value) == Type::Nil { 0.0 } else { frame.number("the value", value)? };
            frame.end().and_then(|()| field.add_goal(&scene.searcher(), cell, value))
        })
    }),
    (c"remove_goal", |frame| at_cell(frame, |field, on, cell| frame.give(&[&field.remove_goal(on, cell)?]))),
    (c"flat", |frame| {
        ask(frame, |field, scene| {
            let Reached { cells, costs } = field.reached(&scene.searcher())?;
            frame.give(&[&cells, &costs, &scene.space.dimensions])
        })
    }),
];

/// Reads a table whose keys are cells and whose values are numbers, if the next argument is one.
fn take_valued_goals(frame: &Frame, scene: &Scene) -> Result<Option<(Vec<Point>, Vec<f64>)>> {
    let (table, mut goals, mut values, mut others) = (frame.peek(), vec![], vec![], 0);
    if frame.type_of(table) != Type::Table {
        return Ok(None);
    }
    frame.pairs(table, None, &mut |key, value| {
        if frame.type_of(key) == Type::Table {
            goals.try_reserve(1).and(values.try_reserve(1))?;
            goals.push(frame.point(scene.space, "the goal", key)?);
            values.push(frame.number("a goal's value", value)?);
        } else {
            others += 1;
        }
        Ok(())
    })?;
    match (goals.is_empty(), others) {
        (true, _) => Ok(None),
        (false, 0) => Ok(Some((frame.take(), (goals, values)).1)),
        _ => Err(Error::invalid("if one goal is given as a key with a value, all must be")),
    }
}

fn give(scene: &Scene, field: Field) -> Result<()> {
    let bytes = field.memory();
    scene.give_holder(Object::new(c"Field", field), bytes)
}

fn ask(frame: &Frame, question: impl FnOnce(&Field, &Scene) -> Result<()>) -> Result<()> {
    let object = frame.take();
    question(&*frame.borrow("a range or field", object)?, &Scene::kept_by(frame, object)?)
}

fn at_cell(frame: &Frame, question: impl FnOnce(&Field, &Searcher<Scene>, Point) -> Result<()>) -> Result<()> {
    ask(frame, |field, scene| {
        let cell = scene.take_point("the cell")?;
        frame.end().and_then(|()| question(field, &scene.searcher(), cell))
    })
}
