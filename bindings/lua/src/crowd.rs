//! Crowds, live and planned. Units are numbered from 1.

use crate::results::{coordinates, named};
use crate::scene::Scene;
use crate::stack::{Frame, Method, Object, Push, Type};
use gridleap::Point;
use gridleap_host::{Crowd, Positions, Result};

pub const NEW: Method = (c"crowd", |frame| {
    let scene = Scene::take(frame)?;
    let crowd = frame.end().and_then(|()| scene.searcher().crowd())?;
    let bytes = crowd.units().memory();
    scene.give_holder(Object::new(c"Crowd", crowd), bytes)
});

pub const PLAN: Method = (c"plan_crowd", |frame| {
    let scene = Scene::take(frame)?;
    let starts = frame.take_a(Type::Table, "the starts", "a list of cells")?;
    let starts = frame.list(starts, |start, _| frame.point(scene.space, "the start", start))?;
    let plan = scene.searcher().plan_crowd(&starts, &frame.take_goals(scene.space)?, &frame.take_options()?)?;
    let points = |path: &Vec<Point>| Vec::from_iter(path.iter().map(|&cell| named(cell, scene.space.dimensions)));
    let paths = Vec::from_iter(plan.paths.iter().map(points));
    let fields: [(_, &dyn Push); _] = [
        (c"solved", &plan.is_solved()),
        (c"paths", &paths),
        (c"cost", &plan.is_solved().then_some(plan.cost)),
        (c"lower_bound", &plan.lower_bound),
        (c"reason", &plan.failure.map(|failure| failure.name())),
        (c"explanation", &plan.failure.map(|failure| failure.to_string())),
    ];
    frame.give(&[&fields])
});

pub const METHODS: &[Method] = &[
    (c"add", |frame| {
        ask(frame, |crowd, scene| {
            let cell = scene.take_point("the start")?;
            let own = (frame.type_of(frame.peek()) != Type::Nil).then(|| Scene::take(frame)).transpose()?;
            let unit = frame.end().and_then(|()| crowd.add(&own.as_ref().unwrap_or(scene).searcher(), cell))?;
            frame.give(&[&unit])
        })
    }),
    (c"remove", |frame| of_unit(frame, |crowd, _, unit| crowd.remove(unit))),
    (c"send", |frame| {
        ask(frame, |crowd, scene| {
            let units = match frame.take() {
                list if frame.type_of(list) == Type::Table => {
                    frame.list(list, |unit, _| frame.number("a unit", unit))?
                }
                unit => vec![frame.number("the unit", unit)?],
            };
            let goals = frame.take_goals(scene.space)?;
            frame.end().and_then(|()| crowd.send(units, &goals))
        })
    }),
    (c"step", |frame| {
        ask(frame, |crowd, scene| frame.end().and_then(|()| frame.give(&[&crowd.step(&scene.searcher())?])))
    }),
    (c"position", |frame| {
        of_unit(frame, |crowd, scene, unit| frame.give(&[&coordinates(crowd.position(unit)?, scene.space.dimensions)]))
    }),
    (c"status", |frame| of_unit(frame, |crowd, _, unit| frame.give(&[&crowd.status(unit)?.name()]))),
    (c"unit_at", |frame| {
        ask(frame, |crowd, scene| {
            let unit = crowd.units().unit_at(scene.take_point("the cell")?)?;
            frame.end().and_then(|()| frame.give(&[&unit]))
        })
    }),
    (c"flat", |frame| {
        ask(frame, |crowd, scene| {
            let Positions { units, cells } = crowd.positions()?;
            frame.give(&[&cells, &units, &scene.space.dimensions])
        })
    }),
    (c"count", |frame| ask(frame, |crowd, _| frame.give(&[&crowd.units().len()]))),
    (c"memory", |frame| ask(frame, |crowd, _| frame.give(&[&crowd.units().memory()]))),
];

fn ask(frame: &Frame, question: impl FnOnce(&mut Crowd, &Scene) -> Result<()>) -> Result<()> {
    let object = frame.take();
    question(&mut *frame.borrow_mut("a crowd", object)?, &Scene::kept_by(frame, object)?)
}

fn of_unit(frame: &Frame, question: impl FnOnce(&mut Crowd, &Scene, f64) -> Result<()>) -> Result<()> {
    ask(frame, |crowd, scene| {
        let unit = frame.number("the unit", frame.take())?;
        frame.end().and_then(|()| question(crowd, scene, unit))
    })
}
