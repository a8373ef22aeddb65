use super::position::{Position, numbers, priced};
use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridleap::{Axis, Corners, Edge, Offset};
use gridleap_formats::Layout;
use gridleap_host::{
    Entries, FromValue, MapOptions, MoveOptions, Moves, Named, Source, Value, Walking, Wrap, parse_wrap,
};

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Moving")]
pub struct MoveArgs {
    /// The pattern of moves [default: 8 on squares, 26 on voxels, or the map's own neighbours]
    #[arg(long, ignore_case = true, value_parser = named::<Moves>())]
    pub moves: Option<Moves>,
    /// Custom moves, each with an optional cost: "1,0;0,1;5,0=2"
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, conflicts_with = "moves", value_parser = offsets)]
    pub offsets: Option<Offsets>,
    /// Custom moves test only the cell that they land on
    #[arg(long, requires = "offsets")]
    pub leap: bool,
    /// A body that stands on the ground: height=2,climb=1,drop=3,gap=0,up=z,ladders=1,2 or any part of that
    #[arg(long, value_name = "RULES", num_args = 0..=1, default_missing_value = "", value_parser = walker)]
    pub walker: Option<Walking>,
    /// The size of a step, such as 0.5 or 5
    #[arg(long, value_name = "SIZE", allow_negative_numbers = true)]
    pub step: Option<f64>,
    /// When a diagonal step may pass walls [default: avoid]
    #[arg(long, ignore_case = true, value_parser = named::<Corners>())]
    pub corners: Option<Corners>,
    /// The cost of a straight and of a diagonal step
    #[arg(long, value_name = "S,D", allow_hyphen_values = true, value_parser = step_costs)]
    pub step_costs: Option<(f64, f64)>,
    /// The axes along which the map wraps around: x, y, xy
    #[arg(long, value_name = "AXES", value_parser = parse_wrap)]
    pub wrap: Option<Axes>,
    /// A portal between two cells, both ways, at a cost that defaults to 1; repeatable
    #[arg(long, value_name = "P:P[=C]", allow_hyphen_values = true, value_parser = portal)]
    portal: Vec<(Pair, f64)>,
    /// A portal from the first cell to the second; repeatable
    #[arg(long, value_name = "P:P[=C]", allow_hyphen_values = true, value_parser = portal)]
    one_way_portal: Vec<(Pair, f64)>,
    /// A wall between two cells that share a side; repeatable
    #[arg(long, value_name = "P:P", allow_hyphen_values = true, value_parser = pair)]
    thin_wall: Vec<Pair>,
    /// A side that can be crossed only from the first cell to the second; repeatable
    #[arg(long, value_name = "P:P", allow_hyphen_values = true, value_parser = pair)]
    one_way: Vec<Pair>,
}

// clap would take a bare `Vec` for a repeated option.
type Offsets = Vec<Offset>;
type Axes = Vec<Axis>;
type Pair = [Position; 2];

impl MoveArgs {
    /// These rules for a map whose file has `layout`.
    pub fn options(&self, layout: Layout) -> MapOptions {
        let movement = MoveOptions {
            moves: self.moves,
            offsets: self.offsets.clone(),
            leap: self.leap,
            corners: self.corners,
            step_costs: self.step_costs.map(Into::into),
            step_size: self.step,
            walker: self.walker.clone(),
            ..MoveOptions::default()
        };
        let wrap = Wrap(self.wrap.clone().unwrap_or_default());
        MapOptions { movement, wrap, layout: Some(layout), ..MapOptions::default() }
    }

    /// Adds the portals and edges.
    pub fn link(&self, source: &mut Source) -> Result<()> {
        let cells = |source: &Source, [from, to]: &Pair, option| {
            anyhow::Ok((from.on(source.map()?, option)?, to.on(source.map()?, option)?))
        };
        for (pair, cost) in &self.portal {
            let (from, to) = cells(source, pair, "--portal")?;
            source.edit(|map| map.add_portal(from, to, *cost).and_then(|()| map.add_portal(to, from, *cost)))?;
        }
        for (pair, cost) in &self.one_way_portal {
            let (from, to) = cells(source, pair, "--one-way-portal")?;
            source.edit(|map| map.add_portal(from, to, *cost))?;
        }
        for (pairs, option, edge) in
            [(&self.thin_wall, "--thin-wall", Edge::Wall), (&self.one_way, "--one-way", Edge::OneWay)]
        {
            for pair in pairs {
                let (from, to) = cells(source, pair, option)?;
                source.edit(|map| map.set_edge(from, to, edge))?;
            }
        }
        Ok(())
    }
}

fn named<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::NAMES.iter().map(|choice| choice.0)).try_map(|name| T::parse(&name))
}

fn offsets(list: &str) -> Result<Offsets> {
    let offset = |item: &str| {
        let (delta, cost) = priced(item)?;
        let offset = gridleap_host::offset(&numbers(delta).context("expected x,y or x,y,z, with ; between offsets")?)?;
        anyhow::Ok(cost.map_or(offset, |cost| offset.cost(cost)))
    };
    list.split(';').filter(|item| !item.trim().is_empty()).map(offset).collect()
}

/// A bare number continues the list before it.
fn walker(text: &str) -> Result<Walking> {
    let mut entries: Entries = vec![];
    let value = |text: &str| text.trim().parse().map_or_else(|_| Value::Text(text.trim().into()), Value::Number);
    for part in text.split([',', ';']).filter(|part| !part.trim().is_empty()) {
        match (part.split_once('='), entries.last_mut()) {
            (Some(("ladders", kind)), _) => entries.push(("ladders".into(), Value::List(vec![value(kind)]))),
            (Some((name, given)), _) => entries.push((name.trim().into(), value(given))),
            (None, Some((_, Value::List(kinds)))) => kinds.push(value(part)),
            _ => bail!("expected rules such as height=2,climb=1,drop=3"),
        }
    }
    Ok(Walking::read("--walker", &Value::Table(entries))?)
}

fn step_costs(text: &str) -> Result<(f64, f64)> {
    match numbers(text).as_deref() {
        Some(&[straight, diagonal]) => Ok((straight, diagonal)),
        _ => bail!("expected two numbers, such as 10,14"),
    }
}

fn pair(text: &str) -> Result<Pair> {
    let (from, to) = text.split_once(':').context("expected two cells, such as 1,2:1,3")?;
    Ok([from.into(), to.into()])
}

fn portal(text: &str) -> Result<(Pair, f64)> {
    let (cells, cost) = priced(text)?;
    Ok((pair(cells)?, cost.unwrap_or(1.0)))
}
