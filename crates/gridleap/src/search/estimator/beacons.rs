//! The places that an estimate leads to.

use crate::Bounds;
use crate::movement::Cost;
use crate::sort::sort_by_key;

/// A place from which the rest of the way costs at least `beyond`: a goal, or a portal's entrance.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beacon {
    pub centres: Bounds,
    pub beyond: Cost,
}

/// More beacons than this are merged, which loosens the estimate but bounds its cost.
const MOST_BEACONS: usize = 16;

/// Merges neighbouring beacons into at most `most`, at the front of the slice, and counts them.
#[inline(never)]
fn merged(beacons: &mut [Beacon], most: usize) -> usize {
    if beacons.len() <= most {
        return beacons.len();
    }
    let join = |a: Beacon, b: Beacon| Beacon { centres: a.centres.union(b.centres), beyond: a.beyond.min(b.beyond) };
    let all = beacons.iter().copied().fold(beacons[0], join);
    if most == 1 {
        beacons[0] = all;
        return 1;
    }
    let axis = (0..3).max_by_key(|&axis| all.centres.size()[axis]).unwrap_or(0);
    sort_by_key(beacons, |&Beacon { centres, beyond }| (centres.min[axis], centres.min, beyond, centres.max));
    let middle = beacons.len() / 2;
    let (low, high) = (merged(&mut beacons[..middle], most / 2), merged(&mut beacons[middle..], most / 2));
    beacons.copy_within(middle..middle + high, low);
    low + high
}

/// Merges the beacons from `first` on until they are few.
#[inline]
pub(super) fn thin_out(beacons: &mut Vec<Beacon>, first: usize) {
    if beacons.len() - first > MOST_BEACONS {
        let kept = merged(&mut beacons[first..], MOST_BEACONS);
        beacons.truncate(first + kept);
    }
}
