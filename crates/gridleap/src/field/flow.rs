//! A flow field between calls, and how it learns what edits and changes of goals have put in doubt.

use super::agenda::Agenda;
use super::labels::{Label, Labels};
use super::repair::Repair;
use super::sources::{Sources, ValuedGoals, cost_at};
use crate::engines::Uneven;
use crate::geometry::Geometry;
use crate::grid::{Change, PaddedIndex};
use crate::memory::{TryGrow, bytes_of, copied};
use crate::movement::{Cost, MoveSet};
use crate::planner::{Settings, allowance, cost_limit, expansion_limit};
use crate::scene::{Stamp, UnitScene, View, WorldCache};
use crate::{Bounds, Error, Point, Result, Spread, limits};

/// A repair gives way to a new field once it has checked one cell in 24 on plain ground, or one in 8 on terrain. A
/// check takes as long as 8 or 3 cells of a new field, so at most about a third of a field's time is wasted.
const CELLS_PER_CHECK: [usize; 2] = [24, 8];
/// So many cells may be checked however small the field is.
const FREE_CHECKS: usize = 256;
/// A field that may reach no more than one in so many cells of its window is kept without one.
const MOST_WASTE: u64 = 256;

#[derive(Debug)]
pub(super) struct Flow {
    /// Its goals have moved to `goals`.
    pub spread: Spread,
    pub goals: ValuedGoals,
    pub labels: Labels,
    sources: Sources,
    agenda: Agenda,
    cache: WorldCache,
    /// The limit on cost, as labels count it.
    max_cost: Cost,
    /// Whether the labels and the agenda mean nothing.
    is_blank: bool,
}

impl Flow {
    pub fn new(spread: &Spread, geometry: &Geometry, move_set: &MoveSet) -> Result<Self> {
        if move_set.has_step_size() {
            return Err(Error::conflict("a field", "a step size, since each start has a lattice of its own"));
        }
        if let Some(rule) = spread.states.name() {
            return Err(Error::conflict(rule, "a flow field, whose next cell depends on the cell alone"));
        }
        Ok(Self::blank(spread, ValuedGoals::new(spread, geometry)?))
    }

    fn blank(spread: &Spread, goals: ValuedGoals) -> Self {
        let (labels, sources, agenda, cache) = Default::default();
        Self { spread: spread.without_cells(), goals, labels, sources, agenda, cache, max_cost: 0, is_blank: true }
    }

    /// The copy of a field that is half done starts afresh.
    pub fn try_clone(&self) -> Result<Self> {
        let blank = Self::blank(&self.spread, self.goals.try_clone()?);
        if self.is_blank || !self.agenda.is_done {
            return Ok(blank);
        }
        Ok(Self {
            labels: self.labels.try_clone()?,
            sources: copied(&self.sources)?,
            max_cost: self.max_cost,
            is_blank: false,
            ..blank
        })
    }

    /// Takes in what has changed since `stamp`, works on up to `budget` cells, and tells whether all is done.
    /// It gives `None` if the slice went on the map's tables, and nothing was taken in.
    pub fn advance(&mut self, view: View, stamp: &Stamp, budget: u64, settings: &Settings) -> Result<Option<bool>> {
        // A failure, even a panic, leaves it blank.
        let (view, was_blank) = (view.allowing(allowance(budget)), std::mem::replace(&mut self.is_blank, true));
        let (overlay, footprint) = (self.spread.overlay.clone(), self.spread.footprint.clone());
        let is_done = view.with_overlay(&overlay).with_unit(&footprint, settings.cancel.as_ref(), |unit| {
            unit.map.map(Uneven::of).transpose()?;
            unit.cancel.allow(u64::MAX);
            let doubts = self.agenda.doubts.len();
            match stamp.edits_since(&view).filter(|_| !was_blank) {
                Some(edits) => self.take_in(unit, &mut edits.clone(), edits.map(|edit| edit.area.count()).sum()),
                None => self.begin(unit),
            }?;
            // Looking at the cells around an edit comes on top of the budget, or steady edits could use all of that up.
            self.work(unit, budget.saturating_add(2 * self.agenda.doubts.len().saturating_sub(doubts) as u64))
        });
        let is_done = Error::unless_paused(is_done);
        self.is_blank = is_done.as_ref().map_or(true, |is_done| is_done.is_none() && was_blank);
        is_done
    }

