//! Every method: what it reads from its request, in order, and what it gives.

use super::functions::Functions;
use super::reply::{Reply, links, list, object};
use super::request::Request;
use crate::bridge::{self, Result, Thrown};
use gridleap::{Edge, IndexKind, Map, Path};
use gridleap_host::{self as host, Call, Coordinates, Events, Field, Listing, Named, Search, Searcher, Source};
use gridleap_host::{CellSet, Crowd, Options, PathExt, Profile, arrays, cell, cost, kind, parse_wrap, size};
use std::any::Any;
use std::cell::{RefCell, RefMut};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../dist/exchange.js")]
extern "C" {
    /// The argument that is not numbers, such as the options.
    fn detail() -> JsValue;
    #[wasm_bindgen(catch, js_name = tellProgress)]
    fn tell_progress(fraction: f64) -> Result<(), JsValue>;
}

fn index_options() -> Result<gridleap_host::IndexOptions> {
    bridge::options(&detail(), &["progress"])
}

fn tell(fraction: f64) -> Result<()> {
    tell_progress(fraction).map_err(Thrown)
}

/// Declares an enum for TypeScript, and the function that runs each of its variants.
macro_rules! methods {
    ($($name:ident($($argument:ident: $type:ty),*) { $($method:ident => $result:expr,)* })*) => {$(
        #[wasm_bindgen]
        pub enum $name { $($method),* }

        impl $name {
            pub fn run(self, $($argument: $type),*) -> Result<f64> {
                match self { $(Self::$method => apart(|| $result.reply())),* }
            }
        }
    )*};
}

