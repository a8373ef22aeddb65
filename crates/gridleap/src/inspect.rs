use crate::scene::{UnitScene, View, WorldCache};
use crate::step::StepRules;
use crate::{Footprint, Path, Point, Result, Searchable, path};

/// Questions about a map or scene that need no search.
pub trait Inspect: Searchable {
    /// Whether a unit of this size fits at both cells and can follow the straight line between their
    /// centres, under the corner rule and past any edges. A step rule is not asked.
    fn line_of_sight(&self, from: impl Into<Point>, to: impl Into<Point>, unit_size: u32) -> Result<bool> {
        self.line_of_sight_for(from, to, &Footprint::square(unit_size))
    }

    /// The same for a unit that covers these cells.
    fn line_of_sight_for(&self, from: impl Into<Point>, to: impl Into<Point>, footprint: &Footprint) -> Result<bool> {
        line_of_sight(self.view(), [from.into(), to.into()], footprint)
    }

    /// What remains of a path after `walked` steps, at its cost as things are now, or `None` if a
    /// step of that is no longer legal. A line at any angle counts as one step.
    ///
    /// ```
    /// use gridleap::{Inspect, Map};
    /// let mut map = Map::open([9, 1])?;
    /// let path = map.find((0, 0), (8, 0))?.path.unwrap();
    /// map.set((1, 0), false)?; // behind a unit that has walked five steps
    /// assert_eq!(map.rest_of(&path, 5)?.map(|rest| rest.cost()), Some(3.0));
    /// assert!(!map.is_path_open(&path)?);
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    fn rest_of(&self, path: &Path, walked: usize) -> Result<Option<Path>> {
        path::rest_of(self.view(), path, walked)
    }

    /// What a path costs as things are now, or `None` if a step of it is no longer legal.
    fn price(&self, path: &Path) -> Result<Option<f64>> {
        Ok(self.rest_of(path, 0)?.map(|path| path.cost()))
    }

    /// Whether every step of a path is still legal for the unit that it was found for.
    ///
    /// A path remembers when it was last found open on the first map and profile that were asked, and is then
    /// checked against only the edits made since. So each unit can ask in every frame. A world and a scene's
    /// callbacks are asked about every step.
    #[inline]
    fn is_path_open(&self, path: &Path) -> Result<bool> {
        self.is_rest_open(path, 0)
    }

    /// The same for what remains of a path after `walked` steps; see [`Self::rest_of`].
    #[inline]
    fn is_rest_open(&self, path: &Path, walked: usize) -> Result<bool> {
        path::is_rest_open(self.view(), path, walked)
    }
}

impl<S: Searchable> Inspect for S {}

fn line_of_sight(view: View, ends: [Point; 2], footprint: &Footprint) -> Result<bool> {
    view.geometry().lattice.refuse_diamonds("line of sight")?;
    view.with_unit(footprint, None, |unit| {
        let [from, to] = ends.map(|cell| unit.geometry.position("the cell", cell));
        let (from, to, mut cache) = (from?, to?, WorldCache::default());
        unit.reset(&mut cache);
        let unit = &UnitScene { gait: None, ..*unit };
        let mut rules = StepRules::new(unit, &mut cache, None);
        let is_clear = rules.terrain(from).is_some() && rules.dearest_on_line(from, to).is_some();
        rules.check().map(|()| is_clear)
    })
}