    fn work(&mut self, unit: &UnitScene, mut budget: u64) -> Result<bool> {
        let most_cells = expansion_limit(unit, self.spread.max_expansions);
        let bare = &UnitScene { overlay: None, ..*unit };
        loop {
            let Self { labels, agenda, cache, sources, max_cost, .. } = self;
            Repair::new([unit, bare], cache, labels, agenda, sources, *max_cost)?.run(&mut budget, most_cells)?;
            if self.agenda.checks_left > 0 {
                return Ok(self.agenda.is_done);
            }
            self.restart(unit)?;
        }
    }

    fn begin(&mut self, unit: &UnitScene) -> Result<()> {
        (self.sources, self.goals.are_changed) = (self.goals.sources(unit, &self.spread)?, false);
        self.restart(unit)
    }

    /// Forgets all but the sources.
    fn restart(&mut self, unit: &UnitScene) -> Result<()> {
        unit.reset(&mut self.cache);
        self.max_cost = self.limit(unit)?;
        self.labels.clear(unit, self.window(unit)?)?;
        self.agenda.clear();
        for &(at, _) in &self.sources {
            self.agenda.blanks.try_extend(self.labels.node(at)?)?;
        }
        Ok(())
    }

    /// Puts in doubt the cells on which edits of so many cells, or changes of goals, bear directly.
    fn take_in(&mut self, unit: &UnitScene, edits: &mut dyn Iterator<Item = Change>, edited: u64) -> Result<()> {
        if edited == 0 && !self.goals.are_changed {
            return Ok(());
        }
        let cells_per_check = CELLS_PER_CHECK[usize::from(unit.has_terrain())];
        if edited > (unit.geometry.cells.count() / cells_per_check as u64).max(FREE_CHECKS as u64) {
            return self.begin(unit);
        }
        // A field that is half done never gives way, or steady edits could keep it from ending.
        if std::mem::take(&mut self.agenda.is_done) {
            self.agenda.checks_left = FREE_CHECKS + self.labels.reached / cells_per_check;
        }
        for Change { area, .. } in edits {
            self.goals.are_changed |= self.goals.may_be_hidden_by(unit, &self.spread, area);
            for near in unit.geometry.pieces(unit.around_steps(area)) {
                self.doubt_area(unit, near)?;
                for exit in unit.links.portals.ends_in(near) {
                    unit.links.portals.at(exit, true).try_for_each(|(entrance, _)| self.doubt(entrance))?;
                }
            }
        }
        let goes_on = !std::mem::take(&mut self.goals.are_changed) || self.take_in_goals(unit)?;
        let holds = |window: PaddedIndex, needed: Option<PaddedIndex>| {
            needed.is_some_and(|needed| window.cells().union(needed.cells()) == window.cells())
        };
        let needed = self.window(unit)?;
        match goes_on
            && self.max_cost == self.limit(unit)?
            && self.labels.window.is_none_or(|window| holds(window, needed))
        {
            true => Ok(()),
            false => self.restart(unit),
        }
    }

    /// Lists the sources again, and tells whether any has stayed as it was. If none has, no label will.
    fn take_in_goals(&mut self, unit: &UnitScene) -> Result<bool> {
        let (old, new) = (std::mem::take(&mut self.sources), self.goals.sources(unit, &self.spread)?);
        let mut any_stays = false;
        for (one, other) in [(&old, &new), (&new, &old)] {
            for &(at, cost) in one {
                if cost_at(other, at) == Some(cost) { any_stays = true } else { self.doubt(at)? }
            }
        }
        self.sources = new;
        Ok(any_stays)
    }

