use anyhow::{Context, Result};
use gridleap::{Map, Point};
use gridleap_host::Space;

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
        let coordinates = numbers(&self.0)
            .with_context(|| format!("{option} {} is not a cell: give it as {}", self.0, Self::form(map)))?;
        Ok(Space::of(map).point(option, &coordinates)?)
    }

    pub fn form(map: &Map) -> &'static str {
        if map.dimensions() == 3 { "x,y,z" } else { "x,y" }
    }
}

/// `1,2`, `(1, 2)` or `[1.0, 2.0]`.
pub fn numbers(text: &str) -> Option<Vec<f64>> {
    text.trim_matches(['(', ')', '[', ']', ' ']).split(',').map(|number| number.trim().parse().ok()).collect()
}

/// Splits `thing=cost` or a bare `thing`.
pub fn priced(text: &str) -> Result<(&str, Option<f64>)> {
    let Some((thing, cost)) = text.split_once('=') else { return Ok((text, None)) };
    Ok((thing, Some(cost.trim().parse().with_context(|| format!("the cost {cost:?} is not a number"))?)))
}
