//! The maps to time, with their queries.

use anyhow::{Context, Result};
use fastrand::Rng;
use gridleap::{Bounds, Cell, CellSet, Map, Point};
use gridleap_formats::{Action, Options, Scenario, load, read_file};
use std::path::Path;

pub struct Case {
    pub name: String,
    pub map: Map,
    pub ends: Vec<(Point, Point)>,
}

type Generator = fn(i32, &mut Rng) -> Result<Map>;

const GENERATORS: [(&str, Generator); 10] = [
    ("caves", caves),
    ("town", town),
    ("maze", |side, rng| Ok(Map::from_text(&gridleap_levels::maze(side as usize, side as usize, rng.u32(..))?)?)),
    ("noise", |side, rng| square(side, |_| rng.u8(..5) > 0)),
    ("open", |side, _| square(side, |_| true)),
    ("spiral", |side, _| square(side, |cell| spiral(cell, side))),
    ("checkerboard", |side, _| square(side, |cell| cell.x % 2 == 0 || cell.y % 2 == 0)),
    ("diagonals", |side, _| {
        square(side, |cell| {
            (cell.x + cell.y) % 24 > 1 || (cell.x - cell.y + (cell.x + cell.y) / 24 * 37).rem_euclid(side / 2) < 8
        })
    }),
    ("row", |side, _| Ok(Map::open([(side * side) as u32, 1])?)),
    ("voxels", voxels),
];

fn square(side: i32, open: impl FnMut(Point) -> bool) -> Result<Map> {
    Ok(Map::from_fn([side as u32; 2], open)?)
}

/// Smooth noise from 0 to 1, whose hills are about `scale` cells apart.
pub fn hills(scale: i32, rng: &mut Rng) -> impl Fn(Point) -> f64 + use<> {
    let heights: Vec<f64> = (0..4096).map(|_| rng.f64()).collect();
    move |cell| {
        let (x, y) = (cell.x / scale, cell.y / scale);
        let [across, down] = [cell.x, cell.y].map(|a| f64::from(a % scale) / f64::from(scale));
        let height = |x: i32, y: i32| heights[((x + 67 * y + 29 * (cell.z / scale)) & 4095) as usize];
        let row = |y: i32| height(x, y) * (1.0 - across) + height(x + 1, y) * across;
        row(y) * (1.0 - down) + row(y + 1) * down
    }
}

fn caves(side: i32, rng: &mut Rng) -> Result<Map> {
    let (broad, fine) = (hills(side.min(128) / 4, rng), hills(6, rng));
    square(side, |cell| 0.85 * broad(cell) + 0.15 * fine(cell) < 0.56)
}

fn town(side: i32, rng: &mut Rng) -> Result<Map> {
    with_blocks(Map::open([side as u32; 2])?, side * side / 300, side.min(100) / 5, rng)
}

fn voxels(side: i32, rng: &mut Rng) -> Result<Map> {
    let side = (4.0 * f64::from(side).sqrt()) as i32;
    with_blocks(Map::open([side as u32; 3])?, side * side * side / 1500, 12, rng)
}

fn with_blocks(mut map: Map, count: i32, widest: i32, rng: &mut Rng) -> Result<Map> {
    let last = map.bounds().max;
    for _ in 0..count {
        let corner = random_cell(&map, rng);
        let opposite = [0, 1, 2].map(|axis| last[axis].min(corner[axis] + rng.i32(1..widest)));
        map.fill(corner, opposite, Cell::Wall)?;
    }
    Ok(map)
}

/// Square rings, each with one gap, on alternate sides.
fn spiral(cell: Point, side: i32) -> bool {
    let ring = cell.x.min(cell.y).min(side - 1 - cell.x).min(side - 1 - cell.y);
    ring % 4 != 3 || cell.y == side / 2 && (cell.x < side / 2) == (ring % 8 == 3)
}

/// Discs of radius 3 to 14 that cost 1.5, 2, 3 or 5, until they cover a share of the map.
pub fn add_patches(map: &mut Map, share: f64, rng: &mut Rng) -> gridleap::Result<()> {
    let (cells, mut covered) = (map.bounds(), CellSet::new());
    let wanted = share * cells.cells().count() as f64;
    while (covered.len() as f64) < wanted {
        let (centre, radius, cost) = (random_cell(map, rng), rng.i32(3..=14), [1.5, 2.0, 3.0, 5.0][rng.usize(..4)]);
        for offset in Bounds::new((-radius, -radius), (radius, radius)).cells() {
            if offset.x.pow(2) + offset.y.pow(2) <= radius.pow(2) && cells.contains(centre + offset) {
                covered.add(centre + offset);
                if map.is_open(centre + offset) {
                    map.set(centre + offset, cost)?;
                }
            }
        }
    }
    Ok(())
}

pub fn random_cell(map: &Map, rng: &mut Rng) -> Point {
    map.size().map(|side| rng.u32(..side) as i32).into()
}

pub fn generate(sides: &[u32], wanted: &str, rng: &mut Rng) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (&side, (kind, generate)) in sides.iter().flat_map(|side| GENERATORS.map(|generator| (side, generator))) {
        let name = format!("{kind} {side}");
        if name.contains(wanted) {
            let map = generate(side.clamp(16, 4096) as i32, rng)?;
            let pairs = (0..20_000).map(|_| (random_cell(&map, rng), random_cell(&map, rng)));
            let connected = |&(start, goal): &(Point, Point)| {
                map.is_open(start) && map.is_connected(start, goal).is_ok_and(|yes| yes)
            };
            let ends = pairs.filter(connected).take(200).collect();
            cases.push(Case { name, map, ends });
        }
    }
    Ok(cases)
}

pub fn read(folder: &Path, wanted: &str) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for entry in folder.read_dir().with_context(|| format!("cannot list {}", folder.display()))? {
        let path = entry?.path();
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some(name) = file.strip_suffix(".map.scen").filter(|name| name.contains(wanted)) {
            let map = load(path.with_extension(""), &Options::default())?.to_map()?;
            let ends =
                Scenario::read(&file, &read_file(&path)?)?.steps.into_iter().filter_map(|step| match step.action {
                    Action::Query { start, goal, .. } => Some((start, goal)),
                    Action::Patch { .. } => None,
                });
            // Scenarios go from short to long, and a slow feature is timed on the first queries alone.
            let mut ends: Vec<_> = ends.collect();
            Rng::with_seed(0).shuffle(&mut ends);
            cases.push(Case { name: name.to_owned(), map, ends });
        }
    }
    anyhow::ensure!(!cases.is_empty(), "{} holds no such .map.scen file", folder.display());
    cases.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(cases)
}
