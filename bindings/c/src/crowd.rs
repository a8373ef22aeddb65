//! Crowds, live and planned.

use crate::call::{Error, Failure, Result, call};
use crate::finder::{Finder, search};
use crate::functions::Functions;
use crate::map::{Map, ask};
use crate::outcome::text;
use crate::pointers::{Point, array, give, list, make, need, points, unused};
use gridleap_host::{PlanOptions, Searcher};
use parking_lot::{Mutex, MutexGuard};
use std::ffi::c_char;
use std::io::Write;

/// Units that move on one map without colliding, one tick at a time. It serves one call at a time.
pub struct Crowd(Mutex<gridleap_host::Crowd>);

/// How a unit stands towards its goal.
#[repr(u32)]
pub enum UnitStatus {
    /// No unit has this number.
    Absent,
    /// It is on its way, or has stepped aside and is coming back.
    Moving,
    /// It is at its goal, or in its own place near a goal that it shares. So is a unit that has had no order.
    Arrived,
    /// No way leads to its goal. It goes as near as it can, and goes on if a way opens.
    CutOff,
}

/// One unit of a crowd.
#[repr(C)]
pub struct Unit {
    pub at: Point,
    pub status: UnitStatus,
}

impl Unit {
    fn of(crowd: &gridleap_host::Crowd, unit: u32) -> Result<Self> {
        let status = match crowd.status(unit.into())? {
            gridleap_host::UnitStatus::Moving => UnitStatus::Moving,
            gridleap_host::UnitStatus::Arrived => UnitStatus::Arrived,
            gridleap_host::UnitStatus::CutOff => UnitStatus::CutOff,
        };
        Ok(Self { at: crowd.position(unit.into())?.into(), status })
    }
}

/// Never waits: the lock only turns a race into an error.
unsafe fn claim<'a>(crowd: *const Crowd) -> Result<MutexGuard<'a, gridleap_host::Crowd>> {
    let crowd = need(crowd.as_ref(), "crowd")?.0.try_lock();
    crowd.ok_or_else(|| Failure(Error::InUse, "the crowd is in use by another call".into()))
}

/// Makes an empty crowd on a map, or on the map of a profile. The map may be edited between calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_crowd_new(map: Option<&Map>, crowd: *mut *mut Crowd) -> Error {
    make(crowd, "crowd", || ask(map, Functions::default(), |on| Ok(Some(Crowd(on.crowd()?.into())))))
}

/// Frees a crowd.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_crowd_free(crowd: Option<Box<Crowd>>) {
    drop(crowd);
}

/// Adds a unit that moves as `map` says, which is the crowd's map or any profile of it. It gets the lowest number
/// that is not in use, and keeps to this cell until it is sent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_crowd_add(
    crowd: *mut Crowd,
    map: Option<&Map>,
    cell: Point,
    unit: *mut u32,
) -> Error {
    give(unit, "unit", || ask(map, Functions::default(), |on| Ok(claim(crowd)?.add(&on, cell.into())? as u32)))
}

/// Takes a unit out. A later one may get its number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_crowd_remove(crowd: *mut Crowd, unit: u32) -> Error {
    call(|| Ok(claim(crowd)?.remove(unit.into())?))
}

/// Sends units to one goal, around which they end in distinct cells, or each to its own of as many goals.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_crowd_send(
    crowd: *mut Crowd,
    units: *const u32,
    unit_count: usize,
    goals: *const Point,
    goal_count: usize,
) -> Error {
    call(|| {
        let units = array(units, unit_count, "units")?.iter().map(|&unit| unit.into());
        Ok(claim(crowd)?.send(units, points(goals, goal_count, "goals")?)?)
    })
}

/// Moves every unit by at most one step, and counts those that have yet to come to rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_crowd_step(crowd: *mut Crowd, map: Option<&Map>, moving: *mut usize) -> Error {
    give(moving, "moving", || ask(map, Functions::default(), |on| Ok(claim(crowd)?.step(&on)?)))
}

/// Tells one unit's position and status.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_crowd_get(crowd: *const Crowd, unit: u32, state: *mut Unit) -> Error {
    give(state, "state", || Unit::of(&*claim(crowd)?, unit))
}

