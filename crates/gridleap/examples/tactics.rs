//! One turn of a tactics game on hexes: show where an archer can move, then close in on an enemy.

use gridleap::{Cell, Finder, HexLayout, Map, Movement, Point, Query};

/// Grass, road (`=`), forest (`f`) and water (`~`). Odd rows are shifted right.
const LAND: [&str; 7] = [
    "..ff..~~....", //
    ".fff..~~.ff.",
    "..f...~..ff.",
    "============",
    "...f..~~....",
    "..fff.~~..f.",
    "...f..~~~...",
];
const MOVE_POINTS: f64 = 4.0;
const BOW_RANGE: f64 = 2.0;

fn main() -> gridleap::Result<()> {
    let mut map = Map::from_rows_with(&LAND.map(str::as_bytes), |tile| match tile {
        b'=' => Some(0.5),
        b'f' => Some(2.0),
        b'~' => None,
        _ => Some(1.0),
    })?
    .with_movement(Movement::hex(HexLayout::OddR))?;
    let (archer, enemy) = (Point::from((1, 4)), Point::from((9, 4)));
    map.set(enemy, Cell::Wall)?;

    let range = map.range(archer, MOVE_POINTS)?;
    let range = range.on(&map)?;
    let attack = Query::new(archer, enemy).within(BOW_RANGE).max_cost(MOVE_POINTS);
    let march = Finder::new().find(&map, &attack)?.path.expect("the road leads within bowshot");

    println!("A archer, E enemy, * the march, (.) in range this turn\n");
    for (y, row) in (0..).zip(LAND) {
        print!("{}", if y % 2 == 1 { "  " } else { "" });
        for (x, tile) in (0..).zip(row.chars()) {
            match Point::from((x, y)) {
                hex if hex == archer => print!(" A  "),
                hex if hex == enemy => print!(" E  "),
                hex if march.iter().any(|step| step == hex) => print!("(*) "),
                hex if range.cost(hex)?.is_some() => print!("({tile}) "),
                _ => print!(" {tile}  "),
            }
        }
        println!();
    }
    println!("\nThe archer spends {} of {MOVE_POINTS} points, and shoots from {}.", march.cost(), march.end());

    assert_eq!((march.end(), march.cost()), (Point::from((7, 3)), 3.5));
    assert_eq!(range.cost(march.end())?, Some(march.cost()));
    assert_eq!(range.cost((3, 6))?, Some(4.0), "exactly enough points are enough");
    Ok(())
}
