//! Songs are musical, bounded and repeatable, and their samples are the notes meant.

use std::{f64::consts::TAU, io::Cursor};

use gridleap_tune::{Cell, Composer, Note, Part, Player, SAMPLE_RATE, Scale, Song, Style, Tempo};
use midly::{MidiMessage, Smf, TrackEventKind};

const RATE: f64 = SAMPLE_RATE as f64;

/// A search straight along a corridor.
fn corridor(length: i32, found: bool, style: Style) -> Song {
    let cells: Vec<Cell> = (0..length).map(|x| [x, 0, 0]).collect();
    let goal = if found { length - 1 } else { length + 1 };
    let mut composer = Composer::new(&[[goal, 0, 0]], 0..=goal);
    cells.iter().for_each(|&cell| composer.close(cell));
    composer.finish(if found { &cells } else { &[] }, found, style)
}

fn part(song: &Song, part: Part) -> Vec<Note> {
    let notes = song.notes().iter().copied();
    notes.filter(|note| note.part == part).collect()
}

fn styled(scale: Scale, tempo: u32, seed: Option<u32>) -> Style {
    let tempo = Tempo::new(tempo).unwrap();
    Style { scale, tempo, seed }
}

/// The strength of one frequency in the left channel, under a Hann window.
fn strength(frames: &[[f32; 2]], hertz: f64) -> f64 {
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (index, frame) in frames.iter().enumerate() {
        let window = 1.0 - (TAU * index as f64 / frames.len() as f64).cos();
        let (sin, cos) = (TAU * hertz * index as f64 / RATE).sin_cos();
        real += f64::from(frame[0]) * window * cos;
        imaginary += f64::from(frame[0]) * window * sin;
    }
    real.hypot(imaginary)
}

fn hertz(key: f64) -> f64 {
    440.0 * ((key - 69.0) / 12.0).exp2()
}

fn plucked(key: u8, pan: f32) -> Vec<[f32; 2]> {
    let template = corridor(2, true, Style::default()).notes()[0];
    let mut player = Player::default();
    let length = 0.4;
    player.pluck(&Note { key, pan, length, ..template });
    let mut frames = vec![[0.0; 2]; SAMPLE_RATE as usize / 2];
    player.fill(&mut frames);
    frames
}

#[test]
fn every_note_is_in_the_scale_and_only_success_resolves() {
    for scale in Scale::ALL {
        for (found, seed) in [(true, None), (false, None), (true, Some(1)), (false, Some(2))] {
            let song = corridor(70, found, styled(scale, 120, seed));
            let classes: Vec<u8> = song.notes().iter().map(|note| note.key % 12).collect();
            assert!(classes.iter().all(|c| scale.semitones().contains(c)));
            let ending = &classes[classes.len() - 6..];
            assert_eq!(ending.contains(&0), found, "{scale:?}");
            assert_eq!(ending[5] == 0, found, "{scale:?}");
        }
    }
}

#[test]
fn pitch_follows_progress_and_pan_follows_position() {
    let song = corridor(8, true, Style::default());
    for notes in [part(&song, Part::Search), part(&song, Part::Walk)] {
        assert_eq!(notes.len(), 8);
        assert!(notes.is_sorted_by(|a, b| a.key < b.key && a.pan < b.pan));
        assert_eq!(notes[7].key - notes[0].key, 24);
        assert_eq!((notes[0].pan, notes[7].pan), (-0.8, 0.8));
    }
    let left = plucked(60, -0.8);
    assert!(left.iter().all(|[l, r]| (l - 3.0 * r).abs() < 1e-5));
}

#[test]
fn seeds_are_repeatable() {
    let song = |seed| corridor(30, true, styled(Scale::Major, 120, seed));
    assert_eq!(song(Some(7)), song(Some(7)));
    assert_ne!(song(Some(7)), song(Some(8)));
    assert_ne!(song(Some(7)), song(None));
}

#[test]
fn a_million_nodes_are_thinned_evenly() {
    let song = corridor(1_000_000, true, Style::default());
    assert!(song.seconds() < 60.0);
    assert_eq!(song.steps(), 2_000_000);
    for note in part(&song, Part::Search) {
        let heard = f64::from(note.pan / 1.6 + 0.5);
        let seen = song.step_at(note.start) as f64 / 1e6;
        assert!((heard - seen).abs() < 0.005, "{heard} {seen}");
    }
}

#[test]
fn steps_and_times_agree() {
    for length in [0, 1, 2, 97, 241, 100_003] {
        for found in [true, false] {
            let song = corridor(length, found, styled(Scale::Blues, 133, None));
            for step in 1..=song.steps() {
                assert_eq!(song.step_at(song.time_of(step)), step);
            }
            assert_eq!(song.step_at(song.seconds()), song.steps());
        }
    }
    let song = corridor(8, true, Style::default());
    assert_eq!(song.note_of(3), Some(&part(&song, Part::Search)[2]));
    assert_eq!(song.note_of(9), Some(&part(&song, Part::Walk)[0]));
}

