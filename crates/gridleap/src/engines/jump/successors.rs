//! The jump points ahead of a node as a list, for searches that do more with them than add up their costs.

use super::graph::{JumpFinder, JumpGraph};
use super::on_map::TableJumps;
use super::{JumpRule, Stops, rule_of};
use crate::engines::Task;
use crate::movement::Cost;
use crate::search::{Entry, Graph, Guide, HashedStore, Nodes, Order, Policy, Progress, Queue, SearchLoop};
use crate::step::StepRules;
use crate::{Point, Result};

/// The list is what one expansion leaves in a search of its own.
#[derive(Debug, Default)]
pub(crate) struct ListMemory {
    queue: Option<Box<Queue>>,
    store: HashedStore,
}

/// One bucket holds all entries.
const UNSORTED: Order = Order::Buckets { shift: 61 };

/// No estimate and no goal, with all of the graph's rare cases.
struct Unguided;

impl Guide for Unguided {
    const PLAIN: bool = false;

    fn estimate(&mut self, _: Point) -> Cost {
        0
    }

    fn is_goal(&mut self, _: Point) -> bool {
        false
    }
}

pub(super) struct Successors<'a, 'r> {
    pub rule: JumpRule,
    graph: JumpGraph<TableJumps<'a, 'r>>,
    queue: &'a mut Queue,
    store: &'a mut HashedStore,
}

impl<'a, 'r> Successors<'a, 'r> {
    pub fn new(
        rules: StepRules<'r>,
        task: &Task,
        (goals, stops): (&'a [Point], &'a Stops),
        ListMemory { queue, store }: &'a mut ListMemory,
    ) -> Result<Self> {
        let rule = rule_of(rules.unit);
        let graph = JumpGraph::new(TableJumps::new(rules, task, goals, stops)?, rule);
        Ok(Self { rule, graph, queue: queue.get_or_insert_default(), store })
    }

    pub fn rules(&mut self) -> &mut StepRules<'r> {
        &mut self.graph.finder.rules
    }

    /// Lists those of a cell that was reached in some direction, or of [`NO_ARRIVAL`](crate::search::NO_ARRIVAL).
    pub fn list(&mut self, at: Point, arrival: u8) -> Result<()> {
        self.queue.clear(UNSORTED);
        self.store.clear()?;
        let entry = Entry { cost: 0, node: self.graph.node(at), arrival };
        self.expand(at, entry)
    }

    /// Whether the list of a position is of sweeps, rather than single steps.
    pub fn sweeps_from(&self, at: Point) -> bool {
        self.graph.finder.regular_window(at).is_some()
    }

    /// Whether a cell on the list is only a pause along a sweep's spine.
    #[inline]
    pub fn is_pause(&self, at: Point, entry: Entry) -> bool {
        let sweep = self.rule.sweeps().iter().position(|sweep| sweep.spine == usize::from(entry.arrival));
        sweep.is_some_and(|sweep| {
            let turns = &self.rule.turn_table()[usize::from(entry.arrival)];
            self.graph.finder.regular_window(at).is_some_and(|window| turns[window] == 1 << sweep)
        })
    }

    /// Adds what lies beyond a cell of the list.
    #[inline(never)]
    pub fn expand(&mut self, at: Point, entry: Entry) -> Result<()> {
        let Self { graph, queue, store, .. } = self;
        let mut search = SearchLoop {
            queue,
            store: *store,
            guide: Unguided,
            policy: Policy::exact(UNSORTED),
            progress: Progress::NEW,
        };
        graph.expand(entry, at, &mut search).and(search.check_memory())
    }

    /// The next of them, with the cost of the steps to it.
    #[inline]
    pub fn next(&mut self) -> Option<(Point, Entry)> {
        let entry =
            std::iter::from_fn(|| self.queue.pop(true)).find(|entry| self.store.cost(entry.node) == entry.cost)?;
        Some((self.graph.finder.position(entry.node), entry))
    }
}
