//! With 4-way moves a great many paths are equal, and swapping legs leaves half as many turns again as
//! are needed. So on even ground each staircase is replaced by the one with the fewest legs, which is
//! found a whole row at a time.

use crate::grid::{flood_up, low_bits};
use crate::path::Leg;
use crate::profile::UnitMap;
use crate::{Bounds, Point};

/// A staircase is taken in pieces that fit a square of this side.
const SIDE: usize = 32;
/// One that needs more legs than this is left as it is.
const MOST_LEGS: usize = 7;
/// About the nanoseconds that a leg and a staircase take, besides one for each row in each round.
const WORK_PER_LEG: i64 = 4;
const WORK_PER_STAIRCASE: i64 = 30;

/// Flattens staircases from the start on, until the budget runs out, and returns what is left of it.
#[inline(never)]
pub(super) fn flatten(map: &UnitMap, legs: &mut Vec<Leg>, mut budget: i64) -> i64 {
    // The legs up to `last` are done, and those from `next` on are still to come.
    let (mut last, mut next) = (0, 1);
    let mut corners = [Point::ZERO; MOST_LEGS];
    while budget > 0 && next + 2 < legs.len() {
        let from = legs[last].to;
        let (mut steps, mut count) = (0, 0);
        // A staircase takes no step back, so its steps add up to the distance that it covers.
        for leg in &legs[next..] {
            let span = (leg.to - from).map(i32::abs);
            steps += leg.steps;
            if steps != (span.x + span.y) as u32 || span.x.max(span.y) >= SIDE as i32 {
                break;
            }
            count += 1;
        }
        budget -= WORK_PER_LEG * (count as i64 + 1);
        let fewer = (count >= 3).then(|| fewest_legs(map, from, &legs[next..next + count], &mut corners, &mut budget));
        // Its last leg stays among those to come, as the start of the next staircase.
        let taken = match fewer.flatten() {
            Some(corners) => {
                next += count - corners.len();
                for (leg, (&to, from)) in
                    legs[next..].iter_mut().zip(corners.iter().zip([&from].into_iter().chain(corners)))
                {
                    *leg = Leg { to, steps: (to - *from).reach() as u32 };
                }
                corners.len() - 1
            }
            None => count.max(2) - 1,
        };
        for _ in 0..taken {
            last = append(legs, last, next);
            next += 1;
        }
    }
    // New legs may continue their neighbours on either side.
    for _ in 0..(legs.len() - next).min(2) {
        (last, next) = (append(legs, last, next), next + 1);
    }
    legs.drain(last + 1..next);
    budget
}

/// Moves a leg to after the last that is done, or joins the two. Returns the new last.
#[inline(always)]
fn append(legs: &mut [Leg], last: usize, leg: usize) -> usize {
    let is_in_line = last > 0 && (legs[leg].to - legs[last - 1].to).axes() == 1;
    let steps = legs[leg].steps + if is_in_line { legs[last].steps } else { 0 };
    let last = last + usize::from(!is_in_line);
    legs[last] = Leg { to: legs[leg].to, steps };
    last
}

/// Where each leg ends on the best staircase between the ends of another, if it has fewer legs at the same cost.
fn fewest_legs<'c>(
    map: &UnitMap,
    from: Point,
    legs: &[Leg],
    corners: &'c mut [Point; MOST_LEGS],
    budget: &mut i64,
) -> Option<&'c [Point]> {
    let (to, most) = (legs[legs.len() - 1].to, legs.len() - 1);
    // Bits spread most easily upwards, so this works from whichever end is further left.
    let (left, right) = if from.x < to.x { (from, to) } else { (to, from) };
    let (width, height, down) =
        ((right.x - left.x) as u32, right.y.abs_diff(left.y) as usize % SIDE, (right.y - left.y).signum());
    let (first, mut open) = (map.padded.index(left), [0; SIDE]);
    for (y, row) in open[..=height].iter_mut().enumerate() {
        let index = first.wrapping_add_signed(y as isize * down as isize * map.padded.row as isize);
        *row = (map.fits.peek(index) & low_bits(width + 1)) as u32;
        if !map.terrain.is_plain() {
            let is_other = |x: u32| u32::from(map.terrain.cost(index + x as usize) != map.terrain.cost(first)) << x;
            *row &= !(0..=width).map(is_other).sum::<u32>();
            *budget -= i64::from(width);
        }
    }
    if !map.terrain.is_plain() {
        let starts = [from].into_iter().chain(legs.iter().map(|leg| leg.to));
        let mut cells = starts.zip(legs).flat_map(|(start, leg)| Bounds::new(start, leg.to).cells());
        cells.all(|cell| open[cell.y.abs_diff(left.y) as usize] >> (cell.x - left.x) & 1 == 1).then_some(())?;
    }
    // One end may be a blocked start.
    open[0] |= 1;
    open[height] |= 1 << width;

    // Entry `k` has the cells that `k` legs can reach.
    let mut reached = [[0u32; SIDE]; MOST_LEGS + 1];
    reached[0][0] = 1;
    *budget -= WORK_PER_STAIRCASE;
    let count = (1..=most.min(MOST_LEGS)).find(|&legs| {
        let mut falling = 0;
        for y in 0..=height {
            let before = reached[legs - 1][y];
            falling = (falling | before) & open[y];
            reached[legs][y] = falling | flood_up(before.into(), open[y].into()) as u32;
        }
        *budget -= height as i64;
        reached[legs][height] >> width & 1 == 1
    })?;

    let (mut x, mut y) = (width, height);
    for leg in (0..count).rev() {
        let ends = Point::new(left.x + x as i32, left.y + y as i32 * down, left.z);
        let before = &reached[leg];
        match (before[y] & !(!0 << x)).checked_ilog2() {
            Some(start) if flood_up(1 << start, open[y].into()) >> x & 1 == 1 => x = start,
            _ => y = before[..y].iter().rposition(|row| row >> x & 1 == 1)?,
        }
        let begins = Point::new(left.x + x as i32, left.y + y as i32 * down, left.z);
        if left == from { corners[leg] = ends } else { corners[count - 1 - leg] = begins }
    }
    Some(&corners[..count])
}
