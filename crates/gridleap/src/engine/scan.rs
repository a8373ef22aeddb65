//! Jump Point Search in a world, whose cells have to be read one by one.

use super::general;
use crate::moves::Cost;
use crate::moves::jump_points::{DIRECTIONS, Direction, JumpRule, Sweep, cells_of};
use crate::scene::Walker;
use crate::search::{Entry, Guide, Paged, Search, Space, Target};
use crate::space::Atlas;
use crate::{Algorithm, Error, Point, Result};

pub(super) struct Scanner<'a> {
    pub walker: Walker<'a>,
    pub atlas: &'a mut Atlas,
    pub rule: JumpRule,
    pub target: &'a Target,
}

/// A spine is queued again after this many steps, so that open ground is not read for nothing.
const SPINE_STEPS: i32 = 4;

impl Scanner<'_> {
    #[inline]
    fn is_open(&mut self, cell: Point) -> bool {
        let cost = self.walker.geometry.place(cell).and_then(|cell| self.walker.terrain(cell));
        if cost.is_some_and(|cost| cost != 1.0) {
            self.walker.fail(Error::conflict(Algorithm::JumpPoint, "terrain costs"));
        }
        cost.is_some()
    }

    fn window(&mut self, at: Point) -> usize {
        (0..9).fold(0, |window, bit| {
            window | usize::from(self.is_open(at + Point::new(bit % 3 - 1, bit / 3 - 1, 0))) << bit
        })
    }

    /// The window of the next cell along a ray, which shares six cells with the last.
    #[inline]
    fn slide(&mut self, window: usize, next: Point, (dx, dy): Direction) -> usize {
        let (mut window, side) = match (dx, dy) {
            (1, _) => (window >> 1 & 0o333, Point::new(0, 1, 0)),
            (-1, _) => (window << 1 & 0o666, Point::new(0, 1, 0)),
            (_, 1) => (window >> 3, Point::new(1, 0, 0)),
            _ => (window << 3 & 0o777, Point::new(1, 0, 0)),
        };
        for across in -1..=1 {
            let delta = Point::new(dx, dy, 0) + side * across;
            window |= usize::from(self.is_open(next + delta)) << (4 + 3 * delta.y + delta.x);
        }
        window
    }

    /// The jump point or goal that a ray meets, and the steps to it.
    fn ray(&mut self, mut at: Point, mut window: usize, ray: usize) -> Option<(Point, Cost)> {
        let (turns, (dx, dy)) = (&self.rule.turn_table()[ray], DIRECTIONS[ray]);
        for run in 1.. {
            if cells_of(window)(dx, dy) & 1 == 0 {
                break;
            }
            at = at + Point::new(dx, dy, 0);
            window = self.slide(window, at, (dx, dy));
            if turns[window] != 0 || self.target.is_goal(at) {
                return Some((at, run));
            }
        }
        None
    }

    fn sweep(
        &mut self,
        sweep: &Sweep,
        (entry, from): (Entry, Point),
        mut window: usize,
        search: &mut Search<Paged, impl Guide>,
    ) {
        let (moves, (sx, sy)) = (&self.walker.rules.lists[0], DIRECTIONS[sweep.spine]);
        let (mut at, mut cost) = (from, entry.cost);
        for steps in 1.. {
            for ray in sweep.rays {
                if let Some((hit, run)) = self.ray(at, window, ray) {
                    let node = self.node(hit, search.store);
                    search.offer_rarely(node, hit, cost + run * moves[0].units, (entry.node, from), ray as u8);
                }
            }
            if self.rule.can_step((sx, sy), cells_of(window)) & 1 == 0 {
                return;
            }
            (at, cost) = (at + Point::new(sx, sy, 0), cost + moves[sweep.spine].units);
            window = self.window(at);
            if steps == SPINE_STEPS
                || self.rule.jump_points((sx, sy), cells_of(window)) & 1 == 1
                || self.target.is_goal(at)
            {
                let node = self.node(at, search.store);
                return search.offer_rarely(node, at, cost, (entry.node, from), sweep.spine as u8);
            }
        }
    }
}

impl Space for Scanner<'_> {
    type Store = Paged;

    fn node(&mut self, position: Point, store: &mut Paged) -> u32 {
        general::node(self.atlas, store, position, 0)
    }

    fn position(&self, node: u32) -> Point {
        self.atlas.point(node)
    }

    fn expand<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut Search<Paged, G>) -> Result<()> {
        let window = self.window(at);
        let wanted = self.rule.turn_table().get(usize::from(entry.arrival)).map_or(!0, |turns| turns[window]);
        for (number, sweep) in self.rule.sweeps().iter().enumerate() {
            if wanted >> number & 1 == 1 {
                self.sweep(sweep, (entry, at), window, search);
            }
        }
        self.walker.check()
    }
}