methods! {
    Make(r: &Request) {
        Open => object(Source::new(Map::open(size(r.list())?)?, &options()?)?),
        World => object(Source::world(&options()?)?),
        CellSet => object(r.cell_set()?),
        Path => Some(r.path()?),
        HeldPath => object(r.path()?),
        Reversed => Some(r.path()?.reversed()?),
        Joined => Some(r.path()?.joined(&r.path()?)?),
        Cells => r.path()?.list(Listing::Cells)?,
        Waypoints => waypoints(&r.path()?)?,
        Actions => r.path()?.action_names()?.join(" ").as_str(),
        Points => match r.path()?.list(Listing::Points)? {
            Coordinates::Whole(numbers) => list(&numbers)?,
            exact => exact.reply()?,
        },
    }

    OfSet(r: &Request, set: &mut CellSet) {
        Add => set.add(r.list())?,
        Remove => set.remove(r.list())?,
        Clear => set.clear(),
        Has => set.contains(r.list())?,
        Size => set.cells().len(),
        Cells => set.coordinates()?.reply().and(set.dimensions().reply())?,
    }

    Edit(r: &Request, source: &mut Source, profile: Option<&Profile>) {
        Set => edit(source, &|map| Ok(map.set(r.point("the cell")?, cell(r.number()))?))?,
        SetOpen => edit(source, &|map| Ok(map.set_open(r.point("the cell")?, r.number() != 0.0)?))?,
        Fill => edit(source, &|map| Ok(map.fill(r.point("the corner")?, r.point("the corner")?, cell(r.number()))?))?,
        SetEdge => edit(source, &|map| {
            Ok(map.set_edge(r.point("the cell")?, r.point("the cell")?, Edge::parse(&text())?)?)
        })?,
        SetWrap => edit(source, &|map| Ok(map.set_wrap(&parse_wrap(&text())?)?))?,
        SetPortal => source.set_portal(r.point("the entrance")?, r.point("the exit")?, r.number())?,
        Paint => source.paint(r.area()?, r.list().iter().map(|&cost| cell(cost)))?,
        FillKind => edit(source, &|map| {
            Ok(map.fill_kind(r.point("the corner")?, r.point("the corner")?, kind(r.number())?)?)
        })?,
        SetKind => edit(source, &|map| Ok(map.set_kind(r.point("the cell")?, kind(r.number())?)?))?,
        PaintKinds => source.paint_kinds(r.area()?, &arrays::try_collect(r.list().iter().map(|&it| kind(it)))?)?,
        SetMovement => source.adjust_movement(&options()?)?,
        MarkChanged => source.mark_changed()?,
        MarkChunkChanged => source.mark_chunk_changed(r.list())?,
        Recover => source.recover(),
        Prepare => source.prepare_for(profile, &index_options()?, None, tell)?.name(),
        PrepareSlice => source.prepare_slice(profile, (r.count("the work")?, &index_options()?), None, tell)?,
    }

    Ask(r: &Request, on: &Searcher<Functions>, held: Option<&dyn Any>) {
        Dimensions => r.space.dimensions,
        Bounds => r.space.area().map(|it| list(&[it.min.x, it.min.y, it.min.z, it.max.x, it.max.y, it.max.z]))??,
        Clone => object(on.source.try_clone()?),
        Profile => object(on.source.profile(&options()?)?),
        Get => cost(on.source.map()?.get(r.point("the cell")?)?),
        UnitCost => r.point("the cell").and_then(|at| on.profiled(|map| map.cost(at)))??.unwrap_or(f64::INFINITY),
        Kind => usize::from(on.source.map()?.kind(r.point("the cell")?)?),
        Kinds => over_area(r, 1, |area, kinds| on.source.write_kinds(area, kinds))?,
        Costs => over_area(r, 1, |area, costs| on.source.write_costs(area, costs, |cost| cost))?,
        Edges => links(on.source.map()?.edges().map(|(a, b, edge)| (a, b, edge.name().into())), r.space),
        Portals => links(on.source.map()?.portals().map(|(a, b, cost)| (a, b, cost.into())), r.space),
        Wrap => on.source.wrap()?.as_str(),
        WallCount => on.source.map()?.wall_count(),
        RegionCount => on.profiled(|map| map.region_count())??.map(|count| count as f64),
        Revision => on.source.map()?.revision() as f64,
        Memory => on.source.map()?.memory(),
        IsPrepared => on.profiled(|map| map.index_kind() != IndexKind::None)?,
        IsIndexStale => on.profiled(|map| map.is_index_stale())??,
        IndexMemory => on.profiled(|map| map.index_memory())?,
        WarmUp => on.warm_up(&r.options(Call::Sight))?,

        Find => on.find(r.point("the start")?, &r.goals()?, &r.options(Call::Find))?,
        Distance => on.distance(r.point("the start")?, &r.goals()?, &r.options(Call::Find))?,
        Search => object(RefCell::new(on.search(r.point("the start")?, &r.goals()?, &r.options(Call::Find))?)),
        Range => object(on.range(r.point("the start")?, r.number(), &r.options(Call::Field))?),
        Field => object(on.field(&r.goals()?, &r.options(Call::Field))?),
        IsConnected => on.is_connected(r.point("the cell")?, r.point("the cell")?, &r.options(Call::Connected))?,
        LineOfSight => on.line_of_sight(r.point("the cell")?, r.point("the cell")?, &r.options(Call::Sight))?,
        Price => on.price(&r.path()?, &r.options(Call::Price))?,
        IsPathOpen => on.is_path_open(&r.path()?, r.count("the steps walked")?, &r.options(Call::Price))?,
        IsHeldPathOpen => on.is_path_open(the(held), r.count("the steps walked")?, &r.options(Call::Price))?,
        RestOf => on.rest_of(&r.path()?, r.count("the steps walked")?, &r.options(Call::Price))?,

        Advance => advance(r, on, &mut the::<RefCell<Search>>(held).borrow_mut())?,
        Restarts => the::<RefCell<Search>>(held).borrow().restarts() as usize,
        FieldAdvance => the::<Field>(held).advance(on, r.count("the budget")?)?,
        FieldIsCurrent => the::<Field>(held).is_current(on),
        FieldAddGoal => the::<Field>(held).add_goal(on, r.point("the goal")?, r.number())?,
        FieldRemoveGoal => the::<Field>(held).remove_goal(on, r.point("the goal")?)?,
        FieldMemory => the::<Field>(held).memory(),
        FieldCost => the::<Field>(held).cost(on, r.point("the cell")?)?.unwrap_or(f64::INFINITY),
        FieldNext => match the::<Field>(held).next(on, r.point("the cell")?)? {
            Some(next) => list(&[next.x, next.y, next.z][..r.space.dimensions])?,
            None => 0.0,
        },
        FieldPath => the::<Field>(held).path(on, r.point("the cell")?)?,
        FieldReached => the::<Field>(held).reached(on).map(|it| it.cells.reply().and(it.costs.reply()))??,
        FieldCosts => over_area(r, 1, |area, costs| the::<Field>(held).write_costs(on, area, costs))?,
        FieldFlow => over_area(r, r.space.dimensions, |area, flow| the::<Field>(held).write_flow(on, area, flow))?,

        PlanCrowd => plan_crowd(r, on)?,
        Crowd => object(RefCell::new(on.crowd()?)),
        CrowdAdd => crowd(held).add(on, r.point("the start")?)?,
        CrowdRemove => crowd(held).remove(r.number())?,
        CrowdSend => crowd(held).send(r.list().iter().copied(), &r.goals()?)?,
        CrowdStep => crowd(held).step(on)?,
        CrowdPositions => crowd(held).positions().map(|it| it.units.reply().and(it.cells.reply()))??,
        CrowdPosition => list(&<[i32; 3]>::from(crowd(held).position(r.number())?)[..r.space.dimensions])?,
        CrowdStatus => crowd(held).status(r.number())?.name(),
        CrowdUnitAt => crowd(held).units().unit_at(r.point("the cell")?)?.map(|unit| unit as f64),
        CrowdSize => crowd(held).units().len(),
        CrowdMemory => crowd(held).units().memory(),
    }
}

