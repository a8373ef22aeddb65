//! The view in tmux, and the sound through PulseAudio. Each test has servers of its own.

use crate::Folder;
use crate::program::GRIDLEAP;
use std::collections::HashSet;
use std::fs::File;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

#[track_caller]
fn wait_until(mut done: impl FnMut() -> bool, state: impl Fn() -> String) {
    let started = Instant::now();
    while !done() {
        assert!(started.elapsed() < Duration::from_secs(60), "gave up waiting:\n{}", state());
        std::thread::sleep(Duration::from_millis(30));
    }
}

struct Terminal<'a>(&'a Folder);

impl<'a> Terminal<'a> {
    /// Plays in a shell that goes on to say how that ended and whether the terminal's settings changed.
    fn play(folder: &'a Folder, args: &str) -> Self {
        let script = format!(
            "before=$(stty -g)
            PULSE_SERVER=unix:$PWD/pulse sh -c 'echo $$ >pid; exec \"$0\" play {args}' '{GRIDLEAP}'
            echo status $?
            [ \"$(stty -g)\" = \"$before\" ] && echo settings kept
            read -r line"
        );
        folder.write("script.sh", &script);
        let terminal = Self(folder);
        terminal.tmux(&["new-session", "-d", "-x", "80", "-y", "24", "sh script.sh"]);
        terminal
    }

    fn tmux(&self, args: &[&str]) -> String {
        let mut command = Command::new("tmux");
        command.args(["-u", "-f", "/dev/null", "-S", "tmux"]).args(args).current_dir(&self.0.0);
        // The null sink is the only sound server that a test may find.
        command.env_remove("XDG_RUNTIME_DIR").env_remove("PULSE_RUNTIME_PATH").env_remove("PULSE_COOKIE");
        command.env("HOME", self.0.path("player")).env("LC_ALL", "C.UTF-8");
        String::from_utf8(command.output().expect("tmux is installed").stdout).unwrap()
    }

    fn press(&self, keys: &str) {
        self.tmux(&["send-keys"].into_iter().chain(keys.split(' ')).collect::<Vec<_>>());
    }

    fn screen(&self) -> String {
        self.tmux(&["capture-pane", "-p"])
    }

    #[track_caller]
    fn shows(&self, words: &[&str]) {
        let is_shown = || Some(self.screen()).is_some_and(|screen| words.iter().all(|word| screen.contains(word)));
        wait_until(is_shown, || format!("{words:?} in\n{}", self.screen()));
    }

    #[track_caller]
    fn is_restored(&self, status: &str) {
        self.shows(&[status, "settings kept"]);
        assert_eq!(self.tmux(&["display-message", "-p", "#{alternate_on} #{cursor_flag}"]), "0 1\n");
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
#[ignore = "needs tmux"]
fn keys_steer_the_show() {
    let folder = Folder::new();
    let terminal = Terminal::play(&folder, "level.txt island");
    terminal.shows(&["level.txt", "space pause", "q quit", "Sound no device"]);
    terminal.press("Space r");
    terminal.shows(&["Paused", "Node 0,0", "40 = 0 + 40", "open   3", "closed 1", "@ o ██  E", "10 straight, 14 diag"]);
    terminal.press("s");
    terminal.shows(&["Node 1,0", "40 = 10 + 30", "closed 2", "S @ ██"]);
    terminal.press("b");
    terminal.shows(&["Node 0,0", "closed 1"]);
    terminal.press("+ + Space");
    terminal.shows(&["Speed 4x", "Found: cost 68, 6 steps", "walked 6 of 6", "68 = 68 + 0", "+ + +"]);
    terminal.press("a");
    terminal.shows(&["Dijkstra", "no estimate", "walked 6 of 6"]);
    terminal.press("+ + n");
    terminal.shows(&["island", "No path", "open   0", "closed 322"]);
    terminal.press("q");
    terminal.is_restored("status 1");
    assert_eq!(terminal.screen().matches("playing silently").count(), 1);
}

#[test]
#[ignore = "needs tmux"]
fn thin_walls_and_one_way_edges_are_drawn() {
    let squares = "--thin-wall 3,0:4,0 --thin-wall 4,1:4,0 --thin-wall 3,0:3,1 --one-way 6,0:5,0 --one-way 6,1:6,0";
    let hexes = "--moves hex-odd-r --thin-wall 4,0:5,0 --thin-wall 4,0:3,1 --thin-wall 5,0:5,1";
    for (rules, row) in [(squares, "_▕__ <^^"), (hexes, "_▕ _")] {
        let folder = Folder::new();
        folder.write("yard.txt", "SE.....\n.......\n.......\n");
        Terminal::play(&folder, &format!("yard.txt {rules}")).shows(&[row]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn large_maps_scale_scroll_and_resize() {
    let folder = Folder::new();
    let terminal = Terminal::play(&folder, "--maze 201x101");
    terminal.shows(&["maze 1"]);
    terminal.press("+ + + +");
    terminal.shows(&["Found", "++", "@"]);
    terminal.press("Space r z");
    terminal.shows(&["│██@ "]);
    for (width, height) in [("1", "1"), ("9", "4"), ("30", "9"), ("50", "15")] {
        terminal.tmux(&["resize-window", "-x", width, "-y", height]);
        terminal.press("z");
        std::thread::sleep(Duration::from_millis(100));
    }
    terminal.shows(&["= G 0 + H", "│██@ ", "q quit"]);
    terminal.press("C-c");
    terminal.is_restored("status 0");
}

#[test]
#[ignore = "needs tmux"]
fn signals_leave_the_terminal_as_it_was() {
    for (signal, status) in [("HUP", "status 129"), ("INT", "status 130"), ("TERM", "status 143")] {
        let folder = Folder::new();
        let terminal = Terminal::play(&folder, "");
        terminal.shows(&["Searching"]);
        Command::new("sh").args(["-c", &format!("kill -{signal} $(cat pid)")]).current_dir(&folder.0).status().unwrap();
        terminal.is_restored(status);
    }
}

#[test]
#[ignore = "needs tmux and PulseAudio"]
fn live_sound_is_the_song_until_muted() {
    let folder = Folder::new();
    let socket = folder.path("pulse");
    let start = |command: &mut Command| {
        let command = command.env("HOME", folder.path("")).env("XDG_RUNTIME_DIR", folder.path(""));
        let command = command.env("PULSE_RUNTIME_PATH", folder.path("runtime")).stderr(Stdio::null());
        Process(command.spawn().expect("PulseAudio is installed"))
    };
    let _server = start(Command::new("pulseaudio").args([
        "-n",
        "--exit-idle-time=-1",
        "--load=module-null-sink format=float32le rate=44100 channels=2 norewinds=1",
        &format!("--load=module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()),
    ]));
    wait_until(|| socket.exists(), || "no server".into());
    let _recorder = start(
        Command::new("parec")
            .args(["--device=null.monitor", "--format=float32le", "--latency-msec=50", "--server"])
            .arg(&socket)
            .stdout(File::create(folder.path("heard")).unwrap()),
    );
    let heard = || -> Vec<i16> {
        folder.read("heard").as_chunks().0.iter().map(|&bytes| (f32::from_le_bytes(bytes) * 32767.0) as i16).collect()
    };
    let listen_for_a_second = || {
        let from = heard().len();
        wait_until(|| heard().len() > from + 88200, || "nothing is recorded".into());
        heard().split_off(from)
    };
    listen_for_a_second();

    let terminal = Terminal::play(&folder, "level.txt --tempo 240");
    terminal.shows(&["Sound on", "walked 6 of 6"]);
    listen_for_a_second();
    listen_for_a_second();
    folder.expect("level.txt --tempo 240 --wav song.wav", 0, "Found");
    let (song, recording) = (folder.wav("song.wav"), heard());
    let snatches: HashSet<_> = recording.windows(8).collect();
    let sounding: Vec<_> = song.chunks(8).filter(|snatch| snatch.iter().any(|&sample| sample != 0)).collect();
    let matched = sounding.iter().filter(|&snatch| snatches.contains(snatch)).count();
    assert!(matched * 100 > sounding.len() * 95, "{matched} of {} snatches were heard", sounding.len());

    terminal.press("m r");
    terminal.shows(&["Sound muted"]);
    assert!(listen_for_a_second().iter().all(|&sample| sample == 0));
    terminal.press("Space m r s");
    wait_until(|| listen_for_a_second().iter().any(|&sample| sample != 0), || "a single step is silent".into());
}
