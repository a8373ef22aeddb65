//! Working out a flow field's labels, and repairing them (after Ramalingam and Reps).
//!
//! A cell's label is right when it is the best of its own value as a goal and of each step's cost plus the cost
//! of the cell that the step leads to. There are three kinds of work, of which the earlier come first.
//!
//! 1. A cell in *doubt* looks at its steps. If none is as cheap as its label says, it becomes *blank*, and the
//!    cells whose arrows lead to it are in doubt. Where there is an equal way, the doubt ends at once.
//! 2. A blank cell takes the best label that its steps now give.
//! 3. Each cell that has a new label offers it to the cells that step to it, the cheapest first.
//!
//! A new field is one whose sources are blank. An arrow always leads to a cheaper cell, so no cells can keep
//! each other's labels up, and new doubts may be added at any time.

mod by_rules;
mod by_tables;

use super::agenda::Agenda;
use super::arrows::{FAR, STAY};
use super::labels::{Label, Labels};
use super::sources::cost_at;
use super::tabled::Tabled;
use crate::grid::ones;
use crate::memory::TryGrow;
use crate::movement::Cost;
use crate::scene::{UnitScene, WorldCache};
use crate::search::{Entry, Order};
use crate::step::StepRules;
use crate::{Error, ErrorKind, Point, Result};
use by_tables::offer_by_tables;

/// Limits and the cancel flag are looked at after this many cells.
const CELLS_PER_ROUND: u64 = 256;
/// About the nanoseconds that a cell takes by the tables, and by the step rules.
const WORK_PER_CELL: [u64; 2] = [20, 400];

/// How far past the cheapest queued cell a straight run may go. Further on, cheaper ways often turn up later.
const RUN_AHEAD_STEPS: f64 = 16.0;

pub(super) struct Repair<'a> {
    rules: StepRules<'a>,
    /// The scene, and the same without its overlay.
    scenes: [&'a UnitScene<'a>; 2],
    tabled: Option<Tabled<'a>>,
    labels: &'a mut Labels,
    agenda: &'a mut Agenda,
    sources: &'a [(Point, Cost)],
    /// The worst label that is within the limit on cost.
    worst: Label,
}

/// A cost that is past the limit, and leaves room for any move of the tables.
const TOO_DEAR: Cost = Label::MAX_COST / 2 * 3;

impl<'a> Repair<'a> {
    pub fn new(
        scenes: [&'a UnitScene<'a>; 2],
        cache: &'a mut WorldCache,
        labels: &'a mut Labels,
        agenda: &'a mut Agenda,
        sources: &'a [(Point, Cost)],
        max_cost: Cost,
    ) -> Result<Self> {
        let (rules, tabled) = (StepRules::new(scenes[0], cache, None), Tabled::new(scenes[0], labels)?);
        Ok(Self { rules, scenes, tabled, labels, agenda, sources, worst: Label::new(max_cost.min(TOO_DEAR), FAR) })
    }

    /// Works until all is done, or the budget or the checks run out.
    pub fn run(&mut self, budget: &mut u64, most_cells: u64) -> Result<()> {
        while *budget > 0 && self.agenda.checks_left > 0 && !self.agenda.is_done {
            let most = CELLS_PER_ROUND.min(*budget);
            let done = if !self.agenda.doubts.is_empty() {
                self.check_doubts(most)
            } else if !self.agenda.blanks.is_empty() {
                self.fill_blanks(most)
            } else {
                self.queue_relabelled()?;
                let is_simple = self.tabled.as_ref().is_some_and(|tabled| tabled.is_simple);
                if is_simple { self.spread::<true>(most) } else { self.spread::<false>(most) }
            }?;
            *budget = budget.saturating_sub(done);
            self.rules.check()?;
            self.rules.unit.cancel.after(done * WORK_PER_CELL[usize::from(self.tabled.is_none())])?;
            if self.agenda.queue.is_out_of_memory() {
                return Err(Error::OUT_OF_MEMORY);
            }
            if self.labels.reached as u64 > most_cells && self.agenda.doubts.is_empty() {
                let message = format!("the field needs more than {most_cells} expansions; limit its cost");
                return Err(Error::new(ErrorKind::TooLarge, message));
            }
        }
        Ok(())
    }

    fn check_doubts(&mut self, most: u64) -> Result<u64> {
        for done in 0..most {
            let Some(node) = self.agenda.doubts.pop_front() else { return Ok(done) };
            self.agenda.checks_left = self.agenda.checks_left.saturating_sub(1);
            let (old, (best, next)) = (self.labels.get(node), self.best(node));
            if best.cost() <= old.cost() {
                self.relabel(node, best, next)?;
                continue;
            }
            self.labels.set(node, Label::NONE);
            // With no way on now, it has none until a neighbour offers one.
            self.agenda.blanks.try_extend(best.is_reached().then_some(node))?;
            self.doubt_followers(node)?;
        }
        Ok(most)
    }

