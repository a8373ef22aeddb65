//! Which way each target lies. Units of one profile with one target share a table of distances.
//!
//! A table outlives edits: it only ranks moves, and the graph says which are legal. An outdated one is replaced at
//! once where it leads nowhere, and otherwise by one that is made a slice at a time when its turn comes.

mod band;
mod dijkstra;
mod queue;
mod table;
mod waves;

use crate::roads::{Moves, Node, Roads, each};
use gridleap::memory::{TryGrow, bytes_of};
use gridleap::{Error, Result};
use rustc_hash::FxHashMap;
use table::Table;
use waves::Offers;

/// A node's moves, by what they do to the distance. The others lead away.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slope {
    /// Those that begin a cheapest way.
    pub best: Moves,
    /// Those and any others that beat waiting.
    pub down: Moves,
    /// Those that are no worse than waiting.
    pub level: Moves,
}

/// A target for units of one graph.
#[derive(Clone, Copy, Debug, Default)]
pub struct Route {
    pub target: Node,
    pub graph: u8,
    /// Where its table last was.
    hint: u32,
}

impl Route {
    pub fn new(graph: u8, target: Node) -> Self {
        Self { target, graph, hint: 0 }
    }

    #[inline(always)]
    pub fn key(&self) -> (Node, u8) {
        (self.target, self.graph)
    }
}

#[derive(Debug)]
struct Entry {
    key: (Node, u8),
    table: Table,
    /// That of the roads when the table was begun.
    revision: u64,
    last_used: u64,
}

impl Entry {
    fn new(roads: &Roads, key @ (target, graph): (Node, u8)) -> Result<Self> {
        let table = Table::new(&roads.board, roads.graph(graph), target, false)?;
        Ok(Self { key, table, revision: roads.revision, last_used: 0 })
    }
}

#[derive(Debug, Default)]
pub struct Routes {
    entries: Vec<Entry>,
    numbers: FxHashMap<(Node, u8), u32>,
    offers: Offers,
    tick: u64,
    /// The entry whose turn it is to be replaced, and the replacement so far.
    turn: usize,
    successor: Option<Entry>,
    /// A lack of memory makes a target look cut off until [`Self::check`] reports it.
    failure: Option<Error>,
}

impl Routes {
    /// The ticks for which a table is kept unused.
    const PATIENCE: u64 = 8;
    /// Roughly the nanoseconds that it takes to begin a table.
    const WORK_PER_TABLE: i64 = 200;

    pub fn check(&mut self) -> Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// The slope at a node where the unit fits, unless the target is cut off from there.
    #[inline]
    pub fn slope(&mut self, roads: &Roads, route: &mut Route, node: Node) -> Option<Slope> {
        let graph = roads.graph(route.graph);
        if node == route.target {
            return Some(Slope::default());
        }
        if let Some(table) = self.at_hand(roads, route, node) {
            let slope = table.slope(&roads.board, graph, node);
            if slope.best != 0 {
                return Some(slope);
            }
        }
        // A unit that has stepped aside needs no table to step back.
        if let Some(step) = graph.move_between(&roads.board, node, route.target).filter(|&step| step < 8) {
            return Some(Slope { best: 1 << step, down: 1 << step, level: 0 });
        }
        Some(self.current(roads, route, node)?.slope(&roads.board, graph, node))
    }

    /// Whether a move between neighbours leads nearer to the target.
    pub fn descends(&mut self, roads: &Roads, route: &mut Route, from: Node, to: Node) -> bool {
        if from == route.target || to == route.target {
            return to == route.target;
        }
        let descends = |table: &Table| table.rise(&roads.board, from, to) < 0.0;
        self.at_hand(roads, route, from).map(descends).or_else(|| self.current(roads, route, from).map(descends))
            == Some(true)
    }

    /// Exactly how much further from the target than a node is a neighbour; infinity if it is cut off.
    #[inline]
    pub fn rise(&mut self, roads: &Roads, route: &mut Route, from: Node, to: Node) -> f32 {
        let rise = |table: &Table| table.rise(&roads.board, from, to);
        self.at_hand(roads, route, to)
            .map(rise)
            .or_else(|| self.current(roads, route, to).map(rise))
            .unwrap_or(f32::INFINITY)
    }

    pub fn can_reach(&mut self, roads: &Roads, route: &mut Route, node: Node) -> bool {
        self.current(roads, route, node).is_some()
    }

    /// The ticks that a lone unit takes from a node to the target, unless that is cut off.
    pub fn ticks(&mut self, roads: &Roads, route: &mut Route, node: Node) -> Option<u32> {
        let graph = roads.graph(route.graph);
        Some(self.current(roads, route, node)?.ticks(&roads.board, graph, node))
    }

    /// The nodes after one from which the target can be reached, on a lone unit's way there.
    pub fn descent(&mut self, roads: &Roads, route: &mut Route, node: Node) -> impl Iterator<Item = Node> {
        let graph = roads.graph(route.graph);
        self.current(roads, route, node).into_iter().flat_map(move |table| table.descent(&roads.board, graph, node))
    }

