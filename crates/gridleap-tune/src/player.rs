//! From notes to samples.

use std::collections::VecDeque;

use crate::{Note, Song, string::PluckedString};

/// Frames a second.
pub const SAMPLE_RATE: u32 = 44_100;

/// Notes beyond this many at once are left out; cutting a ringing one short would click.
const MOST_STRINGS: usize = 32;

/// Makes stereo samples on demand, for a device or a file. It is silent until given notes.
#[derive(Default)]
pub struct Player {
    /// Notes to come, in order, each with the frame that it starts on.
    queue: VecDeque<(u64, Note)>,
    strings: Vec<PluckedString>,
    frame: u64,
}

impl Player {
    /// Plays `song` from `from` seconds, at `speed` times its tempo and the same pitch, in place
    /// of whatever was to come.
    pub fn play(&mut self, song: &Song, from: f64, speed: f64) {
        let to_come = song.notes().iter().filter(|note| note.start >= from);
        let schedule = |note: &Note| {
            let wait = (note.start - from) / speed * f64::from(SAMPLE_RATE);
            let length = note.length / speed;
            let frame = self.frame.saturating_add(wait.round() as u64);
            (frame, Note { length, ..*note })
        };
        self.queue = to_come.map(schedule).collect();
    }

    /// Sounds one note now.
    pub fn pluck(&mut self, note: &Note) {
        if self.strings.len() < MOST_STRINGS {
            self.strings.push(PluckedString::new(note));
        }
    }

    /// Forgets the notes to come and quickly fades those that are ringing.
    pub fn stop(&mut self) {
        self.queue.clear();
        self.strings.iter_mut().for_each(PluckedString::damp);
    }

    /// Writes the next left and right samples, each strictly between -1 and 1. How the frames are
    /// divided between calls makes no difference to them.
    pub fn fill(&mut self, mut frames: &mut [[f32; 2]]) {
        while !frames.is_empty() {
            while let Some((_, note)) = self.queue.pop_front_if(|(at, _)| *at <= self.frame) {
                self.pluck(&note);
            }
            let until_next = self.queue.front().map(|(at, _)| at - self.frame);
            let count = until_next.unwrap_or(u64::MAX).min(frames.len() as u64);
            let (run, rest) = frames.split_at_mut(count as usize);
            run.fill([0.0; 2]);
            self.strings.retain_mut(|string| {
                string.add_to(run);
                !string.is_silent()
            });
            run.as_flattened_mut().iter_mut().for_each(limit);
            self.frame += count;
            frames = rest;
        }
    }
}

/// Leaves ordinary levels alone and bends the rare pile-up smoothly under full scale.
fn limit(sample: &mut f32) {
    const KNEE: f32 = 0.7;
    const ROOM: f32 = 0.25;
    let excess = sample.abs() - KNEE;
    if excess > 0.0 {
        *sample = (KNEE + ROOM * excess / (ROOM + excess)).copysign(*sample);
    }
}
