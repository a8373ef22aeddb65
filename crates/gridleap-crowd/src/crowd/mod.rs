//! A crowd that moves one tick at a time.

mod detours;
mod jams;
mod steering;

use crate::pibt::{Agent, Ground, Pibt};
use crate::places::Places;
use crate::roads::{NOWHERE, Node, Roads};
use crate::routes::{Route, Routes};
use gridleap::memory::{TryGrow, bytes_of, collected};
use gridleap::{Error, ErrorKind, Finder, Map, Point, Profile, ProfiledMap, Result};
use jams::Jams;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// How a unit stands towards its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It is on its way, or has stepped aside and is coming back.
    Moving,
    /// It is at its goal, or in its own place near a goal that it shares. So is a unit that has had no order.
    Arrived,
    /// No way leads to its goal. It goes as near as it can, and goes on if a way opens.
    CutOff,
}

impl Status {
    /// Its name in every language.
    pub fn name(self) -> &'static str {
        match self {
            Self::Moving => "moving",
            Self::Arrived => "arrived",
            Self::CutOff => "cut-off",
        }
    }
}

/// What a unit has been told. Its agent's target is `aim` or a waypoint until it is near, and then its own place.
#[derive(Clone, Copy, Debug, Default)]
struct Orders {
    /// Where it was sent, or else added.
    goal: Node,
    was_sent: bool,
    /// The goal or, if that is cut off, the nearest position that is not. `NOWHERE` until that is worked out.
    aim: Node,
    has_place: bool,
    /// How many places it has lost to its fellows.
    setbacks: u8,
    is_cut_off: bool,
    /// Whether it rests without a place, being walled in or crowded out.
    is_stranded: bool,
    /// Whether it has been disturbed since the last tick, and must join the end of the order of priority.
    is_new: bool,
    /// The revision of the roads for which the aim was worked out.
    revision: u64,
}

/// Units that move on one map without colliding, one tick at a time.
///
/// It keeps the map's identity rather than a borrow, so the map can be edited between calls. Any other map
/// is an error.
#[derive(Debug)]
pub struct Crowd {
    ground: Ground,
    pibt: Pibt,
    places: Places,
    orders: Vec<Orders>,
    /// The units that are not in their places, the longest under way first.
    moving: Vec<u32>,
    /// The units that have `is_new`.
    newcomers: Vec<u32>,
    /// The numbers of removed units.
    unused: BTreeSet<u32>,
    /// The aims that have been found for each goal that is cut off, since the last edit.
    substitutes: FxHashMap<(Node, u8), Vec<Node>>,
    /// Whether some unit was found to be cut off before the last edit.
    has_old_verdicts: bool,
    /// Roughly the nanoseconds that may be spent on catching up with edits.
    credit: i64,
    jams: Jams,
    finder: Finder,
    follows_map: bool,
    first_number: usize,
}

