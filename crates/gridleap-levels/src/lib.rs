//! Small levels and seeded mazes, as text: `1` is a wall, `0` is open, `S` is the start and `E`
//! is the goal.
//!
//! ```
//! assert!(gridleap_levels::LEVELS[0].text.contains('S'));
//! assert_eq!(gridleap_levels::maze(25, 17, 1)?.lines().count(), 17);
//! # Ok::<(), gridleap_levels::MazeSizeError>(())
//! ```

mod maze;

pub use maze::{MAZE_SIDES, MazeSizeError, maze};

/// A built-in level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    /// One lower-case word.
    pub name: &'static str,
    /// What the level shows about searching.
    pub about: &'static str,
    /// The rows.
    pub text: &'static str,
}

macro_rules! level {
    ($name:literal, $about:literal) => {
        Level { name: $name, about: $about, text: include_str!(concat!("../levels/", $name, ".txt")) }
    };
}

/// The built-in levels, each 25 by 17 cells so that it fits a small terminal.
pub const LEVELS: &[Level] = &[
    level!("trap", "The estimate leads into a dead end"),
    level!("forest", "A good estimate skips most of the map"),
    level!("rooms", "Each room fills until a door is found"),
    level!("spiral", "The way in leads away from the goal"),
    level!("island", "There is no way to the goal"),
];

#[cfg(test)]
mod tests {
    use super::*;

    /// Floods from the start; returns whether the goal was reached and whether every cell was.
    fn flood(text: &str) -> (bool, bool) {
        let mut rows: Vec<Vec<u8>> = text.lines().map(Into::into).collect();
        let y = rows.iter().position(|row| row.contains(&b'S')).unwrap();
        let mut stack = vec![(rows[y].iter().position(|&c| c == b'S').unwrap(), y)];
        while let Some((x, y)) = stack.pop() {
            let cell = rows.get_mut(y).and_then(|row| row.get_mut(x));
            if let Some(cell) = cell.filter(|cell| **cell != b'1') {
                *cell = b'1';
                let (left, up) = (x.wrapping_sub(1), y.wrapping_sub(1));
                stack.extend([(x + 1, y), (left, y), (x, y + 1), (x, up)]);
            }
        }
        let left = rows.concat();
        (!left.contains(&b'E'), left.iter().all(|&c| c == b'1'))
    }

    fn assert_shape(text: &str, width: usize, height: usize) {
        assert_eq!(text.lines().count(), height);
        assert!(text.lines().all(|row| row.len() == width));
        assert_eq!(text.matches('S').count(), 1);
        assert_eq!(text.matches('E').count(), 1);
    }

    #[test]
    fn only_the_island_is_unsolvable() {
        for level in LEVELS {
            assert_shape(level.text, 25, 17);
            let (solved, _) = flood(level.text);
            assert_eq!(solved, level.name != "island", "{}", level.name);
        }
    }

    #[test]
    fn mazes_of_any_size_are_connected() {
        for width in 5..20 {
            for height in 5..20 {
                let text = maze(width, height, (width * height) as u32).unwrap();
                assert_shape(&text, width, height);
                assert_eq!(flood(&text), (true, true), "{text}");
            }
        }
    }

    #[test]
    fn the_seed_decides_the_maze() {
        assert_ne!(maze(25, 17, 0), maze(25, 17, 1));
        let expected = "111111111\n1S0010001\n111010101\n101000001\n101111101\n1000000E1\n111111111\n";
        assert_eq!(maze(9, 7, 3).unwrap(), expected);
    }

    #[test]
    fn impossible_sizes_are_refused() {
        for (width, height) in [(0, 0), (4, 9), (9, 8193), (usize::MAX, usize::MAX)] {
            let message = maze(width, height, 0).unwrap_err().to_string();
            assert!(message.contains(&format!("{width}x{height}")), "{message}");
        }
    }
}
