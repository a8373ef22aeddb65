//! Blocks as the nodes of the search loop. A block's cost there is its key: the least cost plus estimate
//! among the cells that have improved since it was last settled.

use super::kernel::BlockKernel;
use super::lane::Lane;
use super::read::BlockReader;
use super::row::{Row, WIDTH, column_of, lane_of};
use super::store::{Blocks, Contents, PITCH};
use crate::engines::Task;
use crate::grid::{PaddedIndex, ones};
use crate::memory::TryGrow;
use crate::movement::Cost;
use crate::search::{
    DynamicGuide, Entry, Goals, Graph, Guide, HashedStore, Listing, Located, NO_ARRIVAL, OctileGuide, SearchLoop,
    SideEstimate, Store, UNSEEN,
};
use crate::step::StepRules;
use crate::{EventKind, Point, Result};
use fearless_simd::{Level, dispatch};

#[derive(Clone, Copy)]
pub(super) enum Item {
    /// A source or a goal.
    Cell(Point),
    /// A block, with the cell that stands for it and the cost there.
    Block(Point, Cost),
}

impl Located for Item {
    fn source(position: Point) -> Self {
        Self::Cell(position)
    }

    fn position(self) -> Point {
        let (Self::Cell(cell) | Self::Block(cell, _)) = self;
        cell
    }
}

/// Blocks ask for many estimates, so those come from the plain guide if there is one.
pub(super) struct BlockGuide<'a>(pub DynamicGuide<'a>, pub Option<OctileGuide<2>>);

impl Guide<Item> for BlockGuide<'_> {
    const PLAIN: bool = false;

    #[inline(always)]
    fn estimate(&mut self, at: Item) -> Cost {
        match (at, &mut self.1) {
            (Item::Cell(cell), Some(plain)) => plain.estimate(cell),
            (Item::Cell(cell), None) => self.0.estimate(cell),
            (Item::Block(..), _) => 0,
        }
    }

    #[inline]
    fn is_goal(&mut self, at: Item) -> bool {
        matches!(at, Item::Cell(cell) if self.0.is_goal(cell))
    }

    fn is_observed(&self) -> bool {
        Guide::<Point>::is_observed(&self.0)
    }

    #[inline]
    fn report(&mut self, kind: EventKind, items: [Item; 2], cost: Cost) {
        self.0.report(kind, items, if let Item::Block(_, own) = items[0] { own } else { cost });
    }
}

pub(super) struct BlockGraph<'a, 'r, L: Lane> {
    reader: BlockReader<'r>,
    padded: &'r PaddedIndex,
    blocks: &'a mut Blocks<L>,
    goals: &'a Goals,
    /// The cells that end the search, unless they are only in a set.
    ends: &'a [Point],
    task: &'a Task,
    level: Level,
    /// An estimate that comes from landmarks has none.
    slope: Option<Slope<L>>,
    /// Landmarks that are asked about a side at a time, and are then no part of the guide's estimate.
    sides: Option<SideEstimate<'a>>,
}

/// The most that the estimate changes along a side: in one step, and from either end to each lane.
#[derive(Clone, Copy)]
struct Slope<L> {
    step: Cost,
    from_first: [L; WIDTH],
    from_last: [L; WIDTH],
}

const _: () = assert!(PITCH == SideEstimate::PITCH);

/// The node that is being expanded.
type Parent = (u32, Item);

impl<'a, 'r, L: Lane> BlockGraph<'a, 'r, L> {
    pub fn new(
        rules: StepRules<'r>,
        task: &'a Task,
        blocks: &'a mut Blocks<L>,
        (goals, ends): (&'a Goals, &'a [Point]),
        sides: Option<SideEstimate<'a>>,
    ) -> Self {
        let (unit, level) = (rules.unit, task.vectors.get());
        let straight = unit.move_set.moves().filter(|step| step.delta.axes() == 1);
        let ground = unit.expect_map().terrain.ground;
        let slope = straight.map(|step| step.fixed_cost_on(ground) + 1).max();
        let slope = slope.filter(|&slope| {
            (!task.uses_landmarks || sides.is_some()) && blocks.scale.rounded_down(48 * slope) < L::NEVER
        });
        let slope = slope.map(|step| {
            let over = |steps: usize| blocks.scale.rounded_down(step * steps as Cost);
            let from_last = std::array::from_fn(|lane| over(WIDTH - 1 - column_of(lane)));
            Slope { step, from_first: std::array::from_fn(|lane| over(column_of(lane))), from_last }
        });
        Self {
            reader: BlockReader::new(rules, task),
            padded: unit.expect_map().padded,
            blocks,
            goals,
            ends,
            task,
            level,
            slope,
            sides,
        }
    }

