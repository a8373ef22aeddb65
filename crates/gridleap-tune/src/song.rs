//! Notes, and the timetable that ties them to a search.

use crate::Tempo;

/// What a note stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// A node that the search closed.
    Search,
    /// A step along the path: the melody.
    Walk,
    /// The bass line and the final chord.
    Harmony,
}

/// One pluck of a string.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// Seconds from the beginning of the song.
    pub start: f64,
    /// Seconds until the string is damped.
    pub length: f64,
    /// The MIDI key: 60 is middle C.
    pub key: u8,
    /// The MIDI velocity, up to 127.
    pub velocity: u8,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
    /// What the note stands for.
    pub part: Part,
}

/// A stretch of the song over which steps pass evenly, the first of them at its very start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Section {
    pub(crate) start: f64,
    pub(crate) length: f64,
    pub(crate) steps: u64,
}

impl Section {
    /// When the step with this index, from 0, happens.
    fn time_of(self, index: u64) -> f64 {
        self.start + self.length * index as f64 / self.steps as f64
    }

    fn steps_by(self, time: f64) -> u64 {
        if self.steps == 0 || time < self.start {
            return 0;
        }
        // The margin keeps rounding from putting a step's own time just before it.
        let passed = (time - self.start) / self.length * self.steps as f64 + 1e-4;
        (passed as u64).saturating_add(1).min(self.steps)
    }
}

/// A search set to music.
///
/// Its *steps* are the closed nodes followed by the cells of the path, numbered from 1. A long
/// search has many steps to a note.
#[derive(Clone, Debug, PartialEq)]
pub struct Song {
    pub(crate) notes: Vec<Note>,
    pub(crate) tempo: Tempo,
    pub(crate) search: Section,
    pub(crate) walk: Section,
    pub(crate) seconds: f64,
}

impl Song {
    /// Every note, in order of starting.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The length, including the last chord's fading.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The number of steps.
    pub fn steps(&self) -> u64 {
        self.search.steps + self.walk.steps
    }

    /// How many steps have happened by `time`, in seconds.
    pub fn step_at(&self, time: f64) -> u64 {
        self.search.steps_by(time) + self.walk.steps_by(time)
    }

    /// When `step` happens: 0 for step 0, and the end of the song past the last step.
    pub fn time_of(&self, step: u64) -> f64 {
        if step == 0 {
            0.0
        } else if step <= self.search.steps {
            self.search.time_of(step - 1)
        } else if step <= self.steps() {
            self.walk.time_of(step - 1 - self.search.steps)
        } else {
            self.seconds
        }
    }

    /// The note that stands for `step`, to sound when stepping by hand.
    pub fn note_of(&self, step: u64) -> Option<&Note> {
        let time = self.time_of(step) + 1e-9;
        let sounded = |note: &&Note| note.part != Part::Harmony && note.start <= time;
        self.notes.iter().rfind(sounded)
    }
}
