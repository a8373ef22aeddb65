//! A strategy game. Three squads of soldiers, carts and tanks take new orders while buildings go up around them.
//!
//! Run it with `cargo run --example army`. A number after that is the seed, which decides where the buildings go.

use gridleap::{Bounds, Cell, Footprint, Map, Point, Result};
use gridleap_crowd::{Crowd, Status};
use std::collections::HashMap;

const WIDTH: i32 = 76;
const HEIGHT: i32 = 24;

/// A building is 4 x 4 cells on a plot of 6 x 6, which leaves streets that are just wide enough for a tank.
const PLOT: i32 = 6;
const BUILDING: i32 = 4;
const TICKS_PER_BUILDING: u32 = 3;

/// The width and height of the units in one rank of a squad: a tank, a cart and two soldiers.
const RANK: [(i32, i32); 4] = [(2, 2), (2, 1), (1, 1), (1, 1)];
const SQUADS: [char; 3] = ['a', 'b', 'c'];

/// What the player does: the tick, the squad that is selected, and the cell that is clicked.
const ORDERS: [(u32, char, (i32, i32)); 6] = [
    (0, 'a', (69, 19)),
    (0, 'b', (69, 11)),
    (0, 'c', (69, 3)),
    (35, 'b', (5, 11)), // It turns back halfway.
    (90, 'a', (5, 3)),
    (90, 'b', (69, 19)), // It meets squad a head on.
];
const LAST_TICK: u32 = 400;

struct Unit {
    number: usize,
    squad: char,
    size: (i32, i32),
    goal: Point,
}

struct Game {
    map: Map,
    crowd: Crowd,
    units: Vec<Unit>,
}

/// The cells of a rectangle with this top left corner.
fn rectangle(corner: Point, (width, height): (i32, i32)) -> Bounds {
    Bounds::new(corner, corner + Point::new(width - 1, height - 1, 0))
}

impl Game {
    /// Lines up the squads in the west, in four ranks each.
    fn new() -> Result<Self> {
        let map = Map::open([WIDTH as u32, HEIGHT as u32])?;
        let mut crowd = Crowd::new(&map)?;
        let mut units = Vec::new();
        for (y, squad) in (0..).step_by(2).zip(SQUADS.into_iter().flat_map(|squad| [squad; 4])) {
            for (x, size) in (0..).step_by(3).zip(RANK) {
                let body = map.profile().with_footprint(Footprint::rectangle(size.0 as u32, size.1 as u32))?;
                let start = Point::from((x, y));
                units.push(Unit { number: crowd.add_as(&map, &body, start)?, squad, size, goal: start });
            }
        }
        Ok(Self { map, crowd, units })
    }

    /// One goal serves a whole squad. The crowd finds each unit a place of its own around it.
    fn order(&mut self, squad: char, goal: Point) -> Result<()> {
        let mut selected = Vec::new();
        for unit in self.units.iter_mut().filter(|unit| unit.squad == squad) {
            unit.goal = goal;
            selected.push(unit.number);
        }
        self.crowd.send(&selected, goal)
    }

    /// Builds on a plot, unless a unit stands there. The crowd sees the edit in its next tick.
    fn build(&mut self, plot: Point) -> Result<()> {
        let site = rectangle(plot * PLOT, (BUILDING, BUILDING));
        if site.cells().all(|cell| matches!(self.crowd.unit_at(cell), Ok(None))) {
            self.map.fill(site.min, site.max, Cell::Wall)?;
        }
        Ok(())
    }

    /// The unit on each cell that has one. This also checks that none overlaps another or a building.
    fn occupants(&self) -> Result<HashMap<Point, &Unit>> {
        let mut occupants = HashMap::new();
        for unit in &self.units {
            for cell in rectangle(self.crowd.position(unit.number)?, unit.size).cells() {
                assert!(self.map.is_open(cell), "unit {} is in a building at {cell}", unit.number);
                assert!(occupants.insert(cell, unit).is_none(), "two units are at {cell}");
            }
        }
        Ok(occupants)
    }

    fn draw(&self, occupants: &HashMap<Point, &Unit>) {
        let symbol = |cell: Point| match occupants.get(&cell) {
            Some(unit) if unit.size == (1, 1) => unit.squad,
            Some(unit) => unit.squad.to_ascii_uppercase(),
            None if self.map.is_open(cell) => '.',
            None => '#',
        };
        for y in 0..HEIGHT {
            println!("{}", (0..WIDTH).map(|x| symbol((x, y).into())).collect::<String>());
        }
    }
}

fn main() -> Result<()> {
    let seed = std::env::args().nth(1).map_or(1, |seed| seed.parse().expect("the seed is a whole number"));
    let mut random = fastrand::Rng::with_seed(seed);
    let mut game = Game::new()?;
    println!("Each squad has a letter, which is a capital for its carts and tanks. Buildings are #.\n");

    for tick in 0..=LAST_TICK {
        for (_, squad, goal) in ORDERS.into_iter().filter(|order| order.0 == tick) {
            println!("Tick {tick}: squad {squad} is sent to {goal:?}.");
            game.order(squad, goal.into())?;
        }
        if tick % TICKS_PER_BUILDING == 0 {
            game.build((random.i32(3..10), random.i32(0..HEIGHT / PLOT)).into())?;
        }

        let moving = game.crowd.step(&game.map)?;
        let occupants = game.occupants()?;
        let is_over = moving == 0 && ORDERS.iter().all(|order| order.0 <= tick);
        if tick % 60 == 0 || is_over {
            println!("\nTick {tick}: {moving} of {} units are moving.", game.units.len());
            game.draw(&occupants);
        }
        if is_over {
            break;
        }
    }

    for unit in &game.units {
        let offset = game.crowd.position(unit.number)? - unit.goal;
        assert_eq!(game.crowd.status(unit.number)?, Status::Arrived);
        assert!(offset.x.abs().max(offset.y.abs()) <= 8, "unit {} stopped {offset} from its goal", unit.number);
    }
    Ok(())
}
