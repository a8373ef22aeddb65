use crate::{Folder, LEVEL};
use std::f64::consts::TAU;

#[test]
fn levels_come_from_files_names_and_seeds() {
    let folder = Folder::new();
    folder.expect("level.txt --midi a.mid", 0, "cost 68, 6 steps");
    folder.expect("level.txt --step-costs 1,1 --midi a.mid", 0, "cost 6, 6 steps");
    folder.expect("level.txt --moves knight --to 1,2 --midi a.mid", 0, "cost 2.236, 1 step");
    folder.expect("level.txt --heuristic manhattan --midi a.mid", 0, "may not be the shortest");
    folder.expect("--midi a.mid", 0, "cost 280");
    folder.expect("island --midi a.mid", 1, "Expanded 322 nodes");
    folder.expect("--maze 9x7 --maze-seed 3 --midi a.mid", 0, "from 1,1 to 7,5: cost 100");
    folder.write("island", LEVEL);
    folder.expect("island --midi a.mid", 0, "cost 68");
}

#[test]
fn the_same_input_gives_the_same_files() {
    let folder = Folder::new();
    let files = |args: &str| {
        folder.expect(&format!("level.txt --tempo 480 --wav a.wav --midi a.mid {args}"), 0, "Found");
        [folder.read("a.wav"), folder.read("a.mid")]
    };
    let styles = ["", "--seed 1", "--seed 2", "--scale minor"];
    let songs = styles.map(files);
    assert!(songs == styles.map(files));
    assert!(songs.windows(2).all(|pair| pair[0][0] != pair[1][0] && pair[0][1] != pair[1][1]));
}

#[test]
fn the_wav_sounds_each_step_on_the_beat_and_at_its_pitch() {
    let folder = Folder::new();
    folder.write("row.txt", "S0000E");
    folder.expect("row.txt --tempo 60 --wav a.wav", 0, "5 steps");
    let mono: Vec<f64> = folder.wav("a.wav").chunks(2).map(|frame| frame.iter().map(|&n| f64::from(n)).sum()).collect();
    let strength = |from: f64, key: u8| {
        let hertz = 440.0 * ((f64::from(key) - 69.0) / 12.0).exp2();
        let window = mono[(from * 44100.0) as usize..][..4410].iter().zip(0..);
        let sum = |wave: fn(f64) -> f64| -> f64 {
            window.clone().map(|(sample, i)| sample * wave(TAU * hertz * f64::from(i) / 44100.0)).sum()
        };
        sum(f64::sin).hypot(sum(f64::cos))
    };
    // The walk starts with the second bar, and climbs two octaves of the pentatonic scale.
    for (step, key) in [60, 64, 69, 74, 79, 84].into_iter().enumerate() {
        let onset = 4.0 + step as f64 / 2.0;
        let rise = |key| strength(onset, key) - strength(onset - 0.1, key);
        assert_eq!((55..90).max_by(|&a, &b| rise(a).total_cmp(&rise(b))), Some(key), "step {step}");
        assert!(strength(onset, key) > 4.0 * strength(onset - 0.1, key), "step {step}");
    }
}

#[test]
fn the_gif_lasts_as_long_as_the_song() {
    let folder = Folder::new();
    folder.write("row.txt", "S0E");
    folder.expect("row.txt --wav a.wav --gif a.gif", 0, "Found");
    let bytes = folder.read("a.gif");
    let frames: Vec<_> = gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.len(), 6, "three nodes and three cells");
    assert!(frames.iter().all(|frame| frame.buffer.iter().any(|&index| Some(index) != frame.transparent)));
    let seconds: f64 = frames.iter().map(|frame| f64::from(frame.delay) / 100.0).sum();
    assert!((seconds - folder.wav("a.wav").len() as f64 / 88200.0).abs() < 0.011);
}

#[test]
fn odd_searches_can_be_filmed() {
    let folder = Folder::new();
    folder.write("voxels.3dmap", "voxel 3 2 2\n1 0 0\n");
    for (args, status) in [
        ("level.txt --to 0,0", 0),
        ("level.txt --to 2,0", 1),
        ("level.txt --limit 0", 1),
        ("level.txt --moves hex-axial --algorithm theta", 0),
        ("level.txt --wrap x --algorithm jps", 0),
        ("voxels.3dmap --from 0,0,0 --to 2,0,0", 0),
    ] {
        folder.expect(&format!("{args} --gif a.gif"), status, "Expanded");
        let bytes = folder.read("a.gif");
        assert!(gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(Result::unwrap).count() > 0, "{args}");
    }
}

#[test]
fn bad_input_is_named_and_harms_no_file() {
    let folder = Folder::new();
    folder.write("old.wav", "precious");
    folder.write("goalless.txt", "S00");
    for (args, words) in [
        ("missing.txt", "missing.txt"),
        ("goalless.txt", "no goal"),
        ("level.txt trap", "2 maps"),
        ("--tempo 0", "30 to 480"),
        ("--scale jazz", "pentatonic"),
        ("--maze 3x3", "from 5 to"),
        ("--algorithm dijkstra --heuristic manhattan", "heuristic"),
        ("--midi old.wav", "twice"),
        ("level.txt --gif level.txt", "twice"),
    ] {
        folder.expect(&format!("{args} --wav old.wav"), 2, words);
    }
    folder.expect("level.txt --midi nowhere/a.mid", 2, "cannot write nowhere");
    folder.expect("level.txt", 2, "needs a terminal");
    assert_eq!((folder.read("old.wav"), folder.read("level.txt")), (b"precious".into(), LEVEL.into()));
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 3);
}
