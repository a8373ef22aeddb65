//! Work that is done ahead of the searches.

use super::GridleapMap;
use crate::error::{code, or_empty};
use crate::options::Given;
use godot::global::Error as Code;
use godot::prelude::*;
use gridleap::{IndexKind, ProfiledMap};
use gridleap_host::{Call, Error, IndexOptions, Named, Result, Source, count};

impl GridleapMap {
    /// Does some work on the index, which is given its options and a function to tell its progress.
    fn build_index<T: Default>(
        &self,
        given: &Given,
        work: impl FnOnce(&mut Source, &IndexOptions, &dyn Fn(f64) -> Result<()>) -> Result<T>,
    ) -> T {
        or_empty(|| {
            let options = given.read(&["progress"])?;
            let progress = given.get("progress").map(|it| it.try_to::<Callable>()).transpose();
            let progress = progress.map_err(|_| Error::WrongType("progress must be a Callable".into()))?;
            let tell = |done: f64| {
                progress.iter().for_each(|progress| drop(progress.call(&[done.to_variant()])));
                Ok(())
            };
            self.scene.owner.source.lend_mut(|source| work(source, &options, &tell))
        })
    }

    fn of_index<T: Default>(&self, ask: impl FnOnce(ProfiledMap) -> gridleap::Result<T>) -> T {
        or_empty(|| self.scene.ask(|on| Ok(on.profiled(ask)??)))
    }
}

#[godot_api(secondary)]
impl GridleapMap {
    /// Builds an index that makes the same exact searches many times faster. Edits slow it, but it stays exact.
    /// Returns the kind that fitted: "labels", "landmarks" or "none".
    ///
    /// The options are `max_bytes`, `max_work`, `threads` and `progress`, a callable that is told the fraction done.
    #[func]
    fn prepare(&self, #[opt(default = Given::none())] options: Given) -> GString {
        self.build_index(&options, |source, options, tell| {
            Ok(source.prepare_for(self.scene.profile.as_deref(), options, None, tell)?.name().into())
        })
    }

    /// Does about `work` nanoseconds' worth of `prepare()`, and returns whether that finished the index. The map can
    /// be searched and edited between the calls.
    #[func]
    fn prepare_slice(&self, work: i64, #[opt(default = Given::none())] options: Given) -> bool {
        self.build_index(&options, |source, options, tell| {
            source.prepare_slice(self.scene.profile.as_deref(), (count("the work", work as f64)?, options), None, tell)
        })
    }

    /// Returns whether it has an index.
    #[func]
    fn is_prepared(&self) -> bool {
        self.of_index(|map| Ok(map.index_kind() != IndexKind::None))
    }

    /// Returns whether edits have slowed the index so much that preparing again would pay.
    #[func]
    fn is_index_stale(&self) -> bool {
        self.of_index(|map| map.is_index_stale())
    }

    /// Returns the bytes that the index holds.
    #[func]
    fn get_index_memory(&self) -> i64 {
        self.of_index(|map| Ok(map.index_memory() as i64))
    }

    /// Builds now the tables that the first search would build. The options are `unit_size` and `footprint`.
    #[func]
    fn warm_up(&self, #[opt(default = Given::none())] options: Given) -> Code {
        code(|| self.with_options(Call::Sight, &options, |on, options| on.warm_up(options)))
    }
}
