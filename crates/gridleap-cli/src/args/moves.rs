use super::position::{Position, whole_numbers};
use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use gridleap::{Axis, Corners, Edge, HexLayout, Map, Movement, Offset};
use gridleap_formats::Layout;

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Moving")]
pub struct MoveArgs {
    /// [default: 8 on squares, 26 on voxels, or the map's own neighbours]
    #[arg(long, ignore_case = true)]
    pub moves: Option<Moves>,
    /// Custom moves, each with an optional cost: "1,0;0,1;5,0=2"
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, conflicts_with = "moves", value_parser = offsets)]
    pub offsets: Option<Offsets>,
    /// Custom moves test only the cell that they land on
    #[arg(long, requires = "offsets")]
    pub leap: bool,
    /// The size of a step, such as 0.5 or 5
    #[arg(long, value_name = "SIZE", allow_negative_numbers = true)]
    pub step: Option<f64>,
    /// When a diagonal step may pass walls [default: avoid]
    #[arg(long, ignore_case = true)]
    corners: Option<CornerName>,
    /// The cost of a straight and of a diagonal step
    #[arg(long, value_name = "S,D", allow_hyphen_values = true, value_parser = step_costs)]
    pub step_costs: Option<(f64, f64)>,
    /// The axes along which the map wraps around: x, y, xy
    #[arg(long, value_name = "AXES", value_parser = axes)]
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

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Moves {
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
    #[value(name = "6")]
    Six,
    #[value(name = "18")]
    Eighteen,
    #[value(name = "26")]
    TwentySix,
    HexOddR,
    HexEvenR,
    HexOddQ,
    HexEvenQ,
    HexAxial,
    Knight,
}

#[derive(Clone, Copy, ValueEnum)]
enum CornerName {
    Avoid,
    Cut,
    Tunnel,
}

impl MoveArgs {
    /// Gives these rules to a map whose file has `layout`. Returns the layout to draw it in.
    pub fn apply(&self, map: &mut Map, layout: Layout) -> Result<Layout> {
        let movement = self.movement(layout)?;
        let layout = movement.hex_layout().map_or(layout, Layout::Hex);
        map.set_movement(movement)?;
        if let Some(axes) = &self.wrap {
            map.set_wrap(axes)?;
        }
        let cells = |map: &Map, [from, to]: &Pair, option| anyhow::Ok((from.on(map, option)?, to.on(map, option)?));
        for (pair, cost) in &self.portal {
            let (from, to) = cells(map, pair, "--portal")?;
            map.add_portal(from, to, *cost)?;
            map.add_portal(to, from, *cost)?;
        }
        for (pair, cost) in &self.one_way_portal {
            let (from, to) = cells(map, pair, "--one-way-portal")?;
            map.add_portal(from, to, *cost)?;
        }
        for (pairs, option, edge) in
            [(&self.thin_wall, "--thin-wall", Edge::Wall), (&self.one_way, "--one-way", Edge::OneWay)]
        {
            for pair in pairs {
                let (from, to) = cells(map, pair, option)?;
                map.set_edge(from, to, edge)?;
            }
        }
        Ok(layout)
    }

    pub fn corners(&self) -> Corners {
        match self.corners {
            None | Some(CornerName::Avoid) => Corners::Avoid,
            Some(CornerName::Cut) => Corners::Cut,
            Some(CornerName::Tunnel) => Corners::Tunnel,
        }
    }

    fn movement(&self, layout: Layout) -> Result<Movement> {
        let mut step_costs = self.step_costs;
        let mut movement = match (&self.offsets, self.moves) {
            (Some(offsets), _) => {
                Movement::offsets(offsets.iter().map(|&step| if self.leap { step.leap() } else { step }))
            }
            (None, None | Some(Moves::Four | Moves::Eight)) if let Layout::Staggered(shifts) = layout => {
                let (straight, diagonal) = step_costs.take().unwrap_or((1.0, 2f64.sqrt()));
                Layout::staggered_movement(shifts, straight, (self.moves != Some(Moves::Four)).then_some(diagonal))
            }
            (None, None) => layout.movement(),
            (None, Some(Moves::Four | Moves::Eight | Moves::Knight))
                if !matches!(layout, Layout::Square | Layout::Voxel) =>
            {
                bail!("these --moves are for square cells, which this map does not have")
            }
            (None, Some(Moves::Four)) => Movement::four(),
            (None, Some(Moves::Eight)) => Movement::eight(),
            (None, Some(Moves::Six)) => Movement::six(),
            (None, Some(Moves::Eighteen)) => Movement::eighteen(),
            (None, Some(Moves::TwentySix)) => Movement::twenty_six(),
            (None, Some(Moves::HexOddR)) => Movement::hex(HexLayout::OddR),
            (None, Some(Moves::HexEvenR)) => Movement::hex(HexLayout::EvenR),
            (None, Some(Moves::HexOddQ)) => Movement::hex(HexLayout::OddQ),
            (None, Some(Moves::HexEvenQ)) => Movement::hex(HexLayout::EvenQ),
            (None, Some(Moves::HexAxial)) => Movement::hex(HexLayout::Axial),
            (None, Some(Moves::Knight)) => Movement::knight(),
        };
        if let Some((straight, diagonal)) = step_costs {
            movement = movement.step_costs(straight, diagonal);
        }
        Ok(movement.corners(self.corners()).step_size(self.step.unwrap_or(1.0)))
    }
}

/// Splits `thing=cost` or a bare `thing`.
fn priced(text: &str) -> Result<(&str, Option<f64>)> {
    let Some((thing, cost)) = text.split_once('=') else { return Ok((text, None)) };
    Ok((thing, Some(cost.trim().parse().with_context(|| format!("the cost {cost:?} is not a number"))?)))
}

fn offsets(list: &str) -> Result<Offsets> {
    let offset = |item: &str| {
        let (delta, cost) = priced(item)?;
        let offset = match whole_numbers(delta).as_deref() {
            Some(&[x, y]) => Offset::from((x, y)),
            Some(&[x, y, z]) => Offset::from((x, y, z)),
            _ => bail!("{delta:?} is not an offset: give whole numbers as x,y or x,y,z, with ; between offsets"),
        };
        Ok(cost.map_or(offset, |cost| offset.cost(cost)))
    };
    list.split(';').filter(|item| !item.trim().is_empty()).map(offset).collect()
}

fn step_costs(text: &str) -> Result<(f64, f64)> {
    let costs = text.split_once(',').and_then(|(a, b)| a.trim().parse().ok().zip(b.trim().parse().ok()));
    costs.context("expected two numbers, such as 10,14")
}

fn axes(text: &str) -> Result<Axes> {
    let axis = |name: char| match name.to_ascii_lowercase() {
        'x' => Ok(Axis::X),
        'y' => Ok(Axis::Y),
        'z' => Ok(Axis::Z),
        _ => bail!("expected x, y, z or several of them, such as xy"),
    };
    text.chars().filter(|&name| name != ',').map(axis).collect()
}

fn pair(text: &str) -> Result<Pair> {
    let (from, to) = text.split_once(':').context("expected two cells, such as 1,2:1,3")?;
    Ok([from.into(), to.into()])
}

fn portal(text: &str) -> Result<(Pair, f64)> {
    let (cells, cost) = priced(text)?;
    Ok((pair(cells)?, cost.unwrap_or(1.0)))
}
