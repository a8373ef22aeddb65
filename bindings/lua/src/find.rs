//! Questions to a map, a profile or a world: at once, a slice at a time, and in batches.

use crate::results::named;
use crate::scene::Scene;
use crate::stack::{Frame, Method, Object, Output, Push, Type};
use gridleap::{EventKind, Outcome, Path, Point};
use gridleap_host::{Call, Events, Named, Result, Search, arrays, count};

pub const QUESTIONS: &[Method] = &[
    (c"find", |frame| {
        query(frame, |scene, start, goals| {
            give_outcome(frame, Some(scene.searcher().find(start, goals, &scene.options)?), None)
        })
    }),
    (c"distance", |frame| {
        query(frame, |scene, start, goals| frame.give(&[&scene.searcher().distance(start, goals, &scene.options)?]))
    }),
    (c"search", |frame| {
        query(frame, |scene, start, goals| {
            let search = scene.searcher().search(start, goals, &scene.options)?;
            scene.give_holder(Object::new(c"Search", search), size_of::<gridleap::Finder>())
        })
    }),
    (c"is_connected", |frame| {
        between(frame, Call::Connected, |scene, from, to| scene.searcher().is_connected(from, to, &scene.options))
    }),
    (c"line_of_sight", |frame| {
        between(frame, Call::Sight, |scene, from, to| scene.searcher().line_of_sight(from, to, &scene.options))
    }),
    (c"price", |frame| {
        let (mut scene, path) = (Scene::take(frame)?, frame.borrow::<Path>("a path", frame.take())?);
        scene.take_options(Call::Price)?;
        frame.give(&[&scene.searcher().price(&path, &scene.options)?])
    }),
    (c"is_path_open", |frame| {
        let (mut scene, path) = (Scene::take(frame)?, frame.borrow::<Path>("a path", frame.take())?);
        let walked = count("the steps walked", frame.take_numbers().next().unwrap_or(0.0))?;
        scene.take_options(Call::Price)?;
        frame.give(&[&scene.searcher().is_path_open(&path, walked, &scene.options)?])
    }),
    (c"rest_of", |frame| {
        let (mut scene, path) = (Scene::take(frame)?, frame.borrow::<Path>("a path", frame.take())?);
        let walked = frame.take_count("the steps walked")?;
        scene.take_options(Call::Price)?;
        frame.give(&[&frame.path(scene.searcher().rest_of(&path, walked, &scene.options)?)?])
    }),
];

pub const SEARCH_METHODS: &[Method] = &[
    (c"advance", advance),
    (c"is_searching", |frame| frame.give(&[&frame.borrow::<Search>("a search", frame.take())?.is_searching()])),
    (c"restarts", |frame| frame.give(&[&u64::from(frame.borrow::<Search>("a search", frame.take())?.restarts())])),
    (c"cancel", |frame| frame.borrow_mut::<Search>("a search", frame.take()).map(|mut search| search.cancel())),
];

pub const BATCH: Method = (c"find_all", |frame| {
    let (mut scene, queries) = (Scene::take(frame)?, frame.take_a(Type::Table, "the queries", "a table")?);
    scene.take_options(Call::Batch)?;
    let ends = |pair| {
        if frame.type_of(pair) != Type::Table {
            return Err(frame.expected("a query", "a table of a start and a goal", pair));
        }
        let end = |what, key| frame.point(scene.space, what, frame.item(pair, key));
        Ok([end("the start", 1)?, end("the goal", 2)?])
    };
    let queries = frame.list(queries, |pair, key| ends(pair).map_err(|error| error.in_query(key as usize)))?;
    let outcomes = scene.searcher().find_many(queries.into_iter(), &scene.options)?;
    let statuses = arrays::collect(outcomes.iter().map(|outcome| outcome.status.name()))?;
    let or_false = |path: Option<Object>| {
        move |output: &Output| path.as_ref().map_or(&false as &dyn Push, |path| path).push(output)
    };
    let paths = arrays::try_collect(outcomes.into_iter().map(|outcome| frame.path(outcome.path).map(or_false)))?;
    frame.give(&[&paths, &statuses])
});

fn query(frame: &Frame, ask: impl FnOnce(&Scene, Point, &[Point]) -> Result<()>) -> Result<()> {
    let mut scene = Scene::take(frame)?;
    let (start, goals) = (scene.take_point("the start")?, scene.take_goals(Call::Find)?);
    scene.take_options(Call::Find)?;
    ask(&scene, start, &goals)
}

fn between(frame: &Frame, call: Call, ask: fn(&Scene, Point, Point) -> Result<bool>) -> Result<()> {
    let mut scene = Scene::take(frame)?;
    let (from, to) = (scene.take_point("the start")?, scene.take_point("the goal")?);
    scene.take_options(call)?;
    frame.give(&[&ask(&scene, from, to)?])
}

fn advance(frame: &Frame) -> Result<()> {
    let object = frame.take();
    let (mut search, budget) = (frame.borrow_mut::<Search>("a search", object)?, frame.take_count("the budget")?);
    let mut events = match frame.type_of(frame.peek()) {
        Type::Nil | Type::Bool(false) => None,
        _ => frame
            .take_a(Type::Bool(true), "the argument that asks for events", "true or false")
            .map(|_| Some(vec![]))?,
    };
    let (scene, held) = (Scene::kept_by(frame, object)?, search.memory());
    let outcome = search.advance(&scene.searcher(), budget, events.as_mut())?;
    frame.tell_collector(search.memory().saturating_sub(held))?;
    let Some(events) = events else { return give_outcome(frame, outcome, None) };
    let Events { kinds, cells, parents, g, h } = Events::new(&events, scene.space.dimensions)?;
    let kinds = arrays::collect(kinds.into_iter().map(|kind| EventKind::NAMES[usize::from(kind)].0))?;
    let events = [(c"kinds", &kinds as &dyn Push), (c"cells", &cells), (c"parents", &parents), (c"g", &g), (c"h", &h)];
    give_outcome(frame, outcome, Some(&events))
}

/// Gives the path or nil, the status, and the details.
fn give_outcome(frame: &Frame, outcome: Option<Outcome>, events: Option<&dyn Push>) -> Result<()> {
    let Some(outcome) = outcome else {
        return frame.give(&[&None::<bool>, &"searching", &[(c"events", &events as &dyn Push)]]);
    };
    let goal = outcome.goal.zip(outcome.path.as_ref()).map(|(goal, path)| named(goal, path.dimensions()));
    let details: [(_, &dyn Push); _] = [
        (c"expanded", &outcome.expanded),
        (c"engine", &outcome.engine.name()),
        (c"shortest", &outcome.shortest),
        (c"goal", &goal),
        (c"rounds", &outcome.rounds),
        (c"events", &events),
        (c"reason", &outcome.reason.map(Named::name)),
        (c"explanation", &outcome.reason.map(|reason| reason.to_string())),
        (c"partial", &frame.path(outcome.partial)?),
    ];
    frame.give(&[&frame.path(outcome.path)?, &outcome.status.name(), &details])
}
