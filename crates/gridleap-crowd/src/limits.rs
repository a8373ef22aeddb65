//! The stated limits. Input past one is refused before any work is done.

/// The most cells in a map that has a crowd.
pub const MAX_CELLS: u64 = 1 << 26;
/// The most different profiles in one crowd.
pub const MAX_PROFILES: usize = 256;
/// The most portals that lead out of one cell.
pub const MAX_PORTALS_PER_CELL: usize = 24;
/// The greatest effort for a plan.
pub const MAX_EFFORT: u32 = 10_000;
