//! The way from each corner to each of its hubs, as the cells at which it turns.
//!
//! The ways to one hub form a tree. Its largest branches are stored in one piece (a heavy path decomposition), so a way
//! is read in a few runs of memory, and not by following a pointer at each corner.

use super::pruned::Visit;
use super::scanner::CornerScanner;
use crate::memory::{TryGrow, bytes_of, copied, filled};
use crate::{Point, Result};

/// A word with this bit is not a packed cell but the place at which to read on. Place 0 is the end.
const LINK: u32 = 1 << 31;

/// They are read towards lower places.
pub(super) struct Routes(Vec<u32>);

impl Routes {
    /// Adds the packed cells of the way that begins at a place, ending with the hub.
    #[inline(always)]
    pub fn read(&self, mut place: u32, nodes: &mut Vec<u32>) -> Result<()> {
        while place != 0 {
            let word = self.0[place as usize];
            if word < LINK {
                nodes.try_push(word)?;
                place -= 1;
            } else {
                place = word - LINK;
            }
        }
        Ok(())
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.0)
    }
}

/// A corner in the latest tree.
#[derive(Clone, Copy, Default)]
struct Branch {
    size: u32,
    /// The size of its largest child, and that child.
    heaviest: (u32, u32),
    route: u32,
    heading: u8,
}

pub(super) struct RouteWriter {
    words: Vec<u32>,
    branches: Vec<Branch>,
}

impl RouteWriter {
    pub fn new(corners: usize) -> Result<Self> {
        Ok(Self { words: vec![LINK], branches: filled(Branch::default(), corners)? })
    }

    /// Adds the ways of a tree that is given parents first, and tells how many bytes they take.
    pub fn add_tree(&mut self, visits: &[Visit], cells: &[Point], scanner: &CornerScanner) -> Result<usize> {
        let Self { words, branches } = self;
        let (hub, before) = (visits[0].corner, words.len());
        for visit in visits {
            branches[visit.corner as usize] = Branch { size: 1, ..Branch::default() };
        }
        for &Visit { corner, parent, .. } in visits[1..].iter().rev() {
            let (size, parent) = (branches[corner as usize].size, &mut branches[parent as usize]);
            (parent.size, parent.heaviest) = (parent.size + size, parent.heaviest.max((size, corner)));
        }
        for &Visit { mut corner, mut parent, .. } in &visits[1..] {
            if parent != hub && branches[parent as usize].heaviest.1 == corner {
                continue;
            }
            words.try_push(LINK | branches[parent as usize].route)?;
            loop {
                let (from, to) = (cells[corner as usize], cells[parent as usize]);
                // The sweep from either end is clear. Take the one that goes straight on at the parent, if any.
                let turns = [scanner.turn(from, to), scanner.turn(to, from)]
                    .map(|turn| Some(turn).filter(|&turn| turn != from && turn != to));
                let goes_on = |turn: &Option<Point>| {
                    parent != hub && scanner.heading(turn.unwrap_or(from), to) == branches[parent as usize].heading
                };
                let (turn, turns_there) =
                    turns.into_iter().find(goes_on).map_or((turns[0], true), |turn| (turn, false));
                words.try_extend(
                    turns_there.then_some(to).into_iter().chain(turn).map(|cell| scanner.packed.node(cell)),
                )?;
                let branch = &mut branches[corner as usize];
                (branch.route, branch.heading) = (words.len() as u32 - 1, scanner.heading(from, turn.unwrap_or(to)));
                let (1.., child) = branch.heaviest else { break };
                (corner, parent) = (child, corner);
            }
        }
        Ok(size_of_val(&words[before..]))
    }

    /// The place of a corner's way in the latest tree, and the heading that begins it.
    pub fn way_from(&self, corner: usize) -> (u32, u8) {
        (self.branches[corner].route, self.branches[corner].heading)
    }

    /// The copy has no spare room.
    pub fn finish(self) -> Result<Routes> {
        copied(&self.words).map(Routes)
    }
}
