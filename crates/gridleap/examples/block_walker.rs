//! A walker in a block world that the game owns. It is two blocks tall, climbs one block and drops
//! three, so it takes the stairs up a cliff and jumps back down.

use gridleap::{Finder, Movement, Offset, Point, Query, World};

const TALL: i32 = 2;
const CLIMB: i32 = 1;
const DROP: i32 = 3;

/// The game's own blocks, with z up: an endless plain, a cliff three high, and two flights of stairs.
fn is_solid(x: i32, y: i32, z: i32) -> bool {
    let ground = match (x, y) {
        (5.., _) => 3,
        (3..=4, 2 | -4) => x - 2,
        _ => 0,
    };
    let beam_over_the_near_stairs = (x, y, z) == (3, 2, 3);
    z < ground || beam_over_the_near_stairs
}

/// Whether there is only air from the feet up to the head of a walker who stands at height `top`.
fn is_clear(feet: Point, top: i32) -> bool {
    (feet.z..top + TALL).all(|z| !is_solid(feet.x, feet.y, z))
}

fn main() -> gridleap::Result<()> {
    // The open cells are the places to stand. The air between them is not one, so every move is a
    // leap, and the step rule checks the headroom.
    let sides = [(1, 0), (-1, 0), (0, 1), (0, -1)];
    let moves = sides.into_iter().flat_map(|(x, y)| (-DROP..=CLIMB).map(move |z| Offset::from((x, y, z)).leap()));
    let world = World::new(Movement::offsets(moves))?;
    let scene = world
        .cells(|feet| is_solid(feet.x, feet.y, feet.z - 1) && is_clear(feet, feet.z))
        .step_rule(|from, to| [from, to].into_iter().all(|feet| is_clear(feet, from.z.max(to.z))));

    let mut finder = Finder::new();
    let (camp, lookout) = ((0, 0, 0), (7, 0, 3));
    let up = finder.find(&scene, &Query::new(camp, lookout))?.path.expect("the far stairs are clear");
    let down = finder.find(&scene, &Query::new(lookout, camp))?.path.expect("the cliff is low enough");

    for (name, path) in [("Up", &up), ("Down", &down)] {
        println!("{name} in {} steps:", path.steps());
        for (from, to) in path.iter().zip(path.iter().skip(1)) {
            match to.z - from.z {
                0 => println!("  walk to {to:#}"),
                1.. => println!("  climb to {to:#}"),
                fall => println!("  drop {} to {to:#}", -fall),
            }
        }
    }
    assert!(up.iter().any(|feet| feet == Point::new(4, -4, 2)), "the beam bars the near stairs");
    assert_eq!((up.steps(), down.steps()), (15, 7));
    Ok(())
}
