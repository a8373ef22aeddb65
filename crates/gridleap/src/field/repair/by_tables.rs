//! Offering a cell's label where the walls around it tell all about its steps.

use crate::field::agenda::Agenda;
use crate::field::labels::{Label, Labels};
use crate::field::tabled::{Spot, Tabled};
use crate::grid::ones;

/// Offers a node's label, unless the tables do not hold there, and counts the cells that have offered theirs.
/// A cell with only one move worth trying does so without waiting in the queue, as far as the `horizon`.
#[inline(always)]
pub(super) fn offer_by_tables<const SIMPLE: bool>(
    tabled: &Tabled,
    labels: &mut Labels,
    agenda: &mut Agenda,
    (node, label): (u32, Label),
    [worst, horizon]: [Label; 2],
) -> Option<u64> {
    let (spot, mut cells) = (tabled.spot::<SIMPLE>(node, label)?, 1);
    let offer = |spot: Spot, (node, label): (u32, Label), terrain: f64, index: usize| {
        let step = &spot.moves[index % 32];
        (node.wrapping_add(step.offset), Label::new(label.cost() + tabled.cost(step, terrain), index as u8 + 1))
    };
    let terrain = tabled.terrain(spot.place);
    if !spot.is_pruned {
        // Among many moves few are an improvement, and those are found without branches.
        let improves = |index: usize| {
            let (other, offered) = offer(spot, (node, label), terrain, index);
            u64::from(offered > labels.get(other)) << index
        };
        for index in ones(ones(spot.wanted.into()).map(improves).sum()) {
            let (other, offered) = offer(spot, (node, label), terrain, index);
            if offered >= worst {
                labels.set(other, offered);
                agenda.enqueue(other, offered);
            }
        }
        return Some(cells);
    }
    for index in ones(spot.wanted.into()) {
        let (mut other, mut offered) = offer(spot, (node, label), terrain, index);
        while offered > labels.get(other) && offered >= worst {
            labels.set(other, offered);
            match tabled.spot::<SIMPLE>(other, offered) {
                Some(Spot { wanted: 0, .. }) => break,
                // The ground is even wherever moves are pruned.
                Some(next) if next.wanted == 1 << index && next.is_pruned && offered > horizon => {
                    ((other, offered), cells) = (offer(next, (other, offered), terrain, index), cells + 1);
                }
                _ => {
                    agenda.enqueue(other, offered);
                    break;
                }
            }
        }
    }
    Some(cells)
}
