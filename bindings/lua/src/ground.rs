//! What a search runs on: a map or a world, with the callbacks among a call's options.

use crate::arguments::{Arguments, Settings, busy, cell_reply, expected, number};
use crate::call::{Caller, Exports, Result};
use crate::path::Route;
use gridleap::{Finder, Inspect, Map, Point, Scene};
use gridleap_host::{Callbacks, Space, SpreadOptions, Value as Setting, World, count};
use mlua::{AnyUserData, Function, Lua, Value};

pub const CALLBACKS: [&str; 3] = ["step_rule", "choose_moves", "heuristic"];

pub struct Ground {
    object: AnyUserData,
    pub space: Space,
    /// In the order of [`CALLBACKS`].
    callbacks: [Option<Function>; 3],
}

impl Ground {
    pub fn new(arguments: &mut Arguments) -> Result<Self> {
        Self::of(arguments.object("a map or world", |object| object.is::<Map>() || object.is::<World>())?)
    }

    fn of(object: AnyUserData) -> Result<Self> {
        let space = match object.borrow::<Map>() {
            Ok(map) => Space::of(&map),
            Err(_) => object.borrow::<World>().map_err(|_| busy("a map"))?.space(),
        };
        Ok(Self { object, space, callbacks: [None, None, None] })
    }

    /// Reads the last argument, and keeps the callbacks in it.
    pub fn settings(&mut self, arguments: &mut Arguments) -> Result<Settings> {
        let mut settings = arguments.settings()?;
        if settings.entries.is_empty() {
            return Ok(settings);
        }
        let is_named = |(name, value): &(String, Setting)| name == "heuristic" && matches!(value, Setting::Text(_));
        let count = if settings.entries.iter().any(is_named) { 2 } else { 3 };
        for (callback, name) in self.callbacks.iter_mut().zip(&CALLBACKS[..count]) {
            *callback = settings.take_function(name)?;
        }
        Ok(settings)
    }

    /// Stores this with a field or a paused search, where the collector can see through it.
    pub fn attach(self, holder: &AnyUserData) -> Result<()> {
        holder.set_user_value(self.object)?;
        for (slot, callback) in (2..).zip(self.callbacks).filter(|slot| slot.1.is_some()) {
            holder.set_nth_user_value(slot, callback)?;
        }
        Ok(())
    }

    pub fn attached(holder: &AnyUserData, has_callbacks: bool) -> Result<Self> {
        let mut ground = Self::of(holder.user_value()?)?;
        for (slot, callback) in (2..).zip(&mut ground.callbacks).filter(|_| has_callbacks) {
            *callback = holder.nth_user_value(slot)?;
        }
        Ok(ground)
    }

    pub fn has_callbacks(&self) -> bool {
        self.callbacks.iter().any(Option::is_some)
    }

    pub fn with_scene<T>(&self, lua: &Lua, work: impl FnOnce(&Scene) -> gridleap::Result<T>) -> Result<T> {
        let map = self.object.borrow::<Map>();
        if let (Ok(map), false) = (&map, self.has_callbacks()) {
            return Ok(work(&map.scene())?);
        }
        let caller = Caller::new(lua);
        let ask = |function: &Function, cells: &[Point]| caller.ask(function, cells, self.space.dimensions);
        let (caller, ask) = (&caller, &ask);
        let [step_rule, choose_moves, heuristic] = self.callbacks.each_ref().map(Option::as_ref);
        let callbacks = Callbacks {
            step_rule: step_rule.map(|rule| -> Box<dyn Fn(_, _) -> _> {
                Box::new(move |from, to| caller.stash(ask(rule, &[from, to]).and_then(extra_cost)))
            }),
            choose_moves: choose_moves.map(|choose| -> Box<dyn Fn(_) -> _> {
                Box::new(move |cell| caller.stash(ask(choose, &[cell]).and_then(list_index)))
            }),
            heuristic: heuristic.map(|estimate| -> Box<dyn Fn(_, _) -> _> {
                let checked = |reply| number("the heuristic's answer", &reply);
                Box::new(move |cell, goal| caller.stash(ask(estimate, &[cell, goal]).and_then(checked)))
            }),
        };
        let result = if let Ok(map) = &map {
            work(&callbacks.on(map.scene()))
        } else {
            let (world, read) = (self.object.borrow::<World>()?, self.object.user_value::<Function>()?);
            let scene = world.scene(|cell| caller.stash(ask(&read, &[cell]).and_then(|reply| cell_reply(&reply))));
            work(&callbacks.on(scene))
        };
        caller.outcome(result.map_err(Into::into))
    }
}