    /// Where a lone unit would be after some steps, unless it arrives by then. An outdated table will do for this.
    pub fn ahead(&mut self, roads: &Roads, route: &mut Route, node: Node, steps: usize) -> Option<Node> {
        let end = (0..steps).try_fold(node, |node, _| {
            let step = each(self.slope(roads, route, node)?.best).next()?;
            Some(roads.graph(route.graph).after(&roads.board, node, step))
        });
        end.filter(|&end| end != route.target)
    }

    /// The fewest ticks in which a unit that ignored the terrain could get there.
    pub fn fewest_ticks(&mut self, roads: &Roads, route: Route, node: Node) -> Result<u32> {
        let (board, graph) = (&roads.board, roads.graph(route.graph));
        let mut table = Table::new(board, graph, route.target, true)?;
        table.extend(board, graph, &mut self.offers, node)?;
        Ok(table.ticks(board, graph, node))
    }

    /// The route's table, current or not, if it is where it last was and has a node.
    #[inline(always)]
    fn at_hand(&mut self, roads: &Roads, route: &Route, node: Node) -> Option<&Table> {
        let entry = self.entries.get_mut(route.hint as usize).filter(|entry| entry.key == route.key())?;
        entry.last_used = self.tick;
        entry.table.has(&roads.board, node).then_some(&entry.table)
    }

    /// The route's table for the map as it is, if the target can be reached from a node.
    #[inline(never)]
    fn current(&mut self, roads: &Roads, route: &mut Route, node: Node) -> Option<&Table> {
        let graph = roads.graph(route.graph);
        (graph.fits(route.target) && graph.fits(node)).then_some(())?;
        match self.extend(roads, route, node) {
            Ok(has_node) => has_node.then(|| &self.entries[route.hint as usize].table),
            Err(error) => {
                self.fail(error);
                None
            }
        }
    }

    /// Drops every table, since one may have been left half way through a wave.
    fn fail(&mut self, error: Error) {
        *self = Self { failure: Some(error), tick: self.tick, ..Self::default() };
    }

    fn extend(&mut self, roads: &Roads, route: &mut Route, node: Node) -> Result<bool> {
        let (board, graph, key, revision) = (&roads.board, roads.graph(route.graph), route.key(), roads.revision);
        route.hint = match self.numbers.get(&key) {
            Some(&number) => number,
            None => {
                self.numbers.try_reserve(1)?;
                self.entries.try_push(Entry::new(roads, key)?)?;
                *self.numbers.entry(key).or_insert(self.entries.len() as u32 - 1)
            }
        };
        let entry = &mut self.entries[route.hint as usize];
        if entry.revision != revision {
            *entry = Entry::new(roads, key)?;
        }
        entry.last_used = self.tick;
        entry.table.extend(board, graph, &mut self.offers, node)
    }

    /// Begins a tick. Drops the tables that are no longer of use, and spends `credit` on replacing outdated ones.
    pub fn sweep(&mut self, roads: &Roads, credit: &mut i64) {
        self.tick += 1;
        for number in (0..self.entries.len()).rev() {
            let Entry { last_used, revision, key: key @ (target, graph), .. } = self.entries[number];
            if last_used + Self::PATIENCE < self.tick || revision != roads.revision && !roads.graph(graph).fits(target)
            {
                self.numbers.remove(&key);
                self.entries.swap_remove(number);
                if let Some(moved) = self.entries.get(number) {
                    self.numbers.insert(moved.key, number as u32);
                }
            }
        }
        if let Err(error) = self.renew(roads, credit) {
            self.fail(error);
        }
    }

    fn renew(&mut self, roads: &Roads, credit: &mut i64) -> Result<()> {
        for _ in 0..self.entries.len() {
            self.turn %= self.entries.len();
            let (old, begun) = (&mut self.entries[self.turn], self.successor.take());
            if old.revision != roads.revision {
                let begun = begun.filter(|new| new.key == old.key && new.revision > old.revision);
                let mut new = begun.map_or_else(|| Entry::new(roads, old.key), Ok)?;
                let (done, needed) = (new.table.work(), old.table.work());
                let work = needed.min(done + (*credit).max(0) as u64);
                let is_whole = new.table.work_until(&roads.board, roads.graph(old.key.1), &mut self.offers, work)?;
                *credit -= Self::WORK_PER_TABLE + (new.table.work() - done) as i64;
                if !is_whole && new.table.work() < needed {
                    self.successor = Some(new);
                    break;
                }
                *old = Entry { last_used: old.last_used, ..new };
            }
            self.turn += 1;
        }
        Ok(())
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.entries)
            + self.entries.iter().chain(&self.successor).map(|entry| entry.table.memory()).sum::<usize>()
    }
}