#[test]
fn strings_are_in_tune_within_three_cents() {
    for key in (36..=84).step_by(3) {
        let frames = plucked(key, 0.0);
        let at = |semitones: f64| strength(&frames, hertz(f64::from(key) + semitones));
        for elsewhere in [-12.0, -0.06, 0.06, 12.0] {
            assert!(at(0.0) > at(elsewhere), "key {key}, {elsewhere} away");
        }
    }
}

#[test]
fn notes_fade_in_and_out() {
    for key in 36..=84 {
        let frames = plucked(key, 0.0);
        let last = frames.iter().rposition(|frame| frame[0] != 0.0).unwrap();
        assert!(frames[0][0] == 0.0 && frames[1][0].abs() < 1e-3);
        assert!(frames[last][0].abs() < 1e-5);
    }
}

#[test]
fn crowded_playing_neither_clips_nor_clicks() {
    let song = corridor(300, true, styled(Scale::Major, 480, Some(3)));
    for speed in [1.0, 16.0] {
        let mut player = Player::default();
        player.play(&song, 0.0, speed);
        let mut frames = vec![[0.0; 2]; (song.seconds() / speed * RATE) as usize + 5000];
        let (playing, stopped) = frames.split_last_chunk_mut::<15000>().unwrap();
        player.fill(playing);
        player.stop();
        player.fill(stopped);
        assert!(frames.as_flattened().iter().all(|x| x.abs() < 0.95));
        let bend = |w: &[[f32; 2]]| (w[0][0] - 2.0 * w[1][0] + w[2][0]).abs();
        let sharpest = frames.windows(3).map(bend).fold(0.0, f32::max);
        assert!(sharpest < 0.08, "{sharpest}");
        assert_eq!(frames.last(), Some(&[0.0; 2]));
    }
}

#[test]
fn streaming_gives_the_samples_of_the_wav() {
    let song = corridor(9, true, styled(Scale::Minor, 300, None));
    let mut wav = hound::WavReader::new(Cursor::new(song.to_wav())).unwrap();
    assert_eq!((wav.spec().channels, wav.spec().bits_per_sample), (2, 16));
    let mut frames = vec![[9.0; 2]; wav.duration() as usize];
    let mut player = Player::default();
    player.play(&song, 0.0, 1.0);
    frames.chunks_mut(333).for_each(|chunk| player.fill(chunk));
    let streamed = frames.as_flattened().iter().map(|x| (x * 32767.0) as i16);
    assert!(wav.samples::<i16>().map(Result::unwrap).eq(streamed));
    assert_eq!(frames.last(), Some(&[0.0; 2]));
}

#[test]
fn midi_holds_every_note_and_lets_each_go() {
    let song = corridor(300, true, styled(Scale::Dorian, 77, Some(5)));
    let bytes = song.to_midi();
    let midi = Smf::parse(&bytes).unwrap();
    let parts = [Part::Search, Part::Walk, Part::Harmony];
    assert_eq!(midi.tracks.len(), 4);
    for (track, which) in midi.tracks[1..].iter().zip(parts) {
        let (mut tick, mut struck, mut held) = (0, Vec::new(), [false; 128]);
        for event in track {
            tick += event.delta.as_int();
            let TrackEventKind::Midi { message, .. } = event.kind else {
                continue;
            };
            if let MidiMessage::NoteOn { key, .. } = message {
                assert!(!std::mem::replace(&mut held[key.as_int() as usize], true));
                struck.push((tick, key.as_int()));
            } else if let MidiMessage::NoteOff { key, .. } = message {
                held[key.as_int() as usize] = false;
            }
        }
        let meant = |note: &Note| ((note.start * 77.0 * 8.0).round() as u32, note.key);
        assert_eq!(struck, part(&song, which).iter().map(meant).collect::<Vec<_>>());
        assert_eq!(held, [false; 128]);
    }
}

#[test]
fn the_bytes_are_the_same_on_every_platform() {
    let fnv = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(16_777_619);
    let hash = |bytes: Vec<u8>| bytes.iter().fold(2_166_136_261, fnv);
    let song = corridor(12, true, Style::default());
    assert_eq!((hash(song.to_wav()), hash(song.to_midi())), (536_592_708, 1_263_044_648));
}

#[test]
fn bad_styles_are_refused_by_name() {
    assert_eq!("Blues".parse(), Ok(Scale::Blues));
    let message = "jazz".parse::<Scale>().unwrap_err().to_string();
    assert!(message.contains("jazz") && message.contains("dorian"));
    assert!(Tempo::new(0).unwrap_err().to_string().contains("30 to 480"));
}