fn extra_cost(reply: Value) -> Result<Option<f64>> {
    match reply {
        Value::Nil | Value::Boolean(false) => Ok(None),
        Value::Boolean(true) => Ok(Some(0.0)),
        cost => number("", &cost)
            .map(Some)
            .map_err(|_| expected("the step rule's answer", "true, false or an extra cost", &cost)),
    }
}

/// Lua counts lists from 1.
fn list_index(reply: Value) -> Result<usize> {
    const WHAT: &str = "the answer of choose_moves";
    let index = (count(WHAT, number(WHAT, &reply)?)? as usize).checked_sub(1);
    index.ok_or_else(|| expected(WHAT, "a place in move_lists, counted from 1", &reply))
}

/// Finders that no search is using. One that begins inside a callback takes another.
#[derive(Default)]
#[expect(clippy::vec_box, reason = "one moves in and out for each search, and is large")]
struct IdleFinders(Vec<Box<Finder>>);

const MOST_IDLE: usize = 4;

fn idle(lua: &Lua) -> mlua::AppDataRefMut<'_, IdleFinders> {
    lua.app_data_mut().expect("set when the module opened")
}

pub fn take_finder(lua: &Lua) -> Box<Finder> {
    idle(lua).0.pop().unwrap_or_default()
}

pub fn return_finder(lua: &Lua, finder: Box<Finder>) {
    let mut idle = idle(lua);
    if idle.0.len() < MOST_IDLE {
        idle.0.push(finder);
    }
}

pub fn with_finder<T>(lua: &Lua, work: impl FnOnce(&mut Finder) -> T) -> T {
    let mut finder = take_finder(lua);
    let result = work(&mut finder);
    return_finder(lua, finder);
    result
}

pub fn set_up(lua: &Lua) {
    lua.set_app_data(IdleFinders::default());
}

/// The questions that need no path to be found.
pub fn export(class: &Exports) -> mlua::Result<()> {
    class.add("is_connected", |lua, arguments| {
        let (ground, from, to, size) = two_cells(arguments)?;
        ground.with_scene(lua, |scene| with_finder(lua, |finder| finder.is_connected(scene, from, to, size)))
    })?;
    class.add("line_of_sight", |lua, arguments| {
        let (ground, from, to, size) = two_cells(arguments)?;
        ground.with_scene(lua, |scene| scene.line_of_sight(from, to, size))
    })?;
    class.add("rest_of", |lua, arguments| {
        let (mut ground, route) = (Ground::new(arguments)?, Route::this(arguments)?);
        let walked = count("the steps walked", arguments.number("the steps walked")?)?.try_into().unwrap_or(usize::MAX);
        ground.settings(arguments)?.end("step_rule, choose_moves")?;
        Route::adopt(lua, ground.with_scene(lua, |scene| scene.rest_of(&route.path, walked))?, ground.space)
    })?;
    class.add("price", price)?;
    class.add("is_path_open", |lua, arguments| Ok(price(lua, arguments)?.is_some()))
}

pub fn export_world(class: &Exports) -> mlua::Result<()> {
    class.add("mark_changed", |_, arguments| {
        arguments.borrow_mut::<World>("a world").map(|mut world| world.mark_changed())
    })
}

fn two_cells(arguments: &mut Arguments) -> Result<(Ground, Point, Point, u32)> {
    let mut ground = Ground::new(arguments)?;
    let (from, to) = (arguments.point(ground.space, "the start")?, arguments.point(ground.space, "the goal")?);
    let options: SpreadOptions = ground.settings(arguments)?.read(&CALLBACKS[..2])?;
    if options.max_cost.is_some() || options.max_expansions.is_some() {
        return Err("limits do not apply to this question; use find".into());
    }
    Ok((ground, from, to, options.unit_size.unwrap_or(1)))
}

fn price(lua: &Lua, arguments: &mut Arguments) -> Result<Option<f64>> {
    let (mut ground, route) = (Ground::new(arguments)?, Route::this(arguments)?);
    ground.settings(arguments)?.end("step_rule, choose_moves")?;
    ground.with_scene(lua, |scene| scene.price(&route.path))
}
