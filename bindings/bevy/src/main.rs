//! gridleap in a Bevy game, with no plug-in: the map is a resource, and searches run on the task pool.
//!
//! Three units cross a room, and a door closes in front of them. There is no window, so it prints what happens.

use bevy::app::ScheduleRunnerPlugin;
use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, Task, futures::check_ready};
use gridleap::{Finder, Inspect, Map, Path, Query as PathQuery};
use std::cell::RefCell;
use std::sync::{Arc, RwLock};
use std::time::Duration;

const ROOM: &str = "\
......#......
......#......
.............
......#......
......#......
.............";
const DOOR: IVec2 = IVec2::new(6, 2);

/// Tasks read the map together. An edit waits for the searches that are running, which take microseconds.
#[derive(Resource, Deref)]
struct Level(Arc<RwLock<Map>>);

#[derive(Component)]
struct Unit {
    cell: IVec2,
    goal: IVec2,
}

#[derive(Component)]
struct Searching(Task<gridleap::Result<Option<Path>>>);

#[derive(Component)]
struct Walking {
    path: Path,
    walked: usize,
}

type Idle = (Without<Searching>, Without<Walking>);

fn main() -> AppExit {
    let map = Map::from_text(ROOM).expect("the room is a map");
    App::new()
        .add_plugins(MinimalPlugins.set(ScheduleRunnerPlugin::run_loop(Duration::from_millis(16))))
        .insert_resource(Level(Arc::new(RwLock::new(map))))
        .add_systems(Startup, spawn_units)
        .add_systems(Update, (start_searches, finish_searches, walk, close_door, exit_when_done).chain())
        .run()
}

fn spawn_units(mut commands: Commands) {
    for y in 0..3 {
        commands.spawn(Unit { cell: IVec2::new(0, y), goal: IVec2::new(12, y) });
    }
}

fn start_searches(mut commands: Commands, level: Res<Level>, units: Query<(Entity, &Unit), Idle>) {
    // Each of the pool's threads keeps its working memory from one search to the next.
    thread_local!(static FINDER: RefCell<Finder> = RefCell::default());
    for (entity, unit) in &units {
        let (map, query) = (Arc::clone(&level), PathQuery::new(unit.cell, unit.goal));
        let search = async move {
            let map = map.read().expect("no edit has panicked");
            FINDER.with_borrow_mut(|finder| Ok(finder.find(&*map, &query)?.path))
        };
        commands.entity(entity).insert(Searching(AsyncComputeTaskPool::get().spawn(search)));
    }
}

fn finish_searches(mut commands: Commands, mut searches: Query<(Entity, &mut Searching)>) -> Result {
    for (entity, mut search) in &mut searches {
        let Some(found) = check_ready(&mut search.0) else { continue };
        let path = found?.ok_or("a unit is cut off from its goal")?;
        commands.entity(entity).remove::<Searching>().insert(Walking { path, walked: 0 });
    }
    Ok(())
}

fn walk(mut commands: Commands, level: Res<Level>, mut units: Query<(Entity, &mut Unit, &mut Walking)>) -> Result {
    let map = level.read().expect("no edit has panicked");
    for (entity, mut unit, mut walking) in &mut units {
        // This looks only at the edits since it was last asked, so it suits every frame.
        if !map.is_rest_open(&walking.path, walking.walked)? {
            println!("{entity} is blocked at {}, and searches again", unit.cell);
            commands.entity(entity).remove::<Walking>();
            continue;
        }
        walking.walked += 1;
        match walking.path.iter().nth(walking.walked) {
            Some(next) => unit.cell = next.into(),
            None => {
                println!("{entity} has arrived at {}", unit.cell);
                commands.entity(entity).despawn();
            }
        }
    }
    Ok(())
}

fn close_door(level: Res<Level>, units: Query<&Unit>, mut is_closed: Local<bool>) -> Result {
    if !*is_closed && units.iter().any(|unit| unit.cell.x == DOOR.x - 2) {
        level.write().expect("no edit has panicked").set_open(DOOR, false)?;
        *is_closed = true;
    }
    Ok(())
}

fn exit_when_done(units: Query<&Unit>, mut exit: MessageWriter<AppExit>) {
    if units.is_empty() {
        exit.write(AppExit::Success);
    }
}
