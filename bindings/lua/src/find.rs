//! Searches: at once, a slice at a time, and in batches.

use crate::arguments::{Arguments, busy, expected, items, list, point};
use crate::call::{Exports, Result, adopt, tell_collector};
use crate::ground::{CALLBACKS, Ground, return_finder, take_finder, with_finder};
use crate::path::Route;
use gridleap::{EventKind, Finder, Outcome, Query};
use gridleap_host::{Batches, Named, QueryOptions, Space, count, flat};
use mlua::{AnyUserData, Lua, Table, Value};

/// The path or nil, the status, and the details.
type Answer = (Option<AnyUserData>, String, Table);

fn read_query(arguments: &mut Arguments) -> Result<(Ground, Query)> {
    let mut ground = Ground::new(arguments)?;
    let (start, goals) = (arguments.point(ground.space, "the start")?, arguments.goals(ground.space)?);
    let options: QueryOptions = ground.settings(arguments)?.read(&CALLBACKS[..2])?;
    Ok((ground, options.query(start, &goals)))
}

fn answer(lua: &Lua, outcome: Outcome, space: Space) -> Result<Answer> {
    let details = lua.create_table_with_capacity(0, 4)?;
    details.raw_set("expanded", outcome.expanded)?;
    details.raw_set("engine", outcome.engine.to_string())?;
    details.raw_set("shortest", outcome.shortest)?;
    if let Some(reason) = outcome.reason {
        details.raw_set("reason", reason.to_string())?;
        details.raw_set("partial", Route::adopt(lua, outcome.partial, space)?)?;
    }
    Ok((Route::adopt(lua, outcome.path, space)?, outcome.status.to_string(), details))
}

pub fn export(class: &Exports) -> mlua::Result<()> {
    class.add("find", |lua, arguments| {
        let (ground, query) = read_query(arguments)?;
        let outcome = ground.with_scene(lua, |scene| with_finder(lua, |finder| finder.find(scene, &query)))?;
        answer(lua, outcome, ground.space)
    })?;
    class.add("distance", |lua, arguments| {
        let (ground, query) = read_query(arguments)?;
        ground.with_scene(lua, |scene| with_finder(lua, |finder| finder.distance(scene, &query)))
    })?;
    class.add("search", |lua, arguments| {
        let (ground, query) = read_query(arguments)?;
        let mut finder = take_finder(lua);
        let held = finder.memory();
        ground.with_scene(lua, |scene| finder.start(scene, &query))?;
        let (bytes, has_callbacks) =
            (size_of::<Finder>() + finder.memory().saturating_sub(held), ground.has_callbacks());
        let search = adopt(lua, Search { finder: Some(finder), has_callbacks }, bytes)?;
        ground.attach(&search).map(|()| search)
    })
}

const SEARCH: &str = "a search";

struct Search {
    /// Its own until it ends.
    finder: Option<Box<Finder>>,
    has_callbacks: bool,
}

pub fn export_search(class: Exports) -> mlua::Result<()> {
    class.add("advance", advance)?;
    class.add("is_searching", |_, arguments| Ok(arguments.borrow::<Search>(SEARCH)?.finder.is_some()))?;
    class.add("cancel", |lua, arguments| {
        let finder = arguments.borrow_mut::<Search>(SEARCH)?.finder.take();
        finder.into_iter().for_each(|finder| return_finder(lua, finder));
        Ok(())
    })?;
    class.make_class::<Search>()
}

fn advance(lua: &Lua, arguments: &mut Arguments) -> Result<Answer> {
    let object = arguments.object(SEARCH, AnyUserData::is::<Search>)?;
    let budget = count("the budget", arguments.number("the budget")?)?;
    let mut events = match arguments.value() {
        Value::Nil | Value::Boolean(false) => None,
        Value::Boolean(true) => Some(flat::Events::default()),
        other => return Err(expected("the argument that asks for events", "true or false", &other)),
    };
    let mut search = object.borrow_mut::<Search>().map_err(|_| busy(SEARCH))?;
    let ground = Ground::attached(&object, search.has_callbacks)?;
    let mut finder = search.finder.take().ok_or("the search has ended")?;
    let held = finder.memory();
    let outcome = ground.with_scene(lua, |scene| match &mut events {
        Some(events) => finder.advance_observed(scene, budget, events.observer(ground.space.dimensions)),
        None => finder.advance(scene, budget),
    });
    if finder.is_searching() {
        tell_collector(lua, finder.memory().saturating_sub(held))?;
        search.finder = Some(finder);
    } else {
        return_finder(lua, finder);
    }
    let answer = match outcome? {
        Some(outcome) => answer(lua, outcome, ground.space)?,
        None => (None, "searching".to_owned(), lua.create_table()?),
    };
    if let Some(flat::Events { kinds, cells, parents, g, h }) = events {
        let kinds = kinds.into_iter().map(|kind| EventKind::NAMES[usize::from(kind)].0).collect();
        let lists = [list(lua, kinds)?, list(lua, cells)?, list(lua, parents)?, list(lua, g)?, list(lua, h)?];
        let events = lua.create_table_from(["kinds", "cells", "parents", "g", "h"].into_iter().zip(lists))?;
        answer.2.raw_set("events", events)?;
    }
    Ok(answer)
}

pub fn export_batch(lua: &Lua, class: &Exports) -> mlua::Result<()> {
    lua.set_app_data(Batches::default());
    class.add("find_all", |lua, arguments| {
        let (map, pairs) = (crate::map::this(arguments)?, arguments.table("the queries")?);
        let (space, mut settings) = (Space::of(&map), arguments.settings()?);
        let threads = settings.take_count("threads")?.unwrap_or(0) as usize;
        let options: QueryOptions = settings.read(&["threads"])?;
        let query = |pair: mlua::Result<Value>| {
            let pair = pair?;
            let pair = pair.as_table().ok_or_else(|| expected("a query", "a table of a start and a goal", &pair))?;
            let [start, goal] = [pair.get(1)?, pair.get(2)?];
            Ok(options.query(point(space, "the start", &start)?, &[point(space, "the goal", &goal)?]))
        };
        let (queries, map) = (items(&pairs).map(query).collect::<Result<Vec<_>>>()?, &*map);
        let (paths, mut statuses) = (lua.create_table()?, vec![]);
        let outcomes = lua.app_data_mut::<Batches>().expect("set above").find(map, &queries, threads)?;
        for outcome in outcomes {
            let outcome = outcome?;
            paths.raw_push(Route::adopt(lua, outcome.path, space)?.map_or(Value::Boolean(false), Value::UserData))?;
            statuses.push(outcome.status.to_string());
        }
        Ok((paths, list(lua, statuses)?))
    })
}
