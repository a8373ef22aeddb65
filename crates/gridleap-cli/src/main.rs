//! The `gridleap` command.

#![forbid(unsafe_code)]

mod args;
mod bench;
mod crowd;
mod draw;
mod field;
mod find;
mod info;
mod output;
mod play;
mod progress;

use clap::{Parser, Subcommand};
use std::process::ExitCode;

/// Finds, draws and times paths on game maps.
///
/// Exit status: 0 done, 1 no complete path or a wrong answer, 2 bad input.
#[derive(Parser)]
#[command(name = "gridleap", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find a path and draw it
    Find(find::Find),
    /// Run a scenario file, check every path and cost, and time it
    Bench(bench::Bench),
    /// Show a map's size, shape, walls and regions, and the layers and values in its file
    Info(info::Info),
    /// Show every cell that a budget reaches
    Range(field::Range),
    /// Show the cost and direction from every cell to a goal
    Field(field::Flow),
    /// Plan timed paths for many units that never collide
    Crowd(crowd::Crowd),
    /// Watch a search and hear it as a song
    Play(play::Play),
}

fn main() -> ExitCode {
    // `Ok(false)` is a sound question with a negative answer.
    let result = match Cli::parse().command {
        Command::Find(find) => find.run(),
        Command::Bench(bench) => bench.run(),
        Command::Info(info) => info.run(),
        Command::Range(range) => range.run(),
        Command::Field(flow) => flow.run(),
        Command::Crowd(crowd) => crowd.run(),
        Command::Play(play) => play.run(),
    };
    match result {
        Ok(done) => ExitCode::from(u8::from(!done)),
        Err(error) => {
            output::tell("error", format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;
    use gridleap_host::{FileOptions, Options};

    /// The flags for a map have forms of their own, so they are written by hand.
    #[test]
    fn every_option_of_a_map_has_a_flag() {
        let (renamed, left_to_the_file) = ([("step_size", "step"), ("costs", "cost")], ["origin", "layout"]);
        let needs_code = ["move_lists", "alternate"];
        let cli = super::Cli::command();
        for name in FileOptions::names().filter(|name| !left_to_the_file.contains(name) && !needs_code.contains(name)) {
            let flag = renamed.iter().find(|names| names.0 == name).map_or(name, |names| names.1).replace('_', "-");
            let mut flags = cli.find_subcommand("find").unwrap().get_arguments();
            assert!(flags.any(|arg| arg.get_long() == Some(&flag)), "{name} has no flag");
        }
    }
}
