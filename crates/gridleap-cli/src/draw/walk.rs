//! Two views of a walker among voxels: the ground from above, and a section along its path.

use super::drawing::Drawing;
use super::palette::Tone;
use gridleap::{Action, Bounds, Map, Path, Point, Up};
use std::collections::{HashMap, VecDeque};

/// How far around the path the views reach, in cells.
const MARGIN: i32 = 8;
const SECTION_MARGIN: i32 = 3;

/// What a panel shows of a map of voxels.
pub struct View {
    pub caption: String,
    pub bounds: Bounds,
    /// Row by row.
    pub tones: Vec<Tone>,
    /// Where the cells of the path are, unless the panel lies along two of the map's axes.
    pub places: Option<HashMap<Point, Point>>,
}

pub struct Ground<'a> {
    map: &'a Map,
    up: Up,
    /// The two axes of the ground, and the one that is up.
    pub axes: [usize; 3],
}

/// The mark where a step with this action lands.
pub fn symbol(action: Action) -> char {
    match action {
        Action::Climb => '^',
        Action::Drop => 'v',
        Action::Jump => 'J',
        _ => '*',
    }
}

impl<'a> Ground<'a> {
    /// `None` unless this is a walker's search among voxels.
    pub fn of(drawing: &Drawing<'a>) -> Option<Self> {
        let is_search = drawing.map.dimensions() == 3 && drawing.start.is_some() && drawing.reached.is_none();
        let up = drawing.map.movement().as_walker().filter(|_| is_search)?.up_in(3);
        let axes = [[1, 2, 0], [0, 2, 1], [0, 1, 2]].into_iter().find(|axes| up.offset()[axes[2]] != 0)?;
        Some(Self { map: drawing.map, up, axes })
    }

    /// The height of the ground in each column. Where there are several, it is the one that leads on from the
    /// nearest cell that is marked, so a roof does not hide the path under it.
    pub fn plan(&self, drawing: &Drawing) -> View {
        let ([right, down, vertical], cells) = (self.axes, self.map.bounds());
        let flat = |at: Point| Point::new(at[right], at[down], 0);
        let marked = drawing.path.into_iter().flatten().chain(drawing.start).chain(drawing.goals.iter().copied());
        let mut waiting: VecDeque<Point> = marked.collect();
        let span = |axis: usize| {
            let along = || waiting.iter().map(|at| at[axis]);
            let (least, most) = (along().min().unwrap_or(0), along().max().unwrap_or(0));
            [(least - MARGIN).max(cells.min[axis]), (most + MARGIN).min(cells.max[axis])]
        };
        let ([left, last], [top, bottom]) = (span(right), span(down));
        let (bounds, mut floors) = (Bounds::new((left, top), (last, bottom)), HashMap::new());
        while let Some(at) = waiting.pop_front() {
            if bounds.contains(flat(at)) && !floors.contains_key(&flat(at)) {
                let floor = self.floor(at);
                floors.insert(flat(at), floor);
                for (axis, side) in [(right, 1), (right, -1), (down, 1), (down, -1)] {
                    waiting.push_back(floor.unwrap_or(at));
                    waiting.back_mut().into_iter().for_each(|next| next[axis] += side);
                }
            }
        }
        let sign = self.up.offset()[vertical];
        let heights = || floors.values().flatten().map(|floor| floor[vertical] * sign);
        let (lowest, highest) = (heights().min().unwrap_or(0), heights().max().unwrap_or(0));
        let tone = |column: Point| match floors[&column] {
            Ok(floor) => {
                let share = f64::from(floor[vertical] * sign - lowest) / f64::from((highest - lowest).max(1));
                Tone::Height(floor[vertical], share)
            }
            Err(tone) => tone,
        };
        let [right, down, vertical] = self.axes.map(|axis| ["x", "y", "z"][axis]);
        let caption = format!(
            "From above: {right} {left} to {last} across, {down} {top} to {bottom} down; the last digit of the feet's {vertical}"
        );
        View { caption, bounds, tones: bounds.cells().map(tone).collect(), places: None }
    }

    /// Where feet would come to rest from a cell, or how to show a column that has no such place near it.
    fn floor(&self, from: Point) -> Result<Point, Tone> {
        let up = self.up.offset();
        let column =
            |step: Point| (0..).map(move |far| from + step * far).take_while(|&at| self.map.bounds().contains(at));
        match self.map.is_open(from) {
            true => column(-up).find(|&at| !self.map.is_open(at)).map(|ground| ground + up).ok_or(Tone::Ground(1.0)),
            false => column(up).take(SECTION_MARGIN as usize).find(|&at| self.map.is_open(at)).ok_or(Tone::Solid(1.0)),
        }
    }

    /// The columns that a path passes, side by side.
    pub fn section(&self, path: &Path) -> View {
        let ([.., vertical], cells) = (self.axes, self.map.bounds());
        let (sign, mut columns) = (self.up.offset()[vertical], vec![path.start()]);
        // Rows are counted downwards.
        let place = |columns: &[Point], at: Point| Point::new(columns.len() as i32 - 1, -sign * at[vertical], 0);
        let mut places = HashMap::from([(path.start(), place(&columns, path.start()))]);
        for ((from, to), action) in path.iter().zip(path.iter().skip(1)).zip(path.actions()) {
            let mut across = to - from;
            across[vertical] = 0;
            let span = (0..3).map(|axis| across[axis].abs()).max().unwrap_or(0);
            let side = Point::from(<[i32; 3]>::from(across).map(i32::signum));
            columns.extend((1..span).filter(|_| action == Action::Jump).map(|column| from + side * column));
            columns.extend((span > 0).then_some(to));
            places.insert(to, place(&columns, to));
        }
        let rows = || places.values().map(|place| place.y);
        let whole = Bounds::new((0, -sign * cells.min[vertical]), (0, -sign * cells.max[vertical]));
        let top = (rows().min().unwrap_or(0) - SECTION_MARGIN).max(whole.min.y);
        let bottom = (rows().max().unwrap_or(0) + SECTION_MARGIN - 1).min(whole.max.y);
        let bounds = Bounds::new((0, top), (columns.len() as i32 - 1, bottom));
        let tone = |place: Point| {
            let mut at = columns[place.x as usize];
            at[vertical] = -sign * place.y;
            self.map.get(at).ok().and_then(|cell| cell.cost()).map_or(Tone::Solid(1.0), Tone::Ground)
        };
        let (name, first, last) = (["x", "y", "z"][vertical], -sign * top, -sign * bottom);
        let caption = format!("From the side, along the path: {name} from {first} at the top to {last}");
        View { caption, bounds, tones: bounds.cells().map(tone).collect(), places: Some(places) }
    }
}
