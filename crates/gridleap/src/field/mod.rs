//! Movement ranges and flow fields, which follow the edits of their map.

mod agenda;
mod arrows;
mod flow;
mod labels;
mod range;
mod repair;
mod sources;
mod tabled;
mod view;

pub use view::{FieldView, Reached};

use crate::geometry::Geometry;
use crate::grid::{Change, Part};
use crate::planner::{Settings, Workspace};
use crate::scene::{Stamp, View};
use crate::{Error, ErrorKind, Finder, Point, Result, Searchable, Spread};
use flow::Flow;
use range::Range;
use std::sync::Arc;

/// A movement range or a flow field. Read it through [`Self::on`], and after edits [`Self::update`] it.
///
/// ```
/// let mut map = gridleap::Map::from_text("...\n##.\n...")?;
/// let mut field = map.field([(0, 2)])?;
/// let flow = field.on(&map)?;
/// assert_eq!(flow.cost((0, 0))?, Some(6.0));
/// assert_eq!(flow.next((0, 0))?, Some((1, 0).into()));
/// assert_eq!(map.range((0, 0), 2.0)?.on(&map)?.cells().count(), 3);
///
/// map.set((0, 1), true)?;
/// field.update(&map)?;
/// assert_eq!(field.on(&map)?.cost((0, 0))?, Some(2.0));
/// # Ok::<(), gridleap::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Field {
    /// The scene as it was when its edits were last taken in.
    stamp: Stamp,
    /// Whether no work is left to do for that scene.
    is_settled: bool,
    geometry: Geometry,
    /// Reported cost per searched cost.
    unit_cost: f64,
    /// Clones share it until one of them changes.
    contents: Arc<Contents>,
}

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "it lies behind a pointer")]
enum Contents {
    Range(Range),
    Flow(Flow),
}

impl Field {
    /// A field of which nothing is worked out yet.
    pub(crate) fn new(view: View, spread: &Spread) -> Result<Self> {
        let (view, geometry) = (view.for_field(), view.geometry());
        let contents = match spread.backward {
            true => Contents::Flow(Flow::new(spread, &geometry, &view.profile.move_set)?),
            false => Contents::Range(Range::new(spread)),
        };
        let unit_cost = view.profile.move_set.scale.recip();
        Ok(Self { stamp: view.stamp(), is_settled: false, geometry, unit_cost, contents: Arc::new(contents) })
    }

    /// The field's answers. It is an error if this is another map, or if the field needs [`Self::update`].
    #[inline]
    pub fn on<'a>(&'a self, scene: &'a impl Searchable) -> Result<FieldView<'a>> {
        let view = scene.view().for_field();
        match self.has_the_cells_of(&view)? {
            true if self.is_settled => Ok(FieldView::new(self, view)),
            is_current => Err(needs_update(is_current)),
        }
    }

    /// Whether it answers for a scene as that is now, so that [`Self::update`] would have nothing to do.
    #[inline]
    pub fn is_current(&self, scene: &impl Searchable) -> bool {
        self.is_settled && self.has_the_cells_of(&scene.view().for_field()).unwrap_or(false)
    }

    /// Takes in the edits of the map and the changes of goals. The field then equals a new one.
    ///
    /// A flow field on a map redoes only the cells whose costs change. A range, and a field in a
    /// [`World`](crate::World) that has changed, are worked out anew. After an error the next call starts afresh.
    pub fn update(&mut self, scene: &impl Searchable) -> Result<()> {
        self.advance(scene, u64::MAX).map(drop)
    }

    /// [`Self::update`] for up to `budget` cells, which tells whether the field is now current. The map may
    /// be edited between calls. A range takes one call.
    pub fn advance(&mut self, scene: &impl Searchable, budget: u64) -> Result<bool> {
        Finder::new().advance_field(scene, self, budget)
    }

    /// Adds a goal with a starting value, or changes the value of one. The field then needs [`Self::update`].
    pub fn add_goal(&mut self, cell: impl Into<Point>, value: f64) -> Result<()> {
        self.set_goal(cell.into(), Some(value)).map(drop)
    }

    /// Removes a goal, and tells whether there was one. The field then needs [`Self::update`].
    pub fn remove_goal(&mut self, cell: impl Into<Point>) -> Result<bool> {
        Ok(self.set_goal(cell.into(), None)?.is_some())
    }

    /// The bytes that the field holds.
    pub fn memory(&self) -> usize {
        match &*self.contents {
            Contents::Range(range) => range.memory(),
            Contents::Flow(flow) => flow.memory(),
        }
    }

    /// Whether nothing but `prepare` has happened to the map since the field last took in its edits.
    #[inline]
    fn has_the_cells_of(&self, view: &View) -> Result<bool> {
        let is_index = |edit: Change| edit.part == Part::Index;
        Ok(self.stamp.is_current(view, "the field")?
            || self.stamp.edits_since(view).is_some_and(|mut edits| edits.all(is_index)))
    }

    /// Returns the value that the goal had.
    fn set_goal(&mut self, cell: Point, value: Option<f64>) -> Result<Option<f64>> {
        let Contents::Flow(flow) = unshared(&mut self.contents)? else {
            return Err(Error::conflict("adding or removing a goal", "a range"));
        };
        let old = flow.goals.set(&self.geometry, cell, value)?;
        self.is_settled &= old == value;
        Ok(old)
    }

    pub(crate) fn resume(
        &mut self,
        view: View,
        budget: u64,
        settings: &Settings,
        workspace: &mut Option<Box<Workspace>>,
    ) -> Result<bool> {
        let view = view.for_field();
        if self.has_the_cells_of(&view)? && self.is_settled {
            self.stamp.renew(&view);
            return Ok(true);
        }
        (self.is_settled, self.geometry) = (false, view.geometry());
        let is_done = match unshared(&mut self.contents)? {
            Contents::Range(range) => range.flood(view, settings, workspace).map(|()| Some(true)),
            Contents::Flow(flow) => flow.advance(view, &self.stamp, budget, settings),
        }?;
        if let Some(is_done) = is_done {
            self.stamp.renew(&view);
            self.is_settled = is_done;
        }
        Ok(self.is_settled)
    }
}

/// `Arc::make_mut`, but a lack of memory is an error.
fn unshared(contents: &mut Arc<Contents>) -> Result<&mut Contents> {
    if Arc::strong_count(contents) > 1 {
        *contents = Arc::new(match &**contents {
            Contents::Range(range) => Contents::Range(range.try_clone()?),
            Contents::Flow(flow) => Contents::Flow(flow.try_clone()?),
        });
    }
    Ok(Arc::get_mut(contents).expect("no other field holds it"))
}

#[cold]
fn needs_update(is_map_unchanged: bool) -> Error {
    let cause = if is_map_unchanged { "the field has work left" } else { "the map has changed since the field began" };
    Error::new(ErrorKind::MapChanged, format!("{cause}; `update` it first"))
}
