//! Profiles, and the tables and index that a map and each of its profiles have to themselves.

use crate::map;
use crate::scene::{self, Scene};
use crate::stack::{Frame, Method, Object, Push};
use gridleap::{IndexKind, ProfiledMap};
use gridleap_host::{Call, Named, Profile, Result, Source, Space};

pub const NEW: Method = (c"profile", |frame| {
    let object = frame.peek();
    let profile = map::take(frame)?.profile(&frame.take_options()?)?;
    frame.give(&[&Object::new(c"Profile", profile)])?;
    scene::keep_map(frame, object)
});

pub const METHODS: &[Method] = &[
    (c"map", |frame| {
        let object = frame.take();
        frame.borrow::<Profile>("a profile", object)?;
        frame.give_with(&[scene::kept_map(frame, object)], &|_| {})
    }),
    (c"get", |frame| {
        let scene = Scene::take(frame)?;
        let cell = scene.take_point("the cell")?;
        let cost = scene.searcher().profiled(|map| map.cost(cell))??;
        frame.end().and_then(|()| frame.give(&[cost.as_ref().map_or(&false, |cost| cost)]))
    }),
    (c"is_open", |frame| {
        let scene = Scene::take(frame)?;
        let (on, cell) = (scene.searcher(), frame.take_point(Space::endless(scene.space.dimensions), "the cell")?);
        let is_open = on.source.map()?.is_open(cell) && on.profiled(|map| map.cost(cell))??.is_some();
        frame.end().and_then(|()| frame.give(&[&is_open]))
    }),
];

/// These are methods of a map too.
pub const TABLES: &[Method] = &[
    (c"region_count", |frame| give(frame, |map| map.region_count())),
    (c"is_prepared", |frame| give(frame, |map| Ok(map.index_kind() != IndexKind::None))),
    (c"index_kind", |frame| give(frame, |map| Ok(map.index_kind().name()))),
    (c"index_memory", |frame| give(frame, |map| Ok(map.index_memory()))),
    (c"warm_up", |frame| {
        let mut scene = Scene::take(frame)?;
        scene.take_options(Call::Sight)?;
        scene.searcher().warm_up(&scene.options)
    }),
    (c"is_index_stale", |frame| give(frame, |map| map.is_index_stale())),
    (c"prepare", |frame| prepare(frame, false)),
    (c"prepare_slice", |frame| prepare(frame, true)),
];

fn give<T: Push>(frame: &Frame, fact: fn(ProfiledMap) -> gridleap::Result<T>) -> Result<()> {
    frame.give(&[&Scene::take(frame)?.searcher().profiled(fact)??])
}

fn prepare(frame: &Frame, is_slice: bool) -> Result<()> {
    let object = frame.take();
    let profile = frame.object_of::<Profile>(object)?;
    let map = if profile.is_some() { scene::kept_map(frame, object) } else { object };
    let mut source = frame.borrow_mut::<Source>("a map or profile", map)?;
    let work = is_slice.then(|| frame.take_count("the work")).transpose()?;
    let (options, progress) = frame.take_options_and("progress")?;
    let tell =
        |progress, fraction: f64| frame.scope(|| frame.call(progress, &[frame.push(&fraction)?], &[]).map(|[]| ()));
    let report = |fraction| progress.map_or(Ok(()), |progress| tell(progress, fraction));
    let is_finished = match work {
        Some(work) => source.prepare_slice(profile.as_deref(), (work, &options), None, report)?,
        None => source.prepare_for(profile.as_deref(), &options, None, report).map(|_| true)?,
    };
    let (map, own) = (source.map()?, source.map()?.profile());
    let unit = profile.as_ref().map_or(&own, |profile| profile.rules()).on(map);
    frame.tell_collector(if is_finished { unit.index_memory() } else { 0 })?;
    if is_slice { frame.give(&[&is_finished]) } else { frame.give(&[&unit.index_kind().name()]) }
}
