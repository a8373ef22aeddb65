use crate::output::Coordinates;
use anyhow::{Result, bail};
use gridleap::{Map, Point};

/// A cell as typed. It is checked once the map is known, so that an error can give the bounds.
#[derive(Debug, Clone)]
pub struct Position(String);

impl From<&str> for Position {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl Position {
    pub fn on(&self, map: &Map, option: &str) -> Result<Point> {
        let fault = match whole_numbers(&self.0).filter(|numbers| numbers.len() == map.dimensions()) {
            None => format!("is not a cell: give whole numbers as {} on the map", Self::form(map)),
            Some(numbers) => {
                let cell = Point::new(numbers[0], numbers[1], numbers.get(2).copied().unwrap_or(0));
                if map.bounds().contains(cell) {
                    return Ok(cell);
                }
                "is off the map".into()
            }
        };
        let [min, max] = [map.bounds().min, map.bounds().max].map(|corner| Coordinates::on(map, corner));
        bail!("{option} {} {fault}, which runs from {min} to {max}", self.0)
    }

    pub fn form(map: &Map) -> &'static str {
        if map.dimensions() == 3 { "x,y,z" } else { "x,y" }
    }
}

/// `1,2`, `(1, 2)` or `[1.0, 2.0]`.
pub fn whole_numbers(text: &str) -> Option<Vec<i32>> {
    let whole = |number: &str| number.trim().parse::<f64>().ok().filter(|n| n.fract() == 0.0).map(|n| n as i32);
    text.trim_matches(['(', ')', '[', ']', ' ']).split(',').map(whole).collect()
}
