//! Gives each problem to the first engine that accepts it, and carries it through to an outcome.

mod algorithm;
mod attempt;
mod bypass;
mod call;
mod closest;
mod flood;
mod goals;
mod hope;
mod job;
mod limits;
mod look_up;
mod race;
mod reach;
mod run;
mod sliced;
mod states;
mod way_back;
mod workspace;

pub(crate) use call::Call;
pub(crate) use flood::flood;
pub(crate) use goals::check_reach;
pub(crate) use job::Job;
pub(crate) use limits::{cost_limit, expansion_limit};
pub(crate) use look_up::look_up;
pub(crate) use reach::{for_each_near, targets_in_reach};
pub(crate) use run::Observer;
pub(crate) use sliced::{SliceEnd, SlicedJob, allowance};
pub(crate) use states::path_in_range;
pub(crate) use workspace::Workspace;

use crate::engines::{
    Decline, General, JumpAtAnyAngle, JumpInWorld, JumpOnMap, JumpWithinSteps, Problem, SearchEngine, States, Stencils,
    TerrainBlocks, Tuning, VectorLevel, Walking, jump,
};
use crate::index::labels;
use crate::scene::{Trust, UnitScene};
use crate::{CancelFlag, Error, Result};

/// How a problem is to be solved.
enum Method {
    /// By the hub labels, with no search.
    LookUp,
    Search(&'static dyn SearchEngine, Tuning),
}

type Accept = fn(&mut Problem) -> Result<Method, Decline>;

/// The engines by name, the fastest first. The first three take the problems whose rules the others do not know.
const ENGINES: [(&str, Accept); 11] = [
    ("jump within steps", |problem| search(&JumpWithinSteps, problem)),
    ("states", |problem| search(&States, problem)),
    ("ties", states::accept_ties),
    ("labels", |problem| labels::accept(problem).map(|()| Method::LookUp)),
    ("jump", |problem| search(&JumpOnMap, problem)),
    ("jump at any angle", |problem| search(&JumpAtAnyAngle, problem)),
    ("jump in a world", |problem| search(&JumpInWorld, problem)),
    ("terrain", |problem| search(&TerrainBlocks, problem)),
    ("stencil", |problem| search(&Stencils, problem)),
    ("walker", |problem| search(&Walking, problem)),
    ("general", |problem| search(&General, problem)),
];

pub(crate) fn engine_names() -> [&'static str; ENGINES.len()] {
    ENGINES.map(|(name, _)| name)
}

#[inline]
fn search(engine: &'static impl SearchEngine, problem: &mut Problem) -> Result<Method, Decline> {
    engine.accept(problem).map(|tuning| Method::Search(engine, tuning))
}

/// What a finder was told, which holds for all its searches.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub cancel: Option<CancelFlag>,
    /// For tests: the engines that may not run, by their places in [`ENGINES`].
    pub switched_off: [bool; ENGINES.len()],
    pub vectors: VectorLevel,
}

/// The first engine that accepts a problem, with its name. If none does, the reason given by one that
/// runs the algorithm is the error.
fn choose(problem: &mut Problem, settings: &Settings) -> Result<(&'static str, Method)> {
    let mut obstacle = "the engines that are switched on";
    for ((name, accept), _) in ENGINES.into_iter().zip(settings.switched_off).filter(|&(_, is_off)| !is_off) {
        match accept(problem) {
            Ok(method) => return Ok((name, method)),
            Err(Decline::Unsuited) => {}
            Err(Decline::Obstacle(reason)) => obstacle = reason,
            Err(Decline::Failed(error)) => return Err(error),
        }
    }
    Err(Error::conflict(problem.task.algorithm, obstacle))
}

/// Builds the tables that a unit's first plain query would.
pub(crate) fn warm_up(unit: &UnitScene) -> Result<()> {
    unit.map.map(|map| map.regions()).transpose()?;
    unit.metric();
    // On ground that is mostly even, queries jump first and settle blocks only if they must.
    let even_ground = unit.map.is_some_and(|map| map.terrain.is_mostly_ground);
    let unit = &UnitScene { trust: Trust { even_ground, ..unit.trust }, ..*unit };
    match jump::rule_for(unit) {
        Ok(_) => JumpOnMap.warm_up(unit),
        _ if unit.gait.is_some() => Walking.warm_up(unit),
        _ => Stencils.warm_up(unit),
    }
}
