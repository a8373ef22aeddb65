//! A map as plain data, and back.

use crate::arrays;
use crate::error::{Error, Result};
use crate::names::Named;
use crate::options::{FromValue, IndexOptions, MapOptions, MoveOptions, Options, Wrap};
use crate::profile::Profile;
use crate::source::Source;
use crate::space::{Space, size};
use crate::value::Value;
use gridleap::CancelFlag;
use gridleap::{Cell, Edge, IndexKind, Map, Point};
use gridleap_formats::Layout;

/// Version 1 had no number, no kinds and no closed costs. It listed edges and portals as values, and named a
/// layout by `shifts` and `staggered`.
const VERSION: u64 = 2;

/// Two cells and a number: a portal and its cost, or an edge and its place in `Edge::NAMES`.
type Link = (Point, Point, f64);

impl Source {
    /// The whole map as a table, which [`Self::restore`] opens in this release and in later ones.
    pub fn save(&self) -> Result<Value> {
        let (map, recipe) = (self.map()?, &self.recipe);
        let costs = || map.bounds().cells().map(|at| map.get(at).ok().and_then(Cell::cost));
        let (mut open, mut is_plain) = (arrays::filled(arrays::volume(map.bounds()).div_ceil(8), 0)?, true);
        costs().enumerate().for_each(|(index, cost)| {
            open[index / 8] |= u8::from(cost.is_some()) << (index % 8);
            is_plain &= cost.is_none_or(|cost| cost == 1.0);
        });
        let place = |edge| Edge::NAMES.iter().take_while(|name| name.1 != edge).count() as f64;
        let mut kinds = arrays::filled(if map.has_kinds() { arrays::volume(map.bounds()) } else { 0 }, 0)?;
        if map.has_kinds() {
            self.write_kinds(map.bounds(), &mut kinds)?;
        }
        let entries = [
            ("version", Value::Number(VERSION as f64)),
            ("size", numbers(map.size()[..map.dimensions()].iter().copied())),
            ("origin", point(map.bounds().min)),
            ("wrap", Value::Text(self.wrap()?)),
            ("layout", Value::Text(recipe.layout.name().into())),
            ("options", Value::Table(recipe.movement.clone())),
            // A bit for each cell, and then the cost of each open one unless all cost 1.
            ("open", Value::Bytes(open)),
            ("costs", packed(costs().take_while(|_| !is_plain).flatten())?),
            ("closed_costs", packed_links(map.closed_costs().map(|(cell, cost)| (cell, cell, cost)))?),
            ("edges", packed_links(map.edges().map(|(from, to, edge)| (from, to, place(edge))))?),
            ("portals", packed_links(map.portals())?),
            ("kinds", Value::Bytes(kinds)),
            ("index", self.save_index(&map.profile())?),
            ("starts", Value::List(self.starts().into_iter().map(point).collect())),
            ("goals", Value::List(self.goals().into_iter().map(point).collect())),
        ];
        Ok(Value::Table(entries.into_iter().map(|(name, value)| (name.into(), value)).collect()))
    }

    /// The map that [`Self::save`] described.
    pub fn restore(saved: &Value, cancel: Option<&CancelFlag>) -> Result<Self> {
        let part = |name: &str| match saved {
            Value::Table(entries) => entries.iter().find(|entry| entry.0 == name).map_or(&Value::Nil, |entry| &entry.1),
            _ => &Value::Nil,
        };
        if part("version").number("version").is_ok_and(|version| version > VERSION as f64) {
            return Err(Error::invalid("this map was saved by a later version of gridleap"));
        }
        let layout = match (part("layout"), part("shifts")) {
            (Value::Nil, Value::Nil) => Layout::Square,
            (Value::Nil, shifts) => match shifts.choice()? {
                Layout::Hex(shifts) if part("staggered").flag("staggered")? => Layout::Staggered(shifts),
                layout => layout,
            },
            (layout, _) => layout.choice()?,
        };
        let Value::Table(movement) = part("options") else { return Err(damaged()) };
        let options = MapOptions {
            origin: None,
            wrap: Wrap::read("wrap", part("wrap"))?,
            layout: Some(layout),
            movement: MoveOptions::read(movement, &[])?,
        };
        let origin = read_point(part("origin"))?;
        let map = read_cells(&size(&part("size").numbers("size")?)?, part("open"), part("costs"))?;
        let mut source = Self::new(map.with_origin(origin)?, &options)?;
        source.remember_movement(movement.clone());
        source.edit(|map| -> Result<()> {
            for (cell, _, cost) in read_links(part("closed_costs"))? {
                map.set(cell, cost)?;
                map.set_open(cell, false)?;
            }
            for (from, to, place) in read_links(part("edges"))? {
                map.set_edge(from, to, Edge::NAMES.get(place as usize).ok_or_else(damaged)?.1)?;
            }
            Ok(read_links(part("portals"))?
                .into_iter()
                .try_for_each(|(from, to, cost)| map.add_portal(from, to, cost))?)
        })?;
        for (marks, name) in source.recipe.marks.iter_mut().zip(["starts", "goals"]) {
            *marks =
                arrays::try_collect(part(name).list(name)?.iter().map(|mark| read_point(mark).map(|at| at - origin)))?;
        }
        match part("kinds") {
            Value::Bytes(kinds) if !kinds.is_empty() => {
                let area = source.space().area()?;
                source.check_area(area, kinds.len()).map_err(|_| damaged())?;
                source.paint_kinds(area, kinds)?;
            }
            Value::Bytes(_) | Value::Nil => {}
            _ => return Err(damaged()),
        }
        source.restore_index(None, part("index"), cancel).map(|()| source)
    }

