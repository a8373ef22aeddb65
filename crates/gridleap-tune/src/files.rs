//! Whole songs as samples, WAV and MIDI.

use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};
use midly::{Format, Header, MetaMessage, MidiMessage, Smf, Timing, Track, TrackEvent, TrackEventKind};

use crate::{Part, Player, SAMPLE_RATE, Song};

const TICKS_PER_BEAT: u16 = 480;
const PAN_CONTROLLER: u8 = 10;
/// Each part's track name and General MIDI program: the nylon and steel guitars.
const TRACKS: [(Part, &str, u8); 3] =
    [(Part::Search, "Search", 24), (Part::Walk, "Walk", 25), (Part::Harmony, "Harmony", 24)];
const IN_MEMORY: &str = "a song is small, and writing to memory cannot fail";

impl Song {
    /// Left and right samples at [`SAMPLE_RATE`].
    pub fn to_samples(&self) -> Vec<[f32; 2]> {
        let mut frames = vec![[0.0; 2]; (self.seconds * f64::from(SAMPLE_RATE)) as usize];
        let mut player = Player::default();
        player.play(self, 0.0, 1.0);
        player.fill(&mut frames);
        frames
    }

    /// A stereo 16-bit PCM WAV file.
    pub fn to_wav(&self) -> Vec<u8> {
        let spec =
            WavSpec { channels: 2, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let samples = self.to_samples().into_flattened();
        let mut file = Cursor::new(Vec::new());
        let mut wav = WavWriter::new(&mut file, spec).expect(IN_MEMORY);
        let mut data = wav.get_i16_writer(samples.len() as u32);
        for sample in samples {
            data.write_sample((sample * f32::from(i16::MAX)) as i16);
        }
        data.flush().expect(IN_MEMORY);
        wav.finalize().expect(IN_MEMORY);
        file.into_inner()
    }

    /// A Standard MIDI File with a track for the tempo and one for each part.
    pub fn to_midi(&self) -> Vec<u8> {
        let timing = Timing::Metrical(TICKS_PER_BEAT.into());
        let mut midi = Smf::new(Header::new(Format::Parallel, timing));
        let beat_micros = (self.tempo.beat_seconds() * 1e6).round() as u32;
        let tempo = TrackEventKind::Meta(MetaMessage::Tempo(beat_micros.into()));
        midi.tracks.push(track(vec![(0, tempo)]));
        for (part, name, program) in TRACKS {
            midi.tracks.push(self.part_track(part, name, program));
        }
        let mut file = Vec::new();
        midi.write_std(&mut file).expect(IN_MEMORY);
        file
    }

    fn part_track<'a>(&self, part: Part, name: &'a str, program: u8) -> Track<'a> {
        let ticks_per_second = f64::from(TICKS_PER_BEAT) / self.tempo.beat_seconds();
        let tick = |seconds: f64| (seconds * ticks_per_second).round() as u32;
        let channel = (part as u8).into();
        let send = |message| TrackEventKind::Midi { channel, message };
        let program = program.into();
        let name = MetaMessage::TrackName(name.as_bytes());
        let mut events = vec![(0, TrackEventKind::Meta(name)), (0, send(MidiMessage::ProgramChange { program }))];
        for note in self.notes.iter().filter(|note| note.part == part) {
            let (key, vel) = (note.key.into(), note.velocity.into());
            let controller = PAN_CONTROLLER.into();
            let value = ((64.0 + 63.0 * note.pan).round() as u8).into();
            let (on, off) = (tick(note.start), tick(note.start + note.length));
            events.extend([
                (on, send(MidiMessage::Controller { controller, value })),
                (on, send(MidiMessage::NoteOn { key, vel })),
                (off, send(MidiMessage::NoteOff { key, vel })),
            ]);
        }
        track(events)
    }
}

/// Turns absolute ticks into gaps. The sort is stable, so a key is let go before it is struck again.
fn track(mut events: Vec<(u32, TrackEventKind<'_>)>) -> Track<'_> {
    events.sort_by_key(|&(tick, _)| tick);
    let end = events.last().map_or(0, |&(tick, _)| tick);
    events.push((end, TrackEventKind::Meta(MetaMessage::EndOfTrack)));
    let mut now = 0;
    let timed = |(tick, kind): (u32, _)| {
        let delta = (tick - std::mem::replace(&mut now, tick)).into();
        TrackEvent { delta, kind }
    };
    events.into_iter().map(timed).collect()
}