    /// Blocks are numbered after the cells.
    #[inline]
    fn queue(&self, number: usize, key: Cost, parent: Parent, search: &mut SearchLoop<HashedStore, impl Guide<Item>>) {
        let node = (self.padded.len + number) as u32;
        search.offer_rarely(node, self.state(node), key, parent, NO_ARRIVAL);
    }

    /// Gives a cell a cost, and tells whether that improves it.
    fn improve(
        &mut self,
        (cell, cost): (Point, L),
        parent: Parent,
        search: &mut SearchLoop<HashedStore, impl Guide<Item>>,
    ) -> Result<bool> {
        let number = self.blocks.number(cell)?;
        let block = &mut self.blocks.blocks[number];
        let Some((x, y)) = block.locate(cell).filter(|_| cost < block.cost(cell)) else { return Ok(false) };
        (block.cells_mut().costs[y][lane_of(x)], block.entry) = (cost, cell);
        block.unsettled |= 1 << y;
        self.queue(number, self.blocks.scale.cost(cost) + search.guide.estimate(Item::Cell(cell)), parent, search);
        Ok(true)
    }

    /// Reads a block's terrain, ways, links and goals, unless that is done.
    #[inline]
    fn read(&mut self, number: usize) -> Result<()> {
        let Blocks { blocks, scale, links, ends, .. } = &mut *self.blocks;
        let (block, first_link, first_end) = (&mut blocks[number], links.len(), ends.len());
        if block.contents.is_none() {
            self.reader.read(block, scale, links)?;
            match self.goals.listing {
                Listing::InSet => self.goals.list_ends_in(block.area(), ends)?,
                _ => ends.try_extend(self.ends.iter().copied().filter(|&end| block.locate(end).is_some()))?,
            }
            block.contents = Some(Contents { links: first_link..links.len(), ends: first_end..ends.len() });
        }
        Ok(())
    }

    /// Settles a block, and hands on what improves its neighbours.
    #[inline(always)]
    fn settle<S: fearless_simd::Simd>(
        &mut self,
        simd: S,
        number: usize,
        parent: Parent,
        search: &mut SearchLoop<HashedStore, impl Guide<Item>>,
    ) -> Result<()> {
        let block = &mut self.blocks.blocks[number];
        let (unsettled, rates) = (std::mem::take(&mut block.unsettled), self.blocks.scale.rates);
        let changed = BlockKernel { simd, rates, backward: self.task.backward }.settle(block.cells_mut(), unsettled);
        for end in [0, PITCH as usize] {
            if changed >> end & 1 == 1 {
                self.share::<S, true>(simd, (number, end), parent, search)?;
            }
            self.share::<S, false>(simd, (number, end), parent, search)?;
        }
        Ok(())
    }

