//! Disjoint sets, as a list of parents.

/// Merges two trees of a forest in which no entry's parent comes after it.
#[inline]
pub(super) fn unite(forest: &mut [u32], a: u32, b: u32) {
    let mut root = |mut entry: u32| {
        while forest[entry as usize] != entry {
            forest[entry as usize] = forest[forest[entry as usize] as usize];
            entry = forest[entry as usize];
        }
        entry
    };
    let (a, b) = (root(a), root(b));
    forest[a.max(b) as usize] = a.min(b);
}

/// Replaces each entry by the number of its tree, and counts the trees.
pub(super) fn flatten(forest: &mut [u32]) -> usize {
    flatten_rest(forest, 0, 0)
}

/// The same where the entries before `first` are done, and hold so many trees.
pub(super) fn flatten_rest(forest: &mut [u32], first: usize, trees: usize) -> usize {
    let mut trees = trees as u32;
    for entry in first..forest.len() {
        let parent = forest[entry] as usize;
        forest[entry] = if parent == entry { trees } else { forest[parent] };
        trees += u32::from(parent == entry);
    }
    trees as usize
}
