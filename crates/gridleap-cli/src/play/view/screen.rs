//! The terminal, which is put back as it was however the program ends.

use anyhow::{Context, Result};
use ratatui::crossterm::event::{self, KeyCode, KeyModifiers};
use ratatui::crossterm::terminal::{Clear, ClearType};
use ratatui::crossterm::{cursor, execute};
use ratatui::{DefaultTerminal, Frame};
use std::time::Duration;

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Pause,
    Step,
    Back,
    Faster,
    Slower,
    Restart,
    NextLevel,
    NextAlgorithm,
    Zoom,
    Mute,
    Quit,
}

pub const KEY_HELP: [(&str, &str); 10] = [
    ("space", "pause"),
    ("s", "step"),
    ("b", "back"),
    ("+ -", "speed"),
    ("r", "restart"),
    ("n", "next level"),
    ("a", "algorithm"),
    ("z", "zoom"),
    ("m", "mute"),
    ("q", "quit"),
];

pub struct Screen(DefaultTerminal);

impl Screen {
    pub fn enter() -> Result<Self> {
        #[cfg(unix)]
        restore_on_signals()?;
        // This also restores the terminal before a panic's message is printed.
        let screen = Self(ratatui::try_init().inspect_err(|_| restore()).context("cannot use the terminal")?);
        // Not every terminal has a blank second screen to switch to.
        execute!(std::io::stdout(), Clear(ClearType::All))?;
        Ok(screen)
    }

    pub fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> Result<()> {
        self.0.draw(render)?;
        Ok(())
    }

    /// The next key, or `None` on any other event or when the patience, if any, runs out.
    pub fn key(&mut self, patience: Option<Duration>) -> Result<Option<Key>> {
        if !patience.map_or(Ok(true), event::poll)? {
            return Ok(None);
        }
        let Some(press) = event::read()?.as_key_press_event() else { return Ok(None) };
        let letter = match press.code {
            KeyCode::Char('c') if press.modifiers.contains(KeyModifiers::CONTROL) => 'q',
            KeyCode::Char(letter) => letter.to_ascii_lowercase(),
            KeyCode::Right => 's',
            KeyCode::Left => 'b',
            KeyCode::Up => '+',
            KeyCode::Down => '-',
            KeyCode::Esc => 'q',
            _ => return Ok(None),
        };
        Ok(Some(match letter {
            ' ' | 'p' => Key::Pause,
            's' | '.' => Key::Step,
            'b' | ',' => Key::Back,
            '+' | '=' => Key::Faster,
            '-' | '_' => Key::Slower,
            'r' => Key::Restart,
            'n' => Key::NextLevel,
            'a' => Key::NextAlgorithm,
            'z' => Key::Zoom,
            'm' => Key::Mute,
            'q' => Key::Quit,
            _ => return Ok(None),
        }))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    // If these fail, the terminal has gone.
    _ = ratatui::try_restore();
    _ = execute!(std::io::stdout(), cursor::Show);
}

#[cfg(unix)]
fn restore_on_signals() -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        for signal in signals.forever() {
            let _no_more_frames = std::io::stdout().lock();
            restore();
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}
