use crate::play::show::Rehearsal;
use crate::play::sound::Speaker;

/// What the viewer has chosen. It lasts from one level to the next.
pub struct Controls {
    pub paused: bool,
    pub speed: i32,
    pub zoomed: bool,
    pub muted: bool,
    pub speaker: Option<Speaker>,
}

impl Controls {
    pub fn rate(&self) -> f64 {
        2f64.powi(self.speed)
    }

    pub fn audible(&self) -> Option<&Speaker> {
        self.speaker.as_ref().filter(|_| !self.muted)
    }

    /// Hands the speaker the rest of a song, so that slow frames cannot upset the rhythm.
    pub fn cue(&self, from: Option<(&Rehearsal, f64)>) {
        let Some(speaker) = &self.speaker else { return };
        match from.filter(|_| !self.paused && !self.muted) {
            Some((rehearsal, time)) => speaker.player().play(&rehearsal.song, time, self.rate()),
            None => speaker.player().stop(),
        }
    }
}
