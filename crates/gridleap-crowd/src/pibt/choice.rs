//! The order in which an agent tries its moves.

use super::{Agent, Ground, Pibt};
use crate::roads::{Moves, NOWHERE, Node, Roads, each};
use crate::routes::Slope;
use gridleap::Survey;

/// What tells apart moves that are equally good for the agent itself. Lanes add up to 120 either way, and
/// chance up to 15.
const STAYS_IN_THE_WAY: i32 = 300;
const PUSHES_ONE_AT_REST: i32 = 200;
const MEETS_ONE_HEAD_ON: i32 = 200;
const TURNS_BACK: i32 = 120;
const IS_DIAGONAL: i32 = 40;
const PUSHES_ONE_UNDER_WAY: i32 = 30;
const KEEPS_LEFT: i32 = 15;

/// The moves that an agent has yet to try.
pub(super) struct Choices {
    /// Sets of moves, the best first. Waiting comes before the third.
    ranks: [Moves; 4],
    rank: u8,
    has_waited: bool,
    /// The agent that it is making way for.
    other: Option<u32>,
}

impl Pibt {
    /// An agent with a `partner` to swap with backs away from its target.
    #[inline(always)]
    pub(super) fn choices(
        &self,
        ground: &mut Ground,
        number: u32,
        pusher: Option<u32>,
        partner: Option<u32>,
    ) -> Choices {
        let Agent { at, route, slope: Slope { best, down, level }, .. } = *self.agent(number);
        let (graph, other) = (ground.roads.graph(route.graph), partner.or(pusher));
        let (up, ahead) = (graph.moves(at) & !(down | level), down.trailing_zeros() as usize);
        let has_one_way = other.is_none() && ahead < 4 && down == 1 << ahead && graph.is_one_cell;
        let ranks = if partner.is_some() {
            [up, level, down & !best, best]
        } else if has_one_way && self.is_resting(ground.roads.board.beside(at, ahead)) {
            let round = self.ways_round(ground, number, ahead);
            [round, down, level & !round, up & !round]
        } else {
            [best, down & !best, level, up]
        };
        Choices { ranks, rank: 0, has_waited: false, other }
    }

    #[inline(always)]
    pub(super) fn is_resting(&self, node: Node) -> bool {
        self.occupant(node).is_some_and(|other| self.agent(other).is_at_target())
    }

    /// The steps aside from which an agent can go straight past one that rests ahead of it. That loses two ticks,
    /// where a push would put off the other's arrival until now.
    fn ways_round(&self, Ground { roads, routes }: &mut Ground, number: u32, ahead: usize) -> Moves {
        let Agent { at, mut route, .. } = *self.agent(number);
        let (board, graph) = (&roads.board, roads.graph(route.graph));
        let leads_past = |&aside: &usize| {
            let mut next = at;
            [aside, ahead, ahead].into_iter().all(|step| {
                let from = next;
                next = board.beside(from, step);
                graph.has_step(from, step)
                    && !self.is_resting(next)
                    && (step == aside || routes.descends(roads, &mut route, from, next))
            })
        };
        [ahead ^ 1, ahead ^ 3].into_iter().filter(leads_past).fold(0, |all, step| all | 1 << step)
    }

    /// The next move to try, or `Some(None)` for waiting.
    #[inline(always)]
    pub(super) fn next_choice(
        &mut self,
        ground: &mut Ground,
        number: u32,
        choices: &mut Choices,
    ) -> Option<Option<usize>> {
        loop {
            if choices.rank == 2 && !std::mem::replace(&mut choices.has_waited, true) {
                return Some(None);
            }
            let moves = choices.ranks.get_mut(usize::from(choices.rank))?;
            let step = match *moves {
                0 => {
                    choices.rank += 1;
                    continue;
                }
                one if one & (one - 1) == 0 => one.trailing_zeros() as usize,
                several => {
                    let hindering = choices.other.map_or(0, |other| self.way_of(ground, other, number));
                    self.least_troublesome(&ground.roads, number, several, hindering)
                }
            };
            *moves ^= 1 << step;
            return Some(Some(step));
        }
    }

    /// The moves that one agent will want to make when it has taken the place of another.
    #[inline(always)]
    fn way_of(&self, ground: &mut Ground, number: u32, other: u32) -> Moves {
        let Agent { to, mut route, .. } = *self.agent(number);
        let from = if to == NOWHERE { self.agent(other).at } else { to };
        ground.routes.slope(&ground.roads, &mut route, from).map_or(0, |slope| slope.best)
    }

    #[inline(always)]
    fn least_troublesome(&mut self, roads: &Roads, number: u32, moves: Moves, hindering: Moves) -> usize {
        let (chance, &Agent { at, route, came_from, .. }) = (self.random.next(), self.agent(number));
        let graph = roads.graph(route.graph);
        let trouble = |step: usize| {
            let to = graph.after(&roads.board, at, step);
            let (x, y) = Survey::DIRECTIONS.get(step).copied().unwrap_or_default();
            let [along, down] = self.traffic[to as usize].map(i32::from);
            let of_occupant = match self.occupant(to).filter(|&other| other != number).map(|other| self.agent(other)) {
                Some(other) if other.to != NOWHERE => 0,
                Some(other) if other.is_at_target() => PUSHES_ONE_AT_REST,
                Some(other) if other.slope.best == 1 << (step ^ 2) => MEETS_ONE_HEAD_ON,
                Some(_) => PUSHES_ONE_UNDER_WAY,
                None => 0,
            };
            of_occupant - along * x - down * y
                + (hindering >> step & 1) as i32 * STAYS_IN_THE_WAY
                + i32::from(to == came_from) * TURNS_BACK
                + i32::from(step >= 4) * IS_DIAGONAL
                + (i32::from(step < 4) & (moves >> ((step + 1) % 4)) as i32) * KEEPS_LEFT
                + (chance.rotate_right(4 * step as u32) & 15) as i32
        };
        // The move is kept in the low bits, which spares a branch.
        (each(moves).fold(i32::MAX, |least, step| least.min(trouble(step) << 5 | step as i32)) & 31) as usize
    }

    /// Notes a move, so that later agents fall into lanes.
    #[inline(always)]
    pub(super) fn record_traffic(&mut self, step: usize, to: Node) {
        let (x, y) = Survey::DIRECTIONS.get(step).copied().unwrap_or_default();
        let blend = |old: i8, new: i32| old + ((new * 120 - i32::from(old)) >> 3) as i8;
        let own = &mut self.traffic[to as usize];
        *own = [blend(own[0], x), blend(own[1], y)];
    }
}