    /// The budget of a profile's index, if it has one. It is built again, since it decides among equal paths.
    pub(crate) fn save_index(&self, rules: &gridleap::Profile) -> Result<Value> {
        if rules.on(self.map()?).index_kind() == IndexKind::None {
            return Ok(Value::Nil);
        }
        let built = self.recipe.indexes.iter().find(|index| index.0 == *rules);
        let budget = built.map(|index| index.1.budget()).unwrap_or_default();
        let work = budget.work.map_or(Value::Nil, |work| Value::Number(work as f64));
        Ok(Value::List(vec![Value::Number(budget.memory as f64), work]))
    }

    pub(crate) fn restore_index(
        &mut self,
        profile: Option<&Profile>,
        saved: &Value,
        cancel: Option<&CancelFlag>,
    ) -> Result<()> {
        let Ok([bytes, work]) = saved.pair("index", "a budget") else { return Ok(()) };
        let options =
            IndexOptions::read(&[("max_bytes".into(), bytes.clone()), ("max_work".into(), work.clone())], &[])?;
        self.prepare_for(profile, &options, cancel, |_| Ok(())).map(drop)
    }
}

pub(crate) fn damaged() -> Error {
    Error::invalid("the saved map has lost some of its parts")
}

fn numbers(numbers: impl Iterator<Item: Into<f64>>) -> Value {
    Value::List(numbers.map(|number| Value::Number(number.into())).collect())
}

fn point(point: Point) -> Value {
    numbers(<[i32; 3]>::from(point).into_iter())
}

fn read_point(saved: &Value) -> Result<Point> {
    Space::endless(3).point("a saved cell", &saved.numbers("a saved cell")?)
}

fn packed(numbers: impl Iterator<Item = f64>) -> Result<Value> {
    Ok(Value::Bytes(arrays::collect(numbers.map(f64::to_le_bytes))?.into_flattened()))
}

fn packed_links(links: impl Iterator<Item = Link>) -> Result<Value> {
    let coordinates = |cell: Point| <[i32; 3]>::from(cell).map(f64::from);
    packed(links.flat_map(|(from, to, number)| [from, to].into_iter().flat_map(coordinates).chain([number])))
}

fn read_cells(size: &[u32], open: &Value, costs: &Value) -> Result<Map> {
    let (Value::Bytes(open), Value::Bytes(costs)) = (open, costs) else { return Err(damaged()) };
    let open_count: usize = open.iter().map(|byte| byte.count_ones() as usize).sum();
    let volume: usize = size.iter().map(|&side| side as usize).product();
    if open.len() != volume.div_ceil(8) || !costs.is_empty() && costs.len() != 8 * open_count {
        return Err(damaged());
    }
    let mut open = open.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1 == 1));
    let mut costs = costs.as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes));
    Ok(Map::from_fn(size, |_| open.next().unwrap_or(false).then(|| costs.next().unwrap_or(1.0)))?)
}

fn read_links(saved: &Value) -> Result<Vec<Link>> {
    let unpack = |link: &[[u8; 8]; 7]| {
        let (link, space) = (link.map(f64::from_le_bytes), Space::endless(3));
        Ok((space.point("a saved cell", &link[..3])?, space.point("a saved cell", &link[3..6])?, link[6]))
    };
    let from_version_1 = |link: &Value| {
        let [from, to, detail] = link.list("a link")? else { return Err(damaged()) };
        let place = Edge::NAMES.iter().position(|name| detail.text("an edge").is_ok_and(|text| text == name.0));
        Ok((read_point(from)?, read_point(to)?, place.map_or_else(|| detail.number("a cost"), |at| Ok(at as f64))?))
    };
    match saved {
        Value::Nil => Ok(vec![]),
        Value::Bytes(bytes) if bytes.len() % 56 == 0 => {
            arrays::try_collect(bytes.as_chunks().0.as_chunks().0.iter().map(unpack))
        }
        Value::List(links) => arrays::try_collect(links.iter().map(from_version_1)),
        _ => Err(damaged()),
    }
}
