//! Dijkstra's queue. Sums that were made with one cost arrive in order, so each of a map's few usual costs gets a
//! plain line, and only the rest need a heap.

use gridleap::Result;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

const LINES: usize = 4;

#[derive(Debug, Default)]
pub struct Queue {
    /// The cost that each line serves, or 0 until it has one.
    costs: [f32; LINES],
    lines: [VecDeque<u64>; LINES],
    heap: BinaryHeap<Reverse<u64>>,
    /// The line that was last found to be the least, and the least sum anywhere else.
    leader: usize,
    rival: u32,
}

fn sum_of(entry: u64) -> u32 {
    (entry >> 32) as u32
}

impl Queue {
    /// Adds an item whose sum is `cost` more than the last that was taken out.
    #[inline(always)]
    pub fn push(&mut self, cost: f32, sum: f32, item: u32) -> Result<()> {
        let entry = u64::from(sum.to_bits()) << 32 | u64::from(item);
        let line = self.costs.iter().position(|&own| own == cost || own == 0.0);
        if line != Some(self.leader) {
            self.rival = self.rival.min(sum.to_bits());
        }
        match line {
            Some(line) => {
                self.costs[line] = cost;
                self.lines[line].try_reserve(1).map(|()| self.lines[line].push_back(entry))?
            }
            None => self.heap.try_reserve(1).map(|()| self.heap.push(Reverse(entry)))?,
        }
        Ok(())
    }

    /// Takes out an item with the least sum.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(f32, u32)> {
        let next = self.lines[self.leader].pop_front_if(|&mut entry| sum_of(entry) <= self.rival);
        next.or_else(|| self.pop_elsewhere()).map(|entry| (f32::from_bits(sum_of(entry)), entry as u32))
    }

    fn pop_elsewhere(&mut self) -> Option<u64> {
        let head = |entry: Option<&u64>| entry.map_or(u32::MAX, |&entry| sum_of(entry));
        let mut heads = self.lines.each_ref().map(|line| head(line.front()));
        self.leader = (0..LINES).min_by_key(|&line| heads[line])?;
        let least = std::mem::replace(&mut heads[self.leader], head(self.heap.peek().map(|top| &top.0)));
        self.rival = heads.into_iter().min()?;
        if least <= self.rival && least != u32::MAX {
            self.lines[self.leader].pop_front()
        } else {
            self.heap.pop().map(|top| top.0)
        }
    }

    pub fn memory(&self) -> usize {
        (self.lines.iter().map(VecDeque::capacity).sum::<usize>() + self.heap.capacity()) * size_of::<u64>()
    }
}