impl Crowd {
    /// An empty crowd on a map, or on a map with a profile. Its moves must lead to touching cells of one floor.
    pub fn new<'a>(map: impl Into<ProfiledMap<'a>>) -> Result<Self> {
        let (map, profile) = map.into().parts();
        let roads = Roads::new(map, profile)?;
        Ok(Self {
            pibt: Pibt::new(&roads)?,
            places: Places::new(&roads)?,
            ground: Ground { roads, routes: Routes::default() },
            orders: vec![],
            moving: vec![],
            newcomers: vec![],
            unused: BTreeSet::new(),
            substitutes: FxHashMap::default(),
            has_old_verdicts: false,
            credit: 0,
            jams: Jams::default(),
            finder: Finder::new(),
            follows_map: std::ptr::eq(profile, ProfiledMap::from(map).parts().1),
            first_number: 0,
        })
    }

    /// Numbers the units from this rather than 0, for languages that count from 1.
    #[must_use]
    pub fn numbered_from(self, first_number: usize) -> Self {
        Self { first_number, ..self }
    }

    /// Adds a unit, and gives its number: the lowest that is not in use. Until it is sent, it keeps to this cell.
    ///
    /// A cell where it does not fit, or where it would overlap another unit, is an error.
    pub fn add(&mut self, map: &Map, cell: impl Into<Point>) -> Result<usize> {
        self.catch_up(map).and_then(|()| self.add_on_graph(0, cell.into()))
    }

    /// [`Self::add`] for a unit with a profile of its own.
    pub fn add_as(&mut self, map: &Map, profile: &Profile, cell: impl Into<Point>) -> Result<usize> {
        self.catch_up(map)?;
        let mut graphs = self.ground.roads.graphs.iter().enumerate().skip(self.follows_map.into());
        let graph = match graphs.find(|(_, graph)| graph.profile == *profile) {
            Some((number, _)) => number as u8,
            None => self.ground.roads.add_graph(map, profile)?,
        };
        self.add_on_graph(graph, cell.into())
    }

    fn add_on_graph(&mut self, graph: u8, cell: Point) -> Result<usize> {
        let at = self.pibt.free_node(&self.ground.roads, graph, (&"the start", cell), self.first_number)?;
        if self.unused.is_empty() {
            self.orders.try_reserve(1).and_then(|()| self.pibt.agents.try_reserve(1))?;
            self.unused.insert(self.orders.len() as u32);
            self.orders.try_push(Orders::default()).and_then(|()| self.pibt.agents.try_push(Agent::default()))?;
        }
        let unit = self.unused.pop_first().expect("there is an unused number");
        let home = Route::new(graph, at);
        self.pibt.agents[unit as usize] = Agent::new(at, home);
        self.pibt.stand(&self.ground.roads, unit, true);
        self.orders[unit as usize] =
            Orders { goal: at, aim: at, is_new: self.orders[unit as usize].is_new, ..Orders::default() };
        match self.places.is_free(&self.ground.roads, home) {
            true => self.take_place(unit, at),
            false => self.reconsider(unit),
        }
        Ok(self.first_number + unit as usize)
    }

    /// Takes a unit out. A later one may get its number.
    pub fn remove(&mut self, unit: usize) -> Result<()> {
        let unit = self.checked(unit)?;
        self.reconsider(unit);
        self.pibt.stand(&self.ground.roads, unit, false);
        self.pibt.agents[unit as usize] = Agent::default();
        self.unused.insert(unit);
        Ok(())
    }

    /// Sends units to one goal. They share the work of finding the way, and end in distinct cells close around it.
    pub fn send(&mut self, units: &[usize], goal: impl Into<Point>) -> Result<()> {
        let goal = goal.into();
        self.ground.roads.board.checked_node("the goal", goal)?;
        self.send_each(units, std::iter::repeat_n(goal, units.len()))
    }

    /// Sends each unit to the goal in the same place of its list. If this fails, no unit has been sent.
    pub fn send_each(&mut self, units: &[usize], goals: impl IntoIterator<Item: Into<Point>>) -> Result<()> {
        let goals: Vec<Point> = collected(goals.into_iter().map(Into::into))?;
        if goals.len() != units.len() {
            let message = format!("there are {} units, but {} goals", units.len(), goals.len());
            return Err(Error::new(ErrorKind::Invalid, message));
        }
        for (&unit, &goal) in units.iter().zip(&goals) {
            self.checked(unit).and_then(|_| self.ground.roads.board.checked_node("the goal", goal))?;
        }
        for (&unit, goal) in units.iter().zip(goals) {
            let (unit, goal) = (unit - self.first_number, self.ground.roads.board.node(goal));
            // A game may repeat its orders in every tick.
            if (self.orders[unit].goal, self.orders[unit].was_sent) != (goal, true) {
                self.reconsider(unit as u32);
                self.orders[unit] = Orders { goal, was_sent: true, is_cut_off: false, ..self.orders[unit] };
            }
        }
        Ok(())
    }

    /// Moves every unit by at most one step, and counts those that have yet to come to rest.
    pub fn step(&mut self, map: &Map) -> Result<usize> {
        self.catch_up(map)?;
        self.steer_all(map)?;
        let constraints = self.jams.next_moves(&self.pibt, &mut self.ground, &self.moving)?;
        if !self.pibt.decide(&mut self.ground, &self.moving, constraints) {
            self.jams.abandon();
            self.pibt.decide(&mut self.ground, &self.moving, &[]);
        }
        self.jams.observe(&self.pibt);
        self.pibt.commit(&self.ground.roads, &mut self.moving);
        self.dismiss_those_at_rest();
        self.ground.routes.check()?;
        Ok(self.moving.len() + self.newcomers.iter().filter(|&&unit| !self.pibt.agent(unit).is_listed).count())
    }

    /// Where a unit is.
    pub fn position(&self, unit: usize) -> Result<Point> {
        Ok(self.ground.roads.board.cell(self.pibt.agent(self.checked(unit)?).at))
    }

    /// Each unit's position, by number. A number that is not in use has `None`.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Option<Point>> {
        self.pibt.agents.iter().map(|agent| (agent.at != NOWHERE).then(|| self.ground.roads.board.cell(agent.at)))
    }

    /// How a unit stands. That its goal is cut off shows after the next step.
    pub fn status(&self, unit: usize) -> Result<Status> {
        let unit = self.checked(unit)?;
        Ok(match self.orders[unit as usize] {
            Orders { is_cut_off: true, .. } | Orders { is_stranded: true, .. } => Status::CutOff,
            Orders { has_place: true, .. } if self.pibt.agent(unit).is_at_target() => Status::Arrived,
            _ => Status::Moving,
        })
    }

    /// The unit that covers a cell, if any.
    pub fn unit_at(&self, cell: impl Into<Point>) -> Result<Option<usize>> {
        let node = self.ground.roads.board.checked_node("the cell", cell.into())?;
        Ok(self.pibt.occupant(node).map(|unit| self.first_number + unit as usize))
    }

    /// How many units there are.
    pub fn len(&self) -> usize {
        self.orders.len() - self.unused.len()
    }

    /// Whether there are no units.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The bytes that the crowd holds.
    pub fn memory(&self) -> usize {
        let Ground { roads, routes } = &self.ground;
        let of_roads = roads.board.memory() + roads.graphs.iter().map(|graph| graph.memory()).sum::<usize>();
        of_roads + routes.memory() + self.pibt.memory() + self.places.memory() + bytes_of(&self.orders)
    }

    fn checked(&self, unit: usize) -> Result<u32> {
        let index = unit.wrapping_sub(self.first_number);
        match self.pibt.agents.get(index).is_some_and(|agent| agent.at != NOWHERE) {
            true => Ok(index as u32),
            false => Err(Error::new(ErrorKind::Invalid, format!("the crowd has no unit {unit}"))),
        }
    }
}
