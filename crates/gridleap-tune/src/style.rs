//! The listener's choices.

use std::{error::Error, fmt, ops::RangeInclusive, str::FromStr};

/// How a song sounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// Where the notes come from.
    pub scale: Scale,
    /// How fast they come.
    pub tempo: Tempo,
    /// With a seed, pitches are drawn at random from the scale instead of following progress.
    pub seed: Option<u32>,
}

/// A musical scale on C.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scale {
    /// C D E G A, in which no two notes clash.
    #[default]
    Pentatonic,
    /// C E♭ F G B♭.
    MinorPentatonic,
    /// C D E F G A B.
    Major,
    /// C D E♭ F G A♭ B♭.
    Minor,
    /// C D E♭ F G A B♭.
    Dorian,
    /// C E♭ F G♭ G B♭.
    Blues,
}

impl Scale {
    /// Every scale.
    pub const ALL: [Self; 6] =
        [Self::Pentatonic, Self::MinorPentatonic, Self::Major, Self::Minor, Self::Dorian, Self::Blues];

    /// The name that [`str::parse`] accepts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pentatonic => "pentatonic",
            Self::MinorPentatonic => "minor-pentatonic",
            Self::Major => "major",
            Self::Minor => "minor",
            Self::Dorian => "dorian",
            Self::Blues => "blues",
        }
    }

    /// The notes of one octave, in semitones above C.
    pub fn semitones(self) -> &'static [u8] {
        match self {
            Self::Pentatonic => &[0, 2, 4, 7, 9],
            Self::MinorPentatonic => &[0, 3, 5, 7, 10],
            Self::Major => &[0, 2, 4, 5, 7, 9, 11],
            Self::Minor => &[0, 2, 3, 5, 7, 8, 10],
            Self::Dorian => &[0, 2, 3, 5, 7, 9, 10],
            Self::Blues => &[0, 3, 5, 6, 7, 10],
        }
    }

    /// The MIDI key `degree` notes of the scale above the C that is `tonic`.
    pub(crate) fn key(self, tonic: u8, degree: usize) -> u8 {
        let octave = self.semitones();
        tonic + 12 * (degree / octave.len()) as u8 + octave[degree % octave.len()]
    }

    /// The highest key of the scale that is not above `key`.
    pub(crate) fn snap(self, key: u8) -> u8 {
        let below = self.semitones().iter().rfind(|&&note| note <= key % 12);
        key - key % 12 + below.unwrap_or(&0)
    }
}

impl FromStr for Scale {
    type Err = StyleError;

    fn from_str(name: &str) -> Result<Self, StyleError> {
        let named = |scale: &Self| scale.name().eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(named).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            StyleError(format!("unknown scale {name:?}: choose from {names}"))
        })
    }
}

/// Beats a minute. The search plays four notes to a beat and the walk two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tempo(u32);

impl Tempo {
    /// The tempos allowed.
    pub const RANGE: RangeInclusive<u32> = 30..=480;

    /// Refuses a tempo outside [`Self::RANGE`].
    pub fn new(beats_per_minute: u32) -> Result<Self, StyleError> {
        if Self::RANGE.contains(&beats_per_minute) {
            return Ok(Self(beats_per_minute));
        }
        let (least, most) = Self::RANGE.into_inner();
        Err(StyleError(format!("tempo {beats_per_minute} is not from {least} to {most} beats a minute")))
    }

    /// The length of one beat.
    pub(crate) fn beat_seconds(self) -> f64 {
        60.0 / f64::from(self.0)
    }
}

impl Default for Tempo {
    fn default() -> Self {
        Self(120)
    }
}

/// An unknown scale or a tempo out of range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StyleError(String);

impl fmt::Display for StyleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for StyleError {}
