//! Output through the system's own audio library, which converts the sample rate if it must.

use anyhow::{Context, Result};
pub use cpal::Stream;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, StreamConfig};
use gridleap_tune::SAMPLE_RATE;

pub fn open(mut fill: impl FnMut(&mut [[f32; 2]]) + Send + 'static) -> Result<Stream> {
    let device = cpal::default_host().default_output_device().context("there is no output")?;
    let config = StreamConfig { channels: 2, sample_rate: SAMPLE_RATE, buffer_size: BufferSize::Default };
    let write = move |samples: &mut [f32], _: &_| fill(samples.as_chunks_mut().0);
    // If the device goes away, the show goes on without it.
    let stream = device.build_output_stream(config, write, |_| {}, None)?;
    stream.play()?;
    Ok(stream)
}
