//! A plucked string, after Karplus and Strong: one period of a wave goes round a loop that dulls
//! it a little each time.

use crate::{Note, SAMPLE_RATE, noise::Noise};

/// Fading in and out over these times keeps a note from clicking.
const ATTACK_SECONDS: f64 = 0.003;
pub(crate) const RELEASE_SECONDS: f64 = 0.08;

const RATE: f64 = SAMPLE_RATE as f64;
const ATTACK: f32 = (ATTACK_SECONDS * RATE) as f32;
const RELEASE: u32 = (RELEASE_SECONDS * RATE) as u32;
/// The share of its amplitude that a string loses in a second, were the loss not compounded.
const DECAY: f64 = 1.6;
/// The peak of a note at full velocity.
const LOUDNESS: f32 = 0.5;

pub(crate) struct PluckedString {
    wave: Vec<f32>,
    cursor: usize,
    feedback: f32,
    /// The all-pass coefficient that supplies the fraction of a sample in the period.
    tuning: f32,
    last_out: f32,
    last_dulled: f32,
    last_tuned: f32,
    gains: [f32; 2],
    age: u32,
    /// Samples until silence.
    life: u32,
}

impl PluckedString {
    pub(crate) fn new(note: &Note) -> Self {
        let key = note.key.min(127);
        let frequency = frequency(key);
        // Averaging delays by half a sample, and the all-pass is truest between 0.5 and 1.5.
        let delay = RATE / frequency - 0.5;
        let whole = (delay - 0.5).floor();
        let fraction = delay - whole;
        let strength = f32::from(note.velocity.min(127)) / 127.0;
        let pan = note.pan.clamp(-1.0, 1.0);
        let gain = |side: f32| LOUDNESS * strength * strength * (side / 2.0).sqrt();
        let wave = pluck(whole as usize, key);
        // The filters start as if the wave had already been round; zeros would notch it.
        let last = wave[wave.len() - 1];
        Self {
            wave,
            cursor: 0,
            feedback: (1.0 - DECAY / frequency) as f32,
            tuning: ((1.0 - fraction) / (1.0 + fraction)) as f32,
            last_out: last,
            last_dulled: last,
            last_tuned: last,
            gains: [gain(1.0 - pan), gain(1.0 + pan)],
            age: 0,
            life: ((note.length.min(60.0) * RATE) as u32) + RELEASE,
        }
    }

    pub(crate) fn is_silent(&self) -> bool {
        self.life == 0
    }

    pub(crate) fn damp(&mut self) {
        self.life = self.life.min(RELEASE);
    }

    pub(crate) fn add_to(&mut self, frames: &mut [[f32; 2]]) {
        for frame in frames.iter_mut().take(self.life as usize) {
            let out = self.wave[self.cursor];
            let dulled = 0.5 * self.feedback * (out + self.last_out);
            let tuned = self.tuning * (dulled - self.last_tuned) + self.last_dulled;
            (self.last_out, self.last_dulled, self.last_tuned) = (out, dulled, tuned);
            self.wave[self.cursor] = tuned;
            self.cursor += 1;
            if self.cursor == self.wave.len() {
                self.cursor = 0;
            }

            self.life -= 1;
            let attack = (self.age as f32 / ATTACK).min(1.0);
            let release = (self.life as f32 / RELEASE as f32).min(1.0);
            self.age += 1;
            let sample = out * attack * release * release;
            frame[0] += sample * self.gains[0];
            frame[1] += sample * self.gains[1];
        }
    }
}

/// Equal temperament by repeated multiplication, since `powf` differs between platforms.
fn frequency(key: u8) -> f64 {
    const KEY_ZERO: f64 = 8.175_798_915_643_707;
    const SEMITONE: f64 = 1.059_463_094_359_295_3;
    (0..key).fold(KEY_ZERO, |frequency, _| frequency * SEMITONE)
}

/// The string's shape as it is let go: pulled aside near one end, and a little rough.
///
/// Noise alone, the classic choice, leaves the fundamental of some notes nearly missing.
fn pluck(period: usize, key: u8) -> Vec<f32> {
    const PULLED_AT: f32 = 0.13;
    let mut noise = Noise::new(key.into());
    let (mut rough, mut smooth) = (0.0, 0.0);
    let shape = |index| {
        let along = index as f32 / period as f32;
        let pulled = (along / PULLED_AT).min((1.0 - along) / (1.0 - PULLED_AT));
        rough += 0.25 * (noise.next() - 0.5 - rough);
        smooth += 0.25 * (rough - smooth);
        // The roughness vanishes at both ends, so that the loop joins up.
        pulled + 8.0 * smooth * along * (1.0 - along)
    };
    let wave: Vec<f32> = (0..period).map(shape).collect();
    let mean = wave.iter().sum::<f32>() / period as f32;
    let peak = wave.iter().fold(0.0, |peak, x| (x - mean).abs().max(peak));
    wave.iter().map(|x| (x - mean) / peak).collect()
}
