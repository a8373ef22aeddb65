//! The repair of cells at which the tables do not hold.
//!
//! A position that covers an avoided cell gets a label as a start there would, but no step leads into it. So steps are
//! listed in the bare scene, which has no overlay, and priced in the whole one.

use super::{Repair, TOO_DEAR};
use crate::field::arrows::FAR;
use crate::field::labels::{Label, Labels};
use crate::movement::Cost;
use crate::scene::UnitScene;
use crate::step::{CandidateStep, StepRules};
use crate::{Point, Result};
use std::cmp::Reverse;

impl Repair<'_> {
    #[inline(never)]
    pub(super) fn best_by_rules(&mut self, at: Point, own: Label) -> (Label, Point) {
        let Self { rules, scenes, labels, .. } = self;
        let mut best = (own, Reverse(at));
        rules.unit = scenes[1];
        let fits = rules.fits(at).is_some();
        if fits {
            rules.candidates_from(at, |rules, step| {
                let onwards = labels.at(step.to).map_or(Label::NONE, |(_, label)| label);
                if onwards.cost() < best.0.cost() {
                    best = best.max((label_by(rules, *scenes, labels, step, onwards), Reverse(step.to)));
                }
            });
        }
        (if fits { best.0 } else { Label::NONE }, best.1.0)
    }

    #[inline(never)]
    pub(super) fn offer_by_rules(&mut self, node: u32, label: Label) -> Result<()> {
        let Self { rules, scenes, labels, agenda, worst, .. } = self;
        let (at, cheapest) = (labels.ids.position(node), rules.unit.cheapest.min(1.0));
        rules.unit = scenes[1];
        rules.candidates_into(at, |rules, step| {
            let (known, old) = labels.at(step.from).unwrap_or((0, Label::NONE));
            if old.is_reached() && label.cost() + step.step.fixed_cost_on(cheapest) > old.cost() {
                return;
            }
            let offered = label_by(rules, *scenes, labels, step, label);
            let wins_tie = || offered == old && old.arrow() == FAR && Some(at) < labels.next(known, step.from, old);
            if offered >= *worst && (offered > old || wins_tie()) {
                rules.attempt(|| {
                    let Some(other) = labels.node(step.from)? else { return Ok(()) };
                    agenda.enqueue(other, offered);
                    labels.set_towards(other, offered, at)
                });
            }
        });
        rules.check()
    }

    #[inline(never)]
    pub(super) fn doubt_followers_by_rules(&mut self, node: u32) -> Result<()> {
        let Self { rules, scenes, labels, agenda, .. } = self;
        let at = labels.ids.position(node);
        rules.unit = scenes[1];
        rules.candidates_into(at, |rules, CandidateStep { from, .. }| {
            if let Some((other, _)) =
                labels.at(from).filter(|&(other, label)| labels.next(other, from, label) == Some(at))
            {
                rules.attempt(|| agenda.doubt(other));
            }
        });
        rules.check()
    }
}

/// The label that a step gives, if it is legal, to a cell whose label is `onwards`.
fn label_by<'a>(
    rules: &mut StepRules<'a>,
    [whole, bare]: [&'a UnitScene<'a>; 2],
    labels: &Labels,
    step: CandidateStep,
    onwards: Label,
) -> Label {
    rules.unit = whole;
    let mut is_avoided = |at: Point| whole.avoids_cells() && rules.fits(at).is_none();
    let (may_enter, start) = (!is_avoided(step.to), is_avoided(step.from).then_some(step.from));
    rules.start = start;
    let cost = may_enter.then(|| rules.fixed_cost(step)).flatten();
    (rules.unit, rules.start) = (bare, None);
    let label =
        |cost: Cost| Label::new((onwards.cost() + cost).min(TOO_DEAR), labels.arrows.between(step.from, step.to));
    cost.map_or(Label::NONE, label)
}
