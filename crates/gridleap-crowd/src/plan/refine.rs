//! Cheaper plans for more work.
//!
//! The agents are first planned afresh one by one, each around those before it, which gives short paths where
//! there is room. Then large neighbourhood search replans a few at a time, and keeps whatever is no dearer.

use super::sipp::{Limits, Sipp};
use super::timetable::{FOR_EVER, Timetable};
use super::{Planner, cost_of};
use crate::pibt::{Agent, Ground};
use crate::random::Random;
use crate::roads::Node;
use gridleap::Result;
use gridleap::memory::{collected, filled};
use std::collections::VecDeque;

/// The expansions for each agent that one more effort buys.
const WORK_PER_EFFORT: u64 = 300;
/// The most that planning afresh may take: a fixed part, and one for each tick of the agents' lone ways.
const WORK_AFRESH: (u64, u64) = (500_000, 5);
/// What one of its searches should take, in the same form.
const USUAL_WORK: (u64, u64) = (100, 3);
/// The ticks for which an agent that finds no way has its surroundings cleared.
const HEAD_START: u32 = 8;
/// How much the estimate counts for when a few agents are replanned.
const GREED: f32 = 1.02;
/// The most agents that are replanned together.
const MAX_GROUP: usize = 6;
/// Later than any plan ends, with room to add and multiply.
const ANY_TICK: u32 = 1 << 28;

struct Refiner<'a> {
    planner: &'a Planner,
    ground: &'a mut Ground,
    agents: &'a [Agent],
    /// The ticks that each agent would take alone.
    lone: &'a [u32],
    /// An agent that is not in the timetable has an empty path.
    paths: Vec<Vec<Node>>,
    timetable: Timetable,
    sipp: Sipp,
    random: Random,
}

/// A plan that costs no more than the first.
pub fn refine(
    planner: &Planner,
    ground: &mut Ground,
    agents: &[Agent],
    lone: &[u32],
    first: Vec<Vec<Node>>,
) -> Result<Vec<Vec<Node>>> {
    let (timetable, sipp, paths) =
        (Timetable::new(&ground.roads)?, Sipp::new(&ground.roads)?, filled(vec![], lone.len())?);
    let mut refiner = Refiner { planner, ground, agents, lone, paths, timetable, sipp, random: Random::default() };
    if !refiner.plan_afresh(cost_of(&first))? {
        refiner.timetable = Timetable::new(&refiner.ground.roads)?;
        (0..).zip(first).try_for_each(|(number, path)| refiner.enter(number, path))?;
    }
    let last_work = refiner.sipp.work + u64::from(planner.effort) * WORK_PER_EFFORT * (agents.len() as u64).max(20);
    while refiner.sipp.work < last_work
        && let Some(late) = refiner.pick_late_agent()
    {
        refiner.improve_around(late)?;
    }
    Ok(refiner.paths)
}

