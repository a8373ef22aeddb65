//! What maps, searches, fields and crowds hold to reach their cells.

use crate::options::{Functions, Given};
use crate::values::{self, value};
use godot::prelude::*;
use gridleap::Point;
use gridleap_host::{Call, Finders, Functions as _, Profile, QueryOptions, Result, Searcher, Shared, Source, Space};
use std::sync::Arc;

pub struct Owner {
    pub source: Shared,
    pub space: Space,
    finders: Finders,
}

/// A map, a profile or a world, with the callables of one call. Clones share the cells.
#[derive(Clone)]
pub struct Scene {
    pub owner: Arc<Owner>,
    pub profile: Option<Arc<Profile>>,
    pub functions: Functions,
}

impl Scene {
    pub fn new(source: Source) -> Self {
        let (space, source) = (source.space(), Shared::new(source, Some(|wait| wait())));
        let owner = Arc::new(Owner { source, space, finders: Finders::default() });
        Self { owner, profile: None, functions: Functions::new(space.dimensions) }
    }

    pub fn dimensions(&self) -> usize {
        self.owner.space.dimensions
    }

    pub fn point(&self, what: &str, given: &Variant) -> Result<Point> {
        values::point(self.owner.space, what, given)
    }

    pub fn points(&self, what: &str, given: &Variant) -> Result<Vec<Point>> {
        values::points(self.owner.space, what, given)
    }

    pub fn ask<T>(&self, question: impl FnOnce(&Searcher<Functions>) -> Result<T>) -> Result<T> {
        let Owner { source, finders, .. } = &*self.owner;
        let ask = |source: &Source| {
            question(&Searcher::new(source, &self.functions, finders).through(self.profile.as_deref()))
        };
        if self.functions.is_empty() { ask(&*source.read()?) } else { source.lend(ask) }
    }

    /// The scene with a query's callables, and the rest of its options.
    pub fn query(&self, call: Call, given: &Given, others: &[&str]) -> Result<(Self, QueryOptions)> {
        let mut scene = self.clone();
        given.query(call, others, &mut scene.functions).map(|options| (scene, options))
    }

    /// The goals, or none if a set or a callable stands in their place.
    pub fn goals(&mut self, call: Call, given: &Variant, options: &mut QueryOptions) -> Result<Vec<Point>> {
        if let VariantType::OBJECT | VariantType::CALLABLE = given.get_type() {
            self.functions.keep(options.take_goal(call, &value(given))?, given);
            return Ok(vec![]);
        }
        self.points("the goal", given)
    }
}
