//! What kinds of cell cost the unit.

use anyhow::{Context, Result};
use gridleap::{Cell, Point};
use gridleap_host::{KindCosts, ProfileOptions, Source};

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Moving")]
pub struct KindArgs {
    /// Cells of kind K cost F times as much, or with K=wall are walls; repeatable
    #[arg(long, alias = "kind-cost", value_name = "K=F", value_delimiter = ',', requires = "kinds", value_parser = kind_cost)]
    pub kind_costs: Vec<(u8, Option<f64>)>,
}

impl KindArgs {
    /// Makes each cell what it is to this unit. A command has no other unit, and its drawing and its
    /// messages then show the walls that the search met.
    pub fn apply(&self, source: &mut Source) -> Result<()> {
        if self.kind_costs.is_empty() {
            return Ok(());
        }
        let options = ProfileOptions { costs: KindCosts(self.kind_costs.clone()), ..ProfileOptions::default() };
        let (profile, map) = (source.profile(&options)?, source.map()?);
        let is_named =
            |cell: &Point| map.kind(cell).is_ok_and(|kind| self.kind_costs.iter().any(|cost| cost.0 == kind));
        let as_met = |cell| Ok((cell, Cell::from(profile.rules().on(map).cost(cell)?)));
        let cells: Vec<(Point, Cell)> = map.bounds().cells().filter(is_named).map(as_met).collect::<Result<_>>()?;
        source.edit(|map| cells.into_iter().try_for_each(|(at, cell)| map.set(at, cell))).context("with --kind-costs")
    }
}

pub fn kind(text: &str) -> Result<u8> {
    Ok(gridleap_host::kind(text.trim().parse().ok().context("the kind is not a number")?)?)
}

fn kind_cost(text: &str) -> Result<(u8, Option<f64>)> {
    let (given, factor) = text.split_once('=').context("expected K=F or K=wall, such as 1=2.5")?;
    let factor = if factor.trim().eq_ignore_ascii_case("wall") { Ok(f64::INFINITY) } else { factor.trim().parse() };
    Ok((kind(given)?, gridleap_host::cell(factor.ok().context("the factor is neither a number nor wall")?).cost()))
}
