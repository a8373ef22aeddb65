//! Random flow fields, and what the model says of their cells.

use crate::generate::{chance, pick};
use crate::model::*;
use crate::walk::{Reach, Walk};
use fastrand::Rng;
use gridleap::{Field, FieldView, Searchable, Spread};
use std::collections::BTreeMap;

#[derive(Debug)]
pub struct Wish {
    goals: BTreeMap<P, f64>,
    pub within: f64,
    pub in_sight: bool,
    max_cost: Option<f64>,
}

impl Wish {
    pub fn any(rng: &mut Rng, model: &Model) -> Self {
        let within = if chance(rng, 20) { pick(rng, &[1.0, 2.0, 3.3]) } else { 0.0 };
        let may_look = within > 0.0 && model.wrap == [false; 3] && !matches!(model.moves, Moves::Staggered(..));
        Self {
            goals: (0..rng.usize(..5)).map(|_| random_goal(rng, model)).collect(),
            within,
            in_sight: may_look && chance(rng, 60),
            max_cost: chance(rng, 30).then(|| pick(rng, &[0.0, 3.1, 7.7, 40.3])),
        }
    }

    pub fn spread(&self, model: &Model) -> Spread {
        let spread = Spread::to_valued_goals(self.goals.clone()).within(self.within).in_sight(self.in_sight);
        self.max_cost.into_iter().fold(model.spread(spread), Spread::max_cost)
    }

    /// Adds, changes or removes a goal.
    pub fn change(&mut self, rng: &mut Rng, model: &Model, field: &mut Field) {
        let (mut cell, value) = random_goal(rng, model);
        if chance(rng, 60) {
            cell = self.goals.keys().nth(rng.usize(..3)).copied().unwrap_or(cell);
        }
        if chance(rng, 50) {
            self.goals.insert(cell, value);
            field.add_goal(cell, value).unwrap();
        } else {
            assert_eq!(field.remove_goal(cell).unwrap(), self.goals.remove(&cell).is_some());
        }
    }

    /// Only the true costs are, at every cell, the least of the cell's own value and of each step plus the rest.
    pub fn judge(&self, model: &Model, field: &FieldView) {
        let reach = Reach { model, start: None, within: self.within, in_sight: self.in_sight };
        let free = Walk { model, start: None, goals: Vec::new() };
        for cell in model.all_cells() {
            let context = || format!("at {cell:?}\n{self:?}\n{model:?}");
            let own = self.goals.iter().filter(|(goal, _)| reach.has_reached(cell, **goal));
            let mut ways: Vec<_> = own.map(|(_, &value)| (None, value)).collect();
            let steps = Walk { model, start: free.terrain(cell).is_none().then_some(cell), goals: Vec::new() };
            for (to, step) in steps.successors(cell).into_iter().filter(|&(to, _)| free.terrain(to).is_some()) {
                ways.extend(field.cost(to).unwrap().map(|rest| (Some(to), step + rest)));
            }
            ways.retain(|&(_, cost)| {
                model.fits(cell).is_some() && self.max_cost.is_none_or(|most| cost <= most + 1e-6)
            });
            let (cost, next) = (field.cost(cell).unwrap(), field.next(cell).unwrap().map(P::from));
            let best = ways.iter().map(|way| way.1).reduce(f64::min);
            assert_eq!(cost.is_some(), best.is_some(), "{cost:?} {ways:?} {}", context());
            let Some((cost, best)) = cost.zip(best) else { continue };
            let is_best = |other: f64| (other - best).abs() <= 1e-5 * (1.0 + best.abs());
            assert!(is_best(cost), "{cost} {ways:?} {}", context());
            assert!(ways.iter().any(|&(to, cost)| to == next && is_best(cost)), "{next:?} {ways:?} {}", context());
        }
    }
}

fn random_goal(rng: &mut Rng, model: &Model) -> (P, f64) {
    (model.random_end(rng), pick(rng, &[0.0, 0.0, 0.0, 1.0, -2.0, 4.25, -30.5]))
}

pub fn listed(field: &Field, scene: &impl Searchable) -> BTreeMap<P, (f64, Option<P>)> {
    let cells = field.on(scene).unwrap().cells();
    cells.map(|reached| (reached.cell.into(), (reached.cost, reached.next.map(P::from)))).collect()
}
