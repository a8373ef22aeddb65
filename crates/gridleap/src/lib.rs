//! Grid pathfinding for games.