/// Keeps each method a function of its own, so that it can go into the part of the module that needs it.
#[inline(never)]
fn apart(method: impl FnOnce() -> Result<f64>) -> Result<f64> {
    method()
}

fn options<T: Options>() -> Result<T> {
    bridge::options(&detail(), &[])
}

fn text() -> String {
    detail().as_string().unwrap_or_default()
}

/// These are cells even on a path whose steps end inside them.
fn waypoints(path: &Path) -> host::Result<Vec<i32>> {
    arrays::coordinates(path.waypoints().len(), path.waypoints(), path.dimensions())
}

fn the<T: Any>(held: Option<&dyn Any>) -> &T {
    held.and_then(<dyn Any>::downcast_ref).expect("it is held")
}

fn crowd(held: Option<&dyn Any>) -> RefMut<'_, Crowd> {
    the::<RefCell<Crowd>>(held).borrow_mut()
}

/// Gives the lower bound, and sends the paths' lengths, their cells, and any reason and explanation.
fn plan_crowd(request: &Request, on: &Searcher<Functions>) -> Result<f64> {
    let starts = arrays::try_collect((0..request.number() as usize).map(|_| request.point("the start")))?;
    let plan = on.plan_crowd(&starts, &request.goals()?, &options()?)?;
    arrays::collect(plan.paths.iter().map(|path| path.len() as i32))?.reply()?;
    let (count, cells) = (plan.paths.iter().map(Vec::len).sum(), plan.paths.iter().flatten().copied());
    arrays::coordinates::<i32>(count, cells, request.space.dimensions)?.reply()?;
    if let Some(failure) = plan.failure {
        failure.name().reply().and(failure.to_string().as_str().reply())?;
    }
    Ok(plan.lower_bound as f64)
}

fn edit(source: &mut Source, change: &dyn Fn(&mut Map) -> host::Result<()>) -> host::Result<()> {
    source.edit(change)
}

/// An array with so many numbers for each cell of the request's box.
fn over_area<T: Clone + Default>(
    request: &Request,
    each: usize,
    write: impl FnOnce(gridleap::Bounds, &mut [T]) -> host::Result<()>,
) -> host::Result<Vec<T>> {
    let area = request.area()?;
    let mut numbers = arrays::filled(arrays::volume(area).saturating_mul(each), T::default())?;
    write(area, &mut numbers).map(|()| numbers)
}

/// Gives the outcome or 0, and sends the events if they are wanted.
fn advance(request: &Request, on: &Searcher<Functions>, search: &mut Search) -> Result<f64> {
    let (budget, mut events) = (request.count("the budget")?, (request.number() != 0.0).then(Vec::new));
    let outcome = search.advance(on, budget, events.as_mut())?;
    if let Some(events) = events {
        let Events { kinds, cells, parents, g, h } = Events::new(&events, request.space.dimensions)?;
        kinds.reply().and(cells.reply()).and(parents.reply()).and(g.reply()).and(h.reply())?;
    }
    outcome.map_or(Ok(0.0), Reply::reply)
}
