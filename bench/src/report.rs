//! Timing calls beside their baselines, and ranking the gaps.

use anyhow::Result;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// How long to keep calling each side of a comparison.
const PATIENCE: Duration = Duration::from_millis(60);

/// What a feature is held to: a baseline's name, and how many times faster than that it should be.
pub struct Goal(pub &'static str, pub f64);

pub struct Report {
    wanted: String,
    map: String,
    /// Each comparison's speed as a fraction of its goal, with its line.
    rows: Vec<(f64, String)>,
}

impl Report {
    pub fn new(wanted: String) -> Self {
        Self { wanted, map: String::new(), rows: Vec::new() }
    }

    pub fn begin(&mut self, map: &str) {
        println!("\n{map}");
        self.map = map.to_owned();
    }

    pub fn wants(&self, feature: &str) -> bool {
        self.wanted.split(',').any(|text| feature.contains(text))
    }

    /// Times two calls on the same inputs, which are numbered from 0, taking turns so that a noisy
    /// machine slows both alike.
    pub fn compare<A, B>(
        &mut self,
        feature: &str,
        Goal(against, goal): Goal,
        mut ours: impl FnMut(usize) -> gridleap::Result<A>,
        mut baseline: impl FnMut(usize) -> gridleap::Result<B>,
    ) -> Result<()> {
        if !self.wants(feature) {
            return Ok(());
        }
        // The first calls build tables and take memory.
        black_box((ours(0)?, baseline(0)?));
        let (mut times, mut calls) = ([Duration::ZERO; 2], 0);
        while times[0].max(times[1]) < PATIENCE {
            let inputs = calls..(2 * calls).max(1);
            let start = Instant::now();
            inputs.clone().try_for_each(|input| ours(input).map(|answer| _ = black_box(answer)))?;
            let middle = Instant::now();
            inputs.clone().try_for_each(|input| baseline(input).map(|answer| _ = black_box(answer)))?;
            (times, calls) = ([times[0] + (middle - start), times[1] + middle.elapsed()], inputs.end);
        }
        let [ours, theirs] = times.map(|time| time.as_secs_f64() * 1e6 / calls as f64);
        let speed = theirs / ours;
        let line = format!("{feature:<22} {ours:>11.2}  {speed:>8.2}x {against} (goal {goal}x)");
        println!("  {line}");
        self.rows.push((speed / goal, format!("{:<18} {line}", self.map)));
        Ok(())
    }

    pub fn rank(mut self) {
        self.rows.sort_by(|a, b| a.0.total_cmp(&b.0));
        let missed = self.rows.partition_point(|row| row.0 < 1.0);
        println!("\n{missed} of {} goals missed, the widest gaps first", self.rows.len());
        for (_, line) in self.rows.iter().take(missed.min(40)) {
            println!("  {line}");
        }
    }
}
