//! The fuzzer's bytes as a sequence of random actions.

use fastrand::Rng;

/// Each four bytes are a choice of action, and the seed of its details.
pub fn read(bytes: &[u8]) -> impl Iterator<Item = (u8, Rng)> {
    let seeded = |&[choice, a, b, c]: &[u8; 4]| (choice, Rng::with_seed(u32::from_le_bytes([a, b, c, 0]).into()));
    bytes.as_chunks().0.iter().map(seeded)
}
