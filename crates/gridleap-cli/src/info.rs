//! `gridleap info`.

use crate::args::{Level, MapArgs};
use crate::output::{Coordinates, counted, print, print_json, printable, rounded};
use crate::progress::Progress;
use anyhow::Result;
use gridleap::{Cell, HexLayout, Point};
use gridleap_formats::{Contents, Layout, Value};
use serde_json::json;
use std::path::PathBuf;

/// How many items of a list the text shows. JSON shows all.
const SHOWN: usize = 64;

#[derive(clap::Args)]
pub struct Info {
    /// A map file, or - for standard input
    map: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: MapArgs,
}

impl Info {
    pub fn run(&self) -> Result<bool> {
        match self.rules.load(&self.map) {
            Ok(level) => self.show(level.file.contents(), Ok(&level)),
            // Finding out what there is to choose from is what this command is for.
            Err(error) => match error.downcast_ref().and_then(gridleap_formats::Error::choices) {
                Some(contents) => self.show(contents, Err(error.to_string())),
                None => Err(error),
            },
        }
    }

    /// `level` is an error while a choice is still to be made.
    fn show(&self, contents: &Contents, level: Result<&Level, String>) -> Result<bool> {
        let regions =
            level.as_ref().ok().and_then(|level| Progress::during("Counting regions", || level.map().region_count()));
        if self.json {
            print_json(&to_json(contents, level, regions))
        } else {
            print(to_text(contents, level, regions))
        }?;
        Ok(true)
    }
}

fn shape(layout: Layout) -> String {
    let shifts = |layout| match layout {
        HexLayout::OddR => "odd-r",
        HexLayout::EvenR => "even-r",
        HexLayout::OddQ => "odd-q",
        HexLayout::EvenQ => "even-q",
        HexLayout::Axial => "axial",
    };
    match layout {
        Layout::Square => "square".into(),
        Layout::Voxel => "voxel".into(),
        Layout::Hex(layout) => format!("hex-{}", shifts(layout)),
        Layout::Staggered(layout) => format!("staggered-{}", shifts(layout)),
    }
}

fn open_cells(level: &Level) -> usize {
    level.map().size().iter().map(|&side| side as usize).product::<usize>() - level.map().wall_count()
}

fn to_json(contents: &Contents, level: Result<&Level, String>, regions: Option<usize>) -> serde_json::Value {
    let value = |Value { label, name, count, cell, .. }: &Value| json!({"value": label, "name": name, "cells": count, "open": cell.map(Cell::is_open), "cost": cell.and_then(Cell::cost)});
    let (choice, level) = (level.as_ref().err().cloned(), level.ok());
    let cells = |pick: fn(&Level) -> Vec<Point>| {
        level.map(|level| pick(level).into_iter().map(|cell| Coordinates::on(level.map(), cell)).collect::<Vec<_>>())
    };
    json!({
        "format": contents.format.to_string(),
        "size": Some(&contents.size).filter(|size| !size.is_empty()),
        "origin": level.map(|level| Coordinates::on(level.map(), level.file.origin())),
        "shape": level.map(|level| shape(level.layout)),
        "walls": level.map(|level| level.map().wall_count()),
        "open": level.map(open_cells),
        "regions": regions,
        "starts": cells(|level| level.file.starts()),
        "goals": cells(|level| level.file.goals()),
        "levels": contents.levels,
        "layers": contents.layers,
        "values": contents.values.iter().map(value).collect::<Vec<_>>(),
        "choose": choice,
    })
}

fn to_text(contents: &Contents, level: Result<&Level, String>, regions: Option<usize>) -> String {
    let mut text = String::new();
    let mut row = |heading: &str, items: Vec<String>| {
        let rest = (items.len() > SHOWN).then(|| format!("and {} more", items.len() - SHOWN));
        for (i, item) in items.into_iter().take(SHOWN).chain(rest).enumerate() {
            text += &format!("{:9}{}\n", if i == 0 { heading } else { "" }, printable(&item));
        }
    };
    row("Format", vec![contents.format.to_string()]);
    let sides: Vec<String> = contents.size.iter().map(u32::to_string).collect();
    row("Size", sides.first().map(|_| sides.join("x")).into_iter().collect());
    if let Ok(level) = level {
        let name = |cell| Coordinates::on(level.map(), cell).to_string();
        row("Cells", vec![format!("{} to {}", name(level.map().bounds().min), name(level.map().bounds().max))]);
        row("Shape", vec![shape(level.layout)]);
        row("Walls", vec![level.map().wall_count().to_string()]);
        row("Open", vec![open_cells(level).to_string()]);
        row("Regions", vec![regions.map_or("not defined for these moves".into(), |count| count.to_string())]);
        row("Start", level.file.starts().into_iter().map(name).collect());
        row("Goal", level.file.goals().into_iter().map(name).collect());
    }
    row("Levels", contents.levels.clone());
    row("Layers", contents.layers.clone());
    let value = |value: &Value| {
        let meaning = match value.cell {
            None => "undecided".into(),
            Some(Cell::Wall) => "wall".into(),
            Some(Cell::FLOOR) => "open".into(),
            Some(Cell::Open(cost)) => format!("cost {}", rounded(cost)),
        };
        format!("{value}: {meaning}, {}", counted(value.count, "cell"))
    };
    row("Values", contents.values.iter().map(value).collect());
    row("Choose", level.err().into_iter().collect());
    text
}
