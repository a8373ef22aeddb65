//! `gridleap play`.
//!
//! Each search runs twice. A rehearsal writes its song, which is also its timetable. The show then
//! runs it again, as fast as the song says, for the terminal or a GIF to draw.

mod board;
mod film;
mod overlay;
mod show;
mod sound;
mod stage;
mod view;
mod words;

pub use film::Reel;

use crate::output::write_file;
use crate::progress::Progress;
use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridleap::Algorithm;
use gridleap_tune::{Scale, Style, Tempo};
use show::Rehearsal;
use stage::{Stage, StageArgs};
use std::io::IsTerminal;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Here --algorithm defaults to astar and --step-costs to 10,14.")]
pub struct Play {
    #[command(flatten)]
    stages: StageArgs,
    #[command(flatten)]
    music: MusicArgs,
    #[command(flatten)]
    files: FileArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Music")]
struct MusicArgs {
    /// The scale that notes come from
    #[arg(long, ignore_case = true, default_value = Scale::default().name())]
    #[arg(value_parser = PossibleValuesParser::new(Scale::ALL.map(Scale::name)).try_map(|name| name.parse::<Scale>()))]
    scale: Scale,
    /// Beats a minute, from 30 to 480; the search closes four nodes to a beat [default: 120]
    #[arg(long, value_name = "BPM", value_parser = clap::value_parser!(u32).try_map(Tempo::new))]
    tempo: Option<Tempo>,
    /// Play random notes of the scale, the same ones for the same seed
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Start with the sound off
    #[arg(long)]
    mute: bool,
}

#[derive(clap::Args)]
#[group(id = "recordings")]
#[command(next_help_heading = "Writing files instead of playing")]
struct FileArgs {
    /// The song as 16-bit stereo sound
    #[arg(long, value_name = "FILE")]
    wav: Option<PathBuf>,
    /// The song as notes
    #[arg(long, value_name = "FILE")]
    midi: Option<PathBuf>,
    /// The animation, in time with the song
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
}

impl Play {
    pub fn run(&self) -> Result<bool> {
        let mut stages = Stage::chosen(&self.stages)?;
        let algorithm = self.stages.algorithm();
        for stage in &stages {
            stage.check(algorithm)?;
        }
        let FileArgs { wav, midi, gif } = &self.files;
        let files: Vec<_> = [wav, midi, gif].into_iter().flatten().collect();
        if files.is_empty() {
            ensure!(
                std::io::stdout().is_terminal(),
                "play needs a terminal; --wav, --midi and --gif write files without one"
            );
            stages.extend(Stage::encores(&self.stages, &stages));
            return view::watch(&stages, algorithm, self.music.style(), self.music.mute);
        }
        ensure!(stages.len() == 1, "a file holds one map's search, but {} maps were given", stages.len());
        let mut taken: Vec<_> = self.stages.maps.iter().filter_map(|map| map.canonicalize().ok()).collect();
        for file in files {
            let path = file.canonicalize().or_else(|_| std::path::absolute(file))?;
            ensure!(!taken.contains(&path), "{} is named twice, and would be overwritten", file.display());
            taken.push(path);
        }
        self.record(&stages[0], algorithm)
    }

    fn record(&self, stage: &Stage, algorithm: Algorithm) -> Result<bool> {
        let rehearse = || Rehearsal::new(stage, algorithm, self.music.style(), |_| Ok(true));
        let rehearsal = Progress::during("Searching", rehearse)?.expect("nothing interrupts it");
        if let Some(path) = &self.files.wav {
            write_file(path, &rehearsal.song.to_wav())?;
        }
        if let Some(path) = &self.files.midi {
            write_file(path, &rehearsal.song.to_midi())?;
        }
        if let Some(path) = &self.files.gif {
            write_file(path, &Progress::during("Filming", || film::gif(&rehearsal))?)?;
        }
        rehearsal.report()
    }
}

impl MusicArgs {
    fn style(&self) -> Style {
        Style { scale: self.scale, tempo: self.tempo.unwrap_or_default(), seed: self.seed }
    }
}