    fn fill_blanks(&mut self, most: u64) -> Result<u64> {
        for done in 0..most {
            let Some(node) = self.agenda.blanks.pop() else { return Ok(done) };
            let (best, next) = self.best(node);
            self.relabel(node, best, next)?;
        }
        Ok(most)
    }

    /// Even a label that stays is offered again, since what pruned its earlier offers may have changed.
    #[inline]
    fn relabel(&mut self, node: u32, label: Label, next: Point) -> Result<()> {
        self.labels.set_towards(node, label, next)?;
        self.agenda.relabelled.try_extend(label.is_reached().then_some(node))
    }

    /// The queue cannot go back to lower costs, so it is filled afresh, the cheapest first.
    fn queue_relabelled(&mut self) -> Result<()> {
        let (agenda, labels) = (&mut *self.agenda, &*self.labels);
        if agenda.relabelled.is_empty() {
            return Ok(());
        }
        while let Some(Entry { cost, node, .. }) = agenda.queue.pop(false) {
            agenda.relabelled.try_extend((labels.get(node) == Label(cost as u64)).then_some(node))?;
        }
        agenda.queue.clear(Order::Buckets { shift: self.rules.unit.cost_of_steps(1.0).ilog2() });
        let mut nodes = std::mem::take(&mut agenda.relabelled);
        let cheapest = (0..nodes.len()).min_by_key(|&place| labels.get(nodes[place]).cost());
        nodes.swap(0, cheapest.unwrap_or(0));
        for node in nodes.drain(..).filter(|&node| labels.get(node).is_reached()) {
            agenda.enqueue(node, labels.get(node));
        }
        agenda.relabelled = nodes;
        Ok(())
    }

    /// The common case has a copy of its own, in which the tests for the others compile away.
    #[inline(never)]
    fn spread<const SIMPLE: bool>(&mut self, most: u64) -> Result<u64> {
        let (mut done, run_ahead) = (0, self.rules.unit.cost_of_steps(RUN_AHEAD_STEPS));
        while done < most {
            let Some(Entry { cost, node, .. }) = self.agenda.queue.pop(true) else {
                self.agenda.is_done = true;
                break;
            };
            let label = Label(cost as u64);
            if self.labels.get(node) != label {
                continue;
            }
            if label.cost() > Label::MAX_COST {
                return Err(too_dear(self.rules.move_set.scale));
            }
            let Self { tabled, labels, agenda, worst, .. } = self;
            let horizon = Label::new((label.cost() + run_ahead).min(Label::MAX_COST), STAY);
            let by_tables =
                |tabled| offer_by_tables::<SIMPLE>(tabled, labels, agenda, (node, label), [*worst, horizon]);
            done += match tabled.as_ref().and_then(by_tables) {
                Some(cells) => cells,
                None => self.offer_by_rules(node, label).map(|()| 1)?,
            };
        }
        Ok(done)
    }

    /// The best label that a node's own value or its steps give, with its next cell if the arrow may be far.
    #[inline]
    fn best(&mut self, node: u32) -> (Label, Point) {
        let at = self.labels.ids.position(node);
        let own = cost_at(self.sources, at).map_or(Label::NONE, |cost| Label::new(cost, STAY));
        let (best, next) = match self.tabled.as_ref().and_then(|own| Some((own, own.spot::<false>(node, Label::NONE)?)))
        {
            Some((tabled, spot)) if tabled.fits(spot) => {
                let by_move = |index: usize| {
                    let step = &spot.moves[index % 32];
                    let onwards = self.labels.get(node.wrapping_add(step.offset));
                    let label = Label::new(onwards.cost() + tabled.cost_from(spot, step), step.arrow);
                    std::hint::select_unpredictable(onwards.is_reached(), label, Label::NONE)
                };
                (ones(spot.wanted.into()).map(by_move).fold(own, Label::max), at)
            }
            Some(_) => (Label::NONE, at),
            None => self.best_by_rules(at, own),
        };
        (if best >= self.worst { best } else { Label::NONE }, next)
    }

    #[inline]
    fn doubt_followers(&mut self, node: u32) -> Result<()> {
        let Some(spot) = self.tabled.as_ref().and_then(|tabled| tabled.spot::<false>(node, Label::NONE)) else {
            return self.doubt_followers_by_rules(node);
        };
        // A follower whose step is no longer legal lies near an edit, and so is in doubt already.
        let other = |index: usize| node.wrapping_add(spot.moves[index % 32].offset);
        let follows =
            |index: usize| u64::from(usize::from(self.labels.get(other(index)).arrow()) == index + 1) << index;
        ones(ones(spot.wanted.into()).map(follows).sum()).try_for_each(|index| self.agenda.doubt(other(index)))
    }
}

#[cold]
fn too_dear(scale: f64) -> Error {
    let most = Label::MAX_COST as f64 / scale;
    Error::new(ErrorKind::TooLarge, format!("the field would cost more than the limit of {most:.0}"))
}
