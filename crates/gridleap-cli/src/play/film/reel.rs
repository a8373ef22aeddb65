//! Pictures in, GIF out. Each frame holds only what changed, which keeps the file small.

use crate::draw::palette::{FLOOR, GOAL, PAPER, PATH, PORTAL, Rgb, START, Tone, WALL, mix};
use crate::play::board::Mark;
use crate::play::overlay::{TRAVELLER, tinted};
use anyhow::Result;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use std::collections::HashMap;
use tiny_skia::Pixmap;

/// The palette's first entry, which lets the frame before show through.
const UNCHANGED: u8 = 0;
/// In hundredths of a second. Browsers slow down anything shorter.
const SHORTEST_DELAY: u32 = 2;

pub struct Reel {
    encoder: Encoder<Vec<u8>>,
    palette: Vec<Rgb>,
    indices: HashMap<Rgb, u8>,
    shown: Vec<[u8; 4]>,
    /// When the last frame ends, in hundredths of a second.
    clock: u32,
}

impl Reel {
    pub fn new(width: u32, height: u32) -> Result<Self> {
        let palette = palette();
        let mut encoder = Encoder::new(vec![], width.try_into()?, height.try_into()?, palette.as_flattened())?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, palette, indices: HashMap::new(), shown: vec![[0; 4]; (width * height) as usize], clock: 0 })
    }

    /// Whether a frame that ends at this time would last long enough to be shown.
    pub fn has_room_before(&self, seconds: f64) -> bool {
        hundredths(seconds) >= self.clock + SHORTEST_DELAY
    }

    pub fn add(&mut self, picture: &Pixmap, until: f64) -> Result<()> {
        let (pixels, width) = (picture.data().as_chunks::<4>().0, picture.width() as usize);
        let (mut first, mut last) = ([usize::MAX; 2], [0; 2]);
        let rows = pixels.chunks(width).zip(self.shown.chunks(width)).enumerate();
        for (y, (new, old)) in rows.filter(|(_, (new, old))| new != old) {
            for x in (0..width).filter(|&x| new[x] != old[x]) {
                (first, last) = ([first[0].min(x), first[1].min(y)], [last[0].max(x), y]);
            }
        }
        let [left, top] = [0, 1].map(|i| first[i].min(last[i]));
        let patch = (top..=last[1]).flat_map(|y| y * width + left..y * width + last[0] + 1);
        let index = |at: usize| match std::mem::replace(&mut self.shown[at], pixels[at]) {
            old if old == pixels[at] => UNCHANGED,
            _ => {
                let [colour @ .., _] = pixels[at];
                *self.indices.entry(colour).or_insert_with(|| nearest(&self.palette, colour))
            }
        };
        let buffer = patch.map(index).collect();
        let start = std::mem::replace(&mut self.clock, hundredths(until));
        Ok(self.encoder.write_frame(&Frame {
            delay: (self.clock - start) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: left as u16,
            top: top as u16,
            width: (last[0] + 1 - left) as u16,
            height: (last[1] + 1 - top) as u16,
            buffer,
            ..Frame::default()
        })?)
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.encoder.into_inner()?)
    }
}

fn hundredths(seconds: f64) -> u32 {
    (seconds * 100.0).round() as u32
}

/// The main colours, and blends of each pair for the edges between them. One palette for the whole
/// film keeps colours from flickering.
fn palette() -> Vec<Rgb> {
    let [open, closed] = [Mark::Open, Mark::Closed].map(|mark| tinted(FLOOR, Some(mark)));
    let dear = Tone::Ground(100.0).colour();
    let main = [PAPER, FLOOR, WALL, PATH, START, GOAL, PORTAL, TRAVELLER, open, closed, dear];
    let pairs = (0..main.len()).flat_map(|i| (0..i).map(move |j| (main[i], main[j])));
    let blends = pairs.flat_map(|(a, b)| [0.15, 0.35, 0.6, 0.85].map(|part| mix(a, b, part)));
    [PAPER].into_iter().chain(main).chain([Tone::Ground(0.5).colour()]).chain(blends).collect()
}

fn nearest(palette: &[Rgb], colour: Rgb) -> u8 {
    let distance =
        |&index: &usize| (0..3).map(|i| u32::from(palette[index][i].abs_diff(colour[i])).pow(2)).sum::<u32>();
    (1..palette.len()).min_by_key(distance).unwrap_or(1) as u8
}
