//! Output through a PulseAudio server, or PipeWire's stand-in for one.

use anyhow::{Context, Result};
use gridleap_tune::SAMPLE_RATE;
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, PlaybackStream};
use std::sync::mpsc;
use std::time::Duration;

const FRAME_BYTES: usize = size_of::<[f32; 2]>();
/// The server's own choice is two seconds, which would leave the sound far behind the picture.
const LATENCY_FRAMES: u32 = SAMPLE_RATE / 12;
const PATIENCE: Duration = Duration::from_secs(3);

pub type Stream = PlaybackStream;

pub fn open(fill: impl FnMut(&mut [[f32; 2]]) + Send + 'static) -> Result<Stream> {
    // The client would wait for ever on a server that has hung.
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || _ = sender.send(connect(fill)));
    receiver.recv_timeout(PATIENCE).ok().context("the PulseAudio server does not answer")?
}

fn connect(mut fill: impl FnMut(&mut [[f32; 2]]) + Send + 'static) -> Result<Stream> {
    let server_chooses = u32::MAX;
    let params = PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 2, sample_rate: SAMPLE_RATE },
        channel_map: ChannelMap::stereo(),
        buffer_attr: BufferAttr {
            target_length: LATENCY_FRAMES * FRAME_BYTES as u32,
            max_length: server_chooses,
            pre_buffering: server_chooses,
            minimum_request_length: server_chooses,
            fragment_size: server_chooses,
        },
        flags: StreamFlags { adjust_latency: true, ..Default::default() },
        ..Default::default()
    };
    let mut frames = vec![];
    let source = move |bytes: &mut [u8]| {
        frames.resize(bytes.len() / FRAME_BYTES, [0.0; 2]);
        fill(&mut frames);
        for (bytes, sample) in bytes.as_chunks_mut().0.iter_mut().zip(frames.as_flattened()) {
            *bytes = sample.to_le_bytes();
        }
        frames.len() * FRAME_BYTES
    };
    let socket = super::server::connect(|name| std::env::var_os(name))?;
    // A server that needs no cookie still hangs up unless one of the full length is sent.
    let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
    let client = Client::new_unix(c"gridleap", socket, cookie.or(Some(vec![0; 256])))?;
    Ok(futures_executor::block_on(client.create_playback_stream(params, source.as_playback_source()))?)
}
