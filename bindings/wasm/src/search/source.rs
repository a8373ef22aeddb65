//! What a search runs on: a map or a world, with JavaScript's callbacks.

use super::{boxed, free};
use crate::bridge::{self, Result, callback_threw};
use gridleap::{Bounds, Map, Point, Scene};
use gridleap_host::{Callbacks, Space, World};
use std::ptr::NonNull;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The class in `js/hooks.ts`, which has checked every reply.
    pub type Hooks;

    #[wasm_bindgen(method, getter)]
    fn given(this: &Hooks) -> u8;
    #[wasm_bindgen(method, catch)]
    fn cell(this: &Hooks, x: i32, y: i32, z: i32) -> Result<f64, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn choose(this: &Hooks, x: i32, y: i32, z: i32) -> Result<f64, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn step(this: &Hooks, x: i32, y: i32, z: i32, to_x: i32, to_y: i32, to_z: i32) -> Result<f64, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn estimate(this: &Hooks, x: i32, y: i32, z: i32, to_x: i32, to_y: i32, to_z: i32) -> Result<f64, JsValue>;
}

/// The options that become [`Hooks`].
pub const HOOKS: &[&str] = &["stepRule", "chooseMoves"];

#[expect(clippy::large_enum_variant, reason = "it is always boxed")]
pub enum Source {
    Map(Map),
    World(World),
}

impl Source {
    pub fn space(&self) -> Space {
        match self {
            Self::Map(map) => Space::of(map),
            Self::World(world) => world.space(),
        }
    }

    pub fn point(&self, what: &str, coordinates: &[f64]) -> Result<Point> {
        Ok(self.space().point(what, coordinates)?)
    }

    pub fn area(&self, corner: &[f64], opposite: &[f64]) -> Result<Bounds> {
        Ok(Bounds::new(self.point("the corner", corner)?, self.point("the corner", opposite)?))
    }

    pub fn map(&self) -> &Map {
        if let Self::Map(map) = self { map } else { unreachable!("a world has no such method") }
    }

    pub fn map_mut(&mut self) -> &mut Map {
        if let Self::Map(map) = self { map } else { unreachable!("a world has no such method") }
    }

    pub fn scene<'a>(&'a self, hooks: Option<&'a Hooks>) -> Scene<'a> {
        let Some(hooks) = hooks else { return self.map().scene() };
        let scene = match self {
            Self::Map(map) => map.scene(),
            Self::World(world) => {
                world.scene(|at| hooks.cell(at.x, at.y, at.z).map(bridge::cell).map_err(callback_threw))
            }
        };
        let (given, mut callbacks) = (hooks.given(), Callbacks::default());
        if given & 1 != 0 {
            callbacks.step_rule = Some(Box::new(|from, to| {
                let extra = hooks.step(from.x, from.y, from.z, to.x, to.y, to.z).map_err(callback_threw)?;
                Ok((extra != f64::INFINITY).then_some(extra))
            }));
        }
        if given & 2 != 0 {
            callbacks.choose_moves =
                Some(Box::new(|at| Ok(hooks.choose(at.x, at.y, at.z).map_err(callback_threw)? as usize)));
        }
        if given & 4 != 0 {
            callbacks.heuristic =
                Some(Box::new(|at, to| hooks.estimate(at.x, at.y, at.z, to.x, to.y, to.z).map_err(callback_threw)));
        }
        callbacks.on(scene)
    }
}

#[wasm_bindgen]
pub fn world_new(options: &JsValue) -> Result<NonNull<Source>> {
    Ok(boxed(Source::World(World::new(&bridge::options(options, &[])?)?)))
}

#[wasm_bindgen]
pub unsafe fn source_free(source: NonNull<Source>) {
    free(source);
}

#[wasm_bindgen]
pub unsafe fn dimensions(source: NonNull<Source>) -> usize {
    source.as_ref().space().dimensions
}

/// Goals cross as one flat list, in which one of the wrong length would pass for parts of others.
#[wasm_bindgen]
pub unsafe fn check_goal(source: NonNull<Source>, goal: &[f64]) -> Result<()> {
    source.as_ref().point("the goal", goal).map(drop)
}

/// Stops paused searches and fields from answering. A map also drops its tables, which a trap may
/// have left half built.
#[wasm_bindgen]
pub unsafe fn invalidate(mut source: NonNull<Source>) -> Result<()> {
    match source.as_mut() {
        Source::Map(map) => map.set_wrap(&super::map::wrapped_axes(map))?,
        Source::World(world) => world.mark_changed(),
    }
    Ok(())
}
