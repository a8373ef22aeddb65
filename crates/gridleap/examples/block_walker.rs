//! A bot in an endless block world that the game hands over in chunks. It is two blocks tall, climbs one block and
//! drops three, so it takes the stairs up a cliff and jumps back down. Then a block is dug, which opens a shorter way.

use gridleap::{Bounds, Chunk, Finder, Movement, Point, Query, Walker, World};

const CHUNK_SIDE: i32 = 16;
/// A beam that leaves no headroom on the nearer stairs.
const BEAM: Point = Point::new(3, 2, 3);

/// The game's own blocks, with z up: an endless plain, a cliff three high, and two flights of stairs.
fn is_solid(block: Point, has_beam: bool) -> bool {
    let ground = match (block.x, block.y) {
        (5.., _) => 3,
        (3..=4, 2 | -4) => block.x - 2,
        _ => 0,
    };
    block.z < ground || has_beam && block == BEAM
}

fn load(chunk: Point, has_beam: bool) -> gridleap::Result<Option<Chunk>> {
    let first = chunk * CHUNK_SIDE;
    let blocks = Bounds::new(first, first + [CHUNK_SIDE - 1; 3].into()).cells();
    Chunk::new(blocks.map(|block| !is_solid(block, has_beam))).map(Some)
}

fn main() -> gridleap::Result<()> {
    let bot = Walker { height: 2, climb: 1, drop: 3, ..Walker::default() };
    let (mut world, mut finder) = (World::new(Movement::four().walker(bot))?, Finder::new());
    let mut walk = |name: &str, world: &World, has_beam: bool, query: Query| {
        let scene = world.chunks(|chunk| load(chunk, has_beam));
        let path = finder.find(&scene, &query)?.path.expect("the far stairs are clear, and the cliff is low");
        println!("{name} in {} steps:", path.steps());
        for (action, feet) in path.actions().zip(path.iter().skip(1)) {
            println!("  {action:5} to {feet:#}");
        }
        gridleap::Result::<usize>::Ok(path.steps())
    };

    let (camp, lookout) = ((0, 0, 0), (7, 0, 3));
    assert_eq!(walk("Up", &world, true, Query::new(camp, lookout))?, 15);
    assert_eq!(walk("Down", &world, true, Query::new(lookout, camp))?, 7);
    world.mark_chunk_changed([BEAM.x, BEAM.y, BEAM.z].map(|along| along.div_euclid(CHUNK_SIDE)));
    assert_eq!(walk("Up, with the beam dug out,", &world, false, Query::new(camp, lookout))?, 11);
    Ok(())
}
