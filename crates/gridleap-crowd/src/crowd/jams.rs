//! Getting out of the jams that pushing does not clear.
//!
//! When a unit has come no nearer for a while, LaCAM searches the moves of it and its closest neighbours together.
//! They then play out the result, and push any others aside.

use crate::lacam::{self, Verdict};
use crate::pibt::{Agent, Constraint, Ground, Pibt};
use crate::roads::{Node, Roads, each};
use crate::routes::Route;
use gridleap::Result;
use gridleap::memory::TryGrow;

/// The ticks without progress that make a jam.
const PATIENCE: u32 = 24;
const MAX_MEMBERS: usize = 8;
/// How many positions around the stuck unit are searched for neighbours.
const MAX_POSITIONS: usize = 128;
/// How many steps it must get on, unless its place is nearer.
const STRIDE: usize = 13;
/// The work that one search may take, and how much is allowed for each tick.
const MAX_WORK: u64 = 80_000;
const WORK_PER_TICK: u64 = 2500;
/// A search for so few members is worth more work, which doubles up to so many times while searches run out.
const FEW_MEMBERS: usize = 4;
const MAX_DOUBLINGS: u32 = 3;
/// The most advances in one lap of a unit that is noticed to be going round in circles.
const MAX_LAP: u32 = 16;

#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    /// The steps by which the unit is further away than it has been.
    lost: u32,
    /// The ticks that it has been under way since then, and the latest of them.
    stalled: u32,
    last_tick: u64,
    /// How often it has come nearer than ever, and its position and target at one of the latest times.
    advances: u32,
    milestone: (Node, Node),
}

impl Progress {
    /// On terrain a circle can have more steps that lead nearer than away, so advancing twice from one spot is a jam.
    #[inline]
    fn advance(&mut self, &Agent { at, route, .. }: &Agent) {
        if self.milestone == (at, route.target) {
            self.stalled = PATIENCE;
        } else if self.advances.is_multiple_of(MAX_LAP) {
            self.milestone = (at, route.target);
        }
        self.advances = self.advances.wrapping_add(1);
    }
}

#[derive(Debug, Default)]
pub struct Jams {
    progress: Vec<Progress>,
    tick: u64,
    /// No search begins before this tick.
    next_search: u64,
    /// How many searches in a row have run out of work.
    failures: u32,
    members: Vec<u32>,
    /// The members' nodes at the ticks to come, the last first.
    script: Vec<Vec<Node>>,
    constraints: Vec<Constraint>,
    /// An empty board for the searches.
    scratch: Option<Pibt>,
}

impl Jams {
    /// Starts afresh with a unit that has new orders, or is gone.
    pub fn forget(&mut self, unit: u32) {
        self.progress.get_mut(unit as usize).into_iter().for_each(|progress| *progress = Progress::default());
        if self.members.contains(&unit) {
            self.abandon();
        }
    }

    /// For how many ticks a unit has come no nearer.
    pub fn stalled(&self, unit: u32) -> u32 {
        self.progress.get(unit as usize).map_or(0, |progress| progress.stalled)
    }

