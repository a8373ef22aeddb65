//! `gridleap play`, run as a user would.

mod files;
#[cfg(target_os = "linux")]
mod live;
#[path = "../program/mod.rs"]
mod program;

use std::path::PathBuf;
use std::process::Output;

/// The way round the wall costs 68, in 6 steps.
const LEVEL: &str = "S010E\n00100\n00000\n";

/// A folder to work in, which holds `LEVEL` as level.txt.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("level.txt", LEVEL);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn wav(&self, name: &str) -> Vec<i16> {
        hound::WavReader::open(self.path(name)).unwrap().samples().map(Result::unwrap).collect()
    }

    /// The exit status, and all that was printed.
    fn play(&self, args: &str) -> (i32, String) {
        let mut command = program::gridleap();
        let Output { status, stdout, stderr } =
            command.arg("play").args(args.split_whitespace()).current_dir(&self.0).output().unwrap();
        (status.code().unwrap(), String::from_utf8([stdout, stderr].concat()).unwrap())
    }

    #[track_caller]
    fn expect(&self, args: &str, status: i32, words: &str) {
        let result = self.play(args);
        assert!(result.0 == status && result.1.contains(words), "{args}: {result:?}");
    }
}