    /// Long moves or a changed chunk can make the area far larger than a field that has no window. Then only the cells
    /// that could get a label are listed: the sources, the ends of portals, and those within a move of a label.
    fn doubt_area(&mut self, unit: &UnitScene, area: Bounds) -> Result<()> {
        let deltas = || unit.move_set.moves().map(|step| step.delta).chain([Point::ZERO]);
        let is_vast = || area.count() > self.labels.ids.sparse.len() as u64 * deltas().count() as u64;
        if self.labels.window.is_some() || !is_vast() {
            let within = self.labels.window.map_or(Some(area), |window| area.overlap(window.cells()));
            return within.into_iter().flat_map(Bounds::cells).try_for_each(|at| self.doubt(at));
        }
        let before = |(to, ..): (Point, _, _)| deltas().filter_map(move |delta| unit.geometry.place(to - delta));
        let others = self.sources.iter().map(|source| source.0).chain(unit.links.portals.ends_in(area));
        let mut cells = Vec::new();
        cells.try_extend(self.labels.cells().flat_map(before).chain(others).filter(|&at| area.contains(at)))?;
        cells.into_iter().try_for_each(|at| self.doubt(at))
    }

    fn doubt(&mut self, at: Point) -> Result<()> {
        self.labels.node(at)?.map_or(Ok(()), |node| self.agenda.doubt(node))
    }

    /// The room for rounding follows the longest way, which ends at the goal of least value.
    fn limit(&self, unit: &UnitScene) -> Result<Cost> {
        let Some(most) = self.spread.max_cost else { return Ok(Cost::MAX) };
        limits::check("the limit on cost", most, 0.0..=f64::INFINITY)?;
        let least = self.sources.iter().map(|source| source.1).fold(Label::BIAS, Cost::min);
        Ok(least + cost_limit(unit, Some(most + (Label::BIAS - least) as f64 / unit.move_set.scale))?)
    }

    /// The box of a map beyond which the field cannot reach, unless an array for it would be mostly waste.
    fn window(&self, unit: &UnitScene) -> Result<Option<PaddedIndex>> {
        let Some(map) = unit.map.filter(|map| !map.padded.is_narrow()) else { return Ok(None) };
        if self.spread.max_cost.is_none() {
            return Ok(Some(*map.padded));
        }
        let Some(least) = self.sources.iter().map(|source| source.1).min() else { return Ok(None) };
        let steps = (self.max_cost - least).max(0) / unit.cheapest_step();
        let radius = steps.saturating_mul(unit.move_set.reach.into()).min(map.padded.size.reach().into()) as i32;
        let radius = Point::splat(radius, unit.move_set.dimensions);
        let sources = Bounds::around(self.sources.iter().map(|source| source.0)).unwrap_or_default();
        let (cells, reach) = (unit.geometry.cells, sources.widened(radius));
        let leaves = unit.geometry.pieces(reach).nth(1).is_some()
            || reach.overlap(cells).is_some_and(|area| unit.links.portals.ends_in(area).next().is_some());
        let area = reach.overlap(cells).filter(|_| !leaves).unwrap_or(cells);
        let in_reach = Bounds::default().widened(radius).count().saturating_mul(self.sources.len() as u64);
        let size = <[i32; 3]>::from(area.size()).map(i32::unsigned_abs);
        let window = || Ok(PaddedIndex::new(&size[..unit.geometry.dimensions])?.at(area.min));
        (area.count() / MOST_WASTE <= in_reach).then(window).transpose()
    }

    pub fn memory(&self) -> usize {
        self.labels.memory()
            + self.goals.memory()
            + bytes_of(&self.sources)
            + self.agenda.memory()
            + self.cache.memory()
    }
}
