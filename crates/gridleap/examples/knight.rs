//! A knight crosses a chessboard, leaping over a row of pawns.

use gridleap::{Cell, Map, Movement};

fn main() -> gridleap::Result<()> {
    let mut board = Map::open([8, 8])?.with_movement(Movement::knight())?;
    board.fill((0, 1), (7, 1), Cell::Wall)?;

    let path = board.find((0, 0), (7, 7))?.path.expect("a knight can reach any free square");
    let squares: Vec<String> = path.iter().map(|at| format!("{}{}", char::from(b'a' + at.x as u8), at.y + 1)).collect();
    println!("{} moves: {}", path.steps(), squares.join(" "));
    assert_eq!(path.steps(), 6);
    Ok(())
}
