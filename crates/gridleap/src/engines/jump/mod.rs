//! Jump Point Search, on a map's tables or on a world's cells as they are read.

mod any_angle;
mod graph;
mod in_world;
mod on_map;
mod rule;
mod sight;
mod stops;
mod successors;
mod sweeper;
mod tables;
mod tiles;
mod within_steps;

pub(crate) use any_angle::JumpAtAnyAngle;
pub(crate) use in_world::JumpInWorld;
pub(crate) use on_map::JumpOnMap;
pub(crate) use rule::{DIRECTIONS, JumpRule, direction_of};
pub(super) use sight::ReachedTiles;
pub(crate) use stops::{MOST_OVERLAY_CELLS, Stops};
pub(super) use successors::ListMemory;
pub(crate) use sweeper::{Hit, Sweeper};
pub(crate) use tables::JumpTables;
pub(super) use tiles::Tiles;
pub(crate) use within_steps::JumpWithinSteps;

use super::{Decline, Problem, Tuning};
use crate::movement::Move;
use crate::path::PathBuilder;
use crate::scene::UnitScene;
use crate::search::Listing;
use crate::{Engine, Point, Result};

const TUNING: Tuning = Tuning { skips_cells: true, ..Tuning::new(Engine::Jump, 0.5, 80) };

/// How a unit can jump, or what stands in the way.
pub(crate) fn rule_for(unit: &UnitScene) -> Result<JumpRule, &'static str> {
    let move_set = unit.move_set;
    match JumpRule::of(move_set) {
        None if move_set.has_step_size() => Err("a step size"),
        None if move_set.gait.is_some() => Err("a walker"),
        None if move_set.dimensions == 3 => Err("a voxel map"),
        None if move_set.neighbour_costs.is_none() => Err(move_set.movement.name()),
        None => Err("step costs whose diagonal is not from one to two straight steps"),
        _ if unit.map.is_some_and(|map| !map.padded.suits_flat_moves()) => Err("floors less than 8 cells across"),
        _ if (unit.has_terrain() || unit.cheapest != 1.0) && !unit.trust.even_ground => Err("terrain costs"),
        _ if unit.callbacks.step_rule.is_some() => Err("a step rule"),
        _ if unit.is_unbounded => Err("a world without bounds"),
        Some(rule) => Ok(rule),
    }
}

/// What maps and worlds alike ask of a problem.
fn accept(problem: &Problem) -> Result<(), Decline> {
    let goals = problem.goals.ok_or(Decline::Unsuited)?;
    rule_for(problem.unit).map_err(Decline::Obstacle)?;
    match problem.task {
        _ if goals.needs_sight => Err(Decline::Obstacle("a goal that must be in sight")),
        _ if goals.listing != Listing::Listed => Err(Decline::Obstacle("goals that a function tells")),
        task if task.needs_every_cell => Err(Decline::Obstacle(
            "the nearest approach in a world, past one-way links or avoided cells, or in an exhaustive search",
        )),
        _ => Ok(()),
    }
}

/// Plain jumping keeps one way to each jump point.
fn decline_step_limit(problem: &Problem) -> Result<(), Decline> {
    problem.task.max_steps.map_or(Ok(()), |_| Err(Decline::Obstacle("a limit on steps")))
}

/// The rule of a unit whose problem was accepted.
fn rule_of(unit: &UnitScene) -> JumpRule {
    JumpRule::of(unit.move_set).expect("the moves were accepted")
}

/// The terrain cost of the cells that sweeps pass.
#[inline]
fn ground_of(unit: &UnitScene) -> f64 {
    unit.map.filter(|_| unit.trust.even_ground).map_or(1.0, |map| map.terrain.ground)
}

/// Continues a path by a sweep to each of these cells in turn.
pub(crate) fn add_sweeps(builder: &mut PathBuilder, unit: &UnitScene, cells: &[Point]) -> Result<()> {
    let (rule, moves) = (rule_of(unit), &unit.move_set.lists[0]);
    let [spine, ray] =
        [rule.sweeps()[0].spine, 0].map(|step| Move { cost: moves[step].cost * ground_of(unit), ..moves[step] });
    let moves = [&spine, &ray];
    if rule == JumpRule::Four {
        builder.add_bends::<false>(moves, cells)
    } else {
        builder.add_bends::<true>(moves, cells)
    }
}
