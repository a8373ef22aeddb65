//! Movement ranges and flow fields.

use crate::results::coordinates;
use crate::scene::Scene;
use crate::stack::{Frame, Method, Object};
use gridleap::Point;
use gridleap_host::{Call, Field, Reached, Result, Searcher};

pub const SPREADS: &[Method] = &[
    (c"range", |frame| {
        let mut scene = Scene::take(frame)?;
        let (start, budget) = (scene.take_point("the start")?, frame.number("the budget", frame.take())?);
        scene.take_options(Call::Field)?;
        give(&scene, scene.searcher().range(start, budget, &scene.options)?)
    }),
    (c"field", |frame| {
        let mut scene = Scene::take(frame)?;
        let goals = scene.take_goals(Call::Field)?;
        scene.take_options(Call::Field)?;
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
    (c"flat", |frame| {
        ask(frame, |field, scene| {
            let Reached { cells, costs } = field.reached(&scene.searcher())?;
            frame.give(&[&cells, &costs, &scene.space.dimensions])
        })
    }),
];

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
