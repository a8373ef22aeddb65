//! From closed nodes and a path to notes.

use std::ops::RangeInclusive;

use crate::{Note, Part, Song, Style, noise::Noise, song::Section, string::RELEASE_SECONDS};

/// A position: x, y and z.
pub type Cell = [i32; 3];

/// How a part is played. Times are in beats.
struct Voice {
    part: Part,
    /// The lowest key; the part spans two octaves from here.
    tonic: u8,
    /// A part with more steps than this is thinned, which bounds the song.
    most_notes: u64,
    spacing: f64,
    ring: f64,
    velocity: u8,
}

const SEARCH: Voice = Voice { part: Part::Search, tonic: 48, most_notes: 240, spacing: 0.25, ring: 0.5, velocity: 62 };

const WALK: Voice = Voice { part: Part::Walk, tonic: 60, most_notes: 96, spacing: 0.5, ring: 1.0, velocity: 92 };

const BAR: f64 = 4.0;
const BASS_TONIC: u8 = 36;
/// The roots of the chords I, vi, IV and V, in semitones.
const BASS_LINE: [u8; 4] = [12, 9, 5, 7];
/// Where progress stalls, the tune circles its note by these degrees rather than hammering it.
const TURN: [isize; 4] = [0, 1, 0, -1];
/// The closed nodes kept to choose notes from: many more than a song has.
const MOST_SAMPLES: usize = 8192;

/// Listens to a search and writes its song. Its memory does not grow with the search.
#[derive(Clone, Debug)]
pub struct Composer {
    goals: Vec<Cell>,
    columns: RangeInclusive<i32>,
    closed: u64,
    /// Every `stride`th closed node.
    samples: Vec<Cell>,
    stride: u64,
}

impl Composer {
    /// Pitch rises towards the nearest of `goals`. `columns` are the map's x coordinates, which
    /// are spread from left to right.
    pub fn new(goals: &[Cell], columns: RangeInclusive<i32>) -> Self {
        Self { goals: goals.to_vec(), columns, closed: 0, samples: Vec::new(), stride: 1 }
    }

    /// Notes that the search closed `cell`.
    pub fn close(&mut self, cell: Cell) {
        if self.closed.is_multiple_of(self.stride) {
            if self.samples.len() == MOST_SAMPLES {
                self.samples = self.samples.iter().copied().step_by(2).collect();
                self.stride *= 2;
            }
            self.samples.push(cell);
        }
        self.closed += 1;
    }

    /// Writes the song. `path` is every cell that the traveller walks, and may be empty or stop
    /// short; the song resolves only if the goal was `found`.
    ///
    /// No song is longer than 117 beats: under a minute at the default tempo.
    pub fn finish(&self, path: &[Cell], found: bool, style: Style) -> Song {
        let mut score = Score { composer: self, style, dice: style.seed.map(Noise::new), notes: Vec::new() };
        let search_end = score.line(&SEARCH, 0.0, &self.samples);
        let walk_start = next_bar(search_end);
        let walk_end = score.line(&WALK, walk_start, path);
        let ending = if path.is_empty() { search_end.ceil() } else { walk_end.ceil() };
        score.bass(ending);
        let end = score.ending(ending, found);

        let beat = style.tempo.beat_seconds();
        let section =
            |start: f64, end: f64, steps| Section { start: start * beat, length: (end - start) * beat, steps };
        Song {
            notes: score.into_notes(),
            tempo: style.tempo,
            search: section(0.0, search_end, self.closed),
            walk: section(walk_start, walk_end, path.len() as u64),
            seconds: end * beat + 2.0 * RELEASE_SECONDS,
        }
    }

    /// The straight line to the nearest goal. The search's own estimate would not do: it is
    /// always zero for Dijkstra.
    fn distance(&self, cell: Cell) -> f64 {
        let to = |goal: &Cell| {
            let gaps = [0, 1, 2].map(|axis| f64::from(goal[axis]) - f64::from(cell[axis]));
            gaps.iter().map(|gap| gap * gap).sum::<f64>().sqrt()
        };
        self.goals.iter().map(to).reduce(f64::min).unwrap_or(0.0)
    }