    /// How many ticks have passed.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    pub fn abandon(&mut self) {
        self.script.clear();
    }

    /// Notes the moves that have been decided.
    pub fn observe(&mut self, pibt: &Pibt) {
        self.tick += 1;
        for (unit, gain) in pibt.gains() {
            let own = &mut self.progress[unit as usize];
            let lost = own.lost.checked_add_signed(-gain);
            // A unit that has rested for a while is in no jam.
            let is_stalled = lost.is_some() && self.tick - own.last_tick < PATIENCE.into();
            let stalled = if is_stalled { own.stalled + 1 } else { 0 };
            *own = Progress { lost: lost.unwrap_or(0), stalled, last_tick: self.tick, ..*own };
            if lost.is_none() {
                own.advance(pibt.agent(unit));
            }
        }
    }

    /// The moves that some units must make in this tick.
    pub fn next_moves(&mut self, pibt: &Pibt, ground: &mut Ground, moving: &[u32]) -> Result<&[Constraint]> {
        self.progress.try_resize(pibt.agents.len(), Progress::default())?;
        if self.script.is_empty() && self.tick >= self.next_search {
            let stalls = moving.iter().rev().map(|&unit| (self.progress[unit as usize].stalled, unit));
            if let Some((PATIENCE.., unit)) = stalls.max_by_key(|&(stalled, _)| stalled) {
                self.progress[unit as usize].stalled = 0;
                self.gather(pibt, &ground.roads, unit);
                self.search(pibt, ground)?;
            }
        }
        self.constraints.clear();
        self.constraints.extend(self.members.iter().copied().zip(self.script.pop().unwrap_or_default()));
        Ok(&self.constraints)
    }

    /// Makes a unit and those nearest to it the members.
    fn gather(&mut self, pibt: &Pibt, roads: &Roads, unit: u32) {
        let &Agent { at, route, .. } = pibt.agent(unit);
        let (graph, mut positions, mut next) = (roads.graph(route.graph), vec![at], 0);
        self.members.clear();
        while let Some(&at) = positions.get(next).filter(|_| next < MAX_POSITIONS) {
            for other in graph.body.cover(&roads.board, at).filter_map(|node| pibt.occupant(node)) {
                if self.members.len() < MAX_MEMBERS && !self.members.contains(&other) {
                    self.members.push(other);
                }
            }
            for beside in each(graph.moves(at)).map(|step| graph.after(&roads.board, at, step)) {
                if !positions.contains(&beside) {
                    positions.push(beside);
                }
            }
            next += 1;
        }
    }

    /// Looks for a script that gets the first member on. If that brings it to its place, so it must the others
    /// that are near theirs.
    fn search(&mut self, pibt: &Pibt, ground: &mut Ground) -> Result<()> {
        let Ground { roads, routes } = &mut *ground;
        let mut scratch = self.scratch.take().map_or_else(|| Pibt::new(roads), Ok)?;
        // Each bystander multiplies the states, so a search that ran out is not simply repeated.
        if self.failures > 0 {
            self.members.truncate(2 + scratch.random.below(self.members.len() - 1));
        }
        let mut needed = vec![];
        for (number, &Agent { at, mut route, .. }) in (0..).zip(self.members.iter().map(|&unit| pibt.agent(unit))) {
            let stage = routes.ahead(roads, &mut route, at, STRIDE);
            let is_shared = scratch.agents.iter().any(|other| other.route.target == route.target);
            if number == 0 || stage.is_none() && !is_shared {
                needed.push(number);
            }
            scratch
                .agents
                .push(Agent::new(at, stage.filter(|_| number == 0).map_or(route, |to| Route::new(route.graph, to))));
            scratch.stand(roads, number, true);
        }
        if scratch.agents[0].route.target != pibt.agent(self.members[0]).route.target {
            needed.truncate(1);
        }
        let (everyone, mut work) = (0..self.members.len() as u32, 0);
        let max_work = MAX_WORK << if self.members.len() <= FEW_MEMBERS { self.failures } else { 0 };
        let verdict = lacam::search(
            &mut scratch,
            ground,
            everyone.clone().collect(),
            &mut |more| {
                work += more;
                Ok(work < max_work)
            },
            &|moving| !needed.iter().any(|number| moving.contains(number)),
        )?;
        self.failures = if let Verdict::OutOfWork = verdict { MAX_DOUBLINGS.min(self.failures + 1) } else { 0 };
        if let Verdict::Found(ticks) = verdict {
            self.script = ticks.into_iter().skip(1).rev().collect();
        }
        everyone.for_each(|number| scratch.stand(&ground.roads, number, false));
        scratch.agents.clear();
        (self.scratch, self.next_search) = (Some(scratch), self.tick + 2 + work / WORK_PER_TICK);
        Ok(())
    }
}