impl Refiner<'_> {
    fn enter(&mut self, number: u32, path: Vec<Node>) -> Result<()> {
        self.timetable.add(&self.ground.roads, number, &path)?;
        self.paths[number as usize] = path;
        Ok(())
    }

    fn take_out(&mut self, number: u32) -> Vec<Node> {
        let path = std::mem::take(&mut self.paths[number as usize]);
        self.timetable.remove(&self.ground.roads, number, &path);
        path
    }

    /// Plans and enters an agent's path, if there is one within the limits.
    fn replan(&mut self, number: u32, greed: f32, limits: Limits) -> Result<bool> {
        self.planner.check_cancel()?;
        let agent = (self.agents[number as usize], self.lone[number as usize]);
        let path = self.sipp.find(self.ground, &self.timetable, agent, greed, limits)?;
        path.map_or(Ok(false), |path| self.enter(number, path).map(|()| true))
    }

    /// The ticks by which an agent that is in the timetable arrives later than it would alone.
    fn delay(&self, number: u32) -> u32 {
        (self.paths[number as usize].len() as u32).saturating_sub(1 + self.lone[number as usize])
    }

    /// Plans every agent, those with short ways first, and tells whether that beat a cost.
    fn plan_afresh(&mut self, cost: u64) -> Result<bool> {
        let mut waiting = collected(0..self.agents.len() as u32)?;
        waiting.sort_by_key(|&number| self.lone[number as usize]);
        let budget = WORK_AFRESH.0 + WORK_AFRESH.1 * self.lone.iter().copied().map(u64::from).sum::<u64>();
        // An agent clears more of its way each time that it fails, or two could oust each other for ever.
        let (mut waiting, mut reaches) = (VecDeque::from(waiting), filled(4, self.agents.len())?);
        let mut haste = 0.02f32;
        while let Some(number) = waiting.pop_front() {
            let (lone, reach) = (u64::from(self.lone[number as usize]), &mut reaches[number as usize]);
            let (limits, work_before) = (Limits { tick: FOR_EVER - 1, work: 10_000 + 100 * lone }, self.sipp.work);
            while !self.replan(number, 1.0 + haste, limits)? {
                if self.sipp.work > budget {
                    return Ok(false);
                }
                // Others have overrun its start or settled in its way, so they go after it instead.
                for other in self.obstacles(number, *reach, HEAD_START.min(*reach))? {
                    self.take_out(other);
                    waiting.push_back(other);
                }
                *reach = ANY_TICK.min(*reach * 4);
                self.sipp.work += 100;
            }
            // The searches grow greedier as the map fills up, which keeps their work in step with their length.
            let was_dear = self.sipp.work - work_before > USUAL_WORK.0 + USUAL_WORK.1 * lone;
            haste = (haste * if was_dear { 1.1 } else { 0.97 }).clamp(0.01, 1.0);
        }
        Ok(cost_of(&self.paths) < cost)
    }

    /// The agents that settle on an agent's lone way up to `reach` ticks after it would pass, or that meet it there
    /// in its first `ticks`, in a random order.
    fn obstacles(&mut self, number: u32, reach: u32, ticks: u32) -> Result<Vec<u32>> {
        let (Ground { roads, routes }, Agent { at, mut route, .. }) = (&mut *self.ground, self.agents[number as usize]);
        let way = (0u32..).zip(std::iter::once(at).chain(routes.descent(roads, &mut route, at)));
        let cells =
            way.flat_map(|(tick, at)| roads.graph(0).body.cover(&roads.board, at).map(move |node| (tick, node)));
        let stays = cells.flat_map(|(tick, node)| {
            let stays = self.timetable.from(node, tick).iter();
            stays.filter(move |stay| {
                stay.last == FOR_EVER && stay.first <= tick + reach || tick < ticks && stay.first <= tick + 1
            })
        });
        let mut others = collected(stays.map(|stay| stay.agent))?;
        others.sort_unstable();
        others.dedup();
        self.random.shuffle(&mut others);
        Ok(others)
    }

    /// An agent at random, in proportion to its delay.
    fn pick_late_agent(&mut self) -> Option<u32> {
        let agents = 0..self.agents.len() as u32;
        let total: usize = agents.clone().map(|number| self.delay(number) as usize).sum();
        let mut left = self.random.below(total);
        self.sipp.work += 10 + self.agents.len() as u64 / 100;
        agents
            .into_iter()
            .find(|&number| left.checked_sub(self.delay(number) as usize).map(|rest| left = rest).is_none())
    }

    /// Replans a late agent and a few that are in its way.
    fn improve_around(&mut self, late: u32) -> Result<()> {
        let group = self.obstacles(late, ANY_TICK, ANY_TICK)?;
        let (target, lone) = (self.agents[late as usize].route.target, self.lone[late as usize]);
        // Whoever crosses its target last keeps it from settling.
        let crossing =
            self.timetable.from(target, lone).iter().rev().map(|stay| stay.agent).take(1 + self.random.below(4));
        let mut members = vec![late];
        let size = 1 + self.random.below(MAX_GROUP);
        for other in crossing.chain(group) {
            if members.len() < size && !members.contains(&other) {
                members.push(other);
            }
        }
        if self.random.below(2) == 0 {
            self.random.shuffle(&mut members);
        }
        let mut slack: i64 =
            members.iter().map(|&n| self.paths[n as usize].len() as i64 - 1 - i64::from(self.lone[n as usize])).sum();
        let old: Vec<_> = members.iter().map(|&number| self.take_out(number)).collect();
        for &number in &members {
            let lone = self.lone[number as usize];
            let limits = Limits { tick: (i64::from(lone) + slack).max(0) as u32, work: 2000 + 30 * u64::from(lone) };
            if !self.replan(number, GREED, limits)? {
                slack = -1;
                break;
            }
            slack -= self.paths[number as usize].len() as i64 - 1 - i64::from(lone);
        }
        if slack < 0 {
            members.iter().for_each(|&number| drop(self.take_out(number)));
            members.iter().zip(old).try_for_each(|(&number, path)| self.enter(number, path))?;
        }
        Ok(())
    }
}
