use std::{error::Error, fmt, ops::RangeInclusive};

/// The widths and heights that a maze may have.
pub const MAZE_SIDES: RangeInclusive<usize> = 5..=8192;

/// One dead end in this many is knocked through, so that there are routes to choose between.
const LOOP_ODDS: usize = 4;

const WALL: u8 = b'1';
const OPEN: u8 = b'0';

/// A maze was asked for with a side outside [`MAZE_SIDES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MazeSizeError {
    width: usize,
    height: usize,
}

impl fmt::Display for MazeSizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height } = self;
        let (least, most) = MAZE_SIDES.into_inner();
        write!(f, "a maze cannot be {width}x{height}: each side must be from {least} to {most}")
    }
}

impl Error for MazeSizeError {}

/// Generates a solvable maze as level text, from the top left corner to the bottom right.
///
/// The same arguments give the same maze on every platform. Corridors lie on odd coordinates, so
/// an even width or height makes the far border two cells thick.
pub fn maze(width: usize, height: usize, seed: u32) -> Result<String, MazeSizeError> {
    if !MAZE_SIDES.contains(&width) || !MAZE_SIDES.contains(&height) {
        return Err(MazeSizeError { width, height });
    }
    let stride = width + 1;
    let mut text = [vec![WALL; width], vec![b'\n']].concat().repeat(height);
    let (last_x, last_y) = ((width - 3) | 1, (height - 3) | 1);
    let (start, goal) = (stride + 1, last_y * stride + last_x);

    let mut random = Random(seed.into());
    let mut trail = vec![start];
    let mut choices = Vec::new();
    let mut digging = true;
    text[start] = OPEN;
    while let Some(&room) = trail.last() {
        let (x, y) = (room % stride, room / stride);
        let neighbours = [
            (x > 1).then(|| room - 2),
            (x < last_x).then(|| room + 2),
            (y > 1).then(|| room - 2 * stride),
            (y < last_y).then(|| room + 2 * stride),
        ];
        let neighbours = neighbours.into_iter().flatten();
        choices.clear();
        choices.extend(neighbours.clone().filter(|&next| text[next] == WALL));
        if choices.is_empty() {
            if digging && random.below(LOOP_ODDS) == 0 {
                choices.extend(neighbours.filter(|&next| text[room.midpoint(next)] == WALL));
                text[room.midpoint(choices[random.below(choices.len())])] = OPEN;
            }
            digging = false;
            trail.pop();
        } else {
            let next = choices[random.below(choices.len())];
            text[room.midpoint(next)] = OPEN;
            text[next] = OPEN;
            digging = true;
            trail.push(next);
        }
    }
    text[start] = b'S';
    text[goal] = b'E';
    Ok(text.into_iter().map(char::from).collect())
}

/// SplitMix64, spelled out so that no upgrade can change the maze behind a seed.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (((z >> 32) * bound as u64) >> 32) as usize
    }
}
