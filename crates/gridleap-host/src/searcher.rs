//! The questions that a map and a world both answer.

use crate::error::{Error, Result};
use crate::finders::Finders;
use crate::options::{Call, Callback, Functions, QueryOptions};
use crate::profile::Profile;
use crate::source::Source;
use gridleap::{CancelFlag, Finder, Inspect, Outcome, Path, Point, Query, Scene};

/// Everything that one call needs. A binding makes one for each call, which costs nothing.
pub struct Searcher<'a, F> {
    /// The map or world.
    pub source: &'a Source,
    /// What the calls go through, if not the map's own way of moving.
    pub profile: Option<&'a Profile>,
    /// The host's functions, or `&()` for none. A search or a field needs those that it began with.
    pub functions: &'a F,
    /// Where working memory is borrowed.
    pub finders: &'a Finders,
    /// Stops a long call.
    pub cancel: Option<&'a CancelFlag>,
}

impl<'a, F: Functions> Searcher<'a, F> {
    /// A searcher whose calls cannot be cancelled.
    #[inline]
    pub fn new(source: &'a Source, functions: &'a F, finders: &'a Finders) -> Self {
        Self { source, profile: None, functions, finders, cancel: None }
    }

    /// Finds a path from `start` to the cheapest of the goals.
    #[inline]
    pub fn find(&self, start: Point, goals: &[Point], options: &QueryOptions) -> Result<Outcome> {
        let query = self.query(start, goals, options)?;
        self.with_finder(|finder, scene| finder.find(scene, &query))
    }

    /// The cost that [`Self::find`] would give.
    #[inline]
    pub fn distance(&self, start: Point, goals: &[Point], options: &QueryOptions) -> Result<Option<f64>> {
        let query = self.query(start, goals, options)?;
        self.with_finder(|finder, scene| finder.distance(scene, &query))
    }

    /// Whether any path leads from one cell to another.
    #[inline(always)]
    pub fn is_connected(&self, from: Point, to: Point, options: &QueryOptions) -> Result<bool> {
        self.check(Call::Connected, options)?;
        self.with_finder(|finder, scene| finder.is_reachable(scene, &options.query(from, &[to])))
    }

    /// Whether a unit can follow the straight line between two cells.
    #[inline]
    pub fn line_of_sight(&self, from: Point, to: Point, options: &QueryOptions) -> Result<bool> {
        self.check(Call::Sight, options)?;
        Ok(self.scene().line_of_sight_for(from, to, &options.body().unwrap_or_default())?)
    }

    /// What remains of a path after `walked` steps, at its cost as things are now; `None` if blocked.
    pub fn rest_of(&self, path: &Path, walked: u64, options: &QueryOptions) -> Result<Option<Path>> {
        self.check(Call::Price, options)?;
        Ok(self.scene().rest_of(path, walked.try_into().unwrap_or(usize::MAX))?)
    }

    /// What a path costs as things are now; `None` if a step of it is no longer legal.
    pub fn price(&self, path: &Path, options: &QueryOptions) -> Result<Option<f64>> {
        Ok(self.rest_of(path, 0, options)?.map(|rest| rest.cost()))
    }

    /// Whether each step of a path after the first `walked` is legal. Asked again, it looks only at the edits since.
    #[inline]
    pub fn is_path_open(&self, path: &Path, walked: u64, options: &QueryOptions) -> Result<bool> {
        self.check(Call::Price, options)?;
        Ok(self.scene().is_rest_open(path, walked.try_into().unwrap_or(usize::MAX))?)
    }

    /// Builds now the tables that the first search would. Of the options, only the unit's size and footprint matter.
    pub fn warm_up(&self, options: &QueryOptions) -> Result<()> {
        self.check(Call::Any, options)?;
        Ok(self.profiled(|map| map.warm_up_for(&options.body().unwrap_or_default()))??)
    }

    /// Refuses what a typed host has set for a call that would ignore it. Inlined, it is a few tests.
    #[inline(always)]
    pub(crate) fn check(&self, call: Call, options: &QueryOptions) -> Result<()> {
        for &callback in Callback::ALL {
            if callback != Callback::Cell && !callback.suits(call) && self.functions.has(callback) {
                return Err(call.refuse_function(callback.name()));
            }
        }
        options.check(call, self.source.space())
    }

    /// Refuses goals that are given in more than one way.
    #[inline(always)]
    pub(crate) fn check_goals(&self, goals: &[Point], options: &QueryOptions) -> Result<()> {
        match [!goals.is_empty(), options.goal.is_some(), self.functions.has(Callback::Goal)] {
            [true, true, _] | [true, _, true] => Err(Error::conflict("a list of goals", "a set or a function of them")),
            [_, true, true] => Err(Error::conflict("a set of goals", "a function for the goal")),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    pub(crate) fn query(&self, start: Point, goals: &[Point], options: &QueryOptions) -> Result<Query> {
        self.check(Call::Find, options)?;
        self.check_goals(goals, options)?;
        Ok(match self.functions.has(Callback::Goal) {
            true => options.apply(Query::to_scene_goal(start)),
            false => options.query(start, goals),
        })
    }

    #[inline]
    pub(crate) fn scene(&self) -> Scene<'a> {
        self.source.scene(self.profile, self.functions)
    }

    #[inline(always)]
    pub(crate) fn take_finder(&self) -> Box<Finder> {
        let mut finder = self.finders.take();
        finder.set_cancel_flag(self.cancel.cloned());
        finder
    }

    /// A finder is lost if the work panics, since it may be in any state.
    #[inline(always)]
    pub(crate) fn with_finder<T>(&self, work: impl FnOnce(&mut Finder, &Scene) -> gridleap::Result<T>) -> Result<T> {
        let mut finder = self.take_finder();
        let result = work(&mut finder, &self.scene());
        self.finders.put_back_after(finder, &result);
        Ok(result?)
    }
}
