//! Timing calls beside their baselines, and ranking the gaps.

use anyhow::Result;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// How long to keep calling each side of a comparison.
const PATIENCE: Duration = Duration::from_millis(60);

/// What a feature is held to: a baseline's name, and how many times faster than that it should be.
#[derive(Clone, Copy)]
pub struct Goal(pub &'static str, pub f64);

impl Goal {
    /// At most so many times as long as the baseline.
    pub fn within(times: f64, baseline: &'static str) -> Self {
        Self(baseline, 1.0 / times)
    }

    /// A speed beside this goal, in the words that suit the goal.
    fn describe(self, speed: f64) -> String {
        match self {
            Self(baseline, goal) if goal < 1.0 => {
                format!("{:>8.2} times as long as {baseline} (goal {:.1})", 1.0 / speed, 1.0 / goal)
            }
            Self(baseline, goal) => format!("{speed:>8.2} times as fast as {baseline} (goal {goal})"),
        }
    }
}

struct Row {
    map: String,
    feature: String,
    goal: Goal,
    speed: f64,
}

pub struct Report {
    wanted: String,
    map: String,
    rows: Vec<Row>,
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
        goal: Goal,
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
            times = [times[0] + time(&mut ours, inputs.clone())?, times[1] + time(&mut baseline, inputs.clone())?];
            calls = inputs.end;
        }
        let [ours, theirs] = times.map(|time| time.as_secs_f64() * 1e6 / calls as f64);
        self.record(feature, goal, ours, theirs);
        Ok(())
    }

    /// Adds a comparison of two times in microseconds.
    pub fn record(&mut self, feature: &str, goal: Goal, ours: f64, theirs: f64) {
        println!("  {feature:<26} {ours:>11.2}  {}", goal.describe(theirs / ours));
        self.rows.push(Row { map: self.map.clone(), feature: feature.to_owned(), goal, speed: theirs / ours });
    }

    /// Prints each feature's geometric mean over the maps, and then the widest gaps.
    pub fn rank(mut self) {
        println!("\ngeometric means");
        for (place, Row { feature, goal, .. }) in self.rows.iter().enumerate() {
            let logs: Vec<f64> =
                self.rows.iter().filter(|row| row.feature == *feature).map(|row| row.speed.ln()).collect();
            if self.rows[..place].iter().all(|earlier| earlier.feature != *feature) {
                println!("  {feature:<26} {}", goal.describe((logs.iter().sum::<f64>() / logs.len() as f64).exp()));
            }
        }
        let share_of_goal = |row: &Row| row.speed / row.goal.1;
        self.rows.sort_by(|a, b| share_of_goal(a).total_cmp(&share_of_goal(b)));
        let missed = self.rows.partition_point(|row| share_of_goal(row) < 1.0);
        println!("\n{missed} of {} goals missed, the widest gaps first", self.rows.len());
        for Row { map, feature, goal, speed } in self.rows.iter().take(missed.min(40)) {
            println!("  {map:<18} {feature:<26} {}", goal.describe(*speed));
        }
    }
}

pub fn time<A>(
    mut call: impl FnMut(usize) -> gridleap::Result<A>,
    mut inputs: std::ops::Range<usize>,
) -> gridleap::Result<Duration> {
    let start = Instant::now();
    inputs.try_for_each(|input| call(input).map(|answer| _ = black_box(answer)))?;
    Ok(start.elapsed())
}