/// Lists each unit's position and status, by number. A number that is not in use is ABSENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_crowd_positions(
    crowd: *const Crowd,
    buffer: *mut Unit,
    capacity: usize,
    count: *mut usize,
) -> Error {
    list(buffer, capacity, count, |buffer| {
        let (crowd, absent) = (claim(crowd)?, || Unit { at: Point::default(), status: UnitStatus::Absent });
        let state = |(unit, at): (u32, Option<_>)| at.and_then(|_| Unit::of(&crowd, unit).ok()).unwrap_or_else(absent);
        buffer.fill(crowd.units().positions().len(), (0..).zip(crowd.units().positions()).map(state))
    })
}

/// Tells which unit covers a cell, or -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_crowd_unit_at(crowd: *const Crowd, cell: Point, unit: *mut i64) -> Error {
    give(unit, "unit", || Ok(claim(crowd)?.units().unit_at(cell)?.map_or(-1, |unit| unit as i64)))
}

/// Timed paths on which no two units collide, or the reason why there are none.
pub struct Plan(gridleap_host::Plan);

/// How to plan a crowd. Zero every field that you do not need.
#[repr(C)]
pub struct PlanSettings {
    /// How much work to spend on a cheaper plan, from 0 to 10,000. With 0 it is the first that is found.
    pub effort: u32,
    pub reserved: [u64; 8],
}

/// Facts about a plan.
#[repr(C)]
pub struct PlanInfo {
    pub solved: bool,
    /// The sum of the ticks at which each unit arrives for the last time.
    pub cost: u64,
    /// The sum of the fewest ticks that each unit would take alone.
    pub lower_bound: u64,
    /// Why it is not solved: "goal-blocked", "cut-off", "impossible", "max-effort", or else "".
    pub reason: [c_char; 24],
    /// The reason as a phrase.
    pub explanation: [c_char; 64],
    pub reserved: [u64; 8],
}

/// Plans for a unit at each start, with one goal for each or one for all. The finder's flag can cancel it.
/// `settings` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_plan_crowd(
    finder: *mut Finder,
    map: Option<&Map>,
    starts: *const Point,
    start_count: usize,
    goals: *const Point,
    goal_count: usize,
    settings: Option<&PlanSettings>,
    plan: *mut *mut Plan,
) -> Error {
    make(plan, "plan", || {
        let effort = settings.map(|settings| unused(&settings.reserved).map(|()| settings.effort)).transpose()?;
        let (starts, goals) = (points(starts, start_count, "starts")?, points(goals, goal_count, "goals")?);
        let run = |on: &Searcher<_>, _: &_| Ok(Some(Plan(on.plan_crowd(starts, goals, &PlanOptions { effort })?)));
        search(finder, map, None, run)
    })
}

/// Frees a plan.
#[unsafe(no_mangle)]
pub extern "C" fn gridleap_plan_free(plan: Option<Box<Plan>>) {
    drop(plan);
}

/// Tells whether a plan is solved, and at what cost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_plan_info(plan: Option<&Plan>, info: *mut PlanInfo) -> Error {
    give(info, "info", || {
        let plan = &need(plan, "plan")?.0;
        Ok(PlanInfo {
            solved: plan.is_solved(),
            cost: plan.cost,
            lower_bound: plan.lower_bound,
            reason: text(|to| plan.failure.iter().try_for_each(|failure| to.write_all(failure.name().as_bytes()))),
            explanation: text(|to| plan.failure.iter().try_for_each(|failure| write!(to, "{failure}"))),
            reserved: [0; _],
        })
    })
}

/// Lists a unit's position at each tick from 0. It stays at the last one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridleap_plan_path(
    plan: Option<&Plan>,
    unit: u32,
    buffer: *mut Point,
    capacity: usize,
    count: *mut usize,
) -> Error {
    list(buffer, capacity, count, |buffer| {
        let path = need(plan, "plan")?.0.paths.get(unit as usize);
        let path = path.ok_or_else(|| crate::call::invalid(format!("the plan has no path for unit {unit}")))?;
        buffer.fill(path.len(), path.iter().copied())
    })
}