    fn pan(&self, cell: Cell) -> f32 {
        let [left, right] = [self.columns.start(), self.columns.end()].map(|&x| f64::from(x));
        let offset = 2.0 * f64::from(cell[0]) - left - right;
        // A note in one ear alone is tiring on headphones.
        (offset / (right - left).max(1.0)).clamp(-1.0, 1.0) as f32 * 0.8
    }
}

/// The first bar line that leaves at least a beat's breath after `beat`.
fn next_bar(beat: f64) -> f64 {
    ((beat + 1.0) / BAR).ceil() * BAR
}

/// A song being written. Its methods take and return times in beats.
struct Score<'a> {
    composer: &'a Composer,
    style: Style,
    dice: Option<Noise>,
    notes: Vec<Note>,
}

impl Score<'_> {
    /// Plays `cells`, thinned evenly, and returns when they end.
    fn line(&mut self, voice: &Voice, start: f64, cells: &[Cell]) -> f64 {
        let total = cells.len() as u64;
        let count = total.min(voice.most_notes);
        let pick = |note| cells[(note * (total - 1) / (count - 1).max(1)) as usize];
        let cells: Vec<Cell> = (0..count).map(pick).collect();
        let composer = self.composer;
        let distances = cells.iter().map(|&cell| composer.distance(cell));
        let farthest = distances.fold(1.0, f64::max);
        let top = 2 * self.style.scale.semitones().len();

        let (mut previous, mut repeats) = (None, 0);
        for (index, &cell) in cells.iter().enumerate() {
            let distance = composer.distance(cell);
            let degree = match &mut self.dice {
                Some(dice) => (dice.next() * (top + 1) as f32) as usize,
                // The top note is kept for arriving.
                None if distance == 0.0 => top,
                None => {
                    let level = ((farthest - distance) * top as f64 / farthest) as usize;
                    repeats = if previous == Some(level) { repeats + 1 } else { 0 };
                    previous = Some(level);
                    let turned = level.saturating_add_signed(TURN[repeats % TURN.len()]);
                    turned.min(top - 1)
                }
            };
            let at = start + index as f64 * voice.spacing;
            let accent = if at.fract() == 0.0 { 14 } else { 0 };
            let key = self.style.scale.key(voice.tonic, degree);
            self.notes.push(Note {
                pan: composer.pan(cell),
                part: voice.part,
                ..self.note(at, voice.ring, key, voice.velocity + accent)
            });
        }
        start + count as f64 * voice.spacing
    }

    fn bass(&mut self, until: f64) {
        let bars = (until / BAR).ceil() as usize;
        for bar in 0..bars {
            // The last bar is always the dominant, which asks to be resolved.
            let root = if bar + 1 == bars { 7 } else { BASS_LINE[bar % 4] };
            let key = self.style.scale.snap(BASS_TONIC + root);
            let at = bar as f64 * BAR;
            self.notes.push(self.note(at, BAR.min(until - at), key, 76));
        }
    }

    /// Success strums up the tonic chord. Failure sinks slowly through notes that avoid the tonic.
    fn ending(&mut self, start: f64, found: bool) -> f64 {
        let (keys, spacing): (&[u8], f64) =
            if found { (&[36, 48, 55, 64, 67, 72], 0.125) } else { (&[71, 67, 65, 59, 53, 43], 0.5) };
        let end = start + 5.0;
        for (index, &key) in keys.iter().enumerate() {
            let at = start + index as f64 * spacing;
            let key = self.style.scale.snap(key);
            self.notes.push(self.note(at, end - at, key, 80));
        }
        end
    }

    fn note(&self, at: f64, ring: f64, key: u8, velocity: u8) -> Note {
        let beat = self.style.tempo.beat_seconds();
        Note { start: at * beat, length: ring * beat, key, velocity, pan: 0.0, part: Part::Harmony }
    }

    /// Sorts the notes, and ends each one where its string is plucked again.
    fn into_notes(mut self) -> Vec<Note> {
        self.notes.sort_by(|a, b| a.start.total_cmp(&b.start));
        let mut next_pluck = [[f64::INFINITY; 128]; 3];
        for note in self.notes.iter_mut().rev() {
            let next = &mut next_pluck[note.part as usize][usize::from(note.key)];
            note.length = note.length.min(*next - note.start);
            *next = note.start;
        }
        self.notes
    }
}
