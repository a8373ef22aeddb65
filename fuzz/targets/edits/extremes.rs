//! The oracle's random models and queries, pushed to values that are extreme but legal.

use crate::generate::{chance, pick};
use crate::judge::{Ask, GoalForm};
use crate::model::{Model, Moves, Step, Unit};
use crate::wish::Wish;
use fastrand::Rng;
use gridleap::Algorithm;
use gridleap::limits::{MAX_COORDINATE, MAX_REACH, MAX_UNIT_SIZE};

pub fn model(choice: u8, rng: &mut Rng) -> Model {
    let mut model = Model::any(rng);
    let (kind, far) = (choice % 8, choice & 8 != 0);
    if kind == 0 && !far {
        return model;
    }
    model.barred.clear();
    model.portals.clear();
    (model.avoid, model.extra, model.marked) = Default::default();
    if model.floors {
        (model.floors, model.dimensions, model.size[2], model.origin[2]) = (false, 2, 1, 0);
    }
    match kind {
        _ if matches!(model.moves, Moves::Staggered(..)) => {}
        _ if matches!(model.moves, Moves::Hex(_)) => thin_ring(rng, &mut model),
        1 | 2 => thin_ring(rng, &mut model),
        3 => extreme_step(rng, &mut model),
        4 => long_offsets(rng, &mut model),
        5 => large_unit(rng, &mut model),
        6 => model = roomy_squares(rng),
        _ => {}
    }
    if far {
        move_far(rng, &mut model);
    }
    model.scatter_walls(rng);
    if chance(rng, 30) {
        model.lay_terrain(rng);
    }
    model
}

pub fn ask(rng: &mut Rng, model: &Model) -> Ask {
    let mut ask = Ask::any(rng, model);
    // With a goal function, a far `within` is refused.
    if chance(rng, 15) && ask.form != GoalForm::Function {
        ask.in_sight = false;
        ask.within = pick(rng, &[1e-300, 70.0, 5e4, 3e9, 1e19, f64::MAX]);
    }
    if chance(rng, 5) {
        ask.max_cost = Some(pick(rng, &[1e-300, 1e12, f64::MAX]));
    }
    if has_coarse_centres(model) {
        (ask.nearest, ask.within, ask.in_sight, ask.smooth) = (false, 0.0, false, false);
        if ask.algorithm == Algorithm::ThetaStar {
            ask.algorithm = Algorithm::Auto;
        }
    }
    ask
}

pub fn wish(rng: &mut Rng, model: &Model) -> Wish {
    let mut wish = Wish::any(rng, model);
    if has_coarse_centres(model) {
        (wish.within, wish.in_sight) = (0.0, false);
    }
    wish
}

/// Far from zero, the oracle's floating-point centres of hexes and diamonds cannot measure distances.
fn has_coarse_centres(model: &Model) -> bool {
    matches!(model.moves, Moves::Hex(_) | Moves::Staggered(..)) && model.origin.iter().any(|along| along.abs() > 1000)
}

/// Large enough for the fast engines and for hub labels.
fn roomy_squares(rng: &mut Rng) -> Model {
    let size = [rng.i32(9..36), rng.i32(9..36), 1];
    Model::plain(rng, size)
}

/// Shrinks the map to sides of at most `most`, and wraps it at random.
fn shrink(rng: &mut Rng, model: &mut Model, most: i32) {
    model.step = (1, 1);
    for axis in 0..model.dimensions {
        (model.size[axis], model.wrap[axis]) = (rng.i32(1..=most), chance(rng, 60));
    }
}

fn thin_ring(rng: &mut Rng, model: &mut Model) {
    shrink(rng, model, 8);
    let (axis, hex) = (rng.usize(..model.dimensions), matches!(model.moves, Moves::Hex(_)));
    (model.size[axis], model.wrap[axis]) = (rng.i32(1..=2), true);
    model.wrap = [0, 1, 2].map(|axis| model.wrap[axis] && (!hex || model.size[axis] % 2 == 0));
}

fn extreme_step(rng: &mut Rng, model: &mut Model) {
    (model.dimensions, model.origin[2], model.wrap, model.unit) = (2, 0, [false; 3], Unit::Square(1));
    model.moves = Moves::Touching(rng.usize(1..=2));
    // The oracle visits all 10,000 positions in a cell at the finest step, so that one is rare.
    (model.step, model.size) = match rng.u32(..40) {
        0 => ((1, 100), [rng.i32(1..=2), 1, 1]),
        1..20 => ((1000, 1), [pick(rng, &[7, 1001, 2100]), rng.i32(1..=2), 1]),
        _ => (pick(rng, &[(999, 1000), (1000, 999), (1000, 7)]), [rng.i32(1..6), rng.i32(1..6), 1]),
    };
}

fn long_offsets(rng: &mut Rng, model: &mut Model) {
    shrink(rng, model, 3);
    let mut step = || {
        let lengths = [0, 1, -1, 65, -300, MAX_REACH, -MAX_REACH];
        let delta = [0, 1, 2].map(|axis| if axis < model.dimensions { pick(rng, &lengths) } else { 0 });
        let cost = chance(rng, 40).then(|| pick(rng, &[0.01, 10_000.0]));
        (delta != [0; 3]).then(|| Step { delta, cost, leap: chance(rng, 80) })
    };
    let steps = std::iter::repeat_with(&mut step).flatten().take(3).collect();
    (model.moves, model.step_costs, model.unit) = (Moves::Lists(vec![steps]), None, Unit::Square(1));
}

fn large_unit(rng: &mut Rng, model: &mut Model) {
    shrink(rng, model, 3);
    // A body that wraps onto itself fits, and the oracle then reads all of it at each step.
    let most = if model.wrap == [false; 3] { MAX_UNIT_SIZE as i32 } else { 4 };
    model.unit = Unit::Square(pick(rng, &[3, 4, most]));
}

fn move_far(rng: &mut Rng, model: &mut Model) {
    // The oracle's callbacks multiply coordinates, which leaves room for one far axis in choosing a list.
    model.ruled = false;
    let only = matches!(model.moves, Moves::Lists(_)).then(|| rng.usize(..model.dimensions));
    let limit = MAX_COORDINATE / model.step.1;
    for axis in (0..model.dimensions).filter(|&axis| only.is_none_or(|only| only == axis)) {
        model.origin[axis] = pick(rng, &[-limit, limit - model.size[axis]]);
    }
}
