//! Progress on standard error, shown only on a terminal and only once work proves long.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_millis(300);
const TICK: Duration = Duration::from_millis(100);

/// Clears itself when dropped.
pub struct Progress {
    bar: ProgressBar,
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    /// For work of a known length.
    pub fn bar(message: &'static str, length: u64) -> Self {
        Self::new(message, Some(length), "{msg} [{wide_bar}] {percent}% {eta}")
    }

    /// For work that can be counted, but has no known end.
    pub fn counter(message: &'static str) -> Self {
        Self::new(message, None, "{spinner} {msg} {human_pos} {elapsed}")
    }

    /// Shows a spinner while `work` runs.
    pub fn during<T>(message: &'static str, work: impl FnOnce() -> T) -> T {
        let _shown = Self::new(message, None, "{spinner} {msg} {elapsed}");
        work()
    }

    pub fn advance(&self, amount: u64) {
        self.bar.inc(amount);
    }

    pub fn reach(&self, position: u64) {
        self.bar.set_position(position);
    }

    fn new(message: &'static str, length: Option<u64>, template: &str) -> Self {
        let style = ProgressStyle::with_template(template).expect("the templates are valid").progress_chars("=> ");
        let bar =
            ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden()).with_style(style).with_message(message);
        let ticker = std::io::stderr().is_terminal().then(|| {
            let (bar, (running, stopped)) = (bar.clone(), mpsc::channel());
            let outlasts = move |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            let tick = move || {
                if outlasts(PATIENCE) {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    while outlasts(TICK) {
                        bar.tick();
                    }
                }
            };
            (running, thread::spawn(tick))
        });
        Self { bar, ticker }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((running, thread)) = self.ticker.take() {
            drop(running);
            _ = thread.join();
        }
        self.bar.finish_and_clear();
    }
}
