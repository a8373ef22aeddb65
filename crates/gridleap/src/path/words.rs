//! A path as plain numbers, for save games and for languages that cannot hold a Rust value.

use super::{Actions, Leg, Path, Space, Turning};
use crate::geometry::Lattice;
use crate::profile::Shape;
use crate::{Action, Error, Footprint, HexLayout, Point, Result, limits, memory};

/// The first word, which is the format's version negated. Then come the dimensions, the footprint unless it is a
/// square, and the body: the lattice, the subdivisions, a square's side, three totals of two words each, and four
/// words for each leg. Version 1 is the body alone.
const VERSION: i32 = -2;
/// The first word of a path that has actions other than steps. Their count and numbers follow the footprint.
const VERSION_WITH_ACTIONS: i32 = -4;
/// The first word of a path whose turns cost something. Then come its [`Turning`], and a path in either version.
const TURNING: i32 = -3;

const LATTICES: [Lattice; 11] = [
    Lattice::Square,
    Lattice::Hex(HexLayout::OddR),
    Lattice::Hex(HexLayout::EvenR),
    Lattice::Hex(HexLayout::OddQ),
    Lattice::Hex(HexLayout::EvenQ),
    Lattice::Hex(HexLayout::Axial),
    Lattice::Diamond(HexLayout::OddR),
    Lattice::Diamond(HexLayout::EvenR),
    Lattice::Diamond(HexLayout::OddQ),
    Lattice::Diamond(HexLayout::EvenQ),
    Lattice::Diamond(HexLayout::Axial),
];

impl Path {
    /// Appends the whole path as numbers that are the same on every platform.
    pub fn to_words(&self, words: &mut Vec<i32>) {
        let (side, footprint): (u32, &[Point]) = match &self.footprint.0 {
            Shape::Side(side) => (*side, &[]),
            Shape::Sides(sides) => (0, &[sides.map(|side| side as i32).into()]),
            Shape::Offsets(offsets) => (1, offsets),
        };
        if let Some(turning) = &self.turning {
            words.extend([TURNING].into_iter().chain(turning.to_words()));
        }
        let actions = &self.actions.0;
        words.reserve(13 + 3 * footprint.len() + actions.len() + 4 * self.legs.len());
        let version = if actions.is_empty() { VERSION } else { VERSION_WITH_ACTIONS };
        words.extend([version, self.space.dimensions as i32, footprint.len() as i32]);
        words.extend(footprint.iter().flat_map(|&point| <[i32; 3]>::from(point)));
        if !actions.is_empty() {
            words.push(actions.len() as i32);
            words.extend(actions.iter().map(|&action| action as i32));
        }
        let lattice = LATTICES.iter().position(|&lattice| lattice == self.space.lattice).expect("all are listed");
        words.extend([lattice as i32, self.space.subdivisions, side as i32]);
        words.extend([self.cost, self.cost_back, self.length].into_iter().flat_map(split_float));
        for &Leg { to, steps } in &self.legs {
            words.extend([to.x, to.y, to.z, steps as i32]);
        }
    }

    /// The path that [`Self::to_words`] wrote, in this release or an earlier one.
    ///
    /// ```
    /// let path = gridleap::Map::open([9, 9])?.find((0, 0), (8, 3))?.path.unwrap();
    /// let mut words = vec![];
    /// path.to_words(&mut words);
    /// assert_eq!(gridleap::Path::from_words(&words)?, path);
    /// assert!(gridleap::Path::from_words(&words[1..]).is_err());
    /// # Ok::<(), gridleap::Error>(())
    /// ```
    pub fn from_words(words: &[i32]) -> Result<Self> {
        let unreadable = || Error::invalid("these numbers are not a saved path");
        if let [TURNING, rest @ ..] = words {
            let (turning, rest @ [VERSION | VERSION_WITH_ACTIONS, ..]) =
                rest.split_first_chunk().ok_or_else(unreadable)?
            else {
                return Err(unreadable());
            };
            let turning = Turning::from_words(turning).ok_or_else(unreadable)?;
            return Self::from_words(rest).map(|path| Self { turning: Some(Box::new(turning)), ..path });
        }
        let (dimensions, footprint, body) = match *words {
            [VERSION | VERSION_WITH_ACTIONS, dimensions @ (2 | 3), count @ 0..=0xFFFF, ref rest @ ..] => {
                let (footprint, body) = rest.split_at_checked(3 * count as usize).ok_or_else(unreadable)?;
                (Some(dimensions as usize), footprint.as_chunks().0, body)
            }
            [-99..VERSION_WITH_ACTIONS, ..] => {
                return Err(Error::invalid("this path was saved by a later version of gridleap"));
            }
            _ => (None, &[][..], words),
        };
        let (actions, body) = match (words, body) {
            ([VERSION_WITH_ACTIONS, ..], [count, rest @ ..]) => {
                rest.split_at_checked(*count as usize).ok_or_else(unreadable)?
            }
            _ => (&[][..], body),
        };
        let (header, legs) = body.split_first_chunk().ok_or_else(unreadable)?;
        let (legs @ [[.., 0], ..], []) = legs.as_chunks::<4>() else { return Err(unreadable()) };
        let legs = legs.iter().map(|&[x, y, z, steps]| Leg { to: Point::new(x, y, z), steps: steps as u32 });
        let mut path = assemble(dimensions, footprint, header, memory::collected(legs)?)
            .filter(is_sound)
            .ok_or_else(unreadable)?;
        for (step, &number) in actions.iter().enumerate() {
            path.actions.note(step, 1, *Action::ALL.get(number as usize).ok_or_else(unreadable)?)?;
        }
        (actions.len() <= path.steps_and_lines()).then_some(path).ok_or_else(unreadable)
    }
}

