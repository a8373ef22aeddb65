//! Random profiles, and the model of a map as each meets it.

use crate::generate::{chance, pick};
use crate::model::*;
use fastrand::Rng;
use gridleap::{Map, Point, Profile};

/// A way of moving and a body, with a factor for each of three kinds.
#[derive(Clone)]
pub struct Creature {
    pub profile: Profile,
    own: Model,
    factors: [Option<f64>; 3],
}

impl Creature {
    pub fn any(rng: &mut Rng, model: &Model, map: &Map) -> Self {
        let mut own = Model { unit: Unit::Square(1), ..model.clone() };
        if matches!(own.moves, Moves::Touching(_)) && chance(rng, 40) {
            (own.moves, own.corner) = (Moves::Touching(rng.usize(1..=2)), pick(rng, &[Corner::Avoid, Corner::Cut]));
        }
        if !matches!(own.moves, Moves::Staggered(..)) && chance(rng, 30) {
            own.unit = own.random_unit(rng);
        }
        let choices = pick(rng, &[[Some(1.0), None, None], [Some(0.5), Some(3.0), None]]);
        let factors =
            [if chance(rng, 80) { Some(1.0) } else { pick(rng, &choices) }, pick(rng, &choices), pick(rng, &choices)];
        let profile = map.profile().with_movement(own.movement()).unwrap().with_footprint(own.footprint()).unwrap();
        let profile = (0..3).fold(profile, |profile, kind| profile.with_kind_cost(kind as u8, factors[kind]).unwrap());
        Self { profile, own, factors }
    }

    /// The model of a map that is built for this creature alone.
    pub fn sees(&self, model: &Model, kinds: &[u8]) -> Model {
        let Model { moves, corner, unit, .. } = self.own.clone();
        let cells =
            model.cells.iter().zip(kinds).map(|(cost, &kind)| Some((*cost)? * self.factors[usize::from(kind)]?));
        Model { cells: cells.collect(), moves, corner, unit, ..model.clone() }
    }
}

/// Changes the kinds of a random cell or box, both in the model's list and on the map.
pub fn paint_kinds(rng: &mut Rng, model: &Model, kinds: &mut [u8], map: &mut Map) {
    let (a, kind) = (model.random_cell(rng), rng.u8(..3));
    let b = if chance(rng, 50) { a } else { model.random_cell(rng) };
    let paint = |cell: Point| {
        let slot = model.slot(cell.into());
        kinds[slot] = if slot.is_multiple_of(3) { 0 } else { kind };
        kinds[slot]
    };
    map.paint_kinds(a, b, paint).unwrap();
}
