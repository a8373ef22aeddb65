//! A platformer's hero, seen from the side, who jumps pits, climbs a ladder and drops from a ledge.

use gridleap::{Action, Map, Movement, Point, Walker};

const LADDER: u8 = 1;
const LEVEL: [&str; 10] = [
    "                              ",
    "                              ",
    "                              ",
    "              H               ",
    "              H####  ###      ",
    "              H#              ",
    "              H#              ",
    " S       ##   H#            E ",
    "####  ##########        ######",
    "####  ##########        ######",
];

fn symbol(cell: Point) -> u8 {
    LEVEL[cell.y as usize].as_bytes()[cell.x as usize]
}

fn main() -> gridleap::Result<()> {
    let hero = Walker { height: 2, climb: 1, drop: 4, gap: 2, ladders: vec![LADDER], ..Walker::default() };
    let mut level =
        Map::from_fn([30, 10], |cell| symbol(cell) != b'#')?.with_movement(Movement::four().walker(hero))?;
    let bounds = level.bounds();
    level.paint_kinds(bounds.min, bounds.max, |cell| if symbol(cell) == b'H' { LADDER } else { 0 })?;

    let [start, exit] =
        [b'S', b'E'].map(|mark| bounds.cells().find(|&cell| symbol(cell) == mark).expect("both are marked"));
    let path = level.find(start, exit)?.path.expect("the level can be finished");
    let mut picture = LEVEL.map(|row| row.as_bytes().to_vec());
    for (action, feet) in path.actions().zip(path.iter().skip(1)).filter(|&(_, feet)| feet != exit) {
        picture[feet.y as usize][feet.x as usize] = match action {
            Action::Climb => b'^',
            Action::Drop => b'v',
            Action::Jump => b'J',
            _ => b'.',
        };
    }
    picture.iter().for_each(|row| println!("{}", String::from_utf8_lossy(row)));
    println!("Each mark is where the feet land: . step, ^ climb, v drop, J jump");
    assert!(!level.is_connected(exit, start)?, "the ledge is too high to get back onto");
    Ok(())
}
