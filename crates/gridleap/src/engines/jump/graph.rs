use super::rule::{JumpRule, TurnTable};
use crate::search::{Entry, Graph, Guide, SearchLoop, Store};
use crate::{Point, Result};

/// Finds the jump points that lie ahead of a node, and offers them.
pub(super) trait JumpFinder {
    type Store: Store;

    /// As [`Graph::is_plain`].
    fn is_plain(&self) -> bool {
        true
    }

    fn node(&mut self, position: Point) -> u32;

    fn position(&self, node: u32) -> Point;

    /// The 3 x 3 cells around a node, row by row. Where they do not tell all about its steps, it takes
    /// single steps from the node instead, and returns `None`.
    fn window<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut SearchLoop<Self::Store, G>) -> Option<usize>;

    /// Carries on along the ray by which a node was reached.
    fn go_straight_on(&mut self, entry: Entry, at: Point, search: &mut SearchLoop<Self::Store, impl Guide>);

    /// Follows one of the rule's sweeps from a node, and tells whether that makes the others needless.
    fn sweep<G: Guide>(
        &mut self,
        number: usize,
        from: (Entry, Point),
        window: usize,
        search: &mut SearchLoop<Self::Store, G>,
    ) -> bool;

    /// The error that reading cells has met, if any.
    fn check(&mut self) -> Result<()> {
        Ok(())
    }
}

/// The jump points, each joined to those that the sweeps which turn there lead to.
pub(super) struct JumpGraph<F> {
    pub finder: F,
    turns: &'static TurnTable,
    every_sweep: u8,
}

impl<F> JumpGraph<F> {
    pub fn new(finder: F, rule: JumpRule) -> Self {
        Self { finder, turns: rule.turn_table(), every_sweep: (1 << rule.sweeps().len()) - 1 }
    }
}

impl<F: JumpFinder> Graph for JumpGraph<F> {
    type State = Point;
    type Store = F::Store;

    fn is_plain(&self) -> bool {
        self.finder.is_plain()
    }

    fn node(&mut self, position: Point) -> u32 {
        self.finder.node(position)
    }

    #[inline(always)]
    fn state(&self, node: u32) -> Point {
        self.finder.position(node)
    }

    #[inline(always)]
    fn expand<G: Guide>(&mut self, entry: Entry, at: Point, search: &mut SearchLoop<F::Store, G>) -> Result<()> {
        let Some(window) = self.finder.window(entry, at, search) else { return self.finder.check() };
        let mut sweeps = self.turns.get(usize::from(entry.arrival)).map_or(self.every_sweep, |turns| turns[window]);
        if sweeps == 0 {
            self.finder.go_straight_on(entry, at, search);
        }
        while sweeps != 0 && !self.finder.sweep(sweeps.trailing_zeros() as usize, (entry, at), window, search) {
            sweeps &= sweeps - 1;
        }
        self.finder.check()
    }
}
