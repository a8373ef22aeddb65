//! Songs, and the player that makes their samples.

use crate::bridge::{self, Result, invalid};
use gridleap_host::{Error, Options, Value, count};
use gridleap_tune::{self as tune, Style, Tempo};
use wasm_bindgen::prelude::*;

#[derive(Default)]
struct StyleOptions(Style);

impl Options for StyleOptions {
    fn names() -> impl Iterator<Item = &'static str> {
        ["scale", "tempo", "seed"].into_iter()
    }

    fn set(&mut self, name: &str, value: &Value) -> gridleap_host::Result<()> {
        let refuse = |error: tune::StyleError| Error::invalid(error.to_string());
        let whole = || bridge::whole(name, value.number(name)?);
        match name {
            "scale" => self.0.scale = value.text(name)?.parse().map_err(refuse)?,
            "tempo" => self.0.tempo = Tempo::new(whole()?).map_err(refuse)?,
            _ => self.0.seed = Some(whole()?),
        }
        Ok(())
    }
}

fn cells(flat: &[i32], dimensions: usize) -> impl Iterator<Item = tune::Cell> {
    flat.chunks_exact(dimensions).map(|cell| [cell[0], cell[1], cell.get(2).copied().unwrap_or(0)])
}

#[wasm_bindgen]
pub struct Composer {
    composer: tune::Composer,
    style: Style,
    dimensions: usize,
}

#[wasm_bindgen]
impl Composer {
    #[wasm_bindgen(constructor)]
    pub fn new(goals: &[i32], dimensions: usize, left: i32, right: i32, style: &JsValue) -> Result<Self> {
        let StyleOptions(style) = bridge::options(style, &[])?;
        let goals: Vec<_> = cells(goals, dimensions).collect();
        Ok(Self { composer: tune::Composer::new(&goals, left..=right), style, dimensions })
    }

    /// Listens to one slice of events.
    pub fn hear(&mut self, kinds: &[u8], at: &[i32]) {
        let closed = kinds.iter().map(|&kind| kind == gridleap::EventKind::Closed as u8);
        cells(at, self.dimensions).zip(closed).filter(|event| event.1).for_each(|event| self.composer.close(event.0));
    }

    pub fn finish(&self, path: &[i32], found: bool) -> Song {
        Song(self.composer.clone().finish(&cells(path, self.dimensions).collect::<Vec<_>>(), found, self.style))
    }
}

#[wasm_bindgen]
pub struct Song(tune::Song);

#[wasm_bindgen]
impl Song {
    pub fn seconds(&self) -> f64 {
        self.0.seconds()
    }

    pub fn steps(&self) -> f64 {
        self.0.steps() as f64
    }

    pub fn step_at(&self, seconds: f64) -> f64 {
        self.0.step_at(seconds) as f64
    }

    pub fn time_of(&self, step: f64) -> Result<f64> {
        Ok(self.0.time_of(count("the step", step)?))
    }

    /// Each note's start, length, key, velocity, pan and part, in turn.
    pub fn notes(&self) -> Vec<f64> {
        let numbers = |note: &tune::Note| {
            [note.start, note.length, note.key.into(), note.velocity.into(), note.pan.into(), (note.part as u8).into()]
        };
        self.0.notes().iter().flat_map(numbers).collect()
    }

    pub fn to_wav(&self) -> Vec<u8> {
        self.0.to_wav()
    }

    pub fn to_midi(&self) -> Vec<u8> {
        self.0.to_midi()
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Player(tune::Player);

#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn play(&mut self, song: &Song, from: f64, speed: f64) -> Result<()> {
        if !(from >= 0.0 && (0.01..=100.0).contains(&speed)) {
            return Err(invalid(format!("cannot play from {from} at speed {speed}: give 0 or more, and 0.01 to 100")));
        }
        self.0.play(&song.0, from, speed);
        Ok(())
    }

    pub fn pluck(&mut self, song: &Song, step: f64) -> Result<()> {
        song.0.note_of(count("the step", step)?).into_iter().for_each(|note| self.0.pluck(note));
        Ok(())
    }

    pub fn stop(&mut self) {
        self.0.stop();
    }

    /// Writes as many of the next frames as the shorter side holds.
    pub fn fill(&mut self, left: &mut [f32], right: &mut [f32]) {
        let mut frames = vec![[0.0; 2]; left.len().min(right.len())];
        self.0.fill(&mut frames);
        for ((left, right), frame) in left.iter_mut().zip(right).zip(frames) {
            [*left, *right] = frame;
        }
    }
}
