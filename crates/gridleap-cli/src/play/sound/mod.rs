//! Live sound.

#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "native.rs")]
mod device;
#[cfg(target_os = "linux")]
mod server;

use anyhow::Result;
use gridleap_tune::Player;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Plays whatever its player is given, until dropped.
pub struct Speaker {
    player: Arc<Mutex<Player>>,
    _stream: device::Stream,
}

impl Speaker {
    pub fn open() -> Result<Self> {
        let player = Arc::<Mutex<Player>>::default();
        let shared = player.clone();
        Ok(Self { player, _stream: device::open(move |frames| lock(&shared).fill(frames))? })
    }

    pub fn player(&self) -> MutexGuard<'_, Player> {
        lock(&self.player)
    }
}

fn lock(player: &Mutex<Player>) -> MutexGuard<'_, Player> {
    player.lock().unwrap_or_else(PoisonError::into_inner)
}
