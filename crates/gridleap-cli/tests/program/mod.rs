use std::process::Command;

pub const GRIDLEAP: &str = env!("CARGO_BIN_EXE_gridleap");

/// The program under test, started through the emulator that `GRIDLEAP_RUNNER` names, if any.
pub fn gridleap() -> Command {
    let Some(runner) = std::env::var_os("GRIDLEAP_RUNNER") else { return Command::new(GRIDLEAP) };
    let mut command = Command::new(runner);
    command.arg(GRIDLEAP);
    command
}
