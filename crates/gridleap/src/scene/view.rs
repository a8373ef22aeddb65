use super::{Callbacks, Key, Reader, World};
use crate::grid::{Change, Grid, Version};
use crate::profile::{Overlay, Tables};
use crate::{Error, ErrorKind, Profile, Result};
use std::ops::Deref;

/// A [`Map`](crate::Map) or a [`Scene`](crate::Scene), or a pointer to one, such as an `Arc` or a lock's guard.
pub trait Searchable {
    #[doc(hidden)]
    fn view(&self) -> View<'_>;
}

impl<P: Deref<Target: Searchable>> Searchable for P {
    #[inline]
    fn view(&self) -> View<'_> {
        (**self).view()
    }
}

/// A scene by reference. It is not exported, which keeps [`Searchable`] closed.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) cells: Cells<'a>,
    pub(crate) profile: &'a Profile,
    pub(crate) callbacks: Callbacks<'a>,
    pub(crate) key: Key,
    pub(crate) overlay: Option<&'a Overlay>,
    /// The work after which building a table pauses.
    pub(crate) allowance: u64,
}

#[derive(Clone, Copy)]
pub(crate) enum Cells<'a> {
    Map { grid: &'a Grid, tables: &'a Tables },
    World { world: &'a World, reader: Reader<'a> },
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn of_map(grid: &'a Grid, tables: &'a Tables, profile: &'a Profile) -> Self {
        Self {
            cells: Cells::Map { grid, tables },
            profile,
            callbacks: Callbacks::default(),
            key: Key::NoCallbacks,
            overlay: None,
            allowance: u64::MAX,
        }
    }

    #[inline]
    pub(crate) fn with_overlay(self, overlay: &'a Overlay) -> Self {
        Self { overlay: overlay.if_any(), ..self }
    }

    pub(crate) fn allowing(self, allowance: u64) -> Self {
        Self { allowance, ..self }
    }

    /// The same without the functions that a field has no use for.
    pub(crate) fn for_field(self) -> Self {
        Self { callbacks: Callbacks { heuristic: None, goal: None, ..self.callbacks }, ..self }
    }

    #[inline]
    fn fingerprint(&self) -> (Version, [bool; 4], Key) {
        let Callbacks { step_rule, choose_moves, heuristic, goal } = self.callbacks;
        let callbacks = [step_rule.is_some(), choose_moves.is_some(), heuristic.is_some(), goal.is_some()];
        match self.cells {
            Cells::Map { grid, .. } if callbacks == [false; 4] => (grid.log.version, callbacks, Key::NoCallbacks),
            Cells::Map { grid, .. } => (grid.log.version, callbacks, self.key),
            Cells::World { world, .. } => (world.version, callbacks, self.key),
        }
    }

    pub(crate) fn stamp(&self) -> Stamp {
        Stamp { fingerprint: self.fingerprint(), profile: self.profile.clone() }
    }
}

/// What a paused search or a field keeps instead of a borrow of its scene.
#[derive(Clone, Debug)]
pub(crate) struct Stamp {
    /// The cells' version, which callbacks there are, and their key.
    fingerprint: (Version, [bool; 4], Key),
    profile: Profile,
}

impl Stamp {
    /// Whether the cells are still as they were. It refuses to let `what`, which began with this stamp, go on
    /// with another map, profile or callbacks.
    #[inline]
    pub fn is_current(&self, view: &View, what: &str) -> Result<bool> {
        let ((then, callbacks, key), now) = (self.fingerprint, view.fingerprint());
        match (then.identity, callbacks, key) == (now.0.identity, now.1, now.2) && self.profile == *view.profile {
            true => Ok(then == now.0),
            false => Err(self.mismatch(view, what)),
        }
    }

    /// The edits of the same cells since, unless there is no telling what they were.
    #[inline]
    pub fn edits_since<'a>(&self, view: &View<'a>) -> Option<impl Iterator<Item = Change> + Clone + use<'a>> {
        let then = self.fingerprint.0;
        let edits = match view.cells {
            Cells::Map { grid, .. } => Some(grid.log.since(then.revision)?),
            Cells::World { world, .. } => (world.version == then).then_some(None)?,
        };
        Some(edits.into_iter().flatten())
    }

    /// Moves on to the same cells as they are now.
    pub fn renew(&mut self, view: &View) {
        self.fingerprint = view.fingerprint();
    }

    #[cold]
    fn mismatch(&self, view: &View, what: &str) -> Error {
        let (then, now) = (self.fingerprint.0, view.fingerprint().0);
        let problem = if then.identity != now.identity {
            format!("{what} belongs to another map")
        } else if self.profile != *view.profile {
            format!("{what} began with another profile or way of moving")
        } else {
            format!("{what} began with other callbacks; if they answer alike, give both scenes the same `key`")
        };
        Error::new(ErrorKind::MapChanged, problem)
    }
}