/// The low and the high half of a float's bits.
pub(super) fn split_float(number: f64) -> [i32; 2] {
    [number.to_bits() as i32, (number.to_bits() >> 32) as i32]
}

pub(super) fn join_float(low: i32, high: i32) -> f64 {
    f64::from_bits(u64::from(low as u32) | u64::from(high as u32) << 32)
}

fn assemble(dimensions: Option<usize>, footprint: &[[i32; 3]], header: &[i32; 9], legs: Vec<Leg>) -> Option<Path> {
    let &[lattice, subdivisions, side, ref totals @ ..] = header;
    let footprint = match (side, footprint) {
        (_, []) => Footprint::square(side as u32),
        (0, &[[width, height, depth]]) => Footprint::cuboid(width as u32, height as u32, depth as u32),
        (1, offsets) => Footprint::cells(offsets.iter().copied()),
        _ => return None,
    };
    let dimensions = dimensions.unwrap_or(2 + usize::from(legs.iter().any(|leg| leg.to.z != 0)));
    let space = Space { lattice: *LATTICES.get(lattice as usize)?, subdivisions, dimensions };
    let total = |at: usize| join_float(totals[at], totals[at + 1]);
    Some(Path {
        watch: Default::default(),
        legs,
        actions: Actions::default(),
        cost: total(0),
        cost_back: total(2),
        length: total(4),
        space,
        footprint,
        turning: None,
    })
}

/// Whether walking the path stays within the limits and lands on each waypoint.
fn is_sound(path: &Path) -> bool {
    let Space { lattice, subdivisions, dimensions } = path.space;
    // A finer lattice reaches one cell past the greatest coordinate.
    let near = |leg: &Leg| (0..3).all(|axis| leg.to[axis].unsigned_abs() <= limits::MAX_COORDINATE as u32 + 1000);
    let steps = |pair: &[Leg]| {
        let [from, to] = [pair[0].to, pair[1].to].map(|position| lattice.centre(position));
        let (reach, steps) = ((to - from).reach() as u32, pair[1].steps);
        if steps == 0 {
            let is_level = lattice == Lattice::Square || from.z == to.z;
            return (reach > 0 && is_level && !matches!(lattice, Lattice::Diamond(_))).then_some(u64::from(reach));
        }
        let stride = (steps <= reach.max(1)).then(|| path.space.stride(pair[0].to, pair[1]))??;
        let lands = from + stride * steps as i32 == to && lattice.centre(lattice.cell(from + stride)) == from + stride;
        lands.then_some(u64::from(steps))
    };
    (1..=1000).contains(&subdivisions)
        && path.footprint.check().is_ok()
        && [path.cost, path.cost_back, path.length].iter().all(|total| (0.0..f64::INFINITY).contains(total))
        && path.legs.iter().all(|leg| near(leg) && (dimensions == 3 || leg.to.z == 0))
        && path.legs.windows(2).map(steps).sum::<Option<u64>>().is_some_and(|steps| steps <= limits::MAX_CELLS)
}

#[cfg(test)]
mod tests {
    use crate::{Axis, Finder, HexLayout, Inspect, Map, Movement, Path, Query};

    #[test]
    fn a_path_saved_in_version_1_opens_whole() {
        let saved =
            [0, 1, 1, 0, 1074528256, 0, 1074528256, 0, 1073741824, -2, 1, 0, 0, -2, 3, 0, 1, 2, 3, 0, 1, 2, 2, 0, 1];
        let path = Path::from_words(&saved).unwrap();
        assert_eq!(path.fill(), [(-2, 1), (-2, 3), (2, 3), (2, 2)].map(Into::into));
        assert_eq!((path.cost(), path.length()), (3.5, 2.0));
        let later = Path::from_words(&[&[-9], &saved[..]].concat()).unwrap_err();
        assert!(later.to_string().contains("later version"), "{later}");
    }

    #[test]
    fn paths_come_back_and_altered_ones_are_refused_or_harmless() {
        let hexes = [HexLayout::OddR, HexLayout::EvenQ, HexLayout::Axial].map(Movement::hex);
        let squares = [Movement::eight(), Movement::knight(), Movement::four().step_size(0.5)];
        for (index, movement) in hexes.into_iter().chain(squares).enumerate() {
            let mut map = Map::open([12, 12]).unwrap().with_movement(movement).unwrap();
            map.fill((3, 0), (3, 8), false).unwrap();
            if index % 2 == 1 {
                map.set_wrap(&[Axis::Y]).unwrap();
            }
            let query = Query::new((0, 1), (9, 2));
            for query in [query.clone().smooth(true), query] {
                let Ok(outcome) = Finder::new().find(&map, &query) else { continue };
                let (path, mut words) = (outcome.path.unwrap(), vec![]);
                path.to_words(&mut words);
                assert_eq!(Path::from_words(&words).unwrap(), path);
                for (at, word) in (0..words.len()).flat_map(|at| [i32::MIN, -1, 0, 1, 2, 7, 999].map(|word| (at, word)))
                {
                    let mut words = words.clone();
                    words[at] = word;
                    let Ok(mut altered) = Path::from_words(&words) else { continue };
                    assert_eq!(altered.fill().last(), Some(&altered.end()));
                    _ = map.price(&altered);
                    altered.reverse();
                    assert_eq!(altered.fill().len(), altered.steps() + 1);
                }
            }
        }
    }
}
