//! A tank that drives on the x/z plane of a voxel world, and so must go round a wall that a flyer
//! would pass over.

use gridleap::{Cell, Map, Movement};

fn main() -> gridleap::Result<()> {
    let mut map = Map::open([9, 4, 9])?;
    map.fill((4, 0, 0), (4, 1, 6), Cell::Wall)?;
    let (start, goal) = ((0, 0, 0), (8, 0, 0));
    let flight = map.find(start, goal)?.path.expect("the air is clear");

    map.set_movement(Movement::offsets([(1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1)]))?;
    let drive = map.find(start, goal)?.path.expect("the wall has an end");

    println!("A flyer needs {:.1} cells and the tank {}:", flight.cost(), drive.cost());
    for waypoint in drive.waypoints() {
        println!("  {waypoint:#}");
    }
    assert_eq!(drive.cost(), 22.0);
    Ok(())
}