    /// Copies the cheaper costs on one side of a block, which is a row or else a column, to the block beyond.
    #[inline(always)]
    fn share<S: fearless_simd::Simd, const IS_ROW: bool>(
        &mut self,
        simd: S,
        (number, end): (usize, usize),
        parent: Parent,
        search: &mut SearchLoop<HashedStore, impl Guide<Item>>,
    ) -> Result<()> {
        let (along, across) = if IS_ROW {
            (Point::new(1, 0, 0), Point::new(0, 1, 0))
        } else {
            (Point::new(0, 1, 0), Point::new(1, 0, 0))
        };
        let (block, cells) = (&self.blocks.blocks[number], self.padded.cells());
        let (costs, corner) = (Row::load(simd, &block.cells().side::<IS_ROW>(end)), block.first + across * end as i32);
        let beyond = block.first + across * if end == 0 { -PITCH } else { PITCH };
        if costs.equals(Row::splat(simd, L::NEVER)) || !cells.contains(beyond) {
            return Ok(());
        }
        let (next, other_end) = (self.blocks.number(beyond)?, PITCH as usize - end);
        let block = &mut self.blocks.blocks[next];
        let known = Row::load(simd, &block.cells().side::<IS_ROW>(other_end));
        let (improved, mut least) = (costs.below(known), [L::NEVER; WIDTH]);
        if improved == 0 {
            return Ok(());
        }
        costs.min(known).store(&mut least);
        block.cells_mut().set_side::<IS_ROW>(other_end, &least);
        block.unsettled |= if IS_ROW { 1 << other_end } else { improved };
        block.entry = corner + along * improved.trailing_zeros() as i32;

        let scale = &self.blocks.scale;
        let mut estimate = |steps: usize| search.guide.estimate(Item::Cell(corner + along * steps as i32));
        let key = match self.slope {
            None => ones(improved.into())
                .map(|steps| scale.cost(least[lane_of(steps)]) + estimate(steps))
                .min()
                .unwrap_or(0),
            // The estimates at both ends bound those between, which is much quicker than working them out.
            Some(Slope { step, from_first, from_last }) => {
                let last = (cells.max - corner)[usize::from(!IS_ROW)].min(PITCH) as usize;
                let (falling, rising) = (estimate(0) - Cost::from(PITCH) * step, estimate(last) - last as Cost * step);
                let base = falling.min(rising);
                let above_base = |cost: Cost| scale.rounded_down((cost - base).max(0));
                let estimates = (Row::splat(simd, above_base(falling)) + Row::load(simd, &from_last))
                    .max(Row::splat(simd, above_base(rising)) + Row::load(simd, &from_first))
                    .max(Row::splat(simd, above_base(0)));
                (scale.cost((costs.only(improved) + estimates).least()) + base).max(0)
            }
        };
        let by_landmarks = self.sides.as_ref().map(|sides| sides.along(corner, IS_ROW)).and_then(|estimate| {
            ones(improved.into()).map(|steps| scale.cost(least[lane_of(steps)]) + estimate(steps)).min()
        });
        self.queue(next, key.max(by_landmarks.unwrap_or(0)), parent, search);
        Ok(())
    }

    /// Offers a settled block's goals, and follows its links.
    fn leave(
        &mut self,
        number: usize,
        parent: Parent,
        search: &mut SearchLoop<HashedStore, impl Guide<Item>>,
    ) -> Result<()> {
        let block = &self.blocks.blocks[number];
        let Some(Contents { links, ends }) = block.contents.clone() else { return Ok(()) };
        for &goal in self.blocks.ends[ends].iter().filter(|&&goal| block.cost(goal) != L::NEVER) {
            let cost = self.blocks.scale.cost(block.cost(goal));
            search.offer_rarely(self.padded.index(goal) as u32, Item::Cell(goal), cost, parent, NO_ARRIVAL);
        }
        for link in links {
            let link = self.blocks.links[link];
            let cost = self.blocks.blocks[number].cost(link.from) + link.cost;
            if cost < L::NEVER && self.improve((link.to, cost), parent, search)? {
                self.blocks.arrivals.try_reserve(1)?;
                self.blocks.arrivals.insert(link.to, link.from);
                // It may lead past the rim of the cells that are near enough to a goal.
                if search.guide.is_goal(Item::Cell(link.to)) {
                    let (node, cost) = (self.padded.index(link.to) as u32, self.blocks.scale.cost(cost));
                    search.offer_rarely(node, Item::Cell(link.to), cost, parent, NO_ARRIVAL);
                }
            }
        }
        Ok(())
    }
}

impl<L: Lane> Graph for BlockGraph<'_, '_, L> {
    type State = Item;
    type Store = HashedStore;

    fn node(&mut self, source: Item) -> u32 {
        self.padded.index(source.position()) as u32
    }

    #[inline]
    fn state(&self, node: u32) -> Item {
        let Some(number) = (node as usize).checked_sub(self.padded.len) else {
            return Item::Cell(self.padded.cell(node));
        };
        let block = &self.blocks.blocks[number];
        Item::Block(block.entry, self.blocks.scale.cost(block.cost(block.entry)))
    }

    fn expand<G: Guide<Item>>(
        &mut self,
        entry: Entry,
        at: Item,
        search: &mut SearchLoop<HashedStore, G>,
    ) -> Result<()> {
        let parent = (entry.node, at);
        let Some(number) = (entry.node as usize).checked_sub(self.padded.len) else {
            return self.improve((at.position(), self.blocks.scale.rounded_down(entry.cost)), parent, search).map(drop);
        };
        // Whatever improves the block from now on must queue it again.
        if let Some((key, _)) = search.store.slot(entry.node) {
            *key = UNSEEN;
        }
        self.read(number)?;
        dispatch!(self.level, simd => self.settle(simd, number, parent, search))?;
        self.leave(number, parent, search)
    }
}
