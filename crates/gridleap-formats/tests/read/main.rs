//! Every reader, on small files made here or kept in `tests/files`.

mod collision;
mod files;
mod inheritance;
mod ldtk;
mod movingai;
mod objects;
mod picture;
mod placement;
mod syntaxes;
mod table;
mod text;
mod tiled;
mod vox;

use gridleap::{Cell, Point};
use gridleap_formats::{Error, MapFile, Options, no_companions, read};

/// Options from words such as `walls=1,2 cost=3:4 layer=Walls`.
fn options(words: &str) -> Options {
    let mut options = Options::default();
    for (key, value) in words.split_whitespace().map(|word| word.split_once('=').unwrap()) {
        let list = || value.split(',').map(String::from).collect();
        match key {
            "walls" => options.walls = list(),
            "walkable" => options.walkable = list(),
            "layer" => options.layer = Some(value.into()),
            "level" => options.level = Some(value.into()),
            "project" => options.project = Some(value.into()),
            "grey" => options.grey_cost = Some(value.parse().unwrap()),
            "kind" => options.kinds.extend(value.split_once(':').map(|(v, kind)| (v.into(), kind.parse().unwrap()))),
            _ => options.costs.extend(value.split_once(':').map(|(v, cost)| (v.into(), cost.parse().unwrap()))),
        }
    }
    options
}

fn open(name: &str, bytes: impl AsRef<[u8]>, words: &str) -> Result<MapFile, Error> {
    read(name, bytes.as_ref(), &options(words), &mut no_companions)
}

/// The built map's rows joined by `/`: `#` for a wall, `.` for floor, or the rounded cost.
fn drawn(file: &MapFile) -> String {
    let map = file.to_map().unwrap();
    let symbols = map.bounds().cells().map(|at| {
        let cell = map.get(at).unwrap();
        assert_eq!(cell, file.cell(at));
        match cell {
            Cell::Wall => "#".into(),
            Cell::FLOOR => ".".into(),
            Cell::Open(cost) => format!("{cost:.0}"),
        }
    });
    let symbols: Vec<String> = symbols.collect();
    symbols.chunks(map.size()[0] as usize).map(<[_]>::concat).collect::<Vec<_>>().join("/")
}

/// The kind of each cell of the built map, row by row.
fn kinds(file: &MapFile) -> Vec<u8> {
    let map = file.to_map().unwrap();
    map.bounds().cells().map(|at| map.kind(at).unwrap()).collect()
}

/// Cells as `x,y x,y`.
fn spelled(cells: &[Point]) -> String {
    cells.iter().map(|at| format!("{},{}", at.x, at.y)).collect::<Vec<_>>().join(" ")
}

/// The built map's thin walls as `x,y x,y; x,y x,y`.
fn thin_walls(file: &MapFile) -> String {
    let mut walls: Vec<_> = file.to_map().unwrap().edges().map(|(from, to, _)| spelled(&[from, to])).collect();
    walls.sort();
    walls.join("; ")
}

#[track_caller]
fn cells(name: &str, bytes: impl AsRef<[u8]>, words: &str) -> String {
    drawn(&open(name, bytes, words).unwrap())
}

#[track_caller]
fn assert_refused(result: Result<MapFile, Error>, parts: &[&str]) {
    let message = result.map(|file| drawn(&file)).expect_err("the file should be refused").to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks one of {parts:?}");
}

/// A cut file is refused or reads as the whole one does, and a changed byte never causes a panic.
#[track_caller]
fn assert_survives_damage(name: &str, bytes: &[u8], words: &str) {
    let whole = cells(name, bytes, words);
    for end in 0..bytes.len() {
        if let Ok(file) = open(name, &bytes[..end], words) {
            assert_eq!(drawn(&file), whole, "cut to {end} bytes");
        }
        for byte in [0, b'9', 0xff] {
            let mut changed = bytes.to_vec();
            changed[end] = byte;
            drop(open(name, &changed, words));
        }
    }
}

/// The ways that editors save the same text.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        text.into(),
        format!("\u{feff}{text}"),
        format!("\n{text}\n\n  \n"),
        text.trim_end().into(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " \n"),
        text.replace('\n', "\t\r\n"),
        text.replace('\n', ",\n"),
        text.replacen('\n', "  \n", 1),
        format!("My first level\n\n{text}"),
    ];
    texts.into_iter().map(String::into_bytes).chain([utf16]).collect()
}
