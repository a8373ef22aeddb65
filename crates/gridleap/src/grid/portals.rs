use crate::memory::expect_room;
use crate::{Bounds, Point, Result};
use std::collections::BTreeMap;

/// A map's portals.
#[derive(Debug, Default)]
pub(crate) struct Portals {
    /// The costs by entrance and exit, and again by exit and entrance.
    costs: [BTreeMap<(Point, Point), f64>; 2],
    /// The portals that have none leading back.
    one_way: usize,
}

const FIRST: Point = Point::new(i32::MIN, i32::MIN, i32::MIN);
const LAST: Point = Point::new(i32::MAX, i32::MAX, i32::MAX);

/// Free memory is looked for once in so many portals.
const BATCH: usize = 1024;
/// The most that a portal takes in trees whose nodes are half full.
const MOST_BYTES_EACH: usize = 160;

impl Portals {
    pub const NONE: Self = Self { costs: [BTreeMap::new(), BTreeMap::new()], one_way: 0 };

    pub fn try_clone(&self) -> Result<Self> {
        expect_room(self.costs[0].len() * MOST_BYTES_EACH)?;
        Ok(Self { costs: self.costs.clone(), ..*self })
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.costs[0].is_empty()
    }

    #[inline]
    pub fn is_symmetric(&self) -> bool {
        self.one_way == 0
    }

    /// Every portal's entrance, exit and cost.
    pub fn iter(&self) -> impl Iterator<Item = (Point, Point, f64)> {
        self.costs[0].iter().map(|(&(from, to), &cost)| (from, to, cost))
    }

    /// The far ends and costs of the portals out of a cell or, `backward`, into it.
    pub fn at(&self, cell: Point, backward: bool) -> impl Iterator<Item = (Point, f64)> {
        self.costs[usize::from(backward)].range((cell, FIRST)..(cell, LAST)).map(|(&(_, other), &cost)| (other, cost))
    }

    /// The entrances and exits in an area.
    pub fn ends_in(&self, area: Bounds) -> impl Iterator<Item = Point> {
        let row = move |first: Point| {
            let ends = (first, FIRST)..(Point { x: area.max.x, ..first }, LAST);
            self.costs.iter().flat_map(move |costs| costs.range(ends.clone())).map(|(&(end, _), _)| end)
        };
        area.rows().take_while(|_| !self.is_empty()).flat_map(row)
    }

    /// Adds, changes or removes a portal, and tells whether that changed anything.
    pub fn set(&mut self, from: Point, to: Point, cost: Option<f64>) -> Result<bool> {
        let old = self.costs[0].get(&(from, to)).copied();
        if cost.is_some() && self.costs[0].len() % BATCH == BATCH - 1 {
            // The allocator takes memory from the system in larger pieces than a batch needs.
            expect_room(8 * BATCH * MOST_BYTES_EACH)?;
        }
        for (costs, ends) in self.costs.iter_mut().zip([(from, to), (to, from)]) {
            match cost {
                Some(cost) => costs.insert(ends, cost),
                None => costs.remove(&ends),
            };
        }
        let returns = self.costs[0].contains_key(&(to, from));
        let lopsided = |cost: Option<f64>| usize::from(cost.is_some() != returns);
        self.one_way = self.one_way + lopsided(cost) - lopsided(old);
        Ok(old != cost)
    }

    pub fn memory(&self) -> usize {
        2 * self.costs[0].len() * size_of::<(Point, Point, f64)>()
    }
}
