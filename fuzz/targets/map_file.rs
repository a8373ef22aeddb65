//! Any bytes are refused, or become a map with the cells that the reader reports.
//!
//! The input is a byte for the format, a byte for the options, the file, and optionally `~~~~` and a companion file.

#![no_main]

use gridleap_formats::Format::*;
use gridleap_formats::{MapFile, Options, read};

/// A few bytes can describe a map that takes seconds to build.
const MOST_CELLS: u64 = 1 << 14;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [format, choices, files @ ..] = input else { return };
    let end = files.windows(4).position(|mark| mark == b"~~~~").unwrap_or(files.len());
    let mut companion = |_: &str| Ok(files.get(end + 4..).unwrap_or_default().to_vec());
    match read("", &files[..end], &options(*format, *choices), &mut companion) {
        Ok(file) => check(&file),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});

fn options(format: u8, choices: u8) -> Options {
    let on = |bit: u8| choices >> bit & 1 == 1;
    Options {
        format: [Text, Csv, MovingAi, Tiled, Ldtk, Png, Vox].get(usize::from(format % 8)).copied(),
        layer: on(0).then(|| "A".into()),
        level: on(1).then(|| "1".into()),
        project: on(6).then(|| "p".into()),
        walkable: on(2).then(|| "0".into()).into_iter().collect(),
        walls: on(3).then(|| "1".into()).into_iter().collect(),
        costs: on(4).then(|| ("2".into(), 3.0)).into_iter().collect(),
        kinds: on(7).then(|| ("3".into(), 1)).into_iter().collect(),
        grey_cost: on(5).then_some(9.0),
    }
}

fn check(file: &MapFile) {
    if file.size().iter().map(|&side| u64::from(side)).product::<u64>() > MOST_CELLS {
        return;
    }
    let map = file.to_map().unwrap();
    for at in map.bounds().cells() {
        assert_eq!(map.get(at).unwrap(), file.cell(at), "at {at}");
    }
    assert_eq!(map.edges().count(), file.thin_walls().len());
    for mark in file.starts().into_iter().chain(file.goals()).take(4) {
        map.find(file.origin(), mark).unwrap();
    }
}
