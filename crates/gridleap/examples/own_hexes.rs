//! Moves that depend on position: hexes written out by hand, with one list for even rows and one
//! for odd rows. They find the costs that the built-in hexes do.

use gridleap::{Finder, HexLayout, Map, Movement, Offset, Query};

const EVEN_ROW: [(i32, i32); 6] = [(1, 0), (-1, 0), (0, -1), (-1, -1), (0, 1), (-1, 1)];
const ODD_ROW: [(i32, i32); 6] = [(1, 0), (-1, 0), (0, -1), (1, -1), (0, 1), (1, 1)];

fn main() -> gridleap::Result<()> {
    let map = Map::from_text("......\n.####.\n....#.\n###.#.\n......")?;
    // A hex step passes no corner and costs 1, even where its offset looks diagonal.
    let lists = [EVEN_ROW, ODD_ROW].map(|row| row.map(|step| Offset::from(step).leap().cost(1.0)));
    let own = map.clone().with_movement(Movement::per_cell(lists))?;
    let own = own.scene().choose_moves(|cell| (cell.y & 1) as usize);
    let built_in = map.with_movement(Movement::hex(HexLayout::OddR))?;

    let mut finder = Finder::new();
    for goal in built_in.bounds().cells() {
        let query = Query::new((0, 0), goal);
        assert_eq!(finder.find(&own, &query)?.cost(), finder.find(&built_in, &query)?.cost());
    }
    let path = finder.find(&own, &Query::new((0, 0), (0, 4)))?.path.expect("the maze has a way through");
    println!("Both agree on every cell. The far corner is {} steps away.", path.steps());
    Ok(())
}
