//! Sorting. The standard sort takes about 8 KB of code for each type, which a web page would download.

pub(crate) fn sort<T: Ord + Copy>(items: &mut [T]) {
    sort_by_key(items, |&item| item);
}

/// Items with equal keys must be alike, so that the order is the same on every platform.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    if cfg!(target_family = "wasm") { heapsort(items, key) } else { items.sort_unstable_by_key(key) }
}

fn heapsort<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let count = items.len();
    // The first third of the rounds builds the heap, and the rest take its greatest in turn.
    for round in (0..count + count / 2).rev() {
        let (mut parent, heap) = (round.saturating_sub(count), round.min(count));
        if round < count {
            items.swap(0, round);
        }
        while 2 * parent + 1 < heap {
            let left = 2 * parent + 1;
            let child = left + usize::from(left + 1 < heap && key(&items[left]) < key(&items[left + 1]));
            if key(&items[parent]) >= key(&items[child]) {
                break;
            }
            items.swap(parent, child);
            parent = child;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn heapsort_agrees_with_the_standard_sort() {
        for count in 0..200_u32 {
            let mut items: Vec<u32> = (0..count).map(|at| (at + count).wrapping_mul(0x9E37_79B1) >> 25).collect();
            let mut expected = items.clone();
            expected.sort_unstable();
            super::heapsort(&mut items, |&item| item);
            assert_eq!(items, expected);
        }
    }
}
